"""Products in a normal form, in which constants fold, factors cancel and sums give up their common factors."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import reduce

from opgen.derive.terms import Terms
from opgen.language.graph import Node

_OPENED_DEPTH = 4
_MAX_GROUPED_TERMS = 16
_FOLDED_RANGE = (1e-9, 1e9)
_SHORT_DIVISOR = 1000
_LONG_NUMBER = 6
_TRIED_COEFFICIENTS = 4


@dataclass(frozen=True)
class Product:
    """`coefficient * factors / divisors`. Factors stay in the order in which the chain rule met them."""

    coefficient: Fraction = Fraction(1)
    factors: tuple[Node, ...] = ()
    divisors: tuple[Node, ...] = ()

    def __mul__(self, other: "Product") -> "Product":
        factors, divisors = self.factors + other.factors, self.divisors + other.divisors
        coefficient = self.coefficient * other.coefficient
        return Product(coefficient, _without(factors, divisors), _without(divisors, factors))

    def __truediv__(self, other: "Product") -> "Product":
        return self * Product(1 / other.coefficient, other.divisors, other.factors)

    def __neg__(self) -> "Product":
        return replace(self, coefficient=-self.coefficient)

    def only(self, is_kept: Callable[[Node], bool]) -> "Product":
        return Product(self.coefficient, tuple(filter(is_kept, self.factors)), tuple(filter(is_kept, self.divisors)))

    def is_like(self, other: "Product") -> bool:
        """Whether the two differ at most in their coefficients."""
        return Counter(self.factors) == Counter(other.factors) and Counter(self.divisors) == Counter(other.divisors)


ONE = Product()
ZERO = Product(Fraction(0))


def constant(value: float) -> Product:
    return Product(Fraction(str(value)))


def whole(*factors: Node) -> Product:
    """The product of terms that are not to be taken apart."""
    return Product(factors=factors)


def opened(terms: Terms, node: Node, depth: int = _OPENED_DEPTH) -> Product:
    """The term as a product. One that the user has named stays whole."""
    if node in terms.names or node in terms.integers:
        return whole(node)
    if node.op == "const" and _folds(node.value):
        return constant(float(node.value))
    if depth and node.op == "neg":
        return -opened(terms, node.args[0], depth - 1)
    if depth and node.op == "mul":
        return opened(terms, node.args[0], depth - 1) * opened(terms, node.args[1], depth - 1)
    if depth and node.op == "div":
        return opened(terms, node.args[0], depth - 1) * inverse(terms, node.args[1])
    return whole(node)


def inverse(terms: Terms, node: Node) -> Product:
    if node.op == "const" and _folds(node.value) and node.value and float(node.value).is_integer():
        return ONE / constant(float(node.value))
    return ONE / whole(node)


def term_of(terms: Terms, product: Product) -> Node:
    if not product.coefficient:
        return terms.number(0)
    product = _rows_first(terms, product)
    numerator, denominator = _as_quotient(product.coefficient)
    factors = _tidied(terms, product.factors)
    if abs(numerator) != 1 or not factors:
        factors.insert(0, terms.number(numerator))
    elif numerator < 0:
        factors[0] = terms.make("neg", factors[0])
    node = reduce(lambda left, right: terms.make("mul", left, right), factors)
    # One division for each tensor, since their product could overflow where the quotient does not.
    on_host = [divisor for divisor in product.divisors if terms.is_host(divisor)]
    divisors = [divisor for divisor in product.divisors if divisor not in on_host]
    on_host[:0] = [terms.number(denominator)] if denominator != 1 else []
    if on_host:
        divisors.append(reduce(lambda left, right: terms.make("mul", left, right), on_host))
    return reduce(lambda left, right: terms.make("div", left, right), divisors, node)


def negated(terms: Terms, node: Node) -> Node:
    product = opened(terms, node)
    if product.coefficient < 0 or node.op == "const":
        return term_of(terms, -product)
    return terms.make("neg", node)


def common_part(products: Sequence[Product]) -> Product:
    """The factors and divisors that all have, with a coefficient if taking it out shortens the numbers."""
    factors = reduce(_shared, (product.factors for product in products))
    divisors = reduce(_shared, (product.divisors for product in products))
    coefficients = [product.coefficient for product in products]
    candidates = [*(abs(coefficient) for coefficient in coefficients[:_TRIED_COEFFICIENTS] if coefficient), Fraction(1)]
    best = min(candidates, key=lambda taken: _length(taken) + sum(_length(each / taken) for each in coefficients))
    return Product(-best if max(coefficients) < 0 else best, factors, divisors)


def total(terms: Terms, products: Iterable[Product]) -> Product:
    """The sum, with like terms collected and common factors taken out."""
    addends = _collected(products)
    if len(addends) < 2:
        return addends[0] if addends else ZERO
    common = common_part(addends)
    addends = _grouped(terms, [addend / common for addend in addends])
    first, *others = sorted(addends, key=lambda addend: addend.coefficient < 0)
    node = term_of(terms, first)
    for addend in others:
        op, magnitude = ("add", addend) if addend.coefficient > 0 else ("sub", -addend)
        node = terms.make(op, node, term_of(terms, magnitude))
    return common * whole(node)


def _collected(products: Iterable[Product]) -> list[Product]:
    addends: dict[tuple[tuple[int, ...], ...], Product] = {}
    for product in products:
        key = tuple(tuple(sorted(node.index for node in part)) for part in (product.factors, product.divisors))
        like = addends.get(key, replace(product, coefficient=Fraction(0)))
        addends[key] = replace(like, coefficient=like.coefficient + product.coefficient)
    return [addend for addend in addends.values() if addend.coefficient]


def _grouped(terms: Terms, addends: list[Product]) -> list[Product]:
    """Joins the addends that share a factor."""
    while 2 < len(addends) <= _MAX_GROUPED_TERMS:
        counts = Counter(factor for addend in addends for factor in dict.fromkeys(addend.factors))
        shared = next((factor for factor, count in counts.most_common() if 1 < count < len(addends)), None)
        if shared is None:
            break
        group = total(terms, [addend for addend in addends if shared in addend.factors])
        addends = [*(addend for addend in addends if shared not in addend.factors), group]
    return addends


def _rows_first(terms: Terms, product: Product) -> Product:
    """Makes one factor of those that have one value a row, or one in all, so that an element is multiplied once."""
    rows = product.only(lambda node: terms.spread(node).is_reduced or terms.spread(node).is_scalar)
    rest = product / rows
    steps = len(rows.factors + rows.divisors) + (abs(rows.coefficient) != 1)
    return rest * whole(term_of(terms, rows)) if rest.factors and rows.factors and steps > 1 else product


def _tidied(terms: Terms, factors: tuple[Node, ...]) -> list[Node]:
    """Writes x * sign(x) as abs(x)."""
    tidied = list(factors)
    for factor in factors:
        if factor.op == "sign" and factor.args[0] in terms.floats and {factor, *factor.args} <= set(tidied):
            tidied.remove(factor)
            tidied[tidied.index(factor.args[0])] = terms.make("abs", *factor.args)
    return tidied


def _folds(value: float) -> bool:
    """Very large and small constants stay apart, since their product may not be a float32."""
    return value == 0 or (_FOLDED_RANGE[0] < abs(value) < _FOLDED_RANGE[1] and value != math.pi)


def _as_quotient(number: Fraction) -> tuple[float, int]:
    """A sixth is (1, 6), and a half is (0.5, 1)."""
    is_decimal = 10**20 % number.denominator == 0
    if abs(number) < _FOLDED_RANGE[1] and number.denominator < (2 if is_decimal else _SHORT_DIVISOR):
        return number.numerator, number.denominator
    return (float(number) if abs(number) < 2**128 else math.inf if number > 0 else -math.inf), 1


def _length(number: Fraction) -> int:
    return min(sum(len(str(part)) for part in _as_quotient(abs(number)) if part != 1), _LONG_NUMBER)


def _without(nodes: tuple[Node, ...], removed: tuple[Node, ...]) -> tuple[Node, ...]:
    kept = list(nodes)
    for node in removed:
        if node in kept:
            kept.remove(node)
    return tuple(kept)


def _shared(first: tuple[Node, ...], second: tuple[Node, ...]) -> tuple[Node, ...]:
    return _without(first, _without(first, second))
