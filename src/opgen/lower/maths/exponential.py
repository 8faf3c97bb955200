"""Functions built on the exponential and the logarithm."""

from opgen.lower.ir import Value, fma, maximum, minimum, select
from opgen.lower.maths import coefficients
from opgen.lower.maths.accuracy import Accuracy
from opgen.lower.maths.polynomials import polynomial

# Below these, subtracting 1 from an exponential loses too many bits.
_EXPM1_SERIES_LIMIT = 0.41
_TANH_SERIES_LIMIT = 0.55
_SHORT_SERIES_LIMIT = 2.0**-7
# From here on, tanh(x) and tanh(softplus(x)) round to 1.
_SATURATED = 10.0
# Adding 1 to this changes nothing.
_HUGE = 2.0**30


def exp(x: Value) -> Value:
    return x.apply("exp")


def log(x: Value) -> Value:
    return x.apply("log")


def negated(x: Value) -> Value:
    """-x, with the sign folded into a scalar factor if there is one."""
    return x.args[0] * -x.args[1] if x.op == "mul" and x.args[1].on_host else -x


def sigmoid_denominator(x: Value) -> Value:
    return exp(negated(x)) + 1


def sigmoid(accuracy: Accuracy, x: Value) -> Value:
    return 1 / sigmoid_denominator(x)


def sigmoid_complement(accuracy: Accuracy, quotient: Value) -> Value:
    """sigmoid(-x) as exp(-x) * sigmoid(x), from the `quotient` that `sigmoid` made. The limits avoid inf * 0."""
    exponential = quotient.args[1].args[0]
    return minimum(exponential, _HUGE) * maximum(quotient, 1 / _HUGE)


def expm1(accuracy: Accuracy, x: Value) -> Value:
    limit, series = (_SHORT_SERIES_LIMIT, (1, 0.5)) if accuracy.short else (_EXPM1_SERIES_LIMIT, coefficients.EXPM1)
    return select(abs(x) < limit, x * polynomial(x, series), exp(x) - 1)


def log1p(accuracy: Accuracy, x: Value) -> Value:
    """log(1 + x), plus what the sum lost by rounding. Above 1 that loss no longer matters."""
    total = x + 1
    lost = minimum(x, 1) - minimum(total - 1, 1)
    # Adding the logarithm instead would turn -0 into 0.
    return lost - (0 - log(total))


def softplus(accuracy: Accuracy, x: Value) -> Value:
    """max(x, 0) + log1p(exp(-|x|)), where log1p's argument is known to lie between 0 and 1."""
    small = exp(-abs(x))
    total = small + 1
    gained = (total - 1) - small
    # The logarithm's slope at `total` is about 2 - total.
    tail = log(total) - gained if accuracy.short else fma(gained, total - 2, log(total))
    return maximum(x, 0) + tail


def tanh(accuracy: Accuracy, x: Value) -> Value:
    growth = exp(minimum(x, _SATURATED) * 2)
    quotient = (growth - 1) / (growth + 1)
    if accuracy.short:
        return select(abs(x) < _SHORT_SERIES_LIMIT, x, quotient)
    square = x * x
    return select(square < _TANH_SERIES_LIMIT**2, x * polynomial(square, coefficients.TANH), quotient)


def tanh_softplus(accuracy: Accuracy, x: Value) -> Value:
    """With u = 1 + exp(x), it is (u^2 - 1) / (u^2 + 1), and u^2 - 1 factors without cancelling."""
    growth = exp(minimum(x, _SATURATED))
    numerator = growth * (growth + 2)
    return numerator / (numerator + 2)
