import json
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from support.commands import opgen
from support.folders import replace_in

from opgen.sim import SimulatorFault
from opgen.sim.fault_kinds import FAULT_KINDS

RUN = "run hard_shrink --soc ascend950 --out out"


def test_run_takes_a_list_and_an_attr():
    counts = json.loads(opgen(f"{RUN} 'self=[[-1, 0.25], [0.4, nan]]' lambd=3e-1 --json").stdout)
    np.testing.assert_array_equal(np.load("out/out.npy"), np.float32([[-1, 0], [0.4, np.nan]]), strict=True)
    assert (counts["cores"], counts["gm_bytes"]) == (1, 32)
    assert counts["ub_bytes"] > 0
    assert isinstance(counts["tiling_key"], int)


@pytest.mark.parametrize(
    "array",
    [np.float32(2), np.zeros((0, 3), "f4"), np.arange(1, 7, dtype=">f4"), np.arange(1, 7, dtype="f2").reshape(2, 3).T],
    ids=["0-d", "empty", "big-endian", "column-major"],
)
def test_run_reads_any_npy_layout(array):
    np.save("in put.npy", array)
    opgen(f"{RUN} 'self=in put.npy'")
    np.testing.assert_array_equal(np.load("out/out.npy"), array.astype(array.dtype.name), strict=True)


def test_dtype_converts_and_bfloat16_is_saved_as_float32():
    np.save("x.npy", np.float64([1.01, 0.1]))
    assert "--dtype converts self" in opgen(f"{RUN} self=x.npy", 2).stderr
    assert "bfloat16 [2], saved as float32" in opgen(f"{RUN} self=x.npy --dtype bf16").stdout
    np.testing.assert_array_equal(np.load("out/out.npy"), np.float32([1.0078125, 0]), strict=True)


def test_a_list_of_integers_too_large_for_float32_stays_exact():
    opgen("run relu6 --soc ascend950 --out out 'x=[16777217, 3]'")
    np.testing.assert_array_equal(np.load("out/y.npy"), np.int32([6, 3]), strict=True)
    assert "int32 cannot hold" in opgen("run relu6 --soc ascend950 --out out x=[1.5] --dtype int32", 2).stderr


def test_an_integer_beyond_64_bits_in_a_list_is_a_float():
    opgen(f"{RUN} self=[{10**23},1]")
    np.testing.assert_array_equal(np.load("out/out.npy"), np.float32([1e23, 1]), strict=True)


def test_a_list_written_as_floats_does_not_wrap_as_integers():
    Path("square.yaml").write_text("{op: Sq, dtypes: [int32, bf16], inputs: x, outputs: y, formula: y = x * x}")
    opgen("run square.yaml --soc ascend950 --out out x=[65536.0]")
    np.testing.assert_array_equal(np.load("out/y.npy"), np.float32([2**32]), strict=True)


def test_a_file_needs_no_suffix_but_never_hides_a_number():
    np.save("x.npy", np.float32([7]))
    for name, expected in (("data", [7]), ("data.bin", [7]), ("2", 2)):
        shutil.copy("x.npy", name)
        opgen(f"{RUN} self={name}")
        assert np.load("out/out.npy").tolist() == expected


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "needs a value for self"),
        ("self=[1] lambda=1", "did you mean 'lambd'?"),
        ("self=[1] self=[2]", "given twice"),
        ("self=[1, 2]", "not NAME=VALUE"),
        ("self=[1,,2]", "self:1:4: "),
        ("self=[[1],[2,3]]", "differ in length"),
        ("self=[null]", "other than real numbers"),
        ("self=missing.npy", "No such file"),
        ("self=cut.npy", "not a whole .npy file"),
        ("self=[1] lambd=big", "attr 'lambd' cannot be 'big'"),
        ("self=[1] lambd=1e99", "float32's range"),
        ("self=[1] --dtype int8", "does not support int8"),
        ("self=", "neither a JSON list nor a .npy file"),
        ("self=missing.npz", "No such file"),
        ("self=[[[[[[[[[1]]]]]]]]]", "8"),
        ("self=[[[[[[[[[1]]]]]]]]] lambd=2", "it was given self: float32 [1, 1, 1, 1, 1, 1, 1, 1, 1], lambd=2.0"),
    ],
)
def test_run_refuses_wrong_values(arguments, message):
    np.save("cut.npy", np.zeros(100, "f4"))
    Path("cut.npy").write_bytes(Path("cut.npy").read_bytes()[:-10])
    assert message in opgen(f"{RUN} {arguments}", 2).stderr
    assert not Path("out").exists()


def test_a_directory_without_a_lock_runs_with_headers_from_include():
    opgen("gen hard_shrink")
    Path("generated/hard_shrink/.opgen.lock").unlink()
    Path("common").mkdir()
    Path("common/team.h").write_text("#pragma once\n")
    entry = Path("generated/hard_shrink/op_kernel/hard_shrink.cpp")
    entry.write_text('#include "team.h"\n' + entry.read_text())
    line = "run generated/hard_shrink --soc ascend950 --out out self=[0.25,2] --dtype float16"
    assert "team.h" in opgen(line, 1).stderr
    opgen(f"{line} --include common")
    np.testing.assert_array_equal(np.load("out/out.npy"), np.float16([0, 2]), strict=True)


def test_test_on_a_spec_prints_a_row_and_leaves_nothing_behind():
    lines = opgen("test relu6 --soc ascend950 --dtype fp32").stdout.splitlines()
    (row,) = (line for line in lines if "float32" in line)
    assert re.fullmatch(r"  ascend950  float32  passed +\d+ +2/2 +0", row)
    assert "toolkit: not run" in lines[-2]
    assert len(lines) == 6
    assert not list(Path().iterdir())


def test_test_on_a_directory_sees_hand_edits_and_needs_no_spec():
    opgen("new relu6")
    shutil.rmtree("specs")
    shutil.move("generated/relu6", "moved")
    replace_in(Path("moved/op_kernel/arch35/relu6.h"), "static_cast<T>(6)", "static_cast<T>(7)")
    errors = opgen("test moved --soc ascend950 --dtype fp32 --junit reports/junit.xml", 1).stderr
    (suite,) = ElementTree.parse("reports/junit.xml").getroot()
    failed = suite.find("testcase[failure]")
    assert f"{failed.get('name')}: failed: {failed.findtext('failure')}" in errors
    assert failed.get("name").startswith("kernel ascend950 float32, ")
    assert 0 < float(failed.get("time")) < float(suite.get("time"))


def test_test_on_a_spec_also_tests_the_projects_copy_once_it_is_edited():
    opgen("new relu6")
    line = "test relu6 --soc ascend950 --dtype fp32"
    assert "generated/relu6" not in opgen(line).stdout
    replace_in(Path("generated/relu6/op_kernel/arch35/relu6.h"), "static_cast<T>(6)", "static_cast<T>(7)")
    errors = opgen(line, 1).stderr
    assert "generated/relu6: kernel ascend950 float32" in errors
    assert "has hand edits or kept files (op_kernel/arch35/relu6.h), so it was tested too" in errors


def test_a_fault_is_followed_by_what_its_kind_means(monkeypatch):
    def run(*_, **__):
        raise SimulatorFault("leak", "a tensor is never freed")

    monkeypatch.setattr("opgen.api.run", run)
    errors = opgen("run relu6 --soc ascend950 --out out x=1", 1).stderr
    assert errors.splitlines()[-1] == f"leak means: {FAULT_KINDS['leak']}"
