"""The stated accuracy of each operation that is not exactly rounded, as operations on intervals."""

from dataclasses import dataclass
from math import ceil, log2

import numpy as np

from opgen.dtypes import DType, Floats
from opgen.language.functions import FUNCTIONS
from opgen.oracle import arithmetic, intervals
from opgen.oracle.arithmetic import Array
from opgen.oracle.intervals import Interval

SMALLEST_NORMAL = 2.0**-126
LARGEST = float(np.finfo(np.float32).max)
# A final result below this may be zero if it comes through an operation that flushes.
FLUSHED_RESULT = 2.0**-100

INSTRUCTION_ULPS = 1
POWER_ULPS = 4
# The relative error of the shorter polynomials that 16-bit outputs may use.
SHORT_POLYNOMIAL_ERROR = {DType.FLOAT16: 2.0**-14, DType.BFLOAT16: 2.0**-13}
# How far another bracketing may move each step of a chain of arithmetic.
REGROUPED_ULPS = 2
# A pairwise sum may add this many terms one after another, as it does across the lanes of a register.
SERIAL_ADDITIONS = 8


def ulp(value: Array, dtype: DType = DType.FLOAT32) -> Array:
    """The spacing of `dtype` at each float64 value."""
    assert isinstance(dtype.values, Floats)
    digits, least_exponent = dtype.values.digits, dtype.values.least_exponent
    exponent = np.where(value == 0, least_exponent, np.frexp(value)[1] - digits)
    return np.asarray(np.ldexp(1.0, np.maximum(exponent, least_exponent)))


def largest(dtype: DType) -> float:
    return dtype.values.most


def in_float64(value: Interval) -> Interval:
    return value.map(lambda end: end.astype(np.float64))


def widened(exact: Interval, ulps: Array | float, relative: float = 0) -> Interval:
    """The float32 values within `ulps`, or `relative`, of a float64 result. Zeros, infinities and signs stay."""

    def moved(end: Array, direction: int) -> Array:
        error = np.maximum(ulps * ulp(end), relative * np.abs(end))
        magnitude = np.maximum(np.abs(end) + direction * np.sign(end) * error, 0)
        return np.where(np.isfinite(end), np.copysign(magnitude, end), end).astype(np.float32)

    return Interval(moved(exact.low, -1), moved(exact.high, 1), exact.nan)


def unrounded_product(a: Interval, b: Interval) -> Interval:
    """The float32 values on both sides of a product, which a fused multiply-add does not round."""
    exact = intervals.multiply(in_float64(a), in_float64(b))
    low, high = exact.low.astype(np.float32), exact.high.astype(np.float32)
    low = np.where(low > exact.low, np.nextafter(low, -np.inf), low)
    return Interval(low, np.where(high < exact.high, np.nextafter(high, np.inf), high), exact.nan)


def unrounded_if_subnormal(value: Interval) -> Interval:
    """With the neighbours of a subnormal or zero end."""
    step = np.finfo(np.float32).smallest_subnormal
    low, high = (
        np.where(np.abs(end) < SMALLEST_NORMAL, end + direction * step, end)
        for end, direction in ((value.low, -1), (value.high, 1))
    )
    return Interval(low, high, value.nan)


def outward(value: Interval) -> Interval:
    """With whatever rounds to its ends: an infinity stands for any value past the range, and zero for any below it."""
    return Interval(np.nextafter(value.low, -np.inf), np.nextafter(value.high, np.inf), value.nan)


def with_either_zero(value: Interval) -> Interval:
    return Interval(np.where(value.low == 0, -0.0, value.low), np.where(value.high == 0, 0.0, value.high), value.nan)


