"""Rewrites textbook forms that cancel or overflow into the functions that do not."""

from collections import defaultdict
from collections.abc import Mapping

from opgen.errors import Position
from opgen.language import operations
from opgen.language.exponentials import Exponentials
from opgen.language.graph import Graph, Node, NodeTable, Statement, reachable
from opgen.language.stable_forms import Basic, Further
from opgen.language.types import ValueType

_DECISIONS = operations.COMPARISONS | operations.PREDICATES | operations.ROUNDING | {"sign", "round_io"}
_DECISIONS |= operations.DIVISIONS
_SUMS = frozenset({"add", "sub", "sum", "mean"})
_SCALINGS = frozenset({"mul", "neg", "where"})
_CANCELLING = frozenset({"exp", "erf", "tanh"})

Rewrite = tuple[Node, Basic | Further]
"""A replacement and its description."""


def stabilized(graph: Graph, types: Mapping[Node, ValueType] | None = None) -> Graph:
    """The same formula over new nodes. With `types`, an integer `1 + t` is left to wrap as written."""
    return stabilize(graph, types)[0]


def stabilize(graph: Graph, types: Mapping[Node, ValueType] | None = None) -> tuple[Graph, list[str]]:
    """As `stabilized`, with a description of each rewrite that was applied."""
    rules = _Rules(graph)
    new = rules.new
    positions: dict[Node, Position] = {}
    applied: list[str] = []
    for node in graph.nodes:
        args = [new[arg] for arg in node.args]
        written = rules.make(node.op, *args, value=node.value)
        wraps = types is not None and node.op == "log" and types[node.args[0]] is not ValueType.FLOAT
        rewrite = None if wraps else rules.rewrite(node, written)
        if rewrite:
            applied.append(rewrite[1])
        new[node] = rewrite[0] if rewrite else written
        if types is not None and types[node] is not ValueType.FLOAT:
            rules.integers.add(new[node])
        positions.setdefault(new[node], graph.positions[node])
    outputs = {name: new[node] for name, node in graph.outputs.items()}
    nodes = reachable(outputs.values())
    for node in reversed(nodes):
        for arg in node.args:
            positions.setdefault(arg, positions[node])
    # A rewrite can leave a named value unused, as `d` in `d = 1 + exp(x); y = log(d)`.
    live = set(nodes)
    statements = tuple(
        Statement(each.text, tuple((name, new[node]) for name, node in each.targets if new.get(node) in live))
        for each in graph.statements
    )
    return Graph(tuple(nodes), outputs, statements, positions, interleaved=graph.interleaved), applied


