"""The input that takes a tensor of a forward output's shape: its gradient, or its saved value."""

from collections.abc import Iterator
from dataclasses import replace

from opgen.derive.shapes import is_spelt
from opgen.errors import InputError
from opgen.language.axes import ALL_AXES, NO_AXES, Axes, axes_text, listed
from opgen.space.operator import Operator
from opgen.space.outputs import OutputShape
from opgen.spec.model import ROW_RULES, VECTOR_RULES, Axis, Port, ShapeRule


def passed_back(operator: Operator, output: Port, may_be_expanded: bool = False) -> Port:
    rule, axis = _rule(operator, output.name, may_be_expanded)
    sets = (shape.reduced for shape in _shapes(operator, output.name))
    if rule is ShapeRule.BROADCAST and not all(axes.within_runs.equals(axes.between_runs) for axes in sets):
        message = f"no input rule takes a tensor of the shape of '{output.name}', which has runs in some calls or axes"
        raise InputError(message, output.position, "give it one value for each run and no more axes, or all elements")
    return replace(output, shape=rule, axis=axis, keepdims=True, sets_keepdims=False)


def rule_notes(operator: Operator, output: str, port: Port) -> Iterator[str]:
    """What a caller has to do where the port does not take the output's own shape."""
    shapes = _shapes(operator, output)
    if port.shape is ShapeRule.SAME and shapes[0].reduced != NO_AXES:
        yield f"pass '{port.name}' expanded along the reduced axis, to the inputs' shape, or derive with --wrt"
    elif port.shape is ShapeRule.BROADCAST and not all(_broadcasts(operator, shape) for shape in shapes):
        yield f"pass '{port.name}' with its reduced axes kept, at size 1: no input rule takes all shapes of '{output}'"


def _shapes(operator: Operator, output: str) -> list[OutputShape]:
    return list(dict.fromkeys(case.outputs[output] for case in operator.cases))


def _rule(operator: Operator, output: str, may_be_expanded: bool) -> tuple[ShapeRule, Axis | None]:
    shapes = _shapes(operator, output)
    shape, rules = shapes[0], {port.shape for port in operator.spec.inputs}
    if rules == {ShapeRule.SCALAR} or all(each.reduced == ALL_AXES for each in shapes):
        return ShapeRule.SCALAR, None
    if not all(each.reduced.equals(shape.reduced) for each in shapes):
        rows = [each.reduced for each in shapes if each.reduced != ALL_AXES]
        if all(map(rows[0].equals, rows)) and not all(_broadcasts(operator, each) for each in shapes):
            return _row_rule(operator, rows[0], ShapeRule.SCALAR_OR_REDUCED)
        return ShapeRule.BROADCAST, None
    if shape.reduced == NO_AXES or may_be_expanded:
        return ShapeRule.BROADCAST if may_be_expanded and shape.keepdims else ShapeRule.SAME, None
    if shape.like and (like := operator.inputs[shape.like]).rule in VECTOR_RULES and not like.port.optional:
        return like.rule, like.axes.single
    return _row_rule(operator, shape.reduced, ShapeRule.REDUCED)


def _row_rule(operator: Operator, rows: Axes, rule: ShapeRule) -> tuple[ShapeRule, Axis | None]:
    for axes in filter(rows.equals, _named_sets(operator, rows)):
        return rule, axes_text(axes) if axes.single is None else axes.single
    return ShapeRule.BROADCAST, None


def _named_sets(operator: Operator, axes: Axes) -> Iterator[Axes]:
    """Sets that a port's `axis` can name, and that may equal `axes`."""
    yield from filter(is_spelt, (axes, *operator.reduced_axes))
    numbers = {axis for leaf in axes.leaves() if leaf.op == "listed" for axis in leaf.value if isinstance(axis, int)}
    # Numbers of both signs may name one axis twice.
    if len({number < 0 for number in numbers}) == 1:
        yield listed(*sorted(numbers))


def _broadcasts(operator: Operator, shape: OutputShape) -> bool:
    """Whether broadcasting puts the output's axes in their places."""
    if shape.like:
        return operator.inputs[shape.like].rule not in (*VECTOR_RULES, *ROW_RULES)
    return shape.keepdims is True or shape.reduced in (NO_AXES, ALL_AXES)
