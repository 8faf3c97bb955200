"""Small valid calls of an operator, for its generated tests and its example."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice, product
from typing import Any

from opgen.dtypes import DType
from opgen.language.axes import ALL_AXES, Axes, listed
from opgen.space.operator import Operator
from opgen.space.shapes import Attrs, CallShapes, Shape, fitted_attrs, resized, with_defaults
from opgen.spec.model import (
    MAX_RANK,
    MAYBE_SCALAR_RULES,
    ROW_RULES,
    SHAPING_RULES,
    Attr,
    AttrType,
    AttrValue,
    Axis,
    OpSpec,
    Port,
    ShapeRule,
    Signature,
)

UNKNOWN_SIZE, UNKNOWN_RANK = -1, (-2,)
_PLAIN_NUMBERS = {AttrType.FLOAT: 0.5, AttrType.INT: 2, AttrType.AXIS: -1, AttrType.AXES: -1, AttrType.SHAPE: 1}
_MOST_TRIES = 4096
_MOST_GROUPS = 64


@dataclass(frozen=True)
class Call:
    """Shapes by port name, absent ports left out, and every attr. An axis is an integer, also if declared a list."""

    inputs: Mapping[str, Shape]
    outputs: Mapping[str, Shape]
    attrs: Attrs


def plain_signature(spec: OpSpec) -> Signature:
    """The combination that is easiest to read: as much float32 as suits calls with and without optional inputs."""
    required = [port.name for port in spec.inputs if not port.optional]
    usual = {attr.name: attr.dtypes[0].names.code for attr in spec.typing_attrs}
    suitable = (signature for signature in spec.shared_signatures if signature.agrees_with(usual))
    ranked = sorted(suitable, key=lambda signature: -signature.inputs.count(DType.FLOAT32))
    return next(signature for signature in ranked if has_dtypes(spec, signature, required))


def has_dtypes(spec: OpSpec, signature: Signature, present: Collection[str]) -> bool:
    """Whether a call with these inputs has the signature's outputs: an absent one counts as having its first dtype."""
    if all(port.dtype_of in (None, *present) for port in spec.outputs):
        return True
    places = [index for index, port in enumerate(spec.inputs) if port.name in present]
    alike = (each for each in spec.signatures if each.attrs == signature.attrs)
    first = next(each for each in alike if all(each.inputs[at] is signature.inputs[at] for at in places))
    return first.outputs == signature.outputs


def sample_attrs(operator: Operator) -> dict[str, AttrValue]:
    """Each attr's default, or an accepted value where it has none or where the defaults name one axis twice."""
    attrs = operator.spec.attrs
    usual = {attr.name: _accepted_value(operator, attr) if attr.default is None else attr.default for attr in attrs}
    if least_rank(operator, usual) is not None:
        return usual
    singles = [attr for attr in axis_attrs(operator) if not attr.is_sequence]
    options = ([axis for axis in (*range(-1, -MAX_RANK, -1), 0) if accepts(attr, axis)] for attr in singles)
    tries = (usual | {attr.name: axis for attr, axis in zip(singles, axes, strict=True)} for axes in product(*options))
    return next((each for each in islice(tries, _MOST_TRIES) if least_rank(operator, each) is not None), usual)


def _accepted_value(operator: Operator, attr: Attr) -> Any:
    if attr.is_sequence:
        return (_accepted_value(operator, replace(attr, is_list=False)),) * max(operator.entries_read(attr.name), 1)
    if attr.choices:
        return attr.dtypes[0].names.code if attr.dtypes else attr.choices[0]
    if attr.type not in _PLAIN_NUMBERS:
        return True if attr.type is AttrType.BOOL else "any"
    value = _PLAIN_NUMBERS[attr.type]
    value = value if attr.minimum is None else max(value, attr.minimum)
    value = value if attr.maximum is None else min(value, attr.maximum)
    return float(value) if attr.type is AttrType.FLOAT else int(value)


def accepts(attr: Attr, value: AttrValue) -> bool:
    if isinstance(value, tuple):
        return all(accepts(attr, entry) for entry in value)
    if attr.choices:
        return value in attr.choices
    if isinstance(value, str):
        return True
    return (attr.minimum is None or value >= attr.minimum) and (attr.maximum is None or value <= attr.maximum)


