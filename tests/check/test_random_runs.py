"""The oracle, golden.py and derived gradients on seeded random specs with blocks or groups."""

import os
import random
import re

import numpy as np
import pytest
from support import random_runs
from support.formulas import operator_from
from support.gradients import backward_of, derived_gradients, widest_signature
from support.operators import write_files

from opgen.check.compare import first_mismatch
from opgen.check.golden import load_golden
from opgen.emit import unit_tests
from opgen.emit.context import Context, Style
from opgen.errors import InputError
from opgen.oracle.reference import Call, evaluate
from opgen.space.shapes import CallShapes

SEEDS = range(*map(int, os.environ.get("OPGEN_RUNS", "0:14").split(":")))


@pytest.mark.parametrize("seed", SEEDS)
def test_the_oracle_and_golden_give_numpys_values(seed, tmp_path):
    operator, rng = random_runs.random_operator(seed), random.Random(seed)
    print(operator.spec.source)
    write_files(unit_tests.golden_file(Context(operator, Style()), unit_tests.golden_view(operator)), tmp_path)
    golden, signature = load_golden(tmp_path / unit_tests.GOLDEN, operator.spec.name), operator.spec.signatures[0]
    for _ in range(8):
        call = random_runs.random_call(operator, rng, 2000)
        sizes = {name: tensor.shape for name, tensor in call.inputs.items()}
        print(sizes, call.attrs)
        shapes, found = (
            CallShapes.of(operator, sizes, call.attrs),
            evaluate(operator, signature, call.inputs, call.attrs),
        )
        results = golden(*map(call.inputs.__getitem__, operator.inputs), **call.attrs)
        assert first_mismatch(operator, signature, call.inputs, call.attrs, found) is None
        for name, result in zip(found, results if len(found) > 1 else [results], strict=True):
            expected = np.broadcast_to(call.expected[name], shapes.kept(name)).reshape(shapes.outputs[name])
            for tensor in (found[name], result):
                np.testing.assert_allclose(np.float64(tensor), expected, rtol=0, atol=2e-6 * call.scale, strict=True)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_gradient_is_the_slope_along_a_random_direction(seed):
    operator = operator_from(re.sub("b?float16", "float32", random_runs.random_operator(seed).spec.source))
    rng, values = random.Random(seed), np.random.default_rng(seed)
    print(operator.spec.source)
    try:
        print(backward_of(operator).spec.source)
    except InputError as refusal:
        assert "no input rule takes a tensor of the shape of" in str(refusal)
        return
    for _ in range(3):
        call = random_runs.random_call(operator, rng, 300)
        inputs = {name: values.uniform(-2, 2, each.shape).astype(each.dtype) for name, each in call.inputs.items()}
        if all(each.size for each in inputs.values()):
            _check_slopes(Call(operator, widest_signature(operator), inputs, call.attrs), values)


def _check_slopes(call, values):
    seeds = {name: np.float32(values.integers(-3, 4, shape)) for name, shape in call.output_shapes.items()}
    leaves = {node.value: node for node in call.graph.nodes if node.op == "input"}
    # Loading would round the step away.
    loaded = call.evaluate(np.float64)

    def loss(name, step):
        moved = {node: loaded[node] for node in leaves.values()}
        moved[leaves[name]] = np.float64(moved[leaves[name]]) + step
        results = call.evaluate(np.float64, moved)
        return sum((call.shaped(each, results[node]) * seeds[each]).sum() for each, node in call.graph.outputs.items())

    for name, gradient in derived_gradients(call.operator, call.inputs, seeds, call.attrs).items():
        direction = values.uniform(-1, 1, gradient.shape)
        step = 1e-7 * Call(call.operator, call.signature, {**call.inputs, name: direction}, call.attrs).aligned(name)
        slope = (loss(name, step) - loss(name, -step)) / 2e-7 if name in leaves else 0
        assert (gradient * direction).sum() == pytest.approx(slope, abs=1e-4 * (1 + np.abs(gradient).sum())), name
