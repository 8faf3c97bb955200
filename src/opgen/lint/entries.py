"""The kernel's entry function, as the build looks for it and calls it."""

from collections.abc import Iterator, Sequence

from opgen.errors import Problem
from opgen.lint.declarations import Declaration
from opgen.lint.order import check_order, spelling
from opgen.lint.source import Directory, Function

_SUFFIXES = ("", "_apt", "_910b")


def check_entries(directory: Directory, definition: Declaration, functions: Sequence[Function]) -> Iterator[Problem]:
    if not directory.kernel_files:
        return
    stems = {definition.stem + suffix for suffix in _SUFFIXES}
    for stem, call in definition.settings("opFile.value").items():
        if stem not in stems:
            message = f"the build derives the kernel's directory from opFile.value, and '{stem}' is not this one"
            yield definition.source.problem(call.start, message, f"use {definition.stem}")
    entries = [function for function in functions if function.is_entry]
    names = set(definition.settings("opInterface.value")) or {definition.stem}
    files = [source for source in directory.kernel_files if source.path.suffix == ".cpp" and source.path.stem in stems]
    for source in files:
        own = [entry for entry in entries if entry.source is source]
        own = own or [entry for entry in entries if entry.source.path.name in source.code]
        if not any(spelling(entry.name) in map(spelling, names) and entry.name.islower() for entry in own):
            message = f"the build starts the kernel at a __global__ function {min(names)}, which this file lacks"
            where, offset = (own[0].source, own[0].offset) if own else (source, 0)
            yield where.problem(offset, message, f"declare it __global__ and name it {min(names)}")
    for entry in (entry for entry in entries if entry.source in files):
        yield from _check_parameters(entry, definition)
        if entry.source.is_generated:
            yield from _check_tiling_struct(entry)
            yield from _check_core_type(entry)
            yield from _check_api_included(directory, entry)


def _check_parameters(entry: Function, definition: Declaration) -> Iterator[Problem]:
    parameters = entry.parameters
    is_in_macro = any(parameter.text.isupper() and parameter.text.isidentifier() for parameter in parameters)
    if is_in_macro or not definition.outputs:
        return
    # An operator whose shapes depend on its data also reports them, before the workspace.
    if any(definition.source.calls("OutputShapeDependOnCompute")):
        parameters = parameters[:-3] + parameters[-2:]
    ports = [port.name for port in (*definition.inputs, *definition.outputs)]
    yield from check_order(entry.source, entry.offset, entry.name, parameters, [*ports, "workspace", "tiling"])


def _check_tiling_struct(entry: Function) -> Iterator[Problem]:
    """The build sizes the tiling buffer by the struct that is registered."""
    source = entry.source
    registered = [call.argument(0) for call in entry.calls(r"REGISTER_TILING_\w+")]
    for read in entry.calls("GET_TILING_DATA_WITH_STRUCT"):
        if not registered or (len(registered) == 1 and read.argument(0) not in registered):
            message = f"the kernel reads {read.argument(0)}, which it has not registered as its tiling data"
            yield source.problem(read.start, message, f"put REGISTER_TILING_DEFAULT({read.argument(0)}) before this")


def _check_core_type(entry: Function) -> Iterator[Problem]:
    calls = entry.calls("KERNEL_TASK_TYPE_DEFAULT")
    for call in (call for call in calls if not call.argument(0).endswith(("AIV_ONLY", "AIV_1_0"))):
        message = f"the tiling counts vector cores, and {call.argument(0)} starts the kernel on others"
        yield entry.source.problem(call.start, message, "use KERNEL_TYPE_AIV_ONLY")


def _check_api_included(directory: Directory, entry: Function) -> Iterator[Problem]:
    """The simulator has read this header before it reads the kernel."""
    if not any("kernel_operator.h" in source.code for source in directory.kernel_files):
        yield entry.source.problem(0, "nothing includes the kernel API", 'add #include "kernel_operator.h"')
