"""What the names in a kernel's files were declared as. Templates are not instantiated, so a `T` stays unknown."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tree_sitter import Node

from opgen.lint.source import Function, Source, ancestors, contains, first, named_by, part

_DECLARATIONS = ("declaration", "field_declaration", "parameter_declaration", "optional_parameter_declaration")
_SCOPES = ("compound_statement", "for_statement", "for_range_loop", "function_definition", "lambda_expression")


@dataclass(frozen=True)
class Symbol:
    """A variable, or a function with its result's type. `scope` is None for a field or a global."""

    source: Source
    name: Node
    type: str
    value: Node | None
    declaration: Node
    scope: Node | None

    @property
    def is_deduced(self) -> bool:
        return self.scope is not None and re.search(r"\bauto\b", self.type) is not None

    @property
    def owner(self) -> str:
        classes = (each for each in ancestors(self.name) if each.type in ("class_specifier", "struct_specifier"))
        return self.source.spelt(part(next(classes, None), "name"))


class Symbols:
    def __init__(self, sources: Sequence[Source]) -> None:
        self._all = [symbol for source in sources for symbol in _declared(source)]
        self._by_name: dict[str, list[Symbol]] = {}
        for symbol in self._all:
            self._by_name.setdefault(symbol.source.spelt(symbol.name), []).append(symbol)

    def within(self, function: Function) -> list[Symbol]:
        """The function itself first, then its parameters and variables."""
        return [each for each in self._all if each.source is function.source and contains(function.node, each.name)]

    def casts(self, function: Function) -> list[tuple[Node, str, Node]]:
        nodes = function.source.nodes("cast_expression", "call_expression", within=function.node)
        return [(node, *cast) for node in nodes if (cast := cast_in(function.source, node))]

    def resolve(self, source: Source, node: Node | None) -> Symbol | None:
        """For a name, a member or a call. None unless all that it may mean have one type."""
        if node is None:
            return None
        node = part(node, "function") or node
        named = self._by_name.get(source.spelt(named_by(node)), [])
        for symbol in reversed(named) if node.type == "identifier" else ():
            is_earlier = symbol.source is source and (symbol.value or symbol.name).end_byte <= node.start_byte
            if is_earlier and symbol.scope and contains(symbol.scope, node):
                return symbol
        shared = [symbol for symbol in named if symbol.scope is None]
        if node.type == "field_expression" and source.spelt(first(node)) != "this":
            owner = self.resolve(source, first(node))
            members = [symbol for symbol in shared if owner and symbol.owner in re.findall(r"\w+", owner.type)]
            # A hand-written kernel's tiling struct may be declared on the host alone, so a namesake says nothing.
            shared = members or (shared if source.is_generated else [])
        elif node.type == "identifier":
            shared = [symbol for symbol in shared if symbol.source is source] or shared
        return shared[0] if len({symbol.type for symbol in shared}) == 1 else None


def cast_in(source: Source, node: Node) -> tuple[str, Node] | None:
    """The type and the operand of a cast in any of its three spellings."""
    kind, operand = part(node, "type"), part(node, "value")
    if node.type == "call_expression":
        callee, arguments = node.named_children[0], node.named_children[-1].named_children
        operand = arguments[0] if len(arguments) == 1 else None
        if re.match(r"(?:static|reinterpret|const)_cast\b", source.spelt(callee)):
            kind = first(part(callee, "arguments")) if callee.type == "template_function" else None
        elif callee.type == "primitive_type" or source.spelt(callee) == "half":
            kind = callee
    is_cast = node.type in ("cast_expression", "call_expression")
    return (source.qualified(kind), operand) if is_cast and kind and operand else None


def is_constexpr(source: Source, node: Node) -> bool:
    """Whether it is part of a declaration that only the compiler evaluates."""
    return any(
        each.type.endswith("declaration") and re.match(r"[\w\s]*\b(?:constexpr|static_assert)\b", source.spelt(each))
        for each in ancestors(node)
    )


def _declared(source: Source) -> Iterator[Symbol]:
    for node in sorted(source.nodes(*_DECLARATIONS, "function_definition"), key=lambda node: node.start_byte):
        declarators = node.children_by_field_name("declarator")
        scope = next((each for each in ancestors(node) if each.type in _SCOPES), None)
        if scope is None and "parameter" in node.type:
            scope = next((each for each in ancestors(node) if each.type == "template_declaration"), node)
        for declarator in declarators:
            name, value = named_by(declarator), part(declarator, "value") or part(node, "value", "default_value")
            kind = source.qualified(node, declarators[0].start_byte)
            kind += "*" * source.code.count("*", declarator.start_byte, name.start_byte)
            yield Symbol(source, name, kind, value, node, scope)
