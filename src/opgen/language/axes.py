"""Sets of axes. A formula names them before any shape is known, so they are expressions that a call decides."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache, reduce
from operator import and_, or_
from typing import Any

from opgen.spec.model import Axis

RUNS = ("blocks", "groups")


@dataclass(frozen=True)
class Axes:
    """`&`, `|` and `~` make new sets. `a <= b` holds if `a` is part of `b` in every call.

    | `op`               | `value`            | The axes                                            |
    | listed             | a tuple of `Axis`  | those                                               |
    | attr               | an `axes` attr     | its entries; without any, all or none               |
    | from               | an `Axis`          | that one, and all after it                          |
    | spans              | an input           | those that a trailing or vector input lies along    |
    | last               | a `shape` input    | as many of the last as it has sizes                 |
    | repeats            | an input           | those along which the input has one value           |
    | chosen             | an attr, a value   | the first of `parts` if it has that, else the other |
    | blocks             | an `Axis` and `n`  | within each run of `n` along that one               |
    | groups             | an `Axis` and `n`  | within each of `n` runs of the axes from that one on |
    | others, both, any  |                    | the complement, intersection or union of `parts`    |

    `n` is a number or an int attr. Runs cut their axis into two: one between the runs, and one within each. A set
    that names the axis itself has both.
    """

    op: str
    value: Any = None
    parts: tuple["Axes", ...] = ()

    def __le__(self, other: "Axes") -> bool:
        return _is_part_of(self, other)

    def __invert__(self) -> "Axes":
        if self in (NO_AXES, ALL_AXES):
            return NO_AXES if self == ALL_AXES else ALL_AXES
        return self.parts[0] if self.op == "others" else Axes("others", parts=(self,))

    def __and__(self, other: "Axes") -> "Axes":
        return self if self <= other else other if other <= self else _joined("both", self, other)

    def __or__(self, other: "Axes") -> "Axes":
        return self if other <= self else other if self <= other else _joined("any", self, other)

    def equals(self, other: "Axes") -> bool:
        """Whether they are the same in every call, however each is written."""
        return self <= other and other <= self

    @property
    def single(self) -> Axis | None:
        """The axis, if the set is written as one."""
        return self.value[0] if self.op == "listed" and len(self.value) == 1 else None

    @property
    def are_last(self) -> bool:
        """Whether they are one run that ends every call's shape."""
        return self.op in ("from", "spans", "last", "groups") or self.within_runs == listed(-1)

    @property
    def cut_axis(self) -> Axis:
        """That of blocks or groups."""
        axis: Axis = self.value[0]
        return axis

    @property
    def runs(self) -> tuple["Axes", ...]:
        """The blocks and groups that the set is made from."""
        return tuple(dict.fromkeys(leaf for leaf in self.leaves() if leaf.op in RUNS))

    @property
    def mixes_runs(self) -> bool:
        """Whether it is a list of axes that has blocks or groups among its entries."""
        return self.op == "any" and bool(self.runs) and all(part.op in ("listed", *RUNS) for part in self.parts)

    @property
    def between_runs(self) -> "Axes":
        """As axes of the tensors. It has one that is cut if this set goes from run to run along it."""
        return self._with_runs(lambda runs: runs.within_runs & ~listed(runs.cut_axis))

    @property
    def within_runs(self) -> "Axes":
        """As axes of the tensors. It has one that is cut if this set goes along each run there."""
        return self._with_runs(
            lambda runs: listed(runs.cut_axis) if runs.op == "blocks" else Axes("from", runs.cut_axis)
        )

    def _with_runs(self, stand_in: Callable[["Axes"], "Axes"]) -> "Axes":
        if self.op in RUNS or not self.runs:
            return stand_in(self) if self.op in RUNS else self
        parts = [part._with_runs(stand_in) for part in self.parts]
        return ~parts[0] if self.op == "others" else reduce(and_ if self.op == "both" else or_, parts)

    def without_repeats(self) -> "Axes":
        """What they are in a call in which no input repeats."""
        if self.op == "others":
            return ~self.parts[0].without_repeats()
        if self.op in ("both", "any") and self.parts:
            return reduce(and_ if self.op == "both" else or_, (each.without_repeats() for each in self.parts))
        return NO_AXES if self.op == "repeats" else self

    def leaves(self) -> Iterator["Axes"]:
        if self.value is not None:
            yield self
        for part in self.parts:
            yield from part.leaves()

    def __str__(self) -> str:
        """As a formula spells it. `repeats`, `both` and `any` have no spelling, and read as prose."""
        if self.op == "listed":
            return str(self.single) if len(self.value) == 1 else f"({', '.join(map(str, self.value))})"
        if self.mixes_runs:
            return f"({', '.join(str(part).strip('()') if part.op == 'listed' else str(part) for part in self.parts)})"
        if self.op in ("both", "any"):
            words = f" {'and' if self.op == 'both' else 'or'} ".join(map(str, self.parts))
            return f"({words})" if self.parts else "all axes" if self.op == "both" else "no axes"
        if self.op == "chosen":
            (attr, value), (first, second) = self.value, map(axes_text, self.parts)
            return f"({first} if {attr}{f' == {value!r}' * (value is not True)} else {second})"
        if self.op in RUNS:
            return f"{self.op}({self.value[0]}, {self.value[1]})"
        names = {"attr": "{}", "from": "axes_from({})", "spans": "axes({})", "repeats": "repeats({})"}
        names["last"] = names["spans"]
        return f"others({self.parts[0]})" if self.op == "others" else names[self.op].format(self.value)


