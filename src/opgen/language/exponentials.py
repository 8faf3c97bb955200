"""Logarithms and quotients of summed exponentials, in forms that do not overflow."""

import math
from collections.abc import Callable, Collection, Mapping

from opgen.language.graph import Node, reachable

# From here on, log(1 + exp(t)) rounds to t.
_LARGE_EXPONENT = 20
_MAX_DEPTH = 64

_Exponent = tuple[float, Node | None]
"""A number times a term. That of the constant 1 has no term."""


class Exponentials:
    """`integers` are the terms that are no floats, so that a difference of them would wrap."""

    def __init__(self, make: Callable[..., Node], integers: Collection[Node]) -> None:
        self._make = make
        self._integers = integers
        self._logarithms: dict[Node, Node | None] = {}
        self._sums: set[Node] = set()

    def logarithm(self, total: Node) -> Node | None:
        """log(total), if that adds up exponentials and positive constants, and can overflow."""
        result = self._logarithm(total, _MAX_DEPTH)
        return result if total in self._sums else None

    def logarithm_above_one(self, term: Node) -> Node | None:
        """log1p(term), likewise. As it is written, it is the more accurate until it overflows."""
        if term.op == "const" or not (large := self._logarithm(term, _MAX_DEPTH)):
            return None
        is_large = self._make("gt", large, self._number(_LARGE_EXPONENT))
        return self._make("where", is_large, large, self._make("log1p", term))

    def tanh(self, quotient: Node, stable: Mapping[Node, Node]) -> Node | None:
        """k * (exp(a) - exp(b)) / (exp(a) + exp(b)) is k * tanh((a - b) / 2). `stable` has each term rewritten."""
        (scale, numerator), (other_scale, denominator) = map(_scaled, quotient.args)
        if denominator.op != "add":
            return None
        added = {_exponent(arg) for arg in denominator.args}
        products = (numerator.args, numerator.args[::-1]) if numerator.op == "mul" else ()
        for factor, difference in ((None, numerator), *products):
            first, second = map(_exponent, difference.args) if difference.op == "sub" else (None, None)
            if first and second and first != second and {first, second} == added:
                result = self._make("tanh", self._half_gap(first, second, stable))
                return self._times(scale / other_scale, self._make("mul", stable[factor], result) if factor else result)
        return None

    def halved(self, term: Node) -> Node:
        scale, rest = _scaled(term)
        return self._times(scale / 2, rest) if self._is_float(term) else self._times(0.5, term)

    def _half_gap(self, first: _Exponent, second: _Exponent, stable: Mapping[Node, Node]) -> Node:
        (scale, term), (other_scale, other) = first, second
        if term and other and term is not other:
            sides = self._times(scale / 2, stable[term]), self._times(other_scale / 2, stable[other])
            return self._make("sub", *map(self._float, sides))
        either = term or other
        assert either
        return self._times((scale - other_scale) / 2, stable[either])

    def _logarithm(self, node: Node, depth: int) -> Node | None:
        if node not in self._logarithms:
            self._logarithms[node] = self._find_logarithm(node, depth - 1) if depth else None
        return self._logarithms[node]

    def _find_logarithm(self, node: Node, depth: int) -> Node | None:
        make, op = self._make, node.op
        if op == "exp":
            return self._float(node.args[0])
        if _is_constant(node):
            return make("log", node) if node.value else self._number(-math.inf)
        operands = node.args[1:] if op == "where" else node.args
        if op not in ("add", "mul", "div", "where", "sum", "mean") or all(map(_is_constant, operands)):
            return None
        if op in ("mul", "div") and not any(map(_is_weight, operands[op == "div" :])):
            return None
        is_scaling = op in ("mul", "div")
        found = [make("log", a) if is_scaling and _is_weight(a) else self._logarithm(a, depth) for a in operands]
        logarithms = [each for each in found if each]
        if len(logarithms) < len(operands) or (op in ("sum", "mean") and _is_shifted(logarithms[0])):
            return None
        if op in ("add", "sum", "mean") or self._sums.intersection(operands):
            self._sums.add(node)
        if op in ("sum", "mean"):
            return self._over_axes(node, logarithms[0])
        if op == "add":
            return self._of_two(*logarithms)
        return (
            make("where", node.args[0], *logarithms)
            if op == "where"
            else make("add" if op == "mul" else "sub", *logarithms)
        )

    def _of_two(self, first: Node, second: Node) -> Node:
        """Equal infinities have no difference."""
        make = self._make
        larger, smaller = make("max", first, second), make("min", first, second)
        gap = make("where", make("isinf", larger), self._number(0), make("sub", smaller, larger))
        return make("add", larger, make("softplus", gap))

    def _over_axes(self, reduction: Node, term: Node) -> Node:
        make = self._make
        peak = make("amax", term, value=reduction.value)
        shift = make("where", make("isinf", peak), self._number(0), peak)
        total = make(reduction.op, make("exp", make("sub", term, shift)), value=reduction.value)
        return make("add", make("log", total), shift)

    def _is_float(self, node: Node) -> bool:
        return node not in self._integers

    def _float(self, node: Node) -> Node:
        return node if self._is_float(node) else self._make("mul", self._number(1), node)

    def _times(self, factor: float, node: Node) -> Node:
        return node if factor == 1 else self._make("mul", self._number(factor), node)

    def _number(self, value: float) -> Node:
        return self._make("const", value=float(value))


