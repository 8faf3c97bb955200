"""Orders a body's values: statement by statement, and within one the deepest operand first."""

from collections.abc import Collection, Sequence

from opgen.lower.ir import Value, walk

_NO_STATEMENT = 2**31


def order(roots: Sequence[Value], ready: Collection[Value] = ()) -> list[Value]:
    """The device values that `roots` need, but for scalars and for those that are `ready`."""
    return sorted(order_of_need(roots, ready), key=statement_numbers(roots).__getitem__)


def order_of_need(roots: Sequence[Value], ready: Collection[Value]) -> list[Value]:
    """The same values, each just before its first use, whatever its statement."""
    heights: dict[Value, int] = {}
    for value in walk(roots):
        heights[value] = 0 if value.is_scalar else 1 + max((heights[arg] for arg in value.args), default=0)
    ordered: dict[Value, None] = {}
    pending = list(reversed(roots))
    while pending:
        value = pending[-1]
        missing = [arg for arg in value.args if not (arg in ordered or arg.is_scalar or arg in ready)]
        if missing:
            pending.append(max(missing, key=heights.__getitem__))
        else:
            ordered[pending.pop()] = None
    return list(ordered)


def statement_numbers(roots: Sequence[Value]) -> dict[Value, int]:
    """A value belongs to the statement that made it, or to an earlier one that needs it; a store to its value's."""
    values = [value for value in walk(roots) if not value.is_scalar]
    numbers = {value: value.builder.statements.get(value, _NO_STATEMENT) for value in values}
    for value in reversed(values):
        if value.op == "store":
            numbers[value] = max(numbers.get(arg, _NO_STATEMENT) for arg in value.args)
        for arg in value.args:
            if arg in numbers:
                numbers[arg] = min(numbers[arg], numbers[value])
    return numbers
