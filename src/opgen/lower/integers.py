"""Integer terms. Each carries the range that it can take, and uses a second word only if that range needs one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import product

from opgen.language import operations
from opgen.language.types import INTEGER_RANGES, ValueType
from opgen.lower import words
from opgen.lower.ir import Kind, Value, maximum, minimum, select, to_float, to_int32
from opgen.lower.words import Words

Range = tuple[int, int]
Fold = Callable[[str, Value], Value]
"""Reduces a row: floats with any operation, and int32 with an `add` that wraps, or with `min` or `max` of its bits."""
_INT32 = INTEGER_RANGES[ValueType.INT32]
_UINT32 = INTEGER_RANGES[ValueType.UINT32]
INT64 = INTEGER_RANGES[ValueType.INT64]
_EXACT_IN_FLOAT = (-(2**24), 2**24)
_LEAST_NORMAL_BITS = 2**23
_POSITIONS = (0, operations.MAX_POSITIONS)
_DIGIT = (0, 2**16 - 1)
_LONGEST_ROW = 2**34
_EXPONENT_BITS = 6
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


def on_host(value: Value, limits: Range = INT64) -> Integer:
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
    return saturated(Integer(words.float_to_words(number), INT64), limits)


def elementwise(op: str, args: Sequence[Integer], limits: Range) -> Integer:
    """An operation whose result has the type that `limits` describes."""
    first = args[0]
    if op in operations.ROUNDING:
        return first
    if op == "abs":
        return absolute(first, limits)
    if op == "sign":
        return saturated(first, (-1, 1))
    if op in ("min", "max"):
        return extreme(op, saturated(first, limits), saturated(args[1], limits))
    left, right = (first.constant(0), first) if op == "neg" else args
    return arithmetic("sub" if op == "neg" else op, left, right, limits)


def arithmetic(op: str, left: Integer, right: Integer, limits: Range) -> Integer:
    """`add`, `sub` or `mul`, wrapped to `limits`."""
    ends = [{"add": a + b, "sub": a - b, "mul": a * b}[op] for a, b in product(left.range, right.range)]
    exact = (min(ends), max(ends))
    held = exact if _within(exact, INT64) else INT64
    if left.host and right.host:
        return wrapped(on_host(left.host.apply(op, right.host), held), limits)
    if _within(exact, _INT32) or _within(limits, _INT32):
        result = Integer(left.low.apply(op, right.low), exact if _within(exact, _INT32) else _INT32)
    else:
        result = Integer(_WORD_ARITHMETIC[op](left.words, right.words), held)
    # A product is left out: in floats it could be -0.
    if op != "mul" and all(_within(r, _EXACT_IN_FLOAT) for r in (exact, left.range, right.range)) and limits == INT64:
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


def power(base: Integer, exponent: Integer) -> Integer:
    """Right wherever the exponent is not negative and the result fits int64. Then even its low word is."""
    # Past 63 only the powers of 0, 1 and -1 fit, and those depend on nothing but the exponent's parity.
    largest = 2**_EXPONENT_BITS - 1
    bits = saturated(exponent, (0, largest))
    result, square = base.constant(1), base
    for place in range(bits.range[1].bit_length()):
        factor = _or_one(square, words.bits_of(bits.low if place else exponent.low, place, 1))
        result = factor if result.range == (1, 1) else arithmetic("mul", result, factor, INT64)
        square = arithmetic("mul", square, square, INT64)
    most = max(-base.range[0], base.range[1]) ** min(max(exponent.range[1], 0), largest + 1)
    return result if most <= INT64[1] else replace(result, range=INT64)


def _or_one(term: Integer, bit: Value) -> Integer:
    """`term` where `bit` is 1, else 1. With a select, each bit of an attr would double the kernel's variants."""
    if bit.is_const:
        return term if bit.detail else term.constant(1)
    reach = (min(term.range[0], 1), max(term.range[1], 1))
    low = term.low * bit + (1 - bit)
    return Integer(low if term.is_narrow else Words(low, term.words.high * bit), reach)


def fits(residue: Integer, estimate: Value, limits: Range) -> tuple[Integer, Value]:
    """A wrapped result in as few words as `limits` needs, and where those hold the true one.

    `estimate` must be nearer to the true result than a quarter of what the words span.
    """
    if residue.range != INT64 and not residue.low.is_const:
        return residue, estimate.builder.const(True, Kind.BOOL)
    if _within(limits, _INT32):
        return Integer(residue.low, _INT32), abs(estimate - to_float(residue.low)) < 2.0**31
    return residue, abs(estimate - to_float(residue.words.high) * 2.0**32) < 2.0**63


