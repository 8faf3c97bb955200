"""Chooses instructions of the register API (ascend950)."""

from collections.abc import Sequence

from opgen.lower.ir import Kind, Value, rewrite
from opgen.lower.selection import Lifetimes, filled, with_tensor_operands


def select_instructions(stores: Sequence[Value], lane: Kind) -> list[Value]:
    fused = rewrite(stores, _subtract_exponential)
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


def _subtract_exponential(value: Value, args: list[Value]) -> Value | None:
    """ExpSub gives the same result as its two steps, at the cost of the exponential alone."""
    if value.op != "exp" or args[0].op not in ("sub", "neg"):
        return None
    left, right = args[0].args if args[0].op == "sub" else (args[0].lift(0), args[0].args[0])
    return left.apply("exp_difference", right)
