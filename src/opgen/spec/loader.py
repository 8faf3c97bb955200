"""Turns a spec file into an OpSpec, or into the list of everything that is wrong with it."""

import json
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from opgen.chips import Soc, find_soc
from opgen.dtypes import DType, find_dtype
from opgen.errors import InputError, Problem
from opgen.names import snake_case
from opgen.spec.api import read_api
from opgen.spec.attrs import TYPE_SPELLINGS, read_attr
from opgen.spec.checks import check_spec
from opgen.spec.document import Document, Node, read_document, refusal
from opgen.spec.formula_text import formula_text
from opgen.spec.host_inputs import is_host_input, read_host_inputs
from opgen.spec.model import Attr, AttrType, Backward, Buffers, FormulaText, OpSpec, Origin, Port, Prototype, ShapeRule
from opgen.spec.schema import Schema, Spellings, check_schema
from opgen.spec.text import normalize, read_text
from opgen.spec.words import commas_in_words, read_words, word_nodes

SCHEMA_PATH = Path(__file__).with_name("spec.schema.json")
PLACEHOLDER = "TODO"
"""What `opgen import` writes for a value that its source lacks."""

FREE_TEXT = ("summary", "formula")
_MAIN_DTYPE = "same"
_PER_TENSOR = "per_tensor"
_SPELLINGS: Spellings = {"dtype": find_dtype, "attr type": TYPE_SPELLINGS.get}

FormulaCheck = Callable[[OpSpec], object]


def load_spec(path: Path, also_check: FormulaCheck | None = None) -> OpSpec:
    """Raises InputError with every mistake in the file.

    When there are mistakes, `also_check` is run on what could be read, so that the formula's are listed with them.
    """
    return parse_spec(read_text(path), str(path), also_check)


def parse_spec(text: str, file: str, also_check: FormulaCheck | None = None) -> OpSpec:
    """As `load_spec`; `file` is the name to report mistakes under."""
    text = normalize(text)
    document = read_document(text, file, FREE_TEXT)
    root, problems = document.root, document.problems
    problems += _placeholders(document)
    problems += commas_in_words(root)
    problems += check_schema(root, _schema(), _SPELLINGS)
    if not isinstance(root.value, dict):
        raise refusal(problems)
    spec = _build(document, text)
    conflicts = list(check_spec(spec, root))
    if not problems and not conflicts:
        return spec
    if also_check and _formula_can_be_checked(spec, root, conflicts):
        try:
            also_check(spec)
        except InputError as error:
            problems += error.problems
    raise refusal(problems + conflicts)


@cache
def _schema() -> Schema:
    schema: Schema = json.loads(SCHEMA_PATH.read_text(encoding="utf-8"))
    return schema


def _placeholders(document: Document) -> Iterator[Problem]:
    lines = document.source.text.split("\n")
    words = {id(node) for node in word_nodes(document.root)}
    for node in document.root.walk():
        if node.text == PLACEHOLDER and not node.style and id(node) not in words:
            node.valid = False
            note = lines[node.position.line - 1].partition(" # ")[2].strip()
            message = f"this {PLACEHOLDER} is not filled in yet" + (f" ({note})" if note else "")
            yield Problem(message, node.position, "replace it with the value")


def _formula_can_be_checked(spec: OpSpec, root: Node, conflicts: list[Problem]) -> bool:
    """Whether all that the formula refers to was read, so that its mistakes are its own."""
    lists = [root.entries[key] for key in ("inputs", "outputs") if key in root.entries]
    attrs = root.entries.get("attrs")
    declared = {port.position for port in (*spec.inputs, *spec.outputs)} | {attr.position for attr in spec.attrs}
    return (
        bool(spec.formula.text and spec.dtypes and spec.inputs and spec.outputs)
        and all(node.valid for ports in lists for node in (ports, *ports.items))
        and (attrs is None or (attrs.valid and len(attrs.entries) == len(spec.defined_attrs)))
        and len(spec.host_inputs) == sum(map(is_host_input, lists[0].entries.values()))
        and not any(
            problem.position in declared or problem.position == root.entries["dtypes"].position for problem in conflicts
        )
    )


def _build(document: Document, text: str) -> OpSpec:
    """Values that are already reported as wrong are left out."""
    root = document.root
    op = root.get_data("op", "")
    formula = root.get("formula")
    socs = {find_soc(label) for label in _values(root, "socs")}
    dtypes = _dtypes(root)
    chips = tuple(soc for soc in Soc if soc in socs or not socs)
    only_on_950 = _dtypes(node, Soc.ASCEND950.label) if (node := root.get("only_on")) else ()
    offered = [each for each in DType if each in only_on_950 or all(each.is_on(soc.family) for soc in chips)]
    attrs = tuple(_with_choices(attr, offered) for attr in _attrs(root, document.problems))
    inputs, outputs = _ports(root.get("inputs"), dtypes), _ports(root.get("outputs"), dtypes)
    return OpSpec(
        op=op,
        name=root.get_data("name", snake_case(op)),
        position=(root.get("op") or root).position,
        source=text,
        purpose=read_words(root, "summary"),
        category=root.get_data("category", "activation").strip(),
        socs=chips,
        dtypes=dtypes,
        inputs=tuple(_following(port, inputs, attrs) for port in inputs),
        outputs=tuple(_following(port, inputs, attrs) for port in outputs),
        attrs=(*read_host_inputs(root.get("inputs")), *attrs),
        formula=formula_text(formula, document.source) if formula else FormulaText("", (root.position,)),
        buffers=_buffers(root),
        aclnn=read_api(root.get("aclnn"), op, document.problems),
        keep=_values(root, "keep"),
        derived=_origin(node) if (node := root.get("derived")) else None,
        prototype=_prototype(node, document.problems) if (node := root.get("prototype")) else Prototype(),
        backward=_backward(node) if (node := root.get("backward")) else None,
        torch=root.get_data("torch"),
        only_on_950=only_on_950,
    )


