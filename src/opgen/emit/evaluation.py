"""Evaluates a formula on a few elements in plain Python, so that generating an example does not wait for NumPy."""

import math
import operator as builtin
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any

from opgen.dtypes import DType
from opgen.emit.samples import Call, Shape, axis_value
from opgen.float32 import to_bfloat16, to_float16, to_float32
from opgen.language import operations
from opgen.language.graph import Node
from opgen.language.types import INTEGER_RANGES, ValueType, infer_types, value_type
from opgen.space.operator import Extent, Operator
from opgen.spec.model import VECTOR_RULES, AttrValue, Signature

Number = bool | int | float
Index = tuple[int, ...]

# Where one of these has to round, a kernel that fuses or reorders it may round otherwise.
_REORDERABLE = frozenset({"mul", "div", "sum", "mean"})
_ROUNDINGS = {DType.FLOAT32: to_float32, DType.FLOAT16: to_float16, DType.BFLOAT16: to_bfloat16}


def _divide(a: float, b: float) -> float:
    return a / b if b else a * math.copysign(math.inf, b)


def _exp(x: float) -> float:
    return math.exp(min(x, 700.0))


def _log(x: float) -> float:
    return math.log(x) if x else -math.inf


def _power(base: float, exponent: float) -> float:
    if base or not exponent < 0:
        try:
            return math.pow(base, exponent)
        except OverflowError:
            pass
    return math.copysign(math.inf, base) if exponent % 2 == 1 else math.inf


def _erfinv(x: float) -> float:
    from statistics import NormalDist  # slow to import, and rarely needed

    if abs(x) == 1:
        return x * math.inf
    return x * math.sqrt(math.pi) / 2 if abs(x) < 1e-5 else NormalDist().inv_cdf((x + 1) / 2) / math.sqrt(2)


def _keeping_nan(choose: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *values: math.nan if any(map(math.isnan, values)) else choose(values)


def _whole(function: Callable[[float], int]) -> Callable[[float], float]:
    return lambda x: math.copysign(function(x), x) if isinstance(x, float) and math.isfinite(x) else x


_FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{name: getattr(builtin, name) for name in operations.WRAPPING | operations.COMPARISONS},
    **{name: getattr(math, name) for name in ("sqrt", "tanh", "erf", "erfc", "isnan", "isinf")},
    **{name: _whole(getattr(math, name)) for name in ("floor", "ceil", "trunc")},
    **dict.fromkeys(("min", "amin"), _keeping_nan(min)),
    **dict.fromkeys(("max", "amax"), _keeping_nan(max)),
    "round": _whole(round),
    "and": lambda a, b: bool(a and b),
    "or": lambda a, b: bool(a or b),
    "not": builtin.not_,
    "where": lambda condition, a, b: a if condition else b,
    "sign": lambda x: x if math.isnan(x) else (x > 0) - (x < 0),
    "div": _divide,
    "pow": _power,
    "rsqrt": lambda x: _divide(1.0, math.sqrt(x)),
    "exp": _exp,
    "expm1": lambda x: math.expm1(min(x, 700.0)),
    "log": _log,
    "log1p": lambda x: -math.inf if x == -1 else math.log1p(x),
    "sigmoid": lambda x: 1 / (1 + _exp(-x)),
    "softplus": lambda x: max(x, 0.0) + math.log1p(_exp(-abs(x))),
    "erfinv": _erfinv,
    "sum": lambda *values: sum(values),
    "mean": lambda *values: sum(values) / len(values),
}


def _convert(value: Any, kind: ValueType, wraps: bool = False) -> Any:
    if kind is ValueType.FLOAT:
        return to_float32(float(value))
    if kind not in INTEGER_RANGES:
        return bool(value) if kind is ValueType.BOOL else value
    low, high = INTEGER_RANGES[kind]
    if wraps:
        return (int(value) - low) % (high - low + 1) + low
    return 0 if math.isnan(value) else int(min(max(value, low), high))


def _store(value: Any, dtype: DType) -> Any:
    if dtype.is_float:
        return _ROUNDINGS[dtype](to_float32(float(value)))
    return _convert(value, value_type(dtype), wraps=not isinstance(value, float))


def _replace(index: Index, axis: int, value: int) -> Index:
    return (*index[:axis], value, *index[axis + 1 :])


@dataclass(frozen=True)
class _Tensor:
    """All tensors of one evaluation have the same rank; a dimension of 1 broadcasts."""

    shape: Shape
    values: list[Any]

    @staticmethod
    def build(shape: Shape, element: Callable[[Index], Any]) -> "_Tensor":
        return _Tensor(shape, [element(index) for index in product(*map(range, shape))])

    def at(self, index: Index) -> Any:
        offset = 0
        for size, place in zip(self.shape, index, strict=True):
            offset = offset * size + place % size
        return self.values[offset]


