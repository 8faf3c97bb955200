"""Rewrites textbook forms that cancel or overflow into the functions that do not."""

from collections.abc import Mapping

from opgen.errors import Position
from opgen.formula.graph import Graph, Node, NodeTable, Statement, reachable
from opgen.formula.types import ValueType


def stabilized(graph: Graph, types: Mapping[Node, ValueType] | None = None) -> Graph:
    """The same formula over new nodes. With `types`, an integer `1 + t` is left to wrap as written."""
    return stabilize(graph, types)[0]


def stabilize(graph: Graph, types: Mapping[Node, ValueType] | None = None) -> tuple[Graph, list[str]]:
    """As `stabilized`, with a description of each rewrite that was applied."""
    table = NodeTable()
    new: dict[Node, Node] = {}
    positions: dict[Node, Position] = {}
    applied = []
    for node in graph.nodes:
        args = [new[arg] for arg in node.args]
        wraps = types is not None and node.op == "log" and types[node.args[0]] is not ValueType.FLOAT
        rewrite = None if wraps else _rewrite(table, node.op, args)
        if rewrite:
            applied.append(rewrite[1])
        new[node] = rewrite[0] if rewrite else table.make(node.op, *args, value=node.value)
        positions.setdefault(new[node], graph.positions[node])
    outputs = {name: new[node] for name, node in graph.outputs.items()}
    nodes = reachable(outputs.values())
    for node in reversed(nodes):
        for arg in node.args:
            positions.setdefault(arg, positions[node])
    statements = tuple(
        Statement(statement.text, tuple((name, new[node]) for name, node in statement.targets if node in new))
        for statement in graph.statements
    )
    return Graph(tuple(nodes), outputs, statements, positions), applied


def _rewrite(table: NodeTable, op: str, args: list[Node]) -> tuple[Node, str] | None:
    make = table.make
    if op == "log" and (offset := _unit_offset(args[0].op, list(args[0].args))) and offset[0] > 0:
        _, sign, term = offset
        if sign > 0 and term.op == "exp":
            return make("softplus", *term.args), "log(1 + exp(t)) as softplus(t)"
        return make("log1p", _signed(table, sign, term)), "log(1 + t) as log1p(t)"
    if op == "log1p" and args[0].op == "exp":
        return make("softplus", *args[0].args), "log1p(exp(t)) as softplus(t)"
    if not (offset := _unit_offset(op, args)):
        return None
    unit, sign, term = offset
    if term.op == "exp" and unit != sign:
        return _signed(table, sign, make("expm1", *term.args)), "exp(t) - 1 as expm1(t)"
    # erf and tanh are odd, so each of the four sign patterns is plus or minus 1 + f(plus or minus t).
    if term.op == "erf":
        tail = make("erfc", _signed(table, -unit * sign, term.args[0]))
        return _signed(table, unit, tail), "1 + erf(t) as erfc(-t)"
    if term.op == "tanh":
        logistic = make("sigmoid", make("mul", make("const", value=2.0 * unit * sign), term.args[0]))
        return make("mul", make("const", value=2.0 * unit), logistic), "1 + tanh(t) as 2 * sigmoid(2 * t)"
    return None


def _unit_offset(op: str, args: list[Node]) -> tuple[int, int, Node] | None:
    """Reads a sum or a difference as `unit + sign * term`, where both `unit` and `sign` are 1 or -1."""
    if op not in ("add", "sub"):
        return None
    signs = (1, 1 if op == "add" else -1)
    for here, there in ((0, 1), (1, 0)):
        if args[here].op == "const" and args[here].value in (1, -1):
            sign, term = signs[there], args[there]
            if term.op == "neg" and term.args[0].op in ("exp", "erf", "tanh"):
                sign, term = -sign, term.args[0]
            return signs[here] * int(args[here].value), sign, term
    return None


def _signed(table: NodeTable, sign: int, term: Node) -> Node:
    # A float factor, since negating an integer tensor would wrap.
    return term if sign > 0 else table.make("mul", table.make("const", value=-1.0), term)
