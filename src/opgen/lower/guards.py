"""Finds the reductions that only some values of the one-element inputs need. A kernel tests those, and skips the rest.

Tiling cannot read such an input, so these branches get no variant.
"""

from collections.abc import Sequence

from opgen.language import operations
from opgen.lower.ir import Kind, Value, rewrite, select, users_of, walk

Guard = tuple[tuple[Value, bool], ...]
"""Conditions, with the outcome that each must have."""

_EXACT = operations.COMPARISONS | operations.LOGICAL | {"uniform", "abs", "neg"}
"""The scalar unit and the vector unit, which picks the result, agree on these."""


def split_branches(stores: Sequence[Value]) -> list[Value]:
    """`sum(a if test else b)` becomes `sum(a) if test else sum(b)`, so that each arm can have a guard."""
    users = users_of(stores)

    def over_arms(reduction: Value, terms: Value, written: Value) -> Value:
        if written.op != "select" or terms.op != "select" or len(users[written]) > 1 or not _is_test(terms.args[0]):
            return reduction.over([terms])
        chosen, other = (over_arms(reduction, terms.args[arm], written.args[arm]) for arm in (1, 2))
        return select(terms.args[0], chosen, other)

    def rule(value: Value, args: list[Value]) -> Value | None:
        return over_arms(value, args[0], value.args[0]) if value.op == "reduce" and not value.detail.across else None

    return rewrite(stores, rule)


def find_guards(stores: Sequence[Value]) -> dict[Value, Guard]:
    """For each reduction along rows, what holds wherever its result is read."""
    guards: dict[Value, Guard] = dict.fromkeys(stores, ())
    for value in reversed(walk(stores)):
        branches = value.op == "select" and _is_test(value.args[0])
        for number, arg in enumerate(() if value.on_host else value.args):
            own = (*guards[value], (value.args[0], number == 1)) if branches and number else guards[value]
            guards[arg] = tuple(dict.fromkeys(each for each in guards.get(arg, own) if each in own))
    return {value: guard for value, guard in guards.items() if value.op == "reduce" and not value.detail.across}


def guard_scalars(guard: Guard) -> list[Value]:
    return [value for value in walk(test for test, _ in guard) if value.is_scalar]


def _is_test(condition: Value) -> bool:
    return not condition.on_host and all(map(_is_exact, walk([condition])))


def _is_exact(value: Value) -> bool:
    if value.on_host:
        return value.kind is not Kind.BOOL
    # The least integer has no negation.
    return value.op in _EXACT and (value.kind is not Kind.INT32 or value.op == "uniform")
