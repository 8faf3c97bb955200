"""Computes in float16, at twice the lanes and with no casts, where every bit of the result stays the same."""

from collections.abc import Sequence

from opgen.dtypes import DType
from opgen.float32 import to_float16
from opgen.language import operations
from opgen.lower.ir import Kind, Value, rewrite, walk

# Rounding is monotonic and symmetric, so it can come before these instead of after them.
_COMMUTE_WITH_ROUNDING = frozenset({"min", "max", "abs", "neg", "select", "store", "round_to"})
# float32 has over twice float16's digits, so rounding such a result twice equals rounding it once.
_ROUNDED_ONCE = frozenset({"add", "sub", "mul"})


def narrow_to_half(stores: Sequence[Value]) -> list[Value] | None:
    """The same stores from float16 values, or None if a result could change."""
    exact: set[Value] = set()
    for value in walk(stores):
        if not _is_safe(value, exact):
            return None
        if _is_exact(value, exact):
            exact.add(value)
    return rewrite(stores, _narrowed)


def _is_safe(value: Value, exact: set[Value]) -> bool:
    if value.on_host or value.op in operations.LOGICAL:
        return True
    if value.op in ("load", "uniform"):
        return value.detail.stream.dtype is DType.FLOAT16
    if value.op == "store":
        return value.detail.dtype is DType.FLOAT16
    if value.op in operations.COMPARISONS:
        left, right = value.args
        return left in exact and (right in exact or (right.on_host and value.op not in ("eq", "ne")))
    if value.op in _ROUNDED_ONCE:
        return exact.issuperset(value.args)
    return value.op in _COMMUTE_WITH_ROUNDING and value.kind is Kind.FLOAT and value.detail in (None, DType.FLOAT16)


def _is_exact(value: Value, exact: set[Value]) -> bool:
    """Whether float16 holds the float32 value itself, and not just its rounding."""
    if value.kind is not Kind.FLOAT:
        return value.kind is Kind.BOOL
    if value.is_const:
        return bool(to_float16(value.detail) == value.detail)
    if value.op == "round_to":
        return value.detail is DType.FLOAT16
    return not value.on_host and value.op not in _ROUNDED_ONCE and exact.issuperset(value.args)


def _narrowed(value: Value, args: list[Value]) -> Value:
    if value.op == "round_to":
        return args[0]
    if value.op in operations.COMPARISONS and args[1].on_host:
        args[1] = _bound(value.op, args[1])
    else:
        args = [arg.apply("round_to", detail=DType.FLOAT16) if _is_host_float(arg) else arg for arg in args]
    kind = Kind.HALF if value.kind is Kind.FLOAT else value.kind
    return value.builder.make(value.op, *args, kind=kind, detail=value.detail)


def _is_host_float(value: Value) -> bool:
    return value.on_host and value.kind is Kind.FLOAT


def _bound(op: str, scalar: Value) -> Value:
    """The float16 that splits all float16 values as `scalar` does."""
    if scalar.is_const and to_float16(scalar.detail) == scalar.detail:
        return scalar
    bound = scalar.apply("half_below") if op in ("le", "gt") else -(-scalar).apply("half_below")
    if scalar in scalar.builder.names:
        scalar.builder.names.setdefault(bound, f"{scalar.builder.names[scalar]}_as_half")
    return bound
