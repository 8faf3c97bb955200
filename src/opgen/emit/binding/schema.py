"""An operator as PyTorch declares it: its parameters, in a schema and in a Python signature."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from opgen.dtypes import BY_CODE
from opgen.emit.aclnn.interface import Interface
from opgen.emit.unit_tests import python_text
from opgen.emit.unit_tests.python_text import Group, Text
from opgen.space.operator import Operator
from opgen.spec.model import Attr, AttrType, AttrValue, Port

_TYPES = {AttrType.FLOAT: "float", AttrType.BOOL: "bool", AttrType.STRING: "str"}
_PYTHON_TYPES: dict[AttrType, type] = {AttrType.FLOAT: float, AttrType.BOOL: bool, AttrType.STRING: str}
_PLAIN_TEXT = re.compile(r"[\w +.-]*", re.ASCII)


@dataclass(frozen=True)
class Parameter:
    """`source` is an input, an attr, or the optional output that this flag asks for."""

    name: str
    source: Port | Attr
    schema_type: str
    annotation: str
    default: Text | None
    keyword_only: bool = False

    @property
    def stands_for_default(self) -> bool:
        """Whether None is passed in place of a default that a schema cannot spell."""
        return isinstance(self.source, Attr) and self.default == "None"


@dataclass(frozen=True)
class TorchOp:
    """It has those of the operator's ports and attrs that a caller can pass or get. `outputs` has updated ones too."""

    name: str
    operator: Operator
    inputs: tuple[Port, ...]
    attrs: tuple[Attr, ...]
    outputs: tuple[Port, ...]

    @classmethod
    def of(cls, name: str, operator: Operator, api: Interface | None = None) -> "TorchOp":
        """With `api`, it has what that takes, in the spec's order."""
        spec = api.exposed.spec if api else operator.spec
        attrs = tuple(each.attr for each in api.main.attrs) if api else spec.attrs
        # The API reads such a dtype off an output, which the caller has no other way to choose.
        attrs += tuple(
            attr for attr in spec.typing_attrs if attr not in attrs and spec.following(attr.name)[0] not in spec.inputs
        )
        # The API may pass another value than the default for an attr that it lacks.
        operator = replace(operator, spec=replace(operator.spec, attrs=spec.attrs))
        return cls(name, operator, spec.inputs, attrs, spec.outputs)

    @property
    def returned(self) -> tuple[Port, ...]:
        """`torch.compile` cannot trace an operator that returns what it updates."""
        return tuple(port for port in self.outputs if not self.operator.spec.is_in_place(port.name))

    @property
    def updated(self) -> tuple[Port, ...]:
        return tuple(port for port in self.inputs if self.operator.spec.is_in_place(port.name))

    def list_shape(self, output: Port) -> str:
        """What each tensor of an output list has: its input's `sizes`, as many `ones`, or `none`."""
        shape = self.operator.cases[0].outputs[output.name]
        return "sizes" if not self.operator.reduced_axes else "ones" if shape.keepdims else "none"

    @property
    def result_annotation(self) -> str:
        return "list[Tensor]" if self.operator.spec.has_lists else "Tensor"

    @property
    def names(self) -> list[str]:
        return [each.name for each in self.parameters] + [port.name for port in self.returned]

    @cached_property
    def flags(self) -> dict[str, str]:
        """The parameter that asks for each optional output."""
        names = Names([port.name for port in self.inputs + self.outputs] + [attr.name for attr in self.attrs])
        return {port.name: names.claim(f"with_{port.name}") for port in self.outputs if port.optional}

    @cached_property
    def parameters(self) -> tuple[Parameter, ...]:
        inputs = self.operator.spec.with_host_inputs(self._tensors(), _attr_parameter)
        return (*_with_trailing_defaults(inputs), *self._attrs(inputs[-1]), *self._flags())

    @property
    def schema(self) -> str:
        arguments = self._with_star(
            [f"{each.schema_type} {each.name}{_assigned(each.default)}" for each in self.parameters]
        )
        kind = "Tensor[]" if self.operator.spec.has_lists else "Tensor"
        results = ", ".join(f"{kind} {port.name}" for port in self.returned)
        returns = kind if len(self.returned) == 1 else f"({results})"
        return f"{self.name}(\n    " + ",\n    ".join(map(str, arguments)) + f"\n) -> {returns}"

    def signature(self, opening: str, annotated: bool = False) -> Group:
        """`opening` is what comes before the bracket, as in `def relu`."""

        def declared(each: Parameter) -> Text:
            name = f"{each.name}: {each.annotation}" if annotated else each.name
            equals = " = " if annotated else "="
            return name if each.default is None else python_text.prefixed(name + equals, _immutable(each.default))

        result = {0: "None", 1: self.result_annotation}.get(len(self.returned), "tuple")
        closing = f") -> {result}" if annotated else ")"
        return Group(f"{opening}(", self._with_star(list(map(declared, self.parameters))), closing)

    def call(self, function: str, values: dict[str, Text] | None = None) -> Group:
        """Passes `values`, which are keyed by parameter, or else the variables of the parameters' names."""
        arguments: list[Text] = []
        for index, each in enumerate(self.parameters):
            if value := each.name if values is None else values.get(each.name):
                by_name = each.keyword_only or len(arguments) < index
                arguments.append(python_text.prefixed(f"{each.name}=" * by_name, value))
        return python_text.call(function, *arguments)

    def _with_star(self, items: list[Text]) -> tuple[Text, ...]:
        positional = sum(not each.keyword_only for each in self.parameters)
        return (*items[:positional], *["*"] * (positional < len(items)), *items[positional:])

    def _tensors(self) -> Iterator[Parameter]:
        for index, port in enumerate(self.inputs):
            if port.optional:
                yield Parameter(port.name, port, "Tensor?", "Optional[Tensor]", "None")
            else:
                annotation = "Sequence[Tensor]" if port.is_list else "Tensor"
                alias = f"(a{index}!)" * (port in self.updated)
                yield Parameter(port.name, port, f"Tensor{alias}" + "[]" * port.is_list, annotation, None)

    def _attrs(self, last_input: Parameter) -> Iterator[Parameter]:
        """A required parameter that follows one with a default can only be passed by name."""
        follows_default, by_name = last_input.default is not None, False
        for attr in (attr for attr in self.attrs if not attr.is_input):
            by_name |= follows_default and attr.default is None
            follows_default |= attr.default is not None
            yield _attr_parameter(attr, by_name)

    def _flags(self) -> Iterator[Parameter]:
        for port in (port for port in self.outputs if port.optional):
            yield Parameter(self.flags[port.name], port, "bool", "bool", "True", keyword_only=True)


