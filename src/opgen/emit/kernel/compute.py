"""The compute class of one sweep and chip family: its methods, with one branch for each distinct body."""

import re
from collections import Counter
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from opgen.chips import Family
from opgen.dtypes import DType
from opgen.emit.kernel.function_names import name_functions
from opgen.emit.kernel.memory import BARRIER, MemoryWriter
from opgen.emit.kernel.register import RegisterWriter
from opgen.emit.kernel.shifts import ShiftWriter
from opgen.emit.kernel.writer import FunctionUse, VectorFunction, Writer
from opgen.kernel.dispatch import chain
from opgen.kernel.instances import Instance, condition
from opgen.kernel.model import Kernel
from opgen.kernel.sweep import Sweep
from opgen.kernel.tiling_data import STRUCT_NAMES
from opgen.lower.descriptions import FOLD_WORDS
from opgen.lower.ir import Kind
from opgen.lower.plan import SCRATCH, TAKE_BUFFERS, Buffer
from opgen.lower.program import NATIVE_KINDS, Body, Program, Reduction
from opgen.lower.streams import Scope, Stream
from opgen.names import pascal_case

_LENGTHS = {
    Scope.TILE: "tiling.tile",
    Scope.ROW: "tiling.rowCapacity",
    Scope.POSITION: "tiling.keptVectors * tiling.positionCapacity",
    None: "tiling.scratchCapacity",
}
_ELEMENTS = {16: "half", 32: "float", 64: "int64_t"}
_FOLDS = {op: f"Fold::{word.upper()}" for op, word in FOLD_WORDS.items()}
_TILES = "const Arrays& tiles"
_PARTIALS = "const Partials& partials"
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

    sweep: Sweep
    methods: list[Method]
    functions: dict[VectorFunction, FunctionUse]
    function_names: dict[str, str]
    buffers: tuple[str, ...]
    shares_buffer: bool
    values: dict[str, str]
    helpers: set[str]
    moved: dict[str, set[DType]]
    joins: str
    """The test for the instances that take a chunk through two passes at once."""


def describe_compute(kernel: Kernel, sweep: Sweep, family: Family) -> ComputeClass:
    writer = (MemoryWriter if family is Family.MEMORY else RegisterWriter)(kernel, sweep, family)
    instances = sweep.instances_on(family)
    methods = [_method(name, parameters, [write], instances) for name, parameters, write in _methods(writer)]
    plans = [sweep.plan(family, instance).buffers for instance in instances]
    buffers = sorted({buffer.name for plan in plans for buffer in plan})
    shares = max(map(len, plans), default=0) + len(sweep.expanded) + len(sweep.counters) > _SPARE_BUFFERS
    methods[:0] = _init(writer, shares)
    values = writer.scalars.members
    names = name_functions(writer.functions)
    methods = [replace(each, lines=tuple(_with_names(line, names) for line in each.lines)) for each in methods]
    joining = [each for each in instances if writer.program(each).shifts]
    joins = (condition(joining, instances) or "true") if joining else "false"
    return ComputeClass(
        sweep, methods, writer.functions, names, tuple(buffers), shares, values, writer.helpers, writer.moved, joins
    )


def _with_names(line: str, names: dict[str, str]) -> str:
    return re.sub(r"(?<=^asc_vf_call<)\w+", lambda match: names[match[0]], line)


def share_init(classes: Sequence[ComputeClass]) -> list[str]:
    """Leaves the `Init` of each family's class the parameters that some family reads, and returns their names.

    If there are none, the classes lose the method.
    """
    declared = zip(*(each.methods[0].parameters for each in classes), strict=True)
    names = [next((each.split()[-1] for each in forms if not each.endswith("*/")), "") for forms in declared]
    for each in classes:
        init = each.methods[0]
        parameters = tuple(parameter for parameter, name in zip(init.parameters, names, strict=True) if name)
        each.methods[:1] = [replace(init, parameters=parameters)] if parameters else []
    return list(filter(None, names))


