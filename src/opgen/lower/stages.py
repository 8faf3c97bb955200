"""Cuts a sweep at its reductions. Values that cross a cut travel in carrier arrays."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from opgen.dtypes import DType
from opgen.lower.ir import Kind, Value, rewrite, walk
from opgen.lower.scopes import scopes_of
from opgen.lower.streams import Access, Role, Scope, Stream


@dataclass(frozen=True)
class Reduction:
    """`op` is add, max or min. An int32 is only added, and wraps."""

    op: str
    source: Stream
    result: Stream


@dataclass
class StageStores:
    """A pass over the tile, the reductions of what it left, and the work on their results."""

    tile: list[Value] = field(default_factory=list)
    reductions: list[Reduction] = field(default_factory=list)
    rows: list[Value] = field(default_factory=list)


def reduction_depths(roots: Iterable[Value]) -> dict[Value, int]:
    """The longest chain of reductions that leads to each value."""
    depths: dict[Value, int] = {}
    for value in walk(roots):
        depths[value] = max((depths.get(arg, 0) for arg in value.args), default=0) + (value.op == "reduce")
    return depths


def cut_stages(stores: Sequence[Value], count: int) -> tuple[list[Value], list[Value], list[StageStores]]:
    """The stores that convert position inputs and row inputs, and `count` stages: the last writes full-size outputs."""
    return _Cutter(stores, count).cut()


class _Cutter:
    def __init__(self, stores: Sequence[Value], count: int) -> None:
        self._stores = stores
        self._scopes = scopes_of(stores)
        self._stages = [StageStores() for _ in range(count)]
        self._depths = reduction_depths(stores)
        self._carriers: dict[Value, Stream] = {}
        self._first_stage: dict[Value, int] = {}
        self._last_stage: dict[Value, int] = {}
        self._frontiers: list[set[Value]] = []

    def cut(self) -> tuple[list[Value], list[Value], list[StageStores]]:
        reductions = [value for value in self._scopes if value.op == "reduce"]
        outputs = [store for store in self._stores if store.detail.scope is Scope.TILE]
        for number in range(len(self._stages) - 1):
            self._visit([r.args[0] for r in reductions if self._depths[r] == number + 1], number, buffered=True)
        self._visit(outputs, len(self._stages) - 1, buffered=False)
        crossing = sorted(set(reductions).union(*self._frontiers), key=lambda value: value.index)
        positions = [
            self._store(value, self._carry(value)) for value in crossing if self._scopes[value] is Scope.POSITION
        ]
        rows: list[Value] = []
        for value in crossing:
            if self._scopes[value] is Scope.ROW:
                carrier, depth = self._carry(value), self._depths[value]
                if value.op != "reduce":
                    (self._stages[depth - 1].rows if depth else rows).append(self._store(value, carrier))
        tiles = self._place_tiles()
        self._stages[-1].tile += outputs
        if len(self._stages) > 1:
            self._stages[-2].rows += [store for store in self._stores if store.detail.scope is Scope.ROW]
        for value in reductions:
            source = tiles.get(value.args[0]) or value.args[0].detail.stream
            self._stages[self._depths[value] - 1].reductions.append(
                Reduction(value.detail.op, source, self._carriers[value])
            )
        for stage, frontier in zip(self._stages, self._frontiers, strict=True):
            stage.tile = _loading(stage.tile, {value: self._carriers.get(value) or tiles[value] for value in frontier})
            stage.rows = _loading(stage.rows, {value: self._carriers[value] for value in reductions})
        return positions, rows, self._stages

    def _visit(self, roots: list[Value], number: int, buffered: bool) -> None:
        """Finds what stage `number` computes, and the frontier of values that it loads instead."""
        seen: set[Value] = set()
        frontier: set[Value] = set()
        pending = list(roots)
        while pending:
            value = pending.pop()
            if value in seen or self._scopes[value] is None:
                continue
            seen.add(value)
            # A mask cannot be stored, so it is computed again from its operands.
            if value.kind is not Kind.BOOL and value.op != "store" and self._scopes[value] is not Scope.TILE:
                frontier.add(value)
            elif value.kind is not Kind.BOOL and self._first_stage.get(value, number) < number:
                frontier.add(value)
                self._last_stage[value] = number
            else:
                pending += value.args
                if value.op != "load":
                    self._first_stage[value] = number
        for root in roots if buffered else ():
            if not (root.op == "load" and root.detail.stream.dtype is DType.FLOAT32 and root not in frontier):
                self._first_stage.setdefault(root, number)
                self._last_stage[root] = number
        self._frontiers.append(frontier)

    def _carry(self, value: Value) -> Stream:
        scope = self._scopes[value] or Scope.TILE
        number = sum(carrier.scope is scope for carrier in self._carriers.values())
        self._carriers[value] = _carrier(number, value, scope)
        return self._carriers[value]

    def _place_tiles(self) -> dict[Value, Stream]:
        """Gives each tile-sized value that outlives its pass a buffer, reusing those whose last reader has run."""
        busy_until: list[int] = []
        tiles = {}
        for value in sorted(self._last_stage, key=lambda value: (self._first_stage[value], value.index)):
            first = self._first_stage[value]
            number = next((n for n, last in enumerate(busy_until) if last < first), len(busy_until))
            busy_until[number : number + 1] = [self._last_stage[value]]
            tiles[value] = _carrier(number, value, Scope.TILE)
            self._stages[first].tile.append(self._store(value, tiles[value]))
        return tiles

    @staticmethod
    def _store(value: Value, carrier: Stream) -> Value:
        value.builder.statement = None
        return value.builder.make("store", value, kind=Kind.FLOAT, detail=carrier)


def _carrier(number: int, value: Value, scope: Scope) -> Stream:
    return Stream(str(number), Role.CARRIER, DType.FLOAT32 if value.kind is Kind.FLOAT else DType.INT32, scope)


def _loading(stores: list[Value], carriers: dict[Value, Stream]) -> list[Value]:
    def rule(value: Value, _: list[Value]) -> Value | None:
        if value not in carriers:
            return None
        value.builder.statement = None
        return value.builder.make("load", kind=value.kind, detail=Access(carriers[value], origin=value.index))

    return rewrite(stores, rule)
