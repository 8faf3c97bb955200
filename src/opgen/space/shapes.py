"""The shapes of one call. The emitted inference prints the same accesses and output shapes as C++."""

import operator as python
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from math import prod
from typing import Any

import numpy as np

from opgen.float32 import to_float32
from opgen.language import operations
from opgen.language.axes import Axes, listed
from opgen.language.graph import Node, choosing_test
from opgen.space.access import Access
from opgen.space.operator import Operator
from opgen.space.outputs import OutputShape, ShapeCase
from opgen.space.runs import Cut
from opgen.space.spreads import Over
from opgen.spec.model import (
    MAYBE_SCALAR_RULES,
    ROW_RULES,
    SHAPING_RULES,
    VECTOR_RULES,
    AttrValue,
    Axis,
    OpSpec,
    ShapeRule,
)

Shape = tuple[int, ...]
"""A size of -1 stands for an unknown one."""
Attrs = Mapping[str, AttrValue]

_TESTS: dict[str, Callable[..., Any]] = {op: getattr(python, op) for op in operations.COMPARISONS}
_TESTS |= {"and": lambda left, right: left and right, "or": lambda left, right: left or right, "not": python.not_}


def with_defaults(spec: OpSpec, attrs: Attrs) -> dict[str, AttrValue]:
    return {attr.name: attr.default for attr in spec.attrs if attr.default is not None} | dict(attrs)


def fitted_attrs(spec: OpSpec, common: Shape, attrs: Attrs, count: int = 0) -> dict[str, AttrValue]:
    """Each `shape` input gets the last sizes of `common`: `count` of them, or as many as it has."""
    counts = {attr.name: count or np.size(attrs[attr.name]) for attr in spec.shape_inputs}
    return {**attrs, **{name: common[-length:] for name, length in counts.items()}}


def axis_index(spec: OpSpec, axis: Axis, attrs: Attrs, rank: int) -> int:
    """The axis counted from the front. A 0-d tensor counts as having one."""
    value = with_defaults(spec, attrs)[axis] if isinstance(axis, str) else axis
    return int(np.ravel(value)[0]) % max(rank, 1)


def resized(shape: Shape, index: int, size: int) -> Shape:
    return (*shape[:index], size, *shape[index + 1 :])


