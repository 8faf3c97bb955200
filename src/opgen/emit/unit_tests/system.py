"""The table of system tests that ops-nn's CI runs on a card, in the columns of its test tool."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from opgen.dtypes import DType
from opgen.emit import samples
from opgen.emit.sample_values import Ordinary
from opgen.emit.unit_tests.cases import LENGTH, ROWS, Case, attr_arguments, dtype_cases, form_cases
from opgen.names import snake_case
from opgen.space.operator import Operator
from opgen.spec.model import HOST_DTYPES, OpSpec, Port, Signature

# The relative and the absolute tolerance of CANN's precision standard.
_STANDARD = {DType.FLOAT16: (2**-9, 2**-9), DType.BFLOAT16: (2**-6, 2**-6), DType.FLOAT32: (2**-10, 2**-16)}
_SHARE_OF_MISSES = 0.001
_LARGE = (1021, 1031)
_LIST_LENGTH = 3


def system_tests(operator: Operator, values: Ordinary, signatures: Sequence[Signature]) -> str:
    rows = [_row(operator, case, values) for case in _cases(operator, signatures)]
    rows = [_with_lists(operator.spec, row) for row in rows] if operator.spec.has_lists else rows
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def _cases(operator: Operator, signatures: Sequence[Signature]) -> Iterator[Case]:
    for size, shape in (("Small", (ROWS, LENGTH)), ("Large", _LARGE)):
        call = samples.sample_call(operator, samples.sized_shape(operator, *shape))
        for case in dtype_cases(operator, call, signatures):
            yield Case(case.label + size, case.signature, case.call)
    yield from (case for case in form_cases(operator) if case.signature in signatures)


def _row(operator: Operator, case: Case, values: Ordinary) -> dict[str, object]:
    spec, signature = operator.spec, case.signature
    held = {attr: np.asarray(case.call.attrs[attr.name], np.int64) for attr in spec.host_inputs}
    shapes = (case.call.inputs.get(port.name) for port in spec.inputs)
    input_shapes = tuple(spec.with_host_inputs(shapes, lambda attr: held[attr].shape))
    ranges = spec.with_host_inputs(map(values.bounds, signature.inputs), lambda _: (0, 0))
    output_shapes = tuple(case.call.outputs.get(port.name) for port in spec.outputs)
    input_formats, output_formats = ("ND",) * len(input_shapes), ("ND",) * len(spec.outputs)
    tolerances = [_STANDARD.get(dtype, (0, 0)) for dtype in signature.outputs]
    input_names = spec.with_host_inputs((port.name for port in spec.inputs), lambda attr: attr.name)
    updated = tuple(input_names.index(port.name) if port.name in input_names else None for port in spec.outputs)
    return {
        "testcase_name": f"{spec.name}_{snake_case(case.label)}",
        "op_name": spec.name,
        "input_dtypes": _labels(spec.with_host_inputs(signature.inputs, lambda _: HOST_DTYPES[0])),
        "input_ori_shapes": input_shapes,
        "output_ori_shapes": output_shapes,
        "input_ori_formats": input_formats,
        "output_ori_formats": output_formats,
        "attributes": _attributes(operator, case),
        "input_shapes": input_shapes,
        "output_dtypes": _labels(signature.outputs),
        "output_shapes": output_shapes,
        "input_formats": input_formats,
        "output_formats": output_formats,
        "input_data_ranges": tuple(ranges),
        "precision_tolerances": tuple((relative, _SHARE_OF_MISSES if relative else 0) for relative, _ in tolerances),
        "absolute_precision": max(absolute for _, absolute in tolerances),
        **({"output_inplace_indexes": updated} if set(updated) != {None} else {}),
        "soc_series": "",
    }


def _with_lists(spec: OpSpec, row: dict[str, Any]) -> dict[str, Any]:
    """A list has a tuple where a tensor has one entry."""

    def entry(column: str, port: Port, value: object) -> object:
        if port.per_tensor and column.endswith("shapes"):
            return (_LIST_LENGTH,)
        return (value,) * _LIST_LENGTH if port.is_list else value

    sides = {column: spec.inputs for column in row if column.startswith("input_")}
    sides |= {column: spec.outputs for column in row if column.startswith(("output_", "precision_"))}
    sides.pop("output_inplace_indexes", None)
    return row | {
        column: tuple(entry(column, port, value) for port, value in zip(ports, row[column], strict=True))
        for column, ports in sides.items()
    }


def _attributes(operator: Operator, case: Case) -> str:
    """A Python literal has no name for an infinity, and no way at all to say NaN, which only a default can be."""
    pairs = [
        f"{name!r}: {repr(value) if isinstance(value, str) else repr(value).replace('inf', '1e999')}"
        for name, value in attr_arguments(operator.spec, case.call).items()
        if isinstance(value, str) or "nan" not in repr(value)
    ]
    return "{" + ", ".join(pairs) + "}"


def _labels(dtypes: Iterable[DType]) -> tuple[str, ...]:
    return tuple(dtype.label for dtype in dtypes)
