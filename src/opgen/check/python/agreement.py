"""Whether an operator's results are a function's own, apart from rounding.

The function rounds in its own way: PyTorch does after every step on 16-bit tensors. So an element that differs gets two
more chances, with the function on the same values in float32 and in float64.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from opgen.check.compare import describe_place
from opgen.check.python.function import UserFunction
from opgen.dtypes import DType
from opgen.emit.expectation import stable_form, stated_bounds
from opgen.errors import InputError
from opgen.float32 import to_float32
from opgen.language.types import INTEGER_RANGES, ValueType, value_type
from opgen.oracle.accuracy import FLUSHED_RESULT, largest, ulp
from opgen.oracle.arithmetic import Array, store
from opgen.oracle.bounds import Allowed, allowed_outputs
from opgen.oracle.reference import Call, Tensors, evaluate

_MANY_ULPS = 1000
RELATIVE_ERROR = 2.0**-18
"""Allowed beside the formula's own bounds, since the function may order its steps in another way."""


class Rejected(Exception):
    """The function raises on these arguments; `__cause__` is its exception."""


@dataclass(frozen=True)
class Difference:
    """An output's worst element. `size` is its error, relative where the function's value is above 1."""

    fails: bool
    size: float
    text: str

    @property
    def severity(self) -> tuple[bool, float]:
        return self.fails, self.size


def differences(
    call: Call, found: Tensors | None, function: UserFunction, attrs: Mapping[str, Any]
) -> dict[str, Difference]:
    """For each output that the function gives. `attrs` are passed to it. Without `found`, the formula's count."""
    try:
        truth = function.outputs(call.operator.spec, call.inputs, attrs)
    except InputError:
        raise
    except Exception as error:
        raise Rejected from error
    own = evaluate(stable_form(call.operator, call.signature), call.signature, call.inputs, call.attrs)
    found = own if found is None else found
    for name, expected in truth.items():
        if expected.shape != found[name].shape:
            text = f"{name} has the shape {list(found[name].shape)}, and {function.name} gives {list(expected.shape)}"
            return {name: Difference(True, np.inf, text)}
    with np.errstate(all="ignore"):
        outputs = {name: _Output(call, name, found[name]) for name in truth}
        kernel = stated_bounds(call)
        for formula, results in _chances(call, truth, function, attrs):
            for name, slack in _slacks(call, own, kernel, formula).items():
                if name in outputs and name in results and results[name].shape == truth[name].shape:
                    outputs[name].meet(results[name], slack)
            if all(output.agrees.all() for output in outputs.values()):
                break
        return {name: output.worst(function.name) for name, output in outputs.items()}


def _chances(
    call: Call, truth: Tensors, function: UserFunction, attrs: Mapping[str, Any]
) -> Iterator[tuple[Call, Tensors]]:
    """The function's results, each with the formula in the nearest dtypes that it has."""
    yield call, truth
    signature = call.signature
    (main,), inputs, outputs = (
        tuple(DType.FLOAT32 if dtype.is_float else dtype for dtype in dtypes)
        for dtypes in ((signature.main,), signature.inputs, signature.outputs)
    )
    wide = replace(signature, main=main, inputs=inputs, outputs=outputs)
    # The operator never sees more of an attr than float32 holds.
    rounded = {name: _rounded(value) for name, value in attrs.items()}
    formula = Call(call.operator, wide, _widened(call.inputs, np.float32), call.attrs)
    for real in (np.float64, np.float32):
        try:
            yield formula, function.outputs(call.operator.spec, _widened(call.inputs, real), rounded)
        except Exception:
            continue


def _rounded(attr: Any) -> Any:
    return tuple(map(_rounded, attr)) if isinstance(attr, tuple) else to_float32(attr) if type(attr) is float else attr


def _widened(inputs: Tensors, real: type) -> dict[str, Array]:
    return {name: each if each.dtype.kind in "biu" else each.astype(real) for name, each in inputs.items()}


