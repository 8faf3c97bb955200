"""The quantisers, by PyTorch's fake quantisation and ops-nn's READMEs."""

import numpy as np
import torch
from torch.nn import functional

from catalogue.meaning import Given, Meaning, between

SHAPE = (3, 5, 67)
POSITIVE = between(0.5, 2)
MASK = between(0, 2)


def acts_ulq(x, clamp_min, clamp_max, fixed_min, num_bits):
    """In float32, since the rounding error of a quotient shows in `x_clamped_loss`."""
    x, top = x.float(), 2**num_bits - 1
    low = clamp_min.float().clamp(0 if fixed_min else None, 0)
    scale = (clamp_max.float().clamp(min=top * torch.finfo(torch.float32).eps) - low) / top
    offset = (low / scale).round()
    above, below = x >= scale * offset, x <= scale * (offset + top)
    raw = torch.where(above & below, x, low) / scale
    return (x / scale).round().clamp(offset, offset + top) * scale, above, below, (raw.round() - raw) / top


def fake_quant_affine(x, scale, zero_point, axis, quant_min, quant_max):
    scale, zero_point = (each.expand(x.shape[axis]).contiguous() for each in (scale.float(), zero_point.int()))
    return torch.ops.aten.fake_quantize_per_channel_affine_cachemask(
        x.float(), scale, zero_point, axis % x.ndim, quant_min, quant_max
    )


def nudged(low, high, num_bits, narrow_range):
    """The step and the ends of the range. In float32, as a symmetric range puts the zero point on a tie."""
    low, high = (torch.as_tensor(each, dtype=torch.float32) for each in (low, high))
    first, last = int(narrow_range), 2**num_bits - 1
    step = (high - low) / (last - first)
    zero_point = (first - low / step + 0.5).floor().clamp(first, last)
    return step, (first - zero_point) * step, (last - zero_point) * step


def fake_quant(x, min, max, num_bits, narrow_range):
    step, low, high = nudged(min, max, num_bits, narrow_range)
    level = ((x.clamp(low, high) - low) / step + 0.5).floor() + (low / step).round()
    return torch.where(step == 0, 0, level * step)


def fake_quant_gradients(gradients, x, min, max, num_bits, narrow_range):
    step, low, high = nudged(min, max, num_bits, narrow_range)
    below, above = (x < low) & (step != 0), (x > high) & (step != 0)
    ends = ((gradients * outside).sum_to_size(step.shape) for outside in (below, above))
    return gradients * ~(below | above), *ends


def dequantize(x, min_range, max_range, mode, dtypes):
    limits = np.iinfo(dtypes["x"].numpy)
    if mode == "SCALED":
        return x * max_range / limits.max
    step = (max_range - min_range) / (2**limits.bits - 1)
    offset = min_range + (-min_range / step).round() * step if mode == "MIN_FIRST" and limits.bits == 8 else 0
    return (x - limits.min) * step + min_range - offset


def given(tensor, otherwise):
    return otherwise if tensor is None else tensor


def along(vector, axis, x):
    return vector.reshape(-1, *[1] * (x.ndim - 1 - axis % x.ndim))


def swiglu(x, activate_left):
    first, second = x.chunk(2, -1)
    return functional.silu(first) * second if activate_left else functional.silu(second) * first


def swi_glu_quant(x, smooth_scales, offsets, activate_left, quant_mode, **fixed):
    act = swiglu(x, activate_left) * given(smooth_scales, 1)
    if quant_mode == "static":
        return act + given(offsets, 0), torch.zeros(x.shape[:-1])
    scale = 127 / act.abs().amax(-1)
    return act * scale.unsqueeze(-1), scale


def quantize(x, scales, zero_points, dtype, axis):
    return x / along(scales, axis, x) + (0 if zero_points is None else along(zero_points, axis, x))


def one(value):
    return np.array([value])


