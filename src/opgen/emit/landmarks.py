"""Finds the inputs at which a formula branches, and at which its functions bend, saturate and tail off.

Each input in turn is swept while the others are held, so the search needs no inverse of any term.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from opgen.emit import samples
from opgen.emit.expectation import stable_form
from opgen.language import operations
from opgen.language.curves import SCALES
from opgen.language.functions import FUNCTIONS
from opgen.language.graph import Node
from opgen.oracle import arithmetic
from opgen.oracle.arithmetic import Array
from opgen.oracle.reference import Call
from opgen.oracle.runs import Fold
from opgen.space.operator import Operator
from opgen.space.shapes import Attrs
from opgen.spec.model import Signature

_SIZES = 2.0 ** (np.arange(-160, 161) / 4)
_GRID = np.concatenate([-_SIZES[::-1], [0], _SIZES])
# These narrow a step of the grid down to neighbouring floats.
_ROUNDS, _SECTIONS = 6, 16
_MOST_TERMS, _MOST_CROSSINGS = 64, 1024
# A long formula gets fewer crossings, since each has a value in every node.
_MOST_VALUES = 200_000
# How far from a threshold two arms that meet there have parted.
_CLEARANCE = 0.125

_INPUT_LANDMARKS = (1e-3, 100.0)


@dataclass(frozen=True)
class Landmarks:
    """Each row is one value for each input in `names`. At all of them the formula is finite."""

    names: tuple[str, ...]
    thresholds: Array
    ranges: Array

    def columns(self, most: int) -> dict[str, Array]:
        """At most so many rows, by input. Thresholds get up to half of them, and more if the ranges leave room."""
        thresholds = _thinned(self.thresholds, max(most // 2, most - len(self.ranges)))
        rows = np.concatenate([thresholds, _thinned(self.ranges, most - len(thresholds))])
        return dict(zip(self.names, rows.T, strict=True))


@dataclass(frozen=True)
class _Site:
    """Where `term`, less `other` if there is one, passes `level`."""

    term: Node
    level: float = 0
    other: Node | None = None
    is_threshold: bool = True

    def side(self, values: Mapping[Node, Array]) -> Array:
        """-1, 0 or 1, and 2 for a NaN."""
        level = self.level if self.other is None else values[self.other]
        return np.asarray(np.fmin(np.sign(values[self.term].astype(np.float64) - level), 2), np.int8)


class _Sweep(Call):
    """The formula on rows of two elements, the swept value and the held one. Both halves of a split are alike."""

    def __init__(self, operator: Operator, signature: Signature, attrs: Attrs, held: Mapping[str, float]) -> None:
        sizes = samples.sample_call(operator, attrs=attrs).inputs
        super().__init__(operator, signature, {name: np.zeros(sizes[name]) for name in held}, attrs)
        self.held = held
        self.dtypes = {port.name: dtype for port, dtype in zip(operator.spec.inputs, signature.inputs, strict=True)}

    def stored(self, rows: Array) -> Array:
        """The rows as the inputs' dtypes hold them."""
        columns = zip(self.held, rows.T, strict=True)
        return np.stack([arithmetic.tensor(each, self.dtypes[name]).astype(np.float64) for name, each in columns], 1)

    def at(self, rows: Array) -> dict[Node, Array]:
        """Each node's value for each row."""
        pairs = np.stack(np.broadcast_arrays(rows, np.array([*self.held.values()])), -1)
        given = {}
        for node in self.graph.nodes:
            if node.op == "input" and node.value in self.held:
                dtype, pair = self.dtypes[node.value], pairs[:, [*self.held].index(node.value)]
                given[node] = arithmetic.load(arithmetic.tensor(pair, dtype), dtype)
        values = self.evaluate(fixed=given)
        return {node: np.broadcast_to(value, (len(rows), 2))[:, 0] for node, value in values.items()}

    def folded(self, node: Node, fold: Fold, *values: Array) -> Sequence[Array]:
        return fold([np.broadcast_to(value, np.broadcast_shapes(value.shape, (1, 2))) for value in values], (1,))

    def positions(self, node: Node) -> Array:
        return np.arange(2)

    def moved(self, node: Node, args: Sequence[Array]) -> Array:
        return args[0]


