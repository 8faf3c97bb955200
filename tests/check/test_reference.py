from math import inf, nan

import mpmath
import numpy as np
import pytest
from support.formulas import operator_for, tensors

from opgen.oracle.precise import evaluate_precisely
from opgen.oracle.reference import evaluate

INT32_MAX, INT64_MAX = 2**31 - 1, 2**63 - 1


def outputs_of(operator, given_attrs=None, **inputs):
    return evaluate(operator, operator.spec.signatures[0], tensors(operator, **inputs), given_attrs or {})


@pytest.mark.parametrize(
    ("formula", "dtype", "x", "expected"),
    [
        ("y = min(max(x, 0), 6)", "float32", [nan, -inf, 7, 2], [nan, 0, 6, 2]),
        ("y = where(abs(x) <= 0.3, 0, x)", "float16", [0.300048828125, 0.2998046875, nan], [0.300048828125, 0, nan]),
        ("y = x / round_io(1 + abs(x))", "float16", [0.60009765625, 2048], [0.375244140625, 1]),
        ("y = x / 70000", "float16", [60000], [0.85693359375]),
        ("y = where(x != x, 1, 2)", "bfloat16", [nan, 0], [1, 2]),
        ("y = round(x)", "float32", [0.5, 1.5, 2.5, -2.5], [0, 2, 2, -2]),
        ("y = sign(x)", "float32", [nan, -3, 0, inf], [nan, -1, 0, 1]),
        ("y = x * ((16777216.0 + 1) - 16777216)", "float32", [5], [0]),
        ("y = x * ((16777216 + 1) - 16777216)", "float32", [5], [5]),
        ("y = x + 1", "int32", [INT32_MAX, 2**24], [-(2**31), 2**24 + 1]),
        ("y = x + 1.0", "int32", [INT32_MAX, 2**24], [INT32_MAX, 2**24]),
        ("y = abs(x)", "int8", [-128, -5], [-128, 5]),
        ("y = x + 300", "uint8", [0, 250], [44, 38]),
        ("y = max(x, 300)", "int8", [0], [127]),
        ("y = where(x < 300, 300, 0)", "int8", [127], [127]),
        ("y = where(x * 0.5 > 1, x, 0)", "int32", [2**24 + 1, 2], [2**24 + 1, 0]),
        ("y = x / 2", "int32", [7, -7], [3, -3]),
        ("y = x / 0", "int64", [1, -1, 0], [INT64_MAX, -(2**63), 0]),
        ("y = x ** 2", "int8", [12, 3], [127, 9]),
        ("y = x * 3", "int64", [2**53 + 1], [3 * 2**53 + 3]),
        ("y = x + x", "bool", [True, False], [True, False]),
    ],
)
def test_elementwise_values(formula, dtype, x, expected):
    operator = operator_for(formula, dtype)
    found = outputs_of(operator, x=x)["y"]
    assert found.dtype == operator.spec.dtypes[0].numpy
    np.testing.assert_equal(found.tolist(), expected)


def test_a_narrower_output_wraps_a_tensor_and_saturates_a_float():
    outputs = {"y": {"dtypes": ["int8"]}, "z": {"dtypes": ["int8"]}, "flag": {"dtypes": ["bool"]}}
    found = outputs_of(operator_for("y = x; z = x * 1.0; flag = x / x", "int32", outputs=outputs), x=[300, 0])
    assert {name: value.tolist() for name, value in found.items()} == {"y": [44, 0], "z": [127, 0], "flag": [1, 1]}


def test_attrs_pick_branches_and_default():
    attrs = {"mode": {"type": "string", "default": "a"}, "scale": {"type": "float", "default": 2}}
    operator = operator_for("y = x * scale if mode == 'a' else 7", attrs=attrs)
    assert outputs_of(operator, x=[1, 2])["y"].tolist() == [2, 4]
    assert outputs_of(operator, {"mode": "b"}, x=[1, 2])["y"].tolist() == [7, 7]


def test_ports_broadcast_by_their_rules():
    inputs = {
        "x": {"shape": "broadcast"},
        "b": {"shape": "broadcast"},
        "w": {"shape": "vector", "axis": 0},
        "s": {"shape": "scalar", "optional": True},
    }
    operator = operator_for("y = (x + b) * w + (s if present(s) else 0)", inputs=inputs)
    given = {"x": [[1], [2]], "b": [10, 20, 30], "w": [1, -1]}
    assert outputs_of(operator, **given)["y"].tolist() == [[11, 21, 31], [-12, -22, -32]]
    assert outputs_of(operator, **given, s=[[[1]]])["y"].tolist() == [[12, 22, 32], [-11, -21, -31]]


def test_split_and_concat():
    operator = operator_for("a, b = split(x, 0); y = a - b; z = concat(b, 0, 0)", outputs=["y", "z"])
    found = outputs_of(operator, x=[[1, 2], [5, 9]])
    assert found["y"].tolist() == [[-4, -7]]
    assert found["z"].tolist() == [[5, 9], [0, 0]]


def test_reductions_broadcast_back_and_have_identities():
    outputs = {"y": {}, "s": {"keepdims": False}, "m": {}, "hi": {}, "lo": {}}
    formula = "s = sum(x, -1); m = mean(x, -1); hi = amax(x, -1); lo = amin(x, -1); y = x - m"
    operator = operator_for(formula, outputs=outputs)
    found = outputs_of(operator, x=[[1, 2, 6]])
    assert [value.tolist() for value in found.values()] == [[[-2, -1, 3]], [9], [[3]], [[6]], [[1]]]
    empty = outputs_of(operator, x=[[]])
    np.testing.assert_equal([value.tolist() for value in empty.values()], [[[]], [0], [[nan]], [[-inf]], [[inf]]])


@pytest.mark.parametrize(
    "term",
    [
        *("log(1 + x * x)", "log(1 - 1 / (2 + x * x))", "exp(x) - 1", "1 - exp(x)", "-1 + exp(x)", "log(exp(x) + 1)"),
        *("1 + erf(x)", "1 - erf(x)", "erf(x) - 1", "-1 - erf(x)", "tanh(x) + 1", "1 - tanh(x)", "tanh(x) - 1"),
    ],
)
def test_forms_that_cancel_agree_with_mpmath(term):
    operator = operator_for(f"y = {term}")
    inputs = tensors(operator, x=[-25, -8, -0.5, -1e-20, 1e-20, 0.5, 8, 25])
    found = evaluate_precisely(operator, operator.spec.signatures[0], inputs, {})["y"]
    with mpmath.workdps(400):
        expected = [float(eval(term, vars(mpmath) | {"x": mpmath.mpf(x)})) for x in inputs["x"].tolist()]
    np.testing.assert_allclose(found, expected, rtol=1e-12, atol=1e-100)


def test_the_precise_value_takes_the_branch_that_float32_takes():
    operator = operator_for("y = where(x + 1e-10 > 1, 5, x / 3)")
    assert evaluate_precisely(operator, operator.spec.signatures[0], tensors(operator, x=[1]), {})["y"] == 1 / 3
