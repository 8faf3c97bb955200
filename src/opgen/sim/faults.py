"""Turns the report of runner/fault.cpp into an error that names the operator's own file and line."""

import re
import shutil
import signal
import subprocess
from collections.abc import Iterator
from pathlib import Path

from opgen.errors import CheckError, Position
from opgen.sim.build import Builder
from opgen.sim.types import CompileError, SimulatorFault
from opgen.sim.wire import Reader

_FILE_AND_LINE = re.compile(r"(/.*):(\d+)")


def read_fault(report: Reader, builder: Builder) -> CheckError:
    kind, message, stage, buffer, file = (report.text() for _ in range(5))
    line, core = report.integer(), report.integer()
    if kind == "undefined-symbol":
        return CompileError(message)
    position = next(_users_frames(report, builder), None)
    if position is None and file:
        position = Position(builder.real_path(file), line)
    details = [f"core {core}"] if core >= 0 else [f"in {stage}"] if stage else []
    if buffer:
        details.append(f"buffer {buffer}")
    return SimulatorFault(kind, message + (f" ({', '.join(details)})" if details else ""), position)


def unreported_exit(status: int) -> SimulatorFault:
    if status >= 0:
        return SimulatorFault("crash", f"the operator's code ended the process with status {status}")
    hint = ", perhaps for want of memory" if -status == signal.SIGKILL else ""
    return SimulatorFault("crash", f"the simulator's process was ended by signal {-status}{hint}")


def _users_frames(report: Reader, builder: Builder) -> Iterator[Position]:
    """The places in the user's files that the stack passes through, innermost first."""
    tool = shutil.which("addr2line") or shutil.which("llvm-addr2line")
    while tool and report:
        binary, offset = report.text(), report.integer()
        if Path(binary).parent == builder.cache.directory:
            answer = subprocess.run([tool, "-e", binary, hex(offset)], capture_output=True, check=False).stdout
            if place := _FILE_AND_LINE.match(answer.decode(errors="replace")):
                file = builder.real_path(place[1])
                if int(place[2]) > 0 and (builder.is_users(file) or place[1].startswith("/@installed/")):
                    yield Position(file, int(place[2]))
