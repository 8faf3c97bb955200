"""A model of a kernel's time on a card, from what the simulator counted and traced.

Workspace is assumed to cost as much as the tensors, since it is ordinary global memory behind the same L2.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import takewhile, zip_longest
from operator import attrgetter

from opgen.chips import Soc
from opgen.cost import hardware as constants
from opgen.cost.hardware import Hardware, hardware_of
from opgen.cost.timeline import finish_time
from opgen.sim.counters import Copies, CoreCounters, Step


class Part(StrEnum):
    """What the modelled time is made of."""

    LAUNCH = "launch"
    MEMORY = "memory"
    HBM_READS = "HBM reads"
    WORKSPACE = "workspace"
    EXTRA_TRAFFIC = "extra traffic"
    SMALL_COPIES = "small copies"
    MISALIGNMENT = "misalignment"
    COMPUTE = "compute"
    IDLE_CORES = "idle cores"
    MISSING_OVERLAP = "missing overlap"
    SCALAR_ACCESSES = "scalar accesses"
    BARRIERS = "barriers"


@dataclass(frozen=True)
class TensorBytes:
    """The sizes of a call's inputs and outputs, each counted once."""

    inputs: int
    outputs: int

    @property
    def total(self) -> int:
        return self.inputs + self.outputs


@dataclass(frozen=True)
class Estimate:
    """Times in microseconds, all modelled.

    Each of `parts` is what that cause adds to those before it, so compute that the copies hide adds nothing.
    Compute is that of an even spread over all of the chip's cores, and what a worse spread adds is due to idle cores.
    """

    parts: dict[Part, float]
    floor_us: float
    vector_us: float
    """How long the busiest vector unit works, hidden or not."""
    hint_saves_us: float
    """What the L2 hint takes off the memory time. Nothing else brings a kernel below the floor."""
    read_floor_us: float = 0
    """The launch, and the inputs at HBM's peak. The floor counts on writes staying in L2, so this may be above it."""

    @property
    def model_us(self) -> float:
        return sum(self.parts.values())

    @property
    def floor_ratio(self) -> float:
        return self.model_us / self.floor_us

    @property
    def bottleneck(self) -> Part:
        """The launch if it is most of the time, and else the largest other part."""
        if self.parts[Part.LAUNCH] > self.model_us / 2:
            return Part.LAUNCH
        running = {part: time for part, time in self.parts.items() if part is not Part.LAUNCH}
        if running[Part.COMPUTE] > 0:
            # It hides the copies, and so would take their time too.
            running[Part.COMPUTE] += sum(running[part] for part in takewhile(Part.COMPUTE.__ne__, running))
        return max(running, key=running.__getitem__)


def estimate(cores: Sequence[CoreCounters], soc: Soc, tensors: TensorBytes) -> Estimate:
    """Without a trace, a core's copies and compute overlap fully if a queue has two buffers, and else not at all."""
    hardware = hardware_of(soc)
    phases = _phase_models(cores, hardware)
    models = [core for phase in phases for core in phase]
    traffic = sum(core.gm_bytes for core in cores)
    # Only an input's first read can gain from the hint.
    bypassed = min(sum(core.reads.l2_bypass_bytes for core in cores), tensors.inputs)

    def memory_us(moved: int, hinted: int = bypassed) -> float:
        return max(hardware.memory_us(moved, hinted), tensors.inputs / hardware.read_rate)

    # Leaving bytes out earns nothing: the tensors' own size is the least that is charged.
    traffic_us = memory_us(max(traffic, tensors.total))
    byte_us = traffic_us / max(traffic, 1)
    # At a barrier the cores wait for the slowest, so the phases' times add up.
    times_of = {phase: _slowest_core(phase, byte_us, soc) for phase in set(phases)}
    times = [times_of[phase] for phase in phases]
    vector_us = sum(max((core.vector_us for core in phase), default=0.0) for phase in phases)
    reached = {
        Part.MEMORY: hardware.memory_us(tensors.total, bypassed),
        Part.HBM_READS: memory_us(tensors.total),
        Part.WORKSPACE: min(memory_us(tensors.total + sum(core.workspace_bytes for core in cores)), traffic_us),
        Part.EXTRA_TRAFFIC: traffic_us,
        Part.SMALL_COPIES: byte_us * sum(core.aligned_load for core in models),
        Part.MISALIGNMENT: byte_us * sum(core.load for core in models),
        **{part: sum(phase[part] for phase in times) for part in times[0]},
    }
    launch_us = hardware.launch_us + constants.CORE_START_US * max(len(cores) - 1, 0)
    hint_saves_us = memory_us(max(traffic, tensors.total), hinted=0) - traffic_us
    parts = {Part.LAUNCH: launch_us, **_increments(reached), Part.BARRIERS: constants.BARRIER_US * (len(phases) - 1)}
    read_floor_us = hardware.launch_us + tensors.inputs / hardware.read_rate
    return Estimate(parts, hardware.floor_us(tensors.total), vector_us, hint_saves_us, read_floor_us)


def _phase_models(cores: Sequence[CoreCounters], hardware: Hardware) -> list[tuple["_Core", ...]]:
    """What the cores do before, between and after their barriers. A phase that recurs is modelled once."""
    phases = [[core for core in phase if core] for phase in zip_longest(*(core.phases or (core,) for core in cores))]
    kinds = [tuple(map(id, phase)) for phase in phases]
    models = {kind: _core_models(phase, hardware) for kind, phase in dict(zip(kinds, phases, strict=True)).items()}
    return [models[kind] for kind in kinds] or [()]


