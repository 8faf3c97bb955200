"""Compiling is most of the cost, so the tests compile a sample of the catalogue, and each family gets one float dtype
and one integer dtype, which differ from operator to operator. OPGEN_ALL_DTYPES=1 runs every dtype.
"""

import os
from zlib import crc32

from support.kernels import BACKENDS

RUNS_ALL = bool(os.environ.get("OPGEN_ALL_DTYPES"))
# Compiled on both families, each for a feature. test_reductions.py compiles norms and losses too.
FEATURED = {
    "ada_layer_norm_v2": "optional inputs whose dtypes depend on the main one",
    "apply_adam_w": "in-place ports",
    "erfinv": "a long polynomial",
    "gelu_grad_v2": "a string attr",
    "ge_glu_grad_v2": "halves, joined",
    "mish_grad": "an optional input",
    "p_relu": "a vector input",
    "selu": "integers beside floats",
    "softmax_v2": "a reduction along an axis attr",
    "softplus_v2_grad": "broadcasting",
    "threshold_v2": "scalar inputs",
}
# Changing the seed draws other specs.
SEED = 0
DRAWN_PER_CATEGORY = 2


def turn(spec, soc):
    return crc32(spec.name.encode()) + BACKENDS.index(soc)


def chosen_dtypes(spec, soc):
    if RUNS_ALL:
        return spec.dtypes
    floats = [dtype for dtype in spec.dtypes if dtype.is_float]
    integers = [dtype for dtype in spec.dtypes if not dtype.is_float]
    return [kind[turn(spec, soc) % len(kind)] for kind in (floats, integers) if kind]


def chosen_signatures(spec, soc):
    if RUNS_ALL:
        return spec.signatures_on(soc.family)
    groups = filter(None, (for_each_dtype_attr(spec, soc, dtype) for dtype in chosen_dtypes(spec, soc)))
    return [group[turn(spec, soc) % len(group)] for group in groups]


def for_each_dtype_attr(spec, soc, main):
    """The first signature of this main dtype for each value of the dtype attrs."""
    return [*{each.attrs: each for each in spec.signatures_on(soc.family)[::-1] if each.main is main}.values()]


def drawn(paths):
    """A few names of each category's folder. A new spec displaces at most one of them."""
    folders = {}
    for name in sorted(paths, key=lambda name: crc32(name.encode(), SEED)):
        folders.setdefault(paths[name].parent, []).append(name)
    return sorted(name for names in folders.values() for name in names[:DRAWN_PER_CATEGORY])
