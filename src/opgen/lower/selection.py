"""What both backends need to choose instructions: which operands may be scalars, and where a result may go."""

from collections.abc import Sequence

from opgen.language import operations
from opgen.lower.ir import Kind, Value, rewrite, select
from opgen.lower.schedule import order
from opgen.lower.scopes import scopes_of

TAKES_SCALAR = operations.COMPARISONS | {"add", "mul", "min", "max", "leaky", "shift_right"}
"""The operations whose second operand may be a scalar, on both chip families."""


def filled(value: Value, lane: Kind) -> Value:
    """`value` in every lane. `lane` is the kind in which the body computes floats."""
    if not value.is_scalar:
        return value
    builder = value.builder
    statement, builder.statement = builder.statement, None
    if value.kind is Kind.BOOL:
        result = filled(select(value, 1.0, 0.0), lane).compare("eq", value.builder.const(1, Kind.FLOAT))
    else:
        result = value.apply("fill", kind=lane if value.kind is Kind.FLOAT else value.kind)
    builder.statement = statement
    return result


def with_tensor_operands(value: Value, args: list[Value], lane: Kind) -> Value:
    """The operation itself, with each scalar that it cannot take filled into a tensor."""
    if value.op == "sub" and args[1].on_host:
        return filled(args[0], lane) + -args[1]
    if value.op != "fill":
        args = [arg if at == 1 and value.op in TAKES_SCALAR else filled(arg, lane) for at, arg in enumerate(args)]
    return value.over(args)


def drop_idle_roundings(stores: Sequence[Value]) -> list[Value]:
    """A value just loaded from 16 bits, or about to be stored to them, needs no rounding of its own."""

    def rule(value: Value, args: list[Value]) -> Value | None:
        if value.op == "round_to" and args[0].op == "load" and args[0].detail.stream.dtype is value.detail:
            return args[0]
        if value.op == "store" and args[0].op == "round_to" and args[0].detail is value.detail.dtype:
            return value.builder.make("store", args[0].args[0], kind=value.kind, detail=value.detail)
        return None

    return rewrite(stores, rule)


class Lifetimes:
    """Tells whether an instruction may overwrite an operand, as the multiply-adds must."""

    def __init__(self, stores: Sequence[Value]) -> None:
        self._scopes = scopes_of(stores)
        self._last_user = {arg: value for value in order(stores) for arg in value.args}
        self._stored = {arg for store in stores for arg in store.args}

    def ends_at(self, operand: Value, user: Value) -> bool:
        return self._scopes[operand] is not None and self._last_user[operand] is user and operand not in self._stored
