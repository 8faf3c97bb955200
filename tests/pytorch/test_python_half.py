"""Schemas, meta kernels and autograd, which `opgen.torch` and the emitted binding share. The oracle is the kernel.

OPGEN_SPACES=0:200 runs those seeds in place of the sample.
"""

import math
import os
import random

import numpy as np
import pytest
import yaml
from support import gradients, random_runs
from support.formulas import operator_from
from support.random_spaces import random_call, random_operator
from support.torch_oracle import torch, with_oracle

from opgen.derive import derive
from opgen.emit.samples import other_attrs, sample_attrs
from opgen.errors import InputError
from opgen.resources import bundled_spec, bundled_specs
from opgen.space import analyze
from opgen.space.shapes import CallShapes
from opgen.spec import load_spec, parse_spec

SEEDS = range(*map(int, os.environ.get("OPGEN_SPACES", "0:12").split(":")))
WITH_BACKWARD = [name for name, path in bundled_specs().items() if "\nbackward:" in path.read_text(encoding="utf-8")]
STRAIGHT_THROUGH = [name for name in WITH_BACKWARD if name.startswith("fake_quant")]


def spec(text):
    return parse_spec("dtypes: [float32]\n" + text, "spec.yaml")


def meta(*shape, dtype=torch.float32):
    return torch.empty(shape, dtype=dtype, device="meta")


def check_against_autograd(operator, op, inputs, attrs):
    """Returns the number of elements compared."""
    leaves = {name: torch.tensor(value) for name, value in inputs.items()}
    floats = [name for name, leaf in leaves.items() if leaf.is_floating_point() and leaf.requires_grad_() is leaf]
    passed = {port.name: leaves[port.name].clone() if port.name in leaves else None for port in operator.spec.inputs}
    returned = op(**passed, **attrs)
    names = [port.name for port in operator.spec.outputs if port.name not in passed]
    outputs = dict(zip(names, [returned] if len(names) == 1 else returned or (), strict=True))
    outputs |= {port.name: passed[port.name] for port in operator.spec.outputs if port.name in passed}
    rng = np.random.default_rng(0)
    seeds = {name: rng.normal(size=each.shape).astype("f") for name, each in outputs.items() if each.requires_grad}
    torch.autograd.backward([outputs[name] for name in seeds], [torch.tensor(seed) for seed in seeds.values()])
    expected = gradients.autograd_of_formula(operator, inputs, seeds, attrs)
    return gradients.check_gradients({name: leaves[name].grad.numpy() for name in floats}, expected, 1e-4)


@pytest.mark.parametrize("name", STRAIGHT_THROUGH)
def test_a_fake_quantiser_passes_the_gradient_within_its_range(name):
    forward = analyze(load_spec(bundled_spec(name)))
    op = with_oracle(forward, load_spec(bundled_spec(forward.spec.backward.spec)))
    x = torch.tensor([[-9.0], [-7.0], [0.3], [9.0]], requires_grad=True)
    ends = [torch.tensor([end], requires_grad=True) for end in (-6.0, 6.0) if "min" in forward.inputs]
    op(x, *ends).sum().backward()
    assert x.grad.flatten().tolist() == [0, 0, 1, 0]
    assert [end.grad.item() for end in ends] == [2, 1][: len(ends)]


