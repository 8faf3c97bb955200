"""The formula's functions, written once over the primitives that both chip families have."""

from collections.abc import Callable

from opgen.language.functions import FUNCTIONS
from opgen.lower.ir import Value
from opgen.lower.maths import circular, exponential, gaussian, power

EXPANSIONS: dict[str, Callable[..., Value]] = {
    "sigmoid": exponential.sigmoid,
    "sigmoid_complement": exponential.sigmoid_complement,
    "expm1": exponential.expm1,
    "log1p": exponential.log1p,
    "softplus": exponential.softplus,
    "tanh": exponential.tanh,
    "tanh_softplus": exponential.tanh_softplus,
    "erf": gaussian.erf,
    "erfc": gaussian.erfc,
    "erfinv": gaussian.erfinv,
    "sin": circular.sin,
    "cos": circular.cos,
    "rsqrt": power.rsqrt,
    "pow": power.power,
}
"""Each takes an `Accuracy`, then the function's operands."""

if _missing := [name for name, row in FUNCTIONS.items() if row.ulps > 1 and name not in EXPANSIONS]:
    raise ValueError(f"lower/maths has no expansion of {', '.join(_missing)}")
