"""Sets of values that a correct kernel may compute, and the exactly rounded operations on them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import reduce

import numpy as np

from opgen.language.function_row import Curve
from opgen.language.types import INTEGER_RANGES, ValueType
from opgen.oracle.arithmetic import PRIMITIVES, Array, where


@dataclass(frozen=True)
class Interval:
    """For each element, the values from `low` to `high`, and NaN where `nan` is set.

    The ends are NaN where nothing else is possible. For a condition, `low` is "surely true" and `high` "may be true".
    """

    low: Array
    high: Array
    nan: Array

    @classmethod
    def exactly(cls, value: Array) -> "Interval":
        return cls(value, value, np.isnan(value) if value.dtype.kind == "f" else np.asarray(False))

    @property
    def is_exact(self) -> bool:
        return self.low is self.high

    @property
    def has_number(self) -> Array:
        return np.asarray(self.low <= self.high)

    @property
    def has_finite(self) -> Array:
        return np.asarray((self.low < np.inf) & (self.high > -np.inf))

    @property
    def has_infinity(self) -> Array:
        return np.asarray(np.isinf(self.low) | np.isinf(self.high))

    def has(self, value: Array | float) -> Array:
        return np.asarray((self.low <= value) & (value <= self.high))

    def map(self, function: Callable[[Array], Array]) -> "Interval":
        """The image under a function that never decreases."""
        low = np.asarray(function(self.low))
        return Interval(low, low if self.is_exact else np.asarray(function(self.high)), self.nan)

    def only(self, mask: Array) -> "Interval":
        """The floats where `mask` is set, and no value at all elsewhere."""
        return Interval(np.where(mask, self.low, np.nan), np.where(mask, self.high, np.nan), self.nan & mask)

    def including(self, value: float, mask: Array) -> "Interval":
        low = np.where(mask & ~(self.low <= value), value, self.low)
        return Interval(low, np.where(mask & ~(self.high >= value), value, self.high), self.nan)

    def __or__(self, other: "Interval") -> "Interval":
        return Interval(np.fmin(self.low, other.low), np.fmax(self.high, other.high), self.nan | other.nan)

    def __neg__(self) -> "Interval":
        return Interval(-self.high, -self.low, self.nan)


def spanning(values: Iterable[Array], nan: Array) -> Interval:
    """From the least of `values` to the greatest, leaving out NaNs."""
    listed = list(values)
    return Interval(reduce(np.fmin, listed), reduce(np.fmax, listed), nan)


def corners(function: Callable[[Array, Array], Array], a: Interval, b: Interval) -> list[Array]:
    firsts, seconds = ((side.low,) if side.is_exact else (side.low, side.high) for side in (a, b))
    return [function(first, second) for first in firsts for second in seconds]


def image(function: Callable[[Array], Array], curve: Curve, a: Interval) -> Interval:
    """A function is least and greatest at the interval's ends, or at the first two turns inside it."""
    least, most = curve.domain
    inside = (a.high >= least) & (a.low <= most)
    low = np.where(inside, np.where(a.low < least, least, a.low), np.nan)
    high = np.where(inside, np.where(a.high > most, most, a.high), np.nan)
    left, right = function(low), function(high)
    # Unlike a minimum and a maximum, this keeps the signs of two zeros in order.
    falls, nan = left > right, a.nan | (a.low < least) | (a.high > most)
    result = Interval(np.where(falls, right, left), np.where(falls, left, right), nan)
    if curve.branch:
        is_broken = inside & (curve.branch(low) != curve.branch(high))
        result = Interval(result.low, result.high, nan | is_broken | np.isnan(left))
        result = result.including(-np.inf, is_broken).including(np.inf, is_broken)
    if curve.turns:
        first, spacing = curve.turns
        count = np.ceil((low - first) / spacing)
        for later in (0, 1):
            is_inside = (low < high) & (first + (count + later) * spacing <= high) | (high - low >= 2 * spacing)
            # The same turn of the first period, where float64 has all its digits.
            result |= Interval.exactly(function(first + (count % 2 + later) * spacing)).only(is_inside)
    return result


def add(a: Interval, b: Interval) -> Interval:
    opposed = ((a.high == np.inf) & (b.low == -np.inf)) | ((a.low == -np.inf) & (b.high == np.inf))
    return spanning(corners(np.add, a, b), a.nan | b.nan | opposed)


