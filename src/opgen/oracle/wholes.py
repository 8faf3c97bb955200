"""The exact values of integer powers and sums, which a formula otherwise holds as floats."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from opgen.language import operations
from opgen.language.graph import Node
from opgen.language.types import INTEGER_RANGES, ValueType, whole_nodes
from opgen.oracle import arithmetic
from opgen.oracle.arithmetic import Array
from opgen.oracle.intervals import Interval

if TYPE_CHECKING:
    from opgen.oracle.reference import Call

_LEAST, _MOST = INTEGER_RANGES[ValueType.INT64]


@dataclass(frozen=True)
class _Exact:
    """Where `known`, `value` is the true one. Where only `storable`, it is the limit of int64 that that passed."""

    value: Array
    known: Array
    storable: Array


class Wholes:
    """Follows one walk over the graph. `value_of` gives the nodes that the walk has passed."""

    def __init__(self, call: "Call", value_of: Callable[[Node], Interval]) -> None:
        self._call = call
        self._value_of = value_of
        self._nodes = whole_nodes(call.graph, call.types, call.signature)
        self._found: dict[Node, _Exact] = {}

    def __contains__(self, node: Node) -> bool:
        return node in self._nodes

    def result(self, node: Node, value: Interval) -> Interval:
        """`value`, which the node has in floats, made exact where the node takes whole numbers as they are."""
        if node in self._nodes:
            self._found[node] = self._step(node)
        if node.op == "round_io":
            return self.converted(node.args[0], self._call.types[node], value)
        floats = {arg for arg in node.args if self._call.types[arg] is ValueType.FLOAT}
        if node.op not in operations.COMPARISONS or not floats or not floats <= self._nodes:
            return value
        left, right = map(self._exact, node.args)
        return _overlaid(value, arithmetic.PRIMITIVES[node.op](left.value, right.value), left.known & right.known)

    def converted(self, node: Node, kind: ValueType, value: Interval) -> Interval:
        """The same for `value`, the node's float converted to `kind`."""
        if node not in self._nodes or kind is ValueType.FLOAT:
            return value
        exact = self._found[node]
        where = exact.known if kind is ValueType.BOOL else exact.storable
        return _overlaid(value, arithmetic.convert(exact.value, kind), where)

    def _exact(self, node: Node) -> _Exact:
        if node in self._nodes:
            return self._found[node]
        value = self._value_of(node)
        known = np.asarray(value.low == value.high)
        return _Exact(value.low.astype(np.int64), known, known)

    def _step(self, node: Node) -> _Exact:
        call, op = self._call, node.op
        if op == "where":
            return self._chosen(node)
        if op == "expand_as":
            return self._exact(node.args[0])
        args = [self._exact(arg) for arg in node.args]
        if op in (*operations.HALVES, "concat"):
            fields = ([arg.value for arg in args], [arg.known for arg in args], [arg.storable for arg in args])
            return _Exact(*(call.step(node, field) for field in fields))
        if op in operations.REDUCTIONS:
            return self._reduced(node, args[0])
        values = [arg.value for arg in args]
        known = np.asarray(args[0].known & args[-1].known)
        if op in operations.DIVISIONS:
            return _Exact(arithmetic.apply(op, ValueType.INTEGER, values), known, known)
        if op == "pow":
            wrapped, known = np.power(values[0], np.maximum(values[1], 0)), known & (values[1] >= 0)
        else:
            wrapped = arithmetic.apply(op, ValueType.INTEGER, values)
        estimate = arithmetic.apply(op, ValueType.FLOAT, [value.astype(np.float64) for value in values], np.float64)
        if op == "pow":
            estimate = np.abs(estimate) * np.where((values[0] < 0) & (values[1] % 2 == 1), -1, 1)
        return _checked(wrapped, estimate, known)

    def _chosen(self, node: Node) -> _Exact:
        condition, chosen, other = node.args[0], self._exact(node.args[1]), self._exact(node.args[2])
        value = self._value_of(condition)
        has_one_value = (value.low == value.high) & ~value.nan
        truth = self.converted(condition, ValueType.BOOL, Interval(value.low != 0, value.low != 0, value.nan))
        is_sure = has_one_value | (self._found[condition].known if condition in self._nodes else False)
        known = arithmetic.where(truth.low, chosen.known, other.known) & is_sure
        return _Exact(arithmetic.where(truth.low, chosen.value, other.value), known, known)

    def _reduced(self, node: Node, term: _Exact) -> _Exact:
        def fold(terms: Sequence[Array], axes: tuple[int, ...]) -> Sequence[Array]:
            result = _folded(node.op, terms[0], np.asarray(terms[1].all(axes, keepdims=True)), axes)
            return result.value, result.known, result.storable

        return _Exact(*self._call.folded(node, fold, term.value, term.known))


def _folded(op: str, value: Array, known: Array, axes: tuple[int, ...]) -> _Exact:
    if op == "sum":
        return _checked(value.sum(axes, keepdims=True), value.sum(axes, np.float64, keepdims=True), known)
    pick, start = (np.max, _LEAST) if op == "amax" else (np.min, _MOST)
    known = known & (arithmetic.count(value, axes) > 0)
    return _Exact(pick(value, axes, keepdims=True, initial=start), known, known)


def _checked(wrapped: Array, estimate: Array, known: Array) -> _Exact:
    fits = np.abs(estimate - wrapped) < 2.0**63
    return _Exact(np.where(fits, wrapped, np.where(estimate < 0, _LEAST, _MOST)), known & fits, known)


def _overlaid(value: Interval, exact: Array, where: Array) -> Interval:
    return value.map(lambda end: np.where(where, exact, end))
