"""The emitted aclnn API, its example and its unit test, on the simulated runtime."""

import numpy as np
import pytest
from support.generated import LOSS, PATTERNS, edit, generate

from opgen.check.aclnn import check_aclnn
from opgen.check.report import Status
from opgen.chips import Soc
from opgen.emit.layout import Layout
from opgen.sim import aclnn, open_operator

SOC = Soc.ASCEND950

# Its names are those of the templates' own variables, and its text would end a comment or a string.
AWKWARD = r"""
op: Awkward
summary: "Ends */ a comment \\"
dtypes: [float16, float32]
inputs: [result, attrs, X]
outputs: [status, stream]
attrs:
  reason: {type: float, min: 0, max: 2}
  steps: {type: int, default: 3, min: 1}
  flag: {type: bool, default: true}
  mode: {type: string, default: 'a"b%s', choices: ['a"b%s', other]}
formula: |
  status = result * reason + attrs * steps if flag else X
  stream = sqrt(X) if mode == "other" else X - attrs
buffers: 2
aclnn: {scalars: [steps, flag], inplace: true, promote: true}
"""
SHIFT = """
op: Shift
dtypes: [float32]
inputs: [x, z]
outputs: [y]
attrs:
  low: {type: float, default: 0.5, min: 0}
  high: {type: float, default: 2.0}
formula: y = x * low - z * high
buffers: 2
aclnn: {scalars: [low]}
"""
# It takes two sweeps, so the one that overwrites `data` has to wait. Its names are those of the kernel's own variables.
NORM = """
op: Norm
dtypes: [float16]
inputs:
  data: {}
  gamma: {shape: trailing, dtypes: [same, float32], optional: true}
  saved0: {shape: reduced, dtypes: [float32], axis: -1}
outputs: {sweep: {}, wanted: {dtype_of: gamma, optional: true}, common: {optional: true}}
attrs:
  mask: {type: bool, list: true, default: [true]}
  gains: {type: float, list: true, default: [0.5, 2], min: 0}
  steps: {type: int, list: true, default: [3]}
formula: |
  sweep = (data - amax(data, -1)) * steps[0] + (saved0 * gains[1]) * mask[0]
  wanted = amax(data, 0)
  common = saved0
buffers: 2
aclnn: {parameters: [data, gamma, saved0, mask, gains, sweep, wanted], inplace: true}
"""
# Each way in which a signature can depart from the definition.
DECLARED = """
op: Declared
dtypes: [float16, float32]
inputs: {a: {shape: broadcast}, b: {shape: broadcast}, c: {shape: broadcast, optional: true}}
outputs: [y, twice]
attrs:
  mode: {type: string, default: plus, choices: [minus, plus]}
  side: {type: string, default: left, choices: [left, right]}
  gain: {type: float, default: 1.5, max: 100}
  times: {type: int, default: 2, max: 5}
formula: |
  first = a if side == "left" else b
  y = (first + b if mode == "plus" else first - b) * gain + (c if present(c) else 0)
  twice = times * a
buffers: 2
aclnn:
  header: aclnn_other.h
  parameters:
    [a, b, c, const aclTensor *buffer, const aclTensor* rows, mode, side, gain, times,
     bool strict, int64_t level, y, twice]
  rename:
    {a: self, b: aclTensor* result, mode: int64_t how, side: char* sideOptional, y: const aclTensor* out,
     times: int32_t n}
  scalars: [gain]
  optional: [gain, side, twice]
  refuses: [strict and gain < 0, level >= 2 and level < 5, gain == 0, rows]
  inplace: const aclTensor* self
  promote: [int32]
"""
NAMED = """
op: Named
dtypes: [float32]
inputs: {x: {}, gain: {shape: vector, axis: along}, row_mean: {shape: reduced, axis: along}}
outputs: [y]
attrs: {along: {type: axis, default: -1}}
formula: y = (x - row_mean) * gain
buffers: 2
aclnn: {rename: {x: self, gain: names, along: dim}}
"""
READ_BY_HOST = """
op: Total
dtypes: [float32]
inputs: {x: {}, axes: {type: axes, noop_if_empty: noop}}
outputs: {y: {keepdims: false}}
attrs: {noop: {type: bool, default: true}}
formula: y = sum(x, axes)
aclnn: {parameters: [x, axes, aclDataType dtype, y]}
"""
SPECS = {
    "axes as a tensor, and a dtype to compute in": (READ_BY_HOST, Layout.MAINLINE, SOC),
    "declared parameters": (DECLARED, Layout.MAINLINE, SOC),
    "lists, optional outputs and two sweeps": (NORM, Layout.MAINLINE, SOC),
    "awkward names and promotion": (AWKWARD, Layout.MAINLINE, SOC),
    "shapes that follow attrs": (LOSS, Layout.MAINLINE, SOC),
    **PATTERNS,
}


@pytest.mark.parametrize(("text", "layout", "soc"), SPECS.values(), ids=SPECS)
def test_the_api_its_example_and_its_unit_test_pass(tmp_path, text, layout, soc):
    findings = list(check_aclnn(*generate(tmp_path, text, layout), soc))
    assert [str(finding) for finding in findings if finding.status is not Status.PASSED] == []
    assert [finding.check for finding in findings] == ["aclnn", "example", "aclnn unit test"]


