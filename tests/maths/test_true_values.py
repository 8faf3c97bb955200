import numpy as np
import pytest
from support.formulas import operator_for, tensors

from opgen.check.exhaustive import measure
from opgen.oracle.precise import evaluate_precisely

TINY = 2.0**-30


def true_values(formula, x):
    operator = operator_for(formula)
    return evaluate_precisely(operator, operator.spec.signatures[0], tensors(operator, x=x), {})["y"]


@pytest.mark.parametrize(
    ("formula", "x", "expected"),
    [
        ("y = x - tanh(x)", [TINY, -TINY, 0, 1e30], [TINY**3 / 3, -(TINY**3) / 3, 0, 1e30]),
        ("y = (exp(x) - x - 1) / (x * x)", [TINY], [0.5]),
        ("y = softplus(x) - x", [50], [np.exp(-50)]),
        ("y = log((exp(x) + exp(-x)) / 2)", [TINY], [TINY**2 / 2]),
        ("y = where(x > 0, sqrt(1 + x * x) - 1, log(-x))", [TINY, -1], [TINY**2 / 2, 0]),
        ("a, b = split(x, -1); y = concat(a - tanh(a), b, -1)", [TINY, 2], [TINY**3 / 3, 2]),
        ("y = x - tanh(amax(x, -1))", [TINY, -1], [TINY**3 / 3, -1]),
        ("y = x - tanh(x)", TINY, TINY**3 / 3),
    ],
)
def test_the_reference_is_right_where_float64_cancels(formula, x, expected):
    np.testing.assert_allclose(true_values(formula, x), expected, rtol=1e-7)


def test_a_kernel_that_cancels_as_float64_does_is_not_called_exact():
    operator = operator_for("y = x - tanh(x)", "bfloat16")
    inputs = tensors(operator, x=[TINY])
    assert measure(operator, operator.spec.signatures[0], inputs, {}, {"y": inputs["x"] * 0})["y"].ulps > 100
