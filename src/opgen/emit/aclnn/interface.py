"""Derives the functions of an operator's aclnn API from its spec."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from opgen.dtypes import USUAL_DTYPES, DType
from opgen.emit.aclnn.signature import (
    AttrParameter,
    ExtraParameter,
    Function,
    Parameter,
    Passing,
    TensorParameter,
    value_type,
)
from opgen.emit.cpp import attr_kind, attr_literal
from opgen.errors import InputError
from opgen.language.axes import NO_AXES
from opgen.names import camel_case, pascal_case, snake_case
from opgen.space.operator import Operator
from opgen.space.outputs import OutputShape
from opgen.spec.attrs import breach
from opgen.spec.limits import MAX_NAME_LENGTH
from opgen.spec.model import SHAPING_RULES, AclnnMode, Attr, AttrType, OpSpec, Port, Signature
from opgen.spec.reserved import check_parameter

# Kept for the templates' own variables, those that CANN's macros declare, and lower-case macros of the C library.
# A change here renames parameters of APIs that are in service, so a new local has to be claimed instead.
_TAKEN = re.compile(
    r"uniqueExecutor|stream|status|reason|attrs|results|promoted|passed"
    r"|(in|out)put(Dtypes|Shapes)|opDfxGuard|opArgCtx|addToLaunchRet|inferShapeRet"
    r"|s[ait]_\w+|\w+_t|aclrt[A-Z]\w*"
)
_TAKEN_UNLESS_DECLARED = "result"
_VALUE_TYPES = {AttrType.FLOAT: "double", AttrType.BOOL: "bool", AttrType.INT: "int64_t", AttrType.AXIS: "int64_t"}
_VALUE_TYPES[AttrType.DTYPE] = "int64_t"


@dataclass(frozen=True)
class Interface:
    """`stem` names the API's header and source, and each `_variable` is a local that no parameter hides.

    The `promoted` inputs may have any `promotable` dtype, and are cast to one. If the API `falls_back`, that is
    float32 where the kernel lacks it, or lacks an input's. If the API `casts`, an output may have another dtype than
    its result.

    `complete` has a parameter for every port and attr, also those that `aclnn.parameters` leaves out.
    `exposed` is the operator as callers see it: without the ports left out.
    """

    stem: str
    complete: Function
    exposed: Operator
    main: Function
    inplace: Function | None
    promoted: tuple[TensorParameter, ...]
    promotable: tuple[DType, ...]
    falls_back: bool
    casts: bool
    is_backward: bool
    shape_variable: str
    names_variable: str

    @property
    def functions(self) -> tuple[Function, ...]:
        return (self.main, self.inplace) if self.inplace else (self.main,)

    @property
    def promoting(self) -> tuple[DType, ...]:
        """The dtypes that promote with each other. Any other that is `promotable` leads to float32."""
        return self.exposed.spec.dtypes if self.falls_back else self.promotable

    def passed_by(self, function: Function) -> dict[str, Parameter | str]:
        """By the name of each parameter of `complete`: the function's parameter for it, or else a C++ constant."""
        own: dict[str, Parameter] = {each.name: each for each in function.parameters}
        pairs = zip(self.complete.parameters, function.forwarded or own, strict=True)
        return {each.name: own.get(name, name) for each, name in pairs}

    def names_in(self, function: Function) -> dict[str, str]:
        """What the function calls each port and attr that it has."""
        names = {each.port.name: each.name for each in function.inputs}
        names |= {each.output.name: each.name for each in function.outputs if each.output}
        names |= {each.attr.name: each.name for each in function.attrs}
        return names | {each.declared: each.name for each in function.extras}


class _Names:
    """Hands out distinct identifiers. Each starts in lower case, which keeps it from types, helpers and most macros."""

    def __init__(self) -> None:
        self._used: set[str] = set()

    def claim(self, wanted: str, is_declared: bool = False) -> str:
        base = wanted.lower() if wanted.isupper() else wanted[:1].lower() + wanted[1:]
        is_taken = _TAKEN.fullmatch(base) or (base == _TAKEN_UNLESS_DECLARED and not is_declared)
        if is_taken or check_parameter(base[:MAX_NAME_LENGTH]):
            base = "arg" + base[:1].upper() + base[1:].replace("_", "")
        name, number = base, 1
        while name in self._used:
            number += 1
            name = f"{base}{number}"
        self._used.add(name)
        return name


