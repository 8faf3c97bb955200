"""Chooses instructions of the memory API (ascend910b and ascend910_93), composing those that it lacks."""

from collections.abc import Sequence

from opgen.dtypes import Memory
from opgen.language import operations
from opgen.lower.ir import Kind, Value, maximum, minimum, rewrite, select, to_float
from opgen.lower.selection import Lifetimes, filled, with_tensor_operands

_BETWEEN = {Memory.THROUGH_HALF: Kind.HALF, Memory.THROUGH_FLOAT: Kind.FLOAT}


def select_instructions(stores: Sequence[Value], lane: Kind) -> list[Value]:
    composed = rewrite(stores, _compose)
    lifetimes = Lifetimes(composed)

    def rule(value: Value, args: list[Value]) -> Value:
        if value.op == "select":
            return _pick(value, args, lane)
        if value.op != "fma":
            return with_tensor_operands(value, args, lane)
        factor, other, addend = filled(args[0], lane), args[1], args[2]
        # MulAddDst costs as much as its two parts here, so only Axpy pays.
        if other.is_scalar and addend.op != "load" and lifetimes.ends_at(value.args[2], value):
            return addend.apply("add_product", factor, other)
        return factor * other + addend

    return rewrite(composed, rule)


def _pick(value: Value, args: list[Value], lane: Kind) -> Value:
    """Select takes only floats, and a scalar only as the arm for a clear bit."""
    condition, chosen, other = filled(args[0], lane), args[1], args[2]
    if value.kind is Kind.INT32:
        other = filled(other, lane)
    elif chosen.is_scalar and not other.is_scalar:
        condition, chosen, other = ~condition, other, chosen
    return value.builder.make("pick", condition, filled(chosen, lane), other, kind=value.kind)


def _compose(value: Value, args: list[Value]) -> Value | None:
    op, builder = value.op, value.builder
    if op == "load" and (between := _BETWEEN.get(value.detail.stream.dtype.memory)):
        return builder.make(op, kind=between, detail=value.detail).apply("convert", kind=Kind.INT32, detail=32)
    if op == "store" and (between := _BETWEEN.get(value.detail.dtype.memory)):
        number = filled(_int_to_float(args[0]), Kind.FLOAT)
        narrowed = number if between is Kind.FLOAT else number.apply("convert", kind=between)
        return builder.make(op, narrowed, kind=value.kind, detail=value.detail)
    if op == "convert" and args[0].kind is Kind.INT32:
        return _int_to_float(args[0])
    if op == "round_to":
        return to_float(args[0].apply("convert", kind=Kind(value.detail.device)))
    if op in operations.ROUNDING:
        # The instruction loses the sign of a zero.
        whole = args[0].apply(op)
        return select(whole.compare("eq", 0), args[0] * 0, whole)
    if op == "neg":
        return _negated(args[0])
    if op == "abs" and value.kind is Kind.INT32:
        return maximum(args[0], _negated(args[0]))
    if op == "ne":
        # NE is false for a NaN on these chips, and absent for int32.
        return ~args[0].compare("eq", args[1])
    if op in ("lt", "le", "gt", "ge") and args[0].kind is Kind.INT32:
        left, right = args
        holds = (maximum if op in ("le", "gt") else minimum)(left, right).compare("eq", right)
        return holds if op in ("le", "ge") else ~holds
    return None


def _negated(value: Value) -> Value:
    return value * value.builder.const(-1, Kind.INT32 if value.kind is Kind.INT32 else Kind.FLOAT)


def _int_to_float(value: Value) -> Value:
    source = value.args[0] if value.op == "convert" else value
    if source.op == "load" and source.detail.stream.dtype.memory in _BETWEEN:
        return source if source.kind is Kind.FLOAT else to_float(source)
    if value.op == "select" and all(arm.on_host for arm in value.args[1:]):
        return select(value.args[0], to_float(value.args[1]), to_float(value.args[2]))
    return to_float(value)
