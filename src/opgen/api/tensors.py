"""Reads the input tensors of `opgen run`, settles their dtypes, and saves its outputs."""

import io
import json
import os
import re
import sys
import tokenize
import zipfile
import zlib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from opgen.dtypes import DType, find_dtype
from opgen.errors import InputError, Position
from opgen.oracle import arithmetic
from opgen.sim.types import Array, Definition, Values
from opgen.spec.model import OpSpec

_JSON_WORDS = {"nan": "NaN", "inf": "Infinity", "infinity": "Infinity", "true": "true", "false": "false"}
_JSON_SCALAR = re.compile(rf"[-+]?(?:[0-9.]+(?:e[-+]?[0-9]+)?|{'|'.join(_JSON_WORDS)})", re.IGNORECASE)
_DAMAGED = (ValueError, EOFError, SyntaxError, TypeError, MemoryError, tokenize.TokenError)
_LITERAL_PREFERENCE = (DType.FLOAT32, DType.INT32, DType.INT64, DType.FLOAT16, DType.BFLOAT16, *DType)


@dataclass(frozen=True)
class _Given:
    """A list of numbers has no dtype of its own (`is_literal`), so it takes one that the operator accepts."""

    array: Array
    is_literal: bool

    def fits(self, dtype: DType) -> bool:
        return self.is_literal or find_dtype(self.array.dtype.name) is dtype

    def travels(self, dtype: DType, offered: Collection[DType]) -> bool:
        """Whether it is float32 in place of an 8-bit float. It is rounded only if its port takes nothing else."""
        if not dtype.is_float8 or self.array.dtype != np.float32:
            return False
        return all(each.is_float8 for each in offered) or self._holds(dtype)

    def _holds(self, dtype: DType) -> bool:
        return bool(np.array_equal(_cast(self.array, dtype).astype(self.array.dtype), self.array, equal_nan=True))

    def cost(self, dtype: DType) -> tuple[bool, int]:
        """Sorts the dtypes that keep the values first. Floats are expected to round, and to stay floats."""
        if self.array.size and self.array.dtype.kind == "f":
            loses = not dtype.is_float or (dtype.is_float8 and not self._holds(dtype))
        else:
            loses = not _is_exact(self.array, _cast(self.array, dtype))
        is_truth_values = dtype is DType.BOOL and self.array.dtype.kind == "b"
        return loses, -1 if is_truth_values else _LITERAL_PREFERENCE.index(dtype)


def read_inputs(
    definition: Definition, spec: OpSpec | None, values: Mapping[str, object], main: DType | None, folder: Path
) -> dict[str, Values]:
    """`main` converts the inputs that share the main dtype. Only float32 for an 8-bit float is converted besides.

    `values` has the attrs too.
    """
    names = [port.name for port in definition.inputs if values.get(port.name) is not None]
    lists = {
        port.name: _read_list(port.name, values[port.name], folder)
        for port in definition.inputs
        if port.dynamic and port.name in names
    }
    given = {name: _joined(name, lists[name]) if name in lists else _read(name, values[name], folder) for name in names}
    signatures = _suiting(definition, spec, values)
    shared = _ports_of_main_dtype(definition, spec)
    if main is not None:
        signatures = tuple(one for one in signatures if all(one[name] is main for name in shared))
        if not signatures:
            offered = dict.fromkeys(str(one[name]) for one in definition.signatures for name in shared)
            raise InputError(f"{definition.op_type} does not support {main}", fix=f"it has {', '.join(offered)}")
        given |= {name: _Given(_convert(name, given[name].array, main), False) for name in shared if name in given}

    fitting = [one for one in signatures if all(given[name].fits(one[name]) for name in given)]
    offered_to = {name: {one[name] for one in signatures} for name in given}
    fitting = fitting or [
        one
        for one in signatures
        if all(each.fits(one[name]) or each.travels(one[name], offered_to[name]) for name, each in given.items())
    ]
    if not fitting:
        found = ", ".join(f"{name}: {one.array.dtype}" for name, one in given.items() if not one.is_literal)
        offered = dict.fromkeys(", ".join(f"{name}: {one[name]}" for name in given) for one in signatures)
        fix = (
            f"it takes ({'), ('.join(offered)}); --dtype converts {', '.join(name for name in shared if name in given)}"
        )
        raise InputError(f"{definition.op_type} does not take these dtypes ({found})", fix=fix)

    def cost(signature: Mapping[str, DType]) -> list[tuple[bool, int]]:
        open_inputs = (name for name, one in given.items() if one.is_literal or signature[name].is_float8)
        return sorted((given[name].cost(signature[name]) for name in open_inputs), reverse=True)

    chosen = min(fitting, key=cost)
    arrays = {name: _convert(name, one.array, chosen[name]) for name, one in given.items()}
    return {name: _parted(array, lists[name]) if name in lists else array for name, array in arrays.items()}


