"""Decides what a kernel moves, keeps and is told by tiling: its sweeps, schedules, buffers and tiling data."""

from collections.abc import Iterator, Sequence

from opgen.errors import InputError
from opgen.identifiers import Identifiers, stem
from opgen.kernel.arrays import ArrayFinder, offset_field
from opgen.kernel.budgets import find_budget, may_trade_depth
from opgen.kernel.instances import Instance, condition, find_instances, host_condition
from opgen.kernel.model import Kernel, SavedValue
from opgen.kernel.ports import describe_ports
from opgen.kernel.scalars import name_scalars
from opgen.kernel.sweep import Sweep, find_traits
from opgen.kernel.term_text import term_text
from opgen.kernel.tiling_data import LIST_FIELDS, MAX_TILING_BYTES, Field, describe_tiling_data
from opgen.kernel.variant_names import name_variants
from opgen.kernel.verify import verify
from opgen.language.axes import NO_AXES
from opgen.lower import Lowered, lower
from opgen.lower.ir import Value
from opgen.lower.streams import Scope, Stream
from opgen.space.operator import Operator
from opgen.spec.model import OpSpec

DEFAULT_DEPTH = 2


def build_kernel(operator: Operator) -> Kernel:
    spec, lowered = operator.spec, lower(operator)
    ports, types = describe_ports(spec)
    instances = find_instances(spec.signatures, types, name_variants(spec, lowered.variants))
    finder = ArrayFinder(ports, [*(port.name for port in ports), *(each.name for each in types)], operator.split)
    sweeps = list(_sweeps(operator, lowered, instances, finder))
    if spec.has_lists:
        _check_one_walk(spec, sweeps)
    optional = (each for each in types if each.source.port.optional)
    late_types = [each for each in optional if len(set(map(each.source.dtype, spec.signatures))) > 1]
    scalars = name_scalars(program for sweep in sweeps for program in sweep.programs.values())
    saved = _saved_values(sweeps, instances)
    reduces = any(sweep.reduces for sweep in sweeps)
    depth = spec.buffers.depth or DEFAULT_DEPTH
    budgets = {
        (family, sweep.member): tuple(
            find_budget(sweep, family, each, depth) if (family, each) in sweep.programs else {} for each in instances
        )
        for family in spec.families
        for sweep in sweeps
    }
    trades_depth = not spec.has_lists and any(
        may_trade_depth(sweep, family, budget)
        for family in spec.families
        for sweep in sweeps
        for budget in budgets[family, sweep.member]
    )
    fields = [
        *(LIST_FIELDS if spec.has_lists else ()),
        *(Field(each.field, "bytes into the workspace") for each in saved),
        *[Field("partialsOffset", "where the cores' partial results start in the workspace")] * reduces,
        *(Field(each.field, "a ge::DataType", "int32_t") for each in late_types),
        *(Field(name, _meaning(value), value.kind.value) for value, name in scalars.items()),
    ]
    kernel = Kernel(
        operator=operator,
        lowered=lowered,
        ports=tuple(ports),
        types=tuple(types),
        late_types=tuple(late_types),
        instances=tuple(instances),
        sweeps=tuple(sweeps),
        saved=tuple(saved),
        scalars=scalars,
        depth=depth,
        trades_depth=trades_depth,
        tiling_data=describe_tiling_data(sweeps, fields, trades_depth, operator),
        budgets=budgets,
    )
    if (size := kernel.tiling_data.size) > MAX_TILING_BYTES:
        message = (
            f"the kernel's {len(sweeps)} sweeps need {size} bytes of tiling data, and CANN passes {MAX_TILING_BYTES}"
        )
        raise InputError(message, spec.formula.position(1, 0), "make two operators of it")
    verify(kernel)
    return kernel


def _check_one_walk(spec: OpSpec, sweeps: Sequence[Sweep]) -> None:
    first = sweeps[0]
    if (
        first.prefix
        or len(first.walks) > 1
        or first.queues.keys() - {"inputs", "rowOutputs" if first.reduces else "outputs"}
    ):
        message = "a kernel over lists walks each tensor once in every call, and this formula does not"
        fix = "an integer sum takes two walks, so keep to float dtypes; or make two operators of it"
        raise InputError(message, spec.formula.position(1, 0), fix)


def _meaning(scalar: Value) -> str:
    """Empty where its name says it all."""
    return "" if not scalar.args or scalar in scalar.builder.names else term_text(scalar).text


def _sweeps(operator: Operator, lowered: Lowered, instances: list[Instance], finder: ArrayFinder) -> Iterator[Sweep]:
    """A sweep that is not the whole kernel is named after the first thing that it writes, and if need be how."""
    spec, names = operator.spec, Identifiers()
    written: set[str] = set()
    started: set[Instance] = set()
    for number, part in enumerate(lowered.sweeps):
        own = [each for each in instances if (spec.families[-1], each.signature, each.variant) in part.programs]
        programs = {
            (family, each): part.programs[family, each.signature, each.variant]
            for family in spec.families
            for each in own
            if spec.is_on(family, each.signature)
        }
        streams: dict[Instance, list[Stream]] = {each: [] for each in own}
        for (_, each), program in programs.items():
            streams[each] += program.streams
        arrays = finder.find(part.over, streams)
        first = next(array.tensor.name for array in arrays if not array.is_input)
        way = "OfPartials" if part.of_partials else "Flat" if part.over.axes == NO_AXES else "Reducing"
        wanted = stem(first) + way * (first in written)
        written.add(first)
        name = names.name(number, wanted) if len(lowered.sweeps) > 1 or own != instances or operator.blocks else ""
        waiting = started.intersection(own)
        yield Sweep(
            prefix=name[:1].upper() + name[1:],
            member=f"{name}Sweep" if name else "sweep",
            over=part.over,
            of_partials=part.of_partials,
            instances=tuple(own),
            programs=programs,
            arrays=tuple(arrays),
            traits=find_traits(operator, part, arrays, own),
            condition=condition(set(own), instances),
            barrier_condition=condition(waiting, own) if waiting else None,
            blocks=tuple(each for each in operator.blocks if not each <= part.over.skipped),
        )
        started.update(own)


def _saved_values(sweeps: Sequence[Sweep], instances: Sequence[Instance]) -> list[SavedValue]:
    return [
        SavedValue(
            offset_field(array.tensor.name),
            array.layout.repeats,
            sweep if array.scope is Scope.POSITION else None,
            host_condition(array.streams, instances),
        )
        for sweep in sweeps
        for array in sweep.arrays
        if array.in_workspace and not array.is_input
    ]
