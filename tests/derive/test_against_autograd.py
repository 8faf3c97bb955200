"""Derived gradients against torch.autograd of PyTorch's own operators."""

import numpy as np
import pytest
from support.formulas import operator_for, operator_from
from support.gradients import (
    autograd,
    autograd_of_formula,
    backward_inputs,
    backward_of,
    check_gradients,
    derived_gradients,
    random_call,
    torch,
)
from support.kernels import BACKENDS, bundled, probing, write_operator
from support.random_formulas import Kind, random_spec

from opgen.dtypes import DType
from opgen.emit.samples import sample_attrs
from opgen.errors import InputError
from opgen.language import operations
from opgen.lower import lower
from opgen.resources import bundled_specs

F = torch.nn.functional
# The rest of the catalogue repeats these forms, or is not differentiated.
DERIVED = [name for name, path in bundled_specs().items() if path.parent.name == "activation"]
DERIVED.remove("gelu_quant")  # It joins gelu_v2 and dynamic_quant, in many variants.
DERIVED += ["add_rms_norm", "batch_norm_v3", "dynamic_quant", "layer_norm_v3", "mse_loss", "rms_norm", "rms_norm_grad"]


def gated(activation, dim):
    return lambda x: activation(x.chunk(2, dim)[0]) * x.chunk(2, dim)[1]


CASES = [
    ("softmax_v2", {"axes": -1}, lambda x: x.softmax(-1)),
    ("swi_glu", {"dim": -1}, gated(F.silu, -1)),
    ("gelu_v2", {"approximate": "none"}, F.gelu),
    ("log_softmax_v2", {"axes": 1}, lambda x: x.log_softmax(1)),
    ("softmax_v2", {"axes": 0}, lambda x: x.softmax(0)),
    ("swi_glu", {"dim": 1}, gated(F.silu, 1)),
    ("gelu_v2", {"approximate": "tanh"}, lambda x: F.gelu(x, approximate="tanh")),
    ("celu_v2", {"alpha": 0.75}, lambda x: F.celu(x, 0.75)),
    ("elu", {"alpha": 1.5}, lambda x: F.elu(x, 1.5)),
    ("erfinv", {}, torch.erfinv),
    ("gelu", {}, lambda x: F.gelu(x, approximate="tanh")),
    ("gelu_mul", {}, gated(F.gelu, -1)),
    ("glu", {"dim": 0}, lambda x: F.glu(x, 0)),
    ("hard_shrink", {"lambd": 1.0}, lambda x: F.hardshrink(x, 1.0)),
    ("hard_sigmoid", {}, F.hardsigmoid),
    ("hard_swish", {}, F.hardswish),
    ("leaky_relu", {"negative_slope": 0.25}, lambda x: F.leaky_relu(x, 0.25)),
    ("log_sigmoid", {}, F.logsigmoid),
    ("mish", {}, F.mish),
    ("relu", {}, F.relu),
    ("relu6", {}, F.relu6),
    ("selu", {}, F.selu),
    ("sigmoid", {}, torch.sigmoid),
    ("softplus_v2", {"beta": 2.0, "threshold": 5.0}, lambda x: F.softplus(x, 2, 5)),
    ("softshrink", {"lambd": 1.0}, lambda x: F.softshrink(x, 1.0)),
    ("softsign", {}, F.softsign),
    ("squared_relu", {}, lambda x: F.relu(x) ** 2),
    ("swish", {}, F.silu),
]
NAMES = [case[0] for case in CASES]


def call_and_gradient(forward, attrs, function):
    inputs, seeds = random_call(forward, attrs, scale=0.99 if function is torch.erfinv else 8)
    (output,) = seeds
    (gradient,) = autograd(lambda leaves: {output: function(*leaves.values())}, inputs, seeds).values()
    return inputs, seeds, gradient


def check_against_the_formula(forward, attrs=None, absent=()):
    inputs, seeds = random_call(forward, attrs)
    inputs = {name: value for name, value in inputs.items() if name not in absent}
    found = derived_gradients(forward, inputs, seeds, attrs)
    return check_gradients(found, autograd_of_formula(forward, inputs, seeds, attrs))


@pytest.mark.parametrize(("name", "attrs", "function"), CASES, ids=NAMES)
def test_the_formula_is_pytorchs_gradient(name, attrs, function):
    forward = bundled(name)
    inputs, seeds, expected = call_and_gradient(forward, attrs, function)
    (found,) = derived_gradients(forward, inputs, seeds, attrs).values()
    np.testing.assert_allclose(found, expected, rtol=2e-6, atol=1e-6)