_NARROW = {"num_bits": 4, "narrow_range": True}
_ARGS = (
    Given(x=between(-7, 7)),
    Given(attrs={"min": -1.0, "max": 1.0, **_NARROW}),
    Given(attrs={"min": 0.25, "max": 1.5, "num_bits": 5}),
    Given(attrs={"min": -1.3, "max": 0.4}),
)
_VARS = (
    Given(min=one(-1.3), max=one(0.9)),
    Given(SHAPE, _NARROW, min=one(-2), max=one(-0.5)),
    Given(min=one(0), max=one(0)),
)
_CHANNELS = (
    Given(min=between(-2, -0.5), max=POSITIVE),
    Given((9, 7, 4), _NARROW, min=np.array([0, -1, 0.5, -2]), max=np.array([0, 1, 2, -1])),
)
_RANGES = {"min_range": between(-3, -1), "max_range": between(1, 5, shape=(70,))}
# A reference gives an integer unrounded, and the nearest one is right. So is the other beside a near tie.
_ROUNDED = {"steps": 0.501}
_STATIC = {"quant_mode": "static"}

REFERENCES = {
    "act_ulq_clamp_max_grad": Meaning(
        lambda dy, mask, loss: (dy * (loss + mask.double().abs())).sum(), Given(clamp_max_mask=between(-1, 2))
    ),
    "act_ulq_clamp_min_grad": Meaning(
        lambda dy, mask, loss: (dy * (1 - mask.double() - loss)).sum(), Given(clamp_min_mask=MASK)
    ),
    "acts_ulq": Meaning(
        acts_ulq,
        Given(clamp_min=one(-1.25), clamp_max=one(1.75)),
        Given(SHAPE, {"fixed_min": True}, clamp_min=one(-1), clamp_max=one(1.375)),
        Given(clamp_min=one(0.5), clamp_max=one(-1)),
        error=2e-4,
    ),
    "acts_ulq_input_grad": Meaning(
        lambda dy, above, below: dy * above * below, Given(clamp_min_mask=MASK, clamp_max_mask=MASK)
    ),
    "dequantize": Meaning(
        dequantize,
        *(
            Given(attrs={"mode": mode}, special=True, x=between(0, 128), **_RANGES)
            for mode in ("MIN_COMBINED", "MIN_FIRST", "SCALED")
        ),
    ),
    "fake_quant_affine_cachemask": Meaning(
        fake_quant_affine,
        Given(
            SHAPE, {"axis": 1, "quant_min": -8, "quant_max": 7}, scale=between(0.1, 0.3, (5,)), zero_point=np.arange(5)
        ),
        Given(attrs={"axis": -1, "quant_min": 0, "quant_max": 255}, scale=one(2**-6), zero_point=one(101)),
    ),
    "fake_quant_with_min_max_args": Meaning(fake_quant, *_ARGS),
    "fake_quant_with_min_max_args_gradient": Meaning(
        lambda *tensors, **attrs: fake_quant_gradients(*tensors, **attrs)[0], *_ARGS
    ),
    "fake_quant_with_min_max_vars": Meaning(fake_quant, *_VARS),
    "fake_quant_with_min_max_vars_gradient": Meaning(fake_quant_gradients, *_VARS),
    "fake_quant_with_min_max_vars_per_channel": Meaning(fake_quant, *_CHANNELS),
    "fake_quant_with_min_max_vars_per_channel_gradient": Meaning(fake_quant_gradients, *_CHANNELS),
    "quantize": Meaning(
        quantize,
        Given(SHAPE, {"dtype": "torch.qint8"}, scales=between(0.01, 0.1)),
        Given(attrs={"dtype": "torch.qint8", "axis": 0}, without=("zero_points",), scales=one(0.02)),
        **_ROUNDED,
    ),
    "swi_glu_quant": Meaning(
        swi_glu_quant,
        Given(smooth_scales=(1, 70)),
        Given(SHAPE, {"activate_left": True}, smooth_scales=(1, 67), without=("offsets",)),
        Given(without=("smooth_scales", "offsets")),
        Given(attrs=_STATIC, smooth_scales=between(20, 90)),
        Given(attrs=_STATIC, smooth_scales=one(50), offsets=one(-3)),
        **_ROUNDED,
    ),
}
