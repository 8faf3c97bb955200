"""YAML as a tree of values that know their place in the file.

Scalars follow YAML 1.2, so `y`, `on` and `no` are names and `1e-5` is a number.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import yaml

from opgen.errors import InputError, Position, Problem
from opgen.spec import limits
from opgen.spec.repair import HIDDEN_COLON, repair
from opgen.spec.text import Source, too_large

Scalar = None | bool | int | float | str

_WORDS: dict[str, Scalar] = {"": None, "~": None, "null": None, "true": True, "false": False}
_INTEGER = re.compile(r"[-+]?[0-9][0-9_]{0,60}(?<!_)|[-+]?0x[0-9a-f]{1,60}")
_FLOAT = re.compile(r"[-+]?(?:(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:e[-+]?[0-9]+)?|\.inf)|\.nan")
_NOT_TEXT = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")
_STRING_TAGS = ("!", "tag:yaml.org,2002:str")
_SYNTAX_FIXES = {
    "flow sequence": "close the list with ']' and separate its entries with ','",
    "flow mapping": "close the mapping with '}' and separate its entries with ','",
    "quoted scalar": "close the quotes; within double quotes, write a backslash twice",
    "simple key": "write the line as 'key: value', or indent it if it continues the line above",
}


@dataclass
class Node:
    """`text` is a scalar as typed, `style` its quote or block sign, `span` its offsets in the source."""

    value: "Scalar | list[Node] | dict[str, Node]"
    position: Position
    key_position: Position
    text: str = ""
    style: str = ""
    span: tuple[int, int] = (0, 0)
    valid: bool = True

    @property
    def is_scalar(self) -> bool:
        return not isinstance(self.value, list | dict)

    @property
    def entries(self) -> "dict[str, Node]":
        return self.value if isinstance(self.value, dict) else {}

    @property
    def items(self) -> "list[Node]":
        return self.value if isinstance(self.value, list) else []

    @property
    def data(self) -> Any:
        """The value as plain lists, dicts and scalars."""
        if isinstance(self.value, dict):
            return {key: node.data for key, node in self.value.items()}
        return [node.data for node in self.value] if isinstance(self.value, list) else self.value

    def get(self, key: str) -> "Node | None":
        """The entry, unless it is absent, empty or already reported as wrong."""
        node = self.entries.get(key)
        return node if node and node.valid and node.value is not None else None

    def get_data(self, key: str, default: Any = None) -> Any:
        node = self.get(key)
        return node.data if node else default

    def walk(self) -> "Iterator[Node]":
        yield self
        for child in self.items or self.entries.values():
            yield from child.walk()

    def copy(self) -> "Node":
        if isinstance(self.value, dict):
            return replace(self, value={key: node.copy() for key, node in self.value.items()})
        return replace(self, value=[node.copy() for node in self.value] if isinstance(self.value, list) else self.value)


@dataclass
class Document:
    """`problems` holds the mistakes that did not stop the reading."""

    root: Node
    source: Source
    problems: list[Problem] = field(default_factory=list)


def refusal(problems: Collection[Problem]) -> InputError:
    """The error that lists `problems` once each, in the file's order."""
    ordered = sorted(dict.fromkeys(problems), key=lambda problem: problem.position or Position(""))
    if (excess := len(ordered) - limits.MAX_PROBLEMS) > 0:
        ordered[limits.MAX_PROBLEMS :] = [Problem(f"and {excess} more", ordered[limits.MAX_PROBLEMS].position)]
    return InputError(ordered)


def read_document(text: str, file: str, free_text: Collection[str] | None = None) -> Document:
    """Parses one YAML document. Given `free_text`, typing slips are reported everywhere but in those keys' values."""
    if len(text) > limits.MAX_FILE_BYTES:
        raise too_large(file)
    text, problems = (text, []) if free_text is None else repair(text, file, free_text)
    source = Source(text, file)
    try:
        return Document(_Composer(source, problems).document(), source, problems)
    except InputError as error:
        raise refusal([*problems, *error.problems]) from None


def resolve_scalar(text: str) -> Scalar:
    """What an unquoted scalar means."""
    lowered = text.lower()
    if lowered in _WORDS:
        return _WORDS[lowered]
    if _INTEGER.fullmatch(lowered):
        return int(lowered.replace("_", ""), 16 if "x" in lowered else 10)
    if _FLOAT.fullmatch(lowered):
        return float(lowered.replace(".inf", "inf").replace(".nan", "nan"))
    return text


