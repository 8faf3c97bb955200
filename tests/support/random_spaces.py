"""Seeded random specs that mix accesses, axes, splits and `sum_to`, with their values from plain NumPy.

The reference runs the formula's text as Python, so it shares nothing with opgen's own model of shapes.
"""

import random
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from math import prod

import numpy as np
import yaml
from support.formulas import operator_from

from opgen.errors import InputError
from opgen.kernel import build_kernel
from opgen.lower import lower
from opgen.space.operator import Operator

RULES = (
    "same",
    "broadcast",
    "broadcast",
    "trailing",
    "reduced",
    "vector",
    "scalar",
    "scalar_or_same",
    "scalar_or_vector",
)
AXES = (
    "-1",
    "-1",
    "0",
    "1",
    "dim",
    "dims",
    "(0, 2)",
    "(-1, -2)",
    "axes_from(dim)",
    "others(1)",
    "others(dims)",
    "None",
)
SIZES = (1, 1, 2, 3, 5, 8, 17, 64, 67, 130, 515, 2051, 9001)
ATTRS = {"dim": {"type": "axis", "default": -1}, "dims": {"type": "axes", "default": [0]}, "flag": {"type": "bool"}}


@dataclass(frozen=True)
class RandomCall:
    """`expected` is at the common rank. No value on the way to it is larger than `scale`."""

    inputs: dict[str, np.ndarray]
    attrs: dict
    expected: dict[str, np.ndarray]
    scale: float


def random_operator(seed: int, runs: Sequence[str] = ()) -> Operator:
    """It names each of the `runs`, which are blocks or groups."""
    rng = random.Random(seed)
    while True:
        try:
            operator = operator_from(yaml.safe_dump(_draw_spec(rng, seed, runs), sort_keys=False))
            # More would only take longer to compile.
            lowered = build_kernel(operator).lowered if runs else lower(operator)
            # The reference cuts only halves into blocks.
            has_runs = len(operator.runs) == len(runs) and not operator.blocks_of_wholes
            folds = has_runs if runs else operator.reduced_axes or operator.split is not None
            if len(lowered.variants) * len(lowered.sweeps) <= (4 if runs else 6) and folds:
                return operator
        except InputError:
            continue


def _draw_spec(rng: random.Random, seed: int, runs: Sequence[str]) -> dict:
    inputs = {"x": {"shape": rng.choice(["same"] * 4 + ["broadcast"])}}
    axes = rng.sample(AXES, rng.choice([1, 1, 2, 3]))
    axes = [*axes[1:], *runs, *runs] if runs else axes
    for name in "pqr"[: rng.randint(0, 3)]:
        options = inputs[name] = {"shape": rng.choice(RULES)}
        if "vector" in options["shape"]:
            options["axis"] = rng.choice([-1, 1, "dim"])
        if options["shape"] == "reduced":
            options["axis"] = rng.choice([each for each in (*axes, "-1") if each != "None"])
        if options["shape"] == "trailing":
            axes.append(f"axes({name})")
        if rng.random() < 0.2:
            options["dtypes"] = [rng.choice(["float32", "int8", "int32", "int64"])]
    values, lines = [f"({name} * 1.0)" if "dtypes" in options else name for name, options in inputs.items()], []
    split = rng.choice(["-1", "dim", "0"]) if rng.random() < 0.35 else None
    if split:
        lines.append(f"lo, hi = split(x{rng.choice(['', ' + ' + values[-1]])}, {split})")
        values += ["lo", "hi"]
    for number in range(rng.randint(2, 6)):
        left, right = rng.choice(values[-3:]), rng.choice(values)
        terms = [f"{left} * {right}", f"{left} - {right}", f"max({left}, {right})", f"{left} + abs({right})"]
        terms += [f"{rng.choice(['sum', 'mean', 'amax', 'amin'])}({left}, {rng.choice(axes)})"] * 3
        terms += [f"{left} - sum({right}, {rng.choice(axes)})", f"sum_to({left}, {rng.choice([*inputs])})"]
        terms += [f"concat({left}, {right}, {split})"] * 2 * bool(split)
        terms += [f"{left} + size({rng.choice(axes)})", f"({left} if flag else -{left})"][: rng.choice([0, 0, 1, 2])]
        lines.append(f"v{number} = {rng.choice(terms)}")
        values.append(f"v{number}")
    results = dict.fromkeys([values[-1], *rng.sample(values[-4:], rng.randint(0, 2))])
    outputs = {f"y{number}": {"dtypes": ["float32"]} for number in range(len(results))}
    lines += [f"{name} = {value}" for name, value in zip(outputs, results, strict=True)]
    dtypes = [rng.choice(["float16", "bfloat16", "float32"])]
    attrs = ATTRS | ({"n": {"type": "int", "default": 4}} if runs else {})
    head = {"op": f"Space{seed}", "dtypes": dtypes, "socs": ["ascend910b", "ascend950"], "aclnn": False}
    return head | {"inputs": inputs, "outputs": outputs, "attrs": attrs, "formula": "\n".join(lines)}


def random_call(operator: Operator, rng: random.Random, most_elements: int) -> RandomCall:
    common, attrs = random_shape(rng, most_elements)
    return NumPyCall(operator, attrs, common, rng).call()


