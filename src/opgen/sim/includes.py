"""Finds every file that a source may include, without running the compiler.

Conditions are ignored, so the answer may hold too much. The search is repeated for every build, so a new header that
hides an old one is noticed.
"""

import hashlib
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path

_INCLUDE = re.compile(rb'(?:#\s*include(?:_next)?|__has_include\s*\()\s*(?:"([^"\n]+)"|<([^>\n]+)>)')
_COMPUTED_INCLUDE = re.compile(rb"^[ \t]*#[ \t]*include[ \t]+[A-Za-z_]", re.MULTILINE)
_QUOTED_NAME = re.compile(rb'"([^"\s]+\.\w+)"|<([^>\s]+\.\w+)>')


def included_files(sources: Iterable[Path], search: Sequence[Path]) -> list[tuple[str, str]]:
    """The path and hash of each source and of what it includes, apart from the system's headers."""
    folders = [str(folder) for folder in search]
    found: list[tuple[str, str]] = []
    seen: set[tuple[int, int]] = set()
    asked: set[tuple[str, str]] = set()
    contents: list[tuple[str, bytes]] = []
    pending: list[list[str]] = [[str(source)] for source in sources]

    def request(includer: str, names: Iterable[tuple[str, bool]]) -> None:
        for name, quoted in names:
            beside = os.path.dirname(includer) if quoted else ""
            if (beside, name) not in asked:
                asked.add((beside, name))
                pending.append([os.path.join(folder, name) for folder in ([beside] if quoted else []) + folders])

    computed = False
    while pending:
        if opened := next(_existing(pending.pop()), None):
            path, identity = opened
            if identity not in seen:
                seen.add(identity)
                content = Path(path).read_bytes()
                checksum, names, has_computed = _scan(content)
                found.append((path, checksum))
                contents.append((path, content))
                computed |= has_computed
                request(path, names)
        if computed and not pending:
            # `#include MACRO` may name any string that looks like a file, wherever the macro is defined.
            for path, content in contents:
                request(path, ((os.fsdecode(a or b), True) for a, b in _QUOTED_NAME.findall(content)))
    return found


def _existing(candidates: Iterable[str]) -> Iterator[tuple[str, tuple[int, int]]]:
    for candidate in candidates:
        if os.path.isfile(candidate) and os.access(candidate, os.R_OK):
            status = os.stat(candidate)
            yield candidate, (status.st_dev, status.st_ino)


@lru_cache(maxsize=1024)
def _scan(content: bytes) -> tuple[str, tuple[tuple[str, bool], ...], bool]:
    names = tuple((os.fsdecode(quoted or angled), bool(quoted)) for quoted, angled in _INCLUDE.findall(content))
    return hashlib.sha256(content).hexdigest(), names, bool(_COMPUTED_INCLUDE.search(content))