class _Composer:
    """Builds nodes from the parser's events, so that a limit stops the work as soon as it is passed."""

    def __init__(self, source: Source, problems: list[Problem]) -> None:
        self._source = source
        self._problems = problems
        self._events = yaml.parse(source.text, yaml.SafeLoader)
        self._anchors: dict[str, Node] = {}
        self._offset = 0
        self._values = 0
        self._aliases = 0

    def document(self) -> Node:
        roots = []
        while not isinstance(event := self._next(), yaml.StreamEndEvent):
            if isinstance(event, yaml.NodeEvent) and (root := self._node(event, 0)).value is not None:
                roots.append(root)
        if len(roots) > 1:
            fix = "give each its own file, without the '---' between them"
            self._problems.append(Problem("a second YAML document starts here", roots[1].position, fix))
        start = self._source.position(0)
        return roots[0] if roots else Node(None, start, start)

    def _next(self) -> Any:
        try:
            event = next(self._events)
        except yaml.MarkedYAMLError as error:
            raise self._syntax_error(error) from None
        except yaml.reader.ReaderError as error:
            message = f"the character U+{error.character:04X} is not allowed in YAML"
            raise InputError(message, self._source.position(error.position), "delete it") from None
        except (ValueError, OverflowError):  # PyYAML's answer to an escape past the end of Unicode
            raise self._error("an escape or a number after this point is out of range", "correct it") from None
        self._offset = getattr(event.start_mark, "index", self._offset)
        return event

    def _error(self, message: str, fix: str) -> InputError:
        return InputError(message, self._source.position(self._offset), fix)

    def _syntax_error(self, error: yaml.MarkedYAMLError) -> InputError:
        # An unclosed bracket or quote is noticed lines later, so those are reported where they open.
        fix = next((fix for context, fix in _SYNTAX_FIXES.items() if context in (error.context or "")), "")
        mark = (error.context_mark if fix else None) or error.problem_mark
        self._offset = getattr(mark, "index", self._offset)
        fix = fix or self._stray_character_fix()
        fix = fix or "check the indentation, and put quotes around text that holds ': ' or starts with punctuation"
        return self._error(f"this is not valid YAML: {error.problem}", fix)

    def _stray_character_fix(self) -> str:
        before, after = self._source.text[: self._offset], self._source.text[self._offset :]
        if after.startswith("```"):
            return "remove the Markdown fence around the YAML"
        if after.startswith("\t"):
            return "replace the tab with spaces"
        return "replace the no-break space after a colon above with a plain one" if ":\u00a0" in before else ""

    def _count(self, values: int, depth: int) -> None:
        self._values += values
        if self._values > limits.MAX_VALUES:
            raise self._error(
                f"the file is over the limit of {limits.MAX_VALUES} values", "use fewer, or fewer aliases"
            )
        if depth > limits.MAX_NESTING:
            raise self._error(f"this is nested over the limit of {limits.MAX_NESTING} levels", "flatten it")

    def _node(self, event: Any, depth: int) -> Node:
        if isinstance(event, yaml.AliasEvent):
            return self._alias(str(event.anchor), depth)
        self._count(1, depth)
        position = self._source.position(event.start_mark.index)
        node = Node(None, position, position, span=(event.start_mark.index, event.end_mark.index))
        if event.tag and event.tag not in _STRING_TAGS:
            fix = "remove it, or put quotes around text that starts with '!'"
            self._problems.append(Problem(f"the YAML tag '{event.tag}' is not supported", position, fix))
        if isinstance(event, yaml.ScalarEvent):
            node.text, node.style = _join_surrogates(event.value).replace(HIDDEN_COLON, ":"), event.style or ""
            if odd := _NOT_TEXT.search(node.text):
                fix = "remove the escape, or use single quotes, in which a backslash is only a backslash"
                raise self._error(f"this text holds the control character U+{ord(odd[0]):04X}", fix)
            node.value = node.text if node.style or event.tag else resolve_scalar(node.text)
        elif isinstance(event, yaml.SequenceStartEvent):
            node.value = list(self._children(depth))
        else:
            node.value = self._mapping(depth)
        if event.anchor:
            self._anchors[event.anchor] = node
        return node

    def _children(self, depth: int) -> Iterator[Node]:
        while not isinstance(event := self._next(), yaml.CollectionEndEvent):
            yield self._node(event, depth + 1)

    def _mapping(self, depth: int) -> dict[str, Node]:
        merged: dict[str, Node] = {}
        entries: dict[str, Node] = {}
        children = self._children(depth)
        for key, value in zip(children, children, strict=True):
            value.key_position = key.position
            if not key.is_scalar:
                self._problems.append(Problem("a key cannot be a list or a mapping", key.position, "write a name"))
            elif key.text == "<<" and all(isinstance(part.value, dict) for part in value.items or [value]):
                for part in reversed(value.items or [value]):
                    merged |= part.entries
            elif key.text in entries:
                message = f"duplicate key '{key.text}', first given on line {entries[key.text].key_position.line}"
                self._problems.append(Problem(message, key.position, "keep one of them"))
            else:
                entries[key.text] = value
        return merged | entries

    def _alias(self, anchor: str, depth: int) -> Node:
        self._aliases += 1
        if self._aliases > limits.MAX_ALIASES:
            raise self._error(f"the file is over the limit of {limits.MAX_ALIASES} aliases", "write the values out")
        if anchor not in self._anchors:
            fix = "define it first, or put quotes around text that starts with '*'"
            raise self._error(f"no complete value above is marked '&{anchor}'", fix)
        target = self._anchors[anchor]
        self._count(sum(1 for _ in target.walk()), depth + _height(target))
        return target.copy()


def _join_surrogates(text: str) -> str:
    """JSON escapes a character past U+FFFF as two halves."""
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")


def _height(node: Node) -> int:
    return max((1 + _height(child) for child in node.items or node.entries.values()), default=0)
