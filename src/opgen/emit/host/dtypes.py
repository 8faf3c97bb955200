"""The combinations of dtypes that an operator takes, as the lists that its rules search."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from opgen.dtypes import DType
from opgen.emit import cpp
from opgen.identifiers import Identifiers
from opgen.names import snake_case
from opgen.spec.model import OpSpec, Port


@dataclass(frozen=True)
class DtypeRules:
    """Ports that always have one dtype share a list. `test` holds if the call has the dtypes at position `i`.

    `beyond_910` tests for a call that only ascend950 takes; it is empty if there is none.
    """

    columns: Mapping[str, tuple[DType, ...]]
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    test: str
    refusal: str
    beyond_910: str


def describe_dtypes(spec: OpSpec) -> DtypeRules:
    ports = (*spec.inputs, *spec.outputs)
    columns = list(zip(*(each.inputs + each.outputs for each in spec.signatures), strict=True))
    identifiers = Identifiers()
    names = [
        identifiers.name(column, f"{snake_case(port.name).strip('_').upper()}_DTYPES")
        for port, column in zip(ports, columns, strict=True)
    ]
    inputs, outputs = names[: len(spec.inputs)], names[len(spec.inputs) :]
    tests = [_matches(port, index, inputs[index]) for index, port in enumerate(spec.inputs)]
    for attr in spec.typing_attrs:
        tests.append(f"attrs.{cpp.attr_field(attr.name)} == {names[ports.index(spec.following(attr.name)[0])]}[i]")
    by_name = dict(zip(names, columns, strict=True))
    return DtypeRules(by_name, tuple(inputs), tuple(outputs), " && ".join(tests), _refusal(spec), _beyond_910(spec))


def _beyond_910(spec: OpSpec) -> str:
    values = {f"attrs.{cpp.attr_field(attr.name)}": attr.dtypes for attr in spec.typing_attrs}
    for index, port in enumerate(spec.inputs):
        if not (port.optional or port.dtype_attr or port.dtype_of):
            values[f"dtypes[{index}]"] = port.dtypes or spec.dtypes
    limited = spec.only_on_950 if spec.families[1:] else ()
    return " || ".join(f"{value} == ge::{each.ge}" for value, own in values.items() for each in own if each in limited)


def _matches(port: Port, index: int, column: str) -> str:
    test = f"dtypes[{index}] == {column}[i]"
    return f"(dtypes[{index}] == ge::DT_UNDEFINED || {test})" if port.optional else test


def _refusal(spec: OpSpec) -> str:
    shared = [port.name for port in spec.inputs if not port.dtypes]
    one = "have the same dtype, which is" if shared[1:] else "be"
    demands = [f"{' and '.join(shared)} must {one} {_either(spec.dtypes)}"] if shared else []
    main = f"the dtype of {shared[0]}" if shared else "the dtype of the result"
    for port in (port for port in spec.inputs if port.dtypes):
        if port.dtype_of:
            demands.append(f"{port.name} must have the dtype of {port.dtype_of}")
        elif port.dtype_attr:
            demands.append(f"{port.name} must have the dtype that {port.dtype_attr} names")
        elif port.dtype_for:
            pairs = (f"{_either(port.dtypes_with(main))} with {main.ge}" for main in spec.dtypes)
            demands.append(f"{port.name} must be {', '.join(pairs)}")
        elif port.beside_main:
            demands.append(f"{port.name} must have {main}, or be {_either(port.beside_main)}")
        else:
            demands.append(f"{port.name} must be {_either(port.dtypes)}")
    first, *others = spec.inputs
    openings = [f"{'; '.join(demands)}, but {first.name + ' ' if others else ''}is "]
    openings += [f", {port.name} is " for port in others]
    return " + ".join(f"{cpp.string_literal(text)} + ToString(dtypes[{i}])" for i, text in enumerate(openings))


def _either(dtypes: Iterable[DType]) -> str:
    *others, last = (dtype.ge for dtype in dtypes)
    return f"{', '.join(others)} or {last}" if others else last
