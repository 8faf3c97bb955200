"""Gradients of every kind of input, against torch.autograd of PyTorch's own operators."""

import numpy as np
import pytest
from support.formulas import operator_for
from support.gradients import autograd, backward_inputs, backward_of, check_gradients, derived_gradients, torch
from support.kernels import BACKENDS, probing, write_operator

from opgen.derive.ports import plan_ports
from opgen.dtypes import DType
from opgen.emit import GRAPH_MODE
from opgen.lower import lower
from opgen.space.shapes import CallShapes

F = torch.nn.functional
TRAILING, BROADCAST, CHANNELS = {"shape": "trailing"}, {"shape": "broadcast"}, {"shape": "vector", "axis": 1}
REDUCTION = {"reduction": {"type": "string", "default": "mean", "choices": ["none", "mean", "sum"]}}
REDUCED = 'y = l if reduction == "none" else (mean(l) if reduction == "mean" else sum(l))'

RMS_NORM = operator_for(
    "rstd = rsqrt(mean(x * x, axes(gamma)) + 1e-6); y = x * rstd * gamma",
    inputs={"x": {}, "gamma": TRAILING},
    outputs=["y", "rstd"],
)
LAYER_NORM = operator_for(
    "mean = mean(x, axes(gamma)); rstd = 1 / sqrt(var(x, axes(gamma), correction=0) + 1e-5)\n"
    "y = (x - mean) * rstd * gamma + beta",
    inputs={"x": {}, "gamma": TRAILING, "beta": TRAILING},
    outputs=["y", "mean", "rstd"],
)
BATCH_NORM = operator_for(
    "m = mean(x, others(1)); y = (x - m) / sqrt(var(x, others(1), ddof=0) + 1e-5) * w + b; run = 0.9 * run + 0.1 * m",
    inputs={"x": {}, "w": CHANNELS, "b": CHANNELS, "run": CHANNELS},
    outputs=["y", "run"],
)
MSE = operator_for(f"l = (x - t) ** 2; {REDUCED}", inputs={"x": {}, "t": BROADCAST}, attrs=REDUCTION)
CROSS_ENTROPY = operator_for(
    f"l = -sum(p * log_softmax(x, -1), -1); {REDUCED}",
    inputs=["x", "p"],
    outputs={"y": {"keepdims": False}},
    attrs=REDUCTION,
)
ROTARY = operator_for(
    "a, b = split(x, -1); y = concat(a * c - b * s, b * c + a * s, -1)",
    inputs={"x": {}, "c": BROADCAST, "s": BROADCAST},
)


def rms_norm(x, gamma):
    return F.rms_norm(x, gamma.shape, gamma, 1e-6), (x.square().mean((-2, -1), True) + 1e-6).rsqrt()


def batch_norm(x, w, b, run):
    return F.batch_norm(x, None, None, w, b, training=True), 0.9 * run + 0.1 * x.mean((0, 2))


def rotary(x, c, s):
    turned = torch.complex(*x.chunk(2, -1)) * torch.complex(c, s)
    return torch.cat([turned.real, turned.imag], -1)


def with_w(formula, options, **keys):
    return operator_for(formula, inputs={"x": {}, "w": options}, **keys)