def suits_runs(operator: Operator, attr: Attr, value: Any) -> bool:
    """False if the attr sizes blocks or counts groups, and the value cannot, or would need a large tensor."""
    own = [runs for runs in operator.runs if runs.value[1] == attr.name]
    sets_size = any(runs.op == "groups" or runs in operator.blocks_of_wholes for runs in own)
    return not own or (value >= 1 and (not sets_size or value <= _MOST_GROUPS))


def with_even_runs(operator: Operator, common: Shape, attrs: Attrs) -> Shape:
    """The shape, lengthened until the axis that is cut into groups divides into them, and halves into blocks."""
    for runs, cut in CallShapes(operator, common, {}, attrs).cuts.items():
        if (runs.op == "groups" or runs in operator.blocks_of_wholes) and common and common[cut.axis] > 0:
            number: Any = with_defaults(operator.spec, attrs).get(runs.value[1], runs.value[1])
            common = resized(common, cut.axis, common[cut.axis] + -common[cut.axis] % max(number, 1))
    return common


def with_whole_blocks(operator: Operator, common: Shape, attrs: Attrs) -> Shape:
    """The shape without the short blocks."""
    for cut in map(CallShapes(operator, common, {}, attrs).cuts.__getitem__, operator.blocks):
        common = resized(common, cut.axis, cut.size - cut.size % cut.length)
    return common


def other_attrs(operator: Operator) -> dict[str, AttrValue]:
    """The sample attrs with each one changed that can be, to a value of its own. Axes and ports' dtypes stay."""
    attrs = sample_attrs(operator)
    words = [node.value for node in operator.graph.nodes if node.op == "const" and isinstance(node.value, str)]

    def changed(attr: Attr, usual: Any, index: int) -> Any:
        if isinstance(usual, tuple):
            return tuple(changed(attr, entry, index + place) for place, entry in enumerate(usual))
        plain: dict[AttrType, list[Any]] = {
            AttrType.FLOAT: [1.25 + index / 4, 0.75 - index / 64, -0.75],
            AttrType.INT: [3 + index, 1, -1],
            AttrType.BOOL: [False, True],
            AttrType.DTYPE: [0],
            AttrType.STRING: [*words, "other"],
        }
        if attr.type not in plain or attr in operator.spec.typing_attrs:
            return usual
        limits = [limit for limit in (attr.minimum, attr.maximum) if limit is not None]
        others = [value for value in (*attr.choices, *plain[attr.type], *limits) if value != usual]
        others = [value for value in others if suits_runs(operator, attr, value)]
        return type(plain[attr.type][0])(next((value for value in others if accepts(attr, value)), usual))

    return {attr.name: changed(attr, attrs[attr.name], index) for index, attr in enumerate(operator.spec.attrs)}


def other_axes(operator: Operator) -> Iterator[dict[str, AttrValue]]:
    """For each attr that names axes, a value that names others of the small shape; for a list, the empty one too."""
    usual, rank = sample_attrs(operator), len(small_shape(operator))
    for attr in axis_attrs(operator):
        named = {axis % rank for axis in axis_entries(attr.name, usual)}
        axes = (axis for axis in range(-rank, rank) if {axis % rank} != named)
        values: Iterator[AttrValue] = ((axis,) if attr.is_sequence else axis for axis in axes)
        valid = (each for each in values if accepts(attr, each) and has_axes(operator, usual | {attr.name: each}, rank))
        yield from ({attr.name: value} for value in islice(valid, 1))
        if attr.is_sequence and named:
            yield {attr.name: ()}
        if isinstance(flag := attr.noop_if_empty, str) and accepts(operator.spec.attr(flag), not usual[flag]):
            yield {attr.name: (), flag: not usual[flag]}


def used_axes(operator: Operator) -> list[Axis]:
    """The axes that a call must have, as numbers or as the attrs that name them. Those reduced come first."""
    named = (axis for axes in operator.named_axes for axis in axis_members(axes))
    return list(dict.fromkeys((*named, *[-1] * operator.spans_last_axes)))


def axis_attrs(operator: Operator) -> list[Attr]:
    return [attr for attr in operator.spec.attrs if attr.name in used_axes(operator)]


def axis_members(axes: Axes) -> tuple[Axis, ...]:
    return tuple(axes.value) if axes.op == "listed" else (axes.value,)


def axis_entries(axis: Axis, attrs: Attrs) -> tuple[int, ...]:
    value: Any = attrs[axis] if isinstance(axis, str) else axis
    return tuple(value) if isinstance(value, tuple | list) else (value,)


def axis_values(operator: Operator, attrs: Attrs) -> list[int]:
    return [entry for axis in used_axes(operator) for entry in axis_entries(axis, attrs)]


