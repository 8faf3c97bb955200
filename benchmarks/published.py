"""The time model's error against the times that the vendor has published.

python benchmarks/published.py

The first table has the samples in asc-devkit's examples/01_simd_cpp_api/05_best_practices. Most constants were fitted
to them, so it shows that their effects are reproduced, not that they carry over. The second has cann-bench's times,
without those that it caps. Of these, only the floor's cases had a part in the fit.

figures/vendor_runs.csv records what `opgen bench --against` gives for ops-nn's own kernels. For the other cases, the
steps are written out here from the kernel's tiling and its counted issue cycles. On ascend910b those were counted in
ops-nn's experimental/, and not in the kernels that were timed.
"""

import csv
import statistics
from collections import defaultdict
from dataclasses import dataclass, fields, replace
from functools import cached_property
from pathlib import Path

from opgen.chips import Soc, find_soc
from opgen.cost.model import Estimate, TensorBytes, estimate
from opgen.dtypes import find_dtype
from opgen.sim import Copies, CoreCounters, Step

FIGURES = Path(__file__).parent / "figures"
CHIPS = (Soc.ASCEND910B, Soc.ASCEND950)
_UNUSED_COUNTERS = ("ub_bytes", "compute_instr", "ub_loads", "ub_stores", "scalar_accesses", "barriers", "core_syncs")
_NO_COPIES = Copies(0, 0, 0, 0, 0, 0, 0)


