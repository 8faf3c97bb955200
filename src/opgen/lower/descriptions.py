"""Names a value that the spec has no name for after how it comes about, as `neg_beta` or `sum_g_times_n`."""

from opgen.language import operations
from opgen.lower.ir import Kind, Value

NOUNS = {
    **dict.fromkeys(operations.ROUNDING, "whole"),
    **dict.fromkeys(("exp", "exp_difference"), "exponential"),
    **dict.fromkeys(("add", "fma", "add_product", "multiply_add"), "sum"),
    **dict.fromkeys(("convert", "round_to", "narrow_to_odd"), "converted"),
    **dict.fromkeys(operations.LOGICAL, "condition"),
    **dict.fromkeys(("select", "pick"), "chosen"),
    "encode": "byte",
    "decode": "widened",
    "sub": "difference",
    "mul": "product",
    "div": "quotient",
    "min": "capped",
    "max": "floored",
    "abs": "magnitude",
    "neg": "negated",
    "sqrt": "root",
    "log": "logarithm",
    "lt": "isBelow",
    "le": "isAtMost",
    "gt": "isAbove",
    "ge": "isAtLeast",
    "eq": "isEqual",
    "ne": "differs",
    "shift_right": "shifted",
    "fill": "constant",
    "move": "copy",
}
"""For the result of each operation."""
FOLD_WORDS = {"add": "sum", "max": "max", "min": "min", "mul": "product"}
_JOINS = {"add": "plus", "sub": "minus", "mul": "times", "div": "over"}
_MAX_DEPTH = 4
_MAX_WORDS = 5


def describe(value: Value) -> str:
    """The spec's name, or else a few words; failing that, its last operation."""
    last = f"row_{FOLD_WORDS[value.detail.op]}" if value.op == "reduce" else NOUNS.get(value.op, "value")
    return "_".join(few_words(value)) or last


def few_words(value: Value) -> list[str]:
    """Empty if a few words cannot say how it comes about."""
    words = _words(value, _MAX_DEPTH)
    return words if len(words) <= _MAX_WORDS else []


def _words(value: Value, depth: int) -> list[str]:
    if value in value.builder.names:
        return [value.builder.names[value]]
    if value.is_const:
        return ["nan"] if value.detail != value.detail else ["neg"] * (value.detail < 0) + ["infinity"]
    if value.op == "load":
        return [value.detail.stream.name]
    if not value.args:
        return ["length"] if value.op == "size" else []
    if not value.on_host and value.kind is Kind.BOOL:
        return []
    parts = [_words(arg, depth - 1) if depth else [] for arg in value.args if not arg.is_const]
    if not parts or not all(parts) or len(parts) > 2:
        return []
    if len(parts) == 1:
        return [*parts[0], NOUNS[value.op]] if value.op in operations.COMPARISONS else [*_prefix(value), *parts[0]]
    left, right = parts
    if value.op == "mul" and left == right:
        return ["squared", *left]
    if value.op == "div" and right == ["length"] and left[0].startswith("sum"):
        return ["mean" + left[0].removeprefix("sum"), *left[1:]]
    return [*left, _JOINS[value.op], *right] if value.op in _JOINS else [value.op, *left, *right]


def _prefix(value: Value) -> list[str]:
    """For an operation on one value, and any constants."""
    if value.op == "reduce":
        return [FOLD_WORDS[value.detail.op]]
    if value.op == "div" and value.args[0].is_const:
        return ["inverse"] if value.args[0].equals(1) else ["scaled", "inverse"]
    if value.op in ("mul", "div"):
        return ["neg"] if value.args[1].equals(-1) else ["scaled"]
    if value.op == "sub" and value.args[0].equals(1):
        return ["one", "minus"]
    if value.op == "convert":
        return [] if value.kind is Kind.FLOAT else ["whole"]
    if value.op in ("wrap", "round_to"):
        return ["rounded"] * (value.on_host and value.op == "round_to")
    return {"add": ["shifted"], "sub": ["shifted"], "half_below": ["fp16"]}.get(value.op, [value.op])