@pytest.mark.parametrize("name", [name for name in WITH_BACKWARD if name not in STRAIGHT_THROUGH])
def test_a_bundled_backward_spec_gives_the_forward_formulas_gradient(name):
    forward = analyze(load_spec(bundled_spec(name)))
    op = with_oracle(forward, load_spec(bundled_spec(forward.spec.backward.spec)))
    for attrs in (sample_attrs(forward), other_attrs(forward)):
        inputs, _ = gradients.random_call(forward, attrs, scale=5.0)
        assert check_against_autograd(forward, op, inputs, attrs) >= 60


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_spec_has_its_shapes_on_meta_and_its_gradients(seed):
    drawn = yaml.safe_load(random_operator(seed).spec.source)
    operator, rng = operator_from(yaml.safe_dump(drawn | {"dtypes": ["float32"]}, sort_keys=False)), random.Random(seed)
    print(operator.spec.source)
    op = with_oracle(operator)
    for _ in range(6):
        call = random_call(operator, rng, 300)
        sizes = {name: tensor.shape for name, tensor in call.inputs.items()}
        print(sizes, call.attrs)
        tensors = dict.fromkeys(operator.inputs) | {name: torch.tensor(call.inputs[name]).to("meta") for name in sizes}
        results = op(**tensors, **call.attrs)
        found = [tuple(each.shape) for each in (results if isinstance(results, tuple) else [results])]
        assert found == list(CallShapes.of(operator, sizes, call.attrs).outputs.values())
        if all(tensor.size for tensor in call.inputs.values()):  # PyTorch's amax refuses an empty axis.
            check_against_autograd(operator, op, call.inputs, call.attrs)


@pytest.mark.parametrize("seed", [1, 2, 3, 4, 6])
def test_blocks_and_groups_have_their_shapes_on_meta_and_their_gradients(seed):
    drawn = yaml.safe_load(random_runs.random_operator(seed).spec.source)
    operator, rng = operator_from(yaml.safe_dump(drawn | {"dtypes": ["float32"]}, sort_keys=False)), random.Random(seed)
    op, call = with_oracle(operator), random_runs.random_call(operator, rng, 300)
    tensors = {name: torch.tensor(each, requires_grad=each.dtype.kind == "f") for name, each in call.inputs.items()}
    results, on_meta = (
        torch.utils._pytree.tree_leaves(op(**{name: each.to(device) for name, each in tensors.items()}, **call.attrs))
        for device in ("cpu", "meta")
    )
    assert [each.shape for each in on_meta] == [each.shape for each in results]
    sum(each.sum() for each in results).backward()
    seeds = {name: np.ones(each.shape, np.float32) for name, each in zip(operator.graph.outputs, results, strict=True)}
    for name, expected in gradients.derived_gradients(operator, call.inputs, seeds, call.attrs).items():
        np.testing.assert_allclose(tensors[name].grad, expected, rtol=1e-4, atol=1e-4)


@pytest.mark.parametrize("keepdims", ["true", "false", "keep"])
@pytest.mark.parametrize("flags", [{}, {"wrt": ["x"]}, {"saved": ["top"]}])
def test_a_rows_gradient_reaches_a_derived_spec_in_the_shape_that_it_takes(keepdims, flags):
    forward = analyze(
        spec(f"""op: Pool
inputs: [x]
outputs: {{y: {{keepdims: {keepdims}}}, top: {{keepdims: {keepdims}}}}}
attrs: {{dim: {{type: axis}}, keep: {{type: bool}}}}
formula: top = amax(x, dim); y = sum(exp(x - top), dim)""")
    )
    op = with_oracle(forward, derive(forward, "PoolGrad", "pool_grad", **flags).operator.spec)
    inputs = {"x": np.random.default_rng(1).normal(size=(3, 3, 3)).astype("f")}
    for dim, keep in ((0, False), (1, False), (1, True), (-1, False)):
        assert check_against_autograd(forward, op, inputs, {"dim": dim, "keep": keep}) == 27


@pytest.mark.parametrize(("form", "whole", "channels"), [("NHWC", False, 5), ("NCHW", True, 3)])
def test_attrs_choose_the_axes_of_shapes_and_gradients(form, whole, channels):
    forward = analyze(
        spec("""op: Centre
inputs: {x: {}, shift: {shape: reduced}}
outputs: {y: {}, centre: {keepdims: false}}
attrs: {form: {type: string, choices: [NHWC, NCHW]}, whole: {type: bool}}
formula: |
  centre = mean(x, others(1) if form != "NHWC" else others(-1))
  y = (x - centre + shift) / amax(abs(x), -1 if not whole else None)""")
    )
    op, attrs, rng = with_oracle(forward), {"form": form, "whole": whole}, np.random.default_rng(1)
    assert op(meta(2, 3, 5), meta(channels), **attrs)[1].shape == (channels,)
    inputs = {"x": rng.normal(size=(2, 3, 5)).astype("f"), "shift": rng.normal(size=channels).astype("f")}
    assert check_against_autograd(forward, op, inputs, attrs) == 30 + channels