NO_AXES = Axes("any")
ALL_AXES = Axes("both")


def listed(*axes: Axis) -> Axes:
    return Axes("listed", axes)


def axes_text(axes: Axes) -> str:
    """As an argument in a formula."""
    return {ALL_AXES: "None", NO_AXES: "others(None)"}.get(axes, str(axes))


def _joined(op: str, left: Axes, right: Axes) -> Axes:
    parts = (part for side in (left, right) for part in (side.parts if side.op == op else (side,)))
    joined = Axes(op, parts=tuple(dict.fromkeys(parts)))
    return NO_AXES if joined <= NO_AXES else ALL_AXES if joined >= ALL_AXES else joined


@lru_cache(maxsize=4096)
def _is_part_of(inner: Axes, outer: Axes) -> bool:
    return inner == outer or not _may_hold_an_axis(Axes("both", parts=(inner, Axes("others", parts=(outer,)))), {})


def _may_hold_an_axis(axes: Axes, assumed: Mapping[Axes, bool]) -> bool:
    """Tries an axis inside and outside of each leaf in turn."""
    outcome = _holds(axes, assumed)
    if isinstance(outcome, bool):
        return outcome
    return any(_may_hold_an_axis(axes, {**assumed, outcome: inside}) for inside in (True, False))


def _holds(axes: Axes, assumed: Mapping[Axes, bool]) -> bool | Axes:
    """Whether the set has an axis of which `assumed` is known, or else a leaf that this depends on."""
    if axes.op == "others":
        inner = _holds(axes.parts[0], assumed)
        return not inner if isinstance(inner, bool) else inner
    if axes.op == "chosen":
        test = Axes("chosen", axes.value)
        return _holds(axes.parts[not assumed[test]], assumed) if test in assumed else test
    if axes.op in RUNS:
        # The leaf tells the two parts of the cut axis apart.
        inside = Axes("any", parts=(~listed(axes.cut_axis), Axes("inside", axes.value)))
        return _holds(Axes("both", parts=(axes.within_runs, inside)), assumed)
    outcomes = [_holds(part, assumed) for part in axes.parts or _implied(axes)]
    if axes.value is not None and (axes.op != "listed" or axes.single is not None):
        outcomes.append(assumed.get(axes, not _is_ruled_out(axes, assumed) and axes))
    decisive = axes.op != "both"
    if any(outcome is decisive for outcome in outcomes):
        return decisive
    return next((outcome for outcome in outcomes if isinstance(outcome, Axes)), not decisive)


def _implied(leaf: Axes) -> list[Axes]:
    """The single axes that a leaf has in every call. Only a trailing input's `spans` is left by `space/`."""
    if leaf.op == "listed":
        return [listed(axis) for axis in leaf.value] if leaf.single is None else []
    return [listed(leaf.value)] * (leaf.op == "from") + [listed(-1)] * leaf.are_last


def _is_ruled_out(leaf: Axes, assumed: Mapping[Axes, bool]) -> bool:
    """Two numbers of one sign are two axes. 0 and -1 may be the same."""
    numbers = [known.single for known, inside in assumed.items() if inside]
    own = leaf.single
    return isinstance(own, int) and any(isinstance(other, int) and (other < 0) == (own < 0) for other in numbers)
