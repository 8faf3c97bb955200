"""Address spaces. A pointer without a qualifier points into the core's own stack, and no cast makes it another kind."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from tree_sitter import Node

from opgen.errors import Problem
from opgen.lint.source import Function, first, named_by, part
from opgen.lint.symbols import Symbol, Symbols, cast_in

_SPACE = re.compile(r"\b(?:__(?:gm|ubuf|local_mem|cbuf|ca|cb|cc|fbuf|tiling_data_ptr)__|GM_ADDR)\b")


def _space_in(text: str) -> str:
    found = _SPACE.search(text)
    return found[0].replace("GM_ADDR", "__gm__") if found else ""


def _is_plain_pointer(kind: str) -> bool:
    return re.search(r"\*[\s\w]*$", kind) is not None and not _space_in(kind) and not re.search(r"\bauto\b", kind)


def _base(node: Node) -> Node:
    """The pointer that an expression such as `(p + 1)` starts from."""
    is_sum = node.type == "binary_expression" and node.children[1].type in ("+", "-")
    return _base(node.named_children[0]) if is_sum or node.type == "parenthesized_expression" else node


def _needs(symbol: Symbol | None, space: str) -> Iterator[Problem]:
    if symbol and _is_plain_pointer(symbol.type):
        name, where = symbol.source.spelt(symbol.name), symbol.declaration
        if what := {"field_declaration": "this field", "parameter_declaration": f"parameter {name}"}.get(where.type):
            yield symbol.source.problem(where, f"{what} has no address space", f"add {space} to its type")


@dataclass(frozen=True)
class Pointers:
    """Those that one device function handles."""

    function: Function
    symbols: Symbols

    def check(self) -> Iterator[Problem]:
        function, source = self.function, self.function.source
        for node, kind, operand in self.symbols.casts(function):
            if "*" in kind:
                yield from self._check_cast(node, kind, operand)
        for call in function.calls("SetGlobalBuffer"):
            yield from (
                _needs(self.symbols.resolve(source, _base(call.arguments[0].node)), "__gm__") if call.arguments else ()
            )
        for symbol in self.symbols.within(function):
            if _is_plain_pointer(symbol.type):
                yield from self._check_declaration(symbol)

    def _space_of(self, node: Node | None) -> str:
        """Empty unless the expression is known to have one."""
        if node is None:
            return ""
        source, node = self.function.source, _base(node)
        if cast := cast_in(source, node):
            return _space_in(cast[0])
        if source.spelt(named_by(part(node, "function") or node)) == "GetPhyAddr":
            return "__ubuf__ or __gm__"
        symbol = self.symbols.resolve(source, node)
        if symbol and symbol.is_deduced:
            return self._space_of(symbol.value)
        return _space_in(symbol.type) if symbol else ""

    def _check_cast(self, node: Node, kind: str, operand: Node) -> Iterator[Problem]:
        source, wanted, given = self.function.source, _space_in(kind), self._space_of(operand)
        if given and not wanted:
            yield source.problem(node, "this cast drops the address space", f"add {given} to the type")
        elif (given, wanted) == ("__gm__", "__ubuf__"):
            yield source.problem(node, "no cast leads from global memory into UB", "use __gm__")
        elif wanted:
            yield from _needs(self.symbols.resolve(source, _base(operand)), wanted)

    def _check_declaration(self, symbol: Symbol) -> Iterator[Problem]:
        function, source = self.function, self.function.source
        name, where = source.spelt(symbol.name), symbol.declaration
        if where == function.node:
            returns = source.nodes("return_statement", within=where)
            for space in {self._space_of(first(each)) for each in returns} - {""}:
                message = f"{name} returns a pointer without its address space"
                yield source.problem(symbol.name, message, f"add {space} to the return type")
        elif "parameter" in where.type and function.has("__global__", "__simd_vf__", "__simd_callee__"):
            yield from _needs(symbol, "__gm__" if function.has("__global__") else "__ubuf__")
        elif space := self._space_of(symbol.value):
            yield source.problem(where, f"{name} is declared without its address space", f"add {space} to the type")
