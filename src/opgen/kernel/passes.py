"""The passes of a sweep over its rows: which methods each calls, and which inputs it reads again."""

from collections.abc import Sequence
from dataclasses import dataclass

from opgen.kernel.arrays import Array
from opgen.lower.program import Program
from opgen.lower.streams import Scope


@dataclass(frozen=True)
class Pass:
    """`maps` are the stages whose Map a chunk needs, since chunks keep nothing from the pass before."""

    number: int
    has_map: bool
    finishes_rows: bool
    maps: tuple[int, ...]
    inputs: frozenset[Array]

    @property
    def reads_vectors(self) -> bool:
        return any(array.scope is Scope.POSITION for array in self.inputs)


def describe_passes(programs: Sequence[Program], arrays: Sequence[Array]) -> list[Pass]:
    """One schedule serves every dtype and variant, so each pass does what any of them needs."""
    numbers = range(len(programs[0].stages))
    has_map = [any(program.stages[number].tile.loop for program in programs) for number in numbers]
    passes = []
    for number in numbers:
        replayed = sorted({stage for program in programs for stage in program.replayed(number)})
        read = {stream for program in programs for stage in replayed for stream in program.stages[stage].streams_read}
        if any(stream.scope is Scope.POSITION for stream in read):
            read |= {stream for program in programs for stream in program.positions.streams}
        inputs = frozenset(array for array in arrays if array.is_input and any(map(array.holds, read)))
        finishes_rows = any(program.stages[number].rows.loop for program in programs)
        maps = tuple(stage for stage in replayed if has_map[stage])
        passes.append(Pass(number, has_map[number], finishes_rows, maps, inputs))
    return passes
