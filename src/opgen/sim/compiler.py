"""Finds and runs the C++ compiler."""

import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from opgen.errors import InputError

_INSTALL = (
    "install g++ or clang++ (Debian, Ubuntu: apt install g++; Fedora, openEuler: dnf install gcc-c++), "
    "or set CXX to a C++17 compiler"
)
_SEARCH_VARIABLES = ("CPATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH")


@dataclass(frozen=True)
class Compiler:
    """`identity` changes whenever the same sources and flags might give another result."""

    command: tuple[str, ...]
    identity: str

    @property
    def is_clang(self) -> bool:
        return "clang version" in self.identity

    def run(self, arguments: Sequence[str]) -> subprocess.CompletedProcess[str]:
        return _run([*self.command, *arguments])


def find_compiler() -> Compiler:
    if sys.platform != "linux":
        raise InputError("the simulator runs only on Linux, as CANN does", fix="use a container or WSL")
    search = tuple(os.environ.get(name, "") for name in _SEARCH_VARIABLES)
    return _find(os.environ.get("CXX", "").strip(), os.environ.get("PATH", os.defpath), search)


@cache
def _find(chosen: str, path: str, search: tuple[str, ...]) -> Compiler:
    for candidate in [chosen] if chosen else ["g++", "clang++", "c++"]:
        try:
            name, *options = [candidate] if os.path.isfile(candidate) else shlex.split(candidate)
            if (program := shutil.which(name, path=path)) is None:
                continue
            command = (os.path.abspath(program), *options)
            answers = [_run([*command, question]) for question in ("--version", "-dumpmachine")]
        except (OSError, ValueError):
            continue
        if all(answer.returncode == 0 and answer.stdout for answer in answers):
            return Compiler(command, repr((options, search, [answer.stdout for answer in answers])))
    problem = f"CXX is '{chosen}', which is not a working compiler" if chosen else "no C++ compiler was found"
    raise InputError(f"the simulator needs a C++ compiler, and {problem}", fix=_INSTALL)


def _run(command: Sequence[str]) -> subprocess.CompletedProcess[str]:
    # Diagnostics are parsed, so they have to be in English and with plain quotes.
    return subprocess.run(
        command,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        env={**os.environ, "LC_ALL": "C"},
        check=False,
    )
