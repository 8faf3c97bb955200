"""Turns a compiler's output into problems that point at the user's own files."""

import os
import re
from collections.abc import Callable

from opgen.errors import Position, Problem
from opgen.sim.types import CompileError

_MAX_PROBLEMS = 5
_PLACE = re.compile(r"(?P<file>/[^:]+):(?P<line>\d+):(?P<column>\d+):\s+(?P<text>.*)")
_ERROR = re.compile(r"(?:fatal )?error: (.*)")
_MISSING_HEADER = re.compile(r"(\S+): No such file or directory|'(\S+)' file not found")
_UNKNOWN_NAME = re.compile(
    r"(?:has no member named|no (?:member|type|template) named|undeclared identifier|unknown type name"
    r"|no arguments to) '([\w:]+)'"
    r"|'([\w:]+)' (?:was not declared|has not been declared|is not a member of|.*does not name a)"
)
_LINK_ERROR = re.compile(r"undefined (?:reference to|symbol)|multiple definition of|duplicate symbol|cannot find -l")


def compile_error(subject: str, output: str, is_users: Callable[[str], bool]) -> CompileError:
    """`subject` says what was being built, for output that names no place."""
    places = [match for line in output.splitlines() if (match := _PLACE.match(line))]
    problems: list[Problem] = []
    for index, place in enumerate(places):
        if error := _ERROR.match(place["text"]):
            # An error inside the simulator's templates belongs to the user's line that asked for them.
            neighbours = sorted(places, key=lambda other: abs(places.index(other) - index - 0.25))
            blamed = next((other for other in neighbours if is_users(other["file"])), place)
            position = Position(os.path.realpath(blamed["file"]), int(blamed["line"]), int(blamed["column"]))
            problem = _explain(error[1], position)
            if all(problem.message != other.message for other in problems):
                problems.append(problem)
            if len(problems) == _MAX_PROBLEMS:
                break
    if not problems:
        lines = [line[match.start() :] for line in output.splitlines() if (match := _LINK_ERROR.search(line))]
        reasons = list(dict.fromkeys(lines or output.strip().splitlines() or ["the compiler was stopped"]))
        problems = [Problem(f"cannot build {subject}: {reason}") for reason in reasons[:_MAX_PROBLEMS]]
    failure = CompileError(problems)
    failure.output = output
    return failure


def _explain(message: str, position: Position) -> Problem:
    if header := _MISSING_HEADER.search(message):
        missing = header[1] or header[2]
        fix = "if it is a helper header, name its folder with --include"
        if missing.startswith("simt_api/"):
            fix = "the simulator lacks the SIMT API"
        elif "atvoss/" in missing:
            fix = "the ATVOSS templates are part of CANN's opbase; name a checkout of it with --include"
        return Problem(
            f"the header '{missing}' is neither the operator's nor one that the simulator has", position, fix
        )
    if name := _UNKNOWN_NAME.search(message):
        return Problem(
            message, position, f"if '{name[1] or name[2]}' is part of CANN, the simulator lacks it for this chip"
        )
    return Problem(message, position)
