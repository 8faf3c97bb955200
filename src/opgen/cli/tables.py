"""Printing that `explain` and `bench` share."""

from collections.abc import Collection, Sequence

MODEL_NOTICE = "Counts are from the simulator. Times are from a model: nothing was timed on a card."


def aligned(rows: Sequence[Sequence[str]], right: Collection[int] = ()) -> list[str]:
    """The rows as lines of a table. `right` has the numbers of the columns that are aligned on the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]

    def cell(column: int, text: str) -> str:
        return text.rjust(widths[column]) if column in right else text.ljust(widths[column])

    return ["  ".join(cell(column, text) for column, text in enumerate(row)).rstrip() for row in rows]
