"""Which calls `opgen test` runs. Sizes come from the operator's real tiling, so they follow hand edits too."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, islice, pairwise
from typing import Any

from opgen.check.cases import Case, Fill, folds, is_elementwise
from opgen.check.forms import narrowed, searched_cases, team_cases
from opgen.check.probe import FEW_CORES, FlatTiling, Probe
from opgen.emit import samples
from opgen.emit.sample_attrs import odd_attrs, variant_attrs
from opgen.sim import Platform
from opgen.spec.model import ShapeRule

BLOCK_BYTES = 32
REPEAT_BYTES = 256
RANK_EIGHT = (2, 1, 3, 2, 1, 2, 2, 3)

_MOST_VARIANTS = 32
# (outer, length, inner): short rows, rows around a register's 64 lanes, long rows, and inner axes of each size.
_LAYOUTS = (
    *((131, 1, 1), (301, 3, 1), (70, 8, 1), (67, 17, 1), (9, 63, 1), (9, 64, 1), (9, 65, 1), (5, 385, 1)),
    *((2, 4099, 1), (1, 1, 70), (37, 5, 2), (3, 70, 7), (2, 9, 65), (2, 3, 1031), (1, 1031, 3)),
)
# These need several tiles, or rows in several pieces, even with the real UB.
_LARGE_LAYOUTS = ((30011, 3, 1), (283, 385, 1), (1, 100003, 1), (1, 5, 20011), (1, 20011, 5))
_AXIS_SETS = ((), (0,), (-1,), (1, 2), (0, 2), (-1, 1), (3, -4), (0, 2, 3), (2, 1, -1, 0))
_BROADCAST_SHAPES = (
    (5, 7),
    (3, 67, 2),
    (2, 3, 515),
    (259, 3),
    (2, 5, 3, 33),
    RANK_EIGHT,
    (3, 0, 2),
    (3, 37, 2, 32),
    (5, 3, 2080),
)
_LONGEST_RUNS = 20_000


def short_cases(probe: Probe) -> Iterator[Case]:
    """A quick pass, for a kernel that is tested in full on another chip or with other dtypes."""
    if not probe.has_shape:
        yield from _one_element_cases(probe)
        return
    yield probe.shaped("empty", (0,))
    yield probe.flat("special values", _special_size(probe), fill=Fill.SPECIAL)
    yield from _variant_cases(probe)
    if not is_elementwise(probe.operator):
        yield from (probe.along_axis("rows", *layout, platform=probe.small_platform) for layout in _LAYOUTS[1::3])


def full_cases(probe: Probe) -> Iterator[Case]:
    yield from short_cases(probe)
    if not probe.has_shape:
        return
    yield from _small_cases(probe)
    yield from _value_cases(probe)
    yield from _port_cases(probe)
    real = Platform(1, probe.soc.ub_bytes)
    if tile := probe.tile_length(real):
        # Tiling cuts a short share into smaller tiles, which would neither fill UB nor overflow a narrow length.
        cases = [probe.flat("several real tiles", count * tile - 5, platform=real) for count in (4, 8, 16)]
        yield next((case for case in cases if FlatTiling.read(probe.tile(case)).tile >= tile), cases[0])
    if is_elementwise(probe.operator):
        yield from _tile_cases(probe)
        yield from _rare_variant_cases(probe)
    else:
        yield from _axis_cases(probe)
        yield from _run_cases(probe)
        yield from _strategy_cases(probe)
        yield from searched_cases(probe)


def _one_element_cases(probe: Probe) -> Iterator[Case]:
    for attrs in (probe.usual_attrs, *odd_attrs(probe.operator)):
        for draw, fill in enumerate([*Fill] * 3):
            yield probe.shaped(f"one element, draw {draw}", (1,), attrs, fill=fill)


def _special_size(probe: Probe) -> int:
    return 512 if len(probe.operator.spec.inputs) == 1 and not folds(probe.operator) else 16384


def _several_tiles(probe: Probe) -> int:
    """A size at which each of the small platform's cores has four tiles, and so uses every buffer again.

    It is just short of a multiple: just above one, the tiling would even the tiles out, and none would fill the UB.
    """
    platform = probe.small_platform
    return platform.cores * 4 * (probe.tile_length(platform) or platform.ub_bytes // 16) - 77


def _variant_cases(probe: Probe) -> Iterator[Case]:
    """Each outcome of the branches on attrs, with each set of optional ports, at one tile and at several."""
    spec = probe.operator.spec
    optional = [port for port in (*spec.inputs, *spec.outputs) if port.optional]
    subsets = [absent for count in range(len(optional) + 1) for absent in combinations(optional, count)]
    subsets = [absent for absent in subsets if not all(port in absent for port in spec.outputs)]
    variants = ((attrs, absent) for attrs in variant_attrs(probe.operator, probe.signature) for absent in subsets)
    size = _several_tiles(probe)
    for attrs, absent in islice(variants, _MOST_VARIANTS):
        suffix = f" without {', '.join(port.name for port in absent)}" if absent else ""
        one = probe.flat(f"one tile{suffix}", 333, attrs, fill=Fill.SPRINKLED)
        ranges = probe.flat(f"the formula's ranges{suffix}", 4096, attrs, fill=Fill.RANGES)
        for case in (one, ranges, probe.flat(f"several tiles a core{suffix}", size, attrs, probe.small_platform)):
            present = {port.name: case.shapes[port.name] for port in spec.inputs if port not in absent}
            without = tuple(port.name for port in spec.outputs if port in absent)
            if samples.has_dtypes(spec, probe.signature, present):
                yield replace(case.with_inputs(probe.operator, present), without=without)


def _rare_variant_cases(probe: Probe) -> Iterator[Case]:
    """An extreme attr may pick a variant of its own, which has to meet several tiles too."""
    size, by_key = _several_tiles(probe), dict[int, Case]()
    for attrs in (probe.usual_attrs, *odd_attrs(probe.operator)):
        case = probe.flat("several tiles with odd attrs", size, attrs, probe.small_platform)
        by_key.setdefault(probe.tile(case).key, case)
    yield from islice(by_key.values(), 1, None)


def _small_cases(probe: Probe) -> Iterator[Case]:
    yield probe.shaped("empty", (2, 0, 3))
    yield probe.shaped("0-d", ())
    yield probe.shaped("rank 8", RANK_EIGHT)
    # The port dtypes and float32, in which the kernel computes, each have their own boundaries.
    sizes = {4, *(dtype.size for dtype in (*probe.signature.inputs, *probe.signature.outputs))}
    for count in sorted({boundary // size for boundary in (BLOCK_BYTES, REPEAT_BYTES) for size in sizes}):
        for step in (-1, 0, 1):
            yield probe.shaped("at a block or repeat boundary", (count + step,))
    fallback = replace(probe.small_platform, from_compile_info=True)
    yield probe.flat("platform from the compile info", _several_tiles(probe) // 2, platform=fallback)
    required = {attr.name for attr in probe.operator.spec.attrs if attr.default is None}
    usual = samples.sample_attrs(probe.operator)
    required |= {name for name, dtype in probe.signature.attrs if usual[name] != dtype.names.code}
    if len(required) < len(probe.usual_attrs):
        case = probe.shaped("attrs left out", (5, 67))
        yield replace(case, attrs={name: value for name, value in case.attrs.items() if name in required})


def _value_cases(probe: Probe) -> Iterator[Case]:
    yield probe.flat("extreme values", 2197, fill=Fill.EXTREME)
    yield probe.flat("random bits", 4096, fill=Fill.ANY_BITS)
    for attrs in odd_attrs(probe.operator):
        yield probe.flat("odd attrs", min(_special_size(probe), 1024), attrs, fill=Fill.SPECIAL)
        yield probe.flat("ranges with odd attrs", 1024, attrs, fill=Fill.RANGES)
    if any(port.shape is not ShapeRule.SAME for port in probe.operator.spec.inputs):
        for draw in range(8):
            yield narrowed(probe.operator, probe.flat(f"special scalars, draw {draw}", 256, fill=Fill.SPECIAL), draw)


def _tile_cases(probe: Probe) -> Iterator[Case]:
    small = probe.small_platform
    tile = probe.tile_length(small) or small.ub_bytes // 16
    for step in (-1, 0, 1):
        yield probe.flat("at one tile", tile + step, platform=replace(small, cores=1))
        yield probe.flat("at two tiles", 2 * tile + step, platform=replace(small, cores=1))
        yield probe.flat("at a tile for each core", small.cores * tile + step, platform=small)

    # A small UB hides lengths that wrap in 8 or 16 bits.
    real = Platform(1, probe.soc.ub_bytes)
    tile = probe.tile_length(real) or real.ub_bytes // 16
    yield from (probe.flat("at one real tile", tile + step, platform=real) for step in (0, 1))
    yield from _key_boundaries(probe, 1, 4 * tile, real)
    yield probe.flat("every core", _size_for_every_core(probe, probe.soc.cores * tile) + 1)


def _size_for_every_core(probe: Probe, most: int) -> int:
    size = probe.soc.cores * 256
    while size < most and probe.tile(probe.flat("probe", size)).cores < probe.soc.cores:
        size *= 2
    return size


def _key_boundaries(probe: Probe, rows: int, longest: int, platform: Platform, inner: int = 1) -> Iterator[Case]:
    """Calls on both sides of each length at which the tiling changes its key."""

    def case(length: int) -> Case:
        return probe.along_axis("at a change of tiling key", rows, length, inner, platform=platform)

    def key(length: int) -> int:
        return probe.tile(case(length)).key

    ladder = [length for length in (1 << power for power in range(0, 24, 2)) if length < longest] + [longest]
    for (low, low_key), (high, high_key) in pairwise((length, key(length)) for length in ladder):
        if low_key != high_key:
            while high - low > 1:
                middle = (low + high) // 2
                low, high = (middle, high) if key(middle) == low_key else (low, middle)
            yield from (case(low), case(high))


def _axis_cases(probe: Probe) -> Iterator[Case]:
    for layout in ((3, 0, 1), (0, 5, 1), (2, 0, 3), (2, 5, 0)):
        yield probe.along_axis("empty", *layout)
    for attr in samples.axis_attrs(probe.operator):
        for value in _AXIS_SETS if attr.is_sequence else range(-4, 4):
            attrs = {**probe.usual_attrs, attr.name: value}
            if samples.accepts(attr, value) and samples.least_rank(probe.operator, attrs):
                yield probe.shaped("each axis", (3, 5, 2, 7), attrs)
    for layout in _LAYOUTS:
        yield probe.along_axis("rows with extreme values", *layout, fill=Fill.SPRINKLED)
        yield probe.along_axis("rows", *layout, platform=probe.small_platform)


def _run_cases(probe: Probe) -> Iterator[Case]:
    """Lengths on both sides of a whole number of runs."""
    for runs in probe.operator.runs[:1]:
        number: Any = probe.usual_attrs.get(runs.value[1], runs.value[1])
        for length in (3 * number + step for step in ((-1, 0, 1) if runs.op == "blocks" else (0,))):
            for outer, inner in ((37, 1), (2, 19)) if length < _LONGEST_RUNS else ():
                yield probe.along_axis("a few runs", outer, length, inner, platform=probe.small_platform)


def _strategy_cases(probe: Probe) -> Iterator[Case]:
    small, real = probe.small_platform, Platform(1, probe.soc.ub_bytes)
    yield from _key_boundaries(probe, FEW_CORES + 1, small.ub_bytes, small)
    yield from _key_boundaries(probe, 2, 1024, small, inner=9)
    for number, layout in enumerate(_LARGE_LAYOUTS):
        yield narrowed(probe.operator, probe.along_axis("real tiles", *layout, platform=real), number, chance=0.3)
    yield from team_cases(probe)
    yield replace(probe.along_axis("every core", 2 * probe.soc.cores + 1, 515, 1), reorders=True)


def _port_cases(probe: Probe) -> Iterator[Case]:
    """Inputs that are smaller than the common shape, in each way that their rules allow."""
    seen = set()
    for draw in range(3 * len(_BROADCAST_SHAPES)):
        platform = probe.small_platform if draw % 2 else None
        full = probe.shaped("smaller inputs", _BROADCAST_SHAPES[draw % len(_BROADCAST_SHAPES)], platform=platform)
        case = narrowed(probe.operator, full, draw)
        if case.shapes != full.shapes and str(case) not in seen:
            seen.add(str(case))
            yield case
