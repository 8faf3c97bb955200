"""The sample calls, and the values of the example and the kernel test."""

import numpy as np
import pytest
from support.formulas import operator_for, operator_from
from support.random_formulas import Kind, random_spec

from opgen.emit import samples
from opgen.emit.refusals import refused_attrs, refused_shapes
from opgen.emit.sample_values import sample_values
from opgen.oracle import reference
from opgen.space import shapes


def values_for(formula, dtype="float32", **keys):
    operator = operator_for(formula, dtype, **keys)
    return sample_values(operator, operator.spec.signatures[0], 56)


@pytest.mark.parametrize("kind", Kind)
def test_any_formula_gets_a_valid_call(kind):
    for seed in range(20):
        operator = operator_from(random_spec(seed, kind))
        values = sample_values(operator, operator.spec.signatures[0], 56, extremes=True)
        call = values.call
        common = shapes.common_shape(operator, call.inputs, call.attrs)
        assert call.inputs == shapes.input_shapes(operator, common, call.attrs)
        assert call.outputs == {name: tensor.shape for name, tensor in values.outputs.items()}
        assert all((errors >= 0).all() for errors in values.errors.values())


@pytest.mark.parametrize("formula", ["y = log(x)", "y = erfinv(x)", "y = log(x - 1)", "y = sqrt(1 - x * x)"])
def test_inputs_stay_within_the_formulas_domain(formula):
    values = values_for(formula)
    assert np.isfinite(values.outputs["y"]).all()
    assert (values.errors["y"] <= 1e-3 * (1 + np.abs(values.outputs["y"]))).all()


@pytest.mark.parametrize(
    ("formula", "faulty", "dtype"),
    [
        ("y = 30 * tanh(x / 30)", "y = 30 * tanh(min(x / 30, 1))", "float32"),
        ("y = 30 * tanh(x / 30)", "y = 30 * tanh(max(x / 30, -5))", "float32"),
        ("y = tanh(1e4 * x)", "y = sign(x)", "float32"),
        ("y = sigmoid(x - 500)", "y = sigmoid(max(x - 500, -20))", "float32"),
        ("y = log(1 + exp(x))", "y = log(max(1 + exp(x), 0))", "float32"),
        ("y = where(x * x + 3 > 1000, 1, x)", "y = x", "float16"),
        ("y = where(2 * x > 40, 0, x)", "y = where(2 * x >= 40, 0, x)", "float32"),
        ("y = where(x > 1000, 0, x)", "y = where(x > 1001, 0, x)", "int32"),
        ("y = where(z > 0, x, erf(x / 90))", "y = where(z > 0, x, erf(min(x / 90, 2)))", "float32"),
        ("y = where(x - z > 300, 0, x)", "y = x", "float32"),
        ("a, b = split(x, -1); y = a * tanh(b / 50)", "a, b = split(x, -1); y = a * tanh(min(b / 50, 2))", "float32"),
        ("y = x * min(sum(x, -1), 5000)", "y = x * sum(x, -1)", "float32"),
    ],
)
def test_the_inputs_reach_each_branch_and_range(formula, faulty, dtype):
    inputs = ["x", "z"] if "z" in formula else ["x"]
    values, wrong = values_for(formula, dtype, inputs=inputs), operator_for(faulty, dtype, inputs)
    found = reference.evaluate(wrong, wrong.spec.signatures[0], values.inputs, {})["y"]
    assert (np.abs(found.astype(np.float64) - values.outputs["y"]) > values.errors["y"]).any()


def test_a_result_that_hangs_on_the_last_bit_may_be_on_either_side():
    values = values_for("y = floor(exp(log(abs(x) * 16)))")
    assert values.errors["y"].max() >= 1


