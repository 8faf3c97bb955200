"""What the writers of both chip families share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from opgen.chips import Family
from opgen.dtypes import DType
from opgen.emit.kernel.comments import formula_comment
from opgen.emit.kernel.generic import generic_instances
from opgen.emit.kernel.scalars import Scalars
from opgen.emit.kernel.steps import Steps
from opgen.kernel.instances import Instance
from opgen.kernel.model import Kernel
from opgen.kernel.ports import MAIN_TYPE
from opgen.kernel.sweep import Sweep
from opgen.lower.ir import Kind
from opgen.lower.plan import buffer_name
from opgen.lower.program import Body, Instruction, Place, Program
from opgen.lower.streams import Role, Scope, Stream

COMPARE_MODES = {op: f"AscendC::CMPMODE::{op.upper()}" for op in ("lt", "le", "gt", "ge", "eq", "ne")}
ROUND_MODES = {"floor": "CAST_FLOOR", "ceil": "CAST_CEIL", "trunc": "CAST_TRUNC", "round": "CAST_RINT"}
KIND_SUFFIXES = {Kind.FLOAT: "", Kind.BOOL: "", Kind.INT32: "Int", Kind.HALF: "Narrow", Kind.BFLOAT: "Narrow"}


@dataclass(frozen=True)
class VectorFunction:
    """A `__simd_vf__` function without its name, so that equal ones compare equal."""

    template_parameters: tuple[str, ...]
    parameters: tuple[str, ...]
    lines: tuple[str, ...]


@dataclass(frozen=True)
class FunctionUse:
    """The instances that call a vector function from `method`. Until all are known, a placeholder names it."""

    method: str
    placeholder: str
    instances: list[Instance]


class Writer(ABC):
    """Writes the bodies of one compute class. `helpers` collects the names of the helper functions that they call."""

    def __init__(self, kernel: Kernel, sweep: Sweep, family: Family) -> None:
        self.kernel = kernel
        self.sweep = sweep
        self.family = family
        self.scalars = Scalars(kernel)
        self.generic = generic_instances(sweep, family)
        self.helpers: set[str] = set()
        self.moved: dict[str, set[DType]] = {}
        """The dtypes that each helper loads or stores."""
        self.functions: dict[VectorFunction, FunctionUse] = {}

    def program(self, instance: Instance) -> Program:
        return self.sweep.programs[self.family, instance]

    def geometry(self) -> list[str]:
        """The lines of `Init` that keep what the methods need to know of the tile's shape."""
        if not self.sweep.reduces:
            return []
        members = {"rowCapacity": "tiling.rowCapacity", **self.shape_members()}
        members |= {"peakSoFar": "(tiling.levels - 1) * tiling.rowCapacity"} if self.sweep.may_join else {}
        has_vectors = "vectors" in self.sweep.queues
        self.scalars.members |= dict.fromkeys([*members, *["vectorStart"] * has_vectors], "uint32_t")
        self.scalars.members |= {"firstPosition": "int32_t"} if self.sweep.takes else {}
        return [f"{name}_ = {value};" for name, value in members.items()]

    @abstractmethod
    def shape_members(self) -> dict[str, str]:
        """What only this family keeps of a reduction's tiling, and the value of each."""

    def setup(self, instance: Instance) -> list[str]:
        """What `Init` does once the buffers and scalars are there."""
        return []

    @abstractmethod
    def body(self, method: str, body: Body, instance: Instance) -> list[str]:
        """The statements of a method that runs `body`."""

    def helper(self, name: str) -> str:
        self.helpers.add(name)
        return name

    def is_blocked(self, body: Body) -> bool:
        """Whether the body's method is given a block of lines, and not a count of elements."""
        return self.sweep.reduces and body.scope is Scope.TILE

    def tensor(self, stream: Stream, kind: Kind) -> str:
        if stream.role is Role.CARRIER:
            return f"{buffer_name(stream)}_.Get<{kind.value}>()" + "[vectorStart_]" * (stream.scope is Scope.POSITION)
        array = self.sweep.array(stream)
        return f"{array.tensor.stem}Tile" if self.kernel.has_port_queues else f"tiles.{array.member}"

    def slot_tensor(self, place: Place) -> str:
        if isinstance(place.slot, Stream):
            return self.tensor(place.slot, place.kind)
        return f"{buffer_name(place.slot)}_.Get<{place.kind.value}>()"

    def is_per_line(self, stream: Stream) -> str:
        """The C++ test for a stream with one value for each line of a block; else it has one for each lane."""
        if stream.scope is Scope.POSITION and self.sweep.stacks:
            return "STACKED"
        return "LINES_ARE_ROWS" if stream.scope is Scope.ROW else "false" if self.sweep.expanded else "!LINES_ARE_ROWS"

    def element(self, kind: Kind, instance: Instance) -> str:
        """The C++ type of a lane."""
        return MAIN_TYPE if instance in self.generic else kind.value

    def commented(self, steps: Steps, write: Callable[[Instruction], list[str]]) -> Iterator[str]:
        """The loop's instructions. Above each run of them are its line of the formula, and what has become of that."""
        statements, equations = self.kernel.operator.graph.statements, steps.equations()
        for position, instruction in enumerate(steps.body.loop):
            number = instruction.statement
            if position in equations and number is not None and number < len(statements):
                yield from formula_comment(statements[number].text, equations[position])
            yield from write(instruction)
