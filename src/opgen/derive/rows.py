"""Gradients across a reduced axis."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from opgen.derive.flows import Flow, any_passes, common_guards, merged, summed
from opgen.derive.products import Product, common_part, opened, term_of, whole
from opgen.derive.terms import CONDITIONS, Terms, is_number
from opgen.language.axes import listed
from opgen.language.graph import Node
from opgen.spec.model import Axis

_SEARCH_DEPTH = 8
_DIVIDED_ARGUMENTS: dict[str, list[tuple[int, ...]]] = {
    "add": [(0, 1)],
    "sub": [(0, 1)],
    "where": [(1, 2)],
    "mul": [(0,), (1,)],
    "div": [(0,)],
    "neg": [(0,)],
}
"""For each operation, the sets of arguments which, divided together, divide its result."""


class Rows:
    """`tensor` is any that has the full shape. `branches` are the conditions of the forward formula's `where`s."""

    def __init__(self, terms: Terms, axis: Axis | None, tensor: Node, branches: Collection[Node]) -> None:
        self._terms = terms
        self._axis = axis
        self._branches = branches
        self._length = self._reduce("sum", terms.shaped_like(terms.number(1), tensor))
        terms.hints[self._length] = "n"
        terms.remarks[self._length] = "the length of the axis"

    def gathered(self, flows: Sequence[Flow]) -> list[Flow]:
        """The gradient of a row's value, from the flows of the elements that it was broadcast to."""
        terms = self._terms
        if not (flows := merged(terms, flows)):
            return []
        outer = tuple(guard for guard in common_guards(flows) if terms.is_uniform(guard[0]))
        common = common_part([flow.product for flow in flows])
        factors, divisors = (tuple(filter(terms.is_uniform, part)) for part in (common.factors, common.divisors))
        uniform = Product(common.coefficient, factors, divisors)
        inner = [Flow(flow.product / uniform, flow.without(outer).guards) for flow in flows]
        addend = summed(terms, inner)
        if terms.is_uniform(term := term_of(terms, addend)):
            gathered = Flow(uniform * addend * whole(self._length), outer)
        else:
            gathered = Flow(whole(self._reduce("sum", term)) * uniform, outer)
        # A row in which no element takes an arm must not get that arm's NaN either.
        arms = [replace(flow, guards=tuple(g for g in flow.guards if g[0] in self._branches)) for flow in inner]
        taken = any_passes(terms, arms)
        return [gathered.only_if(self._anywhere(taken)) if taken else gathered]

    def scattered(self, reduction: Node, flow: Flow) -> Flow:
        """The gradient of a reduction's operand."""
        if reduction.op == "sum":
            return flow
        if reduction.op == "mean":
            return replace(flow, product=self._per_element(flow.product))
        is_extreme = self._terms.make("eq", reduction.args[0], reduction)
        ties = self._reduce("sum", is_extreme)
        self._terms.hints[ties] = "ties"
        return flow.times(Product(divisors=(ties,))).only_if(is_extreme)

    def _reduce(self, op: str, term: Node) -> Node:
        return self._terms.make(op, term, value=listed(-1 if self._axis is None else self._axis))

    def _anywhere(self, condition: Node) -> Node:
        terms = self._terms
        if terms.is_uniform(condition):
            return condition
        if condition.op not in CONDITIONS:
            condition = terms.make("ne", condition, terms.number(0))
        return terms.make("gt", self._reduce("sum", condition), terms.number(0))

    def _per_element(self, product: Product) -> Product:
        for factor in () if self._length in product.factors else product.factors:
            if mean := self._as_mean(factor, _SEARCH_DEPTH):
                return product / whole(factor) * opened(self._terms, mean)
        return product / whole(self._length)

    def _as_mean(self, node: Node, depth: int) -> Node | None:
        """The term over the axis's length, if turning sums into means gives that."""
        terms = self._terms
        if is_number(node, 0):
            return node
        if node in terms.forward or node is self._length or not depth:
            return None
        if node.op == "sum":
            return self._reduce("mean", *node.args)
        for indexes in _DIVIDED_ARGUMENTS.get(node.op, ()):
            means = {index: self._as_mean(node.args[index], depth - 1) for index in indexes}
            if all(means.values()):
                return terms.make(node.op, *(means.get(index) or arg for index, arg in enumerate(node.args)))
        return None
