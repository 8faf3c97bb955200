"""The functions that are written in the formula language match PyTorch, also with masked, constant and empty rows."""

import warnings

import pytest
from support.formulas import operator_from
from support.kernels import BACKENDS, write_operator

from opgen.check.cases import port_dtypes
from opgen.dtypes import DType
from opgen.emit import GRAPH_MODE
from opgen.oracle.accuracy import FLUSHED_RESULT, SHORT_POLYNOMIAL_ERROR
from opgen.sim import open_operator

pytest.importorskip("torch")

import torch

from catalogue.reductions import ERROR, Call, Size, differences
from catalogue.references import FLOAT64_NOISE
from catalogue.sampling import RUNS_ALL

SPEC = """\
op: Functions
dtypes: [float32, float16, bfloat16]
inputs: {x: {}, mask: {shape: broadcast, dtypes: [bool]}}
outputs: [filled, soft, log_soft, total, variance, deviation, swish, exact_gelu, tanh_gelu]
attrs:
  dim: {type: axis}
  correction: {type: int}
formula: |
  filled = x.masked_fill(mask, -inf)
  soft = softmax(filled, dim)
  log_soft = log_softmax(filled, dim=dim)
  total = logsumexp(filled, dim)
  variance = var(x, dim, correction=correction)
  deviation = x.std(dim, unbiased=True)
  swish = silu(x)
  exact_gelu = gelu(x)
  tanh_gelu = gelu(x, approximate="tanh")
"""
# The shapes of x and of the mask, and the axis.
CASES = [
    ((37, 515), (37, 515), -1),
    ((2, 3, 19, 67), (19, 1), 2),
    ((2, 3, 19, 67), (2, 1, 1, 67), -1),
    ((3, 70001), (3, 70001), 1),
    ((64, 1), (64, 1), -1),
    ((5, 0), (5, 0), -1),
    ((0, 5), (5,), -1),
]


def in_pytorch(x, mask, dim, correction):
    """Each value with its magnitude. An exponential's relative error grows with its argument."""
    functional = torch.nn.functional
    filled = x.masked_fill(mask, -torch.inf)
    soft, log_soft, total = filled.softmax(dim), filled.log_softmax(dim), filled.logsumexp(dim, keepdim=True)
    with warnings.catch_warnings(action="ignore"):  # of too few degrees of freedom
        variance, deviation = x.var(dim, correction=correction, keepdim=True), x.std(dim, keepdim=True)
    mean_error = ERROR * x.abs().mean(dim, keepdim=True)
    swish, exact_gelu, tanh_gelu = functional.silu(x), functional.gelu(x), functional.gelu(x, approximate="tanh")
    noise = FLOAT64_NOISE * x.abs() / ERROR
    return (
        (filled, 0 * x),
        (soft, soft * (1 + log_soft.nan_to_num(neginf=0).abs() / 8) + FLUSHED_RESULT / ERROR),
        (log_soft, 1 + log_soft.abs()),
        (total, 1 + total.abs()),
        (variance, variance + mean_error.square() / ERROR),
        (deviation, deviation + torch.minimum(mean_error, mean_error.square() / deviation).nan_to_num() / ERROR),
        (swish, swish),
        (exact_gelu, exact_gelu.abs() * (1 + x.square() / 8) + noise),
        (tanh_gelu, tanh_gelu.abs() * (1 + x.abs() ** 3 / 32) + noise),
    )


@pytest.mark.parametrize("dtype", [DType.FLOAT32, *SHORT_POLYNOMIAL_ERROR] if RUNS_ALL else [DType.FLOAT32], ids=str)
@pytest.mark.parametrize("soc", BACKENDS, ids=str)
def test_functions_match_pytorch(soc, dtype, tmp_path):
    operator, problems = operator_from(SPEC), []
    dtypes = port_dtypes(operator.spec, next(each for each in operator.spec.signatures if each.main is dtype))
    polynomial = SHORT_POLYNOMIAL_ERROR.get(dtype, 0) / ERROR
    with open_operator(write_operator(operator, tmp_path, GRAPH_MODE), soc) as simulated:
        for number, (shape, mask_shape, dim) in enumerate(CASES):
            call = Call(dtypes, Size(shape), 0, {"dim": dim, "correction": number % 3})
            values, masked = call.rng.normal(0, 3, shape), call.rng.random(mask_shape) < 0.3
            values[1:2] += 200  # where an exponential overflows
            values[2:3] = -7.3
            masked[4:5] = True
            x, mask = call.give("x", values), call.give("mask", masked).bool()
            expected = [(y, size.abs() + polynomial * y.abs()) for y, size in in_pytorch(x, mask, **call.attrs)]
            found = differences(simulated.run(call.inputs, call.attrs).outputs, dtypes, expected)
            problems += [f"{shape} {call.attrs}: {text}" for text in found]
    assert not problems, "\n".join(problems)