def _origin(node: Node) -> Origin:
    source, source_hash, text_hash = (node.get_data(key, "") for key in ("from", "source_hash", "hash"))
    return Origin(source, _values(node, "wrt"), _values(node, "saved"), source_hash, text_hash, node.key_position)


def _backward(node: Node) -> Backward:
    if node.is_scalar:
        return Backward(node.text if node.value else "", node.key_position)
    ports = node.get("ports")
    names = {name: entry.text for name, entry in ports.entries.items() if entry.valid} if ports else {}
    return Backward(node.get_data("spec", ""), node.key_position, names)


def _values(parent: Node, key: str) -> tuple[Any, ...]:
    """A list's entries, each once."""
    node = parent.get(key)
    return tuple(dict.fromkeys(item.value for item in node.items if item.valid)) if node else ()


def _dtypes(parent: Node, key: str = "dtypes") -> tuple[DType, ...]:
    return tuple(dtype for label in _values(parent, key) if (dtype := find_dtype(label)))


def _ports(node: Node | None, main: tuple[DType, ...]) -> tuple[Port, ...]:
    if node is None:
        return ()
    named = (Port(item.text, item.position) for item in node.items if item.valid)
    tensors = ((name, options) for name, options in node.entries.items() if not is_host_input(options))
    return (*named, *(_port(name, options, main) for name, options in tensors))


def _port(name: str, options: Node, main: tuple[DType, ...]) -> Port:
    pairs = _dtype_pairs(options.get("dtype_for"), main)
    own = _dtypes(options) or tuple(dict.fromkeys(dtype for _, dtype in pairs))
    shape = options.get_data("shape", ShapeRule.SAME)
    beside_main = own if _MAIN_DTYPE in _values(options, "dtypes") else ()
    axis = options.get_data("axis")
    return Port(
        name,
        options.key_position,
        dtypes=tuple(dict.fromkeys(main + own)) if beside_main else own,
        shape=ShapeRule.SCALAR if shape == _PER_TENSOR else ShapeRule(shape),
        axis=axis if not isinstance(axis, list) else axis[0] if len(axis) == 1 else f"({', '.join(map(str, axis))})",
        optional=options.get_data("optional", False),
        keepdims=options.get_data("keepdims", True),
        sets_keepdims=options.get("keepdims") is not None,
        beside_main=beside_main,
        dtype_of=options.get_data("dtype_of"),
        description=read_words(options, "description"),
        is_list=options.get_data("list", False),
        per_tensor=shape == _PER_TENSOR,
        dtype_for=pairs,
    )


def _dtype_pairs(table: Node | None, main: tuple[DType, ...]) -> tuple[tuple[DType, DType], ...]:
    """A main dtype that the table leaves out is paired with itself."""
    if table is None:
        return ()
    listed = {find_dtype(key): [find_dtype(label) for label in _values(table, key)] for key in table.entries}
    return tuple((key, own) for key in main for own in listed.get(key) or [key] if own)


def _following(port: Port, inputs: tuple[Port, ...], attrs: tuple[Attr, ...]) -> Port:
    """A port with `dtype_of` can take what that input or attr can."""
    if attr := next((each for each in attrs if each.name == port.dtype_of and each.dtypes), None):
        return replace(port, dtypes=attr.dtypes, dtype_of=None, dtype_attr=attr.name)
    source = next((each for each in inputs if each.name == port.dtype_of), None)
    return replace(port, dtypes=source.dtypes) if source else port


def _with_choices(attr: Attr, offered: list[DType]) -> Attr:
    """A dtype attr that lists no choices has all that the chips do."""
    if attr.type is not AttrType.DTYPE or attr.choices:
        return attr
    codes = [dtype.names.code for dtype in DType if dtype in offered or dtype.names.code == attr.default]
    return replace(attr, choices=tuple(codes))


def _buffers(root: Node) -> Buffers:
    node = root.get("buffers")
    if node is None:
        return Buffers(root.position)
    depth = node.value if node.is_scalar else node.get_data("depth")
    position = (node.get("max_temps") or node).position
    return Buffers(position, int(depth) if isinstance(depth, int | float) else None, node.get_data("max_temps"))


def _attrs(parent: Node, problems: list[Problem]) -> tuple[Attr, ...]:
    node = parent.get("attrs")
    read = (read_attr(name, options, problems) for name, options in (node.entries if node else {}).items())
    return tuple(attr for attr in read if attr)


def _prototype(node: Node, problems: list[Problem]) -> Prototype:
    rename = node.get("rename")
    names = {key: entry.text for key, entry in rename.entries.items() if entry.valid} if rename else {}
    return Prototype(names, _attrs(node, problems), node.get_data("header", ""))