X, ROW = (6, 5, 14), (5, 14)
CASES = {
    "rms_norm": (RMS_NORM, [X, ROW], {}, {}, rms_norm),
    "rms_norm saved": (RMS_NORM, [X, ROW], {}, {"saved": ["rstd"]}, rms_norm),
    "rms_norm of nothing": (RMS_NORM, [(0, *ROW), ROW], {}, {"wrt": ["gamma"]}, rms_norm),
    "layer_norm saved": (
        LAYER_NORM,
        [X, ROW, ROW],
        {},
        {"saved": ["mean", "rstd"]},
        lambda x, gamma, beta: F.layer_norm(x, ROW, gamma, beta),
    ),
    "batch_norm": (BATCH_NORM, [X, (5,), (5,), (5,)], {}, {}, batch_norm),
    "rotary": (ROTARY, [X, (5, 7), (5, 7)], {}, {}, rotary),
    "prelu": (with_w("y = where(x > 0, x, w * x)", CHANNELS), [X, (5,)], {}, {}, F.prelu),
    "one prelu weight": (
        with_w("y = where(x > 0, x, w * x)", {"shape": "scalar_or_vector", "axis": 1}),
        [X, (1,)],
        {},
        {},
        F.prelu,
    ),
    "masked softmax": (
        with_w("y = softmax(x + w, (0, 2))", BROADCAST),
        [X, (5, 1)],
        {},
        {},
        lambda x, w: (x + w - (x + w).logsumexp((0, 2), True)).exp(),
    ),
    "softmax along another axis than its shift": (
        with_w("e = exp(x - amax(x, 0)); y = e / sum(e, 1) * w", {"shape": "scalar"}),
        [X, ()],
        {},
        {},
        lambda x, w: (x - x.amax(0, True)).softmax(1) * w,
    ),
    "rows without their axis": (
        with_w("y = std(x, -1, correction=1) * w", {"shape": "reduced"}, outputs={"y": {"keepdims": False}}),
        [X, (6, 5)],
        {},
        {},
        lambda x, w: x.std(-1) * w,
    ),
    "expanded rows": (
        with_w("y = sum(x * x, -1) * w", {"shape": "scalar"}, outputs={"y": {"keepdims": False}}),
        [X, (1,)],
        {},
        {},
        lambda x, w: (x * x).sum(-1) * w,
    ),
    "unread whole": (
        with_w("a, b = split(x, -1); y = a * b", BROADCAST),
        [X, ROW],
        {},
        {},
        lambda x, w: x[..., :7] * x[..., 7:],
    ),
    "a total that is scaled": (
        with_w("l = x * x; y = w * (l if keep else sum(l))", {"shape": "scalar"}, attrs={"keep": {"type": "bool"}}),
        [X, ()],
        {"keep": True},
        {},
        lambda x, w: w * x * x,
    ),
    "reduced twice": (operator_for("y = mean(sum(x * x, -1))"), [X], {}, {}, lambda x: (x * x).sum(-1).mean()),
}
for mode in REDUCTION["reduction"]["choices"]:
    attrs = {"reduction": mode}
    CASES[f"mse {mode}"] = (MSE, [X, ROW], attrs, {}, lambda x, t, a=attrs: F.mse_loss(x, t.expand(X), **a))
    CASES[f"cross_entropy {mode}"] = (
        CROSS_ENTROPY,
        [(7, 7), (7, 7)],
        attrs,
        {},
        lambda x, p, a=attrs: F.cross_entropy(x, p, **a),
    )


def call_and_gradients(forward, shapes, attrs, flags, function):
    rng, shapes = np.random.default_rng(0), dict(zip(forward.inputs, shapes, strict=True))
    outputs = CallShapes.of(forward, shapes, attrs).outputs
    inputs = {name: rng.normal(size=shape).astype(np.float32) for name, shape in shapes.items()}
    seeds = {name: rng.normal(size=outputs[name]).astype(np.float32) for name in plan_ports(forward, **flags).seeds}

    def named(leaves):
        results = function(*leaves.values())
        return dict(zip(outputs, results if isinstance(results, tuple) else [results], strict=False))

    return inputs, seeds, autograd(named, inputs, seeds)


@pytest.mark.parametrize("name", CASES)
def test_the_formula_is_pytorchs_gradient(name):
    forward, _, attrs, flags, _ = CASES[name]
    inputs, seeds, expected = call_and_gradients(*CASES[name])
    lower(backward_of(forward, **flags))
    found = derived_gradients(forward, inputs, seeds, attrs, **flags)
    assert found.keys() == set(flags.get("wrt", inputs))
    assert check_gradients(found, expected) == sum(gradient.size for gradient in found.values())


