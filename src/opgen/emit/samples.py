"""Small calls of an operator, accepted and refused, for its generated tests and its example."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice

from opgen.dtypes import DType
from opgen.space.operator import Extent, Operator
from opgen.spec.model import MAX_RANK, VECTOR_RULES, Attr, AttrType, AttrValue, Axis, OpSpec, Port, ShapeRule, Signature

Shape = tuple[int, ...]
Attrs = Mapping[str, AttrValue]

_FULL_RULES = (ShapeRule.SAME, ShapeRule.BROADCAST, ShapeRule.SCALAR_OR_SAME)
_PLAIN_NUMBERS = {AttrType.FLOAT: 0.5, AttrType.INT: 2, AttrType.AXIS: -1}
_LARGEST_FLOAT = 3.4e38


@dataclass(frozen=True)
class Call:
    """Shapes by port name, absent inputs left out, and every attr. An axis is an integer, also if declared a list."""

    inputs: Mapping[str, Shape]
    outputs: Mapping[str, Shape]
    attrs: Attrs


@dataclass(frozen=True)
class Refusal:
    """A call that is wrong in one way. `label` is in Pascal case, and unique among an operator's refusals."""

    label: str
    call: Call


def plain_signature(spec: OpSpec) -> Signature:
    """The combination that is easiest to read: as much float32 as the operator allows."""
    return max(spec.signatures, key=lambda signature: signature.inputs.count(DType.FLOAT32))


def sample_attrs(operator: Operator) -> dict[str, AttrValue]:
    """Each attr's default, or an accepted value where it has none."""
    return {attr.name: _accepted_value(attr) if attr.default is None else attr.default for attr in operator.spec.attrs}


def _accepted_value(attr: Attr) -> AttrValue:
    if attr.choices:
        return attr.choices[0]
    if attr.type not in _PLAIN_NUMBERS:
        return True if attr.type is AttrType.BOOL else "any"
    value = _PLAIN_NUMBERS[attr.type]
    value = value if attr.minimum is None else max(value, attr.minimum)
    value = value if attr.maximum is None else min(value, attr.maximum)
    return float(value) if attr.type is AttrType.FLOAT else int(value)


def accepts(attr: Attr, value: AttrValue) -> bool:
    if attr.choices:
        return value in attr.choices
    if isinstance(value, str):
        return True
    return (attr.minimum is None or value >= attr.minimum) and (attr.maximum is None or value <= attr.maximum)


def other_attrs(operator: Operator) -> dict[str, AttrValue]:
    """The sample attrs with each one changed that can be, to a value of its own. Axes stay."""
    attrs = sample_attrs(operator)
    words = [node.value for node in operator.graph.nodes if node.op == "const" and isinstance(node.value, str)]
    for index, attr in enumerate(operator.spec.attrs):
        plain: dict[AttrType, list[AttrValue]] = {
            AttrType.FLOAT: [1.25 + index / 4, 0.75 - index / 64, -0.75],
            AttrType.INT: [3 + index, 1, -1],
            AttrType.BOOL: [False, True],
            AttrType.STRING: [*words, "other"],
        }
        if attr.type in plain:
            limits = [limit for limit in (attr.minimum, attr.maximum) if limit is not None]
            others = [value for value in (*attr.choices, *plain[attr.type], *limits) if value != attrs[attr.name]]
            value = next((value for value in others if accepts(attr, value)), attrs[attr.name])
            attrs[attr.name] = type(plain[attr.type][0])(value)
    return attrs


def other_axes(operator: Operator) -> Iterator[dict[str, AttrValue]]:
    """For each axis attr in use, a value that names another axis of the small shape."""
    usual, rank = sample_attrs(operator), len(small_shape(operator))
    for attr in operator.spec.attrs:
        if attr.name in used_axes(operator):
            others = (axis for axis in range(-rank, rank) if (axis - int(usual[attr.name])) % rank)
            for axis in islice((axis for axis in others if accepts(attr, axis)), 1):
                yield {attr.name: axis}


def axis_value(axis: Axis, attrs: Attrs) -> int:
    return int(attrs[axis]) if isinstance(axis, str) else axis


def used_axes(operator: Operator) -> list[Axis]:
    axes = [operator.vector_axis(port) for port in operator.spec.inputs if port.shape in VECTOR_RULES]
    return list(dict.fromkeys(axes if operator.axis is None else [operator.axis, *axes]))


def full_inputs(operator: Operator) -> list[Port]:
    return [port for port in operator.spec.inputs if port.shape in _FULL_RULES]


def has_full_input(operator: Operator) -> bool:
    """Whether some input can have any shape. If none can, every call is of one element."""
    return bool(full_inputs(operator))


def small_shape(operator: Operator, attrs: Attrs | None = None) -> Shape:
    """A common shape of a few elements that has every axis the operator uses, each longer than 1."""
    if not full_inputs(operator):
        return (1,)
    axes = [axis_value(axis, attrs or sample_attrs(operator)) for axis in used_axes(operator)]
    rank = max([2, *(axis + 1 if axis >= 0 else -axis for axis in axes)])
    shape = [1] * (rank - 2) + [2, 4]
    for axis in axes:
        shape[axis] = max(shape[axis], 2)
    return tuple(shape)


def sized_shape(operator: Operator, rows: int, length: int, attrs: Attrs | None = None) -> Shape:
    """The small shape with other sizes in its last two axes."""
    small = small_shape(operator, attrs)
    return small if len(small) < 2 else (*small[:-2], rows, length)


