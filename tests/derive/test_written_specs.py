"""The spec that `opgen derive` writes, and what the command says."""

from dataclasses import replace
from pathlib import Path

import pytest
from support.commands import opgen
from support.formulas import operator_for, operator_from

from opgen import api
from opgen.derive import derive
from opgen.errors import InputError
from opgen.lower import lower
from opgen.space import analyze
from opgen.spec import load_spec

AXIS = {"axis": {"type": "axis", "default": -1}}


@pytest.fixture(autouse=True)
def empty_working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def derived(formula, **keys):
    derivation = derive(operator_for(formula, **keys), "SampleGrad", "sample_grad")
    lower(derivation.operator)
    return derivation.operator.spec, " ".join(derivation.notes)


def names(ports):
    return [port.name for port in ports]


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("y = -(-x) * 1 + 0", "dx = dy"),
        ("y = x * x + 3 * x", "dx = dy * (3 + 2 * x)"),
        ("y = x - clip(x, -1, 1)", "dx = where(-1 <= x <= 1, 0, dy)"),
        ("y = min(max(x, 0), 6)", "dx = where(x <= 0 or x >= 6, 0, dy)"),
        ("y = where(x > 0, x, 0.1 * x)", "dx = dy * where(x > 0, 1, 0.1)"),
        ("y = log(1 + exp(x))", "dx = dy * sigmoid(x)"),
        ("y = x / 3", "dx = dy / 3"),
        ("gate = sigmoid(x); y = x * gate", "gate = sigmoid(x); dx = dy * gate * (1 + x * sigmoid(-x))"),
        ("x = x - 1; x = exp(x); y = x", "x2 = x - 1; x3 = exp(x2); dx = dy * x3"),
        ("dy = exp(x); pi = erf(dy); y = pi", "dy2 = exp(x); dx = 2 * dy * exp(-dy2 ** 2) * dy2 / sqrt(pi)"),
        (
            "e = exp(x - amax(x, axis)); y = e / sum(e, axis)",
            "e = exp(x - amax(x, axis)); y = e / sum(e, axis); dx = y * (dy - sum(dy * y, axis))",
        ),
        (
            "y = exp(concat(x, 2 * x, axis))",
            "dy_a, dy_b = split(dy, axis); dx = dy_a * exp(x) + 2 * dy_b * exp(2 * x)",
        ),
        ("y = x - mean(x, axis)", "dx = dy - mean(dy, axis)"),
        (
            "a, b = split(x, axis); y = a * sigmoid(a) * b",
            "a, b = split(x, axis); s = sigmoid(a); da = dy * b * s * (1 + a * sigmoid(-a)); db = dy * a * s; "
            "dx = concat(da, db, axis)",
        ),
    ],
)
def test_the_formula_reads_as_a_person_would_write_it(formula, expected):
    spec, _ = derived(formula, attrs=AXIS)
    assert "; ".join(spec.formula.text.splitlines()) == expected


@pytest.mark.parametrize("step", ["v = v * sigmoid(v) + x", "v = where(v > 1, tanh(v), 0) + max(v, x)", "v = tanh(v)"])
def test_a_long_formula_gives_a_gradient_of_like_length(step):
    forward = operator_for("\n".join(["v = x", *[step] * 60, "y = v"]))
    assert len(derive(forward, "Long", "long_chain").operator.graph.nodes) < 12 * len(forward.graph.nodes)


def test_the_rest_of_the_spec_is_kept_and_text_stays_text():
    text = 'it\'s "x": #1 \\ {}\n\u2028双'
    attrs = {
        "mode": {"type": "string", "default": text, "choices": [text, "LATER", "null", "1e5", "no", ""]},
        "eps": {"type": "float", "default": 1e-12, "min": 0, "max": float("inf")},
        "axes": {"type": "axis", "list": True},
        "dims": {"type": "axes", "default": [0, 2]},
        "gains": {"type": "float", "list": True, "default": [0.5]},
    }
    keys = {"attrs": attrs, "socs": ["ascend950"], "category": "norm", "dtypes": ["float16", "int32"], "aclnn": False}
    escaped = "".join(f"\\U{ord(character):08x}" for character in text)
    forward = operator_for(f"y = x * eps * gains[0] if mode == '{escaped}' else x", **keys)
    forward = operator_from(forward.spec.source.replace("LATER", "'TODO'"))
    backward = derive(forward, "SampleGrad", "sample_grad").operator
    for key in ("socs", "category", "dtypes"):
        assert getattr(backward.spec, key) == getattr(forward.spec, key)
    assert backward.spec.aclnn.mode is forward.spec.aclnn.mode
    assert [replace(attr, position=None) for attr in backward.spec.attrs] == [
        replace(attr, position=None) for attr in forward.spec.attrs
    ]
    assert text in [node.value for node in backward.graph.nodes]


