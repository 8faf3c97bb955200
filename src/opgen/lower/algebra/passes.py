"""One walk over a formula's values, and what a rewrite may ask about them."""

import math
from collections.abc import Callable

from opgen.float32 import to_float32
from opgen.language import operations
from opgen.lower.algebra.forms import Cheaper
from opgen.lower.ir import Kind, Value, rewrite, users_of, walk
from opgen.lower.scopes import scopes_of

_DECIDING = operations.COMPARISONS | operations.ROUNDING | {"round_to", "encode", "convert", "fmod"}

Step = Callable[["Pass", Value, list[Value]], Value | None]
"""Given a float value and its rewritten arguments, returns its replacement, or None to keep the operation."""


class Pass:
    """`pinned` holds the values that feed a comparison or a rounding: every bit of them must stay as written.

    `scopes` and `pinned` are about the values before the walk. `results` holds those that it has made so far.
    """

    def __init__(self, roots: list[Value], applied: list[str]) -> None:
        self._roots = roots
        self._applied = applied
        self._users = users_of(roots)
        self._shared: set[Value] = set()
        self.results: set[Value] = set()
        self.scopes = scopes_of(roots)
        self.pinned = set(walk(arg for value in self._users if _is_deciding(value) for arg in value.args))

    def run(self, step: Step) -> list[Value]:
        def rule(value: Value, args: list[Value]) -> Value:
            new = step(self, value, args) if value.kind is Kind.FLOAT else None
            new = new or value.over(args)
            self.results.add(new)
            if len(self._users[value]) > 1 or value in self.pinned:
                self._shared.add(new)
            return new

        return rewrite(self._roots, rule)

    def note(self, form: Cheaper, value: Value) -> Value:
        self._applied.append(form)
        return value

    def is_private(self, op: str, value: Value) -> bool:
        """Whether a rewritten operand is an `op` that nothing else needs, and so can be taken apart."""
        return value.op == op and not value.on_host and value not in self._shared

    def coefficient(self, value: Value) -> tuple[float, Value]:
        """A rewritten operand as a constant times the rest."""
        if self.is_private("mul", value) and value.args[1].is_const and is_normal(value.args[1].detail):
            return value.args[1].detail, value.args[0]
        return 1.0, value


def _is_deciding(value: Value) -> bool:
    """A later sweep may compare what this one saves."""
    return value.op in _DECIDING or (value.op == "store" and value.detail.in_workspace)


def is_normal(number: float) -> bool:
    return 2.0**-126 <= abs(to_float32(number)) < math.inf


def is_power_of_two(number: float) -> bool:
    """Of either sign."""
    return is_normal(number) and abs(math.frexp(number)[0]) == 0.5
