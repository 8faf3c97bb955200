"""The fields of the tiling data. The header and `opgen explain` both read them from here."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import prod

from opgen.kernel.schedules import Skeleton
from opgen.kernel.sweep import Sweep
from opgen.language.axes import ALL_AXES
from opgen.spec.model import MAX_RANK

MAX_TILING_BYTES = 8192
"""What the aclnn executor has room for among a launch's arguments."""
STRUCT_NAMES = {Skeleton.FLAT: "FlatTiling", Skeleton.BLOCKS: "BlockTiling"}


@dataclass(frozen=True)
class Field:
    """`type` is a C++ number or a struct of the tiling data. `extents` name the constants that size an array."""

    name: str
    meaning: str = ""
    type: str = "int64_t"
    extents: tuple[str, ...] = ()


@dataclass(frozen=True)
class TilingData:
    """`structs` are those that `fields` uses, each after those that it holds."""

    constants: Mapping[str, int]
    structs: Mapping[str, tuple[Field, ...]]
    fields: tuple[Field, ...]

    @property
    def size(self) -> int:
        return self._bytes(self.fields)

    def _bytes(self, fields: Sequence[Field]) -> int:
        """The 32-bit fields of each struct come last, so only its end is padded."""
        total = 0
        for field in fields:
            one = (
                self._bytes(self.structs[field.type])
                if field.type in self.structs
                else 4 + 4 * (field.type == "int64_t")
            )
            total += one * prod(self.constants[extent] for extent in field.extents)
        return total + total % 8


_ENDING = (
    Field("bypassL2", "set if the tensors are too large for the L2 cache to help", "int32_t"),
    Field("schedule", type="uint32_t"),
)


def describe_tiling_data(sweeps: Sequence[Sweep], shares_rows: bool, others: Sequence[Field]) -> TilingData:
    flat = [sweep for sweep in sweeps if sweep.skeleton is Skeleton.FLAT]
    blocks = [sweep for sweep in sweeps if sweep.skeleton is Skeleton.BLOCKS]
    constants: dict[str, int] = {}
    structs: dict[str, tuple[Field, ...]] = {}
    if readers := max((len(sweep.expanded) for sweep in flat), default=0):
        constants |= {"MAX_AXES": MAX_RANK, "BROADCAST_INPUT_COUNT": readers}
    if flat:
        structs[STRUCT_NAMES[Skeleton.FLAT]] = (*_flat_fields(bool(readers)), *_ENDING)
    if blocks:
        rows, positions = (2, 1) if all(map(_folds_to_three, blocks)) else (MAX_RANK, MAX_RANK)
        layout_count = max(len(sweep.layouts) for sweep in blocks)
        constants |= {"LAYOUT_COUNT": layout_count, "ROW_DIMENSIONS": rows, "POSITION_DIMENSIONS": positions}
        strides = Field("strides", "in elements; 0 where a tensor repeats", extents=("LAYOUT_COUNT",))
        structs["Dimension"] = (Field("size"), strides)
        structs[STRUCT_NAMES[Skeleton.BLOCKS]] = (*_block_fields(blocks, shares_rows), *_ENDING)
    own = (Field(sweep.member, type=STRUCT_NAMES[sweep.skeleton]) for sweep in sweeps)
    return TilingData(constants, structs, (*own, *others))


def _folds_to_three(sweep: Sweep) -> bool:
    """Whether every call's axes join into those before the reduced ones, those, and those after them."""
    axes, traits = sweep.over.axes, sweep.traits
    is_one_run = axes.single is not None or axes == ALL_AXES or {axes.op, (~axes).op} & {"from", "spans"}
    return not traits.expands and (not traits.reduces or (bool(is_one_run) and not traits.has_halves))


def _flat_fields(broadcasts: bool) -> Iterator[Field]:
    yield Field("total", "elements in each output")
    yield Field("share", "elements for each core; the last core takes what is left")
    yield Field("tile", "elements that each buffer holds")
    if broadcasts:
        yield Field("sizes", "for BROADCAST: innermost first, joined where they repeat alike", extents=("MAX_AXES",))
        yield Field("strides", "0 where an input repeats", extents=("BROADCAST_INPUT_COUNT", "MAX_AXES"))
        yield Field("cutAxis", "a tile holds all of the axes before this one, and part of it")
        yield Field("inner", "elements in the axes before the cut one")
        yield Field("step", "elements in a full tile, a multiple of `inner`")


def _block_fields(sweeps: Sequence[Sweep], shares_rows: bool) -> Iterator[Field]:
    reduces = any(sweep.reduces for sweep in sweeps)
    yield Field("total", "pieces of work: groups of rows, or slices of them")
    yield Field("share", "pieces for each core; the last core takes what is left")
    yield Field("tile", "elements that each buffer holds")
    yield Field("rows", "the joined axes that tell rows apart, innermost first", "Dimension", ("ROW_DIMENSIONS",))
    yield Field("positions", "those within a row", "Dimension", ("POSITION_DIMENSIONS",))
    if any(sweep.traits.has_halves for sweep in sweeps):
        yield Field("halfOffsets", "elements from the first half to the second", extents=("LAYOUT_COUNT",))
    yield Field("groupRows", "rows in a tile")
    yield Field("chunk", "positions in a tile")
    yield Field("chunks", "tiles that cover a group of rows")
    yield Field("pitch", "elements from one line of a tile to the next, in UB")
    if shares_rows:
        yield Field("slices", "cores that share a group of rows")
        yield Field("sliceChunks", "chunks for each of them")
    if reduces:
        yield Field("rowCapacity", "values in a buffer that has one for each row")
        yield Field("levels", "partial results that a pairwise reduction of the chunks keeps at once")
    if any("vectors" in sweep.queues for sweep in sweeps):
        yield Field("positionCapacity", "values in a buffer that has one for each position")
    if any(sweep.transposes for sweep in sweeps):
        yield Field("inner", "for SHORT_ROWS: elements from one position to the next")
