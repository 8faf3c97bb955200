"""A spec together with what follows from its formula."""

from dataclasses import dataclass
from functools import cached_property

from opgen.errors import Problem
from opgen.language import operations
from opgen.language.axes import Axes, listed
from opgen.language.graph import Graph
from opgen.space.access import Accesses, resolve
from opgen.space.outputs import ShapeCase
from opgen.space.runs import find_runs
from opgen.space.spreads import Spreads
from opgen.spec.model import Axis, OpSpec, ShapeRule


@dataclass(frozen=True)
class Operator:
    """The formula works on a call's common shape. Along the `split` axis, if there is one, that is one half's."""

    spec: OpSpec
    graph: Graph
    inputs: Accesses
    split: Axis | None
    spreads: Spreads
    cases: tuple[ShapeCase, ...]
    notes: tuple[Problem, ...] = ()

    @cached_property
    def reduced_axes(self) -> tuple[Axes, ...]:
        """Each set of axes that the formula reduces, in the order of its terms."""
        reductions = (node for node in self.graph.nodes if node.op in operations.REDUCTIONS)
        return tuple(dict.fromkeys(self.spreads.over[node].axes for node in reductions))

    @cached_property
    def runs(self) -> tuple[Axes, ...]:
        """Each `blocks` or `groups` that the formula or a port names."""
        return find_runs(self.graph, self.inputs)

    @property
    def blocks(self) -> tuple[Axes, ...]:
        """Those runs of which the last may be short."""
        return tuple(runs for runs in self.runs if runs.op == "blocks")

    @cached_property
    def blocks_of_wholes(self) -> tuple[Axes, ...]:
        """Where these lie along the split axis, a half has to end with a whole block."""
        taken = {runs for node in self.graph.nodes for runs in self.spreads.runs_of_whole(node)}
        taken |= {runs for access in self.inputs.values() if access.whole for runs in access.axes.runs}
        return tuple(runs for runs in self.blocks if runs in taken)

    @cached_property
    def numbered_axes(self) -> tuple[Axes, ...]:
        """Each set of axes along which the kernel counts elements."""
        counts = (node for node in self.spreads.over if node.op in operations.COUNTS)
        return tuple(dict.fromkeys(self.spreads.over[n].counted for n in counts if n not in self.spreads.on_host))

    @cached_property
    def named_axes(self) -> tuple[Axes, ...]:
        """Each `listed`, `attr` and `from` set that the formula or a port names. A call has to have their axes."""
        leaves = (leaf.within_runs for axes in self._written_axes for leaf in axes.leaves())
        return tuple(dict.fromkeys(leaf for leaf in leaves if leaf.op in ("listed", "attr", "from")))

    @property
    def uncut_axes(self) -> tuple[Axes, ...]:
        """The sets of whole axes that play a part. Groups flatten only axes that each has all or none of."""
        sets = (*self._written_axes, *(access.repeats for access in self.inputs.values()))
        return tuple(dict.fromkeys(leaf for axes in sets for leaf in axes.leaves() if not leaf.runs))

    @property
    def _written_axes(self) -> list[Axes]:
        sets = [resolve(node.value, self.inputs) for node in self.spreads.over]
        sets += [listed(self.split)] if self.split is not None else []
        return sets + [access.axes for access in self.inputs.values()]

    @property
    def spans_last_axes(self) -> bool:
        """Whether an input has, or holds, one or more of the last sizes of the common shape."""
        return bool(self.spec.shape_inputs) or any(each.rule is ShapeRule.TRAILING for each in self.inputs.values())

    def entries_read(self, attr: str) -> int:
        """How long a list attr has to be."""
        entries = (node.value for node in self.graph.nodes if node.op == "entry")
        return max((index + 1 for name, index in entries if name == attr), default=0)
