"""Names that the emitted code uses itself, and text that means something in C++, CMake, Markdown or Python."""

import ast
import csv
import re
from pathlib import Path

import numpy as np
import pytest
import yaml
from support.commands import opgen

TEXT = "ends */ \"here\" 'or' a|b ${X} @Y@ <td> ??/ %s {0} `z` 中文 \\"
COLLIDING = {
    "op": "Add",
    "dtypes": ["float32"],
    "inputs": ["context", "shape", "count", "max"],
    "outputs": ["result", "mask"],
    "attrs": {
        "attrs": {"type": "float", "default": 2},
        "total": {"type": "int", "default": 3},
        "stream": {"type": "bool", "default": True},
        "name": {"type": "string", "default": TEXT, "choices": [TEXT, "other"]},
    },
    "summary": f"{TEXT}\n# A second line",
    "formula": f"""int = context * attrs  # {TEXT}
        Mul = max(int, shape) + total
        half = Mul - count if stream else max
        result = half if name == {TEXT!r} else -half
        tile = result; class = tile + 0.0; GM_ADDR = class + max; 和 = GM_ADDR * 2
        mask = 和""",
}


def write_spec(**changes):
    Path("specs").mkdir(exist_ok=True)
    Path("specs/op.yaml").write_text(yaml.safe_dump(COLLIDING | changes, sort_keys=False))


@pytest.mark.parametrize("soc", ["ascend910b", "ascend950"])
def test_colliding_names_and_strange_text_compile_and_compute(soc):
    write_spec()
    opgen(f"run op --soc {soc} --out out context=[1,4] shape=[5,5] count=[1,1] max=[10,20]")
    assert (np.load("out/result.npy").tolist(), np.load("out/mask.npy").tolist()) == ([7, 10], [34, 60])


def test_the_api_the_example_and_the_unit_tests_compile_too():
    write_spec()
    assert "passed" in opgen("test op --soc ascend950").stdout


@pytest.mark.parametrize("language", ["zh", "en"])
def test_text_stays_text_outside_cpp(language):
    write_spec()
    Path("NOTICE").write_text(f"{TEXT}\n]] [[ second line\n", encoding="utf-8")
    Path("opgen.yaml").write_text(f"language: {language}\nlicense_header: NOTICE\n")
    opgen("gen")
    files = {path: path.read_text(encoding="utf-8") for path in Path("generated/add").rglob("*") if path.is_file()}
    for path, text in files.items():
        lines = text.splitlines()
        if path.name == "CMakeLists.txt":
            assert all(line.startswith("# ") for line in lines if "${X}" in line), path
        elif path.suffix == ".py":
            ast.parse(text)
        elif path.suffix == ".csv":
            assert len({len(row) for row in csv.reader(lines)}) == 1, path
        elif path.suffix == ".md":
            prose = re.sub(r"(?ms)^```.*?^```", "", text)
            assert prose.count("<td") == prose.count("</td>"), path
            assert "\n# A second line" not in prose, path
            assert not any(line.startswith("|") and "a|b" in line for line in lines), path


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"op": "Cast"}, "an l0op function that the aclnn API itself calls"),
        ({"op": "Operator"}, "a class or a method that CANN's operator definitions use"),
        ({"op": "String"}, "would hide <string.h>"),
        ({"name": "main"}, "the entry point of a C++ program"),
        ({"inputs": ["half"]}, "a type or a built-in of AscendC"),
        ({"outputs": ["workspace_size"]}, "becomes 'workspaceSize' in C++"),
        ({"attrs": {"default": {"type": "int"}}}, "a C++ keyword"),
    ],
)
def test_a_name_that_cannot_work_is_refused_with_the_reason(changes, reason):
    write_spec(**changes)
    assert reason in opgen("gen", 2).stderr
    assert not Path("generated").exists()
