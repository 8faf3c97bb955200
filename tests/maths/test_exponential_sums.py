"""Logarithms and quotients of summed exponentials, far beyond where `exp` overflows."""

import numpy as np
import pytest
from scipy.special import logsumexp
from support.formulas import operator_for

from opgen.emit.expectation import stable_form
from opgen.oracle.bounds import allowed_outputs
from opgen.oracle.reference import Call, evaluate

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")
POINTS = np.float32([-np.inf, -3e38, -1000, -93.4, -30, -2, -1e-4, 0, 1e-20, 0.5, 30, 100, 1000, 3e38, np.inf, np.nan])
X, W = (each.reshape(-1, 1) for each in np.meshgrid(POINTS, POINTS))
INPUTS = {"x": np.hstack([X, W, X]), "w": np.hstack([W, W, X])}


def row(values, **options):
    return logsumexp(values, -1, keepdims=True, **options)


FORMS = {
    "log(sum(exp(x), -1))": lambda x, w: row(x),
    "x.exp().mean(-1).log()": lambda x, w: row(x) - np.log(3),
    "log(sum(exp(x), -1) / 3)": lambda x, w: row(x) - np.log(3),
    "log(sum(where(w > 0, exp(x), 0), -1))": lambda x, w: row(np.where(w > 0, x, -np.inf)),
    "log(1 + sum(exp(x), -1))": lambda x, w: np.logaddexp(0, row(x)),
    "log(exp(w) + sum(exp(x), -1))": lambda x, w: np.logaddexp(w, row(x)),
    "log(exp(x) + exp(w))": np.logaddexp,
    "log(exp(x) + exp(w) + exp(-x))": lambda x, w: np.logaddexp(np.logaddexp(x, w), -x),
    "log(1 + exp(x) + exp(w))": lambda x, w: np.logaddexp(np.logaddexp(0, x), w),
    "log1p(exp(x) + exp(w))": lambda x, w: np.logaddexp(np.logaddexp(0, x), w),
    "log(0.25 * exp(x) + exp(w) * 0.75)": lambda x, w: np.logaddexp(x + np.log(0.25), w + np.log(0.75)),
    "log((exp(x) + exp(-x)) / 2)": lambda x, w: np.logaddexp(x, -x) - np.log(2),
    "log(exp(x) + 1e-8)": lambda x, w: np.logaddexp(x, np.log(1e-8)),
}
TANHS = [
    "(exp(x) - exp(-x)) / (exp(x) + exp(-x))",
    "-(exp(-x) - exp(x)) / (exp(x) + exp(-1 * x))",
    "((exp(x) - exp(-x)) / 2) / (0.5 * (exp(-x) + exp(x)))",
    "(exp(x) - 1 / exp(x)) / (exp(x) + 1 / exp(x))",
    "(exp(2 * x) - 1) / (exp(2 * x) + 1)",
    "(1 - exp(-2 * x)) / (1 + exp(-2 * x))",
    "(exp(x) ** 2 - 1) / (1.0 + exp(x) * exp(x))",
    "1 - 2 / (exp(2 * x) + 1)",
    "2 / (1 + exp(-2 * x)) - 1",
    "2 * sigmoid(2 * x) - 1",
]
FORMS |= dict.fromkeys(TANHS, lambda x, w: np.tanh(x))
FORMS["w * (exp(x) - 1) / (exp(x) + 1)"] = lambda x, w: w * np.tanh(x / 2)
FORMS["(exp(x) - exp(w)) / (exp(x) + exp(w))"] = lambda x, w: np.tanh((x - w) / 2)


@pytest.mark.parametrize("expression", FORMS)
def test_the_stable_form_has_the_true_values_and_the_oracle_admits_them(expression):
    operator = operator_for(f"y = {expression}", inputs=["x", "w"])
    signature = operator.spec.signatures[0]
    found = evaluate(stable_form(operator, signature), signature, INPUTS, {})["y"]
    expected = FORMS[expression](*(tensor.astype(np.float64) for tensor in INPUTS.values()))
    np.testing.assert_allclose(found, expected, rtol=5e-7, atol=1.2e-7 if "log" in expression else 1e-44)
    assert allowed_outputs(Call(operator, signature, INPUTS, {}))["y"].admits(found).all()


def test_integer_exponents_do_not_wrap_when_they_are_shifted():
    operator = operator_for("y = log(sum(exp(x), -1))", "int8", outputs={"y": {"dtypes": ["float32"]}})
    signature = operator.spec.signatures[0]
    assert evaluate(stable_form(operator, signature), signature, {"x": np.int8([127, -128])}, {})["y"] == 127


@pytest.mark.parametrize("shift", ["amax(x, -1)", "where(isinf(amax(x, -1)), 0, amax(x, -1))"])
def test_a_sum_that_is_shifted_already_stays(shift):
    operator = operator_for(f"y = log(sum(exp((x - {shift}) / 2), -1))")
    assert len(stable_form(operator, operator.spec.signatures[0]).graph.nodes) == len(operator.graph.nodes)
