"""A formula lowered for one chip family, one combination of dtypes and one variant."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from opgen.dtypes import DType
from opgen.lower.guards import Guard, guard_scalars
from opgen.lower.ir import Kind, Value
from opgen.lower.shifts import Shift
from opgen.lower.streams import Scope, Stream

KIND_BYTES = {Kind.FLOAT: 4, Kind.INT32: 4, Kind.HALF: 2, Kind.BFLOAT: 2}
NATIVE_KINDS = {DType.FLOAT32: Kind.FLOAT, DType.INT32: Kind.INT32, DType.FLOAT16: Kind.HALF}
"""The dtypes whose arrays an instruction can work on as they are."""


@dataclass(frozen=True)
class Temporary:
    """A buffer or a register. Masks are numbered apart, and so are the buffers of each scope, and constants."""

    number: int
    is_mask: bool = False
    scope: Scope = Scope.TILE
    is_constant: bool = False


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
    """Straight-line code over arrays of one scope. `setup` runs once, and fills what `loop` only reads.

    The memory API keeps a tile's carriers in temporaries. `held` says in which, once the body has run.
    """

    scope: Scope
    lane: Kind
    setup: tuple[Instruction, ...]
    loop: tuple[Instruction, ...]
    held: tuple[tuple[Stream, Temporary], ...] = ()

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

    @cached_property
    def scalars(self) -> list[Value]:
        operands = (operand for each in (*self.setup, *self.loop) for operand in each.operands)
        return list(dict.fromkeys(operand for operand in operands if isinstance(operand, Value)))


@dataclass(frozen=True)
class Reduction:
    """`body` leaves the values in `source`, if they are not there yet. `op` is add, mul, max or min.

    A sum with an `index` for each row counts only the element at that position. Unless its `guard` holds,
    nothing depends on the result.
    """

    op: str
    body: Body
    source: Place
    result: Stream
    index: Stream | None
    guard: Guard

    @property
    def is_across(self) -> bool:
        """Whether it folds the rows onto each other, which leaves a partial result for each position."""
        return self.result.scope is Scope.POSITION

    @property
    def streams(self) -> list[Stream]:
        slots = (self.source.slot, self.result, self.index)
        return [*self.body.streams, *(slot for slot in slots if isinstance(slot, Stream))]


@dataclass(frozen=True)
class Stage:
    """A chunk that has kept nothing from the stages before first runs the `tile` of those in `replays`."""

    tile: Body
    reductions: tuple[Reduction, ...]
    rows: Body
    replays: frozenset[int]


@dataclass(frozen=True)
class Program:
    """One sweep. `positions` and `rows` convert the inputs of those scopes.

    Without reductions there is one stage, and only its `tile` has code. With `shifts`, a row in chunks goes through
    the first two stages at once.
    """

    positions: Body
    rows: Body
    stages: tuple[Stage, ...]
    shifts: tuple[Shift[Stream], ...]

    @property
    def bodies(self) -> list[Body]:
        staged = ([stage.tile, *(each.body for each in stage.reductions), stage.rows] for stage in self.stages)
        return [self.positions, self.rows, *(body for own in staged for body in own)]

    @property
    def reductions(self) -> list[Reduction]:
        return [reduction for stage in self.stages for reduction in stage.reductions]

    @property
    def scalars(self) -> list[Value]:
        tested = (scalar for each in self.reductions for scalar in guard_scalars(each.guard))
        return [*(scalar for body in self.bodies for scalar in body.scalars), *tested]

    @property
    def takes(self) -> bool:
        return any(reduction.index for reduction in self.reductions)

    @property
    def row_reductions(self) -> list[Reduction]:
        return [reduction for reduction in self.reductions if not reduction.is_across]

    @cached_property
    def streams(self) -> list[Stream]:
        parts: list[Body | Reduction] = [*self.bodies, *self.reductions]
        return list(dict.fromkeys(stream for each in parts for stream in each.streams))
