"""Sizes at which the hand-written Relu6 of ops-nn breaks."""

import numpy as np
import pytest
from support.kernels import BACKENDS, bundled, probing, write_operator

from opgen.check.probe import FlatTiling
from opgen.dtypes import DType


@pytest.fixture(scope="module", params=BACKENDS, ids=str)
def relu6(request, tmp_path_factory):
    operator = bundled("relu6")
    directory = write_operator(operator, tmp_path_factory.mktemp("relu6"))
    with probing(operator, directory, request.param, DType.FLOAT32) as probe:
        yield probe


@pytest.mark.parametrize("shape", [(1024, 1024), (1_353_792,), (1_015_872,)], ids=str)
def test_values(relu6, shape):
    x = np.random.default_rng(0).uniform(-3, 9, shape).astype(np.float32)
    np.testing.assert_array_equal(relu6.simulated.run({"x": x}, {}).outputs["y"], np.clip(x, 0, 6))


def test_the_shares_cover_more_than_32_bits_exactly(relu6):
    size = 2**32 + 16
    tiling = relu6.tile(relu6.flat("", size))
    flat = FlatTiling.read(tiling)
    lengths = [min(flat.total, (core + 1) * flat.share) - core * flat.share for core in range(tiling.cores)]
    assert tiling.cores == relu6.soc.cores
    assert min(lengths) > 0
    assert sum(lengths) == size
    assert flat.share * DType.FLOAT32.size % 512 == 0
