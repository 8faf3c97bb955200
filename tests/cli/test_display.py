import subprocess
import sys

from opgen.cli.display import aligned


def test_a_table_keeps_each_row_whole_and_its_text_as_text(monkeypatch):
    monkeypatch.setenv("COLUMNS", "20")
    monkeypatch.setenv("FORCE_COLOR", "1")
    long = "word " * 100 + "[/end]"
    rows = [["[bold]a", "1", long], ["  门控", "200", ":smile:"]]
    assert aligned(rows, right={1}) == [f"[bold]a    1  {long}", "  门控   200  :smile:"]


def test_starting_a_command_does_not_import_rich():
    script = "import sys, opgen.cli, opgen.api; sys.exit('rich' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)
