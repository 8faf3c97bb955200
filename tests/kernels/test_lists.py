"""Tensor lists in every layer. One spec has every kind of port that goes with lists, so that all share its builds."""

import numpy as np
import pytest
from support.generated import edit
from support.kernels import BACKENDS, probing, write_operator
from support.operators import context_for

from opgen import api
from opgen.check.aclnn import check_aclnn
from opgen.check.lists import check_lists
from opgen.chips import Soc
from opgen.derive import derive
from opgen.dtypes import DType
from opgen.errors import InputError
from opgen.kernel import build_kernel
from opgen.sim import Platform
from opgen.spec import parse_spec

STEP = """\
op: ListStep
category: foreach
dtypes: [bfloat16]
inputs:
  x: {list: true}
  floor: {shape: scalar, dtype_for: {bfloat16: float32}}
  g: {list: true}
  rates: {shape: per_tensor, dtypes: [float32]}
  limit: {list: true, shape: scalar}
outputs: {x: {list: true}, y: {list: true}}
formula: |
  y = rates if g > limit else floor
  x = x + g * rates
aclnn: {scalars: [floor, rates]}
"""
TOTALS = """\
op: ListTotals
dtypes: [float16]
inputs: {x: {list: true}, w: {shape: per_tensor}}
outputs: {total: {list: true, dtypes: [float32]}, top: {list: true}}
formula: total = sum(x * w); top = amax(x)
"""
GIVEN = {"x": "[[1, 2], [], [[3], [4]]]", "g": "[[2, 8], [], [[-1], [1]]]", "rates": "[0.5, 7, 2]"}
GIVEN |= {"floor": "-9", "limit": "[4, 0, 0]"}


@pytest.fixture
def step(tmp_path):
    (tmp_path / "list_step.yaml").write_text(STEP)
    return tmp_path / "list_step.yaml"


def test_every_check_passes(step):
    (report,) = api.test([step], socs="ascend910b")
    assert [str(each) for each in report.findings if each.failed] == []
    passed = {each.check for each in report.findings if each.status == "passed"}
    assert {"lists", "aclnn", "example", "golden.py"} <= passed


def test_a_strided_output_may_not_be_computed_in_its_own_copy(tmp_path):
    operator = context_for(STEP).operator
    directory = write_operator(operator, tmp_path)
    edit(directory / "op_api/aclnn_list_step.cpp", "= Results(y,", "= Dense(y,")
    (failure,) = (each for each in check_aclnn(operator, directory, Soc.ASCEND910B) if each.failed)
    assert "CANN has freed" in str(failure)


@pytest.mark.parametrize("soc", ["ascend910b", "ascend950"])
def test_run_reads_and_writes_archives_in_order(step, tmp_path, soc):
    np.savez_compressed(tmp_path / "x.npz", z=np.float32([1, 2]), a=np.float32([]), m=np.float32([[3], [4]]))
    api.run(step, soc, GIVEN | {"x": "x.npz"}, dtype="bfloat16", out="out", folder=tmp_path)
    with np.load(tmp_path / "out/x.npz") as x, np.load(tmp_path / "out/y.npz") as y:
        assert [each.tolist() for each in x.values()] == [[2, 6], [], [[1], [6]]]
        assert [each.tolist() for each in y.values()] == [[-9, 0.5], [], [[-9], [2]]]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"g": "[[2, 8], []]"}, "g has 2 tensors, but must have 3"),
        ({"g": "[[2, 8], [], [1, 1]]"}, r"at position 2 of the lists, g has the shape \[2\]"),
        ({"rates": "[1, 2]"}, "one element for each of the 3 tensors"),
        ({"x": [[1]] * 257}, "x has 257 tensors, but must have 1 to 256"),
        ({"x": "[]"}, "a list of one or more tensors"),
        ({"x": np.ones((3, 2))}, "a list of one or more tensors"),
        ({"x": [np.ones(2, "f2"), np.ones(2, "f4")]}, "differ in dtype"),
        ({"x": "list_step.yaml"}, "is not a whole .npz file"),
    ],
)
def test_wrong_lists_are_refused(step, change, words):
    with pytest.raises(InputError, match=words):
        api.run(step, "ascend910b", GIVEN | change, folder=step.parent)


