"""What the simulated device counts while a kernel runs. Nothing here is a time."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from typing import Any, Literal, NamedTuple

_UNIT_ELEMENTS = 64
_DIGITS = 4
_NOT_SUMS = ("core", "ub_bytes", "queue_depth")


@dataclass(frozen=True)
class Copies:
    """Traffic between global memory and one core, in one direction.

    A burst is a run of adjacent bytes, and is unaligned unless it starts at a multiple of 512 in its tensor.
    A copy below 16 KB is small.
    """

    bytes: int
    copies: int
    bursts: int
    small_copies: int
    unaligned_bursts: int
    unaligned_bytes: int
    l2_bypass_bytes: int


@dataclass(frozen=True)
class Step:
    """One copy in (MTE2) or out (MTE3), or the vector work (V) between two events.

    It may start once the steps of its core with the indices in `after` have ended; its own pipe's last step is among
    them. `register_cycles` are those of register instructions that can issue in pairs, and `memory_cycles` the rest.
    """

    pipe: Literal["MTE2", "V", "MTE3"]
    after: tuple[int, ...]
    copy: Copies
    memory_cycles: float
    register_cycles: float


@dataclass(frozen=True)
class CoreCounters:
    """Vector work is in whole vectors of 256 bytes. `register_cycles` is the part of `issue_cycles` that pairs up."""

    core: int
    reads: Copies
    writes: Copies
    ub_bytes: int
    compute_instr: float
    issue_cycles: float
    register_cycles: float
    ub_loads: float
    ub_stores: float
    vector_calls: int
    scalar_accesses: int
    barriers: int
    core_syncs: int
    queue_depth: int
    steps: tuple[Step, ...]
    """In program order, and only from a traced run, which may list just the first ones of each phase."""
    extra_ub_cycles: float = 0
    """Of access to UB, beyond one for each of `ub_loads` and `ub_stores`: scattered accesses, masks, single values."""
    phases: tuple["CoreCounters", ...] = ()
    """The work before, between and after the core's calls of SyncAll, if it makes any."""
    workspace_bytes: int = 0
    """The part of `gm_bytes` that goes to or comes from the workspace."""

    @property
    def gm_bytes(self) -> int:
        return self.reads.bytes + self.writes.bytes

    def span(self, duration: Callable[[Step], float]) -> float:
        """When the last step ends, if the pipes overlap as far as the kernel's events let them."""
        ends: list[float] = []
        for step in self.steps:
            ends.append(max((ends[index] for index in step.after), default=0.0) + duration(step))
        return max(ends, default=0.0)


class Totals(NamedTuple):
    """What `opgen run --json` prints of a run."""

    ub_bytes: int
    """The most UB that one core allocated."""
    gm_bytes: int
    """Read plus written by all cores, without the tiling data."""
    compute_instr: float
    """Arithmetic, compare, select, cast, reduce and fill instructions, per 64 elements. A fused one counts 1, and a
    copy within UB 0.
    """
    issue_cycles: float
    """The same at the single-issue rates of the vendor's manual, with 1 for a copy within UB."""
    ub_loads: float
    """Per 64 elements: one for each tensor that a memory call reads, and for each register load. Bit masks count 0."""
    ub_stores: float
    """The same for writes. A result of one value counts 0."""
    copies: int
    """Copies to and from global memory."""
    small_copies: int
    """Those below 16 KB."""
    mean_copy_bytes: float
    """The mean size of all copies."""
    unaligned_bytes: int
    """In runs of bytes that do not start at a multiple of 512 in their tensor."""
    l2_bypass_bytes: int
    """Moved through a tensor with `CACHE_MODE_DISABLE`."""
    balance: float
    """A core's mean `gm_bytes` over the busiest one's."""


def read_counters(text: str) -> tuple[CoreCounters, ...]:
    found = json.loads(text)
    traces = [_Trace(steps) for steps in found.get("traces", ())]
    cores = (_core(fields, traces[fields.pop("trace")]) for fields in found.get("cores", ()))
    return tuple(sorted(cores, key=lambda counters: counters.core))


