"""Shows what a long command is doing, on standard error. A quick one shows nothing."""

import shutil
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

import click

_TERMINAL_SECONDS = 0.25
_LOG_SECONDS = 3.0


class Status:
    """One line that is redrawn on a terminal; in a log, a new line every few seconds if the work has moved on."""

    def __init__(self) -> None:
        self._is_terminal = sys.stderr.isatty()
        self._started = time.monotonic()
        self._message = self._shown = ""
        self._drawing = threading.Lock()
        self._done = threading.Event()
        self._ticker = threading.Thread(target=self._tick, daemon=True)

    def __enter__(self) -> "Status":
        return self

    def __exit__(self, *exception: object) -> None:
        self._done.set()
        with self.cleared():
            self._message = ""

    def __call__(self, message: str) -> None:
        with self._drawing:
            self._message = message
            # Not earlier: a command forks its workers before it has anything to say.
            if self._ticker.ident is None:
                self._ticker.start()

    @contextmanager
    def cleared(self) -> Iterator[None]:
        """Keeps the line out of the way of other output."""
        with self._drawing:
            if self._is_terminal and self._shown:
                click.echo("\r\x1b[K", err=True, nl=False)
                self._shown = ""
            yield

    def _tick(self) -> None:
        while not self._done.wait(_TERMINAL_SECONDS if self._is_terminal else _LOG_SECONDS):
            with self._drawing:
                line = f"[{time.monotonic() - self._started:.0f} s] {self._message}"
                if self._is_terminal and self._message:
                    click.echo(f"\r\x1b[K{line[: shutil.get_terminal_size().columns - 1]}", err=True, nl=False)
                elif self._message and self._message != self._shown:
                    click.echo(line, err=True)
                self._shown = self._message
