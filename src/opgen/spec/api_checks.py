"""Checks the `aclnn` key against the ports and attrs."""

from collections.abc import Iterator, Sequence

from opgen.errors import Position, Problem, suggest
from opgen.spec import reserved
from opgen.spec.api import declaration, entries
from opgen.spec.document import Node
from opgen.spec.model import DTYPE_PARAMETER, VALUE_KINDS, AttrType, OpSpec

_TENSOR_TYPES = ("const aclTensor*", "aclTensor*")


def check_api(spec: OpSpec, root: Node) -> Iterator[Problem]:
    options = root.get("aclnn")
    if not options:
        return
    # An attr with a mistake is not in the spec, but naming it is no further mistake.
    attrs = list(root.entries.get("attrs", Node(None, root.position, root.position)).entries)
    attrs += [attr.name for attr in spec.host_inputs]
    names = list(dict.fromkeys([*(port.name for port in spec.inputs + spec.outputs), *attrs]))
    if name := options.get("name"):
        yield from reserved.problems("API name", name.text, name.position, reserved.check_api_name(name.text))
    if (header := options.get("header")) and header.text == f"{spec.name}.h":
        yield Problem(f"{header.text} is the header of the l0 function", header.position, "choose another")
    if spec.aclnn.inplace:
        yield from _check_inplace(spec, options.entries["inplace"])
    yield from _check_scalars(spec, options, attrs)
    yield from _check_parameters(spec, options, names)
    yield from _check_declarations(spec, options, names)
    yield from _check_optional(spec, options, names)
    yield from _check_refusals(spec, attrs)
    yield from _check_dtype_parameter(spec, options)


def _check_dtype_parameter(spec: OpSpec, options: Node) -> Iterator[Problem]:
    found = [entry for entry in entries(options, "parameters") if declaration(entry).c_type == DTYPE_PARAMETER]
    objections = {
        "an API with tensor lists casts no input": spec.has_lists,
        "it and 'promote' both choose the main dtype": spec.aclnn.promote,
        "an input that is overwritten keeps its dtype": spec.aclnn.inplace,
        "no input has the main dtype": all(port.dtypes for port in spec.inputs),
        "one parameter names the main dtype, and there are more": len(found) > 1,
    }
    for entry in found[-1:]:
        for reason in (reason for reason, holds in objections.items() if holds):
            yield Problem(f"the API cannot take '{entry.text}': {reason}", entry.position, "remove it")


def _check_inplace(spec: OpSpec, inplace: Node) -> Iterator[Problem]:
    if spec.inputs and spec.inputs[0].optional:
        message = f"'inplace' overwrites the first input, and '{spec.inputs[0].name}' is optional"
        yield Problem(message, inplace.key_position, "put a required input first")
    elif spec.outputs and spec.is_in_place(spec.outputs[0].name):
        message = f"the output '{spec.outputs[0].name}' is already in place"
        yield Problem(message, inplace.key_position, "remove 'inplace'")
    if (tensor := spec.aclnn.overwritten) and tensor.c_type not in _TENSOR_TYPES:
        fix = "write true, false, or a declaration such as `aclTensor* selfRef`"
        yield Problem(f"'{inplace.text[:80]}' does not declare a tensor", inplace.position, fix)
    elif tensor:
        yield from reserved.problems("parameter", tensor.name, inplace.position, reserved.check_parameter(tensor.name))


def _check_scalars(spec: OpSpec, options: Node, declared: list[str]) -> Iterator[Problem]:
    attrs = {attr.name: attr for attr in spec.attrs}
    inputs = [port.name for port in spec.inputs if spec.has_lists and not port.is_list]
    for entry in entries(options, "scalars"):
        if entry.text not in declared + inputs:
            fix = suggest(entry.text[:80], declared) if declared else "declare it in 'attrs', or remove it"
            yield Problem(f"'{entry.text}' in 'scalars' is not an attr", entry.position, fix)
        elif (attr := attrs.get(entry.text)) and (attr.type in (AttrType.STRING, AttrType.DTYPE) or attr.is_list):
            kind = "a list" if attr.is_list else f"a {attr.type}"
            yield Problem(f"'{attr.name}' is {kind}, which an aclScalar cannot hold", entry.position, "remove it here")


def _check_parameters(spec: OpSpec, options: Node, names: list[str]) -> Iterator[Problem]:
    """Whether an input may be left out depends on the formula, so the API's emitter decides that."""
    listed: set[str] = set()
    for entry in entries(options, "parameters"):
        parameter = declaration(entry)
        if parameter.c_type and parameter.name in names:
            fix = f"list the bare name, and put `{parameter.name}: {entry.text}` under 'rename'"
            yield Problem(f"'{parameter.name}' is a port or an attr, not an extra parameter", entry.position, fix)
        elif parameter.c_type:
            yield from _check_type(parameter.name, parameter.c_type, [_TENSOR_TYPES[0], *VALUE_KINDS], entry.position)
        elif parameter.name not in names:
            message = f"'{entry.text}' in 'parameters' is not a port or an attr"
            yield Problem(message, entry.position, suggest(entry.text[:80], names))
        if parameter.name in listed:
            yield Problem(f"'{parameter.name}' is in 'parameters' twice", entry.position, "remove one")
        listed.add(parameter.name)
    outputs = [port for port in spec.outputs if not port.optional]
    outputs = outputs or ([] if any(port.name in listed for port in spec.outputs) else list(spec.outputs[:1]))
    for name in [port.name for port in outputs] + [attr.name for attr in spec.attrs if attr.default is None]:
        if listed and name not in listed:
            message = f"'parameters' leaves out '{name}', which is an output or has no default"
            yield Problem(message, options.entries["parameters"].position, "add it")


