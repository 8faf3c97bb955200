"""Rewrites of products and quotients."""

from opgen.lower.algebra.forms import Cheaper
from opgen.lower.algebra.magnitudes import has_safe_reciprocal
from opgen.lower.algebra.passes import Pass, is_normal, is_power_of_two
from opgen.lower.ir import Value, fma
from opgen.lower.scopes import scopes_of
from opgen.lower.streams import Scope

# These are at most 2, so a small factor cannot make them overflow.
_BOUNDED = frozenset({"sigmoid", "erfc"})


def multiply_by_reciprocal(context: Pass, value: Value, args: list[Value]) -> Value | None:
    if value.op != "div":
        return None
    numerator, divisor = args
    is_exact = divisor.is_const and is_power_of_two(divisor.detail)
    is_rare = context.scopes[value] is Scope.TILE and context.scopes[value.args[1]] in (None, Scope.ROW)
    if (is_exact or (is_rare and value not in context.pinned)) and has_safe_reciprocal(divisor):
        return context.note(Cheaper.RECIPROCAL, numerator * (1 / divisor))
    return None


def join_factors(context: Pass, value: Value, args: list[Value]) -> Value | None:
    """Joins two scalar factors or signs, where no bit of the result changes."""
    outer = _scalar_factor(value, args)
    if outer is None or not (context.is_private("mul", args[0]) or context.is_private("neg", args[0])):
        return None
    inner, rest = _scalar_factor(args[0], list(args[0].args)), args[0].args[0]
    if inner is None:
        return None
    if inner.equals(-1) or outer.equals(-1):
        return rest * -(outer if inner.equals(-1) else inner)
    if not (inner.is_const and outer.is_const and is_normal(inner.detail * outer.detail)):
        return None
    # Doubling is exact unless it overflows, and then a second factor of 1 or more overflows too.
    is_doubling = is_power_of_two(inner.detail) and abs(inner.detail) > 1
    if is_doubling and (abs(outer.detail) >= 1 or (rest.op in _BOUNDED and is_normal(2 * inner.detail))):
        return context.note(Cheaper.JOINED, rest * (inner * outer))
    return None


def _scalar_factor(value: Value, args: list[Value]) -> Value | None:
    if value.op == "neg":
        return value.lift(-1)
    return args[1] if value.op == "mul" and args[1].on_host else None


def fuse(context: Pass, value: Value, args: list[Value]) -> Value | None:
    if value.op not in ("add", "sub") or value in context.pinned:
        return None
    for side in (1, 0):
        product, addend = args[side], args[1 - side]
        # A product that varies less often than the sum is cheaper where it is.
        if not context.is_private("mul", product) or context.scopes[value.args[side]] is not context.scopes[value]:
            continue
        factor, other = product.args
        if value.op == "add":
            return context.note(Cheaper.FUSED, fma(factor, other, addend))
        if side == 0 and addend.on_host:
            return context.note(Cheaper.FUSED, fma(factor, other, -addend))
        if side == 1 and scopes_of([other])[other] in (None, Scope.ROW):
            return context.note(Cheaper.FUSED, fma(factor, -other, addend))
    return None
