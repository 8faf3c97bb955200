"""PyTorch's composite functions, written in the language with PyTorch's parameters and defaults.

A formula calls them as PyTorch does, with a prefix or as a method: other libraries give these names other defaults.
"""

from collections.abc import Mapping

from opgen.language.definitions import Definition

_LOSS = "size_average=None, reduce=None, reduction='mean'"
REDUCED = "; y = loss if reduction == 'none' else mean(loss) if reduction == 'mean' else sum(loss)"
_WEIGHTED = "; loss = loss if weight is None else loss * weight"
_SCALED = "; y = y if weight is None else y * weight"
_NORM = (
    "magnitude = abs(input); y = sqrt(sum(input * input, axis)) if p == 2 else sum(magnitude, axis) if p == 1"
    " else amax(magnitude, axis) if p == inf else amin(magnitude, axis) if p == -inf"
    " else sum(where(input != 0, 1.0, 0.0), axis) if p == 0 else sum(magnitude ** p, axis) ** (1 / p)"
)
_CLASSES = "input, target, weight=None, size_average=None, ignore_index=-100, reduce=None, reduction='mean'"
_TARGET_WEIGHT = "w = 1.0 if weight is None else take(weight, target, 1); "
_OVER_TARGETS = (
    "; is_ignored = target == ignore_index; loss = where(is_ignored, 0, loss)"
    "; y = loss if reduction == 'none' else sum(loss) / sum(where(is_ignored, 0, w)) if reduction == 'mean'"
    " else sum(loss)"
)
# No reduction waits for the logarithm, so the logits take two passes.
_CROSS_ENTROPY = (
    "peak = amax(input, 1); log_total = log(sum(exp(input - peak), 1))"
    "; loss = log_total + (peak - take(input, target, 1)); loss = loss if weight is None else w * loss"
    "; loss = loss if label_smoothing == 0 else (1 - label_smoothing) * loss + label_smoothing * ("
    "log_total + mean(peak - input, 1) if weight is None"
    " else log_total * mean(expand_as(weight, input), 1) + mean(weight * (peak - input), 1))"
)

