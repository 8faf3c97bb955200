"""Lowers a body once for all the combinations of dtypes that a chip family treats alike."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from opgen.chips import Family
from opgen.lower.ir import Value
from opgen.lower.program import Body, Instruction, Place
from opgen.lower.streams import Access, Stream


class SharedBodies:
    def __init__(self) -> None:
        self._found: dict[Hashable, tuple[list[Value], Body]] = {}

    def get(self, stores: Sequence[Value], family: Family, options: Hashable, make: Callable[[], Body]) -> Body:
        """What `make` gives for these stores. `options` is all else that it depends on."""
        places = _numbered(stores)
        values = list(places)
        steps = tuple(value if value.on_host else _step(value, places, family) for value in values)
        key = (family, options, steps, tuple(places[store] for store in stores))
        if key not in self._found:
            self._found[key] = values, make()
            return self._found[key][1]
        earlier, body = self._found[key]
        new: dict[Any, Any] = {}
        for old, value in zip(earlier, values, strict=True):
            if stream := _stream(old):
                new |= {old: value, old.detail: value.detail, stream: _stream(value)}
        setup, loop = (tuple(_moved(each, new) for each in part) for part in (body.setup, body.loop))
        return replace(body, setup=setup, loop=loop)


def _numbered(stores: Sequence[Value]) -> dict[Value, int]:
    """By their place in the graph alone: a value's index also tells which dtypes came first."""
    places: dict[Value, int] = {}
    pending = list(stores)
    while pending:
        if (value := pending.pop()) not in places:
            places[value] = len(places)
            pending += () if value.on_host else value.args
    return places


def _stream(value: Value) -> Stream | None:
    detail = value.detail
    return detail.stream if isinstance(detail, Access) else detail if isinstance(detail, Stream) else None


def _step(value: Value, places: Mapping[Value, int], family: Family) -> Hashable:
    """The operation, with no more of an array's dtype than the choice of instructions and places reads."""
    detail, builder = value.detail, value.builder
    if stream := _stream(value):
        way = (stream.dtype.size, stream.dtype.memory) if family is Family.MEMORY else None
        word = (detail.word, detail.origin) if isinstance(detail, Access) else None
        detail = (way, word, *(field for name, field in vars(stream).items() if name != "dtype"))
    args = tuple(places[arg] for arg in value.args)
    return value.op, args, value.kind, detail, builder.names.get(value), builder.statements.get(value)


def _moved(instruction: Instruction, new: Mapping[Any, Any]) -> Instruction:
    def moved(place: Place) -> Place:
        return replace(place, slot=new[place.slot]) if isinstance(place.slot, Stream) else place

    operands = tuple(moved(each) if isinstance(each, Place) else new.get(each, each) for each in instruction.operands)
    result, detail = moved(instruction.result), instruction.detail
    return Instruction(
        instruction.op, result, operands, new.get(detail, detail), instruction.statement, instruction.barrier
    )
