"""Reads the `OpDef` classes of an <op>_def.cpp."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from opgen.chips import Soc, find_soc
from opgen.dtypes import find_dtype
from opgen.errors import InputError, Position
from opgen.spec.importers import cpp
from opgen.spec.importers.attr_types import Default, add_attr
from opgen.spec.importers.cpp import Call, CppFile, Unknown, Value
from opgen.spec.importers.draft import Draft, DraftPort, new_draft
from opgen.spec.importers.dtype_table import Row, fit_rows, fit_sets, rows_of, show_row

if TYPE_CHECKING:
    from tree_sitter import Node

_BY_HAND = "write it out in a copy of the file, or write the spec by hand"
_BRANCHES = re.compile(r"(if|for|while|do|switch)_statement|for_range_loop|preproc_(if|ifdef|else|elif)")
_ATTR_TYPES = re.compile(r"(List)*(Bool|Float|Int)|String")
_NUMBER_TYPES: dict[str, type[int | float]] = {"Bool": bool, "Int": int, "Float": float}

_Settings = dict[str, list[Value]]
"""The arguments of each call in a chain, by method."""
_Columns = dict[tuple[str, str], list[str] | None]
"""Each port's dtypes by its kind and name; None where the file computes them."""


@dataclass
class _Config:
    """An `OpAICoreConfig`: the ports whose dtypes it replaces, and the function or variable that it was copied from."""

    columns: _Columns = field(default_factory=dict)
    origin: "_Config | None" = None


def read_definition(text: str, file: str) -> list[Draft]:
    source = CppFile(text, file)
    readers: list[_ClassReader] = []
    for node in cpp.walk(source.root):
        if node.type != "field_declaration":
            source.declare(node)
        if node.type == "field_declaration_list":
            _declare_members(source, node)
        elif _is_definition(node):
            readers.append(_ClassReader(source, node))
        if readers and node.end_byte <= readers[-1].end:
            readers[-1].take(node)
    if not readers:
        raise InputError("no class here derives from OpDef", Position(file), "name an operator's <op>_def.cpp")
    return [reader.finish() for reader in readers]


def _declare_members(source: CppFile, body: "Node") -> None:
    """A class's members are known throughout it, even in a constructor that stands above them."""
    for member in cpp.children(body):
        if member.type != "function_definition":
            for node in cpp.walk(member):
                source.declare(node)


def _is_definition(node: "Node") -> bool:
    bases = (child for child in node.children if child.type == "base_class_clause")
    return node.type in ("class_specifier", "struct_specifier") and any(
        re.search(r"\bOpDef$", cpp.text(base)) for base in bases
    )


