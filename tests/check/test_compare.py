"""The comparison has to pass every kernel within the stated accuracy, and fail the faults that tolerances hide."""

from math import inf, nan

import numpy as np
import pytest
from support.formulas import operator_for, operator_from, tensors
from support.random_formulas import Kind, random_spec

from opgen.check.cases import Fill, make_inputs
from opgen.check.compare import first_mismatch, worst_error
from opgen.check.probe import Probe
from opgen.check.values import every_value
from opgen.chips import Soc
from opgen.dtypes import DType
from opgen.emit import expectation
from opgen.emit.expectation import stable_form
from opgen.emit.sample_attrs import odd_attrs
from opgen.language import operations
from opgen.oracle import accuracy
from opgen.oracle.bounds import allowed_outputs
from opgen.oracle.reference import Call, evaluate


def mismatch(operator, inputs, y, **options):
    signature = operator.spec.signatures[0]
    return first_mismatch(operator, signature, inputs, {}, {"y": np.asarray(y, signature.outputs[0].numpy)}, **options)


@pytest.mark.parametrize(
    ("x", "y", "error"),
    [([0.25, 4], [0.5, 8], 0), ([0.25, 4], [0.75, 8], 0.25), ([0.25, 4], [0.5, 9], 0.125), ([nan], [nan], None)],
)
def test_the_worst_error_is_relative_above_one_and_only_of_numbers(x, y, error):
    operator = operator_from("{op: Twice, dtypes: [float32], inputs: x, outputs: y, formula: y = 2 * x}")
    assert worst_error(operator, operator.spec.signatures[0], {"x": np.float32(x)}, {}, {"y": np.float32(y)}) == error


def result(operator, inputs):
    signature = operator.spec.signatures[0]
    return evaluate(stable_form(operator, signature), signature, inputs, {})["y"]


@pytest.mark.parametrize(
    ("formula", "faulty", "dtype"),
    [
        ("y = x / round_io(abs(x) + 1)", "y = x / (abs(x) + 1)", "float16"),
        ("y = x / round_io(abs(x) + 1)", "y = x / (abs(x) + 1)", "bfloat16"),
        ("y = where(abs(x) <= 0.5, 0, x)", "y = where(abs(x) > 0.5, x, 0)", "float16"),
        ("y = where(abs(x) <= 0.5, 0, x)", "y = where(abs(x) < 0.5, 0, x)", "bfloat16"),
        ("y = where(abs(x) <= 0.3, 0, x)", "y = where(abs(x) <= round_io(0.3), 0, x)", "float16"),
        ("y = max(x, 0)", "y = where(x > 0, x, 0)", "float16"),
        ("y = where(x > 20, x, exp(x))", "y = (x > 20) * x + (x <= 20) * exp(x)", "float16"),
        ("y = log(1 + exp(x))", "y = log(1 + max(exp(x), 0))", "bfloat16"),
        ("y = sigmoid(x)", "y = sigmoid(max(x, -60))", "bfloat16"),
        ("y = x * 1.702", "y = x * round_io(1.702)", "float16"),
        ("y = x * x * 0 + 1", "y = 1", "float16"),
    ],
)
def test_a_slightly_different_formula_fails(formula, faulty, dtype):
    operator = operator_for(formula, dtype)
    inputs = {"x": every_value(operator.spec.dtypes[0])}
    assert mismatch(operator, inputs, result(operator, inputs)) is None
    assert mismatch(operator, inputs, result(operator_for(faulty, dtype), inputs))


@pytest.mark.parametrize(
    ("formula", "dtype", "x", "allowed", "wrong"),
    [
        ("y = sqrt(x)", "float16", 2, [1.4140625], [1.4150390625]),
        ("y = x + 0.1", "float32", 1, [1.1], [1.1000001, 1.0999999]),
        ("y = exp(x)", "float32", 1, [2.7182817, 2.718282], [2.7182825, nan]),
        ("y = exp(x)", "float32", -100, [0, 3.8e-44], [1e-38]),
        ("y = x * 1", "float32", 1e-40, [1e-40], [0]),
        ("y = 1 / x", "float32", -0.0, [-inf], [inf, 0]),
        ("y = x * x - 1", "float32", 1 + 2**-12, [2**-11, 2**-11 + 2**-24], [2**-11 + 2**-22]),
        ("y = x * x - 1 > 0.00048828125", "float32", 1 + 2**-12, [0], [1]),
        ("y = x * x - 3e38", "float32", 2e19, [inf, 1e38], [nan, 0]),
        ("y = where(exp(x) > 2.7182817, 1, 2)", "float32", 1, [1, 2], [0, nan]),
        ("y = x * sigmoid(x)", "float32", -75, [0, -2.0089777e-31], [-2.1e-31]),
        ("y = x + 1", "int32", 2**24, [2**24 + 1], [2**24]),
        ("y = x / amax(abs(x), -1)", "float32", 1e38, [1], [0]),
        ("y = sin(x * exp(x - x))", "float32", np.pi / 2, [1], [1.00001, 0.99999]),
        ("y = x ** 2", "float32", -3, [9], [-9, nan]),
        ("y = x ** 1.5", "float32", -3, [nan], [5.196152, -5.196152]),
    ],
)
def test_what_one_element_may_be(formula, dtype, x, allowed, wrong):
    operator = operator_for(formula, dtype)
    inputs = tensors(operator, x=[x])
    assert [mismatch(operator, inputs, [y]) for y in allowed] == [None] * len(allowed)
    assert all(mismatch(operator, inputs, [y]) for y in wrong)


