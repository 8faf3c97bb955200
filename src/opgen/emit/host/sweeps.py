"""Each sweep as tiling describes it to a scheduler."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from opgen.emit import cpp
from opgen.emit.host.axes import axes_text, walked_text
from opgen.emit.host.shapes import condition_text
from opgen.kernel.arrays import Array, Layout
from opgen.kernel.instances import host_condition
from opgen.kernel.model import Kernel
from opgen.kernel.schedules import Skeleton
from opgen.kernel.sweep import Sweep
from opgen.language.axes import NO_AXES, listed


@dataclass(frozen=True)
class SweepCall:
    """`call` plans the sweep, and is false if UB is too small.

    `counted` are the axes of its largest output, where an empty input does not keep that small. `tails` has,
    for the member of each further part of its walk, the test that a call has that part, and the call that plans it.
    """

    sweep: Sweep
    call: str
    counted: str
    tails: Mapping[str, tuple[str, str]] = field(default_factory=dict)


def describe_sweeps(kernel: Kernel) -> list[SweepCall]:
    return [_describe(kernel, sweep) for sweep in kernel.sweeps]


def _describe(kernel: Kernel, sweep: Sweep) -> SweepCall:
    operator, over = kernel.operator, sweep.over
    if sweep.reduces and sweep.traits.in_lists:
        return SweepCall(sweep, f"ScheduleTotals(common.GetShapeSize(), machine, plan.data.{sweep.member})", "")
    walked, skipped = "cut.shape" if operator.runs else "common", walked_text(operator, over.skipped)
    shape = walked if over.skipped == NO_AXES else f"Reduced({walked}, {skipped}, true)"
    if sweep.of_partials:
        slots = f"plan.data.{kernel.slot_filler(sweep).member}.slots"
        shape = f"WithSlots({walked}, {walked_text(operator, over.axes)}, {slots})"
    tails = {}
    for member, short in sweep.tails.items():
        part = f"{skipped}, {walked_text(operator, short)}"
        tails[member] = f"cut.HasPart({part})", _block_call(kernel, sweep, f"cut.PartWith({part})", member)
    if sweep.skeleton is Skeleton.FLAT:
        call = _flat_call(kernel, sweep, shape)
    else:
        call = _block_call(kernel, sweep, f"cut.PartWith({skipped})" if kernel.has_tails else shape, sweep.member)
    may_outgrow = "rowOutputs" in sweep.queues or over.skipped != NO_AXES
    counted = walked_text(operator, ~over.result) if may_outgrow and ~over.result != NO_AXES else ""
    return SweepCall(sweep, call, counted, tails)


def _flat_call(kernel: Kernel, sweep: Sweep, shape: str) -> str:
    if not sweep.expanded:
        count = "common.GetShapeSize()" if shape == "common" else f"Product({shape}, ALL_AXES)"
        return f"ScheduleFlat({count}, machine, plan.data.{sweep.member})"
    repeats = cpp.braces(_repeats(kernel, sweep, [array], "NO_AXES") for array in sweep.expanded)
    return f"ScheduleBroadcast({shape}, {repeats}, machine, plan.data.{sweep.member})"


def _block_call(kernel: Kernel, sweep: Sweep, shape: str, member: str) -> str:
    count = kernel.tiling_data.constants["LAYOUT_COUNT"]
    space = [shape, cpp.braces(_layout(kernel, sweep, layout) for layout in [*sweep.layouts, *[None] * count][:count])]
    if (split := kernel.operator.split) is not None and kernel.has_halves:
        test = kernel.operator.graph.interleaved
        interleaved = [f"/* isInterleaved */ {condition_text(kernel.operator, test)}"] if test else []
        axis = axes_text(kernel.operator, listed(split) if sweep.traits.has_halves else NO_AXES)
        space += [f"cut.HalvedAlong({', '.join([axis, *interleaved])})" if kernel.operator.runs else axis, *interleaved]
    arguments = [cpp.braces(space)]
    if not sweep.reduces:
        arguments += [_flag("canPack", sweep.packs)] * any(each.packs for each in kernel.sweeps)
        arguments += [_flag("canPair", sweep.pairs)] * any(each.pairs for each in kernel.sweeps)
        return f"ScheduleHalves({', '.join(arguments)}, machine, plan.data.{member})"
    arguments.append(walked_text(kernel.operator, sweep.over.result))
    arguments += [_flag("writesRows", "rowOutputs" in sweep.queues)] * kernel.has_empty_rows
    sweeps_differ = len({each.transposes for each in kernel.reducing_sweeps}) > 1
    arguments += [_flag("canTranspose", sweep.transposes)] * sweeps_differ
    scheduler = f"ReductionScheduler(machine, plan.data.{member})"
    call = f"{scheduler}.Run({', '.join(arguments)})"
    if not sweep.stacks:
        return call
    channels = walked_text(kernel.operator, sweep.over.axes & listed(sweep.over.axes.cut_axis))
    return f"({scheduler}.RunStacked({', '.join([*arguments[:2], channels])}) || {call})"


def _flag(parameter: str, value: bool) -> str:
    return f"/* {parameter} */ {cpp.literal(value)}"


def _layout(kernel: Kernel, sweep: Sweep, layout: Layout | None) -> str:
    """One that the call does not use repeats along every axis, and so keeps none from being joined."""
    arrays = [array for array in sweep.arrays if array.layout == layout]
    repeats = _repeats(kernel, sweep, arrays, "ALL_AXES") if arrays else "ALL_AXES"
    flags = [bool(layout and layout.whole)] * kernel.has_halves
    flags += [any(array.expands for array in arrays)] * any(each.expanded for each in kernel.reducing_sweeps)
    return cpp.braces([repeats, *map(cpp.literal, flags)])


def _repeats(kernel: Kernel, sweep: Sweep, arrays: list[Array], otherwise: str) -> str:
    test = host_condition({instance for array in arrays for instance in array.streams}, sweep.instances)
    repeats = walked_text(kernel.operator, arrays[0].layout.repeats)
    return f"{test} ? {repeats} : {otherwise}" if test else repeats