def _method(name: str, parameters: Sequence[str], parts: Sequence[Write], instances: Sequence[Instance]) -> Method:
    """Each part gets an `if constexpr` chain of its own."""
    written = [{instance.case: tuple(write(instance)) for instance in instances} for write in parts]
    bodies = [" ".join(line for part in written for line in part[each.case] if line[:2] != "//") for each in instances]

    def declared(parameter: str) -> str:
        type_, _, variable = parameter.rpartition(" ")
        uses = [bool(re.search(rf"(?<![\w.]){variable}\b", body)) for body in bodies]
        return parameter if all(uses) else f"[[maybe_unused]] {parameter}" if any(uses) else f"{type_} /* {variable} */"

    return Method(name, tuple(map(declared, parameters)), tuple(line for part in written for line in chain(part)))


def _init(writer: Writer, shares_buffer: bool) -> list[Method]:
    """`Init`, and what has to be done again for each position of the lists."""
    sweep = writer.sweep
    instances = sweep.instances_on(writer.family)

    def assign(instance: Instance) -> list[str]:
        return writer.scalars.assignments(writer.program(instance).scalars)

    def allocate(instance: Instance) -> list[str]:
        buffers = sweep.plan(writer.family, instance).buffers
        lines = [f"pipe.InitBuffer({buffer.name}_, {_size(buffer)});" for buffer in buffers]
        lines = _shared_allocation(buffers) if shares_buffer and buffers else lines
        # Such a kernel has no tiles.h, and so no ArrayBytes.
        spelt_out = (re.sub(r"ArrayBytes<(\w+)>\((.*?)\)", r"\2 * sizeof(\1) + PADDING_BYTES", line) for line in lines)
        return list(spelt_out) if writer.kernel.has_port_queues else lines

    def number_rows(instance: Instance) -> list[str]:
        call = f"BuildRowOffsets<LINES_ARE_ROWS>({TAKE_BUFFERS[0]}_.Get<int32_t>(), tiling);"
        return [call] * writer.program(instance).takes

    def clear_skipped(instance: Instance) -> list[str]:
        results = (writer.tensor(each.result, Kind.INT32) for each in writer.program(instance).reductions if each.guard)
        lines = [f"AscendC::Duplicate({each}, 0, rowCapacity_);" for each in results]
        return (
            ["// A reduction that is skipped still has a result, which no output takes.", *lines, BARRIER]
            if lines
            else []
        )

    data, tiling = (
        f"const {writer.kernel.operator.spec.op}TilingData& data",
        f"const {STRUCT_NAMES[sweep.skeleton]}& tiling",
    )
    parameters = ("const Addresses& addresses", data, tiling, "AscendC::TPipe& pipe")
    allocations = [allocate] if shares_buffer else _around_differences(allocate, instances)
    allocations += [number_rows] * sweep.takes + [clear_skipped]
    scalars = _by_instances(assign, instances)
    if not writer.kernel.rereads_scalars:
        return [
            _method("Init", parameters, [lambda _: writer.geometry(), *scalars, *allocations, writer.setup], instances)
        ]

    def setup(instance: Instance) -> list[str]:
        return [BARRIER, *lines] if (lines := writer.setup(instance)) else []

    return [
        _method("Init", parameters, [lambda _: writer.geometry(), *allocations], instances),
        _method("ReadScalars", parameters[:-1], [*scalars, setup], instances),
    ]


def _by_instances(write: Write, instances: Sequence[Instance]) -> list[Write]:
    """For statements that may come in any order: one part for those that the same instances have."""
    owners: dict[str, list[Instance]] = {}
    for instance in instances:
        for line in write(instance):
            owners.setdefault(line, []).append(instance)
    groups: dict[frozenset[Instance], list[str]] = {}
    for line, own in owners.items():
        groups.setdefault(frozenset(own), []).append(line)
    return [{each: lines * (each in own) for each in instances}.__getitem__ for own, lines in groups.items()]