def test_ports_maps_other_names_and_a_saved_value_is_converted():
    text = bundled_spec("layer_norm_v3").read_text(encoding="utf-8")
    text += "backward: {spec: layer_norm_grad_v3, ports: {pd_x: dx, pd_gamma: dgamma, pd_beta: dbeta}}\n"
    op = with_oracle(analyze(parse_spec(text, "norm.yaml")), load_spec(bundled_spec("layer_norm_grad_v3")))
    ours = [torch.randn(shape, dtype=torch.float16).requires_grad_() for shape in ((4, 16), 16, 16)]
    theirs = [each.detach().float().requires_grad_() for each in ours]
    y, mean, rstd = op(*ours, begin_norm_axis=-1)
    assert (y.requires_grad, mean.requires_grad, rstd.requires_grad) == (True, False, False)
    y.backward(seed := torch.randn_like(y))
    torch.nn.functional.layer_norm(theirs[0], [16], *theirs[1:]).backward(seed.float())
    for found, wanted in zip(ours, theirs, strict=True):
        torch.testing.assert_close(found.grad.float(), wanted.grad, atol=2e-2, rtol=1e-2)


@pytest.mark.parametrize("shape", [(3,), (1, 3, 1), (1,), ()])
def test_a_channels_weight_has_its_gradient_in_each_shape(shape):
    weight = torch.ones(shape, requires_grad=True)
    with_oracle(analyze(load_spec(bundled_spec("p_relu"))))(-torch.ones(2, 3, 4), weight).sum().backward()
    assert torch.equal(weight.grad, torch.full(shape, -24.0 / weight.numel()))


def test_running_statistics_are_updated_and_stay_out_of_the_graph():
    op = with_oracle(analyze(load_spec(bundled_spec("batch_norm_v3"))))
    theirs = torch.nn.BatchNorm1d(3)
    weight, bias = (each.detach().clone().requires_grad_() for each in theirs.parameters())
    mean, variance = torch.zeros(3), torch.ones(3)
    for x in torch.randn(2, 8, 3):
        op(x, weight, bias, mean, variance)[0].exp().sum().backward()
        theirs(x).exp().sum().backward()
    assert not mean.requires_grad
    torch.testing.assert_close([mean, variance], [theirs.running_mean, theirs.running_var])
    torch.testing.assert_close([weight.grad, bias.grad], [theirs.weight.grad, theirs.bias.grad], rtol=1e-4, atol=1e-4)


def test_an_update_in_place_is_differentiated_and_seen_by_what_saved_the_old_value():
    op = with_oracle(analyze(spec("op: Grow\ninputs: [a, b]\noutputs: [a]\nformula: a = a * a * b")))
    a, b = torch.tensor([2.0, 3, 4], requires_grad=True), torch.tensor([5.0, 7], requires_grad=True)
    whole = a.clone()
    assert op(whole[1:], b) is None
    whole.sum().backward()
    assert (whole.tolist(), a.grad.tolist(), b.grad.tolist()) == ([2, 45, 112], [1, 30, 56], [9, 16])
    with pytest.raises(RuntimeError, match="leaf Variable"):
        op(b, b)
    constant = torch.ones(2)
    product = constant * b
    op(constant, torch.ones(2))
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        product.sum().backward()


