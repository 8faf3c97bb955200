"""The nodes of a forward formula and of its gradient, with what the algebra needs to know about each."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import Any

from opgen.language import operations
from opgen.language.graph import Node, NodeTable
from opgen.space.operator import Extent

_NARROW_TO_WIDE = list(Extent)
_OWN_EXTENTS = {
    **dict.fromkeys(operations.REDUCTIONS, Extent.ROW),
    **dict.fromkeys(operations.HALVES, Extent.FULL),
    "concat": Extent.DOUBLE,
}
_KEEP_INTEGERS = {*operations.WRAPPING, *operations.ROUNDING, *operations.HALVES}
_KEEP_INTEGERS |= {"min", "max", "sign", "where", "concat", "round_io"}
CONDITIONS = operations.COMPARISONS | operations.LOGICAL | operations.PREDICATES | {"present"}


class Tie(Enum):
    SHARED = auto()  # torch.maximum
    FIRST = auto()  # torch.clamp
    NEITHER = auto()  # relu, relu6 and hardtanh


class Terms:
    """`floats` are float in every call. `integers` have an integer tensor's type in some call, and so may wrap.

    `names` are the forward formula's. `hints` are names for terms that turn out to need one.
    """

    def __init__(self, has_integer_main: bool) -> None:
        self.extents: dict[Node, Extent] = {}
        self.floats: set[Node] = set()
        self.integers: set[Node] = set()
        self.forward: set[Node] = set()
        self.names: dict[Node, str] = {}
        self.ties: dict[Node, Tie] = {}
        self.hints: dict[Node, str] = {}
        self.remarks: dict[Node, str] = {}
        self._table = NodeTable()
        self._has_integer_main = has_integer_main

    def leaf(self, op: str, value: Any, extent: Extent = Extent.HOST, is_float: bool = False) -> Node:
        node = self._table.make(op, value=value)
        self.extents[node] = extent
        if is_float:
            self.floats.add(node)
        elif op == "input":
            self.integers.add(node)
        return node

    def number(self, value: float) -> Node:
        return self.leaf("const", value, is_float=isinstance(value, float))

    def as_written(self, op: str, *args: Node, value: Any = None) -> Node:
        node = self._table.make(op, *args, value=value)
        widest = max((self.extents[arg] for arg in args), key=_NARROW_TO_WIDE.index)
        self.extents[node] = _OWN_EXTENTS.get(op, widest)
        if (op == "round_io" and self._has_integer_main) or (op != "round_io" and self._may_wrap(op, args)):
            self.integers.add(node)
        elif op not in CONDITIONS and (op not in _KEEP_INTEGERS or self.floats.intersection(_values(op, args))):
            self.floats.add(node)
        return node

    def make(self, op: str, *args: Node, value: Any = None) -> Node:
        """A term of the gradient. Its arithmetic is that of real numbers, so integers become floats first."""
        if op not in ("add", "sub", "mul", "neg", "where") or not self._may_wrap(op, args):
            return self.as_written(op, *args, value=value)
        if op == "neg":
            return self.as_written("mul", self.number(-1.0), *args)
        operands = list(args)
        converted = -1 if args[-1].op == "const" else -2
        operands[converted] = self._as_float(args[converted])
        return self.as_written(op, *operands)

    def rebuilt(self, node: Node, args: Sequence[Node]) -> Node:
        """A term of the forward formula over other operands, with its name and its rule for a tie."""
        if tuple(args) == node.args:
            return node
        new = self.as_written(node.op, *args, value=node.value)
        if node in self.names:
            self.names.setdefault(new, self.names[node])
        if node in self.ties:
            self.ties.setdefault(new, self.ties[node])
        return new

    def where(self, condition: Node, chosen: Node, other: Node) -> Node:
        return chosen if chosen is other else self.make("where", condition, chosen, other)

    def joined(self, op: str, conditions: Iterable[Node]) -> Node:
        whole, *others = dict.fromkeys(conditions)
        for condition in others:
            whole = self.make(op, whole, condition)
        return whole

    def shaped_like(self, value: Node, tensor: Node) -> Node:
        """The language has no broadcast, but a `where` with equal arms is one."""
        node = self.make("where", self.make("isnan", tensor), value, value)
        self.remarks[node] = "this where only gives a shape"
        return node

    def is_uniform(self, node: Node) -> bool:
        """Whether the term has one value along the axis."""
        return self.extents[node] not in (Extent.FULL, Extent.DOUBLE)

    def _may_wrap(self, op: str, args: tuple[Node, ...]) -> bool:
        values = _values(op, args)
        return op in _KEEP_INTEGERS and self.floats.isdisjoint(values) and not self.integers.isdisjoint(values)

    def _as_float(self, node: Node) -> Node:
        return self.number(float(node.value)) if node.op == "const" else self.as_written("mul", self.number(1.0), node)


def _values(op: str, args: tuple[Node, ...]) -> tuple[Node, ...]:
    return args[1:] if op == "where" else args


def is_number(node: Node, value: float) -> bool:
    return node.op == "const" and node.value == value
