"""Traces each character of a formula back through YAML's quoting and folding to its place in the file."""

import re
from collections.abc import Iterator

from opgen.errors import Position
from opgen.spec.document import Node
from opgen.spec.model import FormulaText
from opgen.spec.text import Source

_PROPERTIES = re.compile(r"(?:[&!]\S*\s+)*")
_UNITS = {
    '"': re.compile(r"\\(?:x\w{2}|u\w{4}|U\w{8}|.)|\S", re.DOTALL),
    "'": re.compile(r"''|\S"),
}
_VISIBLE = re.compile(r"\S")
_ASSIGNMENT = re.compile(r"\w+(?: *, *\w+)* *[-+*/]?=(?!=)")


def formula_text(node: Node, source: Source) -> FormulaText:
    offsets = (match.start() for match in _VISIBLE.finditer(node.text))
    places = dict(zip(offsets, map(source.position, _visible_offsets(node, source.text)), strict=False))
    text = _unfold(node.text, places)

    line_starts: list[Position] = []
    jumps: list[tuple[int, int, Position]] = []
    start, last = 0, node.position
    for number, line in enumerate(text.split("\n"), 1):
        origin = None
        for offset in range(len(line)):
            if place := places.get(start + offset):
                implied = Position(place.file, place.line, place.column - offset)
                if origin is None:
                    last = Position(place.file, place.line, max(implied.column, 1))
                    origin = last
                if implied != origin:
                    jumps.append((number, offset, place))
                    origin = implied
        line_starts.append(last)
        start += len(line) + 1
    return FormulaText(text, tuple(line_starts), tuple(jumps))


def _visible_offsets(node: Node, text: str) -> Iterator[int]:
    """Where each character of the value that is not white space was typed."""
    start, end = node.span
    if properties := _PROPERTIES.match(text, start, end):
        start = properties.end()
    if node.style in ("|", ">"):
        start = text.find("\n", start, end) + 1 or end
    elif node.style:
        start += 1
    for unit in _UNITS.get(node.style, _VISIBLE).finditer(text, start, end):
        if not _is_blank_escape(unit[0]):
            yield unit.start()


def _is_blank_escape(unit: str) -> bool:
    if len(unit) > 2:
        return chr(int(unit[2:], 16)).isspace()
    return len(unit) == 2 and (unit[1].isspace() or unit[1] in "ntN_LP")


def _unfold(text: str, places: dict[int, Position]) -> str:
    """YAML joins the lines of a value that lacks `|`. An assignment typed on its own line gets that line back."""
    characters = list(text)
    line = depth = 0
    for offset, place in places.items():
        starts_line = line and place.line != line and depth <= 0
        if starts_line and text[offset - 1] == " " and (text[offset] == "#" or _ASSIGNMENT.match(text, offset)):
            characters[offset - 1] = "\n" if text[:offset].rstrip(" ")[-1] != "\n" else " "
        depth += (text[offset] == "(") - (text[offset] == ")")
        line = place.line
    return "".join(characters)
