"""The group norms, by PyTorch and its autograd."""

import math

import torch
from torch.nn import functional

from catalogue.meaning import Given, Meaning, between, gradients

aten = torch.ops.aten

IMAGES = (3, 12, 7, 19)
POSITIVE = between(0.5, 2)
GROUPS = {"num_groups": 4}


def _sizes(x):
    return x.shape[0], x.shape[1], math.prod(x.shape[2:])


def normalised(x, gamma, beta, num_groups, eps):
    """The result, the mean and rstd."""
    return aten.native_group_norm(x, gamma, beta, *_sizes(x), num_groups, eps)


def group_norm(x, gamma, beta, num_groups, data_format, eps, is_training):
    y, mean, _ = normalised(x, gamma, beta, num_groups, eps)
    return y, mean, x.reshape(len(x), num_groups, -1).var(-1, correction=0)


def group_norm_v2(x, gamma, beta, num_groups, data_format, eps, is_training):
    return normalised(x, gamma, beta, num_groups, eps)


def group_norm_silu(x, gamma, beta, num_groups, eps, activate_silu):
    y, *statistics = normalised(x, gamma, beta, num_groups, eps)
    return functional.silu(y) if activate_silu else y, *statistics


def group_norm_silu_quant(x, gamma, beta, scale, **attrs):
    y, *statistics = group_norm_silu(x, gamma, beta, **attrs)
    return (y / scale.reshape(-1, *[1] * (x.ndim - 2))).round().clamp(-128, 127), *statistics


def _swish(value, scale):
    return value / (1 + torch.exp(-scale * value))


def group_norm_swish(x, gamma, beta, num_groups, data_format, eps, activate_swish, swish_scale):
    y, *statistics = normalised(x, gamma, beta, num_groups, eps)
    return _swish(y, swish_scale) if activate_swish else y, *statistics


def group_norm_grad(dy, mean, rstd, x, gamma, num_groups, data_format, **wanted):
    saved = (each.reshape(len(x), num_groups) for each in (mean, rstd))
    found = aten.native_group_norm_backward(dy, x, *saved, gamma, *_sizes(x), num_groups, [True] * 3)
    names = ("dx", "dgamma", "dbeta")
    return tuple(each * wanted.get(f"{name}_is_require", True) for name, each in zip(names, found, strict=True))


def group_norm_swish_grad(dy, mean, rstd, x, gamma, beta, swish_scale, **attrs):
    runs = x.reshape(len(x), attrs["num_groups"], -1)
    unit = ((runs - mean.reshape(*runs.shape[:2], 1)) * rstd.reshape(*runs.shape[:2], 1)).reshape(x.shape)
    (slope,) = gradients(lambda y: _swish(y, swish_scale), dy, (unit.movedim(1, -1) * gamma + beta).movedim(-1, 1))
    return group_norm_grad(slope, mean, rstd, x, gamma, **attrs)


def _calls(*others, **ports):
    """Images, a batch of vectors, and then images with each of the `others`."""
    usual = (Given(shape=IMAGES, attrs=GROUPS, **ports), Given(shape=(37, 70), attrs={"num_groups": 5}, **ports))
    return *usual, *(Given(shape=IMAGES, attrs=GROUPS | attrs, without=absent, **ports) for attrs, absent in others)


_WITHOUT = [({"eps": 0.25}, ("gamma",)), ({}, ("beta",)), ({}, ("gamma", "beta"))]
REFERENCES = {
    "group_norm": Meaning(group_norm, *_calls(({"eps": 0.25}, ()))),
    "group_norm_v2": Meaning(group_norm_v2, *_calls(*_WITHOUT)),
    "group_norm_silu": Meaning(group_norm_silu, *_calls(({"activate_silu": False}, ()), _WITHOUT[2])),
    "group_norm_silu_quant": Meaning(
        group_norm_silu_quant,
        *_calls(({"activate_silu": False}, ("gamma",)), quantScale=between(0.01, 0.1)),
        Given(shape=IMAGES, attrs=GROUPS, quantScale=between(0.01, 0.1, shape=(1,))),
        steps=1,
    ),
    "group_norm_swish": Meaning(
        group_norm_swish, *_calls(({"swish_scale": 1.702}, ()), ({"activate_swish": False}, ()))
    ),
    "group_norm_grad": Meaning(
        group_norm_grad,
        *_calls(({"dx_is_require": False, "dbeta_is_require": False}, ()), rstd=POSITIVE),
    ),
    "group_norm_swish_grad": Meaning(
        group_norm_swish_grad, *_calls(({"swish_scale": 1.702, "dgamma_is_require": False}, ()), rstd=POSITIVE)
    ),
}
