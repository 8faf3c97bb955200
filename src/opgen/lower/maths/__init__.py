"""The formula's functions, written once over the primitives that both chip families have."""

from collections.abc import Callable

from opgen.lower.ir import Value
from opgen.lower.maths import exponential, power

EXPANSIONS: dict[str, Callable[..., Value]] = {
    "sigmoid": exponential.sigmoid,
    "rsqrt": power.rsqrt,
    "pow": power.power,
}
"""Each takes an `Accuracy`, then the function's operands."""
