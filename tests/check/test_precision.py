import numpy as np
import pytest
from support.formulas import operator_for, tensors

from opgen.check.exhaustive import measure
from opgen.check.standards import meets_bench_standard, meets_official_standard, rounded
from opgen.dtypes import DType


def measured(formula, dtype, x, y):
    operator = operator_for(formula, dtype)
    inputs = tensors(operator, x=x)
    return measure(operator, operator.spec.signatures[0], inputs, {}, {"y": np.array(y, inputs["x"].dtype)})["y"]


def test_the_worst_error_is_in_ulps_of_the_output():
    precision = measured("y = x / 4", "float16", [4, 8, np.inf], [1 + 2**-10, 2 + 3 * 2**-9, 0])
    assert (precision.ulps, precision.place) == (3, 1)


def test_flushed_results_are_counted_and_left_out():
    precision = measured("y = exp(x)", "float32", [0, -90], [1, 0])
    assert (precision.ulps, precision.flushed) == (0, 1)


def test_a_right_overflow_is_no_error_and_a_nan_is_an_infinite_one():
    assert measured("y = x * x", "float16", [300], [np.inf]).ulps == 0
    assert measured("y = x * x", "float16", [3], [np.nan]).ulps == np.inf


def test_the_textbook_softplus_meets_only_the_official_standard():
    x = np.linspace(-20, 20, 10001, dtype=np.float32)
    precision = measured("y = log(1 + exp(x))", "float32", x, np.log(1 + np.exp(x)))
    assert (precision.official, precision.bench) == (True, False)
    assert precision.ulps > 1e6


@pytest.mark.parametrize(("wrong", "error", "met"), [(10, 0.005, True), (11, 0.005, False), (1, 0.02, False)])
def test_the_official_standard_allows_one_percent_of_small_errors(wrong, error, met):
    golden = np.ones(1000)
    actual = golden + error * (np.arange(1000) < wrong)
    assert meets_official_standard(actual.astype(np.float32), golden, DType.FLOAT32) is met


def test_cann_bench_forgives_what_the_cpu_gets_wrong_too():
    golden, exact = np.ones(100), np.ones(100, np.float32)
    off = np.where(np.arange(100) < 4, 1.01, 1).astype(np.float32)
    assert not meets_bench_standard(off, golden, exact, DType.FLOAT32)
    assert meets_bench_standard(off, golden, off, DType.FLOAT32)
    assert meets_bench_standard(off, golden, exact, DType.FLOAT32, threshold=0.005)
    assert not meets_bench_standard(exact * np.nan, golden, exact * np.nan, DType.FLOAT32)


def test_float64_is_rounded_once():
    assert rounded(np.array([1 + 2**-8 + 2**-40]), DType.BFLOAT16) == 1 + 2**-7
