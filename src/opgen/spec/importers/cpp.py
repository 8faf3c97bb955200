"""Reads the constants and the chained calls of a C++ file. Nothing is compiled or run."""

import json
import operator
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from opgen.errors import Position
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


@dataclass(frozen=True)
class Call:
    method: str
    arguments: list["Node"]


class CppFile:
    """`constants` holds the variables and macros that have been `declare`d so far."""

    def __init__(self, text: str, file: str) -> None:
        import tree_sitter
        import tree_sitter_cpp

        self._bytes = text.encode()
        self._file = file
        self._parser = tree_sitter.Parser(tree_sitter.Language(tree_sitter_cpp.language()))
        self.root = self._parser.parse(self._bytes).root_node
        self.constants: dict[str, Value] = {}

    def position(self, node: "Node") -> Position:
        lines = self._bytes[: node.start_byte].decode(errors="replace").split("\n")
        return Position(self._file, len(lines), len(lines[-1]) + 1)

    def declare(self, node: "Node") -> None:
        """Takes in an `init_declarator` or a `#define`."""
        name, value = node.child_by_field_name("declarator") or field(node, "name"), node.child_by_field_name("value")
        if value and node.type == "preproc_def":
            parsed = self._parser.parse(f"auto macro = {text(value)}\n;".encode()).root_node
            values = (one.child_by_field_name("value") for one in walk(parsed) if one.type == "init_declarator")
            value = None if parsed.has_error else next(values, None)
        if value:
            self.constants[text(name).strip("*& ")] = self.evaluate(value)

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
            case "number_literal" | "string_literal" | "true" | "false", _:
                return _literal(text(node))
            case "initializer_list", _ if not any(isinstance(part, list) for part in parts):
                return parts
            case "argument_list", [int() as count, entry] if 0 <= count <= MAX_VALUES and not isinstance(entry, list):
                return [entry] * count  # std::vector's constructor
            case "argument_list" | "parenthesized_expression" | "compound_literal_expression", [value]:
                return value
            case "call_expression", [list() as entries] if text(node).endswith(".size()"):
                return len(entries)
            case "call_expression", [value] if text(node).startswith("static_cast<"):
                return int(value) if isinstance(value, float) and "int" in text(field(node, "function")) else value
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
    return children(node)[-1:] if node.type == "compound_literal_expression" else children(node)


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
    if sign == "/" and right:
        return int(left / right) if isinstance(left + right, int) else left / right
    return _ARITHMETIC[sign](left, right) if sign in _ARITHMETIC else Unknown(spelt)
