"""The buffer plan as the numbers by which tiling divides UB."""

from dataclasses import dataclass

from opgen.chips import Family
from opgen.emit.kernel.model import Instance, KernelModel
from opgen.lower.plan import PADDING_BYTES, BufferPlan
from opgen.lower.streams import Role, Scope

_BLOCK_BYTES = 32
_WORD_BYTES = 4
_REGISTER_WORDS = 64
_TRANSPOSE_ARRAYS = 3
"""Beside the ports' own: two tables, and the scratch space for building them."""


@dataclass(frozen=True)
class Budget:
    """One row of the emitted table. `numbers` are the members of its struct, in order."""

    label: str
    numbers: dict[str, int]


def describe_budgets(model: KernelModel, family: Family) -> list[Budget]:
    return [_budget(model, family, instance) for instance in model.instances(family)]


def _budget(model: KernelModel, family: Family, instance: Instance) -> Budget:
    plan = model.plan(family, instance)
    sizes = [stream.dtype.size for stream in plan.queued_in(Scope.TILE)] or [_WORD_BYTES]
    # A queue without arrays still takes a block.
    arrays = (len(plan.queued) + any(array.condition for array in model.arrays)) * model.depth + len(plan.buffers)
    arrays += model.depth * all(stream.role is not Role.INPUT for stream in plan.queued_in(Scope.TILE))
    numbers = {
        "elementBits": 8 * model.depth * plan.queued_bytes(Scope.TILE) + plan.buffer_bits(Scope.TILE),
        "paddingBytes": arrays * PADDING_BYTES,
        "trafficBytes": sum(sizes),
        "narrowestBytes": min(sizes),
    }
    if model.broadcast_arrays:
        numbers |= _expansion(model, family, instance)
    if model.operator.axis is not None:
        # A store of int64 values fills a whole register's worth, whatever its mask.
        whole_registers = family is Family.REGISTER and max(sizes) > _WORD_BYTES and model.has("ROWS")
        numbers["pitchAlignment"] = _REGISTER_WORDS if whole_registers else _BLOCK_BYTES // min(*sizes, _WORD_BYTES)
    if model.has("ROWS"):
        numbers |= _reduction(model, plan)
    return Budget(instance.label, numbers)


def _expansion(model: KernelModel, family: Family, instance: Instance) -> dict[str, int]:
    """The memory API needs a table of offsets and an array to gather into, for each input that may broadcast."""
    read = [array for array in model.broadcast_arrays if instance.variant in array.variants and family is Family.MEMORY]
    sizes = [max(array.port.dtype(instance.signature).size, _WORD_BYTES) for array in read]
    return {"stagingBytes": 2 * sum(sizes), "stagingPaddingBytes": 2 * len(read) * PADDING_BYTES}


def _reduction(model: KernelModel, plan: BufferPlan) -> dict[str, int]:
    numbers = {
        "rowBytes": model.depth * plan.queued_bytes(Scope.ROW) + plan.buffer_bits(Scope.ROW) // 8,
        "levelBytes": plan.buffer_bits(Scope.ROW, stacked=True) // 8,
        "positionBytes": plan.queued_bytes(Scope.POSITION) + plan.buffer_bits(Scope.POSITION) // 8,
    }
    if model.has("SHORT_ROWS"):
        tiled = plan.queued_in(Scope.TILE)
        input_bytes = sum(stream.dtype.size for stream in tiled if stream.role is Role.INPUT)
        scratch_bytes = max(_WORD_BYTES - input_bytes, 0)
        numbers["stagingBytes"] = plan.queued_bytes(Scope.TILE) + scratch_bytes + 2 * _WORD_BYTES
        numbers["stagingPaddingBytes"] = (len(tiled) + _TRANSPOSE_ARRAYS) * PADDING_BYTES
    return numbers
