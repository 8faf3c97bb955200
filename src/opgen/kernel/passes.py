"""The passes of a sweep over its rows: which methods each calls, and which inputs it reads."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

from opgen.kernel.arrays import Array
from opgen.lower.descriptions import FOLD_WORDS
from opgen.lower.program import Body, Program, Reduction, Stage
from opgen.lower.streams import Role, Scope, Stream
from opgen.names import snake_case

_ORDINALS = ("First", "Second", "Third", "Fourth", "Fifth")
_LAST_PASS = "Outputs"


class Step(IntEnum):
    """What a pass does, in order: it maps the tile, and reduces across the rows and then along them."""

    MAP = 0
    COLUMNS = 1
    ROWS = 2


@dataclass(frozen=True)
class Pass:
    """A chunk that has kept nothing from the pass before first runs the map of each of `replays`, on `inputs`.

    `name` says what it is for, as Sum, SecondSum or Outputs, and ends the names of its methods.
    """

    number: int
    name: str
    has_map: bool
    adds_columns: bool
    finishes_rows: bool
    replays: tuple[int, ...]
    inputs: frozenset[Array]

    @property
    def constant(self) -> str:
        return f"{snake_case(self.name).upper()}_PASS"

    @property
    def map_method(self) -> str:
        return "ComputeOutputs" if self.name == _LAST_PASS else f"Prepare{self.name}"

    @property
    def reads_vectors(self) -> bool:
        return any(array.scope is Scope.POSITION for array in self.inputs)


def describe_passes(programs: Sequence[Program], arrays: Sequence[Array]) -> list[Pass]:
    """One schedule serves every dtype and variant, so each pass does what any of them needs."""
    passes: list[Pass] = []
    staged = list(zip(*(program.stages for program in programs), strict=True))
    for number, (stages, name) in enumerate(zip(staged, _names(staged[:-1]), strict=True)):
        replays = sorted(frozenset().union(*(stage.replays for stage in stages)))
        reductions = [each for stage in stages for each in stage.reductions]
        maps = (program.stages[each].tile for program in programs for each in (*replays, number))
        read = {stream for code in (*maps, *reductions) for stream in code.streams}
        for joined in (program.stages[1] for program in programs if program.shifts and number == 0):
            read.update(joined.tile.streams, *(each.streams for each in joined.reductions))
        if any(stream.scope is Scope.POSITION and stream.role is Role.CARRIER for stream in read):
            read |= {stream for program in programs for stream in program.positions.streams}
        passes.append(
            Pass(
                number=number,
                name=name,
                has_map=any(stage.tile.loop for stage in stages),
                adds_columns=any(each.is_across for each in reductions),
                finishes_rows=any(stage.rows.loop for stage in stages),
                replays=tuple(each for each in replays if passes[each].has_map),
                inputs=frozenset(array for array in arrays if array.is_input and any(map(array.holds, read))),
            )
        )
    return passes


def _names(reducing: Sequence[Sequence[Stage]]) -> list[str]:
    kinds = []
    for stages in reducing:
        ops = [[each.op for each in stage.reductions if not each.is_across] for stage in stages]
        words = [word.title() for op, word in FOLD_WORDS.items() if any(op in own for own in ops)]
        kinds.append(("And".join(words) or "Rows") + "s" * (words == ["Sum"] and max(map(len, ops)) > 1))
    names = []
    for number, kind in enumerate(kinds):
        earlier = kinds[:number].count(kind)
        ordinal = _ORDINALS[earlier] if earlier < len(_ORDINALS) else f"Number{earlier + 1}"
        names.append(ordinal * (kinds.count(kind) > 1) + kind)
    return [*names, _LAST_PASS]


def last_read(program: Program) -> tuple[int, Step]:
    """The pass, and its step, after which the tile's inputs can make room for the next."""
    readers = (place for place, code in steps_of(program) if any(map(_is_input, code.streams)))
    return max(readers, default=(0, Step.MAP))


def steps_of(program: Program) -> Iterator[tuple[tuple[int, Step], Body | Reduction]]:
    """The code over the tile. The last pass maps it last, so all of that pass counts as one step."""
    for number, stage in enumerate(program.stages):
        yield (number, Step.MAP), stage.tile
        for each in stage.reductions:
            step = Step.MAP if stage is program.stages[-1] else Step.COLUMNS if each.is_across else Step.ROWS
            yield (number, step), each


def _is_input(stream: Stream) -> bool:
    return stream.role is Role.INPUT and stream.scope is Scope.TILE
