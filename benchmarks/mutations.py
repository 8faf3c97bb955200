"""Whether the checks bite: seeded one-token changes to emitted kernels. It exits 1 if too many escape.

python benchmarks/mutations.py [OPERATOR ...]

A change counts only if it builds, runs without a simulator fault, and moves a result of a dense sweep away from the
true value. That verdict uses neither the inputs nor the bounds of the checks under test.
A result has moved if it is further off than both 16 ulps (1 in 16 bits) and twice the unchanged kernel's error there.
So a smaller change is not counted, even where a function's own bound is 4. Each operator has one family and one dtype,
and its kernel test is built for that dtype.
"""

import os
import random
import re
import sys
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, replace
from math import prod
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy.ndimage import maximum_filter1d

from opgen.check.kernel import check_kernel
from opgen.check.probe import Probe
from opgen.check.selection import full_cases
from opgen.check.suite import Suite
from opgen.check.unit_tests import check_kernel_test
from opgen.chips import Soc
from opgen.dtypes import DType
from opgen.emit import render_operator, samples
from opgen.emit.context import Style
from opgen.emit.expectation import stable_form
from opgen.errors import CheckError
from opgen.oracle.accuracy import FLUSHED_RESULT, largest, ulp
from opgen.oracle.precise import evaluate_precisely
from opgen.resources import bundled_spec
from opgen.sim import Platform, Refused, SimulatedOperator, SimulatorFault, open_operator
from opgen.space import analyze
from opgen.space.operator import Operator
from opgen.spec import load_spec, parse_spec

SOFT_CAP = "{op: SoftCap, dtypes: [float32], inputs: [x], outputs: [y], formula: y = 30 * tanh(x / 30)}"
SUBJECTS = {
    "soft_cap": (Soc.ASCEND910B, DType.FLOAT32),
    "elu": (Soc.ASCEND950, DType.FLOAT32),
    "gelu_v2": (Soc.ASCEND910B, DType.FLOAT32),
    "mish": (Soc.ASCEND950, DType.FLOAT16),
    "hard_swish": (Soc.ASCEND910B, DType.BFLOAT16),
    "shrink": (Soc.ASCEND950, DType.FLOAT32),
    "silu_grad": (Soc.ASCEND910B, DType.FLOAT16),
    "erfinv": (Soc.ASCEND950, DType.FLOAT32),
    "log_sigmoid": (Soc.ASCEND910B, DType.FLOAT32),
    "softplus_v2_grad": (Soc.ASCEND950, DType.BFLOAT16),
    "swi_glu": (Soc.ASCEND910B, DType.FLOAT32),
    "softmax_v2": (Soc.ASCEND950, DType.FLOAT32),
}
EACH, MOST_TRIES = 9, 40
LEAST_COUNTED, UNIT_TEST_SHARE = 100, 0.9
# The loosest bound that any function has, and how many neighbours show what cancellation costs at a place.
STATED_ULPS, NEIGHBOURS = 16, 65
SHAPES = ((509, 129), (3, 21851))

_PAIRS = ("Add Sub", "Mul Div", "Adds Muls", "Max Min", "Maxs Mins", "Exp Abs", "Ln Sqrt", "And Or", "Neg Abs")
_SWAPS = {a: [b] for pair in _PAIRS for a, b in (pair.split(), pair.split()[::-1])}
_SWAPS |= {"GT": ["GE", "LT"], "GE": ["GT", "LE"], "LT": ["LE", "GT"], "LE": ["LT", "GE"], "EQ": ["NE"], "NE": ["EQ"]}
_SWAPS |= {"CAST_RINT": ["CAST_FLOOR", "CAST_TRUNC"], "+": ["-"], "-": ["+"], "*": ["+"], "<": ["<="], ">": [">="]}
_VALUE = r"\b(?:(?:reg|temp)\d+|\w+(?:Reg|Local))\b(?=[,)])"
# Each kind of change, and the tokens that it applies to.
KINDS = {
    "constant": r"(?<![\w.])\d+(?:\.\d*(?:e[-+]?\d+)?|e[-+]?\d+)f\b",
    "instruction": rf"(?<=::)(?:{'|'.join(' '.join(_PAIRS).split())})(?=[(<])",
    "mode": r"(?<=::)(?:GT|GE|LT|LE|EQ|NE|CAST_RINT)\b",
    "operand": _VALUE,
    "index": r"(?<= )[-+*<>](?= )",
}
_FACTORS = (0.1, 0.5, 0.99, 1.001, 2, 10)


