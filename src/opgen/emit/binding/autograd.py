"""The Python that puts an operator into PyTorch's graph, and calls its backward operator."""

from collections.abc import Iterator
from dataclasses import dataclass

from opgen.emit.binding.dialects import Python
from opgen.emit.binding.matching import Match, Role, Source
from opgen.emit.binding.meta import restored_defaults
from opgen.emit.binding.schema import Names, TorchOp, literal
from opgen.emit.binding.shapes import Shapes
from opgen.emit.binding.statements import assigning, returning
from opgen.emit.unit_tests.python_text import INDENT, Group, Text, call, lay_out, prefixed
from opgen.language.axes import ALL_AXES, NO_AXES
from opgen.space.outputs import OutputShape
from opgen.spec.model import SHAPING_RULES, Port, ShapeRule


@dataclass(frozen=True)
class Autograd:
    """The two methods of a `torch.autograd.Function`, and the body of the kernel that applies it."""

    forward: tuple[str, ...]
    backward: tuple[str, ...]
    kernel: tuple[str, ...]


def describe_autograd(op: TorchOp, gradient: Match | str, python: Python) -> Autograd:
    """A `gradient` that is text says why there is none."""
    writer = _Writer(op, gradient if isinstance(gradient, Match) else None, python)
    backward = refusal(op, gradient) if isinstance(gradient, str) else writer.backward(gradient)
    # The backward method decides which shapes the forward one has to keep.
    backward_lines = tuple(backward)
    return Autograd(tuple(writer.forward()), backward_lines, tuple(writer.kernel()))


def refusal(op: TorchOp, reason: str) -> Iterator[str]:
    yield f"{INDENT}def backward(ctx, *gradients):"
    yield lay_out(call("raise RuntimeError", literal(f"{op.name} has no gradient: {reason}")), 2)


