"""Times the commands as a user runs them, against their budgets. Run it on a quiet machine; it exits 1 on a miss.

python benchmarks/commands.py [start] [new] [test] [run] [bench] [check] [formula]
"""

import os
import platform
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import astuple, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from opgen.resources import bundled_specs
from opgen.spec import load_spec

REPEATS = 5
ELEMENTS = 16 * 2**20


@dataclass(frozen=True)
class Cost:
    """`cpu_seconds` covers all of the command's processes, and `megabytes` is the peak of the largest."""

    seconds: float
    cpu_seconds: float
    megabytes: float


@dataclass(frozen=True)
class Line:
    what: str
    value: float
    unit: str
    budget: float | None = None
    cpu_seconds: float | None = None

    @property
    def missed(self) -> bool:
        return self.budget is not None and self.value > self.budget

    def __str__(self) -> str:
        budget = "" if self.budget is None else f"{self.budget:.4g} {self.unit}" + (", MISSED" if self.missed else "")
        cpu = "" if self.cpu_seconds is None else f"{self.cpu_seconds:.3g} s"
        return f"| {self.what} | {self.value:.3g} {self.unit} | {cpu} | {budget} |"


def timing(what: str, cost: Cost, budget: float | None = None) -> Line:
    return Line(what, cost.seconds, "s", budget, cost.cpu_seconds)


def opgen(folder: Path, *arguments: str) -> Cost:
    """Each benchmark has a folder of its own. In it are the caches of builds and of templates, which start empty."""
    environment = os.environ | {"OPGEN_CACHE": str(folder / "cache"), "TMPDIR": str(folder)}
    # An installed opgen has its bytecode; so that a checkout does too, it is written outside the sources.
    environment |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder.parent / "bytecode")}
    with (folder / "log").open("w") as log:
        start = time.perf_counter()
        command = [sys.executable, "-m", "opgen", *arguments]
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    if status:
        sys.exit(f"opgen {' '.join(arguments)} failed:\n{(folder / 'log').read_text()}")
    megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    return Cost(seconds, usage.ru_utime + usage.ru_stime, megabytes)


def median(costs: Iterable[Cost]) -> Cost:
    return Cost(*map(statistics.median, zip(*map(astuple, costs), strict=True)))


def repeated(folder: Path, *arguments: str) -> Cost:
    return median(opgen(folder, *arguments) for _ in range(REPEATS))


def start(folder: Path) -> Iterator[Line]:
    yield timing("`--help`", repeated(folder, "--help"), 0.5)
    yield timing("`list`", repeated(folder, "list"), 1)


def new(folder: Path) -> Iterator[Line]:
    costs = []
    for _ in range(1 + REPEATS):
        costs.append(opgen(folder, "new", "relu6"))
        shutil.rmtree(folder / "specs")
        shutil.rmtree(folder / "generated")
    yield timing("`new relu6`, the first command on a machine", costs[0])
    yield timing("`new relu6`", median(costs[1:]), 2)


def test(folder: Path) -> Iterator[Line]:
    yield timing("`test relu6`, empty cache", opgen(folder, "test", "relu6"), 60)
    yield timing("`test relu6`, cached", repeated(folder, "test", "relu6"), 10)


def run(folder: Path) -> Iterator[Line]:
    # In a process of its own, since a child's peak memory starts at its parent's.
    make = f"import numpy as np; np.save('x.npy', np.linspace(-9, 9, {ELEMENTS}, dtype='f4'))"
    subprocess.run([sys.executable, "-c", make], cwd=folder, check=True)
    tensor_megabytes = 2 * 4 * ELEMENTS / 1e6
    for soc in ("ascend910b", "ascend950"):
        call = ("run", "relu6", "--soc", soc, "--out", "out")
        opgen(folder, *call, "x=[1.0]")
        cost = opgen(folder, *call, "x=x.npy")
        yield timing(f"`run relu6` on 16 M float32, {soc}, cached build", cost, 10)
        yield Line("its peak memory", cost.megabytes, "MB", 3 * tensor_megabytes + 200)


def bench(folder: Path) -> Iterator[Line]:
    """Both families and all three dtypes. The first command builds the simulator and the kernels."""
    for name in ("gelu", "softmax_v2", "rms_norm_grad"):
        opgen(folder, "bench", name, "--no-plot", "--shape", "8,8")
        cost = opgen(folder, "bench", name, "--shape", "8192,128256")
        yield timing(f"`bench {name}` at [8192, 128256], cached build", cost, 30)
        yield Line("its peak memory", cost.megabytes, "MB", 1000)


def check(folder: Path) -> Iterator[Line]:
    """The bundled specs in turn, under new names."""
    specs = [load_spec(path) for path in bundled_specs().values()]
    (folder / "specs").mkdir()
    for number in range(100):
        spec = specs[number % len(specs)]
        lines = [line for line in spec.source.splitlines() if not line.startswith(("op:", "name:"))]
        text = "\n".join([f"op: {spec.op}Copy{number}", *lines, ""])
        (folder / "specs" / f"copy{number}.yaml").write_text(text, encoding="utf-8")
    yield timing("`gen` on 100 specs", opgen(folder, "gen"))
    yield timing("`gen --check` on 100 specs", opgen(folder, "gen", "--check"), 20)


def formula(folder: Path) -> Iterator[Line]:
    """Time is linear if the second half of the longest formula costs no more than the first."""
    longest = max(len(load_spec(path).formula.text) for path in bundled_specs().values())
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
        cost = repeated(folder, "gen", "chain.yaml")
        seconds[factor] = cost.cpu_seconds
        yield timing(f"`gen` on a formula of {len(lines) + 1} lines, {len(body)} characters", cost)
    halves = (seconds[10] - seconds[5]) / max(seconds[5] - seconds[0], 0.01)
    yield Line("CPU time of its second half over its first (1 is linear, 3 quadratic)", halves, "x", 1.5)


BENCHMARKS: dict[str, Callable[[Path], Iterator[Line]]] = {
    one.__name__: one for one in (start, new, test, run, bench, check, formula)
}


def main(names: list[str]) -> int:
    if not set(names) <= BENCHMARKS.keys():
        sys.exit(__doc__)
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    print("| Command | Measured | CPU time | Budget |\n|---|---|---|---|")
    missed = False
    with TemporaryDirectory(prefix="opgen-benchmark-") as scratch:
        folders = {name: Path(scratch, name) for name in ("warm-up", *(names or BENCHMARKS))}
        for folder in folders.values():
            folder.mkdir()
        opgen(folders.pop("warm-up"), "new", "relu6")
        for name, folder in folders.items():
            for line in BENCHMARKS[name](folder):
                print(line, flush=True)
                missed |= line.missed
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
