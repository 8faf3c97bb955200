"""The shape of each output, which may follow the attrs."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product

from opgen.errors import InputError, Problem
from opgen.language import operations
from opgen.language.axes import NO_AXES, Axes
from opgen.language.graph import Graph, Node, reachable
from opgen.space.access import Accesses
from opgen.space.spreads import Spread, Spreads
from opgen.spec.model import OpSpec, Port, ShapeRule

MAX_CASES = 16
"""Sets of output shapes that the attrs choose between. Each is a kernel variant."""

Outcomes = Mapping[Node, bool]


@dataclass(frozen=True)
class OutputShape:
    """The common shape, doubled along the split axis if `whole`, with its `reduced` axes at size 1.

    Unless `keepdims` (or the bool attr of that name) holds, they are dropped. With `like`, it is that input's shape.
    """

    reduced: Axes = NO_AXES
    whole: bool = False
    keepdims: bool | str = True
    like: str | None = None

    @property
    def dropped(self) -> Axes:
        """An axis that is at size 1 only because broadcast inputs repeat along it stays, as in NumPy."""
        own = self.reduced.without_repeats()
        return self.reduced if self.like or self.keepdims is True or own.equals(self.reduced) else own


@dataclass(frozen=True)
class ShapeCase:
    """The outputs' shapes in the calls whose `conditions`, which are tests on attrs, have these outcomes."""

    conditions: Outcomes
    outputs: Mapping[str, OutputShape]


