"""What goes into a simulated call and what comes out of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias, TypeVar, cast

import numpy as np

from opgen.dtypes import DType
from opgen.errors import CheckError, InputError, Position
from opgen.sim.counters import CoreCounters, summarise
from opgen.sim.fault_kinds import FAULT_KINDS

Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]
AttrValue: TypeAlias = bool | int | float | str | Sequence[bool] | Sequence[int] | Sequence[float]
Attrs: TypeAlias = Mapping[str, AttrValue | None]
"""An attr that is left out takes the definition's default; `None` makes the operator read a null pointer.

The integers of an input that the host reads may be given here too, in place of its tensor.
"""
AttrType: TypeAlias = Literal["bool", "int", "float", "string", "list_bool", "list_int", "list_float", "list_list_int"]
CoreOrder: TypeAlias = Literal["ascending", "reversed"] | int
"""In which the simulator runs the cores between barriers. A number from 0 up is the seed of a shuffle."""
Progress: TypeAlias = Callable[[str], None]


@dataclass(frozen=True)
class TensorInfo:
    """For inference, a size may be -1 (unknown) and the shape `(-2,)` (unknown rank)."""

    shape: tuple[int, ...]
    dtype: DType


Info: TypeAlias = TensorInfo | Sequence[TensorInfo]
Values: TypeAlias = Array | Sequence[Array]
"""A dynamic port takes a list of tensors. A lone tensor stands for a list of one."""
_Tensor = TypeVar("_Tensor")
_MOST_SHAPES_SHOWN = 4


def members(port: _Tensor | Sequence[_Tensor]) -> Sequence[_Tensor]:
    return port if isinstance(port, list | tuple) else [cast(_Tensor, port)]


def tensors_text(tensors: Sequence[Any]) -> str:
    """`float32 [3, 5]`, and for a list its first few shapes."""
    shapes = ", ".join(str(list(each.shape)) for each in tensors[:_MOST_SHAPES_SHOWN])
    more = f", ... ({len(tensors)} tensors)" * (len(tensors) > _MOST_SHAPES_SHOWN)
    return f"{tensors[0].dtype} {shapes}{more}" if tensors else "no tensors"


@dataclass(frozen=True)
class Platform:
    """With `from_compile_info`, tiling gets no platform and has to use what its TilingParse function saved."""

    cores: int
    ub_bytes: int
    from_compile_info: bool = False


@dataclass(frozen=True)
class Port:
    """`dtypes` and `formats` hold one entry per supported combination; `None` is a dtype that opgen does not know.

    An input is `read_by_host` if the operator declares that inference or tiling depends on its values.
    """

    name: str
    dtypes: tuple[DType | None, ...]
    formats: tuple[str, ...] = ()
    optional: bool = False
    dynamic: bool = False
    read_by_host: bool = False


@dataclass(frozen=True)
class AttrDefinition:
    name: str
    type: AttrType
    default: AttrValue | None = None
    required: bool = False


@dataclass(frozen=True)
class Definition:
    """What the operator's compiled definition declares for one chip."""

    op_type: str
    inputs: tuple[Port, ...]
    outputs: tuple[Port, ...]
    attrs: tuple[AttrDefinition, ...]
    socs: tuple[str, ...]
    kernel_file: str = ""
    """The stem of the kernel's entry file, if the definition names one (`opFile.value`)."""
    kernel_function: str = ""

    @property
    def signatures(self) -> tuple[dict[str, DType], ...]:
        """The distinct dtype combinations, each by port name, that opgen has every dtype of."""
        ports = (*self.inputs, *self.outputs)
        found: list[dict[str, DType]] = []
        for column in zip(*(port.dtypes for port in ports), strict=False):
            signature = {port.name: dtype for port, dtype in zip(ports, column, strict=True) if dtype}
            if all(column) and signature not in found:
                found.append(signature)
        return tuple(found)


@dataclass(frozen=True)
class Tiling:
    cores: int
    key: int
    data: bytes
    workspace: tuple[int, ...]
    schedule_mode: int = 0


@dataclass(frozen=True)
class Run:
    """`core_counters` holds what the device counted on each core that ran.

    An output is an array. That of a dynamic port is a list of them, unless no input was given as a list.
    """

    outputs: dict[str, Any]
    tiling: Tiling
    core_counters: Sequence[CoreCounters]
    input_elements: int = field(default=0, kw_only=True)
    """Of the largest input."""

    @property
    def counted_per(self) -> Literal["output", "input"]:
        """Whose elements measure the work. A split only halves them; with fewer, every output has been reduced."""
        return "output" if 2 * self._output_elements >= self.input_elements else "input"

    @property
    def counters(self) -> dict[str, float]:
        """The run's totals. Vector work is given per 64 elements of the largest output, or input; see `counted_per`."""
        elements = self._output_elements if self.counted_per == "output" else self.input_elements
        return summarise(self.core_counters, elements)

    @property
    def _output_elements(self) -> int:
        return max((sum(each.size for each in members(output)) for output in self.outputs.values()), default=0)


class Refused(InputError):
    """The operator does not take these shapes, dtypes or attrs. The message holds the reason that it logged."""

    def __init__(self, stage: Literal["infer", "tiling"], message: str, fix: str = "") -> None:
        super().__init__(message, fix=fix)
        self.stage = stage


class SimulatorFault(CheckError):
    """The operator did something that a chip or CANN would not survive. `kind` is a short, stable name for it."""

    def __init__(self, kind: str, message: str, position: Position | None = None) -> None:
        super().__init__(f"{kind}: {message}", position)
        self.kind = kind
        self.position = position
        if kind in FAULT_KINDS:
            self.add_note(f"{kind} means: {FAULT_KINDS[kind]}")


class CompileError(CheckError):
    """A file does not compile or link. `output` is all that the compiler printed."""

    output = ""
