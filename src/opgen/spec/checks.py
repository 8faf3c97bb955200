"""Checks between the fields of a spec, which a schema cannot express."""

from collections.abc import Iterator

from opgen.errors import Position, Problem, suggest
from opgen.spec import reserved
from opgen.spec.api_checks import check_api
from opgen.spec.attrs import breach
from opgen.spec.document import Node
from opgen.spec.dtype_checks import check_dtypes
from opgen.spec.host_inputs import check_host_inputs
from opgen.spec.list_checks import check_lists
from opgen.spec.model import ROW_RULES, AclnnMode, Attr, AttrType, OpSpec, Port, ShapeRule


def check_spec(spec: OpSpec, root: Node) -> Iterator[Problem]:
    yield from _check_operator_names(spec, root)
    yield from _check_operand_names(spec)
    yield from _check_inputs(spec, root)
    yield from check_host_inputs(spec, root)
    yield from _check_outputs(spec)
    yield from check_dtypes(spec, root)
    yield from check_lists(spec, root)
    yield from check_api(spec, root)
    yield from _check_prototype(spec, root)
    yield from _check_binding(spec, root)
    yield from _check_keep(root)


def _check_operator_names(spec: OpSpec, root: Node) -> Iterator[Problem]:
    op, name = root.get("op"), root.get("name")
    objection = reserved.check_op(spec.op)
    if spec.op in reserved.API_HELPERS and spec.aclnn.mode is AclnnMode.FULL:
        objection = "is an l0op function that the aclnn API itself calls", "choose another, or set `aclnn: false`"
    if op:
        yield from reserved.problems("op type", spec.op, op.position, objection)
    if origin := name or (None if objection else op):
        yield from reserved.problems("name", spec.name, origin.position, reserved.check_stem(spec.name))


def _operands(spec: OpSpec) -> list[tuple[str, Port | Attr]]:
    """Every port and attr with its kind. An in-place output is its input, and is left out."""
    updated = {port.name for port in spec.inputs}
    operands: list[tuple[str, Port | Attr]] = [("input", port) for port in spec.inputs]
    for port in spec.outputs:
        if port.name not in updated:
            operands.append(("output", port))
        updated.discard(port.name)
    return operands + [("input" if attr.is_input else "attr", attr) for attr in spec.attrs]


def _check_operand_names(spec: OpSpec) -> Iterator[Problem]:
    seen: list[tuple[str, Port | Attr]] = []
    for kind, operand in _operands(spec):
        if kind == "attr":
            objection = reserved.check_attr(operand.name, [port.name for port in spec.outputs])
        else:
            objection = reserved.check_operand(operand.name)
        for other_kind, other in [] if objection else seen:
            if other.name == operand.name:
                objection = f"is already the name of the {other_kind} on line {other.position.line}", "rename one"
            elif shared := reserved.clash(operand.name, other.name):
                objection = f"and the {other_kind} '{other.name}' both become '{shared}' in C++", "rename one"
        yield from reserved.problems(kind, operand.name, operand.position, objection)
        seen.append((kind, operand))


def _check_inputs(spec: OpSpec, root: Node) -> Iterator[Problem]:
    inputs = root.get("inputs")
    axes = [attr.name for attr in spec.attrs if attr.type is AttrType.AXIS]
    for port in spec.inputs:
        options = inputs.get(port.name) if inputs else None
        axis = options.get("axis") if options else None
        # A reduced input's axes are formula text, which the formula's parser checks.
        if not options or not axis or port.shape in ROW_RULES or not all(each.valid for each in options.walk()):
            continue
        if port.shape not in (ShapeRule.VECTOR, ShapeRule.SCALAR_OR_VECTOR):
            fix = "add 'shape: vector' or 'shape: reduced', or remove 'axis'"
            yield Problem(f"the input '{port.name}' has an axis but is not a vector", axis.key_position, fix)
        elif axis.items[1:] or any(attr.name == port.axis and attr.is_sequence for attr in spec.attrs):
            fix = "name one, or use 'shape: trailing' or 'shape: broadcast' for several"
            yield Problem(f"the vector '{port.name}' lies along one axis, not a set", axis.position, fix)
        elif isinstance(port.axis, str) and port.axis not in axes:
            fix = (
                suggest(port.axis[:80], axes) if axes else "declare it in 'attrs' with 'type: axis', or give an integer"
            )
            yield Problem(f"'{port.axis}' is not an axis attr", axis.position, fix)
    if spec.inputs and all(port.optional for port in spec.inputs):
        yield Problem("every input is optional, so a call may have no shape", spec.inputs[0].position, "require one")


