"""Checks a spec with tensor lists. All of its lists have one length, and the formula applies to each position."""

from collections.abc import Iterator

from opgen.dtypes import find_dtype
from opgen.errors import Problem
from opgen.spec.document import Node
from opgen.spec.model import OpSpec, Port, ShapeRule

_API_OPTIONS = ("inplace", "promote", "cast")


def check_lists(spec: OpSpec, root: Node) -> Iterator[Problem]:
    for port in spec.inputs:
        yield from _check_dtype_table(spec, port, root)
    if not spec.has_lists:
        for port in (port for port in spec.inputs if port.per_tensor):
            message = f"'{port.name}' has a value for each tensor of the lists, but no port is a list"
            yield Problem(message, port.position, "add 'list: true' to the other ports, or use 'shape: scalar'")
        return
    if not any(port.is_list and port.shape is ShapeRule.SAME for port in spec.inputs):
        place = next(port.position for port in spec.inputs + spec.outputs if port.is_list)
        yield Problem("no input is a list that gives the tensors' shapes", place, "give one input only 'list: true'")
    for port in spec.inputs:
        yield from _check_input(port)
    for port in spec.outputs:
        if not port.is_list:
            message = f"the operator takes lists, so the output '{port.name}' has a tensor for each position"
            yield Problem(message, port.position, "add 'list: true'")
        elif any(each.name == port.name and not each.is_list for each in spec.inputs):
            message = f"the list '{port.name}' cannot update an input that is one tensor"
            yield Problem(message, port.position, "make that input a list, or give the output another name")
    for port in (port for port in spec.inputs + spec.outputs if port.optional):
        yield Problem(f"'{port.name}' cannot be optional beside lists", port.position, "remove 'optional'")
    for attr in spec.host_inputs:
        yield Problem(f"the host cannot read '{attr.name}' beside lists", attr.position, "make it an attr")
    for attr in (attr for attr in spec.attrs if attr.dtypes):
        yield Problem(f"'{attr.name}' cannot be a dtype beside lists", attr.position, "write one spec for each dtype")
    if spec.only_on_950:
        place = root.entries["only_on"].key_position
        yield Problem("an operator with lists has the same dtypes on every chip", place, "write one spec for each")
    yield from _check_interfaces(spec, root)


def _check_input(port: Port) -> Iterator[Problem]:
    if port.is_list and port.per_tensor:
        message = f"'{port.name}' is one tensor with a value for each position, so it is no list"
        yield Problem(message, port.position, "remove 'list', or use 'shape: scalar' for a list of one-element tensors")
    elif port.is_list and port.shape not in (ShapeRule.SAME, ShapeRule.SCALAR):
        message = f"the tensors of the list '{port.name}' cannot have the shape rule '{port.shape}'"
        yield Problem(message, port.position, "use 'same' or 'scalar'")
    elif not port.is_list and port.shape is not ShapeRule.SCALAR:
        message = f"the tensors of a list differ in shape, so the one tensor '{port.name}' cannot fit them all"
        yield Problem(message, port.position, "give it 'list: true', 'shape: scalar' or 'shape: per_tensor'")


def _check_dtype_table(spec: OpSpec, port: Port, root: Node) -> Iterator[Problem]:
    options = root.entries["inputs"].get(port.name)
    table = options.get("dtype_for") if options else None
    if not options or not table:
        return
    if not spec.has_lists or port.shape is not ShapeRule.SCALAR:
        fix = "use 'dtypes', in which 'same' stands for the main dtype"
        yield Problem("only a scalar beside tensor lists can have 'dtype_for'", table.key_position, fix)
    for key in (key for key in ("dtypes", "dtype_of") if key in options.entries):
        yield Problem(f"'{port.name}' has both '{key}' and 'dtype_for'", table.key_position, "remove one")
    for other in (each for each in spec.inputs + spec.outputs if each.dtype_of == port.name):
        yield Problem(f"'{port.name}' has no dtypes of its own to follow", other.position, "repeat its 'dtype_for'")
    for label, entry in table.entries.items():
        if find_dtype(label) not in spec.dtypes:
            fix = f"use one of {', '.join(map(str, spec.dtypes))}"
            yield Problem(f"'{label[:80]}' is not one of the operator's dtypes", entry.key_position, fix)


def _check_interfaces(spec: OpSpec, root: Node) -> Iterator[Problem]:
    options, api = root.get("aclnn"), spec.aclnn
    for key in _API_OPTIONS:
        if options and (option := options.get(key)) and option.value:
            yield Problem(f"an API with tensor lists has no '{key}'", option.key_position, "remove it")
    for port in spec.inputs + spec.outputs:
        if port.name in api.optional or port.name not in (api.parameters or (port.name,)):
            message = f"an API with tensor lists has to be given '{port.name}'"
            yield Problem(message, port.position, "list it in 'parameters', and not in 'optional'")
    if options and any(each.c_type.endswith("*") for each in api.extras):
        place = options.entries["parameters"].position
        yield Problem("an API with tensor lists has no extra tensor", place, "remove it")
