"""The dtype table, and int16 through the loads and stores that it describes."""

import json

import ml_dtypes
import numpy as np
import pytest
from support.formulas import operator_for
from support.kernels import BACKENDS, write_operator

from opgen.dtypes import DType, find_dtype
from opgen.sim import open_operator
from opgen.spec.importers.constants import DTYPE_CODES
from opgen.spec.loader import SCHEMA_PATH


@pytest.mark.parametrize("dtype", DType, ids=str)
def test_a_row_agrees_with_numpy_and_with_cann(dtype):
    assert (dtype.numpy.name, dtype.numpy.itemsize) == (dtype.label, dtype.size)
    assert DTYPE_CODES[dtype.ge] == dtype.names.code
    assert {find_dtype(name) for name in (f"ge::{dtype.ge}", dtype.acl, f"torch.{dtype}", dtype.device)} == {dtype}
    if dtype.is_float:
        facts = ml_dtypes.finfo(dtype.numpy)
        assert dtype.values == (facts.nmant + 1, np.log2(float(facts.smallest_subnormal)))
        assert dtype.values.most == float(facts.max)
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
