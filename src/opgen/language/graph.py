"""Formulas as graphs of interned nodes, so that equal terms are one node."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from opgen.errors import Position
from opgen.language.axes import Axes


@dataclass(frozen=True, eq=False)
class Node:
    """One operation; `language/operations.py` lists them. `index` orders every node after its arguments."""

    op: str
    args: tuple["Node", ...] = field(repr=False)
    value: Any
    index: int


class NodeTable:
    """Makes nodes, and returns the existing one for a term that it has seen."""

    def __init__(self) -> None:
        self._nodes: dict[Hashable, Node] = {}

    def __len__(self) -> int:
        return len(self._nodes)

    def make(self, op: str, *args: Node, value: Any = None) -> Node:
        # repr keeps 1, 1.0 and True apart, and 0.0 from -0.0.
        key = (op, args, repr(value))
        if key not in self._nodes:
            self._nodes[key] = Node(op, args, value, len(self._nodes))
        return self._nodes[key]


def choosing_test(axes: Axes) -> Node:
    """What decides between the parts of a `chosen` set, as a term of no graph."""
    table, (name, value) = NodeTable(), axes.value
    attr = table.make("attr", value=name)
    return attr if value is True else table.make("eq", attr, table.make("const", value=value))


def reachable(roots: Iterable[Node]) -> list[Node]:
    """The roots and all that they depend on, arguments first. Iterative, since formulas can be long chains."""
    seen = set(roots)
    pending = list(seen)
    while pending:
        fresh = set(pending.pop().args) - seen
        seen |= fresh
        pending += fresh
    return sorted(seen, key=lambda node: node.index)


@dataclass(frozen=True)
class Statement:
    """One assignment: its text on one line, without comments, and the node that it gives each name."""

    text: str
    targets: tuple[tuple[str, Node], ...]


@dataclass(frozen=True)
class RowIndex:
    """A `take` at `position` needs `node` to have one value along `axes`."""

    node: Node
    axes: Axes
    position: Position


@dataclass(frozen=True)
class Graph:
    """A parsed formula. `nodes` holds what the outputs depend on, arguments first.

    In the calls that pass the test `interleaved`, the halves are the even and the odd positions.
    """

    nodes: tuple[Node, ...]
    outputs: Mapping[str, Node]
    statements: tuple[Statement, ...]
    positions: Mapping[Node, Position]
    indices: tuple[RowIndex, ...] = ()
    interleaved: Node | None = None
