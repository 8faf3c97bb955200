"""Reads the constants and the chained calls of a C++ file. Nothing is compiled or run."""

import json
import operator
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from opgen.errors import Position
from opgen.spec.importers.constants import STANDARD_CONSTANTS
from opgen.spec.limits import MAX_NESTING, MAX_VALUES

if TYPE_CHECKING:
    from tree_sitter import Node


@dataclass(frozen=True)
class Unknown:
    """An expression that only a compiler could evaluate, or a name from a header, such as `DT_FLOAT`."""

    text: str

    def __str__(self) -> str:
        return self.text


Value = bool | int | float | str | Unknown | list["Value"]

_ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {"+": operator.add, "-": operator.sub, "*": operator.mul}
_PASTED_SPACE = re.compile(r'(?P<string>"(?:[^"\\\n]|\\.)*")|[\u00a0\u3000]')
_INTEGER_TYPE = re.compile(r"(u?)int(8|16|32|64)_t")
_TYPE_ALIASES = {
    "int": "int32_t",
    "long": "int64_t",
    "longlong": "int64_t",
    "unsigned": "uint32_t",
    "size_t": "uint64_t",
}


@dataclass(frozen=True)
class Call:
    method: str
    arguments: list["Node"]


class CppFile:
    """`constants` holds the variables and macros that have been `declare`d so far."""

    def __init__(self, text: str, file: str) -> None:
        import tree_sitter
        import tree_sitter_cpp

        self._bytes = _PASTED_SPACE.sub(lambda found: found["string"] or " ", text).encode()
        self._file = file
        self._parser = tree_sitter.Parser(tree_sitter.Language(tree_sitter_cpp.language()))
        self.root = self._parser.parse(self._bytes).root_node
        self.constants: dict[str, Value] = dict(STANDARD_CONSTANTS)

    def position(self, node: "Node") -> Position:
        lines = self._bytes[: node.start_byte].decode(errors="replace").split("\n")
        return Position(self._file, len(lines), len(lines[-1]) + 1)

    def declare(self, node: "Node") -> None:
        """Takes in the names that `node` gives a value, if it is a declaration, an `enum` or a `#define`."""
        value = node.child_by_field_name("value")
        if node.type == "init_declarator" and value:
            self._bind(field(node, "declarator"), value, node.parent)
        elif node.type == "field_declaration":
            names = node.children_by_field_name("declarator")
            for value in node.children_by_field_name("default_value"):
                for name in [name for name in names if name.end_byte <= value.start_byte][-1:]:
                    self._bind(name, value, node)
        elif node.type == "field_initializer" and len(parts := children(node)) == 2:
            self._bind(*parts)
        elif node.type == "enumerator_list":
            last: Value = -1
            for entry in (child for child in children(node) if child.type == "enumerator"):
                name, value = field(entry, "name"), entry.child_by_field_name("value")
                last = self.evaluate(value) if value else last + 1 if isinstance(last, int) else Unknown(text(name))
                self.constants[text(name)] = last
        elif node.type == "preproc_def" and value:
            parsed = self._parser.parse(b"auto macro = %s\n;" % (value.text or b"").replace(b"\\\n", b"\n")).root_node
            values = (one.child_by_field_name("value") for one in walk(parsed) if one.type == "init_declarator")
            if not parsed.has_error and (value := next(values, None)):
                self._bind(field(node, "name"), value)

    def _bind(self, declarator: "Node", initial: "Node", declaration: "Node | None" = None) -> None:
        names = (text(one) for one in walk(declarator) if one.type in ("identifier", "field_identifier"))
        value = self.evaluate(initial)
        kind = text(field(declaration, "type")) if declaration and "[" not in text(declarator) else ""
        converted = _converted(value, kind)
        self.constants[next(names, "")] = value if converted is None else converted

    def evaluate(self, node: "Node", depth: int = 0) -> Value:
        if depth > MAX_NESTING:
            return Unknown(text(node))
        parts = [self.evaluate(child, depth + 1) for child in _operands(node)]
        if sum(len(part) if isinstance(part, list) else 1 for part in parts) > MAX_VALUES:
            return Unknown(text(node))
        match node.type, parts:
            case "identifier" | "qualified_identifier", _:
                name = text(node).rpartition("::")[2].strip()
                return self.constants.get(name, Unknown(name))
            case "field_expression", _ if text(field(node, "argument")) == "this":
                return self.constants.get(text(field(node, "field")), Unknown(text(node)))
            case "number_literal" | "string_literal" | "true" | "false", _:
                return _literal(text(node))
            case "initializer_list", _ if not any(isinstance(part, list) for part in parts):
                return parts
            case "argument_list", [int() as count, entry] if 0 <= count <= MAX_VALUES and not isinstance(entry, list):
                return [entry] * count  # std::vector's constructor
            case "argument_list" | "parenthesized_expression", [value]:
                return value
            case "compound_literal_expression" | "cast_expression", [value]:
                converted = _converted(value, text(field(node, "type")))
                return Unknown(text(node)) if converted is None else converted
            case "call_expression", [list() as entries] if text(node).endswith(".size()"):
                return len(entries)
            case "call_expression", []:
                return STANDARD_CONSTANTS.get(_plain(text(node)), Unknown(text(node)))
            case "call_expression", [value] if field(node, "function").type != "field_expression":
                converted = _converted(value, re.sub(r"^static_cast *<(.*)>$", r"\1", text(field(node, "function"))))
                return Unknown(text(node)) if converted is None else converted
            case "unary_expression", [int() | float() as number] if text(node)[0] in "+-":
                return -number if text(node)[0] == "-" else number
            case "binary_expression", [int() | float() as left, int() | float() as right]:
                return _arithmetic(text(field(node, "operator")), left, right, text(node))
        return Unknown(text(node))


