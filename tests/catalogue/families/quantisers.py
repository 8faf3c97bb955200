"""The quantisers, by PyTorch's fake quantisation and ops-nn's READMEs."""

import ml_dtypes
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


def swiglu(x, activate_left, axis=-1):
    first, second = x.chunk(2, axis)
    return functional.silu(first) * second if activate_left else functional.silu(second) * first


def swi_glu_quant(x, smooth_scales, offsets, activate_left, quant_mode, **fixed):
    act = swiglu(x, activate_left) * given(smooth_scales, 1)
    if quant_mode == "static":
        return act + given(offsets, 0), torch.zeros(x.shape[:-1])
    scale = 127 / act.abs().amax(-1)
    return act * scale.unsqueeze(-1), scale


def quantize(x, scales, zero_points, dtype, axis):
    return x / along(scales, axis, x) + (0 if zero_points is None else along(zero_points, axis, x))


def limits_of(dtype):
    limits = ml_dtypes.finfo(dtype.numpy) if dtype.is_float else np.iinfo(dtype.numpy)
    return float(limits.min), float(limits.max)


def rounded(value, mode, dtype):
    """Picks from a table of all that the dtype holds. Rounding to the nearest is left to the comparison."""
    if mode.lower() == "round":
        return value
    table = torch.from_numpy(np.arange(256, dtype=np.uint8).view(dtype.numpy).astype(float))
    table = table[table.isfinite()].unique()
    value = value.float().double().clamp(table[0], table[-1])
    down, up = table[torch.searchsorted(table, value, right=True) - 1], table[torch.searchsorted(table, value)]
    return {"floor": down, "ceil": up, "trunc": torch.where(value > 0, down, up)}[mode.lower()]


def ascend_quant(x, scale, offset, sqrt_mode, round_mode, dst_type, dtypes):
    return rounded(x * scale ** (1 + sqrt_mode) + offset, round_mode, dtypes["y"])


def ascend_quant_v2(x, scale, offset, axis, dtypes, **attrs):
    offset = 0 if offset is None else along(offset, axis, x)
    return ascend_quant(x, along(scale, axis, x), offset, dtypes=dtypes, **attrs)


def anti_quant(x, scale, offset, sqrt_mode, **dtype):
    return (x + given(offset, 0)) * scale ** (1 + sqrt_mode)


def dequant_bias(x, weight_scale, row_scale, bias, output_dtype):
    scale = weight_scale if row_scale is None else torch.outer(row_scale, weight_scale)
    return x * scale if bias is None else x * scale + bias if bias.is_floating_point() else (x + bias) * scale


def dynamic_quant_v2(x, smooth_scales, is_symmetrical, quant_mode, dtypes, **fixed):
    x, (least, most) = x * given(smooth_scales, 1), limits_of(dtypes["y"])
    axes = {"pertoken": (-1,), "perchannel": (-2,), "pertensor": tuple(range(x.ndim))}[quant_mode]
    high, low = x.amax(axes, keepdim=True), x.amin(axes, keepdim=True)
    scale = x.abs().amax(axes, keepdim=True) / most if is_symmetrical else (high - low) / (most - least)
    offset = torch.zeros_like(scale) if is_symmetrical else most - high / scale
    return (x / scale).nan_to_num() + offset, scale.squeeze(axes), offset.squeeze(axes)


def gelu_quant(x, input_scale, input_offset, approximate, quant_mode, dtypes, **fixed):
    act = functional.gelu(x, approximate=approximate) * given(input_scale, 1)
    if quant_mode == "static":
        return act + given(input_offset, 0), torch.zeros(x.shape[:-1])
    scale = act.abs().amax(-1) / limits_of(dtypes["y"])[1]
    return (act / scale.unsqueeze(-1)).nan_to_num(), scale


def block_peaks(x, axis, size):
    return torch.cat([block.amax(axis, keepdim=True) for block in x.abs().split(size, axis)], axis)


def spread(scales, axis, size, x):
    return scales.repeat_interleave(size, axis).narrow(axis, 0, x.shape[axis])


def dynamic_block_quant(x, min_scale, row_block_size, col_block_size, dtypes, **fixed):
    scale = block_peaks(block_peaks(x, -1, col_block_size), -2, row_block_size) / limits_of(dtypes["y"])[1]
    scale = scale.clamp(max=1 / min_scale) if min_scale else scale
    return (x / spread(spread(scale, -1, col_block_size, x), -2, row_block_size, x)).nan_to_num(), scale


def dynamic_mx_quant(x, axis, blocksize, scale_alg, dtypes, **fixed):
    peak, most = block_peaks(x, axis, blocksize), limits_of(dtypes["y"])[1]
    exponent = (peak / most).log2().ceil() if scale_alg else peak.log2().floor() - {448: 8, 57344: 15}[most]
    scale = exponent.clamp(min=-127).exp2()
    return x / spread(scale, axis, blocksize, x), scale


