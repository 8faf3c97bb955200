"""`--wrt`, `--saved`, and how a derived spec follows its source."""

import shutil
from pathlib import Path

import pytest
from support.commands import opgen

from opgen import api
from opgen.spec import load_spec

FORWARD, BACKWARD = Path("specs/scale.yaml"), Path("specs/scale_grad.yaml")
SCALE = """\
op: Scale
socs: [ascend950]
dtypes: [float32]
inputs: {w: {shape: trailing}, x: {}, mask: {dtypes: [bool]}}
outputs: [y, e]
aclnn: false
formula: |
  e = exp(2 * x)
  y = where(mask, e * w, 0)
"""


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    FORWARD.parent.mkdir()
    FORWARD.write_text(SCALE)


def ports(path=BACKWARD):
    spec = load_spec(path)
    return " -> ".join(
        " ".join(port.name + "?" * port.optional for port in side) for side in (spec.inputs, spec.outputs)
    )


def change(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("", "dy de w x mask -> dx dw?"),
        ("--wrt w", "dy de w x mask -> dw"),
        ("--wrt w,x", "dy de w x mask -> dw dx"),
        ("--wrt w --wrt x,w --saved e", "dy w x mask e -> dw dx"),
    ],
)
def test_the_flags_choose_the_ports(flags, expected):
    opgen(f"derive scale {flags}")
    assert ports() == expected
    assert ("exp" in load_spec(BACKWARD).formula.text) is ("--saved" not in flags)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--wrt maks", "1:5: --wrt names 'maks', which is not an input of Scale; did you mean 'mask'?"),
        ("--wrt mask", "4:39: 'mask' is never a float"),
        ("--saved x", "1:5: --saved names 'x', which is not an output"),
        ("--saved y,e", "5:11: a saved output has no gradient port"),
    ],
)
def test_a_wrong_flag_is_refused(flags, message):
    assert f"scale.yaml:{message}" in opgen(f"derive scale {flags}", status=2).stderr
    assert not BACKWARD.exists()


@pytest.mark.parametrize("spec", ["scale", "scale_grad"])
def test_a_stale_spec_is_reported_and_updated_with_its_flags(spec):
    api.derive("scale", wrt="x", saved=["e"])
    opgen("gen scale_grad")
    change(FORWARD, "  e = exp(2 * x)", "  e = exp(2 * x)  # grows")
    change(FORWARD, "op: Scale", "summary: Scales.\nop: Scale")
    opgen("gen scale_grad --check")
    assert "up to date" in opgen(f"derive {spec} --update").output
    change(FORWARD, "2 * x", "3 * x")
    said = opgen("gen scale_grad --check", status=1).stderr
    assert "stale" in said and "--update" in said
    opgen(f"derive {spec} --update")
    assert ports() == "dy w x mask e -> dx" and "3 *" in BACKWARD.read_text()
    assert not api.gen("scale_grad", dry_run=True).stale
    opgen(f"derive {spec} --update --wrt w")
    assert ports() == "dy w x mask e -> dw"


@pytest.mark.parametrize(
    "edit",
    [lambda text: text.replace("2 *", "2.5 *"), lambda text: f"# mine\n{text}", lambda text: f"{text[:-1]}  # mine"],
)
def test_an_edited_spec_is_left_as_it_is(edit):
    api.derive("scale")
    BACKWARD.write_text(edit(BACKWARD.read_text()))
    edited = BACKWARD.read_bytes()
    change(FORWARD, "2 * x", "3 * x")
    assert "was edited" in opgen("derive scale --update", status=2).stderr
    assert BACKWARD.read_bytes() == edited
    assert "you have edited it" in api.gen("scale_grad", dry_run=True).stale[0].fix


def test_saving_in_another_encoding_is_no_edit():
    api.derive("scale")
    for path in (FORWARD, BACKWARD):
        path.write_text(path.read_text() + "\n", encoding="utf-8-sig", newline="\r\n")
    assert not api.gen("scale_grad", dry_run=True).stale
    api.derive("scale", wrt="w", update=True)
    assert ports().endswith("-> dw")


def test_a_spec_without_a_record_opens_and_is_never_rewritten():
    released = Path(__file__).parents[1] / "promises/project/specs/soft_cap_grad.yaml"
    shutil.copy(released, BACKWARD)
    assert load_spec(BACKWARD).derived is None
    assert "does not record" in opgen("derive scale --update", status=2).stderr
    assert BACKWARD.read_bytes() == released.read_bytes()


def test_the_gradient_of_another_spec_is_not_replaced():
    api.derive("softsign", name="scale_grad")
    assert "not from" in opgen("derive scale --update", status=2).stderr


def test_a_source_elsewhere_is_followed_until_it_is_gone():
    elsewhere = FORWARD.rename("scale.yaml")
    api.derive(elsewhere)
    assert load_spec(BACKWARD).derived.source == "../scale.yaml"
    change(elsewhere, "2 * x", "3 * x")
    assert api.gen(dry_run=True).stale
    elsewhere.rename(FORWARD)
    assert "cannot be found" in opgen("gen scale_grad").stderr
    api.derive("scale", update=True)
    assert load_spec(BACKWARD).derived.source == "scale"