def text(node: "Node") -> str:
    return " ".join((node.text or b"").decode(errors="replace").split("\n")).strip()


def field(node: "Node", name: str) -> "Node":
    """A part that the grammar requires; in a file with syntax errors, the node stands in for it."""
    return node.child_by_field_name(name) or node


def children(node: "Node") -> list["Node"]:
    return [child for child in node.named_children if child.type != "comment"]


def walk(root: "Node") -> Iterator["Node"]:
    """Every node in the file's order."""
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        pending += reversed(node.children)


def chain(node: "Node") -> tuple[str, list[Call]]:
    """`a.b(1).c()` as its receiver and its calls. A plain call's receiver is `this`."""
    calls: list[Call] = []
    while node.type == "call_expression":
        function, arguments = field(node, "function"), children(field(node, "arguments"))
        if function.type != "field_expression":
            return "this", [Call(text(function), arguments), *reversed(calls)]
        calls.append(Call(text(field(function, "field")), arguments))
        node = field(function, "argument")
    return text(node), calls[::-1]


def _operands(node: "Node") -> list["Node"]:
    if node.type == "call_expression":
        function = field(node, "function")
        is_method = function.type == "field_expression"
        return [field(function, "argument")] if is_method else children(field(node, "arguments"))
    return children(node)[-1:] if node.type in ("compound_literal_expression", "cast_expression") else children(node)


def _plain(spelt: str) -> str:
    return re.sub(r"\b(std|ge)::|\bconst\b|\s", "", spelt)


def _converted(value: Value, spelt_type: str) -> Value | None:
    """`value` as that type holds it, or None if that cannot be told."""
    kind = _TYPE_ALIASES.get(_plain(spelt_type), _plain(spelt_type))
    if kind.startswith(("vector<", "array<", "initializer_list<")):
        return value if isinstance(value, list) else None
    integer = _INTEGER_TYPE.fullmatch(kind)
    if not integer and kind not in ("float", "double", "bool", "string", "AscendString", "DataType"):
        return None
    if isinstance(value, list) and len(value) == 1:  # int64_t{2}
        value = value[0]
    if not isinstance(value, int | float):
        return value
    if not abs(value) < 2**128:
        return None if integer else value
    if integer:
        size = 1 << int(integer[2])
        low = 0 if integer[1] else -size // 2
        return (int(value) - low) % size + low
    return bool(value) if kind == "bool" else float(value)


def _literal(spelt: str) -> Value:
    number = spelt.replace("'", "").lower()
    try:
        if spelt in ("true", "false") or spelt.startswith('"'):
            literal: bool | str = json.loads(spelt)
            return literal
        if integer := re.fullmatch(r"([-+]?(?:0x[0-9a-f]+|0b[01]+|(0)?[0-9]+))[ul]*", number):
            return int(integer[1], 8 if integer[2] else 0)
        return float(number.rstrip("fl"))
    except ValueError:
        return Unknown(spelt)


def _arithmetic(sign: str, left: float, right: float, spelt: str) -> Value:
    if max(abs(left), abs(right)) > 2**64:
        return Unknown(spelt)
    if sign == "<<" and isinstance(left, int) and isinstance(right, int) and 0 <= right < 64:
        return left << right
    if sign == "/" and right:
        return int(left / right) if isinstance(left + right, int) else left / right
    return _ARITHMETIC[sign](left, right) if sign in _ARITHMETIC else Unknown(spelt)
