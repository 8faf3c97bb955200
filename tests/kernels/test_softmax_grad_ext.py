"""SoftmaxGradExt at the shapes of ops-nn's own tests, and at those that reach each schedule."""

from math import prod

import numpy as np
import pytest
from support.kernels import BACKENDS, bundled, write_operator

from opgen.dtypes import DType
from opgen.kernel import build_kernel
from opgen.sim import open_operator

OPERATOR = bundled("softmax_grad_ext")
KERNEL = build_kernel(OPERATOR)
SCHEDULE_BITS = 0xFF
ROUNDING = {DType.FLOAT16: 2.0**-11, DType.BFLOAT16: 2.0**-8, DType.FLOAT32: 2.0**-23}


@pytest.fixture(scope="module", params=BACKENDS, ids=str)
def simulated(request, tmp_path_factory):
    with open_operator(write_operator(OPERATOR, tmp_path_factory.mktemp("operator")), request.param) as operator:
        yield operator


@pytest.mark.parametrize(
    ("dtype", "shape", "axis", "scalar", "schedule"),
    [
        (DType.FLOAT32, (14, 1, 22516), -1, False, "LONG_ROWS"),
        (DType.FLOAT32, (704, 385), -1, False, "ROWS"),
        (DType.BFLOAT16, (4, 1, 17, 25893), -1, False, "LONG_ROWS"),
        (DType.FLOAT16, (81, 81, 81, 13), -1, True, "SHORT_ROWS"),
        (DType.FLOAT32, (5000, 1), -1, False, "COLUMNS"),
        (DType.FLOAT32, (5000, 3), 1, True, "SHORT_ROWS"),
        (DType.FLOAT32, (2, 200_003), -1, False, "LONG_ROWS"),
        (DType.FLOAT32, (50, 100, 7), 1, False, "SHORT_ROWS"),
        (DType.FLOAT32, (3, 20, 300), 1, False, "COLUMNS"),
        (DType.FLOAT32, (3000, 70), 0, True, "LONG_COLUMNS"),
        (DType.FLOAT32, (2, 3, 2, 1, 2, 5, 2, 3), -3, False, "SHORT_ROWS"),
        (DType.FLOAT32, (0, 7), -1, False, "ROWS"),
        (DType.FLOAT32, (7, 0), -1, True, "ROWS"),
    ],
    ids=str,
)
def test_values_and_schedule(simulated, dtype, shape, axis, scalar, schedule):
    rng = np.random.default_rng(prod(shape))
    shapes = {"grad": shape, "x1": shape, "x2": (1,) if scalar else shape}
    inputs = {name: rng.uniform(-1, 1, each).astype(dtype.numpy) for name, each in shapes.items()}

    run = simulated.run(inputs, {"axes": axis})

    grad, x1, x2 = (tensor.astype(np.float64) for tensor in inputs.values())
    products = grad * x1
    expected = (products - x1 * products.sum(axis, keepdims=True)) * x2
    # A pairwise float32 sum is off by a few roundings of its terms' norm; the store rounds once more.
    summing = 2.0**-20 * (np.sqrt((products**2).sum(axis, keepdims=True)) + 2.0**-4)
    assert run.outputs["y"].shape == shape
    assert len(run.tiling.data) == KERNEL.tiling_data.size
    assert np.all(np.abs(run.outputs["y"].astype(np.float64) - expected) <= summing + ROUNDING[dtype] * abs(expected))
    assert KERNEL.schedules[run.tiling.key & SCHEDULE_BITS].name == schedule
