"""The manual's generated tables are fresh, and say what the code does."""

import os
import re
import subprocess
import sys
from pathlib import Path

import doc_tables
import pytest
from doc_tables.bundled import DIFFERS, SINCE, remark
from doc_tables.markdown import table
from markdown_it import MarkdownIt

from opgen.resources import bundled_specs
from opgen.sim import SimulatorFault
from opgen.sim.fault_kinds import FAULT_KINDS

pytestmark = pytest.mark.quick

ROOT = Path(__file__).parents[2]


def docs(*arguments):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    command = [ROOT / "scripts/docs", *arguments]
    return subprocess.run(command, env=os.environ | {"PATH": path}, capture_output=True, text=True)


def test_no_table_is_stale():
    done = docs("--check")
    assert done.returncode == 0, f"run scripts/docs to refresh the tables\n{done.stdout}{done.stderr}"


def test_a_stale_table_is_found_and_refreshed(tmp_path):
    page = tmp_path / "page.md"
    stale = "# 手册\n\n<!-- [[[cog tables.schedules() ]]] -->\nold\n<!-- [[[end]]] -->\nAfter.\n"
    page.write_text(stale, encoding="utf-8")
    assert docs("--check", page).returncode != 0
    assert page.read_text(encoding="utf-8") == stale
    assert docs(page).returncode == 0
    fresh = page.read_text(encoding="utf-8")
    assert re.fullmatch(r"# 手册\n\n<!--.*\n\n(\|.*\n)+<!--.*\nAfter\.\n", fresh)
    assert "| `LONG_ROWS` |" in fresh


@pytest.mark.parametrize("name", doc_tables.__all__)
def test_a_table_has_rows_of_one_width(name, capsys):
    getattr(doc_tables, name)()
    tables = [block.splitlines() for block in capsys.readouterr().out.strip().split("\n\n") if block.startswith("|")]
    assert tables
    for lines in tables:
        assert len(lines) > 2
        assert len({len(re.findall(r"(?<!\\)\|", line)) for line in lines}) == 1


def test_a_cell_stays_text(capsys):
    table(("Head", "Unused"), [("DIR/<output> is *a* | `b | <c>`\n  and more", "")])
    html = MarkdownIt().enable("table").render(capsys.readouterr().out)
    assert re.findall("<td>(.*)</td>", html) == ["DIR/&lt;output&gt; is *a* | <code>b | &lt;c&gt;</code> and more"]


def test_a_remark_ends_with_its_indented_lines():
    spec = f"# {DIFFERS}: No\n#   int16.\n# {SINCE}: Cast.\n# Another comment.\nop: A\n"
    assert (remark(spec, DIFFERS), remark(spec, SINCE), remark("op: A\n", SINCE)) == ("No int16.", "Cast.", "")


def test_no_remark_is_lost_to_a_slip():
    for path in bundled_specs().values():
        text = path.read_text(encoding="utf-8")
        if re.search(f"{DIFFERS}|{SINCE}", text, re.IGNORECASE):
            top = re.match(r"(#.*\n)*", text)[0]
            assert re.fullmatch(rf"(# ({DIFFERS}|{SINCE}): .*\n(#   .*\n)*)+", top), path


def test_the_kinds_of_fault_are_those_that_the_simulator_raises():
    raised = set()
    for path in (ROOT / "src/opgen/sim").rglob("*"):
        if path.suffix in (".py", ".h", ".cpp"):
            calls = r"\b(?:Fail|FailOn|FailHere|RecordFault|SimulatorFault)\(([^,;]*),"
            for first_argument in re.findall(calls, path.read_text(encoding="utf-8")):
                raised.update(re.findall(r'"([a-z-]+)"', first_argument))
    # That one reaches the user as a CompileError.
    assert raised - {"undefined-symbol"} == FAULT_KINDS.keys()


def test_a_fault_says_what_its_kind_means():
    assert SimulatorFault("zero-cores", "none").__notes__ == ["zero-cores means: tiling asks for no cores"]
