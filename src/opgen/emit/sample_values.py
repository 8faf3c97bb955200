"""Inputs for a generated example, with the results to expect and how closely."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from opgen.dtypes import DType
from opgen.emit.evaluation import Number, evaluate
from opgen.emit.samples import Call
from opgen.space.operator import Operator
from opgen.spec.model import Signature

Values = Mapping[str, list[Number]]

# Exact in every float dtype. The later rows are for formulas that are undefined on part of the first.
_FLOAT_ROWS = (
    (-2.5, -0.75, 0.25, 1.5, 7.0, -0.125, 3.0, 0.875, -4.0, 2.0, 0.625),
    (2.5, 0.75, 0.25, 1.5, 7.0, 0.125, 3.0, 0.875, 4.0, 2.25, 0.625),
    (0.5, 0.75, 0.25, 0.375, 0.875, 0.125, 0.625, 0.0625, 0.3125, 0.6875, 0.4375),
    (2.5, 1.75, 1.25, 1.5, 7.0, 1.125, 3.0, 5.5, 4.0, 2.25, 3.5),
)
_INTEGERS = (-3, 1, 7, 2, -1, 9, 4, -6, 5, 3, 8)
TOLERANCES = {DType.FLOAT32: 1e-4, DType.FLOAT16: 2e-3, DType.BFLOAT16: 1.6e-2}
_FUNCTION_ERROR = 2.0**-20


@dataclass(frozen=True)
class SampleValues:
    """Row-major values by port name. A result may be off by `tolerance * (1 + abs(expected))`."""

    inputs: Values
    outputs: Values
    tolerances: Mapping[str, float]
    row: tuple[float, ...]

    def bounds(self, dtype: DType) -> tuple[Number, Number]:
        """The range from which the inputs of this dtype were taken, for tests that draw their own."""
        values = _fill(self.row, dtype, len(self.row), 0)
        return (0, 1) if dtype is DType.BOOL else (min(values), max(values))


def sample_values(operator: Operator, signature: Signature, call: Call) -> SampleValues:
    """Prefers inputs whose results are finite and do not hang on a function's last bits."""
    tried = []
    for row in _FLOAT_ROWS:
        flaws, values = _measure(operator, signature, call, row)
        if flaws == (0, 0):
            return values
        tried.append((flaws, values))
    return min(tried, key=lambda attempt: attempt[0])[1]


def _fill(row: tuple[float, ...], dtype: DType, count: int, port_index: int) -> list[Number]:
    places = [(3 * port_index + index) % len(row) for index in range(count)]
    if dtype.is_float:
        return [row[place] for place in places]
    if dtype is DType.BOOL:
        return [place % 3 != 1 for place in places]
    is_signed = min(row) < 0 and dtype is not DType.UINT8
    return [_INTEGERS[place] if is_signed else abs(_INTEGERS[place]) for place in places]


def _measure(
    operator: Operator, signature: Signature, call: Call, row: tuple[float, ...]
) -> tuple[tuple[int, int], SampleValues]:
    """Counts the unsteady outputs and the values that are not finite. An unsteady output gets a wider tolerance."""
    inputs = {
        port.name: _fill(row, dtype, math.prod(call.inputs[port.name]), index)
        for index, (port, dtype) in enumerate(zip(operator.spec.inputs, signature.inputs, strict=True))
        if port.name in call.inputs
    }
    outputs, *skewed = (
        evaluate(operator, signature, call, inputs, skew) for skew in (0.0, _FUNCTION_ERROR, -_FUNCTION_ERROR)
    )
    tolerances, unsteady = {}, 0
    for (name, values), dtype in zip(outputs.items(), signature.outputs, strict=True):
        moves = [abs(a - b) / (1 + abs(a)) for other in skewed for a, b in zip(values, other[name], strict=True)]
        spread = max((move for move in moves if math.isfinite(move)), default=0.0)
        usual = TOLERANCES.get(dtype, 0.0)
        tolerances[name] = usual if spread <= usual else float(f"{2 * spread:.1g}")
        unsteady += spread > usual
    not_finite = sum(not math.isfinite(value) for values in outputs.values() for value in values)
    return (unsteady, not_finite), SampleValues(inputs, outputs, tolerances, row)
