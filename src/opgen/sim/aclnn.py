"""Calls an operator's aclnn API, and builds programs that use it, on the simulated ACL runtime."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np

from opgen.dtypes import DType
from opgen.errors import CheckError
from opgen.sim import CPP, Program, SimulatedOperator, Unit, support_unit
from opgen.sim.staging import cached_folder
from opgen.sim.types import Array
from opgen.sim.unit_tests import gtest_unit, link_tests

INCLUDE = CPP / "aclnn" / "include"
UNIT_TEST_HELPERS = CPP / "ut" / "op_api"
WRONG_SIGNATURE = -1
"""The status of a call whose arguments are not of the number or the kinds that the API declares."""

# A caller may also pass dtypes that no operator has.
DTYPE_NUMBERS = {dtype.names.array: dtype.names.code for dtype in DType}
DTYPE_NUMBERS |= {"uint16": 7, "uint32": 8, "uint64": 10, "float64": 11, "complex64": 16, "complex128": 17}
_FORMAT_NUMBERS = {"ACL_FORMAT_NCHW": 0, "ACL_FORMAT_NHWC": 1, "ACL_FORMAT_ND": 2, "ACL_FORMAT_FRACTAL_NZ": 29}
_ANSWER = "@outcome "
# An installed toolkit has each API's header in these folders.
_PREFIXES = ("", "aclnnop/", "level2/", "aclnnop/level2/")


@dataclass(frozen=True, eq=False)
class Tensor:
    """A view of `storage`, with strides and offset in elements. Tensors with one storage array share their memory."""

    storage: Array
    shape: tuple[int, ...]
    strides: tuple[int, ...]
    offset: int = 0
    format: str | int = "ACL_FORMAT_ND"

    def view(self, storage: Array | None = None) -> Array:
        """The tensor's elements, in its own storage or in a later state of it."""
        flat = (self.storage if storage is None else storage).reshape(-1)
        strides = [stride * flat.itemsize for stride in self.strides]
        raw = np.lib.stride_tricks.as_strided(flat[self.offset :].view(f"u{flat.itemsize}"), self.shape, strides)
        return raw.view(flat.dtype)


@dataclass(frozen=True)
class Entries:
    """An aclTensorList or an aclScalarList."""

    kind: Literal["tensor", "scalar"]
    entries: Sequence[Tensor | np.generic | None]


Argument = Entries | Tensor | np.generic | list[int] | Array | str | bool | int | float | None
"""A NumPy scalar is passed as an aclScalar, a list as an aclIntArray and None as a null pointer.

A NumPy array of int64, float32 or bool is an aclIntArray, an aclFloatArray or an aclBoolArray.
"""


@dataclass(frozen=True)
class Call:
    """`arguments` leave out the last two, which are null pointers only on request."""

    function: str
    arguments: Sequence[Argument]
    null_workspace_size: bool = False
    null_executor: bool = False

    @property
    def storages(self) -> list[Array]:
        flat = (one for each in self.arguments for one in (each.entries if isinstance(each, Entries) else [each]))
        return list({id(each.storage): each.storage for each in flat if isinstance(each, Tensor)}.values())


@dataclass(frozen=True)
class Outcome:
    """`phase` is the last of the two that ran, and `message` holds the errors that were logged."""

    phase: int
    status: int
    workspace_size: int
    message: str
    _storages: Mapping[int, Array]

    def storage(self, tensor: Tensor) -> Array:
        """What the tensor's memory holds after the call."""
        return self._storages[id(tensor.storage)]


