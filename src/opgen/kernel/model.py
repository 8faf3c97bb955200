"""All that a kernel and its tiling agree on. It is complete before any template sees it."""

from collections.abc import Mapping
from dataclasses import dataclass

from opgen.chips import Family
from opgen.dtypes import DType
from opgen.kernel import dispatch
from opgen.kernel.arrays import offset_field
from opgen.kernel.budgets import Budget
from opgen.kernel.instances import Instance, host_condition
from opgen.kernel.ports import KernelPort, TypeParameter
from opgen.kernel.schedules import Schedule, Skeleton
from opgen.kernel.sweep import Sweep
from opgen.kernel.tiling_data import TilingData
from opgen.language.axes import Axes
from opgen.lower import Lowered
from opgen.lower.ir import Value
from opgen.lower.plan import BYTES_BELOW_SCRATCH
from opgen.lower.program import Reduction
from opgen.lower.streams import Scope
from opgen.space.operator import Operator
from opgen.spec.model import ShapeRule

MAX_QUEUE_BUFFERS = 8
"""Of one position, VECIN or VECOUT."""


@dataclass(frozen=True)
class SavedValue:
    """32-bit values in the workspace, from the byte in the tiling data's `field` on.

    Partial results have a set of them for each slot of the sweep that `fills_slots`.
    """

    field: str
    repeats: Axes
    fills_slots: Sweep | None
    host_condition: str


@dataclass(frozen=True)
class Selection:
    """Each of `schedules` with each of `variants` is a tiling key. They may have barriers between cores."""

    schedules: tuple[int, ...]
    variants: tuple[int, ...]
    synchronises: bool


