"""Compiling is most of the cost, so each family gets one float dtype and one integer dtype, which differ from operator
to operator. OPGEN_ALL_DTYPES=1 runs them all.
"""

import os
from zlib import crc32

from support.kernels import BACKENDS

RUNS_ALL = bool(os.environ.get("OPGEN_ALL_DTYPES"))


def turn(spec, soc):
    return crc32(spec.name.encode()) + BACKENDS.index(soc)


def chosen_dtypes(spec, soc):
    if RUNS_ALL:
        return spec.dtypes
    floats = [dtype for dtype in spec.dtypes if dtype.is_float]
    integers = [dtype for dtype in spec.dtypes if not dtype.is_float]
    return [kind[turn(spec, soc) % len(kind)] for kind in (floats, integers) if kind]
