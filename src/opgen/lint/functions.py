"""Finds the function definitions in a kernel's files."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from opgen.lint.source import Argument, Source

_MARKS = re.compile(r"[({};]")
_NAME = re.compile(r"(operator\s*\S+?|~?\w+)\s*(?:<[^()]*>)?\s*$")
_NOT_A_NAME = re.compile(r"__\w+__|alignas|decltype|sizeof|noexcept|static_assert")
_AFTER_PARAMETERS = re.compile(r"(?:\s*(?:const|noexcept|override|final|\(\s*\)))*\s*(?:(->.*)|(:.*))?", re.DOTALL)


@dataclass(frozen=True)
class Function:
    """`head` is all that stands before the name; `start` and `end` enclose the body."""

    source: Source
    name: str
    offset: int
    head: str
    parameters: tuple[Argument, ...]
    start: int
    end: int

    def has(self, *qualifiers: str) -> bool:
        return not set(qualifiers).isdisjoint(re.findall(r"\w+", self.head))

    @property
    def is_entry(self) -> bool:
        return self.has("__global__") or re.search(r"\b[A-Z]+_[A-Z_]+\s+void\s*$", self.head) is not None

    def find(self, pattern: str) -> Iterator[re.Match[str]]:
        return self.source.find(pattern, self.start, self.end)

    @cached_property
    def callees(self) -> list[re.Match[str]]:
        """Names that the body may call, with or without template arguments."""
        return list(self.find(r"\b[A-Za-z_]\w*(?=\s*[(<])"))


def parameter_name(parameter: Argument) -> str:
    """Empty for a parameter that has only a type."""
    words = re.findall(r"\w+|[*&]", parameter.text.partition("=")[0])
    return words[-1] if len(words) > 1 and words[-1].isidentifier() else ""


def find_functions(source: Source) -> Iterator[Function]:
    """Walks namespaces and classes, and steps over everything else in brackets."""
    text, position, statement = source.bare, 0, 0
    signature: tuple[re.Match[str], int, int] | None = None
    while mark := _MARKS.search(text, position):
        position = mark.end()
        if mark[0] == "(":
            position = source.closing(mark.start())
            name = _NAME.search(text, max(statement, mark.start() - 400), mark.start())
            if name and not _NOT_A_NAME.fullmatch(name[1]) and not _is_open(text, signature, mark.start()):
                signature = (name, mark.end(), position)
            continue
        if mark[0] == "{" and signature and (tail := _AFTER_PARAMETERS.fullmatch(text, signature[2], mark.start())):
            position = source.closing(mark.start())
            if tail[2] and re.search(r"[\w>]\s*$", tail[2]):
                continue  # a member's braced initialiser, before a constructor's body
            name, opening, closing = signature
            head = text[statement : name.start()]
            parameters = source.split(opening, closing - 1)
            yield Function(source, name[1], name.start(), head, parameters, mark.start(), position)
        elif mark[0] == "{" and re.search(r"[)\]]\s*$", text[statement : mark.start()]):
            position = source.closing(mark.start())  # a lambda or an array that initialises a constant
        statement, signature = position, None


def _is_open(text: str, signature: tuple[re.Match[str], int, int] | None, here: int) -> bool:
    """Whether `here` is still in the last signature: its initialisers, or its trailing return type."""
    return signature is not None and re.match(r"\s*(?:const\s*)?(?::[^:]|->)", text[signature[2] : here]) is not None
