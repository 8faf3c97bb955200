"""A spec together with what follows from its formula."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from opgen.language.graph import Graph, Node
from opgen.spec.model import Axis, OpSpec, Port


class Pattern(StrEnum):
    """How a kernel moves data."""

    ELEMENTWISE = "elementwise"
    BROADCAST = "broadcast"
    SPLIT = "split"
    REDUCE = "reduce"


class Extent(StrEnum):
    """How many values a term has, given the call's common shape."""

    HOST = "host"  # no tensor term
    SCALAR = "scalar"  # one-element tensors only
    ROW = "row"  # the common shape with the axis reduced to 1
    FULL = "full"  # the common shape; in a split, the shape of one half
    DOUBLE = "double"  # the common shape with the axis doubled: what split takes and concat gives


@dataclass(frozen=True)
class Operator:
    """`axis` is the reduced or split axis. An output's extent is ROW, FULL or DOUBLE.

    `input_extents` is SCALAR for `shape: scalar`, DOUBLE for an input that is split, and FULL for all others,
    whose shape rule says how they fill the common shape.
    """

    spec: OpSpec
    graph: Graph
    pattern: Pattern
    axis: Axis | None
    extents: Mapping[Node, Extent]
    input_extents: Mapping[str, Extent]
    output_extents: Mapping[str, Extent]

    def vector_axis(self, port: Port) -> Axis:
        """The axis along which a vector input lies: its own, else the reduced one, else the last."""
        return next(axis for axis in (port.axis, self.axis, -1) if axis is not None)
