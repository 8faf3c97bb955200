"""Chooses instructions of the register API (ascend950)."""

from collections.abc import Sequence

from opgen.dtypes import DType
from opgen.lower.ir import Kind, Value, maximum, rewrite, select
from opgen.lower.maths.binades import FRACTION_BITS, from_bits
from opgen.lower.selection import Lifetimes, filled, with_tensor_operands


def select_instructions(stores: Sequence[Value], lane: Kind) -> list[Value]:
    fused = rewrite(rewrite(stores, _exponent_only), _subtract_exponential)
    lifetimes = Lifetimes(fused)

    def rule(value: Value, args: list[Value]) -> Value:
        if value.op == "select":
            return value.builder.make("pick", *(filled(arg, lane) for arg in args), kind=value.kind)
        if value.op != "fma":
            return with_tensor_operands(value, args, lane)
        factor, other, addend = args
        ends = [lifetimes.ends_at(arg, value) for arg in value.args]
        if ends[2] or not any(ends):
            return filled(addend, lane).apply("add_product", filled(factor, lane), other)
        if not ends[0]:
            factor, other = other, factor
        return factor.apply("multiply_add", filled(other, lane), filled(addend, lane))

    return rewrite(fused, rule)


def _exponent_only(value: Value, args: list[Value]) -> Value | None:
    """A float8_e8m0 is the exponent field of a float. The chip's cast to it has no rounding mode."""
    if value.op not in ("encode", "decode") or value.detail is not DType.FLOAT8_E8M0:
        return None
    operand, half_binade = filled(args[0], Kind.FLOAT), 1 << FRACTION_BITS - 1
    if value.op == "decode":
        # The least value is a subnormal float, and all ones, which give an infinity, stand for NaN.
        number = from_bits(maximum(operand * (1 << FRACTION_BITS), half_binade))
        return number * 0 + number
    nearest = (operand.apply("reinterpret", kind=Kind.INT32) + half_binade) >> FRACTION_BITS
    is_least = operand < 1.5 * value.detail.values.least
    return select(operand.compare("eq", operand), select(is_least, 0, nearest), 0xFF)


def _subtract_exponential(value: Value, args: list[Value]) -> Value | None:
    """ExpSub gives the same result as its two steps, at the cost of the exponential alone."""
    if value.op != "exp" or args[0].op not in ("sub", "neg"):
        return None
    left, right = args[0].args if args[0].op == "sub" else (args[0].lift(0), args[0].args[0])
    return left.apply("exp_difference", right)
