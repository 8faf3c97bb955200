"""Matches a source's attr to one of the spec's types."""

import re

from opgen.errors import InputError, Position
from opgen.spec.attrs import TYPE_SPELLINGS, parse_value
from opgen.spec.document import Node
from opgen.spec.importers.constants import DTYPE_CODES, STANDARD_CONSTANTS
from opgen.spec.importers.draft import AXIS_NAMES, Draft, DraftAttr
from opgen.spec.model import AttrScalar, AttrType

Default = str | list[str] | None
"""As the source spells it."""

_TYPES = {kind.value: kind for kind in AttrType if kind not in (AttrType.SHAPE, AttrType.DTYPE)} | TYPE_SPELLINGS
_TYPES |= {"int32": AttrType.INT, "int64_t": AttrType.INT, "enum": AttrType.STRING}
_LIST = re.compile(r"list[_\[]?(\w+)]?|(\w+)(?:_list|\[])")


def default_of(node: Node | None) -> Default:
    if node is None:
        return None
    return node.text if node.is_scalar else [item.text or str(item.data) for item in node.items]


def add_attr(
    draft: Draft,
    name: str,
    position: Position,
    spelt_type: str,
    default: Default,
    *,
    optional: bool,
    description: str = "",
    is_axis: bool = False,
) -> DraftAttr:
    """`is_axis` is for a source that says so; otherwise an integer's name decides."""
    if any(other.name == name for other in draft.attrs):
        raise InputError(f"the attr '{name}' is declared twice", position, "rename one")
    attr = DraftAttr(name, {"type": None}, description=description)
    draft.attrs.append(attr)
    listed = _LIST.fullmatch(spelt_type.lower())
    kind = _TYPES.get(listed[1] or listed[2] if listed else spelt_type.lower())
    if listed and isinstance(default, str):
        default = default.strip().strip("{}[]()").replace(",", " ").split()
    if kind is AttrType.INT and (is_axis or name in AXIS_NAMES):
        kind = _axis_type(name, default, bool(listed))
        if kind is AttrType.AXIS and (listed or not is_axis):
            draft.note("taken to be one axis", [name])
    if kind is None or (listed and kind is AttrType.STRING):
        source = f"'{spelt_type}'" + ("" if default is None else f" with the default {_shown(default)}")
        attr.about = f"the source has {source}, and a spec has numbers, bools, lists of them and strings."
        return attr
    attr.options = {"type": kind.value, "list": True} if listed and kind is not AttrType.AXES else {"type": kind.value}
    if default is not None or optional:
        _set_default(attr, kind, default, bool(listed))
    return attr


def _axis_type(name: str, default: Default, is_list: bool) -> AttrType:
    entries = [default] if isinstance(default, str) else default or []
    if not all(re.fullmatch(r"-[1-8]|[0-7]", entry) for entry in entries):
        return AttrType.INT
    return AttrType.AXES if is_list and (name.endswith(("axes", "dims")) or len(entries) != 1) else AttrType.AXIS


def _set_default(attr: DraftAttr, kind: AttrType, default: Default, is_list: bool) -> None:
    try:
        if is_list and isinstance(default, list):
            values = [_value(attr, kind, entry) for entry in default]
            attr.options["default"] = values[0] if kind is AttrType.AXIS else values
        else:
            attr.options["default"] = _value(attr, kind, default if isinstance(default, str) else None)
    except ValueError:
        attr.options["default"] = None
        why = "optional in the source, with no default" if default is None else f"the source has {_shown(default)}"
        attr.about = f"{why}. {attr.about}"


def _value(attr: DraftAttr, kind: AttrType, text: str | None) -> AttrScalar:
    if text is None or kind is AttrType.STRING:
        return parse_value(kind, text)
    name = text.strip().removeprefix("ge::")
    if name in DTYPE_CODES:
        attr.about = f"{DTYPE_CODES[name]} is ge::{name}. {attr.about}"
    named = {"0": False, "1": True} if kind is AttrType.BOOL else DTYPE_CODES | STANDARD_CONSTANTS
    return parse_value(kind, str(named.get(name, text)))


def _shown(default: str | list[str]) -> str:
    return f"'{default}'" if isinstance(default, str) else f"[{', '.join(default)}]"
