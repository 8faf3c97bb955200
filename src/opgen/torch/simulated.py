"""An operator's CPU kernel: its generated C++, on a simulator that stays up between calls."""

import atexit
import os
import threading
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import Any

import torch

from opgen.chips import Soc
from opgen.dtypes import find_dtype
from opgen.emit import GRAPH_MODE, render_operator
from opgen.emit.binding.schema import TorchOp
from opgen.emit.context import Style
from opgen.errors import InputError
from opgen.sim import SimulatedOperator, open_operator
from opgen.sim.staging import cached_folder
from opgen.sim.types import Array, members
from opgen.spec.model import Attr


class CallError(InputError, RuntimeError):
    """The operator does not take these arguments. PyTorch's own operators raise RuntimeError for that."""


class SimulatedKernel:
    """Takes the operator's parameters in order. Threads take turns, and a forked process starts its own simulator."""

    _simulator: SimulatedOperator | None

    def __init__(self, op: TorchOp, soc: Soc) -> None:
        self._op, self._soc = op, soc
        self._inherited: list[ExitStack] = []
        self._reset()
        os.register_at_fork(after_in_child=self._leave_to_parent)
        atexit.register(self._close)

    def __call__(self, *arguments: Any) -> Any:
        op = self._op
        given = dict(zip((each.name for each in op.parameters), arguments, strict=True))
        present = (port.name for port in op.inputs if given[port.name] is not None)
        inputs = {name: _each(partial(self._array, name), given[name]) for name in present}
        attrs = {attr.name: _code(attr, given[attr.name]) if attr.dtypes else given[attr.name] for attr in op.attrs}
        without = [name for name, flag in op.flags.items() if not given[flag]]
        outputs = {name: _each(_tensor, arrays) for name, arrays in self._run(inputs, attrs, without).items()}
        for port in op.updated:
            for tensor, result in zip(members(given[port.name]), members(outputs[port.name]), strict=True):
                tensor.copy_(result)
        results = tuple(outputs.get(port.name) for port in op.returned)
        return results[0] if len(results) == 1 else results or None

    def _array(self, name: str, tensor: torch.Tensor) -> Array:
        """A view with the tensor's strides. NumPy has no bfloat16 of its own, so the bits cross as integers."""
        spec = self._op.operator.spec
        allowed = next(port.dtypes for port in spec.inputs if port.name == name) or spec.dtypes
        dtype = find_dtype(str(tensor.dtype))
        if dtype not in allowed:
            raise CallError(f"{spec.name}: {name} is {tensor.dtype}, but must be {' or '.join(map(str, allowed))}")
        bits: Array = tensor.detach().view(_bits(tensor.element_size())).numpy()
        return bits.view(dtype.numpy)

    def _run(self, inputs: dict[str, Array], attrs: dict[str, Any], without: list[str]) -> dict[str, Array]:
        with self._turn:
            simulator = self._simulator = self._simulator or self._open()
            try:
                return dict(simulator.run(inputs, attrs, without=without).outputs)
            except InputError as error:
                raise CallError(error.problems) from None
            except BaseException:
                # Its files may have left the cache, for one.
                self._close()
                raise

    def _open(self) -> SimulatedOperator:
        operator = self._op.operator
        files = render_operator(operator, Style(), GRAPH_MODE)
        folder = cached_folder({f"{operator.spec.name}/{path}": text.encode() for path, text in files.items()})
        return self._closing.enter_context(open_operator(folder / operator.spec.name, self._soc))

    def _reset(self) -> None:
        self._turn = threading.Lock()
        self._closing = ExitStack()
        self._simulator = None

    def _leave_to_parent(self) -> None:
        # Dropping it would stop the parent's worker.
        self._inherited.append(self._closing)
        self._reset()

    def _close(self) -> None:
        self._simulator = None
        self._closing.close()


def _code(attr: Attr, given: torch.dtype) -> int:
    dtype = find_dtype(str(given))
    if dtype not in attr.dtypes:
        raise CallError(f"{attr.name} is {given}, but must be {' or '.join(map(str, attr.dtypes))}")
    return dtype.names.code


def _each(convert: Callable[[Any], Any], port: Any) -> Any:
    return list(map(convert, port)) if isinstance(port, list | tuple) else convert(port)


def _bits(size: int) -> torch.dtype:
    dtype: torch.dtype = getattr(torch, f"int{8 * size}")
    return dtype


def _tensor(array: Array) -> torch.Tensor:
    """A tensor with memory of its own, as the fake kernel promises."""
    tensor = torch.empty(array.shape, dtype=getattr(torch, array.dtype.name), device="cpu")
    tensor.view(_bits(array.itemsize)).numpy()[...] = array.view(f"i{array.itemsize}")
    return tensor
