"""Finds the sums of a second pass that need not wait for the maximum of the first.

In a long row, each chunk is shifted by the maximum so far, and the earlier sums are corrected as that grows.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from opgen.lower.ir import Kind, Value, walk

Row = TypeVar("Row")
"""A value for each row: as it is computed, or the array that holds it."""


@dataclass(frozen=True)
class Shift(Generic[Row]):
    """`peak` is `amax(x)`, and `total` is `sum(exp(x - shift))`, where `shift` is the peak or follows from it.

    Each of `distances` is `sum(w * (peak - x))`, with the `sum(w)` that the first pass has.
    """

    peak: Row
    shift: Row
    total: Row
    distances: tuple[tuple[Row, Row], ...]

    @property
    def members(self) -> set[Row]:
        return {self.peak, self.shift, self.total, *(each for pair in self.distances for each in pair)}


def find_shifts(reductions: Sequence[Value], depths: Mapping[Value, int]) -> list[Shift[Value]]:
    """None at all unless they make up the whole second pass."""
    if any(each.detail.across and depths[each] < 2 for each in reductions):
        return []
    along = [each for each in reductions if not each.detail.across]
    first = {(each.detail.op, each.args): each for each in along if depths[each] == 1}
    second = [each for each in along if depths[each] == 2]
    if any(each.detail.op != "add" or each.kind is not Kind.FLOAT or len(each.args) > 1 for each in second):
        return []
    shifts = []
    for total in (each for each in second if each.args[0].op == "exp" and each.args[0].args[0].op == "sub"):
        x, shift = total.args[0].args[0].args
        peak = first.get(("max", (x,)))
        if peak and peak in walk([shift]):
            weights = ((each, _weight(each.args[0], peak, x)) for each in second if shift is peak)
            distances = ((each, first[key]) for each, weight in weights if (key := ("add", (weight,))) in first)
            shifts.append(Shift(peak, shift, total, tuple(distances)))
    own = [each for shift in shifts for each in {shift.peak, shift.shift}]
    is_whole = all(any(each in shift.members for shift in shifts) for each in second)
    return shifts if is_whole and len(own) == len(set(own)) else []


def _weight(term: Value, peak: Value, x: Value) -> Value | None:
    """The `w` of `w * (peak - x)`."""
    factors = term.args if term.op == "mul" else (term, term.lift(1))
    distances = (number for number, each in enumerate(factors) if each.op == "sub" and each.args == (peak, x))
    return next((factors[1 - number] for number in distances), None)
