"""Integer terms. Each carries the range that it can take, and uses a second word only if that range needs one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

from opgen.language.types import INTEGER_RANGES, ValueType
from opgen.lower import words
from opgen.lower.ir import Kind, Value, maximum, minimum, select, to_float, to_int32
from opgen.lower.words import Words

Range = tuple[int, int]
_INT32 = INTEGER_RANGES[ValueType.INT32]
_INT64 = INTEGER_RANGES[ValueType.INT64]
_EXACT_IN_FLOAT = (-(2**24), 2**24)
_DIGIT = (0, 2**16 - 1)
_WORD_ARITHMETIC = {"add": words.add, "sub": words.subtract, "mul": words.multiply}


def _within(inner: Range, outer: Range) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]


@dataclass(frozen=True)
class Integer:
    """`value` is an int64 on the host, one int32 on the device, or two. `rounded` is a cheaper way to its float."""

    value: Value | Words
    range: Range
    rounded: Value | None = None

    @property
    def host(self) -> Value | None:
        return self.value if isinstance(self.value, Value) and self.value.kind is Kind.INT64 else None

    @property
    def is_narrow(self) -> bool:
        return _within(self.range, _INT32)

    @property
    def low(self) -> Value:
        if isinstance(self.value, Words):
            return self.value.low
        return to_int32(self.value) if self.host else self.value

    @property
    def words(self) -> Words:
        if isinstance(self.value, Words):
            return self.value
        return Words(self.low, to_int32(self.value >> 32) if self.host else self.value >> 31)

    @property
    def as_float(self) -> Value:
        if self.rounded:
            return self.rounded
        if self.host:
            return to_float(self.host)
        return to_float(self.low) if self.is_narrow else words.words_to_float(self.words)

    def constant(self, number: int) -> "Integer":
        return on_host(self.low.builder.const(number, Kind.INT64))


def on_host(value: Value, limits: Range = _INT64) -> Integer:
    return Integer(value, (value.detail, value.detail) if value.is_const else limits)


def from_condition(condition: Value) -> Integer:
    kind = Kind.INT64 if condition.on_host else Kind.INT32
    return Integer(select(condition, 1, 0, kind), (0, 1), select(condition, 1.0, 0.0))


def from_float(number: Value, limits: Range) -> Integer:
    """Truncates toward zero and saturates."""
    if number.on_host:
        return saturated(on_host(number.apply("convert", kind=Kind.INT64, detail=64)), limits)
    if _within(limits, _INT32):
        return saturated(Integer(to_int32(number), _INT32), limits)
    return Integer(words.float_to_words(number), _INT64)


def arithmetic(op: str, left: Integer, right: Integer, limits: Range) -> Integer:
    """`add`, `sub` or `mul`, wrapped to `limits`."""
    ends = [{"add": a + b, "sub": a - b, "mul": a * b}[op] for a, b in product(left.range, right.range)]
    exact = (min(ends), max(ends))
    held = exact if _within(exact, _INT64) else _INT64
    if left.host and right.host:
        return wrapped(on_host(left.host.apply(op, right.host), held), limits)
    if _within(exact, _INT32) or _within(limits, _INT32):
        result = Integer(left.low.apply(op, right.low), exact if _within(exact, _INT32) else _INT32)
    else:
        result = Integer(_WORD_ARITHMETIC[op](left.words, right.words), held)
    # A product is left out: in floats it could be -0.
    if op != "mul" and all(_within(r, _EXACT_IN_FLOAT) for r in (exact, left.range, right.range)) and limits == _INT64:
        result = replace(result, rounded=left.as_float.apply(op, right.as_float))
    return wrapped(result, limits)


def absolute(term: Integer, limits: Range) -> Integer:
    if term.range[0] >= 0:
        return term
    if term.host is None and term.is_narrow and _within(limits, _INT32):
        reach = (0, max(-term.range[0], term.range[1]))
        return wrapped(Integer(abs(term.low), reach if _within(reach, _INT32) else _INT32), limits)
    zero = term.constant(0)
    return choose(compare("lt", term, zero), arithmetic("sub", zero, term, limits), term)


def compare(op: str, left: Integer, right: Integer) -> Value:
    if left.host and right.host:
        return left.host.compare(op, right.host)
    if left.is_narrow and right.is_narrow:
        return left.low.compare(op, right.low)
    return words.compare(op, left.words, right.words)


def choose(condition: Value, chosen: Integer, other: Integer) -> Integer:
    reach = (min(chosen.range[0], other.range[0]), max(chosen.range[1], other.range[1]))
    if condition.on_host and chosen.host and other.host:
        return on_host(select(condition, chosen.host, other.host), reach)
    cheap = all(arm.host or arm.rounded for arm in (chosen, other))
    rounded = select(condition, chosen.as_float, other.as_float) if cheap else None
    if _within(reach, _INT32):
        return Integer(select(condition, chosen.low, other.low), reach, rounded)
    return Integer(words.choose(condition, chosen.words, other.words), reach, rounded)


def extreme(op: str, left: Integer, right: Integer) -> Integer:
    """`min` or `max`."""
    pick, build = (min, minimum) if op == "min" else (max, maximum)
    reach = (pick(left.range[0], right.range[0]), pick(left.range[1], right.range[1]))
    for small, large in ((left, right), (right, left)):
        if small.range[1] <= large.range[0]:
            return small if op == "min" else large
    if left.host and right.host:
        return on_host(build(left.host, right.host), reach)
    if left.is_narrow and right.is_narrow:
        return Integer(build(left.low, right.low), reach)
    return replace(choose(compare("lt" if op == "min" else "gt", left, right), left, right), range=reach)


def row_extreme(op: str, term: Integer, limits: Range) -> Integer:
    """`min` or `max` of a row. The chips reduce only floats, so a wide integer goes 16 bits at a time."""
    if _within(limits, _EXACT_IN_FLOAT):
        return Integer(_best_digits(op, [(term.low, limits)])[0], limits)
    parts = [term.low] if limits == _INT32 else [term.words.high, term.words.low]
    digits = [(words.bits_of(word, start, 16), _DIGIT) for word in parts for start in (16, 0)]
    digits[0] = (parts[0] >> 16, INTEGER_RANGES[ValueType.INT16])
    best = _best_digits(op, digits)
    joined = [upper * (1 << 16) + lower for upper, lower in zip(best[::2], best[1::2], strict=True)]
    return Integer(joined[0] if limits == _INT32 else Words(joined[1], joined[0]), limits)


def _best_digits(op: str, digits: Sequence[tuple[Value, Range]]) -> list[Value]:
    """Each digit is reduced among the elements that tied on those before it."""
    found = []
    tied = digits[0][0].builder.const(True, Kind.BOOL)
    for digit, (least, most) in digits:
        number, worst = to_float(digit), least if op == "max" else most
        # A row without elements gives an infinity.
        best = select(tied, number, worst).apply("reduce", detail=op).apply(op, worst)
        tied &= number.compare("eq", best)
        found.append(to_int32(best))
    return found


def saturated(term: Integer, limits: Range) -> Integer:
    return extreme("min", extreme("max", term, term.constant(limits[0])), term.constant(limits[1]))


def wrapped(term: Integer, limits: Range) -> Integer:
    if _within(term.range, limits):
        return term
    low = term.low
    if limits == _INT32:
        return Integer(low, limits)
    unsigned = words.bits_of(low - limits[0], 0, (limits[1] - limits[0]).bit_length())
    return Integer(unsigned + limits[0], limits)
