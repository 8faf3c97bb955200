"""Operators over 200 tensors of mixed sizes against the memory floor. It exits 1 if one misses 1.4.

python benchmarks/lists.py

Sizes are seeded, and even in their logarithm. A figure is modelled time over the floor, in float16. The order of
foreach_norm is 1, like every input of `opgen bench`. Totals of the short tensors have no target: the launch, HBM's peak
and one barrier alone take 1.3 (ascend950: 1.5) times the floor.
"""

import sys
from pathlib import Path

import numpy as np
from published import CHIPS

from opgen import api

TARGET = 1.4
TENSORS = 200
SHORT = "1 to 256K"
ELEMENTWISE = ("foreach_addcdiv_scalar", "foreach_mul_scalar_list")
TOTALS = (Path(__file__).parent / "specs/list_norms.yaml", "foreach_norm")


def sizes_up_to(most: int) -> list[int]:
    return np.exp(np.random.default_rng(0).uniform(0, np.log(most), TENSORS)).astype(int).tolist()


LISTS = {
    "1 to 4M": sizes_up_to(1 << 22),
    "the same, sorted": sorted(sizes_up_to(1 << 22)),
    SHORT: sizes_up_to(1 << 18),
}


def main() -> int:
    print("| Operator | Elements in a tensor |", " | ".join(map(str, CHIPS)), "|\n|" + "---|" * 4)
    missed = False
    for spec in (*ELEMENTWISE, *TOTALS):
        calls = [";".join(map(str, sizes)) for sizes in LISTS.values()]
        by_chip = [api.bench(spec, socs=soc, dtypes="float16", shapes=calls) for soc in CHIPS]
        for label, results in zip(LISTS, zip(*by_chip, strict=True), strict=True):
            ratios = [each.cost.estimate.floor_ratio for each in results]
            print(f"| {results[0].name} | {label} |", " | ".join(f"{ratio:.2f}" for ratio in ratios), "|", flush=True)
            missed |= (spec in ELEMENTWISE or label != SHORT) and max(ratios) > TARGET
    return missed


if __name__ == "__main__":
    sys.exit(main())
