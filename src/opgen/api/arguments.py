"""The kinds of argument that several commands share."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

from opgen.chips import Soc, find_soc
from opgen.dtypes import DType, find_dtype
from opgen.errors import InputError, Problem, suggest

PathLike = str | Path
Progress = Callable[[str], None]

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


def as_list(value: object) -> list[Any]:
    """Lets a caller pass one value where several may go; a string is one value."""
    if isinstance(value, Iterable) and not isinstance(value, str):
        return list(value)
    return [value]


def as_soc(value: Soc | str) -> Soc:
    if soc := find_soc(str(value)):
        return soc
    raise InputError(f"unknown chip '{value}'", fix=f"use one of: {', '.join(map(str, Soc))}")


def as_dtype(value: DType | str) -> DType:
    if dtype := find_dtype(str(value)):
        return dtype
    raise InputError(f"unknown dtype '{value}'", fix=suggest(str(value), map(str, DType)))


def as_folder(value: PathLike, option: str) -> Path:
    if not Path(value).is_dir():
        raise InputError(f"{value} is not a folder", fix=f"correct the path after {option}")
    return Path(value).resolve()


def each(function: Callable[[_Item], _Result], items: Iterable[_Item]) -> list[_Result]:
    """Like `map`, but goes on after a mistake, so that the user sees all of them at once."""
    results: list[_Result] = []
    problems: list[Problem] = []
    for item in items:
        try:
            results.append(function(item))
        except InputError as error:
            problems += error.problems
    if problems:
        raise InputError(dict.fromkeys(problems))
    return results
