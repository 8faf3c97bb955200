"""Blocks and groups on the simulator, against PyTorch and NumPy."""

import numpy as np
import pytest
import torch
from support.formulas import operator_from
from support.kernels import BACKENDS, write_operator

from opgen.check.tiling_data import read_tiling
from opgen.emit import GRAPH_MODE
from opgen.kernel import build_kernel
from opgen.oracle.reference import evaluate
from opgen.sim import Platform, Refused, open_operator

RNG = np.random.default_rng(0)
GROUP_NORM = """\
op: Grouped
dtypes: [float16]
inputs:
  x: {}
  gamma: {shape: vector, dtypes: [float32]}
  beta: {shape: broadcast}
  gain: {shape: reduced}
outputs: {y: {}, mean: {keepdims: false}, peak: {dtypes: [float32]}}
attrs: {n: {type: int}}
aclnn: false
formula: |
  mean = mean(x, groups(1, n))
  peak = amax(x, groups(1, n))
  y = F.group_norm(x, n, gamma, beta) * gain
"""
QUANTISER = """\
op: Quantised
dtypes: [float32]
inputs: [x]
outputs: {y: {dtypes: [int8]}, scale: {}, first: {dtypes: [int32]}, average: {}}
attrs: {dim: {type: axis}, n: {type: int}}
aclnn: false
formula: |
  a, b = split(x, dim)
  v = a * b
  scale = amax(abs(v), blocks(dim, n))
  y = round(v * 127 / scale)
  first = argmax(v, blocks(dim, n)) + size(blocks(dim, n))
  average = mean(v, blocks(dim, n))
"""
FLATTENED = """\
op: Flattened
dtypes: [float32]
inputs: [x]
outputs: {y: {}, total: {keepdims: false}}
attrs: {n: {type: int}}
aclnn: false
formula: |
  total = sum(x, groups(1, n))
  y = x - total / size(groups(1, n)) + position(groups(1, n))
"""
WHOLE = """\
op: Whole
dtypes: [float32]
inputs: {x: {}, scale: {shape: reduced}}
outputs: [y, peak]
aclnn: false
formula: |
  a, b = split(x * scale, -1)
  turned = concat(-b, a, -1)
  peak = amax(turned, blocks(-1, 8))
  y = turned - peak
"""


def opened(spec, soc, folder):
    return open_operator(write_operator(operator_from(spec), folder, GRAPH_MODE), soc)


@pytest.mark.parametrize("soc", BACKENDS)
def test_a_group_norm_is_pytorchs(soc, tmp_path):
    kernel, schedules = build_kernel(operator_from(GROUP_NORM)), []
    calls = [
        ((3, 12, 7, 19), 4, None),
        ((2, 6, 5003), 3, Platform(8, 48 * 1024)),
        ((5, 8, 3), 8, None),
        ((9, 70), 2, None),
    ]
    with opened(GROUP_NORM, soc, tmp_path) as simulated:
        for shape, n, platform in calls:
            x, gamma = RNG.normal(1, 2, shape).astype(np.float16), RNG.normal(size=shape[1]).astype(np.float32)
            gain = RNG.uniform(0.5, 1, (shape[0], n)).astype(np.float16)
            inputs = {"x": x, "gamma": gamma, "beta": np.float16([0.5]), "gain": gain}
            run = simulated.run(inputs, {"n": n}, platform=platform)
            schedules.append(read_tiling(run.tiling, kernel).schedule.name)
            y = torch.group_norm(torch.tensor(x).float(), n, torch.tensor(gamma)).numpy() + 0.5
            y = (y.reshape(*gain.shape, -1) * gain[..., None]).reshape(shape)
            groups = np.float32(x).reshape(*gain.shape, -1)
            np.testing.assert_allclose(run.outputs["y"], y, rtol=1e-3, atol=1e-4)
            np.testing.assert_allclose(run.outputs["mean"], groups.mean(-1), rtol=1e-3, atol=1e-5)
            peaks = groups.max(-1).reshape(*gain.shape, *[1] * (x.ndim - 2))
            np.testing.assert_array_equal(run.outputs["peak"], peaks, strict=True)
        with pytest.raises(Refused, match=r"n asks for 4 groups, but axis 1 of the shape \[9, 70, 2\] does not divide"):
            simulated.run(inputs | {"x": np.ones((9, 70, 2), np.float16)}, {"n": 4})
    assert schedules == ["STACKED_ROWS", "LONG_STACKED_ROWS", "STACKED_ROWS", "ROWS"]


