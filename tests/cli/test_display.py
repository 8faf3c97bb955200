import re
import subprocess
import sys

import click
import pytest
from support.commands import opgen

from opgen import api
from opgen.cli import bench, commands
from opgen.cli.display import Status, aligned, wrapped


def test_a_table_keeps_each_row_whole_and_its_text_as_text(monkeypatch):
    monkeypatch.setenv("COLUMNS", "20")
    monkeypatch.setenv("FORCE_COLOR", "1")
    long = "word " * 100 + "[/end]"
    rows = [["[bold]a", "1", long], ["  门控", "200", ":smile:"]]
    assert aligned(rows, right={1}) == [f"[bold]a    1  {long}", "  门控   200  :smile:"]


def test_only_the_last_column_wraps_and_nothing_is_cut():
    rows = [["a long name", "one two three four five six"]]
    assert aligned(rows, width=33) == ["a long name  one two three four", "             five six"]
    assert aligned(rows, width=5) == ["a long name  one two three", "             four five six"]


def test_only_a_terminal_gets_wrapped_lines_and_split_tables(monkeypatch, capsys):
    monkeypatch.setenv("COLUMNS", "60")
    line, rows = "  " + "word " * 12 + "end", [["operator", *bench._HEADINGS, "bottleneck"]]
    assert (wrapped(line), len(bench._tables(rows, 1))) == (line, 1)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert wrapped(line) == "  " + "word " * 10 + "word\n    word end"
    assert bench._tables(rows, 1) == [
        "operator  cycles  loads  stores  GM bytes",
        "",
        "operator  model us  floor us  x floor  bottleneck",
    ]


def test_progress_on_a_terminal_shows_text_as_text(monkeypatch, capsys):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    with Status() as status:
        status("compiling [/end] {x} :smile:")
    out, err = capsys.readouterr()
    assert "compiling [/end] {x} :smile:" in err
    assert not out


@pytest.mark.parametrize("name", commands.commands)
def test_help_covers_every_argument_and_option_within_80_columns(name):
    command = commands.commands[name]
    for parameter in command.params:
        if isinstance(parameter, click.Option):
            assert parameter.help.endswith("."), parameter
        else:
            assert all(word in command.help for word in re.findall("[A-Z]+", parameter.human_readable_name))
    assert max(map(len, opgen(f"{name} --help").stdout.splitlines())) <= 80


def test_listing_waits_for_neither_numpy_nor_the_emitter():
    script = """import sys, opgen.cli
opgen.cli.commands(["list", "relu6"], standalone_mode=False)
sys.exit(bool({"numpy", "opgen.emit"} & set(sys.modules)))"""
    assert subprocess.run([sys.executable, "-c", script], check=True, capture_output=True).stdout.startswith(b"relu6 ")


def test_every_name_of_the_api_loads():
    assert [getattr(api, name).__name__ for name in dir(api)] == sorted(api.__all__)
    assert not hasattr(api, "absent")


def test_starting_a_command_does_not_import_rich():
    script = "import sys, opgen.cli, opgen.api; sys.exit('rich' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)
