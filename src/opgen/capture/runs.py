"""Tells blocks from groups in a reshape that cuts an axis in two, and names a reduction within them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from typing import Any

from opgen.capture.layout import Cut, Dims, Layout, Run, size_of
from opgen.capture.refusals import Unsayable
from opgen.capture.symbols import Symbol, example_of
from opgen.language.axes import NO_AXES, Axes, listed

_FIX = "write it as x.reshape(..., -1, n) for blocks, or x.reshape(N, n, -1) for groups, where n is a number or an attr"


def run_number(written: Any) -> int | str | None:
    """A number or an attr; None for -1, and for what follows from a tensor's sizes."""
    if isinstance(written, Symbol):
        return str(written.node.value) if written.node.op == "attr" else None
    return written if isinstance(written, int) and written > 0 else None


def with_cuts(dims: Dims, sizes: Sequence[Any]) -> Dims:
    """Says how the axes are cut that a reshape has just parted. Its last dimensions were written as `sizes`."""
    written = dict(zip(range(len(dims))[::-1], sizes[::-1], strict=False))
    result = [list(dim) for dim in dims]
    for index, dim in enumerate(dims):
        if dim and dim[-1].is_within is False and dim[-1].cut is None:
            after = next(place for place in range(index + 1, len(dims)) if dims[place])
            length = run_number(written.get(after)) if len(dims[after]) == 1 else None
            count = _count(written.get(index), dim[-1].size, is_alone=len(dim) == 1)
            is_blocks = length is not None and (count is None or after == len(dims) - 1)
            number = length if is_blocks else count
            cut = None if number is None else Cut("blocks" if is_blocks else "groups", number)
            result[index][-1], result[after][0] = replace(dim[-1], cut=cut), replace(dims[after][0], cut=cut)
    return tuple(map(tuple, result))


def _count(written: Any, groups: int, is_alone: bool) -> int | str | None:
    """The groups may share a dimension with the batch, as in `N * groups`."""
    if is_alone:
        return run_number(written)
    factors = written.node.args if isinstance(written, Symbol) and written.node.op == "mul" else ()
    named = (each.value for each in factors if each.op == "attr" or (each.op == "const" and each.value == groups))
    return next(named, None)


def repeated(dims: Dims, index: int, times: Any, layout: Layout) -> Dims:
    """Those after `repeat_interleave`, which makes each element a block."""
    number = run_number(times)
    if number is None or len(dims[index]) != 1 or (run := dims[index][0]).label is None or run.is_within:
        raise Unsayable.step("repeat_interleave")
    if run.is_within is None:
        layout.per_run[run.label] = Cut("blocks", number)
    result = list(dims)
    result[index] = (Run(run.label, size_of(dims[index]) * example_of(times)),)
    return tuple(result)


def axes_within(dims: Dims, indices: Sequence[int], layout: Layout) -> Axes | None:
    """These dimensions as blocks or groups; None if they are whole axes."""
    named = [run for index in indices for run in dims[index] if run.label]
    others = [run for dim in dims for run in dim if run.label and run not in named]
    parted = {layout.axis(run.label) for run in others if run.label and run.is_within is not None}
    inner = [run for run in named if run.label and layout.axis(run.label) in parted]
    if not inner:
        return None
    if not all(run.is_within and run.cut for run in inner):
        raise Unsayable("this step runs along part of an axis that is neither blocks nor groups", _FIX)
    whole = sorted({layout.axis(run.label) for run in named if run.label and run not in inner})
    cuts = [layout.runs_along(run.label, run.cut) for run in inner if run.label and run.cut]
    if all(each.op == "blocks" for each in cuts):
        return reduce(Axes.__or__, cuts, listed(*whole) if whole else NO_AXES)
    first = layout.axis(inner[0].label) if inner[0].label else 0
    later = [axis for axis, size in enumerate(layout.shapes[layout.frame]) if axis > first and size != 1]
    if cuts[1:] or not set(later) <= set(whole) or min(whole, default=first) < first:
        raise Unsayable("a group is all of the axes from the cut one on, and this step takes others", _FIX)
    return cuts[0]
