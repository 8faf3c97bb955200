"""Measures the maths library against mpmath and prints each function's error. It exits 1 on a miss.

python benchmarks/accuracy.py [MILLIONS_OF_INPUTS [FUNCTION...]]

The float32 columns are a seeded sample, and no proof. 910B and 950 are generated kernels on the simulator, whose
instructions round almost correctly. The worst device runs the same steps in NumPy, with each exp, log, sqrt and
division rounded up and down in every combination. The 16-bit columns take every finite input, on the worse chip.
Results under the flush rule are left out. Cycles are issue cycles for 64 elements on each chip, casts included.
"""

import sys
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.formulas import operator_for
from support.functions import NAMES, Errors, allowed_ulps, float32_inputs, library_operator
from support.interpreter import Primitives
from support.kernels import BACKENDS, write_operator

from opgen.check.values import every_value
from opgen.dtypes import DType
from opgen.emit import GRAPH_MODE
from opgen.oracle.accuracy import FLUSHED_RESULT, SMALLEST_NORMAL, ulp
from opgen.sim import SimulatedOperator, open_operator

NARROW = (DType.FLOAT16, DType.BFLOAT16)
POWERS = (-2.5, 1 / 3, 1.5, 20.0)


def print_row(*cells: object) -> None:
    print("| " + " | ".join(f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in cells) + " |")


def simulated_ulps(chips: list[SimulatedOperator], name: str, errors: Errors, x: np.ndarray) -> list[float]:
    return [errors.worst_ulps(chip.run({"x": x}, {"function": name}).outputs["y"]) for chip in chips]


def worst_device_ulps(name: str, errors: Errors, x: np.ndarray) -> float:
    programs = (Primitives(operator_for(f"y = {name}(x)"), fused) for fused in (False, True))
    return max(errors.worst_ulps(found) for program in programs for found in program.every_rounding({"x": x}))


def issue_cycles(chips: list[SimulatedOperator], name: str, dtype: DType) -> str:
    x = np.full(2**22, 0.5, dtype.numpy)
    return ", ".join(f"{chip.run({'x': x}, {'function': name}).counters['issue_cycles']:.0f}" for chip in chips)


def functions(chips: list[SimulatedOperator], x: np.ndarray) -> Iterator[bool]:
    print_row("Function", "Bound", "910B", "950", "Worst device", *NARROW, "Cycles, float32", "Cycles, 16 bits")
    for name in sys.argv[2:] or NAMES:
        errors = Errors(name, x)
        wide = [*simulated_ulps(chips, name, errors, x), worst_device_ulps(name, errors, x)]
        narrow = [max(simulated_ulps(chips, name, Errors(name, every_value(d), d), every_value(d))) for d in NARROW]
        cycles = (issue_cycles(chips, name, dtype) for dtype in (DType.FLOAT32, DType.FLOAT16))
        print_row(f"`{name}`", allowed_ulps(name), *wide, *narrow, *cycles)
        yield max(wide) <= allowed_ulps(name) and max(narrow) <= 1


def powers(chips: list[SimulatedOperator], x: np.ndarray) -> Iterator[bool]:
    """Against float64's pow, which is within a millionth of a float32 ulp."""
    print_row("Exponent", "Results from 0.1 to 10", "All results", "Share of the bound")
    for exponent in POWERS:
        expected = np.power(x.astype(np.float64), float(np.float32(exponent)))
        counted = (np.abs(x) >= SMALLEST_NORMAL) & (expected >= FLUSHED_RESULT) & (expected < 2.0**127)
        found = [chip.run({"x": x}, {"function": "pow", "exponent": exponent}).outputs["y"] for chip in chips]
        errors = (np.abs(np.array(found) - expected) / ulp(expected)).max(axis=0)[counted]
        logarithm = np.abs(np.log(expected[counted]))
        share = float((errors / (4 + np.maximum(3 * logarithm, min(abs(exponent), 16)))).max())
        print_row(f"{exponent:.3g}", float(errors[logarithm <= np.log(10)].max()), float(errors.max()), share)
        yield share <= 1


def main() -> int:
    x = float32_inputs(int(float(sys.argv[1]) * 2**20) if sys.argv[1:] else 2**22)
    with TemporaryDirectory() as folder, ExitStack() as stack, np.errstate(all="ignore"):
        directory = write_operator(library_operator(), Path(folder), GRAPH_MODE)
        chips = [stack.enter_context(open_operator(directory, soc)) for soc in BACKENDS]
        return 0 if all([*functions(chips, x), *powers(chips, x)]) else 1


if __name__ == "__main__":
    sys.exit(main())
