"""Reads an operator's CMake files. Of CMake's language only `set` and its variables are understood."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from opgen.errors import Position, Problem

KEYWORDS = frozenset(
    {"HOSTNAME", "MODE", "DIR", "OPTYPE", "ACLNNTYPE", "COMPUTE_UNIT", "TILING_DIR", "DEPENDENCIES", "DISABLE_IN_OPP"}
    | {"KERNEL_SRC", "COMPUTE_UNITS", "SIMPLIFIED_KEY", "AUTO_SYNC", "IMPL_MODE", "OPTIONS"}
)
_TOKEN = re.compile(r'#\[(=*)\[.*?\]\1\]|#[^\n]*|"(?:\\.|[^"\\])*"|[()"]|[^\s()#"]+', re.DOTALL)


@dataclass(frozen=True)
class Command:
    """`name` is in lower case, and empty for text that is no command. `places` has each of the `words`' position."""

    name: str
    position: Position
    words: tuple[str, ...] = ()
    places: tuple[Position, ...] = ()
    is_closed: bool = True

    def __getitem__(self, keyword: str) -> list[str]:
        """The words that follow one of ops-nn's keywords."""
        values, current = [], ""
        for word in self.words:
            if word in KEYWORDS:
                current = word
            elif current == keyword:
                values.append(word)
        return values

    def problem(self, word: str, message: str, fix: str) -> Problem:
        """At the word, or else at the command."""
        return Problem(message, self.places[self.words.index(word)] if word in self.words else self.position, fix)


def read_commands(file: Path, *names: str) -> list[Command]:
    """The commands with these names, or all. A missing file has none, and an unknown variable stays as written."""
    text = file.read_text(encoding="utf-8-sig", errors="replace") if file.is_file() else ""
    return [command for command in _commands(str(file), text) if not names or command.name in names]


def _commands(file: str, text: str) -> Iterator[Command]:
    variables: dict[str, str] = {}
    tokens = (
        (token[0], Position.at(file, text, token.start())) for token in _TOKEN.finditer(text) if token[0][0] != "#"
    )
    for name, position in tokens:
        if not name.isidentifier() or next(tokens, ("",))[0] != "(":
            yield Command("", position)
            continue
        found: list[tuple[str, Position]] = []
        depth = 1
        for token, place in tokens:
            depth += (token == "(") - (token == ")")
            if depth == 0:
                break
            expanded = re.sub(r"\$\{(\w+)\}", lambda reference: variables.get(reference[1], reference[0]), token)
            # An empty string keeps its place in a list: it stands for a chip without a tiling folder of its own.
            found += [(word, place) for word in re.findall(r'[^\s";()]+', "." if token == '""' else expanded)]
        words = tuple(word for word, _ in found)
        if name.lower() == "set" and words:
            variables[words[0]] = " ".join(words[1:])
        yield Command(name.lower(), position, words, tuple(place for _, place in found), depth == 0)
