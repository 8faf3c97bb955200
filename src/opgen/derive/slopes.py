"""The derivative of each smooth element-by-element operation, in a form that neither cancels nor overflows."""

import math

from opgen.derive.products import ONE, ZERO, Product, constant, inverse, negated, opened, term_of, total, whole
from opgen.derive.terms import Terms, is_number
from opgen.language.graph import Node
from opgen.space.operator import Extent


def slope(terms: Terms, node: Node, index: int) -> Product:
    """The derivative of `node` by its argument `index`."""
    match node.op, index:
        case ("add", _) | ("sub", 0) | ("round_io", _):
            return ONE
        case ("sub", _) | ("neg", _):
            return -ONE
        case "mul", _:
            return opened(terms, node.args[1 - index])
        case "div", 0:
            return inverse(terms, node.args[1])
        case "div", _:
            return -opened(terms, node) * inverse(terms, node.args[1])
        case "pow", 0:
            return _power_slope(terms, *node.args)
        case "pow", _:
            return whole(node, terms.make("log", node.args[0]))
    return _function_slope(terms, node, *node.args)


def joint_slope(terms: Terms, node: Node) -> tuple[Node, Product] | None:
    """For a term that reads t twice and whose two derivatives would cancel: t, and the derivative by it."""
    if node.op == "sub" and node.args[1].op == "tanh" and node.args[1].args[0] is node.args[0]:
        return node.args[0], whole(node.args[1], node.args[1])
    if node.op != "div":
        return None
    term, divisor = node.args
    bare = divisor.args[0] if divisor.op == "round_io" else divisor
    is_root = bare.op == "sqrt"
    bare = bare.args[0] if is_root else bare
    for offset, rest in (bare.args, bare.args[::-1]) if bare.op == "add" else ():
        # t / (c + t), t / (c + abs(t)) and t / sqrt(c + t * t)
        fits = _is_square(rest, term) if is_root else rest is term or (rest.op, rest.args) == ("abs", (term,))
        if fits and terms.extents[offset] is Extent.HOST:
            return term, opened(terms, offset) / whole(*[divisor] * (3 if is_root else 2))
    return None


def _is_square(node: Node, base: Node) -> bool:
    if node.op == "pow":
        return node.args[0] is base and is_number(node.args[1], 2)
    return node.op == "mul" and node.args == (base, base)


def _power_slope(terms: Terms, base: Node, exponent: Node) -> Product:
    if is_number(exponent, 0):
        return ZERO
    for power in (1, 2, 3):
        if is_number(exponent, power):
            return constant(power) * whole(*[base] * (power - 1))
    lowered = term_of(terms, total(terms, [opened(terms, exponent, depth=0), -ONE]))
    return opened(terms, exponent) * whole(terms.make("pow", base, lowered))


def _function_slope(terms: Terms, node: Node, arg: Node) -> Product:
    make = terms.make
    match node.op:
        case "abs":
            return whole(make("sign", arg))
        case "sqrt":
            return constant(0.5) / whole(node)
        case "rsqrt":
            return constant(-0.5) * whole(node, node, node)
        case "exp":
            return whole(node)
        case "expm1":
            return whole(make("exp", arg))
        case "log":
            return inverse(terms, arg)
        case "log1p":
            return inverse(terms, make("add", terms.number(1), arg))
        case "softplus":
            return whole(make("sigmoid", arg))
        case "sigmoid":
            return _bell(terms, arg)
        case "tanh":
            return constant(4) * _bell(terms, term_of(terms, constant(2) * opened(terms, arg)))
        case "erf" | "erfc":
            gaussian = make("exp", make("neg", make("pow", _unsigned(terms, arg), terms.number(2))))
            return constant(2 if node.op == "erf" else -2) * whole(gaussian) / _root_of_pi(terms)
        case "erfinv":
            return constant(0.5) * _root_of_pi(terms) * whole(make("exp", make("mul", node, node)))
    raise NotImplementedError(f"{node.op} has no derivative")


def _bell(terms: Terms, arg: Node) -> Product:
    """The slope of the sigmoid s. Written as s * (1 - s), it would be 0 from 17 on."""
    return whole(terms.make("sigmoid", arg), terms.make("sigmoid", negated(terms, arg)))


def _unsigned(terms: Terms, node: Node) -> Node:
    return node.args[0] if node.op == "neg" and node in terms.floats else node


def _root_of_pi(terms: Terms) -> Product:
    return whole(terms.make("sqrt", terms.number(math.pi)))