def describe_interface(operator: Operator) -> Interface:
    """In `auto` mode, the interface that the CANN build derives from the definition."""
    operator = _without_hidden_noops(operator)
    spec, options, names = operator.spec, operator.spec.aclnn, _Names()
    ports = {port.name: port for port in spec.outputs + spec.inputs}
    # Parameters choose first, so that a local never takes a name that the user asked for.
    tensor_names = {name: names.claim(_tensor_name(spec, port), name in options.types) for name, port in ports.items()}
    attrs = tuple(_attr_parameter(spec, attr, names) for attr in spec.attrs)
    extras = [
        ExtraParameter(names.claim(each.name, True), each.c_type, each.name, each.name in options.unsupported)
        for each in options.extras
    ]
    attrs = tuple(replace(each, local=names.claim(each.name + "Value")) for each in attrs)
    tensors = {port: _tensor_parameter(spec, port, name, names) for port, name in tensor_names.items()}
    api = f"aclnn{spec.op}" if options.mode is AclnnMode.AUTO else options.name
    ins, outs = (tuple(tensors[port.name] for port in side) for side in (spec.inputs, spec.outputs))
    complete = Function(api, ins, attrs, outs, (*ins, *attrs, *(each for each in outs if each.input is None)))
    main = _public_function(operator, complete, extras)
    promotable = tuple(dict.fromkeys((*spec.dtypes, *(options.promotable or USUAL_DTYPES))))
    falls_back = bool(options.promotable) and DType.FLOAT32 in spec.dtypes
    casts_inputs = options.promote or main.dtype_parameter
    shared = tuple(tensor for tensor in main.inputs if casts_inputs and not tensor.port.dtypes)
    return Interface(
        stem=options.header.removesuffix(".h") or "aclnn_" + snake_case(api.removeprefix("aclnn")),
        complete=complete,
        exposed=_exposed(operator, main),
        main=main,
        inplace=_inplace_function(operator, main, names) if options.inplace else None,
        promoted=shared if shared[1:] or main.dtype_parameter or (falls_back and promotable != spec.dtypes) else (),
        promotable=promotable,
        falls_back=falls_back,
        casts=options.cast,
        is_backward=spec.is_backward,
        shape_variable=names.claim("broadcastShape"),
        names_variable=names.claim("names"),
    )


def _without_hidden_noops(operator: Operator) -> Operator:
    """An API that lacks the flag of `noop_if_empty` reads an empty list as all axes, as PyTorch does."""
    spec = operator.spec
    flags = (spec.attr(attr.noop_if_empty) for attr in spec.attrs if isinstance(attr.noop_if_empty, str))
    listed = spec.aclnn.parameters
    hidden = [flag.name for flag in flags if listed and flag.name not in listed and not breach(flag, False)]

    def as_passed(attr: Attr) -> Attr:
        if attr.name in hidden:
            return replace(attr, default=False)
        return replace(attr, noop_if_empty=False) if attr.noop_if_empty in hidden else attr

    return replace(operator, spec=replace(spec, attrs=tuple(map(as_passed, spec.attrs)))) if hidden else operator


def _tensor_parameter(spec: OpSpec, port: str, name: str, names: _Names) -> TensorParameter:
    source, result = (next((each for each in side if each.name == port), None) for side in (spec.inputs, spec.outputs))
    is_written = result is not None and (source is not None or spec.aclnn.mode is not AclnnMode.AUTO)
    c_type, suffix = "aclTensor*" if is_written else "const aclTensor*", "Contiguous"
    if any(each and each.is_list for each in (source, result)):
        c_type = "const aclTensorList*"
    elif source and port in spec.aclnn.scalars:
        c_type, suffix = "const aclScalarList*" if source.per_tensor else "const aclScalar*", "Tensor"
    c_type = spec.aclnn.types.get(port, c_type)
    local = names.claim(_bare(name) + suffix) if source else ""
    computed = names.claim(_bare(name) + "Result") if result else ""
    flag = names.claim("wants" + pascal_case(port)) if result and result.optional else ""
    return TensorParameter(name, c_type, local, source, result, computed, flag, port in spec.aclnn.optional)


