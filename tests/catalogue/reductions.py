"""The norms and losses in PyTorch, with autograd for their gradients.

A reference draws the inputs of one call, and gives each output's value in float64 with its magnitude: the sum of the
sizes of the terms that make it. Magnitudes follow from the mathematics, so a formula that cancels gains no room.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from math import prod

import numpy as np
import torch
from torch.nn import functional

from opgen.dtypes import DType
from opgen.oracle.accuracy import ulp

torch.set_num_threads(1)

# Of the magnitude: the stated (log2 n + 8) · 2^-24 of a sum of 2^19 terms, and five more roundings.
ERROR = 32 * 2.0**-24
# Far enough from zero that a variance from uncentred squares fails.
OFFSET = 50


@dataclass(frozen=True)
class Size:
    """A norm works over the last `rank` axes."""

    shape: tuple[int, ...]
    rank: int = 1

    @property
    def row(self):
        return self.shape[-self.rank :]

    @property
    def axes(self):
        return tuple(range(-self.rank, 0))


SIZES = (
    Size((64, 4096)),
    Size((4, 131072)),
    Size((20011, 3)),
    Size((3, 5, 37, 61), rank=2),
    Size((1, 1)),
    Size((0, 64)),
    Size((4, 0)),
)


@dataclass
class Call:
    """A reference fills in `inputs` and `attrs`. Its data has the mean `offset`."""

    dtypes: Mapping[str, DType]
    size: Size
    offset: float
    attrs: dict
    inputs: dict[str, np.ndarray] = field(default_factory=dict)
    rng: np.random.Generator = field(default_factory=lambda: np.random.default_rng(0))

    def give(self, name, values):
        """Passes the values, and returns them as their port's dtype holds them."""
        self.inputs[name] = np.asarray(values).astype(self.dtypes[name].numpy)
        return torch.from_numpy(self.inputs[name].astype(np.float64))

    def draw(self, name, shape=None, mean=0.0):
        return self.give(name, self.rng.normal(mean, 1, self.size.shape if shape is None else shape))

    def data(self, name):
        return self.draw(name, mean=self.offset)


@dataclass(frozen=True)
class Reduction:
    """`function` takes a call and one of `options`. The first is tried on data around 0, and the last at OFFSET."""

    function: Callable
    options: tuple[Mapping, ...] = ({}, {})

    def calls(self, dtypes, size) -> Iterator[tuple[Call, tuple]]:
        for offset, options in zip(np.linspace(0, OFFSET, len(self.options)), self.options, strict=True):
            call = Call(dtypes, size, offset, {})
            yield call, self.function(call, **options)


def differences(found: Mapping[str, np.ndarray], dtypes, expected) -> Iterator[str]:
    for (name, tensor), (value, magnitude) in zip(found.items(), expected, strict=True):
        value, result = value.detach().numpy(), tensor.astype(np.float64)
        assert (tensor.shape, tensor.dtype) == (value.shape, dtypes[name].numpy), name
        room = ERROR * magnitude.detach().abs().numpy()
        room = room + (ulp(np.abs(value) + room, dtypes[name]) if dtypes[name].is_float else 1) / 2
        is_same = (result == value) | (np.isnan(result) & np.isnan(value))
        with np.errstate(invalid="ignore"):
            wrong = ~np.where(np.isfinite(value), np.abs(result - value) <= room, is_same)
        if wrong.any():
            yield f"{wrong.sum()} of {name} differ, first {result[wrong][0]} where PyTorch has {value[wrong][0]}"


def _passed(call, **attrs):
    """Gives the call these attrs, and returns their values in float32."""
    call.attrs |= attrs
    return [float(np.float32(value)) for value in attrs.values()]


def _gradients(forward, dy, *tensors):
    leaves = [tensor.clone().requires_grad_() for tensor in tensors]
    return torch.autograd.grad(forward(*leaves), leaves, dy)


def _rms_norm_of(call, x, epsilon):
    (epsilon,) = _passed(call, epsilon=epsilon)
    y = functional.rms_norm(x, call.size.row, call.draw("gamma", call.size.row), epsilon)
    rstd = (x.square().mean(call.size.axes, keepdim=True) + epsilon).rsqrt()
    return (y, y), (rstd, rstd)