def random_shape(rng: random.Random, most_elements: int) -> tuple[list[int], dict]:
    """A common shape, and attrs that suit it."""
    rank = rng.choice([3, 3, 4, 4, 6])
    while prod(common := [rng.choice(SIZES) for _ in range(rank)]) > most_elements:
        pass
    if rng.random() < 0.06:
        common[rng.randrange(rank)] = 0
    dims = tuple(axis - rng.choice([0, rank]) for axis in rng.sample(range(rank), rng.randint(0, rank)))
    return common, {"dim": rng.randrange(-rank, rank), "dims": dims, "flag": rng.random() < 0.5}


class NumPyCall:
    array = staticmethod(np.asarray)

    def __init__(self, operator: Operator, attrs: dict, common: list[int], rng: random.Random) -> None:
        self.operator, self.attrs, self.common, self.rng = operator, attrs, common, rng
        self.every = set(range(len(common)))
        self.spans: dict[int, set[int]] = {}
        self.given: dict[int, tuple[int, ...]] = {}
        self.names = attrs | {"abs": np.abs, "max": np.maximum, "split": self.split, "concat": self.concat}
        self.names |= {"sum_to": self.sum_to, "axes": lambda value: self.spans[id(value)]}
        self.names |= {"size": lambda axes: prod(common[axis] for axis in self.axes(axes))}
        self.names |= {"others": lambda axes: self.every - self.axes(axes)}
        self.names |= {"axes_from": lambda axis: set(range(axis % len(common), len(common)))}
        self.names |= {"sum": self.folding(np.sum), "mean": self.folding(np.mean)}
        self.names |= {"amax": self.folding(np.max, initial=-np.inf), "amin": self.folding(np.min, initial=np.inf)}

    def call(self) -> RandomCall:
        spec, inputs = self.operator.spec, {}
        ports = zip(spec.inputs, spec.signatures[0].inputs, strict=True)
        for port, dtype in sorted(ports, key=lambda pair: pair[0].shape == "reduced"):
            aligned, shape, counted = self.shapes(port)
            values = np.random.default_rng(self.rng.getrandbits(32)).integers(-3, 4, aligned).astype(np.float64)
            inputs[port.name] = values.reshape(shape).astype(dtype.numpy)
            value = self.names[port.name] = self.array(np.broadcast_to(values, counted))
            self.spans[id(value)], self.given[id(value)] = set(range(len(aligned) - len(shape), len(aligned))), aligned
        with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
            # A line that no output needs may make no sense.
            graph = self.operator.graph
            needed = [each.text for each in graph.statements if any(node in graph.nodes for _, node in each.targets)]
            exec("\n".join(needed), self.names)
        values = [np.asarray(value) for value in self.names.values() if isinstance(value, np.ndarray)]
        arrays = [np.abs(value[np.isfinite(value)]) for value in values]
        expected = {port.name: np.asarray(self.names[port.name]) for port in spec.outputs}
        return RandomCall(inputs, self.attrs, expected, max(value.max(initial=1) for value in arrays))

    def full_shape(self, port):
        full = list(self.common)
        if self.operator.inputs[port.name].whole:
            full[self.attrs.get(self.operator.split, self.operator.split)] *= 2
        return full

    def shapes(self, port):
        """The input's shape at the common rank, as it is passed, and as the formula counts it."""
        rng, full, kept = self.rng, self.full_shape(port), set(self.every)
        if "vector" in port.shape:
            kept = self.axes(self.attrs.get(port.axis, port.axis))
        elif port.shape == "reduced":
            kept -= self.axes(eval(str(port.axis), self.names))
        elif port.shape == "trailing":
            kept = set(range(rng.randrange(len(full)), len(full)))
        elif port.shape == "scalar" or (port.shape == "broadcast" and port.name != "x"):
            kept = {axis for axis in kept if port.shape == "broadcast" and rng.random() < 0.6}
        counted = aligned = tuple(size if axis in kept else 1 for axis, size in enumerate(full))
        if port.shape.startswith("scalar_or") and rng.random() < 0.4:
            return (1,) * len(full), (1,), counted
        drops = port.shape in ("trailing", "vector", "scalar_or_vector") or (
            port.shape == "reduced" and rng.random() < 0.5
        )
        shape = tuple(full[axis] for axis in sorted(kept)) if drops else aligned
        return aligned, shape[min(kept, default=0) :] if port.shape == "broadcast" else shape, counted

    def axes(self, axes) -> set[int]:
        if isinstance(axes, set):
            return axes
        return {axis % len(self.common) for axis in np.ravel(() if axes is None else axes).tolist()} or self.every

    def folding(self, function, **options):
        return lambda value, axes: function(value, tuple(self.axes(axes)), keepdims=True, **options)

    def sum_to(self, value, port):
        target = self.given[id(port)]
        summed = value.sum(tuple(axis for axis, size in enumerate(target) if size == 1), keepdims=True)
        return np.broadcast_to(summed, np.broadcast_shapes(summed.shape, target))

    def split(self, value, axis):
        return (value, value) if value.shape[axis] == 1 else np.split(value, 2, axis)

    def concat(self, left, right, axis):
        half = [1] * len(self.common)
        half[axis] = self.common[axis]
        return np.concatenate(np.broadcast_arrays(left, right, np.empty(half))[:2], axis)