def _check_declarations(spec: OpSpec, options: Node, names: list[str]) -> Iterator[Problem]:
    """Those of `rename`, and the names of extra parameters."""
    rename = options.get("rename")
    renamed = rename.entries if rename else {}
    extras = {each.name: entry for entry in entries(options, "parameters") if (each := declaration(entry)).c_type}
    taken = {name: name for name in names if name not in renamed}
    for name, entry in (*renamed.items(), *((name, entry) for name, entry in extras.items() if name not in names)):
        if name not in names and entry is renamed.get(name):
            message = f"'{name}' in 'rename' is not a port or an attr"
            yield Problem(message, entry.key_position, suggest(name[:80], names))
        elif entry.valid:
            parameter = declaration(entry)
            objection = reserved.check_parameter(parameter.name)
            for other, used in taken.items():
                if reserved.clash(parameter.name, used):
                    objection = f"is already the API's name for '{other}'", "choose another"
            yield from reserved.problems("parameter", parameter.name, entry.position, objection)
            taken[name] = parameter.name
            if parameter.c_type and name in names:
                yield from _check_type(name, parameter.c_type, _possible_types(spec, name), entry.position)


def _possible_types(spec: OpSpec, name: str) -> Sequence[str]:
    attr = next((attr for attr in spec.attrs if attr.name == name), None)
    if any(port.name == name and port.is_list for port in spec.inputs + spec.outputs):
        return ("const aclTensorList*", "aclTensorList*")
    if attr is None:
        return () if name in spec.aclnn.scalars else _TENSOR_TYPES
    if (
        attr.type in (AttrType.INT, AttrType.AXIS, AttrType.DTYPE)
        and not attr.is_list
        and name not in spec.aclnn.scalars
    ):
        return ("int64_t", "int32_t")
    return ("const char*", "char*", *["int64_t"] * bool(attr.choices)) if attr.type is AttrType.STRING else ()


def _check_type(name: str, c_type: str, possible: Sequence[str], position: Position) -> Iterator[Problem]:
    if c_type not in possible:
        fix = f"use {' or '.join(possible)}" if possible else "give only a name; 'scalars' passes it as an aclScalar"
        yield Problem(f"'{name[:80]}' cannot be passed as '{c_type[:80]}'", position, fix)


def _check_optional(spec: OpSpec, options: Node, names: list[str]) -> Iterator[Problem]:
    api, attrs = spec.aclnn, {attr.name: attr for attr in spec.attrs}
    for entry in entries(options, "optional"):
        name, attr = entry.text, attrs.get(entry.text)
        if name not in names:
            message = f"'{name}' in 'optional' is not an output or an attr"
            yield Problem(message, entry.position, suggest(name[:80], names))
        elif name not in (api.parameters or names):
            yield Problem(f"'{name}' in 'optional' is not in 'parameters'", entry.position, "add it, or remove it here")
        elif any(port.name == name for port in spec.inputs):
            fix = "give the port `optional: true`, and test it with present()"
            yield Problem(f"the kernel needs the input '{name}'", entry.position, fix)
        elif attr and attr.default is None:
            yield Problem(f"'{name}' has no default for null to stand for", entry.position, "give it one")
        elif attr and not (name in api.scalars or (attr.type is AttrType.STRING and api.types.get(name) != "int64_t")):
            fix = "only a string, or an attr in 'scalars', can"
            yield Problem(f"'{name}' cannot be passed as null", entry.position, fix)


def _check_refusals(spec: OpSpec, declared: list[str]) -> Iterator[Problem]:
    api = spec.aclnn
    passed = [attr for attr in spec.attrs if attr.name in (api.parameters or declared) and not attr.is_list]
    kinds: dict[str, AttrType] = {attr.name: attr.type for attr in passed if attr.type is not AttrType.STRING}
    numbers = VALUE_KINDS.keys() - {DTYPE_PARAMETER}
    kinds |= {each.name: VALUE_KINDS[each.c_type] for each in api.extras if each.c_type in numbers}
    for refusal in api.refusals:
        for test in refusal.tests:
            kind, is_flag = kinds.get(test.name), isinstance(test.operand, bool)
            if kind is None:
                message = f"'{test.name[:80]}' in 'refuses' is not a number or a bool that the API takes"
                yield Problem(message, refusal.position, suggest(test.name[:80], kinds) if kinds else "remove it")
            elif is_flag != (kind is AttrType.BOOL):
                fix = f"write `{test.name} != 0`" if is_flag else f"write `{test.name}` or `not {test.name}`"
                yield Problem(f"'{test.name}' is {'not ' * is_flag}a bool", refusal.position, fix)
            elif isinstance(test.operand, float) and kind is not AttrType.FLOAT:
                yield Problem(f"'{test.name}' is an integer", refusal.position, "compare it with a whole number")
