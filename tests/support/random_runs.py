"""Seeded random specs with blocks or groups. As in random_spaces, the reference runs the formula's text in NumPy."""

import random
from dataclasses import dataclass
from math import prod

import numpy as np
from support import random_spaces
from support.random_spaces import NumPyCall, RandomCall

from opgen.space.operator import Operator

CUTS = (
    ["blocks(-1, n)"],
    ["blocks(dim, n)"],
    ["blocks(1, 8)"],
    ["blocks(-1, n)", "blocks(-2, 3)"],
    ["groups(1, n)"],
    ["groups(dim, n)"],
    ["groups(-2, 2)"],
)


@dataclass(frozen=True)
class Runs:
    """`numbers` has the run of each element along `axis`. `later` are the axes that are reduced with it."""

    axis: int
    numbers: np.ndarray
    count: int
    later: tuple[int, ...]


def random_operator(seed: int) -> Operator:
    return random_spaces.random_operator(seed, CUTS[seed % len(CUTS)])


def random_call(operator: Operator, rng: random.Random, most_elements: int) -> RandomCall:
    common, attrs = random_spaces.random_shape(rng, most_elements)
    attrs["n"] = rng.choice([1, 2, 3, 4, 8, 16, 32, 33, 128, 4000])
    for runs in operator.runs:
        axis, number = (attrs.get(each, each) for each in runs.value)
        if runs.op == "groups" and number > max(common[axis], 4):
            number = attrs["n"] = rng.choice([2, 3])
        if runs.op == "groups" or (rng.random() < 0.4 and number < common[axis]):
            common[axis] += -common[axis] % number
    return _WithRuns(operator, attrs, common, rng).call()


class _WithRuns(NumPyCall):
    """A value has one element for each run until it meets one that has all."""

    def __init__(self, operator, attrs, common, rng):
        super().__init__(operator, attrs, common, rng)
        self.names |= {"blocks": self.blocks, "groups": self.groups, "size": self.size}
        self.cuts = [eval(str(runs), self.names) for runs in operator.runs]
        met = self.met

        class Value(np.ndarray):
            def __array_ufunc__(self, ufunc, method, *operands, **options):
                operands = met(*map(np.asarray, operands)) if method == "__call__" else map(np.asarray, operands)
                return np.asarray(getattr(ufunc, method)(*operands, **options)).view(Value)

        self.array = lambda value: np.asarray(value).view(Value)

    def blocks(self, axis, length):
        size = self.common[axis]
        return Runs(axis % len(self.common), np.arange(size) // length, -(-size // length), ())

    def groups(self, axis, count):
        axis, size = axis % len(self.common), self.common[axis]
        return Runs(axis, np.arange(size) // max(size // count, 1), count, tuple(range(axis + 1, len(self.common))))

    def met(self, *values):
        for cut in self.cuts:
            sizes = [value.shape[cut.axis] if value.ndim else 1 for value in values]
            if cut.count not in (1, len(cut.numbers)) and len(cut.numbers) in sizes:
                pairs = zip(values, sizes, strict=True)
                values = [each.take(cut.numbers, cut.axis) if size == cut.count else each for each, size in pairs]
        return values

    def size(self, axes):
        if not isinstance(axes, Runs):
            return prod(self.common[axis] for axis in self.axes(axes))
        if axes.later or self.operator.runs[0].op == "groups":
            return prod(self.common[axes.axis :]) // axes.count
        return self.folding(np.sum)(np.ones(self.common), axes)

    def folding(self, function, **options):
        plain = super().folding(function, **options)

        def fold(value, runs):
            value = np.asarray(value)
            if not isinstance(runs, Runs):
                return self.array(plain(value, runs))
            if value.shape[runs.axis] != len(runs.numbers):
                return self.array(function(value, runs.later, keepdims=True, **options))
            parts = (value.compress(runs.numbers == number, runs.axis) for number in range(runs.count))
            folded = [function(part, (runs.axis, *runs.later), keepdims=True, **options) for part in parts]
            return self.array(np.concatenate(folded, runs.axis) if folded else value)

        return fold

    def shapes(self, port):
        runs = eval(str(port.axis), self.names) if port.shape == "reduced" else None
        if not isinstance(runs, Runs):
            return super().shapes(port)
        full = enumerate(self.full_shape(port))
        shape = tuple(runs.count if axis == runs.axis else 1 if axis in runs.later else size for axis, size in full)
        return shape, shape[: runs.axis + 1] if runs.later and self.rng.random() < 0.5 else shape, shape

    def sum_to(self, value, port):
        runs = self.names_runs.get(id(port))
        value, _ = self.met(np.asarray(value), np.empty(self.given[id(port)]))
        return self.array(super().sum_to(np.asarray(self.folding(np.sum)(value, runs)) if runs else value, port))

    @property
    def names_runs(self):
        ports = (port for port in self.operator.spec.inputs if port.shape == "reduced")
        found = {id(self.names[port.name]): eval(str(port.axis), self.names) for port in ports}
        return {key: runs for key, runs in found.items() if isinstance(runs, Runs)}

    def concat(self, left, right, axis):
        return self.array(super().concat(*self.met(np.asarray(left), np.asarray(right)), axis))
