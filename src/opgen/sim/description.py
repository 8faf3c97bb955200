"""What a worker reports of the operator that it has loaded."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from opgen.sim.attrs import ATTR_TYPES, decode_attr
from opgen.sim.types import AttrDefinition, Definition, Port, SimulatorFault
from opgen.sim.wire import DTYPES_BY_CODE, Reader


@dataclass(frozen=True)
class TilingField:
    """`count` is 0 unless the field is an array."""

    type: str
    name: str
    count: int
    nested: "TilingClass | None"


@dataclass(frozen=True)
class TilingClass:
    """A tiling struct that is declared with BEGIN_TILING_DATA_DEF."""

    name: str
    fields: tuple[TilingField, ...]


@dataclass(frozen=True)
class Description:
    definition: Definition
    infers_shapes: bool
    infers_dtypes: bool
    tiling_classes: Mapping[str, TilingClass]


def read_description(reader: Reader, directory: Path) -> Description:
    operators = [_read_operator(item) for item in reader.repeat()]
    if len(operators) != 1:
        names = ", ".join(definition.op_type for definition, _, _ in operators) or "none"
        raise SimulatorFault("not-registered", f"{directory} must define one operator with OP_ADD, and defines {names}")
    classes = {item.text(): _read_tiling_class(item) for item in reader.repeat()}
    own = re.compile(rf"{operators[0][0].op_type}(_\d+)?")
    return Description(*operators[0], {owner: tiling for owner, tiling in classes.items() if own.fullmatch(owner)})


def _read_operator(reader: Reader) -> tuple[Definition, bool, bool]:
    op_type, infers_shapes, infers_dtypes = reader.text(), reader.flag(), reader.flag()
    inputs = tuple(map(_read_port, reader.repeat()))
    definition = Definition(
        op_type,
        inputs=tuple(replace(port, read_by_host=reader.flag()) for port in inputs),
        outputs=tuple(map(_read_port, reader.repeat())),
        attrs=tuple(map(_read_attr, reader.repeat())),
        socs=tuple(map(Reader.text, reader.repeat())),
        kernel_file=reader.text(),
        kernel_function=reader.text(),
    )
    return definition, infers_shapes, infers_dtypes


def _read_port(reader: Reader) -> Port:
    name, optional, dynamic = reader.text(), reader.flag(), reader.flag()
    columns = [(DTYPES_BY_CODE.get(item.integer()), item.text()) for item in reader.repeat()]
    return Port(name, tuple(dtype for dtype, _ in columns), tuple(layout for _, layout in columns), optional, dynamic)


def _read_attr(reader: Reader) -> AttrDefinition:
    name, code, required, has_default, default = (
        reader.text(),
        reader.integer(),
        reader.flag(),
        reader.flag(),
        reader.data(),
    )
    if code == 0:
        raise SimulatorFault("definition", f"the attr '{name}' has no type")
    attr_type = ATTR_TYPES[code - 1]
    return AttrDefinition(name, attr_type, decode_attr(attr_type, default) if has_default else None, required)


def _read_tiling_class(reader: Reader) -> TilingClass:
    name = reader.text()
    fields = [
        TilingField(item.text(), item.text(), item.integer(), _read_tiling_class(item) if item.flag() else None)
        for item in reader.repeat()
    ]
    return TilingClass(name, tuple(fields))
