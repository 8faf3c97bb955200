"""One kernel of each kind, on one chip of each family, against NumPy."""

import numpy as np
import pytest
from support.kernels import bundled

from opgen import api

X, GRADIENT = np.random.default_rng(0).normal(0, 3, (2, 37, 1030)).astype(np.float32)
WIDE = X.astype(np.float64)
LEFT, RIGHT = np.split(WIDE, 2, -1)

KINDS = {
    "flat": ("relu6", [X], np.clip(WIDE, 0, 6)),
    "broadcast": ("relu_grad", [GRADIENT, X[:1]], np.where(WIDE[:1] > 0, GRADIENT, 0)),
    "split": ("swi_glu", [X], LEFT / (1 + np.exp(-LEFT)) * RIGHT),
    "reduction": ("softmax_v2", [X], np.exp(WIDE) / np.exp(WIDE).sum(-1, keepdims=True)),
}

pytestmark = pytest.mark.quick


@pytest.mark.parametrize("soc", ["ascend910b", "ascend950"])
@pytest.mark.parametrize(("name", "inputs", "expected"), KINDS.values(), ids=KINDS)
def test_kernel_gives_numpys_values(name, inputs, expected, soc, tmp_path):
    values = {port.name: array for port, array in zip(bundled(name).spec.inputs, inputs, strict=True)}
    (output,) = api.run(name, soc, values, folder=tmp_path).outputs.values()
    np.testing.assert_allclose(output, expected, rtol=1e-5)