class _Evaluation:
    def __init__(self, operator: Operator, signature: Signature, call: Call, skew: float) -> None:
        self.operator, self.signature, self.call, self.skew = operator, signature, call, skew
        self.types = infer_types(operator.graph.nodes, operator.spec, signature)
        self.rank = max(map(len, call.inputs.values()))
        self.axis = 0 if operator.axis is None else axis_value(operator.axis, call.attrs) % self.rank
        # What a reduction runs over, and each half of a concat, even if an operand does not vary along the axis.
        halves = {name: 2 if operator.input_extents[name] is Extent.DOUBLE else 1 for name in call.inputs}
        self.axis_length = max(self.input_shape(name)[self.axis] // count for name, count in halves.items())

    def input_shape(self, name: str) -> Shape:
        port, shape = next(port for port in self.operator.spec.inputs if port.name == name), self.call.inputs[name]
        if port.shape in VECTOR_RULES:
            axis = axis_value(self.operator.vector_axis(port), self.call.attrs) % self.rank
            return _replace((1,) * self.rank, axis, math.prod(shape))
        return (1,) * (self.rank - len(shape)) + shape

    def constant(self, node: Node) -> _Tensor:
        """Also an absent input, which reads as 0."""
        if node.op in ("present", "input"):
            value: AttrValue = node.value in self.call.inputs
        else:
            value = self.call.attrs[node.value] if node.op == "attr" else node.value
        return _Tensor((1,) * self.rank, [_convert(value, self.types[node])])

    def apply(self, node: Node, values: list[Any]) -> Any:
        if node.op == "round_io":
            return _store(values[0], self.signature.main)
        if node.op != "where" and ValueType.FLOAT in (self.types[term] for term in (node, *node.args)):
            values = [to_float32(value) for value in values]
        try:
            result = _FUNCTIONS[node.op](*values)
        except ValueError:
            result = math.nan
        may_fuse = node.op in _REORDERABLE and isinstance(result, float) and result != to_float32(result)
        if may_fuse or node.op in operations.FLOAT_FUNCTIONS or node.op == "pow":
            result *= 1 + self.skew
        return _convert(result, self.types[node], wraps=node.op in operations.WRAPPING)

    def operation(self, node: Node, args: list[_Tensor]) -> _Tensor:
        axis = self.axis
        shape = tuple(map(max, zip(*(arg.shape for arg in args), strict=True)))
        if node.op in operations.REDUCTIONS:
            places = range(self.axis_length)
            return _Tensor.build(
                _replace(shape, axis, 1),
                lambda index: self.apply(node, [args[0].at(_replace(index, axis, place)) for place in places]),
            )
        if node.op in operations.HALVES:
            half = shape[axis] // 2
            start = half * operations.HALVES.index(node.op)
            return _Tensor.build(
                _replace(shape, axis, half), lambda index: args[0].at(_replace(index, axis, start + index[axis]))
            )
        if node.op == "concat":
            half = self.axis_length
            return _Tensor.build(
                _replace(shape, axis, 2 * half),
                lambda index: _convert(args[index[axis] // half].at(index), self.types[node]),
            )
        return _Tensor.build(shape, lambda index: self.apply(node, [arg.at(index) for arg in args]))

    def output(self, name: str, tensor: _Tensor, dtype: DType) -> list[Number]:
        shape = self.call.outputs[name]
        if len(shape) < self.rank:
            shape = (*shape[: self.axis], 1, *shape[self.axis :])
        return _Tensor.build(shape, lambda index: _store(tensor.at(index), dtype)).values


def evaluate(
    operator: Operator, signature: Signature, call: Call, inputs: Mapping[str, list[Number]], skew: float = 0.0
) -> dict[str, list[Number]]:
    """The row-major outputs, rounded to float32 at each step. No input is empty or 0-d.

    `skew` is a relative error given to each inexact function, to see how much the results depend on it.
    """
    evaluation = _Evaluation(operator, signature, call, skew)
    tensors: dict[Node, _Tensor] = {}
    for node in operator.graph.nodes:
        if node.op == "input" and node.value in call.inputs:
            tensors[node] = _Tensor(evaluation.input_shape(node.value), inputs[node.value])
        elif node.op in operations.LEAVES:
            tensors[node] = evaluation.constant(node)
        else:
            tensors[node] = evaluation.operation(node, [tensors[arg] for arg in node.args])
    return {
        port.name: evaluation.output(port.name, tensors[operator.graph.outputs[port.name]], dtype)
        for port, dtype in zip(operator.spec.outputs, signature.outputs, strict=True)
    }