def has_axes(operator: Operator, attrs: Attrs, rank: int) -> bool:
    """Whether a common shape of this rank has every axis that is named, and none is named or cut twice."""
    sets = (
        [entry for axis in axis_members(axes) for entry in axis_entries(axis, attrs)] for axes in operator.named_axes
    )
    cut = [entry for runs in operator.runs for entry in axis_entries(runs.cut_axis, attrs)]
    return all(len({axis % rank for axis in axes if -rank <= axis < rank}) == len(axes) for axes in (*sets, cut))


def least_rank(operator: Operator, attrs: Attrs, start: int = 1) -> int | None:
    return next((rank for rank in range(start, MAX_RANK + 1) if has_axes(operator, attrs, rank)), None)


def full_inputs(operator: Operator) -> list[Port]:
    return [port for port in operator.spec.inputs if port.shape in SHAPING_RULES]


def has_full_input(operator: Operator) -> bool:
    """Whether some input can have any shape. If none can, every call is of one element."""
    return bool(full_inputs(operator))


def folded_axes(operator: Operator, rank: int, attrs: Attrs) -> list[tuple[int, ...]]:
    """The axes of each set that the formula reduces, then of its split. No input is smaller than it has to be."""
    call = CallShapes.largest(operator, (2,) * rank, attrs)
    sets = [*operator.reduced_axes, *operator.runs, *([] if operator.split is None else [listed(operator.split)])]
    return [*filter(None, (call.indices(axes.within_runs) for axes in sets))]


def small_shape(operator: Operator, attrs: Attrs | None = None) -> Shape:
    """A common shape of a few elements. Each axis in use is longer than 1, and so is one that a reduction leaves."""
    if not full_inputs(operator):
        return (1,)
    attrs = sample_attrs(operator) | dict(attrs or {})

    def left(rank: int) -> list[int]:
        folded = next(iter(folded_axes(operator, rank, attrs)), ())
        return [axis for axis in range(rank) if axis not in folded]

    rank = least_rank(operator, attrs, 2) or 2
    if not left(rank) and (higher := least_rank(operator, attrs, rank + 1)) and left(higher):
        rank = higher
    shape = [1] * (rank - 2) + [2, 4]
    for axis in axis_values(operator, attrs):
        shape[axis % rank] = max(shape[axis % rank], 2)
    if (kept := left(rank)) and all(shape[axis] == 1 for axis in kept):
        shape[kept[0]] = 3
    return with_even_runs(operator, tuple(shape), attrs)


def sized_shape(operator: Operator, rows: int, length: int, attrs: Attrs | None = None) -> Shape:
    """The small shape with other sizes in its last two axes."""
    small = small_shape(operator, attrs)
    sized = small if len(small) < 2 else (*small[:-2], rows, length)
    return with_even_runs(operator, sized, sample_attrs(operator) | dict(attrs or {}))


def sample_call(
    operator: Operator, common: Shape | None = None, attrs: Attrs | None = None, trailing_rank: int = 1
) -> Call:
    """The call with every port present and as large as its rule allows. In a split, `common` is one half."""
    attrs = sample_attrs(operator) | dict(attrs or {})
    common = small_shape(operator, attrs) if common is None else with_even_runs(operator, common, attrs)
    known = tuple(2 if size == UNKNOWN_SIZE else size for size in common)
    attrs = fitted_attrs(operator.spec, known, attrs, trailing_rank)
    shapes = CallShapes.largest(operator, common, attrs, trailing_rank)
    return Call(shapes.inputs, shapes.outputs, attrs)


def with_inputs(operator: Operator, call: Call, inputs: Mapping[str, Shape], dropping: Collection[str] = ()) -> Call:
    """The call with other inputs of the same common shape. Its reduced inputs and its outputs follow them.

    The reduced inputs in `dropping` leave out the reduced axes.
    """
    shapes = replace(CallShapes.of(operator, call.inputs, call.attrs), inputs=inputs)
    fitted = dict(inputs)
    for name in (name for name in inputs if operator.inputs[name].rule in ROW_RULES):
        if operator.inputs[name].rule in MAYBE_SCALAR_RULES and inputs[name] in ((), (1,)):
            continue
        dropped = shapes.indices(operator.inputs[name].axes) if name in dropping else ()
        sizes = shapes.aligned(name)[: len(shapes.common)]
        fitted[name] = tuple(size for axis, size in enumerate(sizes) if axis not in dropped)
    outputs = replace(shapes, inputs=fitted).outputs
    return Call(fitted, {name: outputs[name] for name in call.outputs}, call.attrs)