def _public_function(operator: Operator, complete: Function, extras: Iterable[ExtraParameter]) -> Function:
    by_name = {_spec_name(each): each for each in (*complete.parameters, *extras)}
    spec = operator.spec
    others = (name for name in by_name if name not in (attr.name for attr in spec.host_inputs))
    order = spec.aclnn.parameters or spec.with_host_inputs(others, lambda attr: attr.name)
    listed = tuple(by_name[name] for name in order)

    def forwarded(parameter: Parameter) -> str:
        if parameter in listed:
            return parameter.name
        if isinstance(parameter, AttrParameter) and (ports := operator.spec.following(parameter.attr.name)):
            return f"static_cast<int64_t>({by_name[ports[0].name].name}->GetDataType())"
        if isinstance(parameter, AttrParameter):
            assert parameter.attr.default is not None
            return attr_literal(parameter.attr, parameter.attr.default)
        assert isinstance(parameter, TensorParameter)
        _check_unused(operator, parameter.port)
        return "nullptr" if parameter.optional else _substitute(operator, parameter.port, listed).name

    return replace(
        complete,
        inputs=tuple(each for each in complete.inputs if each in listed),
        attrs=tuple(each for each in complete.attrs if each in listed),
        outputs=tuple(each for each in complete.outputs if each in listed),
        parameters=listed,
        forwarded=tuple(map(forwarded, complete.parameters)),
        refusals=operator.spec.aclnn.refusals,
    )


def _spec_name(parameter: Parameter) -> str:
    if isinstance(parameter, ExtraParameter):
        return parameter.declared
    return parameter.attr.name if isinstance(parameter, AttrParameter) else parameter.port.name


def _check_unused(operator: Operator, port: Port) -> None:
    """A port that the API does not have cannot give the others a shape or a dtype."""
    spec = operator.spec
    named = [node.value for node in operator.spreads.over]
    named += [access.axes for access in operator.inputs.values() if access.port is not port]
    gives_shape = any(leaf.value == port.name for axes in named for leaf in axes.leaves())
    if (
        gives_shape
        or (port.dtype_attr and not port.optional)
        or any(other.dtype_of == port.name for other in spec.inputs + spec.outputs)
    ):
        raise _left_out(port, f"whose {'shape' if gives_shape else 'dtype'} the operator needs")


def _substitute(operator: Operator, port: Port, listed: Iterable[Parameter]) -> TensorParameter:
    """The tensor that the kernel gets for a required input that the API does not have."""
    if any(node.op == "input" and node.value == port.name for node in operator.graph.nodes):
        raise _left_out(port, "which the formula reads")
    for each in listed:
        if isinstance(each, TensorParameter) and each.input and _is_alike(operator, each.input, port):
            return each
    raise _left_out(port, "and no other input has its shape and dtype")


def _left_out(port: Port, objection: str) -> InputError:
    message = f"`aclnn.parameters` leaves out '{port.name}', {objection}"
    return InputError(message, port.position, f"add '{port.name}' to `parameters`")


def _is_alike(operator: Operator, given: Port, wanted: Port) -> bool:
    same_width = operator.inputs[given.name].whole == operator.inputs[wanted.name].whole
    return same_width and replace(given, name=wanted.name, position=wanted.position) == wanted


def _exposed(operator: Operator, main: Function) -> Operator:
    inputs = tuple(tensor.port for tensor in main.inputs)
    outputs = tuple(tensor.output for tensor in main.outputs if tensor.output)
    return replace(
        operator,
        spec=replace(operator.spec, inputs=inputs, outputs=outputs),
        inputs={port.name: operator.inputs[port.name] for port in inputs},
    )


def complete_signature(operator: Operator, api: Interface, exposed: Signature) -> Signature:
    """The operator's combination of dtypes for one of the API's. A substitute has the dtype of its source."""
    given = {tensor.name: dtype for tensor, dtype in zip(api.main.inputs, exposed.inputs, strict=True)}

    def agrees(signature: Signature) -> bool:
        passed = zip(api.main.forwarded, signature.inputs, strict=False)
        return signature.attrs == exposed.attrs and all(given.get(name, dtype) is dtype for name, dtype in passed)

    return min(filter(agrees, operator.spec.signatures), key=lambda signature: signature.main is not exposed.main)


def _bare(name: str) -> str:
    return name.removesuffix("Optional").removesuffix("Ref") or name


