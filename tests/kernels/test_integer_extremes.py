"""amax and amin of integers that float32 cannot tell apart."""

import numpy as np
import pytest
from support.formulas import operator_for
from support.kernels import BACKENDS, write_operator

from opgen.sim import open_operator


@pytest.mark.parametrize("soc", BACKENDS, ids=str)
@pytest.mark.parametrize("dtype", ["int32", "int64"])
def test_they_are_exact(dtype, soc, tmp_path):
    outputs = {"top": {}, "low": {}, "is_top": {"dtypes": ["bool"]}}
    operator = operator_for("top = amax(x, -1); low = amin(x, -1); is_top = x == top", dtype, outputs=outputs)
    limits, rng = np.iinfo(dtype), np.random.default_rng(0)
    centres = np.array([limits.min + 300, -(2**24), -(2**16), 0, 2**24, 2**31 - 301, limits.max - 300], dtype)
    close = centres[:, None] + rng.integers(-300, 301, (len(centres), 70), dtype)
    x = np.concatenate([close, rng.integers(limits.min, limits.max, (3, 70), dtype, endpoint=True)])

    with open_operator(write_operator(operator, tmp_path), soc) as simulated:
        got = simulated.run({"x": x}).outputs
        empty = simulated.run({"x": x[:2, :0]}).outputs

    np.testing.assert_array_equal(got["top"], x.max(-1, keepdims=True))
    np.testing.assert_array_equal(got["low"], x.min(-1, keepdims=True))
    np.testing.assert_array_equal(got["is_top"], x == x.max(-1, keepdims=True))
    assert (empty["top"].tolist(), empty["low"].tolist()) == ([[limits.min]] * 2, [[limits.max]] * 2)
