"""The calls that more than one of the generated tests makes."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from opgen.emit import samples
from opgen.emit.sample_attrs import variant_attrs
from opgen.emit.samples import Call
from opgen.names import pascal_case
from opgen.space.operator import Operator
from opgen.space.shapes import Attrs, CallShapes, Shape
from opgen.spec.model import Attr, AttrValue, OpSpec, Signature

# Neither is a multiple of a 32-byte block in any dtype.
ROWS, LENGTH = 5, 67
_LONG_ROW, _LONG_COLUMN = 70001, 20011


@dataclass(frozen=True)
class Case:
    """`label` is in Pascal case."""

    label: str
    signature: Signature
    call: Call


def dtype_cases(operator: Operator, call: Call, signatures: Iterable[Signature]) -> Iterator[Case]:
    """The call in each of these combinations of dtypes that brings some port a new one."""
    covered: set[object] = set()
    for signature in signatures:
        pairs = set(enumerate(signature.inputs + signature.outputs))
        if not pairs <= covered:
            covered |= pairs
            typed = replace(call, attrs=signature.applied_to(call.attrs))
            yield Case(_dtype_label(operator.spec, signature), signature, typed)


def _dtype_label(spec: OpSpec, signature: Signature) -> str:
    own = [dtype for port, dtype in zip(spec.inputs, signature.inputs, strict=True) if len(port.dtypes) > 1]
    return "".join(pascal_case(dtype.label) for dtype in (signature.main, *own, *dict(signature.attrs).values()))


def form_cases(operator: Operator) -> Iterator[Case]:
    """Each other form that a call can take, in the plainest dtypes."""
    signature, common = samples.plain_signature(operator.spec), samples.sized_shape(operator, ROWS, LENGTH)
    plain = samples.sample_call(operator, common)
    calls = {
        "OtherAttrs": samples.sample_call(operator, common, samples.other_attrs(operator)),
        "SmallerInputs": samples.broadcast_call(operator, common),
        "AbsentOptionalInputs": samples.without_optional_inputs(operator, plain),
        "AbsentOptionalOutputs": samples.without_optional_outputs(operator, plain),
        "TwoTrailingAxes": samples.wide_trailing_call(operator, common),
        "ReducedAxesLeftOut": samples.dropped_axes_call(operator, common),
    }
    for attrs in samples.other_axes(operator):
        call = samples.sample_call(operator, common, attrs)
        calls.setdefault(_axes_label(operator.spec, attrs, call), call)
    for number, call in enumerate(_shape_cases(operator, signature, common), 1):
        calls[f"OutputShapes{number}"] = call
    if operator.blocks:
        calls["WholeBlocks"] = samples.sample_call(operator, samples.with_whole_blocks(operator, common, plain.attrs))
    if operator.reduced_axes or operator.split is not None:
        calls["LongRows"] = samples.sample_call(operator, samples.sized_shape(operator, 2, _LONG_ROW))
    if any(axes[-1] < len(common) - 1 for axes in samples.folded_axes(operator, len(common), plain.attrs)):
        calls["LongColumns"] = samples.sample_call(operator, samples.sized_shape(operator, _LONG_COLUMN, 3))
    return (Case(label, signature, call) for label, call in calls.items() if call and call != plain)


def _axes_label(spec: OpSpec, changed: Attrs, call: Call) -> str:
    for flag in (spec.attr(name).noop_if_empty for name, value in changed.items() if value == ()):
        return "NoAxes" if (call.attrs[flag] if isinstance(flag, str) else flag) else "AllAxes"
    return "OtherAxis"


def _shape_cases(operator: Operator, signature: Signature, common: Shape) -> list[Call]:
    """A call for each set of output shapes but the usual one."""
    found: dict[int, Call] = {}
    for attrs in variant_attrs(operator, signature) if operator.cases[1:] else ():
        call = samples.sample_call(operator, common, attrs)
        for each in filter(None, (call, samples.without_optional_inputs(operator, call))):
            found.setdefault(id(CallShapes.of(operator, each.inputs, each.attrs).case), each)
    return [*found.values()][1:]


def attr_arguments(spec: OpSpec, call: Call) -> dict[str, AttrValue | list[AttrValue]]:
    """The call's attrs as the definition declares them."""
    values: list[tuple[Attr, Any]] = [(attr, call.attrs[attr.name]) for attr in spec.attrs]
    return {attr.name: [*value] if attr.is_sequence else [value] if attr.is_list else value for attr, value in values}
