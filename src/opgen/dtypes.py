"""Tensor element types. Each is one row: its names, its values, and how each chip family moves it."""

from dataclasses import dataclass
from enum import Enum, auto
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from opgen.chips import Family

if TYPE_CHECKING:
    import numpy as np


class Names(NamedTuple):
    """`label` is the spec's, `device` the kernel's C++ type, and `ge` the host's constant, of value `code`.

    `acl` is the API's constant, and `docs` what ops-nn's pages write. `stored` is the type of its arrays in a kernel,
    and `host` that in an example. `aten` is the constant of PyTorch's C++, and `array` the name in NumPy and PyTorch.
    """

    label: str
    device: str
    ge: str
    code: int
    acl: str
    docs: str
    stored: str
    host: str
    aten: str
    array: str
    others: tuple[str, ...]


class Floats(NamedTuple):
    """The bits of the significand, the exponent of the smallest positive value, and the ends of the finite ones."""

    digits: int
    least_exponent: int
    least: float
    most: float


def _signed(digits: int, least_exponent: int, most: float) -> Floats:
    return Floats(digits, least_exponent, -most, most)


class Integers(NamedTuple):
    least: int
    most: int


class Memory(Enum):
    """How the memory API (ascend910b, ascend910_93) gets from an array to lanes of float32 or int32, and back."""

    NATIVE = auto()
    CAST = auto()
    THROUGH_HALF = auto()  # it has no cast to int32, and float16 holds all its values
    THROUGH_FLOAT = auto()  # the same with float32
    WORDS = auto()  # as two int32
    ABSENT = auto()  # these chips do not have it


@dataclass(frozen=True)
class Packed:
    """How the register API (ascend950) moves elements that are narrower than their lanes.

    Unpacking fills a lane with zeros, and packing keeps its low bits. Where that is not enough, a cast does the rest.
    """

    unpack: str
    pack: str
    casts_on_load: bool
    casts_on_store: bool


class Unpacked(Enum):
    """The same for elements that fill their lanes."""

    NATIVE = auto()
    WORDS = auto()


_SHORT_FLOAT = Packed("DIST_UNPACK_B16", "DIST_PACK_B32", casts_on_load=True, casts_on_store=True)
_SIGNED_SHORT = Packed("DIST_UNPACK_B16", "DIST_PACK_B32", casts_on_load=True, casts_on_store=False)
_SIGNED_BYTE = Packed("DIST_UNPACK4_B8", "DIST_PACK4_B32", casts_on_load=True, casts_on_store=False)
_UNSIGNED_BYTE = Packed("DIST_UNPACK4_B8", "DIST_PACK4_B32", casts_on_load=False, casts_on_store=False)