@dataclass(frozen=True)
class Mutant:
    kind: str
    path: str
    text: str
    description: str


def mutants(files: Mapping[str, str], rng: random.Random) -> Iterator[Mutant]:
    """A kind is drawn first, so that the commonest token does not crowd out the others."""
    kernel = {path: text for path, text in files.items() if re.fullmatch(r"op_kernel/(?!.*_tiling_).*\.h", path)}
    code = {path: re.sub(r"//.*", lambda comment: " " * len(comment[0]), text) for path, text in kernel.items()}
    sites = {
        kind: [(path, match) for path in sorted(code) for match in re.finditer(pattern, code[path])]
        for kind, pattern in KINDS.items()
    }
    while kinds := [kind for kind in sites if sites[kind]]:
        kind = rng.choice(kinds)
        path, match = sites[kind].pop(rng.randrange(len(sites[kind])))
        if kind == "constant":
            choices = [f"{float(match[0][:-1]) * factor or factor:#.9g}f" for factor in _FACTORS]
        elif kind == "operand":
            choices = sorted(set(re.findall(_VALUE, code[path][max(match.start() - 300, 0) : match.end()])))
        else:
            choices = _SWAPS[match[0]]
        if choices := [choice for choice in choices if choice != match[0]]:
            new, text = rng.choice(choices), kernel[path]
            line = text.count("\n", 0, match.start()) + 1
            description = f"{path}:{line} {match[0]} to {new} in `{text.splitlines()[line - 1].strip()}`"
            yield Mutant(kind, path, text[: match.start()] + new + text[match.end() :], description)