def test_required_attrs_get_accepted_values_and_limits_get_refused_ones():
    attrs = {
        "big": {"type": "float", "min": 1e20},
        "count": {"type": "int", "max": -4},
        "mode": {"type": "string", "choices": ["unknown", "b"]},
    }
    operator = operator_for("y = x * big + count if mode == 'b' else x", attrs=attrs)
    assert samples.sample_attrs(operator) == {"big": pytest.approx(1e20), "count": -4, "mode": "unknown"}
    low, high, unlisted = (refusal.call.attrs for refusal in refused_attrs(operator))
    assert np.float32(low["big"]) < np.float32(1e20)
    assert (high["count"], unlisted["mode"]) == (-3, "unknown1")


def test_the_sample_shape_has_a_fixed_axis():
    operator = operator_for("y = x - amax(x, -4)")
    assert samples.small_shape(operator) == (2, 1, 2, 4)


def test_the_sample_shape_leaves_rows_beside_a_set_of_axes():
    assert samples.small_shape(operator_for("y = sum(x, (-1, -2))")) == (3, 2, 4)
    assert samples.small_shape(operator_for("y = sum(x, (0, 2, 3))")) == (2, 3, 2, 4)


def test_sample_attrs_name_no_axis_twice():
    attrs = {name: {"type": "axis"} for name in "ab"}
    assert samples.sample_attrs(operator_for("y = sum(x, (a, b))", attrs=attrs)) == {"a": -1, "b": -2}


def test_a_list_attr_is_as_long_as_the_formula_reads():
    operator = operator_for("y = x * w[2]", attrs={"w": {"type": "int", "list": True, "min": 1}})
    assert samples.sample_attrs(operator) == {"w": (2, 2, 2)}
    assert samples.other_attrs(operator) == {"w": (3, 4, 5)}
    assert [refusal.call.attrs["w"] for refusal in refused_attrs(operator)] == [(2, 2, 0), (2, 2)]


def test_a_reduced_input_follows_the_trailing_one():
    inputs = {"x": {}, "rstd": {"shape": "reduced"}, "gamma": {"shape": "trailing"}}
    operator = operator_for("y = x * rstd - mean(x * gamma, axes(gamma))", inputs=inputs)
    assert samples.wide_trailing_call(operator).inputs == {"x": (3, 2, 4), "rstd": (3, 1, 1), "gamma": (2, 4)}
    assert samples.dropped_axes_call(operator).inputs == {"x": (2, 4), "rstd": (2,), "gamma": (4,)}
    misfits = {each.label: each.call.inputs[each.misfit] for each in refused_shapes(operator) if each.misfit}
    assert misfits == {
        "WrongShapeOfInput1": (2, 3),
        "UnreducedShapeOfInput1": (2, 4),
        "WrongShapeOfInput2": (6,),
        "TooManyAxesOfInput2": (1, 2, 4),
    }


def test_a_set_of_axes_is_refused_out_of_range_and_with_a_repeat():
    operator = operator_for("y = sum(x, dims)", attrs={"dims": {"type": "axes"}})
    refused = {each.label: each.call.attrs["dims"] for each in refused_shapes(operator) if "Axis" in each.label}
    assert refused == {"Axis0AboveRank": (2,), "Axis0BelowRank": (-3,), "Axis0Repeated": (0, -2)}


def test_a_gradient_has_the_shape_of_its_absent_input():
    inputs = {"x": {}, "gamma": {"shape": "trailing", "optional": True}}
    operator = operator_for("y = sum_to(x, gamma)", inputs=inputs)
    values = sample_values(operator, operator.spec.signatures[0], 8, absent=["gamma"])
    assert values.call.outputs == {"y": values.outputs["y"].shape} == {"y": ()}


def test_an_output_that_follows_an_absent_input_has_its_first_dtype():
    spec = operator_from(
        "op: Follow\ndtypes: [float16]\ninputs: {x: {}, g: {optional: true, dtypes: [same, float32]}}\n"
        "outputs: {y: {dtype_of: g}}\nformula: y = x * g if present(g) else x\n"
    ).spec
    assert [samples.has_dtypes(spec, each, ["x"]) for each in spec.signatures] == [True, False]
    assert all(samples.has_dtypes(spec, each, ["x", "g"]) for each in spec.signatures)
    assert samples.plain_signature(spec) == spec.signatures[0]