@dataclass(frozen=True)
class Kernel:
    """The tiling key holds the first sweep's schedule and the variant; other sweeps read theirs from the tiling data.

    `late_types` are chosen at run time, since CANN builds one binary for all dtypes of an optional input.
    `budgets` is keyed by family and sweep member, and has an entry for each instance: empty if it skips the sweep.
    """

    operator: Operator
    lowered: Lowered
    ports: tuple[KernelPort, ...]
    types: tuple[TypeParameter, ...]
    late_types: tuple[TypeParameter, ...]
    instances: tuple[Instance, ...]
    sweeps: tuple[Sweep, ...]
    saved: tuple[SavedValue, ...]
    scalars: Mapping[Value, str]
    depth: int
    trades_depth: bool
    """Whether tiling may give a sweep that does not reduce single buffers, for the sake of longer copies."""
    tiling_data: TilingData
    budgets: Mapping[tuple[Family, str], tuple[Budget, ...]]

    @property
    def variant_count(self) -> int:
        return len(self.lowered.variants)

    @property
    def variant_names(self) -> list[str]:
        """In the order of their values. A lone variant has no name, and is not in the tiling key."""
        return list(dict.fromkeys(each.variant_name for each in self.instances if each.variant_name))

    @property
    def schedules(self) -> list[Schedule]:
        """In the order of their values."""
        return list(dict.fromkeys(schedule for sweep in self.sweeps for schedule in sweep.schedules))

    @property
    def keyed_schedules(self) -> tuple[Schedule, ...]:
        """Short blocks may need any schedule after any other, so one binary then has them all."""
        return self.sweeps[0].schedules[: 1 if self.sweeps[0].tails else None]

    @property
    def has_tails(self) -> bool:
        return any(sweep.tails for sweep in self.sweeps)

    @property
    def selections(self) -> list[Selection]:
        """The tiling keys that the kernel declares."""
        groups: dict[tuple[tuple[int, ...], bool], list[int]] = {}
        for variant in range(self.variant_count):
            own = self._sweeps_of(variant)
            schedules = self.keyed_schedules if own and own[0] is self.sweeps[0] else self.keyed_schedules[:1]
            flags = [self._always_synchronises(variant) or each.in_chunks for each in schedules]
            for flag in sorted(set(flags)):
                numbers = tuple(number for number, each in enumerate(flags) if each == flag)
                groups.setdefault((numbers, flag), []).append(variant)
        return [Selection(schedules, tuple(variants), flag) for (schedules, flag), variants in groups.items()]

    def _sweeps_of(self, variant: int) -> list[Sweep]:
        return [sweep for sweep in self.sweeps if any(each.variant == variant for each in sweep.instances)]

    def _always_synchronises(self, variant: int) -> bool:
        """Otherwise only the schedules in chunks do, in which cores may share a row."""
        own = self._sweeps_of(variant)
        return len(own) > 1 or any(sweep.tails or (sweep.reduces and sweep is not self.sweeps[0]) for sweep in own)

    @property
    def synchronises(self) -> bool:
        return any(selection.synchronises for selection in self.selections)

    @property
    def barrier_condition(self) -> str:
        """Tiling's test for the keys that have barriers between cores; empty if all do."""
        always = [each for each in self.instances if self._always_synchronises(each.variant)]
        if len(always) == len(self.instances):
            return ""
        sharing = [f"plan.schedule == {each.name}" for each in self.sweeps[0].schedules if each.in_chunks]
        return " || ".join([*[host_condition(always, self.instances)] * bool(always), *sharing])

    @property
    def allows_aliasing(self) -> bool:
        """Whether any output may be the same tensor as an input. A later sweep would read the new values."""
        later = (array for sweep in self.sweeps if sweep.barrier_condition is not None for array in sweep.arrays)
        return not any(array.is_input and not (array.in_workspace or array.tensor.counts) for array in later)

    @property
    def counts(self) -> bool:
        return any(sweep.counters for sweep in self.sweeps)

    @property
    def counts_in_lines(self) -> bool:
        """Whether some sweep makes positions for a block of lines, and not only for one run."""
        lined = (
            array
            for sweep in self.block_sweeps
            for array in sweep.arrays
            if array.scope is Scope.TILE or (array.scope is Scope.POSITION and sweep.expanded)
        )
        return any(array.tensor.counts for array in lined)

    @property
    def reads_tensors(self) -> bool:
        """Whether it copies anything into UB."""
        arrays = (array for sweep in self.flat_sweeps for array in sweep.arrays)
        return bool(self.block_sweeps) or any(array.is_input and not array.tensor.counts for array in arrays)

    @property
    def has_workspace(self) -> bool:
        return bool(self.reducing_sweeps or self.saved)

    @property
    def tiles_by_family(self) -> bool:
        """Whether some schedule is planned differently for the register API."""
        return any(sweep.transposes for sweep in self.sweeps) or any(sweep.expanded for sweep in self.flat_sweeps)

    @property
    def reductions(self) -> list[Reduction]:
        return [each for sweep in self.sweeps for program in sweep.programs.values() for each in program.reductions]

    @property
    def has_empty_rows(self) -> bool:
        """Whether a sweep may meet rows without elements, which it does only to write their results."""
        return any("rowOutputs" in sweep.queues for sweep in self.sweeps)

    @property
    def broadcast_sizes(self) -> set[int]:
        """The bytes in an element of each input that a flat sweep may expand."""
        arrays = (array for sweep in self.flat_sweeps for array in sweep.expanded)
        return {stream.dtype.size for array in arrays for stream in array.streams.values()}

    @property
    def entry_parameters(self) -> list[str]:
        """CANN passes an address for every port, also for an input that only the host reads."""
        return self.operator.spec.with_host_inputs((port.name for port in self.ports), lambda attr: attr.name)

    @property
    def has_port_queues(self) -> bool:
        """Whether it is one flat sweep that moves every port in every call, and has a queue to spare for each."""
        sweep = self.sweeps[0]
        if self.operator.spec.has_lists:
            return False
        if sweep.counters:
            return False
        if sweep.prefix or self.shares_schedulers or self.has_workspace or len(sweep.arrays) != len(self.ports):
            return False
        streams = (stream for array in sweep.arrays for stream in array.streams.values())
        is_plain = not any(array.condition for array in sweep.arrays) and not any(
            s.dtype.has_two_words for s in streams
        )
        return is_plain and all(
            0 < len(each.arrays) * self.depth <= MAX_QUEUE_BUFFERS for each in sweep.queues.values()
        )

    @property
    def shares_schedulers(self) -> bool:
        """Whether tiling has more to plan than flat arrays, and so several schedulers with helpers in common."""
        return bool(self.block_sweeps) or self.trades_depth or any(sweep.expanded for sweep in self.sweeps)

    @property
    def rereads_scalars(self) -> bool:
        """Whether a one-element input has another value at each position of the lists."""
        inputs = self.operator.spec.inputs
        return any(port.per_tensor or (port.is_list and port.shape is ShapeRule.SCALAR) for port in inputs)

    @property
    def has_halves(self) -> bool:
        return any(sweep.traits.has_halves for sweep in self.sweeps)

    @property
    def flat_sweeps(self) -> list[Sweep]:
        return [sweep for sweep in self.sweeps if sweep.skeleton is Skeleton.FLAT]

    @property
    def block_sweeps(self) -> list[Sweep]:
        return [sweep for sweep in self.sweeps if sweep.skeleton is Skeleton.BLOCKS]

    @property
    def reducing_sweeps(self) -> list[Sweep]:
        return [sweep for sweep in self.sweeps if sweep.reduces]

    @property
    def type_arguments(self) -> dict[tuple[str, ...], list[DType]]:
        """Each way that the entry instantiates the kernel, with the dtypes that `late_types` then have."""
        found = {}
        for signature in self.operator.spec.signatures:
            arguments = tuple(each.argument(signature) for each in self.types)
            found[arguments] = [each.source.dtype(signature) for each in self.late_types]
        return found

    @property
    def arguments_by_binaries(self) -> dict[str, dict[tuple[str, ...], list[DType]]]:
        """`type_arguments`, by the test for the binaries that have them."""
        found: dict[str, dict[tuple[str, ...], list[DType]]] = {}
        for arguments, dtypes in self.type_arguments.items():
            found.setdefault(self._binaries_with(arguments), {})[arguments] = dtypes
        return found

    def _binaries_with(self, arguments: tuple[str, ...]) -> str:
        """The entry's test for the binaries in which these type arguments are a signature; empty if in all."""
        early = [each for each in self.types if each not in self.late_types]
        cases = {
            signature: tuple(f"std::is_same_v<{each.macro}, {each.source.dtype(signature).device}>" for each in early)
            for signature in self.operator.spec.signatures
        }
        own = [case for one, case in cases.items() if arguments == tuple(each.argument(one) for each in self.types)]
        return dispatch.condition(own, list(cases.values()))

    def usable_ub_bytes(self, family: Family) -> int:
        """Only rows that have to stay in UB gain from its last 8 KB. Other kernels leave those to hand edits."""
        programs = (each for sweep in self.sweeps for (own, _), each in sweep.programs.items() if own is family)
        steps = (step for program in programs for body in program.bodies for step in (*body.setup, *body.loop))
        selects = any(sweep.takes for sweep in self.sweeps) or any(step.op == "pick" for step in steps)
        if family is Family.MEMORY and (not self.reducing_sweeps or selects):
            return BYTES_BELOW_SCRATCH
        return family.ub_bytes

    def slot_filler(self, sweep: Sweep) -> Sweep:
        """The sweep that leaves the partial results which this one reduces."""
        read = {offset_field(array.tensor.name) for array in sweep.arrays}
        return next(each.fills_slots for each in self.saved if each.fills_slots and each.field in read)

    def input_port(self, name: str) -> KernelPort:
        return next(port for port in self.ports if port.port.name == name)
