"""Times the commands as a user runs them, against their budgets. Run it on a quiet machine; it exits 1 on a miss.

python benchmarks/commands.py [new] [test] [run] [check] [formula]
"""

import os
import platform
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from opgen.resources import BUNDLED_SPECS
from opgen.spec import load_spec

REPEATS = 5
ELEMENTS = 16 * 2**20


@dataclass(frozen=True)
class Cost:
    """`megabytes` is the peak of the largest process."""

    seconds: float
    megabytes: float


@dataclass(frozen=True)
class Line:
    what: str
    value: float
    unit: str
    budget: float | None = None

    @property
    def missed(self) -> bool:
        return self.budget is not None and self.value > self.budget

    def __str__(self) -> str:
        budget = "" if self.budget is None else f"{self.budget:.4g} {self.unit}" + (", MISSED" if self.missed else "")
        return f"| {self.what} | {self.value:.3g} {self.unit} | {budget} |"


def opgen(folder: Path, *arguments: str) -> Cost:
    """Each benchmark has a folder of its own, and in it a simulator cache that starts empty."""
    environment = os.environ | {"OPGEN_CACHE": str(folder / "cache")}
    with (folder / "log").open("w") as log:
        start = time.perf_counter()
        command = [sys.executable, "-m", "opgen", *arguments]
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    if status:
        sys.exit(f"opgen {' '.join(arguments)} failed:\n{(folder / 'log').read_text()}")
    return Cost(seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6)


def median_seconds(folder: Path, *arguments: str) -> float:
    return statistics.median(opgen(folder, *arguments).seconds for _ in range(REPEATS))


def new(folder: Path) -> Iterator[Line]:
    times = []
    for repeat in range(REPEATS):
        (folder / str(repeat)).mkdir()
        times.append(opgen(folder / str(repeat), "new", "relu6").seconds)
    yield Line("`new relu6`", statistics.median(times), "s", 1)


def test(folder: Path) -> Iterator[Line]:
    yield Line("`test relu6`, empty cache", opgen(folder, "test", "relu6").seconds, "s", 60)
    yield Line("`test relu6`, cached", median_seconds(folder, "test", "relu6"), "s", 10)


def run(folder: Path) -> Iterator[Line]:
    # In a process of its own, since a child's peak memory starts at its parent's.
    make = f"import numpy as np; np.save('x.npy', np.linspace(-9, 9, {ELEMENTS}, dtype='f4'))"
    subprocess.run([sys.executable, "-c", make], cwd=folder, check=True)
    tensor_megabytes = 2 * 4 * ELEMENTS / 1e6
    for soc in ("ascend910b", "ascend950"):
        call = ("run", "relu6", "--soc", soc, "--out", "out")
        opgen(folder, *call, "x=[1.0]")
        cost = opgen(folder, *call, "x=x.npy")
        yield Line(f"`run relu6` on 16 M float32, {soc}, cached build", cost.seconds, "s", 10)
        yield Line("its peak memory", cost.megabytes, "MB", 3 * tensor_megabytes + 200)


def check(folder: Path) -> Iterator[Line]:
    """The bundled specs in turn, under new names."""
    specs = [load_spec(path) for path in sorted(BUNDLED_SPECS.glob("*.yaml"))]
    (folder / "specs").mkdir()
    for number in range(100):
        spec = specs[number % len(specs)]
        lines = [line for line in spec.source.splitlines() if not line.startswith(("op:", "name:"))]
        text = "\n".join([f"op: {spec.op}Copy{number}", *lines, ""])
        (folder / "specs" / f"copy{number}.yaml").write_text(text, encoding="utf-8")
    yield Line("`gen` on 100 specs", opgen(folder, "gen").seconds, "s")
    yield Line("`gen --check` on 100 specs", opgen(folder, "gen", "--check").seconds, "s", 20)


def formula(folder: Path) -> Iterator[Line]:
    """Time is linear if the second half of the longest formula costs no more than the first."""
    longest = max(len(load_spec(path).formula.text) for path in BUNDLED_SPECS.glob("*.yaml"))
    unit = max(longest, 500)
    seconds = {}
    for factor in (0, 1, 5, 10):
        lines = ["t0 = x"]
        while sum(map(len, lines)) < factor * unit:
            step = len(lines)
            lines.append(f"t{step} = max(t{step - 1} * 0.{step}1 + x, -{step})")
        body = "".join(f"  {line}\n" for line in [*lines, f"y = t{len(lines) - 1}"])
        header = "op: Chain\ndtypes: [float16, bfloat16, float32]\ninputs: [x]\noutputs: [y]\nformula: |\n"
        (folder / "chain.yaml").write_text(header + body)
        seconds[factor] = median_seconds(folder, "gen", "chain.yaml")
        yield Line(f"`gen` on a formula of {len(lines) + 1} lines, {len(body)} characters", seconds[factor], "s")
    halves = (seconds[10] - seconds[5]) / max(seconds[5] - seconds[0], 0.01)
    yield Line("time of its second half over its first (1 is linear, 3 quadratic)", halves, "x", 1.5)


BENCHMARKS: dict[str, Callable[[Path], Iterator[Line]]] = {
    one.__name__: one for one in (new, test, run, check, formula)
}


def main(names: list[str]) -> int:
    if not set(names) <= BENCHMARKS.keys():
        sys.exit(__doc__)
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    print("| Command | Measured | Budget |\n|---|---|---|")
    missed = False
    for name in names or BENCHMARKS:
        with TemporaryDirectory(prefix="opgen-benchmark-") as folder:
            for line in BENCHMARKS[name](Path(folder)):
                print(line, flush=True)
                missed |= line.missed
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
