"""The tables in the kernel test's two Python scripts."""

from collections.abc import Sequence
from dataclasses import dataclass

from opgen.dtypes import DType
from opgen.emit.sample_values import Ordinary
from opgen.emit.unit_tests.cases import Case, attr_arguments
from opgen.emit.unit_tests.golden import INEXACT_FUNCTIONS, Golden, numpy_dtype
from opgen.emit.unit_tests.python_text import Code
from opgen.spec.model import OpSpec

_TOLERANCES = {DType.FLOAT32: 1e-4, DType.FLOAT16: 2e-3, DType.BFLOAT16: 1.6e-2}
# Several times the error that a kernel's functions may have, which is larger where all results have 16 bits.
_NOISE_EXPONENT, _SHORT_NOISE_EXPONENT = -18, -12


@dataclass(frozen=True)
class DataScripts:
    inputs: dict[str, object]
    outputs: dict[str, Code]
    tolerances: list[float]
    cases: dict[str, object]
    inexact: list[str]
    noise_exponent: int
    reads_ml_dtypes: bool
    writes_ml_dtypes: bool


def data_view(spec: OpSpec, cases: Sequence[Case], golden: Golden, values: Ordinary) -> DataScripts:
    """All the cases have the same dtypes."""
    signature = cases[0].signature
    inputs, outputs = (
        {port.name: dtype for port, dtype in zip(ports, dtypes, strict=True)}
        for ports, dtypes in ((spec.inputs, signature.inputs), (spec.outputs, signature.outputs))
    )
    is_short = {dtype.size for dtype in signature.outputs if dtype.is_float} == {2}
    return DataScripts(
        inputs={name: [Code(numpy_dtype(dtype)), *values.bounds(dtype)] for name, dtype in inputs.items()},
        outputs={name: Code(numpy_dtype(dtype)) for name, dtype in outputs.items()},
        tolerances=[_TOLERANCES.get(dtype, 0.0) for dtype in signature.outputs],
        cases={case.label: [case.call.inputs, attr_arguments(spec, case.call)] for case in cases},
        inexact=["load", *sorted(golden.calls & INEXACT_FUNCTIONS)],
        noise_exponent=_SHORT_NOISE_EXPONENT if is_short else _NOISE_EXPONENT,
        reads_ml_dtypes=any("ml_dtypes" in numpy_dtype(dtype) for dtype in signature.inputs),
        writes_ml_dtypes=any("ml_dtypes" in numpy_dtype(dtype) for dtype in signature.outputs),
    )
