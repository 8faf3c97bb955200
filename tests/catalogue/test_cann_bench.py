"""Specs for tasks of cann-bench, held to its standard on small tensors. Its sigmoid and swi_glu are bundled."""

from dataclasses import dataclass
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
    """`inputs` has each input's dtype, shape and range. The outputs have the dtype of the first. `calls` has attrs."""

    golden: object
    inputs: list[tuple[DType, tuple[int, ...], tuple[float, float]]]
    calls: tuple[dict, ...] = ({},)


def adam_w(var, grad, m, v, lr, beta1, beta2, weight_decay, step):
    weights = var.clone()
    weights.grad = grad
    optimizer = torch.optim.AdamW([weights], lr, (beta1, beta2), weight_decay=weight_decay)
    optimizer.state[weights] = {"step": torch.tensor(step - 1.0), "exp_avg": m.clone(), "exp_avg_sq": v.clone()}
    optimizer.step()
    return weights


def rotary(query, key, cos, sin, layout, rotaryMode):
    """For interleaved pairs, as a product of complex numbers."""
    turn = torch.complex(cos, sin) if layout else torch.complex(cos, sin).unsqueeze(1)
    pairs = (torch.view_as_complex(each.unflatten(-1, (-1, 2))) for each in (query, key))
    return tuple(torch.view_as_real(each * turn).flatten(-2) for each in pairs)


TASKS = {
    "apply_adam_w": Task(
        adam_w,
        [(DType.BFLOAT16, (37, 129), span) for span in ((-3, 3), (-3, 3), (-0.3, 0.3), (0, 0.3))],
        ({"lr": 0.1, "beta1": 0.9, "beta2": 0.999, "weight_decay": 0.1, "step": 3},),
    ),
    "apply_rotary_pos_emb": Task(
        rotary,
        [(DType.FLOAT16, (2, 5, 5, 64), (-9, 9))] * 2 + [(DType.FLOAT16, (5, 32), (-1, 1))] * 2,
        ({"layout": 0, "rotaryMode": "interleaved"}, {"layout": 1, "rotaryMode": "interleaved"}),
    ),
    "exp": Task(
        lambda x, base, scale, shift: base ** (scale * x + shift),
        [(DType.FLOAT32, (37, 769), (-5, 10))],
        ({"base": 10.0, "scale": 1.5, "shift": 0.5},),
    ),
    "masked_scale": Task(
        lambda x, mask, scale: x * mask * scale,
        [(DType.FLOAT16, (49, 513), (-500, 500)), (DType.UINT8, (49, 513), (0, 256))],
        ({"scale": -0.5},),
    ),
    "maximum": Task(
        torch.maximum, [(DType.INT64, (3, 67, 37), (-(2**40), 2**40)), (DType.INT64, (67, 1), (-(2**40), 2**40))]
    ),
    "rms_norm": Task(
        lambda x, gamma, epsilon: torch.rms_norm(x, gamma.shape, gamma, epsilon),
        [(DType.FLOAT16, (5, 4097), (-65504, 65504)), (DType.FLOAT16, (4097,), (-2, 2))],
        ({"epsilon": 1e-3},),
    ),
    "softmax": Task(torch.softmax, [(DType.FLOAT32, (3, 373, 19), (-50, 100))], ({"dim": 1},)),
}


@pytest.mark.parametrize("name", sorted(path.stem for path in SPECS.glob("*.yaml")))
def test_task_meets_the_standard(name, tmp_path):
    task, rng = TASKS[name], np.random.default_rng(0)
    operator = analyze(load_spec(SPECS / f"{name}.yaml"))
    directory = write_operator(operator, tmp_path)
    tensors = [rng.uniform(*span, shape).astype(dtype.numpy) for dtype, shape, span in task.inputs]
    inputs = {port.name: tensor for port, tensor in zip(operator.spec.inputs, tensors, strict=True)}
    doubles = [torch.from_numpy(tensor.astype(np.float64)) for tensor in tensors]
    for soc in BACKENDS:
        with open_operator(directory, soc) as simulated:
            for attrs in task.calls:
                goldens = task.golden(*doubles, **attrs)
                outputs = simulated.run(inputs, attrs).outputs.values()
                for found, golden in zip(outputs, goldens if isinstance(goldens, tuple) else [goldens], strict=True):
                    assert is_right(found, golden.numpy(), task.inputs[0][0]), (soc, attrs)


def is_right(found, golden, dtype):
    if not dtype.is_float:
        return np.array_equal(found, golden)
    with np.errstate(over="ignore"):
        return meets_bench_standard(found, golden, golden.astype(dtype.numpy), dtype)
