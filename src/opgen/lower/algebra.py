"""Cheaper and stabler forms of a formula's terms, and the expansion of its functions into primitives."""

import math
from collections.abc import Callable, Sequence

from opgen.float32 import to_float32
from opgen.formula import operations
from opgen.lower import maths
from opgen.lower.ir import Kind, Value, fma, rewrite, select, users_of, walk
from opgen.lower.maths.accuracy import Accuracy
from opgen.lower.maths.exponential import sigmoid_denominator
from opgen.lower.scopes import scopes_of
from opgen.lower.streams import Scope

_DECIDING = operations.COMPARISONS | operations.ROUNDING | {"round_to", "convert"}


def simplify(stores: Sequence[Value], fused: bool, applied: list[str]) -> list[Value]:
    """Leaves only primitives. Adds a description of each rewrite to `applied`."""
    roots = list(stores)
    steps: tuple[Callable[[_Pass, Value, list[Value]], Value | None], ...]
    steps = (_Pass.divide, _Pass.factor_cubic, _Pass.multiply, _Pass.fuse, _Pass.expand)
    for step in steps:
        roots = _Pass(roots, fused, applied).run(step)
    return roots


def _is_normal(number: float) -> bool:
    return 2.0**-126 <= abs(to_float32(number)) < math.inf


def _is_power_of_two(value: Value) -> bool:
    return value.is_const and _is_normal(value.detail) and abs(math.frexp(value.detail)[0]) == 0.5


def _cubed(value: Value) -> Value | None:
    if value.op == "pow" and value.args[1].equals(3):
        return value.args[0]
    for square, base in (value.args, value.args[::-1]) if value.op == "mul" else ():
        if square.op == "mul" and square.args == (base, base):
            return base
    return None


class _Pass:
    """One walk over the values. A value that feeds a comparison or a rounding is computed exactly as written."""

    def __init__(self, roots: list[Value], fused: bool, applied: list[str]) -> None:
        self._roots = roots
        self._fused = fused
        self._applied = applied
        self._users = users_of(roots)
        self._scopes = scopes_of(roots)
        self._exact = set(walk(arg for value in self._users if value.op in _DECIDING for arg in value.args))
        self._short = all(root.detail.dtype.is_float and root.detail.dtype.size == 2 for root in roots)
        self._shared: set[Value] = set()

    def run(self, step: Callable[["_Pass", Value, list[Value]], Value | None]) -> list[Value]:
        def rule(value: Value, args: list[Value]) -> Value:
            new = step(self, value, args) if value.kind is Kind.FLOAT else None
            new = new or value.builder.make(value.op, *args, kind=value.kind, detail=value.detail)
            if len(set(self._users[value])) > 1 or value in self._exact:
                self._shared.add(new)
            return new

        return rewrite(self._roots, rule)

    def _note(self, description: str, value: Value) -> Value:
        self._applied.append(description)
        return value

    def _is(self, op: str, value: Value) -> bool:
        """Whether a rewritten operand is an `op` that nothing else needs, and so can be taken apart."""
        return value.op == op and not value.on_host and value not in self._shared

    def divide(self, value: Value, args: list[Value]) -> Value | None:
        if value.op != "div":
            return None
        numerator, divisor = args
        if divisor.is_const and not (_is_normal(divisor.detail) and _is_normal(1 / divisor.detail)):
            return None
        is_rare = self._scopes[value] is Scope.TILE and self._scopes[value.args[1]] in (None, Scope.ROW)
        if _is_power_of_two(divisor) or (is_rare and value not in self._exact):
            return self._note("a division by a scalar or a row's value as a product", numerator * (1 / divisor))
        return None

    def factor_cubic(self, value: Value, args: list[Value]) -> Value | None:
        """x + c * x^3 as x * (1 + c * x^2), which cannot cancel while c is positive."""
        if value.op != "add" or value in self._exact:
            return None
        for base, term in (args, args[::-1]):
            factor, cube = self._coefficient(term)
            if cube is not term and factor > 0 and _cubed(cube) is base:
                return self._note("an odd cubic in Horner's form", base * (base * base * factor + 1))
        return None

    def multiply(self, value: Value, args: list[Value]) -> Value | None:
        if value in self._exact:
            return None
        if value.op == "neg" and self._is("mul", args[0]) and args[0].args[1].on_host:
            return args[0].args[0] * -args[0].args[1]
        if value.op == "sigmoid":
            return self._sigmoid_of_cubic(args[0])
        if value.op != "mul":
            return None
        left, right = args
        if right.on_host and self._is("neg", left):
            return left.args[0] * -right
        if right.is_const:
            factor, rest = self._coefficient(left)
            if factor != 1 and _is_normal(factor * right.detail):
                return self._note("constant factors joined", rest * (factor * right.detail))
        return self._into_numerator(left, right) or self._into_numerator(right, left)

    def _coefficient(self, value: Value) -> tuple[float, Value]:
        if self._is("mul", value) and value.args[1].is_const and _is_normal(value.args[1].detail):
            return value.args[1].detail, value.args[0]
        return 1.0, value

    def _sigmoid_of_cubic(self, argument: Value) -> Value | None:
        """Moves the constant factor, and the exponent's sign, into the coefficients of x * (c * x^2 + 1)."""
        factor, product = self._coefficient(argument)
        if not (self._is("mul", product) and self._is("add", product.args[1]) and product.args[1].args[1].equals(1)):
            return None
        cubic, square = self._coefficient(product.args[1].args[0])
        if square.args != (product.args[0],) * 2 or cubic <= 0 or not _is_normal(cubic * factor):
            return None
        return (-(product.args[0] * (square * (-cubic * factor) + -factor))).apply("sigmoid")

    def _into_numerator(self, other: Value, quotient: Value) -> Value | None:
        """a * sigmoid(t) as a / (1 + exp(-t)), also through constant factors and a `where` whose other arm is 1."""
        if self._is("select", quotient) and not other.on_host:
            condition, *arms = quotient.args
            products = [other if arm.equals(1) else self._into_numerator(other, arm) for arm in arms]
            if products[0] and products[1] and any(arm.equals(1) for arm in arms):
                return select(condition, products[0], products[1])
        factor, function = self._coefficient(quotient)
        if other.is_const or not self._is("sigmoid", function):
            return None
        other_factor, numerator = self._coefficient(other)
        if factor * other_factor != 1:
            other_factor, numerator = 1.0, other
        result = numerator / sigmoid_denominator(function.args[0]) * (factor * other_factor)
        return self._note("a * sigmoid(t) as one division", result)

    def fuse(self, value: Value, args: list[Value]) -> Value | None:
        if value.op not in ("add", "sub") or value in self._exact:
            return None
        for side in (1, 0):
            product, addend = args[side], args[1 - side]
            if not self._is("mul", product) or product is addend:
                continue
            # A product that varies less often than the sum is cheaper where it is.
            if self._scopes.get(value.args[side]) is not self._scopes[value]:
                continue
            factor, other = product.args
            if value.op == "add":
                return self._note("a multiply-add", fma(factor, other, addend))
            if side == 0 and addend.on_host:
                return self._note("a multiply-add", fma(factor, other, -addend))
            if side == 1 and scopes_of([other])[other] in (None, Scope.ROW):
                return self._note("a multiply-add", fma(factor, -other, addend))
        return None

    def expand(self, value: Value, args: list[Value]) -> Value | None:
        if value.op not in maths.EXPANSIONS:
            return None
        return maths.EXPANSIONS[value.op](Accuracy(self._short and value not in self._exact, self._fused), *args)
