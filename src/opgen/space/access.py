"""How each input fills a call's common shape."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import reduce

from opgen.errors import InputError
from opgen.language import operations
from opgen.language.axes import ALL_AXES, NO_AXES, RUNS, Axes, listed
from opgen.language.graph import Graph
from opgen.language.parser import parse_axes
from opgen.spec.model import ROW_RULES, SHAPING_RULES, VECTOR_RULES, OpSpec, Port, ShapeRule


@dataclass(frozen=True)
class Access:
    """The input has one value along the axes of `repeats`. A reduction counts it once along those of `constant`.

    They differ for the `scalar_or_` rules, whose one element stands for the whole tensor, vector or set of rows.
    `axes` are those that a vector or a trailing input spans, or that a reduced input lacks.
    A `whole` input spans both halves of a split.
    """

    port: Port
    rule: ShapeRule
    repeats: Axes
    constant: Axes
    axes: Axes = NO_AXES
    whole: bool = False


Accesses = Mapping[str, Access]


def resolve(axes: Axes, inputs: Accesses) -> Axes:
    """The axes as written, with what the inputs' rules say of `axes(port)` and `sum_to(v, port)`."""
    if axes.op == "others":
        return ~resolve(axes.parts[0], inputs)
    if axes.op == "chosen":
        return replace(axes, parts=tuple(resolve(part, inputs) for part in axes.parts))
    if axes.op in ("spans", "repeats"):
        return inputs[axes.value].axes if axes.op == "spans" else inputs[axes.value].repeats
    return axes


def find_accesses(spec: OpSpec, graph: Graph) -> dict[str, Access]:
    """No input is `whole` yet: that follows from what it meets in the formula."""
    _check_shape_is_given(spec)
    written = [node.value for node in graph.nodes if node.op in operations.REDUCTIONS]
    found = {port.name: _access(spec, port, written) for port in spec.inputs if port.shape not in ROW_RULES}
    for port in (port for port in spec.inputs if port.shape in ROW_RULES):
        rows = resolve(_row_axes(spec, port, written), found)
        repeats = rows if port.shape is ShapeRule.REDUCED else rows | Axes("repeats", port.name)
        found[port.name] = Access(port, port.shape, repeats, rows, rows)
    return {port.name: found[port.name] for port in spec.inputs}


def never_constant(inputs: Accesses) -> Axes | None:
    """Axes that every input which could widen the common shape repeats along. Their size is 1, so they do not count."""
    shaping = [access for access in inputs.values() if access.rule in SHAPING_RULES]
    if any(access.rule is not ShapeRule.BROADCAST or access.whole for access in shaping) or not shaping:
        return None
    return reduce(Axes.__and__, (access.repeats for access in shaping))


def _check_shape_is_given(spec: OpSpec) -> None:
    if not any(port.shape in SHAPING_RULES for port in spec.inputs):
        for port in (port for port in spec.inputs if port.shape is not ShapeRule.SCALAR):
            kind = "vector" if port.shape in VECTOR_RULES else f"{port.shape} input"
            message = f"no input gives the axis that the {kind} '{port.name}' lies along"
            raise InputError(message, port.position, "give one input the shape 'same'")
        for attr in spec.shape_inputs:
            raise InputError(f"no input has the sizes of '{attr.name}'", attr.position, "give one the shape 'same'")


def _access(spec: OpSpec, port: Port, written: list[Axes]) -> Access:
    rule, own = spec.shape_rule(port), Axes("repeats", port.name)
    if rule in VECTOR_RULES:
        along = listed(_vector_axis(written) if port.axis is None else port.axis)
        return Access(port, rule, ~along if rule is ShapeRule.VECTOR else ~along | own, ~along, along)
    if rule is ShapeRule.TRAILING:
        # An absent input spans nothing, so an optional one need not have the last axis.
        repeats = own if port.optional else ~Axes("spans", port.name)
        return Access(port, rule, repeats, repeats, ~repeats)
    repeats = {ShapeRule.SAME: NO_AXES, ShapeRule.SCALAR: ALL_AXES}.get(rule, own)
    return Access(port, rule, repeats, NO_AXES if rule is ShapeRule.SCALAR_OR_SAME else repeats)


def _vector_axis(written: list[Axes]) -> int | str:
    """The one axis that the first such reduction reduces, cuts or leaves, else the last."""
    singles = (side.cut_axis if side.op in RUNS else side.single for axes in written for side in (axes, ~axes))
    return next((axis for axis in singles if axis is not None), -1)


def _row_axes(spec: OpSpec, port: Port, written: list[Axes]) -> Axes:
    if port.axis is not None:
        return parse_axes(spec, str(port.axis), port.position)
    spanning = [each.name for each in spec.inputs if each.shape is ShapeRule.TRAILING and not each.optional]
    given = [axes for axes in written if axes != ALL_AXES and axes.op != "repeats"]
    last = [*(Axes("last", attr.name) for attr in spec.shape_inputs), *(Axes("spans", name) for name in spanning)]
    candidates = [*given, *last, *(axes for axes in written if axes == ALL_AXES)]
    if not candidates:
        message = f"the formula reduces no rows, so nothing says which axes the reduced input '{port.name}' lacks"
        raise InputError(message, port.position, "name them, as in 'axis: -1'")
    return candidates[0]
