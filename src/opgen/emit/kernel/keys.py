"""The tiling key: how a kernel moves its data, and which variant of the formula it computes."""

from dataclasses import dataclass
from itertools import product

from opgen.chips import Family
from opgen.dtypes import DType
from opgen.lower import Lowered
from opgen.space.operator import Extent, Operator, Pattern
from opgen.spec.model import VECTOR_RULES, ShapeRule, Signature

_GATHERED_SIZES = {2, 4}


@dataclass(frozen=True)
class Schedule:
    name: str
    purpose: str


FLAT = Schedule("FLAT", "the tensors are read as flat arrays, a tile at a time")
ONE_TILE = Schedule("ONE_TILE", "each core has a single tile, so one buffer per queue will do")
BROADCAST = Schedule("BROADCAST", "some inputs are smaller than the outputs, and are expanded in UB")
HALF_ROWS = Schedule("HALF_ROWS", "a tile holds part of each half of one or more rows")
PACKED_ROWS = Schedule("PACKED_ROWS", "rows are short, so they are copied whole and the halves parted in UB")
ROWS = Schedule("ROWS", "the reduced axis is innermost, and a tile holds whole rows")
LONG_ROWS = Schedule("LONG_ROWS", "a row does not fit in UB, so each pass reads it again in chunks")
COLUMNS = Schedule("COLUMNS", "the reduced axis is not innermost: each lane is a row, and a tile holds all of it")
LONG_COLUMNS = Schedule("LONG_COLUMNS", "as COLUMNS, with each pass reading the rows again in chunks")
SHORT_ROWS = Schedule("SHORT_ROWS", "rows are short, so the tile is transposed in UB until each lane is a row")


def schedules(operator: Operator) -> list[Schedule]:
    """In the order of their values in the tiling key."""
    spec = operator.spec
    if operator.pattern is Pattern.SPLIT:
        can_pack = Family.REGISTER in spec.families and all(
            {dtype.size for dtype in _tile_dtypes(operator, signature, Extent.DOUBLE)} <= _GATHERED_SIZES
            for signature in spec.signatures
        )
        return [HALF_ROWS, *[PACKED_ROWS] * can_pack]
    if operator.pattern is Pattern.REDUCE:
        # One table of offsets serves every port, and Gather moves only 16 and 32 bits.
        sizes = [{dtype.size for dtype in _tile_dtypes(operator, each, Extent.FULL)} for each in spec.signatures]
        can_transpose = all(len(each) == 1 and each <= _GATHERED_SIZES for each in sizes)
        return [ROWS, LONG_ROWS, COLUMNS, LONG_COLUMNS, *[SHORT_ROWS] * can_transpose]
    chooses_depth = spec.buffers.depth is None
    return [FLAT, *[ONE_TILE] * chooses_depth, *[BROADCAST] * (operator.pattern is Pattern.BROADCAST)]


def tiling_keys(operator: Operator, lowered: Lowered) -> list[tuple[int, int]]:
    """Each pair of SCHEDULE and VARIANT that the kernel declares."""
    return list(product(range(len(schedules(operator))), range(len(lowered.variants))))


def _tile_dtypes(operator: Operator, signature: Signature, extent: Extent) -> list[DType]:
    spec = operator.spec
    inputs = zip(spec.inputs, signature.inputs, strict=True)
    outputs = zip(spec.outputs, signature.outputs, strict=True)
    untiled = (ShapeRule.SCALAR, *VECTOR_RULES)
    return [
        *(dtype for port, dtype in inputs if operator.input_extents[port.name] is extent and port.shape not in untiled),
        *(dtype for port, dtype in outputs if operator.output_extents[port.name] is extent),
    ]