class _ClassReader:
    """Is handed a class's nodes in order, so that each name has the value that it has at that line."""

    def __init__(self, source: CppFile, definition: "Node") -> None:
        name = cpp.field(definition, "name")
        self.end = definition.end_byte
        self._source = source
        self._draft = new_draft(cpp.text(name), source.position(name))
        self._columns: _Columns = {}
        self._configs: dict[str, _Config] = {}
        self._chips: dict[str, _Config] = {}
        self._function = ""
        self._branch_end = 0
        self._combines_freely = False
        self._formats: list[str] = []
        self._left_out: list[str] = []
        self._value_dependent: list[str] = []

    def take(self, node: "Node") -> None:
        if node.is_error or node.is_missing:
            fix = f"add '{node.type}'" if node.is_missing else "correct it, or expand the macro that it uses"
            if hidden := next((one for one in cpp.text(node) if not one.isprintable() and not one.isspace()), None):
                fix = f"remove the invisible character U+{ord(hidden):04X}"
            raise InputError("this is not C++ that opgen can read", self._source.position(node), fix)
        parts = cpp.children(node)
        if _BRANCHES.fullmatch(node.type):
            self._branch_end = max(self._branch_end, node.end_byte)
        elif node.type == "function_definition":
            self._function = cpp.text(cpp.field(cpp.field(node, "declarator"), "declarator"))
        elif node.type == "declaration" and cpp.text(cpp.field(node, "type")).endswith("OpAICoreConfig"):
            self._declare_config(cpp.field(node, "declarator"))
        elif node.type == "return_statement" and parts:
            self._config(f"{self._function}()").origin = self._configs.get(cpp.text(parts[0]))
        elif node.type == "expression_statement" and parts:
            self._statement(parts[0])

    def finish(self) -> Draft:
        draft = self._draft
        draft.require_ports()
        stem = Path(draft.position.file).stem.removesuffix("_def")
        if stem.replace("_", "") == draft.op.lower():
            draft.name = stem
        draft.set_socs({chip: tuple(filter(None, [find_soc(chip)])) for chip in self._chips})
        self._fit_dtypes()
        unread = (port.name for port in draft.inputs if port.name in self._value_dependent and not port.type)
        draft.note(
            "the source's host code reads these; give one that holds an axis, axes or a shape that `type`", unread
        )
        draft.note_formats(self._formats)
        draft.note("settings that opgen chooses itself, or has no place for", self._left_out)
        return draft

    def _config(self, name: str) -> _Config:
        return self._configs.setdefault(name, _Config())

    def _declare_config(self, declarator: "Node") -> None:
        value = declarator.child_by_field_name("value")
        origin = self._config(cpp.text(value).removeprefix("this->")) if value else None
        self._configs[cpp.text(cpp.field(declarator, "declarator"))] = _Config(origin=origin)

    def _statement(self, node: "Node") -> None:
        receiver, calls = cpp.chain(node)
        first = calls[0].method if calls else ""
        position = self._source.position(node)
        if first in ("Input", "Output", "Attr") and node.end_byte <= self._branch_end:
            raise InputError(f"this {first} is declared under a condition or in a loop", position, _BY_HAND)
        if first in ("Input", "Output"):
            self._port(receiver, first, self._settings(calls), position)
        elif first == "Attr" and receiver == "this":
            self._attr(self._settings(calls), position)
        elif first == "AICore" or receiver in self._configs:
            self._options(calls)
        else:
            self._left_out.append(first or f"line {position.line}")
            self._forget_changed(node)

    def _forget_changed(self, statement: "Node") -> None:
        """A statement that is not understood may change any variable that it names."""
        for name in (cpp.text(node) for node in cpp.walk(statement) if node.type in ("identifier", "field_identifier")):
            if name in self._source.constants:
                self._source.constants[name] = Unknown(name)

    def _settings(self, calls: list[Call]) -> _Settings:
        return {call.method: [self._source.evaluate(argument) for argument in call.arguments] for call in calls}

    def _options(self, calls: list[Call]) -> None:
        for call in calls:
            if call.method == "AddConfig" and call.arguments:
                config = cpp.text(call.arguments[1]).removeprefix("this->") if call.arguments[1:] else ""
                self._chips[str(self._source.evaluate(call.arguments[0]))] = self._config(config)
            elif call.method != "AICore":
                self._left_out.append(call.method)

    def _port(self, receiver: str, kind: str, settings: _Settings, position: Position) -> None:
        name = _name(settings.pop(kind), kind, position)
        option = str(_first(settings.pop("ParamType", [])))
        self._combines_freely |= "DataTypeList" in settings
        dtypes = _names(settings.pop("DataType", []) or settings.pop("DataTypeList", []), "DT_")
        if dtypes is None and "Follow" in settings:
            dtypes = self._columns.get(("Input", str(_first(settings.pop("Follow")))))
        for method in ("Format", "FormatList", "UnknownShapeFormat"):
            self._formats += _names(settings.pop(method, []), "FORMAT_") or []
        per_tensor = settings.pop("ScalarList", None) is not None
        if settings.pop("ValueDepend", None) is not None:
            self._value_dependent.append(name)
        self._left_out += settings
        # A chip's configuration may replace a port's dtypes, or be the only place that declares the port.
        if (kind, name) not in self._columns:
            port = DraftPort(name, position, optional=option == "OPTIONAL", per_tensor=per_tensor)
            self._draft.add_port(port, is_input=kind == "Input", is_list=option == "DYNAMIC")
            self._columns[kind, name] = None
        columns = self._columns if receiver == "this" else self._config(receiver).columns
        columns[kind, name] = dtypes

    def _attr(self, settings: _Settings, position: Position) -> None:
        name = _name(settings.pop("Attr"), "Attr", position)
        optional = str(_first(settings.pop("AttrType", []))) == "OPTIONAL"
        kind = next(filter(_ATTR_TYPES.fullmatch, settings), "no type")
        value = _first(settings.pop(kind, []))
        if value is not None and not optional:
            self._draft.note("required, so its default is left out", [f"{name} = {_default(value)}"])
        self._left_out += settings
        if isinstance(value, int | float) and kind in _NUMBER_TYPES and abs(value) < 2**128:
            value = _NUMBER_TYPES[kind](value)
        if isinstance(value, Unknown) and kind == "String":  # Its spelling is not its value.
            value = [value]
        if all(attr.name != name for attr in self._draft.attrs):  # Some files repeat their attrs for each chip.
            add_attr(self._draft, name, position, kind, _default(value) if optional else None, optional=optional)

    def _fit_dtypes(self) -> None:
        draft = self._draft
        chips = {chip: config for chip, config in self._chips.items() if find_soc(chip)} or {"": _Config()}
        tables = {chip: self._table(config) for chip, config in chips.items()}
        unread = [
            port.name for table in tables.values() for port, one in zip(draft.ports, table, strict=True) if not one
        ]
        draft.note("ports whose dtypes the file computes or leaves out", unread)
        # Without an AI Core configuration it is an AI CPU operator, whose lists are sets.
        if unread or self._combines_freely or not self._chips:
            return fit_sets(draft, next(iter(tables.values())))
        rows = {chip: rows_of(draft.ports, table) for chip, table in tables.items()}
        return fit_rows(draft, _shared_rows(draft, rows))

    def _table(self, config: _Config | None) -> list[list[str]]:
        """The ports' dtypes on a chip with this configuration."""
        columns: _Columns = {}
        for _ in range(len(self._configs) + 1):  # Bounded, since a function may return its own result.
            if config:
                columns, config = config.columns | columns, config.origin
        columns = self._columns | columns
        kinds = (("Input", self._draft.inputs), ("Output", self._draft.outputs))
        return [columns[kind, port.name] or [] for kind, ports in kinds for port in ports]


