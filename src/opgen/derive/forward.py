"""Copies the forward formula into the gradient's terms, in the forms whose derivatives do not overflow."""

import math

from opgen.derive.corners import with_smooth_slopes
from opgen.derive.products import negated, opened, term_of, whole
from opgen.derive.shapes import Shapes
from opgen.derive.terms import Terms, is_deviation, is_number
from opgen.derive.ties import find_ties
from opgen.language import operations
from opgen.language.graph import Node, reachable
from opgen.language.stable import stabilized
from opgen.language.types import infer_types
from opgen.space.operator import Operator
from opgen.spec.model import AttrType

_LONG_NUMBER = 5


def copy_forward(shapes: Shapes, operator: Operator) -> dict[str, Node]:
    """The outputs."""
    spec, terms = operator.spec, shapes.terms
    signature = max(spec.signatures, key=lambda each: sum(dtype.is_float for dtype in each.inputs))
    graph = stabilized(operator.graph, infer_types(operator.graph.nodes, spec, signature))
    float_attrs = {attr.name for attr in spec.attrs if attr.type is AttrType.FLOAT}
    names = {node: name for statement in reversed(graph.statements) for name, node in statement.targets}

    copies: dict[Node, Node] = {}
    for node in graph.nodes:
        if node.op == "input":
            copies[node] = shapes.inputs[node.value]
        elif node.op in operations.LEAVES:
            attr = node.value[0] if node.op == "entry" else node.value if node.op == "attr" else None
            copies[node] = terms.leaf(node.op, node.value, isinstance(node.value, float) or attr in float_attrs)
        elif node.op == "size" and node.args:
            copies[node] = shapes.count(shapes.of(copies[node.args[0]]), node.value)
        else:
            args = [copies[arg] for arg in node.args]
            copies[node] = _better_form(shapes, node.op, args) or terms.as_written(node.op, *args, value=node.value)
        # A short number also turns up in derivatives, where it does not mean what its name says.
        is_long = node.op == "const" and len(repr(node.value)) >= _LONG_NUMBER
        if node in names and (copies[node].op not in operations.LEAVES or is_long):
            terms.names.setdefault(copies[node], names[node])
    terms.ties = {copies[node]: tie for node, tie in find_ties(graph, spec.formula).items()}
    signs = {attr.name: -1.0 for attr in spec.attrs if isinstance(attr.default, int | float) and attr.default < 0}
    smoothed = with_smooth_slopes(terms, [copies[node] for node in graph.outputs.values()], signs)
    outputs = {name: smoothed[copies[node]] for name, node in graph.outputs.items()}
    terms.forward = set(reachable(outputs.values()))
    terms.hints |= dict.fromkeys(filter(is_deviation, terms.forward), "c")
    return outputs


def _better_form(shapes: Shapes, op: str, args: list[Node]) -> Node | None:
    terms = shapes.terms
    if op == "mul" and args[0].op == "const" and args[0].value in (-1, 2, -2) and args[1] in terms.floats:
        return _scaled(terms, args[0], args[1])
    if op in ("sub", "max") and args[0].op == "size" and args[1] is terms.number(0):
        return args[0]
    if op == "pow" and is_number(args[1], -0.5):
        return terms.make("rsqrt", args[0])
    if op == "div" and is_number(args[0], 1) and args[1].op == "sqrt":
        return terms.make("rsqrt", *args[1].args)
    if op == "div":
        return shapes.as_mean(*args) or _logistic(terms, *args)
    if op in ("add", "sub"):
        return _softplus(terms, op, *args) or (_softplus(terms, op, *reversed(args)) if op == "add" else None)
    return None


def _scaled(terms: Terms, factor: Node, term: Node) -> Node:
    """Tidies the factors that the stable rewrites bring in. These are exact, so comparisons stay as they were."""
    if factor.value == -1:
        return term.args[0] if term.op == "neg" and term.args[0] in terms.floats else terms.make("neg", term)
    if term.op == "mul" and term not in terms.names:
        left, right = term.args
        if left.op == "const" and left not in terms.names and left.value != math.pi:
            return terms.make("mul", terms.number(float(factor.value * left.value)), right)
        if left in terms.floats and terms.is_host(left):
            return terms.make("mul", terms.make("mul", terms.number(int(factor.value)), left), right)
    return terms.make("mul", terms.number(int(factor.value)), term)


def _logistic(terms: Terms, numerator: Node, divisor: Node) -> Node | None:
    """a / (1 + exp(t)) is a * sigmoid(-t), and a * exp(t) / (1 + exp(t)) is a * sigmoid(t)."""
    for one, power in (divisor.args, divisor.args[::-1]) if divisor.op == "add" else ():
        if is_number(one, 1) and power.op == "exp":
            rest = opened(terms, numerator)
            if power in rest.factors:
                return term_of(terms, rest / whole(power) * whole(terms.make("sigmoid", *power.args)))
            return term_of(terms, rest * whole(terms.make("sigmoid", negated(terms, *power.args))))
    return None


def _softplus(terms: Terms, op: str, corner: Node, tail: Node) -> Node | None:
    """max(t, 0) + softplus(-abs(t)) is softplus(t), and min(t, 0) - softplus(-abs(t)) is -softplus(-t)."""
    if corner.op != {"add": "max", "sub": "min"}[op] or tail.op != "softplus":
        return None
    for zero, term in (corner.args, corner.args[::-1]):
        if is_number(zero, 0) and tail.args[0] is terms.make("neg", terms.make("abs", term)):
            if op == "add":
                return terms.make("softplus", term)
            return terms.make("neg", terms.make("softplus", negated(terms, term)))
    return None
