"""Reads the tiling data and the tiling key of a generated operator."""

import re
from dataclasses import dataclass

import numpy as np

from opgen.emit.kernel.keys import Schedule
from opgen.emit.kernel.model import KernelModel
from opgen.sim import Tiling

_SCHEDULE_BITS = 8
_TYPES = {"int64_t": np.int64, "int32_t": np.int32, "float": np.float32}
_MEMBER = re.compile(r"^ +(\w+) (\w+)((?:\[[\w:]+\])*);(?: +// (.*))?$", re.MULTILINE)
_CONSTANT = re.compile(r"constexpr \w+ (\w+) = (\d+);")


@dataclass(frozen=True)
class Field:
    """`meaning` is the member's comment."""

    value: int | float | list[int] | list[list[int]]
    meaning: str

    @property
    def text(self) -> str:
        return str(np.float32(self.value) if isinstance(self.value, float) else self.value)


@dataclass(frozen=True)
class ReadTiling:
    cores: int
    key: int
    schedule: Schedule
    variant: int
    fields: dict[str, Field]

    def number(self, name: str) -> int:
        value = self.fields[name].value
        assert isinstance(value, int)
        return value


def read_tiling(tiling: Tiling, model: KernelModel, header: str) -> ReadTiling:
    """`header` is the text of the emitted file that declares the tiling data."""
    constants = {name: int(value) for name, value in _CONSTANT.findall(header)}
    members = _MEMBER.findall(header[header.rindex("\nstruct ") :])
    layout = [
        (name, _TYPES[type_], tuple(constants[size] for size in re.findall(r"(\w+)\]", sizes)))
        for type_, name, sizes, _ in members
    ]
    record = np.frombuffer(tiling.data, np.dtype(layout, align=True), count=1)[0]
    fields = {name: Field(record[name].tolist(), comment) for _, name, _, comment in members}
    variant, schedule = divmod(tiling.key, 1 << _SCHEDULE_BITS)
    return ReadTiling(tiling.cores, tiling.key, model.schedules[schedule], variant, fields)