def _shared_rows(draft: Draft, rows: dict[str, list[Row]]) -> list[Row]:
    """A spec has one list of dtypes for all its chips, to which ascend950 may add the 8-bit floats."""
    shared = set.intersection(*map(set, rows.values()))
    usual = {name for row in shared for name in row}
    newer = [
        row
        for row in rows.get(Soc.ASCEND950.label, ())
        if (added := {find_dtype(name) for name in row if name not in usual})
        if all(dtype and dtype.is_float8 for dtype in added)
    ]
    for chip, own in rows.items():
        extra = (show_row(draft, row) for row in own if row not in shared and row not in newer)
        draft.note(f"dtypes that {chip} has and another chip lacks, and that are left out", extra)
    return [row for row in next(iter(rows.values())) if row in shared] + newer


def _first(arguments: list[Value]) -> Value | None:
    return arguments[0] if arguments else None


def _name(arguments: list[Value], kind: str, position: Position) -> str:
    name = _first(arguments)
    if not isinstance(name, str):
        raise InputError(f"the name of this {kind} is not a string constant", position, _BY_HAND)
    return name


def _names(arguments: list[Value], prefix: str) -> list[str] | None:
    """A list of CANN's constants, or None if it is anything else."""
    entries = _first(arguments)
    if not isinstance(entries, list) or not all(re.fullmatch(rf"{prefix}\w+", str(entry)) for entry in entries):
        return None
    return [str(entry).removeprefix("FORMAT_") for entry in entries]


def _default(value: Value | None) -> Default:
    if isinstance(value, list):
        return [str(entry) for entry in value]
    if isinstance(value, bool):
        return str(value).lower()
    return None if value is None else str(value)