@dataclass(frozen=True)
class CallShapes:
    """A valid call. `inputs` leaves out absent ones, and `attrs` may leave out defaults.

    Where a 0-d common shape needs an axis, it counts as having one, of size 1.
    """

    operator: Operator
    common: Shape
    inputs: Mapping[str, Shape]
    attrs: Attrs

    @classmethod
    def of(cls, operator: Operator, inputs: Mapping[str, Shape], attrs: Attrs) -> "CallShapes":
        return cls(operator, common_shape(operator, inputs, attrs), inputs, attrs)

    @classmethod
    def largest(cls, operator: Operator, common: Shape, attrs: Attrs, trailing_rank: int = 1) -> "CallShapes":
        """Every input is present, and as large as its rule allows; a trailing one has `trailing_rank` dimensions.

        Beside a `shape` input, it has as many as that has sizes.
        """
        trailing_rank = next((np.size(attrs[attr.name]) for attr in operator.spec.shape_inputs), trailing_rank)
        inputs: dict[str, Shape] = {}
        call = cls(operator, common, inputs, attrs)
        # The rows of a reduced input may follow from a trailing one.
        for access in sorted(operator.inputs.values(), key=lambda access: access.rule in ROW_RULES):
            inputs[access.port.name] = call._largest_input(access, trailing_rank)
        return cls(operator, common, {name: inputs[name] for name in operator.inputs}, attrs)

    @property
    def rank(self) -> int:
        return max(len(self.common), 1)

    def indices(self, axes: Axes) -> tuple[int, ...]:
        """The set's axes, counted from the front and in order. One that it has only within runs is not among them."""
        return tuple(sorted(self._indices(axes)))

    @cached_property
    def cuts(self) -> dict[Axes, Cut]:
        """Each of the operator's blocks or groups."""
        return self.cuts_of(whole=False)

    def cuts_of(self, whole: bool) -> dict[Axes, Cut]:
        """The blocks of a whole tensor go on through its second half. It has no groups along the split axis."""
        found = {}
        for runs in self.operator.runs:
            (axis,), number = self.indices(listed(runs.cut_axis)), runs.value[1]
            cut = Cut.into_blocks if runs.op == "blocks" else Cut.into_groups
            shape = self.shape(whole and runs.op == "blocks")
            found[runs] = cut(shape, axis, self._attrs[number] if isinstance(number, str) else number)
        return found

    def reduced(self, axes: Axes, whole: bool = False) -> Shape:
        """The shape that reducing these axes leaves: one element along each, or one for each run."""
        collapsed = self._indices(axes)
        sizes = self.shape(whole, collapsed)
        for cut in map(self.cuts_of(whole).__getitem__, axes.runs):
            if cut.axis in self._indices(axes.within_runs) - collapsed:
                sizes = resized(sizes, cut.axis, cut.runs)
        return sizes

    def shape(self, whole: bool = False, collapsed: Iterable[int] = ()) -> Shape:
        """The common shape, with both halves if `whole`, and with the `collapsed` axes at size 1."""
        sizes = self.common or (1,)
        if whole and self.operator.split is not None:
            (index,) = self.indices(listed(self.operator.split))
            sizes = resized(sizes, index, max(2 * sizes[index], -1))
        ones = set(collapsed)
        return tuple(1 if index in ones else size for index, size in enumerate(sizes))

    @property
    def interleaves(self) -> bool:
        """Whether the halves are the even and the odd positions."""
        test = self.operator.graph.interleaved
        return test is not None and bool(self._test(test))

    def aligned(self, name: str) -> Shape:
        """The input's shape at the common rank, which NumPy then broadcasts as the kernel does."""
        access = self.operator.inputs[name]
        return self.reduced(access.repeats, access.whole)

    def covered(self, node: Node) -> tuple[Shape, tuple[int, ...]]:
        """For a reduction or a `size`: the shape that its operand counts as having, and the axes that it folds."""
        spreads = self.operator.spreads
        over: Over = spreads.over[node]
        whole = node.op != "position" and any(spreads.of[each].whole for each in (node, *node.args))
        return self.reduced(over.skipped, whole), self.indices(over.axes)

    def count(self, node: Node) -> int:
        """How many values a reduction folds into each of its results, or the value of a `size` on the host."""
        shape, _ = self.covered(node)
        over = self.operator.spreads.over[node]
        count = prod(shape[index] for index in self._indices(over.axes.within_runs))
        cut = self.cuts.get(over.axes)
        if cut is None:
            return count
        if cut.axis in self._indices(over.skipped.within_runs):
            return prod(shape[index] for index in self._indices(over.axes))
        return count // cut.runs

    @property
    def has_too_many_positions(self) -> bool:
        sizes = (prod(self.shape(collapsed=self._indices(~axes.within_runs))) for axes in self.operator.numbered_axes)
        return any(size > operations.MAX_POSITIONS for size in sizes)

    @cached_property
    def case(self) -> ShapeCase:
        def applies(case: ShapeCase) -> bool:
            return all(bool(self._test(test)) == outcome for test, outcome in case.conditions.items())

        return next(filter(applies, self.operator.cases))

    def kept(self, output: str) -> Shape:
        """The output's shape at the common rank."""
        shape = self.case.outputs[output]
        return self.reduced(shape.reduced, shape.whole)

    @cached_property
    def outputs(self) -> dict[str, Shape]:
        return {name: self._output(name, shape) for name, shape in self.case.outputs.items()}

    @cached_property
    def _attrs(self) -> dict[str, Any]:
        return with_defaults(self.operator.spec, self.attrs)

    def _output(self, name: str, shape: OutputShape) -> Shape:
        if shape.like and shape.like in self.inputs:
            return self.inputs[shape.like]
        keeps = self._attrs[shape.keepdims] if isinstance(shape.keepdims, str) else shape.keepdims and not shape.like
        dropped = set() if keeps else self._indices(shape.dropped)
        return tuple(size for index, size in enumerate(self.kept(name)) if self.common and index not in dropped)

    def _largest_input(self, access: Access, trailing_rank: int) -> Shape:
        sizes = self.shape(access.whole)
        if access.rule in VECTOR_RULES:
            return tuple(sizes[index] for index in self.indices(access.axes))
        if access.rule in ROW_RULES:
            return self.reduced(access.axes, access.whole)[: len(self.common)]
        if access.rule is ShapeRule.TRAILING:
            return sizes[-trailing_rank:]
        return (1,) if access.rule is ShapeRule.SCALAR else sizes[: len(self.common)]

    def _indices(self, axes: Axes) -> set[int]:
        every, axes = set(range(self.rank)), axes.between_runs
        parts = [self._indices(part) for part in axes.parts]
        match axes.op:
            case "listed":
                return {axis_index(self.operator.spec, axis, self.attrs, self.rank) for axis in axes.value}
            case "attr":
                flag = self.operator.spec.attr(axes.value).noop_if_empty
                is_noop = self._attrs[flag] if isinstance(flag, str) else flag
                return {int(axis) % self.rank for axis in self._attrs[axes.value]} or (set() if is_noop else every)
            case "last":
                return set(range(self.rank)[-len(self._attrs[axes.value]) :])
            case "from":
                return set(range(axis_index(self.operator.spec, axes.value, self.attrs, self.rank), self.rank))
            case "spans":
                return set(range(self.rank - len(self.inputs[axes.value]), self.rank))
            case "repeats":
                return self._repeated(axes.value)
            case "chosen":
                return parts[not self._test(choosing_test(axes))]
            case "others":
                return every - parts[0]
        return every.intersection(*parts) if axes.op == "both" else set().union(*parts)

    def _repeated(self, name: str) -> set[int]:
        """An absent input counts as one element."""
        every, shape = set(range(self.rank)), self.inputs.get(name)
        if shape is None:
            return every
        if self.operator.inputs[name].rule in MAYBE_SCALAR_RULES:
            return every if all(size == 1 for size in shape) else set()
        return every - {self.rank - len(shape) + index for index, size in enumerate(shape) if size != 1}

    def _test(self, node: Node) -> Any:
        if node.op in _TESTS:
            operands = [self._test(arg) for arg in node.args]
            in_floats = any(isinstance(operand, float) for operand in operands)
            return _TESTS[node.op](*(map(to_float32, operands) if in_floats else operands))
        if node.op == "entry":
            return self._attrs[node.value[0]][node.value[1]]
        if node.op == "present":
            return node.value in self.inputs
        return self._attrs[node.value] if node.op == "attr" else node.value