def _attr_parameter(attr: Attr, by_name: bool = False) -> Parameter:
    entry = kind = annotation = _TYPES.get(attr.type, "int")
    if attr.is_sequence:
        # As in PyTorch's own reductions, `int[1]` also takes one bare axis.
        kind, annotation = "int[1]" if attr.type is AttrType.AXES else f"{entry}[]", f"Sequence[{entry}]"
    if attr.dtypes:
        kind, annotation = "ScalarType", "torch.dtype"
    default = None if attr.default is None else attr_value(attr, attr.default)
    if attr.default is not None and (attr.dtypes or not _can_be_spelt(attr.default)):
        kind, annotation, default = f"{kind}?", f"Optional[{annotation}]", "None"
    return Parameter(attr.name, attr, kind, annotation, default, by_name)


def _with_trailing_defaults(inputs: Sequence[Parameter]) -> Iterator[Parameter]:
    for index, each in enumerate(inputs):
        yield each if all(later.default for later in inputs[index:]) else replace(each, default=None)


class Names:
    """Hands out identifiers that differ from the user's names and from each other."""

    def __init__(self, taken: list[str]) -> None:
        self._taken = set(taken)

    def claim(self, wanted: str) -> str:
        name, number = wanted, 1
        while name in self._taken:
            number += 1
            name = f"{wanted}{number}"
        self._taken.add(name)
        return name


def attr_value(attr: Attr, value: AttrValue) -> Text:
    """As Python. For a list attr, `value` is the list or one entry."""
    if isinstance(value, tuple):
        return Group("[", tuple(attr_value(attr, entry) for entry in value), "]")
    if attr.dtypes:
        return f"torch.{BY_CODE[int(value)].names.array}"
    return literal(_PYTHON_TYPES.get(attr.type, int)(value))


def literal(value: object) -> Text:
    # No port or attr is named `float`, which C++ reserves.
    return f'float("{value}")' if isinstance(value, float) and not math.isfinite(value) else python_text.literal(value)


def _can_be_spelt(value: AttrValue) -> bool:
    if isinstance(value, tuple):
        return all(map(_can_be_spelt, value))
    return bool(_PLAIN_TEXT.fullmatch(value)) if isinstance(value, str) else math.isfinite(value) and value != -(2**63)


def _assigned(default: Text | None) -> str:
    return "" if default is None else f"={default}"


def _immutable(value: Text) -> Text:
    if isinstance(value, str):
        return value
    return f"({value.items[0]},)" if len(value.items) == 1 else Group("(", value.items)
