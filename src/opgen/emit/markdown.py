"""Puts users' text into Markdown so that it stays text."""

import html
import re

# An underscore between two letters or digits never starts emphasis, so names stay readable in the source.
_INLINE_MARKUP = re.compile(r"[\\`*\[\]|~$#]|(?<![^\W_])_|_(?![^\W_])|(?<=\{)[{%]")
_BLOCK_MARKUP = re.compile(r"^(\d*)([-+=]|(?<=\d)[.)](?= |$))")


def _one_line(value: str) -> str:
    return " ".join("".join(char if char.isprintable() else " " for char in value).split())


def text(value: str) -> str:
    """For a paragraph, a list item or a cell of a Markdown table."""
    escaped = _INLINE_MARKUP.sub(r"\\\g<0>", html.escape(_one_line(value), quote=False))
    return _BLOCK_MARKUP.sub(r"\1\\\2", escaped)


def html_text(value: str) -> str:
    """For a cell of an HTML table, where backslashes escape nothing."""
    return html.escape(_one_line(value), quote=False)


def code(value: str) -> str:
    """A code span. Inside a Markdown table, use `text` instead: a span does not protect `|`."""
    value = _one_line(value) or " "
    fence = "`" * (1 + max(map(len, re.findall("`+", value)), default=0))
    padding = " " if "`" in value else ""
    return f"{fence}{padding}{value}{padding}{fence}"
