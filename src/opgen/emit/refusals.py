"""Small calls that an operator has to refuse."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import prod
from typing import Any

from opgen.dtypes import UNDEFINED_CODE
from opgen.emit.samples import (
    Call,
    axis_attrs,
    axis_entries,
    axis_members,
    full_inputs,
    least_rank,
    sample_call,
    small_shape,
)
from opgen.language.axes import listed
from opgen.space.operator import Operator
from opgen.space.shapes import CallShapes, Shape, fitted_attrs, input_shapes, resized
from opgen.spec.model import MAX_RANK, ROW_RULES, Attr, AttrScalar, AttrType, AttrValue, ShapeRule

_LARGEST_FLOAT = 3.4e38


@dataclass(frozen=True)
class Refusal:
    """A call that is wrong in one way. `label` is in Pascal case, and unique among an operator's refusals.

    `misfit` is the input to blame, if its shape does not go with another's.
    """

    label: str
    call: Call
    misfit: str | None = None


def refused_shapes(operator: Operator) -> list[Refusal]:
    """Calls whose input shapes or axes break a rule. Their outputs are those of the nearest accepted call."""
    call, common = sample_call(operator), small_shape(operator)
    found = [
        *_misfits(operator, call),
        *_wrong_axes(operator, call, len(common)),
        *_wrong_sizes(operator, call, common),
        *_wrong_runs(operator, call),
    ]
    if full_inputs(operator):
        found.insert(0, Refusal("RankAboveEight", sample_call(operator, common + (1,) * (MAX_RANK + 1 - len(common)))))
        if (rank := least_rank(operator, call.attrs) or 1) > 1:
            found.append(Refusal("TooFewAxes", sample_call(operator, common[1 - rank :])))
    return found


def _misfits(operator: Operator, call: Call) -> Iterator[Refusal]:
    shapes = CallShapes.of(operator, call.inputs, call.attrs)
    full = [operator.inputs[port.name] for port in full_inputs(operator)]
    # The others are measured against this one.
    first = sorted(full, key=lambda access: access.rule is ShapeRule.BROADCAST)[:1]
    for index, (name, access) in enumerate(operator.inputs.items()):
        *leading, last = call.inputs[name]
        wrong = {} if access in first else {"WrongShape": (*leading, last + 2)}
        whole = shapes.shape(access.whole)
        if access.rule is ShapeRule.TRAILING and len(whole) < MAX_RANK:
            wrong["TooManyAxes"] = (1, *whole)
        if access.rule in ROW_RULES and prod(whole) != prod(call.inputs[name]):
            wrong["UnreducedShape"] = whole
        for label, shape in wrong.items():
            misfit = None if access.rule is ShapeRule.SCALAR else name
            yield Refusal(f"{label}OfInput{index}", replace(call, inputs={**call.inputs, name: shape}), misfit)
    if operator.split is not None and (halved := [access.port.name for access in full if access.whole]):
        (axis,) = shapes.indices(listed(operator.split))
        odd = resized(call.inputs[halved[0]], axis, call.inputs[halved[0]][axis] + 1)
        yield Refusal("OddSplit", replace(call, inputs={**call.inputs, **dict.fromkeys(halved, odd)}))


def _wrong_axes(operator: Operator, call: Call, rank: int) -> Iterator[Refusal]:
    for attr in axis_attrs(operator):
        wrong: dict[str, Any] = {"AboveRank": rank, "BelowRank": -rank - 1}
        if attr.is_sequence:
            wrong = {label: (axis,) for label, axis in wrong.items()} | {"Repeated": (0, -rank)}
        sets = (axis_members(axes) for axes in operator.named_axes if attr.name in axis_members(axes))
        if others := [axis for members in sets for axis in members if axis != attr.name]:
            wrong["Repeated"] = axis_entries(others[0], call.attrs)[0]
        index = operator.spec.attrs.index(attr)
        for label, value in wrong.items():
            yield Refusal(f"Axis{index}{label}", replace(call, attrs={**call.attrs, attr.name: value}))


def _wrong_sizes(operator: Operator, call: Call, common: Shape) -> Iterator[Refusal]:
    wrong = {"Wrong": (common[-1] + 1,), "Negative": (-1,), "TooMany": (1, *common), "No": ()}
    for index, attr in enumerate(operator.spec.shape_inputs):
        for label, sizes in wrong.items():
            yield Refusal(f"{label}SizesInShape{index}", replace(call, attrs={**call.attrs, attr.name: sizes}))


def _wrong_runs(operator: Operator, call: Call) -> Iterator[Refusal]:
    shapes = CallShapes.of(operator, call.inputs, call.attrs)
    for index, (runs, cut) in enumerate(shapes.cuts.items()):
        if isinstance(runs.value[1], str):
            yield Refusal(f"NumberOfRuns{index}BelowOne", replace(call, attrs={**call.attrs, runs.value[1]: 0}))
        if runs.op == "groups" and cut.runs > 1:
            uneven = (*shapes.common[: cut.axis], cut.runs + 1, *(1 for _ in shapes.common[cut.axis + 1 :]))
            attrs = fitted_attrs(operator.spec, uneven, call.attrs)
            yield Refusal("UnevenGroups", Call(input_shapes(operator, uneven, attrs), call.outputs, attrs))


def refused_attrs(operator: Operator) -> list[Refusal]:
    """Calls with one attr outside its range or its choices, or with too short a list."""
    call = sample_call(operator)

    def values(attr: Attr, usual: Any) -> Iterator[tuple[str, AttrValue]]:
        for label, value in _refused_values(attr):
            yield label, (*usual[:-1], value) if attr.is_sequence and not isinstance(value, str) else value
        if count := operator.entries_read(attr.name):
            yield "TooShort", usual[: count - 1]

    return [
        Refusal(f"Attr{index}{label}", replace(call, attrs={**call.attrs, attr.name: value}))
        for index, attr in enumerate(operator.spec.attrs)
        for label, value in values(attr, call.attrs[attr.name])
    ]


def _refused_values(attr: Attr) -> Iterator[tuple[str, AttrScalar]]:
    is_float = attr.type is AttrType.FLOAT
    for label, bound, direction in (("BelowMinimum", attr.minimum, -1), ("AboveMaximum", attr.maximum, 1)):
        if bound is None:
            continue
        # A step of 1 would vanish when a large float is rounded to float32.
        value = bound + direction * max(1.0, abs(bound) / 2) if is_float else int(bound) + direction
        if abs(value) < (_LARGEST_FLOAT if is_float else 2**63):
            yield label, value
    if attr.choices:
        numbers = range(len(attr.choices) + 1)
        others: dict[AttrType, list[AttrScalar]] = {
            AttrType.BOOL: [False, True],
            AttrType.DTYPE: [UNDEFINED_CODE],
            AttrType.STRING: [f"unknown{number or ''}" for number in numbers],
            AttrType.FLOAT: [float(number) for number in numbers],
        }
        unlisted = [other for other in others.get(attr.type, list(numbers)) if other not in attr.choices]
        yield from (("NotAChoice", other) for other in unlisted[:1])
