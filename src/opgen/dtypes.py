"""Tensor element types, and their names in each part of CANN."""

from enum import Enum
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import numpy as np


class DType(Enum):
    """`label` is the spec's spelling, `device` the kernel's C++ type, `ge` the host's and `acl` the API's constant."""

    FLOAT16 = ("float16", 2, "half", "DT_FLOAT16", "ACL_FLOAT16")
    BFLOAT16 = ("bfloat16", 2, "bfloat16_t", "DT_BF16", "ACL_BF16")
    FLOAT32 = ("float32", 4, "float", "DT_FLOAT", "ACL_FLOAT")
    INT8 = ("int8", 1, "int8_t", "DT_INT8", "ACL_INT8")
    UINT8 = ("uint8", 1, "uint8_t", "DT_UINT8", "ACL_UINT8")
    INT32 = ("int32", 4, "int32_t", "DT_INT32", "ACL_INT32")
    INT64 = ("int64", 8, "int64_t", "DT_INT64", "ACL_INT64")
    BOOL = ("bool", 1, "bool", "DT_BOOL", "ACL_BOOL")

    def __init__(self, label: str, size: int, device: str, ge: str, acl: str) -> None:
        self.label = label
        self.size = size
        self.device = device
        self.ge = ge
        self.acl = acl

    def __str__(self) -> str:
        return self.label

    @property
    def is_float(self) -> bool:
        return self in FLOAT_DTYPES

    @property
    def numpy(self) -> "np.dtype[Any]":
        # Imported here so that generating an operator does not wait for NumPy.
        import ml_dtypes
        import numpy as np

        return np.dtype(ml_dtypes.bfloat16 if self is DType.BFLOAT16 else self.label)


FLOAT_DTYPES = (DType.FLOAT16, DType.BFLOAT16, DType.FLOAT32)

_SPELLINGS = (
    {name.lower(): dtype for dtype in DType for name in (dtype.label, dtype.device, dtype.ge, dtype.acl)}
    | {"fp16": DType.FLOAT16, "f16": DType.FLOAT16, "bf16": DType.BFLOAT16, "dt_bfloat16": DType.BFLOAT16}
    | {"fp32": DType.FLOAT32, "f32": DType.FLOAT32, "dt_float32": DType.FLOAT32}
)


def find_dtype(spelling: str) -> DType | None:
    """The dtype under any of its usual names, in any case: `fp16`, `half`, `ge::DT_FLOAT16`, `torch.float16`."""
    return _SPELLINGS.get(spelling.strip().lower().replace("::", ".").rpartition(".")[2])
