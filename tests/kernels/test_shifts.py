"""A long row's maximum and its sum of exponentials come from one read, within the bounds of the formula as written."""

import numpy as np
import pytest
from support.formulas import operator_for
from support.kernels import BACKENDS, bundled, probing, write_operator

from opgen.check.compare import first_mismatch
from opgen.emit import GRAPH_MODE
from opgen.kernel import build_kernel
from opgen.sim import Platform

FORMULA = """
peak = amax(x, dim)
y = softmax(x, dim)
spread = mean(w, dim) + sum(w * (peak - x), dim) if joins else sum(sqrt(peak - x), dim)
total = logsumexp(2 * x, dim)
"""
# Rows for one core, for a team, and in one chunk for each core of it; long columns and thin ones.
CALLS = (((9, 9001), 1, 3), ((9, 9001), 1, 20), ((9, 2500), 1, 48), ((700, 72), 0, 1), ((5003, 9), 0, 4))


def awkward_rows(shape, dim):
    rows = np.random.default_rng(1).normal(0, 3, (shape[1 - dim], shape[dim])).astype(np.float32)
    most = shape[dim] * 3 // 4
    rows[0] = np.linspace(-40, 40, shape[dim])
    rows[1] = np.linspace(1000, 1001, shape[dim])
    rows[2, :most], rows[3, -most:], rows[4] = -np.inf, -np.inf, -np.inf
    rows[5, most], rows[6, most], rows[7, :most] = np.inf, np.nan, -1e30
    return np.ascontiguousarray(rows if dim else rows.T)


@pytest.mark.parametrize("soc", BACKENDS, ids=str)
def test_long_rows_save_a_read_and_keep_their_bounds(soc, tmp_path):
    attrs = {"dim": {"type": "axis"}, "joins": {"type": "bool"}}
    operator = operator_for(FORMULA, inputs=["x", "w"], outputs=["y", "spread", "total"], attrs=attrs)
    with probing(operator, write_operator(operator, tmp_path, GRAPH_MODE), soc) as probe:
        for shape, dim, cores in CALLS:
            inputs = {"x": awkward_rows(shape, dim), "w": np.random.default_rng(2).uniform(0.5, 2, shape).astype("f4")}
            for joins in (True, False):
                given = {"dim": dim, "joins": joins}
                run = probe.simulated.run(inputs, given, platform=Platform(cores, 48 * 1024))
                assert probe.read(run.tiling).schedules["sweep"].in_chunks
                assert first_mismatch(operator, probe.signature, inputs, given, run.outputs) is None
                if cores == 1:
                    # y is written, and x read three times, or else twice and w once.
                    assert run.counters["gm_bytes"] // inputs["x"].nbytes == 4


def test_cross_entropy_loss_reads_its_logits_twice_in_every_variant():
    (sweep,) = (each for each in build_kernel(bundled("cross_entropy_loss")).sweeps if "outputs" in each.queues)
    assert len(sweep.walks) == 3
    assert all(program.shifts for program in sweep.programs.values())
