"""Finds the axes that a formula cuts into blocks or groups, and lays those out for one call."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import prod

from opgen.errors import InputError, Position
from opgen.language.axes import Axes
from opgen.language.graph import Graph
from opgen.space.access import Accesses

MAX_CUT_AXES = 2
"""Axes cut into blocks or groups. Each may end in a short block, which doubles the parts that a sweep takes in turn."""


@dataclass(frozen=True)
class Cut:
    """The `size` elements along the axes from `axis` to `end` make `runs` runs of `length`; the last may be short.

    Only groups that their first axis does not divide into have several axes. A size of -1 is not known yet.
    """

    axis: int
    end: int
    size: int
    runs: int
    length: int

    @classmethod
    def into_blocks(cls, shape: tuple[int, ...], axis: int, length: int) -> "Cut":
        size = shape[axis]
        length = max(min(length, size), 1)
        return cls(axis, axis + 1, size, size if size < 0 else -(-size // length), length)

    @classmethod
    def into_groups(cls, shape: tuple[int, ...], axis: int, count: int) -> "Cut":
        count = max(count, 1)
        end = len(shape) if shape[axis] % count else axis + 1
        return cls(axis, end, prod(shape[axis:end]), count, prod(shape[axis:end]) // count)


def find_runs(graph: Graph, inputs: Accesses) -> tuple[Axes, ...]:
    """Each `blocks` or `groups` that the formula or a port names."""
    found: list[Axes] = []
    for runs, position in _mentions(graph, inputs):
        if runs in found:
            continue
        if clash := next((each for each in found if not _go_together(each, runs)), None):
            message = f"an axis is cut in one way, and groups go with no other runs, but the formula also has {clash}"
            raise InputError(message, position, "make two operators of it")
        if len(found) == MAX_CUT_AXES:
            message = f"the formula cuts more than {MAX_CUT_AXES} axes into blocks"
            raise InputError(message, position, "make two operators of it")
        found.append(runs)
    return tuple(found)


def _go_together(first: Axes, second: Axes) -> bool:
    return first.op == second.op == "blocks" and first.cut_axis != second.cut_axis


def _mentions(graph: Graph, inputs: Accesses) -> Iterator[tuple[Axes, Position]]:
    for node in (node for node in graph.nodes if isinstance(node.value, Axes)):
        yield from ((runs, graph.positions[node]) for runs in node.value.runs)
    for access in inputs.values():
        yield from ((runs, access.port.position) for runs in access.axes.runs)
