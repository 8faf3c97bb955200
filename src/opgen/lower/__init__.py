"""Lowers a formula to instructions, for each sweep, chip family, combination of dtypes and kernel variant."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from opgen.chips import Family
from opgen.errors import InputError
from opgen.lower import memory_backend, register_backend
from opgen.lower.algebra import simplify
from opgen.lower.allocate import Carriers, allocate, invariants
from opgen.lower.guards import split_branches
from opgen.lower.ir import Builder, Kind, Value
from opgen.lower.narrowing import narrow_to_half
from opgen.lower.plan import MAX_COMPUTE_BUFFERS, compute_buffers, temporary_count
from opgen.lower.program import NATIVE_KINDS, Body, Instruction, Place, Program, Reduction, Stage, Temporary
from opgen.lower.selection import drop_idle_roundings
from opgen.lower.sharing import SharedBodies
from opgen.lower.stages import StageParts, cut_stages, reduction_depths
from opgen.lower.streams import Scope, Stream
from opgen.lower.sweeps import Cutter, Step
from opgen.lower.takes import gather_takes
from opgen.lower.variants import Variant, find_variants
from opgen.space.operator import Operator
from opgen.space.spreads import Over
from opgen.spec.model import Signature

_CONSTANT_TILES = 2
"""Each constant kept across tiles saves a fill but shrinks the tile."""
_REGISTERS = 30
"""Of the 32 vector registers, two are left for the casts inside loads and stores."""


@dataclass(frozen=True)
class LoweredSweep:
    """`programs` is keyed by family, signature and variant number, and lacks those that skip the sweep.

    One that is `of_partials` reduces the partial results of an earlier sweep, in place of the rows themselves.
    """

    over: Over
    of_partials: bool
    programs: Mapping[tuple[Family, Signature, int], Program]


@dataclass(frozen=True)
class Lowered:
    """`sweeps` are in the order in which they run. `rewrites` says what was done to the formula."""

    variants: tuple[Variant, ...]
    sweeps: tuple[LoweredSweep, ...]
    rewrites: tuple[str, ...]


def lower(operator: Operator) -> Lowered:
    variants, rewrites = find_variants(Builder(), operator)
    cutter = Cutter(operator.spec, operator.blocks)
    parts: dict[Step, dict[tuple[Signature, int], list[Value]]] = {}
    for number, variant in enumerate(variants):
        for signature, stores in variant.stores.items():
            for step, own in cutter.cut(stores).items():
                parts.setdefault(step, {})[signature, number] = own
    sweeps, shared = [], SharedBodies()
    for step in sorted(parts):
        # One kernel class serves every program of a sweep, so all have as many stages as the longest needs.
        over = cutter.overs[step.number]
        depths = reduction_depths(store for stores in parts[step].values() for store in stores)
        stages = 1 + max(*depths.values(), not over.axes <= over.skipped)
        programs = {
            (family, signature, number): _fitting_program(operator, signature, stores, family, stages, rewrites, shared)
            for family in operator.spec.families
            for (signature, number), stores in parts[step].items()
            if operator.spec.is_on(family, signature)
        }
        sweeps.append(LoweredSweep(over, step.of_partials, programs))
    return Lowered(tuple(variants), tuple(sweeps), tuple(dict.fromkeys(rewrites)))


def _fitting_program(
    operator: Operator,
    signature: Signature,
    stores: list[Value],
    family: Family,
    stage_count: int,
    rewrites: list[str],
    shared: SharedBodies,
) -> Program:
    """Gives up constant tiles, and at last widened inputs, until the program is within `max_temps`, and fits in UB."""
    spec, limit = operator.spec, operator.spec.buffers.max_temps
    for constant_tiles in reversed(range(_CONSTANT_TILES + 1)):
        program = _program(operator, stores, family, stage_count, constant_tiles, rewrites, shared)
        temporaries, buffers = temporary_count(program, family), len(compute_buffers(program, family))
        if (limit is None or temporaries <= limit) and buffers <= MAX_COMPUTE_BUFFERS:
            return program
    subject = f"{signature.main} on {next(soc for soc in spec.socs if soc.family is family)}"
    if buffers > MAX_COMPUTE_BUFFERS:
        message = f"{subject} keeps {buffers} values at once, and UB has room for {MAX_COMPUTE_BUFFERS}"
        raise InputError(message, spec.formula.position(1, 0), "use each value sooner, or make two operators")
    message = f"{subject} needs {temporaries} temporaries, and max_temps is {limit}"
    raise InputError(message, spec.buffers.position, "raise max_temps or simplify the formula")


def _program(
    operator: Operator,
    stores: list[Value],
    family: Family,
    stage_count: int,
    constant_tiles: int,
    rewrites: list[str],
    shared: SharedBodies,
) -> Program:
    stores = split_branches(stores) if stage_count > 1 else stores
    # Sums, and the indices that part packed halves, need 32-bit lanes.
    narrowed = narrow_to_half(stores) if stage_count == 1 and operator.split is None else None
    if narrowed:
        rewrites.append("float16 arithmetic, where it is exact")
    lane = Kind.HALF if narrowed else Kind.FLOAT
    primitives = narrowed or drop_idle_roundings(simplify(stores, family is Family.REGISTER, rewrites))
    primitives = gather_takes(primitives) if operator.numbered_axes else primitives
    widens_once = family is Family.MEMORY and constant_tiles > 0 and memory_backend.is_compute_bound(primitives)
    positions, rows, stages, shifts = cut_stages(primitives, stage_count, widens_once)
    held: dict[Stream, Temporary] = {}
    row_constants: list[Instruction] = []

    def body(roots: Sequence[Value], scope: Scope, spent: Collection[Stream] = ()) -> Body:
        carriers = Carriers(held if scope is Scope.TILE else {}, spent, len(row_constants))
        state = (tuple(carriers.held.items()), frozenset(spent), carriers.constants)
        options = (scope, lane, constant_tiles, stage_count, state)
        found = shared.get(roots, family, options, lambda: new_body(roots, scope, carriers))
        row_constants.extend(found.setup if family is Family.MEMORY and scope is Scope.ROW else ())
        return found

    def new_body(roots: Sequence[Value], scope: Scope, carriers: Carriers) -> Body:
        if family is Family.REGISTER:
            return _register_body(register_backend.select_instructions(roots, lane), scope, lane)
        selected = memory_backend.select_instructions(roots, lane)
        # The stages of a reduction share their tiles, so only the rows can keep a constant.
        kept = [each for each in invariants(selected) if stage_count == 1 or (scope is Scope.ROW and each.op == "fill")]
        return allocate(selected, kept[:constant_tiles], scope, lane, carriers)

    def stage(cut: StageParts) -> Stage:
        reductions = []
        for part in cut.parts:
            folding = part.folding
            code = body(part.stores, Scope.TILE, part.expiring - {folding and folding.source})
            held.update(code.held)
            if folding:
                source = Place(held.get(folding.source, folding.source), NATIVE_KINDS[folding.source.dtype])
                reductions.append(Reduction(folding.op, code, source, folding.result, folding.index, folding.guard))
            else:
                tile = code
            for carrier in part.expiring:
                held.pop(carrier, None)
        return Stage(tile, tuple(reductions), body(cut.rows, Scope.ROW), frozenset(cut.replays))

    return Program(body(positions, Scope.POSITION), body(rows, Scope.ROW), tuple(map(stage, stages)), shifts)


def _register_body(stores: list[Value], scope: Scope, lane: Kind) -> Body:
    """Keeps as many constants in registers as fit: filling one again is cheaper than a spill."""
    kept = invariants(stores)
    while True:
        body = allocate(stores, kept, scope, lane)
        excess = sum(not slot.is_mask for slot in body.temporaries) - _REGISTERS
        if excess <= 0 or not kept:
            return body
        kept = kept[:-excess]
