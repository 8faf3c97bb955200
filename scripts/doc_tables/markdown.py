"""Prints Markdown, which cog puts into the page."""

import re
from collections.abc import Iterable, Sequence

_CODE_OR_MARKUP = re.compile(r"(`[^`]+`)|[<*\\]")


def prose(text: str) -> str:
    """On one line, with no markup but backticks and links."""
    return _CODE_OR_MARKUP.sub(lambda found: found[1] or f"\\{found[0]}", " ".join(text.split()))


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def code(*words: object) -> str:
    return ", ".join(f"`{word}`" for word in words)


def block(text: str) -> None:
    print(f"\n{text}")


def heading(level: int, text: str) -> None:
    block(f"{'#' * level} {text}")


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """A column that is empty in every row is left out."""
    columns = [column for column in zip(headings, *rows, strict=True) if any(column[1:])]
    lines = [" | ".join(prose(cell).replace("|", r"\|") for cell in row) for row in zip(*columns, strict=True)]
    head, *body = (f"| {line} |" for line in lines)
    block("\n".join([head, "|---" * len(columns) + "|", *body]))