def test_ports_without_a_gradient_are_left_out_with_the_reason():
    inputs = {"x": {}, "mask": {"dtypes": ["bool"]}, "w": {"shape": "vector"}, "b": {"optional": True}}
    outputs = {"y": {"dtypes": ["float32"]}, "hit": {"dtypes": ["bool"]}}
    formula = "y = where(mask, x * w, b if present(b) else 0); hit = x > 0"
    spec, notes = derived(formula, dtype="float16", inputs=inputs, outputs=outputs)
    assert (names(spec.inputs), names(spec.outputs)) == (["dy", "x", "mask", "w", "b"], ["dx", "db", "dw"])
    assert spec.inputs[0].dtypes == spec.signatures[0].inputs[:1] != spec.dtypes
    for said in ("'mask' is never a float", "'hit' is never a float", "when 'b' is absent"):
        assert said in notes


def test_a_vector_keeps_its_axis_when_the_reduction_is_gone():
    spec, notes = derived("y = sum(x * w, 0)", inputs={"x": {}, "w": {"shape": "vector"}})
    assert [(port.shape, port.axis) for port in spec.inputs] == [("broadcast", None), ("same", None), ("vector", 0)]
    assert "expanded" not in notes


def test_a_rows_gradient_without_its_axis_is_to_be_expanded():
    assert "pass 'dy' expanded" in derived("y = log(sum(exp(x), -1))", outputs={"y": {"keepdims": False}})[1]


def test_taken_and_reserved_names_are_avoided():
    spec, notes = derived("o = x * dx", inputs=["x", "dx"], outputs=["o"])
    assert (names(spec.inputs), names(spec.outputs)) == (["grad_o", "x", "dx"], ["grad_x", "ddx"])
    assert "'do' cannot be used" in notes


def test_gradients_updated_in_place_are_read_before_they_are_written():
    spec, _ = derived("x, w = w, 2 * x", inputs=["x", "w"], outputs=["x", "w"])
    outputs = analyze(spec).graph.outputs
    assert (outputs["dw"].value, outputs["dx"].args[1].value) == ("dx", "dw")


def test_the_command_writes_a_spec_that_generates():
    assert "shadows the bundled spec 'swi_glu_grad'" in opgen("derive swi_glu").output
    spec = load_spec(Path("specs/swi_glu_grad.yaml"))
    assert (spec.op, names(spec.inputs), names(spec.outputs)) == ("SwiGluGrad", ["dy", "x"], ["dx"])
    opgen("gen swi_glu_grad")
    assert Path("generated/swi_glu_grad/op_kernel").is_dir()


@pytest.mark.parametrize("file", ["softsign_grad.yaml", "softsign_grad.yml"])
def test_a_spec_is_never_overwritten(file):
    Path("specs").mkdir()
    Path("specs", file).write_text("mine")
    assert "already exists" in opgen("derive softsign", status=2).stderr
    assert [path.read_text() for path in Path("specs").iterdir()] == ["mine"]
    assert "shadows" not in opgen("derive softsign --name my_grad").output
    assert load_spec(Path("specs/my_grad.yaml")).op == "MyGrad"


def test_a_name_replaces_the_stem():
    result = api.derive("softsign", name="SoftsignBackward")
    spec = load_spec(result.path)
    assert (result.path.name, spec.name, spec.op) == ("softsign_backward.yaml", "softsign_backward", "SoftsignGrad")


@pytest.mark.parametrize("name", ["../up", "two words", "", "x" * 80])
def test_a_bad_name_is_refused(name):
    with pytest.raises(InputError, match="--name"):
        api.derive("softsign", name=name)
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    ("dtype", "inputs", "message"),
    [
        ("int32", "[x, w]", "3:10: 'x' is never a float"),
        ("float32", "{x: {}, w: {optional: true}}", "5:18: 'w' is read even when it is absent"),
    ],
)
def test_a_refusal_points_into_the_forward_spec_and_writes_nothing(dtype, inputs, message):
    Path("f.yaml").write_text(f"op: F\ndtypes: [{dtype}]\ninputs: {inputs}\noutputs: [y]\nformula: y = x * w\n")
    assert f"f.yaml:{message}" in opgen("derive f.yaml", status=2).stderr
    assert not Path("specs").exists()