def test_a_sum_may_be_pairwise_but_may_not_lose_a_term():
    operator = operator_for("y = sum(x, -1)")
    x = np.random.default_rng(0).random((1, 20000), np.float32) + np.float32(0.5)
    assert mismatch(operator, {"x": x}, x.sum(-1, keepdims=True)) is None
    assert mismatch(operator, {"x": x}, x[:, 1:].sum(-1, keepdims=True))
    assert mismatch(operator, tensors(operator, x=[3e38, 3e38, -3e38]), [inf]) is None
    assert mismatch(operator, tensors(operator, x=[1, inf, -inf]), [inf])


def test_a_failure_names_the_place_the_inputs_and_both_values():
    operator = operator_for("y = x + z", "float16", inputs=["x", "z"])
    inputs = tensors(operator, x=[[1, 2], [3, 4]], z=[[1, 1], [0.5, 1]])
    assert mismatch(operator, inputs, [[2, 3], [9, 5]]) == (
        "y[1, 0] is 9.0, expected 3.5 for x = 3.0, z = 0.5; 1 of 4 elements differ"
    )
    assert mismatch(operator, inputs, [2, 3, 3.5, 5]) == "y is float16 [4], expected float16 [2, 2]"


def test_a_fault_after_the_first_period_is_found():
    operator = operator_for("y = -x")
    x = np.resize(np.arange(7, dtype=np.float32), 100)
    y = -x
    assert mismatch(operator, {"x": x}, y, period=7) is None
    y[99] = 5
    assert mismatch(operator, {"x": x}, y, period=7) == "y[99] is 5.0, expected -1.0 for x = 1.0"


class SloppyCall(Call):
    """A device that uses its freedom at random: it flushes, is an ulp off, and adds in float32 from either end."""

    def step(self, node, args, real=np.float32):
        rng = np.random.default_rng(node.index)
        if node.op == "sum":
            return self.folded(node, lambda terms, axes: [np.flip(terms[0], axes).sum(axes, keepdims=True)], *args)[0]
        if node in self.host_terms or node.op not in operations.FLOAT_FUNCTIONS | {"div", "pow"}:
            return super().step(node, args, real)

        def flushed(value):
            return np.where((np.abs(value) < 2**-126) & (rng.random(value.shape) < 0.5), value * 0, value)

        value = super().step(node, [flushed(args[0]), *args[1:]], real)
        nudged = np.nextafter(value, rng.choice(np.array([-inf, inf], np.float32), value.shape))
        is_ordinary = np.isfinite(value) & np.isfinite(nudged) & (value != 0) & (np.frexp(np.abs(value))[0] != 0.5)
        return flushed(np.where(is_ordinary, nudged, value))


@pytest.mark.parametrize("kind", Kind)
def test_any_device_within_the_stated_accuracy_passes(kind):
    for seed in range(60):
        operator = operator_from(random_spec(seed, kind))
        signature = operator.spec.signatures[0]
        stable = stable_form(operator, signature)
        probe = Probe(operator, None, Soc.ASCEND950, signature)
        for fill, attrs in zip(Fill, [None, None, *odd_attrs(operator), None, None, None], strict=False):
            case = probe.along_axis("", 150, 5, 1, attrs, fill=fill)
            inputs = make_inputs(operator, signature, case)
            sloppy = SloppyCall(stable, signature, inputs, case.attrs).outputs()
            for outputs in (sloppy, evaluate(stable, signature, inputs, case.attrs)):
                assert first_mismatch(operator, signature, inputs, case.attrs, outputs) is None, operator.spec.source


def test_a_reciprocal_that_was_flushed_is_refused():
    operator, inputs = operator_for("y = x / amax(x, -1)"), {"x": np.float32([1e38, 5e37])}
    assert mismatch(operator, inputs, [1, 0.5]) is None
    assert mismatch(operator, inputs, [0, 0]) is not None


def test_ulps_follow_the_dtype():
    values = np.array([0, 2**-20, 1, 1.99, -2])
    assert accuracy.ulp(values, DType.FLOAT16).tolist() == [2**-24, 2**-24, 2**-10, 2**-10, 2**-9]


@pytest.mark.parametrize(
    ("formula", "x", "true"),
    [
        ("y = log(1 + exp(x))", [-60, -20, 0, 200, 1e38], [np.exp(-60), np.log1p(np.exp(-20)), np.log(2), 200, 1e38]),
        ("y = log(sum(exp(x), -1))", [[200, 200], [-200, -300], [1, 1]], [[200 + np.log(2)], [-200], [1 + np.log(2)]]),
        ("y = (exp(x) - exp(-x)) / (exp(x) + exp(-x))", [1e-10, 1, 200, -1e30], [1e-10, np.tanh(1), 1, -1]),
    ],
)
def test_a_form_that_overflows_or_cancels_is_held_to_its_true_value(formula, x, true):
    operator = operator_for(formula)
    inputs, true = tensors(operator, x=x), np.float32(true)
    assert allowed_outputs(Call(operator, operator.spec.signatures[0], inputs, {}))["y"].admits(true).all()
    assert mismatch(operator, inputs, true) is None
    for is_changed in np.eye(true.size, dtype=bool):
        for factor in (0, 1.0001, inf, nan):
            assert mismatch(operator, inputs, np.where(is_changed.reshape(true.shape), factor, 1) * true)


def test_a_kernel_from_a_wrong_rewrite_fails(monkeypatch):
    operator, wrong = operator_for("y = log(1 + exp(x))"), operator_for("y = softplus(1.001 * x)")
    inputs = tensors(operator, x=[1])
    monkeypatch.setattr(expectation, "stable_form", lambda *_: wrong)
    assert mismatch(operator, inputs, result(wrong, inputs))
