"""Values of the dtypes that a kernel moves as the bits of another: unsigned integers and 8-bit floats."""

from opgen.dtypes import DType
from opgen.language.types import INTEGER_RANGES, value_type
from opgen.lower import integers
from opgen.lower.integers import Integer
from opgen.lower.ir import Kind, Value, maximum, minimum


def from_lane(lane: Value, dtype: DType) -> Value | Integer:
    """The value of an element that was loaded as `dtype.moved_as`."""
    if dtype.is_float8:
        return lane.apply("decode", kind=Kind.FLOAT, detail=dtype)
    moved, own = (INTEGER_RANGES[value_type(each)] for each in (dtype.moved_as, dtype))
    return integers.wrapped(Integer(lane, moved), own)


def integer_lane(term: Integer, dtype: DType) -> Value:
    return integers.wrapped(term, INTEGER_RANGES[value_type(dtype.moved_as)]).low


def float8_lane(number: Value, dtype: DType) -> Value:
    """The chip's own saturation hangs on a control register and turns NaN into 0, so the number is clamped first."""
    if number.op == "decode" and number.detail is dtype and number.args[0].op == "encode":
        return number.args[0]
    clamped = minimum(maximum(number, dtype.values.least), dtype.values.most)
    return clamped.apply("encode", kind=Kind.INT32, detail=dtype)


def rounded(number: Value, dtype: DType) -> Value:
    """The float that is left after a cast to `dtype`."""
    if dtype.is_float8:
        return float8_lane(number, dtype).apply("decode", kind=Kind.FLOAT, detail=dtype)
    return number.apply("round_to", detail=dtype) if dtype.size == 2 else number
