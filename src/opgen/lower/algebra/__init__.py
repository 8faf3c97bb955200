"""Cheaper forms of a formula's terms, and the expansion of its functions into primitives."""

from collections.abc import Sequence

from opgen.lower import maths
from opgen.lower.algebra import products, sigmoids
from opgen.lower.algebra.passes import Pass, Step
from opgen.lower.ir import Value, rewrite, walk
from opgen.lower.maths.accuracy import Accuracy

_STEPS: tuple[Step, ...] = (
    products.multiply_by_reciprocal,
    products.join_factors,
    sigmoids.share_exponential,
    sigmoids.shorten_argument,
    sigmoids.divide_once,
    products.fuse,
)
# The relative error of an operand passes through these without growing.
_STABLE = frozenset({"mul", "div", "neg", "abs", "min", "max", "select", "sqrt", "rsqrt", "store"})


def simplify(stores: Sequence[Value], fused: bool, applied: list[str]) -> list[Value]:
    """Leaves only primitives. Adds a description of each rewrite to `applied`."""
    roots = list(stores)
    for step in _STEPS:
        roots = Pass(roots, applied).run(step)
    return _expanded(roots, fused)


def _expanded(stores: list[Value], fused: bool) -> list[Value]:
    """A function takes its short form only if nothing on the way to the 16-bit outputs can magnify its error."""
    is_narrow = all(store.detail.dtype.is_float and store.detail.dtype.size == 2 for store in stores)
    magnified = set(walk(arg for value in walk(stores) if value.op not in _STABLE for arg in value.args))

    def rule(value: Value, args: list[Value]) -> Value | None:
        if value.op not in maths.EXPANSIONS:
            return None
        return maths.EXPANSIONS[value.op](Accuracy(is_narrow and value not in magnified, fused), *args)

    return rewrite(stores, rule)
