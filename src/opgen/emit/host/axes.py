"""Sets of axes as host C++, where `common`, `inputs` and `attrs` describe the call."""

from opgen.emit import cpp
from opgen.identifiers import Identifiers, stem
from opgen.language.axes import ALL_AXES, NO_AXES, Axes
from opgen.space.operator import Operator
from opgen.spec.model import MAYBE_SCALAR_RULES, Axis

_OPERATORS = {"both": " & ", "any": " | "}


def axis_text(axis: Axis) -> str:
    return f"attrs.{cpp.attr_field(axis)}" if isinstance(axis, str) else str(axis)


def cut_text(runs: Axes, shape: str = "common") -> str:
    """Blocks or groups as an AxisCut."""
    return f"Into{runs.op.capitalize()}({shape}, {', '.join(map(axis_text, runs.value))})"


def cut_shape_text(operator: Operator) -> str:
    return f"CutShape(common, {cpp.braces(map(cut_text, operator.runs))})"


def count_text(operator: Operator, axes: Axes) -> str:
    """The elements along these axes."""
    if not axes.runs:
        return f"Product(common, {axes_text(operator, axes)})"
    return f"{cut_shape_text(operator)}.Count({_both_parts(operator, axes)})"


def walked_text(operator: Operator, axes: Axes) -> str:
    """As axes of the shape that the sweeps walk: `cut.shape` if the operator has blocks or groups, else `common`."""
    if not operator.runs or axes in (NO_AXES, ALL_AXES):
        return axes_text(operator, axes)
    return f"cut.Of({_both_parts(operator, axes)})" if axes.runs else f"cut.AllOf({axes_text(operator, axes)})"


def _both_parts(operator: Operator, axes: Axes) -> str:
    return f"{axes_text(operator, axes.between_runs)}, {axes_text(operator, axes.within_runs)}"


def axes_text(operator: Operator, axes: Axes, is_operand: bool = False) -> str:
    axes = axes.between_runs
    if axes.op == "others":
        return "~" + axes_text(operator, axes.parts[0], is_operand=True)
    if axes.op == "chosen":
        first, second = (axes_text(operator, part) for part in axes.parts)
        return f"({_has_value(*axes.value)} ? {first} : {second})"
    if axes.op not in _OPERATORS:
        return _leaf(operator, axes)
    if not axes.parts:
        return "ALL_AXES" if axes == ALL_AXES else "NO_AXES"
    text = _OPERATORS[axes.op].join(axes_text(operator, part, is_operand=True) for part in axes.parts)
    return f"({text})" if is_operand else text


def with_named_axes(operator: Operator, code: str) -> str:
    """The statements, after a variable for the axes of each trailing input that they would work out more than once."""
    names = Identifiers()
    for name in operator.inputs:
        call, variable = _leaf(operator, Axes("spans", name)), names.name(name, f"{stem(name)}Axes")
        if code.count(call) > 1 and not operator.inputs[name].port.optional:
            code = f"const Axes {variable} = {call};\n{code.replace(call, variable)}"
    return code


def list_text(axes: Axes) -> str:
    """The axes that a `listed`, `attr` or `from` set names, as a std::vector."""
    if axes.op == "attr":
        return axis_text(axes.value)
    return cpp.braces(map(axis_text, axes.value if axes.op == "listed" else [axes.value]))


def _has_value(attr: str, value: int | str) -> str:
    if isinstance(value, str):
        return f"std::strcmp({axis_text(attr)}, {cpp.literal(value)}) == 0"
    return axis_text(attr) + f" == {cpp.literal(value)}" * (value is not True)


def _leaf(operator: Operator, axes: Axes) -> str:
    if axes.single is not None:
        return f"OneAxis(common, {axis_text(axes.single)})"
    if axes.op == "attr" and (flag := operator.spec.attr(axes.value).noop_if_empty):
        is_noop = (f"{axis_text(flag)} && " if isinstance(flag, str) else "") + f"{list_text(axes)}.empty()"
        return f"({is_noop} ? NO_AXES : ListedAxes(common, {list_text(axes)}))"
    if axes.op in ("listed", "attr"):
        return f"ListedAxes(common, {list_text(axes)})"
    if axes.op == "last":
        return f"AxesFrom(common, -static_cast<int64_t>({axis_text(axes.value)}.size()))"
    if axes.op == "from":
        return f"AxesFrom(common, {axis_text(axes.value)})"
    shape = f"inputs[{list(operator.inputs).index(axes.value)}]"
    if axes.op == "spans":
        return f"SpannedAxes(common, *{shape})"
    if operator.inputs[axes.value].rule in MAYBE_SCALAR_RULES:
        return f"AllIfOneElement({shape})"
    return f"RepeatedAxes(common, {shape})"
