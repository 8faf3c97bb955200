"""Keeps a C++ helper only if the operator uses it. A template marks one with `{% call if_used("Name") %}`."""

import re
from collections.abc import Callable, Mapping

_MARKED = re.compile("\x01(\\w+)\x02([^\x03]*)\x03")
_NOT_CODE = re.compile(r'//.*|"(?:[^"\\\n]|\\.)*"')
_WORD = re.compile(r"\w+")


def if_used(name: str, caller: Callable[[], str]) -> str:
    return f"\x01{name}\x02{caller()}\x03"


def drop_unused(files: Mapping[str, str]) -> dict[str, str]:
    """The kernel and the host are separate programs, so a name that one uses keeps no helper of the other."""
    sources = {path: text for path, text in files.items() if path.endswith((".h", ".cpp"))}
    kernel = {path: text for path, text in sources.items() if path.startswith("op_kernel/")}
    host = {path: text for path, text in sources.items() if path not in kernel}
    return {**files, **_used_only(kernel), **_used_only(host)}


def _used_only(files: Mapping[str, str]) -> dict[str, str]:
    needs: dict[str, set[str]] = {}
    pending: set[str] = set()
    for text in files.values():
        pending |= _words(_MARKED.sub("", text))
        for name, definition in _MARKED.findall(text):
            needs.setdefault(name, set()).update(_words(definition))
    used: set[str] = set()
    while pending := pending - used:
        used |= pending
        pending = set().union(*(needs[name] for name in pending if name in needs))
    return {path: _MARKED.sub(lambda match: match[2] * (match[1] in used), text) for path, text in files.items()}


def _words(text: str) -> set[str]:
    return set(_WORD.findall(_NOT_CODE.sub(" ", text)))
