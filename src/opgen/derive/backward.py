"""The reverse pass: carries the outputs' gradients back to the inputs."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

from opgen.derive.flows import Flow, any_passes, merged, summed
from opgen.derive.forward import Forward
from opgen.derive.products import term_of, whole
from opgen.derive.rows import Rows
from opgen.derive.shifts import cancels_out
from opgen.derive.slopes import joint_slope, slope
from opgen.derive.terms import CONDITIONS, Terms, Tie, is_number
from opgen.language import operations
from opgen.language.exponentials import is_shift
from opgen.language.graph import Node, reachable
from opgen.space.operator import Extent
from opgen.spec.model import Axis

_FLAT = CONDITIONS | operations.ROUNDING | {"sign"}


class Backward:
    """`seeds` maps an output's name to its gradient, and `wanted` names inputs. `tensor` has the full shape."""

    def __init__(
        self,
        terms: Terms,
        forward: Forward,
        seeds: Mapping[str, Node],
        wanted: Collection[str],
        axis: Axis | None,
        tensor: Node,
    ) -> None:
        self._terms = terms
        self._axis = axis
        self._wanted = {name: forward.inputs[name] for name in wanted}
        outputs = [forward.outputs[name] for name in seeds]
        self._nodes = reachable(outputs)
        self._active = self._active_nodes(outputs)
        self._rows = Rows(terms, axis, tensor, {_bare(node.args[0]) for node in self._nodes if node.op == "where"})
        self._flows: dict[Node, list[Flow]] = defaultdict(list)
        self._broadcast: dict[Node, list[Flow]] = defaultdict(list)
        self._halves: dict[Node, dict[str, list[Flow]]] = defaultdict(dict)
        for name, seed in seeds.items():
            self._flows[forward.outputs[name]].append(Flow(whole(seed)))

    def gradients(self) -> dict[str, Node]:
        for node in reversed(self._nodes):
            if node in self._active and node.args and (flows := merged(self._terms, self._arrived(node))):
                self._hint(node, flows)
                self._pass_back(node, flows)
        terms = self._terms
        return {name: term_of(terms, summed(terms, self._arrived(node))) for name, node in self._wanted.items()}

    def _active_nodes(self, outputs: Collection[Node]) -> set[Node]:
        """The terms through which an output changes with a wanted input."""
        active = set(self._wanted.values())
        for node in self._nodes:
            if node.op in _FLAT or active.isdisjoint(node.args[1:] if node.op == "where" else node.args):
                continue
            if not (is_shift(node) and cancels_out(self._terms, node, self._nodes, outputs)):
                active.add(node)
        return active

    def _arrived(self, node: Node) -> list[Flow]:
        return [*self._flows[node], *self._rows.gathered(self._broadcast[node]), *self._rejoined(node)]

    def _hint(self, node: Node, flows: list[Flow]) -> None:
        terms = self._terms
        if node in terms.names and len(flows) == 1 and not flows[0].guards:
            terms.hints.setdefault(term_of(terms, flows[0].product), f"d{terms.names[node]}")

    def _pass_back(self, node: Node, flows: list[Flow]) -> None:
        if node.op in operations.HALVES:
            self._halves[node.args[0]][node.op] = flows
            return
        for arg, flow in self._parts(node, flows):
            is_broadcast = self._terms.extents[arg] is Extent.ROW and self._terms.extents[node] is Extent.FULL
            (self._broadcast if is_broadcast else self._flows)[arg].append(flow)

    def _parts(self, node: Node, flows: list[Flow]) -> Iterator[tuple[Node, Flow]]:
        if logits := self._softmax_logits(node):
            self._terms.hints[node] = "softmax"
            weighted = [flow.times(whole(node)) for flow in flows]
            corrections = [flow.times(-whole(node)) for flow in self._rows.gathered(weighted)]
            yield from ((logits, flow) for flow in weighted + corrections)
        elif joint := joint_slope(self._terms, node):
            yield from ((joint[0], flow.times(joint[1])) for flow in flows)
        else:
            for index, arg in enumerate(node.args):
                if arg in self._active and (node.op, index) != ("where", 0):
                    yield from ((arg, self._through(node, index, flow)) for flow in flows)

    def _softmax_logits(self, node: Node) -> Node | None:
        """The t of exp(t) / sum(exp(t))."""
        quotients = [node.args] if node.op == "div" else []
        for power, scale in (node.args, node.args[::-1]) if node.op == "mul" else ():
            if scale.op == "div" and is_number(scale.args[0], 1):
                quotients.append((power, scale.args[1]))
        for power, row in quotients:
            if power.op == "exp" and row.op == "sum" and row.args == (power,):
                return power.args[0]
        return None

    def _through(self, node: Node, index: int, flow: Flow) -> Flow:
        terms = self._terms
        if node.op in operations.REDUCTIONS:
            return self._rows.scattered(node, flow)
        if node.op == "concat":
            return flow.mapped(lambda term: self._half(operations.HALVES[index], term))
        if node.op == "where":
            return self._knowing(flow, node, node.args[index]).only_if(node.args[0], index == 1)
        if node.op in ("min", "max"):
            return self._to_winner(node, index, self._knowing(flow, node, node.args[index]))
        if node.op == "pow":
            flow = self._unless_constant_power(node, index, flow)
        return flow.times(slope(terms, node, index))

    def _knowing(self, flow: Flow, node: Node, value: Node) -> Flow:
        """The flow where `node` is known to equal `value`."""

        def substituted(term: Node) -> Node:
            if term.op in operations.COMPARISONS and term not in self._terms.forward:
                return self._terms.make(term.op, *(value if arg is node else arg for arg in term.args))
            return value if term is node and node.op != "where" else term

        return flow.mapped(substituted)

    def _to_winner(self, node: Node, index: int, flow: Flow) -> Flow:
        terms, tie = self._terms, self._terms.ties[node]
        sides = node.args[index], node.args[1 - index]
        wins, holds, loses, yields = ("gt", "ge", "lt", "le") if node.op == "max" else ("lt", "le", "gt", "ge")
        if tie is Tie.FIRST:
            return flow.only_if(terms.make(wins if index else holds, *sides))
        if tie is Tie.NEITHER:
            return flow.only_if(terms.make(yields, *sides), False)
        share = terms.where(terms.make("eq", *node.args), terms.number(0.5), terms.number(1))
        terms.hints[share] = "share"
        return flow.times(whole(share)).only_if(terms.make(loses, *sides), False)

    def _unless_constant_power(self, node: Node, index: int, flow: Flow) -> Flow:
        """x ** 0 and 0 ** p do not change, though their slopes read 0 * inf."""
        make, zero = self._terms.make, self._terms.number(0)
        base, exponent = node.args
        other = node.args[1 - index]
        if other.op == "const" and other.value != 0:
            return flow
        if index == 0:
            return flow.only_if(make("eq", exponent, zero), False)
        return flow.only_if(make("and", make("eq", base, zero), make("ge", exponent, zero)), False)

    def _half(self, half: str, term: Node) -> Node:
        """What was computed from a concat is computed from one of its operands instead; the rest is split."""
        terms = self._terms
        unjoined: dict[Node, Node] = {}

        def half_of(node: Node) -> Node:
            if terms.extents[node] is not Extent.DOUBLE:
                return node
            return unjoined.get(node) or terms.make(half, node, value=self._axis)

        for node in reachable([term]):
            if node.op == "concat":
                unjoined[node] = node.args[operations.HALVES.index(half)]
            elif terms.extents[node] is Extent.DOUBLE and any(arg in unjoined for arg in node.args):
                unjoined[node] = terms.as_written(node.op, *map(half_of, node.args))
        return half_of(term)

    def _rejoined(self, node: Node) -> list[Flow]:
        """The gradient of what was split, from those of its halves."""
        terms = self._terms
        if node not in self._halves:
            return []
        halves = [self._halves[node].get(half, []) for half in operations.HALVES]
        sums = [term_of(terms, summed(terms, flows)) for flows in halves]
        for half, gradient in zip(operations.HALVES, sums, strict=True):
            if name := terms.names.get(terms.make(half, node, value=self._axis)):
                terms.hints[gradient] = f"d{name}"
        flow = Flow(whole(terms.make("concat", *sums, value=self._axis)))
        passes = [any_passes(terms, flows) if flows else terms.number(False) for flows in halves]
        if node.op == "input" or not any(passes):
            return [flow]
        return [flow.only_if(terms.make("concat", *(each or terms.number(True) for each in passes), value=self._axis))]


def _bare(condition: Node) -> Node:
    while condition.op == "not":
        condition = condition.args[0]
    return condition
