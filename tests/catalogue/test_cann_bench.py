"""Specs for tasks of cann-bench, held to its standard on small tensors. Its sigmoid and swi_glu are bundled."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pytest
from support.kernels import BACKENDS, write_operator

from opgen.check.standards import meets_bench_standard
from opgen.dtypes import DType
from opgen.sim import open_operator
from opgen.space import analyze
from opgen.spec import load_spec

torch = pytest.importorskip("torch")

SPECS = Path(__file__).parent / "cann_bench"


@dataclass(frozen=True)
class Task:
    """`inputs` has each input's dtype, shape and range. The output has the dtype of the first."""

    golden: object
    inputs: list[tuple[DType, tuple[int, ...], tuple[float, float]]]
    attrs: dict = field(default_factory=dict)


def adam_w(var, grad, m, v, lr, beta1, beta2, weight_decay, step):
    weights = var.clone()
    weights.grad = grad
    optimizer = torch.optim.AdamW([weights], lr, (beta1, beta2), weight_decay=weight_decay)
    optimizer.state[weights] = {"step": torch.tensor(step - 1.0), "exp_avg": m.clone(), "exp_avg_sq": v.clone()}
    optimizer.step()
    return weights


TASKS = {
    "apply_adam_w": Task(
        adam_w,
        [(DType.BFLOAT16, (37, 129), span) for span in ((-3, 3), (-3, 3), (-0.3, 0.3), (0, 0.3))],
        {"lr": 0.1, "beta1": 0.9, "beta2": 0.999, "weight_decay": 0.1, "step": 3},
    ),
    "exp": Task(
        lambda x, base, scale, shift: base ** (scale * x + shift),
        [(DType.FLOAT32, (37, 769), (-5, 10))],
        {"base": 10.0, "scale": 1.5, "shift": 0.5},
    ),
    "masked_scale": Task(
        lambda x, mask, scale: x * mask * scale,
        [(DType.FLOAT16, (49, 513), (-500, 500)), (DType.UINT8, (49, 513), (0, 256))],
        {"scale": -0.5},
    ),
    "maximum": Task(
        torch.maximum, [(DType.INT64, (3, 67, 37), (-(2**40), 2**40)), (DType.INT64, (67, 1), (-(2**40), 2**40))]
    ),
    "rms_norm": Task(
        lambda x, gamma, epsilon: torch.rms_norm(x, gamma.shape, gamma, epsilon),
        [(DType.FLOAT16, (5, 4097), (-65504, 65504)), (DType.FLOAT16, (4097,), (-2, 2))],
        {"epsilon": 1e-3},
    ),
    "softmax": Task(torch.softmax, [(DType.FLOAT32, (3, 373, 19), (-50, 100))], {"dim": 1}),
}


@pytest.mark.parametrize("name", sorted(path.stem for path in SPECS.glob("*.yaml")))
def test_task_meets_the_standard(name, tmp_path):
    task, rng = TASKS[name], np.random.default_rng(0)
    operator = analyze(load_spec(SPECS / f"{name}.yaml"))
    directory = write_operator(operator, tmp_path)
    tensors = [rng.uniform(*span, shape).astype(dtype.numpy) for dtype, shape, span in task.inputs]
    inputs = {port.name: tensor for port, tensor in zip(operator.spec.inputs, tensors, strict=True)}
    golden = task.golden(*(torch.from_numpy(tensor.astype(np.float64)) for tensor in tensors), **task.attrs).numpy()
    dtype = task.inputs[0][0]
    for soc in BACKENDS:
        with open_operator(directory, soc) as simulated:
            (found,) = simulated.run(inputs, task.attrs).outputs.values()
        if dtype.is_float:
            with np.errstate(over="ignore"):
                rounded = golden.astype(dtype.numpy)
            assert meets_bench_standard(found, golden, rounded, dtype), soc
        else:
            np.testing.assert_array_equal(found, golden)