@pytest.mark.parametrize("number", range(4), ids=NAMES.__getitem__)
def test_the_kernel_gives_pytorchs_gradient(number, tmp_path):
    name, attrs, function = CASES[number]
    forward = bundled(name)
    backward = backward_of(forward)
    inputs, seeds, expected = call_and_gradient(forward, attrs, function)
    with probing(backward, write_operator(backward, tmp_path), BACKENDS[number % 2], DType.FLOAT32) as probe:
        run = probe.simulated.run(backward_inputs(forward, inputs, seeds, attrs), attrs)
    (found,) = run.outputs.values()
    np.testing.assert_allclose(found, expected, rtol=1e-5, atol=1e-5)


@pytest.mark.parametrize("function", sorted(operations.UNARY_FUNCTIONS))
def test_every_function_has_a_derivative(function):
    offset = 2.1 if function == "acosh" else 0.1
    assert check_against_the_formula(operator_for(f"y = x * {function}(0.4 * x + {offset})")) > 20


@pytest.mark.parametrize(
    "formula",
    [
        "y = atan2(x, w) + fmod(3 * x, w) + 2 * (3 * x % w) + x * (x // w) + copysign(x, w)",
        "y = digamma(5 * x) * lgamma(4 * w)",
        "y = x ** w + 2 ** x + w ** -2 + x ** 1 + w ** 0",
        "y = x / (1 + exp(-w)) + w * exp(x) / (exp(x) + 1)",
        "y = x - tanh(x) + w / sqrt(w * w + 3) + x / (x + 5)",
        "y = max(x, 0) + log1p(exp(-abs(x))) + (min(w, 0) - log1p(exp(-abs(w))))",
        "y = where(x > 0, log(x * w + 9), 0) + where(w > 1, sqrt(x * w + 9), 0) - where(w < x, x * w + 9, w)",
        "c = x - mean(x, -1); y = c * rsqrt(mean(c * c, -1) + 0.01) * w",
        "y = x * rsqrt(mean(x ** 2, 1) + 1e-6) + mean(w, 1)",
        "m = amax(x, 0); y = m + log(sum(exp(x - m) * w * w, 0))",
        "m = amax(x, 0); y = log(sum(exp(x - m), 0)) * w",
        "e = exp((x - amax(x, 1)) / 0.7); r = 1 / sum(e, 1); y = log(r * e) * w",
        "e = exp((x - amax(x, 1)) * w); y = e / sum(e, 1)",
        "e = where(w > -1.5, exp(x - amax(x, -1)), 0); y = e / sum(e, -1)",
        "y = sum(x - amin(w, -1), -1)",
        "y = mean(x * w, -1)",
        "y = sum(x * w, -1)",
        "y = where(w > 0, mean(x, -1), 0)",
        "a, b = split(x, 1); y = a + b",
        "a, b = split(x, 1); y = a * b + w",
        "a, b = split(exp(x) * w, 1); y = where(a > 0, b, 0)",
        "a, b = split(x, 0); y = concat(b * w, a, 0) * x",
        "y = where(concat(x, w, -1) > 0, tanh(concat(w, x * w, -1)), 0)",
        "a, b = split(x, 0); y = floor(a) * w",
        "a, b = split(x, 1, interleaved=True); y = concat(-b * w, a, 1, interleaved=True) * x",
    ],
)
def test_formulas_of_two_inputs(formula):
    forward = operator_for(formula, inputs=["x", "w"])
    lower(backward_of(forward))
    assert check_against_the_formula(forward) > 60


@pytest.mark.parametrize("name", DERIVED)
def test_a_bundled_spec_is_derived_or_refused_at_its_port(name):
    forward = bundled(name)
    try:
        backward = backward_of(forward)
    except InputError as error:
        ports = {port.position for port in (*forward.spec.inputs, *forward.spec.outputs)}
        assert {problem.position for problem in error.problems} <= ports
        return
    lower(backward)
    assert check_against_the_formula(forward, sample_attrs(forward))


@pytest.mark.parametrize("kind", Kind)
def test_random_formulas(kind):
    compared = 0
    for seed in range(60):
        forward = operator_from(random_spec(seed, kind))
        optional = [port.name for port in forward.spec.inputs if port.optional]
        try:
            compared += sum(check_against_the_formula(forward, absent=absent) for absent in {(), tuple(optional)})
        except InputError as error:
            assert all("never a float" in problem.message for problem in error.problems), seed
    assert compared > 1000