_TEXTS = {
    "add(input, other, alpha=1)": "y = input + alpha * other",
    "sub(input, other, alpha=1)": "y = input - alpha * other",
    "rsub(input, other, alpha=1)": "y = other - alpha * input",
    "addcmul(input, tensor1, tensor2, value=1)": "y = input + value * tensor1 * tensor2",
    "addcdiv(input, tensor1, tensor2, value=1)": "y = input + value * tensor1 / tensor2",
    "lerp(input, end, weight)": "y = input + weight * (end - input)",
    "frac(input)": "y = input - trunc(input)",
    "isfinite(input)": "y = abs(input) < inf",
    "xlogy(input, other)": "y = where(input == 0 and not isnan(other), 0, input * log(other))",
    "logaddexp(input, other)": "y = max(input, other) + softplus(where(input == other, 0, -abs(input - other)))",
    "logit(input, eps=None)": "p = input if eps is None else clip(input, eps, 1 - eps); y = log(p / (1 - p))",
    "relu6(input)": "y = min(max(input, 0), 6)",
    "hardtanh(input, min_val=-1.0, max_val=1.0)": "y = min(max(input, min_val), max_val)",
    "hardsigmoid(input)": "y = min(max(input + 3, 0), 6) / 6",
    "hardswish(input)": "y = input * min(max(input + 3, 0), 6) / 6",
    "leaky_relu(input, negative_slope=0.01)": "y = where(input > 0, input, input * negative_slope)",
    "elu(input, alpha=1.0)": "y = where(input > 0, input, alpha * expm1(input))",
    "celu(input, alpha=1.0)": "y = where(input > 0, input, alpha * expm1(input / alpha))",
    "selu(input)": "y = 1.0507009873554805 * where(input > 0, input, 1.6732632423543772 * expm1(input))",
    "threshold(input, threshold, value)": "y = where(input <= threshold, value, input)",
    "hardshrink(input, lambd=0.5)": "y = where(abs(input) <= lambd, 0, input)",
    "softshrink(input, lambd=0.5)": "y = where(abs(input) <= lambd, 0, input - sign(input) * lambd)",
    "softsign(input)": "y = input / (1 + abs(input))",
    "tanhshrink(input)": "y = input - tanh(input)",
    "logsigmoid(input)": "y = -softplus(-input)",
    "mish(input)": "y = input * tanh(softplus(input))",
    "softplus(input, beta=1.0, threshold=20.0)": (
        "z = beta * input; y = where(z > threshold, input, softplus(z) / beta)"
    ),
    "softmin(input, axis)": "y = softmax(-input, axis)",
    "glu(input, axis=-1)": "y = split(input, axis)[0] * sigmoid(split(input, axis)[1])",
    "norm(input, p=2, axis=None)": _NORM,
    "vector_norm(input, ord=2, axis=None)": "y = torch.norm(input, ord, axis)",
    "normalize(input, p=2, axis=1, eps=1e-12)": "y = input / clamp_min(torch.norm(input, p, axis), eps)",
    "cosine_similarity(x1, x2, axis=1, eps=1e-08)": (
        "y = sum(torch.normalize(x1, 2, axis, eps) * torch.normalize(x2, 2, axis, eps), axis)"
    ),
    "rms_norm(input, axis, weight=None, eps=None)": (
        "rstd = rsqrt(mean(input * input, axis) + (1.1920928955078125e-07 if eps is None else eps)); y = input * rstd"
        + _SCALED
    ),
    "layer_norm(input, axis, weight=None, bias=None, eps=1e-05)": (
        "centered = input - mean(input, axis); rstd = rsqrt(mean(centered * centered, axis) + eps); y = centered * rstd"
        f"{_SCALED}; y = y if bias is None else y + bias"
    ),
    "group_norm(input, num_groups, weight=None, bias=None, eps=1e-05)": (
        "centered = input - mean(input, groups(1, num_groups))"
        "; rstd = rsqrt(mean(centered * centered, groups(1, num_groups)) + eps); y = centered * rstd"
        f"{_SCALED}; y = y if bias is None else y + bias"
    ),
    "gather(input, axis, index)": "y = take(input, index, axis)",
    "take_along_dim(input, index, axis)": "y = take(input, index, axis)",
    f"nll_loss({_CLASSES})": (
        f"{_TARGET_WEIGHT}loss = -take(input, target, 1); loss = loss if weight is None else w * loss{_OVER_TARGETS}"
    ),
    f"cross_entropy({_CLASSES}, label_smoothing=0.0)": _TARGET_WEIGHT + _CROSS_ENTROPY + _OVER_TARGETS,
    f"mse_loss(input, target, {_LOSS})": "loss = (input - target) ** 2" + REDUCED,
    f"l1_loss(input, target, {_LOSS})": "loss = abs(input - target)" + REDUCED,
    f"smooth_l1_loss(input, target, {_LOSS}, beta=1.0)": (
        "error = abs(input - target); loss = where(error < beta, 0.5 * error * error / beta, error - 0.5 * beta)"
        + REDUCED
    ),
    "huber_loss(input, target, reduction='mean', delta=1.0)": (
        "error = abs(input - target); loss = where(error < delta, 0.5 * error * error, delta * (error - 0.5 * delta))"
        + REDUCED
    ),
    f"soft_margin_loss(input, target, {_LOSS})": "loss = softplus(-input * target)" + REDUCED,
    f"binary_cross_entropy(input, target, weight=None, {_LOSS})": (
        "loss = (target - 1) * max(log1p(-input), -100) - target * max(log(input), -100)" + _WEIGHTED + REDUCED
    ),
    f"binary_cross_entropy_with_logits(input, target, weight=None, {_LOSS}, pos_weight=None)": (
        "positive = target if pos_weight is None else pos_weight * target"
        "; loss = (1 - target) * softplus(input) + positive * softplus(-input)" + _WEIGHTED + REDUCED
    ),
}

TORCH_FUNCTIONS: Mapping[str, Definition] = {
    head.partition("(")[0]: Definition.declared(head, body) for head, body in _TEXTS.items()
}
"""A `dim` or a `normalized_shape` is called `axis` here."""

SOFT_CROSS_ENTROPY = Definition(
    TORCH_FUNCTIONS["cross_entropy"].parameters,
    "p = target if label_smoothing == 0 else (1 - label_smoothing) * target + label_smoothing / numel(input, 1)"
    "; loss = -sum((p if weight is None else weight * p) * log_softmax(input, 1), 1)" + REDUCED,
)
"""With the probabilities of the classes as its target."""

DEPRECATED = ("size_average", "reduce")
"""These only keep the later parameters in their places."""
REDUCTION_CHOICES = ("none", "mean", "sum")
