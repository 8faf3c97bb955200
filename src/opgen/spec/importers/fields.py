"""Reads a source's mappings, and remembers which keys were never asked for."""

from collections.abc import Iterator

from opgen.errors import InputError, suggest
from opgen.spec.document import Node
from opgen.spec.schema import BOOLEANS


class Fields:
    """`path` names the mapping in messages and notes. An absent mapping is an empty one."""

    def __init__(self, node: Node, path: str = "") -> None:
        if node.value is not None and not isinstance(node.value, dict):
            what = f"'{path}'" if path else "this"
            raise InputError(f"{what} must be a mapping", node.position, "write its keys and their values")
        self.node = node
        self.position = node.position
        self._path = path
        self._asked: set[str] = set()
        self._children: list[Fields] = []

    def get(self, key: str) -> Node | None:
        self._asked.add(key)
        return self.node.get(key)

    def require(self, key: str) -> Node:
        if node := self.get(key):
            return node
        nearest = suggest(key, self.node.entries.keys() - self._asked)
        fix = f"add it; is {nearest.removeprefix('did you mean ')[:-1]} meant?" if nearest.endswith("?") else "add it"
        raise InputError(f"'{self._name(key)}' is missing", self.position, fix)

    def text(self, key: str, *, required: bool = False) -> str:
        node = self.require(key) if required else self.get(key)
        return self._scalar(node, key) if node else ""

    def texts(self, key: str) -> list[str]:
        """A bare value is a list of one."""
        return [self._scalar(item, key) for item in self._items(key)]

    def flag(self, key: str, default: bool = False) -> bool:
        word = self.text(key).lower()
        if word and word not in BOOLEANS:
            raise InputError(f"'{self._name(key)}' is '{word}'", self.require(key).position, "write true or false")
        return BOOLEANS.get(word, default)

    def mapping(self, key: str) -> "Fields":
        return self._child(self.get(key) or Node(None, self.position, self.position), key)

    def mappings(self, key: str) -> "list[Fields]":
        return [self._child(item, key) for item in self._items(key)]

    def unread(self) -> Iterator[str]:
        for key, node in self.node.entries.items():
            if key not in self._asked and node.value not in (None, "", [], {}):
                yield self._name(key)
        for child in self._children:
            yield from child.unread()

    def _name(self, key: str) -> str:
        return f"{self._path}.{key}" if self._path else key

    def _items(self, key: str) -> list[Node]:
        node = self.get(key)
        if node is None:
            return []
        return node.items if isinstance(node.value, list) else [node]

    def _scalar(self, node: Node, key: str) -> str:
        if not node.is_scalar:
            raise InputError(f"'{self._name(key)}' holds a list or a mapping here", node.position, "write plain text")
        return node.text.strip()

    def _child(self, node: Node, key: str) -> "Fields":
        self._children.append(Fields(node, self._name(key)))
        return self._children[-1]