def _tensor_name(spec: OpSpec, port: Port) -> str:
    if port.name in spec.aclnn.rename:
        return spec.aclnn.rename[port.name]
    name = camel_case(port.name)
    if spec.is_in_place(port.name):
        return name.removesuffix("Ref") + "Ref"
    if spec.aclnn.mode is AclnnMode.AUTO and port in spec.outputs:
        name = "out" if len(spec.outputs) == 1 else name + "Out"
    return name.removesuffix("Optional") + "Optional" if port.optional else name


def _attr_parameter(spec: OpSpec, attr: Attr, names: _Names) -> AttrParameter:
    is_listed = attr.name in (spec.aclnn.parameters or (attr.name,))
    if attr.type is AttrType.STRING:
        c_type = spec.aclnn.types.get(attr.name, "char*" if spec.aclnn.mode is AclnnMode.AUTO else "const char*")
        passing = Passing.STRING if c_type.endswith("*") else Passing.INDEX
    elif (attr.is_sequence and is_listed) or ((attr.is_list or attr.is_input) and spec.aclnn.mode is AclnnMode.AUTO):
        passing, c_type = Passing.ARRAY, f"const acl{attr_kind(attr)}Array*"
    elif attr.name in spec.aclnn.scalars and is_listed:
        passing, c_type = Passing.SCALAR, "const aclScalar*"
    else:
        passing, c_type = Passing.VALUE, value_type(attr) if attr.is_sequence else _VALUE_TYPES[attr.type]
        c_type = spec.aclnn.types.get(attr.name, c_type) if is_listed else c_type
    name = spec.aclnn.rename.get(attr.name, camel_case(attr.name))
    if spec.aclnn.mode is AclnnMode.AUTO and passing is not Passing.VALUE and attr.default is not None:
        name += "Optional"
    name = names.claim(name, attr.name in spec.aclnn.types)
    return AttrParameter(name, c_type, attr, passing, nullable=attr.name in spec.aclnn.optional)


def _inplace_function(operator: Operator, main: Function, names: _Names) -> Function:
    """The first plain output overwrites the first input that can have its shape and dtype."""
    result = next(iter(main.plain_outputs), None)
    inputs = sorted(main.inputs, key=main.parameters.index)
    target = next((tensor for tensor in inputs if result and _can_hold(operator, tensor, result.port)), None)
    if result is None or target is None:
        raise InputError(
            "`aclnn.inplace` needs an output that has the shape and dtype of a required input",
            operator.spec.outputs[0].position,
            "remove `inplace: true`",
        )
    declared = operator.spec.aclnn.overwritten
    wanted, c_type = (declared.name, declared.c_type) if declared else (_bare(target.name) + "Ref", "aclTensor*")
    # The two tensors that it stands for are not in this function, so it may have the name of either.
    name = wanted if declared and wanted in (target.name, result.name) else names.claim(wanted, bool(declared))
    updated = replace(target, name=name, c_type=c_type, output=result.port)

    def substitute(tensors: Iterable[TensorParameter]) -> tuple[TensorParameter, ...]:
        return tuple(updated if tensor in (target, result) else tensor for tensor in tensors)

    return Function(
        name="aclnnInplace" + main.name.removeprefix("aclnn"),
        inputs=substitute(main.inputs),
        attrs=main.attrs,
        outputs=substitute(main.outputs),
        parameters=tuple(updated if each is target else each for each in main.parameters if each is not result),
        forwarded=tuple(updated.name if name in (target.name, result.name) else name for name in main.forwarded),
        refusals=main.refusals,
    )


def _can_hold(operator: Operator, tensor: TensorParameter, output: Port) -> bool:
    spec, port = operator.spec, tensor.port
    source, result = spec.inputs.index(port), spec.outputs.index(output)
    access = operator.inputs[port.name]

    def fits(shape: OutputShape) -> bool:
        if shape.like or shape.reduced != NO_AXES:
            return shape.like == port.name
        return access.rule in SHAPING_RULES and shape.whole == access.whole

    return (
        not (port.optional or tensor.output)
        and all(fits(case.outputs[output.name]) for case in operator.cases)
        and (spec.aclnn.cast or any(each.inputs[source] is each.outputs[result] for each in spec.signatures))
    )