def _check_outputs(spec: OpSpec) -> Iterator[Problem]:
    inputs = {port.name: port for port in spec.inputs}
    flags = [attr.name for attr in spec.attrs if attr.type is AttrType.BOOL and not attr.is_list]
    for port in spec.outputs:
        updated, follows = inputs.get(port.name), port.dtype_of or port.dtype_attr
        if isinstance(port.keepdims, str) and port.keepdims not in flags:
            fix = suggest(port.keepdims[:80], flags) if flags else "write true or false, or declare a bool attr"
            yield Problem(f"'keepdims' of '{port.name}' is '{port.keepdims[:80]}', not a bool attr", port.position, fix)
        if len(port.dtypes) > 1 and not follows:
            fix = "give one, or none to follow the main dtype, or 'dtype_of' to follow an input or an attr"
            yield Problem(f"the output '{port.name}' lists several dtypes", port.position, fix)
        elif updated and (follows or port.dtypes not in ((), updated.dtypes or spec.dtypes)):
            fix = f"remove its '{'dtype_of' if follows else 'dtypes'}', or give it another name"
            yield Problem(
                f"the output '{port.name}' is updated in place, so it has its input's dtype", port.position, fix
            )
        if updated and (updated.optional or port.optional):
            kind = "input" if updated.optional else "output"
            fix = f"require the {kind}, or give the output another name"
            yield Problem(f"the optional {kind} '{port.name}' cannot be updated in place", port.position, fix)


def _check_prototype(spec: OpSpec, root: Node) -> Iterator[Problem]:
    options = root.get("prototype")
    rename = options.get("rename") if options else None
    ports = list(dict.fromkeys(port.name for port in spec.inputs + spec.outputs))
    ports += [attr.name for attr in spec.host_inputs]
    attrs = {attr.name: attr for attr in spec.defined_attrs}
    taken = {*ports, *attrs} - set(spec.prototype.rename)
    for name, entry in rename.entries.items() if rename else ():
        if name not in ports:
            yield Problem(f"'{name}' in 'rename' is not a port", entry.key_position, suggest(name[:80], ports))
        elif entry.valid:
            yield from _prototype_name(entry.text, entry.position, taken)
    for attr in spec.prototype.attrs:
        defined = attrs.get(attr.name)
        if defined is None:
            yield from _prototype_name(attr.name, attr.position, taken)
        elif (attr.type, attr.is_list) != (defined.type, defined.is_list):
            message = f"the prototype gives '{attr.name}' another type than line {defined.position.line} does"
            yield Problem(message, attr.position, "only the default may differ")
        elif attr.default is not None and (reason := breach(defined, attr.default)):
            yield Problem(f"the prototype's default of '{attr.name}' {reason}", attr.position, "change it, or allow it")
        if attr.choices or (attr.minimum, attr.maximum) != (None, None):
            yield Problem(f"a prototype cannot limit '{attr.name}'", attr.position, "keep only its type and default")


def _prototype_name(name: str, position: Position, taken: set[str]) -> Iterator[Problem]:
    twice = ("is in the prototype already", "choose another") if name in taken else None
    yield from reserved.problems("name", name, position, reserved.check_parameter(name) or twice)
    taken.add(name)


def _check_binding(spec: OpSpec, root: Node) -> Iterator[Problem]:
    if spec.torch and spec.aclnn.mode is AclnnMode.NONE:
        message = "the PyTorch binding calls the aclnn API, and 'aclnn' is false"
        yield Problem(message, root.entries["torch"].key_position, "remove one of the two keys")
    if (backward := root.get("backward")) and backward.value is True:
        yield Problem("'backward' names a spec", backward.position, "name one, or remove the key for a derived one")


def _check_keep(root: Node) -> Iterator[Problem]:
    keep = root.get("keep")
    for entry in keep.items if keep else []:
        if entry.text.startswith("/") or ".." in entry.text.split("/") or "\\" in entry.text:
            fix = "write it from that directory with '/', such as op_kernel/*.h"
            yield Problem(f"'{entry.text}' is not a glob inside the operator's directory", entry.position, fix)
