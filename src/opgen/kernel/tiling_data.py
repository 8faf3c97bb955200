"""The fields of the tiling data. The header and `opgen explain` both read them from here."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import prod

from opgen.kernel.schedules import Skeleton
from opgen.kernel.sweep import Sweep
from opgen.language.axes import ALL_AXES
from opgen.space.operator import Operator
from opgen.spec.model import MAX_RANK, MAX_TENSORS

MAX_TILING_BYTES = 8192
"""Bytes of tiling data, of which a sweep takes up to about 1 KB. The aclnn executor has room for no more."""
_RUN_GROUPS = 8
"""Two levels of runs this long add as many terms in series as the stated accuracy of a sum allows."""
_STRIPES = 16
"""The lines that TransDataTo5HD transposes."""
_STACK_ARRAYS = 5
"""Those of the class Stacks."""
_TENSOR_ALIGNMENT = 512
"""In elements. Every core's share is a multiple of a divisor of this, so it starts on an aligned address."""
_TENSOR_GAP = 1024
"""What starting on a tensor counts as, in elements, so that no core gets all the small ones."""
_GAP_PER_STEP = 256
"""More for each step on a tensor's totals: a core reads about as many elements in the time of one vector call."""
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


LIST_FIELDS = (
    Field("tensors", "in each list"),
    Field(
        "ends", "where each ends, with the tensors laid one after the other; see TensorStart", extents=("MAX_TENSORS",)
    ),
)
_ENDING = (
    Field("bypassL2", "set if the tensors are too large for the L2 cache to help", "int32_t"),
    Field("schedule", type="uint32_t"),
)


def describe_tiling_data(
    sweeps: Sequence[Sweep], others: Sequence[Field], trades_depth: bool, operator: Operator
) -> TilingData:
    ending = (*[Field("depth", "buffers in each queue, where nothing is reduced", "uint32_t")] * trades_depth, *_ENDING)
    flat = [sweep for sweep in sweeps if sweep.skeleton is Skeleton.FLAT]
    blocks = [sweep for sweep in sweeps if sweep.skeleton is Skeleton.BLOCKS]
    constants: dict[str, int] = {}
    structs: dict[str, tuple[Field, ...]] = {}
    if LIST_FIELDS[0] in others:
        steps = min(len(program.stages[0].rows.loop) for sweep in sweeps for program in sweep.programs.values())
        gap = _TENSOR_GAP + _GAP_PER_STEP * steps // _TENSOR_ALIGNMENT * _TENSOR_ALIGNMENT
        constants |= {"MAX_TENSORS": MAX_TENSORS, "TENSOR_ALIGNMENT": _TENSOR_ALIGNMENT, "TENSOR_GAP": gap}
    if readers := max((len(sweep.expanded) for sweep in flat), default=0):
        constants |= {"MAX_AXES": MAX_RANK + len(operator.runs), "BROADCAST_INPUT_COUNT": readers}
    if flat:
        structs[STRUCT_NAMES[Skeleton.FLAT]] = (*_flat_fields(bool(readers)), *ending)
    if blocks and blocks[0].traits.in_lists:
        structs[STRUCT_NAMES[Skeleton.BLOCKS]] = (*_list_row_fields(blocks), *ending)
    elif blocks:
        rows, positions = _dimensions(blocks, operator)
        layout_count = max(len(sweep.layouts) for sweep in blocks)
        constants |= {"LAYOUT_COUNT": layout_count, "ROW_DIMENSIONS": rows, "POSITION_DIMENSIONS": positions}
        constants |= {"RUN_GROUPS": _RUN_GROUPS} if any("totals" in sweep.queues for sweep in blocks) else {}
        constants |= {"STACK_ARRAYS": _STACK_ARRAYS} if any(sweep.stacks for sweep in blocks) else {}
        constants |= {"STRIPES": _STRIPES} if any(sweep.packs or sweep.pairs for sweep in blocks) else {}
        strides = Field("strides", "in elements; 0 where a tensor repeats", extents=("LAYOUT_COUNT",))
        structs["Dimension"] = (Field("size"), strides)
        structs[STRUCT_NAMES[Skeleton.BLOCKS]] = (*_block_fields(blocks), *ending)
    own = (Field(sweep.member, type=STRUCT_NAMES[sweep.skeleton]) for sweep in sweeps)
    tails = (
        Field(member, f"the same for the short last one of {axes}", STRUCT_NAMES[sweep.skeleton])
        for sweep in sweeps
        for member, axes in sweep.tails.items()
    )
    return TilingData(constants, structs, (*own, *tails, *others))


def _dimensions(sweeps: Sequence[Sweep], operator: Operator) -> tuple[int, int]:
    """The most that the rows and the positions can have. Interleaved halves may take one of their own."""
    if not operator.runs and all(map(_folds_to_three, sweeps)):
        return 2, 1
    interleaves = operator.graph.interleaved is not None
    most = MAX_RANK + len(operator.runs) + interleaves
    have_one_axis = operator.blocks and all(sweep.over.axes.within_runs.single is not None for sweep in sweeps)
    return most, 1 + interleaves if have_one_axis else most


