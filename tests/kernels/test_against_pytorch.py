"""The reference operators against PyTorch, the one reference that does not come from their specs."""

import numpy as np
import pytest
from support.kernels import BACKENDS, bundled, probing, write_operator

from opgen.check.values import every_value, random_bits, random_tensor
from opgen.dtypes import FLOAT_DTYPES, DType
from opgen.oracle.accuracy import FLUSHED_RESULT, SMALLEST_NORMAL, ulp

torch = pytest.importorskip("torch")
pytestmark = pytest.mark.parametrize("soc", BACKENDS, ids=str)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("operators")

    def run_operator(name, soc, dtype, inputs, attrs=None):
        operator = bundled(name)
        directory = folder / name if (folder / name).exists() else write_operator(operator, folder)
        with probing(operator, directory, soc, dtype) as probe:
            (output,) = probe.simulated.run(inputs, attrs or {}).outputs.values()
        return to_torch(output).double().numpy()

    return run_operator


def sweep(dtype):
    """All 65,536 values of a 16-bit dtype; as many of a wider one, half of them ordinary."""
    rng = np.random.default_rng(0)
    if dtype.size == 2:
        return every_value(dtype)
    return np.concatenate([random_bits(rng, dtype, (32768,)), random_tensor(rng, dtype, (32768,))])


def to_torch(array):
    return torch.from_numpy(array.view(f"i{array.itemsize}").copy()).view(getattr(torch, array.dtype.name))


@pytest.mark.parametrize("dtype", [*FLOAT_DTYPES, DType.INT32], ids=str)
def test_relu6_is_bit_exact(run, soc, dtype):
    x = sweep(dtype)
    expected = torch.nn.functional.relu6(to_torch(x))
    np.testing.assert_array_equal(run("relu6", soc, dtype, {"x": x}), expected.double().numpy())


@pytest.mark.parametrize("dtype", FLOAT_DTYPES, ids=str)
def test_hard_shrink_is_bit_exact(run, soc, dtype):
    x = sweep(dtype)
    for lambd in (0.5, 1.75, 0.0):
        expected = torch.nn.functional.hardshrink(to_torch(x), lambd).double().numpy()
        np.testing.assert_array_equal(run("hard_shrink", soc, dtype, {"self": x}, {"lambd": lambd}), expected)


@pytest.mark.parametrize("dtype", FLOAT_DTYPES, ids=str)
def test_softsign_is_bit_exact_apart_from_the_flush_rule(run, soc, dtype):
    x = sweep(dtype)
    expected = torch.nn.functional.softsign(to_torch(x)).double().numpy()
    found = run("softsign", soc, dtype, {"x": x})
    kept = ~((found == 0) & (np.abs(expected) < SMALLEST_NORMAL))
    np.testing.assert_array_equal(found[kept], expected[kept])


@pytest.mark.parametrize("dtype", FLOAT_DTYPES, ids=str)
def test_softplus_v2_grad_is_within_an_ulp_in_16_bits(run, soc, dtype):
    x = sweep(dtype)
    gradients = random_tensor(np.random.default_rng(1), dtype, x.shape)
    # With powers of two, beta * x is as exact in float32 as it is in PyTorch's float64.
    for beta, threshold in ((1.0, 20.0), (2.0, 3.0), (-0.5, 1.0)):
        inputs = {"input_gradients": gradients, "input_features": x}
        found = run("softplus_v2_grad", soc, dtype, inputs, {"beta": beta, "threshold": threshold})
        doubles = (to_torch(tensor).double() for tensor in inputs.values())
        expected = torch.ops.aten.softplus_backward(*doubles, beta, threshold).numpy()
        np.testing.assert_array_equal(np.isnan(found), np.isnan(expected))
        kept = ~np.isnan(expected) & ~((found == 0) & (np.abs(expected) < FLUSHED_RESULT))
        errors = np.abs(found - expected)[kept] / ulp(expected[kept], dtype)
        assert errors.max() <= (1 if dtype.size == 2 else 8)
