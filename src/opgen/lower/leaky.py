"""Finds `x if x > 0 else k * x`, which both chip families do in one instruction."""

import math
from collections.abc import Sequence

from opgen.lower.ir import Kind, Value, rewrite, select

_KEPT_ARM = {"gt": 1, "ge": 1, "lt": 2, "le": 2}


def use_leaky(stores: Sequence[Value], applied: list[str]) -> list[Value]:
    """The chips disagree on which arm takes 0. That shows only if the slope is not finite, so tiling tests for it."""

    def rule(value: Value, args: list[Value]) -> Value | None:
        if value.op != "select" or value.kind is not Kind.FLOAT or args[0].op not in _KEPT_ARM:
            return None
        x, bound = args[0].args
        kept, scaled = args[_KEPT_ARM[args[0].op]], args[3 - _KEPT_ARM[args[0].op]]
        if not (bound.equals(0) and kept is x and scaled.op == "mul" and scaled.args[0] is x):
            return None
        slope = scaled.args[1]
        if not slope.on_host:
            return None
        applied.append("a leaky select as one instruction")
        return select(abs(slope) < math.inf, x.apply("leaky", slope), select(args[0], args[1], args[2]))

    return rewrite(stores, rule)
