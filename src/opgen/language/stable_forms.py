"""The stable rewrites, in the words of `opgen explain`."""

from enum import StrEnum


class Basic(StrEnum):
    """Those that apply everywhere."""

    LOG1P = "log(1 + t) as log1p(t)"
    """Also `log(1 - t)`."""
    EXPM1 = "exp(t) - 1 as expm1(t)"
    """Also `1 - exp(t)`."""
    SOFTPLUS = "log(1 + exp(t)) as softplus(t)"
    """Also `log1p(exp(t))`."""
    ERFC = "1 + erf(t) as erfc(-t)"
    """With any signs."""
    LOGISTIC = "1 + tanh(t) as 2 * sigmoid(2 * t)"
    """With any signs."""
    SHIFTED = "a logarithm of summed exponentials, shifted by the largest"
    """`log(sum(exp(t), axis))`, or with `mean`, becomes `m + log(sum(exp(t - m), axis))`, where `m` is the row's
    maximum, or 0 if that is infinite. `log(exp(a) + exp(b))` becomes `max(a, b) + softplus(-abs(a - b))`, or the
    maximum alone if that is infinite. They may be nested, with positive constants as terms and factors, and with
    `where(c, exp(t), 0)`. A term or a factor that is an attr or a tensor leaves the form as written.
    """
    TANH = "a quotient of exponentials as tanh"
    """`(exp(a) - exp(b)) / (exp(a) + exp(b))` becomes `tanh((a - b) / 2)`; also with a factor, or with `1`,
    `1 / exp(t)` or a square for an exponential.
    """


class Further(StrEnum):
    """Those that leave a value alone if it feeds a comparison or a rounding."""

    SCALED = "a common factor taken out of a difference that cancels"
    """`k * exp(t) - k`, `k + k * erf(t)` and `k + k * tanh(t)` become `k` times the stable form, if `k` holds no
    tensor.
    """
    SIGMOID = "1 / (1 + exp(t)) as sigmoid(-t)"
    RISING = "exp(t) / (1 + exp(t)) as sigmoid(t)"
    """Gives 1, not NaN, where `exp(t)` is infinite."""
    SIGMOID_SLOPE = "exp(t) / (1 + exp(t)) ** 2 as sigmoid(t) * sigmoid(-t)"
    """Gives 0, not NaN, where `exp(t)` is infinite."""
    CENTRED = "2 * sigmoid(t) - 1 as tanh(t / 2)"
    """Also `1 - 2 / (1 + exp(t))`."""
    LOG_SIGMOID = "log(sigmoid(t)) as -softplus(-t)"
    COMPLEMENT = "1 - sigmoid(t) as sigmoid(-t)"
    """Not if it only ends up in a sum, as in SiLU's gradient."""
    TANH_SLOPE = "1 - tanh(t) ** 2 as 4 * sigmoid(2 * t) * sigmoid(-2 * t)"
    """Not if it only ends up in a sum and the tanh is needed anyway."""
