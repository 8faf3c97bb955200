"""The generated kernels against ops-nn's hand-written ones and the memory floor. It exits 1 if a target is missed.

python benchmarks/kernels.py [counts] [floor] [transfers]

Counts are from the simulator and times from the model, so the results are the same on any machine.
"""

import statistics
import sys
from collections.abc import Callable, Iterator
from itertools import groupby

from published import CHIPS, read_figures

from opgen import api
from opgen.check.cost.hardware import hardware_of
from opgen.chips import Soc
from opgen.dtypes import DType
from opgen.formula import analyze
from opgen.formula.operator import Extent, Operator, Pattern
from opgen.lower import lower
from opgen.lower.program import Body
from opgen.lower.streams import Scope
from opgen.resources import BUNDLED_SPECS
from opgen.spec import load_spec

REFERENCE_OPERATORS = ("relu6", "hard_shrink", "softsign", "softplus_v2_grad", "softmax_grad_ext")
SHORT_ROWS = (("softmax_v2", (1000003, 2)), ("swi_glu", (363, 367, 14)))
DTYPES = (DType.FLOAT16, DType.FLOAT32)
MOST_CYCLES, MOST_BYTES, MOST_MEAN = 1.03, 1.01, 0.80
FLOOR_LIMITS = {Soc.ASCEND910B: 1.25, Soc.ASCEND950: 1.05}
SHORT_ROW_LIMIT = 2.0
# A default that picks a cheaper variant would not be the hand-written kernel's job.
ATTRS = {"leaky_relu": {"negative_slope": 0.01}, "swish": {"scale": 1.702}}

Misses = Iterator[str]


def bundled(name: str) -> Operator:
    return analyze(load_spec(BUNDLED_SPECS / f"{name}.yaml"))


def bench(name: str, **options: object) -> list[api.Benchmark]:
    return api.bench(BUNDLED_SPECS / f"{name}.yaml", attrs=ATTRS.get(name), **options)


def counts() -> Misses:
    """Issue cycles and bytes of global memory for outputs of [1024, 4096]."""
    columns = [(soc.label, dtype.label) for soc in CHIPS for dtype in DTYPES]
    print("| Operator |", " | ".join(" ".join(column) for column in columns), "|\n|" + "---|" * 5)
    ratios = []
    for name, rows in groupby(read_figures("hand_written.csv"), lambda row: row["op"]):
        is_split = Extent.DOUBLE in bundled(name).input_extents.values()
        results = bench(name, socs=CHIPS, dtypes=DTYPES, shape=(1024, 8192 if is_split else 4096))
        counted = {(each.soc.label, each.dtype.label): each.cost.counters for each in results}
        cells = {column: f"{round(counted[column]['issue_cycles'], 2):g} / -" for column in columns}
        for row in rows:
            column = row["soc"], row["dtype"]
            cells[column] = (
                cells[column].removesuffix("-") + row["issue_cycles"] + " †" * (row["same_accuracy"] == "no")
            )
            if row["same_accuracy"] == "no":
                continue
            ratios.append(counted[column]["issue_cycles"] / float(row["issue_cycles"]))
            byte_ratio = counted[column]["gm_bytes"] / (1024 * 4096 * float(row["gm_bytes_per_element"]))
            if ratios[-1] > MOST_CYCLES or byte_ratio > MOST_BYTES:
                yield f"{name}, {' '.join(column)}: {ratios[-1]:.3f} of the cycles, {byte_ratio:.3f} of the bytes"
        print(f"| {name} |", " | ".join(cells.values()), "|", flush=True)
    mean = statistics.geometric_mean(ratios)
    print(f"\n{len(ratios)} kernels: geometric mean {mean:.3f}, worst {max(ratios):.3f}\n")
    if mean > MOST_MEAN:
        yield f"the geometric mean is {mean:.3f}"


def floor() -> Misses:
    """Modelled time over the memory floor. In brackets: what it would be without the L2 hint."""
    print("| Operator | Shape | Chip | float16 | bfloat16 | float32 |\n|" + "---|" * 6)
    calls = [(name, (4096, 4096), soc, FLOOR_LIMITS[soc]) for name in REFERENCE_OPERATORS for soc in CHIPS]
    calls += [(name, shape, Soc.ASCEND950, SHORT_ROW_LIMIT) for name, shape in SHORT_ROWS]
    for name, shape, soc, limit in calls:
        cells = []
        for result in bench(name, socs=soc, dtypes=("float16", "bfloat16", "float32"), shape=shape):
            estimate = result.cost.estimate
            unhinted = (estimate.model_us + estimate.hint_saves_us) / estimate.floor_us
            cells.append(f"{estimate.floor_ratio:.2f}" + f" ({unhinted:.2f})" * (estimate.hint_saves_us > 0))
            if estimate.floor_ratio > limit and (soc is Soc.ASCEND950 or _fits_budget(result)):
                yield f"{name}, {soc} {result.dtype}: {estimate.floor_ratio:.3f} of the floor"
        print(f"| {name} | {list(shape)} | {soc} |", " | ".join(cells), "|", flush=True)
    print()


def _fits_budget(result: api.Benchmark) -> bool:
    """Whether the kernel could be memory-bound at HBM's bandwidth."""
    hardware = hardware_of(result.soc)
    vector_us = result.cost.total_cycles / (result.soc.cores * hardware.clock)
    return vector_us <= result.cost.tensors.total / hardware.read_rate


def transfers() -> Misses:
    """On ascend950, each loop of an elementwise, broadcast or split kernel loads and stores each array once."""
    operators = [bundled(file.stem) for file in sorted(BUNDLED_SPECS.glob("*.yaml"))]
    checked = [each for each in operators if each.pattern is not Pattern.REDUCE and Soc.ASCEND950 in each.spec.socs]
    for operator in checked:
        for (family, signature, variant), program in lower(operator).programs.items():
            if family is Soc.ASCEND950.family and not _moves_each_array_once(program.stages[0].tile):
                yield f"{operator.spec.name}, {signature.main}, variant {variant}: an array is moved twice"
    print(f"{len(checked)} operators checked for one load per input and one store per output\n")


def _moves_each_array_once(body: Body) -> bool:
    moves = [each for each in body.loop if each.op in ("load", "store")]
    return len(moves) == sum(stream.scope is Scope.TILE for stream in body.streams)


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