def common_shape(operator: Operator, shapes: Mapping[str, Shape], attrs: Attrs) -> Shape:
    """The common shape of a valid call. `shapes` leaves out absent inputs."""
    given = {name: shape for name, shape in shapes.items() if operator.inputs[name].rule in SHAPING_RULES}
    full = {
        name: shape
        for name, shape in given.items()
        if operator.inputs[name].rule is not ShapeRule.SCALAR_OR_SAME or prod(shape) != 1
    }
    if not full:
        scalars = [shape for name, shape in shapes.items() if operator.inputs[name].rule is ShapeRule.SCALAR]
        return _broadcast(given.values() or scalars)
    if operator.split is not None:
        rank = max(1, *map(len, full.values()))
        from_end = axis_index(operator.spec, operator.split, attrs, rank) - rank
        for name, shape in full.items():
            if operator.inputs[name].whole and len(shape) >= -from_end and shape[from_end] != 1:
                full[name] = resized(shape, len(shape) + from_end, shape[from_end] // 2)
    return _broadcast(full.values())


def _broadcast(shapes: Iterable[Shape]) -> Shape:
    """NumPy's own refuses an empty shape whose other sizes are huge."""
    columns = zip_longest(*map(reversed, shapes), fillvalue=1)
    return tuple(next((size for size in column if size != 1), 1) for column in columns)[::-1]


def input_shapes(operator: Operator, common: Shape, attrs: Attrs) -> dict[str, Shape]:
    return dict(CallShapes.largest(operator, common, attrs).inputs)


def output_shapes(operator: Operator, common: Shape, attrs: Attrs) -> dict[str, Shape]:
    return CallShapes.largest(operator, common, attrs).outputs
