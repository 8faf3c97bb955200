"""A program of the caller's own, such as a unit test, linked with an operator and the simulator."""

import os
import signal
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from opgen.sim.faults import unreported_exit
from opgen.sim.process import Process, Setting
from opgen.sim.types import SimulatorFault

_REPORT_SECONDS = 10.0
_POLL_SECONDS = 1.0


@dataclass(frozen=True)
class ProgramResult:
    returncode: int
    stdout: str
    stderr: str


@dataclass(frozen=True)
class Program:
    path: Path
    setting: Setting

    def run(
        self,
        args: Sequence[str | Path] = (),
        cwd: Path | None = None,
        env: Mapping[str, str] | None = None,
        stdin: bytes = b"",
        timeout: float = 300.0,
    ) -> ProgramResult:
        """`env` adds to this process's variables. A fault, a crash or the timeout raises SimulatorFault.

        Time in which the program waits for a processor, or for a kernel to be built, does not count.
        """
        with tempfile.TemporaryFile() as source, tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as errors:
            source.write(stdin)
            source.seek(0)
            process = Process(self.setting, [self.path, *args], (source, out, errors), cwd, env)
            try:
                status = _wait(process, timeout)
            finally:
                process.stop()
            if status < 0:
                raise unreported_exit(status)
            return ProgramResult(status, _text(out), _text(errors))


def _wait(process: Process, timeout: float) -> int:
    poll, asleep, running = min(timeout, _POLL_SECONDS), 0.0, 0.0
    while asleep + running < timeout:
        with suppress(TimeoutError):
            process.receive(poll)
            return process.child.wait()
        sleeps, running = _activity(process.child.pid)
        asleep += poll * sleeps
    # The runtime answers this signal with the place where the program is stuck.
    process.child.send_signal(signal.SIGUSR1)
    with suppress(TimeoutError):
        process.receive(_REPORT_SECONDS)
    raise SimulatorFault("hang", f"the program is still running after {timeout:g} s")


def _activity(pid: int) -> tuple[bool, float]:
    """Whether a process sleeps, and the CPU seconds that it has used. proc(5) describes the fields."""
    fields = Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()
    return fields[0] == b"S", (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def _text(stream: IO[bytes]) -> str:
    stream.seek(0)
    return stream.read().decode(errors="replace")
