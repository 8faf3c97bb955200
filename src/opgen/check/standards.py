"""The two precision standards that CANN operators are held to. Both are looser than opgen's own bounds."""

import numpy as np

from opgen.dtypes import DType
from opgen.oracle.accuracy import largest, ulp
from opgen.oracle.arithmetic import Array

# The relative and absolute tolerance, and the largest absolute error.
_OFFICIAL = {
    DType.FLOAT16: (2.0**-9, 2.0**-9, 0.1),
    DType.BFLOAT16: (2.0**-6, 2.0**-6, 1.0),
    DType.FLOAT32: (2.0**-10, 2.0**-16, 0.01),
}
# The threshold, what counts as a small value, the error allowed there, and what counts as cancelled.
_BENCH = {
    DType.FLOAT16: (2.0**-10, 2.0**-11, 2.0**-16, 2.0**-5),
    DType.BFLOAT16: (2.0**-7, 2.0**-8, 2.0**-16, 2.0**-3),
    DType.FLOAT32: (2.0**-13, 2.0**-14, 2.0**-30, 2.0**-8),
}


def rounded(golden: Array, dtype: DType) -> Array:
    """Float64 values rounded once to `dtype`, still in float64."""
    with np.errstate(all="ignore"):
        spacing = ulp(golden, dtype)
        nearest = np.rint(golden / spacing) * spacing
        return np.asarray(nearest.astype(dtype.numpy).astype(np.float64))


def meets_official_standard(actual: Array, golden: Array, dtype: DType) -> bool:
    """opbase's standard for experimental operators: 99% within tolerance, and no error over the limit or 32 ulps."""
    relative, absolute, limit = _OFFICIAL[dtype]
    actual = actual.astype(np.float64)
    with np.errstate(invalid="ignore"):
        same = (actual == rounded(golden, dtype)) | (np.isnan(actual) & np.isnan(golden))
        error = np.abs(actual - golden)
        close = same | (np.isfinite(golden) & (error <= absolute + relative * np.abs(golden)))
        bounded = same | (error <= np.maximum(limit, 32 * ulp(golden, dtype)))
    return bool(close.sum() >= 0.99 * close.size and bounded.all())


def meets_bench_standard(actual: Array, golden: Array, plain: Array, dtype: DType, threshold: float = 0) -> bool:
    """cann-bench's standard. `plain` is a CPU run in the same precision; `threshold` is a task's own, if it has one."""
    usual, small, small_error, cancelled = _BENCH[dtype]
    threshold = threshold or usual
    golden = rounded(golden, dtype)
    if (np.isnan(actual.astype(np.float64)) != np.isnan(golden)).any():
        return False
    numbers, most = ~np.isnan(golden), largest(dtype)
    golden, actual, plain = (np.clip(t.astype(np.float64)[numbers], -most, most) for t in (golden, actual, plain))

    def relative_error(found: Array) -> Array:
        return np.asarray(np.abs(found - golden) / (np.abs(golden) + 1e-7))

    error = relative_error(actual)
    if not error.size or (error.mean() < threshold and error.max() < 10 * threshold):
        return True

    # The second chance: in each region, twice as many bad elements as the CPU run has.
    is_small = np.abs(golden) < small
    is_cancelled = ~is_small & (np.abs(golden) < cancelled) & (np.abs(actual) < cancelled)
    for region, least in ((is_small, 1), (is_cancelled, 1), (~is_small & ~is_cancelled, 0)):
        ours, theirs = (
            np.where(is_small, np.abs(found - golden) > small_error, relative_error(found) > 10 * threshold)[region]
            for found in (actual, plain)
        )
        if ours.sum() > 2 * max(theirs.sum(), least):
            return False
    return True
