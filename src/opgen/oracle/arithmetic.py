"""What each element-by-element operation of a formula computes.

Floats are float32 or float64 arrays, every integer type is held in int64, and conditions are bool.
"""

from collections.abc import Callable, Sequence
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from opgen.dtypes import DType, Floats
from opgen.language import operations
from opgen.language.binary_functions import BINARY_FUNCTIONS
from opgen.language.functions import FUNCTIONS
from opgen.language.types import INTEGER_RANGES, ValueType, promote, value_type

Array = NDArray[Any]
Real = type[np.float32] | type[np.float64]
_AT_FULL_WIDTH = operations.WRAPPING | operations.DIVISIONS | operations.BIT_OPERATIONS


def where(test: Array, chosen: Array, other: Array) -> Array:
    """With one test for all elements, the arm keeps its own shape, which may be an output's."""
    if np.ndim(test):
        return np.where(test, chosen, other)
    return np.asarray(chosen if test else other, np.result_type(chosen, other))


def count(value: Array, axes: tuple[int, ...]) -> int:
    return prod(value.shape[axis] for axis in axes)


# These are computed in float64 and then rounded.
INEXACT: dict[str, Callable[..., Array]] = {
    **{name: row.reference for name, row in FUNCTIONS.items() if row.ulps},
    "pow": np.power,
    "atan2": np.arctan2,
}
# These are exact, or rounded once, in the operands' own type.
PRIMITIVES: dict[str, Callable[..., Array]] = {
    **{name: row.reference for name, row in FUNCTIONS.items() if not row.ulps},
    **{name: row.reference for name, row in BINARY_FUNCTIONS.items() if name not in INEXACT},
    "bitwise_not": np.invert,
    "add": np.add,
    "sub": np.subtract,
    "mul": np.multiply,
    "div": np.divide,
    "neg": np.negative,
    "min": np.minimum,
    "max": np.maximum,
    "lt": np.less,
    "le": np.less_equal,
    "gt": np.greater,
    "ge": np.greater_equal,
    "eq": np.equal,
    "ne": np.not_equal,
    "and": np.logical_and,
    "or": np.logical_or,
    "not": np.logical_not,
    "where": where,
}


def operand_types(op: str, result: ValueType, args: Sequence[ValueType]) -> list[ValueType]:
    """The type that each operand is converted to before the operation."""
    if op == "round_io":
        return list(args)
    if op == "where":
        return [ValueType.BOOL, result, result]
    if op in operations.PREDICATES:
        return [ValueType.FLOAT]
    if op in operations.COMPARISONS:
        result = promote(args)
    if result in INTEGER_RANGES and op in operations.COMPARISONS | _AT_FULL_WIDTH:
        # At full width nothing saturates: a comparison is exact, and the result of arithmetic wraps afterwards.
        result = ValueType.INTEGER
    return [result] * len(args)


def convert(value: Array, kind: ValueType, real: Real = np.float32) -> Array:
    """An operand in the type `kind`, to which integers saturate."""
    if kind is ValueType.STRING:
        return value
    if kind is ValueType.BOOL:
        return np.asarray(value != 0)
    if kind is ValueType.FLOAT:
        return value.astype(real, copy=False)
    low, high = INTEGER_RANGES[kind]
    if value.dtype.kind != "f":
        return np.asarray(np.clip(value.astype(np.int64, copy=False), low, high))
    whole = np.trunc(np.nan_to_num(value.astype(np.float64), nan=0.0))
    # `high + 1` is a power of two, so it is exact in float64 where `high` may not be.
    above = whole >= float(high + 1)
    return np.where(above, high, np.where(above, 0, np.maximum(whole, low)).astype(np.int64))


def wrap(value: Array, kind: ValueType) -> Array:
    return value if kind is ValueType.INTEGER else value.astype(kind.value).astype(np.int64)


def apply(op: str, result: ValueType, args: Sequence[Array], real: Real = np.float32) -> Array:
    """`op` on operands that have been converted to `operand_types`."""
    if op in INEXACT:
        return np.asarray(INEXACT[op](*(arg.astype(np.float64) for arg in args)), real)
    if op in operations.ROUNDING and result is not ValueType.FLOAT:
        return args[0]
    value = np.asarray(PRIMITIVES[op](*args))
    return wrap(value, result) if op in _AT_FULL_WIDTH and result in INTEGER_RANGES else value


def load(tensor: Array, dtype: DType) -> Array:
    """A tensor's elements as operands."""
    return tensor.astype(np.float32 if dtype.is_float else np.bool_ if dtype is DType.BOOL else np.int64)


def wraps_when_stored(kind: ValueType, dtype: DType) -> bool:
    """Whether the value has an integer tensor's type and goes to an integer dtype. All other stores saturate."""
    return kind in INTEGER_RANGES and kind is not ValueType.INTEGER and value_type(dtype) in INTEGER_RANGES


def tensor(numbers: Array, dtype: DType) -> Array:
    """Floats as the nearest elements of `dtype`, or toward zero for an integer."""
    with np.errstate(all="ignore"):
        return _elements(convert(numbers, value_type(dtype)), dtype)


def store(value: Array, kind: ValueType, dtype: DType) -> Array:
    """A value of the type `kind` as a tensor of `dtype`."""
    converted = value if wraps_when_stored(kind, dtype) else convert(value, value_type(dtype))
    return _elements(converted, dtype)


def _elements(value: Array, dtype: DType) -> Array:
    """An 8-bit float saturates. Rounding it here keeps the libraries' differences over subnormals out."""
    if isinstance(limits := dtype.values, Floats) and dtype.is_float8:
        within = np.clip(value.astype(np.float64), limits.least, limits.most)
        step = np.ldexp(1.0, np.maximum(np.frexp(within)[1] - limits.digits, limits.least_exponent))
        value = np.asarray(np.rint(within / step) * step)
    return value.astype(dtype.numpy)
