"""Inputs for the generated example and tests, with the results to expect and how closely."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache
from math import prod

import numpy as np

from opgen.dtypes import DType
from opgen.emit import samples
from opgen.emit.expectation import stable_form, stated_bounds
from opgen.emit.landmarks import Landmarks, find_landmarks
from opgen.oracle import arithmetic, reference
from opgen.oracle.accuracy import SMALLEST_NORMAL
from opgen.oracle.arithmetic import Array
from opgen.oracle.bounds import Allowed
from opgen.space.operator import Operator
from opgen.space.shapes import Attrs, Shape
from opgen.spec.model import Signature

# Exact in every float dtype. The later rows are for formulas that are undefined on part of the first.
_FLOAT_ROWS = (
    (-2.5, -0.75, 0.25, 1.5, 7.0, -0.125, 3.0, 0.875, -4.0, 2.0, 0.625),
    (2.5, 0.75, 0.25, 1.5, 7.0, 0.125, 3.0, 0.875, 4.0, 2.25, 0.625),
    (0.5, 0.75, 0.25, 0.375, 0.875, 0.125, 0.625, 0.0625, 0.3125, 0.6875, 0.4375),
    (2.5, 1.75, 1.25, 1.5, 7.0, 1.125, 3.0, 5.5, 4.0, 2.25, 3.5),
)
_INTEGERS = (-3, 1, 7, 2, -1, 9, 4, -6, 5, 3, 8)
_LENGTH = 8
_EXTREMES = (np.nan, np.inf, -np.inf)
# No card has been measured, so an inexact result gets several times its stated error, and at least this share.
_MARGIN, _LEAST_ERROR = 4, 2.0**-17


@dataclass(frozen=True)
class Ordinary:
    """A few plain numbers on which the formula is finite, if there are any."""

    row: tuple[float, ...]

    def values(self, dtype: DType, count: int, port_index: int = 0) -> Array:
        places = (3 * port_index + np.arange(count)) % len(self.row)
        if dtype is DType.BOOL:
            return np.asarray(places % 3 != 1)
        numbers = self.row if dtype.is_float else _INTEGERS
        return np.take(numbers if min(self.row) < 0 and dtype.values.least < 0 else np.abs(numbers), places)

    def bounds(self, dtype: DType) -> tuple[float, float]:
        """Their range, for tests that draw their own."""
        values = self.values(dtype, len(self.row)).tolist()
        return (0, 1) if dtype is DType.BOOL else (min(values), max(values))


@dataclass(frozen=True)
class SampleValues:
    """Tensors by port name. `errors` says how far each element of an output may be off; infinity allows anything."""

    call: samples.Call
    inputs: Mapping[str, Array]
    outputs: Mapping[str, Array]
    errors: Mapping[str, Array]


def ordinary_values(operator: Operator, signature: Signature, attrs: Attrs | None = None) -> Ordinary:
    call, stable = samples.sample_call(operator, attrs=attrs), stable_form(operator, signature)

    @cache
    def not_finite(ordinary: Ordinary) -> int:
        inputs = _tensors(operator, signature, call.inputs, ordinary)
        outputs = reference.evaluate(stable, signature, inputs, call.attrs)
        return sum(int((~np.isfinite(tensor)).sum()) for tensor in outputs.values())

    rows = [*map(Ordinary, _FLOAT_ROWS)]
    return next((row for row in rows if not not_finite(row)), None) or min(rows, key=not_finite)


def landmarks_of(
    operator: Operator, signature: Signature, attrs: Attrs, present: Collection[str], swept: Collection[str]
) -> Landmarks:
    """The inputs that are not swept stay at their first ordinary value."""
    firsts = _tensors(operator, signature, dict.fromkeys(present, ()), ordinary_values(operator, signature, attrs))
    return find_landmarks(operator, signature, attrs, {name: float(first) for name, first in firsts.items()}, swept)


def sample_values(
    operator: Operator,
    signature: Signature,
    most: int,
    attrs: Attrs | None = None,
    absent: Collection[str] = (),
    extremes: bool = False,
) -> SampleValues:
    """A call on a row of ordinary values and up to `most` landmarks. With `extremes`, NaN and infinities follow."""
    small = samples.sample_call(operator, attrs=attrs)
    present = [name for name in small.inputs if name not in absent]
    full = [port.name for port in samples.full_inputs(operator) if port.name in present]
    columns = landmarks_of(operator, signature, small.attrs, present, full).columns(most)
    # Each extreme has a row of its own, since it spoils a reduction.
    special = [(name, value) for name in full for value in _EXTREMES] if extremes else []
    rows = max(2, 1 + -(-max(map(len, columns.values()), default=0) // _LENGTH))
    common = samples.sized_shape(operator, rows + len(special), _LENGTH, small.attrs)
    call = samples.sample_call(operator, common, attrs)
    call = samples.with_inputs(operator, call, {name: call.inputs[name] for name in present})

    inputs = _tensors(operator, signature, call.inputs, ordinary_values(operator, signature, call.attrs))
    for port, dtype in zip(operator.spec.inputs, signature.inputs, strict=True):
        if port.name in full:
            placed = dict(enumerate(columns[port.name], _LENGTH))
            placed |= {row * _LENGTH: value for row, (name, value) in enumerate(special, rows) if name == port.name}
            # An input that is split gets them in both halves.
            places = np.tile(np.arange(prod(common)).reshape(common), np.floor_divide(call.inputs[port.name], common))
            for place, value in zip(placed, arithmetic.tensor(np.array([*placed.values()]), dtype), strict=True):
                inputs[port.name][places == place] = value

    outputs = reference.evaluate(stable_form(operator, signature), signature, inputs, call.attrs)
    bounds = stated_bounds(reference.Call(operator, signature, inputs, call.attrs))
    return SampleValues(call, inputs, outputs, {name: _errors(outputs[name], bounds[name]) for name in outputs})


def _tensors(
    operator: Operator, signature: Signature, shapes: Mapping[str, Shape], ordinary: Ordinary
) -> dict[str, Array]:
    return {
        port.name: arithmetic.tensor(ordinary.values(dtype, prod(shape), index), dtype).reshape(shape)
        for index, (port, dtype) in enumerate(zip(operator.spec.inputs, signature.inputs, strict=True))
        if (shape := shapes.get(port.name)) is not None
    }


@np.errstate(all="ignore")
def _errors(expected: Array, allowed: Allowed) -> Array:
    """One digit each, so that the generated text is short and does not hang on the last bits of a bound."""
    value, low, high = (each.astype(np.float64) for each in (expected, allowed.interval.low, allowed.interval.high))
    is_exact = (low == high) & ~allowed.interval.nan | ~allowed.interval.has_number
    width = np.nan_to_num(np.maximum(value - low, high - value), nan=np.inf, posinf=np.inf)
    error = np.where(is_exact, 0, np.maximum(_MARGIN * width, _LEAST_ERROR * np.abs(value)))
    error = np.where(allowed.zero, np.maximum(error, _MARGIN * np.maximum(np.abs(value), SMALLEST_NORMAL)), error)
    error = np.where(np.isnan(error) | allowed.interval.nan & ~is_exact, np.inf, error)
    return np.array([float(f"{each:.0e}") for each in error.flat]).reshape(error.shape)
