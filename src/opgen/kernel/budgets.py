"""The buffer plan as the numbers by which tiling divides UB."""

from collections.abc import Sequence
from math import exp

from opgen.chips import Family
from opgen.dtypes import DType
from opgen.kernel.instances import Instance
from opgen.kernel.schedules import Skeleton
from opgen.kernel.sweep import Queue, Sweep
from opgen.kernel.work import estimate_work
from opgen.lower.ir import Kind
from opgen.lower.plan import PADDING_BYTES
from opgen.lower.program import Program, Reduction
from opgen.lower.streams import Role, Scope

_BLOCK_BYTES = 32
_WORD_BYTES = 4
_REGISTER_WORDS = 64
_TRANSPOSE_ARRAYS = 3
"""Beside the ports' own: two tables, and the scratch space for building them."""
_FULL_COPY_BYTES = 16 * 1024
_OVERLAP_WORTH = {Family.MEMORY: 1.5, Family.REGISTER: 0.25}
"""Copies must grow by e to this power, for each step of the formula per byte moved, to make up for lost overlap."""

MEANINGS = {
    "elementBits": "for each element of a tile: every queue buffer, temporary and mask",
    "paddingBytes": "after the arrays",
    "trafficBytes": "moved to and from global memory for each element",
    "narrowestBytes": "in an element of the narrowest port",
    "shortTile": "elements; below this, longer copies gain more than their overlap with the compute does",
    "pitchAlignment": "elements; keeps each line of every array aligned",
    "inputBytes": "for each element, in one buffer of a reduction's inputs; elementBits then leaves the queues out",
    "inputArrays": "in that buffer, whose padding paddingBytes leaves out",
    "outputBytes": "for each element, in one buffer of its outputs",
    "outputArrays": "in that buffer",
    "rowBytes": "for each row of a group",
    "levelBytes": "for each row, at each level of a pairwise reduction",
    "vectorBytes": "for each position in a row, as copied in",
    "vectorArrays": "that hold those",
    "positionBytes": "the same as kept",
    "totalsBytes": "for each position, at each level of the reductions across rows",
    "scratchTiles": "the least scratch space, which a product or a sum of integers needs",
    "passes": "over the elements",
    "shifts": "maxima that the second pass does not wait for; if any, it shares the first one's read of a chunk",
    "reductions": "each of which has a slot in the workspace for each core",
    "cycles": "of compute for 64 elements, roughly",
    "heldCycles": "those of them before the inputs' buffer is free",
    "replayCycles": "more for a chunk, whose later passes compute some values again",
    "calls": "to the vector unit for each tile",
    "lineCalls": "more for each of its lines",
    "stagingBytes": "more for each element, to expand or transpose a tile",
    "pairBytes": "more for each element, to part or join the halves of a line",
    "stagingPaddingBytes": "after those arrays",
}

Budget = dict[str, int]


def find_budget(sweep: Sweep, family: Family, instance: Instance, depth: int) -> Budget:
    plan = sweep.plan(family, instance)
    sizes = [stream.dtype.size for stream in plan.queued_in(Scope.TILE)] or [_WORD_BYTES]
    in_lines = [*sizes, *(array.streams[instance].dtype.size for array in sweep.expanded if instance in array.streams)]
    spare = sum(map(_may_lack_arrays, sweep.queues.values()))
    numbers = {
        "elementBits": 8 * depth * plan.queued_bytes(Scope.TILE) + plan.buffer_bits(Scope.TILE),
        "paddingBytes": ((len(plan.queued) + spare) * depth + len(plan.buffers) + len(sweep.counters)) * PADDING_BYTES,
        "trafficBytes": sum(sizes),
        "narrowestBytes": min(sizes),
    }
    if not sweep.reduces:
        short = numbers | {"shortTile": _short_tile(sweep.programs[family, instance], family, sizes)}
        # The scheduler of plain elementwise kernels does without it, where the depth is not in question.
        if sweep.expanded or sweep.traits.has_halves or may_trade_depth(sweep, family, short):
            numbers = short
    if sweep.skeleton is Skeleton.FLAT:
        return numbers | (_expansion(sweep, instance) if sweep.expanded else {})
    # A store of int64 values fills a whole register's worth, whatever its mask.
    whole_registers = family is Family.REGISTER and max(sizes) > _WORD_BYTES and sweep.reduces
    numbers["pitchAlignment"] = _REGISTER_WORDS if whole_registers else _BLOCK_BYTES // min(*in_lines, _WORD_BYTES)
    if sweep.packs:
        halves = [array.streams[instance].dtype.size for array in sweep.parted if instance in array.streams]
        # The transposes of a whole array and of one half.
        numbers["stagingBytes"] = 3 * max(halves, default=2)
    if sweep.pairs:
        halves = [
            array.streams[instance].dtype.size for array in sweep.arrays if array.half and instance in array.streams
        ]
        numbers["pairBytes"] = 2 * max(halves, default=2)
    return numbers | (_reduction(sweep, family, instance, depth) if sweep.reduces else {})