def _slacks(call: Call, own: Tensors, kernel: Mapping[str, Allowed], formula: Call) -> dict[str, Array]:
    """How far rounding alone may set the `own` results of `call` apart from a function that computes like `formula`."""
    other = formula.outputs()
    precise = formula.evaluate(np.float64)
    # A function's steps are PyTorch's or NumPy's, which do not take a 16-bit kernel's shortcuts.
    bounds = [kernel] if formula is call else [kernel, allowed_outputs(formula)]
    slacks = {}
    for name, node in call.graph.outputs.items():
        dtype, value = formula.output_dtypes[name], other[name].astype(np.float64)
        intervals = [each[name].interval for each in bounds]
        slack = sum(2 * _distance(each.high, each.low) for each in intervals) + _distance(own[name], value)
        exact = formula.shaped(name, precise[node])
        if dtype.is_float:
            slack = slack + 2 * _distance(value, exact) + RELATIVE_ERROR * np.abs(value) + ulp(value, dtype)
            slack = np.where(intervals[-1].nan & intervals[-1].has_number, np.inf, slack + FLUSHED_RESULT)
        elif formula.types[node] is ValueType.FLOAT and dtype is not DType.BOOL:
            # PyTorch does not say what a float out of range becomes.
            least, most = INTEGER_RANGES[value_type(dtype)]
            slack = np.where((exact > least - 1) & (exact < most + 1), slack, np.inf)
        # Where only rounding or the order of steps makes the formula infinite or NaN, the function may give anything.
        is_overflow = np.isinf(slack) & (_distance(value, exact) + _distance(value, own[name]) > 0)
        slacks[name] = np.where(np.isfinite(value) | is_overflow, slack, 0)
    return slacks


def _distance(left: Array, right: Array) -> Array:
    """0 between equal infinities and between NaNs, and infinite from either to anything else."""
    if left.dtype.kind in "biu" and right.dtype.kind in "biu":
        return np.where(left == right, 0, np.maximum(np.abs(left.astype(np.float64) - right), 1))
    left, right = left.astype(np.float64), right.astype(np.float64)
    is_same = (left == right) | (np.isnan(left) & np.isnan(right))
    return np.where(is_same, 0, np.nan_to_num(np.abs(left - right), nan=np.inf, posinf=np.inf))


class _Output:
    """`expected` holds the nearest of the function's results for each element."""

    def __init__(self, call: Call, name: str, found: Array) -> None:
        self.agrees = np.zeros(found.shape, bool)
        self._call, self._name, self._found = call, name, found
        self._dtype = call.output_dtypes[name]
        self._error = np.full(found.shape, np.nan)
        self._expected: Array = np.zeros((), bool)

    def meet(self, expected: Array, slack: Array) -> None:
        if self._dtype.is_float:
            overflowed = store(expected, ValueType.FLOAT, self._dtype)
            expected = np.where(np.abs(expected) > largest(self._dtype), overflowed, expected)
        error = _distance(self._found, expected)
        self.agrees |= error <= slack
        is_nearer = ~(error >= self._error)
        self._error = np.where(is_nearer, error, self._error)
        self._expected = np.where(is_nearer, expected, self._expected)

    def worst(self, function: str) -> Difference:
        if not self._found.size:
            return Difference(False, 0, f"{self._name} is empty")
        fails = not self.agrees.all()
        sizes = self._error / np.maximum(np.nan_to_num(np.abs(self._expected.astype(np.float64)), posinf=1), 1)
        # Of a pass, an overflow that only one side has says nothing about the error.
        place = int(np.where(~self.agrees if fails else np.isfinite(sizes), sizes, -1).argmax())
        found, expected, error = (each.flat[place] for each in (self._found, self._expected, self._error))
        element = f"{self._name}{[*map(int, np.unravel_index(place, self._found.shape))] or ''}"
        amount = f"{error:.3g}"
        if self._dtype.is_float:
            ulps = error / ulp(np.asarray(expected, np.float64), self._dtype)
            amount += f" ({ulps:.3g} ulp)" if 0 < ulps < _MANY_ULPS else ""
            found, expected = np.float32(found), np.float32(expected)
        given = describe_place(self._call, self._name, place)
        text = f"{element} is {found!s}, and {function} gives {expected!s}" + (f" for {given}" if given else "")
        if fails:
            text += f": off by {amount}; {(~self.agrees).sum()} of {self.agrees.size} elements differ"
        elif error:
            text = f"the worst error is {amount}: {text}"
        else:
            text = "the worst error is 0: every element is equal"
        return Difference(fails, float(sizes.flat[place]) if fails or np.isfinite(error) else -1, text)
