"""`opgen import FILE.py:NAME`"""

import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from support.commands import opgen

from opgen import api
from opgen.capture import rules
from opgen.errors import CheckError
from opgen.language.definitions import Definition

SPECS = yaml.safe_load(Path(__file__).with_name("specs.yaml").read_text())


def imported(arguments):
    output = opgen(f"import {arguments} --name made").output
    text = Path("specs/made.yaml").read_text()
    Path("specs/made.yaml").unlink()
    assert output.startswith("wrote specs/made.yaml")
    return text


@pytest.mark.parametrize("arguments", SPECS, ids=lambda arguments: arguments.split()[0])
def test_spec_reads_as_the_source_does(arguments):
    text = imported(f"models.py:{arguments}")
    assert text[text.index("\ninputs") + 1 :] == SPECS[arguments]


def test_example_sizes_leave_no_trace():
    examples = [("4,2048,", 4096), ("1,1,", 6), ("6,", 6)]
    texts = {imported(f"models.py:LlamaRMSNorm({size}) --shape {rows}{size}") for rows, size in examples}
    assert len(texts) == 1


def test_branch_that_fits_only_a_square_example_is_left_out():
    text = imported("models.py:cases --shape x=4,4,16 --shape cos=4,8 --dtype float32")
    assert "layout: {type: int, default: 0, choices: [0]}" in text


@pytest.mark.parametrize(
    ("arguments", "source", "reason"),
    [
        ("attention --shape 8,64", "scores = q @ k.T", "matmul is a matrix product"),
        ("linear --shape 8,64", "linear = nn.Linear(64, 8)", "linear is a matrix product"),
        ("ranked --shape 8,64", "return x.sort(-1).values", "sort orders elements by value"),
        ("clipped --shape 8", "if x.abs().max() > 1:", "depends on a tensor's values"),
        ("first_columns --shape 8,64", "return x[..., :32] * 2", "cuts a tensor at a fixed size"),
        ("with_numpy --shape 8", "return np.tanh(x)", "takes a tensor out of PyTorch"),
        ("by_indices --shape 8,64 --shape index=8,2:int64", "return x.gather(1, index)", "one element of each row"),
        (
            "scale_each --shape 8,4",
            "def scale_each(xs: list[torch.Tensor], factor: torch.Tensor):",
            "beside lists, 'factor' can have only one element",
        ),
        ("many --shape 8", "def many(xs: list[torch.Tensor]):", "does not treat each tensor of its lists on its own"),
        ("mistaken --shape 8,64", "return x.reshape(7, 5)", "raises RuntimeError: shape '[7, 5]' is invalid"),
        ("modulate --shape x=2,8,64", "def modulate(x, shift, scale):", "add --shape shift=SIZES"),
        ("modulate --shape 2,8 --shape scael=8", "def modulate(x, shift, scale):", "did you mean 'scale'?"),
        ("layer.normalize --shape 4,16 --shape k=2,16", "def normalize(self, q, k):", "have no common shape"),
        ("batched --shape 4,8", "return x.relu().unsqueeze(0)", "has the shape [1, 4, 8]"),
        (
            "across_blocks --shape 4,32",
            "return x.unflatten(-1, (-1, 8)).softmax(-2).flatten(-2)",
            "part of an axis that is neither blocks nor groups",
        ),
        ("far --shape 4,8", "return x.softmax(dim)", "an axis that the example lacks"),
        ("halving --shape 8", "while n > 1:", "this loop ends on a size"),
        ("ScaleNorm --shape 8", "class ScaleNorm(nn.Module):", "as in 'models.py:ScaleNorm(64)'"),
    ],
    ids=lambda value: value.split()[0],
)
def test_refusal_names_the_line(arguments, source, reason):
    line = [each.strip() for each in Path("models.py").read_text().splitlines()].index(source) + 1
    output = opgen(f"import models.py:{arguments}", status=2).output
    assert output.startswith(f"models.py:{line}:")
    assert reason in output
    assert not Path("specs").exists()


def test_size_that_leaves_pytorch_fails_the_check():
    assert "at other sizes" in opgen("import models.py:leaking --shape 8,64", status=1).output
    assert not Path("specs").exists()


def test_a_result_in_8_bits_saturates_and_says_so():
    text = imported("models.py:overflowing --shape 8,64")
    assert all(words in text for words in ("saturates", "socs: [ascend950]", "y: {dtypes: [float8_e5m2]}"))


def test_wrong_translation_is_not_written(monkeypatch):
    monkeypatch.setitem(rules.RULES, "rsqrt", Definition.declared("rsqrt(input)", "y = 1.0001 * rsqrt(input)"))
    with pytest.raises(CheckError, match="the captured formula is not llama"):
        api.import_specs("models.py:llama", shape=(8, 64))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_file_as_windows_saves_it(encoding):
    source = 'def f(x):\n\t"""把输入的每一个元素都乘以二"""\n\treturn x * 2\ndef g(x):\n\treturn x @ x\n'
    Path("my model.py").write_text(source, encoding, newline="\r\n")
    text = imported("'my model.py:f' --shape 8")
    assert 'summary: "把输入的每一个元素都乘以二"' in text
    assert text.endswith("y = 2 * x\n")
    assert opgen("import 'my model.py:g' --shape 8", status=2).output.startswith("my model.py:5:9: matmul")


def test_each_file_imports_its_own_neighbours():
    for folder, body in (("first", "x * max(s, 0.5)"), ("second", "x - s")):
        Path(folder).mkdir()
        Path(folder, "steps.py").write_text(f"def step(x, s): return {body}")
        Path(folder, "late.py").write_text("OFFSET = 3")
        Path(folder, "m.py").write_text(
            "import steps\ndef f(x, s=2.0):\n    import late\n    return steps.step(x, s) - late.OFFSET"
        )
    assert imported("first/m.py:f --shape 8").endswith("y = max(s, 0.5) * x - 3\n")
    assert imported("second/m.py:f --shape 8").endswith("y = x - s - 3\n")
    assert not list(Path().rglob("__pycache__"))


def test_file_of_a_package():
    Path("net/layers").mkdir(parents=True)
    files = {"__init__": "", "layers/__init__": "", "steps": "def step(x): return x.tanh()"}
    for name, text in (files | {"layers/m": "from ..steps import step\ndef f(x): return step(x)"}).items():
        Path(f"net/{name}.py").write_text(text)
    assert imported("net/layers/m.py:f --shape 8").endswith("y = tanh(x)\n")


@pytest.mark.parametrize("command", ["import models.py:llama --shape 8,64", "test relu6 --reference models.py:llama"])
def test_without_pytorch_says_how_to_install_it(command):
    script = "import sys; sys.modules['torch'] = None; from opgen.cli import main; main()"
    result = subprocess.run([sys.executable, "-c", script, *command.split()], capture_output=True, text=True)
    assert result.returncode == 2
    assert "pip install 'opgen[torch]'" in result.stderr


def test_commands_start_without_pytorch():
    script = "import sys, opgen.cli, opgen.api; sys.exit('torch' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)
