"""`opgen test` on a generated directory: as it is, with a fault edited in, and without its spec."""

import shutil
from contextlib import closing

import pytest
from support.formulas import operator_for
from support.kernels import write_operator

from opgen.check.report import Status
from opgen.check.suite import Suite, test_directory
from opgen.chips import Soc

SOC = Soc.ASCEND950
FORMULA = "y = where(abs(x) <= lambd, 0, x / round_io(abs(x) + 1))"
ATTRS = {"lambd": {"type": "float", "default": 0.5, "min": 0}}


def shrink(formula=FORMULA, attrs=ATTRS):
    return operator_for(formula, "float16", attrs=attrs, aclnn=False, socs=[SOC.label])


@pytest.fixture(scope="module")
def directory(tmp_path_factory):
    return write_operator(shrink(), tmp_path_factory.mktemp("operator"))


def test_a_right_operator_passes_and_the_report_says_what_was_not_run(directory):
    report = test_directory(directory, shrink(), exhaustive=True)
    assert report.passed, report
    findings = {finding.check: finding for finding in report.findings}
    assert findings.keys() >= {
        "files",
        "definition",
        "offsets",
        "inference",
        "refusals",
        "tiling",
        "kernel",
        "exhaustive",
        "toolkit",
    }
    assert findings["toolkit"].status is Status.NOT_RUN
    assert "2 of 2 tiling keys" in findings["kernel"].detail
    assert "y is within 0.5 ulp" in findings["exhaustive"].detail


@pytest.mark.parametrize(
    ("expected", "check"),
    [
        (shrink(FORMULA.replace("round_io", "")), "kernel"),
        (shrink(FORMULA.replace("<=", "<")), "kernel"),
        (shrink(FORMULA.replace("lambd", "round_io(lambd)")), "kernel"),
        (shrink(FORMULA.replace("abs(x) <= lambd", "not abs(x) > lambd")), "kernel"),
        (shrink(attrs={"lambd": ATTRS["lambd"] | {"max": 9}}), "refusals"),
    ],
    ids=["rounding", "boundary", "narrowed attr", "lost NaN", "no range check"],
)
def test_files_that_differ_slightly_from_the_spec_fail(directory, expected, check):
    with closing(Suite(directory, expected).run()) as findings:
        failure = next(finding for finding in findings if finding.failed)
    assert (failure.check, failure.soc, failure.dtype) == (check, SOC, "float16")
    assert failure.case


def test_a_file_that_does_not_compile_is_a_failure_with_its_line(directory, tmp_path):
    copy = shutil.copytree(directory, tmp_path / directory.name)
    (copy / "op_host" / "sample_infershape.cpp").write_text("\nnot C++\n")
    failures = test_directory(copy, shrink()).failures
    assert any(failure.check == "build" and "sample_infershape.cpp:2" in failure.detail for failure in failures)


def test_without_a_spec_the_kernel_runs_and_values_are_not_compared(directory):
    report = test_directory(directory, None)
    assert report.passed, report
    statuses = {(finding.check, finding.soc): finding.status for finding in report.findings}
    assert statuses["values", None] is Status.NOT_RUN
    assert statuses["kernel", SOC] is Status.PASSED
