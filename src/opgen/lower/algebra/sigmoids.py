"""Rewrites around the sigmoid, which most smooth activations come down to."""

from opgen.lower.algebra.forms import Cheaper
from opgen.lower.algebra.passes import Pass, is_power_of_two
from opgen.lower.ir import Value, select
from opgen.lower.maths.exponential import negated, sigmoid_denominator
from opgen.lower.scopes import scopes_of

# With factors in this range, an argument overflows or underflows only where the sigmoid is flat.
_MODERATE = (2.0**-20, 2.0**20)


def share_exponential(context: Pass, value: Value, args: list[Value]) -> Value | None:
    if value in context.pinned:
        return None
    if value.op == "tanh" and args[0].op == "softplus":
        return context.note(Cheaper.MISH, args[0].args[0].apply("tanh_softplus"))
    if value.op != "sigmoid":
        return None
    (argument,) = args
    for opposite in (negated(argument), argument * -1):
        if (partner := opposite.apply("sigmoid")) in context.results:
            return context.note(Cheaper.SIGMOID_PAIR, partner.apply("sigmoid_complement"))
    return None


def shorten_argument(context: Pass, value: Value, args: list[Value]) -> Value | None:
    """Gathers the constant factors of a sigmoid's argument, so that the exponent's sign can join them."""
    if value.op != "sigmoid" or value in context.pinned:
        return None
    factor, rest = context.coefficient(args[0])
    if is_power_of_two(factor) and _is_moderate(factor):
        inner, rest = context.coefficient(rest)
        factor *= inner
    if not _is_moderate(factor):
        return None
    if not (cubic := _odd_cubic(context, rest)):
        return (rest * factor).apply("sigmoid")
    x, weight = cubic
    exponent = x * (x * x * (-factor * weight) - factor)
    return context.note(Cheaper.CUBIC, (-exponent).apply("sigmoid"))


def _is_moderate(factor: float) -> bool:
    return _MODERATE[0] <= abs(factor) <= _MODERATE[1]


def _odd_cubic(context: Pass, value: Value) -> tuple[Value, float] | None:
    """x and c, if `value` is x + c * x^3. That cannot cancel while c is positive."""
    for x, term in (value.args, value.args[::-1]) if context.is_private("add", value) else ():
        factors = _factors(term, x)
        weights = [factor.detail for factor in factors if factor.is_const]
        if len(factors) == 4 and factors.count(x) == 3 and weights and weights[0] > 0 and _is_moderate(weights[0]):
            return x, weights[0]
    return None


def _factors(term: Value, x: Value, depth: int = 3) -> list[Value]:
    """The operands of a product of a few terms, however it is bracketed."""
    if term is x or term.on_host or not depth:
        return [term]
    if term.op == "pow" and term.args[0] is x and (term.args[1].equals(2) or term.args[1].equals(3)):
        return [x] * int(term.args[1].detail)
    return [factor for arg in term.args for factor in _factors(arg, x, depth - 1)] if term.op == "mul" else [term]


def divide_once(context: Pass, value: Value, args: list[Value]) -> Value | None:
    if value.op != "mul" or value in context.pinned:
        return None
    left, right = args
    return _into_numerator(context, left, right) or _into_numerator(context, right, left)


def _into_numerator(context: Pass, other: Value, gate: Value) -> Value | None:
    """a * sigmoid(t) as a / (1 + exp(-t)), also through factors that cancel and a `where` whose other arm is 1."""
    if other.on_host:
        return None
    if context.is_private("select", gate) and any(arm.equals(1) for arm in gate.args[1:]):
        chosen, rest = (other if arm.equals(1) else _into_numerator(context, other, arm) for arm in gate.args[1:])
        return select(gate.args[0], chosen, rest) if chosen and rest else None
    factor, function = context.coefficient(gate)
    if not context.is_private("sigmoid", function):
        return None
    other_factor, numerator = context.coefficient(other) if abs(factor) > 1 else (1.0, other)
    if factor * other_factor != 1:
        return None
    quotient = numerator / sigmoid_denominator(function.args[0])
    scopes = scopes_of([quotient, function])
    # A sigmoid that varies less often than the product is cheaper where it is.
    return context.note(Cheaper.ONE_DIVISION, quotient) if scopes[function] is scopes[quotient] else None
