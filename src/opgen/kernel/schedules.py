"""The ways in which a sweep can move its data. Tiling picks one for each call."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

GATHERED_SIZES = {2, 4}


class Skeleton(StrEnum):
    """A flat kernel's tile is one run of elements; a tile of blocks is lines that lie apart."""

    FLAT = "flat"
    BLOCKS = "blocks"


@dataclass(frozen=True)
class Traits:
    """What a sweep asks of its movers. One that reduces `has_rows` unless it reduces all axes.

    One whose axes are always the last ones has no long columns, and one whose rows are always those has no short rows.
    `sizes` has, for each signature, the widths of the arrays to be gathered, and `half_sizes` those of all halves.
    """

    reduces: bool
    has_rows: bool
    reduces_last: bool
    keeps_last: bool
    of_partials: bool
    has_halves: bool
    interleaves: bool
    half_sizes: frozenset[int]
    expands: bool
    skips_axes: bool
    sizes: tuple[frozenset[int], ...]
    chooses_depth: bool
    in_lists: bool = False
    can_stack: bool = False
    """Whether it reduces groups beside inputs that may have a value for each channel, and nothing stands in the way."""

    @property
    def skeleton(self) -> Skeleton:
        return Skeleton.BLOCKS if self.reduces or self.has_halves else Skeleton.FLAT

    @property
    def can_gather(self) -> bool:
        return all(sizes <= GATHERED_SIZES for sizes in self.sizes)

    @property
    def can_pair(self) -> bool:
        """Without interleaving or repeating inputs, PACKED_ROWS serves the same calls."""
        has_use = (self.interleaves or self.expands) and self.has_halves and not self.skips_axes
        return has_use and self.half_sizes <= GATHERED_SIZES

    @property
    def can_transpose(self) -> bool:
        """One table of offsets serves every array. Partial results are too few to pay for it."""
        is_plain = not self.has_halves and not self.of_partials
        return self.has_rows and self.can_gather and is_plain and {*map(len, self.sizes)} == {1}


@dataclass(frozen=True)
class Schedule:
    """Where `lines_are_rows` is false, each lane is a row. Cores may share the rows of one `in_chunks`."""

    name: str
    skeleton: Skeleton
    purpose: str
    is_offered: Callable[[Traits], bool]
    lines_are_rows: bool = True
    in_chunks: bool = False
    transposes: bool = False
    stacks: bool = False


FLAT = Schedule("FLAT", Skeleton.FLAT, "the tensors are read as flat arrays, a tile at a time", lambda _: True)
"""The default for a sweep that neither reduces nor splits. Each core's share starts on 512 bytes."""
ONE_TILE = Schedule(
    "ONE_TILE",
    Skeleton.FLAT,
    "each core has a single tile, so one buffer per queue will do",
    lambda sweep: sweep.chooses_depth,
)
"""In place of `FLAT`, if `buffers` is `auto`."""
BROADCAST = Schedule(
    "BROADCAST",
    Skeleton.FLAT,
    "some inputs are smaller than the outputs, and are expanded and kept in UB",
    lambda sweep: sweep.expands,
)
"""In place of `FLAT`. An input is kept for as long as its tile stays the same."""
HALF_ROWS = Schedule(
    "HALF_ROWS",
    Skeleton.BLOCKS,
    "a tile holds part of each half of one or more rows",
    lambda sweep: not sweep.reduces,
)
"""The default for a sweep that splits or joins: one strided copy for each half of many rows."""
PACKED_ROWS = Schedule(
    "PACKED_ROWS",
    Skeleton.BLOCKS,
    "rows are short, so they are copied whole, and their halves parted by transposing in UB",
    lambda sweep: not sweep.reduces and sweep.can_gather and any(sweep.sizes) and not sweep.skips_axes,
)
"""For halves below 256 bytes, in 16 rows or more. `TransDataTo5HD` turns 16 stripes of whole rows."""
PAIRED_ROWS = Schedule(
    "PAIRED_ROWS",
    Skeleton.BLOCKS,
    "the halves take turns in short runs, so a line holds both, and they are parted in UB",
    lambda sweep: not sweep.reduces and sweep.can_pair,
)
"""For halves that are interleaved along the innermost axis or, beside an input that may repeat, are whole blocks
up to 256 bytes.
"""
ROWS = Schedule(
    "ROWS",
    Skeleton.BLOCKS,
    "the innermost axis is reduced, and a tile holds whole rows",
    lambda sweep: sweep.reduces and not sweep.in_lists,
)
"""For a reduction whose row fits in a tile. Each is read once."""
LONG_ROWS = Schedule(
    "LONG_ROWS",
    Skeleton.BLOCKS,
    "a row does not fit in a tile, so each pass takes it in chunks",
    lambda sweep: sweep.reduces,
    in_chunks=True,
)
"""In place of `ROWS`, also if the rows are few or lie in several runs."""
COLUMNS = Schedule(
    "COLUMNS",
    Skeleton.BLOCKS,
    "the innermost axis is not reduced: each lane is a row, and a tile holds all of it",
    lambda sweep: sweep.has_rows,
    lines_are_rows=False,
)
"""For a reduction over outer axes whose rows fit in a tile."""
LONG_COLUMNS = Schedule(
    "LONG_COLUMNS",
    Skeleton.BLOCKS,
    "as COLUMNS, with each pass taking the rows in chunks",
    lambda sweep: sweep.has_rows and not sweep.reduces_last,
    lines_are_rows=False,
    in_chunks=True,
)
"""In place of `COLUMNS`, if the rows do not fit, are few or lie in several runs."""
SHORT_ROWS = Schedule(
    "SHORT_ROWS",
    Skeleton.BLOCKS,
    "rows are short, so the tile is transposed in UB until each lane is a row",
    lambda sweep: sweep.can_transpose and (sweep.expands or not sweep.keeps_last),
    lines_are_rows=False,
    transposes=True,
)
"""For a reduction whose rows or innermost axis are short."""
THIN_COLUMNS = Schedule(
    "THIN_COLUMNS",
    Skeleton.BLOCKS,
    "a few long rows lie side by side, so each chunk is transposed in UB until each line is a row",
    lambda sweep: sweep.can_transpose and not sweep.reduces_last,
    in_chunks=True,
    transposes=True,
)
STACKED_ROWS = Schedule(
    "STACKED_ROWS",
    Skeleton.BLOCKS,
    "a group's channels are lines of the tile, so an input with a value for each need not be expanded",
    lambda sweep: sweep.can_stack,
    stacks=True,
)
"""For `groups` beside inputs that have one value along the later axes, as in a group norm, if the channels fit."""
LONG_STACKED_ROWS = Schedule(
    "LONG_STACKED_ROWS",
    Skeleton.BLOCKS,
    "as STACKED_ROWS, with each pass taking the lines in chunks",
    lambda sweep: sweep.can_stack,
    in_chunks=True,
    stacks=True,
)
"""In place of `STACKED_ROWS`, if a group does not fit in a tile or the groups are few."""
SCHEDULES = (
    *(FLAT, ONE_TILE, BROADCAST),
    *(HALF_ROWS, PACKED_ROWS, PAIRED_ROWS),
    *(ROWS, LONG_ROWS, COLUMNS, LONG_COLUMNS, SHORT_ROWS, THIN_COLUMNS),
    *(STACKED_ROWS, LONG_STACKED_ROWS),
)


def offered(traits: Traits) -> tuple[Schedule, ...]:
    return tuple(each for each in SCHEDULES if each.skeleton is traits.skeleton and each.is_offered(traits))
