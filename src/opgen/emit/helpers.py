"""Keeps a C++ helper only if the operator uses it. A template marks one with `{% call if_used("Name") %}`.

In the same way, `{{ STANDARD_INCLUDES }}` stands for the standard headers that what is left of its file needs.
"""

import re
from collections.abc import Callable, Collection, Mapping
from functools import lru_cache

BINDING_DIRECTORY = "torch_extension"

_MARKED = re.compile("\x01(\\w+)\x02([^\x03]*)\x03")
_NOT_CODE = re.compile(r'//.*|"(?:[^"\\\n]|\\.)*"')
_WORD = re.compile(r"\w+")

STANDARD_INCLUDES = "\x04"
_STANDARD_NAMES = {
    "algorithm": "all_of any_of clamp copy copy_n count_if equal fill max max_element min sort transform",
    "cstring": "strcmp",
    "limits": "numeric_limits",
    "numeric": "gcd lcm",
    "sstream": "ostringstream",
    "string": "size string to_string",
    "utility": "move",
    "vector": "vector",
}
_HEADERS = {name: header for header, names in _STANDARD_NAMES.items() for name in names.split()}
"""Any other name is a function of the formula language."""


def if_used(name: str, caller: Callable[[], str]) -> str:
    return f"\x01{name}\x02{caller()}\x03"


def drop_unused(files: Mapping[str, str], alternatives: Collection[str]) -> dict[str, str]:
    """A name that one program uses keeps no helper of another.

    The host is one program, and the binding another. The kernel is one for each of the `alternatives`, the files of
    which a build takes one.
    """
    sources = {path for path in files if path.endswith((".h", ".cpp"))}
    kernel = {path for path in sources if path.startswith("op_kernel/")}
    binding = {path for path in sources if path.startswith(f"{BINDING_DIRECTORY}/")}
    programs = [sources - kernel - binding, binding]
    programs += (kernel - set(alternatives) | {path} for path in alternatives if path in files)
    used: dict[str, set[str]] = {path: set() for path in sources}
    for program in programs:
        names = _used_names([_within_reach(path, files[path]) for path in program])
        for path in program:
            used[path] |= names
    return {**files, **{path: _with_includes(_keeping(files[path], names)) for path, names in used.items()}}


def used_only(text: str) -> str:
    """For a file that is a program by itself."""
    return _keeping(text, _used_names([text]))


def _within_reach(path: str, text: str) -> str:
    """The API and the tests have names of their own, and spell out the operator's namespace for one of the host's."""
    is_inside = (path.startswith("op_") and "op_api/" not in path) or "\x01" in text
    return text if is_inside else " ".join(re.findall(r"::(\w+)", text))


def _used_names(texts: Collection[str]) -> set[str]:
    needs: dict[str, set[str]] = {}
    pending: set[str] = set()
    for text in texts:
        pending |= _words(_MARKED.sub("", text))
        for name, definition in _MARKED.findall(text):
            needs.setdefault(name, set()).update(_words(definition))
    used: set[str] = set()
    while pending := pending - used:
        used |= pending
        pending = set().union(*(needs[name] for name in pending if name in needs))
    return used


def _keeping(text: str, names: Collection[str]) -> str:
    return _MARKED.sub(lambda match: match[2] * (match[1] in names), text)


def _with_includes(text: str) -> str:
    if STANDARD_INCLUDES not in text:
        return text
    used = set(re.findall(r"\bstd::(\w+)", _NOT_CODE.sub("", text)))
    headers = sorted({_HEADERS.get(name, "cmath") for name in used})
    return text.replace(STANDARD_INCLUDES, "\n".join(f"#include <{header}>" for header in headers))


@lru_cache(maxsize=1024)  # Most helpers have the same text in every program of every operator.
def _words(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(_NOT_CODE.sub(" ", text)))