@np.errstate(all="ignore")
def find_landmarks(
    operator: Operator, signature: Signature, attrs: Attrs, held: Mapping[str, float], swept: Collection[str]
) -> Landmarks:
    """`held` has an ordinary value for each input that is present. Only those in `swept` take others."""
    sweep = _Sweep(stable_form(operator, signature), signature, attrs, held)
    names, sites = tuple(held), _sites(sweep)
    base, is_swept = np.array([*held.values()], np.float64), np.array([name in swept for name in names])
    if not sites or not is_swept.any():
        return Landmarks(names, *[np.zeros((0, len(names)))] * 2)
    # One input's sign may hide the arm that another input goes through.
    mirrored = np.where(is_swept, np.where([sweep.dtypes[name].is_float for name in names], -base, base == 0), base)
    bases = (base, mirrored) if is_swept.sum() > 1 else (base,)
    moves = np.eye(len(names), dtype=bool)[is_swept]
    lines = np.array([np.where(move, _GRID[:, None], each) for each in bases for move in moves])

    values = sweep.at(lines.reshape(-1, len(names)))
    sides = np.array([site.side(values) for site in sites]).reshape(len(sites), *lines.shape[:2])
    most = min(_MOST_CROSSINGS, _MOST_VALUES // len(values))
    line, place, crossed = _thinned(np.argwhere(np.diff(sides).transpose(1, 2, 0)), most).T
    moved = lines[line, 0] != lines[line, 1]
    below, above = _narrowed(sweep, sites, crossed, lines[line, place], lines[line, place + 1])

    step = sweep.stored(above) - sweep.stored(below)
    near = [below, above, sweep.stored(above) + step, above * (1 - _CLEARANCE), above * (1 + _CLEARANCE)]
    is_threshold = np.array([sites[index].is_threshold for index in crossed], bool)
    thresholds = np.where(moved[:, None], np.stack(near, 1), above[:, None])[is_threshold].reshape(-1, len(names))
    ranges = np.array([float(f"{value:.6g}") for value in above[~is_threshold].flat]).reshape(-1, len(names))
    return Landmarks(names, _usable(sweep, thresholds), _usable(sweep, ranges))


def _sites(call: Call) -> list[_Site]:
    found = []
    for node in call.graph.nodes:
        if node in call.host_terms:
            continue
        if node.op in operations.COMPARISONS | {"min", "max"}:
            found.append([_Site(node.args[0], other=node.args[1])])
        elif node.op == "where":
            found.append([_Site(node.args[0])])
        elif node.op in FUNCTIONS:
            row = FUNCTIONS[node.op]
            found.append(_on_both_sides(node.args[0], row.curve.landmarks, is_threshold=not row.ulps))
        elif node.op in ("div", "pow", "atan2"):
            found.append(_on_both_sides(node.args[node.op == "div"], SCALES))
        elif node.op == "input":
            found.append(_on_both_sides(node, _INPUT_LANDMARKS))
    return [site for index in _thinned(np.arange(len(found)), _MOST_TERMS) for site in found[index]]


def _on_both_sides(term: Node, sizes: Sequence[float], is_threshold: bool = False) -> list[_Site]:
    return [_Site(term, sign * size, is_threshold=is_threshold) for size in sizes for sign in (1, -1)]


def _narrowed(sweep: _Sweep, sites: Sequence[_Site], crossed: Array, below: Array, above: Array) -> tuple[Array, Array]:
    """The rows on both sides of each crossing, where `crossed` is the index of its site."""
    each, shares = np.arange(len(crossed)), np.linspace(0, 1, _SECTIONS + 1)[:, None]
    for _ in range(_ROUNDS):
        rows = below[:, None] + shares * (above - below)[:, None]
        values = sweep.at(rows.reshape(-1, below.shape[1]))
        sides = np.zeros(rows.shape[:2])
        for index in np.unique(crossed):
            terms = (term for term in (sites[index].term, sites[index].other) if term)
            own = {term: values[term].reshape(sides.shape)[crossed == index] for term in terms}
            sides[crossed == index] = sites[index].side(own)
        first = np.argmax(np.diff(sides) != 0, 1)
        below, above = rows[each, first], rows[each, first + 1]
    return below, above


def _usable(sweep: _Sweep, rows: Array) -> Array:
    """The distinct rows with finite results, in their order. What lies within the grid's first step is zero."""
    rows = sweep.stored(np.where(np.abs(rows) < _SIZES[0] / 2, 0, rows))
    rows = rows[np.sort(np.unique(rows, axis=0, return_index=True)[1])]
    values = sweep.at(rows)
    finite = np.isfinite(rows).all(1)
    for name, node in sweep.graph.outputs.items():
        finite &= np.isfinite(arithmetic.store(values[node], sweep.types[node], sweep.output_dtypes[name]))
    return np.asarray(rows[finite])


def _thinned(rows: Array, most: int) -> Array:
    return rows if len(rows) <= most else rows[np.linspace(0, len(rows) - 1, most).round().astype(int)]