def without_optional_inputs(operator: Operator, call: Call) -> Call | None:
    """None if the operator has no optional input, or if the outputs would lose their shape with them."""
    required = [port for port in operator.spec.inputs if not port.optional]
    if len(required) == len(operator.spec.inputs) or not {*required} & {*full_inputs(operator)}:
        return None
    return with_inputs(operator, call, {port.name: call.inputs[port.name] for port in required})


def without_optional_outputs(operator: Operator, call: Call) -> Call | None:
    """None if none can be left out. Where all are optional, the first stays."""
    outputs = operator.spec.outputs
    kept = [port for port in outputs if not port.optional] or outputs[:1]
    return (
        replace(call, outputs={port.name: call.outputs[port.name] for port in kept}) if outputs[len(kept) :] else None
    )


def broadcast_call(operator: Operator, common: Shape | None = None) -> Call | None:
    """A call in which every input that may be smaller than the common shape is; None if none may."""
    call = sample_call(operator, common)
    full = [operator.inputs[port.name] for port in full_inputs(operator)]
    full.sort(
        key=lambda each: (each.port.optional, each.rule is not ShapeRule.SAME, each.rule is not ShapeRule.BROADCAST)
    )
    inputs = dict(call.inputs)
    for name, access in operator.inputs.items():
        if access in full[:1] or operator.spec.is_in_place(name):
            continue
        if access.rule is ShapeRule.BROADCAST:
            inputs[name] = inputs[name][-1:]
        elif access.rule in MAYBE_SCALAR_RULES:
            inputs[name] = (1,)
    return None if inputs == call.inputs else with_inputs(operator, call, inputs)


def wide_trailing_call(operator: Operator, common: Shape | None = None) -> Call | None:
    """A call whose trailing inputs have two dimensions, with one more before them if the axes allow it."""
    if not operator.spans_last_axes:
        return None
    common = small_shape(operator) if common is None else common
    has_room = len(common) == 2 and has_axes(operator, sample_attrs(operator), 3)
    return sample_call(operator, (3,) * has_room + common, trailing_rank=2)


def dropped_axes_call(operator: Operator, common: Shape | None = None) -> Call | None:
    """A call whose reduced inputs leave out the reduced axes; None if it has none."""
    call = sample_call(operator, common)
    dropped = with_inputs(operator, call, call.inputs, dropping=call.inputs)
    return None if dropped == call else dropped


def empty_call(operator: Operator) -> Call | None:
    """A call without rows; None if the operator takes one-element tensors only.

    An output that sums over the rows is not empty even then.
    """
    if not full_inputs(operator):
        return None
    shape = small_shape(operator)
    sets = folded_axes(operator, len(shape), sample_attrs(operator))
    axis = min(range(len(shape)), key=lambda axis: [axis in axes for axes in sets])
    return sample_call(operator, resized(shape, axis, 0))


def empty_axis_call(operator: Operator) -> Call | None:
    """A call that reduces or splits an axis of length 0. A reduction's own output is not empty then."""
    shape = small_shape(operator)
    sets = folded_axes(operator, len(shape), sample_attrs(operator))
    return sample_call(operator, resized(shape, sets[0][-1], 0)) if sets and full_inputs(operator) else None


def unknown_call(operator: Operator, common: Shape) -> Call:
    """What graph mode passes before it knows the sizes of -1, or the rank, and all that inference can then tell."""
    is_ranked = common != UNKNOWN_RANK
    call = sample_call(operator, common if is_ranked else None)
    inputs = {
        name: shape if is_ranked or operator.inputs[name].rule is ShapeRule.SCALAR else UNKNOWN_RANK
        for name, shape in call.inputs.items()
    }
    outputs = dict(call.outputs)
    for name, shape in CallShapes(operator, common, call.inputs, call.attrs).case.outputs.items():
        repeating = (inputs[leaf.value] for leaf in shape.reduced.leaves() if leaf.op == "repeats")
        if shape.like:
            outputs[name] = inputs[shape.like]
        elif shape.reduced == ALL_AXES and not shape.keepdims:
            outputs[name] = ()
        elif not is_ranked or any(UNKNOWN_SIZE in each for each in repeating):
            outputs[name] = UNKNOWN_RANK
    return Call(inputs, outputs, call.attrs)