class OutputShapes:
    """`cases` cover every call. `notes` name the outputs whose arms differ in shape, and have the widest."""

    def __init__(self, spec: OpSpec, graph: Graph, inputs: Accesses, spreads: Spreads) -> None:
        self._spec = spec
        self._graph = graph
        self._inputs = inputs
        self._spreads = spreads
        options = self._options({})
        self._check_operands(options)
        varying = [port for port in spec.outputs if len(options[graph.outputs[port.name]]) > 1]
        self._following = [
            port for port in varying if port.sets_keepdims or _is_exact(options[graph.outputs[port.name]])
        ]
        self.notes = tuple(_widest_shape_note(port) for port in varying if port not in self._following)
        self.cases = tuple(self._cases({}, MAX_CASES))
        for port in spec.outputs:
            if port.keepdims is not True and all(c.outputs[port.name].reduced == NO_AXES for c in self.cases):
                raise InputError(f"'{port.name}' has no reduced axis to drop", port.position, "remove its 'keepdims'")

    def _is_branch(self, node: Node) -> bool:
        return node.op == "where" and node.args[0] in self._spreads.on_host

    def _options(self, outcomes: Outcomes) -> dict[Node, set[Spread]]:
        """The spreads that each node can have, by the arms that the attrs pick."""
        options: dict[Node, set[Spread]] = {}
        for node in self._graph.nodes:
            args = [options[arg] for arg in node.args]
            arms = args[1:]
            if self._is_branch(node) and _differ(*arms) and any(each.is_reduced for arm in arms for each in arm):
                outcome = outcomes.get(node.args[0])
                options[node] = arms[0] | arms[1] if outcome is None else arms[not outcome]
            elif node.op in operations.REDUCTIONS or node.op in operations.COUNTS:
                options[node] = {self._spreads.of[node]}
            else:
                options[node] = {self._spreads.step(node, spreads) for spreads in product(*args)}
            if len(options[node]) > MAX_CASES:
                raise self._too_many_cases(node)
        return options

    def _check_operands(self, options: Mapping[Node, set[Spread]]) -> None:
        for node in self._graph.nodes:
            if node.op in operations.REDUCTIONS and len(options[node.args[0]]) > 1 and _is_exact(options[node.args[0]]):
                message = f"the shape of what this {node.op} reduces depends on an attr"
                raise InputError(message, self._graph.positions[node], "reduce each arm on its own")

    def _cases(self, outcomes: Outcomes, allowance: int) -> Iterator[ShapeCase]:
        options = self._options(outcomes)
        roots = {port.name: self._graph.outputs[port.name] for port in self._following}
        pending = [node for node in roots.values() if len(options[node]) > 1]
        if not pending:
            spreads = {name: self._spreads.of[node] for name, node in self._graph.outputs.items()}
            spreads |= {name: next(iter(options[node])) for name, node in roots.items()}
            yield ShapeCase(outcomes, {port.name: self._shape(port, spreads[port.name]) for port in self._spec.outputs})
            return
        branch = self._outermost_branch(pending[0], options, outcomes)
        if allowance < 2:
            raise self._too_many_cases(branch)
        taken = list(self._cases({**outcomes, branch.args[0]: True}, allowance - 1))
        yield from taken
        yield from self._cases({**outcomes, branch.args[0]: False}, allowance - len(taken))

    def _outermost_branch(self, node: Node, options: Mapping[Node, set[Spread]], outcomes: Outcomes) -> Node:
        while True:
            args = list(node.args)
            if self._is_branch(node) and node.args[0] in outcomes:
                args.insert(0, node.args[2 - outcomes[node.args[0]]])
            elif self._is_branch(node) and _differ(options[args[1]], options[args[2]]):
                break
            node = next(arg for arg in args if len(options[arg]) > 1)
        for term in (term for term in reachable(node.args[:1]) if term.op not in operations.SIMPLE_TESTS):
            message = "an output's shape can follow only comparisons of attrs, and present(input)"
            raise InputError(message, self._graph.positions[term], "give the choice an attr of its own")
        return node

    def _too_many_cases(self, node: Node) -> InputError:
        message = f"the attrs give the outputs more than {MAX_CASES} sets of shapes"
        return InputError(message, self._graph.positions[node], "make two operators of it")

    def _shape(self, port: Port, spread: Spread) -> OutputShape:
        like = port.name if port.name in self._inputs else spread.like if spread.is_reduced else None
        if like and (isinstance(port.keepdims, str) or (like == port.name and not port.keepdims)):
            raise InputError(
                f"'{port.name}' has the shape of the input '{like}'", port.position, "remove its 'keepdims'"
            )
        if port.name in self._inputs:
            return self._updated(port, spread)
        if not spread.is_reduced:
            widths = {access.whole for access in self._inputs.values() if access.rule is not ShapeRule.SCALAR}
            return OutputShape(whole=spread.whole or (widths == {True} and spread.is_scalar))
        if not port.sets_keepdims or (port.keepdims is True and spread.like):
            return OutputShape(spread.constant, spread.whole, not spread.is_total, spread.like)
        return OutputShape(spread.constant, spread.whole, port.keepdims)

    def _updated(self, port: Port, spread: Spread) -> OutputShape:
        access = self._inputs[port.name]
        fits = spread.constant.equals(access.repeats) if spread.is_reduced else access.repeats <= spread.constant
        if not fits or (spread.whole != access.whole and not self._spreads.fits_either_width(spread.constant)):
            message = f"'{port.name}' is updated in place, but its new value has another shape"
            raise InputError(message, port.position, "give the output a name of its own")
        return OutputShape(access.repeats, access.whole, like=None if access.rule is ShapeRule.SAME else port.name)


def _differ(first: set[Spread], second: set[Spread]) -> bool:
    """A scalar arm suits any other. A vector or trailing input suits one that is reduced to its axes."""

    def suits(arm: set[Spread], other: set[Spread]) -> bool:
        return all(
            own.is_scalar or (own.like and not own.is_reduced and own.constant.equals(each.constant))
            for own, each in product(arm, other)
        )

    return not suits(first, second) and not suits(second, first)


def _is_exact(options: set[Spread]) -> bool:
    """Whether some arm has a shape that only it can have: that of a total, or of a `sum_to`."""
    return any(spread.is_total or (spread.is_reduced and spread.like) for spread in options)


def _widest_shape_note(port: Port) -> Problem:
    message = f"the arms of '{port.name}' differ in shape, so it has the widest, and a reduced arm is repeated"
    return Problem(message, port.position, "set its 'keepdims' for a shape that follows the attrs")
