"""Scalar arithmetic that the device compiler refuses: `double`, and casts between floats and unsigned or bool."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from tree_sitter import Node

from opgen.errors import Problem
from opgen.lint.source import Function, ancestors, part
from opgen.lint.symbols import Symbols, cast_in, is_constexpr

_KINDS = {"bool": "bool", "unsigned": r"uint\d+_t|size_t|unsigned", "int": r"int(?:\d+_t)?|long", "float": "float|half"}
_OPERATORS = ("binary_expression", "assignment_expression", "conditional_expression")
_TESTS = ("==", "!=", "<", "<=", ">", ">=", "&&", "||", "!")


def _kind_named(written: str) -> str:
    outside = re.sub(r"<.*>", "", written, flags=re.DOTALL)
    return next((kind for kind, names in _KINDS.items() if re.search(rf"\b(?:{names})\b(?!.*\*)", outside)), "")


def _operands(node: Node) -> list[Node]:
    """Of an operator, those whose values reach its result."""
    is_operator = node.type in (*_OPERATORS, "unary_expression", "update_expression", "parenthesized_expression")
    return node.named_children[node.type == "conditional_expression" :] if is_operator else []


@dataclass(frozen=True)
class Numbers:
    """Those of one device function. The compiler works out constant expressions itself, so they may do anything."""

    function: Function
    symbols: Symbols

    def check_doubles(self) -> Iterator[Problem]:
        source = self.function.source
        for node in source.nodes(*_OPERATORS, within=self.function.node):
            kinds = [*map(self._kind, _operands(node))]
            is_mixed = "double" in kinds and set(kinds) != {"double"} and node.children[1].type != "="
            if is_mixed and not all(map(self._is_constant, _operands(node))) and not is_constexpr(source, node):
                yield source.problem(node, "a kernel cannot use double, as this does", "write literals as in 0.5f")
        for symbol in self.symbols.within(self.function):
            if symbol.type == "auto" and self._is_constant(symbol.value) and self._kind(symbol.value) == "double":
                yield source.problem(symbol.name, "a kernel cannot use double, which this is", "declare it as float")

    def check_casts(self) -> Iterator[Problem]:
        """Conversions that are not written out pass: ops-nn's own kernels have them."""
        for node, kind, operand in self.symbols.casts(self.function):
            given, wanted = self._kind(operand), "" if "&" in kind else _kind_named(kind)
            if {given, wanted} in ({"float", "bool"}, {"float", "unsigned"}) and not self._is_constant(operand):
                fix = "compare with 0.0f" if wanted == "bool" else "cast to int32_t or int64_t first"
                yield self.function.source.problem(node, f"a kernel cannot cast {given} to {wanted}", fix)

    def _kind(self, node: Node | None) -> str:
        """Empty where it is unknown, and for a double that is spelt out: the word itself is reported."""
        source = self.function.source
        if node is None:
            return ""
        if node.type == "number_literal":
            is_whole = re.fullmatch(r"[-+]?(?:0x[\da-f']+|0b[01']+|[\d']+)[ul]*", digits := source.spelt(node).lower())
            return "int" if is_whole else "float" if re.search(r"(?:f|f16|h)$", digits) else "double"
        if cast := cast_in(source, node):
            return _kind_named(cast[0])
        if operands := _operands(node):
            sign = source.spelt(part(node, "operator"))
            if sign in _TESTS:
                return "bool"
            kinds = [self._kind(each) for each in operands[: 1 if sign in ("=", "<<", ">>") else None]]
            # A signed variable may be the wider operand, so only a constant is taken to yield to an unsigned one.
            varying = {kind for each, kind in zip(operands, kinds, strict=False) if not self._is_constant(each)}
            is_promoted = bool(sign) and (varying == {"bool"} or any(map(self._is_narrow, operands)))
            common = varying.pop() if len(varying) == 1 and all(kinds) and not is_promoted else ""
            return next((kind for kind in ("double", "float") if kind in kinds), common)
        indexed = part(node, "argument") if node.type == "subscript_expression" else None
        symbol = self.symbols.resolve(source, indexed or node)
        if symbol and symbol.is_deduced and not indexed:
            return self._kind(symbol.value)
        return _kind_named(symbol.type.removesuffix("*") if indexed else symbol.type) if symbol else ""

    def _is_narrow(self, node: Node) -> bool:
        symbol, cast = self.symbols.resolve(self.function.source, node), cast_in(self.function.source, node)
        return re.search(r"uint(?:8|16)_t", cast[0] if cast else symbol.type if symbol else "") is not None

    def _is_constant(self, node: Node | None) -> bool:
        source = self.function.source
        if node is None:
            return False
        if operands := [cast[1]] if (cast := cast_in(source, node)) else _operands(node):
            return all(map(self._is_constant, operands))
        symbol = self.symbols.resolve(source, node)
        if symbol is None or any(each.type == "template_parameter_list" for each in ancestors(symbol.name)):
            is_macro = re.fullmatch(r"[\w:]*\b[A-Z][A-Z\d_]*", source.spelt(node)) is not None
            return (
                symbol is not None or is_macro or node.type in ("number_literal", "sizeof_expression", "true", "false")
            )
        if node.type == "call_expression":
            return "constexpr" in symbol.type and all(map(self._is_constant, node.named_children[-1].named_children))
        is_fixed = re.search(r"\bconst\b", symbol.type) and symbol.value and "parameter" not in symbol.declaration.type
        return "constexpr" in symbol.type or bool(is_fixed and (not symbol.scope or self._is_constant(symbol.value)))
