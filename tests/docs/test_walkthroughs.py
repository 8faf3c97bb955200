"""Types the README's and the tutorial's commands into a shell. The Chinese pages are held to the same blocks."""

import os
import re
import runpy
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from support.commands import opgen
from support.operators import write_files
from support.pages import ROOT, blocks

torch = pytest.importorskip("torch")
from opgen.torch import load  # noqa: E402

# scripts/setup has installed this checkout already. One chip and dtype keep `opgen test` short.
PROLOGUE = """
set -eu
pip() { echo "$@" >> "$HOME/pip"; }
opgen() { if [[ $1 == test ]]; then command opgen "$@" --soc ascend910b --dtype float32; else command opgen "$@"; fi; }
"""


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty working folder, and a home with git's settings."""
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "file")
    clone = f'[url "file://{tmp_path}/upstream"]\ninsteadOf = https://gitcode.com/cann/ops-nn.git\n'
    (tmp_path / ".gitconfig").write_text(f"[user]\nname = Reader\nemail = reader@example.org\n{clone}")
    return tmp_path


def shell(script):
    """Ends in the folder that the script ends in. A line that ends in `# exits N` has to."""
    script = re.sub(r"^(.*?) +# exits (\d+)$", r"status=0; \1 || status=$?; test $status = \2", script, flags=re.M)
    done = subprocess.run(["bash", "-c", f"{PROLOGUE}{script}\necho; pwd"], capture_output=True, text=True)
    assert done.returncode == 0, script + done.stdout + done.stderr
    printed, _, folder = done.stdout.rstrip().rpartition("\n")
    os.chdir(folder)
    return printed


def follow(page):
    """Runs each `sh` block. The lines of a `text` block have to be among those that the one before it printed."""
    printed = []
    for language, text in blocks(page):
        if language == "sh":
            printed.append(shell(text))
        elif language == "text":
            assert set(text.splitlines()) - {"..."} <= set(printed[-1].splitlines()), printed[-1]
    return "\n".join(printed)


def test_the_readmes_spec_gives_the_kernel_lines_beside_it():
    shown = dict(blocks("README.md"))
    write_files({"specs/relu6.yaml": shown["yaml"]}, Path())
    opgen("gen")
    for folder in (Path(), ROOT):
        kernel = (folder / "generated/relu6/op_kernel/arch35/relu6.h").read_text()
        assert shown["cpp"] in re.sub(r"^ +", "", kernel, flags=re.M)


def test_the_readme_works_as_written(home):
    printed = follow("README.md")
    (extra,) = re.fullmatch(r"install \.\[(\w+)]\n", (home / "pip").read_text()).groups()
    assert extra in tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
    assert Path("roofline.png").read_bytes().startswith(b"\x89PNG")
    assert "2 of 2 operators passed" in printed
    assert "aclnnLlamaRmsNormGrad" in next(Path().glob("generated/*/torch_extension/csrc/*")).read_text()

    module, x = runpy.run_path("model.py")["LlamaRMSNorm"](5), torch.randn(2, 3, 5, requires_grad=True)
    ours, theirs = load("llama_rms_norm")(x, module.weight), module(x)
    gradients = [torch.autograd.grad(y.exp().sum(), [x, module.weight]) for y in (ours, theirs)]
    torch.testing.assert_close(*gradients, rtol=1e-4, atol=1e-4)


def test_the_tutorial_ends_in_a_commit_with_both_edits(home):
    stand_in = {
        "cmake/variables.cmake": 'set(OP_CATEGORY_LIST "activation" "norm")\n',
        "activation/elu/op_host/elu_def.cpp": "/**\n * Some terms.\n */\nOP_ADD(Elu);\n",
        "docs/zh/op_list.md": "",
    }
    write_files(stand_in, home / "upstream")
    shell('(cd "$HOME/upstream" && git init -q && git add . && git commit -qm Start)')
    assert re.search(r"float32 +passed +\d+ +4/4", follow("docs/tutorial.md"))

    def committed(path):
        return shell(f"git show softcap:experimental/activation/softcap/{path}")

    plan = committed("op_host/softcap_plan.h")
    assert "MIN_CORE_BYTES = 16" in plan and "ONE_TILE" not in plan
    assert "平滑地限制" in committed("README.md")
    assert ".opgen.backup" not in committed("")
