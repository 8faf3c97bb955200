"""How small and how large a float can be, apart from 0, infinity and NaN. Sizes are powers of two."""

import math
from dataclasses import replace

from opgen.dtypes import Floats
from opgen.lower.ir import Value, walk

Sizes = tuple[float, float]
_ANY = (-149.0, 128.0)
_COUNT = (0.0, 64.0)
_NORMAL = 126
_FRACTION_BITS = 24


def has_safe_reciprocal(divisor: Value) -> bool:
    """Whether both it and its reciprocal are normal, so that a product loses nothing that the division has."""
    sizes: dict[Value, Sizes] = {}
    for value in walk([divisor], into_host=True):
        least, most = _sizes(value, [sizes[arg] for arg in value.args])
        sizes[value] = max(least, _ANY[0]), min(most, _ANY[1])
    return sizes[divisor][0] >= -_NORMAL and sizes[divisor][1] <= _NORMAL


def _sizes(value: Value, args: list[Sizes]) -> Sizes:
    op = value.op
    if value.is_const and isinstance(value.detail, float):
        return (math.log2(abs(value.detail)),) * 2 if 0 < abs(value.detail) < math.inf else (0, 0)
    if op == "convert" or _is_softmax_total(value):
        return _COUNT
    if op in ("load", "uniform"):
        values = value.detail.stream.dtype.values
        return (values.least_exponent, math.log2(values.most)) if isinstance(values, Floats) else _COUNT
    if op in ("sqrt", "rsqrt"):
        return (args[0][0] / 2, args[0][1] / 2) if op == "sqrt" else (-args[0][1] / 2, -args[0][0] / 2)
    if op in ("mul", "div"):
        least, most = args[1] if op == "mul" else (-args[1][1], -args[1][0])
        return args[0][0] + least, args[0][1] + most
    if op in ("abs", "neg", "min", "max", "select", "add", "sub", "reduce"):
        operands = args[1:] if op == "select" else args
        least, most = min(each[0] for each in operands), max(each[1] for each in operands)
        # Where terms cancel, a multiple of their last bit is left.
        if _is_total(value) or op in ("add", "sub"):
            return least - _FRACTION_BITS, most + (_COUNT[1] if op == "reduce" else 1)
        return least, most
    return _ANY


def _is_total(value: Value) -> bool:
    return value.op == "reduce" and value.detail.op == "add"


def _is_softmax_total(value: Value) -> bool:
    """sum(exp(v - amax(v))): one term is 1, and none is larger."""
    if not (_is_total(value) and value.args[0].op == "exp" and value.args[0].args[0].op == "sub"):
        return False
    term, shift = value.args[0].args[0].args
    return shift.op == "reduce" and shift.detail == replace(value.detail, op="max") and shift.args[0] is term
