"""The dtype table, and the rarer dtypes through the loads and stores that it describes."""

import json

import ml_dtypes
import numpy as np
import pytest
from support.formulas import operator_for
from support.kernels import BACKENDS, write_operator

from opgen.check.golden import load_golden
from opgen.chips import Soc
from opgen.dtypes import DType, find_dtype
from opgen.oracle.reference import evaluate
from opgen.sim import open_operator
from opgen.spec.importers.constants import DTYPE_CODES
from opgen.spec.loader import SCHEMA_PATH


@pytest.mark.parametrize("dtype", DType, ids=str)
def test_a_row_agrees_with_numpy_and_with_cann(dtype):
    assert (dtype.numpy.name, dtype.numpy.itemsize) == (dtype.names.array, dtype.size)
    assert DTYPE_CODES[dtype.ge] == dtype.names.code
    assert {find_dtype(name) for name in (f"ge::{dtype.ge}", dtype.acl, f"torch.{dtype}", dtype.device)} == {dtype}
    if dtype.is_float:
        facts = ml_dtypes.finfo(dtype.numpy)
        least_exponent = np.log2(float(facts.smallest_subnormal))
        assert dtype.values == (facts.nmant + 1, least_exponent, float(facts.min), float(facts.max))
    elif dtype is not DType.BOOL:
        assert dtype.values == (np.iinfo(dtype.numpy).min, np.iinfo(dtype.numpy).max)


def test_the_schema_lists_the_rows():
    lists = [each["enum"] for each in json.loads(SCHEMA_PATH.read_text())["$defs"].values() if "enum" in each]
    labels = [dtype.label for dtype in DType]
    assert [each for each in lists if "int8" in each] == [labels, ["same", *labels]]


@pytest.mark.parametrize("soc", BACKENDS, ids=str)
def test_every_int16_is_loaded_wrapped_and_saturated(soc, tmp_path):
    formula = "a, b = split(x, -1); y = concat(a * b - 3, abs(a), -1); z = a * 2.5"
    operator = operator_for(formula, "int16", outputs=["y", "z"])
    every = np.random.default_rng(0).permutation(np.arange(-(2**15), 2**15, dtype=np.int16))
    with open_operator(write_operator(operator, tmp_path), soc) as simulated:
        for x in (every.reshape(2, -1), every[:6000].reshape(-1, 6)):
            a, b = np.split(x, 2, -1)
            found = simulated.run({"x": x}).outputs
            np.testing.assert_array_equal(found["y"], np.hstack([a * b - 3, np.abs(a)]), strict=True)
            np.testing.assert_array_equal(found["z"], np.clip(a * 2.5, -(2**15), 2**15 - 1).astype(np.int16))


def three_ways(operator, soc, folder, inputs):
    """The outputs by the kernel, by the oracle and by golden.py."""
    directory, spec = write_operator(operator, folder), operator.spec
    with open_operator(directory, soc) as simulated:
        yield simulated.run(inputs).outputs
    yield evaluate(operator, spec.signatures[0], inputs, {})
    golden = load_golden(directory / "tests/assets/golden.py", spec.name)
    yield dict(zip((port.name for port in spec.outputs), golden(*inputs.values()), strict=True))


