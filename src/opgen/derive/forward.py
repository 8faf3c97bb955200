"""Copies the forward formula into the gradient's terms, in the forms whose derivatives do not overflow."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from opgen.derive.corners import with_smooth_slopes
from opgen.derive.products import negated, opened, term_of, whole
from opgen.derive.terms import Terms, is_number
from opgen.derive.ties import find_ties
from opgen.language.graph import Node, reachable
from opgen.language.stable import stabilized
from opgen.language.types import infer_types
from opgen.space.operator import Extent, Operator
from opgen.spec.model import AttrType

_LONG_NUMBER = 5


@dataclass(frozen=True)
class Forward:
    inputs: Mapping[str, Node]
    outputs: Mapping[str, Node]


def copy_forward(terms: Terms, operator: Operator) -> Forward:
    spec = operator.spec
    signature = max(spec.signatures, key=lambda each: sum(dtype.is_float for dtype in each.inputs))
    graph = stabilized(operator.graph, infer_types(operator.graph.nodes, spec, signature))
    inputs = {}
    for port in spec.inputs:
        is_float = all(dtype.is_float for dtype in port.dtypes or spec.dtypes)
        inputs[port.name] = terms.leaf("input", port.name, operator.input_extents[port.name], is_float)
    float_attrs = {attr.name for attr in spec.attrs if attr.type is AttrType.FLOAT}
    names = {node: name for statement in reversed(graph.statements) for name, node in statement.targets}

    copies: dict[Node, Node] = {}
    for node in graph.nodes:
        if node.op == "input":
            copies[node] = inputs[node.value]
        elif node.args:
            args = [copies[arg] for arg in node.args]
            copies[node] = _better_form(terms, node.op, args) or terms.as_written(node.op, *args, value=node.value)
        else:
            is_float = isinstance(node.value, float) or (node.op == "attr" and node.value in float_attrs)
            copies[node] = terms.leaf(node.op, node.value, Extent.HOST, is_float)
        # A short number also turns up in derivatives, where it does not mean what its name says.
        if node in names and (copies[node].args or (node.op == "const" and len(repr(node.value)) >= _LONG_NUMBER)):
            terms.names.setdefault(copies[node], names[node])
    terms.ties = {copies[node]: tie for node, tie in find_ties(graph, spec.formula).items()}
    signs = {attr.name: -1.0 for attr in spec.attrs if isinstance(attr.default, int | float) and attr.default < 0}
    smoothed = with_smooth_slopes(terms, [copies[node] for node in graph.outputs.values()], signs)
    outputs = {name: smoothed[copies[node]] for name, node in graph.outputs.items()}
    terms.forward = set(reachable(outputs.values()))
    return Forward(inputs, outputs)


def _better_form(terms: Terms, op: str, args: list[Node]) -> Node | None:
    if op == "mul" and args[0].op == "const" and args[0].value in (-1, 2, -2) and args[1] in terms.floats:
        return _scaled(terms, args[0], args[1])
    if op == "div":
        return _logistic(terms, *args)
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
        if left in terms.floats and terms.extents[left] is Extent.HOST:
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
