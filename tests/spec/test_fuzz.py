"""Damaged input either loads or gets an InputError with a place. For a longer run, set OPGEN_FUZZ to a multiple."""

import os
import random
from pathlib import Path

import pytest
import yaml
from support.mutations import mutations

from opgen.errors import InputError
from opgen.space import analyze
from opgen.spec import load_spec, parse_spec
from opgen.spec.importers import import_text

SAMPLES = Path(__file__).with_name("samples")
SCALE = int(os.environ.get("OPGEN_FUZZ", "1"))
FORMULAS = [
    "t = np.clip(x, a_min=-1, a_max=None) ** 2; y = t if 0 < t <= eps and not isnan(g) else -t / 3e-2",
    "m = x.max(axis=dim, keepdims=True)\ne = torch.exp(x - m)\ne *= math.pi\ny = e / sum(e, dim)  # 行",
    "a, b = split(x, -1)\ny = concat(where((a > b) | present(g), a, float('inf')), min(a, b, 1), -1)",
    "y = round_io(x) if mode == 'soft' else x.abs().clamp(min=0)",
]


def count_accepted(texts, read):
    accepted = 0
    for text in texts:
        try:
            read(text)
            accepted += 1
        except InputError as error:
            assert all(problem.position and problem.fix for problem in error.problems[:100]), text
        except Exception as error:
            error.add_note(repr(text))
            raise
    return accepted


def test_damaged_specs():
    texts = mutations([(SAMPLES / "spec.yaml").read_text(encoding="utf-8")], 300 * SCALE, seed=SCALE)
    assert 0 < count_accepted(texts, lambda text: analyze(parse_spec(text, "spec.yaml", analyze))) < 300 * SCALE


def test_damaged_bytes(tmp_path):
    chance = random.Random(SCALE)
    text = (SAMPLES / "spec.yaml").read_text(encoding="utf-8")

    def damaged():
        data = bytearray(text.encode(chance.choice(["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "gbk"])))
        start = chance.randrange(len(data))
        data[start : start + chance.randrange(3)] = chance.randbytes(chance.randrange(3))
        return data

    def read(data):
        (tmp_path / "spec.yaml").write_bytes(data)
        load_spec(tmp_path / "spec.yaml", analyze)

    assert 0 < count_accepted((damaged() for _ in range(100 * SCALE)), read) < 100 * SCALE


def test_damaged_formulas():
    head = """op: F\ndtypes: float32\ninputs: {x: {}, g: {optional: true}}\noutputs: y
attrs: {eps: {type: float}, dim: {type: axis}, mode: {type: string}}\n"""

    def read(formula):
        analyze(parse_spec(head + yaml.safe_dump({"formula": formula}), "spec.yaml", analyze))

    assert count_accepted(FORMULAS, read) == len(FORMULAS)
    assert count_accepted(mutations(FORMULAS, 400 * SCALE, seed=SCALE), read) > 0


@pytest.mark.parametrize("name", ["msopgen.json", "cannbot.yaml", "proto.yaml", "leaky_gate_def.cpp"])
def test_damaged_imports(name):
    def read(text):
        for imported in import_text(text, name, also_check=analyze):
            assert yaml.safe_load(imported.text).keys() >= {"op", "dtypes", "inputs", "outputs", "formula"}

    texts = mutations([(SAMPLES / name).read_text(encoding="utf-8")], 120 * SCALE, seed=SCALE)
    assert 0 < count_accepted(texts, read) < 120 * SCALE