def _may_lack_arrays(queue: Queue) -> bool:
    """A queue without arrays still takes a block."""
    return any(array.condition for array in queue.arrays) or not queue.arrays


def budget_names(budgets: Sequence[Budget]) -> list[str]:
    """The members of the emitted struct."""
    return [name for name in MEANINGS if any(name in budget for budget in budgets)]


def may_trade_depth(sweep: Sweep, family: Family, budget: Budget) -> bool:
    """Whether single buffers can pay on the real chip, which takes many ports and little compute."""
    if not sweep.traits.chooses_depth or "shortTile" not in budget:
        return False
    # A share just over a tile's capacity is cut in two.
    return 8 * family.ub_bytes / budget["elementBits"] / 2 < budget["shortTile"]


def _short_tile(program: Program, family: Family, sizes: Sequence[int]) -> int:
    body = program.stages[0].tile
    steps = len(body.loop) / (2 if body.lane is Kind.HALF else 1)
    return max(int(_FULL_COPY_BYTES / max(sizes) * exp(-_OVERLAP_WORTH[family] * steps / sum(sizes))), 1)


def _expansion(sweep: Sweep, instance: Instance) -> Budget:
    """Staging is for one input that broadcasts. Tiling knows how many of them do."""
    sizes = [array.streams[instance].dtype.size for array in sweep.expanded if instance in array.streams]
    return {"stagingBytes": max(sizes, default=0), "stagingPaddingBytes": PADDING_BYTES}


def _halves_lines(reduction: Reduction) -> bool:
    """Whether the memory API has no instruction that reduces it along the lanes."""
    return reduction.op == "mul" or (reduction.op == "add" and reduction.result.dtype is DType.INT32)


def _reduction(sweep: Sweep, family: Family, instance: Instance, depth: int) -> Budget:
    plan, program = sweep.plan(family, instance), sweep.programs[family, instance]

    def queued(scope: Scope, role: Role) -> list[int]:
        return [stream.dtype.size for stream in plan.queued_in(scope) if stream.role is role]

    inputs, outputs = queued(Scope.TILE, Role.INPUT), queued(Scope.TILE, Role.OUTPUT)
    padded = len(plan.buffers) + depth * len(plan.queued_in(Scope.ROW)) + len(queued(Scope.POSITION, Role.OUTPUT))
    padded += (depth + 1) * sum(map(_may_lack_arrays, sweep.queues.values())) + len(sweep.counters)
    numbers = estimate_work(program, family) | {
        "elementBits": plan.buffer_bits(Scope.TILE),
        "paddingBytes": padded * PADDING_BYTES,
        "inputBytes": sum(inputs),
        "inputArrays": len(inputs) + sweep.queues["inputs"].may_be_empty,
        "outputBytes": sum(outputs),
        "outputArrays": len(outputs),
        "rowBytes": depth * plan.queued_bytes(Scope.ROW) + plan.buffer_bits(Scope.ROW) // 8,
        "levelBytes": plan.buffer_bits(Scope.ROW, stacked=True) // 8,
        "reductions": len(program.row_reductions),
        "passes": len(sweep.walks),
    }
    if program.shifts:
        numbers["shifts"] = len(program.shifts)
    if "vectors" in sweep.queues:
        numbers["vectorBytes"] = sum(queued(Scope.POSITION, Role.INPUT))
        numbers["vectorArrays"] = len(queued(Scope.POSITION, Role.INPUT))
        numbers["positionBytes"] = plan.buffer_bits(Scope.POSITION) // 8
    if "totals" in sweep.queues:
        numbers["totalsBytes"] = sum(queued(Scope.POSITION, Role.OUTPUT))
    if family is Family.MEMORY and any(map(_halves_lines, program.reductions)):
        numbers["scratchTiles"] = 2
    if sweep.transposes:
        numbers["stagingBytes"] = max(sum(inputs), _WORD_BYTES) + sum(outputs) + (1 + bool(outputs)) * _WORD_BYTES
        numbers["stagingPaddingBytes"] = (len(inputs) + len(outputs) + _TRANSPOSE_ARRAYS) * PADDING_BYTES
    return numbers
