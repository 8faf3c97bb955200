"""The constants of the time model, and the published figure behind each.

The samples are those in asc-devkit's examples/01_simd_cpp_api/05_best_practices. benchmarks/published.py has their
times, and cann-bench's.
"""

from dataclasses import dataclass

from opgen.chips import Family, Soc

FULL_SPEED_COPY_BYTES = 16 * 1024
"""From the add sample."""
SHORTEST_BURST_BYTES = 128
"""A shorter run of adjacent bytes takes as long as one of this length. From the published SwiGLU of short rows."""
REGISTER_LOOP_FACTOR = 0.48
"""Cycles for each issue cycle of a register loop, which issues two instructions at a time. From the samples."""
UNFILLED_WAIT_SHARE = 0.5
"""Of the time in which a core's copies wait for its compute, the part that others do not fill. From the add sample."""
SCALAR_ACCESS_CYCLES = 11
"""From the scalar add sample."""
CORE_START_US = 0.005
"""For each core after the first. This one is assumed: the vendor says only that the cost grows with the count."""
BARRIER_US = 1.0
"""From the last core's arrival at a SyncAll until data flows again. The manual gives it no price.

A barrier signals the chip's task scheduler and waits for the answer. The add sample on one core shows such a round
trip: its task lasts 0.47 microseconds longer than its core works. As much again is assumed for the last store before
the barrier and the first load after it, which nothing overlaps.
"""

_MB = 1e6
_TB_PER_SECOND = 1e6
_GB_PER_SECOND = 1e3


@dataclass(frozen=True)
class Hardware:
    """Rates are in bytes, or cycles, per microsecond.

    The launch, the knee and its two rates are a fit to cann-bench's times for sigmoid, maximum and gelu. The read rate
    and the unaligned factor are from the data-copy sample, and the rest from the add and gelu samples.
    """

    part: str
    launch_us: float
    knee_bytes: float
    """Traffic up to here goes at `fast_rate`, since the L2 cache takes the writes, and the rest at `slow_rate`."""
    fast_rate: float
    slow_rate: float
    read_rate: float
    """The peak of HBM, from which each input has to come once."""
    core_rate: float
    """What one core can move, in both directions together."""
    bypass_share: float
    """How much a byte that is read with the L2 hint still counts toward the knee. Published for 403 MB alone."""
    small_copy_exponent: float
    """A byte of a short copy costs (FULL_SPEED_COPY_BYTES / its size) to this power."""
    unaligned_factor: float
    """For a burst that does not start on 512 bytes."""
    clock: float
    call_cycles: float
    """To start one call of the memory API."""
    ub_accesses_per_cycle: float

    def memory_us(self, moved: float, bypassed: float = 0) -> float:
        beyond_knee = max(moved - (1 - self.bypass_share) * bypassed - self.knee_bytes, 0)
        return (moved - beyond_knee) / self.fast_rate + beyond_knee / self.slow_rate

    def floor_us(self, tensor_bytes: float) -> float:
        """The memory floor: a fit to the vendor's times for kernels that hardly compute and set no L2 hint."""
        return self.launch_us + self.memory_us(tensor_bytes)


_BY_FAMILY = {
    Family.MEMORY: Hardware(
        part="Ascend910B2",
        launch_us=3.2,
        knee_bytes=180 * _MB,
        fast_rate=2.26 * _TB_PER_SECOND,
        slow_rate=1.20 * _TB_PER_SECOND,
        read_rate=1.8 * _TB_PER_SECOND,
        core_rate=75 * _GB_PER_SECOND,
        bypass_share=0.26,
        small_copy_exponent=0.19,
        unaligned_factor=1.28,
        clock=1800,
        call_cycles=22,
        ub_accesses_per_cycle=3,
    ),
    Family.REGISTER: Hardware(
        part="Ascend950PR",
        launch_us=2.6,
        knee_bytes=90 * _MB,
        fast_rate=2.39 * _TB_PER_SECOND,
        slow_rate=1.32 * _TB_PER_SECOND,
        read_rate=1.6 * _TB_PER_SECOND,
        core_rate=61 * _GB_PER_SECOND,
        bypass_share=0.19,
        small_copy_exponent=0.30,
        unaligned_factor=1.02,
        clock=1650,
        call_cycles=35,
        ub_accesses_per_cycle=2,
    ),
}


def hardware_of(soc: Soc) -> Hardware:
    """ascend910_93 has no published times of its own, and is modelled as ascend910b."""
    return _BY_FAMILY[soc.family]
