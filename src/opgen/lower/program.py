"""A formula lowered for one chip family, one combination of dtypes and one variant."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from opgen.dtypes import DType
from opgen.lower.ir import Kind, Value
from opgen.lower.stages import Reduction
from opgen.lower.streams import Scope, Stream

KIND_BYTES = {Kind.FLOAT: 4, Kind.INT32: 4, Kind.HALF: 2, Kind.BFLOAT: 2}
NATIVE_KINDS = {DType.FLOAT32: Kind.FLOAT, DType.INT32: Kind.INT32, DType.FLOAT16: Kind.HALF}
"""The dtypes whose arrays an instruction can work on as they are."""


@dataclass(frozen=True)
class Temporary:
    """A tile-sized buffer or a register. Masks are numbered apart from the others."""

    number: int
    is_mask: bool = False


@dataclass(frozen=True)
class Place:
    """Where a value is. `name` is the spec's for it, if any, and `owner` tells values of one name apart."""

    slot: Temporary | Stream
    kind: Kind
    name: str = ""
    owner: int = 0


@dataclass(frozen=True)
class Instruction:
    """An operand that is a `Value` is a scalar. `barrier` asks for a vector barrier before the instruction.

    `add_product` and `multiply_add` also read their result, as addend and as factor.
    """

    op: str
    result: Place
    operands: tuple[Place | Value, ...]
    detail: Any = None
    statement: int | None = None
    barrier: bool = False


@dataclass(frozen=True)
class Body:
    """Straight-line code over arrays of one scope. `setup` runs once, and fills what `loop` only reads."""

    scope: Scope
    lane: Kind
    setup: tuple[Instruction, ...]
    loop: tuple[Instruction, ...]

    @property
    def places(self) -> Iterator[Place]:
        for instruction in (*self.setup, *self.loop):
            yield from (operand for operand in instruction.operands if isinstance(operand, Place))
            yield instruction.result

    @cached_property
    def temporaries(self) -> set[Temporary]:
        return {place.slot for place in self.places if isinstance(place.slot, Temporary)}

    @cached_property
    def streams(self) -> list[Stream]:
        return list(dict.fromkeys(place.slot for place in self.places if isinstance(place.slot, Stream)))

    @property
    def streams_written(self) -> set[Stream]:
        return {each.result.slot for each in self.loop if isinstance(each.result.slot, Stream)}

    @cached_property
    def scalars(self) -> list[Value]:
        operands = (operand for each in (*self.setup, *self.loop) for operand in each.operands)
        return list(dict.fromkeys(operand for operand in operands if isinstance(operand, Value)))


@dataclass(frozen=True)
class Stage:
    tile: Body
    reductions: tuple[Reduction, ...]
    rows: Body

    @property
    def streams_read(self) -> set[Stream]:
        return ({*self.tile.streams} | {reduction.source for reduction in self.reductions}) - self.tile.streams_written


@dataclass(frozen=True)
class Program:
    """One sweep. `positions` and `rows` convert the inputs of those scopes.

    Without reductions there is one stage, and only its `tile` has code.
    """

    positions: Body
    rows: Body
    stages: tuple[Stage, ...]

    @property
    def bodies(self) -> list[Body]:
        return [self.positions, self.rows, *(body for stage in self.stages for body in (stage.tile, stage.rows))]

    @property
    def reductions(self) -> list[Reduction]:
        return [reduction for stage in self.stages for reduction in stage.reductions]

    @cached_property
    def streams(self) -> list[Stream]:
        reduced = [stream for each in self.reductions for stream in (each.source, each.result)]
        return list(dict.fromkeys([*(stream for body in self.bodies for stream in body.streams), *reduced]))

    def replayed(self, number: int) -> list[int]:
        """The stages up to `number` whose passes a chunk needs, since chunks do not keep their carriers."""
        needed, wanted = [number], self.stages[number].streams_read
        for earlier in reversed(range(number)):
            written = self.stages[earlier].tile.streams_written
            if written & wanted:
                needed.insert(0, earlier)
                wanted = (wanted - written) | self.stages[earlier].streams_read
        return needed
