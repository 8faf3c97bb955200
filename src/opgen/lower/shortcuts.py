"""Cheaper forms that are right only for ordinary values of a host scalar. Tiling tests for those."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from opgen.lower.algebra.forms import Cheaper
from opgen.lower.algebra.magnitudes import has_safe_reciprocal
from opgen.lower.algebra.passes import Pass
from opgen.lower.ir import Value

_KEPT_ARM = {"gt": 1, "ge": 1, "lt": 2, "le": 2}


@dataclass
class Shortcuts:
    """`needs` collects the host conditions under which the forms that were taken are right."""

    needs: dict[Value, None] = field(default_factory=dict)
    applied: list[str] = field(default_factory=list)

    def take(self, stores: Sequence[Value]) -> list[Value]:
        return Pass(list(stores), self.applied).run(self._step)

    def _step(self, context: Pass, value: Value, args: list[Value]) -> Value | None:
        if value.op == "div" and value not in context.pinned:
            return self._reciprocal(context, *args)
        return self._leaky(context, args) if value.op == "select" else None

    def _reciprocal(self, context: Pass, numerator: Value, divisor: Value) -> Value | None:
        if not divisor.on_host or divisor.is_const or has_safe_reciprocal(divisor):
            return None
        self.needs[(abs(divisor) > 2.0**-128) & (abs(divisor) <= 2.0**126)] = None
        return context.note(Cheaper.RECIPROCAL, numerator * (1 / divisor))

    def _leaky(self, context: Pass, args: list[Value]) -> Value | None:
        """`x if x > 0 else k * x`. The chips disagree on which arm takes 0, which shows if the slope is not finite."""
        if args[0].op not in _KEPT_ARM:
            return None
        x, bound = args[0].args
        kept, scaled = args[_KEPT_ARM[args[0].op]], args[3 - _KEPT_ARM[args[0].op]]
        if not (bound.equals(0) and kept is x and scaled.op == "mul" and scaled.args[0] is x):
            return None
        slope = scaled.args[1]
        if not slope.on_host or (is_finite := abs(slope) < math.inf).equals(False):
            return None
        self.needs[is_finite] = None
        return context.note(Cheaper.LEAKY, x.apply("leaky", slope))
