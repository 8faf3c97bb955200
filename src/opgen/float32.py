"""Python floats rounded as a narrower format rounds them, without NumPy."""

import math
import struct


def _round(code: str, value: float) -> float:
    try:
        rounded: float = struct.unpack(code, struct.pack(code, value))[0]
    except OverflowError:
        return math.copysign(math.inf, value)
    return rounded


def to_float32(value: float) -> float:
    if isinstance(value, int) and abs(value) > 2**53:
        # A sticky bit keeps the step through float64 from rounding a second time.
        value = math.copysign((abs(value) >> 11 | bool(abs(value) & 0x7FF)) << 11, value)
    return _round("<f", value)


def neighbours(value: float) -> tuple[float, ...]:
    """The float32 values on either side of one that is not NaN; an infinity has only one."""
    bits = struct.unpack("<I", struct.pack("<f", abs(value)))[0]
    sizes = (struct.unpack("<f", struct.pack("<I", each))[0] for each in (bits - 1 if bits else 0x80000001, bits + 1))
    return tuple(size * math.copysign(1, value) for size in sizes if size == size)


def to_float16(value: float) -> float:
    return _round("<e", value)


def to_bfloat16(value: float) -> float:
    if not math.isfinite(value):
        return value
    bits = struct.unpack("<I", struct.pack("<f", value))[0]
    rounded: float = struct.unpack("<f", struct.pack("<I", (bits + 0x7FFF + (bits >> 16 & 1)) & 0xFFFF0000))[0]
    return rounded
