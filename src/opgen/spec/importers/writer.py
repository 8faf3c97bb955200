"""Writes a draft as the YAML that a person would type. The source's words only ever become text or comments."""

import textwrap
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from opgen.chips import Soc
from opgen.names import snake_case
from opgen.spec.flow import flow
from opgen.spec.importers.draft import Draft, DraftPort
from opgen.spec.model import ShapeRule

_WIDTH = 120
_SCALARS = "Beside lists, a tensor has one element (`scalar`), or one for each tensor of the lists (`per_tensor`)."
_SHAPES = "The source has no shape rules, so all inputs have one shape. To change that, give an input a `shape`."


def spec_text(draft: Draft) -> str:
    draft.place_float8()
    return "".join(f"{line}\n" for line in _lines(draft))


def _lines(draft: Draft) -> Iterator[str]:
    yield from _comment(f"Imported from {Path(draft.position.file).name}.")
    for note in draft.notes:
        yield from _comment(f"- {note}")
    yield f"op: {flow(draft.op)}"
    if draft.name != snake_case(draft.op):
        yield f"name: {flow(draft.name)}"
    if draft.summary:
        yield f"summary: {flow(_one_line(draft.summary))}"
    if draft.socs != tuple(Soc):
        yield _entry("socs", draft.socs, "" if draft.socs else f"the source names none of {', '.join(map(str, Soc))}")
    yield _entry("dtypes", draft.dtypes, "" if draft.dtypes else "the source gives none that opgen can use")
    if draft.only_on_950:
        yield _entry("only_on", {str(Soc.ASCEND950): draft.only_on_950})
    if sum(not port.type for port in draft.inputs) > 1 and not draft.states_shapes:
        yield from _comment(_SHAPES)
    has_lists = any(port.is_list for port in draft.ports)
    if has_lists and not all(port.is_list for port in draft.inputs):
        yield from _comment(_SCALARS)
    yield from _ports("inputs", [_beside_lists(port) if has_lists else port for port in draft.inputs])
    yield from _ports("outputs", draft.outputs)
    if draft.attrs:
        yield "attrs:"
        yield from (
            f"  {_entry(attr.name, attr.options | _described(attr.description), attr.about)}" for attr in draft.attrs
        )
    yield from _formula(draft)


def _beside_lists(port: DraftPort) -> DraftPort:
    return port if port.is_list else replace(port, shape=ShapeRule.SCALAR)


def _ports(key: str, ports: list[DraftPort]) -> Iterator[str]:
    if any(_options(port) or port.about for port in ports):
        yield f"{key}:"
        yield from (f"  {_entry(port.name, _options(port), port.about)}" for port in ports)
    else:
        yield _entry(key, [port.name for port in ports])


def _options(port: DraftPort) -> dict[str, object]:
    if port.type:
        noop: dict[str, object] = {"noop_if_empty": port.noop_if_empty} if port.noop_if_empty else {}
        return {"type": port.type} | noop | _described(port.description)
    dtypes = ("same", *port.dtypes) if port.takes_main and port.dtypes else port.dtypes
    options: dict[str, object] = {"shape": port.shape, "axis": port.axis, "dtypes": dtypes, "dtype_of": port.dtype_of}
    options |= {"optional": port.optional, "keepdims": port.keepdims}
    options |= {"list": port.is_list} | ({"shape": "per_tensor"} if port.per_tensor else {})
    defaults = {"list": False, "shape": ShapeRule.SAME, "dtypes": (), "optional": False}
    return {key: value for key, value in options.items() if value != defaults.get(key)} | _described(port.description)


def _described(words: str) -> dict[str, object]:
    return {"description": _one_line(words)} if _one_line(words) else {}


def _formula(draft: Draft) -> Iterator[str]:
    if draft.source_formula:
        yield "# The source's formula:"
        yield from (f"#   {_printable(line)}".rstrip() for line in draft.source_formula.splitlines())
    if draft.formula:
        yield "formula: |"
        yield from (f"  {_printable(line)}".rstrip() for line in draft.formula.strip().splitlines())
    else:
        yield _entry("formula", None, f"assign {', '.join(port.name for port in draft.outputs)}, in Python syntax")


def _entry(key: str, value: object, comment: str = "") -> str:
    return f"{flow(key)}: {flow(value)}" + (f" # {_one_line(comment)}" if comment.strip() else "")


def _comment(text: str) -> list[str]:
    return textwrap.wrap(_one_line(text), _WIDTH, initial_indent="# ", subsequent_indent="#   ")


def _printable(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)


def _one_line(text: str) -> str:
    return " ".join(_printable(text).split())