def test_an_output_that_is_left_out_is_still_computed_for_the_backward_spec_that_needs_it():
    forward = spec("op: E\ninputs: [x]\noutputs: {y: {}, e: {optional: true}}\nformula: e = exp(x); y = 2 * e")
    op = with_oracle(analyze(forward), spec("op: G\ninputs: [dy, e]\noutputs: [dx]\nformula: dx = 2 * dy * e"))
    x = torch.tensor([0.0, 1.0], requires_grad=True)
    y, e = op(x, with_e=False)
    y.sum().backward()
    assert e is None
    torch.testing.assert_close(x.grad, y.detach())


def test_a_gradient_that_does_not_exist_is_an_error_and_never_zero():
    text = "op: P\ninputs: [x, w]\noutputs: [y]\nformula: y = x * w\n"
    x, w = torch.ones(2, requires_grad=True), torch.ones(2, requires_grad=True)
    partly = with_oracle(analyze(spec(text)), spec("op: G\ninputs: [dy, w]\noutputs: [dx]\nformula: dx = dy * w"))
    partly(x, w.detach()).sum().backward()
    with pytest.raises(RuntimeError, match="g gives no gradient for w"):
        partly(x, w).sum().backward()
    with pytest.raises(RuntimeError, match="create_graph"):
        torch.autograd.grad(partly(x, w.detach()).sum(), x, create_graph=True)
    with pytest.raises(RuntimeError, match="no forward-mode derivative"):
        torch.func.jvp(partly, (x.detach(), w.detach()), (x.detach(), w.detach()))
    with pytest.raises(RuntimeError, match="p has no gradient: its spec says 'backward: false'"):
        with_oracle(analyze(spec(text + "backward: false")))(x, w).sum().backward()


@pytest.mark.parametrize(
    ("ports", "backward", "message"),
    [
        ("", "inputs: [g, x]\noutputs: [dx]\nformula: dx = g * x", "the input 'g', and nothing here is named 'g'"),
        ("", "inputs: [x]\noutputs: [dx]\nformula: dx = x", "takes no output's gradient"),
        ("", "inputs: [dy]\noutputs: [z]\nformula: z = dy", "gives no input's gradient"),
        ("dz: dx", "inputs: [dy]\noutputs: [dx]\nformula: dx = dy", "no port or attr 'dz'"),
        ("z: dq", "inputs: [dy]\noutputs: [z]\nformula: z = dy", "gives 'z' as 'dq', no input's gradient"),
        ("z: dx", "inputs: [dy]\noutputs: [z, dx]\nformula: z = dy; dx = dy", "gives both 'z' and 'dx'"),
        ("", "inputs: [dy, b]\noutputs: [dx]\nformula: dx = dy * b", "requires 'b', which may be absent"),
        ("", "inputs: [dy]\noutputs: [dv]\nformula: dv = dy", "does not sum 'dv' to the shape of 'v'"),
        ("", "inputs: [dy]\noutputs: [dx]\nattrs: {c: {type: float}}\nformula: dx = dy * c", "no attr here"),
        ("", "inputs: [dy]\noutputs: [dx]\nattrs: {k: {type: int}}\nformula: dx = dy * k", "another type"),
        ("", "inputs: {dy: {dtypes: [int32]}}\noutputs: [dx]\nformula: dx = dy", "takes none of the dtypes"),
    ],
)
def test_a_backward_spec_that_does_not_fit_is_refused_at_the_key(ports, backward, message):
    forward = spec(f"""op: F
inputs: {{x: {{}}, v: {{shape: vector, axis: 0}}, b: {{optional: true}}}}
outputs: [y]
attrs: {{k: {{type: float}}}}
formula: y = x * v * k + (b if present(b) else 0)
backward: {{spec: g, ports: {{{ports}}}}}""")
    with pytest.raises(InputError, match=f"spec.yaml:7:1: the backward spec g .*{message}"):
        with_oracle(analyze(forward), spec(f"op: G\n{backward}"))


