"""One walk of a kernel over its tensors, with all that it moves and keeps."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from opgen.chips import Family
from opgen.kernel import schedules
from opgen.kernel.arrays import Array, Layout, Tensor
from opgen.kernel.instances import Instance, condition
from opgen.kernel.passes import Pass, Step, describe_passes, last_read
from opgen.kernel.schedules import Schedule, Skeleton, Traits
from opgen.language.axes import ALL_AXES, NO_AXES, Axes
from opgen.lower import LoweredSweep
from opgen.lower.plan import BufferPlan, plan_buffers
from opgen.lower.program import Program
from opgen.lower.streams import Scope, Stream
from opgen.space.operator import Operator
from opgen.space.spreads import Over
from opgen.spec.model import Signature


@dataclass(frozen=True)
class Queue:
    """A TQue whose slots hold `arrays`. `length` is the tiling's field with the elements of each."""

    noun: str
    member: str
    scope: Scope
    is_input: bool
    length: str
    arrays: tuple[Array, ...]

    @property
    def place(self) -> str:
        """The method that cuts a slot into its arrays."""
        return f"Place{self.noun[0].upper()}{self.noun[1:]}"

    @property
    def may_be_empty(self) -> bool:
        return all(array.condition for array in self.arrays)


_QUEUES = (
    ("inputs", "inQueue_", Scope.TILE, True, "tile"),
    ("outputs", "outQueue_", Scope.TILE, False, "tile"),
    ("rowInputs", "rowInQueue_", Scope.ROW, True, "rowCapacity"),
    ("rowOutputs", "rowOutQueue_", Scope.ROW, False, "rowCapacity"),
    ("vectors", "vectorQueue_", Scope.POSITION, True, "positionCapacity"),
    ("totals", "totalsQueue_", Scope.POSITION, False, "totalsCapacity"),
)


@dataclass(frozen=True)
class Sweep:
    """`prefix` starts the names of its classes, and is empty if it is the whole kernel.

    `member` is its part of the tiling data. Instances that pass `condition` run it, after a barrier if they pass
    `barrier_condition`; None stands for no instance, and an empty test for all. One that is `of_partials` has an
    earlier sweep's slots of partial results in place of the axes that it reduces. It walks the `blocks` of full
    length first, and then the short ones.
    """

    prefix: str
    member: str
    over: Over
    of_partials: bool
    instances: tuple[Instance, ...]
    programs: Mapping[tuple[Family, Instance], Program]
    arrays: tuple[Array, ...]
    traits: Traits
    condition: str
    barrier_condition: str | None
    blocks: tuple[Axes, ...]

    @property
    def tails(self) -> dict[str, Axes]:
        """The member of the tiling data for each further part of the walk, and the blocks that are short in it."""
        short = [*self.blocks, *(first | second for first, second in combinations(self.blocks, 2))]
        return {f"{self.member}Tail{number if short[1:] else ''}": axes for number, axes in enumerate(short, 1)}

    @property
    def skeleton(self) -> Skeleton:
        return self.traits.skeleton

    @property
    def reduces(self) -> bool:
        return self.traits.reduces

    @property
    def folds(self) -> bool:
        """One that `reduces` has rows. It may have them only to read a value for each block."""
        return any(program.reductions for program in self.programs.values())

    @cached_property
    def schedules(self) -> tuple[Schedule, ...]:
        return schedules.offered(self.traits)

    @property
    def transposes(self) -> bool:
        return any(each.transposes for each in self.schedules)

    @property
    def stacks(self) -> bool:
        return any(each.stacks for each in self.schedules)

    @property
    def packs(self) -> bool:
        return schedules.PACKED_ROWS in self.schedules

    @property
    def pairs(self) -> bool:
        return schedules.PAIRED_ROWS in self.schedules

    @property
    def parted(self) -> list[Array]:
        """The second half of each tensor whose rows a sweep that `packs` copies whole."""
        return [array for array in self.arrays if array.half and not array.expands]

    @property
    def may_have_one_tile(self) -> bool:
        return schedules.ONE_TILE in self.schedules

    @cached_property
    def queues(self) -> dict[str, Queue]:
        """By noun. The tile's input queue is there even if it is empty, since it paces the loop."""
        found = {}
        # A split holds on to the inputs that repeat, from one tile to the next.
        held = tuple(self.expanded) if self.skeleton is Skeleton.BLOCKS and not self.reduces else ()
        passing = [array for array in self.arrays if array not in held]
        for noun, member, scope, is_input, length in _QUEUES:
            arrays = tuple(array for array in passing if (array.scope, array.is_input) == (scope, is_input))
            if arrays or noun == "inputs":
                found[noun] = Queue(noun, member, scope, is_input, length, arrays)
        if held:
            found["repeating"] = Queue("repeating", "repeatingQueue_", Scope.TILE, True, "tile", held)
        return found

    @property
    def tensors(self) -> list[Tensor]:
        return list(dict.fromkeys(array.tensor for array in self.arrays))

    @property
    def counters(self) -> list[Tensor]:
        return [tensor for tensor in self.tensors if tensor.counts]

    @property
    def layouts(self) -> list[Layout]:
        return list(dict.fromkeys(array.layout for array in self.arrays))

    @property
    def expanded(self) -> list[Array]:
        return [array for array in self.arrays if array.expands]

    @property
    def streamed(self) -> list[Array]:
        """An array of each input that some schedule reads only once, so that caching it cannot help."""
        inputs = (
            array for array in self.queues["inputs"].arrays if not array.expands or self.skeleton is Skeleton.FLAT
        )
        return list(
            {array.tensor: array for array in inputs if not (array.in_workspace or array.tensor.counts)}.values()
        )

    @cached_property
    def passes(self) -> list[Pass]:
        return describe_passes(list(self.programs.values()), self.arrays)

    @property
    def walks(self) -> list[Pass]:
        """The passes that go over the tile. Without full-size outputs, the last has nothing to do."""
        if not self.folds:
            return self.passes[-1:]
        return self.passes if "outputs" in self.queues else self.passes[:-1]

    @property
    def may_join(self) -> bool:
        """Whether some instance takes the chunks of a row through the first two passes at once."""
        return any(program.shifts for program in self.programs.values())

    @property
    def merges_first(self) -> bool:
        """Whether the first pass has more than the peaks that a joined pass follows."""
        return any(
            len(each.stages[0].reductions) != len(each.shifts) or not each.shifts for each in self.programs.values()
        )

    @property
    def rereads(self) -> bool:
        return len(self.walks) > 1

    def reading_passes(self, array: Array) -> str:
        """The kernel's test for the passes that read an array of the tile; empty if all do."""
        readers = [f"PASS == {each.constant}" for each in self.walks if array in each.inputs]
        is_needed = self.reduces and array.is_input and array.used and len(readers) < len(self.walks)
        return (" || ".join(readers) or "false") if is_needed else ""

    def releases(self, number: int, step: str) -> dict[Family | None, str]:
        """The kernel's test for being done with a tile's inputs after this step of a pass, where any instance is.

        It is keyed by None if the families agree.
        """
        done: dict[Family, list[Instance]] = {family: [] for family, _ in self.programs}
        for (family, instance), program in self.programs.items():
            done[family] += [instance] * (last_read(program) == (number, Step[step]))
        tests = {family: condition(own, self.instances_on(family)) for family, own in done.items() if own}
        agree = len(tests) == len(done) and len(set(tests.values())) == 1
        return {None if agree else family: test for family, test in tests.items()}

    @property
    def element_type(self) -> str:
        """A type as wide as the tile's arrays, if they have one width. Without any, no table is read."""
        tiled = sorted((array for array in self.arrays if array.scope is Scope.TILE), key=lambda each: each.condition)
        return tiled[0].tensor.type if tiled else "float"

    @property
    def takes(self) -> bool:
        return any(program.takes for program in self.programs.values())

    @property
    def converts_rows(self) -> bool:
        return any(program.rows.loop for program in self.programs.values())

    def instances_on(self, family: Family) -> tuple[Instance, ...]:
        return tuple(each for each in self.instances if (family, each) in self.programs)

    def array(self, stream: Stream) -> Array:
        return next(array for array in self.arrays if array.holds(stream))

    def plan(self, family: Family, instance: Instance) -> BufferPlan:
        queued = [array.streams[instance] for array in self.arrays if instance in array.streams]
        return plan_buffers(queued, self.programs[family, instance], family)


