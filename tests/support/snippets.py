"""Many small pieces of kernel code, collected while a test module loads and then compiled as one program."""

import json
import subprocess
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import pytest

from opgen.sim.build import Builder, Unit
from opgen.sim.runtime import DEVICE, build_runtime
from opgen.sim.types import CompileError

TENSOR_BYTES = 1024
UNTOUCHED = 0xEE
"""What each byte of `y` holds at the start."""

_DRIVER = Path(__file__).with_name("snippet_driver.h")
_ARCH = {"ascend910b": 2201, "ascend950": 3510}


@dataclass(frozen=True)
class SnippetRun:
    fault: str
    message: str
    counters: dict[str, float]
    output: bytes

    def y(self, dtype, count: int) -> np.ndarray:
        assert not self.fault, self.message
        return np.frombuffer(self.output, dtype, count)


class Snippets:
    """A snippet sees the float tensors `a`, `b`, `y` and the unwritten `fresh`."""

    def __init__(self, soc: str) -> None:
        self._arch = _ARCH[soc]
        self._source: list[str] = []
        self._names: list[str] = []

    def declare(self, code: str) -> None:
        self._source.append(code)

    def add(self, body: str) -> str:
        name = f"Snippet{len(self._names)}"
        self._names.append(name)
        self.declare(f"void {name}(Tensor a, Tensor b, Tensor y, Tensor fresh) {{\n{body}\n}}")
        return name

    def vector(self, body: str, before: str = "") -> str:
        """The body of a vector function, in which the four names are addresses."""
        function = f"Vector{len(self._names)}"
        self.declare(f"""
            __simd_vf__ inline void {function}(uint64_t a, uint64_t b, uint64_t y, uint64_t fresh) {{
                using namespace Reg;
                {body}
            }}""")
        addresses = ", ".join(f"{tensor}.GetPhyAddr()" for tensor in ("a", "b", "y", "fresh"))
        return self.add(f"{before}; asc_vf_call<{function}>({addresses});")

    def run(self, name: str, a: np.ndarray | bytes = b"", b: np.ndarray | bytes = b"") -> SnippetRun:
        tensors = [bytes(x if isinstance(x, bytes) else x.tobytes()).ljust(TENSOR_BYTES, b"\0") for x in (a, b)]
        stdin = b"".join([*tensors, bytes([UNTOUCHED]) * TENSOR_BYTES])
        command = [self._program, str(self._names.index(name))]
        printed = subprocess.run(command, input=stdin, capture_output=True, check=True, timeout=60).stdout
        fault, message, counters, output = printed.decode().split("\n")
        return SnippetRun(fault, message, next(iter(json.loads(counters)["cores"]), {}), bytes.fromhex(output))

    def compile_errors(self) -> str:
        with pytest.raises(CompileError) as error:
            self._compile(Builder({}))
        return error.value.output

    def _compile(self, builder: Builder) -> list[Path]:
        text = "\n".join([*self._source, f"const Snippet SNIPPETS[] = {{{', '.join(self._names)}}};"])
        flags = ("-std=c++17", "-fPIC", "-w")
        return builder.compile([Unit((_DRIVER,), flags, (DEVICE,), (f"__NPU_ARCH__={self._arch}",), text=text)])

    @cached_property
    def _program(self) -> Path:
        builder = Builder({})
        return builder.link("the snippets", [*self._compile(builder), build_runtime(builder).library], ("-pie",))
