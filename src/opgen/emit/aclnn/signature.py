"""One function of an aclnn API, and its parameters."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from opgen.dtypes import DType
from opgen.emit.cpp import attr_field, attr_kind, attr_type
from opgen.spec.model import Attr, AttrType, Port

_SCALAR_READERS = {
    AttrType.FLOAT: ("ToFloat", DType.FLOAT32),
    AttrType.BOOL: ("ToBool", DType.BOOL),
    AttrType.INT: ("ToInt64", DType.INT64),
    AttrType.AXIS: ("ToInt64", DType.INT64),
}


class Passing(StrEnum):
    """How an attr crosses the C interface."""

    VALUE = "value"
    SCALAR = "scalar"
    ARRAY = "array"
    STRING = "string"


def value_type(attr: Attr) -> str:
    """The attr's type as a parameter of the l0 function."""
    return f"const {attr_type(attr)}&" if attr.is_sequence else attr_type(attr)


@dataclass(frozen=True)
class TensorParameter:
    """`input` and `output` are the ports that it stands for; one that is updated in place has both.

    `local` names its contiguous copy, or for a plain output the kernel's result.
    `flag` names the l0 function's parameter that asks for an optional output.
    """

    name: str
    c_type: str
    local: str
    input: Port | None
    output: Port | None
    flag: str = ""

    @property
    def optional(self) -> bool:
        return self.port.optional

    @property
    def port(self) -> Port:
        port = self.input or self.output
        assert port is not None
        return port


@dataclass(frozen=True)
class AttrParameter:
    """`local` names the variable that a caller wraps in a scalar or an array."""

    name: str
    c_type: str
    attr: Attr
    passing: Passing
    local: str = ""

    @property
    def field(self) -> str:
        return attr_field(self.attr.name)

    @property
    def array(self) -> str:
        """As in aclIntArray and AllocIntArray."""
        return f"{attr_kind(self.attr)}Array"

    @property
    def scalar_dtype(self) -> DType:
        return _SCALAR_READERS[self.attr.type][1]

    @property
    def value(self) -> str:
        """The C++ expression that gives the attr's value from this parameter."""
        if self.passing is Passing.SCALAR:
            return f"{self.name}->{_SCALAR_READERS[self.attr.type][0]}()"
        if self.passing is Passing.ARRAY and self.attr.is_sequence:
            return f"{attr_type(self.attr)}({self.name}->GetData(), {self.name}->GetData() + {self.name}->Size())"
        if self.passing is Passing.ARRAY:
            return f"(*{self.name})[0]"
        return f"static_cast<float>({self.name})" if self.attr.type is AttrType.FLOAT else self.name


Parameter = TensorParameter | AttrParameter


@dataclass(frozen=True)
class Function:
    """A two-phase API. `inputs` and `outputs` follow the spec's ports, so an updated tensor is in both.

    `parameters` has the order of C. `forwarded` is what it passes for each parameter of the interface's `complete`.
    """

    name: str
    inputs: tuple[TensorParameter, ...]
    attrs: tuple[AttrParameter, ...]
    outputs: tuple[TensorParameter, ...]
    parameters: tuple[Parameter, ...]
    forwarded: tuple[str, ...] = ()

    @property
    def plain_outputs(self) -> tuple[TensorParameter, ...]:
        return tuple(tensor for tensor in self.outputs if tensor.input is None)

    @property
    def optional_outputs(self) -> tuple[TensorParameter, ...]:
        return tuple(tensor for tensor in self.outputs if tensor.optional)

    @property
    def tensors(self) -> tuple[TensorParameter, ...]:
        return self.inputs + self.plain_outputs

    @property
    def required_pointers(self) -> tuple[Parameter, ...]:
        """The parameters that may not be null."""
        return tuple(
            parameter
            for parameter in self.parameters
            if (
                parameter.passing is not Passing.VALUE
                if isinstance(parameter, AttrParameter)
                else not parameter.optional
            )
        )


def declarations(parameters: Iterable[Parameter], read_only: bool = False) -> str:
    """`const aclTensor* self, aclTensor* out`"""
    return ", ".join(
        f"const aclTensor* {each.name}"
        if read_only and isinstance(each, TensorParameter)
        else f"{each.c_type} {each.name}"
        for each in parameters
    )


def arguments(parameters: Iterable[Parameter]) -> str:
    return ", ".join(parameter.name for parameter in parameters)
