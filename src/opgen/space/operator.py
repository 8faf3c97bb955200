"""A spec together with what follows from its formula."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from opgen.errors import Problem
from opgen.language import operations
from opgen.language.axes import ALL_AXES, NO_AXES, Axes, listed
from opgen.language.graph import Graph, Node
from opgen.space.access import Accesses, resolve
from opgen.space.outputs import ShapeCase
from opgen.space.spreads import Spread, Spreads
from opgen.spec.model import VECTOR_RULES, Axis, OpSpec, Port, ShapeRule


class Pattern(StrEnum):
    ELEMENTWISE = "elementwise"
    BROADCAST = "broadcast"
    SPLIT = "split"
    REDUCE = "reduce"


class Extent(StrEnum):
    HOST = "host"
    SCALAR = "scalar"
    ROW = "row"
    FULL = "full"
    DOUBLE = "double"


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
    def named_axes(self) -> tuple[Axes, ...]:
        """Each `listed`, `attr` and `from` set that the formula or a port names. A call has to have their axes."""
        sets = [resolve(node.value, self.inputs) for node in self.spreads.over]
        sets += [listed(self.split)] if self.split is not None else []
        sets += [access.axes for access in self.inputs.values()]
        leaves = (leaf for axes in sets for leaf in axes.leaves())
        return tuple(dict.fromkeys(leaf for leaf in leaves if leaf.op in ("listed", "attr", "from")))

    def entries_read(self, attr: str) -> int:
        """How long a list attr has to be."""
        entries = (node.value for node in self.graph.nodes if node.op == "entry")
        return max((index + 1 for name, index in entries if name == attr), default=0)

    # The one-axis view of an operator. Each of these goes when its last reader has moved to the fields above.

    @cached_property
    def pattern(self) -> Pattern:
        if self.reduced_axes or self.split is not None:
            return Pattern.REDUCE if self.reduced_axes else Pattern.SPLIT
        repeating = any(port.shape in (ShapeRule.BROADCAST, *VECTOR_RULES) for port in self.spec.inputs)
        return Pattern.BROADCAST if repeating else Pattern.ELEMENTWISE

    @property
    def axis(self) -> Axis | None:
        return self.reduced_axes[0].single if self.reduced_axes else self.split

    @cached_property
    def extents(self) -> dict[Node, Extent]:
        spreads = self.spreads
        return {node: Extent.HOST if node in spreads.on_host else _extent(each) for node, each in spreads.of.items()}

    @cached_property
    def input_extents(self) -> dict[str, Extent]:
        return {name: _extent(Spread(each.constant, each.whole)) for name, each in self.inputs.items()}

    @cached_property
    def output_extents(self) -> dict[str, Extent]:
        shapes = self.cases[0].outputs.items()
        return {name: _extent(Spread(each.reduced, each.whole, each.reduced != NO_AXES)) for name, each in shapes}

    def vector_axis(self, port: Port) -> Axis:
        return next(axis for axis in (port.axis, self.axis, -1) if axis is not None)


def _extent(spread: Spread) -> Extent:
    if spread.whole or spread.is_reduced:
        return Extent.DOUBLE if spread.whole else Extent.ROW
    return Extent.SCALAR if spread.constant == ALL_AXES else Extent.FULL
