"""Gives things C++ names that follow the spec's and never collide."""

import re
from collections.abc import Hashable, Iterable
from itertools import count

from opgen.names import camel_case


def stem(name: str) -> str:
    """The start of a C++ name for a value of the formula, which Python lets have any letters. A suffix must follow."""
    plain = camel_case(re.sub(r"[^0-9A-Za-z]+", "_", name).strip("_"))
    return plain if plain[:1].isalpha() else f"value{plain}"


class Identifiers:
    """The names of one C++ scope."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = set(taken)
        self._names: dict[Hashable, str] = {}

    def name(self, key: Hashable, wanted: str) -> str:
        """The name that `key` already has, or else `wanted`, numbered if need be."""
        if key not in self._names:
            numbered = (f"{wanted}{number if number > 1 else ''}" for number in count(1))
            self._names[key] = next(name for name in numbered if name not in self._taken)
            self._taken.add(self._names[key])
        return self._names[key]