class Sweep:
    """Calls in which each input in turn takes 65,536 values of every exponent, or values of an ordinary size."""

    def __init__(self, operator: Operator, original: SimulatedOperator) -> None:
        signature, rng = operator.spec.signatures[0], np.random.default_rng(0)
        self.dtype, self.platform = signature.main, Platform(3, original.soc.ub_bytes // 2)
        self.calls = []
        for attrs in (samples.sample_attrs(operator), samples.other_attrs(operator)):
            turns = [(SHAPES[0], port.name) for port in operator.spec.inputs] + [(shape, "") for shape in SHAPES]
            for shape, swept in turns:
                sizes = samples.sample_call(operator, shape, attrs).inputs
                inputs = {name: self._values(rng, size, name == swept) for name, size in sizes.items()}
                true = evaluate_precisely(stable_form(operator, signature), signature, inputs, attrs)
                before = original.run(inputs, attrs, self.platform).outputs
                self.calls.append((inputs, attrs, {name: self._limits(true[name], before[name]) for name in true}))

    def _values(self, rng: np.random.Generator, shape: tuple[int, ...], is_swept: bool) -> np.ndarray:
        if not is_swept:
            return (rng.standard_normal(shape) * 3).astype(self.dtype.numpy)
        bits = (np.arange(prod(shape), dtype=np.uint32) % 65536).reshape(shape)
        if self.dtype.size == 2:
            return bits.astype(np.uint16).view(self.dtype.numpy)
        return (bits << 16 | rng.integers(0, 65536, shape, np.uint32) * (bits % 2)).view(np.float32)

    def _clipped(self, values: np.ndarray) -> np.ndarray:
        return np.clip(values.astype(np.float64).ravel(), -largest(self.dtype), largest(self.dtype))

    def _limits(self, true: np.ndarray, before: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The true values, and how far a result may be from each: anywhere, if the original is not near it."""
        true, before = self._clipped(true), self._clipped(before)
        step, error = ulp(true), np.abs(before - true)
        if self.dtype.size == 2:
            limit = np.maximum(ulp(true, self.dtype), 2 * error)
        else:
            limit = step * np.maximum(STATED_ULPS, 2 * maximum_filter1d(np.nan_to_num(error / step), NEIGHBOURS))
        return true, np.where(np.isnan(true) != np.isnan(before), np.inf, np.nan_to_num(limit) + FLUSHED_RESULT)

    def is_moved(self, mutated: SimulatedOperator) -> bool:
        for inputs, attrs, limits in self.calls:
            for name, output in mutated.run(inputs, attrs, self.platform).outputs.items():
                found, (true, limit) = self._clipped(output), limits[name]
                if ((np.abs(found - true) > limit) | (np.isnan(found) != np.isnan(true)) & (limit < np.inf)).any():
                    return True
        return False


def subject(name: str) -> Operator:
    """With one chip and one dtype, so that little of its text is code that no call reaches."""
    soc, dtype = SUBJECTS[name]
    spec = parse_spec(SOFT_CAP, "soft_cap.yaml") if name == "soft_cap" else load_spec(bundled_spec(name))
    return analyze(replace(spec, socs=(soc,), dtypes=(dtype,)))


def verdicts(operator: Operator, directory: Path, sweep: Sweep) -> tuple[str, ...]:
    """Why a mutant does not count, or "counted" and the checks that catch it."""
    soc = operator.spec.socs[0]
    try:
        with open_operator(directory, soc) as simulated:
            if not sweep.is_moved(simulated):
                return ("within the accuracy",)
            probe = Probe(operator, simulated, soc, operator.spec.signatures[0])
            by_test = any(finding.failed for finding in check_kernel(probe, full_cases(probe)))
            by_unit_test = any(finding.failed for finding in check_kernel_test(operator, directory, simulated))
    except (SimulatorFault, Refused):
        return ("a simulator fault",)
    except CheckError:
        return ("no build",)
    if not by_test:
        with closing(Suite(directory, operator).run()) as findings:
            by_test = any(finding.failed for finding in findings)
    return ("counted", *["opgen test"] * by_test, *["unit test"] * by_unit_test)


def try_mutants(name: str, tally: Counter[str]) -> None:
    operator, counted = subject(name), 0
    files = render_operator(operator, Style())
    with TemporaryDirectory() as scratch:
        directory = Path(scratch, name)
        for path, text in files.items():
            (directory / path).parent.mkdir(parents=True, exist_ok=True)
            (directory / path).write_text(text, "utf-8")
        with open_operator(directory, operator.spec.socs[0]) as original:
            sweep = Sweep(operator, original)
            probe = Probe(operator, original, original.soc, operator.spec.signatures[0])
            findings = [*check_kernel(probe, full_cases(probe)), *check_kernel_test(operator, directory, original)]
            if failed := [finding for finding in findings if finding.failed]:
                sys.exit(f"{name} fails unchanged: {failed[0]}")
        for _, mutant in zip(range(MOST_TRIES), mutants(files, random.Random(name)), strict=False):
            (directory / mutant.path).write_text(mutant.text, "utf-8")
            found = verdicts(operator, directory, sweep)
            (directory / mutant.path).write_text(files[mutant.path], "utf-8")
            print(f"{name} [{mutant.kind}] {mutant.description}: {', '.join(found)}", flush=True)
            tally.update(found)
            counted += "counted" in found
            if counted == EACH:
                return


def main() -> int:
    os.environ["GTEST_FAIL_FAST"] = "1"
    np.seterr(all="ignore")
    tally: Counter[str] = Counter()
    for name in sys.argv[1:] or SUBJECTS:
        try_mutants(name, tally)
    print(*(f"{verdict}: {count}" for verdict, count in tally.items()), sep="\n")
    is_enough = bool(sys.argv[1:]) or tally["counted"] >= LEAST_COUNTED
    bites = tally["opgen test"] == tally["counted"] and tally["unit test"] >= UNIT_TEST_SHARE * tally["counted"]
    return 0 if is_enough and bites else 1


if __name__ == "__main__":
    sys.exit(main())
