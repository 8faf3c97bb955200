"""Positions in every schedule, what is written over them, and products."""

from contextlib import ExitStack

import numpy as np
import pytest
from support.formulas import operator_for
from support.kernels import BACKENDS, write_operator

from opgen.dtypes import DType
from opgen.emit import GRAPH_MODE
from opgen.kernel import build_kernel
from opgen.sim import Platform, Refused, TensorInfo, open_operator

RNG = np.random.default_rng(5)
INDEX = {"shape": "reduced", "dtypes": ["int64"]}
DIM = {"dim": {"type": "axis"}}
# Rows, long rows, short rows, columns, long columns, thin columns, and rows of one element.
ALONG = (((37, 301), 1), ((3, 9001), 1), ((999, 5), 1), ((3, 9, 130), 1), ((900, 70), 0), ((5003, 3), 0), ((7, 1), 1))


@pytest.fixture
def running(tmp_path):
    with ExitStack() as stack:

        def run(formula, soc, dtype="float32", **spec):
            operator = operator_for(formula, dtype, **spec)
            return stack.enter_context(open_operator(write_operator(operator, tmp_path, GRAPH_MODE), soc))

        yield run


@pytest.mark.parametrize("soc", BACKENDS)
def test_rows_give_numpys_values_in_every_schedule(soc, running):
    formula = """
        first = argmax(x, dim); taken = take(x, t, dim); product = prod(w, dim)
        is_met = any(x > 40, dim) and not all(x > -45, dim); before = where(position(dim) < first, x, 0)
    """.replace("  ", "")
    outputs = {"first": {"dtypes": ["int64"]}, "taken": {}, "product": {}, "is_met": {"dtypes": ["bool"]}, "before": {}}
    rows = running(formula, soc, inputs={"x": {}, "w": {}, "t": INDEX}, outputs=outputs, attrs=DIM)
    keys = set()
    for shape, dim in ALONG:
        x, length = RNG.integers(-50, 50, shape).astype(np.float32), shape[dim]
        x.flat[RNG.integers(0, x.size, 2)] = np.nan
        w = RNG.choice(np.float32([1, -1, 2, 0.5]), shape, p=[0.495, 0.495, 0.005, 0.005])
        t = RNG.integers(-1, length + 1, x.max(dim, keepdims=True).shape)
        t.flat[0] = 2**32
        run = rows.run({"x": x, "w": w, "t": t}, {"dim": dim}, platform=Platform(5, 96 * 1024))
        first, positions = x.argmax(dim, keepdims=True), np.indices(shape)[dim]
        expected = {
            "first": first,
            "taken": np.where((t >= 0) & (t < length), np.take_along_axis(x, t.clip(0, length - 1), dim), 0),
            "product": w.prod(dim, keepdims=True),
            "is_met": (x > 40).any(dim, keepdims=True) & ~(x > -45).all(dim, keepdims=True),
            "before": np.where(positions < first, x, 0),
        }
        for name, value in expected.items():
            np.testing.assert_array_equal(run.outputs[name], value, f"{name} of {shape}")
        keys.add(run.tiling.key)
    assert len(keys) == 6

    def tile(length):
        x, t = TensorInfo((1, length), DType.FLOAT32), TensorInfo((1,), DType.INT64)
        return rows.tile({"x": x, "w": x, "t": t}, {"dim": 1})

    assert tile(2_000_000_000).cores > 1
    with pytest.raises(Refused, match="more than 2000000000 elements along the axes"):
        tile(2_000_000_001)


@pytest.mark.parametrize("soc", BACKENDS)
def test_positions_need_no_reduction(soc, running):
    formula = "y = where(position(-1) <= position(dim), x + b, position())"
    masked = running(formula, soc, "int32", inputs={"x": {}, "b": {"shape": "broadcast"}}, attrs=DIM)
    for shape, dim in (((3, 67, 67), 1), ((40, 5, 64), 0), ((3, 20001), 0), ((5000, 3), 0), ((777,), 0), ((0, 4), 0)):
        x, b, indices = RNG.integers(-9, 0, shape, np.int32), np.zeros(shape[-1:], np.int32), np.indices(shape)
        run = masked.run({"x": x, "b": b}, {"dim": dim}, platform=Platform(3, 64 * 1024))
        expected = np.where(indices[-1] <= indices[dim], x, np.arange(x.size).reshape(shape))
        np.testing.assert_array_equal(run.outputs["y"], expected)


def test_positions_along_other_axes_than_the_reduced_ones(running):
    formula = "y = sum(where(position(-1) <= position(-2), x, 0) + position(0), -1); z = argmin(y)"
    causal = running(formula, BACKENDS[0], outputs={"y": {}, "z": {"dtypes": ["int32"]}})
    for shape in ((3, 40, 70), (2, 3, 9000), (5, 300, 3)):
        x = RNG.integers(-9, 9, shape).astype(np.float32)
        y = (np.tril(x) + np.indices(shape)[0]).sum(-1, keepdims=True)
        outputs = causal.run({"x": x}, {}, platform=Platform(3, 64 * 1024)).outputs
        np.testing.assert_array_equal(outputs["y"], y)
        assert outputs["z"] == y.argmin()


def test_cross_entropy_and_argmax_take_two_passes():
    loss = "y = F.cross_entropy(x, t, w, label_smoothing=0.1)"
    inputs = {"x": {}, "t": INDEX, "w": {"shape": "vector"}}
    for operator in (operator_for(loss, inputs=inputs), operator_for("y = argmax(x, -1)")):
        readers = [sweep for sweep in build_kernel(operator).sweeps if any(a.member == "x" for a in sweep.arrays)]
        assert [len(sweep.walks) for sweep in readers] == [2]


def test_cross_entropy_reads_a_long_row_once(running):
    loss = running("y = logsumexp(x, 1) - take(x, t, 1)", BACKENDS[0], inputs={"x": {}, "t": INDEX})
    x, t = RNG.standard_normal((4, 60001), np.float32), np.array([0, 60000, 31234, 5000])
    run = loss.run({"x": x, "t": t}, {}, platform=Platform(1, 192 * 1024))
    expected = np.log(np.exp(x.astype(np.float64)).sum(1, keepdims=True)) - x[range(4), t, None]
    np.testing.assert_allclose(run.outputs["y"], expected, rtol=1e-6)
    assert x.nbytes < run.counters["gm_bytes"] < 1.01 * x.nbytes


def test_a_half_has_positions_of_its_own(running):
    formula = "a, b = split(x, -1); y = concat(a + position(), b * position(-1), -1)"
    halves = running(formula, BACKENDS[1])
    for shape in ((999, 16), (5, 3, 2002)):
        x = RNG.integers(-9, 9, shape).astype(np.float32)
        a, b = np.split(x, 2, -1)
        y = np.concatenate([a + np.arange(a.size).reshape(a.shape), b * np.arange(b.shape[-1])], -1)
        np.testing.assert_array_equal(halves.run({"x": x}, {}).outputs["y"], y)
