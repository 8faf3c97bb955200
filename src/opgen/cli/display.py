"""Tables and progress, drawn by rich. It is imported late, so that a quick command never waits for it."""

import sys
import threading
import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from rich.live import Live

MODEL_NOTICE = "Counts are from the simulator. Times are from a model: nothing was timed on a card."

_TERMINAL_SECONDS = 0.25
_LOG_SECONDS = 3.0


def aligned(rows: Sequence[Sequence[str]], right: Collection[int] = ()) -> list[str]:
    """The rows as plain lines, never wrapped or cut. `right` has the numbers of the columns aligned on the right."""
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    if not rows:
        return []
    columns = (Column(justify="right" if index in right else "left", no_wrap=True) for index in range(len(rows[0])))
    table = Table.grid(*columns, padding=(0, 2))
    for row in rows:
        table.add_row(*map(Text, row))
    lines = Console(width=sys.maxsize).render_lines(table, pad=False)
    return ["".join(segment.text for segment in line).rstrip() for line in lines]


class Status:
    """What a long command is doing, on standard error: a spinner on a terminal, a line now and then in a log."""

    def __init__(self) -> None:
        self._started = time.monotonic()
        self._message = ""
        self._live: Live | None = None
        self._drawing = threading.Lock()
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._spin if sys.stderr.isatty() else self._log, daemon=True)

    def __enter__(self) -> "Status":
        return self

    def __exit__(self, *exception: object) -> None:
        self._done.set()
        if self._thread.is_alive():
            self._thread.join()

    def __call__(self, message: str) -> None:
        with self._drawing:
            self._message = message
            # Not earlier: a command forks its workers before it has anything to say.
            if self._thread.ident is None:
                self._thread.start()

    @contextmanager
    def cleared(self) -> Iterator[None]:
        """Keeps the spinner out of the way of other output."""
        with self._drawing:
            if self._live:
                self._live.stop()
            yield

    def _line(self) -> str:
        return f"[{time.monotonic() - self._started:.0f} s] {self._message}"

    def _spin(self) -> None:
        if self._done.wait(_TERMINAL_SECONDS):
            return
        from rich.console import Console
        from rich.live import Live
        from rich.spinner import Spinner
        from rich.text import Text

        spinner = Spinner("line")
        console = Console(stderr=True)
        self._live = live = Live(spinner, console=console, transient=True, auto_refresh=False, redirect_stdout=False)
        while not self._done.wait(spinner.interval / 1000):
            with self._drawing:
                spinner.update(text=Text(self._line()))
                live.start()
                live.refresh()
        live.stop()

    def _log(self) -> None:
        shown = ""
        while not self._done.wait(_LOG_SECONDS):
            with self._drawing:
                if self._message != shown:
                    click.echo(self._line(), err=True)
                shown = self._message