@dataclass(frozen=True)
class Accuracy:
    """`relative` is the error allowed to library functions beside their ulps; `flushes` applies the flush rule."""

    relative: float = 0
    flushes: bool = True

    def flushed(self, value: Interval) -> Interval:
        if not self.flushes:
            return value
        low = np.where((value.low > 0) & (value.low < SMALLEST_NORMAL), 0.0, value.low)
        return Interval(low, np.where((value.high < 0) & (value.high > -SMALLEST_NORMAL), -0.0, value.high), value.nan)

    def as_any_function(self, value: Interval) -> Interval:
        return self.flushed(widened(in_float64(value), max(row.ulps for row in FUNCTIONS.values()), self.relative))

    def function(self, op: str, value: Interval) -> Interval:
        if op == "rsqrt":  # for the pole between its two zeros
            return self.divide(Interval.exactly(np.ones((), np.float32)), self.function("sqrt", value), ulps=2)
        row = FUNCTIONS[op]
        exact = intervals.image(row.reference, row.curve, in_float64(self.flushed(value)))
        result = widened(exact, row.ulps, self.relative * (row.ulps > INSTRUCTION_ULPS))
        if row.curve.cancels_below:
            error = row.ulps * ulp(np.asarray(row.curve.cancels_below, np.float64))
            near = Interval((exact.low - error).astype(np.float32), (exact.high + error).astype(np.float32), exact.nan)
            result |= near.only(value.low < 0)
        return self.flushed(result)

    def divide(self, a: Interval, b: Interval, ulps: int = INSTRUCTION_ULPS) -> Interval:
        exact = intervals.divide(in_float64(self.flushed(a)), in_float64(self.flushed(b)))
        return self.flushed(widened(exact, ulps))

    def times_reciprocal(self, a: Interval, b: Interval) -> Interval:
        """No value where the reciprocal would be subnormal: the compiler has to divide there."""
        product = unrounded_product(a, self.divide(Interval.exactly(np.ones((), np.float32)), b))
        return product.only((b.low <= 1 / SMALLEST_NORMAL) & (b.high >= -1 / SMALLEST_NORMAL))

    def power(self, base: Interval, exponent: Interval) -> Interval:
        """C's pow. The error grows with `exponent * log(base)`, or with the number of multiplications."""
        base, exponent = in_float64(self.flushed(base)), in_float64(exponent)
        positive = ~np.signbit(base.high) & base.has_number
        negative = np.signbit(base.low) & base.has_number
        above = self._magnitude(Interval(np.abs(np.maximum(base.low, 0)), base.high, base.nan), exponent)
        below = self._magnitude(Interval(np.abs(np.minimum(base.high, 0)), -base.low, base.nan), exponent)

        one_exponent = exponent.low == exponent.high
        whole = one_exponent & (exponent.low == np.floor(exponent.low))
        odd = whole & (np.abs(np.fmod(exponent.low, 2)) == 1)
        # A fractional power of a negative base is NaN, unless the base is zero or infinite.
        defined = whole | ~one_exponent | base.has(0) | base.has_infinity
        result = above.only(positive) | below.only(negative & defined & ~odd)
        result |= (-below).only(negative & (odd | ~one_exponent))

        nan = (base.nan & ~(one_exponent & (exponent.low == 0))) | ((base.low < 0) & ~whole & exponent.has_number)
        nan = nan | (exponent.nan & ~((base.low == 1) & (base.high == 1)))
        return self.flushed(Interval(result.low, result.high, nan).including(1, exponent.has(0) | base.has(1)))

    def _magnitude(self, base: Interval, exponent: Interval) -> Interval:
        exact = intervals.spanning(intervals.corners(np.power, base, exponent), np.asarray(False))
        product = np.fmin(np.fmax(np.abs(np.log(exact.low)), np.abs(np.log(exact.high))), 104)
        squarings = np.fmin(np.fmax(np.abs(exponent.low), np.abs(exponent.high)), 16)
        result = widened(exact, POWER_ULPS + np.maximum(3 * product, squarings), self.relative)
        # A negative power may be the reciprocal of a subnormal.
        return result.including(np.inf, (result.high > 1 / SMALLEST_NORMAL) & (exponent.low < 0) & self.flushes)


def total(terms: Interval, axes: tuple[int, ...]) -> Interval:
    """A pairwise float32 sum in any order. A part of it may overflow although the whole does not."""
    count = arithmetic.count(terms.low, axes)
    relative = min(count, ceil(log2(max(count, 1))) + SERIAL_ADDITIONS) * 2.0**-24

    def summed(value: Array) -> Array:
        return np.asarray(value.sum(axes, np.float64, keepdims=True))

    def end(value: Array, direction: int) -> Array:
        error = relative * summed(np.where(np.isfinite(value), np.abs(value), 0))
        return (summed(value) + direction * error).astype(np.float32)

    rises = summed(np.maximum(terms.high, 0)) * (1 + relative) > LARGEST
    falls = summed(np.minimum(terms.low, 0)) * (1 + relative) < -LARGEST
    nan = terms.nan.any(axes, keepdims=True) | (rises & falls)
    result = intervals.spanning([end(terms.low, -1), end(terms.high, 1)], nan)
    result = result.including(np.inf, rises & ~(terms.high == -np.inf).any(axes, keepdims=True))
    return result.including(-np.inf, falls & ~(terms.low == np.inf).any(axes, keepdims=True))


def product(factors: Interval, axes: tuple[int, ...]) -> Interval:
    """A float32 product in any order. A part of it may overflow or underflow although the whole does not."""
    count = arithmetic.count(factors.low, axes)
    slack = (1 + 2.0**-24) ** count

    def multiplied(value: Array) -> Array:
        return np.asarray(value.prod(axes, np.float64, keepdims=True))

    def anywhere(test: Array) -> Array:
        return np.asarray(test.any(axes, keepdims=True))

    sizes = intervals.absolute(factors)
    growth = multiplied(np.maximum(sizes.high, 1)) * slack
    rises = growth > LARGEST
    falls = multiplied(np.where(sizes.high == 0, 1, np.minimum(sizes.low, 1))) / slack < SMALLEST_NORMAL
    least = np.where(falls | anywhere(sizes.low == 0), 0, multiplied(sizes.low) / slack)
    # What a subnormal part has lost, the large factors multiply.
    lost = np.where(falls, count * 2.0**-149 * growth, 0)
    most = np.where(anywhere(sizes.high == 0), 0, np.where(rises, np.inf, multiplied(sizes.high) * slack + lost))
    is_negative = (factors.high < 0).sum(axes, keepdims=True) % 2 == 1
    least = np.where(anywhere((factors.low < 0) & (factors.high >= 0)), -most, least)
    low, high = (np.where(is_negative, -a, b).astype(np.float32) for a, b in ((most, least), (least, most)))
    nan = anywhere(factors.nan) | (rises & (falls | anywhere(sizes.low == 0)))
    numbers = Interval(low, high, nan).only(~anywhere(~factors.has_number))
    return Interval(numbers.low, numbers.high, nan)