@pytest.mark.parametrize(
    ("name", "soc"),
    [
        ("rms_norm", BACKENDS[0]),
        ("layer_norm saved", BACKENDS[1]),
        ("cross_entropy none", BACKENDS[0]),
        ("rotary", BACKENDS[1]),
    ],
)
def test_the_kernel_gives_pytorchs_gradient(name, soc, tmp_path):
    forward, _, attrs, flags, _ = CASES[name]
    inputs, seeds, expected = call_and_gradients(*CASES[name])
    backward, gradients = backward_of(forward, **flags), plan_ports(forward, **flags).gradients
    values = backward_inputs(forward, inputs, seeds, attrs, **flags)
    extra = [port.name for port in gradients.values() if port.optional]
    with probing(backward, write_operator(backward, tmp_path, GRAPH_MODE), soc, DType.FLOAT32) as probe:
        for without in {(), tuple(extra)}:
            outputs = probe.simulated.run(values, attrs, without=without).outputs
            found = {name: outputs[port.name] for name, port in gradients.items() if port.name not in without}
            assert check_gradients(found, expected, tolerance=1e-5)


def test_a_loss_for_each_row_takes_its_gradient_in_the_shape_of_its_output():
    ports = plan_ports(CROSS_ENTROPY)
    assert (ports.seeds["y"].shape, ports.notes) == ("scalar_or_reduced", ())


@pytest.mark.parametrize("shape", [(6, 5, 1), X])
def test_a_rows_gradient_may_come_expanded(shape):
    forward = with_w("y = amax(x, -1) * w", {"shape": "scalar"})
    inputs, seeds, expected = call_and_gradients(forward, [X, (1,)], {}, {}, lambda x, w: x.amax(-1, True) * w)
    assert check_gradients(derived_gradients(forward, inputs, {"y": np.broadcast_to(seeds["y"], shape)}), expected)


@pytest.mark.parametrize(
    ("forward", "saved", "expected"),
    [
        (
            RMS_NORM,
            ["rstd"],
            "g = dy * gamma; dx = rstd * (g - x * (rstd * rstd * mean(g * x, axes(gamma)))); "
            "dgamma = sum_to(dy * x * rstd, gamma)",
        ),
        (
            LAYER_NORM,
            ["mean", "rstd"],
            "c = x - mean; g = dy * gamma; "
            "dx = rstd * (g - c * (rstd * rstd * mean(g * c, axes(gamma))) - mean(g, axes(gamma))); "
            "dgamma = sum_to(dy * c * rstd, gamma); dbeta = sum_to(dy, beta)",
        ),
    ],
)
def test_a_norms_gradient_reads_as_a_person_would_write_it(forward, saved, expected):
    assert "; ".join(backward_of(forward, saved=saved).spec.formula.text.splitlines()) == expected


@pytest.mark.parametrize(("axes", "reduced"), [((2, 0), (2, 0)), ((), None)])
def test_inputs_that_the_host_reads_pass_to_the_gradient(axes, reduced):
    inputs = {"x": {}, "axes": {"type": "axes", "noop_if_empty": True}, "sizes": {"type": "shape"}}
    forward = operator_for("y = mean((x - mean(x, axes(sizes))) ** 3, axes)", inputs=inputs)

    def pytorchs(leaves):
        cubes = (leaves["x"] - leaves["x"].mean((-2, -1), True)) ** 3
        return {"y": cubes.mean(reduced, True) if reduced else cubes}

    rng = np.random.default_rng(0)
    x, seeds = {"x": rng.normal(size=(2, 3, 4))}, {"y": rng.normal(size=(1, 3, 1) if reduced else (2, 3, 4))}
    found = derived_gradients(forward, x, seeds, {"axes": axes, "sizes": (3, 4)})
    assert check_gradients(found, autograd(pytorchs, x, seeds)) == 24
    assert [attr.name for attr in backward_of(forward).spec.host_inputs] == ["axes", "sizes"]
