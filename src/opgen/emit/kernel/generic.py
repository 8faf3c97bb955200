"""Finds the instances whose instructions differ only in the dtype, so that one body in terms of T serves them."""

from collections.abc import Hashable

from opgen.chips import Family
from opgen.kernel.instances import Instance
from opgen.kernel.ports import MAIN_TYPE
from opgen.kernel.sweep import Sweep
from opgen.lower.ir import Kind, Value
from opgen.lower.program import NATIVE_KINDS, Body, Place
from opgen.lower.streams import Stream


def generic_instances(sweep: Sweep, family: Family) -> set[Instance]:
    if sweep.reduces or sweep.traits.has_halves or any(array.tensor.type != MAIN_TYPE for array in sweep.arrays):
        return set()
    groups: dict[Hashable, list[Instance]] = {}
    for instance in sweep.instances_on(family):
        body = sweep.programs[family, instance].stages[0].tile
        if _is_native(body, NATIVE_KINDS.get(instance.signature.main)):
            groups.setdefault(_outline(body), []).append(instance)
    shared = (group for group in groups.values() if len({each.signature.main for each in group}) > 1)
    return {instance for group in shared for instance in group}


def _is_native(body: Body, kind: Kind | None) -> bool:
    """Whether it computes in the dtype of its arrays throughout."""
    is_stored_so = all(NATIVE_KINDS.get(stream.dtype) is kind for stream in body.streams)
    return kind is not None and is_stored_so and all(place.kind in (kind, Kind.BOOL) for place in body.places)


def _outline(body: Body) -> Hashable:
    def outline(operand: Place | Value) -> Hashable:
        if isinstance(operand, Value):
            return repr(float(operand.detail)) if operand.is_const else operand
        return operand.slot.name if isinstance(operand.slot, Stream) else operand.slot

    return tuple((each.op, *map(outline, (each.result, *each.operands))) for each in (*body.setup, *body.loop))