def _slowest_core(models: Sequence["_Core"], byte_us: float, soc: Soc) -> dict[Part, float]:
    """When a phase ends, as each cause is added to those before it."""
    load = sum(core.load for core in models)
    heaviest = max((core.load for core in models), default=0.0)
    # The cores share the bandwidth so that the busiest ends with the traffic, if its own link lets it.
    link_byte_us = max(byte_us * load / max(heaviest, 1), 1 / hardware_of(soc).core_rate)
    spans = {core: core.span_us(link_byte_us) for core in set(models)}
    return {
        Part.COMPUTE: max(byte_us * load, sum(core.vector_us for core in models) / max(soc.cores, len(models))),
        Part.IDLE_CORES: max([link_byte_us * heaviest, *(core.vector_us for core in models)]),
        Part.MISSING_OVERLAP: max(spans.values(), default=0.0),
        Part.SCALAR_ACCESSES: max((span + core.scalar_us for core, span in spans.items()), default=0.0),
    }


def _core_models(cores: Sequence[CoreCounters], hardware: Hardware) -> tuple["_Core", ...]:
    """Cores that did the same work share one model, so that their steps are played once."""
    kinds = [replace(core, core=0, steps=(), phases=()) for core in cores]
    models = {kind: _Core(core, hardware) for kind, core in dict(zip(kinds, cores, strict=True)).items()}
    return tuple(models[kind] for kind in kinds)


def _increments(reached: dict[Part, float]) -> dict[Part, float]:
    increments, so_far = {}, 0.0
    for part, time in reached.items():
        # Sums of the same terms in another order differ in their last bits.
        increments[part] = time - so_far if time > so_far * (1 + 1e-9) else 0.0
        so_far = max(time, so_far)
    return increments


class _Core:
    """A load is a number of bytes in large, aligned copies that would take as long as the real ones."""

    def __init__(self, counters: CoreCounters, hardware: Hardware) -> None:
        self._counters = counters
        self._hardware = hardware
        traced = [step.copy for step in counters.steps]
        self._loads = [self._load(each) for each in traced]
        # The scalar unit's accesses to global memory are in no step, and a long trace is cut short.
        rest = [_untraced(counters.reads, counters.steps, "MTE2"), _untraced(counters.writes, counters.steps, "MTE3")]
        self._is_cut_short = any(each.copies for each in rest)
        self.load = sum(self._loads) + sum(map(self._load, rest))
        self.aligned_load = sum(_aligned_load(each, hardware) for each in (*traced, *rest))
        self.vector_us = self._vector_cycles() / hardware.clock
        self.scalar_us = counters.scalar_accesses * constants.SCALAR_ACCESS_CYCLES / hardware.clock

    def span_us(self, byte_us: float) -> float:
        """Cores drift out of step, so that some of the bandwidth that one leaves unused goes to the others."""
        overlapped = max(self.load * byte_us, self.vector_us)
        waiting = self._played_us(byte_us) - overlapped
        alone = self._played_us(1 / self._hardware.core_rate)
        return max(overlapped + constants.UNFILLED_WAIT_SHARE * waiting, alone)

    def _played_us(self, byte_us: float) -> float:
        steps = self._counters.steps
        if not steps:
            copy_us = self.load * byte_us
            return max(copy_us, self.vector_us) if self._counters.queue_depth > 1 else copy_us + self.vector_us
        # Calls and UB accesses are counted for the core as a whole, so each step gets its share of them.
        cycle_us = self.vector_us / (self._issue_cycles or 1)
        durations = [load * byte_us + _cycles(step) * cycle_us for step, load in zip(steps, self._loads, strict=True)]
        played_us = finish_time(steps, durations)
        if not self._is_cut_short:
            return played_us
        overlapped_us = max(sum(self._loads) * byte_us, sum(map(_cycles, steps)) * cycle_us)
        return max(self.load * byte_us, self.vector_us) * (played_us / overlapped_us if overlapped_us else 1)

    @property
    def _issue_cycles(self) -> float:
        return self._counters.issue_cycles - (1 - constants.REGISTER_LOOP_FACTOR) * self._counters.register_cycles

    def _load(self, copies: Copies) -> float:
        unaligned_share = copies.unaligned_bytes / max(copies.bytes, 1)
        return _aligned_load(copies, self._hardware) * (1 + unaligned_share * (self._hardware.unaligned_factor - 1))

    def _vector_cycles(self) -> float:
        counters = self._counters
        accesses = counters.ub_loads + counters.ub_stores + counters.extra_ub_cycles
        access = accesses / self._hardware.ub_accesses_per_cycle
        return max(self._issue_cycles, access) + counters.vector_calls * self._hardware.call_cycles


def _untraced(total: Copies, steps: Sequence[Step], pipe: str) -> Copies:
    traced = [step.copy for step in steps if step.pipe == pipe]
    return Copies(**{name: whole - sum(map(attrgetter(name), traced)) for name, whole in vars(total).items()})


def _aligned_load(copies: Copies, hardware: Hardware) -> float:
    moved = max(copies.bytes, copies.bursts * constants.SHORTEST_BURST_BYTES)
    if not moved or not copies.copies:
        return moved
    shortfall = max(constants.FULL_SPEED_COPY_BYTES / (moved / copies.copies), 1)
    return float(moved * shortfall**hardware.small_copy_exponent)


def _cycles(step: Step) -> float:
    return step.memory_cycles + constants.REGISTER_LOOP_FACTOR * step.register_cycles
