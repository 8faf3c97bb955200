"""The API's GoogleTest cases, in the terms of ops-nn's test helpers."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import cast

from opgen.dtypes import DType
from opgen.emit.aclnn.cases import (
    Case,
    Status,
    View,
    accepted_cases,
    conversion_cases,
    make_case,
    refused_cases,
    signatures_of,
)
from opgen.emit.aclnn.interface import Interface
from opgen.emit.aclnn.signature import AttrParameter, ExtraParameter, Function, Parameter, Passing
from opgen.emit.cpp import attr_literal, attr_type, braces, literal
from opgen.emit.samples import sample_call
from opgen.names import pascal_case
from opgen.space.operator import Operator
from opgen.spec.model import AttrType


@dataclass(frozen=True)
class UnitTestCase:
    """`inputs` and `outputs` are C++ argument lists."""

    name: str
    function: str
    inputs: str
    outputs: str
    status: str
    is_empty: bool


def unit_test_cases(operator: Operator, api: Interface) -> list[UnitTestCase]:
    found: dict[str, UnitTestCase] = {}
    for function in api.functions:
        # The helper passes the two lists one after the other.
        split = 1 + max(n for n, each in enumerate(function.parameters) if each not in function.plain_outputs)
        for case in _cases(operator, api, function):
            is_accepted = case.status is Status.ACLNN_SUCCESS
            name = ("" if function is api.main else "Inplace") + ("Accepts" if is_accepted else "Refuses") + case.label
            name += f"Case{len(found)}" if name in found else ""
            found[name] = UnitTestCase(
                name=name,
                function=function.name,
                inputs=", ".join(_argument(case, each) for each in function.parameters[:split]),
                outputs=", ".join(_argument(case, each) for each in function.parameters[split:]),
                status=case.status.name,
                is_empty=is_accepted and not any(math.prod(case.tensors[each.name].shape) for each in case.written),
            )
    return list(found.values())


def _cases(operator: Operator, api: Interface, function: Function) -> Iterator[Case]:
    signatures = signatures_of(operator, api, function, operator.spec.families[0])
    for signature in signatures:
        label = "".join(
            pascal_case(dtype.label) for dtype in (*dict.fromkeys(signature.inputs), *dict(signature.attrs).values())
        )
        yield make_case(label, function, signature, sample_call(operator))
    for signature in signatures[:1]:
        yield from accepted_cases(operator, function, signature)
        if function is api.main:
            yield from conversion_cases(operator, api, signature)
        yield from refused_cases(operator, api, function, signature)


def _argument(case: Case, parameter: Parameter) -> str:
    if parameter.name in case.nulls:
        pointer = parameter.c_type.replace("const acl", "acl")
        return f"static_cast<{pointer}>(nullptr)"
    if isinstance(parameter, AttrParameter):
        return _attr_argument(case, parameter)
    if isinstance(parameter, ExtraParameter) and parameter.names_dtype:
        return next(dtype.acl for dtype in DType if dtype.names.code == case.extras[parameter.declared])
    if isinstance(parameter, ExtraParameter) and parameter.kind:
        return f"{parameter.c_type}{{{literal(cast(float, case.extras[parameter.declared]))}}}"
    tensor = case.tensors[parameter.name]
    described = f"{braces(tensor.shape)}, {tensor.acl_dtype}, {tensor.format}"
    if tensor.view is View.CONTIGUOUS:
        return f"TensorDesc({described})"
    strides, offset, storage = tensor.layout
    return f"TensorDesc({described}, {braces(strides)}, {offset}, {braces(storage)})"


def _attr_argument(case: Case, parameter: AttrParameter) -> str:
    attr = parameter.attr
    if parameter.passing is Passing.INDEX:
        return f"int64_t{{{case.passed(parameter)}}}"
    value, is_malformed = attr_literal(attr, case.attrs[attr.name]), case.malformed == attr.name
    if parameter.passing is Passing.ARRAY:
        return f"{parameter.array}Desc({attr_type(attr)}{value})"
    integer = parameter.c_type if parameter.passing is Passing.VALUE else "int64_t"
    value = f"{integer}{{{value}}}" if attr.type in (AttrType.INT, AttrType.AXIS, AttrType.DTYPE) else value
    if parameter.passing is Passing.SCALAR:
        return f"ScalarDesc({'0.5f' if is_malformed else value})"
    return f"const_cast<char*>({value})" if parameter.c_type == "char*" else value
