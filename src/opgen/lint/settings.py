"""The parts of the definition that only CANN's build and graph engine read."""

import re
from collections.abc import Iterator

from opgen.chips import Soc
from opgen.errors import Problem, suggest
from opgen.lint.declarations import Declaration, Port, breaks_the_build, dtype_names
from opgen.lint.source import Directory, Source

# Without these, no binary is built for shapes that are known only when the operator is called.
_DYNAMIC_FLAGS = ("DynamicShapeSupportFlag", "DynamicRankSupportFlag")


def check_settings(directory: Directory, definition: Declaration) -> Iterator[Problem]:
    source = definition.source
    yield from _check_registration(definition)
    yield from _check_chips(directory, source)
    for port in (*definition.inputs, *definition.outputs):
        yield from _check_formats(source, port)
    for attr in (attr for attr in definition.attrs if attr.optional and breaks_the_build(attr.default or "")):
        message = f"CANN's script for building the kernel cannot read the default of {attr.name}"
        yield source.problem(attr.offset, message, "make it REQUIRED here, and leave the default to the prototype")
    if source.is_generated:
        yield from _check_dynamic_shapes(definition)
        yield from _check_contiguous(definition)


def _check_registration(definition: Declaration) -> Iterator[Problem]:
    source = definition.source
    if not source.path.name.endswith("_def.cpp"):
        yield source.problem(definition.offset, "the build will not find this definition", "name it <operator>_def.cpp")
    first = re.search(r"(?m)^.*OP_ADD.*$", source.text)
    if first and not re.match(rf"\s*OP_ADD\(\s*{re.escape(definition.op_type)}\s*[,)]", first[0]):
        message = "the build takes the op type from the first line that says OP_ADD, and this one does not give it"
        yield source.problem(first.start(), message, f"make OP_ADD({definition.op_type}); that line")


def _check_chips(directory: Directory, source: Source) -> Iterator[Problem]:
    for call in source.calls("AddConfig"):
        chip = call.argument(0).strip('"')
        is_found = re.compile(rf'.AddConfig\([ \t]*"{re.escape(chip)}"').match(source.text, call.start - 1)
        if not is_found and not directory.files("op_host/config/*/*_binary.json"):
            message = 'the build searches for .AddConfig("<chip>" on one line, and would build no kernel for this one'
            yield source.problem(call.start, message, "write the chip's name as a literal on the line of the call")
        elif is_found and not re.fullmatch(r"ascend\d{3}(?:[a-z]|_\d+)?|kirin\w+|mc\d\w*", chip):
            yield source.problem(call.start, f"no chip is called '{chip}'", suggest(chip, map(str, Soc)))


def _check_formats(source: Source, port: Port) -> Iterator[Problem]:
    for call in (call for call in port.settings if call.name in ("Format", "UnknownShapeFormat")):
        formats = [name for name in dtype_names(call.argument(0)) if name.startswith("FORMAT_")]
        # A hand-written definition may give one format for all dtypes.
        counts = (len(port.dtypes),) if source.is_generated else (1, len(port.dtypes))
        if port.dtypes and formats and len(formats) not in counts:
            message = f"{port.name} lists {len(port.dtypes)} dtypes but {len(formats)} formats"
            yield source.problem(call.start, message, "give one format for each dtype")
        elif source.is_generated and (others := sorted(set(formats) - {"FORMAT_ND"})):
            message = f"{port.name} is declared in {others[0]}, but the kernel reads and writes plain ND tensors"
            yield source.problem(call.start, message, "use ge::FORMAT_ND")


def _check_dynamic_shapes(definition: Declaration) -> Iterator[Problem]:
    source = definition.source
    for flag in _DYNAMIC_FLAGS:
        calls = source.calls(flag)
        wrong = [call.start for call in calls if call.argument(0) == "false"] if calls else [definition.offset]
        for offset in wrong:
            message = f"without {flag}(true), the kernel is not built for every shape"
            yield source.problem(offset, message, "set it in each chip's configuration")
    for chip, call in definition.chips.items():
        if len(call.arguments) < 2:
            yield source.problem(call.start, f"{chip} gets none of the kernel's settings", "pass the configuration too")


def _check_contiguous(definition: Declaration) -> Iterator[Problem]:
    source = definition.source
    for port in definition.inputs:
        if not any(call.name in ("AutoContiguous", "ValueDepend") for call in port.settings):
            message = f"a generated API would hand the kernel a strided {port.name} as it is"
            yield source.problem(port.offset, message, "add .AutoContiguous()")
