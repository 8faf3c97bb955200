"""`opgen test` on operators with sets of axes, smaller inputs and several sweeps: as generated, and edited."""

import shutil
from dataclasses import replace

import pytest
from support.formulas import operator_from
from support.kernels import bundled, probing, write_operator

from opgen.check.far_end import check_far_end
from opgen.check.forms import searched_cases
from opgen.check.host import check_host
from opgen.check.kernel import check_kernel, run_case
from opgen.check.report import Status
from opgen.check.suite import test_directory
from opgen.chips import Soc
from opgen.dtypes import DType

RMS_NORM_GRAD = """
op: RmsNormGrad
dtypes: [float16]
socs: [ascend910b]
inputs:
  dy: {}
  x: {}
  rstd: {shape: reduced, dtypes: [float32]}
  gamma: {shape: trailing}
outputs: {dx: {}, dgamma: {dtypes: [float32], optional: true}}
formula: |
  n = x * rstd
  g = dy * gamma
  dx = (g - n * mean(g * n, axes(gamma))) * rstd
  dgamma = sum_to(dy * n, gamma)
"""
LOSS = """
op: WeightedLoss
dtypes: [float32]
socs: [ascend950]
aclnn: false
inputs: [x, target]
outputs: [loss]
attrs:
  reduction: {type: string, default: sum, choices: [none, sum]}
  weights: {type: float, list: true, default: [0.1, 2], min: 0}
formula: |
  each = abs(x * weights[0] - target) * weights[1]
  loss = each if reduction == "none" else sum(each)
"""
GATED_PEAK = """
op: GatedPeak
dtypes: [bfloat16]
socs: [ascend950]
aclnn: false
inputs: {x: {}, bias: {shape: broadcast}}
outputs: {peak: {keepdims: keep}}
attrs:
  dims: {type: axes, default: [0, 2]}
  keep: {type: bool, default: false}
formula: |
  gate, up = split(x, -1)
  peak = amax((gate + bias) * up, dims)
"""


@pytest.fixture(scope="module")
def rms_norm_grad(tmp_path_factory):
    operator = operator_from(RMS_NORM_GRAD)
    return operator, write_operator(operator, tmp_path_factory.mktemp("operator"))


def passing_findings(operator, directory):
    report = test_directory(directory, operator)
    assert report.passed, report
    findings = {finding.check: finding for finding in report.findings}
    assert "messages" not in findings, findings["messages"]
    return findings


def test_a_gradient_with_two_sweeps_passes(rms_norm_grad):
    findings = passing_findings(*rms_norm_grad)
    # Trailing axes are never reduced down columns.
    assert "7 of 8 schedules in 2 sweeps, 2 also with rows that cores share" in findings["kernel"].detail
    assert findings["offsets"].status is Status.PASSED


def test_a_loss_passes_and_says_that_its_total_has_no_far_end(tmp_path):
    operator = operator_from(LOSS)
    findings = passing_findings(operator, write_operator(operator, tmp_path))
    # Two of the schedules have no barrier.
    assert "4 of 4 schedules in 2 sweeps" in findings["kernel"].detail
    offsets = findings["offsets"]
    assert offsets.status is Status.NOT_RUN
    assert "does not apply" in offsets.detail


def test_a_split_with_a_broadcast_and_a_reduction_passes(tmp_path):
    operator = operator_from(GATED_PEAK)
    assert passing_findings(operator, write_operator(operator, tmp_path))["offsets"].status is Status.PASSED


class Altered:
    """The simulated operator, with a change to what some of its methods return."""

    def __init__(self, simulated, **changes):
        self._simulated, self._changes = simulated, changes

    def __getattr__(self, name):
        member = getattr(self._simulated, name)
        if name not in self._changes:
            return member
        return lambda *arguments, **options: self._changes[name](member(*arguments, **options), options)


@pytest.fixture
def probe(rms_norm_grad):
    operator, directory = rms_norm_grad
    with probing(operator, directory, operator.spec.socs[0]) as opened:
        yield opened


def test_a_last_bit_that_follows_the_order_of_cores_fails(probe):
    def flipped(run, options):
        if "core_order" in options:
            run.outputs["dgamma"] = (run.outputs["dgamma"].view("u4") ^ 1).view("f4")
        return run

    case = next(case for case in searched_cases(probe) if probe.tile(case).cores > 1)
    problem = run_case(replace(probe, simulated=Altered(probe.simulated, run=flipped)), case).problem
    assert problem == "dgamma has other bits when the cores run in reverse order"


@pytest.mark.parametrize("edit", [lambda data: data + bytes(8), lambda data: b"\xff" * len(data)], ids=["size", "bits"])
def test_tiling_data_of_another_layout_is_still_tested(probe, edit):
    edited = replace(
        probe, simulated=Altered(probe.simulated, tile=lambda tiling, _: replace(tiling, data=edit(tiling.data)))
    )
    (finding,) = check_kernel(edited, list(searched_cases(edited))[:3])
    assert finding.status is Status.PASSED
    assert not any(each.failed for each in check_far_end(edited))


def test_a_refusal_without_the_shapes_gets_advice(rms_norm_grad, tmp_path):
    operator, directory = rms_norm_grad
    copy = shutil.copytree(directory, tmp_path / directory.name)
    (rules,) = copy.rglob("*_rules.h")
    rules.write_text(rules.read_text().replace('" has the shape " + ToString(shape)', '" is wrong"'))
    with probing(operator, copy, operator.spec.socs[0]) as probe:
        findings = {finding.check: finding for finding in check_host(probe)}
    assert not any(finding.failed for finding in findings.values())
    assert findings["messages"].detail.startswith("a refusal should name x, its shape")


def test_an_output_beside_a_total_has_no_far_end_to_wait_for(tmp_path):
    operator = bundled("quant_max")
    with probing(operator, write_operator(operator, tmp_path), Soc.ASCEND950, DType.FLOAT16) as probe:
        (finding,) = check_far_end(probe)
    assert finding.status is Status.NOT_RUN and "too long to simulate" in finding.detail