def summarise(cores: Sequence[CoreCounters], elements: int) -> dict[str, float]:
    """Vector work is given per 64 of `elements`."""
    traffic = [side for core in cores for side in (core.reads, core.writes)]
    gm_bytes = sum(side.bytes for side in traffic)
    copies = sum(side.copies for side in traffic)
    units = elements / _UNIT_ELEMENTS
    return Totals(
        ub_bytes=max((core.ub_bytes for core in cores), default=0),
        gm_bytes=gm_bytes,
        compute_instr=_ratio(sum(core.compute_instr for core in cores), units),
        issue_cycles=_ratio(sum(core.issue_cycles for core in cores), units),
        ub_loads=_ratio(sum(core.ub_loads for core in cores), units),
        ub_stores=_ratio(sum(core.ub_stores for core in cores), units),
        copies=copies,
        small_copies=sum(side.small_copies for side in traffic),
        mean_copy_bytes=_ratio(gm_bytes, copies),
        unaligned_bytes=sum(side.unaligned_bytes for side in traffic),
        l2_bypass_bytes=sum(side.l2_bypass_bytes for side in traffic),
        balance=_ratio(gm_bytes, len(cores) * max((core.gm_bytes for core in cores), default=0)),
    )._asdict()


def _ratio(total: float, divisor: float) -> float:
    return round(total / divisor, _DIGITS) if divisor else 0.0


class _Trace:
    """The steps that several cores have in common. Parts of it that are equal are one object."""

    def __init__(self, listed: list[list[Any]]) -> None:
        self._listed = listed
        self._step = cache(_step)
        self._parts: dict[tuple[int, ...], tuple[Step, ...]] = {}
        self.part = cache(self._part)
        self.steps = self.part(0, len(listed))

    def _part(self, first: int, end: int) -> tuple[Step, ...]:
        steps = tuple(
            self._step(pipe, tuple(index - first for index in after if index >= first), *rest)
            for pipe, after, *rest in self._listed[first:end]
        )
        return self._parts.setdefault(tuple(map(id, steps)), steps)


def _core(fields: dict[str, Any], trace: _Trace) -> CoreCounters:
    """A loop with barriers makes thousands of phases of a few kinds, so equal ones are one object."""
    steps, at_barriers = trace.steps, fields.pop("at_barriers")
    if not at_barriers:
        return _counters(fields, steps)
    borders = [0, *(totals.pop("step_count") for totals in at_barriers), len(steps)]
    totals = [at_barriers[0], *(_gain(before, after) for before, after in pairwise([*at_barriers, fields]))]
    kinds: dict[tuple[Any, ...], CoreCounters] = {}
    phases = []
    for each, span in zip(totals, pairwise(borders), strict=True):
        part = trace.part(*span)
        kind = (id(part), *(tuple(value.values()) if isinstance(value, dict) else value for value in each.values()))
        phases.append(kinds.get(kind) or kinds.setdefault(kind, _counters(each, part)))
    return replace(_counters(fields, steps), phases=tuple(phases))


def _counters(totals: dict[str, Any], steps: tuple[Step, ...]) -> CoreCounters:
    nested: dict[str, Any] = {"reads": Copies(**totals["reads"]), "writes": Copies(**totals["writes"]), "steps": steps}
    return CoreCounters(**totals | nested)


def _gain(before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
    return after | {
        name: _gain(before[name], value) if isinstance(value, dict) else value - before[name]
        for name, value in after.items()
        if name not in _NOT_SUMS
    }


def _step(
    pipe: Literal["MTE2", "V", "MTE3"], after: tuple[int, ...], memory_cycles: float, register_cycles: float, *copy: int
) -> Step:
    return Step(pipe, after, Copies(*copy), memory_cycles, register_cycles)
