import numpy as np
import pytest
from support.formulas import operator_for
from support.functions import float32_inputs
from support.interpreter import Primitives

from opgen.emit.expectation import stated_bounds
from opgen.oracle.reference import Call

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")
SPECIAL = np.array([0, -0.0, np.inf, -np.inf, np.nan, 1, -1, 1e-45, 3e38, -3e38, 20, 88, -88, 100, -100], np.float32)
ORDINARY = float32_inputs(2**14)
INPUTS = {
    "x": np.concatenate([np.repeat(SPECIAL, SPECIAL.size), ORDINARY]),
    "a": np.concatenate([np.tile(SPECIAL, SPECIAL.size), np.random.default_rng(1).permutation(ORDINARY)]),
}
RECIPROCAL = "a division by a scalar or a row's value as a product"
JOINED = "constant factors joined"
CUBIC = "an odd cubic in Horner's form"
DIVISION = "a * sigmoid(t) as one division"
MISH = "tanh(softplus(t)) from one exponential"
PAIR = "sigmoid(t) and sigmoid(-t) from one exponential"
FUSED = "a multiply-add"

APPLIED = {
    "x / 3": RECIPROCAL,
    "x / k": RECIPROCAL,
    "floor(x / 4)": RECIPROCAL,
    "x * 2 * 3": JOINED,
    "0.5 * (1 + tanh(x))": JOINED,
    "sigmoid(x + 0.1 * x ** 3)": CUBIC,
    "sigmoid(-(x * x * x * 3 + x) / 8)": CUBIC,
    "0.5 * x * (1 + tanh(sqrt(2 / pi) * (x + 0.044715 * x ** 3)))": CUBIC,
    "0.5 * x * (1 + tanh(0.79788456 * (x + 0.044715 * x * x * x)))": CUBIC,
    "x * sigmoid(x)": DIVISION,
    "sigmoid(k * x) * a": DIVISION,
    "x * sigmoid(x) * a": DIVISION,
    "a * where(x > 20, 1, sigmoid(x))": DIVISION,
    "a * where(x <= 20, sigmoid(x), 1)": DIVISION,
    "0.5 * a * (1 + tanh(x))": DIVISION,
    "x * tanh(softplus(x))": MISH,
    "tanh(log(exp(k * x) + 1))": MISH,
    "sigmoid(x) * (1 - sigmoid(x))": PAIR,
    "where(a > 0, sigmoid(-x), sigmoid(x))": PAIR,
    "a * sigmoid(k * x) * sigmoid(-(k * x))": PAIR,
    "1 - tanh(x) ** 2": PAIR,
    "x * a + 1": FUSED,
    "a + x * x": FUSED,
    "x * a - k": FUSED,
    "a - 3 * x": FUSED,
    "-(x * 3) + a": FUSED,
}
NOT_APPLIED = {
    "x / 1e-40": RECIPROCAL,
    "x / 3e38": RECIPROCAL,
    "x / a": RECIPROCAL,
    "x * 0.1 * 3": JOINED,
    "x * 2 * 0.5": JOINED,
    "x * 0.5 * 2": JOINED,
    "sigmoid(x - 0.1 * x ** 3)": CUBIC,
    "sigmoid(x + 0.1 * x * x * a)": CUBIC,
    "sigmoid(1e-30 * (x + x ** 3))": CUBIC,
    "x + 0.1 * x ** 3": CUBIC,
    "sigmoid(x) * sigmoid(x)": DIVISION,
    "x * sigmoid(x) + sigmoid(x)": DIVISION,
    "a * where(x > 20, 2, sigmoid(x))": DIVISION,
    "sigmoid(x) * sigmoid(-a)": PAIR,
    "(x * a + 1) * (x * a)": FUSED,
}


def lowered(expression, fused=True, dtype="float32"):
    operator = operator_for(f"y = {expression}", dtype, ["x", "a"], attrs={"k": {"type": "float", "default": 1.7}})
    return operator, Primitives(operator, fused)


@pytest.mark.parametrize("fused", [False, True])
@pytest.mark.parametrize("expression", [*APPLIED, *NOT_APPLIED])
def test_a_rewrite_fires_where_it_should_and_keeps_the_formulas_values(expression, fused):
    operator, primitives = lowered(expression, fused)
    assert ((APPLIED | NOT_APPLIED)[expression] in primitives.rewrites) == (expression in APPLIED)
    allowed = stated_bounds(Call(operator, operator.spec.signatures[0], INPUTS, {}))["y"]
    wrong = ~allowed.admits(primitives.run(INPUTS))
    assert not wrong.any(), (INPUTS["x"][wrong][:3], INPUTS["a"][wrong][:3])


@pytest.mark.parametrize("decision", ["where(({}) > 0.5, x, a)", "round({})", "round_io({})"])
@pytest.mark.parametrize("expression", [each for each in APPLIED if "floor" not in each and "/ 8" not in each])
def test_what_feeds_a_decision_stays_as_written(expression, decision):
    _, primitives = lowered(decision.format(expression), dtype="float16")
    assert not {RECIPROCAL, JOINED, CUBIC, DIVISION, MISH, PAIR, FUSED} & set(primitives.rewrites)


def test_mish_takes_one_exponential_and_is_right_at_both_ends():
    _, mish = lowered("x * tanh(log(1 + exp(x)))")
    assert [mish.count(op) for op in ("exp", "div", "log")] == [1, 1, 0]
    x = np.array([np.inf, 3e38, 100, 20, -60, -200, -np.inf, np.nan], np.float32)
    expected = [np.inf, 3e38, 100, 20, -60 * np.exp(-60), 0, np.nan, np.nan]
    np.testing.assert_allclose(mish.run({"x": x}), expected, rtol=3e-7)


def test_a_rows_sigmoid_is_not_divided_into_each_element():
    assert DIVISION not in lowered("a * sigmoid(sum(x, -1))")[1].rewrites


@pytest.mark.parametrize("expression", ["x - tanh(x)", "exp(erf(x))", "sum(expm1(x), -1)", "round(erfinv(x))"])
def test_a_function_keeps_its_full_form_where_its_error_could_grow(expression):
    narrow, wide = (lowered(expression, dtype=dtype)[1] for dtype in ("float16", "float32"))
    assert [value.op for value in narrow.values] == [value.op for value in wide.values]


@pytest.mark.parametrize("expression", ["a * tanh(x)", "where(x > 0, x, k * expm1(x))", "x * (1 + erf(x))"])
def test_16_bit_outputs_otherwise_get_a_shorter_form(expression):
    narrow, wide = (lowered(expression, dtype=dtype)[1] for dtype in ("float16", "float32"))
    assert len(narrow.values) < len(wide.values)
