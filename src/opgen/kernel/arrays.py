"""The arrays that a sweep copies between global memory and its queues."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from opgen.dtypes import DType
from opgen.identifiers import Identifiers
from opgen.kernel.instances import Instance, condition
from opgen.kernel.ports import KernelPort
from opgen.language.axes import NO_AXES, Axes, listed
from opgen.lower.streams import Role, Scope, Stream
from opgen.names import camel_case, snake_case
from opgen.space.spreads import Over
from opgen.spec.model import Axis

_HALF_NAMES = {0: "First", 1: "Second"}


@dataclass(frozen=True)
class Layout:
    """How tensors lie in global memory: densely, with one value along `repeats`, and both halves if `whole`.

    The halves meet, and are the same elements, in a call whose split axis is among `repeats`.
    """

    name: str
    repeats: Axes
    whole: bool
    halves_may_meet: bool


@dataclass(frozen=True)
class Tensor:
    """A port, or a saved value in the workspace. `address` and `type` are C++, and `stem` starts derived names.

    Positions have no address: a `Counter` stands in for their tensor.
    """

    name: str
    stem: str
    type: str
    address: str

    @property
    def counts(self) -> bool:
        return not self.address


@dataclass(frozen=True)
class Array:
    """A tensor's array in a queue slot, or that of one half. `used` is False for a half that only keeps its place.

    `streams` has what each instance that moves it calls it. One that `expands` may be smaller than the block it fills.
    """

    tensor: Tensor
    layout: Layout
    member: str
    streams: Mapping[Instance, Stream]
    used: bool
    expands: bool
    condition: str

    def __hash__(self) -> int:
        return hash(self.member)

    @property
    def _stream(self) -> Stream:
        return next(iter(self.streams.values()))

    @property
    def scope(self) -> Scope:
        return self._stream.scope

    @property
    def half(self) -> int | None:
        return self._stream.half

    @property
    def is_input(self) -> bool:
        return self._stream.role is Role.INPUT

    @property
    def in_workspace(self) -> bool:
        return self._stream.in_workspace

    def holds(self, stream: Stream) -> bool:
        return _any_dtype(stream) == _any_dtype(self._stream)


class ArrayFinder:
    """Serves all sweeps of a kernel."""

    def __init__(self, ports: Sequence[KernelPort], taken: Sequence[str], split: Axis | None) -> None:
        self._split = NO_AXES if split is None else listed(split)
        self._ports = ports
        self._taken = taken
        self._stems = Identifiers(port.stem for port in ports)

    def find(self, over: Over, streams: Mapping[Instance, Sequence[Stream]]) -> list[Array]:
        """In the order of the ports. Inputs that no instance reads have none."""
        moved: dict[Stream, dict[Instance, DType]] = {}
        used = set()
        for instance, own in streams.items():
            for stream in (stream for stream in own if stream.role is not Role.CARRIER):
                used.add(_any_dtype(stream))
                for half in _halves(stream):
                    moved.setdefault(_any_dtype(half), {})[instance] = stream.dtype
        members, instances = Identifiers(self._taken), list(streams)
        reduces = not over.axes <= over.skipped
        # One vector that may differ from row to row makes blocks of them all.
        has_blocks = any(
            each.scope is Scope.POSITION and not each.repeats.equals(~over.axes | over.skipped) for each in moved
        )
        expanding_scope = Scope.POSITION if has_blocks else None if reduces else Scope.TILE
        arrays: list[Array] = []
        for stream in sorted(moved, key=self._order):
            dtypes = moved[stream]
            tensor = self._tensor(stream, next(iter(dtypes.values())))
            whole = camel_case(tensor.name)
            wanted = whole if stream.half is None else whole.rstrip("_") + _HALF_NAMES[stream.half]
            is_port = not (stream.in_workspace or stream.counts)
            is_free = wanted == tensor.name and is_port and all(a.member != wanted for a in arrays)
            array = Array(
                tensor=tensor,
                layout=self._layout(stream, tensor, [array.layout for array in arrays]),
                member=wanted if is_free else members.name(stream, wanted),
                streams={instance: replace(stream, dtype=dtype) for instance, dtype in dtypes.items()},
                used=stream in used,
                expands=stream.scope is expanding_scope
                and stream.role is Role.INPUT
                and (reduces or stream.counts or not stream.repeats <= over.skipped),
                condition=condition(dtypes, instances),
            )
            arrays.append(array)
        return arrays

    def _port(self, stream: Stream) -> KernelPort:
        return next(port for port in self._ports if (port.port.name, port.role) == (stream.name, stream.role))

    def _order(self, stream: Stream) -> tuple[int, str, str, int]:
        place = len(self._ports) if stream.in_workspace or stream.counts else self._ports.index(self._port(stream))
        return place, stream.name, f"{stream.scope} {stream.repeats}", stream.half or 0

    def _tensor(self, stream: Stream, dtype: DType) -> Tensor:
        if stream.counts:
            return Tensor(stream.name, self._stems.name(stream.name, stream.name), dtype.device, "")
        if not stream.in_workspace:
            port = self._port(stream)
            return Tensor(port.name, port.stem, port.type, f"addresses.{port.name}")
        stem = self._stems.name(stream.name, stream.name)
        return Tensor(stream.name, stem, dtype.device, f"addresses.workspace + data.{offset_field(stream.name)}")

    def _layout(self, stream: Stream, tensor: Tensor, known: Sequence[Layout]) -> Layout:
        whole = stream.half is not None
        for layout in known:
            if layout.whole == whole and layout.repeats.equals(stream.repeats):
                return layout
        wanted = f"LIKE_{snake_case(tensor.name).strip('_').upper()}"
        name = Identifiers(layout.name for layout in known).name(stream, wanted)
        return Layout(name, stream.repeats, whole, whole and self._split & stream.repeats != NO_AXES)


def offset_field(saved: str) -> str:
    return f"{saved}Offset"


@lru_cache(maxsize=256)
def _any_dtype(stream: Stream) -> Stream:
    return replace(stream, dtype=DType.FLOAT32)


def _halves(stream: Stream) -> Iterator[Stream]:
    return (replace(stream, half=half) for half in ((None,) if stream.half is None else _HALF_NAMES))
