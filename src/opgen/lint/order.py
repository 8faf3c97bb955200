"""Compares a list of arguments with the definition's ports or attrs."""

from collections.abc import Iterator, Sequence

from opgen.errors import Problem
from opgen.lint.source import Argument, Source


def check_order(
    source: Source, offset: int, what: str, given: Sequence[Argument], expected: Sequence[str]
) -> Iterator[Problem]:
    """Arguments are matched by position, so their names are free; but one of the definition's names must not move."""
    found = [spelling(argument.name or argument.text) for argument in given]
    wanted = [spelling(name) for name in expected]
    fix = f"the definition's order is ({', '.join(expected)})"
    if len(found) != len(wanted):
        yield source.problem(offset, f"{what} has {len(found)} arguments instead of {len(wanted)}", fix)
        return
    moved = [index for index, name in enumerate(found) if name != wanted[index] and name in wanted]
    if len(moved) > 1:
        yield source.problem(
            given[moved[0]].node, f"{what} has {expected[wanted.index(found[moved[0]])]} out of place", fix
        )


def spelling(name: str) -> str:
    return name.lower().replace("_", "")