def test_names_and_defaults_stay_data():
    odd = '"\'\'\'\\n""" 好'
    operator = analyze(
        spec(f"""op: Sum
inputs: {{list: {{}}, ctx: {{optional: true}}, self: {{shape: broadcast}}, len: {{optional: true}}}}
outputs: {{common: {{}}, all: {{optional: true}}}}
attrs:
  with_all: {{type: float, default: .inf}}
  word: {{type: string, default: '{odd.replace("'", "''")}'}}
  zip: {{type: int}}
  flags: {{type: bool, list: true, default: [true]}}
formula: |
  common = min(list * self, with_all) + (ctx if present(ctx) else 0) + (len if present(len) else 0)
  all = list * zip if word == {odd!r} and flags[0] else 0""")
    )
    op, x = with_oracle(operator), torch.tensor([1.0, 2.0], requires_grad=True)
    common, every = op(x, None, torch.tensor(3.0), zip=5)
    (common + every).sum().backward()
    assert (common.tolist(), every.tolist(), x.grad.tolist()) == ([3, 6], [5, 10], [8, 8])
    assert op(x, x, x, x, 2.0, "other", zip=1, with_all2=False)[1] is None
    assert op(x, None, x, word="other", zip=1)[1].tolist() == [0, 0]


@pytest.mark.parametrize(
    ("name", "shapes", "attrs", "message"),
    [
        ("rms_norm", [(2, 4), (2,)], {}, r"gamma is \[2\], but must have the shape \[4\]"),
        ("rms_norm", [(2, 4), (4,)], {"epsilon": -1}, "epsilon must be at least 0"),
        ("rms_norm", [(2, 4), (4,)], {"epsilon": math.nan}, "epsilon must be at least 0"),
        ("rms_norm_grad", [(2, 4), (2, 4), (3,), (4,)], {}, "rstd is .* as many elements as"),
        ("swi_glu", [(2, 3)], {}, "split axis .* is odd"),
        ("swi_glu", [()], {}, "0-d tensor has no axis"),
        ("swi_glu_grad", [(2, 3), (2, 4)], {}, r"x is \[2, 4\], but must have the shape \[2, 6\]"),
        ("softmax_v2", [(2, 3)], {"axes": 2}, "axis 2 is out of range"),
        ("p_relu", [(2, 3), (2,)], {}, "one element or the shape"),
        ("p_relu", [(2, 3), (3, 1)], {}, r"one element or the shape \[1, 3\]"),
        ("mse_loss", [(2,), (2,)], {"reduction": "max"}, "reduction must be one of"),
        ("sigmoid", [(1,) * 9], {}, "at most 8 dimensions"),
    ],
)
def test_the_meta_kernel_refuses_a_wrong_call(name, shapes, attrs, message):
    text = bundled_spec(name).read_text(encoding="utf-8").replace("\nbackward:", "\n#") + "backward: false\n"
    with pytest.raises(RuntimeError, match=message):
        with_oracle(analyze(parse_spec(text, name)))(*(meta(*shape) for shape in shapes), **attrs)


def test_an_outputs_dtype_follows_optional_inputs_as_in_the_kernel():
    operator = operator_from("""op: Typed
dtypes: [float16, bfloat16]
inputs: {x: {}, g: {dtypes: [same, float32], optional: true}, b: {dtype_of: g, optional: true}}
outputs: {y: {dtype_of: g}, n: {dtypes: [int32]}}
formula: y = x * (g if present(g) else 1) + (b if present(b) else 0); n = x > 0
backward: false""")
    op, x, wide = with_oracle(operator), meta(2, dtype=torch.bfloat16), meta(2)
    assert [op(x, *rest)[0].dtype for rest in ([], [wide], [None, wide], [x, x])] == [
        *(torch.bfloat16, torch.float32, torch.float32, torch.bfloat16)
    ]
    assert op(x)[1].dtype is torch.int32
    with pytest.raises(RuntimeError, match=r"g is torch\.float16, but must be torch\.bfloat16 or torch\.float32"):
        op(x, wide.half())
