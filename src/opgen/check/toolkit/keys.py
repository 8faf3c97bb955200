"""The template arguments that a kernel's tiling-key header selects."""

import re
from itertools import product

from opgen.dtypes import find_dtype
from opgen.lint.source import Call, Directory, Source


def selected_keys(directory: Directory) -> list[tuple[str, ...]]:
    """Each key as C++ arguments in declared order; empty for a kernel that is no template."""
    for source in directory.kernel_files:
        declared = [call.argument(0) for call in source.calls(r"ASCENDC_TPL_(?!ARGS)\w+_DECL")]
        keys: list[tuple[str, ...]] = []
        for selection in source.calls("ASCENDC_TPL_ARGS_SEL"):
            calls = source.calls(r"ASCENDC_TPL_(?!ARGS)\w+_SEL", selection.node)
            values = {call.argument(0): _values(source, call) for call in calls}
            keys += product(*(values.get(name, []) for name in declared))
        if declared and keys:
            return list(dict.fromkeys(keys))
    return []


def _values(source: Source, call: Call) -> list[str]:
    values = [argument.text for argument in call.arguments[1:]]
    if "DATATYPE" in call.name:
        dtypes = (find_dtype(value.removeprefix("C_")) for value in values)
        return [dtype.device for dtype in dtypes if dtype]
    if "UINT" not in call.name or not values:
        return values
    if values[0].endswith("_LIST"):
        return values[1:]
    # A count of ranges, the two ends of each, and then any single values.
    ends = 2 + 2 * (_number(source, values[1]) or 0) if len(values) > 1 else 0
    expanded: list[str] = []
    for low, high in zip(values[2:ends:2], values[3:ends:2], strict=False):
        first, last = _number(source, low), _number(source, high)
        expanded += [low, high] if first is None or last is None else map(str, range(first, last + 1))
    return expanded + values[ends:]


def _number(source: Source, text: str) -> int | None:
    named = re.search(rf"\b{re.escape(text)}[ \t]+(?:=\s*)?(\d+)\b", source.code)
    return int(text) if text.isdecimal() else int(named[1]) if named else None
