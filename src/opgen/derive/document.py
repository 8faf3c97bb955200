"""Writes a backward operator's spec as the YAML that a person would type."""

import re
import sys
import textwrap
from collections.abc import Iterator, Mapping, Sequence

import yaml

from opgen.chips import Soc
from opgen.derive.ports import Ports
from opgen.names import snake_case
from opgen.spec.loader import PLACEHOLDER
from opgen.spec.model import AclnnMode, Attr, OpSpec, Port, ShapeRule

_WIDTH = 120
_WORD = re.compile(r"[A-Za-z][A-Za-z0-9_]*")


class _Dumper(yaml.SafeDumper):
    """Quotes all text but plain words, so that none can be read as anything else."""

    def represent_text(self, text: str) -> yaml.ScalarNode:
        is_plain = _WORD.fullmatch(text) and text != PLACEHOLDER
        return self.represent_scalar("tag:yaml.org,2002:str", text, style=None if is_plain else '"')


_Dumper.add_representer(str, _Dumper.represent_text)


def spec_text(forward: OpSpec, op: str, name: str, ports: Ports, formula: Sequence[str]) -> str:
    return "".join(f"{line}\n" for line in _lines(forward, op, name, ports, formula))


def _lines(forward: OpSpec, op: str, name: str, ports: Ports, formula: Sequence[str]) -> Iterator[str]:
    yield f"# Derived from {forward.name} by `opgen derive`."
    for note in ports.notes:
        yield from textwrap.wrap(note, _WIDTH, initial_indent="# - ", subsequent_indent="#   ")
    yield _entry("op", op)
    if name != snake_case(op):
        yield _entry("name", name)
    yield f"summary: The gradient of {forward.op}."
    if forward.category != "activation":
        yield _entry("category", forward.category)
    if forward.socs != tuple(Soc):
        yield _entry("socs", list(map(str, forward.socs)))
    yield _entry("dtypes", list(map(str, forward.dtypes)))
    for key, listed in (("inputs", ports.inputs), ("outputs", ports.gradients.values())):
        options = {port.name: _port_options(port) for port in listed}
        yield from _block(key, options) if any(options.values()) else [_entry(key, list(options))]
    if forward.attrs:
        yield from _block("attrs", {attr.name: _attr_options(attr) for attr in forward.attrs})
    yield "formula: |"
    yield from (f"  {line}" for line in formula)
    if forward.aclnn.mode is not AclnnMode.FULL:
        yield _entry("aclnn", "auto" if forward.aclnn.mode is AclnnMode.AUTO else False)
    elif forward.aclnn.scalars:
        yield _entry("aclnn", {"scalars": list(forward.aclnn.scalars)})


def _port_options(port: Port) -> dict[str, object]:
    return _given(
        shape=None if port.shape is ShapeRule.SAME else str(port.shape),
        axis=port.axis,
        dtypes=list(map(str, port.dtypes)) or None,
        optional=port.optional or None,
    )


def _attr_options(attr: Attr) -> dict[str, object]:
    return _given(
        type=str(attr.type),
        default=attr.default,
        min=attr.minimum,
        max=attr.maximum,
        choices=list(attr.choices) or None,
        list=attr.is_list or None,
    )


def _given(**options: object) -> dict[str, object]:
    return {key: value for key, value in options.items() if value is not None}


def _block(key: str, entries: Mapping[str, object]) -> list[str]:
    return [f"{key}:", *(f"  {_entry(name, value)}" for name, value in entries.items())]


def _entry(key: str, value: object) -> str:
    flow = yaml.dump(
        {key: value}, Dumper=_Dumper, default_flow_style=True, sort_keys=False, allow_unicode=True, width=sys.maxsize
    )
    return flow.strip()[1:-1]
