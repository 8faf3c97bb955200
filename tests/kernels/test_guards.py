"""A reduction that a one-element input rules out is skipped."""

import numpy as np
import pytest
from support.kernels import BACKENDS, probing, write_operator
from support.operators import context_for

from opgen.sim import Platform

SPEC = """\
op: ChosenScale
dtypes: [float32]
inputs: {x: {}, mode: {shape: scalar}}
outputs: [y]
formula: |
  size = abs(x - amin(x, -1))
  total = sum(size if mode == 1 or abs(mode) > 7 else sqrt(size), -1)
  y = x + (amax(size, -1) if mode < 0 else total)
"""


@pytest.mark.parametrize("soc", BACKENDS, ids=str)
def test_only_the_chosen_reduction_runs(soc, tmp_path):
    operator = context_for(SPEC).operator
    with probing(operator, write_operator(operator, tmp_path), soc) as probe:
        # Whole rows, chunks, and cores that share a row.
        for shape in ((9, 70), (5, 9000), (1, 20000)):
            x = np.random.default_rng(0).normal(size=shape).astype(np.float32)
            size = np.float64(x - x.min(-1, keepdims=True))
            largest, plain, roots = size.max(-1), size.sum(-1), np.sqrt(size).sum(-1)
            cycles = []
            for mode, added in ((-8, largest), (1, plain), (8, plain), (2, roots), (np.nan, roots)):
                run = probe.simulated.run({"x": x, "mode": np.float32([mode])}, platform=Platform(5, 24576))
                np.testing.assert_allclose(run.outputs["y"], x + added[:, None], rtol=1e-5)
                cycles.append(run.counters["issue_cycles"])
            assert cycles[0] == cycles[1] == cycles[2] < cycles[3] == cycles[4]
