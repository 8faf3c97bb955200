"""Calls in the many forms that sets of axes and smaller inputs allow, and a search among them for each schedule."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from itertools import islice
from math import prod

import numpy as np

from opgen.check.cases import Case, folds
from opgen.check.probe import Probe
from opgen.check.tiling_data import ReadTiling
from opgen.check.values import Random
from opgen.emit import samples
from opgen.emit.sample_attrs import variant_attrs
from opgen.kernel.sweep import Sweep
from opgen.sim import Platform
from opgen.space import shapes
from opgen.space.operator import Operator
from opgen.space.shapes import Attrs, CallShapes, Shape
from opgen.spec.model import MAX_RANK, MAYBE_SCALAR_RULES, ROW_RULES, AttrValue, ShapeRule

_DRAWS, _MOST_VARIANTS, _MOST_CASES, _MOST_ELEMENTS = 400, 16, 64, 150_000
_SIZES = (1, 2, 2, 3, 3, 5, 8, 17, 67, 130, 515, 2051, 9001, 40009)
_REPEATING = (ShapeRule.BROADCAST, ShapeRule.TRAILING, *ROW_RULES)
# (rows, length, cores, KB of UB if not the least), smallest first. Many rows leave many partial sums.
_LONG_ROWS = (*((3, length, 6, 0) for length in (2051, 4099, 9001, 20011)), (5, 20011, 4, 128))
_MANY_ROWS = ((520, 515, 128, 0), (1031, 515, 48, 0))
_EMPTY_SHAPE = (3, 2, 5, 9)


def narrowed(operator: Operator, case: Case, seed: int, chance: float = 0.5) -> Case:
    """The case with some inputs in another form, at random. The common shape stays as it is."""
    rng, call = np.random.default_rng(seed), CallShapes.of(operator, case.shapes, case.attrs)
    sizes, dropping = dict(case.shapes), []
    for index in rng.permutation(len(operator.inputs)):
        name = operator.spec.inputs[index].name
        access = operator.inputs[name]
        if name not in sizes:
            continue
        other: Shape = sizes[name]
        if access.rule is ShapeRule.BROADCAST:
            other = tuple(1 if rng.random() < chance else size for size in other)
            while other[:1] == (1,) and rng.random() < 0.5:
                other = other[1:]
        elif access.rule is ShapeRule.TRAILING:
            other = call.shape(access.whole)[rng.integers(call.rank) :]
        elif access.rule in ROW_RULES and (access.rule not in MAYBE_SCALAR_RULES or rng.random() >= chance):
            dropping += [name] if rng.random() < chance else []
        elif access.rule not in (ShapeRule.SAME, ShapeRule.VECTOR) and rng.random() < chance:
            other = (1,) * int(rng.integers(2))
        elif access.rule is ShapeRule.SCALAR_OR_VECTOR and rng.random() < chance:
            other = call.aligned(name)
        if shapes.common_shape(operator, sizes | {name: other}, case.attrs) == call.common:
            sizes[name] = other
    return case.with_inputs(operator, sizes, dropping)


def searched_cases(probe: Probe) -> Iterator[Case]:
    """For each way in which the tiling runs the drawn calls, the smallest of them; then each axis empty.

    The layouts along one axis reach all of these ways, unless the kernel has barriers or folds beside smaller inputs.
    """
    operator = probe.operator
    mixes = folds(operator) and any(access.rule in _REPEATING for access in operator.inputs.values())
    if not mixes and not probe.tile(probe.flat("probe", 1024)).schedule_mode:
        return
    reached: set[Hashable] = set()
    drawn = sorted(_drawn_cases(probe), key=lambda case: max(map(prod, case.shapes.values())))
    found = []
    for case in drawn:
        ways = _ways(probe, case)
        if not ways <= reached:
            reached |= ways
            found.append(case)
    # Where there are too many, the large ones are the rare ones.
    yield from found[-_MOST_CASES:]
    for axis in range(len(_EMPTY_SHAPE)):
        yield narrowed(operator, probe.shaped("empty", shapes.resized(_EMPTY_SHAPE, axis, 0)), axis)


def team_cases(probe: Probe) -> Iterator[Case]:
    """For each sweep, a call in which cores share rows, and some have to reach barriers with no work left."""
    least = probe.small_platform.ub_bytes
    for sweep in probe.kernel.reducing_sweeps:
        cases = (
            probe.along_axis("uneven teams", rows, length, 1, platform=Platform(cores, 1024 * size or least))
            for rows, length, cores, size in (_MANY_ROWS if sweep.of_partials else _LONG_ROWS)
        )
        yield from islice((case for case in cases if _idles(probe.read(probe.tile(case)), sweep)), 1)


def _idles(read: ReadTiling | None, sweep: Sweep) -> bool:
    if read is None or sweep.member not in read.schedules:
        return False
    is_uneven = read.number("total", sweep) % read.number("share", sweep) > 0 or read.working_cores(sweep) < read.cores
    return read.number("slices", sweep) > 1 and is_uneven


def _ways(probe: Probe, case: Case) -> set[Hashable]:
    tiling, call = probe.tile(case), CallShapes.of(probe.operator, case.shapes, case.attrs)
    is_scattered = any(_runs(call, call.indices(axes)) > 1 for axes in probe.operator.reduced_axes)
    ends_short = tuple(cut.runs * cut.length > cut.size for cut in call.cuts.values())
    ways: set[Hashable] = {tiling.key, ("shapes", probe.operator.cases.index(call.case))}
    routes: list[Hashable] = [*probe.routes(tiling)] if tiling.schedule_mode else []
    for route in routes or [tiling.key]:
        ways |= {(route, "scattered", is_scattered, ends_short), (route, case.platform, tiling.cores > 1)}
    return ways


def _runs(call: CallShapes, axes: tuple[int, ...]) -> int:
    """Into how many runs of neighbouring axes the other axes part these."""
    inside = [axis in axes for axis, size in enumerate(call.common) if size > 1]
    return sum(here and not before for before, here in zip([False, *inside], inside, strict=False))


def _drawn_cases(probe: Probe) -> Iterator[Case]:
    operator, rng = probe.operator, np.random.default_rng(0)
    variants = list(islice(variant_attrs(operator, probe.signature), _MOST_VARIANTS))
    least = samples.least_rank(operator, probe.usual_attrs, 2) or 2
    for draw in range(_DRAWS):
        rank = min(least + int(rng.integers(3)), MAX_RANK)
        attrs = _with_drawn_axes(operator, variants[draw % len(variants)], rank, rng)
        common: list[int] = []
        while len(common) < rank:
            common.append(int(rng.choice([size for size in _SIZES if size * prod(common) <= _MOST_ELEMENTS])))
        platform = probe.small_platform if rng.random() < 0.75 else None
        shape = tuple(rng.permutation(common).tolist())
        shape = samples.with_whole_blocks(operator, shape, attrs) if draw % 2 else shape
        case = probe.shaped("a drawn form", shape, attrs, platform)
        yield replace(narrowed(operator, case, draw, chance=0.3), reorders=True)


def _with_drawn_axes(operator: Operator, attrs: Attrs, rank: int, rng: Random) -> Attrs:
    drawn = dict(attrs)
    for attr in samples.axis_attrs(operator):
        axes = [int(axis - rank * rng.integers(2)) for axis in rng.permutation(rank)]
        value: AttrValue = tuple(axes[: rng.integers(rank)]) if attr.is_sequence else axes[0]
        if samples.accepts(attr, value) and samples.has_axes(operator, drawn | {attr.name: value}, rank):
            drawn[attr.name] = value
    for attr in operator.spec.shape_inputs:
        drawn[attr.name] = (1,) * int(rng.integers(1, rank + 1))
    return drawn
