import mpmath
import numpy as np
import pytest
from support.formulas import operator_for, tensors
from support.interpreter import Primitives

from opgen.language.stable import stabilize
from opgen.oracle.accuracy import ulp
from opgen.oracle.precise import mpmath_functions
from opgen.oracle.reference import evaluate

SIZES = [1e-20, 1e-9, 3e-4, 0.3, 0.9, 2, 5, 8, 17, 30, 60, 100, 1000]
X = np.array([*SIZES, *(-size for size in SIZES)], np.float32)
FORMS = [
    *("log(1 + x)", "log(x + 1)", "log(1 - x)", "log(-x + 1)", "log(x - -1)", "log(1.0 + x * x)"),
    *("exp(x) - 1", "-1 + exp(x)", "1 - exp(x)", "-exp(x) + 1", "1.5 * exp(x) - 1.5", "2 - exp(x) * 2"),
    *("1 + erf(x)", "erf(x) + 1", "1 - erf(x)", "erf(x) - 1", "-1 - erf(x)", "0.5 + 0.5 * erf(x)"),
    *("1 + tanh(x)", "tanh(x) + 1", "1 - tanh(x)", "tanh(x) - 1", "-tanh(x) - 1", "tanh(x) * 0.5 + 0.5"),
    *("log(1 + exp(x))", "log(exp(x) + 1)", "log1p(exp(x))", "log(1 + exp(-x))"),
    *("1 - sigmoid(x)", "sigmoid(x) - 1", "sigmoid(x) * (1 - sigmoid(x))", "1 - 1 / (1 + exp(-x))"),
    *("log(sigmoid(x))", "log(1 - sigmoid(x))", "log(1 / (1 + exp(-x)))"),
    *("1 - tanh(x) ** 2", "tanh(x) * tanh(x) - 1", "(1 - tanh(x)) * (1 + tanh(x))"),
    *("exp(x) / (1 + exp(x))", "x * exp(x) / (exp(x) + 1)", "exp(-x) / (1 + exp(-x)) ** 2"),
]


def true_value(expression, x):
    with mpmath.workprec(4000):
        value = eval(expression, dict(mpmath_functions()), {"x": mpmath.mpf(float(x))})
        return float(value) if isinstance(value, mpmath.mpf) else np.nan


@pytest.mark.parametrize("expression", FORMS)
def test_a_textbook_form_is_accurate_where_float32_would_cancel_or_overflow(expression):
    expected = np.array([true_value(expression, x) for x in X])
    expected[np.abs(expected) > 3.4e38] *= np.inf
    finite = np.isfinite(expected)
    for fused in (False, True):
        primitives = Primitives(operator_for(f"y = {expression}"), fused)
        found = primitives.run({"x": X})
        np.testing.assert_array_equal(found[~finite], expected[~finite])
        allowed = np.maximum((16 if "erf" in expression else 4) * ulp(expected), 2.0**-120)
        assert (np.abs(found[finite] - expected[finite]) <= allowed[finite]).all()
        assert np.isnan(primitives.run({"x": np.array([np.nan], np.float32)}))


@pytest.mark.parametrize(
    "expression",
    [
        *("log(2 + x)", "log(x - 1)", "exp(x) + 1", "exp(x) - 2", "2 * exp(x) - 3", "2 + erf(x)", "1 + tanh(x) ** 2"),
        # For an infinite x, factoring it out would turn NaN into a number.
        "x * exp(x) - x",
        # A sum hides what these lose.
        "1 + x * (1 - sigmoid(x))",
        "tanh(x) + x * (1 - tanh(x) ** 2)",
        # These feed a decision.
        "where(1 - sigmoid(x) > 0, x, 0)",
        "round(exp(x) / (1 + exp(x)))",
    ],
)
def test_other_forms_stay_as_written(expression):
    assert stabilize(operator_for(f"y = {expression}").graph)[1] == []


def test_a_branch_keeps_its_boundary_and_its_nan():
    primitives = Primitives(operator_for("y = where(x <= 2, log(1 + exp(x)), -1)"), fused=True)
    found = primitives.run({"x": np.array([2, np.nextafter(np.float32(2), 3), np.nan], np.float32)})
    np.testing.assert_allclose(found, [np.log1p(np.exp(2)), -1, -1], rtol=2e-7)


def test_a_form_may_be_spread_over_statements():
    primitives = Primitives(operator_for("d = 1 + exp(x); y = log(d)"), fused=True)
    np.testing.assert_allclose(primitives.run({"x": np.array([-30, 200], np.float32)}), [np.exp(-30), 200], rtol=2e-7)


def test_an_integer_sum_still_wraps():
    operator = operator_for("y = log(1 + x)", "int8", outputs={"y": {"dtypes": ["float32"]}})
    found = evaluate(operator, operator.spec.signatures[0], tensors(operator, x=[0, 127]), {})["y"]
    np.testing.assert_array_equal(found, [0, np.nan])
