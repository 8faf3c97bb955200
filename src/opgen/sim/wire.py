"""The messages of runner/channel.h: 64-bit integers and counted strings, in the machine's byte order."""

import struct
from collections.abc import Iterable
from typing import Self

from opgen.dtypes import UNDEFINED_CODE, DType

DTYPE_CODES: dict[DType | None, int] = {None: UNDEFINED_CODE, **{dtype: dtype.names.code for dtype in DType}}
"""The values of ge::DataType; `None` is DT_UNDEFINED."""
DTYPES_BY_CODE = {code: dtype for dtype, code in DTYPE_CODES.items()}

INTEGER = struct.Struct("=q")


def pack(values: Iterable[int | str | bytes]) -> bytes:
    parts = []
    for value in values:
        if isinstance(value, str | bytes):
            data = value.encode(errors="surrogateescape") if isinstance(value, str) else value
            parts += [INTEGER.pack(len(data)), data]
        else:
            parts.append(INTEGER.pack(value))
    return b"".join(parts)


class Reader:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._position = 0

    def __bool__(self) -> bool:
        """Whether anything is left to read."""
        return self._position < len(self._data)

    def integer(self) -> int:
        value: int = INTEGER.unpack_from(self._data, self._position)[0]
        self._position += INTEGER.size
        return value

    def unsigned(self) -> int:
        return self.integer() % 2**64

    def flag(self) -> bool:
        return self.integer() != 0

    def data(self) -> bytes:
        size = self.integer()
        self._position += size
        return self._data[self._position - size : self._position]

    def text(self) -> str:
        return self.data().decode(errors="replace")

    def repeat(self) -> list[Self]:
        """Reads a count, for a loop over that many items."""
        return [self] * self.integer()
