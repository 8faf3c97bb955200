"""What a correct kernel may give for each element: the stated accuracy of each step, carried through the formula.

A value stays exact, and is compared bit for bit, until it meets a step that the compiler or the device may round
in another way.
"""

from dataclasses import dataclass

import numpy as np

from opgen.dtypes import DType
from opgen.language import operations
from opgen.language.graph import Node, reachable
from opgen.language.types import INTEGER_RANGES, ValueType, value_type
from opgen.oracle import accuracy, arithmetic, intervals
from opgen.oracle.arithmetic import Array
from opgen.oracle.intervals import Interval
from opgen.oracle.reference import DECISIONS, Call
from opgen.oracle.wholes import Wholes

_FLUSHING = operations.FLOAT_FUNCTIONS | {"div", "pow", "mean"}
_NEVER_NEGATIVE = frozenset({"abs", "exp", "sigmoid", "softplus", "erfc"})


@dataclass(frozen=True)
class Allowed:
    """The values allowed in one output: an interval, and zero where `zero` is set."""

    interval: Interval
    zero: Array

    def admits(self, value: Array) -> Array:
        return np.asarray(
            self.interval.has(value) | (self.interval.nan & (value != value)) | (self.zero & (value == 0))
        )


def allowed_outputs(call: Call, flushes: bool = True) -> dict[str, Allowed]:
    """Without `flushes`, the bounds are those of a device that keeps subnormals."""
    with np.errstate(all="ignore"):
        bounds = _Bounds(call, flushes)
        return {name: bounds.output(name) for name in call.graph.outputs}