@pytest.mark.parametrize("soc", BACKENDS, ids=str)
def test_each_tensor_gets_its_totals(soc, tmp_path):
    operator = context_for(TOTALS).operator
    with probing(operator, write_operator(operator, tmp_path), soc, DType.FLOAT16) as probe:
        assert [str(each) for each in check_lists(probe) if each.failed] == []
        # The shares end at and around the ends of tensors, some of which are empty.
        for size in (0, 511, 512, 513, 4095, 4096, 5120, 40001):
            x = [np.ones(each, np.float16) for each in (size, 0, 2 * size, 3, 0)]
            outputs = probe.simulated.run(
                {"x": x, "w": np.float16([1, 2, 3, 4, 5])}, platform=Platform(5, 24576)
            ).outputs
            assert outputs["total"] == [size, 0, 6 * size, 12, 0]
            assert outputs["top"] == [each.max(initial=-np.inf) for each in x]


def test_cores_share_the_elements_and_not_the_tensors(step):
    (even,), (uneven,) = (api.bench([step], socs="ascend910b", shape=shape) for shape in ("4000000", "7;3999986;7"))
    assert uneven.cost.tensors.outputs == even.cost.tensors.outputs == 2 * 2 * 4_000_000
    assert uneven.cost.model_us < 1.05 * even.cost.model_us


def test_the_gradient_takes_lists_and_leaves_scalars_out():
    spec = derive(context_for(STEP).operator, "Back", "back").operator.spec
    assert {port.name: port.is_list for port in spec.outputs} == {"dx": True, "dg": True}
    assert [port.name for port in spec.inputs if not port.is_list] == ["floor", "rates"]


def test_a_scalar_has_the_dtypes_that_are_paired_with_the_main_one():
    text = STEP.replace("[bfloat16]", "[float16, bfloat16, int32]").replace(
        "float32}}", "float32, int32: [int32, int64]}}"
    )
    pairs = [f"{each.main} {each.inputs[1]}" for each in parse_spec(text, "spec.yaml").signatures]
    assert pairs == ["float16 float16", "bfloat16 float32", "int32 int32", "int32 int64"]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("g: {list: true}", "g: {}", ":7:3: .*the one tensor 'g' cannot fit them all"),
        ("g: {list: true}", "g: {list: true, shape: broadcast}", "cannot have the shape rule 'broadcast'"),
        ("g: {list: true}", "g: {list: true, optional: true}", "cannot be optional beside lists"),
        ("y: {list: true}", "y: {}", "the output 'y' has a tensor for each position"),
        ("per_tensor,", "per_tensor, list: true,", "so it is no list"),
        ("{bfloat16: float32}", "{int8: float32}", "'int8' is not one of the operator's dtypes"),
        ("list: true", "list: false", "no port is a list"),
        ("g * rates", "g * size()", ":13:.*read as flat arrays"),
        ("g * rates", "g / sum(g)", "all of full size or all totals"),
        ("g * rates", "g / sum(g, -1)", "read as flat arrays"),
        ("{scalars:", "{promote: true, scalars:", "has no 'promote'"),
    ],
)
def test_what_lists_cannot_do_is_refused(old, new, words):
    with pytest.raises(InputError, match=words):
        context_for(STEP.replace(old, new))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("amax(x)", "amax(x - sum(x))", "are read once"),
        ("amax(x)", "mean(x)", "flat arrays"),
        ("[float16]", "[int32]", "integer sum"),
    ],
)
def test_totals_that_need_more_than_one_walk_are_refused(old, new, words):
    with pytest.raises(InputError, match=words):
        build_kernel(context_for(TOTALS.replace(old, new)).operator)
