"""The one buffer plan: the kernel allocates from it, and tiling divides UB by it."""

from collections.abc import Collection
from dataclasses import dataclass

from opgen.chips import Family
from opgen.lower.program import KIND_BYTES, Program, Temporary
from opgen.lower.streams import Role, Scope, Stream

SCRATCH = "scratch"
"""For reductions, and for the memory API's values of one line each. Tiling gives its length."""
TABLE_SCRATCH = "temp0"
WORD_OFFSETS = "wordOffsets"
TAKE_BUFFERS = ("rowOffsets", "takenOffsets", "takenMask")

PADDING_BYTES = 256
"""Follows each array. On ascend910b it puts neighbours in other banks; on ascend950 a last load may run into it."""
BYTES_BELOW_SCRATCH = 184 * 1024
"""On ascend910b, Select overwrites what lies above."""
MAX_COMPUTE_BUFFERS = 128
"""Values that are alive at once on ascend910b. With many more, even the smallest tile would not fit in UB."""


@dataclass(frozen=True)
class Buffer:
    """`bits` for each value of its scope. A `stacked` buffer holds that for each level of a pairwise sum.

    The scratch space has no scope.
    """

    name: str
    scope: Scope | None
    bits: int
    stacked: bool = False


@dataclass(frozen=True)
class BufferPlan:
    """`queued` has an array in a queue slot for each port, or half of one, that the kernel moves."""

    queued: tuple[Stream, ...]
    buffers: tuple[Buffer, ...]

    def queued_in(self, scope: Scope) -> list[Stream]:
        return [stream for stream in self.queued if stream.scope is scope]

    def queued_bytes(self, scope: Scope) -> int:
        return sum(stream.dtype.size for stream in self.queued_in(scope))

    def buffer_bits(self, scope: Scope, stacked: bool = False) -> int:
        return sum(buffer.bits for buffer in self.buffers if buffer.scope is scope and buffer.stacked == stacked)


def buffer_name(slot: Temporary | Stream) -> str:
    if isinstance(slot, Temporary):
        for_rows = "rowConstant" if slot.is_constant else "rowTemp"
        return f"{'mask' if slot.is_mask else for_rows if slot.scope is Scope.ROW else 'temp'}{slot.number}"
    return f"{slot.name}Buf"


def plan_buffers(queued: Collection[Stream], program: Program, family: Family) -> BufferPlan:
    return BufferPlan(tuple(queued), tuple(compute_buffers(program, family)))


def compute_buffers(program: Program, family: Family) -> list[Buffer]:
    """Everything outside the queues. Masks come last, so that their odd sizes shift no other buffer's banks."""
    bits: dict[Temporary, int] = {}
    for place in (place for body in program.bodies for place in body.places) if family is Family.MEMORY else ():
        if isinstance(place.slot, Temporary):
            bits[place.slot] = 1 if place.slot.is_mask else max(bits.get(place.slot, 0), 8 * KIND_BYTES[place.kind])
    buffers = {buffer_name(slot): Buffer(buffer_name(slot), slot.scope, width) for slot, width in bits.items()}
    outputs = [stream for stream in program.streams if stream.role is Role.OUTPUT]
    if family is Family.MEMORY and any(stream.dtype.has_two_words for stream in outputs):
        buffers |= {name: Buffer(name, Scope.TILE, 64) for name in (TABLE_SCRATCH, WORD_OFFSETS)}
    results = {reduction.result for reduction in program.reductions}
    for stream in (stream for stream in program.streams if stream.role is Role.CARRIER):
        buffers[buffer_name(stream)] = Buffer(buffer_name(stream), stream.scope, 32, stream in results)
    if program.takes:
        buffers |= {name: Buffer(name, Scope.ROW, 32) for name in TAKE_BUFFERS}
    # The memory API also needs it to repeat the values of rows.
    if results or (family is Family.MEMORY and len(program.stages) > 1):
        buffers[SCRATCH] = Buffer(SCRATCH, None, 32)
    return sorted(buffers.values(), key=lambda each: (each.bits == 1, each.scope is not Scope.TILE, each.name))


def temporary_count(program: Program, family: Family) -> int:
    """The tile-sized temporaries that `buffers.max_temps` limits."""
    return sum(buffer.scope is Scope.TILE and buffer.bits > 1 for buffer in compute_buffers(program, family))
