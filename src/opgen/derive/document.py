"""Writes a backward operator's spec as the YAML that a person would type."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence

from opgen.chips import Soc
from opgen.derive.ports import Ports
from opgen.names import camel_case, snake_case
from opgen.spec.flow import flow
from opgen.spec.model import AclnnMode, Attr, AttrType, OpSpec, Port, ShapeRule, Text

_WIDTH = 120


def spec_text(forward: OpSpec, op: str, name: str, ports: Ports, formula: Sequence[str]) -> str:
    return "".join(f"{line}\n" for line in _lines(forward, op, name, ports, formula))


def _lines(forward: OpSpec, op: str, name: str, ports: Ports, formula: Sequence[str]) -> Iterator[str]:
    yield f"# Derived from {forward.name} by `opgen derive`."
    for note in ports.notes:
        yield from textwrap.wrap(note, _WIDTH, initial_indent="# - ", subsequent_indent="#   ")
    yield _entry("op", op)
    if name != snake_case(op):
        yield _entry("name", name)
    yield f"summary: {{zh: {forward.op}的反向传播。, en: The gradient of {forward.op}.}}"
    if forward.category != "activation":
        yield _entry("category", forward.category)
    if forward.socs != tuple(Soc):
        yield _entry("socs", list(map(str, forward.socs)))
    yield _entry("dtypes", list(map(str, forward.dtypes)))
    held = {dtype for port in (*ports.inputs, *ports.gradients.values()) for dtype in port.dtypes or forward.dtypes}
    if only_on := [str(dtype) for dtype in forward.only_on_950 if dtype in held]:
        yield _entry("only_on", {str(Soc.ASCEND950): only_on})
    about = _gradient_descriptions(forward, ports)
    for key, listed in (("inputs", ports.inputs), ("outputs", ports.gradients.values())):
        options = {port.name: _port_options(port, about.get(port.name, port.description)) for port in listed}
        options |= {attr.name: _host_input_options(attr) for attr in forward.host_inputs if key == "inputs"}
        yield from _block(key, options) if any(options.values()) else [_entry(key, list(options))]
    if forward.defined_attrs:
        yield from _block("attrs", {attr.name: _attr_options(attr) for attr in forward.defined_attrs})
    yield "formula: |"
    yield from (f"  {line}" for line in formula)
    if forward.aclnn.mode is not AclnnMode.FULL:
        yield _entry("aclnn", "auto" if forward.aclnn.mode is AclnnMode.AUTO else False)
    elif api := _api_options(forward):
        yield _entry("aclnn", api)


def _api_options(forward: OpSpec) -> dict[str, object]:
    """A caller passes each attr as it does to the forward API. Names and the tensors' types are that API's own."""
    api, attrs = forward.aclnn, [attr.name for attr in forward.attrs]
    declared = {name: f"{api.types[name]} {camel_case(name)}" for name in attrs if name in api.types}
    optional = [name for name in attrs if name in api.optional]
    own = (each for each in api.refusals if all(test.name in attrs for test in each.tests))
    refuses = [each.text(dict(zip(attrs, attrs, strict=True))) for each in own]
    lists = {"rename": declared, "scalars": list(api.scalars), "optional": optional, "refuses": refuses}
    return {key: value for key, value in lists.items() if value}


def _gradient_descriptions(forward: OpSpec, ports: Ports) -> dict[str, Text]:
    """The other ports keep theirs. A spec without any stays as short as it is."""
    if not any(port.description for port in forward.inputs + forward.outputs):
        return {}
    about = {
        port.name: Text(f"正向输入`{of}`的梯度", f"The gradient of `{of}`") for of, port in ports.gradients.items()
    }
    seeds = ports.seeds.items()
    return about | {port.name: Text(f"正向输出{of}的梯度", f"The gradient of the output {of}") for of, port in seeds}


def _words(text: Text) -> object:
    return {"zh": text.zh, "en": text.en} if text.zh != text.en else text.en or None


def _port_options(port: Port, description: Text) -> dict[str, object]:
    dtypes = ["same", *map(str, port.beside_main)] if port.beside_main else list(map(str, port.dtypes))
    return _given(
        list=port.is_list or None,
        shape="per_tensor" if port.per_tensor else None if port.shape is ShapeRule.SAME else str(port.shape),
        axis=port.axis,
        dtypes=None if port.dtype_of or port.dtype_attr or port.dtype_for else dtypes or None,
        dtype_for={str(main): list(map(str, port.dtypes_with(main))) for main, _ in port.dtype_for} or None,
        dtype_of=port.dtype_of or port.dtype_attr,
        optional=port.optional or None,
        description=_words(description),
    )


def _attr_options(attr: Attr) -> dict[str, object]:
    return _given(
        type=str(attr.type),
        default=str(attr.dtypes[0]) if attr.dtypes and attr.default is not None else attr.default,
        min=attr.minimum,
        max=attr.maximum,
        choices=list(map(str, attr.dtypes) if attr.dtypes else attr.choices) or None,
        list=(attr.is_list and attr.type is not AttrType.AXES) or None,
        noop_if_empty=attr.noop_if_empty or None,
        description=_words(attr.description),
    )


def _host_input_options(attr: Attr) -> dict[str, object]:
    return _given(type=str(attr.type), noop_if_empty=attr.noop_if_empty or None, description=_words(attr.description))


def _given(**options: object) -> dict[str, object]:
    return {key: value for key, value in options.items() if value is not None}


def _block(key: str, entries: Mapping[str, object]) -> list[str]:
    return [f"{key}:", *(f"  {_entry(name, value)}" for name, value in entries.items())]


def _entry(key: str, value: object) -> str:
    return f"{key}: {flow(value)}"