@dataclass(frozen=True)
class Kernel:
    """A kernel that streams equal shares through queues of `depth` buffers. `cycles` is for 64 elements."""

    soc: Soc
    elements: int
    element_bytes: int
    tile: int
    cores: int
    inputs: int = 1
    outputs: int = 1
    cycles: float = 0
    in_registers: bool = False
    depth: int = 2
    hinted: bool = False
    unaligned: bool = False
    burst_bytes: int | None = None

    @property
    def tensors(self) -> TensorBytes:
        size = self.elements * self.element_bytes
        return TensorBytes(self.inputs * size, self.outputs * size)

    @property
    def estimate(self) -> Estimate:
        return estimate([self.core] * self.cores, self.soc, self.tensors)

    @property
    def model_us(self) -> float:
        return self.estimate.model_us

    @property
    def core(self) -> CoreCounters:
        share = -(-self.elements // self.cores)
        counts = [min(self.tile, share - start) for start in range(0, share, self.tile)]
        steps: list[Step] = []
        for count in counts:
            self._add_tile(steps, count)
        reads, writes = (_total([step.copy for step in steps if step.pipe == pipe]) for pipe in ("MTE2", "MTE3"))
        cycles = self.cycles * share / 64
        return CoreCounters(
            core=0,
            reads=reads,
            writes=writes,
            issue_cycles=cycles,
            register_cycles=cycles * self.in_registers,
            vector_calls=0 if self.in_registers or not cycles else len(counts),
            queue_depth=self.depth,
            steps=tuple(steps),
            **dict.fromkeys(_UNUSED_COUNTERS, 0),
        )

    def _add_tile(self, steps: list[Step], count: int) -> None:
        per_tile = self.inputs + 1 + self.outputs
        compute = len(steps) + self.inputs
        frees_input = compute - self.depth * per_tile

        def add(pipe: str, after: list[int], copy: Copies = _NO_COPIES, cycles: float = 0) -> None:
            split = (0, cycles) if self.in_registers else (cycles, 0)
            steps.append(Step(pipe, tuple(index for index in after if index >= 0), copy, *split))

        for _ in range(self.inputs):
            add("MTE2", [frees_input], self._copy(count, self.hinted))
        add("V", [compute - 1, compute - per_tile, frees_input + self.outputs], cycles=self.cycles * count / 64)
        for _ in range(self.outputs):
            add("MTE3", [compute], self._copy(count, False))

    def _copy(self, count: int, hinted: bool) -> Copies:
        size = count * self.element_bytes
        bursts = -(-size // (self.burst_bytes or size))
        return Copies(size, 1, bursts, size < 16384, bursts * self.unaligned, size * self.unaligned, size * hinted)


def _total(copies: list[Copies]) -> Copies:
    return Copies(*(sum(getattr(each, field.name) for each in copies) for field in fields(Copies)))


@dataclass(frozen=True)
class Effect:
    """One change to one of the vendor's tuning samples, with the published times before and after."""

    name: str
    before: Kernel
    after: Kernel
    before_us: float
    after_us: float

    @property
    def published(self) -> float:
        return self.after_us / self.before_us

    @cached_property
    def modelled(self) -> float:
        return self.after.model_us / self.before.model_us


_ADD_TIMES = {
    Soc.ASCEND910B: {"one core": 6909.6, "small": 306.58, "single": 268.5, "double": 264.02, "hinted": 187.68},
    Soc.ASCEND950: {"one core": 8924.0, "small": 310.49, "single": 251.68, "double": 247.67, "hinted": 182.04},
}
_READ_TIMES = {
    Soc.ASCEND910B: {"aligned": 215.82, "unaligned": 275.3, "tiny": 564.84},
    Soc.ASCEND950: {"aligned": 188.52, "unaligned": 192.07, "tiny": 884.06},
}


def effects(soc: Soc) -> list[Effect]:
    """The samples add two float16 matrices of 8192 x 8192, and read one of 12288 x 12288."""
    tile = 16384 if soc is Soc.ASCEND910B else 21760
    # Its buffers' banks conflict, so that each repeat of 128 elements takes two cycles.
    double = Kernel(soc, 8192**2, 2, tile, soc.cores, inputs=2, cycles=1)
    single = replace(double, depth=1)
    small = replace(single, tile=4096)
    read = Kernel(soc, 12288**2, 2, 65536, soc.cores, outputs=0, burst_bytes=2048)
    add, reads = _ADD_TIMES[soc], _READ_TIMES[soc]
    return [
        Effect("one buffer in place of two", double, single, add["double"], add["single"]),
        Effect("copies of 8 KB", single, small, add["single"], add["small"]),
        Effect("one core", small, replace(small, cores=1), add["small"], add["one core"]),
        Effect("the L2 hint", double, replace(double, hinted=True), add["double"], add["hinted"]),
        Effect("unaligned rows", read, replace(read, unaligned=True), reads["aligned"], reads["unaligned"]),
        Effect("copies of 128 B", read, replace(read, tile=64), reads["aligned"], reads["tiny"]),
    ]


def read_figures(name: str) -> list[dict[str, str]]:
    with (FIGURES / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def errors() -> dict[tuple[Soc, str], list[float]]:
    """Modelled over published time, less 1, by chip and by group of cases."""
    counted = {(row["op"], row["soc"], row["dtype"]): row for row in read_figures("hand_written.csv")}
    found = defaultdict(list)
    for case in read_figures("published_times.csv"):
        counts = counted.get((case["op"], case["soc"], case["dtype"].removeprefix("b")))
        kernel = _vendor_kernel(case, counts)
        group = "the floor's cases" if case["in_floor_fit"] == "yes" else case["op"]
        found[kernel.soc, group].append(kernel.model_us / float(case["published_us"]) - 1)
    return found


def run_errors() -> dict[tuple[Soc, str], list[float]]:
    """The same for the kernels that were simulated, by chip and operator."""
    found = defaultdict(list)
    for run in read_figures("vendor_runs.csv"):
        found[find_soc(run["soc"]), run["op"]].append(float(run["model_us"]) / float(run["published_us"]) - 1)
    return found


def _vendor_kernel(case: dict[str, str], counts: dict[str, str] | None) -> Kernel:
    """Tiled as the vendor's elementwise scheduler does it. Without `counts` it is a maximum: one instruction."""
    soc, size = find_soc(case["soc"]), find_dtype(case["dtype"]).size
    elements = int(case["bytes_written"]) // size
    return Kernel(
        soc,
        elements,
        size,
        tile=int(soc.ub_bytes / (float(counts["ub_bytes_per_element"]) if counts else 6 * size)) // 256 * 256,
        cores=min(soc.cores, -(-elements * size // 4096)),
        inputs=int(case["bytes_read"]) // int(case["bytes_written"]),
        cycles=float(counts["issue_cycles"]) if counts else size / 4,
        in_registers=bool(counts) and counts["in_registers"] == "yes",
    )


def main() -> None:
    print("| Chip | Change | Published time ratio | Modelled |\n|---|---|---|---|")
    for soc in CHIPS:
        for effect in effects(soc):
            print(f"| {soc} | {effect.name} | {effect.published:.2f} | {effect.modelled:.2f} |")
    print("\n| Chip | Cases | Kernel | Count | Mean error | Median, signed | Worst |\n|---|---|---|---|---|---|---|")
    methods = {"simulated": run_errors(), "flat tiles": errors()}
    rows = [(soc, group, method, found) for method in methods for (soc, group), found in methods[method].items()]
    for soc, group, method, found in sorted(rows, key=lambda row: row[0].label):
        mean, median, worst = statistics.mean(map(abs, found)), statistics.median(found), max(found, key=abs)
        print(f"| {soc} | {group} | {method} | {len(found)} | {mean:.0%} | {median:+.0%} | {worst:+.0%} |")


if __name__ == "__main__":
    main()
