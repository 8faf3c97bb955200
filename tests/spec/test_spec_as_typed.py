"""Specs as people type and save them mean what clean ones do."""

from dataclasses import asdict
from pathlib import Path

import pytest

from opgen.spec import load_spec, parse_spec

SAMPLE = Path(__file__).with_name("samples") / "spec.yaml"
TEXT = SAMPLE.read_text(encoding="utf-8")


def meaning(spec):
    places = ("position", "source", "line_starts", "jumps")
    return asdict(spec, dict_factory=lambda pairs: {key: value for key, value in pairs if key not in places})


def test_the_sample():
    spec = load_spec(SAMPLE)
    assert (spec.op, spec.name, spec.summary) == ("GatedScale", "gated_scale", "按门控缩放，再截断。")
    assert [[str(dtype) for dtype in one.inputs + one.outputs] for one in spec.signatures] == [
        [main, "float32", main] for main in ("float16", "bfloat16", "float32")
    ]
    assert [(attr.default, attr.minimum, attr.choices) for attr in spec.attrs] == [
        (0.00001, 0, ()),
        ("soft", None, ("soft", "hard")),
    ]
    assert (spec.buffers.depth, spec.aclnn.rename, spec.keep) == (2, {"x": "self"}, ("README.md",))


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gbk"])
def test_encodings_and_line_ends(encoding, newline, tmp_path):
    (tmp_path / "spec.yaml").write_bytes(TEXT.replace("\n", newline).encode(encoding))
    spec = load_spec(tmp_path / "spec.yaml")
    assert (meaning(spec), spec.source) == (meaning(load_spec(SAMPLE)), TEXT)


@pytest.mark.parametrize("encoding", ["utf-8", "gb18030", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("summary", ["和", "平方", "激活函数", "α·β", "x² ≥ 0"])
def test_a_short_spec_with_a_few_characters_beyond_ascii(summary, encoding, tmp_path):
    text = f"op: Sq\nsummary: {summary}\ndtypes: fp32\ninputs: x\noutputs: y\nformula: y = x\n"
    (tmp_path / "spec.yaml").write_bytes(text.encode(encoding))
    assert load_spec(tmp_path / "spec.yaml").summary == summary


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("[float16, bfloat16, float32]", "[fp16, BF16, DT_FLOAT]"),
        ("[float16, bfloat16, float32]", "[Half, torch.bfloat16, 'ge::DT_FLOAT', float]"),
        ("[float16, bfloat16, float32]", "\n- FLOAT16\n- dt_bf16\n- fp32"),
        ("dtypes: [float32]", "dtypes: fp32"),
        ("outputs: [y]", "outputs: y"),
        ("outputs: [y]", "outputs:\n  y:"),
        ("outputs: [y]", "outputs:\t[y]  \t# a tab is fine here"),
        ("[ascend910b, ascend950]", "[Ascend950, Ascend910B]"),
        ("1e-5", "1E-05"),
        ("1e-5", "'0.00001'"),
        ("1e-5", "1e-5f"),
        ("1e-5", ".00001"),
        ("type: float", "type: Float32"),
        ("{depth: 2}", "2"),
        ("scalars: [eps]", "scalars: eps"),
        ("# 带门控的缩放", "%YAML 1.2\n---"),
        ("keep: [README.md]\n", "keep: README.md\n---\n"),
        ("x: {}", "x: &plain {shape: same}"),
    ],
)
def test_spellings(clean, typed):
    assert clean in TEXT
    assert meaning(parse_spec(TEXT.replace(clean, typed), "spec.yaml")) == meaning(load_spec(SAMPLE))


def test_words_that_old_yaml_takes_for_booleans_are_names():
    spec = parse_spec("op: A\ndtypes: half\ninputs: [on, no, n]\noutputs: y\nformula: y = on + no + n", "spec.yaml")
    assert [port.name for port in spec.inputs + spec.outputs] == ["on", "no", "n", "y"]


@pytest.mark.parametrize(
    ("op", "name"), [("Relu6D", "relu6_d"), ("GLUGrad", "glu_grad"), ("PRelu", "p_relu"), ("SoftmaxV2", "softmax_v2")]
)
def test_the_default_name_is_ops_nns(op, name):
    assert parse_spec(TEXT.replace("op: GatedScale", f"op: {op}"), "spec.yaml").name == name