@pytest.mark.parametrize("soc", BACKENDS, ids=str)
def test_unsigned_integers_are_exact(soc, tmp_path):
    terms = {
        "quotient": ("uint32", "a // b + a % b * 3"),
        "bits": ("uint32", "(a >> c % 35) ^ (b << c % 35) | ~a & b"),
        "small": ("uint16", "c * c - c // 7 + (c >> 3)"),
        "below": ("bool", "(a < b) & (c >= 40000)"),
        "wide": ("int64", "max(a, b)"),
        "real": ("float32", "a"),
        "saturated": ("uint32", "(c - 100.0) * 131072"),
        "top": ("uint32", "amax(a, -1) - amin(b, -1)"),
    }
    operator = operator_for(
        "; ".join(f"{name} = {text}" for name, (_, text) in terms.items()),
        "uint32",
        inputs={"a": {}, "b": {}, "c": {"dtypes": ["uint16"]}},
        outputs={name: {"dtypes": [dtype]} for name, (dtype, _) in terms.items()},
    )
    rng, shape = np.random.default_rng(0), (40, 49)
    a, b = rng.integers(0, 2**32, (2, *shape)) >> rng.choice([0, 0, 7, 29], (2, *shape))
    a[0], b[0] = (
        each.ravel() for each in np.meshgrid(*[[0, 1, 2**24 + 1, 2**31 - 1, 2**31, 2**32 - 2, 2**32 - 1]] * 2)
    )
    c = rng.integers(0, 2**16, shape)
    c[1, :4] = 0, 2**15 - 1, 2**15, 2**16 - 1
    divisor = np.maximum(b, 1)
    expected = {
        "quotient": (a // divisor + a % divisor * 3) * (b > 0),
        "bits": (a >> c % 35) ^ (b << c % 35) | ~a & b,
        "small": c * c - c // 7 + (c >> 3),
        "below": (a < b) & (c >= 40000),
        "wide": np.maximum(a, b),
        "real": a,
        "saturated": np.clip((c - 100) * 131072, 0, 2**32 - 1),
        "top": a.max(-1, keepdims=True) - b.min(-1, keepdims=True),
    }
    inputs = {"a": a.astype(np.uint32), "b": b.astype(np.uint32), "c": c.astype(np.uint16)}
    for found in three_ways(operator, soc, tmp_path, inputs):
        for name, (dtype, _) in terms.items():
            np.testing.assert_array_equal(found[name], expected[name].astype(dtype), name, strict=True)


def nearest(numbers, dtype):
    """By a search among all finite values. A tie takes the even code; in float8_e8m0 the even significand is 2."""
    codes = np.arange(256, dtype=np.uint8)
    values = codes.view(dtype.numpy).astype(np.float64)
    codes, values = codes[np.isfinite(values)], values[np.isfinite(values)]
    order = np.argsort(-values if dtype is DType.FLOAT8_E8M0 else codes % 2, kind="stable")
    distances = np.abs(np.clip(numbers.astype(np.float64), values.min(), values.max())[:, None] - values[order])
    return np.where(np.isnan(numbers), np.nan, values[order][distances.argmin(-1)])


def test_8_bit_floats_round_to_nearest_even_and_saturate(tmp_path):
    dtypes = {dtype.label[7:11]: dtype for dtype in DType if dtype.is_float8}
    own = {name: {"dtypes": [dtype.label]} for name, dtype in dtypes.items()}
    operator = operator_for(
        "; ".join(f"to_{n} = x; from_{n} = {n}; via_{n} = x.to(torch.{d.names.array})" for n, d in dtypes.items()),
        inputs={"x": {}, **own},
        outputs={f"{way}_{name}": own[name] if way == "to" else {} for name in own for way in ("to", "from", "via")},
        socs=["ascend950"],
    )
    every = {name: np.arange(256, dtype=np.uint8).view(dtype.numpy) for name, dtype in dtypes.items()}
    ladders = [np.unique(each.astype(np.float64)) for each in every.values()]
    ties = np.concatenate([(each[1:] + each[:-1]) / 2 for each in ladders])
    x = np.concatenate([*ladders, ties, [464, 480, 61440, 3e38, -3e38, 1e-45, -0.0]]).astype(np.float32)
    x = np.concatenate([x, np.nextafter(x, np.float32(np.inf)), np.nextafter(x, np.float32(-np.inf))])
    inputs = {"x": x} | {name: np.resize(each, x.size) for name, each in every.items()}
    for found in three_ways(operator, Soc.ASCEND950, tmp_path, inputs):
        for name, dtype in dtypes.items():
            assert found[f"to_{name}"].dtype == dtype.numpy
            np.testing.assert_array_equal(found[f"to_{name}"].astype(np.float64), nearest(x, dtype), name)
            np.testing.assert_array_equal(found[f"via_{name}"], nearest(x, dtype), name)
            np.testing.assert_array_equal(found[f"from_{name}"], inputs[name].astype(np.float32), name)