def _around_differences(write: Write, instances: Sequence[Instance]) -> list[Write]:
    """Three parts: the statements with which all instances start, the rest, and those with which all end."""
    lines = {instance: write(instance) for instance in instances}
    start = _common_start(list(lines.values()))
    end = _common_start([own[len(start) :][::-1] for own in lines.values()])[::-1]
    return [lambda _: start, lambda each: lines[each][len(start) : len(lines[each]) - len(end)], lambda _: end]


def _common_start(bodies: Sequence[list[str]]) -> list[str]:
    return [lines[0] for lines in takewhile(lambda lines: len(set(lines)) == 1, zip(*bodies, strict=False))]


def _methods(writer: Writer) -> Iterator[tuple[str, tuple[str, ...], Write]]:
    sweep = writer.sweep

    def running(name: str, size: str, pick: Callable[[Program], Body]) -> Iterator[tuple[str, tuple[str, ...], Write]]:
        if any(pick(program).loop for program in sweep.programs.values()):
            yield name, (_TILES, size), lambda instance: writer.body(name, pick(writer.program(instance)), instance)

    if not sweep.reduces:
        for name, parameters, write in running("Run", "uint32_t count", lambda program: program.stages[0].tile):
            tiles = [f"const AscendC::LocalTensor<{each.tensor.type}>& {each.tensor.stem}Tile" for each in sweep.arrays]
            yield name, (*tiles, *parameters[1:]) if writer.kernel.has_port_queues else parameters, write
        return
    if "vectors" in sweep.queues:
        yield "UseVectorsAt", ("uint32_t start",), lambda _: ["vectorStart_ = start;"]
    if sweep.takes:
        yield "StartChunkAt", ("int32_t position",), lambda _: ["firstPosition_ = position;"]
    yield from running("ConvertVectors", "uint32_t count", lambda program: program.positions)
    yield from running("ConvertRows", "uint32_t count", lambda program: program.rows)
    for each in sweep.passes:
        stage = _StageWriter(writer, each.number)
        yield from running(each.map_method, "const Block& block", stage.tile)
        if each.adds_columns:
            yield "AddColumns", (_TILES, "const Block& block", "const Turn& turn"), stage.add_columns
        if each is not sweep.passes[-1] and sweep.folds:
            yield f"Fold{each.name}", (_TILES, "const Block& block", "uint32_t level"), stage.reduce
            if each.number > 0 or sweep.merges_first:
                yield f"Merge{each.name}", ("uint32_t level", "uint32_t count"), stage.merge
            yield f"Publish{each.name}", (_PARTIALS, "uint32_t count"), stage.publish
            yield f"Collect{each.name}", (_PARTIALS, "uint32_t count"), stage.collect
            if sweep.stacks:
                yield f"Unstack{each.name}", ("const Stacks& stacks", "uint32_t count"), stage.unstack
        yield from running(f"Finish{each.name}", "uint32_t count", stage.rows)
    if sweep.may_join:
        shifts = ShiftWriter(writer)
        yield "FollowPeaks", ("uint32_t level", "uint32_t count"), shifts.follow
        yield "CorrectLevelBelow", ("uint32_t level", "uint32_t count"), shifts.before_merge
        yield "SettlePeaks", ("uint32_t count",), shifts.settle
        yield "CorrectSums", ("uint32_t count",), shifts.correct


