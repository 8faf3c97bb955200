"""The one buffer plan: the kernel allocates from it, and tiling divides UB by it."""

from dataclasses import dataclass

from opgen.chips import Family
from opgen.dtypes import DType
from opgen.lower.program import KIND_BYTES, Program, Temporary
from opgen.lower.streams import Role, Scope, Stream

_CARRIER_NAMES = {Scope.TILE: "kept", Scope.ROW: "rows", Scope.POSITION: "positions"}
SCRATCH = "temp0"
WORD_OFFSETS = "wordOffsets"


@dataclass(frozen=True)
class Buffer:
    """`bits` for each value of its scope. A `stacked` buffer holds that for each level of a pairwise sum."""

    name: str
    scope: Scope
    bits: int
    stacked: bool = False


def buffer_name(slot: Temporary | Stream) -> str:
    if isinstance(slot, Temporary):
        return f"{'mask' if slot.is_mask else 'temp'}{slot.number}"
    return f"{_CARRIER_NAMES[slot.scope]}{slot.name}"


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
    if family is Family.MEMORY and any(stream.dtype is DType.INT64 for stream in outputs):
        bits[WORD_OFFSETS] = 64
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
