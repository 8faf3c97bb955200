"""Powers and roots."""

import math

from opgen.lower.ir import Value, select
from opgen.lower.maths.accuracy import Accuracy

_MAX_MULTIPLIED_EXPONENT = 4


def rsqrt(accuracy: Accuracy, x: Value) -> Value:
    # The Rsqrt instruction of ascend910b misses even 1e-4.
    return 1 / x.apply("sqrt")


def power(accuracy: Accuracy, base: Value, exponent: Value) -> Value:
    """As C's pow, special values included."""
    if exponent.is_const and exponent.detail in range(_MAX_MULTIPLIED_EXPONENT + 1):
        square = base * base
        return [base.lift(1), base, square, square * base, square * square][int(exponent.detail)]
    size = abs(base)
    magnitude = (size.apply("log") * exponent).apply("exp")
    magnitude = select(size.compare("eq", 1) | exponent.compare("eq", 0), 1, magnitude)
    is_whole = exponent.apply("trunc").compare("eq", exponent)
    halved = exponent * 0.5
    is_odd = is_whole & halved.apply("trunc").compare("ne", halved)
    signed = select(is_odd & ((base < 0) | (1 / base < 0)), -magnitude, magnitude)
    return select(~is_whole & (base < 0) & (base > -math.inf), math.nan, signed)
