"""The slips that would stop CMake itself."""

from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path

from opgen.cmake import Command, read_commands
from opgen.errors import Problem

_KNOWN_COMMANDS = (
    *("add_modules_sources", "add_all_modules_sources", "add_modules_ut_sources", "add_modules_llt_sources"),
    *("add_kernel_sources", "add_graph_plugin_sources", "add_onnx_plugin_sources", "add_tf_plugin_sources"),
    *("addoptestcase", "addaicpuoptestcase", "add_subdirectory", "add_op_subdirectory"),
)
_BLOCKS = ("if", "foreach", "while", "function", "macro")


def check_syntax(file: Path) -> Iterator[Problem]:
    """The first slip only, since CMake stops there."""
    open_blocks: list[Command] = []
    for command in read_commands(file):
        if slip := _slip(command, open_blocks[-1].name if open_blocks else ""):
            yield command.problem("", *slip)
            return
        if command.name in _BLOCKS:
            open_blocks.append(command)
        elif command.name.removeprefix("end") in _BLOCKS:
            open_blocks.pop()
    for block in open_blocks[-1:]:
        yield block.problem("", f"this {block.name} is never ended", f"add end{block.name}()")


def _slip(command: Command, open_block: str) -> tuple[str, str] | None:
    name, block = command.name, command.name.removeprefix("end")
    if not name:
        return "CMake expects a command here", "check the brackets and quotes above"
    if not command.is_closed:
        return f"the brackets of {name} are not closed", "add the missing )"
    if block != name and block in _BLOCKS and open_block != block:
        return f"this {name} ends no {block}", "pair each block with its end"
    # A test for a misspelt command skips its block in silence.
    name = command.words[-1].lower() if name == "if" and command.words[:1] == ("COMMAND",) else name
    if name not in _KNOWN_COMMANDS and (nearest := get_close_matches(name, _KNOWN_COMMANDS, n=1, cutoff=0.92)):
        return f"the build has no command {name}", f"did you mean '{nearest[0]}'?"
    return None
