"""Reads msopgen's JSON."""

import json

from opgen.dtypes import DType
from opgen.errors import InputError, Position, suggest
from opgen.spec.document import Document, Node, read_document
from opgen.spec.importers.attr_types import add_attr, default_of
from opgen.spec.importers.draft import Draft, DraftPort, new_draft
from opgen.spec.importers.dtype_table import fit_rows, fit_sets, rows_of
from opgen.spec.importers.fields import Fields

_PARAM_TYPES = ("required", "optional", "dynamic")
_NUMBERS = [dtype.label for dtype in DType if dtype not in (DType.BFLOAT16, DType.BOOL) and not dtype.is_float8]
# The members of each group of dtypes that opgen has.
_GROUPS = {
    "numbertype": _NUMBERS,
    "realnumbertype": _NUMBERS,
    "basictype": _NUMBERS,
    "all": [*_NUMBERS, "bfloat16", "bool"],
    "indexnumbertype": ["int32", "int64"],
}


def read_json(text: str, file: str) -> Document:
    """The JSON parser words syntax errors; the YAML parser, which reads JSON too, gives each value its place."""
    try:
        json.loads(text)
    except json.JSONDecodeError as error:
        fix = "use double quotes, commas only between entries, and no comments"
        found = text[error.pos : error.pos + 1]
        if found == "`":
            fix = "remove the Markdown fence around it"
        elif not found.isascii():
            fix = f"replace {found!r} (U+{ord(found):04X}) with its plain ASCII form"
        raise InputError(
            f"this is not valid JSON: {error.msg}", Position(file, error.lineno, error.colno), fix
        ) from None
    except (RecursionError, ValueError):
        pass  # Too deep or too long a number: the limits below say where.
    return read_document(text.replace("\t", " "), file)


def read_msopgen(root: Node) -> list[Draft]:
    return [_operator(Fields(node)) for node in root.items or [root]]


def _operator(fields: Fields) -> Draft:
    draft = new_draft(fields.text("op", required=True), fields.require("op").position)
    draft.source_formula = fields.text("formula")
    types, formats = [], []
    for key in ("input_desc", "output_desc"):
        fields.require(key)
        for tensor in fields.mappings(key):
            param_type = _param_type(tensor)
            port = DraftPort(tensor.text("name", required=True), tensor.position, optional=param_type == "optional")
            draft.add_port(port, is_input=key == "input_desc", is_list=param_type == "dynamic")
            types.append(_entries(tensor, "type"))
            formats += _entries(tensor, "format")
    draft.require_ports()
    _fit_dtypes(draft, types)
    draft.note_formats(formats)
    for attr in fields.mappings("attr"):
        _attr(draft, attr)
    draft.note("keys that a spec has no place for", fields.unread())
    return draft


def _param_type(fields: Fields) -> str:
    word = fields.text("param_type").lower() or "required"
    if word not in _PARAM_TYPES:
        position = fields.require("param_type").position
        raise InputError(f"'{word}' is not a param_type", position, suggest(word[:80], _PARAM_TYPES))
    return word


def _entries(tensor: Fields, key: str) -> list[str]:
    return [part.strip() for text in tensor.texts(key) for part in text.split(",") if part.strip()]


def _fit_dtypes(draft: Draft, types: list[list[str]]) -> None:
    groups = [name for names in types for name in names if name.lower() in _GROUPS]
    draft.note("groups of dtypes, reduced to those that opgen has", groups)
    if groups or not all(types):
        fit_sets(draft, [[one for name in names for one in _GROUPS.get(name.lower(), [name])] for names in types])
    else:
        fit_rows(draft, rows_of(draft.ports, types))


def _attr(draft: Draft, fields: Fields) -> None:
    name, kind = fields.text("name", required=True), fields.text("type", required=True)
    default = default_of(fields.get("default_value"))
    if default == "" and kind.lower() not in ("str", "string"):
        default = None
    optional = _param_type(fields) == "optional"
    if default is not None and fields.text("param_type") and not optional:
        draft.note("required, so its default is left out", [f"{name} = {default}"])
        default = None
    add_attr(draft, name, fields.position, kind, default, optional=optional)
