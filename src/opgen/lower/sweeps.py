"""Cuts a formula into sweeps. Each walks the tensors once, and reduces over one set of axes or none.

A reduced value that a later sweep needs goes through the workspace, where that sweep reads it as a repeating input.
A reduction across a sweep's rows starts in that sweep, and a small one after it folds the partial results.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from opgen.dtypes import DType
from opgen.identifiers import Identifiers, stem
from opgen.language.axes import NO_AXES, Axes
from opgen.lower.descriptions import describe
from opgen.lower.ir import Kind, Value, rewrite, walk
from opgen.lower.streams import Access, Role, Scope, Stream
from opgen.space.spreads import Over
from opgen.spec.model import SHAPING_RULES, OpSpec


@dataclass(frozen=True, order=True)
class Step:
    """A sweep's place in the kernel. `level` counts the sweeps that it has to wait for; `number` names its `Over`."""

    level: int
    number: int
    of_partials: bool = False


@dataclass(frozen=True)
class Fold:
    """The detail of a `reduce`. `op` is add, mul, max or min.

    One that goes `across` the rows of `over` leaves partial results, each for some of those rows.
    """

    op: str
    over: Over
    across: bool = False


class Cutter:
    """Serves all instances of an operator, so that equal sweeps and saved values get equal numbers."""

    def __init__(self, spec: OpSpec, blocks: Sequence[Axes]) -> None:
        self._spec = spec
        self._blocks = blocks
        self._names = Identifiers(port.name for port in (*spec.inputs, *spec.outputs))
        self.overs: list[Over] = []
        self._saved: dict[tuple[int, str, DType, int], Stream] = {}

    def cut(self, stores: Sequence[Value]) -> dict[Step, list[Value]]:
        """The stores of each sweep, with every array in the scope that it has there."""
        stores = _with_partials(stores)
        below: dict[Value, frozenset[Value]] = {}
        steps: dict[Value, Step] = {}
        # Sweeps that no full-size output needs come first, so that the gradient of x can overwrite that of y.
        needed = _needed_in_full(stores)
        for value in (value for value in walk(stores) if value.op == "reduce" and value not in needed):
            self._step(value.detail.over, ())
        for value in walk(stores):
            sources = frozenset().union(*(below.get(arg, ()) for arg in value.args))
            if value.op == "reduce":
                step = self._step(value.detail.over, (steps[each] for each in sources if each in steps))
                steps[value] = replace(step, of_partials=_is_partial(value.args[0]))
            below[value] = frozenset([value]) if value.op in ("reduce", "load", "uniform") else sources
        placed: dict[Step, list[Value]] = {step: [] for step in sorted(steps.values())}
        outputs: dict[str, list[Value]] = {}
        for store in stores:
            outputs.setdefault(store.detail.name, []).append(store)
        for name, step in self._place(outputs, below, steps).items():
            placed.setdefault(step, []).extend(outputs[name])

        saved: dict[Value, Stream] = {}
        for step in sorted(placed, reverse=True):
            for value in _foreign_reductions(placed[step], step, below, steps):
                if value not in saved:
                    saved[value] = self._save(value, steps[value], saved.values())
                    placed[steps[value]].append(_store(value, saved[value]))
        return {step: self._localised(placed[step], step, steps, saved) for step in sorted(placed)}

    def _step(self, over: Over, after: Iterable[Step]) -> Step:
        number = next((index for index, known in enumerate(self.overs) if known.equals(over)), len(self.overs))
        if number == len(self.overs):
            self.overs.append(over)
        return Step(max((step.level + (step.number != number) for step in after), default=0), number)

    def _place(
        self, outputs: dict[str, list[Value]], below: dict[Value, frozenset[Value]], steps: dict[Value, Step]
    ) -> dict[str, Step]:
        """Each output goes to the first sweep that has its shape. One in place also follows its input's readers."""
        sources = {name: frozenset().union(*map(below.__getitem__, stores)) for name, stores in outputs.items()}
        waits = {name: {steps[each] for each in sources[name] if each in steps} for name in outputs}
        reading = [(step, frozenset().union(*(below.get(arg, ()) for arg in v.args))) for v, step in steps.items()]
        # This ends: two outputs that read each other have one shape, and so come to share a sweep.
        while True:
            found: dict[str, Step] = {}
            for name, stores in outputs.items():
                known = sorted({*steps.values(), *found.values(), *waits[name]})
                found[name] = self._output_step(stores[0].detail.repeats, sources[name], waits[name], known, steps)
            readers = [*reading, *((found[name], sources[name]) for name in outputs)]
            late = [
                (name, step)
                for name in outputs
                for step, read in readers
                if step > found[name]
                and any(
                    self._overwrites(outputs[name][0].detail, each.detail.stream) for each in read if each not in steps
                )
            ]
            if not late:
                return found
            for name, step in late:
                waits[name].add(step)

    def _overwrites(self, output: Stream, source: Stream) -> bool:
        """The in-place API's output may be any input that can have its shape."""
        if output.name != self._spec.overwriting_output:
            return output.name == source.name
        shaping = (port.name for port in self._spec.inputs if port.shape in SHAPING_RULES)
        return source.name in shaping or source.repeats.equals(output.repeats)

    def _output_step(
        self, repeats: Axes, sources: frozenset[Value], waits: set[Step], known: list[Step], steps: dict[Value, Step]
    ) -> Step:
        arrays = [
            self.overs[steps[each].number].result if each in steps else each.detail.stream.repeats
            for each in sources
            if each.op != "uniform"
        ]

        def suits(step: Step) -> bool:
            over = self.overs[step.number]
            is_per_row = all(scope_in(over, each) is Scope.ROW for each in (repeats, *arrays))
            is_full_size = repeats.equals(over.skipped) and not step.of_partials
            return all(step >= other for other in waits) and (is_per_row or is_full_size)

        if step := next(filter(suits, known), None):
            return step
        # Only a sweep of rows can take a short block apart, so each block is a row even if nothing is reduced.
        blocks = [each for each in self._blocks if not each <= repeats]
        rows = max(blocks, key=lambda each: sum(map((each | repeats).equals, arrays)), default=NO_AXES)
        return self._step(Over(rows, repeats), waits)

    def _save(self, value: Value, step: Step, taken: Iterable[Stream]) -> Stream:
        dtype = DType.FLOAT32 if value.kind is Kind.FLOAT else DType.INT32
        in_use, over, is_partial = set(taken), self.overs[step.number], _is_partial(value)
        wanted = stem(f"{'partial' if is_partial else 'saved'}_{describe(value)}")
        for ordinal in range(len(in_use) + 1):
            key = (step.number, wanted, dtype, ordinal)
            name = self._names.name(key, wanted)
            fresh = Stream(
                name, Role.OUTPUT, dtype, repeats=~over.axes if is_partial else over.result, in_workspace=True
            )
            stream = self._saved.setdefault(key, fresh)
            if stream not in in_use:
                break
        return stream

    def _localised(
        self, stores: list[Value], step: Step, steps: dict[Value, Step], saved: dict[Value, Stream]
    ) -> list[Value]:
        over = self.overs[step.number]
        if over.axes == NO_AXES and not saved:
            return stores

        def scoped(stream: Stream) -> Stream:
            return replace(stream, scope=scope_in(over, stream.repeats))

        def rule(value: Value, args: list[Value]) -> Value | None:
            builder = value.builder
            if value.op == "store":
                return builder.make("store", *args, kind=value.kind, detail=scoped(value.detail))
            if value.op == "load":
                detail = replace(value.detail, stream=scoped(value.detail.stream))
            elif value in saved and steps[value] != step:
                repeats = NO_AXES if _is_partial(value) else saved[value].repeats
                detail = Access(scoped(replace(saved[value], role=Role.INPUT, repeats=repeats)))
            else:
                return None
            builder.statement = None
            return builder.make("load", kind=value.kind, detail=detail)

        return rewrite(stores, rule)