def is_shift(node: Node) -> bool:
    """Whether it is a row's extreme, perhaps with a constant in place of an infinite one."""
    if node.op == "where" and node.args[0].op == "isinf" and node.args[0].args[0] is node.args[2]:
        return node.args[1].op == "const" and node.args[2].op in ("amax", "amin")
    return node.op in ("amax", "amin")


def _is_shifted(term: Node) -> bool:
    """Whether the formula has subtracted the row's maximum itself."""
    while term.op in ("mul", "div") and len(rest := [arg for arg in term.args if arg.op not in ("const", "attr")]) == 1:
        term = rest[0]
    return term.op == "sub" and any(
        each.op == "amax" and each.args[0] is term.args[0] for each in reachable(term.args[1:])
    )


def _is_constant(node: Node) -> bool:
    return node.op == "const" and not isinstance(node.value, str) and 0 <= node.value < math.inf


def _is_weight(node: Node) -> bool:
    return node.op == "size" or (_is_constant(node) and node.value > 0)


def _scaled(node: Node) -> tuple[float, Node]:
    """The term as a sign or a small power of two, times the rest: no rounding separates the two."""
    scale = 1.0
    while True:
        constants = [
            index for index, arg in enumerate(node.args) if arg.op == "const" and arg.value in (2, -2, 0.5, -1)
        ]
        if node.op == "neg":
            scale, node = -scale, node.args[0]
        elif node.op == "mul" and constants:
            scale, node = scale * node.args[constants[0]].value, node.args[1 - constants[0]]
        elif node.op == "div" and 1 in constants:
            scale, node = scale / node.args[1].value, node.args[0]
        else:
            return scale, node


def _exponent(node: Node, depth: int = 3) -> _Exponent | None:
    """The t of exp(t), however that is spelt."""
    if node.op == "const" and node.value == 1:
        return 0, None
    if node.op == "exp":
        return _scaled(node.args[0])
    if not depth or node.op not in ("mul", "div", "pow"):
        return None
    left, right = node.args
    power = None
    if node.op == "div" and left.op == "const" and left.value == 1:
        left, power = right, -1
    elif node.op == "mul" and left is right:
        power = 2
    elif node.op == "pow" and right.op == "const" and right.value in (2, -2, -1):
        power = right.value
    inner = _exponent(left, depth - 1) if power else None
    return (inner[0] * power, inner[1]) if inner and power else None