def _suiting(definition: Definition, spec: OpSpec | None, attrs: Mapping[str, object]) -> tuple[dict[str, DType], ...]:
    """The combinations with the dtypes that the attrs name. It is for the operator to refuse attrs that suit none."""
    named = {
        port.name: attr.default if attrs.get(attr.name) is None else attrs[attr.name]
        for attr in (spec.attrs if spec else ())
        for port in (spec.inputs if spec else ())
        if port.dtype_attr == attr.name
    }
    found = (one for one in definition.signatures if all(one[name].names.code == named[name] for name in named))
    return tuple(found) or definition.signatures


def saved_file(output: str, values: Values) -> tuple[str, bytes]:
    """The file's name and its content."""
    if not isinstance(values, Sequence):
        return f"{output}.npy", npy_bytes(values)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for index, array in enumerate(values):
            archive.writestr(zipfile.ZipInfo(f"arr_{index}.npy"), npy_bytes(array))
    return f"{output}.npz", file.getvalue()


def is_saved_wider(array: Array) -> bool:
    return array.dtype.type.__module__ == "ml_dtypes"


def npy_bytes(array: Array) -> bytes:
    """The file format has no bfloat16 or 8-bit floats; float32 holds each of their values."""
    file = io.BytesIO()
    np.save(file, array.astype(np.float32) if is_saved_wider(array) else array, allow_pickle=False)
    return file.getvalue()


def _read_list(name: str, value: object, folder: Path) -> list[_Given]:
    if isinstance(value, str) and _is_json(value, folder):
        value = _parse_json(name, value)
    elif isinstance(value, str | Path):
        value = _load_archive(name, folder / value)
    if not isinstance(value, list | tuple) or not value:
        fix = f"name a .npz file with arrays in it, or write '{name}=[[1, 2], [3]]'"
        raise InputError(f"input '{name}' must be a list of one or more tensors", fix=fix)
    return [_read(f"{name}[{index}]", each, folder) for index, each in enumerate(value)]


def _joined(name: str, tensors: Sequence[_Given]) -> _Given:
    """A list has one dtype, so it is settled for all of its elements together."""
    dtypes = dict.fromkeys(each.array.dtype.name for each in tensors if not each.is_literal)
    if len(dtypes) > 1:
        raise InputError(f"the tensors of input '{name}' differ in dtype ({', '.join(dtypes)})", fix="give them one")
    flat = [each.array.reshape(-1) for each in tensors if each.array.size] or [tensors[0].array.reshape(-1)]
    if dtypes and (dtype := find_dtype(next(iter(dtypes)))):
        flat = [_convert(name, each, dtype) for each in flat]
    return _Given(np.concatenate(flat), is_literal=not dtypes)


def _parted(flat: Array, like: Sequence[_Given]) -> list[Array]:
    parts = np.split(flat, np.cumsum([each.array.size for each in like])[:-1])
    return [part.reshape(each.array.shape) for part, each in zip(parts, like, strict=True)]