def swiglu_mx_quant(x, activate_dim, activate_left, dtypes, **attrs):
    return dynamic_mx_quant(swiglu(x, activate_left, activate_dim), blocksize=32, dtypes=dtypes, **attrs)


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
_ZEROS = np.zeros((2, 70))
_SCALING = {"scale": 8.0, "offset": -0.25}
# Magnitudes from 2^-20 to 2^10, which reach the subnormals and the limit of an 8-bit float.
_BINADES = np.outer(2.0 ** np.arange(-20, 10), np.linspace(-2, 2, 129))
# Blocks whose largest magnitude is a power of two, just below one, or on either side of 1.75.
_PEAKS = np.outer([2**-9, 1, 2**12], [1, 1 - 2**-24, 1 - 2**-8, 1.75, 1.7578125]).reshape(-1, 1) * np.linspace(
    -1, 1, 32
)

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
    "anti_mx_quant": Meaning(
        lambda x, mxscale, axis, dst_type: x * spread(mxscale, axis, 32, x),
        Given(mxscale=between(0.01, 9)),
        Given((70, 9), {"axis": 0}, mxscale=between(0.01, 9)),
    ),
    "ascend_anti_quant": Meaning(anti_quant, Given(attrs=_SCALING), Given(attrs={**_SCALING, "sqrt_mode": True})),
    "ascend_anti_quant_v2": Meaning(
        anti_quant,
        Given(scale=(70,), offset=(70,)),
        Given(attrs={"sqrt_mode": True}, without=("offset",), scale=(37, 1)),
    ),
    "ascend_quant": Meaning(
        ascend_quant,
        Given(attrs={**_SCALING, "sqrt_mode": True}),
        *(Given(attrs={**_SCALING, "round_mode": mode}) for mode in ("Floor", "Ceil", "Trunc")),
        **_ROUNDED,
    ),
    "ascend_quant_v2": Meaning(
        ascend_quant_v2,
        Given(scale=between(10, 90)),
        Given(SHAPE, {"sqrt_mode": True, "axis": -2}, scale=between(2, 9)),
        *(
            Given(attrs={"round_mode": mode}, without=("offset",), x=_BINADES, scale=one(4))
            for mode in ("floor", "ceil", "trunc")
        ),
        error=1e-6,
        **_ROUNDED,
    ),
    "dequant_bias": Meaning(
        dequant_bias, Given(x=between(-999, 999), activate_scale=(37,)), Given(without=("activate_scale", "bias"))
    ),
    "dequantize": Meaning(
        dequantize,
        *(
            Given(attrs={"mode": mode}, special=True, x=between(0, 128), **_RANGES)
            for mode in ("MIN_COMBINED", "MIN_FIRST", "SCALED")
        ),
    ),
    "dynamic_block_quant": Meaning(
        dynamic_block_quant,
        Given((5, 300)),
        Given((2, 37, 70), {"row_block_size": 16, "col_block_size": 64, "min_scale": 50.0}),
        Given(x=_ZEROS),
        **_ROUNDED,
    ),
    "dynamic_mx_quant": Meaning(
        dynamic_mx_quant,
        Given(),
        Given((3, 70, 9), {"axis": 1, "blocksize": 64, "scale_alg": 1}),
        *(Given(attrs={"scale_alg": number}, x=_PEAKS) for number in (0, 1)),
        Given(x=_ZEROS),
    ),
    "dynamic_quant_v2": Meaning(
        dynamic_quant_v2,
        *(
            Given(SHAPE, {"quant_mode": mode, "is_symmetrical": is_symmetrical})
            for mode in ("pertoken", "pertensor", "perchannel")
            for is_symmetrical in (False, True)
        ),
        Given(attrs={"is_symmetrical": True}, without=("smooth_scales",), x=_ZEROS),
        **_ROUNDED,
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
    "gelu_quant": Meaning(
        gelu_quant,
        Given(),
        Given(SHAPE, {"approximate": "tanh"}, without=("input_scale", "input_offset")),
        Given((2, 70), x=_ZEROS),
        Given(attrs=_STATIC, input_scale=between(20, 90, (70,)), input_offset=(70,)),
        Given(attrs=_STATIC, input_scale=one(50), input_offset=one(-3)),
        **_ROUNDED,
    ),
    "quant_max": Meaning(lambda x, scale, **fixed: (x * scale, x.abs().amax()), Given(scale=one(200))),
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
    "swiglu_mx_quant": Meaning(
        swiglu_mx_quant,
        Given(),
        Given(attrs={"activate_left": True, "axis": -2, "scale_alg": 1}),
        Given(SHAPE, {"activate_dim": -2}),
    ),
}
