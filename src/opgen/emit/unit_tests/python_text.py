"""Python source that ruff leaves as it is, at ops-nn's 88 columns and at any greater width."""

import keyword
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from opgen.float32 import to_float32

WIDTH = 88
INDENT = "    "
_FLOAT32_DIGITS = 9
_AMBIGUOUS = {"l", "o", "i"}


@dataclass(frozen=True)
class Group:
    """Items between brackets. Where one line is too short, each gets its own, and a comma keeps it there."""

    opening: str
    items: tuple["Text", ...]
    closing: str = ")"

    def __str__(self) -> str:
        return self.opening + ", ".join(map(str, self.items)) + self.closing


Text = str | Group


class Code(str):
    """Source text among values that are to be written as literals."""


def call(function: str, *arguments: Text) -> Group:
    return Group(f"{function}(", arguments)


def prefixed(prefix: str, text: Text) -> Text:
    return prefix + text if isinstance(text, str) else Group(prefix + text.opening, text.items, text.closing)


def lay_out(text: Text, depth: int = 0, suffix: str = "") -> str:
    margin = INDENT * depth
    line = f"{margin}{text}{suffix}"
    if isinstance(text, str) or len(line) <= WIDTH:
        return line
    items = (lay_out(item, depth + 1, ",") for item in text.items)
    return "\n".join([margin + text.opening, *items, margin + text.closing + suffix])


def assignment(target: str, value: object) -> str:
    return lay_out(prefixed(f"{target} = ", literal(value)))


def literal(value: object) -> Text:
    """Floats are shown as the shortest text for their float32 value, and tuples as lists."""
    if isinstance(value, str):
        return value if isinstance(value, Code) else _string(value)
    if isinstance(value, float):
        return _float(value)
    if isinstance(value, Mapping):
        return Group("{", tuple(prefixed(f"{literal(key)}: ", literal(item)) for key, item in value.items()), "}")
    if isinstance(value, list | tuple):
        return Group("[", tuple(map(literal, value)), "]")
    return repr(value)


def _string(text: str) -> str:
    quote = "'" if text.count('"') > text.count("'") else '"'
    escaped = text.encode("unicode_escape").decode()
    return quote + escaped.replace(quote, "\\" + quote) + quote


def _float(value: float) -> str:
    value = to_float32(value)
    if not math.isfinite(value):
        return "np.nan" if math.isnan(value) else "np.inf" if value > 0 else "-np.inf"
    candidates = (float(f"{value:.{digits}g}") for digits in range(1, _FLOAT32_DIGITS + 1))
    return repr(next(short for short in candidates if to_float32(short) == value)).replace("e+", "e")


class Names:
    """Hands out distinct identifiers, in lower case since the linter takes others for constants."""

    def __init__(self, taken: Iterable[str]) -> None:
        self._taken = set(taken)
        self._numbers: dict[str, int] = {}

    def copy(self) -> "Names":
        return Names(self._taken)

    def claim(self, wanted: str) -> str:
        base = wanted.lower() if wanted.isascii() else "value"
        base += "_" if keyword.iskeyword(base) or base in _AMBIGUOUS else ""
        name = base
        while name in self._taken:
            self._numbers[base] = self._numbers.get(base, 1) + 1
            name = f"{base.rstrip('_')}_{self._numbers[base]}"
        self._taken.add(name)
        return name
