import json
from pathlib import Path

import numpy as np
import pytest
from support.commands import opgen
from support.generated import LOSS

from opgen import api

RUN = "run loss.yaml --soc ascend950 --out out x=[[1,2,3],[4,5,9]] target=[1,0,0]"


@pytest.fixture(autouse=True)
def spec(empty_working_folder):
    Path("loss.yaml").write_text(LOSS)


@pytest.mark.parametrize(
    ("attrs", "peak"), [("axes=[]", 9), ("axes=[0]", [3, 5, 9]), ("axes=1", [3, 9]), ("axes=[-1,0] keep=true", [[9]])]
)
def test_run_takes_a_list_of_axes(attrs, peak):
    opgen(f"{RUN} {attrs}")
    np.testing.assert_array_equal(np.load("out/peak.npy"), np.float32(peak), strict=True)


@pytest.mark.parametrize(("more", "words"), [("axes=[0,-2]", "twice"), ("--without loss", "no optional output 'loss'")])
def test_run_refuses(more, words):
    assert words in opgen(f"{RUN} {more}", 2).stderr


def test_run_leaves_out_an_optional_output():
    opgen(f"{RUN} reduction=none --without peak")
    assert [path.name for path in Path("out").iterdir()] == ["loss.npy"]
    assert np.load("out/loss.npy").tolist() == [[0, 2, 3], [3, 5, 9]]


def test_explain_and_bench_take_a_list_of_axes():
    call = "loss.yaml --soc ascend950 --shape 4,8,16"
    assert "[4, 8, 16]" in opgen(f"explain {call} --attr axes=[0,2]").stdout
    found = (json.loads(opgen(f"bench {call} --json --no-plot --attr axes={axes}").stdout) for axes in ("[]", "[0]"))
    (total,), (columns,) = found
    assert columns["gm_bytes"] > total["gm_bytes"]


def test_gen_and_new_say_when_an_arm_is_widened():
    made = opgen("new rows --formula 'y = x if whole else sum(x, -1)' --attr whole=true")
    assert "warning: specs/rows.yaml:" in made.stderr.replace(f"{Path.cwd()}/", "")
    assert "the arms of 'y' differ in shape" in made.stderr
    (note,) = api.gen(dry_run=True).notes
    assert "keepdims" in note.fix