def _load_archive(name: str, path: Path) -> list[Array]:
    """In the order in which they were saved, whatever their names."""
    try:
        with zipfile.ZipFile(path) as archive:
            return [np.lib.format.read_array(archive.open(each), allow_pickle=False) for each in archive.infolist()]
    except OSError as error:
        raise InputError(f"cannot read input '{name}' from {path}: {error.strerror}", fix="correct the path") from None
    except (*_DAMAGED, zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        fix = f"'{name}' is a list of tensors; write it with numpy.savez(file, *tensors)"
        raise InputError(f"{path} is not a whole .npz file of numbers: {error}", fix=fix) from None


def _ports_of_main_dtype(definition: Definition, spec: OpSpec | None) -> list[str]:
    """Without a spec to say so, they are the inputs that vary like the one with the most dtypes."""
    if spec:
        declared = {port.name for port in (*definition.inputs, *definition.outputs)}
        ports = [*spec.inputs, *(port for port in spec.outputs if not spec.is_in_place(port.name))]
        return [port.name for port in ports if not port.dtypes and port.name in declared]
    inputs = [port for port in definition.inputs if not port.read_by_host]
    widest = max((port.dtypes for port in inputs), key=lambda dtypes: len(set(dtypes)), default=())
    return [port.name for port in inputs if port.dtypes == widest]


def _read(name: str, value: object, folder: Path) -> _Given:
    if isinstance(value, str) and _is_json(value, folder):
        value = _parse_json(name, value)
    elif isinstance(value, str | Path):
        value = _load(name, folder / value)
    elif (torch := sys.modules.get("torch")) and isinstance(value, torch.Tensor):
        value = _from_torch(name, value, torch)
    try:
        array = np.asarray(value)
    except ValueError:
        raise InputError(f"the lists in input '{name}' differ in length", fix="give every row the same") from None
    if array.dtype.kind == "V" and array.dtype.itemsize == 2 and not array.dtype.names:
        array = array.view(DType.BFLOAT16.numpy)  # what numpy.save makes of bfloat16
    elif array.dtype.kind == "V" and array.dtype.itemsize == 1 and not find_dtype(array.dtype.name):
        raise InputError(f"input '{name}' does not say which 8-bit float it holds", fix="save it as float32")
    elif array.dtype.kind not in "biuf" and not find_dtype(array.dtype.name):
        raise InputError(f"input '{name}' holds something other than real numbers of at most 64 bits")
    return _Given(array, is_literal=isinstance(value, list | tuple) or type(value) in (bool, int, float))


def _from_torch(name: str, tensor: Any, torch: Any) -> Array:
    """PyTorch cannot hand bfloat16 or an 8-bit float to NumPy, so their bits cross as integers."""
    try:
        if (dtype := find_dtype(str(tensor.dtype))) and (dtype is DType.BFLOAT16 or dtype.is_float8):
            bits = tensor.resolve_neg().view(getattr(torch, f"int{8 * dtype.size}"))
            return np.asarray(bits.numpy(force=True)).view(dtype.numpy)
        return np.asarray(tensor.numpy(force=True))
    except (TypeError, RuntimeError) as error:
        fix = "pass a dense tensor with values, of one of the operator's dtypes"
        raise InputError(f"cannot read the tensor of input '{name}': {error}", fix=fix) from None


def _is_json(text: str, folder: Path) -> bool:
    """A number is a number even beside a file of that name. Any other bare word is a file if there is one."""
    if text.lower().endswith((".npy", ".npz")):
        return False
    if text.lstrip().startswith("[") or _JSON_SCALAR.fullmatch(text.strip()):
        return True
    return bool(re.fullmatch(r"[\w+-]*", text.strip())) and not os.path.isfile(folder / text)


def _parse_json(name: str, text: str) -> object:
    try:
        spelled = re.sub(r"[A-Za-z]{3,}", lambda word: _JSON_WORDS.get(word[0].lower(), word[0]), text)
        value = json.loads(spelled, parse_int=_parse_integer)
    except (ValueError, RecursionError) as error:
        position = Position(name, error.lineno, error.colno) if isinstance(error, json.JSONDecodeError) else None
        fix = f"write '{name}=[1, 2.5]' with the quotes, or name a .npy file"
        raise InputError(f"input '{name}' is neither a JSON list nor a .npy file", position, fix) from None
    return np.asarray(value, dtype=object) if isinstance(value, str) else value


def _parse_integer(text: str) -> int | float:
    """JSON has one kind of number, so one that no integer dtype holds is a float."""
    return int(text) if len(text) <= len(str(-(2**63))) and -(2**63) <= int(text) < 2**63 else float(text)


def _load(name: str, path: Path) -> Array:
    try:
        with path.open("rb") as file:
            return np.lib.format.read_array(file, allow_pickle=False)
    except OSError as error:
        raise InputError(f"cannot read input '{name}' from {path}: {error.strerror}", fix="correct the path") from None
    except _DAMAGED as error:
        raise InputError(
            f"{path} is not a whole .npy file of numbers: {error}", fix="write it with numpy.save"
        ) from None


def _convert(name: str, array: Array, dtype: DType) -> Array:
    converted = _cast(array, dtype)
    if not dtype.is_float and converted is not array and not _is_exact(array, converted):
        raise InputError(f"input '{name}' has values that {dtype} cannot hold", fix="use whole numbers in its range")
    return converted


def _cast(array: Array, dtype: DType) -> Array:
    with np.errstate(all="ignore"):
        if dtype.is_float8 and array.dtype != dtype.numpy:
            # An infinity that the dtype has stays one, so that every tensor of it can be given.
            stored, plain = arithmetic.tensor(array, dtype), array.astype(np.float32).astype(dtype.numpy)
            return np.where(np.isinf(array) & np.isinf(plain), plain, stored)
        return array.astype(dtype.numpy, order="C", copy=False)


def _is_exact(array: Array, converted: Array) -> bool:
    with np.errstate(all="ignore"):
        # The sign tells a value that wrapped and came back from one that was kept.
        return bool(np.all((converted.astype(array.dtype) == array) & ((converted < 0) == (array < 0))))