def test_the_last_block_may_be_short(tmp_path):
    with opened(QUANTISER, BACKENDS[0], tmp_path) as simulated:
        for shape, dim, n in [((5, 128), -1, 32), ((37, 130), -1, 32), ((3, 22, 19), 1, 4), ((14, 3), 0, 100)]:
            x = RNG.integers(1, 50, shape).astype(np.float32)
            found = simulated.run({"x": x}, {"dim": dim, "n": n}).outputs
            v = np.multiply(*np.split(x, 2, dim))
            blocks = np.split(v, range(n, v.shape[dim], n), dim)
            expected = {
                "scale": [block.max(dim, keepdims=True) for block in blocks],
                "y": [np.rint(block * 127 / block.max(dim, keepdims=True)) for block in blocks],
                "first": [block.argmax(dim, keepdims=True) + block.shape[dim] for block in blocks],
                "average": [block.mean(dim, keepdims=True) for block in blocks],
            }
            for name, parts in expected.items():
                np.testing.assert_allclose(
                    np.float64(found[name]), np.float64(np.concatenate(parts, dim)), 1e-6, strict=True
                )
        with pytest.raises(Refused, match="n asks for blocks of 0 along axis -1"):
            simulated.run({"x": np.ones(4, np.float32)}, {"dim": -1, "n": 0})


def test_the_blocks_of_a_whole_tensor_go_on_through_its_second_half(tmp_path):
    x, scale = (RNG.integers(-9, 9, (5, size)).astype(np.float32) for size in (48, 6))
    turned = np.roll(x * scale.repeat(8, -1), 24, -1) * np.repeat([-1, 1], 24)
    peak, operator = turned.reshape(5, 6, 8).max(-1), operator_from(WHOLE)
    with opened(WHOLE, BACKENDS[0], tmp_path) as simulated:
        inputs = {"x": x, "scale": scale}
        for found in (simulated.run(inputs, {}).outputs, evaluate(operator, operator.spec.signatures[0], inputs, {})):
            np.testing.assert_array_equal(found["peak"], peak)
            np.testing.assert_array_equal(found["y"], turned - peak.repeat(8, -1))
        with pytest.raises(Refused, match=r"a half of the shape \[5, 20\] would end within one"):
            simulated.run({"x": x[:, :40], "scale": scale[:, :5]}, {})


def test_groups_flatten_the_axes_that_no_input_tells_apart(tmp_path):
    with opened(FLATTENED, BACKENDS[1], tmp_path) as simulated:
        for shape, n in [((2, 3, 40), 2), ((3, 1, 5, 12), 10), ((2, 3, 0), 2)]:
            x = RNG.integers(-9, 9, shape).astype(np.float32)
            found, groups = simulated.run({"x": x}, {"n": n}).outputs, x.reshape(shape[0], n, x[0].size // n)
            total = groups.sum(-1, keepdims=True)
            y = groups - total / max(groups.shape[-1], 1) + np.arange(groups.shape[-1])
            np.testing.assert_array_equal(found["total"], total[..., 0], strict=True)
            np.testing.assert_allclose(found["y"], y.reshape(shape), atol=1e-5)
        with pytest.raises(Refused, match="and of those after it do not divide"):
            simulated.run({"x": np.ones((2, 3, 5), np.float32)}, {"n": 2})