def at_least_zero(term: Integer) -> Value:
    zero = term.constant(0)
    return zero.low.builder.const(True, Kind.BOOL) if term.range[0] >= 0 else compare("ge", term, zero)


def compare(op: str, left: Integer, right: Integer) -> Value:
    if left.host and right.host:
        return left.host.compare(op, right.host)
    if left.is_narrow and right.is_narrow:
        return left.low.compare(op, right.low)
    return words.compare(op, left.words, right.words)


def choose(condition: Value, chosen: Integer, other: Integer) -> Integer:
    if condition.is_const:
        return chosen if condition.detail else other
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


def _digits(term: Integer) -> list[tuple[Value, Range]]:
    """16 bits each, the highest first. That one has the sign."""
    parts = [term.low] if term.is_narrow else [term.words.high, term.words.low]
    digits = [(words.bits_of(word, start, 16), _DIGIT) for word in parts for start in (16, 0)]
    return [(parts[0] >> 16, INTEGER_RANGES[ValueType.INT16]), *digits[1:]]


def row_total(term: Integer, fold: Fold) -> tuple[Integer, Value]:
    """The sum of a row, wrapped, and an estimate that is within 2^62 of it where it fits int64."""
    is_one_digit = _within(term.range, (-_DIGIT[1], _DIGIT[1]))
    digits = [(term.low, term.range)] if is_one_digit else _digits(term)
    total, *lower = (_digit_total(digit, reach, fold) for digit, reach in digits)
    estimate = to_float(total.words.high) * 2.0**32
    for part in lower:
        low, high = total.words
        estimate = select(fits(total, estimate, INT64)[1], to_float(high) * 2.0**48, estimate * 2.0**16)
        shifted = Integer(Words(low * 2**16, high * 2**16 + words.bits_of(low, 16, 16)), INT64)
        total = arithmetic("add", shifted, part, INT64)
    return total, estimate


def _digit_total(digit: Value, reach: Range, fold: Fold) -> Integer:
    """The wrapped sum has the low word. The float sum, whose error stays below 2^31, says how often that wrapped."""
    low = fold("add", digit)
    wraps = to_int32(((fold("add", to_float(digit)) - to_float(low)) * 2.0**-32).apply("round"))
    return Integer(Words(low, wraps + (low >> 31)), (min(reach[0], 0) * _LONGEST_ROW, max(reach[1], 0) * _LONGEST_ROW))


def row_extreme(op: str, term: Integer, limits: Range, fold: Fold) -> Integer:
    """`min` or `max` of a row. The chips compare only floats there, so a wide integer goes 16 bits at a time."""
    if _within(limits, _EXACT_IN_FLOAT):
        return Integer(_best_digits(op, [(term.low, limits)], fold)[0], limits)
    if _within(term.range, _POSITIONS) and term.range[1] >= _POSITIONS[1] - 1:
        return _extreme_position(op, term, limits, fold)
    digits = _digits(replace(term, range=limits))
    if limits == _UINT32:
        upper, lower = _best_digits(op, digits[2:], fold)
        return wrapped(Integer(upper * (1 << 16) + lower, _INT32), limits)
    best = _best_digits(op, digits, fold)
    joined = [upper * (1 << 16) + lower for upper, lower in zip(best[::2], best[1::2], strict=True)]
    return Integer(joined[0] if len(joined) == 1 else Words(joined[1], joined[0]), limits)


def _extreme_position(op: str, term: Integer, limits: Range, fold: Fold) -> Integer:
    """One pass will do: the bits of positive normal floats are in the same order as the floats."""
    bits = fold(op, term.low + _LEAST_NORMAL_BITS)
    # A row without elements gives the bits of an infinity.
    is_empty = bits < 0 if op == "max" else bits > _POSITIONS[1] + _LEAST_NORMAL_BITS
    return choose(is_empty, term.constant(limits[op == "min"]), Integer(bits - _LEAST_NORMAL_BITS, term.range))


def _best_digits(op: str, digits: Sequence[tuple[Value, Range]], fold: Fold) -> list[Value]:
    """Each digit is reduced among the elements that tied on those before it."""
    found = []
    tied = digits[0][0].builder.const(True, Kind.BOOL)
    for digit, (least, most) in digits:
        number, worst = to_float(digit), least if op == "max" else most
        # A row without elements gives an infinity.
        best = fold(op, select(tied, number, worst)).apply(op, worst)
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
    if limits == _UINT32:
        return Integer(Words(low, low.lift(0)), limits)
    unsigned = words.bits_of(low - limits[0], 0, (limits[1] - limits[0]).bit_length())
    return Integer(unsigned + limits[0], limits)
