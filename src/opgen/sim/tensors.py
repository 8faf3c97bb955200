"""Tensors in memory that the worker maps too, so that nothing large goes through the socket."""

import math
import mmap
import os

import numpy as np

from opgen.dtypes import DType
from opgen.errors import InputError
from opgen.sim.types import Array, TensorInfo

# A mapping holds a file descriptor for as long as its array lives, so only large results are handed out as one.
_MAPPED_BYTES = 4 << 20


def describe(name: str, array: Array) -> TensorInfo:
    for dtype in DType:
        if array.dtype.newbyteorder("=") == dtype.numpy:
            return TensorInfo(array.shape, dtype)
    known = ", ".join(dtype.label for dtype in DType)
    raise InputError(f"'{name}' has the dtype {array.dtype}, which opgen lacks", fix=f"convert it to one of {known}")


class SharedTensor:
    """It starts as zeroes, and only the pages that are touched take memory."""

    def __init__(self, info: TensorInfo, writable: bool) -> None:
        self.info = info
        self.writable = writable
        self.size = math.prod(info.shape) * info.dtype.size
        self.file = os.memfd_create("opgen-tensor")
        try:
            os.ftruncate(self.file, self.size)
        except (OSError, OverflowError) as error:
            self.close()
            raise self._too_large() from error

    def view(self) -> Array:
        """An array on the shared memory itself. It stays valid after `close`."""
        if self.size == 0:
            return np.empty(self.info.shape, self.info.dtype.numpy)
        try:
            return np.frombuffer(mmap.mmap(self.file, self.size), self.info.dtype.numpy).reshape(self.info.shape)
        except OSError as error:
            raise self._too_large() from error

    def result(self) -> Array:
        return self.view() if self.size >= _MAPPED_BYTES else self.view().copy()

    def close(self) -> None:
        os.close(self.file)

    def _too_large(self) -> InputError:
        return InputError(f"a {self.info.dtype} tensor of shape {list(self.info.shape)} is too large for this machine")
