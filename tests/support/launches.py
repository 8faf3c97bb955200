"""Whole small kernels, collected while a test module loads and then compiled as one program."""

import subprocess
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from opgen.chips import Soc
from opgen.sim.build import Builder, Unit
from opgen.sim.counters import CoreCounters, read_counters
from opgen.sim.runtime import DEVICE, build_runtime

_DRIVER = Path(__file__).with_name("launch_driver.h")


@dataclass(frozen=True)
class Outcome:
    kind: str
    file: str
    line: int
    core: int
    buffer: str
    message: str
    counters: tuple[CoreCounters, ...]
    y: list[float]


class Launches:
    """A kernel's body sees what launch_driver.h declares. Its first line is line 1 of "kernel"."""

    def __init__(self, soc: Soc) -> None:
        self._soc = soc
        self._bodies: list[str] = []

    def add(self, body: str) -> str:
        self._bodies.append(body)
        return body

    def run(self, body: str, cores: int = 1, auto_sync: bool = False, lenient: bool = False) -> Outcome:
        command = [self._program, *map(str, (self._bodies.index(body), cores, int(auto_sync), int(lenient)))]
        printed = subprocess.run(command, capture_output=True, check=True, timeout=60, text=True).stdout
        kind, file, line, core, buffer, message, counters, y = printed.split("\n")
        values = [float(value) for value in y.split()]
        return Outcome(kind, file, int(line), int(core), buffer, message, read_counters(counters), values)

    @cached_property
    def _program(self) -> Path:
        kernels = (f'[](Global x, Global y, Global w) {{\n#line 1 "kernel"\n{body}\n}}' for body in self._bodies)
        text = f"const Kernel KERNELS[] = {{{', '.join(kernels)}}};"
        defines = (f"__NPU_ARCH__={self._soc.family.npu_arch}",)
        builder = Builder({})
        objects = builder.compile([Unit((_DRIVER,), ("-std=c++17", "-fPIC", "-w"), (DEVICE,), defines, text=text)])
        return builder.link("the kernels", [*objects, build_runtime(builder).library], ("-pie",))