def _folds_to_three(sweep: Sweep) -> bool:
    """Whether every call's axes join into those before the reduced ones, those, and those after them."""
    axes, traits = sweep.over.axes, sweep.traits
    is_one_run = axes.single is not None or axes == ALL_AXES or axes.are_last or (~axes).are_last
    return not traits.expands and (not traits.reduces or (is_one_run and not traits.has_halves))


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
        yield Field("lines", "the size of the axis after the cut one if the cores walk along that first, else 1")
        yield Field("strip", "elements that they take of each line before the next")
        yield Field("ragged", "a bit for each input that a tile repeats in other than whole blocks")
        yield Field("part", "elements that one Gather of such an input gives")


def _list_row_fields(sweeps: Sequence[Sweep]) -> Iterator[Field]:
    yield Field("total", "places in the array that the tensors lie in")
    yield Field("share", "places for each core; the last core takes what is left")
    yield Field("tile", "elements that each buffer holds")
    yield Field("slices", "always 1: cores share a tensor only where their shares meet")
    yield from (each for each in _reduction_fields(sweeps) if each.name in ("rowCapacity", "levels", "scratchCapacity"))


def _block_fields(sweeps: Sequence[Sweep]) -> Iterator[Field]:
    reduces = any(sweep.reduces for sweep in sweeps)
    yield Field("total", "pieces of work: tiles, or a reduction's groups of rows")
    yield Field("share", "pieces for each core, or team of cores; the last takes what is left")
    yield Field("tile", "elements that each buffer holds")
    yield Field("rows", "the joined axes that tell rows apart, innermost first", "Dimension", ("ROW_DIMENSIONS",))
    yield Field("positions", "those within a row", "Dimension", ("POSITION_DIMENSIONS",))
    if any(sweep.tails for sweep in sweeps):
        yield Field("starts", "elements before the first that is walked", extents=("LAYOUT_COUNT",))
    if any(sweep.traits.has_halves for sweep in sweeps):
        yield Field("halfOffsets", "elements from the first half to the second", extents=("LAYOUT_COUNT",))
    yield Field("groupRows", "rows in a tile")
    yield Field("chunk", "positions in a tile")
    yield Field("chunks", "tiles that cover a group of rows")
    yield Field("pitch", "elements from one line of a tile to the next, in UB")
    if reduces:
        yield from _reduction_fields([sweep for sweep in sweeps if sweep.reduces])
    if any(sweep.expanded for sweep in sweeps):
        meaning = "groups of rows that have the same repeating inputs, and so are taken in turn"
        yield Field("alikeGroups", meaning, "uint32_t")


def _reduction_fields(sweeps: Sequence[Sweep]) -> Iterator[Field]:
    def small(name: str, meaning: str) -> Field:
        return Field(name, meaning, "uint32_t")

    queues = {noun for sweep in sweeps for noun in sweep.queues}
    yield Field("slices", "cores in a team, each of which takes a slice of every row")
    yield Field("sliceChunks", "chunks for each of them")
    if any(sweep.traits.has_rows for sweep in sweeps):
        yield Field("shareRows", "rows in a share, whose last group may be short; 0 if shares are whole groups")
    if "totals" in queues:
        yield Field("rowLength", "positions in a row, and so partial results in a slot")
        yield Field("slots", "sets of partial results of the reductions across rows")
        yield small("slotGroups", "groups of rows that add up to one of those")
        yield small("totalsCapacity", "values in a buffer of them")
    yield small("rowCapacity", "values in a buffer that has one for each row")
    yield small("levels", "partial results that a pairwise reduction of the chunks keeps at once")
    yield small("scratchCapacity", "values in the reductions' scratch space")
    yield small("inputDepth", "buffers in the queue of inputs")
    if "outputs" in queues:
        yield small("outputDepth", "and in that of outputs")
    if any(sweep.rereads for sweep in sweeps):
        yield small("keptChunks", "sliceChunks if they stay in UB from one pass to the next, else 1")
        yield small("bufferChunks", "those in one buffer of the inputs")
    if "vectors" in queues:
        yield small("vectorLines", "lines of the repeating inputs that are kept; they serve a tile's lines in turn")
        yield small("positionCapacity", "values in a buffer that has one for each position of a chunk")
        yield small("keptVectors", "sliceChunks if those stay in UB from one group of rows to the next, else 1")
    if any(sweep.stacks for sweep in sweeps):
        yield small("stackLines", "where rows are stacked: the lines of each. groupRows then counts lines")
        yield small("stackCapacity", "values in each of the arrays that move values between lines and rows")
    if any(sweep.transposes for sweep in sweeps):
        yield small("inner", "where a tile is transposed: elements from one line's to the next line's")