@dataclass(frozen=True)
class _StageWriter:
    writer: Writer
    number: int

    def tile(self, program: Program) -> Body:
        return program.stages[self.number].tile

    def rows(self, program: Program) -> Body:
        return program.stages[self.number].rows

    def reduce(self, instance: Instance) -> list[str]:
        call = "ReduceBlock<{fold}, LINES_ARE_ROWS>({results}[level * rowCapacity_], {values}, {scratch}, block);"
        return self._in_turn(self._reductions(instance), call, instance)

    def add_columns(self, instance: Instance) -> list[str]:
        call = "AddToTotals<{fold}, LINES_ARE_ROWS>({results}, {values}, {scratch}, block, turn);"
        return self._in_turn(self._reductions(instance, across=True), call, instance)

    def _in_turn(self, reductions: Sequence[Reduction], call: str, instance: Instance) -> list[str]:
        """Each reduction after the code for its values, which declares tensors and so needs a scope of its own."""
        lines = []
        for each in reductions:
            kind = each.source.kind if each.op == "add" else Kind.FLOAT
            if kind is Kind.INT32:
                self.writer.helper("WrappingFold")
            results, values = (
                self.writer.tensor(each.result, kind),
                self.writer.slot_tensor(replace(each.source, kind=kind)),
            )
            scratch = f"{SCRATCH}_.Get<{kind.value}>()"
            own = self.writer.body(f"TermsOf{pascal_case(each.result.name)}", each.body, instance)
            needs_scope = len(own) > 1 and sum(bool(other.body.loop) for other in reductions) > 1
            text = self._take(each.index) if each.index else call
            own.append(text.format(fold=_FOLDS[each.op], results=results, values=values, scratch=scratch))
            lines += ["{", *own, "}"] if needs_scope and not each.guard else self._guarded(each, own)
        return lines

    def _guarded(self, reduction: Reduction, lines: list[str]) -> list[str]:
        return [f"if ({self.writer.scalars.test(reduction.guard)}) {{", *lines, "}"] if reduction.guard else lines

    def _for_each(
        self, instance: Instance, write: Callable[[Reduction], str], but: Container[Stream] = ()
    ) -> list[str]:
        own = (each for each in self._reductions(instance) if each.result not in but)
        return [line for each in own for line in self._guarded(each, [write(each)])]

    def _take(self, index: Stream) -> str:
        buffers = ", ".join(f"{name}_.Get<int32_t>()" for name in TAKE_BUFFERS)
        indices = self.writer.tensor(index, Kind.INT32)
        return (
            f"TakeFromBlock<LINES_ARE_ROWS>({{results}}[level * rowCapacity_], {{values}}, {indices}, {buffers}, "
            "block, firstPosition_);"
        )

    def merge(self, instance: Instance) -> list[str]:
        return self._for_each(
            instance,
            lambda each: f"MergeLevels<{_FOLDS[each.op]}>({self._results(each)}, level, rowCapacity_, count);",
            but={each.peak for each in self.writer.program(instance).shifts},
        )

    def unstack(self, instance: Instance) -> list[str]:
        lines = []
        for each in self._reductions(instance):
            kind = each.source.kind if each.op == "add" else Kind.FLOAT
            arrays = f"{self.writer.tensor(each.result, kind)}, {SCRATCH}_.Get<{kind.value}>()"
            lines.append(f"ReduceStacks<{_FOLDS[each.op]}>({arrays}, stacks, count);")
        return lines

    def publish(self, instance: Instance) -> list[str]:
        return self._for_each(instance, lambda each: f"partials.Publish({self._partial(instance, each)}, count);")

    def collect(self, instance: Instance) -> list[str]:
        def call(each: Reduction) -> str:
            scratch = f"{SCRATCH}_.Get<{NATIVE_KINDS[each.result.dtype].value}>()"
            return f"partials.Collect<{_FOLDS[each.op]}>({self._partial(instance, each)}, {scratch}, count);"

        return self._for_each(instance, call)

    def _results(self, reduction: Reduction) -> str:
        return self.writer.tensor(reduction.result, NATIVE_KINDS[reduction.result.dtype])

    def _partial(self, instance: Instance, reduction: Reduction) -> str:
        """The reduction's number among the sweep's, and its results."""
        number = self.writer.program(instance).row_reductions.index(reduction)
        return f"{number}, {self._results(reduction)}"

    def _reductions(self, instance: Instance, across: bool = False) -> list[Reduction]:
        return [
            each for each in self.writer.program(instance).stages[self.number].reductions if each.is_across == across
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
