"""Checks where each port gets its dtype from, and that the chips have it."""

from collections.abc import Iterator
from math import prod

from opgen.chips import Family, Soc
from opgen.dtypes import DType
from opgen.errors import Problem, suggest
from opgen.spec.document import Node
from opgen.spec.limits import MAX_SIGNATURES
from opgen.spec.model import HOST_DTYPES, OpSpec, Port


def check_dtypes(spec: OpSpec, root: Node) -> Iterator[Problem]:
    problems = [*_check_sources(spec, root), *_check_combinations(spec, root)]
    yield from problems
    yield from _check_attrs(spec)
    if not problems and Family.MEMORY in spec.families:
        yield from _check_chips(spec, root)
    yield from _check_only_on(spec, root)
    yield from _check_conversions(spec, root)


def _check_sources(spec: OpSpec, root: Node) -> Iterator[Problem]:
    inputs = {port.name: port for port in spec.inputs}
    for key, ports in (("inputs", spec.inputs), ("outputs", spec.outputs)):
        for port in ports:
            if port.dtype_of is None and port.dtype_attr is None:
                continue
            options = root.entries[key].entries[port.name]
            place = options.entries["dtype_of"].position
            if "dtypes" in options.entries:
                fix = f"list them as the 'choices' of '{port.dtype_attr}'" if port.dtype_attr else "remove one"
                yield Problem(f"'{port.name}' has both 'dtypes' and 'dtype_of'", place, fix)
            elif port.dtype_of is None:
                continue
            elif any(attr.name == port.dtype_of for attr in spec.host_inputs):
                yield Problem(f"the host reads '{port.dtype_of}', so no port follows its dtype", place, "give 'dtypes'")
            elif any(attr.name == port.dtype_of for attr in spec.attrs):
                yield Problem(f"the attr '{port.dtype_of}' is no dtype", place, "give it 'type: dtype'")
            elif port.dtype_of not in inputs:
                known = [*inputs, *(attr.name for attr in spec.attrs if attr.dtypes)]
                message = f"'{port.dtype_of[:80]}' is not an input or an attr of type dtype"
                yield Problem(message, place, suggest(port.dtype_of[:80], known))
            elif source := inputs[port.dtype_of].dtype_attr:
                yield Problem(f"'{port.dtype_of}' takes its own dtype from '{source}'", place, f"name '{source}'")
            elif source := inputs[port.dtype_of].dtype_of:
                fix = f"name an input with dtypes of its own{'' if source == port.name else f', such as {source}'}"
                yield Problem(f"'{port.dtype_of}' takes its own dtype from '{source}'", place, fix)


def _check_combinations(spec: OpSpec, root: Node) -> Iterator[Problem]:
    position = root.entries.get("dtypes", root).position
    free = [port for port in spec.inputs if not (port.dtype_of or port.dtype_attr)]
    count = sum(prod(len(port.dtypes_with(main)) for port in free) for main in spec.dtypes)
    count *= prod(len(attr.choices) for attr in spec.typing_attrs) * len(HOST_DTYPES) ** len(spec.host_inputs)
    if count > MAX_SIGNATURES:
        fix = "let more inputs share the main dtype" + ", or list fewer 'choices'" * bool(spec.typing_attrs)
        yield Problem(f"the dtypes combine in {count} ways, over the limit of {MAX_SIGNATURES}", position, fix)
    if not spec.shows_main_dtype and not all(port.optional for port in spec.inputs):
        for port in spec.outputs:
            if not port.dtypes and not spec.is_in_place(port.name):
                message = (
                    f"no required input has the main dtype, so that of the output '{port.name}' cannot be inferred"
                )
                yield Problem(message, port.position, "remove one input's own 'dtypes', or fix the output's")


def _check_attrs(spec: OpSpec) -> Iterator[Problem]:
    for attr in spec.typing_attrs:
        if (port := spec.following(attr.name)[0]).optional:
            message = f"CANN picks a kernel by the required ports, and only optional ones have the dtype '{attr.name}'"
            yield Problem(message, port.position, f"require '{port.name}', or give it one dtype")


def _check_chips(spec: OpSpec, root: Node) -> Iterator[Problem]:
    """For a spec that has some chip beside ascend950."""
    chips = " and ".join(str(soc) for soc in spec.socs if soc.family is Family.MEMORY)
    lacking = [each for each in spec.port_dtypes if not each.is_on(Family.MEMORY)]
    shared = spec.signatures_on(Family.MEMORY)
    if unlisted := [each for each in lacking if each not in spec.only_on_950]:
        port = next(port for port in spec.inputs + spec.outputs if unlisted[0] in (port.dtypes or spec.dtypes))
        choosing = (attr.position for attr in spec.attrs if attr.name == port.dtype_attr)
        place = next(choosing, port.position) if port.dtypes else root.entries["dtypes"].position
        fix = "write 'socs: [ascend950]'"
        if Soc.ASCEND950 in spec.socs and any({*each.inputs, *each.outputs}.isdisjoint(lacking) for each in shared):
            fix += f", or keep the other dtypes on all chips with 'only_on: {{ascend950: [{_names(lacking)}]}}'"
        yield Problem(f"{_names(unlisted)} cannot be used on {chips}: only ascend950 has 8-bit floats", place, fix)
    elif spec.only_on_950 and not shared:
        message = f"that leaves no combination of dtypes for {chips}"
        yield Problem(message, root.entries["only_on"].key_position, "write 'socs: [ascend950]' in its place")
    for attr in (attr for attr in spec.typing_attrs if shared and attr.dtypes[0] in spec.only_on_950):
        message = f"the usual value of '{attr.name}', {attr.dtypes[0]}, is not for {chips}"
        yield Problem(message, attr.position, "give it a default that all the chips have")


def _check_only_on(spec: OpSpec, root: Node) -> Iterator[Problem]:
    if not spec.only_on_950:
        return
    place = root.entries["only_on"].key_position
    if Soc.ASCEND950 not in spec.socs:
        yield Problem("'only_on' names ascend950, which is not in 'socs'", place, "add it there")
    if unused := [each for each in spec.only_on_950 if each not in spec.port_dtypes]:
        yield Problem(f"no port has {_names(unused)}", place, "give it to a port or a dtype attr too, or remove it")
    for port in (port for port in spec.inputs if _chooses_late(spec, port) and {*port.dtypes} & {*spec.only_on_950}):
        message = f"one kernel serves all dtypes of the optional '{port.name}', so they cannot differ between chips"
        yield Problem(message, port.position, "require it, or write 'socs: [ascend950]'")


def _chooses_late(spec: OpSpec, port: Port) -> bool:
    return port.optional and not (port.dtype_of or port.dtype_attr) and len(spec.families) > 1


def _check_conversions(spec: OpSpec, root: Node) -> Iterator[Problem]:
    api, options = spec.aclnn, root.get("aclnn")
    if not options or not (api.cast or api.promote):
        return
    if narrow := [each for each in (*spec.port_dtypes, *api.promotable) if each.is_float8]:
        fix = "remove 'promote' and 'cast': CANN's own casts to 8-bit floats do not saturate"
        yield Problem(f"an API that takes {narrow[0]} cannot convert its tensors", options.key_position, fix)
    for attr in (attr for attr in spec.typing_attrs if api.cast and attr.name not in (api.parameters or [attr.name])):
        message = f"the API casts its results, so their dtypes do not tell '{attr.name}'"
        yield Problem(message, options.key_position, "add it to 'parameters', or write 'cast: false'")


def _names(dtypes: list[DType]) -> str:
    return ", ".join(map(str, dtypes))
