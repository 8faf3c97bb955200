"""Reads the `aclnn` key."""

import re
from collections.abc import Iterator

from opgen.dtypes import find_dtype
from opgen.errors import Problem
from opgen.spec.document import Node
from opgen.spec.model import Aclnn, AclnnMode, Declaration
from opgen.spec.refusals import read_refusal

_DECLARATION = re.compile(r"(?P<type>.*[\s*])(?P<name>[^\s*]+)")


def read_api(node: Node | None, op: str, problems: list[Problem]) -> Aclnn:
    name = f"aclnn{op}"
    if node is None or node.value is True:
        return Aclnn(AclnnMode.FULL, name)
    if node.is_scalar:
        return Aclnn(AclnnMode.AUTO if node.value == "auto" else AclnnMode.NONE, name)
    rename = node.get("rename")
    declared = {key: declaration(entry) for key, entry in (rename.entries if rename else {}).items() if entry.valid}
    listed = [declaration(entry) for entry in entries(node, "parameters")]
    inplace, promote = node.get("inplace"), node.get("promote")
    tensors, refused = {each.name for each in listed if each.c_type.endswith("*")}, list(entries(node, "refuses"))
    refusals = (read_refusal(entry, problems) for entry in refused if entry.text not in tensors)
    return Aclnn(
        AclnnMode.FULL,
        node.get_data("name", name),
        rename={key: each.name for key, each in declared.items()},
        scalars=_names(node, "scalars"),
        inplace=bool(inplace and inplace.value),
        promote=bool(promote and promote.value),
        parameters=tuple(dict.fromkeys(each.name for each in listed)),
        header=node.get_data("header", ""),
        types={key: each.c_type for key, each in declared.items() if each.c_type},
        extras=tuple(each for each in listed if each.c_type),
        overwritten=declaration(inplace) if inplace and isinstance(inplace.value, str) else None,
        optional=_names(node, "optional"),
        cast=node.get_data("cast", bool(promote and promote.value)),
        promotable=tuple(dtype for label in _names(node, "promote") if (dtype := find_dtype(label))),
        refusals=tuple(filter(None, refusals)),
        unsupported=tuple(entry.text for entry in refused if entry.text in tensors),
    )


def entries(parent: Node, key: str) -> Iterator[Node]:
    """Those of a list that are not yet reported as wrong."""
    node = parent.get(key)
    return (item for item in (node.items if node else ()) if item.valid)


def declaration(node: Node) -> Declaration:
    """From `const aclTensor *out`, or from a bare name, which has no type."""
    found = _DECLARATION.fullmatch(node.text.strip())
    if not found:
        return Declaration("", node.text)
    return Declaration(" ".join(found["type"].split()).replace(" *", "*"), found["name"])


def _names(parent: Node, key: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(str(item.value) for item in entries(parent, key)))
