"""Attrs that name a dtype, and dtypes that only ascend950 has."""

import numpy as np
import pytest
from support.formulas import operator_for, operator_from
from support.kernels import write_operator

from opgen import api
from opgen.check.aclnn import check_aclnn
from opgen.check.golden import check_golden
from opgen.chips import Family, Soc
from opgen.derive import derive
from opgen.dtypes import DType
from opgen.emit.aclnn.interface import describe_interface
from opgen.emit.binding.schema import TorchOp
from opgen.errors import InputError
from opgen.lint import check_directory
from opgen.oracle.reference import evaluate
from opgen.spec import load_spec

QUANTISER = """\
op: ScaleTo
dtypes: [float32]
only_on: {ascend950: [float8_e4m3fn]}
inputs: [x]
outputs: {y: {dtype_of: dst_type}}
attrs:
  dst_type: {type: dtype, default: int8, choices: [float8_e4m3fn, 2]}
formula: |
  v = x * max_of(y)
  y = round(v) if dst_type == torch.int8 else v
"""
X = [-2, -0.3, 0.01, 1, 7]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "scale_to.yaml").write_text(QUANTISER)
    return tmp_path


def test_an_attr_picks_the_dtype_and_a_chip_without_it_refuses(folder):
    def run(soc, **attrs):
        api.run("scale_to.yaml", soc, {"x": X, **attrs}, out="out", folder=folder)
        return np.load(folder / "out/y.npy")

    np.testing.assert_array_equal(run("ascend910b"), np.int8([-128, -38, 1, 127, 127]), strict=True)
    for spelling in ("float8_e4m3fn", "36", "torch.float8_e4m3fn"):
        found = run("ascend950", dst_type=spelling)
        np.testing.assert_array_equal(found, np.float32([-448, -128, 4.5, 448, 448]), strict=True)
    with pytest.raises(InputError, match="only ascend950 takes DT_FLOAT8_E4M3FN"):
        run("ascend910b", dst_type=36)
    with pytest.raises(InputError, match=r"dst_type must be 2 \(DT_INT8\) or 36"):
        run("ascend950", dst_type="float16")
    with pytest.raises(InputError, match="give one of int8, float8_e4m3fn"):
        run("ascend950", dst_type="int4")


def test_the_api_takes_the_dtype_from_its_output_and_the_files_agree(tmp_path):
    operator = operator_from(QUANTISER + "aclnn: {parameters: [x, y]}")
    assert "ScalarType? dst_type=None" in TorchOp.of("scale_to", operator, describe_interface(operator)).schema
    directory = write_operator(operator, tmp_path)
    assert not list(check_directory(directory, operator.spec))
    findings = [check_golden(operator, directory, Soc.ASCEND950), *check_aclnn(operator, directory, Soc.ASCEND910B)]
    assert not [str(each) for each in findings if each.failed]


def test_a_definition_is_imported_with_its_attr_and_each_chips_dtypes(tmp_path):
    operator = operator_from(QUANTISER)
    definition = write_operator(operator, tmp_path) / "op_host/scale_to_def.cpp"
    api.import_specs(definition, folder=tmp_path)
    (path,) = tmp_path.rglob("scale_to.yaml")
    path.write_text(path.read_text().replace("formula: TODO", "formula: y = x"))
    for family in Family:
        assert load_spec(path).signatures_on(family) == operator.spec.signatures_on(family)


def test_pytorch_passes_its_own_dtypes(folder):
    torch = pytest.importorskip("torch")
    import opgen.torch

    scale_to = opgen.torch.load("scale_to.yaml", "ascend950", folder=folder)
    assert scale_to(torch.empty(3, device="meta")).dtype is torch.int8
    assert scale_to(torch.empty(3, device="meta"), torch.float8_e4m3fn).dtype is torch.float8_e4m3fn
    assert scale_to(torch.tensor(X), dst_type=torch.float8_e4m3fn).float().tolist() == [-448, -128, 4.5, 448, 448]
    with pytest.raises(RuntimeError, match="dst_type"):
        scale_to(torch.tensor(X), torch.int32)


def test_the_gradient_follows_the_attr_too():
    backward = derive(operator_from(QUANTISER), "ScaleToGrad", "scale_to_grad").operator
    signature = backward.spec.signatures[1]
    inputs = {"dy": np.ones(2, DType.FLOAT8_E4M3FN.numpy), "x": np.float32([0, 0.5])}
    assert evaluate(backward, signature, inputs, {"dst_type": 36})["dx"].tolist() == [448, 448]


def test_an_attr_that_no_port_follows_is_a_branch():
    attrs = {"via": {"type": "dtype", "choices": ["int8", "bfloat16"]}}
    operator = operator_for("y = min(x.to(via), max_of(via) - 1)", attrs=attrs)
    (signature,) = operator.spec.signatures
    results = (evaluate(operator, signature, {"x": np.float32([1.7, 257])}, {"via": code})["y"] for code in (2, 27))
    assert [each.tolist() for each in results] == [[1, 126], [1.703125, 256]]


def test_max_of_is_exact_for_each_dtype_of_a_port():
    operator = operator_for("y = max_of(y) - x", dtypes=["float16", "int64", "uint32"])
    found = (evaluate(operator, each, {"x": np.zeros(1, each.main.numpy)}, {}) for each in operator.spec.signatures)
    assert [each["y"].item() for each in found] == [65504, 2**63 - 1, 2**32 - 1]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("only_on: {ascend950: [float8_e4m3fn]}\n", "", r"on ascend910b.*socs: \[ascend950\].*only_on"),
        ("x * max", "x.to(torch.float8_e5m2) * max", r"float8_e5m2 cannot be used on ascend910b.*socs"),
        ("[float32]", "[float8_e4m3fn]", "no combination of dtypes for ascend910b"),
        ("default: int8", "default: fp8_e4m3fn", "a default that all the chips have"),
        ("default: int8", "default: int4", "not a value for the dtype attr"),
        ("type: dtype, default: int8, choices: [float8_e4m3fn, 2]", "type: int", "give it 'type: dtype'"),
        ("dtype_of: dst_type", "dtype_of: dst_type, optional: true", "only optional ones"),
        ("max_of(y)", "max_of(x + 1)", "takes a port or a dtype"),
        ("max_of(y)", "dst_type", "'dst_type' is a dtype"),
        ("[x]\noutputs: {y: {", "{x: {list: true}}\noutputs: {y: {list: true, ", "beside lists"),
        ("formula", "aclnn: {cast: true}\nformula", "cannot convert"),
    ],
)
def test_mistakes_are_refused_with_the_way_out(old, new, words):
    with pytest.raises(InputError, match=words):
        operator_from(QUANTISER.replace(old, new))
