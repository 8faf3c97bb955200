"""Cuts a sweep at its reductions, into parts of straight-line code. Values that cross a cut travel in carriers."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from opgen.dtypes import DType
from opgen.identifiers import Identifiers, stem
from opgen.lower.descriptions import describe
from opgen.lower.guards import Guard, find_guards
from opgen.lower.ir import Kind, Value, rewrite, walk
from opgen.lower.scopes import scopes_of
from opgen.lower.shifts import Shift, find_shifts
from opgen.lower.streams import Access, Role, Scope, Stream


@dataclass(frozen=True)
class Folding:
    """`op` is add, mul, max or min. A sum of int32 wraps, and their extreme is that of their bits read as floats.

    `result` is a carrier with a value for each row, or else an array of partial results for each position.
    """

    op: str
    source: Stream
    result: Stream
    index: Stream | None
    guard: Guard


@dataclass
class Part:
    """Code over a tile, and perhaps a reduction after it. No later part reads the carriers in `expiring`."""

    stores: list[Value] = field(default_factory=list)
    folding: Folding | None = None
    expiring: set[Stream] = field(default_factory=set)


@dataclass
class StageParts:
    """`parts` run in order. One is `tile`, which leaves what later stages read, or writes the full-size outputs.

    `rows` works on the reductions' results. A chunk that has kept nothing first runs `tile` of each of `replays`.
    """

    parts: list[Part] = field(default_factory=list)
    tile: Part = field(default_factory=Part)
    rows: list[Value] = field(default_factory=list)
    replays: set[int] = field(default_factory=set)


def reduction_depths(roots: Iterable[Value]) -> dict[Value, int]:
    """The longest chain of reductions along rows that leads to each value."""
    depths: dict[Value, int] = {}
    for value in walk(roots):
        is_along = value.op == "reduce" and not value.detail.across
        depths[value] = max((depths.get(arg, 0) for arg in value.args), default=0) + is_along
    return depths


class Cut(NamedTuple):
    """`positions` and `rows` are the stores that convert the inputs of those scopes."""

    positions: list[Value]
    rows: list[Value]
    stages: list[StageParts]
    shifts: tuple[Shift[Stream], ...]


def cut_stages(stores: Sequence[Value], count: int, widens_once: bool) -> Cut:
    """Into `count` stages, of which the last writes the full-size outputs.

    An input that several stages read stays narrow in its queue, unless it is reduced as it is or `widens_once`.
    """
    return _Cutter(stores, count, widens_once).cut()


@dataclass(eq=False)
class _Step:
    """A part before its values have carriers. `loaded` are those that it finds in one."""

    stage: int
    roots: list[Value]
    reduction: Value | None = None
    part: Part = field(default_factory=Part)
    loaded: dict[Value, "_Life | None"] = field(default_factory=dict)
    source: "_Life | None" = None


@dataclass(eq=False)
class _Life:
    """A tile of values, from the step that computes it to the last that reads it, if any does."""

    value: Value
    first: int
    last: int = -1


class _Cutter:
    def __init__(self, stores: Sequence[Value], count: int, widens_once: bool) -> None:
        self._widens_once = widens_once
        self._stores = stores
        self._scopes = scopes_of(stores)
        self._stages = [StageParts() for _ in range(count)]
        self._depths = reduction_depths(stores)
        self._reductions = [value for value in self._scopes if value.op == "reduce"]
        self._guards = find_guards(stores)
        self._carriers: dict[Value, Stream] = {}
        self._value_names = Identifiers(filter(None, (value.builder.names.get(value) for value in self._scopes)))
        self._carrier_names = Identifiers()

    def cut(self) -> Cut:
        steps = self._steps()
        lives = self._trace(steps)
        small = {value for step in steps for value, life in step.loaded.items() if life is None}
        # A row's inputs stay in their queue until the row is done.
        small -= {value for value in small if self._scopes[value] is Scope.ROW and _is_array(value)}
        results = [value for value in self._reductions if not value.detail.across]
        positions: list[Value] = []
        rows: list[Value] = []
        for value in sorted(small.union(results), key=lambda value: value.index):
            carrier, depth = self._carry(value), self._depths[value]
            if value.op != "reduce":
                early = positions if carrier.scope is Scope.POSITION else rows
                (self._stages[depth - 1].rows if depth else early).append(_store(value, carrier))
        if len(self._stages) > 1:
            self._stages[-2].rows += [store for store in self._stores if store.detail.scope is Scope.ROW]
        for number, stage in enumerate(self._stages):
            earlier = (value for value in small if self._scopes[value] is Scope.ROW and self._depths[value] <= number)
            stage.rows = _loading(stage.rows, {value: self._carriers[value] for value in (*results, *earlier)})
        self._fill(steps, self._place(steps, lives))
        return Cut(positions, rows, self._stages, self._shifts())

    def _shifts(self) -> tuple[Shift[Stream], ...]:
        found, held = find_shifts(self._reductions, self._depths), self._carriers
        if any(self._guards.get(each) or self._scopes[each] is not Scope.ROW for own in found for each in own.members):
            return ()
        return tuple(
            Shift(
                held[each.peak],
                held[each.shift],
                held[each.total],
                tuple((held[a], held[b]) for a, b in each.distances),
            )
            for each in found
        )

    def _steps(self) -> list[_Step]:
        """Each reduction has a step of its own, so that their sources can take turns in one buffer."""
        last = len(self._stages) - 1
        folds: list[list[Value]] = [[] for _ in self._stages]
        # One pass has all reductions across rows. A plain input goes first, and can then be overwritten.
        across = sorted((each for each in self._reductions if each.detail.across), key=lambda v: v.args[0].op != "load")
        folds[max((self._depths[each] for each in across), default=0)] += across
        for each in (each for each in self._reductions if not each.detail.across):
            folds[self._depths[each] - 1].append(each)
        outputs = [store for store in self._stores if store.detail.scope is Scope.TILE]
        kept = self._kept([[each.args[0] for each in own] for own in folds], outputs)
        steps = []
        for number, own in enumerate(folds):
            folding = [_Step(number, list(each.args), each) for each in own]
            tile = _Step(number, outputs if number == last else kept[number], part=self._stages[number].tile)
            steps += [*folding, tile] if number == last else [tile, *folding]
        return steps

    def _kept(self, sources: list[list[Value]], outputs: list[Value]) -> list[list[Value]]:
        """What each stage leaves for later ones."""
        first: dict[Value, int] = {}
        kept: set[Value] = set()
        for number, roots in enumerate([*sources[:-1], [*sources[-1], *outputs]]):
            computed, loaded = self._visit(roots, first)
            kept.update(value for value in loaded if value in first)
            first |= {each: number for each in computed if self._widens_once or each.op != "load" or each in roots}
        ordered = sorted(kept, key=lambda value: value.index)
        return [[value for value in ordered if first[value] == number] for number in range(len(sources))]

    def _visit(self, roots: Sequence[Value], at_hand: Container[Value]) -> tuple[list[Value], list[Value]]:
        """The values that `roots` compute and that a carrier could hold, and those that they load from one."""
        seen: set[Value] = set()
        computed, loaded = [], []
        pending = list(roots)
        while pending:
            value = pending.pop()
            if value in seen or self._scopes[value] is None:
                continue
            seen.add(value)
            # A mask cannot be stored, so it is computed again from its operands.
            can_be_held = value.kind is not Kind.BOOL and value.op != "store"
            if can_be_held and (self._scopes[value] is not Scope.TILE or value in at_hand):
                loaded.append(value)
            else:
                pending += value.args
                computed += [value] * (can_be_held and not _is_array(value))
        return computed, loaded

    def _trace(self, steps: list[_Step]) -> list[_Life]:
        lives: list[_Life] = []
        at_hand: dict[Value, _Life] = {}
        kept = {root for step in steps if step.reduction is None for root in step.roots}
        for number, step in enumerate(steps):
            if number and step.stage != steps[number - 1].stage:
                at_hand = {value: life for value, life in at_hand.items() if value in kept}
            computed, loaded = self._visit(step.roots, at_hand)
            step.loaded = {value: at_hand.get(value) for value in loaded}
            fresh = {value: _Life(value, number) for value in computed}
            lives += fresh.values()
            # A step that may be skipped leaves nothing for the next.
            at_hand |= {} if step.reduction and self._guards.get(step.reduction) else fresh
            if step.reduction is not None:
                source = step.roots[0]
                step.source = fresh.get(source) or at_hand.get(source)
                if self._scopes[source] is not Scope.TILE:
                    step.source = _Life(source, number)
                    lives.append(step.source)
            for life in filter(None, [*step.loaded.values(), step.source]):
                life.last = number
        return [life for life in lives if life.last >= 0]

    def _carry(self, value: Value) -> Stream:
        name = self._carrier_names.name(value, stem(self._name(value)))
        self._carriers[value] = _carrier(name, value, self._scopes[value] or Scope.TILE)
        return self._carriers[value]

    def _name(self, value: Value) -> str:
        """A value that travels needs a name, for the code at both ends to call it by."""
        names = value.builder.names
        if value not in names:
            outputs = (store.detail.name for store in self._stores if store.args[0] is value)
            names[value] = self._value_names.name(value, next(outputs, describe(value)))
        return names[value]

    def _place(self, steps: list[_Step], lives: list[_Life]) -> dict[_Life, Stream]:
        """Gives each tile that outlives its step a carrier, reusing those whose last reader has run."""
        turns: list[list[_Life]] = []
        numbers: dict[_Life, int] = {}
        for life in sorted(lives, key=lambda life: (life.first, life.value.index)):
            numbers[life] = next((n for n, own in enumerate(turns) if own[-1].last < life.first), len(turns))
            turns += [[]] * (numbers[life] == len(turns))
            turns[numbers[life]].append(life)
        tiles = {}
        for life, number in numbers.items():
            first, *others = dict.fromkeys(self._name(each.value) for each in turns[number])
            name = stem("_then_".join([first, *(others if len(others) < 2 else ["others"])]))
            tiles[life] = _carrier(self._carrier_names.name(number, name), life.value, Scope.TILE)
            steps[life.first].part.stores.append(_store(life.value, tiles[life]))
            steps[life.last].part.expiring.add(tiles[life])
        return tiles

    def _fill(self, steps: list[_Step], tiles: dict[_Life, Stream]) -> None:
        partials = {store.args[0]: store.detail for store in self._stores if store.detail.scope is Scope.POSITION}
        needs_of_tile: dict[int, set[int]] = {}
        for step in steps:
            part, stage = step.part, self._stages[step.stage]
            part.stores += [root for root in step.roots if root.op == "store"]
            carriers = {value: self._carriers[value] for value in step.loaded.keys() & self._carriers}
            carriers |= {value: tiles[life] for value, life in step.loaded.items() if life}
            part.stores = _loading(part.stores, carriers)
            earlier = {steps[life.first].stage for life in step.loaded.values() if life} - {step.stage}
            needs = earlier.union(*map(needs_of_tile.__getitem__, earlier))
            if (value := step.reduction) is None:
                needs_of_tile[step.stage] = needs
            else:
                source = tiles[step.source] if step.source else value.args[0].detail.stream
                index = self._carriers[value.args[1]] if value.args[1:] else None
                result = partials.get(value) or self._carriers[value]
                part.folding = Folding(value.detail.op, source, result, index, self._guards.get(value, ()))
            stage.parts.append(part)
            stage.replays |= needs


def _is_array(value: Value) -> bool:
    """Whether every instruction can read it where it was copied to."""
    return value.op == "load" and value.detail.stream.dtype is DType.FLOAT32


def _store(value: Value, carrier: Stream) -> Value:
    value.builder.statement = None
    return value.builder.make("store", value, kind=Kind.FLOAT, detail=carrier)


def _carrier(name: str, value: Value, scope: Scope) -> Stream:
    return Stream(name, Role.CARRIER, DType.FLOAT32 if value.kind is Kind.FLOAT else DType.INT32, scope)


def _loading(stores: list[Value], carriers: dict[Value, Stream]) -> list[Value]:
    def rule(value: Value, _: list[Value]) -> Value | None:
        if value not in carriers:
            return None
        value.builder.statement = None
        access = Access(carriers[value], origin=value.builder.names[value])
        return value.builder.make("load", kind=value.kind, detail=access)

    return rewrite(stores, rule)
