"""Evaluates fitted approximations."""

from collections.abc import Sequence

from opgen.lower.ir import Value, fma


def polynomial(x: Value, coefficients: Sequence[float]) -> Value:
    """By Horner's rule. The constant term comes first."""
    *rest, second, leading = coefficients
    total = x * leading + second
    for coefficient in reversed(rest):
        total = fma(total, x, coefficient)
    return total
