"""Random mixes of accesses, axes, splits and `sum_to` give NumPy's values, in any order of cores.

OPGEN_SPACES=0:200 runs those seeds in place of the sample, and OPGEN_RUNS those of the specs with blocks or groups.
"""

import os
import random

import numpy as np
import pytest
from support import random_runs, random_spaces
from support.kernels import BACKENDS, write_operator

from opgen.emit import GRAPH_MODE
from opgen.sim import Platform, Refused, open_operator
from opgen.space.shapes import CallShapes

SEEDS = range(*map(int, os.environ.get("OPGEN_SPACES", "0:6").split(":")))
RUN_SEEDS = range(*map(int, os.environ.get("OPGEN_RUNS", "3:5").split(":")))
CALLS = 24


def smallest_ub_that_works(simulated, call, cores):
    for kilobytes in (12, 16, 24, 48, 96):
        platform = Platform(cores, kilobytes * 1024)
        try:
            return platform, simulated.run(call.inputs, call.attrs, platform=platform)
        except Refused as refusal:
            assert "too small for even one tile" in str(refusal)
    raise AssertionError("half of UB is too small")


@pytest.mark.parametrize(
    ("family", "seed"), [*((random_spaces, seed) for seed in SEEDS), *((random_runs, seed) for seed in RUN_SEEDS)]
)
def test_a_random_spec_gives_numpys_values(family, seed, tmp_path):
    operator, rng = family.random_operator(seed), random.Random(seed)
    print(operator.spec.source)
    with open_operator(write_operator(operator, tmp_path, GRAPH_MODE), BACKENDS[seed % 2]) as simulated:
        for number in range(CALLS):
            call = family.random_call(operator, rng, 200_000 if number % 8 == 0 else 20_000)
            sizes = {name: tensor.shape for name, tensor in call.inputs.items()}
            print(sizes, call.attrs)
            if number % 2:
                platform, run = smallest_ub_that_works(simulated, call, rng.choice([3, 7]))
            else:
                platform, run = None, simulated.run(call.inputs, call.attrs)
            shapes = CallShapes.of(operator, sizes, call.attrs)
            assert {name: tensor.shape for name, tensor in run.outputs.items()} == shapes.outputs
            for name, tensor in run.outputs.items():
                expected = np.broadcast_to(call.expected[name], shapes.kept(name)).reshape(tensor.shape)
                np.testing.assert_allclose(tensor, expected, rtol=0, atol=2e-6 * call.scale, err_msg=name)
            if run.tiling.schedule_mode and number % 4 < 2:
                again = simulated.run(call.inputs, call.attrs, platform=platform, core_order=seed)
                assert all(again.outputs[name].tobytes() == tensor.tobytes() for name, tensor in run.outputs.items())
