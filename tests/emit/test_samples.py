"""The sample calls and the example's expected values, against the NumPy reference."""

import math

import numpy as np
import pytest
from support.formulas import operator_for, operator_from
from support.random_formulas import random_spec

from opgen.emit import samples
from opgen.emit.sample_values import sample_values
from opgen.oracle import reference
from opgen.space import shapes
from opgen.space.operator import Pattern


@pytest.mark.parametrize("pattern", Pattern)
def test_expected_values_agree_with_the_reference(pattern):
    for seed in range(60):
        operator = operator_from(random_spec(seed, pattern))
        signature, call = operator.spec.signatures[0], samples.sample_call(operator)
        common = samples.small_shape(operator)
        assert call.inputs == shapes.input_shapes(operator, common, call.attrs)
        assert call.outputs == shapes.output_shapes(operator, common, call.attrs)

        values = sample_values(operator, signature, call)
        inputs = {
            name: np.array(values.inputs[name], dtype.numpy).reshape(shape)
            for (name, shape), dtype in zip(call.inputs.items(), signature.inputs, strict=True)
        }
        for name, result in reference.evaluate(operator, signature, inputs, call.attrs).items():
            tolerance = values.tolerances[name]
            np.testing.assert_allclose(
                result.astype(np.float64).ravel(),
                np.array(values.outputs[name], np.float64),
                rtol=tolerance,
                atol=tolerance,
                err_msg=f"seed {seed}: {operator.spec.formula.text}",
            )


@pytest.mark.parametrize("formula", ["y = log(x)", "y = erfinv(x)", "y = log(x - 1)", "y = sqrt(1 - x * x)"])
def test_inputs_stay_within_the_formulas_domain(formula):
    operator = operator_for(formula)
    values = sample_values(operator, operator.spec.signatures[0], samples.sample_call(operator))
    assert all(map(math.isfinite, values.outputs["y"]))
    assert values.tolerances["y"] == 1e-4


def test_a_result_that_hangs_on_the_last_bit_gets_a_wider_tolerance():
    operator = operator_for("y = floor(exp(log(abs(x) * 16)))")
    values = sample_values(operator, operator.spec.signatures[0], samples.sample_call(operator))
    assert values.tolerances["y"] > 0.1


def test_required_attrs_get_accepted_values_and_limits_get_refused_ones():
    attrs = {
        "big": {"type": "float", "min": 1e20},
        "count": {"type": "int", "max": -4},
        "mode": {"type": "string", "choices": ["unknown", "b"]},
    }
    operator = operator_for("y = x * big + count if mode == 'b' else x", attrs=attrs)
    assert samples.sample_attrs(operator) == {"big": pytest.approx(1e20), "count": -4, "mode": "unknown"}
    low, high, unlisted = (refusal.call.attrs for refusal in samples.refused_attrs(operator))
    assert np.float32(low["big"]) < np.float32(1e20)
    assert (high["count"], unlisted["mode"]) == (-3, "unknown1")


def test_the_sample_shape_has_a_fixed_axis():
    operator = operator_for("y = x - amax(x, -4)")
    assert samples.small_shape(operator) == (2, 1, 2, 4)
