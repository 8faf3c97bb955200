"""What the example program passes to the API, and what it expects back."""

from collections.abc import Sequence
from dataclasses import dataclass

from opgen.dtypes import DType
from opgen.emit.aclnn.interface import Interface, complete_signature
from opgen.emit.aclnn.signature import AttrParameter, ExtraParameter, Function, Passing, TensorParameter
from opgen.emit.cpp import attr_literal, braces, entry_type, float_literal, integer_literal, literal
from opgen.emit.sample_values import sample_values
from opgen.emit.samples import plain_signature
from opgen.errors import InputError
from opgen.names import snake_case
from opgen.oracle.arithmetic import Array
from opgen.space.operator import Operator
from opgen.space.shapes import Attrs
from opgen.spec.model import AttrValue

_MOST_LANDMARKS = 56
_LINE_WIDTH = 116


@dataclass(frozen=True)
class ExampleTensor:
    """`shape` is a C++ initializer list. What follows it are lines of entries, or none where they do not apply."""

    name: str
    dtype: DType
    host_type: str
    shape: str
    values: Sequence[str] = ()
    expected: Sequence[str] = ()
    errors: Sequence[str] = ()
    c_type: str = "aclTensor"
    repeats: bool = False
    """Whether its one value stands for every position of the lists."""

    @property
    def constant(self) -> str:
        return snake_case(self.name).upper()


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
    extras: dict[ExtraParameter, str]
    arguments: str


def _literals(tensor: Array, is_float: bool) -> list[str]:
    """In lines of our own: clang-format gives a line to each entry of a list with uneven ones."""
    entries = [float_literal(float(each)) if is_float else integer_literal(int(each)) for each in tensor.flat]
    fitting = _LINE_WIDTH // (max(map(len, entries), default=0) + len(", "))
    count = next(each for each in (8, 4, 2) if each <= fitting)
    return [", ".join(entries[start : start + count]) + "," for start in range(0, len(entries), count)]


def _attr(parameter: AttrParameter, value: AttrValue) -> ExampleAttr:
    attr = parameter.attr
    if parameter.passing is Passing.INDEX:
        return ExampleAttr(parameter, parameter.c_type, str(attr.choices.index(value)))
    if parameter.passing is not Passing.ARRAY:
        return ExampleAttr(parameter, parameter.c_type if attr.dtypes else entry_type(attr), attr_literal(attr, value))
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
            values=_literals(values.inputs[port], dtype.is_float) if tensor.input else (),
            expected=_literals(values.outputs[port], dtype.is_float) if tensor.output else (),
            errors=_literals(values.errors[port], True) if tensor.output and values.errors[port].any() else (),
            c_type=tensor.c_type.removeprefix("const ").removesuffix("*"),
            repeats=tensor.port.per_tensor,
        )

    attrs = tuple(_attr(each, call.attrs[each.attr.name]) for each in main.attrs)
    _check_accepted(main, call.attrs)
    plain = {each.name for each in main.attrs if each.passing not in (Passing.SCALAR, Passing.ARRAY)}
    extras = {each: literal(each.usual) for each in main.extras if each.kind}
    extras |= {each: signature.main.acl for each in main.extras if each.names_dtype}
    extras |= {each: "nullptr" for each in main.extras if each.unsupported}
    plain |= {each.name for each in extras}
    unread = (each.name for each in main.extras if each not in extras)
    fillers = (ExampleTensor(name, signature.main, signature.main.names.host, "{1}") for name in unread)
    arguments = ", ".join(each.name if each.name in plain else f"{each.name}.Get()" for each in main.parameters)
    return Example((*map(describe, main.tensors), *fillers), attrs, extras, arguments)


def _check_accepted(function: Function, attrs: Attrs) -> None:
    usual = {**attrs, **{each.declared: each.usual for each in function.extras}}
    for refusal in function.refusals:
        if refusal.holds(usual):
            fix = "give its attrs defaults that the API accepts; an extra parameter counts as false or 0"
            raise InputError("this refuses the call with the usual values", refusal.position, fix)
