"""Operators whose axes, or whose normalised shape, come as a tensor."""

import torch

from catalogue.meaning import Given, Meaning, between

SHAPE = (5, 7, 70)


def over_axes(function):
    """An empty list means all axes, or none with the flag."""

    def reference(x, axes, keep_dims, noop_with_empty_axes=False):
        if not axes and noop_with_empty_axes:
            return function(x.unsqueeze(0), (0,), False)
        return function(x, tuple(axes) or tuple(range(x.dim())), keep_dims)

    return reference


def reduction(function, *more, noop=True, error=1e-5, **ports):
    attrs = [{"axes": (-1,)}, {"axes": (2, 0), "keep_dims": True}, {"axes": (-2,)}, {"axes": ()}]
    attrs += [{"axes": (), "noop_with_empty_axes": flag} for flag in (False, True)] if noop else []
    return Meaning(over_axes(function), *(Given(SHAPE, each, **ports) for each in attrs), *more, error=error)


def index_of(function):
    return Meaning(
        lambda x, dimension, dtype, keepdim: function(x, dimension, keepdim),
        Given(attrs={"dimension": 0}, special=True),
        Given(SHAPE, {"dimension": -1}),
        Given(SHAPE, {"dimension": 1, "keepdim": True}),
    )


def layer_norm_v4(x, gamma, beta, normalized_shape, epsilon):
    return torch.native_layer_norm(x, normalized_shape, gamma, beta, epsilon)


def reduce_mean_with_count(x, count, count_sum, axes, keep_dims):
    return (x * count / count_sum).sum(axes, keep_dims)


def product(x, axes, keepdim):
    for axis in sorted((axis % x.dim() for axis in axes), reverse=True):
        x = x.prod(axis, keepdim)
    return x


def euclidean_norm(x, axes, keepdim):
    norm = torch.linalg.vector_norm(x.double(), 2, axes, keepdim)
    return norm if x.is_floating_point() else norm.trunc()


EDGES = Given(attrs={"axes": (0,)}, special=True)
COUNTS = {"count": between(1, 9), "count_sum": between(20, 40)}

REFERENCES = {
    "arg_max_v2": index_of(torch.argmax),
    "arg_min": index_of(torch.argmin),
    "reduce_sum": reduction(torch.sum),
    "reduce_mean": reduction(torch.mean, EDGES),
    "reduce_nansum": reduction(torch.nansum, EDGES),
    "reduce_prod": reduction(product, Given((9, 4), {"axes": (1,)}, x=between(-3, 4)), x=between(0.98, 1.03)),
    "reduce_max": reduction(torch.amax, EDGES),
    "reduce_min": reduction(torch.amin, EDGES),
    "reduce_any": reduction(torch.any, EDGES, Given((9, 2), {"axes": (1,)}, x=between(0, 2)), noop=False),
    "reduce_all": reduction(torch.all, EDGES, Given((9, 2), {"axes": (1,)}, x=between(0, 2)), noop=False),
    "reduce_log_sum_exp": reduction(torch.logsumexp, EDGES, Given(attrs={"axes": (1,)}, x=between(80, 200))),
    "reduce_log_sum": reduction(lambda x, *how: x.sum(*how).log(), x=between(0.1, 4)),
    "euclidean_norm": reduction(euclidean_norm, noop=False),
    "reduce_mean_with_count": Meaning(
        reduce_mean_with_count,
        Given(attrs={"axes": (0,)}, **COUNTS),
        Given(SHAPE, {"axes": (0, 2), "keep_dims": True}, **COUNTS),
    ),
    "layer_norm_v4": Meaning(
        layer_norm_v4,
        Given(attrs={"normalized_shape": (70,)}),
        Given(SHAPE, {"normalized_shape": (7, 70), "epsilon": 0.01}),
        Given(SHAPE, {"normalized_shape": SHAPE}, without=("gamma",)),
        Given(SHAPE, {"normalized_shape": (70,)}, without=("gamma", "beta")),
    ),
}
