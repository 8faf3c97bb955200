"""A CPU simulator that compiles an operator's files unchanged, and runs its inference, tiling and kernel."""

from opgen.sim.build import Unit
from opgen.sim.cache import cache_directory
from opgen.sim.counters import Copies, CoreCounters, Step
from opgen.sim.operator import SimulatedOperator, open_operator
from opgen.sim.program import Program, ProgramResult
from opgen.sim.runtime import CPP, support_unit
from opgen.sim.types import (
    AttrDefinition,
    Attrs,
    AttrValue,
    CompileError,
    CoreOrder,
    Definition,
    Platform,
    Port,
    Refused,
    Run,
    SimulatorFault,
    TensorInfo,
    Tiling,
)

__all__ = [
    "CPP",
    "AttrDefinition",
    "AttrValue",
    "Attrs",
    "CompileError",
    "Copies",
    "CoreCounters",
    "CoreOrder",
    "Definition",
    "Platform",
    "Port",
    "Program",
    "ProgramResult",
    "Refused",
    "Run",
    "SimulatedOperator",
    "SimulatorFault",
    "Step",
    "TensorInfo",
    "Tiling",
    "Unit",
    "cache_directory",
    "open_operator",
    "support_unit",
]
