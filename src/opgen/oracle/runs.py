"""Values of a formula that has blocks or groups, laid out so that NumPy broadcasts them.

An open array has two axes for each that is cut: the runs, and the elements of one. A short block is filled up with
copies of its last element. A value that has no runs along a cut axis has all of it in the first of the two.
"""

from collections.abc import Callable, Sequence
from math import prod

import numpy as np

from opgen.language.axes import Axes
from opgen.oracle.arithmetic import Array
from opgen.space.runs import Cut
from opgen.space.shapes import CallShapes, Shape

Fold = Callable[[Sequence[Array], tuple[int, ...]], Sequence[Array]]
"""Reduces arrays of one shape along the axes, and keeps those."""


class Runs:
    """For the `whole` values, or for the others. Without blocks or groups, an open array is the tensor itself."""

    def __init__(self, shapes: CallShapes, whole: bool) -> None:
        self._shapes, self._named = shapes, shapes.cuts_of(whole)
        self._cuts = sorted(self._named.values(), key=lambda cut: -cut.axis)

    def opened(self, tensor: Array) -> Array:
        """`tensor` has every axis of the call, or none."""
        for cut in self._cuts if tensor.ndim else ():
            tensor = tensor.reshape(_joined(tensor.shape, cut))
            if tensor.shape[cut.axis] == cut.size:
                places = np.arange(cut.runs * cut.length).reshape(cut.runs, cut.length)
                tensor = tensor.take(np.minimum(places, cut.size - 1), cut.axis)
            else:
                tensor = np.expand_dims(tensor, cut.axis + 1)
        return tensor

    def closed(self, value: Array, shape: Shape) -> Array:
        """The tensor of this shape that an open value fills."""
        value = np.broadcast_to(value, self._open_shape(shape))
        for cut in reversed(self._cuts):
            before, (runs, length), after = np.split(np.array(value.shape), [cut.axis, cut.axis + 2])
            value = _along(value.reshape(*before, runs * length, *after), cut.axis, 0, _joined(shape, cut)[cut.axis])
        return value.reshape(shape)

    def folded(self, fold: Fold, tensors: Sequence[Array], over: Axes) -> Sequence[Array]:
        """The open results of folding closed tensors."""
        cut, axes = self._named.get(over), self._shapes.indices(over)
        if cut is None or _joined(tensors[0].shape, cut)[cut.axis] != cut.size:
            return [self.opened(np.asarray(each)) for each in fold(tensors, axes)]
        joined = [each.reshape(_joined(each.shape, cut)) for each in tensors]
        before, after = joined[0].shape[: cut.axis], joined[0].shape[cut.axis + 1 :]
        rest = cut.size % max(cut.length, 1)
        parts = [(0, cut.runs - bool(rest), cut.length), *[(cut.size - rest, 1, rest)] * bool(rest)]
        within = (cut.axis + 1, *(axis + 1 for axis in axes))
        results = []
        for start, runs, length in parts:
            pieces = (_along(each, cut.axis, start, runs * length) for each in joined)
            shaped = [piece.reshape(*before, runs, length, *after) for piece in pieces]
            results.append(np.broadcast_arrays(*fold(shaped, within)))
        whole = (np.concatenate(pieces, cut.axis) for pieces in zip(*results, strict=True))
        return [self.opened(each.squeeze(cut.axis + 1)) for each in whole]

    def numbered(self, shape: Shape, over: Axes) -> Array:
        """Each element's place among those that a reduction of a tensor of this shape would fold."""
        cut, axes = self._named.get(over), self._shapes.indices(over.within_runs)
        sizes = tuple(size if axis in axes else 1 for axis, size in enumerate(shape))
        places = np.arange(prod(sizes), dtype=np.int64).reshape(sizes)
        if cut is not None:
            joined = _joined(sizes, cut)
            length = cut.length if joined[cut.axis] == cut.size else 1
            places %= max(length * prod(joined[cut.axis + 1 :]), 1)
        return self.opened(places)

    def _open_shape(self, shape: Shape) -> Shape:
        for cut in self._cuts:
            shape = _joined(shape, cut)
            pair = (cut.runs, cut.length) if shape[cut.axis] == cut.size else (shape[cut.axis], 1)
            shape = (*shape[: cut.axis], *pair, *shape[cut.axis + 1 :])
        return shape


def _joined(shape: Shape, cut: Cut) -> Shape:
    """The shape with all that is cut along the cut's first axis."""
    ones = (1,) * (cut.end - cut.axis - 1)
    return (*shape[: cut.axis], prod(shape[cut.axis : cut.end]), *ones, *shape[cut.end :])


def _along(tensor: Array, axis: int, start: int, count: int) -> Array:
    return tensor[(slice(None),) * axis + (slice(start, start + count),)]
