"""Gradients at ties, beside arms that are not taken, and where the textbook derivative cancels or overflows."""

import mpmath
import numpy as np
import pytest
from support.formulas import operator_for
from support.gradients import autograd, backward_of, derived_gradients, torch

from opgen.lower import lower
from opgen.oracle import reference

F = torch.nn.functional
GRID = np.float32([-2, -1, 0, 1, 2, 6, 7])


def gradients(formula, **values):
    inputs = {name: np.float32(value) for name, value in values.items()}
    return derived_gradients(operator_for(formula, inputs=list(inputs)), inputs, {"y": np.ones_like(inputs["x"])})


@pytest.mark.parametrize(
    ("formula", "function"),
    [
        ("y = relu(x)", lambda x, w: x.relu()),
        ("y = max(x, 0)", lambda x, w: x.relu()),
        ("y = max(0, x)", lambda x, w: x.relu()),
        ("y = min(max(x, 0), 6)", lambda x, w: F.relu6(x)),
        ("y = clip(x, 0, 6)", lambda x, w: x.clamp(0, 6)),
        ("y = x.relu().clamp(max=6)", lambda x, w: x.relu().clamp(max=6)),
        ("y = torch.clamp_min(x, w)", lambda x, w: x.clamp_min(w)),
        ("y = np.maximum(x, 1)", lambda x, w: x.maximum(torch.ones(()))),
        ("y = max(x, w)", lambda x, w: x.maximum(w)),
        ("y = min(x, w) * x", lambda x, w: x.minimum(w) * x),
        ("y = max(x, x)", lambda x, w: x),
        ("y = max(0, x) + min(0, exp(x) - 1)", lambda x, w: F.celu(x)),
        ("y = max(x, 0) + log(1 + exp(-abs(x)))", lambda x, w: F.softplus(x)),
        ("y = abs(x)", lambda x, w: x.abs()),
        ("y = where(x >= w, x, 2 * w)", lambda x, w: torch.where(x >= w, x, 2 * w)),
        ("y = amax(x * w, -1) * w", lambda x, w: (x * w).amax(-1, True) * w),
        ("y = amin(w, -1) + x", lambda x, w: w.amin(-1, True) + x),
        ("y = abs(x) ** (w * w)", lambda x, w: x.abs() ** (w * w)),
    ],
)
def test_ties_and_boundaries_are_pytorchs(formula, function):
    x, w = np.meshgrid(GRID, GRID / 2)
    expected = autograd(lambda leaves: {"y": function(**leaves)}, {"x": x, "w": w}, {"y": np.ones_like(x)})
    for name, found in gradients(formula, x=x, w=w).items():
        np.testing.assert_allclose(found, expected[name], rtol=1e-6, atol=1e-7)


@pytest.mark.parametrize(
    ("formula", "x", "expected"),
    [
        ("y = where(x > 0, sqrt(x), 0)", [-1, 0, 4], [0, 0, 0.25]),
        ("y = where(x > 0, log(x), x)", [-1, 0, 4], [1, 1, 0.25]),
        ("y = where(x > 1, x, exp(x) - 1)", [0, 1e30, np.inf], [1, 1, 1]),
        ("r = sqrt(x); y = where(x > 3, r, 0) + where(x == 1, 2 * r, 0)", [-1, 0, 1, 4], [0, 0, 1, 0.25]),
        ("r = sqrt(x); y = " + " + ".join(f"where(x > {n}, r, 0)" for n in range(6)), [-1, 0, 4], [0, 0, 1]),
        ("y = x + where(x != 0, 1 / x, 0)", [0, 1], [1, 0]),
        ("y = where(x > 0, sqrt(sum(x, -1)), 0)", [[-1, -2], [1, 3]], [[0, 0], [0.5, 0.5]]),
        ("y = where(x > 0, x * x / x, -relu(-x))", [-1, 0, 4], [1, 0, 1]),
        ("y = sqrt(max(x, 0))", [-1, 0, 4], [0, 0, 0.25]),
    ],
)
def test_an_untaken_arm_does_not_leak(formula, x, expected):
    np.testing.assert_array_equal(gradients(formula, x=x)["x"], expected)


RAMPS = [
    *("relu(x)", "x.clamp(min=0)", "max(x, 0)", "maximum(0, x)", "-min(-x, 0)", "x + relu(-x)", "(x + abs(x)) / 2"),
    *("where(x > 0, x, 0)", "where(x >= 0, x, 0)", "where(0 > x, 0, x)", "x * (x > 0)", "relu(2 * x) / 2"),
]
SIZES = ["abs(x)", "abs(-x)", "max(x, -x)", "where(x > 0, x, -x)", "relu(x) + relu(-x)", "x * sign(x)"]


@pytest.mark.parametrize("ramp", RAMPS)
def test_a_smooth_loss_has_its_true_slope_however_its_corner_is_spelt(ramp):
    x, w = np.meshgrid(GRID, GRID / 7)
    for size in SIZES:
        found = gradients(f"y = {ramp} - x * w + log(1 + exp(-({size})))", x=x, w=w)["x"]
        np.testing.assert_allclose(found, 1 / (1 + np.exp(-x)) - w, atol=3e-7, err_msg=size)


