"""How findings reach the terminal and a JUnit file."""

import os
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support.commands import opgen

from opgen.api.junit import report_file, write_junit
from opgen.check.report import Figures, Finding, Report, Status, ports_label
from opgen.chips import Soc
from opgen.cli.findings import print_report
from opgen.dtypes import DType

PASSED, FAILED, NOT_RUN = Status
A, B = Soc.ASCEND910B, Soc.ASCEND950


def of_dtype(check, soc, status=PASSED, detail="", label="float16", **more):
    return Finding(check, status, detail, soc, "float16", label=label, **more)


def kernel(soc, error=0.0, **more):
    return of_dtype("kernel", soc, detail="9 cases", figures=Figures(9, error, 1, 2), **more)


@pytest.fixture
def printed(capsys):
    def lines(*findings, verbose=False):
        print_report(Report("op", list(findings)), verbose)
        return [text.splitlines() for text in capsys.readouterr()]

    return lines


def test_a_label_names_the_ports_that_differ():
    half, single = DType.FLOAT16, DType.FLOAT32
    assert ports_label(half, {"x": half, "y": half}) == "float16"
    ports = {"x": half, "gamma": single, "index": DType.INT64, "rstd": single}
    assert ports_label(half, ports) == "float16 (gamma, rstd: float32; index: int64)"


def test_passes_take_a_row_for_each_chip_and_dtype_and_one_line_for_the_rest(printed):
    findings = [Finding("files", PASSED), of_dtype("tiling", A, detail="4 cases"), kernel(A, 0.00098)]
    findings += [kernel(A, None, label="float16 (y: bool)"), Finding("aclnn", PASSED, "3 calls", A), kernel(B)]
    assert printed(*findings) == [
        [
            "op",
            "  chip        dtype              result  cases  tiling keys  worst error",
            "  ascend910b  float16            passed      9          1/2      9.8e-04",
            "  ascend910b  float16 (y: bool)  passed      9          1/2            -",
            "  ascend950   float16            passed      9          1/2            0",
            "  also passed: files, aclnn",
            "op: 6 passed",
        ],
        [],
    ]
    assert printed(*findings, verbose=True)[0][5:-1] == [f"  {finding}" for finding in findings]


def test_what_did_not_run_is_said_once_only_if_it_ran_nowhere(printed):
    nowhere = [of_dtype("offsets", soc, NOT_RUN, "it does not apply") for soc in (A, B)]
    partly = [Finding("example", NOT_RUN, "none", soc) for soc in (A, B)]
    advice = Finding("speed", PASSED, "[bold]a slow loop", is_notable=True)
    out, _ = printed(*nowhere, *partly, Finding("example", FAILED, "no", Soc.ASCEND910_93), advice)
    assert out[1:-1] == ["  offsets: not run: it does not apply", *(f"  {one}" for one in (*partly, advice))]


def test_a_failure_is_printed_in_full_and_nothing_near_it_passes(printed):
    failures = [of_dtype("tiling", A, FAILED, "first\nsecond", case="[2]"), Finding("aclnn", FAILED, "no", A)]
    failures.append(Finding("build", FAILED, "error", B))
    out, err = printed(kernel(A), of_dtype("inference", B), Finding("aclnn", PASSED, soc=B), *failures)
    assert out[1:-1] == ["  chip        dtype    result", "  ascend910b  float16  failed"]
    assert "\n".join(err) == "\n".join(f"  {failure}" for failure in failures)


def test_an_edited_copy_has_rows_of_its_own(printed):
    out, _ = printed(kernel(A), of_dtype("ops/op: kernel", A, FAILED, directory="ops/op"))
    assert [line.split()[:3] for line in out if "chip" not in line][:-1] == [
        ["op"],
        ["ascend910b", "float16", "passed"],
        ["ops/op"],
        ["ascend910b", "float16", "failed"],
    ]


def test_junit_has_a_suite_for_each_operator_and_a_case_for_each_finding():
    wrong = [Finding("files", FAILED, "one\ntwo", seconds=0.5), Finding("files", FAILED, "three")]
    reports = [Report("a", [kernel(A, 0.5), Finding("toolkit", NOT_RUN, "none")], 2), Report("b", wrong, 1)]
    write_junit(Path("junit.xml"), reports)
    root = ElementTree.parse("junit.xml").getroot()
    totals = [[each.get(key) for key in ("name", "tests", "failures", "skipped", "time")] for each in (root, *root)]
    assert totals == [["opgen", "4", "2", "1", "3.000"], ["a", "2", "0", "1", "2.000"], ["b", "2", "2", "0", "1.000"]]
    assert [(case.get("name"), case.get("time"), case[0].tag, case[0].text) for case in root.iter("testcase")] == [
        ("kernel ascend910b float16", "0.000", "system-out", "9 cases; worst error 5.0e-01"),
        ("toolkit", "0.000", "skipped", "none"),
        ("files", "0.500", "failure", "one\ntwo"),
        ("files #2", "0.000", "failure", "three"),
    ]


def test_junit_is_valid_whatever_the_text_holds():
    text = '<门 & "]]>\0\x1b[31m\udcff\uffff'
    write_junit(Path("junit.xml"), [Report(text, [Finding(text, FAILED, text)])])
    (case,) = ElementTree.parse("junit.xml").iter("testcase")
    found = {case.get("classname"), case.get("name"), case[0].get("message"), case[0].text}
    assert found == {r'<门 & "]]>\x00\x1b[31m\udcff\uffff'}


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("folder", "a folder or a device"),
        ("reports/", "a folder or a device"),
        ("pipe", "a folder or a device"),
        ("spec.yaml", "not a JUnit report"),
        ("spec.yaml/junit.xml", "no test was run"),
        ("x" * 250, "no test was run"),
    ],
)
def test_a_path_that_cannot_take_the_report_is_refused_before_any_test(name, message):
    os.mkdir("folder")
    os.mkfifo("pipe")
    Path("spec.yaml").write_text("op: Mine")
    result = opgen(f"test relu6 --junit {name}", 2)
    assert message in result.stderr
    assert (result.stdout, sorted(os.listdir())) == ("", ["folder", "pipe", "spec.yaml"])


def test_an_earlier_report_is_replaced_through_its_link():
    write_junit(Path("junit.xml"), [Report("old")])
    Path("link.xml").symlink_to("junit.xml")
    write_junit(report_file(Path(), "link.xml"), [Report("new")])
    assert [suite.get("name") for suite in ElementTree.parse("junit.xml").getroot()] == ["new"]
    assert sorted(os.listdir()) == ["junit.xml", "link.xml"]