class SimulatedApi:
    """The API whose sources are in `directory`, linked with its operator."""

    def __init__(self, operator: SimulatedOperator, directory: Path) -> None:
        self._operator = operator
        self._headers = {header.name: header.read_bytes() for header in sorted(directory.glob("aclnn_*.h"))}
        self._units = [self._unit(source) for source in sorted(directory.glob("*.cpp"))]
        self._units.append(support_unit(CPP / "aclnn" / "runtime.cpp", include_dirs=(INCLUDE,)))

    def _unit(self, source: Path, include_dirs: Sequence[Path] = ()) -> Unit:
        return self._operator.host_unit(source, include_dirs=(INCLUDE, *include_dirs))

    def _installed(self) -> Path:
        return cached_folder({prefix + name: text for prefix in _PREFIXES for name, text in self._headers.items()})

    def build_example(self, source: Path) -> Program:
        """An example sees the API's public headers only, as it does once the operator is installed."""
        return self._operator.build_program([self._unit(source, [self._installed()]), *self._units])

    def build_unit_tests(self, sources: Sequence[Path]) -> Program:
        folders = (INCLUDE, UNIT_TEST_HELPERS, self._installed())
        units = [gtest_unit(self._operator, each, folders, self._absent_apis(each)) for each in sources]
        helpers = gtest_unit(self._operator, UNIT_TEST_HELPERS / "op_api_ut.cpp", folders)
        return link_tests(self._operator, [*units, helpers, *self._units])

    def _absent_apis(self, test: Path) -> list[str]:
        """Macros that let the test build, so that only its cases of an API that the operator lacks fail."""
        declared = re.findall(rb"\b(aclnn\w+)GetWorkspaceSize\b", b"".join(self._headers.values()))
        called = re.findall(rb"\bOP_API_UT\(\s*(aclnn\w+)", test.read_bytes())
        return [f"{name.decode()}=OpgenAbsentApi" for name in sorted({*called} - {*declared})]

    def run(self, calls: Sequence[Call]) -> list[Outcome]:
        """Makes all the calls in one process, both phases of each. Raises SimulatorFault if any of them faults."""
        functions = sorted({call.function for call in calls})
        script = "\n".join(_describe(call, functions.index(call.function)) for call in calls)
        result = self._driver(functions).run(stdin=script.encode())
        answers = [line.split()[1:] for line in result.stdout.splitlines() if line.startswith(_ANSWER)]
        if len(answers) != len(calls):
            raise CheckError(f"the API ended the process with status {result.returncode}: {result.stderr[-400:]}")
        return list(map(_outcome, calls, answers))

    def _driver(self, functions: Sequence[str]) -> Program:
        includes = "".join(f'#include "{header}"\n' for header in ["opgen_sim/aclnn_entry.h", *self._headers])
        entries = ", ".join(f"OPGEN_SIM_ACLNN_ENTRY({function})" for function in functions)
        table = f"{includes}const opgen::aclnn::Entry opgen::aclnn::ENTRIES[] = {{{entries}}};\n"
        folder = cached_folder({**self._headers, "aclnn_entries.cpp": table.encode()})
        main = support_unit(CPP / "aclnn" / "driver.cpp", include_dirs=(INCLUDE,))
        return self._operator.build_program([self._unit(folder / "aclnn_entries.cpp"), main, *self._units])


def _describe(call: Call, entry: int) -> str:
    """The call in the language of cpp/aclnn/driver.cpp."""
    words = [f"buffer x{storage.tobytes().hex()}" for storage in call.storages]
    buffers = [id(storage) for storage in call.storages]
    words += [_describe_argument(argument, buffers) for argument in call.arguments]
    words += ["null" if call.null_workspace_size else "workspaceSize", "null" if call.null_executor else "executor"]
    return " ".join([*words, f"call {entry}"])


def _describe_argument(argument: Argument, buffers: list[int]) -> str:
    if isinstance(argument, Entries):
        entries = (_describe_argument(entry, buffers) for entry in argument.entries)
        return " ".join([f"{argument.kind}_list {len(argument.entries)}", *entries])
    if isinstance(argument, Tensor):
        storage = argument.storage
        layout = _FORMAT_NUMBERS[argument.format] if isinstance(argument.format, str) else argument.format
        numbers = f"{buffers.index(id(storage))} {DTYPE_NUMBERS[storage.dtype.name]} {layout}"
        lists = " ".join(map(_list, (argument.shape, argument.strides, storage.shape)))
        return f"tensor {numbers} {argument.offset} {lists}"
    if isinstance(argument, np.generic):
        return f"scalar {DTYPE_NUMBERS[argument.dtype.name]} x{argument.tobytes().hex()}"
    if isinstance(argument, list | np.ndarray):
        values = np.array(argument, np.int64) if isinstance(argument, list) else argument
        return f"{values.dtype.name}_array x{values.tobytes().hex()}"
    if isinstance(argument, str):
        return f"string x{argument.encode().hex()}"
    return "null" if argument is None else f"number {int(argument) if isinstance(argument, bool) else argument}"


def _list(values: Sequence[int]) -> str:
    return " ".join(map(str, [len(values), *values]))


def _outcome(call: Call, words: list[str]) -> Outcome:
    phase, status, workspace_size = map(int, words[:3])
    message, *contents = (bytes.fromhex(word[1:]) for word in words[3:])
    storages = {
        id(storage): np.frombuffer(content, storage.dtype).reshape(storage.shape)
        for storage, content in zip(call.storages, contents, strict=True)
    }
    return Outcome(phase, status, workspace_size, message.decode(errors="replace"), storages)