@pytest.mark.parametrize(
    ("formula", "function"),
    [
        ("m = relu(-x); y = (1 - w) * x + m + log(exp(-m) + exp(-x - m))", lambda x, w: F.softplus(x) - x * w),
        ("y = x.clamp(min=w) + log1p(exp(-abs(x - w)))", lambda x, w: x.logaddexp(w)),
        ("y = log(exp(x) + exp(w))", lambda x, w: x.logaddexp(w)),
        ("y = log(relu(x).exp() + w.exp())", lambda x, w: x.relu().logaddexp(w)),
        ("y = (x.relu().exp() + w.exp()).log()", lambda x, w: x.relu().logaddexp(w)),
        ("y = log(sum(exp(x * w), -1)) + x", lambda x, w: (x * w).logsumexp(-1, True) + x),
        ("y = log(1 + mean(exp(x * w), -1)) + x", lambda x, w: (x * w).exp().mean(-1, True).log1p() + x),
        ("y = relu(x) + clamp(exp(x) - 1, max=0)", lambda x, w: F.celu(x)),
        ("y = relu(x - 1) - relu(1 - x) + relu(x)", lambda x, w: x + x.relu()),
        ("d = abs(x - w); y = 0.5 * clamp(d, max=1) ** 2 + relu(d - 1)", lambda x, w: F.huber_loss(x, w, "none")),
        (
            "y = where(w > 0, relu(x) + softplus(-abs(x)) * 1, relu(x))",
            lambda x, w: F.softplus(x).where(w > 0, x.relu()),
        ),
        ("y = relu(x) + 3 * abs(x)", lambda x, w: x.relu() + 3 * x.abs()),
        ("y = relu(x) - w * relu(-x)", lambda x, w: x.relu() - w * (-x).relu()),
    ],
)
def test_only_corners_that_cancel_leave_pytorchs_rule(formula, function):
    test_ties_and_boundaries_are_pytorchs(formula, function)


def test_an_untaken_arm_does_not_leak_through_a_split():
    forward = operator_for("a, b = split(sqrt(x), -1); y = where(a > 0, a, 0)")
    found = derived_gradients(forward, {"x": np.float32([4, -1, 0, -1])}, {"y": np.float32([1, 1])})
    np.testing.assert_array_equal(found["x"], [0.25, 0, 0, 0])


@pytest.mark.parametrize(
    ("formula", "function", "points"),
    [
        ("y = sigmoid(x)", mpmath.sigmoid, [20, 60, -60]),
        ("y = 1 / (1 + exp(-x))", mpmath.sigmoid, [20, -60, -200]),
        ("y = exp(x) / (1 + exp(x))", mpmath.sigmoid, [20, 200]),
        ("y = x / (1 + exp(-x))", lambda x: x * mpmath.sigmoid(x), [-60, -200, 200]),
        ("y = tanh(x)", mpmath.tanh, [10, -30]),
        ("y = x - tanh(x)", lambda x: x - mpmath.tanh(x), [1e-5]),
        ("y = log(1 + exp(x))", lambda x: mpmath.log1p(mpmath.exp(x)), [200, -60]),
        ("y = log(sigmoid(x))", lambda x: mpmath.log(mpmath.sigmoid(x)), [30, -200]),
        ("y = exp(x) - 1", mpmath.expm1, [-40]),
        ("y = x / (1 + abs(x))", lambda x: x / (1 + abs(x)), [1e9, -1e9]),
        ("y = x / sqrt(1 + x ** 2)", lambda x: x / mpmath.sqrt(1 + x**2), [1e6]),
        ("y = 1e8 / x", lambda x: 1e8 / x, [1e20]),
    ],
)
def test_float32_keeps_its_digits_in_the_tails(formula, function, points):
    backward, x = backward_of(operator_for(formula)), np.float32(points)
    found = reference.evaluate(backward, backward.spec.signatures[0], {"dy": np.ones_like(x), "x": x}, {})["dx"]
    with mpmath.workdps(120):
        expected = [float(mpmath.diff(function, mpmath.mpf(float(point)))) for point in x]
    np.testing.assert_allclose(found, expected, rtol=1e-6, atol=1e-38)


def test_integer_factors_do_not_wrap_in_the_gradient():
    inputs = {"x": {}, "k": {"dtypes": ["uint8"]}, "m": {"dtypes": ["uint8"]}}
    forward = operator_for("y = x * k + x * m + where(x > 0, -x, x * k)", inputs=inputs)
    values = {"x": np.float32([1, -1]), "k": np.uint8([200, 200]), "m": np.uint8([100, 100])}
    np.testing.assert_array_equal(derived_gradients(forward, values, {"y": np.float32([1, 1])})["x"], [299, 500])


def test_each_mode_of_a_derived_gradient_costs_what_it_would_alone():
    arms = ["relu(x)", "x * sigmoid(x)", "erf(x)", "tanh(x)", "sigmoid(x)", "softplus(x)", "exp(x)", "x * x"]
    formula = "y = " + "".join(f"{arm} if m == {number} else " for number, arm in enumerate(arms)) + "x"

    def lengths(formula):
        lowered = lower(backward_of(operator_for(formula, attrs={"m": {"type": "int"}}, socs=["ascend910b"])))
        return [len(program.stages[0].tile.loop) for program in lowered.sweeps[0].programs.values()]

    together = lengths(formula)
    assert len(together) == len(arms) + 1
    assert together[0] == lengths("y = relu(x)")[0]
