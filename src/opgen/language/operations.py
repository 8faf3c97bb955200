"""The operations of a formula graph.

Leaves hold a name or a Python value: `input`, `attr`, `present` (of an optional input), `const`, and `entry`, whose
value is the name of a list attr and an index. `has_dtype` holds a `CastTarget` and a dtype.
`round_io` is every cast, and holds its `CastTarget`. So does the leaf `max_of`.
`min` and `max` are binary, and `clip(v, a, b)` is `min(max(v, a), b)`. `where` takes a condition and two arms.
`first_half`, `second_half` and `concat` hold their axis as the node's value, and reductions their `Axes`.
`sum_to(v, port)` is a `sum` over the axes along which the port repeats.
`size` counts the elements in its `Axes`: of its argument if it has one, else of the common shape.
`position` numbers those same elements, in the order in which they lie.
`expand_as` is its first argument. It, `size` and `position` read only the shape of their last.
"""

from typing import TypeVar

from opgen.language.binary_functions import Takes, taking
from opgen.language.function_row import Result
from opgen.language.functions import FUNCTIONS, giving

LEAVES = frozenset({"input", "attr", "entry", "present", "has_dtype", "max_of", "const"})
WRAPPING = frozenset({"add", "sub", "mul", "neg"}) | giving(Result.ARITHMETIC)
COMPARISONS = frozenset({"lt", "le", "gt", "ge", "eq", "ne"})
LOGICAL = frozenset({"and", "or", "not"})
PREDICATES = giving(Result.CONDITION)
ROUNDING = giving(Result.WHOLE)
FLOAT_FUNCTIONS = giving(Result.FLOAT)
DIVISIONS = taking(Takes.NUMBERS)
BIT_OPERATIONS = taking(Takes.INTEGERS) | {"bitwise_not"}
ON_CONDITIONS = {"bitwise_and": "and", "bitwise_or": "or", "bitwise_xor": "ne", "bitwise_not": "not"}
"""What a bit operation is if all its operands are conditions."""
REDUCTIONS = frozenset({"sum", "mean", "amax", "amin", "prod"})
COUNTS = frozenset({"size", "position"})
MAX_POSITIONS = 2_000_000_000
"""Elements that `position` numbers. A kernel holds a position in 32 bits."""
HALVES = ("first_half", "second_half")
CUTS = (*HALVES, "concat")
SIMPLE_TESTS = COMPARISONS | LOGICAL | {"attr", "entry", "const", "present"}
"""What a test may hold that shape inference and tiling have to make."""

UNARY_FUNCTIONS = frozenset({*FUNCTIONS, "round_io"})

_Term = TypeVar("_Term")


def operands_of(op: str, args: tuple[_Term, ...]) -> tuple[_Term, ...]:
    """The arguments whose values an operation reads."""
    return args[:-1] if op in COUNTS or op == "expand_as" else args
