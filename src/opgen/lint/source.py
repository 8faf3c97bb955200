"""C++ and CMake files as text that can be searched without matching comments or strings."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from opgen.emit.formatting import BANNER
from opgen.errors import Position, Problem

_CPP_LITERALS = re.compile(
    r"(?P<comment>//(?:\\\n|[^\n])*|/\*.*?(?:\*/|\Z))"
    r'|(?P<string>\bR"(?P<mark>[^()\s]*)\(.*?\)(?P=mark)"|"(?:\\.|[^"\\\n])*"|(?<!\w)\'(?:\\.|[^\'\\\n])*\')',
    re.DOTALL,
)
_CMAKE_LITERALS = re.compile(
    r'(?P<comment>#\[(?P<mark>=*)\[.*?\](?P=mark)\]|#[^\n]*)|(?P<string>"(?:\\.|[^"\\])*")', re.DOTALL
)
_DIRECTIVE = re.compile(r"^[ \t]*#[ \t]*(\w*)((?:\\\n|[^\n])*)", re.MULTILINE)
_HOST_ONLY = r"(?:__CCE_KT_TEST__|__CCE_UT_TEST__|ASCENDC_CPU_DEBUG)"
_NEVER_ON_A_CHIP = re.compile(
    rf"if 0|ifdef {_HOST_ONLY}|if (?:defined ?)?\(? ?{_HOST_ONLY}[^|]*|ifndef (?:__CCE_AICORE__|__NPU_ARCH__)"
)
_ALWAYS_ON_A_CHIP = re.compile(rf"ifndef {_HOST_ONLY}|if !defined ?\(? ?{_HOST_ONLY} ?\)?")
_BRACKETS = re.compile(r"[()\[\]{}]")


def blank(text: str) -> str:
    return re.sub(r"[^\n]", " ", text)


@dataclass(frozen=True)
class Argument:
    text: str
    offset: int


@dataclass(frozen=True)
class Call:
    """`start` is the offset of the name, and `end` the one after the closing bracket."""

    name: str
    arguments: tuple[Argument, ...]
    start: int
    end: int

    def argument(self, index: int) -> str:
        return self.arguments[index].text if index < len(self.arguments) else ""


class Source:
    """A file in three forms with the same offsets: `text`, `code` without comments, and `bare` without strings too."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.text = path.read_text(encoding="utf-8-sig", errors="replace")
        self._literals = _CMAKE_LITERALS if path.name == "CMakeLists.txt" else _CPP_LITERALS

    @cached_property
    def code(self) -> str:
        return self._literals.sub(lambda match: match["string"] or blank(match[0]), self.text)

    @cached_property
    def bare(self) -> str:
        """In C++ it also lacks the directives, and the branches that a build for a chip never compiles."""
        bare = self._literals.sub(lambda match: blank(match[0]), self.text)
        return _without_directives(bare) if self._literals is _CPP_LITERALS else bare

    @property
    def is_generated(self) -> bool:
        """Whether opgen wrote it, edited or not. Such a file is held to opgen's own conventions too."""
        return BANNER in self.text

    def problem(self, offset: int, message: str, fix: str) -> Problem:
        line_start = self.text.rfind("\n", 0, offset) + 1
        position = Position(str(self.path), self.text.count("\n", 0, offset) + 1, offset - line_start + 1)
        return Problem(message, position, fix)

    def closing(self, opening: int) -> int:
        """The offset after the bracket that closes the one at `opening`, or the end of a file that lacks it."""
        depth = 0
        for bracket in _BRACKETS.finditer(self.bare, opening):
            depth += 1 if bracket[0] in "([{" else -1
            if depth == 0:
                return bracket.end()
        return len(self.bare)

    def find(self, pattern: str, start: int = 0, end: int | None = None) -> Iterator[re.Match[str]]:
        return re.compile(pattern).finditer(self.bare, start, len(self.bare) if end is None else end)

    def calls(self, name: str, start: int = 0, end: int | None = None) -> Iterator[Call]:
        """Calls of functions or macros whose name matches the regular expression."""
        for match in self.find(rf"\b({name})\s*\(", start, end):
            after = self.closing(match.end() - 1)
            yield Call(match[1], self.split(match.end(), after - 1), match.start(), after)

    def split(self, start: int, end: int, separator: str = ",") -> tuple[Argument, ...]:
        """The stripped pieces between separators that stand outside all brackets."""
        pieces, depth = [], 0
        marks = self.find(rf"[()\[\]{{}}{separator}]|(?<=\w)<[\w:\s,]*>", start, end)
        for mark in marks:
            depth += (mark[0] in "([{") - (mark[0] in ")]}")
            if mark[0] == separator and depth == 0:
                pieces.append(self._piece(start, mark.start()))
                start = mark.end()
        last = self._piece(start, end)
        return (*pieces, last) if pieces or last.text else ()

    def _piece(self, start: int, end: int) -> Argument:
        text = self.code[start:end]
        return Argument(text.strip(), end - len(text.lstrip()))


def _without_directives(text: str) -> str:
    pieces, done = [], 0
    # For each open #if: whether this branch is left out, and whether all later ones are.
    branches: list[tuple[bool, bool]] = []
    for directive in _DIRECTIVE.finditer(text):
        between = text[done : directive.start()]
        pieces += [blank(between) if any(skipped for skipped, _ in branches) else between, blank(directive[0])]
        done = directive.end()
        line = " ".join(f"{directive[1]} {directive[2]}".split())
        if directive[1].startswith("if"):
            branches.append((bool(_NEVER_ON_A_CHIP.fullmatch(line)), bool(_ALWAYS_ON_A_CHIP.fullmatch(line))))
        elif directive[1] in ("else", "elif") and branches:
            branches[-1] = (branches[-1][1], branches[-1][1])
        elif directive[1] == "endif" and branches:
            branches.pop()
    return "".join(pieces) + text[done:]


class Directory:
    """An operator's directory; each file is read once. `api_names` has the ports and attrs that its API renames."""

    def __init__(self, path: Path, api_names: Mapping[str, str] | None = None) -> None:
        self.path = path
        self.api_names = api_names or {}
        self._sources: dict[Path, Source] = {}

    def files(self, *patterns: str) -> list[Source]:
        paths = sorted({path for pattern in patterns for path in self.path.glob(pattern) if path.is_file()})
        for path in set(paths) - self._sources.keys():
            self._sources[path] = Source(path)
        return [self._sources[path] for path in paths]

    def name_of(self, source: Source) -> str:
        return source.path.relative_to(self.path).as_posix()

    @property
    def kernel_files(self) -> list[Source]:
        return self.files("op_kernel/**/*.h", "op_kernel/**/*.cpp")

    @property
    def api_files(self) -> list[Source]:
        return self.files("op_api/*.cpp", "op_host/op_api/*.cpp")

    @property
    def host_files(self) -> list[Source]:
        found = self.files("op_host/**/*.cpp", "op_host/**/*.h", "op_graph/*.cpp")
        return [source for source in found if source.path.parent.name != "op_api"]
