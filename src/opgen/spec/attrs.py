"""Reads one attr of a spec, and checks that its type, default, range and choices agree."""

import math
import re
import struct
from dataclasses import replace

from opgen.dtypes import BY_CODE, DType, find_dtype
from opgen.errors import Problem
from opgen.spec.document import Node, resolve_scalar
from opgen.spec.limits import MAX_LIST_LENGTH
from opgen.spec.model import MAX_RANK, Attr, AttrScalar, AttrType, AttrValue
from opgen.spec.schema import BOOLEANS
from opgen.spec.words import read_words

TYPE_SPELLINGS = {
    "float32": AttrType.FLOAT,
    "double": AttrType.FLOAT,
    "integer": AttrType.INT,
    "int64": AttrType.INT,
    "boolean": AttrType.BOOL,
    "str": AttrType.STRING,
}
_AXIS_RANGE = (-MAX_RANK, MAX_RANK - 1)
_INTEGER_RANGES = {AttrType.INT: (-(2**63), 2**63 - 1), AttrType.AXIS: _AXIS_RANGE, AttrType.AXES: _AXIS_RANGE}
_LIST_FIXES = {AttrType.AXIS: ", or add 'list: true' for one axis; 'type: axes' takes several", AttrType.STRING: ""}
_LIST_FIXES[AttrType.DTYPE] = ""
_NON_FINITE = re.compile("[-+]?(inf|infinity|nan)")
_CPP_SUFFIX = re.compile(r"(?<=[0-9.])f$")


def read_attr(name: str, node: Node, problems: list[Problem]) -> Attr | None:
    """None when the type is not known."""
    if not node.get("type"):
        return None
    kind = AttrType(node.get_data("type"))
    attr = Attr(name, node.key_position, kind, is_list=node.get_data("list", False) or kind is AttrType.AXES)
    attr = replace(attr, description=read_words(node, "description"))
    attr = replace(attr, noop_if_empty=node.get_data("noop_if_empty", False))

    def value(entry: Node | None) -> AttrScalar | None:
        if entry is None or not entry.valid:
            return None
        if attr.is_list and len(entry.items) == 1:
            entry = entry.items[0]
        try:
            return parse_value(attr.type, entry.text if entry.is_scalar else None)
        except ValueError as error:
            shown = f"'{entry.text}'" if entry.is_scalar else "a list or a mapping"
            message = f"{shown} is not a value for the {attr.type} attr '{name}'"
            problems.append(Problem(message, entry.position, str(error)))
            return None

    def sequence(entry: Node | None) -> AttrValue | None:
        if entry is None or not entry.valid:
            return None
        if len(entry.items) > MAX_LIST_LENGTH:
            problems.append(Problem(f"a list has at most {MAX_LIST_LENGTH} entries", entry.position, "use fewer"))
            return None
        entries = [value(item) for item in (entry.items if isinstance(entry.value, list) else [entry])]
        numbers = tuple(each for each in entries if isinstance(each, int | float))
        return numbers if len(numbers) == len(entries) else None

    def bound(key: str) -> int | float | None:
        entry = node.get(key)
        if entry and attr.type in (AttrType.BOOL, AttrType.STRING, AttrType.DTYPE):
            problems.append(Problem(f"a {attr.type} attr has no '{key}'", entry.key_position, "use 'choices'"))
            return None
        limit = value(entry)
        if entry and isinstance(limit, float) and math.isnan(limit):
            problems.append(Problem(f"'{key}' cannot be NaN", entry.position, "give a number, or remove it"))
            return None
        return None if isinstance(limit, str) else limit

    if attr.is_list and attr.type in (AttrType.STRING, AttrType.DTYPE):
        problems.append(
            Problem(f"a {attr.type} cannot be a list", node.entries["list"].key_position, "use one attr for each")
        )
        return replace(attr, is_list=False)
    if kind is AttrType.AXES and node.get_data("list") is False:
        problems.append(Problem("'axes' is always a list", node.entries["list"].key_position, "write 'type: axis'"))
    default = (sequence if attr.is_sequence else value)(node.get("default"))
    attr = replace(attr, default=default, minimum=bound("min"), maximum=bound("max"))
    if attr.minimum is not None and attr.maximum is not None and attr.minimum > attr.maximum:
        problems.append(Problem(f"'min' is above 'max' for '{name}'", node.entries["min"].position, "swap them"))
        return attr

    listed = node.get("choices")
    if listed and attr.is_sequence:
        problems.append(Problem("a list has no 'choices'", listed.key_position, "bound its entries by 'min' and 'max'"))
        return attr
    choices = [(entry, choice) for entry in (listed.items if listed else []) if (choice := value(entry)) is not None]
    attr = replace(attr, choices=tuple(dict.fromkeys(choice for _, choice in choices)))
    for entry, choice in choices:
        if reason := breach(replace(attr, choices=()), choice) or ("is NaN" if choice != choice else None):
            problems.append(Problem(f"the choice {entry.text} {reason}", entry.position, "remove it"))
    if attr.default is not None and (reason := breach(attr, attr.default)):
        fix = "change the default, or allow it"
        problems.append(Problem(f"the default of '{name}' {reason}", node.entries["default"].position, fix))
    return attr


def parse_value(kind: AttrType, text: str | None) -> AttrScalar:
    """The value that `text` spells. Raises ValueError with the fix."""
    if text is None:
        raise ValueError("give one value" + _LIST_FIXES.get(kind, ", or add 'list: true'"))
    if kind is AttrType.STRING:
        return text
    word = text.strip().lower()
    if kind is AttrType.DTYPE:
        if not (dtype := BY_CODE.get(int(word)) if re.fullmatch("[0-9]{1,9}", word) else find_dtype(word)):
            raise ValueError(f"write one of {', '.join(map(str, DType))}, or its number in ge::DataType")
        return dtype.names.code
    if kind is AttrType.BOOL:
        if word not in BOOLEANS:
            raise ValueError("write true or false")
        return BOOLEANS[word]
    word = word if "x" in word else _CPP_SUFFIX.sub("", word)
    number = float(word) if _NON_FINITE.fullmatch(word) else resolve_scalar(word)
    if isinstance(number, bool) or not isinstance(number, int | float):
        raise ValueError("write a number")
    if kind is AttrType.FLOAT:
        if math.isinf(_float32(number)) and "inf" not in word:
            raise ValueError("float attrs are float32: stay within 3.4e38, or write inf")
        return float(number)
    low, high = _INTEGER_RANGES[kind]
    if not low <= number <= high or number != int(number):
        raise ValueError(f"write a whole number from {low} to {high}")
    return int(number)


def _float32(number: float) -> float:
    try:
        return float(struct.unpack("<f", struct.pack("<f", number))[0])
    except OverflowError:
        return math.inf


def breach(attr: Attr, value: AttrValue) -> str | None:
    """Why the attr cannot have this value, if so."""
    if isinstance(value, tuple):
        if attr.type is AttrType.AXES and len(set(value)) < len(value):
            return "names an axis twice"
        return next((f"has an entry that {reason}" for entry in value if (reason := breach(attr, entry))), None)
    if attr.choices and value not in attr.choices:
        return "is not one of its choices"
    if isinstance(value, str):
        return None
    if attr.minimum is not None and not value >= attr.minimum:
        return f"is below 'min', {attr.minimum}"
    if attr.maximum is not None and not value <= attr.maximum:
        return f"is above 'max', {attr.maximum}"
    return None
