"""The error function, its complement and its inverse."""

from opgen.lower.ir import Value, fma, maximum, minimum, select
from opgen.lower.maths import coefficients
from opgen.lower.maths.accuracy import Accuracy
from opgen.lower.maths.exponential import exp, log
from opgen.lower.maths.polynomials import polynomial

# Where the fits end. Beyond them erf is 1 and erfc is 0, and only -1 and 1 give erfinv a smaller logarithm.
_SHORT_ERF_LIMIT = 3.25
_ERFC_LIMIT = 10.25
_ERFINV_LIMIT = -16.0
# Adding this and taking it away again leaves 12 bits of a number below 16, whose square is then exact.
_SPLITTER = 2.0**15

_ERFC = {
    False: (coefficients.ERFC_NUMERATOR, coefficients.ERFC_DENOMINATOR),
    True: (coefficients.SHORT_ERFC_NUMERATOR, coefficients.SHORT_ERFC_DENOMINATOR),
}
_ERFINV = {
    False: (coefficients.ERFINV_NUMERATOR, coefficients.ERFINV_DENOMINATOR),
    True: (coefficients.SHORT_ERFINV_NUMERATOR, coefficients.SHORT_ERFINV_DENOMINATOR),
}


def _clipped(x: Value, limit: float) -> Value:
    return minimum(maximum(x, -limit), limit)


def erf(accuracy: Accuracy, x: Value) -> Value:
    if accuracy.short:
        x = _clipped(x, _SHORT_ERF_LIMIT)
        numerator = polynomial(x * x, coefficients.SHORT_ERF_NUMERATOR)
        return x * (numerator / polynomial(x * x, coefficients.SHORT_ERF_DENOMINATOR))
    excess = abs(x) - 1
    # The tail's polynomial keeps falling beyond its fit, so it needs no limit.
    tail = 1 - exp(polynomial(excess, coefficients.ERF_TAIL))
    # The first factor is x for the series, and the sign of x for the tail.
    return _clipped(x, 1) * select(excess < 0, polynomial(x * x, coefficients.ERF), tail)


def erfc(accuracy: Accuracy, x: Value) -> Value:
    size = minimum(abs(x), _ERFC_LIMIT)
    numerator, denominator = (polynomial(size, each) for each in _ERFC[accuracy.short])
    tail = _bell(accuracy, size) * (numerator / denominator)
    return select(x < 0, 2 - tail, tail)


def _bell(accuracy: Accuracy, x: Value) -> Value:
    """exp(-x^2). Rounding the square would cost up to 64 ulps."""
    if accuracy.short:
        return exp(-(x * x))
    if accuracy.fused:
        square = x * x
        rounded = exp(-square)
        return fma(fma(-x, x, square), rounded, rounded)
    high = (x + _SPLITTER) - _SPLITTER
    return exp(-(high * high)) * exp((high - x) * (high + x))


def erfinv(accuracy: Accuracy, x: Value) -> Value:
    numerator, denominator = _ERFINV[accuracy.short]
    depth = log((1 - x) * (x + 1))
    # With only the denominator limited, -1 and 1 give infinities.
    return x * (polynomial(depth, numerator) / polynomial(maximum(depth, _ERFINV_LIMIT), denominator))