def rms_norm(call, epsilon=1e-6):
    return _rms_norm_of(call, call.data("x"), epsilon)


def add_rms_norm(call, epsilon=1e-6):
    x = call.data("x1") + call.draw("x2")
    return *_rms_norm_of(call, x, epsilon), (x, x)


def rms_norm_grad(call, keepdim=True):
    row, axes = call.size.row, call.size.axes
    dy, x, gamma = call.draw("dy"), call.data("x"), call.draw("gamma", row)
    rstd = (x.square().mean(axes, keepdim=True) + 1e-6).rsqrt()
    call.give("rstd", rstd if keepdim else rstd.squeeze(axes))
    dx, dgamma = _gradients(lambda x, gamma: functional.rms_norm(x, row, gamma, 1e-6), dy, x, gamma)
    g, n = (dy * gamma).abs(), (x * rstd).abs()
    return (dx, (g + n * (g * n).mean(axes, keepdim=True)) * rstd), (dgamma, (dy.abs() * n).sum_to_size(row))


class _Statistics:
    """Each `_size` is a magnitude. An error in the mean moves `n`, and adds its square to the variance."""

    def __init__(self, x, axes, epsilon):
        self.mean, self.mean_size = x.mean(axes, keepdim=True), x.abs().mean(axes, keepdim=True)
        self.variance = (x - self.mean).square().mean(axes, keepdim=True)
        self.variance_size = self.variance + ERROR * self.mean_size.square()
        self.rstd = (self.variance + epsilon).rsqrt()
        self.rstd_size = self.rstd**3 * (self.variance_size + epsilon)
        self.n = ((x - self.mean) * self.rstd).abs()
        self.n_size = self.n + self.mean_size * self.rstd


def layer_norm(call, epsilon=1e-5, from_the_end=False):
    row = call.size.row
    begin = -len(row) if from_the_end else len(call.size.shape) - len(row)
    epsilon, *_ = _passed(call, epsilon=epsilon, begin_norm_axis=begin, begin_params_axis=begin)
    x, gamma, beta = call.data("x"), call.draw("gamma", row), call.draw("beta", row)
    y, of = functional.layer_norm(x, row, gamma, beta, epsilon), _Statistics(x, call.size.axes, epsilon)
    return (y, of.n_size * gamma.abs() + beta.abs()), (of.mean, of.mean_size), (of.rstd, of.rstd_size)


def layer_norm_grad(call, output_mask=(True, True, True)):
    row, axes = call.size.row, call.size.axes
    call.attrs["output_mask"] = output_mask
    dy, x, gamma = call.draw("dy"), call.data("x"), call.draw("gamma", row)
    of = _Statistics(x, axes, 1e-5)
    call.give("rstd", of.rstd)
    call.give("mean", of.mean)
    values = _gradients(lambda x, *rest: functional.layer_norm(x, row, *rest), dy, x, gamma, torch.zeros_like(gamma))
    g = (dy * gamma).abs()
    terms = ((1, 1), (of.n_size, of.n), (of.n, of.n_size))
    x_size = (g + sum(outer * (g * inner).mean(axes, keepdim=True) for outer, inner in terms)) * of.rstd
    sizes = x_size, (dy.abs() * of.n_size).sum_to_size(row), dy.abs().sum_to_size(row)
    return tuple((value * on, size * on) for value, size, on in zip(values, sizes, output_mask, strict=True))


