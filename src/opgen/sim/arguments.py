"""Checks a call's arguments against the definition before the operator sees them."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from numbers import Integral
from typing import Literal

import numpy as np

from opgen.dtypes import DType
from opgen.errors import InputError, suggest
from opgen.sim.types import Array, Attrs, Definition, Info, Platform, Port, TensorInfo, members

_MAX_RANK = 25  # of gert::Shape
_UNKNOWN_RANK = -2


def by_port(
    definition: Definition, side: Literal["input", "output"], given: Mapping[str, Info]
) -> list[Sequence[TensorInfo]]:
    ports = definition.inputs if side == "input" else definition.outputs
    names = [port.name for port in ports]
    for name in given:
        if name not in names:
            raise InputError(f"{definition.op_type} has no {side} '{name}'", fix=suggest(name, names))
    for port in ports:
        if not port.dynamic and isinstance(given.get(port.name), list | tuple):
            raise InputError(f"the {side} '{port.name}' is one tensor, not a list of them")
        if port.name not in given and not port.optional:
            raise InputError(f"the {side} '{port.name}' is required", fix=f"give {port.name}=VALUE")
    return [members(given.get(name, [])) for name in names]


def host_tensors(definition: Definition, attrs: Attrs) -> dict[str, Array]:
    """The inputs that are given among the attrs. Plain integers take the first dtype that the definition lists."""
    ports = (port for port in definition.inputs if port.read_by_host and attrs.get(port.name) is not None)
    return {port.name: _host_tensor(port, attrs[port.name]) for port in ports}


def _host_tensor(port: Port, value: object) -> Array:
    if isinstance(value, np.ndarray):
        return value
    dtype, entries = next(filter(None, port.dtypes), DType.INT64), np.array(value, dtype=object)
    with suppress(OverflowError):
        if all(isinstance(entry, Integral) and not isinstance(entry, bool) for entry in entries.flat):
            return entries.astype(dtype.numpy)
    raise InputError(f"the input '{port.name}' holds integers of {dtype}, which {value!r} is not")


def check_left_out(definition: Definition, names: Collection[str]) -> None:
    optional = [port.name for port in definition.outputs if port.optional]
    for name in names:
        if name not in optional:
            fix = suggest(name, optional) if optional else ""
            raise InputError(f"{definition.op_type} has no optional output '{name}'", fix=fix)


def check_shapes(tensors: Mapping[str, Info], unknown_sizes: bool) -> None:
    least = _UNKNOWN_RANK if unknown_sizes else 0
    for name, info in ((name, info) for name, port in tensors.items() for info in members(port)):
        if len(info.shape) > _MAX_RANK:
            raise InputError(f"'{name}' has {len(info.shape)} dimensions, and CANN's shapes hold at most {_MAX_RANK}")
        if not all(least <= size < 2**63 for size in info.shape):
            raise InputError(f"'{name}' cannot have the shape {list(info.shape)} here")


def check_platform(platform: Platform) -> Platform:
    if not (0 <= platform.cores < 2**32 and 0 <= platform.ub_bytes < 2**32):
        raise InputError(f"no chip has {platform.cores} cores with {platform.ub_bytes} bytes of UB each")
    return platform
