"""`opgen test --unit-tests`, with the files of given_tests/ laid out as in a checkout of ops-nn."""

import shutil
from pathlib import Path

import pytest
from support.commands import opgen
from support.generated import generate
from support.operators import write_files

from opgen import api
from opgen.check.aclnn import check_aclnn
from opgen.check.report import Status
from opgen.chips import Soc

GIVEN = Path(__file__).with_name("given_tests")
RAMP = """
op: Ramp
dtypes: [float32]
socs: [ascend910b]
inputs: [x]
outputs: [y]
attrs:
  slope: {type: float, default: 0.5}
formula: y = min(x, 50) * slope
buffers: 2
aclnn: {scalars: [slope], inplace: true}
"""
API_TESTS = "nn/activation/ramp/tests/ut/op_api"
VERDICTS = {"Passes": Status.PASSED, "Fails": Status.FAILED, "IsNotRun": Status.NOT_RUN}


@pytest.fixture(autouse=True)
def checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("ramp.yaml").write_text(RAMP)
    old = "#error the old operator's header\n"
    files = {
        "op_api/aclnn_ramp.h": old,
        "op_api/aclnn_other.h": old,
        "op_graph/ramp_proto.h": old,
        "tests/ut/op_api/sizes.h": "#define SIZES {2, 3}\n",
        "tests/ut/op_api/test_aclnn_ramp.cpp": (GIVEN / "test_aclnn_ramp.cpp").read_text(),
        "tests/ut/op_host/op_api/test_aclnn_other.cpp": '#include "../../../../op_api/aclnn_other.h"\nTEST(A, B) {}\n',
        "tests/ut/op_host/test_ramp_infershape.cpp": (GIVEN / "test_ramp_infershape.cpp").read_text(),
        "tests/ut/op_host/test_ramp_tiling.cpp": "TEST(Tiling, Key) {}\n",
    }
    write_files(files, tmp_path / "nn/activation/ramp")


def test_each_case_gets_its_own_verdict():
    (report,) = api.test("ramp.yaml", unit_tests="nn/activation/ramp")
    cases = {finding.case.split(".")[1]: finding for finding in report.findings if finding.case}
    assert len(cases) == 18
    for name, finding in cases.items():
        assert finding.status is next(VERDICTS[start] for start in VERDICTS if name.startswith(start)), finding
    details = {
        "PassesWithValuesBelowTheKnee": "4 values compared",
        "PassesInPlaceOnAViewWithARangeAboveTheKnee": "6 values compared",
        "PassesWithARefusalThatItExpects": "no values to compare",
        "FailsOnAStatus": "test_aclnn_ramp.cpp:61: status is 161002 (ACLNN_ERR_PARAM_INVALID), expected 0; logged: ",
        "FailsWithOtherParameters": "aclnnRamp has other parameters",
        "FailsWithAnotherApi": "it calls aclnnRampV2, which the operator does not have",
        "FailsOnAShape": "dims is { 4, 6 }, expected { 4, 3 }",
        "FailsOnAnotherOpType": "does not register the op type Step",
    }
    for name, detail in details.items():
        assert detail in cases[name].detail
    assert "C++ exception" not in cases["FailsWithAnotherApi"].detail
    files = {finding.check: finding for finding in report.findings if not finding.case}
    assert files.keys() == {"test_aclnn_other.cpp", "test_ramp_tiling.cpp"}
    assert "failed: it includes aclnn_other.h, which the operator does not have" in str(files["test_aclnn_other.cpp"])
    assert files["test_ramp_tiling.cpp"].status is Status.NOT_RUN


def test_precision_runs_the_kernel_on_the_values_that_a_test_gives(tmp_path):
    """The kernel's knee is at 51, so only the cases whose values pass it can notice."""
    opgen("gen ramp.yaml")
    directory = Path("generated/ramp").resolve()
    operator, _ = generate(tmp_path / "right", RAMP)
    _, wrong = generate(tmp_path / "wrong", RAMP.replace("50", "51"))
    shutil.copytree(wrong / "op_kernel", directory / "op_kernel", dirs_exist_ok=True)

    output = opgen(f"test generated/ramp --unit-tests {API_TESTS} -v", 1).output
    assert "PassesWithValuesBelowTheKnee: passed" in output
    assert "OneValueAboveTheKnee: failed: TestPrecision: y[1] is 102.0, expected 100.0 for x = 70.0" in output
    assert "ARangeAboveTheKnee: failed: TestPrecision: y[0, 0] is 76.5, expected 75.0" in output

    # The same holds for a test that is kept in the operator's own directory.
    (own,) = (directory / "tests/ut/op_api").glob("test_*.cpp")
    own.write_text("""#include "aclnnop/aclnn_ramp.h"
        #include "op_api_ut_common/op_api_ut.h"
        const auto X = TensorDesc({1}, ACL_FLOAT).ValueRange(60, 90);
        TEST(Own, Values) { OP_API_UT(aclnnRamp, INPUT(X, ScalarDesc(1.0f)), OUTPUT(X)).TestPrecision(); }""")
    *_, last = check_aclnn(operator, directory, Soc.ASCEND910B)
    assert "aclnn unit test ascend910b, Own.Values: failed: TestPrecision: y[0] is 51.0" in str(last)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("ramp.yaml --unit-tests nowhere", "there is no file or folder"),
        ("ramp.yaml --unit-tests nn/activation/ramp/op_api", "has no unit test of an aclnn API or of inference"),
        (f"ramp.yaml relu --unit-tests {API_TESTS}", "is for one operator"),
        (f"ramp.yaml --exhaustive --unit-tests {API_TESTS}", "runs only those tests"),
    ],
)
def test_a_wrong_command_is_refused_before_any_build(arguments, message):
    assert message in opgen(f"test {arguments}", 2).stderr
