"""Matches a source's attr to one of the spec's types."""

import re

from opgen.errors import InputError, Position
from opgen.spec.attrs import TYPE_SPELLINGS, parse_value
from opgen.spec.document import Node
from opgen.spec.importers.constants import DTYPE_CODES, STANDARD_CONSTANTS
from opgen.spec.importers.draft import AXIS_NAMES, Draft, DraftAttr
from opgen.spec.model import AttrType

Default = str | list[str] | None
"""As the source spells it."""

_TYPES = {kind.value: kind for kind in AttrType} | TYPE_SPELLINGS
_TYPES |= {"int32": AttrType.INT, "int64_t": AttrType.INT, "enum": AttrType.STRING}
_INTEGER_LIST = re.compile(r"list[_\[]?int(64)?]?|int(64)?(_list|\[])")
_BRACKETED = re.compile(r"[{\[(](.*)[}\])]", re.S)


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
    about: str = "",
    is_axis: bool = False,
) -> DraftAttr:
    """`is_axis` is for a source that says so; otherwise an integer's name decides."""
    if any(other.name == name for other in draft.attrs):
        raise InputError(f"the attr '{name}' is declared twice", position, "rename one")
    attr = DraftAttr(name, {"type": None}, about)
    draft.attrs.append(attr)
    is_list = bool(_INTEGER_LIST.fullmatch(spelt_type.lower()))
    kind = _TYPES.get(spelt_type.lower())
    if is_list and isinstance(default, str) and (listed := _BRACKETED.fullmatch(default.strip())):
        default = listed[1].replace(",", " ").split()
    if is_list and isinstance(default, list) and len(default) == 1:
        default = default[0]
    if (is_list or kind is AttrType.INT) and (is_axis or name in AXIS_NAMES) and _can_be_axis(default):
        kind = AttrType.AXIS
        if is_list or not is_axis:
            draft.note("taken to be one axis", [name])
    if kind is None:
        source = f"'{spelt_type}'" + ("" if default is None else f" with the default {_shown(default)}")
        attr.about = f"the source has {source}, and a spec has float, int, bool, string or axis. {about}"
        return attr
    attr.options = {"type": kind.value, "list": True} if is_list else {"type": kind.value}
    if default is not None or optional:
        _set_default(attr, kind, default)
    return attr


def _set_default(attr: DraftAttr, kind: AttrType, default: Default) -> None:
    if isinstance(default, str) and kind is not AttrType.STRING:
        name = default.strip().removeprefix("ge::")
        if name in DTYPE_CODES:
            attr.about = f"{DTYPE_CODES[name]} is ge::{name}. {attr.about}"
        default = str((DTYPE_CODES | STANDARD_CONSTANTS).get(name, default))
        if kind is AttrType.BOOL:
            default = {"0": "false", "1": "true"}.get(name, default)
    try:
        attr.options["default"] = parse_value(kind, default if isinstance(default, str) else None)
    except ValueError:
        attr.options["default"] = None
        why = "optional in the source, with no default" if default is None else f"the source has {_shown(default)}"
        attr.about = f"{why}. {attr.about}"


def _can_be_axis(default: Default) -> bool:
    return default is None or (isinstance(default, str) and bool(re.fullmatch(r"-[1-8]|[0-7]", default)))


def _shown(default: str | list[str]) -> str:
    return f"'{default}'" if isinstance(default, str) else f"[{', '.join(default)}]"
