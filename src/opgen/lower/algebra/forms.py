"""The cheaper forms, in the words of `opgen explain`."""

from enum import StrEnum


class Cheaper(StrEnum):
    FUSED = "a multiply-add"
    """For `a * b + c`."""
    RECIPROCAL = "a division by a scalar or a row's value as a product"
    """`a / s` becomes `a * (1 / s)` only if both `s` and `1 / s` are sure to be normal: a constant, a root, a count, a
    softmax's sum. Tiling tests an attr. It is exact for a power of two.
    """
    JOINED = "constant factors joined"
    """As in `a * 2 * 3`, if no bit changes."""
    ONE_DIVISION = "a * sigmoid(t) as one division"
    """`a / (1 + exp(-t))`."""
    SIGMOID_PAIR = "sigmoid(t) and sigmoid(-t) from one exponential"
    """They share one division too."""
    MISH = "tanh(softplus(t)) from one exponential"
    """`n / (n + 2)`, where `n = e * (e + 2)` and `e = exp(min(t, 10))`."""
    CUBIC = "an odd cubic in Horner's form"
    """For `sigmoid(k * (x + c * x ** 3))` with constants `k` and `c > 0`; `k` goes into the coefficients."""
    LEAKY = "a leaky select as one instruction"
    """For `where(x > 0, x, k * x)`, where `k` holds no tensor. Tiling tests that it is finite."""
