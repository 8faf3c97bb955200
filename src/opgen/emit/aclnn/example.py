"""What the example program passes to the API, and what it expects back."""

from dataclasses import dataclass

from opgen.dtypes import DType
from opgen.emit.aclnn.interface import Interface, complete_signature
from opgen.emit.aclnn.signature import AttrParameter, Passing, TensorParameter
from opgen.emit.cpp import attr_literal, braces, entry_type, float_literal, integer_literal
from opgen.emit.sample_values import sample_values
from opgen.emit.samples import plain_signature
from opgen.oracle.arithmetic import Array
from opgen.space.operator import Operator
from opgen.spec.model import AttrValue

_MOST_LANDMARKS = 56


@dataclass(frozen=True)
class ExampleTensor:
    """`shape` and what follows it are C++ initializer lists, or empty where they do not apply."""

    name: str
    dtype: DType
    host_type: str
    shape: str
    values: str
    expected: str
    errors: str


@dataclass(frozen=True)
class ExampleAttr:
    """`count` is the number of entries of an array, and `literal` then their list."""

    parameter: AttrParameter
    host_type: str
    literal: str
    count: int = 0


@dataclass(frozen=True)
class Example:
    tensors: tuple[ExampleTensor, ...]
    attrs: tuple[ExampleAttr, ...]
    arguments: str


def _literals(tensor: Array, is_float: bool) -> str:
    return braces(float_literal(float(each)) if is_float else integer_literal(int(each)) for each in tensor.flat)


def _attr(parameter: AttrParameter, value: AttrValue) -> ExampleAttr:
    attr = parameter.attr
    if parameter.passing is not Passing.ARRAY:
        return ExampleAttr(parameter, entry_type(attr), attr_literal(attr, value))
    entries = value if isinstance(value, tuple) else (int(value),)
    return ExampleAttr(parameter, entry_type(attr), attr_literal(attr, entries), len(entries))


def example_view(operator: Operator, api: Interface) -> Example:
    main, signature = api.main, plain_signature(api.exposed.spec)
    exposed = {port.name for port in api.exposed.spec.inputs}
    hidden = [port.name for port in operator.spec.inputs if port.name not in exposed]
    values = sample_values(operator, complete_signature(operator, api, signature), _MOST_LANDMARKS, absent=hidden)
    call = values.call
    dtypes = dict(zip(main.inputs + main.outputs, signature.inputs + signature.outputs, strict=True))

    def describe(tensor: TensorParameter) -> ExampleTensor:
        port, dtype = tensor.port.name, dtypes[tensor]
        return ExampleTensor(
            name=tensor.name,
            dtype=dtype,
            host_type=dtype.names.host,
            shape=braces((call.inputs if tensor.input else call.outputs)[port]),
            values=_literals(values.inputs[port], dtype.is_float) if tensor.input else "",
            expected=_literals(values.outputs[port], dtype.is_float) if tensor.output else "",
            errors=_literals(values.errors[port], True) if tensor.output and values.errors[port].any() else "",
        )

    attrs = tuple(_attr(each, call.attrs[each.attr.name]) for each in main.attrs)
    plain = {each.name for each in main.attrs if each.passing in (Passing.VALUE, Passing.STRING)}
    arguments = ", ".join(each.name if each.name in plain else f"{each.name}.Get()" for each in main.parameters)
    return Example(tuple(map(describe, main.tensors)), attrs, arguments)
