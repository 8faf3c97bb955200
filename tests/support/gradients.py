"""Derives gradients, evaluates them, and gets the same from torch.autograd."""

from functools import reduce

import numpy as np
import pytest

from opgen.derive import derive
from opgen.derive.ports import plan_ports
from opgen.language import operations
from opgen.language.types import ValueType
from opgen.oracle import precise, reference
from opgen.space import shapes
from opgen.spec.model import ShapeRule

torch = pytest.importorskip("torch")

SHAPE = (3, 4, 5)


def backward_of(forward, **flags):
    return derive(forward, "Derived", "derived", **flags).operator


def widest_signature(operator, like=None):
    """`like` is a signature whose dtype attrs it has to share."""
    signatures = (each for each in operator.spec.signatures if not like or not each.attrs or each.attrs == like.attrs)
    return max(signatures, key=lambda each: [(dtype.is_float, dtype.size) for dtype in each.inputs])


def random_call(forward, attrs=None, seed=0, scale=2.0):
    """The forward inputs, and a gradient for each output."""
    rng, signature, attrs = np.random.default_rng(seed), widest_signature(forward), attrs or {}

    def tensors(sizes, dtypes):
        pairs = zip(sizes.items(), dtypes, strict=True)
        return {name: random_tensor(rng, shape, dtype, scale) for (name, shape), dtype in pairs}

    inputs = tensors(shapes.input_shapes(forward, SHAPE, attrs), signature.inputs)
    return inputs, tensors(shapes.output_shapes(forward, SHAPE, attrs), signature.outputs)


def random_tensor(rng, shape, dtype, scale):
    values = rng.uniform(-scale, scale, shape)
    return values.astype(dtype.numpy) if dtype.is_float else np.rint(values).astype(np.int64).astype(dtype.numpy)


def backward_inputs(forward, inputs, seeds, attrs, **flags):
    """Saves outputs, and shapes their gradients as the notes ask. `seeds` may leave out an optional output."""
    ports = plan_ports(forward, **flags)
    call = reference.Call(forward, widest_signature(forward), inputs, attrs)
    results = call.outputs() if ports.saved else {}
    passed = [(name, port, seeds[name]) for name, port in ports.seeds.items() if name in seeds]
    values = dict(inputs)
    for name, port, value in [*passed, *((port.name, port, results[port.name]) for port in ports.saved)]:
        if any(note.startswith(f"pass '{port.name}'") for note in ports.notes):
            value = value.reshape(call.shapes.kept(name))
            value = np.broadcast_to(value, call.shapes.common).copy() if port.shape is ShapeRule.SAME else value
        values[port.name] = value
    return values


def derived_gradients(forward, inputs, seeds, attrs=None, **flags):
    """In float64, by the forward input's name."""
    backward, attrs = backward_of(forward, **flags), attrs or {}
    values = backward_inputs(forward, inputs, seeds, attrs, **flags)
    signature = widest_signature(backward, like=widest_signature(forward))
    outputs = precise.evaluate_precisely(backward, signature, values, attrs)
    return {name: outputs[port.name] for name, port in plan_ports(forward, **flags).gradients.items()}


def check_gradients(found, expected, tolerance=1e-6):
    """Returns the number of elements compared. Those for which PyTorch has no finite gradient are not."""
    compared = 0
    for name, gradient in found.items():
        wanted = expected.get(name, np.zeros(gradient.shape))
        assert gradient.shape == wanted.shape, name
        finite = np.isfinite(wanted)
        slack = tolerance * np.abs(wanted[finite]).max(initial=1)
        np.testing.assert_allclose(gradient[finite], wanted[finite], rtol=1e-4, atol=slack, err_msg=name)
        compared += finite.sum()
    return compared


def to_torch(array):
    return torch.tensor(np.asarray(array, np.float64))


def autograd(function, inputs, seeds):
    """`function` maps tensors by name to the outputs by name."""
    leaves = {name: to_torch(value).requires_grad_() for name, value in inputs.items()}
    loss = sum((output * to_torch(seeds[name])).sum() for name, output in function(leaves).items() if name in seeds)
    if torch.is_tensor(loss) and loss.requires_grad:
        loss.backward()
    return {name: np.zeros(leaf.shape) if leaf.grad is None else leaf.grad.numpy() for name, leaf in leaves.items()}


def autograd_of_formula(forward, inputs, seeds, attrs=None):
    """Runs the forward graph in PyTorch. Branches and roundings take the values that define the formula."""
    call = reference.Call(forward, widest_signature(forward), inputs, attrs or {})
    known = call.evaluate()

    def step(node, args, leaves):
        if call.types[node] is ValueType.STRING:
            return None
        if node.op == "input" and node.value in leaves:
            return leaves[node.value].reshape(call.aligned(node.value).shape)
        if node.op == "round_io" and call.types[node] is ValueType.FLOAT:
            return args[0] - args[0].detach() + to_torch(known[node])
        is_fixed = node.op in reference.DECISIONS - {"fmod", "remainder"} or node in call.host_terms or not args
        if is_fixed or call.types[node] is not ValueType.FLOAT:
            return to_torch(known[node])
        return torch_step(call, node, args)

    def function(leaves):
        values = {}
        for node in call.graph.nodes:
            values[node] = step(node, [values[arg] for arg in node.args], leaves)
        outputs = {}
        for name, node in call.graph.outputs.items():
            if call.output_dtypes[name].is_float:
                outputs[name] = values[node].broadcast_to(call.shapes.kept(name)).reshape(call.output_shapes[name])
        return outputs

    return autograd(function, inputs, seeds)


def torch_step(call, node, args):
    if node.op in operations.REDUCTIONS:
        shape, axes = call.shapes.covered(node)
        terms = args[0].broadcast_to(shape)
        if node.op == "prod":
            return reduce(lambda product, axis: product.prod(axis, keepdim=True), axes, terms)
        return getattr(torch, node.op)(terms, axes, keepdim=True) if axes else terms
    if node.op in reference.MOVES:
        # The oracle says where each element goes.
        operands = args[: len(call.operands(node))]
        starts = np.cumsum([0, *(arg.numel() for arg in operands)])
        places = [at + np.arange(arg.numel()).reshape(arg.shape) for at, arg in zip(starts, operands, strict=False)]
        return torch.cat([arg.ravel() for arg in operands])[torch.tensor(np.array(call.moved(node, places)))]
    if node.op == "where" and not args[0].ndim:
        return args[1] if args[0] else args[2]
    if node.op == "where":
        return torch.where(args[0] != 0, *args[1:])
    if node.op == "softplus":
        return torch.nn.functional.softplus(args[0], threshold=700)
    if node.op in ("min", "max"):
        return undecided_at_ties(getattr(torch, f"{node.op}imum")(*args), *args)
    result = getattr(torch, node.op)(*args)
    # A NaN has no slope, and the last bit of a huge angle decides its sine.
    is_wild = args[0].abs() > 1e6 if node.op in ("sin", "cos", "tan") else False
    return undecided_where(result, result.isnan() | is_wild)


def undecided_where(result, is_undecided):
    if result.requires_grad:
        result.register_hook(lambda gradient: gradient.masked_fill(is_undecided & (gradient != 0), torch.nan))
    return result


def undecided_at_ties(result, first, second):
    """At a tie or a NaN, PyTorch's gradient depends on a spelling that the graph lacks: make it NaN."""
    if result.requires_grad:
        result.register_hook(lambda gradient: gradient.where((first < second) | (first > second), torch.nan))
    return result
