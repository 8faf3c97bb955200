"""The shapes of a call as C++. CANN's macros do for an elementwise operator; any other asks its rules."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from opgen.emit.aclnn.interface import Interface, describe_interface
from opgen.emit.aclnn.signature import Function, TensorParameter
from opgen.emit.aclnn.statements import FAIL, if_present, require
from opgen.emit.cpp import braces
from opgen.emit.host.shapes import describe_shapes
from opgen.language.axes import NO_AXES
from opgen.space.operator import Operator
from opgen.spec.model import AclnnMode, ShapeRule


@dataclass(frozen=True)
class CallShapes:
    """After the `statements`, `outputs` has C++ for each output's shape, by its port's name."""

    statements: list[str]
    outputs: Mapping[str, str]


def elementwise_rule(operator: Operator, api: Interface) -> ShapeRule | None:
    """The rule that all inputs have, if it alone gives the shape of every output."""
    shapes = [shape for case in operator.cases for shape in case.outputs.values()]
    names_axes = operator.named_axes or operator.spec.host_inputs
    if names_axes or any(shape.like or shape.reduced != NO_AXES for shape in shapes):
        return None
    rules = {access.rule for access in operator.inputs.values()}
    required = sum(not tensor.optional for tensor in api.main.inputs)
    is_simple = rules == {ShapeRule.SAME} or (rules == {ShapeRule.BROADCAST} and required > 1)
    return rules.pop() if is_simple else None


def renames_operands(operator: Operator) -> bool:
    """Whether the API asks the rules, and has another name for something that their refusals name."""
    if operator.spec.aclnn.mode is not AclnnMode.FULL or operator.spec.has_lists:
        return False
    api = describe_interface(operator)
    return elementwise_rule(operator, api) is None and any(_own_names(operator, api, each) for each in api.functions)


def _own_names(operator: Operator, api: Interface, function: Function) -> dict[str, str]:
    """By their members of the rules' `Names`, the names that differ from the definition's."""
    if function is api.complete or operator.spec.aclnn.mode is not AclnnMode.FULL:
        return {}
    passed, declared = api.passed_by(function), api.names_in(api.complete)
    operands = ((name, member, passed[declared[name]]) for name, member in describe_shapes(operator).named.items())
    return {member: each.name for name, member, each in operands if not isinstance(each, str) and each.name != name}


def call_shapes(operator: Operator, api: Interface, function: Function, namespace: str) -> CallShapes:
    """For one of the API's functions, or for the l0 function, which is the interface's `complete`."""
    rule, outputs = elementwise_rule(operator, api), [port.name for port in operator.spec.outputs]
    first, *others = sorted(function.inputs, key=lambda each: (each.optional, function.parameters.index(each)))
    if rule is ShapeRule.SAME:
        return CallShapes([], dict.fromkeys(outputs, f"{first.name}->GetViewShape()"))
    if rule is ShapeRule.BROADCAST:
        return CallShapes(_broadcast(first, others, api.shape_variable), dict.fromkeys(outputs, api.shape_variable))
    shapes = {name: f"outputShapes[{index}]" for index, name in enumerate(outputs)}
    return CallShapes(_ask_the_rules(operator, api, function, namespace), shapes)


def shape_checks(operator: Operator, api: Interface, function: Function, namespace: str) -> list[str]:
    if elementwise_rule(operator, api) is ShapeRule.SAME:
        first, *others = sorted(function.tensors, key=lambda each: each.optional or not each.input)
        checks = (if_present(t, [f"OP_CHECK_SHAPE_NOT_EQUAL({t.name}, {first.name}, {FAIL});"]) for t in others)
        return [line for lines in checks for line in lines]
    shapes = call_shapes(operator, api, function, namespace)
    lines = list(shapes.statements)
    for tensor in function.outputs:
        assert tensor.output is not None
        expected = shapes.outputs[tensor.output.name]
        lines += if_present(
            tensor, [f"OP_CHECK_SHAPE_NOT_EQUAL_WITH_EXPECTED_SIZE({tensor.name}, {expected}, {FAIL});"]
        )
    return lines


def _broadcast(first: TensorParameter, others: Sequence[TensorParameter], shape: str) -> list[str]:
    second, *rest = others
    lines = [
        f"op::Shape {shape};",
        f"OP_CHECK_BROADCAST_AND_INFER_SHAPE({first.name}, {second.name}, {shape}, {FAIL});",
    ]
    for tensor in rest:
        check = f"OP_CHECK_BROADCAST_WITH_SHAPE({tensor.name}, {shape}, {FAIL});"
        widen = f"op::BroadcastInferShape({tensor.name}->GetViewShape(), op::Shape({shape}), {shape});"
        lines += if_present(tensor, [check, widen])
    return lines


def _ask_the_rules(operator: Operator, api: Interface, function: Function, namespace: str) -> list[str]:
    passed = api.passed_by(function)
    pointers = []
    for tensor in (passed[each.name] for each in api.complete.inputs):
        if not isinstance(tensor, TensorParameter):
            pointers.append("nullptr")
        else:
            pointers.append(
                f"{tensor.name} == nullptr ? nullptr : " * tensor.optional + f"&{tensor.name}->GetViewShape()"
            )
    # One that the function does not have keeps its default, unless the API passes another.
    read = set(re.findall(r"attrs\.(\w+)", str(describe_shapes(operator))))
    names = _own_names(operator, api, function)
    arguments = ", ".join(["inputShapes", *["attrs"] * bool(read), "outputShapes", *[api.names_variable] * bool(names)])
    values = {each.field: each.name if function is api.complete else each.value for each in function.attrs}
    for each in (each for each in api.complete.attrs if each.field not in values):
        if each.attr.default is not operator.spec.attr(each.attr.name).default:
            values[each.field] = str(passed[each.name])
    return [
        f"const op::Shape* const inputShapes[] = {braces(pointers)};",
        *[f"{namespace}::Attrs attrs;"] * bool(read),
        *(f"attrs.{field} = {value};" for field, value in values.items() if field in read),
        *[f"{namespace}::Names {api.names_variable};"] * bool(names),
        *(f'{api.names_variable}.{member} = "{name}";' for member, name in names.items()),
        f"op::Shape outputShapes[{namespace}::OUTPUT_COUNT];",
        f"const std::string reason = {namespace}::ResolveShapes({arguments});",
        require("reason.empty()", ("%s", "reason.c_str()")),
    ]
