"""One function of an aclnn API, and its parameters."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from opgen.dtypes import DType
from opgen.emit.cpp import attr_field, attr_kind, attr_literal, attr_type
from opgen.names import snake_case
from opgen.spec.model import DTYPE_PARAMETER, VALUE_KINDS, Attr, AttrType, Port, Refusal

_SCALAR_READERS = {
    AttrType.FLOAT: ("ToFloat", DType.FLOAT32),
    AttrType.BOOL: ("ToBool", DType.BOOL),
    AttrType.INT: ("ToInt64", DType.INT64),
    AttrType.AXIS: ("ToInt64", DType.INT64),
}


class Passing(StrEnum):
    """How an attr crosses the C interface. An `INDEX` is a string's place among its choices."""

    VALUE = "value"
    SCALAR = "scalar"
    ARRAY = "array"
    STRING = "string"
    INDEX = "index"


def value_type(attr: Attr) -> str:
    """The attr's type as a parameter of the l0 function."""
    return f"const {attr_type(attr)}&" if attr.is_sequence else attr_type(attr)


@dataclass(frozen=True)
class TensorParameter:
    """`input` and `output` are the ports that it stands for; one that is updated in place has both.

    `local` names an input's contiguous copy, and `result` what the kernel gives for an output.
    `flag` names the l0 function's parameter that asks for an optional output.
    A `nullable` output is computed in every call, and dropped if the caller passes null.
    """

    name: str
    c_type: str
    local: str
    input: Port | None
    output: Port | None
    result: str = ""
    flag: str = ""
    nullable: bool = False

    @property
    def optional(self) -> bool:
        return self.port.optional or self.nullable

    @property
    def is_scalars(self) -> bool:
        """Whether the caller passes this input as an aclScalar, or as a list of them."""
        return "aclScalar" in self.c_type

    @property
    def l0_type(self) -> str:
        return "aclTensorList" if self.port.is_list else "aclTensor"

    @property
    def port(self) -> Port:
        port = self.input or self.output
        assert port is not None
        return port


@dataclass(frozen=True)
class AttrParameter:
    """`local` names a variable for its value. If it is `nullable`, null stands for the attr's default."""

    name: str
    c_type: str
    attr: Attr
    passing: Passing
    local: str = ""
    nullable: bool = False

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
    def choice_table(self) -> str:
        return f"{snake_case(self.attr.name).upper()}_CHOICES"

    @property
    def is_pointer(self) -> bool:
        return self.passing not in (Passing.VALUE, Passing.INDEX)

    def can_pass(self, value: object) -> bool:
        return not (self.c_type == "int32_t" and isinstance(value, int)) or -(2**31) <= value < 2**31

    @property
    def value(self) -> str:
        """The C++ expression that gives the attr's value from this parameter."""
        if not self.nullable:
            return self._given
        assert self.attr.default is not None
        return f"({self.name} == nullptr ? {attr_literal(self.attr, self.attr.default)} : {self._given})"

    @property
    def _given(self) -> str:
        if self.passing is Passing.INDEX:
            return f"{self.choice_table}[{self.name}]"
        if self.passing is Passing.SCALAR:
            return f"{self.name}->{_SCALAR_READERS[self.attr.type][0]}()"
        if self.passing is Passing.ARRAY and self.attr.is_sequence:
            return f"{attr_type(self.attr)}({self.name}->GetData(), {self.name}->GetData() + {self.name}->Size())"
        if self.passing is Passing.ARRAY:
            return f"(*{self.name})[0]"
        if self.c_type == "int32_t":
            return f"static_cast<int64_t>({self.name})"
        return f"static_cast<float>({self.name})" if self.attr.type is AttrType.FLOAT else self.name


@dataclass(frozen=True)
class ExtraParameter:
    """One that is no port or attr, and does not reach the kernel. `declared` is its name in the spec.

    It is `unsupported` if it is a tensor that has to be null.
    """

    name: str
    c_type: str
    declared: str
    unsupported: bool = False

    @property
    def names_dtype(self) -> bool:
        """Whether it is the call's main dtype, to which the inputs are cast."""
        return self.c_type == DTYPE_PARAMETER

    @property
    def kind(self) -> AttrType | None:
        """None for a tensor."""
        return VALUE_KINDS.get(self.c_type)

    @property
    def value(self) -> str:
        return f"static_cast<float>({self.name})" if self.kind is AttrType.FLOAT else self.name

    @property
    def usual(self) -> bool | int | float:
        """What a caller passes who has nothing to say."""
        return False if self.kind is AttrType.BOOL else 0.0 if self.kind is AttrType.FLOAT else 0


Parameter = TensorParameter | AttrParameter | ExtraParameter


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
    refusals: tuple[Refusal, ...] = ()

    @property
    def extras(self) -> tuple[ExtraParameter, ...]:
        return tuple(each for each in self.parameters if isinstance(each, ExtraParameter))

    @property
    def dtype_parameter(self) -> ExtraParameter | None:
        return next((each for each in self.extras if each.names_dtype), None)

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
        return tuple(filter(_is_required_pointer, self.parameters))


def _is_required_pointer(parameter: Parameter) -> bool:
    if isinstance(parameter, AttrParameter):
        return parameter.is_pointer and not parameter.nullable
    if isinstance(parameter, ExtraParameter):
        return parameter.kind is None and not parameter.unsupported
    return not parameter.optional


def declarations(parameters: Iterable[Parameter], read_only: bool = False) -> str:
    """`const aclTensor* self, aclTensor* out`"""
    return ", ".join(
        f"const {each.c_type.removeprefix('const ')} {each.name}"
        if read_only and isinstance(each, TensorParameter)
        else f"{each.c_type} {each.name}"
        for each in parameters
    )


def arguments(parameters: Iterable[Parameter]) -> str:
    return ", ".join(parameter.name for parameter in parameters)
