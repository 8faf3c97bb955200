"""Evaluates operations on constants, as the emitted tiling would. The caller rounds or wraps the result."""

import math
import operator
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from opgen.dtypes import DType
from opgen.float32 import to_bfloat16, to_float16
from opgen.language.functions import FUNCTIONS


def wrap(number: int, bits: int) -> int:
    half = 1 << (bits - 1)
    return (number + half) % (2 * half) - half


def _extreme(pick: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    return lambda left, right: math.nan if left != left or right != right else pick(left, right)


def _rounding(function: Callable[[float], int]) -> Callable[[float], float]:
    return lambda number: math.copysign(function(number), number) if math.isfinite(number) else number


@np.errstate(all="raise", under="ignore")
def _finite(function: Callable[[Any], Any], number: float) -> float:
    return float(function(np.float64(number)))


_FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{
        name: getattr(operator, name)
        for name in ("add", "sub", "mul", "neg", "abs", "lt", "le", "gt", "ge", "eq", "ne")
    },
    **{name: partial(_finite, row.reference) for name, row in FUNCTIONS.items() if row.ulps},
    "signbit": lambda number: math.copysign(1, number) < 0,
    "pow": math.pow,
    "fmod": math.fmod,
    "atan2": math.atan2,
    "bitwise_and": operator.and_,
    "bitwise_or": operator.or_,
    "bitwise_xor": operator.xor,
    "div": operator.truediv,
    "min": _extreme(min),
    "max": _extreme(max),
    "and": operator.and_,
    "or": operator.or_,
    "not": operator.not_,
    "shift_right": operator.rshift,
    "wrap": int,
    "floor": _rounding(math.floor),
    "ceil": _rounding(math.ceil),
    "trunc": _rounding(math.trunc),
    "round": _rounding(round),
}


def fold(op: str, operands: list[Any], detail: Any) -> Any:
    """None where Python would raise, or has no such function: tiling then computes the term, with IEEE results."""
    if op == "round_to":
        return {DType.FLOAT16: to_float16, DType.BFLOAT16: to_bfloat16}[detail](operands[0])
    if op == "convert":
        return operands[0] if detail is None else _saturate(operands[0], detail)
    try:
        return _FUNCTIONS[op](*operands) if op in _FUNCTIONS else None
    except (ArithmeticError, ValueError):
        return None


def _saturate(number: float, bits: int) -> int:
    limit = 1 << (bits - 1)
    return 0 if math.isnan(number) else int(max(-limit, min(limit - 1, number)))
