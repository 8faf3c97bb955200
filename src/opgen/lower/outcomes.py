"""Which outcomes of the host's conditions can occur together, given the attrs' choices and bounds.

Each test has one subject, such as an attr. A few values of that subject stand for all, so the calls fall into a few
classes, and a set of classes is a bit mask. Subjects count as independent, which can only keep too many outcomes.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from opgen.float32 import neighbours, to_float32
from opgen.language import operations
from opgen.lower.folding import fold
from opgen.lower.integers import INT64
from opgen.lower.ir import MIRRORED, Kind, Value, walk
from opgen.spec.model import Attr

Outcome = tuple[Value, bool]
Subject = Value | tuple[Value, ...]
"""A host value, or the two sides of a comparison."""

_MAX_CLASSES = 2**16


class Outcomes:
    def __init__(self, attrs: Iterable[Attr]) -> None:
        self._attrs = {attr.name: attr for attr in attrs}
        self._subjects: dict[Value, Subject] = {}
        self._truths: dict[tuple[Value, str], bool | None] = {}

    def settled(self, given: Sequence[Outcome], conditions: Sequence[Value]) -> dict[Value, bool]:
        """Those of `conditions` that have only one outcome in the calls that `given` describes."""
        roots = [*(condition for condition, _ in reversed(given)), *conditions]
        calls, classes = self._classes(dict.fromkeys(test for root in roots for test in _tests(root)))
        for value in walk(roots, into_host=True):
            if value.op == "not" and value.args[0] in classes:
                classes[value] = classes[value.args[0]][::-1]
            elif value.op in operations.LOGICAL and all(arg in classes for arg in value.args):
                (fails, holds), (other_fails, other_holds) = (classes[arg] for arg in value.args)
                both = (fails | other_fails, holds & other_holds)
                classes[value] = both if value.op == "and" else (fails & other_fails, holds | other_holds)
        for condition, outcome in given:
            calls &= classes[condition][outcome]
        found = {each: not side for each in conditions for side in (False, True) if not calls & classes[each][side]}
        return found | {condition: outcome for condition, outcome in given if condition in conditions}

    def _classes(self, tests: Iterable[Value]) -> tuple[int, dict[Value, tuple[int, ...]]]:
        """All classes, and for each test those in which it may fail and those in which it may hold."""
        groups: dict[Subject, list[Value]] = {}
        for test in tests:
            groups.setdefault(self._subject(test), []).append(test)
        count, masks = 1, dict[Value, tuple[int, ...]]()
        for subject, group in groups.items():
            rows = {tuple(self._truth(test, each) for test in group) for each in self._samples(subject, group)}
            if count * len(rows) > _MAX_CLASSES or not rows:
                rows = {(None,) * len(group)}
            # The classes so far repeat once for each row.
            starts = [1 << count * number for number in range(len(rows))]
            copies, block = sum(starts), (1 << count) - 1
            masks = {test: tuple(mask * copies for mask in pair) for test, pair in masks.items()}
            for index, test in enumerate(group):
                found = list(zip(starts, (row[index] for row in rows), strict=True))
                masks[test] = tuple(block * sum(at for at, truth in found if truth is not no) for no in (True, False))
            count *= len(rows)
        return (1 << count) - 1, masks

    def _subject(self, test: Value) -> Subject:
        if test not in self._subjects:
            leaves = [value for value in walk([test], into_host=True) if not value.args and not value.is_const]
            if len(leaves) == 1 and self._choices(leaves[0]):
                self._subjects[test] = leaves[0]
            elif test.op not in operations.COMPARISONS:
                self._subjects[test] = test
            elif test.args[1].is_const:
                self._subjects[test] = _unsigned(test.args[0])
            else:
                self._subjects[test] = tuple(sorted(test.args, key=lambda value: value.index))
        return self._subjects[test]

    def _attr(self, value: Value) -> Attr | None:
        return self._attrs.get(value.detail) if value.op == "attr" else None

    def _choices(self, value: Value) -> Sequence[Any]:
        attr = self._attr(value)
        return (False, True) if value.kind is Kind.BOOL else attr.choices if attr else ()

    def _samples(self, subject: Subject, tests: Sequence[Value]) -> Iterable[Any]:
        """For two sides, their difference."""
        if isinstance(subject, tuple):
            return (-1, 0, 1, *[math.nan] * (subject[0].kind is Kind.FLOAT))
        if choices := self._choices(subject):
            return choices
        marks = [test.args[1].detail for test in tests]
        if subject.kind is Kind.STRING:
            return (*marks, "?" + "".join(marks))
        attr = self._attr(subject)
        bounds = (attr.minimum, attr.maximum) if attr else (None, None)
        return _numbers(subject.kind, marks, *bounds)

    def _truth(self, test: Value, sample: Any) -> bool | None:
        """None if only tiling can tell."""
        subject, key = self._subjects[test], (test, repr(sample))
        if isinstance(subject, tuple):
            return bool(fold(test.op if test.args == subject else MIRRORED[test.op], [sample, 0], None))
        if key not in self._truths:
            result = _substituted(test, {subject: test.builder.const(sample, subject.kind)})
            self._truths[key] = bool(result.detail) if result.is_const else None
        return self._truths[key]


def _tests(condition: Value) -> list[Value]:
    """What the condition joins with `and`, `or` and `not`."""
    found = {condition: None}
    for value in reversed(walk([condition], into_host=True)):
        if value in found and value.op in operations.LOGICAL:
            found |= dict.fromkeys(value.args)
    return [value for value in found if value.op not in operations.LOGICAL]


def _unsigned(value: Value) -> Value:
    while value.kind is Kind.FLOAT and value.op in ("abs", "neg", "convert"):
        value = value.args[0]
    return value


def _numbers(kind: Kind, marks: Sequence[float], least: float | None, most: float | None) -> list[float]:
    """Both signs of each mark and of its neighbours, within the bounds. An attr with a bound is never NaN."""
    bounds = [bound for bound in (least, most) if bound is not None]
    exact = [mark for mark in (0, *marks, *bounds) if mark == mark]
    numbers = {sign * each for mark in exact for each in (mark, *neighbours(to_float32(mark))) for sign in (1, -1)}
    low, high = -math.inf if least is None else least, math.inf if most is None else most
    if kind is Kind.FLOAT:
        low, high = to_float32(low), to_float32(high)
        return [each for each in map(to_float32, numbers) if low <= each <= high] + [math.nan] * (not bounds)
    whole = {int(each) + step for each in numbers if math.isfinite(each) for step in (-1, 0, 1)}
    return [each for each in whole if max(low, INT64[0]) <= each <= min(high, INT64[1])]


def _substituted(root: Value, replacements: Mapping[Value, Value]) -> Value:
    new = dict(replacements)
    for value in walk([root], into_host=True):
        if value not in new and any(arg in new for arg in value.args):
            new[value] = value.over([new.get(arg, arg) for arg in value.args])
    return new[root]
