"""Autograd for tensor lists. A Function sees only tensors that are its arguments, so the lists pass through it flat."""

from collections.abc import Iterator, Sequence

from opgen.emit.binding.autograd import Autograd, refusal
from opgen.emit.binding.dialects import Python
from opgen.emit.binding.matching import Match, Role
from opgen.emit.binding.meta import common_length, restored_defaults
from opgen.emit.binding.schema import Names, TorchOp, literal
from opgen.emit.binding.statements import assigning, returning
from opgen.emit.unit_tests.python_text import Group, Text, call, lay_out, prefixed
from opgen.spec.model import Port


def describe_list_autograd(op: TorchOp, gradient: Match | str, python: Python) -> Autograd:
    """A `gradient` that is text says why there is none."""
    writer = _Writer(op, gradient if isinstance(gradient, Match) else None, python)
    backward = refusal(op, gradient) if isinstance(gradient, str) else writer.backward(gradient)
    return Autograd(tuple(writer.forward()), tuple(backward), tuple(writer.kernel()))


class _Writer:
    """The Function takes the lists' length and the attrs first. It also returns the new value of each updated list."""

    def __init__(self, op: TorchOp, match: Match | None, python: Python) -> None:
        self._op, self._match, self._python = op, match, python
        self._names = names = Names(op.names)
        self._ctx, self._length, self._flat = map(names.claim, ("ctx", "length", "flat"))
        self._results = {port.name: port.name for port in op.returned}
        self._results |= {port.name: names.claim(f"new_{port.name}") for port in op.updated}
        sources = {each.name for each in match.inputs.values() if each.role is not Role.GRADIENT} if match else set()
        self._saved = [port for port in (*op.inputs, *op.returned) if port.name in sources]
        self._attrs = [attr.name for attr in op.attrs]

    def forward(self) -> Iterator[str]:
        op, ctx, match = self._op, self._ctx, self._match
        yield lay_out(call("def forward", ctx, self._length, *self._attrs, f"*{self._flat}"), 1, ":")
        yield _cutting([port.name for port in op.inputs], self._flat, self._length, op.inputs, 2)
        for port in op.updated:
            yield assigning([self._results[port.name]], call("_each", "_copy", port.name), 2)
        values: dict[str, Text] = {each.name: self._results.get(each.name, each.name) for each in op.parameters}
        yield assigning([port.name for port in op.returned], op.call(f"_OPS.{op.name}", values), 2)
        if match:
            yield from [lay_out(call(f"{ctx}.save_for_backward", *map(_spread, self._saved)), 2)] * bool(self._saved)
            yield lay_out(f"{ctx}.length = {self._length}", 2)
            attrs = dict.fromkeys(f'"{each.name}": {each.name}' for each in match.attrs.values() if each in op.attrs)
            yield from [lay_out(Group(f"{ctx}.attrs = {{", tuple(attrs), "}"), 2)] * bool(attrs)
            constant = [f"*{new}" for name, new in self._results.items() if not match.takes(Role.GRADIENT, name)]
            yield from [lay_out(call(f"{ctx}.mark_non_differentiable", *constant), 2)] * bool(constant)
        yield lay_out(call("return _joined", *self._results.values()), 2)

    def backward(self, match: Match) -> Iterator[str]:
        op, ctx, other, length = self._op, self._ctx, match.backward, f"{self._ctx}.length"
        seeds = {name: self._names.claim(f"grad_{name}") for name in self._results}
        yield lay_out(call("def backward", ctx, f"*{self._flat}"), 1, ":")
        yield lay_out("_check_first_order()", 2)
        yield _cutting(list(seeds.values()), self._flat, length, op.outputs, 2)
        if self._saved:
            yield _cutting([port.name for port in self._saved], f"{ctx}.saved_tensors", length, self._saved, 2)
        if constant := [port for port in op.inputs if port.name not in match.gradients and self._may_be_float(port)]:
            needs = self._names.claim("needs")
            flags = f"{ctx}.needs_input_grad[{1 + len(self._attrs)}:]"
            yield _cutting([needs], flags, length, op.inputs, 2, unpacks=False)
            for port in constant:
                own = f"{needs}[{op.inputs.index(port)}]"
                yield lay_out(call("_check_constant", literal(port.name), f"any({own})" if port.is_list else own), 2)

        results = {port.name: self._names.claim(f"grad_{name}") for name, port in match.gradients.items()}
        values: dict[str, Text] = {}
        for port in other.inputs:
            source = match.inputs[port.name]
            value: Text = seeds[source.name] if source.role is Role.GRADIENT else source.name
            if dtype := match.casts.get(port.name):
                converted = ("_each", "_converted") if port.is_list else ("_converted",)
                value = call(*converted, value, self._python.dtype(dtype))
            if port in other.updated:
                copy = results.get(port.name) or self._names.claim("scratch")
                yield lay_out(prefixed(f"{copy} = ", call("_each", "_copy", value)), 2)
                value = copy
            values[port.name] = value
        for name, attr in match.attrs.items():
            default = self._python.constant(attr.default, attr) if attr.default is not None else ""
            values[name] = f'{ctx}.attrs["{attr.name}"]' if attr in op.attrs else default
        yield assigning(
            [results.get(each.name, "_") for each in other.returned], other.call(f"_OPS.{other.name}", values), 2
        )
        gradients = ["None"] * (1 + len(self._attrs))
        for port in op.inputs:
            given = match.gradients.get(port.name)
            gradients.append(f"*{results[given.name]}" if given else f"*[None] * {length}" if port.is_list else "None")
        yield lay_out(call("return _needed", ctx, *gradients), 2)

    def kernel(self) -> Iterator[str]:
        op, length = self._op, self._length
        yield from restored_defaults(op)
        yield lay_out(Group("if not _needs_grad(", tuple(map(_spread, op.inputs))), 1, ":")
        yield from [lay_out(call("_mark_updated", *map(_spread, op.updated)), 2)] * bool(op.updated)
        yield lay_out("with _BelowAutograd():", 2)
        yield lay_out(op.call(f"return _OPS.{op.name}"), 3)
        yield assigning([length], common_length(op), 1)
        # What the backward operator reads has to outlive the update.
        old = [port for port in op.updated if port in self._saved]
        tensors = (
            prefixed("*", call("_each", "_copy", each.name)) if each in old else _spread(each) for each in op.inputs
        )
        yield assigning([self._flat], call("_Function.apply", length, *self._attrs, *tensors), 1)
        yield _cutting(list(self._results.values()), self._flat, length, op.outputs, 1)
        yield from (lay_out(call("_update_list", port.name, self._results[port.name]), 1) for port in op.updated)
        yield from returning([port.name for port in op.returned], 1)

    def _may_be_float(self, port: Port) -> bool:
        return any(dtype.is_float for dtype in port.dtypes or self._op.operator.spec.dtypes)


def _spread(port: Port) -> str:
    return "*" * port.is_list + port.name


def _cutting(names: list[str], flat: str, length: str, ports: Sequence[Port], depth: int, unpacks: bool = True) -> str:
    counts = (length if port.is_list else "None" for port in ports)
    return assigning(names, call("_cut", flat, *counts), depth, unpacks)
