"""The compute class of one chip family: its methods, with one branch for each distinct body."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from opgen.chips import Family
from opgen.emit.kernel.dispatch import chain
from opgen.emit.kernel.memory import MemoryWriter
from opgen.emit.kernel.model import Instance, KernelModel
from opgen.emit.kernel.register import RegisterWriter
from opgen.emit.kernel.routes import Route, describe_routes
from opgen.emit.kernel.writer import FunctionUse, VectorFunction, Writer
from opgen.lower.ir import Kind
from opgen.lower.plan import SCRATCH, Buffer
from opgen.lower.program import NATIVE_KINDS, Body, Program
from opgen.lower.streams import Scope
from opgen.space.operator import Pattern

_LENGTHS = {Scope.TILE: "tiling.tile", Scope.ROW: "tiling.rowCapacity", Scope.POSITION: "tiling.positionCapacity"}
_ELEMENTS = {16: "half", 32: "float", 64: "int64_t"}
_FOLDS = {"add": "Fold::SUM", "max": "Fold::MAX", "min": "Fold::MIN"}
_TILES = "const Arrays& tiles"
_SPARE_BUFFERS = 48
"""Of a kernel's 64 buffers, what its queues and a transpose leave. Each input that broadcasts takes one more."""


Write = Callable[[Instance], list[str]]
"""Gives the statements for one instantiation of the class."""


@dataclass(frozen=True)
class Method:
    name: str
    parameters: tuple[str, ...]
    lines: tuple[str, ...]


@dataclass(frozen=True)
class ComputeClass:
    """`values` has the C++ type of each member that is no buffer. With `shares_buffer`, all are parts of one TBuf."""

    methods: tuple[Method, ...]
    functions: dict[VectorFunction, FunctionUse]
    buffers: tuple[str, ...]
    shares_buffer: bool
    values: dict[str, str]
    helpers: set[str]
    routes: dict[str, list[Route]]


def describe_compute(model: KernelModel, family: Family) -> ComputeClass:
    writer = MemoryWriter(model) if family is Family.MEMORY else RegisterWriter(model)
    instances = list(model.instances(family))
    methods = [_method(name, parameters, [write], instances) for name, parameters, write in _methods(writer)]
    buffers = sorted({buffer.name for instance in instances for buffer in model.plan(family, instance).buffers})
    shares = len(buffers) + len(model.broadcast_arrays) > _SPARE_BUFFERS
    methods.insert(0, _init(writer, family, instances, shares))
    values = writer.scalars.members
    routes = {helper: describe_routes(dtypes) for helper, dtypes in writer.moved.items()}
    return ComputeClass(tuple(methods), writer.functions, tuple(buffers), shares, values, writer.helpers, routes)


def _method(name: str, parameters: Sequence[str], parts: Sequence[Write], instances: Sequence[Instance]) -> Method:
    """Each part gets an `if constexpr` chain of its own."""
    written = [{instance.case: tuple(write(instance)) for instance in instances} for write in parts]
    bodies = [" ".join(line for part in written for line in part[each.case] if line[:2] != "//") for each in instances]

    def declared(parameter: str) -> str:
        type_, _, variable = parameter.rpartition(" ")
        uses = [bool(re.search(rf"(?<![\w.]){variable}\b", body)) for body in bodies]
        return parameter if all(uses) else f"[[maybe_unused]] {parameter}" if any(uses) else f"{type_} /* {variable} */"

    return Method(name, tuple(map(declared, parameters)), tuple(line for part in written for line in chain(part)))


def _init(writer: Writer, family: Family, instances: Sequence[Instance], shares_buffer: bool) -> Method:
    model = writer.model

    def assign(instance: Instance) -> list[str]:
        scalars = (scalar for body in instance.program.bodies for scalar in body.scalars)
        return [*writer.geometry(), *writer.scalars.assignments(scalars)]

    def allocate(instance: Instance) -> list[str]:
        buffers = model.plan(family, instance).buffers
        if shares_buffer and buffers:
            return _shared_allocation(buffers)
        return [f"pipe.InitBuffer({buffer.name}_, {_size(buffer)});" for buffer in buffers]

    tiling = f"const {model.operator.spec.op}TilingData& tiling"
    parameters = ("const Addresses& addresses", tiling, "AscendC::TPipe& pipe")
    return _method("Init", parameters, [assign, allocate, writer.setup], instances)


def _methods(writer: Writer) -> Iterator[tuple[str, tuple[str, ...], Write]]:
    programs = list(writer.model.lowered.programs.values())

    def running(name: str, size: str, pick: Callable[[Program], Body]) -> Iterator[tuple[str, tuple[str, ...], Write]]:
        if any(pick(program).loop for program in programs):
            yield name, (_TILES, size), lambda instance: writer.body(name, pick(instance.program), instance)

    if writer.model.operator.pattern is not Pattern.REDUCE:
        yield from running("Map", "uint32_t count", lambda program: program.stages[0].tile)
        return
    yield from running("ConvertVectors", "uint32_t count", lambda program: program.positions)
    for number in range(len(programs[0].stages)):
        stage = _StageWriter(writer, number)
        yield from running(f"Map{number}", "const Block& block", stage.tile)
        if number < len(programs[0].stages) - 1:
            yield f"Reduce{number}", (_TILES, "const Block& block", "uint32_t level"), stage.reduce
            yield f"Merge{number}", ("uint32_t level", "uint32_t count"), stage.merge
        yield from running(f"FinishRows{number}", "uint32_t count", stage.rows)


@dataclass(frozen=True)
class _StageWriter:
    writer: Writer
    number: int

    def tile(self, program: Program) -> Body:
        return program.stages[self.number].tile

    def rows(self, program: Program) -> Body:
        return program.stages[self.number].rows

    def reduce(self, instance: Instance) -> list[str]:
        lines = []
        for each in instance.program.stages[self.number].reductions:
            kind = NATIVE_KINDS[each.result.dtype]
            if kind is Kind.INT32:
                self.writer.helper("WrappingFold")
            results, values = (self.writer.tensor(stream, kind) for stream in (each.result, each.source))
            operands = f"{results}[level * rowCapacity_], {values}, {SCRATCH}_.Get<{kind.value}>(), block"
            lines.append(f"ReduceBlock<{_FOLDS[each.op]}, LINES_ARE_ROWS>({operands});")
        return lines

    def merge(self, instance: Instance) -> list[str]:
        return [
            f"MergeLevels<{_FOLDS[each.op]}>({self.writer.tensor(each.result, NATIVE_KINDS[each.result.dtype])}, "
            "level, rowCapacity_, count);"
            for each in instance.program.stages[self.number].reductions
        ]


def _size(buffer: Buffer) -> str:
    length = "tiling.levels * " * buffer.stacked + _LENGTHS[buffer.scope]
    return f"ArrayBytes<{_ELEMENTS[buffer.bits]}>({length})" if buffer.bits > 1 else f"{length} / BITS_PER_BYTE"


def _shared_allocation(buffers: Sequence[Buffer]) -> list[str]:
    counts = Counter(map(_size, buffers))
    total = " + ".join(f"{count} * BufferPart::Aligned({size})" for size, count in counts.items())
    parts = [f"{buffer.name}_.Take(rest, {_size(buffer)});" for buffer in buffers]
    return [
        f"pipe.InitBuffer(shared_, {total});",
        "AscendC::LocalTensor<uint8_t> rest = shared_.Get<uint8_t>();",
        *parts,
    ]
