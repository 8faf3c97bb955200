"""The one buffer plan: the kernel allocates from it, and tiling divides UB by it."""

from collections.abc import Collection
from dataclasses import dataclass

from opgen.chips import Family
from opgen.dtypes import DType
from opgen.lower.program import KIND_BYTES, Program, Temporary
from opgen.lower.streams import Role, Scope, Stream

_CARRIER_NAMES = {Scope.TILE: "kept", Scope.ROW: "rows", Scope.POSITION: "positions"}
SCRATCH = "temp0"
WORD_OFFSETS = "wordOffsets"

PADDING_BYTES = 256
"""Follows each array. On ascend910b it puts neighbours in other banks; on ascend950 a last load may run into it."""
USABLE_UB_BYTES = {Family.MEMORY: 184 * 1024, Family.REGISTER: 248 * 1024}
MAX_COMPUTE_BUFFERS = 128
"""With many more, even the smallest tile would not fit in UB."""


@dataclass(frozen=True)
class Buffer:
    """`bits` for each value of its scope. A `stacked` buffer holds that for each level of a pairwise sum."""

    name: str
    scope: Scope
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
        return f"{'mask' if slot.is_mask else 'temp'}{slot.number}"
    return f"{_CARRIER_NAMES[slot.scope]}{slot.name}"


def plan_buffers(queued: Collection[Stream], program: Program, family: Family) -> BufferPlan:
    return BufferPlan(tuple(queued), tuple(compute_buffers(program, family)))


def compute_buffers(program: Program, family: Family) -> list[Buffer]:
    """Everything outside the queues. Masks come last, so that their odd sizes shift no other buffer's banks."""
    bits = {SCRATCH: 32} if program.reductions else {}
    masks: set[str] = set()
    for place in (place for body in program.bodies for place in body.places) if family is Family.MEMORY else ():
        if isinstance(place.slot, Temporary):
            name = buffer_name(place.slot)
            if place.slot.is_mask:
                masks.add(name)
            else:
                bits[name] = max(bits.get(name, 0), 8 * KIND_BYTES[place.kind])
    outputs = [stream for stream in program.streams if stream.role is Role.OUTPUT]
    if family is Family.MEMORY and any(stream.dtype.has_two_words for stream in outputs):
        bits[WORD_OFFSETS] = 64
        bits[SCRATCH] = 64
    if family is Family.MEMORY and any(each.result.dtype is DType.INT32 for each in program.reductions):
        bits[SCRATCH] = 64
    results = {reduction.result for reduction in program.reductions}
    carriers = {buffer_name(stream): stream for stream in program.streams if stream.role is Role.CARRIER}
    return [
        *(Buffer(name, Scope.TILE, width) for name, width in sorted(bits.items())),
        *(Buffer(name, stream.scope, 32, stream in results) for name, stream in sorted(carriers.items())),
        *(Buffer(name, Scope.TILE, 1) for name in sorted(masks)),
    ]


def temporary_count(program: Program, family: Family) -> int:
    """The tile-sized temporaries that `buffers.max_temps` limits."""
    return sum(buffer.scope is Scope.TILE and buffer.bits > 1 for buffer in compute_buffers(program, family))
