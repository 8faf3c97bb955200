"""Reads CMake files, and finds the slips that would stop CMake itself."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches

from opgen.errors import Problem
from opgen.lint.source import Directory, Source

_KEYWORDS = frozenset(
    {"HOSTNAME", "MODE", "DIR", "OPTYPE", "ACLNNTYPE", "COMPUTE_UNIT", "TILING_DIR", "DEPENDENCIES", "DISABLE_IN_OPP"}
    | {"KERNEL_SRC", "COMPUTE_UNITS", "SIMPLIFIED_KEY", "AUTO_SYNC", "IMPL_MODE", "OPTIONS"}
)
_KNOWN_COMMANDS = (
    *("add_modules_sources", "add_all_modules_sources", "add_modules_ut_sources", "add_modules_llt_sources"),
    *("add_kernel_sources", "add_graph_plugin_sources", "add_onnx_plugin_sources", "add_tf_plugin_sources"),
    *("addoptestcase", "addaicpuoptestcase", "add_subdirectory", "add_op_subdirectory"),
)
_BLOCKS = ("if", "foreach", "while", "function", "macro")
_COMMAND_START = re.compile(r"(\w+)[ \t]*\(")


@dataclass(frozen=True)
class Command:
    """A CMake call, after the file's own `set` variables are put in."""

    source: Source
    offset: int
    words: tuple[str, ...]

    def __getitem__(self, keyword: str) -> list[str]:
        """The words that follow a keyword."""
        values: list[str] = []
        current = ""
        for word in self.words:
            if word in _KEYWORDS:
                current = word
            elif current == keyword:
                values.append(word)
        return values

    def problem(self, word: str, message: str, fix: str) -> Problem:
        place = next(self.source.find(rf"\b{re.escape(word)}\b", self.offset), None)
        return self.source.problem(place.start() if place else self.offset, message, fix)


def find_commands(directory: Directory, name: str, *files: str) -> list[Command]:
    commands = []
    for source in directory.files(*files):
        variables: dict[str, list[str]] = {}
        for call in source.calls(f"set|{name}"):
            text = source.code[source.bare.index("(", call.start) + 1 : call.end - 1]
            words = [value for word in re.findall(r'[^\s";]+', text) for value in variables.get(word, [word])]
            if call.name != "set":
                commands.append(Command(source, call.start, tuple(words)))
            elif words:
                variables[f"${{{words[0]}}}"] = words[1:]
    return commands


def check_syntax(source: Source) -> Iterator[Problem]:
    """The first slip only, since CMake stops there."""
    position = 0
    open_blocks: list[tuple[str, int]] = []
    while word := next(source.find(r"\S", position), None):
        command = _COMMAND_START.match(source.bare, word.start())
        if command is None:
            yield source.problem(word.start(), "CMake expects a command here", "check the brackets and quotes above")
            return
        name, position = command[1].lower(), source.closing(command.end() - 1)
        if slip := _slip(name, source.bare[command.start() : position], open_blocks):
            yield source.problem(command.start(), *slip)
            return
        if name in _BLOCKS:
            open_blocks.append((name, command.start()))
        elif name.removeprefix("end") in _BLOCKS:
            open_blocks.pop()
    for name, offset in open_blocks[-1:]:
        yield source.problem(offset, f"this {name} is never ended", f"add end{name}()")


def _slip(name: str, text: str, open_blocks: list[tuple[str, int]]) -> tuple[str, str] | None:
    if text.count("(") != text.count(")"):
        return f"the brackets of {name} are not closed", "add the missing )"
    block = name.removeprefix("end")
    if block != name and block in _BLOCKS and [opened for opened, _ in open_blocks[-1:]] != [block]:
        return f"this {name} ends no {block}", "pair each block with its end"
    if name not in _KNOWN_COMMANDS and (nearest := get_close_matches(name, _KNOWN_COMMANDS, n=1, cutoff=0.92)):
        return f"the build has no command {name}", f"did you mean '{nearest[0]}'?"
    return None