class _Bounds:
    def __init__(self, call: Call, flushes: bool) -> None:
        self.call = call
        errors = [accuracy.SHORT_POLYNOMIAL_ERROR.get(dtype, 0) for dtype in call.signature.outputs if dtype.is_float]
        self.accuracy = accuracy.Accuracy(min(errors, default=0), flushes)
        # The compiler leaves these as written, since they feed a comparison or a rounding function.
        self.pinned = set(reachable(node for node in call.graph.nodes if node.op in DECISIONS - {"sign"}))
        self.per_element: set[Node] = set()
        # A product with a sigmoid may be computed as a division, and then flushes as one.
        self.quotients: set[Node] = set()
        self.values: dict[Node, Interval] = {}
        self.wholes = Wholes(call, self.values.__getitem__)
        for node in call.graph.nodes:
            if node.op == "sigmoid" or (node.op in ("mul", "neg", "where") and self.quotients.intersection(node.args)):
                self.quotients.add(node)
            is_tensor = node.op == "input" and not call.is_one_value(node.value)
            if is_tensor or (node.op not in operations.REDUCTIONS and self.per_element.intersection(node.args)):
                self.per_element.add(node)
            self.values[node] = self.wholes.result(node, self._step(node))

    def output(self, name: str) -> Allowed:
        node, dtype = self.call.graph.outputs[name], self.call.output_dtypes[name]
        value = self.values[node]
        stored = self.wholes.converted(node, value_type(dtype), _stored(value, self.call.types[node], dtype))
        zero = np.asarray(False)
        terms = set(reachable([node])) - self.call.host_terms
        if self.accuracy.flushes and node not in self.wholes and any(term.op in _FLUSHING for term in terms):
            zero = (value.low < accuracy.FLUSHED_RESULT) & (value.high > -accuracy.FLUSHED_RESULT)
        low, high, nan, zero = (self.call.shaped(name, part) for part in (stored.low, stored.high, stored.nan, zero))
        return Allowed(Interval(low, high, nan), zero)

    def _operands(self, node: Node) -> list[Interval]:
        kinds = self.call.operand_types(node)
        operands = zip(node.args, kinds, strict=True)
        return [self.wholes.converted(arg, kind, _converted(self.values[arg], kind)) for arg, kind in operands]

    def _step(self, node: Node) -> Interval:
        op, kind, args = node.op, self.call.types[node], self._operands(node)
        if node not in self.call.host_terms:
            if op in _FLUSHING or op == "sum":
                return self._inexact(node, args)
            if op == "mul" and node in self.quotients and node not in self.pinned:
                return self._gated(node, args)
            if op in ("add", "sub") and kind is ValueType.FLOAT and node not in self.pinned:
                args = [self._fused(arg) or value for arg, value in zip(node.args, args, strict=True)]
        if all(arg.is_exact for arg in args):
            return Interval.exactly(self.call.step(node, [arg.low for arg in args]))

        if op in operations.COMPARISONS:
            return intervals.compare(op, *args)
        if op in intervals.CONDITION_STEPS:
            return intervals.CONDITION_STEPS[op](*args)
        if op == "where":
            return intervals.select(*args)
        if op == "round_io":
            return _stored(args[0], self.call.types[node.args[0]], self.call.signature.main)
        if op in ("min", "max"):
            return intervals.extreme(op, *args)
        if op in operations.WRAPPING and kind is ValueType.FLOAT:
            return intervals.FLOAT_STEPS[op](*args)
        low = self.call.step(node, [arg.low for arg in args])
        if op in operations.WRAPPING:
            return intervals.wrapping(op, kind, args, low)
        # What is left never decreases: the rounding functions, sign, amax, amin, split and concat.
        high = self.call.step(node, [arg.high for arg in args])
        if op in operations.REDUCTIONS:
            return Interval(low, high, np.asarray(self.call.filled(args[0].nan).any(self.call.axis, keepdims=True)))
        if op in (*operations.HALVES, "concat"):
            return Interval(low, high, self.call.step(node, [arg.nan for arg in args]))
        return Interval(low, high, args[0].nan)

    def _inexact(self, node: Node, args: list[Interval]) -> Interval:
        if node.op in ("sum", "mean"):
            terms = Interval(*(self.call.filled(part) for part in (args[0].low, args[0].high, args[0].nan)))
            total = accuracy.total(terms, self.call.axis)
            if node.op == "sum":
                return total
            count = self.call.shape[self.call.axis]
            mean = self.accuracy.divide(total, Interval.exactly(np.asarray(count, np.float32)), ulps=2)
            # Scaling the terms first gives a finite mean where the sum overflows.
            scaled = accuracy.total(accuracy.in_float64(terms).map(lambda end: end / count), self.call.axis)
            return mean | scaled.only(total.has_infinity)
        if node.op == "div":
            divisor = self._signed(node.args[1], args[1])
            quotient = self.accuracy.divide(args[0], divisor)
            if node in self.pinned or node.args[1] in self.per_element:
                return quotient
            return quotient | self.accuracy.times_reciprocal(args[0], divisor)
        if node.op == "pow":
            return self.accuracy.power(self._signed(node.args[0], args[0]), args[1])
        if node.op == "sigmoid" and node not in self.pinned and self._is_cubic(node.args[0]):
            args = [accuracy.widened(accuracy.in_float64(args[0]), accuracy.REGROUPED_CUBIC_ULPS)]
        return self.accuracy.function(node.op, self._signed(node.args[0], args[0]))

    def _gated(self, node: Node, args: list[Interval]) -> Interval:
        """A product with a sigmoid. In 0.5 * a * (2 * sigmoid(t)) the factors cancel, so 0.5 * a is not rounded."""
        operands = (
            accuracy.unrounded_if_subnormal(value) if arg.op in ("mul", "div") else value
            for arg, value in zip(node.args, args, strict=True)
        )
        return self.accuracy.flushed(intervals.multiply(*map(self.accuracy.flushed, operands)))

    def _is_cubic(self, node: Node) -> bool:
        """Whether `node` is k * (x + c * x^3) for scalars k and c, however it is bracketed."""
        while node.op in ("mul", "div", "neg") and len(varying := set(node.args) - self.call.host_terms) == 1:
            (node,) = varying
        return node.op == "add" and any(self._degree(cube, x) == 3 for x, cube in (node.args, node.args[::-1]))

    def _degree(self, node: Node, x: Node, depth: int = 4) -> float:
        """The power of `x` in a short product of it and scalars. NaN for anything else."""
        if node is x or node in self.call.host_terms:
            return float(node is x)
        if node.op == "pow" and node.args[0] is x and node.args[1] in self.call.host_terms:
            return float(self.values[node.args[1]].low)
        is_product = node.op == "mul" or (node.op == "div" and node.args[1] in self.call.host_terms)
        return sum(self._degree(arg, x, depth - 1) for arg in node.args) if is_product and depth else np.nan

    def _fused(self, node: Node) -> Interval | None:
        """The value of a product inside a fused multiply-add, or None if `node` is no such product."""
        if node in self.call.host_terms or self.call.types[node] is not ValueType.FLOAT:
            return None
        if node.op == "neg":
            product = self._fused(node.args[0])
            return -product if product else None
        # The rounded value counts too, since a product with a sigmoid may have been flushed.
        return accuracy.unrounded_product(*self._operands(node)) | self.values[node] if node.op == "mul" else None

    def _signed(self, node: Node, value: Interval) -> Interval:
        """An operand of a step that has a pole at zero. Most computed zeros may have either sign."""
        while node.op in ("neg", "sqrt", "round_io", *operations.HALVES):
            node = node.args[0]
        is_known = node.op == "input" or node.op in _NEVER_NEGATIVE or node in self.call.host_terms
        return value if is_known else accuracy.with_either_zero(value)


def _converted(value: Interval, kind: ValueType) -> Interval:
    if value.is_exact:
        return Interval.exactly(arithmetic.convert(value.low, kind))
    if kind is ValueType.BOOL:
        return intervals.truth(value)
    result = value.map(lambda end: arithmetic.convert(end, kind))
    if kind is ValueType.FLOAT:
        return result
    # NaN becomes 0.
    return Interval(result.low, result.high, np.asarray(False)).including(0, value.nan)


def _stored(value: Interval, kind: ValueType, dtype: DType) -> Interval:
    """The value after a store to `dtype`, loaded again."""

    def through_memory(end: Array) -> Array:
        return arithmetic.load(arithmetic.store(end, kind, dtype), dtype)

    if not arithmetic.wraps_when_stored(kind, dtype):
        return _converted(value, value_type(dtype)).map(through_memory)
    least, most = INTEGER_RANGES[value_type(dtype)]
    in_order = (value.low == value.high) | ((value.low >= least) & (value.high <= most))
    wrapped = value.map(through_memory)
    return Interval(np.where(in_order, wrapped.low, least), np.where(in_order, wrapped.high, most), value.nan)
