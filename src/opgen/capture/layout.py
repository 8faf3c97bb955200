"""Follows each dimension of a tensor through views, to the axis of the common shape that it lies along.

A view changes no term of a formula. It only says where an input lies, and which axes a later step means.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from math import prod

from opgen.capture.refusals import Unsayable
from opgen.language.axes import ALL_AXES, Axes, listed
from opgen.space.shapes import Shape

Label = tuple[str, int]
"""A dimension of an input."""


@dataclass(frozen=True)
class Cut:
    """`op` is blocks or groups, and `number` their second argument."""

    op: str
    number: int | str


@dataclass(frozen=True)
class Run:
    """Without a label, it is a dimension along which a tensor was made or repeated.

    A reshape may cut an axis into two: one that `is_within` blocks or groups, and one that is not. It is None for a
    whole axis.
    """

    label: Label | None
    size: int
    is_within: bool | None = None
    cut: Cut | None = None


Dim = tuple[Run, ...]
"""Several runs if axes were flattened into it, and none if it has size 1 and broadcasts."""
Dims = tuple[Dim, ...]

_MOVED = "this step moves elements to other positions", "reshape or transpose the tensor outside the operator"


def size_of(dim: Dim) -> int:
    return prod(run.size for run in dim)


def labels_of(dims: Iterable[Dim]) -> list[Label]:
    return [run.label for dim in dims for run in dim if run.label]


def unlabelled(shape: Iterable[int]) -> Dims:
    return tuple((Run(None, size),) if size != 1 else () for size in shape)


def reshaped(dims: Dims, shape: Sequence[int], may_cut: bool = False) -> Dims:
    runs = [run for dim in dims for run in dim]
    if not labels_of(dims):
        return unlabelled(shape)
    result: list[Dim] = []
    for size in shape:
        count = int(size == 1 and bool(runs) and runs[0].size == 1)
        while size_of(tuple(runs[:count])) < size and count < len(runs):
            count += 1
        if (taken := size_of(tuple(runs[:count]))) != size:
            last, before = runs[count - 1], size_of(tuple(runs[: count - 1]))
            if not may_cut or not size or size % before or taken % size or last.is_within is not None:
                raise Unsayable("this reshape cuts an axis unevenly or twice", "make the parts an axis of the input")
            runs[count - 1 : count] = Run(last.label, size // before, False), Run(last.label, taken // size, True)
        result.append(_mended(runs[:count]))
        del runs[:count]
    return (*result[:-1], (*result[-1], *runs)) if result else ()


def _mended(runs: Sequence[Run]) -> Dim:
    """The two parts of a cut axis make it whole again if they come to share a dimension."""
    mended: list[Run] = []
    for run in runs:
        if mended and mended[-1].is_within is False and (run.is_within or run.label is None):
            run = Run(mended[-1].label, mended.pop().size * run.size)
        mended.append(run)
    return tuple(mended)


class Layout:
    """The `frame` is the input that has every axis of the common shape. `split` is the axis that is cut in halves.

    `per_run` has the inputs' dimensions that have one element for each block or group.
    """

    def __init__(self, shapes: Mapping[str, Shape], frame: str, counts_from_end: bool) -> None:
        self.shapes, self.frame, self._counts_from_end = shapes, frame, counts_from_end
        self.rank = len(shapes[frame])
        self.split: int | None = None
        self._split_as: int | str = -1
        self.per_run: dict[Label, Cut] = {}
        self._parents: dict[Label, Label] = {}

    def dims(self, name: str) -> Dims:
        shape = self.shapes[name]
        is_full = shape == self.shapes[self.frame]
        return tuple((Run((name, index), size),) if size != 1 or is_full else () for index, size in enumerate(shape))

    def axis(self, label: Label) -> int:
        """What meets no other tensor lies as it would broadcast."""
        name, index = self._root(label)
        return index + self.rank - len(self.shapes[name])

    def placement(self, name: str) -> list[int | None]:
        """The axis of each of the input's dimensions; None for one that broadcasts."""
        return [self.axis((name, index)) if dim else None for index, dim in enumerate(self.dims(name))]

    def sizes(self, names: Iterable[str], axis: int) -> dict[str, int]:
        """Of those of these inputs that lie along the axis."""
        places = {name: self.placement(name) for name in names}
        return {name: self.shapes[name][each.index(axis)] for name, each in places.items() if axis in each}

    def met(self, operands: Sequence[Dims]) -> Dims:
        """The dimensions of an element-by-element step, whose operands lie along the same axes."""
        columns = zip_longest(*map(reversed, operands), fillvalue=())
        return tuple(self._joined(column) for column in columns)[::-1]

    def axes(self, dims: Dims, written: Sequence[int]) -> Axes | None:
        """The dimensions `written` as axes of the common shape, counted from the end that suits other ranks too."""
        if any(not -max(len(dims), 1) <= index < max(len(dims), 1) for index in written):
            raise Unsayable("this step names an axis that the example lacks", "give one with more axes, or use --attr")
        spelt = [axis for index in written if dims for axis in self._spelt(dims, index)]
        if any(run.label is None for index in written if dims for run in dims[index]):
            raise Unsayable("this step runs along an axis that no input has", "multiply by its size instead")
        if not any(len(dims[index]) > 1 for index in written if dims):
            return listed(*spelt) if spelt else None
        found = sorted(axis % self.rank for axis in spelt)
        return self.rank_free(found) or listed(*found)

    def runs_along(self, label: Label, cut: Cut) -> Axes:
        """The axis is counted from the end that suits other ranks too."""
        axis = self.axis(label)
        is_late = axis == self.rank - 1 or (cut.op == "blocks" and axis == self.rank - 2 > 1)
        return Axes(cut.op, (axis - self.rank if is_late or self._counts_from_end else axis, cut.number))

    def whole_axes(self, labels: Iterable[Label]) -> Axes:
        """For a tensor whose dimensions are not the common shape's axes."""
        axes = sorted(set(map(self.axis, labels)))
        single = listed(*(-1 if axis == self.rank - 1 else axis for axis in axes))
        return (self.rank_free(axes) if axes[1:] else None) or single

    def has_runs(self, name: str, axis: int) -> bool:
        return any(label[0] == name and self.axis(label) == axis for label in self.per_run)

    def runs_of(self, name: str) -> list[Axes]:
        """Those for each of which the input has one value."""
        return [self.runs_along(label, cut) for label, cut in self.per_run.items() if label[0] == name]

    def cut(self, label: Label, spelt: int | str) -> int | str:
        """A formula has one spelling for the axis of its halves, so the first is kept."""
        if self.split != self.axis(label):
            self.split, self._split_as = self.axis(label), spelt
        return self._split_as

    def rank_free(self, axes: Sequence[int]) -> Axes | None:
        """A spelling of several axes that does not count them."""
        left = [axis for axis in range(self.rank) if axis not in axes]
        if not left:
            return ALL_AXES
        if left == list(range(len(left))):
            return Axes("from", len(left))
        return ~listed(-1 if left[0] == self.rank - 1 else left[0]) if len(left) == 1 else None

    def is_in_order(self, dims: Dims) -> bool:
        """Whether each dimension is at its own axis."""
        return len(dims) == self.rank and all(
            self.axis(label) == index for index, dim in enumerate(dims) for label in labels_of([dim])
        )

    def _spelt(self, dims: Dims, written: int) -> list[int]:
        axes = [self.axis(label) for label in labels_of([dims[written]])]
        if self._counts_from_end:
            return [axis - self.rank for axis in axes]
        if self.is_in_order(dims):
            return [written] * len(axes)
        every = [self.axis(label) for label in labels_of(dims)]
        from_end = every == sorted(every) and (written < 0 or every[0] > 0 if every else True)
        return [axis - self.rank if from_end or axis == self.rank - 1 else axis for axis in axes]

    def _joined(self, column: Sequence[Dim]) -> Dim:
        labelled = [dim for dim in column if labels_of([dim])]
        for dim in labelled[1:]:
            if len(dim) != len(labelled[0]):
                raise Unsayable(*_MOVED)
            for own, other in zip(dim, labelled[0], strict=True):
                if own.label and other.label:
                    self._unite(own.label, other.label)
                    self._note_runs(own, other)
        labelled.sort(key=lambda dim: all(run.cut is None for run in dim))
        return max(labelled, key=size_of) if labelled else max(column, key=size_of)

    def _note_runs(self, *met: Run) -> None:
        whole, part = sorted(met, key=lambda run: run.is_within is not None)
        if whole.is_within == part.is_within:
            return
        if whole.is_within is not None or part.is_within or not (part.cut and whole.label):
            raise Unsayable(*_MOVED)
        self.per_run[whole.label] = part.cut

    def _root(self, label: Label) -> Label:
        while label in self._parents:
            label = self._parents[label]
        return label

    def _unite(self, left: Label, right: Label) -> None:
        child, parent = sorted(map(self._root, (left, right)), key=lambda label: label[0] == self.frame)
        if child[0] == parent[0] and child != parent:
            fix = "keep the reduced axis with keepdim=True, or transpose the tensor outside the operator"
            raise Unsayable("this step lays one axis of a tensor along another", fix)
        if child != parent:
            self._parents[child] = parent
