"""The generated kernels against ops-nn's hand-written ones and the memory floor. It exits 1 if a target is missed.

python benchmarks/kernels.py [counts] [floor] [transfers]

Counts are from the simulator and times from the model, so the results are the same on any machine.

Issue cycles are for 64 output elements. The generated figure is a whole run's, set-up included. The hand-written one is
the steady state, model-counted from the source that figures/hand_written.csv names. A pair whose kernels differ in
accuracy is left out of the totals.
"""

import statistics
import sys
from collections.abc import Callable, Iterator

from published import CHIPS, read_figures

from opgen import api
from opgen.chips import Soc
from opgen.cost.hardware import hardware_of
from opgen.dtypes import DType
from opgen.lower import lower
from opgen.lower.program import Body
from opgen.resources import bundled_spec, bundled_specs
from opgen.space import analyze
from opgen.space.operator import Operator
from opgen.spec import load_spec

REFERENCE_OPERATORS = ("relu6", "hard_shrink", "softsign", "softplus_v2_grad", "softmax_grad_ext")
DTYPES = (DType.FLOAT16, DType.FLOAT32)
MOST_CYCLES, MOST_BYTES, MOST_MEAN = 1.03, 1.01, 0.80
FLOOR_LIMITS = {Soc.ASCEND910B: 1.25, Soc.ASCEND950: 1.05}
# A default that picks a cheaper variant would not be the hand-written kernel's job.
ATTRS = {"leaky_relu": {"negative_slope": 0.01}, "swish": {"scale": 1.702}}

Misses = Iterator[str]


def bundled(name: str) -> Operator:
    return analyze(load_spec(bundled_spec(name)))


def bench(name: str, **options: object) -> list[api.Benchmark]:
    return api.bench(bundled_spec(name), attrs=ATTRS.get(name), **options)


def counts() -> Misses:
    """Issue cycles, generated / hand-written, for outputs of [1024, 4096]. † marks a kernel of another accuracy."""
    print("| Operator |", " | ".join(f"{soc} {dtype}" for soc in CHIPS for dtype in DTYPES), "|\n|" + "---|" * 5)
    hand_written = {(row["op"], row["soc"], row["dtype"]): row for row in read_figures("hand_written.csv")}
    cycle_ratios, byte_ratios = [], []
    for name in dict.fromkeys(name for name, _, _ in hand_written):
        is_split = any(access.whole for access in bundled(name).inputs.values())
        cells = []
        for result in bench(name, socs=CHIPS, dtypes=DTYPES, shape=(1024, 8192 if is_split else 4096)):
            own, other = result.cost.counters, hand_written.get((name, result.soc.label, result.dtype.label))
            cells.append(f"{round(own['issue_cycles'], 1):g} / {_cycles_text(other)}")
            if other and other["same_accuracy"] == "yes":
                cycle_ratios.append(cycles := own["issue_cycles"] / float(other["issue_cycles"]))
                byte_ratios.append(moved := own["gm_bytes"] / (1024 * 4096 * float(other["gm_bytes_per_element"])))
                if cycles > MOST_CYCLES or moved > MOST_BYTES:
                    yield f"{name}, {result.soc} {result.dtype}: {cycles:.3f} of the cycles, {moved:.3f} of the bytes"
        print(f"| {name} |", " | ".join(cells), "|", flush=True)
    mean = statistics.geometric_mean(cycle_ratios)
    print(f"\n{len(cycle_ratios)} kernels; issue cycles: geometric mean {mean:.3f}, worst {max(cycle_ratios):.3f}")
    print(f"bytes of global memory: worst {max(byte_ratios):.3f}\n")
    if mean > MOST_MEAN:
        yield f"the geometric mean is {mean:.3f}"


def _cycles_text(row: dict[str, str] | None) -> str:
    return row["issue_cycles"] + " †" * (row["same_accuracy"] == "no") if row else "-"


def floor() -> Misses:
    """Modelled time over the memory floor at [4096, 4096]. In brackets: what it would be without the L2 hint."""
    dtypes = (DType.FLOAT16, DType.BFLOAT16, DType.FLOAT32)
    print("| Operator |", " | ".join(f"{soc} {dtype}" for soc in CHIPS for dtype in dtypes), "|\n|" + "---|" * 7)
    for name in REFERENCE_OPERATORS:
        cells = []
        for result in bench(name, socs=CHIPS, dtypes=dtypes, shape=(4096, 4096)):
            estimate, soc = result.cost.estimate, result.soc
            unhinted = (estimate.model_us + estimate.hint_saves_us) / estimate.floor_us
            cells.append(f"{estimate.floor_ratio:.2f}" + f" ({unhinted:.2f})" * (estimate.hint_saves_us > 0))
            if estimate.floor_ratio > FLOOR_LIMITS[soc] and (soc is Soc.ASCEND950 or _fits_budget(result)):
                yield f"{name}, {soc} {result.dtype}: {estimate.floor_ratio:.3f} of the floor"
        print(f"| {name} |", " | ".join(cells), "|", flush=True)
    print()


def _fits_budget(result: api.Benchmark) -> bool:
    """Whether the kernel could be memory-bound at HBM's bandwidth."""
    hardware = hardware_of(result.soc)
    vector_us = result.cost.total_cycles / (result.soc.cores * hardware.clock)
    return vector_us <= result.cost.tensors.total / hardware.read_rate


def transfers() -> Misses:
    """On ascend950, each loop of an elementwise, broadcast or split kernel loads and stores each array once."""
    operators = [bundled(name) for name in bundled_specs()]
    checked = [each for each in operators if not each.reduced_axes and Soc.ASCEND950 in each.spec.socs]
    for operator in checked:
        for (family, signature, variant), program in lower(operator).sweeps[0].programs.items():
            if family is Soc.ASCEND950.family and not _moves_each_array_once(program.stages[0].tile):
                yield f"{operator.spec.name}, {signature.main}, variant {variant}: an array is moved twice"
    print(f"{len(checked)} operators checked for one load per input and one store per output\n")


def _moves_each_array_once(body: Body) -> bool:
    """The two words of an int64 are two steps of the program, and one load in the kernel."""
    loads = [(each.operands[0].slot, each.detail.word) for each in body.loop if each.op == "load"]
    moves = loads + [(each.result.slot, 0) for each in body.loop if each.op == "store"]
    return len(moves) == len(set(moves))


TABLES: dict[str, Callable[[], Misses]] = {"counts": counts, "floor": floor, "transfers": transfers}


def main(names: list[str]) -> int:
    if not set(names) <= set(TABLES):
        print(__doc__, file=sys.stderr)
        return 2
    misses = [miss for name in names or TABLES for miss in TABLES[name]()]
    for miss in misses:
        print(f"missed: {miss}")
    return bool(misses)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
