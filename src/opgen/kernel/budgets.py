"""The buffer plan as the numbers by which tiling divides UB."""

from collections.abc import Sequence

from opgen.chips import Family
from opgen.kernel.instances import Instance
from opgen.kernel.schedules import Skeleton
from opgen.kernel.sweep import Sweep
from opgen.lower.plan import PADDING_BYTES, BufferPlan
from opgen.lower.streams import Role, Scope

_BLOCK_BYTES = 32
_WORD_BYTES = 4
_REGISTER_WORDS = 64
_TRANSPOSE_ARRAYS = 3
"""Beside the ports' own: two tables, and the scratch space for building them."""

MEANINGS = {
    "elementBits": "for each element of a tile: every queue buffer, temporary and mask",
    "paddingBytes": "after the arrays",
    "trafficBytes": "moved to and from global memory for each element",
    "narrowestBytes": "in an element of the narrowest port",
    "pitchAlignment": "elements; keeps each line of every array aligned",
    "rowBytes": "for each row of a group",
    "levelBytes": "for each row, at each level of a pairwise reduction",
    "positionBytes": "for each position in a row",
    "reductions": "each of which has a slot in the workspace for each core",
    "stagingBytes": "more for each element, to expand or transpose a tile",
    "stagingPaddingBytes": "after those arrays",
}

Budget = dict[str, int]


def find_budget(sweep: Sweep, family: Family, instance: Instance, depth: int, shares_rows: bool) -> Budget:
    plan = sweep.plan(family, instance)
    sizes = [stream.dtype.size for stream in plan.queued_in(Scope.TILE)] or [_WORD_BYTES]
    # A queue without arrays still takes a block.
    spare = sum(any(array.condition for array in queue.arrays) or not queue.arrays for queue in sweep.queues.values())
    numbers = {
        "elementBits": 8 * depth * plan.queued_bytes(Scope.TILE) + plan.buffer_bits(Scope.TILE),
        "paddingBytes": ((len(plan.queued) + spare) * depth + len(plan.buffers)) * PADDING_BYTES,
        "trafficBytes": sum(sizes),
        "narrowestBytes": min(sizes),
    }
    if sweep.skeleton is Skeleton.FLAT:
        return numbers | (_expansion(sweep, family, instance) if sweep.expanded else {})
    # A store of int64 values fills a whole register's worth, whatever its mask.
    whole_registers = family is Family.REGISTER and max(sizes) > _WORD_BYTES and sweep.reduces
    numbers["pitchAlignment"] = _REGISTER_WORDS if whole_registers else _BLOCK_BYTES // min(*sizes, _WORD_BYTES)
    if sweep.reduces and shares_rows:
        numbers["reductions"] = len(sweep.programs[family, instance].reductions)
    return numbers | (_reduction(sweep, plan, depth) if sweep.reduces else {})


def budget_names(budgets: Sequence[Budget]) -> list[str]:
    """The members of the emitted struct."""
    return [name for name in MEANINGS if any(name in budget for budget in budgets)]


def _expansion(sweep: Sweep, family: Family, instance: Instance) -> Budget:
    """The memory API needs a table of offsets and an array to gather into, for each input that may broadcast."""
    read = [
        array.streams[instance] for array in sweep.expanded if instance in array.streams and family is Family.MEMORY
    ]
    sizes = [max(stream.dtype.size, _WORD_BYTES) for stream in read]
    return {"stagingBytes": 2 * sum(sizes), "stagingPaddingBytes": 2 * len(read) * PADDING_BYTES}


def _reduction(sweep: Sweep, plan: BufferPlan, depth: int) -> Budget:
    numbers = {
        "rowBytes": depth * plan.queued_bytes(Scope.ROW) + plan.buffer_bits(Scope.ROW) // 8,
        "levelBytes": plan.buffer_bits(Scope.ROW, stacked=True) // 8,
        "positionBytes": plan.queued_bytes(Scope.POSITION) + plan.buffer_bits(Scope.POSITION) // 8,
    }
    if sweep.transposes:
        tiled = plan.queued_in(Scope.TILE)
        input_bytes = sum(stream.dtype.size for stream in tiled if stream.role is Role.INPUT)
        scratch_bytes = max(_WORD_BYTES - input_bytes, 0)
        numbers["stagingBytes"] = plan.queued_bytes(Scope.TILE) + scratch_bytes + 2 * _WORD_BYTES
        numbers["stagingPaddingBytes"] = (len(tiled) + _TRANSPOSE_ARRAYS) * PADDING_BYTES
    return numbers