class DType(Enum):
    """Nothing in a row has a default, so one that is incomplete fails on import."""

    # fmt: off
    FLOAT16 = (
        Names("float16", "half", "DT_FLOAT16", 1, "ACL_FLOAT16", "FLOAT16", "half", "Float16", "kHalf",
              "float16", ("fp16", "f16")),
        2, _signed(11, -24, 65504.0), Memory.CAST, _SHORT_FLOAT,
    )
    BFLOAT16 = (
        Names("bfloat16", "bfloat16_t", "DT_BF16", 27, "ACL_BF16", "BFLOAT16", "bfloat16_t", "BFloat16",
              "kBFloat16", "bfloat16", ("bf16", "DT_BFLOAT16")),
        2, _signed(8, -133, 2.0**128 - 2.0**120), Memory.CAST, _SHORT_FLOAT,
    )
    FLOAT32 = (
        Names("float32", "float", "DT_FLOAT", 0, "ACL_FLOAT", "FLOAT", "float", "float", "kFloat",
              "float32", ("fp32", "f32", "DT_FLOAT32")),
        4, _signed(24, -149, 2.0**128 - 2.0**104), Memory.NATIVE, Unpacked.NATIVE,
    )
    INT8 = (
        Names("int8", "int8_t", "DT_INT8", 2, "ACL_INT8", "INT8", "int8_t", "int8_t", "kChar", "int8", ()),
        1, Integers(-(2**7), 2**7 - 1), Memory.THROUGH_HALF, _SIGNED_BYTE,
    )
    UINT8 = (
        Names("uint8", "uint8_t", "DT_UINT8", 4, "ACL_UINT8", "UINT8", "uint8_t", "uint8_t", "kByte", "uint8", ()),
        1, Integers(0, 2**8 - 1), Memory.THROUGH_HALF, _UNSIGNED_BYTE,
    )
    INT16 = (
        Names("int16", "int16_t", "DT_INT16", 6, "ACL_INT16", "INT16", "int16_t", "int16_t", "kShort", "int16", ()),
        2, Integers(-(2**15), 2**15 - 1), Memory.THROUGH_FLOAT, _SIGNED_SHORT,
    )
    INT32 = (
        Names("int32", "int32_t", "DT_INT32", 3, "ACL_INT32", "INT32", "int32_t", "int32_t", "kInt", "int32", ()),
        4, Integers(-(2**31), 2**31 - 1), Memory.NATIVE, Unpacked.NATIVE,
    )
    INT64 = (
        Names("int64", "int64_t", "DT_INT64", 9, "ACL_INT64", "INT64", "int64_t", "int64_t", "kLong", "int64", ()),
        8, Integers(-(2**63), 2**63 - 1), Memory.WORDS, Unpacked.WORDS,
    )
    BOOL = (
        Names("bool", "bool", "DT_BOOL", 12, "ACL_BOOL", "BOOL", "uint8_t", "uint8_t", "kBool", "bool", ()),
        1, Integers(0, 1), Memory.THROUGH_HALF, _UNSIGNED_BYTE,
    )
    UINT16 = (
        Names("uint16", "uint16_t", "DT_UINT16", 7, "ACL_UINT16", "UINT16", "int16_t", "uint16_t", "kUInt16",
              "uint16", ()),
        2, Integers(0, 2**16 - 1), Memory.THROUGH_FLOAT, _SIGNED_SHORT,
    )
    UINT32 = (
        Names("uint32", "uint32_t", "DT_UINT32", 8, "ACL_UINT32", "UINT32", "int32_t", "uint32_t", "kUInt32",
              "uint32", ()),
        4, Integers(0, 2**32 - 1), Memory.NATIVE, Unpacked.NATIVE,
    )
    FLOAT8_E4M3FN = (
        Names("float8_e4m3fn", "fp8_e4m3fn_t", "DT_FLOAT8_E4M3FN", 36, "ACL_FLOAT8_E4M3FN", "FLOAT8_E4M3FN", "uint8_t",
              "Float8E4M3FN", "kFloat8_e4m3fn", "float8_e4m3fn", ("fp8_e4m3fn",)),
        1, _signed(4, -9, 448.0), Memory.ABSENT, _UNSIGNED_BYTE,
    )
    FLOAT8_E5M2 = (
        Names("float8_e5m2", "fp8_e5m2_t", "DT_FLOAT8_E5M2", 35, "ACL_FLOAT8_E5M2", "FLOAT8_E5M2", "uint8_t",
              "Float8E5M2", "kFloat8_e5m2", "float8_e5m2", ("fp8_e5m2",)),
        1, _signed(3, -16, 57344.0), Memory.ABSENT, _UNSIGNED_BYTE,
    )
    FLOAT8_E8M0 = (
        Names("float8_e8m0", "fp8_e8m0_t", "DT_FLOAT8_E8M0", 37, "ACL_FLOAT8_E8M0", "FLOAT8_E8M0", "uint8_t",
              "Float8E8M0", "kFloat8_e8m0fnu", "float8_e8m0fnu", ("fp8_e8m0",)),
        1, Floats(1, -127, 2.0**-127, 2.0**127), Memory.ABSENT, _UNSIGNED_BYTE,
    )
    # fmt: on

    def __init__(
        self, names: Names, size: int, values: Floats | Integers, memory: Memory, register: Packed | Unpacked
    ) -> None:
        self.names = names
        self.label, self.device, self.ge, self.acl = names.label, names.device, names.ge, names.acl
        self.size = size
        self.values = values
        self.is_float = isinstance(values, Floats)
        self.is_float8 = self.is_float and size == 1
        self.memory = memory
        self.register = register

    def __str__(self) -> str:
        return self.label

    # Members are singletons, and Enum's own hash is slow enough to show in `gen`.
    __hash__ = object.__hash__

    @property
    def has_two_words(self) -> bool:
        return self.register is Unpacked.WORDS

    @property
    def moved_as(self) -> "DType":
        """The dtype of its arrays in a kernel. If that is another, the formula's own steps read and make the bits."""
        return self if self is DType.BOOL else _SPELLINGS[self.names.stored]

    def is_on(self, family: Family) -> bool:
        return family is Family.REGISTER or self.memory is not Memory.ABSENT

    @property
    def numpy(self) -> "np.dtype[Any]":
        # Imported here so that reading a spec waits for neither. ml_dtypes is slow to teach NumPy its names.
        import numpy as np

        if not hasattr(np, self.names.array):
            import_module("ml_dtypes")
        return np.dtype(self.names.array)


_SPELLINGS = {
    name.lower(): dtype
    for dtype in DType
    for name in (dtype.label, dtype.device, dtype.ge, dtype.acl, dtype.names.array, *dtype.names.others)
}
USUAL_DTYPES = tuple(dtype for dtype in DType if dtype.moved_as is dtype)
"""Those that CANN and PyTorch promote with each other, and that every chip converts between."""
FLOAT_DTYPES = tuple(dtype for dtype in USUAL_DTYPES if dtype.is_float)
BY_CODE = {dtype.names.code: dtype for dtype in DType}
UNDEFINED_CODE = 28
"""Of ge::DT_UNDEFINED."""


def find_dtype(spelling: str) -> DType | None:
    """The dtype under any of its usual names, in any case: `fp16`, `half`, `ge::DT_FLOAT16`, `torch.float16`."""
    return _SPELLINGS.get(spelling.strip().lower().replace("::", ".").rpartition(".")[2])