class _Rules:
    def __init__(self, graph: Graph) -> None:
        self.make = NodeTable().make
        self.new: dict[Node, Node] = {}
        self.integers: set[Node] = set()
        self._exponentials = Exponentials(self.make, self.integers)
        self._pinned = set(reachable(node for node in graph.nodes if node.op in _DECISIONS))
        self._users: dict[Node, list[Node]] = defaultdict(list)
        # A value is exposed unless it only ever becomes a term of a sum, where a tiny value's last bits do not count.
        self._exposed = set(graph.outputs.values())
        for node in reversed(graph.nodes):
            for arg in node.args:
                self._users[arg].append(node)
            if node.op not in _SUMS and (node.op not in _SCALINGS or node in self._exposed):
                self._exposed.update(node.args)

    def rewrite(self, original: Node, node: Node) -> Rewrite | None:
        """`node` is `original` over rewritten operands. Only the basic forms apply to what feeds a decision."""
        basic = self._logarithm(node) or self._cancellation(node) or self._tanh(original)
        if basic or original in self._pinned:
            return basic
        found = self._scaled_cancellation(node) or self._quotient(node) or self._centred_sigmoid(node)
        return found or self._complement(original, node)

    def _logarithm(self, node: Node) -> Rewrite | None:
        if node.op not in ("log", "log1p"):
            return None
        offset = _unit_offset(node.args[0]) if node.op == "log" else (1, 1, node.args[0])
        if not offset or offset[0] < 0:
            result = self._exponentials.logarithm(node.args[0])
            return (result, Basic.SHIFTED) if result else None
        _, sign, term = offset
        if sign > 0 and term.op == "exp":
            return self.make("softplus", *term.args), Basic.SOFTPLUS
        if sign > 0 and (result := self._exponentials.logarithm_above_one(term)):
            return result, Basic.SHIFTED
        return (self.make("log1p", self._times(sign, term)), Basic.LOG1P) if node.op == "log" else None

    def _tanh(self, original: Node) -> Rewrite | None:
        """It reads the operands as written, since exp(t) - 1 has become expm1(t)."""
        if original.op != "div" or not (result := self._exponentials.tanh(original, self.new)):
            return None
        return result, Basic.TANH

    def _centred_sigmoid(self, node: Node) -> Rewrite | None:
        """2 / (1 + exp(t)) - 1 and 2 * sigmoid(t) - 1, which cancel near 0."""
        if not (offset := _unit_offset(node)) or offset[0] == offset[1] or offset[2].op not in ("mul", "div"):
            return None
        _, sign, term = offset
        for two, rest in (term.args, term.args[::-1])[: 1 + (term.op == "mul")]:
            growth = _unit_offset(rest) if term.op == "div" else None
            if growth and growth[:2] == (1, 1) and growth[2].op == "exp":
                sign, rest = -sign, growth[2]
            elif (term.op, rest.op) != ("mul", "sigmoid"):
                continue
            if _is_number(two, 2):
                result = self.make("tanh", self._exponentials.halved(rest.args[0]))
                return self._times(sign, result), Further.CENTRED
        return None

    def _cancellation(self, node: Node) -> Rewrite | None:
        if not (offset := _unit_offset(node)):
            return None
        unit, sign, term = offset
        if term.op == "exp" and unit != sign:
            return self._times(sign, self.make("expm1", *term.args)), Basic.EXPM1
        # erf and tanh are odd, so each of the four sign patterns is plus or minus 1 + f(plus or minus t).
        if term.op == "erf":
            tail = self.make("erfc", self._times(-unit * sign, term.args[0]))
            return self._times(unit, tail), Basic.ERFC
        if term.op == "tanh":
            logistic = self._sigmoid(2 * unit * sign, term.args[0])
            return self._times(2 * unit, logistic), Basic.LOGISTIC
        return None

    def _scaled_cancellation(self, node: Node) -> Rewrite | None:
        """k * exp(t) - k, 0.5 + 0.5 * erf(t) and the like, where k holds no tensor."""
        for scale, product in (node.args, node.args[::-1]) if node.op in ("add", "sub") else ():
            function = _cofactor(product, scale)
            if not function or function.op not in _CANCELLING or any(n.op == "input" for n in reachable([scale])):
                continue
            terms = (self.make("const", value=1) if arg is scale else function for arg in node.args)
            if rewrite := self._cancellation(self.make(node.op, *terms)):
                return self.make("mul", scale, rewrite[0]), Further.SCALED
        return None

    def _quotient(self, node: Node) -> Rewrite | None:
        """A sigmoid or its slope, spelt out with an exponential that may overflow."""
        if node.op != "div":
            return None
        numerator, denominator = node.args
        root = _square_root(denominator)
        offset = _unit_offset(root or denominator)
        if not offset or offset[:2] != (1, 1) or offset[2].op != "exp":
            return None
        growth = offset[2]
        rising, falling = self._sigmoid(1, growth.args[0]), self._sigmoid(-1, growth.args[0])
        if _is_number(numerator, 1) and not root:
            return falling, Further.SIGMOID
        factor = _cofactor(numerator, growth)
        if numerator is not growth and not factor:
            return None
        result = self.make("mul", rising, falling) if root else rising
        return self.make("mul", factor, result) if factor else result, Further.SIGMOID_SLOPE if root else Further.RISING

    def _complement(self, original: Node, node: Node) -> Rewrite | None:
        """Forms that cancel where a sigmoid or tanh comes close to 1."""
        if node.op == "log" and node.args[0].op == "sigmoid":
            tail = self.make("softplus", self._times(-1, node.args[0].args[0]))
            return self._times(-1, tail), Further.LOG_SIGMOID
        offset = _unit_offset(node)
        if not offset or offset[0] == offset[1]:
            return None
        unit, _, term = offset
        if term.op == "sigmoid" and original in self._exposed:
            return self._times(unit, self._sigmoid(-1, term.args[0])), Further.COMPLEMENT
        root = _square_root(term)
        if root and root.op == "tanh" and (original in self._exposed or self._frees_tanh(original)):
            rising, falling = self._sigmoid(2, root.args[0]), self._sigmoid(-2, root.args[0])
            slope = self._times(4 * unit, self.make("mul", rising, falling))
            return slope, Further.TANH_SLOPE
        return None

    def _frees_tanh(self, difference: Node) -> bool:
        """Whether the tanh in 1 - tanh(t) ** 2 is needed by nothing that stays, so the stable form costs no more."""
        roots = [root for arg in difference.args if (root := _square_root(arg))]
        return all(_square_root(user) or _unit_offset(user) for root in roots for user in self._users[root])

    def _sigmoid(self, factor: int, term: Node) -> Node:
        return self.make("sigmoid", self._times(factor, term))

    def _times(self, factor: int, term: Node) -> Node:
        # A float factor, since an integer tensor would wrap.
        return term if factor == 1 else self.make("mul", self.make("const", value=float(factor)), term)


def _is_number(node: Node, number: int) -> bool:
    return node.op == "const" and bool(node.value == number)


def _unit_offset(node: Node) -> tuple[int, int, Node] | None:
    """Reads a sum or a difference as `unit + sign * term`, where both `unit` and `sign` are 1 or -1."""
    if node.op not in ("add", "sub"):
        return None
    signs = (1, 1 if node.op == "add" else -1)
    for here, there in ((0, 1), (1, 0)):
        if node.args[here].op == "const" and node.args[here].value in (1, -1):
            sign, term = signs[there], node.args[there]
            if term.op == "neg" and term.args[0].op in operations.FLOAT_FUNCTIONS | {"pow"}:
                sign, term = -sign, term.args[0]
            return signs[here] * int(node.args[here].value), sign, term
    return None


def _square_root(node: Node) -> Node | None:
    """v, if `node` is v * v or v ** 2."""
    is_product = node.op == "mul" and node.args[0] is node.args[1]
    return node.args[0] if is_product or (node.op == "pow" and _is_number(node.args[1], 2)) else None


def _cofactor(product: Node, factor: Node) -> Node | None:
    """The other operand, if `product` is a product with `factor`."""
    if product.op != "mul" or factor not in product.args:
        return None
    return product.args[1 - product.args.index(factor)]
