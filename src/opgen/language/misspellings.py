"""Tells a slip of the fingers from the name of other mathematics: `sigmod` is `sigmoid`, but `gelu` is not `relu`."""

import math
import re
from collections.abc import Collection

from opgen.errors import InputError, Position

# What PyTorch and the literature have beyond NumPy and SciPy, which are asked directly.
_FUNCTIONS = """
    celu crelu elu fastgelu geglu gelu glu hardshrink hardsigmoid hardswish hardtanh leaky_relu logsigmoid mish prelu
    quickgelu reglu relu relu6 rrelu selu sigmoid silu softmax2d softmin softplus softshrink softsign sparsemax swiglu
    swish tanhshrink threshold
    batch_norm group_norm instance_norm layer_norm norm normalize renorm rms_norm
    binary_cross_entropy cosine_similarity cross_entropy huber_loss l1_loss mse_loss nll_loss smooth_l1_loss
    addbmm addcdiv addcmul addmm addmv addr baddbmm bilinear bmm cdist conv1d conv2d conv3d dist linear mm mv pdist
    aminmax cummax cummin kthvalue logcumsumexp median mode msort std_mean topk var_mean
    erfinv float_power frac igamma igammac lerp logdet mvlgamma rsqrt rsub sgn
    bernoulli dropout multinomial normal rand rand_like randint randn randn_like
    avg_pool2d embedding expand flatten fold gather index_add index_select interpolate masked_fill masked_select
    max_pool2d narrow one_hot permute scatter scatter_add select unbind unfold unsqueeze view
"""
_VERSION = re.compile(r"_v\d+(_d)?$|_d$")


def is_known_function(name: str) -> bool:
    import numpy
    import scipy.special

    modules = (math, numpy, numpy.linalg, numpy.fft, scipy.special)
    return name in _FUNCTIONS.split() or any(callable(vars(module).get(name)) for module in modules)


def meant_name(name: str, offered: Collection[str]) -> str | None:
    """The one offered name that `name` misspells, if it is not a name in its own right."""
    typed = _letters(name)
    for matches in (
        [one for one in offered if _letters(one) == typed],
        [one for one in offered if _letters(_VERSION.sub("", one)) == typed],
        [one for one in offered if _is_slip(typed, _letters(one)) and not _names_other_function(name, one)],
    ):
        if matches:
            return matches[0] if len(matches) == 1 else None
    return None


def unknown_function(name: str, offered: Collection[str], position: Position) -> InputError:
    """The error for a call of a function that formulas do not have."""
    if is_known_function(name):
        fix = "write it with the functions that formulas have (docs/formulas.md), if they can express it"
        return InputError(f"the function '{name}' is unsupported", position, fix)
    meant = meant_name(name, offered)
    fix = f"did you mean '{meant}'?" if meant else f"the supported ones are: {', '.join(sorted(offered))}"
    return InputError(f"unknown function '{name}'", position, fix)


def _letters(name: str) -> str:
    return re.sub(r"[_\-\s]", "", name.lower())


def _names_other_function(name: str, offered: str) -> bool:
    words = {name.lower(), *name.lower().split("_")} - set(offered.split("_"))
    return any(map(is_known_function, words))


def _is_slip(typed: str, offered: str) -> bool:
    """A first letter (selu), a digit (log2), a suffix (erfcx) or any letter of a short name (sqr) changes the sense."""
    start = _shared_start(typed, offered)
    end = _shared_start(typed[start:][::-1], offered[start:][::-1])
    wrong, right = typed[start : len(typed) - end], offered[start : len(offered) - end]
    if len(wrong) == 2 and wrong[::-1] == right:
        return True
    if not start or len(typed) < 4 or re.search(r"\d", wrong + right):
        return False
    if not right and not end:
        return wrong == offered[-1]
    return max(len(wrong), len(right)) <= (1 if len(typed) < 8 else 2)


def _shared_start(one: str, other: str) -> int:
    differences = (index for index, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differences, min(len(one), len(other)))