def batch_norm(call, is_training=True, epsilon=1e-5, momentum=0.1):
    epsilon, momentum, _ = _passed(call, epsilon=epsilon, momentum=momentum, is_training=is_training)
    batch, channels, *rest = call.size.shape
    x, weight, bias = call.data("x"), call.draw("weight", channels), call.draw("bias", channels)
    mean = call.draw("running_mean", channels, call.offset)
    variance = call.give("running_var", call.rng.uniform(0.5, 2, channels))
    new_mean, new_variance = mean.clone(), variance.clone()
    arguments = (x, weight, bias, new_mean, new_variance, is_training, momentum, epsilon, False)
    y = torch.batch_norm(*arguments) if channels else x  # PyTorch needs a channel
    if not is_training:
        rstd = (variance + epsilon).rsqrt()
        y_size = (x - _per_channel(mean, x)).abs() * _per_channel(rstd * weight.abs(), x) + _per_channel(bias.abs(), x)
        return (y, y_size), (new_mean, 0 * mean), (new_variance, 0 * mean), (mean, 0 * mean), (rstd, rstd)
    if batch * prod(rest) == 1:  # PyTorch divides 0 by 0, and ops-nn takes the variance as 0.
        new_variance = (1 - momentum) * variance
    of = _Statistics(x, (0, *range(2, x.ndim)), epsilon)
    return (
        (y, of.n_size * _per_channel(weight.abs(), x) + _per_channel(bias.abs(), x)),
        (new_mean, mean.abs() + of.mean_size.flatten().nan_to_num() * momentum),
        (new_variance, new_variance),
        (of.mean.flatten(), of.mean_size.flatten()),
        (of.rstd.flatten(), of.rstd_size.flatten()),
    )


def _per_channel(vector, x):
    return vector.reshape(len(vector), *[1] * (x.ndim - 2))


def mse_loss(call, reduction):
    call.attrs["reduction"] = reduction
    predict = call.data("predict")
    # Near enough that the sum fits float16.
    label = call.give("label", predict.numpy() + call.rng.normal(0, 0.25, predict.shape))
    y = functional.mse_loss(predict, label, reduction=reduction)
    return ((y, y),)


def mse_loss_grad(call, reduction):
    call.attrs["reduction"] = reduction
    predict, label = call.data("predict"), call.data("label")
    dout = call.draw("dout", None if reduction == "none" else (), mean=1024)
    (y,) = _gradients(lambda predict: functional.mse_loss(predict, label, reduction=reduction), dout, predict)
    return ((y, y),)


def p_relu_grad_reduce(call, shared=False):
    grads = call.draw("grads")
    # Powers of two, so that no update is rounded.
    features = call.give("features", call.rng.choice([-4.0, -2.0, -1.0, 1.0], grads.shape))
    weights = call.draw("weights", 1 if shared else grads.shape[1])
    call.give("updates", torch.where(features > 0, 0, features * grads))
    (da,), (size,) = (_gradients(lambda w: functional.prelu(features, w), dy, weights) for dy in (grads, grads.abs()))
    return ((da, size),)


def dynamic_quant(call, smooth=False):
    """`y` is given unrounded, as an integer output is allowed its half. A row of zeros gives 0."""
    x = call.data("x")
    if smooth:
        x = x * call.draw("smooth_scales", x.shape[-1])
    scale = x.abs().amax(-1) if x.shape[-1] else torch.full(x.shape[:-1], -torch.inf, dtype=x.dtype)
    dtype = call.dtypes["y"]
    call.attrs["dst_type"] = dtype.names.code
    scale = scale / {DType.INT8: 127, DType.FLOAT8_E4M3FN: 448, DType.FLOAT8_E5M2: 57344}[dtype]
    y = (x / scale.unsqueeze(-1)).nan_to_num()
    return (y, y), (scale, scale)


_EPSILON = ({}, {"epsilon": 0.25})
_REDUCTIONS = tuple({"reduction": each} for each in ("mean", "none", "sum"))
REDUCTIONS = {
    "add_rms_norm": Reduction(add_rms_norm, _EPSILON),
    "batch_norm_v3": Reduction(batch_norm, ({}, {"is_training": False}, {"epsilon": 0.25, "momentum": 0.75})),
    "dynamic_quant": Reduction(dynamic_quant, ({}, {"smooth": True})),
    "layer_norm_grad_v3": Reduction(layer_norm_grad),
    "layer_norm_v3": Reduction(layer_norm, ({}, {"epsilon": 0.25, "from_the_end": True})),
    "mse_loss": Reduction(mse_loss, _REDUCTIONS),
    "mse_loss_grad": Reduction(mse_loss_grad, _REDUCTIONS),
    "p_relu_grad_reduce": Reduction(p_relu_grad_reduce, ({}, {"shared": True})),
    "rms_norm": Reduction(rms_norm, _EPSILON),
    "rms_norm_grad": Reduction(rms_norm_grad, ({}, {"keepdim": False})),
}
