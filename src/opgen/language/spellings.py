"""The names that a formula may call, NumPy's and PyTorch's included."""

import math

from opgen.language import operations
from opgen.language.binary_functions import BINARY_FUNCTIONS
from opgen.language.definitions import DEFINITIONS, REDUCING
from opgen.language.functions import FUNCTIONS

TORCH_MODULES = frozenset({"torch", "F", "torch.nn.functional", "nn.functional", "torch.special", "torch.linalg"})
MODULES = TORCH_MODULES | {"np", "numpy", "math", "scipy.special", "special"}
CONSTANTS = {"pi": math.pi, "inf": math.inf, "nan": math.nan}
MODULE_CONSTANTS = CONSTANTS | {"e": math.e}

PARAMETERS: dict[str, tuple[str, ...]] = {
    **{name: row.parameters for name, row in FUNCTIONS.items()},
    **dict.fromkeys(("round_io", "relu", "square", "reciprocal", "neg", "not", "bitwise_not"), ("input",)),
    **dict.fromkeys(BINARY_FUNCTIONS, ("input", "other")),
    **dict.fromkeys(("pow", "add", "sub", "mul", "div", "and", "or"), ("input", "other")),
    **dict.fromkeys(operations.COMPARISONS, ("input", "other")),
    **dict.fromkeys(("zeros_like", "ones_like"), ("input",)),
    **dict.fromkeys(operations.REDUCTIONS | {"numel"}, ("input", "axis")),
    "where": ("condition", "input", "other"),
    "clip": ("input", "min", "max"),
    "clamp_min": ("input", "min"),
    "clamp_max": ("input", "max"),
    "split": ("input", "axis", "interleaved"),
    "concat": ("input", "other", "axis", "interleaved"),
    "present": ("input",),
    "max_of": ("port",),
    "full_like": ("input", "fill_value"),
    "size": ("axis",),
    "position": ("axis", "input"),
    "sum_to": ("input", "other"),
    "expand_as": ("input", "other"),
    **{name: definition.parameters for name, definition in DEFINITIONS.items()},
}
"""Each function's parameters. `min` and `max` take any number."""
OPTIONAL_PARAMETERS = {
    **dict.fromkeys(operations.REDUCTIONS | REDUCING | {"size", "numel"}, frozenset({"axis"})),
    "position": frozenset({"axis", "input"}),
    **dict.fromkeys(("split", "concat"), frozenset({"interleaved"})),
    "clip": frozenset({"min", "max"}),
    "gelu": frozenset({"approximate"}),
}

FUNCTION_ALIASES = {
    **{alias: name for name, row in FUNCTIONS.items() for alias in row.aliases},
    **{alias: name for name, row in BINARY_FUNCTIONS.items() for alias in row.aliases},
    "invert": "bitwise_not",
    "maximum": "max",
    "minimum": "min",
    "clamp": "clip",
    "power": "pow",
    "negative": "neg",
    "subtract": "sub",
    "multiply": "mul",
    "divide": "div",
    "true_divide": "div",
    "logical_and": "and",
    "logical_or": "or",
    "logical_not": "not",
    "less": "lt",
    "less_equal": "le",
    "greater": "gt",
    "greater_equal": "ge",
    "equal": "eq",
    "not_equal": "ne",
    "take_along_axis": "take",
    "chunk": "split",
    "cat": "concat",
    "concatenate": "concat",
}
KEYWORD_ALIASES = {"dim": "axis", "axes": "axis", "a_min": "min", "a_max": "max", "keepdim": "keepdims"}
KEYWORD_ALIASES |= {"exponent": "other", "ddof": "correction", "unbiased": "correction", "normalized_shape": "axis"}
KEYWORD_ALIASES |= {"indices": "index"}

FUNCTION_NAMES = frozenset(PARAMETERS.keys() | FUNCTION_ALIASES.keys() | {"min", "max"}) - operations.LOGICAL
