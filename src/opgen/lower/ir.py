"""Typed values: what a formula becomes once its dtypes are known.

A value whose operands are all on the host is a host value: tiling computes it, or it folds to a constant.
Every other value holds one 32-bit lane (or one mask bit) per element.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum
from operator import attrgetter
from typing import Any

from opgen.float32 import to_float32
from opgen.lower.folding import fold, wrap


class Kind(Enum):
    FLOAT = "float"
    INT32 = "int32_t"
    BOOL = "bool"
    HALF = "half"  # device only
    BFLOAT = "bfloat16_t"  # device only
    INT64 = "int64_t"  # host only: the device holds two INT32 words
    STRING = "const char*"  # host only

    __hash__ = object.__hash__  # Enum's own is slow, and every value is interned by its kind.


INTEGER_BITS = {Kind.INT32: 32, Kind.INT64: 64}
_DEVICE_LEAVES = frozenset({"load", "uniform", "absent", "fill", "store", "reduce", "encode", "decode"})


@dataclass(frozen=True, eq=False)
class Value:
    """`index` orders a value after its arguments. The arithmetic operators build new values."""

    op: str
    args: tuple["Value", ...] = field(repr=False)
    kind: Kind
    detail: Any
    index: int
    on_host: bool
    builder: "Builder" = field(repr=False)

    @property
    def is_const(self) -> bool:
        return self.op == "const"

    @property
    def is_scalar(self) -> bool:
        """Whether an instruction can take it as a scalar operand. A `uniform` is read from a one-element tensor."""
        return self.on_host or self.op == "uniform"

    def equals(self, number: float) -> bool:
        return self.is_const and self.detail == number

    def lift(self, other: "Operand") -> "Value":
        """`other`, with a Python number made a constant of this value's kind."""
        return other if isinstance(other, Value) else self.builder.const(other, self.kind)

    def apply(self, op: str, *others: "Operand", kind: Kind | None = None, detail: Any = None) -> "Value":
        return self.builder.make(op, self, *map(self.lift, others), kind=kind or self.kind, detail=detail)

    def over(self, args: Sequence["Value"]) -> "Value":
        """The same operation on other operands."""
        if tuple(args) == self.args:
            return self
        return self.builder.make(self.op, *args, kind=self.kind, detail=self.detail)

    def compare(self, op: str, other: "Operand") -> "Value":
        return self.apply(op, other, kind=Kind.BOOL)

    def __add__(self, other: "Operand") -> "Value":
        return self.apply("add", other)

    def __sub__(self, other: "Operand") -> "Value":
        return self.apply("sub", other)

    def __mul__(self, other: "Operand") -> "Value":
        return self.apply("mul", other)

    def __truediv__(self, other: "Operand") -> "Value":
        return self.apply("div", other)

    def __radd__(self, other: float) -> "Value":
        return self + other

    def __rmul__(self, other: float) -> "Value":
        return self * other

    def __rsub__(self, other: float) -> "Value":
        return self.lift(other) - self

    def __rtruediv__(self, other: float) -> "Value":
        return self.lift(other) / self

    def __neg__(self) -> "Value":
        return self.apply("neg")

    def __abs__(self) -> "Value":
        return self.apply("abs")

    def __rshift__(self, bits: int) -> "Value":
        return self.apply("shift_right", bits)

    def __lt__(self, other: "Operand") -> "Value":
        return self.compare("lt", other)

    def __le__(self, other: "Operand") -> "Value":
        return self.compare("le", other)

    def __gt__(self, other: "Operand") -> "Value":
        return self.compare("gt", other)

    def __ge__(self, other: "Operand") -> "Value":
        return self.compare("ge", other)

    def __and__(self, other: "Value") -> "Value":
        return self.apply("and", other)

    def __or__(self, other: "Value") -> "Value":
        return self.apply("or", other)

    def __invert__(self) -> "Value":
        return self.apply("not")


Operand = Value | float
MIRRORED = {"lt": "gt", "le": "ge", "gt": "lt", "ge": "le", "eq": "eq", "ne": "ne"}
_COMMUTATIVE = frozenset({"add", "mul", "min", "max", "and", "or"})


