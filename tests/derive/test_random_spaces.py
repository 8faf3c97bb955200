"""Gradients of seeded random specs that mix accesses, axes, splits and `sum_to`, against torch.autograd."""

import random

import numpy as np
import yaml
from support import random_spaces
from support.formulas import operator_from
from support.gradients import autograd_of_formula, backward_of, check_gradients, derived_gradients

from opgen.errors import InputError
from opgen.lower import lower
from opgen.space.shapes import CallShapes


def varied(operator, rng):
    """The spec, with an option that makes a port's shape or presence differ."""
    spec = yaml.safe_load(operator.spec.source)
    output, source = rng.choice([*spec["outputs"]]), rng.choice([*spec["inputs"]])
    match rng.randrange(8):
        case 0:
            spec["outputs"][output]["keepdims"] = rng.choice([False, "flag"])
        case 1:
            spec["formula"] += f"\n{output} = {output} if flag else {rng.choice(['mean', 'sum'])}(tanh({output}))"
        case 2:
            spec["outputs"][output]["optional"] = True
        case 3:
            spec["outputs"][source] = {}
            spec["formula"] += f"\n{source} = {source} * 0.5 + sum_to(tanh({output}), {source})"
        case 4:
            spec["inputs"]["extra"] = {"shape": rng.choice(random_spaces.RULES), "optional": True}
            spec["formula"] += f"\n{output} = {output} * exp(extra) if present(extra) else {output}"
    try:
        lower(changed := operator_from(yaml.safe_dump(spec, sort_keys=False)))
    except InputError:
        return operator
    # Calls are drawn for the plain spec.
    return changed if all(_fit(changed.inputs[name], access) for name, access in operator.inputs.items()) else operator


def _fit(access, other):
    return (access.rule, access.whole, access.axes) == (other.rule, other.whole, other.axes)


def small_call(plain, forward, rng):
    while True:
        call = random_spaces.random_call(plain, rng, 600)
        shapes = {name: value.shape for name, value in call.inputs.items()}
        if all(map(np.prod, shapes.values())):
            break
    common = CallShapes.of(plain, shapes, call.attrs).common
    if "extra" in forward.inputs and rng.random() < 0.6:
        rule = forward.inputs["extra"].rule
        rank = len(shapes.get(next((name for name in shapes if forward.inputs[name].rule == "trailing"), ""), (1,)))
        extra = CallShapes(forward, common, shapes, call.attrs)._largest_input(forward.inputs["extra"], rank)
        shapes["extra"] = extra[-1:] if rule == "broadcast" else extra
    values = np.random.default_rng(rng.getrandbits(32))
    dtypes = dict(zip(forward.inputs, forward.spec.signatures[0].inputs, strict=True))
    inputs = {name: values.uniform(-2, 2, shape).astype(dtypes[name].numpy) for name, shape in shapes.items()}
    outputs = CallShapes.of(forward, shapes, call.attrs).outputs
    # Small whole numbers are exact in every dtype that a gradient can have.
    seeds = {port.name: np.float32(values.integers(-3, 4, outputs[port.name])) for port in forward.spec.outputs}
    absent = [port.name for port in forward.spec.outputs if port.optional and rng.random() < 0.5]
    return inputs, {name: seed for name, seed in seeds.items() if name not in absent}, call.attrs


def check_seed(seed):
    rng, plain = random.Random(seed), random_spaces.random_operator(seed)
    forward = varied(plain, rng)
    flags = rng.choice([{}, {}, {"wrt": ["x"]}, {"saved": ["y1"]} if "y1" in forward.graph.outputs else {}])
    lower(backward_of(forward, **flags))
    compared = 0
    for _ in range(2):
        inputs, seeds, attrs = small_call(plain, forward, rng)
        seeds = {name: seed for name, seed in seeds.items() if name not in flags.get("saved", ())}
        found = derived_gradients(forward, inputs, seeds, attrs, **flags)
        compared += check_gradients(found, autograd_of_formula(forward, inputs, seeds, attrs), tolerance=1e-4)
    return compared


def test_every_float_input_has_pytorchs_gradient():
    assert sum(map(check_seed, range(40))) > 5000
