"""The oracle and golden.py against NumPy, for sets of axes and inputs that repeat."""

import numpy as np
import pytest
from support.formulas import operator_for
from support.operators import write_files

from opgen.check.compare import first_mismatch
from opgen.check.golden import load_golden
from opgen.emit import unit_tests
from opgen.emit.context import Context, Style
from opgen.emit.latex import display_formula
from opgen.oracle.precise import evaluate_precisely
from opgen.oracle.reference import evaluate

ATTRS = {
    "dims": {"type": "axes", "default": [0, 2]},
    "keep": {"type": "bool", "default": False},
    "mode": {"type": "string", "default": "mean"},
    "taps": {"type": "float", "list": True, "default": [0.5, 3.0]},
}
PORTS = {
    "x": ({}, (2, 3, 4, 6)),
    "b": ({"shape": "broadcast"}, (3, 1, 6)),
    "g": ({"shape": "trailing"}, (4, 6)),
    "w": ({"shape": "vector", "axis": 1}, (3,)),
    "r": ({"shape": "reduced", "axis": -1}, (2, 3, 4)),
    "s": ({"shape": "scalar_or_same"}, (1,)),
}
_RNG = np.random.default_rng(0)
INPUTS = {name: _RNG.uniform(0.5, 2, shape).astype(np.float32) for name, (_, shape) in PORTS.items()}
x, b, g, w, r, s = (tensor.astype(np.float64) for tensor in INPUTS.values())
LOSS = "l = x - tanh(x); y = 2 * (l if mode == 'none' else (mean(l) if mode == 'mean' else sum(l, dims)))"
loss = 2 * (x - np.tanh(x))
CASES = [
    ("y = x * r * g + w", {}, {}, x * r[..., None] * g + w[:, None, None]),
    ("y = sum(x, dims)", {"keepdims": "keep"}, {}, x.sum((0, 2))),
    ("y = sum(x, dims)", {"keepdims": "keep"}, {"keep": True, "dims": ()}, x.sum(keepdims=True)),
    ("y = mean(sum(x, -1))", {}, {}, x.sum(-1).mean()),
    ("y = sum(s, (0, -1))", {}, {}, np.full((1, 3, 4, 1), 12 * s)),
    ("y = sum(b * 2)", {}, {}, 2 * b.sum()),
    ("y = amax(x * g, axes(g))", {}, {}, (x * g).max((2, 3), keepdims=True)),
    ("y = mean(x, others(1))", {"keepdims": False}, {}, x.mean((0, 2, 3))),
    ("y = logsumexp(x, axes_from(2))", {}, {}, np.log(np.exp(x).sum((2, 3), keepdims=True))),
    ("y = var(x, dims, correction=1)", {}, {}, x.var((0, 2), ddof=1, keepdims=True)),
    ("y = sum_to(x * b, b)", {}, {}, (x * b).sum(0).sum(1, keepdims=True)),
    ("y = sum_to(x, g) / size()", {}, {}, x.sum((0, 1)) / x.size),
    ("y = sum_to(x, r)", {}, {}, x.sum(-1)),
    ("y = sum_to(x, w)", {}, {}, x.sum((0, 2, 3))),
    ("y = expand_as(sum(x, 0), x) * taps[1]", {}, {}, np.broadcast_to(3 * x.sum(0), x.shape)),
    (LOSS, {}, {}, loss.mean()),
    (LOSS, {}, {"mode": "none"}, loss),
    (LOSS, {}, {"mode": "sum"}, loss.sum((0, 2), keepdims=True)),
    ("p, q = split(x, -1); y = concat(-q, p, -1) * b", {}, {}, np.concatenate([-x[..., 3:], x[..., :3]], -1) * b),
    ("p, q = split(b, -1); u, v = split(x, -1); y = u * sum(p)", {}, {}, x[..., :3] * b[..., :3].sum()),
]


def case_operator(formula, options):
    ports = {name: port for name, (port, _) in PORTS.items() if "split" not in formula or name in "xb"}
    operator = operator_for(formula, inputs=ports, outputs={"y": options}, attrs=ATTRS)
    return operator, {name: INPUTS[name] for name in ports}


@pytest.mark.parametrize(("formula", "options", "attrs", "expected"), CASES)
def test_the_oracle_agrees_with_numpy(formula, options, attrs, expected):
    operator, inputs = case_operator(formula, options)
    call = (operator, operator.spec.signatures[0], inputs, attrs)
    for found in (evaluate(*call)["y"], evaluate_precisely(*call)["y"]):
        assert found.shape == np.shape(expected)
        np.testing.assert_allclose(found, expected, rtol=1e-5)
    assert first_mismatch(*call, evaluate(*call)) is None
    assert first_mismatch(*call, {"y": np.asarray(expected * 1.001, np.float32)})


@pytest.mark.parametrize(("formula", "options", "attrs", "expected"), CASES)
def test_golden_agrees_with_numpy(formula, options, attrs, expected, tmp_path):
    operator, inputs = case_operator(formula, options)
    write_files(unit_tests.golden_file(Context(operator, Style()), unit_tests.golden_view(operator)), tmp_path)
    found = load_golden(tmp_path / unit_tests.GOLDEN, "sample")(*inputs.values(), **attrs)
    assert (found.dtype, found.shape) == (np.float32, np.shape(expected))
    np.testing.assert_allclose(found, expected, rtol=1e-5)


def test_a_sum_of_integers_over_several_axes_is_exact():
    operator = operator_for("y = sum(x)", "int32")
    inputs = {"x": np.array([[2**24, 1], [1, 1]], np.int32)}
    assert evaluate(operator, operator.spec.signatures[0], inputs, {})["y"] == 2**24 + 3


def test_the_mean_of_nothing_is_one_nan_though_the_other_arm_is_empty():
    operator = operator_for(LOSS, attrs=ATTRS)
    call = (operator, operator.spec.signatures[0], {"x": np.zeros((0, 2, 3), np.float32)}, {})
    assert first_mismatch(*call, {"y": np.asarray(np.nan, np.float32)}) is None


def test_sets_of_axes_in_latex():
    operator, _ = case_operator("y = sum_to(x, g) * taps[0] / size(axes(g)) + mean(x, (0, 1)) + sum(x)", {})
    text = display_formula(operator.graph).replace(r"\left", "").replace(r"\right", "").replace(r"\mathrm", "")
    assert (
        r"\frac{{sum\_to}(x, g) \cdot {\mathit{taps}}_{0}}{{size}_{{axes}(g)}()} + {mean}_{0, 1}(x) + {sum}(x)" in text
    )
