"""The kernel test's cases that reach each branch and range of the formula, as a table of values."""

from collections.abc import Mapping
from itertools import islice

import numpy as np

from opgen.emit import samples
from opgen.emit.sample_attrs import variant_attrs
from opgen.emit.sample_values import SampleValues, sample_values
from opgen.oracle.arithmetic import Array
from opgen.space.operator import Operator
from opgen.spec.model import OpSpec, Signature

_MOST_LANDMARKS = 192
_MOST_VARIANTS = 16
_HEADING = """\
# Inputs at which the formula branches, bends and tails off, with the results and how far each may be off.
# A line is one tensor: its case, its kind, the index of its port, and its elements.
"""


def range_cases(operator: Operator, signature: Signature) -> dict[str, SampleValues]:
    """By label: for each outcome of the branches on attrs, for other attrs, and without the optional inputs."""
    usual, *others = islice(variant_attrs(operator, signature), _MOST_VARIANTS)
    variants = {"": usual} | {f"InVariant{number}": attrs for number, attrs in enumerate(others, 1)}
    if (changed := samples.other_attrs(operator)) not in variants.values():
        variants["WithOtherAttrs"] = changed
    cases = {
        f"Ranges{label}": sample_values(operator, signature, _MOST_LANDMARKS, attrs, extremes=True)
        for label, attrs in variants.items()
    }
    if samples.without_optional_inputs(operator, samples.sample_call(operator)):
        absent = [port.name for port in operator.spec.inputs if port.optional]
        cases["RangesWithoutOptionalInputs"] = sample_values(operator, signature, _MOST_LANDMARKS, usual, absent, True)
    return cases


def range_table(spec: OpSpec, cases: Mapping[str, SampleValues]) -> str:
    lines = [
        f"{label} {kind} {index} {' '.join(_words(tensors[port.name]))}\n"
        for label, values in cases.items()
        for kind, ports, tensors in (
            ("input", spec.inputs, values.inputs),
            ("golden", spec.outputs, values.outputs),
            ("error", spec.outputs, values.errors),
        )
        for index, port in enumerate(ports)
        if port.name in tensors
    ]
    return _HEADING + "".join(lines)


def _words(tensor: Array) -> list[str]:
    if tensor.dtype.kind in "biu":
        return [str(int(each)) for each in tensor.flat]
    return [str(each) for each in (tensor if tensor.dtype == np.float64 else tensor.astype(np.float32)).flat]
