"""What the example program passes to the API, and what it expects back."""

from dataclasses import dataclass

from opgen.dtypes import DType
from opgen.emit.aclnn.interface import Interface, complete_signature
from opgen.emit.aclnn.signature import AttrParameter, Passing, TensorParameter
from opgen.emit.cpp import attr_literal, attr_type, braces, float_literal, integer_literal
from opgen.emit.evaluation import Number
from opgen.emit.sample_values import sample_values
from opgen.emit.samples import plain_signature, sample_call
from opgen.space.operator import Operator

# The example defines the two 16-bit types; std::vector<bool> has no data().
_HOST_TYPES = {DType.FLOAT16: "Float16", DType.BFLOAT16: "BFloat16", DType.BOOL: "uint8_t"}


@dataclass(frozen=True)
class ExampleTensor:
    """`shape`, `values` and `expected` are C++ initializer lists; the last two are empty where they do not apply."""

    name: str
    dtype: DType
    host_type: str
    shape: str
    values: str
    expected: str
    tolerance: float


@dataclass(frozen=True)
class ExampleAttr:
    parameter: AttrParameter
    host_type: str
    literal: str


@dataclass(frozen=True)
class Example:
    tensors: tuple[ExampleTensor, ...]
    attrs: tuple[ExampleAttr, ...]
    arguments: str


def _literal(value: Number, dtype: DType) -> str:
    return float_literal(value) if dtype.is_float else integer_literal(int(value))


def example_view(operator: Operator, api: Interface) -> Example:
    main = api.main
    signature, call = plain_signature(api.exposed.spec), sample_call(api.exposed)
    values = sample_values(operator, complete_signature(operator, api, signature), call)
    dtypes = dict(zip(main.inputs + main.outputs, signature.inputs + signature.outputs, strict=True))

    def describe(tensor: TensorParameter) -> ExampleTensor:
        port, dtype = tensor.port.name, dtypes[tensor]
        return ExampleTensor(
            name=tensor.name,
            dtype=dtype,
            host_type=_HOST_TYPES.get(dtype, dtype.device),
            shape=braces((call.inputs if tensor.input else call.outputs)[port]),
            values=braces(_literal(value, dtype) for value in values.inputs[port]) if tensor.input else "",
            expected=braces(_literal(value, dtype) for value in values.outputs[port]) if tensor.output else "",
            tolerance=values.tolerances.get(port, 0.0),
        )

    attrs = tuple(
        ExampleAttr(each, attr_type(each.attr), attr_literal(each.attr, call.attrs[each.attr.name]))
        for each in main.attrs
    )
    plain = {each.name for each in main.attrs if each.passing in (Passing.VALUE, Passing.STRING)}
    arguments = ", ".join(each.name if each.name in plain else f"{each.name}.Get()" for each in main.parameters)
    return Example(tuple(map(describe, main.tensors)), attrs, arguments)
