"""ATen's operations in the language. What has no rule here is decomposed by PyTorch into what has.

A rule reads its arguments by the names in the operation's schema, with `input` for `self` and `axis` for `dim`.
"""

from collections.abc import Mapping

from opgen.language import definitions, operations
from opgen.language.binary_functions import BINARY_FUNCTIONS
from opgen.language.definitions import Definition
from opgen.language.functions import FUNCTIONS
from opgen.language.torch_functions import REDUCED, SOFT_CROSS_ENTROPY, TORCH_FUNCTIONS

REDUCING = operations.REDUCTIONS | definitions.REDUCING | {"take"}
ALONG_AXES = REDUCING | {"softmax", "log_softmax", "numel"}

ALIASES = {
    **{alias: name for name, row in FUNCTIONS.items() for alias in row.aliases},
    "log_sigmoid": "logsigmoid",
    "nll_loss_nd": "nll_loss",
    "linalg_vector_norm": "vector_norm",
    "_softmax": "softmax",
    "clip": "clamp",
    "_log_softmax": "log_softmax",
    "true_divide": "div",
    "divide": "div",
    "multiply": "mul",
    "subtract": "sub",
    "negative": "neg",
    "sgn": "sign",
    "concat": "cat",
    "concatenate": "cat",
    "swapaxes": "transpose",
    "greater": "gt",
    "greater_equal": "ge",
    "less": "lt",
    "less_equal": "le",
    "not_equal": "ne",
    **{alias: name for name, row in BINARY_FUNCTIONS.items() for alias in row.aliases},
    **{prefix + name: f"bitwise_{name}" for name in ("and", "or", "xor") for prefix in ("", "i")},
    **{f"{prefix}{side[0]}shift": f"{side}_shift" for side in ("left", "right") for prefix in ("", "i")},
}
ON_CONDITIONS = {f"bitwise_{name}": f"logical_{name}" for name in ("and", "or", "not", "xor")}
ON_CONDITIONS |= {"add": "logical_or", "mul": "logical_and"}
"""What an operation is if its result is a bool tensor."""

WITH_CLASSES = ("cross_entropy", "nll_loss")
"""Their target has a class for each row, and so lacks axis 1."""

PER_CHANNEL = ("prelu", "batch_norm", "instance_norm", "group_norm", "cross_entropy_loss", *WITH_CLASSES)
"""Their arguments of one dimension lie along axis 1."""

_AFFINE = "; y = y if weight is None else y * weight; y = y if bias is None else y + bias"
_STANDARDIZED = "centered = input - mean(input, {0}); y = centered * rsqrt(mean(centered ** 2, {0}) + eps)"
_CORRECTION = "(input, axis=None, unbiased=True, correction=None)"
_COUNTED = "(input, axis, correction if correction is not None else 1 if unbiased else 0)"