class Builder:
    """Interns values, folds constants, and keeps a scalar operand on the right where the operation allows.

    It also remembers each value's name in the spec and the statement that it serves, for the emitted comments.
    """

    def __init__(self) -> None:
        self.names: dict[Value, str] = {}
        self.statements: dict[Value, int] = {}
        self.statement: int | None = None
        self._values: dict[Hashable, Value] = {}

    def const(self, number: Any, kind: Kind) -> Value:
        if kind is Kind.FLOAT:
            number = to_float32(number)
        elif kind in INTEGER_BITS:
            number = wrap(int(number), INTEGER_BITS[kind])
        return self._intern("const", (), kind, number)

    def make(self, op: str, *args: Value, kind: Kind, detail: Any = None) -> Value:
        if args and args[0].is_const and op not in _DEVICE_LEAVES and all(arg.is_const for arg in args):
            folded = fold(op, [arg.detail for arg in args], detail)
            if folded is not None:
                return self.const(folded, kind)
        if (op in _COMMUTATIVE or op in MIRRORED) and _scalar_rank(args[0]) > _scalar_rank(args[1]):
            op, args = MIRRORED.get(op, op), args[::-1]
        return self._simplified(op, args, kind) or self._intern(op, args, kind, detail)

    def _simplified(self, op: str, args: tuple[Value, ...], kind: Kind) -> Value | None:
        """Only identities that hold for every operand, NaN and signed zeros included."""
        if op == "select":
            condition, chosen, other = args
            if condition.is_const or chosen is other:
                return chosen if condition.detail else other
            if condition.op == "not":
                return self.make(op, condition.args[0], other, chosen, kind=kind)
            if kind is Kind.BOOL:
                return (condition & chosen) | (~condition & other)
        if op in ("and", "or") and args[1].is_const:
            return args[0] if bool(args[1].detail) == (op == "and") else args[1]
        if op in ("and", "or") and args[0] is args[1]:
            return args[0]
        if op in ("not", "neg") and args[0].op == op:
            return args[0].args[0]
        if op in ("mul", "div") and args[1].equals(1):
            return args[0]
        if op in ("add", "sub", "mul") and kind in INTEGER_BITS and args[1].equals(0):
            return args[op == "mul"]
        return None

    def _intern(self, op: str, args: tuple[Value, ...], kind: Kind, detail: Any) -> Value:
        # repr keeps 0.0 from -0.0, and makes NaN equal itself.
        key = (op, args, kind, repr(detail) if isinstance(detail, float) else detail)
        if key not in self._values:
            on_host = op not in _DEVICE_LEAVES and all(arg.on_host for arg in args)
            self._values[key] = value = Value(op, args, kind, detail, len(self._values), on_host, self)
            if self.statement is not None:
                self.statements[value] = self.statement
        return self._values[key]


def _scalar_rank(value: Value) -> int:
    return value.is_scalar + value.on_host + value.is_const


def select(condition: Value, chosen: Operand, other: Operand, kind: Kind = Kind.FLOAT) -> Value:
    """`kind` matters only when both arms are Python numbers."""
    builder = condition.builder
    kind = next((arm.kind for arm in (chosen, other) if isinstance(arm, Value)), kind)
    arms = (arm if isinstance(arm, Value) else builder.const(arm, kind) for arm in (chosen, other))
    return builder.make("select", condition, *arms, kind=kind)


def minimum(value: Value, other: Operand) -> Value:
    return value.apply("min", other)


def maximum(value: Value, other: Operand) -> Value:
    return value.apply("max", other)


def fma(factor: Value, other: Operand, addend: Operand) -> Value:
    """`factor * other + addend`: rounded once on ascend950, and perhaps twice on the other chips."""
    left, right = sorted((factor, factor.lift(other)), key=_scalar_rank)
    return left * right + addend if right.is_scalar and left.is_scalar else left.apply("fma", right, addend)


def to_float(value: Value) -> Value:
    return value.apply("convert", kind=Kind.FLOAT)


def to_int32(value: Value) -> Value:
    """A float truncates toward zero and saturates, with NaN as 0. A host int64 wraps."""
    return value.apply("convert" if value.kind is Kind.FLOAT else "wrap", kind=Kind.INT32, detail=32)


def walk(roots: Iterable[Value], *, into_host: bool = False) -> list[Value]:
    """The roots and the values below them, arguments first. Without `into_host`, host values are leaves."""
    seen = set(roots)
    pending = list(seen)
    while pending:
        value = pending.pop()
        if into_host or not value.on_host:
            fresh = set(value.args) - seen
            seen |= fresh
            pending += fresh
    return sorted(seen, key=attrgetter("index"))


def users_of(roots: Iterable[Value]) -> dict[Value, list[Value]]:
    """The device values that read each value, once per operand."""
    values = walk(roots)
    users: dict[Value, list[Value]] = {value: [] for value in values}
    for value in values:
        for arg in () if value.on_host else value.args:
            users[arg].append(value)
    return users


Rule = Callable[[Value, list[Value]], Value | None]
"""Given a value and its rewritten arguments, returns its replacement, or None to keep the operation."""


def rewrite(roots: Sequence[Value], rule: Rule) -> list[Value]:
    """Applies `rule` once to every device value, from the leaves up."""
    new: dict[Value, Value] = {}
    for value in walk(roots):
        if value.on_host:
            new[value] = value
            continue
        builder = value.builder
        builder.statement = builder.statements.get(value)
        args = [new[arg] for arg in value.args]
        new[value] = rule(value, args) or value.over(args)
        if value in builder.names:
            builder.names.setdefault(new[value], builder.names[value])
    return [new[root] for root in roots]
