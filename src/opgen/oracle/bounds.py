"""What a correct kernel may give for each element: the stated accuracy of each step, carried through the formula.

A value stays exact, and is compared bit for bit, until it meets a step that the compiler or the device may round
in another way. The rules ask only what a step is, whether it feeds a function, and whether it comes through one.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from opgen.dtypes import DType
from opgen.language import operations
from opgen.language.functions import FUNCTIONS
from opgen.language.graph import Node, reachable
from opgen.language.types import INTEGER_RANGES, ValueType, value_type
from opgen.oracle import accuracy, arithmetic, binary, intervals
from opgen.oracle.arithmetic import Array
from opgen.oracle.intervals import Interval
from opgen.oracle.reference import DECISIONS, MOVES, Call
from opgen.oracle.wholes import Wholes

_FLUSHING = operations.FLOAT_FUNCTIONS | {"div", "pow", "atan2", "mean"}
_REGROUPABLE = frozenset({"add", "sub", "mul", "div"})
_NEVER_NEGATIVE = frozenset(name for name, row in FUNCTIONS.items() if row.curve.positive)


@dataclass(frozen=True)
class Allowed:
    """The values allowed in one output: an interval, and zero where `zero` is set."""

    interval: Interval
    zero: Array

    def admits(self, value: Array) -> Array:
        return np.asarray(
            self.interval.has(value) | (self.interval.nan & (value != value)) | (self.zero & (value == 0))
        )

    def __and__(self, other: "Allowed") -> "Allowed":
        a, b, zero = self.interval, other.interval, np.zeros((), np.float32)
        common = Interval(np.maximum(a.low, b.low), np.minimum(a.high, b.high), a.nan & b.nan)
        return Allowed(common, self.admits(zero) & other.admits(zero))


def allowed_outputs(call: Call, flushes: bool = True, stepwise: bool = False) -> dict[str, Allowed]:
    """Each interval holds the result of the formula's float32 steps and, where it has functions, its true value too.

    So a term may be computed as written or by any identity that keeps it from cancelling or overflowing. With
    `stepwise`, only the steps count. Without `flushes`, the bounds are those of a device that keeps subnormals.
    """
    with np.errstate(all="ignore"):
        bounds = _Bounds(call, flushes, stepwise)
        return {name: bounds.output(name) for name in call.graph.outputs}


class _Bounds:
    def __init__(self, call: Call, flushes: bool, stepwise: bool) -> None:
        self.call = call
        nodes = call.graph.nodes
        errors = [accuracy.SHORT_POLYNOMIAL_ERROR.get(dtype, 0) for dtype in call.signature.outputs if dtype.is_float]
        self.accuracy = accuracy.Accuracy(min(errors, default=0), flushes)
        # The compiler leaves these as written, since they feed a comparison or a rounding function.
        self.pinned = set(reachable(node for node in nodes if node.op in DECISIONS - {"sign"}))
        functions = [node for node in nodes if node.op in operations.FLOAT_FUNCTIONS]
        self.feeding = set(reachable(functions))
        self.through = set(functions)
        self.per_element: set[Node] = set()
        self.values: dict[Node, Interval] = {}
        self.wholes = Wholes(call, self.values.__getitem__)
        for node in nodes:
            if node.op not in DECISIONS and self.through.intersection(node.args):
                self.through.add(node)
            is_tensor = node.op == "position" or (node.op == "input" and not call.is_one_value(node.value))
            if is_tensor or (node.op not in operations.REDUCTIONS and self.per_element.intersection(node.args)):
                self.per_element.add(node)
            value = self._regrouped(node, self._step(node))
            self.values[node] = self.wholes.result(node, value if stepwise else self._with_true_value(node, value))

    def _regrouped(self, node: Node, value: Interval) -> Interval:
        """Arithmetic of several steps that feeds a function may be bracketed in another way."""
        is_free = node in self.feeding and node not in self.pinned and node in self.per_element
        is_chain = node.op in _REGROUPABLE and any(
            arg.op in _REGROUPABLE | {"pow"} and arg in self.per_element for arg in node.args
        )
        if is_free and is_chain and self.call.types[node] is ValueType.FLOAT:
            return accuracy.widened(accuracy.in_float64(value), accuracy.REGROUPED_ULPS)
        return value

    def _with_true_value(self, node: Node, value: Interval) -> Interval:
        """Around a function, a step need not round or overflow, and a term may be one call of another function."""
        rounds = node.op in _FLUSHING | _REGROUPABLE | {"sum", "prod"} and self.call.types[node] is ValueType.FLOAT
        if rounds and node in self.through:
            return accuracy.outward(self.accuracy.as_any_function(value))
        return accuracy.outward(value) if rounds and node in self.feeding else value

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
        operands = self.call.operands(node)
        return [self.wholes.converted(arg, kind, _converted(self.values[arg], kind)) for arg, kind in operands]

    def _step(self, node: Node) -> Interval:
        op, kind, args = node.op, self.call.types[node], self._operands(node)
        if node not in self.call.host_terms:
            if op in _FLUSHING or op in ("sum", "prod"):
                return self._inexact(node, args)
            if op == "mul" and node in self.through and node not in self.pinned and kind is ValueType.FLOAT:
                # A product with a function may become a quotient, which flushes, and its factors may cancel unrounded.
                factors = (self._fused(arg) or value for arg, value in zip(node.args, args, strict=True))
                return self.accuracy.flushed(intervals.multiply(*map(self.accuracy.flushed, factors)))
            if op in ("add", "sub") and kind is ValueType.FLOAT and node not in self.pinned:
                args = [self._fused(arg) or value for arg, value in zip(node.args, args, strict=True)]
        if op == "trunc_divide" and kind is ValueType.FLOAT:
            return self.accuracy.divide(args[0], self._signed(node.args[1], args[1])).map(np.trunc)
        if op == "floor_divide" and kind is ValueType.FLOAT:
            return binary.divided(op, args[0], self._signed(node.args[1], args[1]))
        if op == "signbit" and self.call.types[node.args[0]] is ValueType.FLOAT and not _is_as_stored(node.args[0]):
            return intervals.sign_bit(self._signed(node.args[0], args[0]))
        if all(arg.is_exact for arg in args):
            return Interval.exactly(self.call.step(node, [arg.low for arg in args]))

        if op in operations.COMPARISONS:
            return intervals.compare(op, *args)
        if op in intervals.CONDITION_STEPS:
            return intervals.CONDITION_STEPS[op](*args)
        if op == "where":
            return intervals.select(*args)
        if op == "round_io":
            dtype = self.call.operator.spec.cast_dtype(node.value, self.call.signature)
            return _stored(args[0], self.call.types[node.args[0]], dtype)
        if op in ("min", "max"):
            return intervals.extreme(op, *args)
        if op in operations.WRAPPING and kind is ValueType.FLOAT:
            return intervals.FLOAT_STEPS[op](*args)
        if op in operations.DIVISIONS and kind is ValueType.FLOAT:
            return binary.divided(op, *args)
        low = self.call.step(node, [arg.low for arg in args])
        if op in operations.DIVISIONS | operations.BIT_OPERATIONS:
            return binary.on_integers(kind, args, low)
        if op in operations.WRAPPING:
            return intervals.wrapping(op, kind, args, low)
        # What is left never decreases: the rounding functions, sign, amax, amin and the moves.
        high = self.call.step(node, [arg.high for arg in args])
        if op in operations.REDUCTIONS:
            (nan,) = self.call.folded(
                node, lambda nans, axes: [np.asarray(nans[0].any(axes, keepdims=True))], args[0].nan
            )
            return Interval(low, high, nan)
        if op in MOVES:
            return Interval(low, high, self.call.step(node, [arg.nan for arg in args]))
        return Interval(low, high, args[0].nan)

    def _inexact(self, node: Node, args: list[Interval]) -> Interval:
        if node.op in ("sum", "mean", "prod"):

            def fold(terms: Sequence[Array], axes: tuple[int, ...]) -> Sequence[Array]:
                result = self._reduced(node.op, Interval(*terms), axes)
                return result.low, result.high, result.nan

            return Interval(*self.call.folded(node, fold, args[0].low, args[0].high, args[0].nan))
        if node.op == "div":
            divisor = self._signed(node.args[1], args[1])
            quotient = self.accuracy.divide(args[0], divisor)
            if node in self.pinned or node.args[1] in self.per_element:
                return quotient
            return quotient | self.accuracy.times_reciprocal(args[0], divisor)
        if node.op == "atan2":
            return self.accuracy.flushed(binary.angle(*map(self._signed, node.args, args)))
        if node.op == "pow":
            return self.accuracy.power(self._signed(node.args[0], args[0]), args[1])
        return self.accuracy.function(node.op, self._signed(node.args[0], args[0]))

    def _reduced(self, op: str, terms: Interval, axes: tuple[int, ...]) -> Interval:
        if op == "prod":
            return accuracy.product(terms, axes)
        total = accuracy.total(terms, axes)
        if op == "sum":
            return total
        count = arithmetic.count(terms.low, axes)
        mean = self.accuracy.divide(total, Interval.exactly(np.asarray(count, np.float32)), ulps=2)
        # Scaling the terms first gives a finite mean where the sum overflows.
        scaled = accuracy.total(accuracy.in_float64(terms).map(lambda end: end / count), axes)
        return mean | scaled.only(total.has_infinity)

    def _fused(self, node: Node) -> Interval | None:
        """The value of a product that is not rounded before the next step, or None if `node` is no such product."""
        if node in self.call.host_terms or self.call.types[node] is not ValueType.FLOAT:
            return None
        if node.op == "div":
            return accuracy.unrounded_if_subnormal(self.values[node])
        if node.op == "neg":
            product = self._fused(node.args[0])
            return -product if product else None
        # The rounded value counts too, since it may have been flushed.
        return accuracy.unrounded_product(*self._operands(node)) | self.values[node] if node.op == "mul" else None

    def _signed(self, node: Node, value: Interval) -> Interval:
        """An operand of a step that has a pole at zero. Most computed zeros may have either sign."""
        while node.op in ("neg", "sqrt", "round_io", *operations.HALVES):
            node = node.args[0]
        is_known = node.op == "input" or node.op in _NEVER_NEGATIVE or node in self.call.host_terms
        return value if is_known else accuracy.with_either_zero(value)


def _is_as_stored(node: Node) -> bool:
    """Only such a NaN has a known sign: even a negation may be a product with -1."""
    return node.op == "input" or (node.op in operations.HALVES and _is_as_stored(node.args[0]))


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