_TEXTS = {
    **{f"{name}(input, other)": f"y = {name}(input, other)" for name in (*BINARY_FUNCTIONS, "copysign")},
    **{f"{name}(input)": f"y = {name}(input)" for name in (*FUNCTIONS, "relu", "silu", "neg", "bitwise_not")},
    **{f"{name}(input, other)": f"y = {name}(input, other)" for name in (*operations.COMPARISONS, "mul")},
    **{f"{name}(input, axis=None)": f"y = {name}(input, axis)" for name in ALONG_AXES - {"var", "std", "take"}},
    **{f"{name}{_CORRECTION}": f"y = {name}{_COUNTED}" for name in ("var", "std")},
    **{f"{name}_mean{_CORRECTION}": f"y = {name}{_COUNTED}, mean(input, axis)" for name in ("var", "std")},
    "hypot(input, other)": "y = sqrt(input * input + other * other)",
    "fmax(input, other)": "y = where(isnan(other) or input > other, input, other)",
    "fmin(input, other)": "y = where(isnan(other) or input < other, input, other)",
    "div(input, other)": "y = input / other",
    "pow(input, exponent)": "y = input ** exponent",
    "square(input)": "y = input ** 2",
    "reciprocal(input)": "y = 1 / input",
    "round(input, decimals=0)": "y = round(input) if decimals == 0 else round(input * 10.0**decimals) / 10.0**decimals",
    "maximum(input, other)": "y = max(input, other)",
    "minimum(input, other)": "y = min(input, other)",
    "max(input, other=None, axis=None)": "y = amax(input, axis) if other is None else max(input, other)",
    "min(input, other=None, axis=None)": "y = amin(input, axis) if other is None else min(input, other)",
    "aminmax(input, axis=None)": "y = amin(input, axis), amax(input, axis)",
    "clamp(input, min=None, max=None)": (
        "y = clamp_max(input, max) if min is None else clamp_min(input, min) if max is None else clip(input, min, max)"
    ),
    "clamp_min(input, min)": "y = clamp_min(input, min)",
    "clamp_max(input, max)": "y = clamp_max(input, max)",
    "relu6(input)": "y = F.relu6(input)",
    "hardtanh(input, min_val, max_val)": "y = F.hardtanh(input, min_val, max_val)",
    "hardsigmoid(input)": "y = F.relu6(input + 3) / 6",
    "hardswish(input)": "y = input * F.relu6(input + 3) / 6",
    "where(condition, input, other)": "y = where(condition, input, other)",
    "masked_fill(input, mask, value)": "y = masked_fill(input, mask, value)",
    "logical_and(input, other)": "y = input and other",
    "logical_or(input, other)": "y = input or other",
    "logical_not(input)": "y = not input",
    "logical_xor(input, other)": "y = (input != 0) != (other != 0)",
    "gelu(input, approximate)": "y = gelu(input) if approximate == 'none' else gelu(input, approximate)",
    "softplus(input, beta, threshold)": (
        "y = softplus(input) if beta == 1 and threshold == 20"
        " else where(beta * input > threshold, input, softplus(beta * input) / beta)"
    ),
    "nan_to_num(input, nan, posinf, neginf)": (
        "y = where(isnan(input), 0.0 if nan is None else nan,"
        " where(input == inf, posinf, where(input == -inf, neginf, input)))"
    ),
    "ndtr(input)": "y = 0.5 * erfc(-input * 0.7071067811865476)",
    "prelu(input, weight)": "y = where(input > 0, input, weight * input)",
    "linalg_norm(input, ord=None, axis=None)": "y = torch.norm(input, 2 if ord is None else ord, axis)",
    "batch_norm(input, weight, bias, running_mean, running_var, training, eps)": (
        f"{_STANDARDIZED.format('others(1)')}"
        f"; y = y if training else (input - running_mean) * rsqrt(running_var + eps){_AFFINE}"
    ),
    "instance_norm(input, weight, bias, running_mean, running_var, use_input_stats, eps)": (
        f"{_STANDARDIZED.format('axes_from(2)')}"
        f"; y = y if use_input_stats else (input - running_mean) * rsqrt(running_var + eps){_AFFINE}"
    ),
    # In the order of PyTorch's kernels, which decides where an infinite weight gives NaN.
    "group_norm(input, num_groups, weight, bias, eps)": (
        "average = mean(input, groups(1, num_groups)); centered = input - average"
        "; rstd = rsqrt(mean(centered ** 2, groups(1, num_groups)) + eps)"
        "; scale = rstd if weight is None else rstd * weight"
        "; y = input * scale + (-average * scale if bias is None else bias - average * scale)"
    ),
    "kl_div(input, target, reduction, log_target)": (
        "loss = exp(target) * (target - input) if log_target else where(target == 0, 0, target * (log(target) - input))"
        + REDUCED
    ),
    "cross_entropy_loss(input, target, weight, reduction, label_smoothing)": SOFT_CROSS_ENTROPY.body,
    "fake_quantize_per_tensor_affine(input, scale, zero_point, quant_min, quant_max)": (
        "y = (clip(round(input * (1 / scale)) + zero_point, quant_min, quant_max) - zero_point) * scale"
    ),
}

RULES: Mapping[str, Definition] = {
    **TORCH_FUNCTIONS,
    **{head.partition("(")[0]: Definition.declared(head, body) for head, body in _TEXTS.items()},
}
