"""Renders many specs at once, one process a core."""

import os
import signal
import sys
from collections.abc import Iterator, Sequence

from opgen.api.arguments import Progress
from opgen.emit import render_operator
from opgen.emit.context import Files, Style
from opgen.errors import InputError, Problem
from opgen.space import analyze
from opgen.spec.model import OpSpec

Job = tuple[OpSpec, Style]

_JOBS_WORTH_A_PROCESS = 3


def render_all(jobs: Sequence[Job], progress: Progress | None = None) -> list[Files]:
    """Raises the problems of all the jobs together."""
    rendered: list[Files] = []
    problems: list[Problem] = []
    for files, found in _results(jobs):
        rendered.append(files)
        problems += found
        if progress:
            progress(f"rendered {len(rendered)} of {len(jobs)} operators")
    if problems:
        raise InputError(dict.fromkeys(problems))
    return rendered


def _results(jobs: Sequence[Job]) -> Iterator[tuple[Files, tuple[Problem, ...]]]:
    # Only a fork starts fast enough to pay, and works without a main guard in the caller's script.
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else 1
    workers = min(cores, len(jobs) // _JOBS_WORTH_A_PROCESS)
    if workers > 1:
        import multiprocessing

        try:
            pool = multiprocessing.get_context("fork").Pool(workers, _leave_signals_to_parent)
        except OSError:  # Some containers have no semaphores.
            pass
        else:
            with pool:
                yield from pool.imap(_render, jobs)
            return
    yield from map(_render, jobs)


def _leave_signals_to_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    # A worker whose parent was killed ends quietly when it hands in its result.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)


def _render(job: Job) -> tuple[Files, tuple[Problem, ...]]:
    spec, style = job
    try:
        return render_operator(analyze(spec), style), ()
    except InputError as error:
        return {}, error.problems
