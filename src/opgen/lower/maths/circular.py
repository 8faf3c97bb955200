"""The sine, the cosine and the tangent, over all of float32. The vendor's hold only up to 65,504.

All come from x / pi modulo 2. That can be within 2^-31 of a multiple of one half, so it is needed to 55 bits.
x is cut into digits of 12 bits, of which at most three are not 0, and each meets only the bits of 1 / pi that matter at
its place. The products are summed exactly, in columns of 12 bits, whether or not a multiply-add rounds twice.
"""

import math
from collections.abc import Sequence
from fractions import Fraction

from opgen.lower.ir import Value, fma, maximum, minimum, select
from opgen.lower.maths import coefficients
from opgen.lower.maths.accuracy import Accuracy
from opgen.lower.maths.polynomials import polynomial

_INVERSE_PI = Fraction(0x517CC1B727220A94FE13ABE8FA9A6EE06DB14ACC9E21C820FF28B1D5EF5DE2B0, 2**256)
_DIGIT_BITS = 12
_PLACES = range(120, -25, -_DIGIT_BITS)
_COLUMNS = 5
_PI_HEAD = 3.140625
# Below this, sin(x) and tan(x) round to x, and cos(x) to 1.
_TINY = 2.0**-12


def sin(accuracy: Accuracy, x: Value) -> Value:
    return select(abs(x) < _TINY, x, _sine_of_half_turns(*_half_turns(x)))


def cos(accuracy: Accuracy, x: Value) -> Value:
    first, *others = _half_turns(x)
    return select(abs(x) < _TINY, 1, _sine_of_half_turns(first + 0.5, *others))


def tan(accuracy: Accuracy, x: Value) -> Value:
    first, second, *finer = _half_turns(x)
    halves = ((first + second) * 2).apply("round")
    return select(abs(x) < _TINY, x, tangent_of_half_turns(_gathered(fma(halves, -0.5, first) + second, finer), halves))


def tangent_of_half_turns(part: Value, halves: Value) -> Value:
    """tan(pi * (part + halves / 2)), for a part of at most one quarter and a whole number of halves."""
    square = part * part
    # Most of the first term stays out of the series, and so out of its roundings.
    series = (math.pi - _PI_HEAD, *coefficients.TAN[1:])
    tangent = fma(part, _PI_HEAD, part * polynomial(square, series))
    return select(_is_even(halves), tangent, -1 / tangent)


def _is_even(whole: Value) -> Value:
    halved = whole * 0.5
    return halved.apply("trunc").compare("eq", halved)


def _gathered(part: Value, finer: Sequence[Value]) -> Value:
    """The sum. `part` is exact; what the finer columns lose in rounding is gathered, and added once."""
    lost = finer[-1]
    for column in finer[:-1]:
        total = part + column
        part, lost = total, lost + (part - total + column)
    return part + lost


def _factors(place: int) -> list[float]:
    """2^place / pi modulo 2, in signed parts of 12 bits. The last takes all that is left."""
    rest = (Fraction(2) ** place * _INVERSE_PI + 1) % 2 - 1
    parts = []
    for column in range(1, _COLUMNS):
        unit = Fraction(2, 2 ** (_DIGIT_BITS * column))
        parts.append(round(rest / unit) * unit)
        rest -= parts[-1]
    return [*map(float, (*parts, rest))]


def _half_turns(x: Value) -> list[Value]:
    """Columns whose sum is x / pi modulo 2, the coarsest first."""
    columns: dict[int, Value] = {}
    for place in _PLACES:
        digit = x * 2.0**-place
        if place != _PLACES[-1]:
            digit = digit.apply("trunc")
            x = fma(digit, -(2.0**place), x)
        for column, factor in enumerate(_factors(place)):
            if factor:
                columns[column] = fma(digit, factor, columns[column]) if column in columns else digit * factor
    return [columns[column] for column in range(_COLUMNS)]


def _sine_of_half_turns(first: Value, second: Value, *finer: Value) -> Value:
    whole = (first + second).apply("round")
    part = _gathered(first - whole + second, finer)
    sine = maximum(minimum(part * polynomial(part * part, coefficients.SIN), 1), -1)
    return select(_is_even(whole), sine, -sine)