def test_the_example_of_a_cann_built_api_runs_against_a_stand_in(tmp_path):
    findings = check_aclnn(*generate(tmp_path, SHIFT.replace("{scalars: [low]}", "auto")), SOC)
    assert {each.check: each.status for each in findings} == {"aclnn": Status.NOT_RUN, "example": Status.PASSED}


API, L0, EXAMPLE = "op_api/aclnn_shift.cpp", "op_api/shift.cpp", "examples/test_aclnn_shift.cpp"
CALLS, UNIT_TEST = "aclnn", "aclnn unit test"
# The file, the edit, the checks that have to fail, and words of their report.
FAULTS = {
    "no null check": (API, "OP_CHECK_NULL(z, return false);", "", {CALLS, UNIT_TEST}, "NullZ"),
    "wrong null code": (
        API,
        "y), ACLNN_ERR_PARAM_NULLPTR",
        "y), ACLNN_ERR_PARAM_INVALID",
        {CALLS, UNIT_TEST},
        "161001",
    ),
    "no dtype check": (API, "OP_CHECK_DTYPE_NOT_MATCH(y,", "//", {CALLS, UNIT_TEST}, "DtypeOfY"),
    "no format check": (API, "CHECK_RET(CheckLayouts(", "//", {CALLS, UNIT_TEST}, "PrivateFormatOfX"),
    "no shape check": (API, "OP_CHECK_SHAPE_NOT_EQUAL(y,", "//", {CALLS, UNIT_TEST}, "WrongRankOfY"),
    "no attr check": (API, "CHECK_RET(CheckAttrs(", "//", {CALLS, UNIT_TEST}, "BelowMinimum"),
    "strides ignored": (API, "l0op::Contiguous(z, executor)", "z", {CALLS, UNIT_TEST}, "strided tensor"),
    "result not stored": (API, "l0op::ViewCopy(result, target, executor)", "target", {CALLS, "example"}, "y["),
    "input overwritten": (API, "StoreResult(yResult, y,", "StoreResult(yResult, x,", {CALLS, "example"}, "input x"),
    "no workspace": (API, "uniqueExecutor->GetWorkspaceSize()", "0", {CALLS}, "workspace is not"),
    "attr left at its default": (API, "static_cast<float>(high)", "2.0f", {CALLS}, "'high'"),
    "inputs swapped": (L0, "OP_INPUT(x, z)", "OP_INPUT(z, x)", {CALLS, "example"}, "y["),
    "attr as a double": (L0, "OP_ATTR(low,", "OP_ATTR(double(low),", {CALLS, "example", UNIT_TEST}, "double"),
    "stream not awaited": (EXAMPLE, "RETURN_IF_FAILED(aclrtSynchronizeStream(stream));", "", {"example"}, "expected"),
}


@pytest.mark.parametrize(("path", "old", "new", "checks", "words"), FAULTS.values(), ids=FAULTS)
def test_a_planted_fault_is_reported(tmp_path, path, old, new, checks, words):
    operator, directory = generate(tmp_path, SHIFT)
    edit(directory / path, old, new)
    failures = [finding for finding in check_aclnn(operator, directory, SOC) if finding.failed]
    assert {finding.check for finding in failures} == checks
    assert words in "\n".join(map(str, failures))


def test_a_refused_shape_is_logged_under_the_apis_names(tmp_path):
    _, directory = generate(tmp_path, NAMED)
    data, three, two = (
        aclnn.Tensor(np.zeros(6, np.float32), *view) for view in [((2, 3), (3, 1)), ((3,), (1,)), ((2,), (1,))]
    )
    calls = [
        aclnn.Call("aclnnNamed", [data, three, two, 2, data]),
        aclnn.Call("aclnnNamed", [data, two, two, 1, data]),
        aclnn.Call("aclnnNamed", [data, three, three, 1, data]),
    ]
    with open_operator(directory, SOC) as simulated:
        axis, vector, rows = (each.message for each in aclnn.SimulatedApi(simulated, directory / "op_api").run(calls))
    assert "dim names axis 2, which is out of range for the shape [2, 3]" in axis
    assert "names has the shape [2], but must have one dimension, as long as axis 1 (dim) of [2, 3]" in vector
    assert "rowMean has the shape [3], but must have one value for each row that is reduced along axis 1 (dim)" in rows


def test_views_give_the_values_that_numpy_gives(tmp_path):
    _, directory = generate(tmp_path, SHIFT)
    x, z, y = np.arange(6, dtype=np.float32), np.array([10, 20, 30], np.float32), np.zeros(13, np.float32)
    transposed, expanded = aclnn.Tensor(x, (2, 3), (1, 2)), aclnn.Tensor(z, (2, 3), (0, 1))
    out, overrun = aclnn.Tensor(y, (2, 3), (6, 2), offset=1), aclnn.Tensor(y, (2, 3), (6, 2), offset=3)
    with open_operator(directory, SOC) as simulated:
        calls = [aclnn.Call("aclnnShift", [transposed, expanded, np.int32(2), -1.0, each]) for each in (out, overrun)]
        done, refused = aclnn.SimulatedApi(simulated, directory / "op_api").run(calls)
    assert (done.phase, done.status) == (2, 0)
    assert done.storage(out).tolist() == [0, 10, 0, 24, 0, 38, 0, 12, 0, 26, 0, 40, 0]
    assert refused.status != 0
    assert "outside the allocated device memory" in refused.message