def find_traits(
    operator: Operator, part: LoweredSweep, arrays: Sequence[Array], instances: Sequence[Instance]
) -> Traits:
    spec, over = operator.spec, part.over
    halves = {stream.dtype.size for array in arrays if array.half for stream in array.streams.values()}
    reduces = not over.axes <= over.skipped
    sizes: dict[Signature, set[int]] = {instance.signature: set() for instance in instances}
    for array in (
        array for array in arrays if array.scope is Scope.TILE and (reduces or (array.half and not array.expands))
    ):
        for instance, stream in array.streams.items():
            sizes[instance.signature].add(stream.dtype.size)
    return Traits(
        reduces=reduces,
        has_rows=reduces and over.result != ALL_AXES,
        reduces_last=over.axes.are_last,
        keeps_last=(~over.axes).are_last,
        of_partials=part.of_partials,
        has_halves=any(array.half is not None for array in arrays),
        interleaves=operator.graph.interleaved is not None,
        half_sizes=frozenset(halves),
        expands=any(array.expands for array in arrays),
        skips_axes=over.skipped != NO_AXES,
        sizes=tuple(map(frozenset, sizes.values())),
        chooses_depth=spec.buffers.depth is None and not spec.has_lists,
        in_lists=spec.has_lists,
        can_stack=over.axes.op == "groups" and _can_stack(part, arrays),
    )


def _can_stack(part: LoweredSweep, arrays: Sequence[Array]) -> bool:
    """Gather moves the values of rows, and what follows positions along a row needs that in one line."""
    rows = (stream for array in arrays if array.scope is Scope.ROW for stream in array.streams.values())
    return (
        any(array.expands for array in arrays)
        and all(stream.dtype.size in schedules.GATHERED_SIZES for stream in rows)
        and not any(array.half is not None or array.tensor.counts for array in arrays)
        and not any(program.takes or program.shifts for program in part.programs.values())
    )
