"""Which axes each value of a formula varies along."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce

from opgen.errors import InputError
from opgen.language import operations
from opgen.language.axes import ALL_AXES, NO_AXES, Axes, listed
from opgen.language.graph import Graph, Node
from opgen.space.access import Accesses, never_constant, resolve
from opgen.spec.model import ROW_RULES, Axis, ShapeRule


@dataclass(frozen=True)
class Spread:
    """`constant` are the axes along which a value is the same, and `whole` whether it spans both halves of a split.

    A value that `is_reduced` comes from a reduction or a reduced input, and keeps its small shape as an output.
    That shape is the input's that it is `like`, 0-d if it `is_total`, and otherwise has a 1 for each constant axis.
    """

    constant: Axes
    whole: bool = False
    is_reduced: bool = False
    like: str | None = None
    is_total: bool = False

    @property
    def is_scalar(self) -> bool:
        """Whether it is one number that suits any shape."""
        return self.constant == ALL_AXES and not self.is_reduced


SCALAR = Spread(ALL_AXES)


@dataclass(frozen=True)
class Over:
    """A reduction folds `axes` of the common shape, with the `skipped` ones at size 1 so that its values count once."""

    axes: Axes
    skipped: Axes = NO_AXES

    @property
    def result(self) -> Axes:
        return self.axes | self.skipped

    @property
    def counted(self) -> Axes:
        return self.axes & ~self.skipped

    def equals(self, other: "Over") -> bool:
        return self.skipped.equals(other.skipped) and self.result.equals(other.result)


class Spreads:
    """`of` has the spread of each node, and `over` what each reduction, `size` or `position` covers.

    The nodes `on_host` need no tensor's values.
    """

    def __init__(self, graph: Graph, inputs: Accesses, split: Axis | None) -> None:
        self.of: dict[Node, Spread] = {}
        self.over: dict[Node, Over] = {}
        self.on_host: set[Node] = set()
        self._graph = graph
        self._inputs = inputs
        self._split = split
        self._never_constant = never_constant(inputs)
        reduced = {resolve(node.value, inputs) for node in graph.nodes if node.op in operations.REDUCTIONS}
        self._has_one_set = len(reduced) == 1
        for node in graph.nodes:
            self.add(node)

    def add(self, node: Node) -> None:
        """Takes in a term whose arguments are known."""
        self.of[node] = self.step(node, [self.of[arg] for arg in node.args])
        is_tensor = node.op in ("input", "concat", "position") or node.op in operations.REDUCTIONS
        if node.value.op != "blocks" if node.op == "size" else not is_tensor and self.on_host.issuperset(node.args):
            self.on_host.add(node)

    def fits_either_width(self, constant: Axes) -> bool:
        """Whether a value has one position along the split axis, so that it mixes with halves and with wholes."""
        return self._split is None or listed(self._split) <= constant

    def step(self, node: Node, args: Sequence[Spread]) -> Spread:
        if node.op == "input":
            access = self._inputs[node.value]
            if access.rule in ROW_RULES:
                return Spread(access.constant, access.whole, is_reduced=True, is_total=access.constant == ALL_AXES)
            has_own_shape = access.rule in (ShapeRule.TRAILING, ShapeRule.VECTOR)
            return Spread(self._counted(access.constant), access.whole, like=node.value if has_own_shape else None)
        if node.op in operations.COUNTS:
            over = self.over[node] = Over(resolve(node.value, self._inputs), args[0].constant if args else NO_AXES)
            if node.op == "size":
                # The last block may be shorter than the others.
                whole = any(arg.whole for arg in args)
                return Spread(over.result, whole, is_reduced=True) if over.axes.op == "blocks" else SCALAR
            return Spread(self._counted(~(over.axes.within_runs & ~over.skipped)))
        if node.op in operations.REDUCTIONS:
            return self._reduction(node, args[0])
        if node.op in operations.HALVES:
            return replace(args[0], whole=False, like=None)
        joined = self._elementwise(args)
        if node.op == "concat":
            return replace(joined, constant=joined.constant & ~listed(node.value), whole=True, like=None)
        return joined

    def _counted(self, constant: Axes) -> Axes:
        return NO_AXES if self._never_constant is not None and constant <= self._never_constant else constant

    def _elementwise(self, args: Sequence[Spread]) -> Spread:
        shaped = [arg for arg in args if not arg.is_scalar]
        if len(set(shaped)) <= 1:
            return shaped[0] if shaped else SCALAR
        constant = self._counted(reduce(Axes.__and__, (arg.constant for arg in shaped)))
        whole = any(arg.whole for arg in shaped)
        if constant == NO_AXES:
            return Spread(constant, whole)
        # As in NumPy, an operand that has every axis gives the result every axis.
        has_every_axis = any(arg.like is None and not arg.is_total for arg in shaped)
        likes = (arg.like for arg in shaped if arg.like and not has_every_axis and arg.constant.equals(constant))
        is_reduced, is_total = any(arg.is_reduced for arg in shaped), all(arg.is_total for arg in shaped)
        return Spread(constant, whole, is_reduced, next(likes, None), is_total)

    def _reduction(self, node: Node, operand: Spread) -> Spread:
        axes = resolve(node.value, self._inputs)
        port = node.value.value if node.value.op == "repeats" else None
        # Computing a value for every row, though it is the same in each, saves a pass of its own.
        stays_in_pass = self._has_one_set and not operand.is_reduced and axes & operand.constant == NO_AXES
        over = Over(axes, axes & operand.constant if port or stays_in_pass else operand.constant)
        self.over[node] = over
        whole = (self._inputs[port].whole if port else operand.whole) and not self.fits_either_width(over.result)
        return Spread(over.result, whole, is_reduced=True, like=port, is_total=not port and axes == ALL_AXES)

    def check(self) -> None:
        """Refuses the first term whose operands have no shape in common."""
        for index in (index for index in self._graph.indices if index.node in self.of):
            if not resolve(index.axes, self._inputs) <= self.of[index.node].constant:
                message = "a formula takes one element of each row, and this index may vary within a row"
                raise InputError(message, index.position, f"give its input 'shape: reduced' and 'axis: {index.axes}'")
        for node in self._graph.nodes:
            if objection := self._objection(node, [self.of[arg] for arg in node.args]):
                raise InputError(objection[0], self._graph.positions[node], objection[1])

    def runs_of_whole(self, node: Node) -> list[Axes]:
        """The blocks or groups that the term takes along both halves of the split axis, in some call."""
        spreads = [self.of[each] for each in (node, *node.args)]
        if self._split is None or not any(spread.whole for spread in spreads):
            return []
        sets = [*(spread.constant for spread in spreads), *([self.over[node].axes] if node in self.over else [])]
        return [runs for axes in sets for runs in axes.runs if runs.within_runs & listed(self._split) != NO_AXES]

    def _objection(self, node: Node, args: Sequence[Spread]) -> tuple[str, str] | None:
        for runs in self.runs_of_whole(node):
            if node.op in operations.CUTS:
                return f"this has one value for each of {runs}, and halves have all elements", "use expand_as on it"
            if runs.op == "groups" or self._graph.interleaved is not None:
                return f"{runs} of a whole tensor could span its two halves", "take the runs of each half"
        if node.op in operations.REDUCTIONS and node.value.op != "repeats":
            if self.over[node].axes <= args[0].constant:
                return f"this {node.op} has only one value along the axis", "drop the reduction"
            own = args[0].like and self._inputs[args[0].like].rule is ShapeRule.TRAILING
            if (
                own
                and node.value.op == "listed"
                and any(isinstance(each, int) and each >= 0 for each in node.value.value)
            ):
                return f"'{args[0].like}' lacks the first axes of the common shape", "count its axes from the end"
        if node.op in operations.HALVES and not args[0].whole:
            return "only a whole tensor can be split, and only once", "split an input"
        if node.op == "concat":
            if any(arg.whole for arg in args):
                return "concat joins two halves, and this operand is a whole", "split it first"
            if any(arg.is_reduced and self.fits_either_width(arg.constant) for arg in args):
                return "concat joins two halves, and this operand is reduced along the axis", "use expand_as on it"
        if node.op in operations.REDUCTIONS and node.value.op == "repeats":
            args = [*args, Spread(self._inputs[node.value.value].constant, self._inputs[node.value.value].whole)]
        if len({arg.whole for arg in args if not self.fits_either_width(arg.constant)}) > 1:
            return "this term mixes a half with a whole tensor", "split the whole, or concat the half"
        return None