def multiply(a: Interval, b: Interval) -> Interval:
    a_zero, b_zero = a.has(0), b.has(0)
    nan = a.nan | b.nan | (a_zero & b.has_infinity) | (b_zero & a.has_infinity)
    return spanning(corners(np.multiply, a, b), nan).including(0, (a_zero & b.has_finite) | (b_zero & a.has_finite))


def divide(a: Interval, b: Interval) -> Interval:
    """The sign of a zero at either end of `b` counts."""
    nan = a.nan | b.nan | (a.has(0) & b.has(0)) | (a.has_infinity & b.has_infinity)
    pole = np.signbit(b.low) & ~np.signbit(b.high) & b.has_number & ((a.low < 0) | (a.high > 0))
    quotient = spanning(corners(np.divide, a, b), nan).including(0, a.has_finite & b.has_infinity)
    return quotient.including(-np.inf, pole).including(np.inf, pole)


def absolute(a: Interval) -> Interval:
    return spanning([np.abs(a.low), np.abs(a.high)], a.nan).including(0, a.has(0))


def extreme(op: str, a: Interval, b: Interval) -> Interval:
    return Interval(PRIMITIVES[op](a.low, b.low), PRIMITIVES[op](a.high, b.high), a.nan | b.nan)


def wrapping(op: str, kind: ValueType, args: list[Interval], wrapped: Array) -> Interval:
    """Integer arithmetic, where `wrapped` is the result for the low ends. A range that may wrap holds any value."""
    least, most = INTEGER_RANGES[kind]
    wide = FLOAT_STEPS[op](*(arg.map(lambda value: value.astype(np.float64)) for arg in args))
    fits = (wide.low >= max(least, -(2.0**52))) & (wide.high <= min(most, 2.0**52))
    fits &= reduce(np.logical_and, ((arg.low > -(2**52)) & (arg.high < 2**52) for arg in args))
    known = reduce(np.logical_and, (arg.low == arg.high for arg in args))
    low = np.where(known, wrapped, np.where(fits, wide.low.astype(np.int64), least))
    high = np.where(known, wrapped, np.where(fits, wide.high.astype(np.int64), most))
    return Interval(low, high, np.asarray(False))


def condition(surely: Array, possibly: Array) -> Interval:
    return Interval(np.asarray(surely), np.asarray(possibly), np.asarray(False))


def sign_bit(a: Interval) -> Interval:
    """A NaN may have either sign."""
    return condition(np.signbit(a.high) & a.has_number & ~a.nan, (np.signbit(a.low) & a.has_number) | a.nan)


def negated(a: Interval) -> Interval:
    return condition(~a.high, ~a.low)


def truth(a: Interval) -> Interval:
    """A number as a condition."""
    return condition(~a.has(0), (a.low != 0) | (a.high != 0) | a.nan)


def compare(op: str, a: Interval, b: Interval) -> Interval:
    if op in ("gt", "ge"):
        return compare({"gt": "lt", "ge": "le"}[op], b, a)
    if op == "ne":
        return negated(compare("eq", a, b))
    ordered = ~(a.nan | b.nan)
    if op == "eq":
        return condition((a.low == b.high) & (a.high == b.low) & ordered, (a.low <= b.high) & (b.low <= a.high))
    return condition(PRIMITIVES[op](a.high, b.low) & ordered, PRIMITIVES[op](a.low, b.high))


def select(test: Interval, a: Interval, b: Interval) -> Interval:
    either = a | b

    def pick(if_true: Array, if_unsure: Array, if_false: Array) -> Array:
        return where(test.low, if_true, where(test.high, if_unsure, if_false))

    return Interval(pick(a.low, either.low, b.low), pick(a.high, either.high, b.high), pick(a.nan, either.nan, b.nan))


FLOAT_STEPS: dict[str, Callable[..., Interval]] = {
    "add": add,
    "sub": lambda a, b: add(a, -b),
    "mul": multiply,
    "neg": Interval.__neg__,
    "abs": absolute,
}
CONDITION_STEPS: dict[str, Callable[..., Interval]] = {
    "and": lambda a, b: condition(a.low & b.low, a.high & b.high),
    "or": lambda a, b: condition(a.low | b.low, a.high | b.high),
    "not": negated,
    "isnan": lambda a: condition(~a.has_number, a.nan),
    "signbit": sign_bit,
    "isinf": lambda a: condition(~a.has_finite & ~a.nan, a.has_infinity),
}
