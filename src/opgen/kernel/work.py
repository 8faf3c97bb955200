"""Roughly what a reducing sweep's compute costs, for tiling to weigh against its copies."""

from collections.abc import Sequence
from math import ceil

from opgen.chips import Family
from opgen.kernel.passes import last_read, steps_of
from opgen.lower.program import Body, Instruction, Place, Program, Reduction
from opgen.lower.streams import Scope, Stream

_SLOW = frozenset({"div", "exp", "exp_difference", "log", "sqrt"})
_FOLD_CALLS = 3
_MORE_TAKE_CALLS = 5
_REGISTER_CALL = 1.5
"""A vector function's start, in calls of the memory API."""


def estimate_work(program: Program, family: Family) -> dict[str, int]:
    """The members of a budget that `TimeEstimate` reads."""
    steps, freed = list(steps_of(program)), last_read(program)
    tiles = [code.body if isinstance(code, Reduction) else code for _, code in steps]
    replayed = [
        program.stages[each].tile for stage in program.stages[2 * bool(program.shifts) :] for each in stage.replays
    ]
    rows = [program.rows, *(stage.rows for stage in program.stages)]
    bodies = [*tiles, *rows]
    folds = len(program.reductions)
    if family is Family.REGISTER:
        calls, line_calls = ceil(_REGISTER_CALL * (sum(bool(body.loop) for body in bodies) + 2 * folds)), 0
    else:
        calls = sum(len(body.loop) for body in bodies) + _FOLD_CALLS * folds
        line_calls = sum(_repeats(each) for body in tiles for each in body.loop)
    return {
        "cycles": max(_cycles([code for _, code in steps], family), 1),
        "heldCycles": _cycles([code for place, code in steps if place <= freed], family),
        "replayCycles": _cycles(replayed, family),
        "calls": calls + _MORE_TAKE_CALLS * sum(bool(each.index) for each in program.reductions),
        "lineCalls": line_calls,
    }


def _cycles(parts: Sequence[Body | Reduction], family: Family) -> int:
    """A register loop issues two instructions at a time, and a slow one takes twice as many turns there."""
    slow = 2 if family is Family.MEMORY else 4
    bodies = (each.body if isinstance(each, Reduction) else each for each in parts)
    issued = sum(slow if each.op in _SLOW else 1 for body in bodies for each in body.loop)
    folds = sum(isinstance(each, Reduction) and not each.index for each in parts)
    return folds + (issued if family is Family.MEMORY else ceil(issued * 0.6))


def _repeats(instruction: Instruction) -> bool:
    slots = (each.slot for each in instruction.operands if isinstance(each, Place))
    return any(isinstance(slot, Stream) and slot.scope is not Scope.TILE for slot in slots)
