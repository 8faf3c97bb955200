"""Exact int64 arithmetic on pairs of int32 words, since the vector units of ascend910b have no 64-bit arithmetic."""

from typing import NamedTuple

from opgen.lower.ir import Kind, Value, select, to_float, to_int32

_INT32_MIN = -(2**31)


class Words(NamedTuple):
    low: Value
    high: Value


def bits_of(word: Value, start: int, count: int) -> Value:
    """`count` bits from bit `start` up, as a number that is not negative."""
    shifted = word >> start if start else word
    return shifted - (shifted >> count) * (1 << count)


def _below_unsigned(left: Value, right: Value) -> Value:
    return left + _INT32_MIN < right + _INT32_MIN


def _as_number(condition: Value) -> Value:
    return select(condition, 1, 0, Kind.INT32)


def add(left: Words, right: Words) -> Words:
    low = left.low + right.low
    return Words(low, left.high + right.high + _as_number(_below_unsigned(low, left.low)))


def subtract(left: Words, right: Words) -> Words:
    return Words(left.low - right.low, left.high - right.high - _as_number(_below_unsigned(left.low, right.low)))


def multiply(left: Words, right: Words) -> Words:
    left0, left1, right0, right1 = (bits_of(word, start, 16) for word in (left.low, right.low) for start in (0, 16))
    middle = left1 * right0 + bits_of(left0 * right0, 16, 16)
    other_middle = left0 * right1 + bits_of(middle, 0, 16)
    carried = left1 * right1 + bits_of(middle, 16, 16) + bits_of(other_middle, 16, 16)
    return Words(left.low * right.low, carried + left.low * right.high + left.high * right.low)


def negate(words: Words) -> Words:
    return Words(-words.low, -words.high - _as_number(words.low.compare("ne", 0)))


def choose(condition: Value, chosen: Words, other: Words) -> Words:
    return Words(select(condition, chosen.low, other.low), select(condition, chosen.high, other.high))


def compare(op: str, left: Words, right: Words) -> Value:
    same_high = left.high.compare("eq", right.high)
    if op in ("eq", "ne"):
        equal = same_high & left.low.compare("eq", right.low)
        return equal if op == "eq" else ~equal
    if op in ("gt", "le"):
        left, right = right, left
    less = (left.high < right.high) | (same_high & _below_unsigned(left.low, right.low))
    return less if op in ("lt", "gt") else ~less


def words_to_float(words: Words) -> Value:
    """Rounds once: two exact 24-bit parts are added. From 2^47 up, the low 17 bits count only as being 0 or not."""
    low, high = words
    is_small = (high >> 15).compare("eq", high >> 31)
    upper = select(is_small, high * 256 + bits_of(low, 24, 8), high >> 8)
    sticky = _as_number(bits_of(low, 0, 17).compare("ne", 0))
    lower = select(is_small, bits_of(low, 0, 24), bits_of(high, 0, 8) * 65536 + bits_of(low, 17, 15) * 2 + sticky)
    return (to_float(upper) * 2.0**24 + to_float(lower)) * select(is_small, 1.0, 65536.0)


def float_to_words(number: Value) -> Words:
    """Truncates toward zero and saturates; NaN gives 0."""
    size = abs(number)
    high = to_int32(size * 2.0**-32)
    rest = size - to_float(high) * 2.0**32
    magnitude = Words(to_int32(select(rest >= 2.0**31, rest - 2.0**32, rest)), high)
    negative = number < 0
    limit = Words(select(negative, 0, -1, Kind.INT32), select(negative, _INT32_MIN, 2**31 - 1, Kind.INT32))
    return choose(size >= 2.0**63, limit, choose(negative, negate(magnitude), magnitude))