class _Writer:
    """The Function leaves its arguments as they are, and also returns the new value of each updated port."""

    def __init__(self, op: TorchOp, match: Match | None, python: Python) -> None:
        self._op, self._match, self._python = op, match, python
        self._names = names = Names(op.names)
        self._ctx = names.claim("ctx")
        self._results = {port.name: port.name for port in op.returned}
        self._results |= {port.name: names.claim(f"new_{port.name}") for port in op.updated}
        sources = match.inputs.values() if match else ()
        self._saved = list(dict.fromkeys(each.name for each in sources if each.role is not Role.GRADIENT))
        self._shapes = Shapes(op, python, names)
        self._kept_shapes: dict[str, Text] = {}

    def forward(self) -> Iterator[str]:
        op, ctx, match = self._op, self._ctx, self._match
        yield lay_out(call("def forward", ctx, *(each.name for each in op.parameters)), 1, ":")
        yield from (lay_out(f"{self._results[port.name]} = {port.name}.clone()", 2) for port in op.updated)
        values: dict[str, Text] = {each.name: self._results.get(each.name, each.name) for each in op.parameters}
        values |= {op.flags[name]: "True" for name in self._forced()}
        yield assigning([port.name for port in op.returned], op.call(f"_OPS.{op.name}", values), 2)
        if match:
            yield from [lay_out(call(f"{ctx}.save_for_backward", *self._saved), 2)] * bool(self._saved)
            attrs = dict.fromkeys(attr.name for attr in match.attrs.values() if attr in op.attrs)
            yield from self._keeping("attrs", {name: name for name in attrs})
            yield from self._shapes.take_statements(depth=2)
            yield from self._keeping("shapes", self._kept_shapes)
            constant = [port for port in op.outputs if not match.takes(Role.GRADIENT, port.name)]
            marked: list[Text] = [self._results[port.name] for port in constant if not port.optional]
            if optional := [port.name for port in constant if port.optional]:
                marked.append(call("*_present", *optional))
            yield from [lay_out(call(f"{ctx}.mark_non_differentiable", *marked), 2)] * bool(marked)
        yield from returning(list(self._results.values()), 2)

    def backward(self, match: Match) -> Iterator[str]:
        op, ctx, other = self._op, self._ctx, match.backward
        seeds = {name: self._names.claim(f"grad_{name}") for name in self._results}
        yield lay_out(call("def backward", ctx, *seeds.values()), 1, ":")
        yield lay_out("_check_first_order()", 2)
        if self._saved:
            yield assigning(self._saved, f"{ctx}.saved_tensors", 2, unpacks=True)
        inputs = op.parameters[: len(op.inputs) + len(op.operator.spec.host_inputs)]
        needs = {each.name: f"{ctx}.needs_input_grad[{index}]" for index, each in enumerate(inputs)}
        for port in (port for port in op.inputs if port.name not in match.gradients):
            if any(dtype.is_float for dtype in port.dtypes or op.operator.spec.dtypes):
                yield lay_out(call("_check_constant", literal(port.name), needs[port.name]), 2)

        wanted = {port.name: name for name, port in match.gradients.items()}
        results = {port.name: self._names.claim(f"grad_{wanted[port.name]}") for port in match.gradients.values()}
        values: dict[str, Text] = {}
        for port in other.inputs:
            source = match.inputs.get(port.name)
            values[port.name] = self._passed(match, port, source, seeds) if source else "None"
            if port in other.updated:
                copy = results.get(port.name) or self._names.claim("scratch")
                yield lay_out(prefixed(f"{copy} = ", call("_copy", values[port.name])), 2)
                values[port.name] = copy
        for name, attr in match.attrs.items():
            values[name] = f'{ctx}.attrs["{attr.name}"]' if attr in op.attrs else self._shapes.attr(attr.name)
        values |= {flag: needs[wanted[name]] if name in wanted else "False" for name, flag in other.flags.items()}
        targets = [results.get(port.name, "_") for port in other.returned]
        yield assigning(targets, other.call(f"_OPS.{other.name}", values), 2)
        gradients = [results[match.gradients[name].name] if name in match.gradients else "None" for name in needs]
        yield lay_out(call("return _needed", ctx, *gradients), 2)

    def kernel(self) -> Iterator[str]:
        op = self._op
        yield from restored_defaults(op)
        tensors = tuple(port.name for port in op.inputs)
        yield lay_out(Group("if not _needs_grad(", tensors), 1, ":")
        yield from [lay_out(call("_mark_updated", *(port.name for port in op.updated)), 2)] * bool(op.updated)
        yield lay_out("with _BelowAutograd():", 2)
        yield lay_out(op.call(f"return _OPS.{op.name}"), 3)

        # What the backward operator reads has to outlive the update.
        old = [port.name for port in op.updated if port.name in self._saved]
        applied = call("_Function.apply", *(each.name + ".clone()" * (each.name in old) for each in op.parameters))
        if not op.updated and not self._forced():
            yield lay_out(prefixed("return ", applied), 1)
            return
        yield assigning(list(self._results.values()), applied, 1)
        for port in op.updated:
            is_state = op.operator.inputs[port.name].rule is not ShapeRule.SAME
            new = self._results[port.name]
            yield lay_out(call("_update_state", port.name, new) if is_state else call(f"{port.name}.copy_", new), 1)
        for name in self._forced():
            yield from (lay_out(f"if not {op.flags[name]}:", 1), lay_out(f"{name} = None", 2))
        yield from returning([port.name for port in op.returned], 1)

    def _forced(self) -> list[str]:
        """The optional outputs that the backward operator cannot do without."""
        match, roles = self._match, (Role.OUTPUT, Role.GRADIENT)
        return [
            name
            for name in self._op.flags
            if match and any(not port.optional for role in roles for port in match.takes(role, name))
        ]

    def _keeping(self, field: str, values: dict[str, Text]) -> Iterator[str]:
        if values:
            entries = tuple(prefixed(f'"{key}": ', value) for key, value in values.items())
            yield lay_out(Group(f"{self._ctx}.{field} = {{", entries, "}"), 2)

    def _passed(self, match: Match, port: Port, source: Source, seeds: dict[str, str]) -> Text:
        """The tensor, in the shape and dtype that the backward operator's port takes."""
        value: Text = seeds[source.name] if source.role is Role.GRADIENT else source.name
        rule = match.backward.operator.inputs[port.name].rule
        is_output = source.role is not Role.INPUT
        shapes = [case.outputs[source.name] for case in self._op.operator.cases if is_output]
        lines_up = _broadcasts if rule is ShapeRule.BROADCAST else _is_full
        if rule in SHAPING_RULES and not all(map(lines_up, shapes)):
            views = {"kept": self._shapes.kept}
            views |= {} if rule is ShapeRule.BROADCAST else {"expanded": self._shapes.expanded}
            for word, describe in views.items():
                key = f"{source.name} {word}"
                self._kept_shapes[key] = self._kept_shapes.get(key) or describe(source.name)
            value = call("_spread", value, *(f'{self._ctx}.shapes["{source.name} {word}"]' for word in views))
        if dtype := match.casts.get(port.name):
            value = call("_converted", value, self._python.dtype(dtype))
        return value


def _is_full(shape: OutputShape) -> bool:
    return shape.reduced == NO_AXES


def _broadcasts(shape: OutputShape) -> bool:
    """Whether broadcasting puts the output's axes in their places."""
    return _is_full(shape) or (not shape.like and (shape.keepdims is True or shape.reduced == ALL_AXES))