def without_optional_inputs(operator: Operator, call: Call) -> Call | None:
    """None if the operator has no optional input, or if the outputs would lose their shape with them."""
    required = [port for port in operator.spec.inputs if not port.optional]
    if len(required) == len(operator.spec.inputs) or not {*required} & {*full_inputs(operator)}:
        return None
    return replace(call, inputs={port.name: call.inputs[port.name] for port in required})


def sample_call(operator: Operator, common: Shape | None = None, attrs: Attrs | None = None) -> Call:
    """The call with every input present and as large as its rule allows. In a split, `common` is one half.

    A size of -1 stands for an unknown one.
    """
    attrs = {**sample_attrs(operator), **(attrs or {})}
    common = small_shape(operator, attrs) if common is None else common

    def with_extent(extent: Extent, keepdims: bool = True) -> Shape:
        if extent not in (Extent.ROW, Extent.DOUBLE) or operator.axis is None or not common:
            return common
        axis = axis_value(operator.axis, attrs) % len(common)
        middle = (max(2 * common[axis], -1),) if extent is Extent.DOUBLE else (1,) * keepdims
        return common[:axis] + middle + common[axis + 1 :]

    def input_shape(port: Port) -> Shape:
        if port.shape in VECTOR_RULES and common:
            return (common[axis_value(operator.vector_axis(port), attrs)],)
        return with_extent(operator.input_extents[port.name]) if port.shape in _FULL_RULES else (1,)

    inputs = {port.name: input_shape(port) for port in operator.spec.inputs}
    outputs = {
        p.name: with_extent(operator.output_extents[p.name], p.keepdims is not False) for p in operator.spec.outputs
    }
    return Call(inputs, outputs, attrs)


def broadcast_call(operator: Operator, common: Shape | None = None) -> Call | None:
    """A call in which every input that may be smaller than the common shape is; None if none may."""
    spec, call = operator.spec, sample_call(operator, common)
    full = [port for port in full_inputs(operator) if not port.optional]
    anchors = {port.name for port in full if port.shape is ShapeRule.SAME or spec.is_in_place(port.name)}
    anchors = anchors or {port.name for port in sorted(full, key=lambda p: p.shape is not ShapeRule.BROADCAST)[:1]}
    inputs = dict(call.inputs)
    for port in spec.inputs:
        if port.name in anchors or operator.input_extents[port.name] is Extent.DOUBLE:
            continue
        if port.shape is ShapeRule.BROADCAST:
            inputs[port.name] = inputs[port.name][-1:]
        elif port.shape in (ShapeRule.SCALAR_OR_SAME, ShapeRule.SCALAR_OR_VECTOR):
            inputs[port.name] = (1,)
    return None if inputs == call.inputs else replace(call, inputs=inputs)


def empty_call(operator: Operator) -> Call | None:
    """A call whose outputs are all empty; None if the operator takes one-element tensors only."""
    if not full_inputs(operator):
        return None
    attrs, shape = sample_attrs(operator), list(small_shape(operator))
    reduced = None if operator.axis is None else axis_value(operator.axis, attrs) % len(shape)
    shape[1 if reduced == 0 else 0] = 0
    return sample_call(operator, tuple(shape))


def empty_axis_call(operator: Operator) -> Call | None:
    """A call that reduces or splits an axis of length 0. A reduction's own output is not empty then."""
    if operator.axis is None or not full_inputs(operator):
        return None
    shape = list(small_shape(operator))
    shape[axis_value(operator.axis, sample_attrs(operator))] = 0
    return sample_call(operator, tuple(shape))


def refused_shapes(operator: Operator) -> list[Refusal]:
    """Calls whose input shapes or axes break a rule. Their outputs are those of the nearest accepted call."""
    call, common = sample_call(operator), small_shape(operator)
    full = full_inputs(operator)
    found = []
    if full:
        found.append(Refusal("RankAboveEight", sample_call(operator, common + (1,) * (MAX_RANK + 1 - len(common)))))
    for index, port in enumerate(operator.spec.inputs):
        if port not in full[:1]:
            *leading, last = call.inputs[port.name]
            inputs = {**call.inputs, port.name: (*leading, last + 2)}
            found.append(Refusal(f"WrongShapeOfInput{index}", replace(call, inputs=inputs)))
    halved = [name for name, extent in operator.input_extents.items() if extent is Extent.DOUBLE]
    if halved and operator.axis is not None:
        odd = list(call.inputs[halved[0]])
        odd[axis_value(operator.axis, call.attrs)] += 1
        found.append(Refusal("OddSplit", replace(call, inputs={**call.inputs, **dict.fromkeys(halved, tuple(odd))})))
    for index, attr in enumerate(operator.spec.attrs):
        if attr.name in used_axes(operator):
            for side, axis in (("Above", len(common)), ("Below", -len(common) - 1)):
                found.append(Refusal(f"Axis{index}{side}Rank", replace(call, attrs={**call.attrs, attr.name: axis})))
    return found


def refused_attrs(operator: Operator) -> list[Refusal]:
    """Calls with one attr outside its range or its choices."""
    call = sample_call(operator)
    return [
        Refusal(f"Attr{index}{label}", replace(call, attrs={**call.attrs, attr.name: value}))
        for index, attr in enumerate(operator.spec.attrs)
        for label, value in _refused_values(attr)
    ]


def _refused_values(attr: Attr) -> Iterator[tuple[str, AttrValue]]:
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
        others: dict[AttrType, list[AttrValue]] = {
            AttrType.BOOL: [False, True],
            AttrType.STRING: [f"unknown{number or ''}" for number in numbers],
            AttrType.FLOAT: [float(number) for number in numbers],
        }
        unlisted = [other for other in others.get(attr.type, list(numbers)) if other not in attr.choices]
        yield from (("NotAChoice", other) for other in unlisted[:1])
