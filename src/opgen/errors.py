"""Errors that are meant for the user. Anything else that escapes is a bug in opgen."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches


@dataclass(frozen=True, order=True)
class Position:
    """A place in a file; lines and columns count from 1."""

    file: str
    line: int = 1
    column: int = 1

    @classmethod
    def at(cls, file: str, text: str, offset: int) -> "Position":
        return cls(file, text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset))

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


@dataclass(frozen=True)
class Problem:
    """What is wrong, where, and how to fix it."""

    message: str
    position: Position | None = None
    fix: str = ""

    def __str__(self) -> str:
        place = f"{self.position}: " if self.position else ""
        return f"{place}{self.message}" + (f"; {self.fix}" if self.fix else "")


class OpgenError(Exception):
    """One or more problems, printed one a line, and the command's exit status."""

    exit_status = 2

    def __init__(self, problems: str | Iterable[Problem], position: Position | None = None, fix: str = "") -> None:
        self.problems = (Problem(problems, position, fix),) if isinstance(problems, str) else tuple(problems)
        super().__init__("\n".join(map(str, self.problems)))


class InputError(OpgenError):
    """The spec, the arguments or the machine's set-up is wrong."""


class CheckError(OpgenError):
    """The input was understood, and a check on it failed."""

    exit_status = 1


def suggest(word: str, known: Iterable[str]) -> str:
    """The fix for a misspelt word: the nearest known one, or else all of them."""
    options = sorted(known)
    nearest = get_close_matches(word, options, n=1, cutoff=0.5)
    return f"did you mean '{nearest[0]}'?" if nearest else f"use one of: {', '.join(options)}"
