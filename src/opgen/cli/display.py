"""Tables and progress, drawn by rich. It is imported late, so that a quick command never waits for it."""

import shutil
import sys
import textwrap
import threading
import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from rich.progress import Progress

MODEL_NOTICE = "Counts are from the simulator. Times are from a model: nothing was timed on a card."

_LOG_SECONDS = 3.0
_GAP = 2
_NARROWEST_TEXT = 16


def page_width() -> int:
    """The terminal's width. A pipe or a file has no limit."""
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize


def wrapped(line: str) -> str:
    """A line that is too long for the terminal goes on further in than it starts."""
    if len(line) <= page_width():
        return line
    indent = " " * (len(line) - len(line.lstrip()) + 2)
    return textwrap.fill(line, page_width(), subsequent_indent=indent, break_long_words=False, break_on_hyphens=False)


def aligned(rows: Sequence[Sequence[str]], right: Collection[int] = (), width: int = sys.maxsize) -> list[str]:
    """The rows as plain lines, never cut. `right` has the numbers of the columns aligned on the right.

    The last column wraps to keep within `width`, as long as that leaves it room for a few words.
    """
    from rich.cells import cell_len
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    if not rows:
        return []
    *widths, last = (max(map(cell_len, column)) for column in zip(*rows, strict=True))
    widths.append(min(last, max(width - sum(widths) - _GAP * len(widths), _NARROWEST_TEXT)))
    columns = (
        Column(justify="right" if index in right else "left", max_width=most, overflow="fold")
        for index, most in enumerate(widths)
    )
    table = Table.grid(*columns, padding=(0, _GAP))
    for row in rows:
        table.add_row(*map(Text, row))
    lines = Console(width=sys.maxsize).render_lines(table, pad=False)
    return ["".join(segment.text for segment in line).rstrip() for line in lines]


class Status:
    """What a long command is doing, on standard error: a spinner on a terminal, a line now and then in a log."""

    def __init__(self) -> None:
        self._started = time.monotonic()
        self._message = ""
        self._spinner = _spinner() if sys.stderr.isatty() else None
        self._drawing = threading.Lock()
        self._done = threading.Event()
        self._logger = threading.Thread(target=self._log, daemon=True)

    def __enter__(self) -> "Status":
        return self

    def __exit__(self, *exception: object) -> None:
        with self.cleared():
            self._done.set()

    def __call__(self, message: str) -> None:
        # No thread starts earlier: a command forks its workers before it has anything to say.
        with self._drawing:
            self._message = message
            if self._spinner and not self._done.is_set():
                self._spinner.update(self._spinner.task_ids[0], description=message)
                self._spinner.start()
            elif self._logger.ident is None:
                self._logger.start()

    @contextmanager
    def cleared(self) -> Iterator[None]:
        """Keeps the spinner out of the way of other output, until the next message."""
        with self._drawing:
            self._message = ""
            if self._spinner:
                self._spinner.live.stop()
            yield

    def _log(self) -> None:
        while not self._done.wait(_LOG_SECONDS):
            with self._drawing:
                if self._message:
                    click.echo(f"[{time.monotonic() - self._started:.0f} s] {self._message}", err=True)
                self._message = ""


def _spinner() -> "Progress":
    from rich.console import Console
    from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn
    from rich.table import Column

    text = TextColumn("{task.description}", markup=False, table_column=Column(no_wrap=True, ratio=1))
    columns = (SpinnerColumn("line"), TimeElapsedColumn(), text)
    spinner = Progress(*columns, console=Console(stderr=True), transient=True, expand=True, redirect_stdout=False)
    spinner.add_task("", total=None)
    return spinner