def scope_in(over: Over, repeats: Axes) -> Scope:
    """Where a sweep keeps an array that has one value along `repeats`. Only a call tells how far some repeat."""
    if over.axes <= over.skipped or repeats <= over.skipped:
        return Scope.TILE
    return Scope.ROW if repeats.equals(over.result) else Scope.POSITION


def _needed_in_full(stores: Sequence[Value]) -> set[Value]:
    return set(walk(store for store in stores if store.detail.repeats == NO_AXES))


def _is_partial(value: Value) -> bool:
    return value.op == "reduce" and value.detail.across


def _with_partials(stores: Sequence[Value]) -> Sequence[Value]:
    """A sweep over the last axes that writes the full-size outputs also starts the reductions over the others."""
    needed = _needed_in_full(stores)
    reductions = [value for value in walk(stores) if value.op == "reduce"]
    rows: Over | None = next((each.detail.over for each in reductions if each in needed), None)
    if rows is None or rows.skipped != NO_AXES or not rows.axes.are_last:
        return stores
    across = {each for each in reductions if each.detail.over.equals(Over(~rows.axes))}
    before = needed.union(walk(each.args[0] for each in across)).intersection(reductions)
    if any(each.kind is not Kind.FLOAT for each in across) or not all(each.detail.over.equals(rows) for each in before):
        return stores

    def rule(value: Value, args: list[Value]) -> Value | None:
        if value not in across:
            return None
        return value.over([args[0].apply("reduce", detail=Fold(value.detail.op, rows, across=True))])

    return rewrite(stores, rule) if across else stores


def _foreign_reductions(
    stores: Sequence[Value], step: Step, below: dict[Value, frozenset[Value]], steps: dict[Value, Step]
) -> list[Value]:
    """The results of other sweeps that this one reads."""
    seen: set[Value] = set()
    pending = [arg for store in stores for arg in store.args]
    while pending:
        for value in below.get(pending.pop(), frozenset()) - seen:
            seen.add(value)
            pending += value.args if steps.get(value) == step else ()
    return sorted((value for value in seen if steps.get(value, step) != step), key=lambda value: value.index)


def _store(value: Value, stream: Stream) -> Value:
    value.builder.statement = None
    return value.builder.make("store", value, kind=Kind.FLOAT, detail=stream)
