"""Turns a formula's text into a Python syntax tree, with a user's usual slips explained. Nothing is executed."""

import ast
import keyword
import re
import unicodedata
import warnings

from opgen.errors import InputError, Position, Problem
from opgen.spec.model import FormulaText

MAX_CHARACTERS = 200_000
"""Characters in a formula."""

_COMMENT_OR_STRING = re.compile(r"""#.*|"[^"\n]*"|'[^'\n]*'""")
_LOOK_ALIKES = {"×": "*", "÷": "/", "−": "-", "–": "-", "—": "-", "≤": "<=", "≥": ">=", "≠": "!=", "·": "*", "。": "."}
_LOOK_ALIKES |= {"“": '"', "”": '"', "‘": "'", "’": "'", "、": ",", "²": "**2", "³": "**3"}
_FOREIGN_OPERATORS = {
    "&&": "write 'and'",
    "||": "write 'or'",
    "!": "write 'not'",
    "?": "write 'a if condition else b'",
}
_SLIP = re.compile(r"&&|\|\||\?|!(?!=)|(?<=[0-9.])[fF]\b|[^\x00-\x7f]")
_TARGET = re.compile(r"(?:^|;) *([^\W\d]\w*) *=(?!=)")
_DECIMAL = re.compile(r"(?<![\w.])(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?$")
_MAX_BROKEN_LINES = 10
_WORD = re.compile(r"\w+")
_NAMED_WORD = re.compile(r"\b(\w+) *(?:,|=(?!=))")
_OPERATOR_WORDS = {"if", "else", "and", "or", "not"}
_SPARE_KEYWORDS = set(keyword.kwlist) - _OPERATOR_WORDS - {"True", "False", "None"}


class Source:
    """A formula's statements, and where each part of them is in the spec."""

    def __init__(self, formula: FormulaText) -> None:
        self._formula = formula
        lines = re.split(r"\r\n|\r|\n", formula.text)
        # Python would take indentation for a block, and a formula has none.
        self._lines = [line.lstrip(" \t") for line in lines]
        self._indents = [len(line) - len(bare) for line, bare in zip(lines, self._lines, strict=True)]
        if len(formula.text) > MAX_CHARACTERS:
            raise InputError(f"the formula is longer than {MAX_CHARACTERS} characters", self._at(1, 0), "shorten it")
        self.broken_lines: set[int] = set()
        self.slips = [problem for number in range(len(self._lines)) for problem in self._mend_line(number)]

    def parse(self) -> list[ast.stmt]:
        """The statements. The mistakes in `self.slips` are mended or skipped, so that later ones are found too."""
        while True:
            try:
                return _parse(self._lines)
            except SyntaxError as error:
                line = min(error.lineno or 1, len(self._lines))
                place = self._at(line, max((error.offset or 1) - 1, 0))
                # A slip that could not be mended is the likely cause, and its message says more.
                if not any(slip.position and slip.position.line == place.line for slip in self.slips):
                    fix = "write assignments in Python syntax"
                    if isinstance(error, IndentationError):
                        fix += ": 'a if c else b' for a block, or `opgen import FILE.py:NAME` for a whole function"
                    self.slips.append(Problem(f"the formula does not parse: {error.msg}", place, fix))
                if self._skip(line):
                    continue
            except (RecursionError, MemoryError):
                self.slips.append(Problem("the formula nests too deeply", self._at(1, 0), "name some of its terms"))
            except ValueError as error:
                fix = "remove that character"
                self.slips.append(Problem(f"the formula does not parse: {error}", self._at(1, 0), fix))
            raise InputError(self.slips)

    def position(self, node: ast.expr | ast.stmt) -> Position:
        line = self._lines[node.lineno - 1]
        # The syntax tree counts columns in UTF-8 bytes.
        offset = node.col_offset if line.isascii() else len(line.encode()[: node.col_offset].decode(errors="ignore"))
        return self._at(node.lineno, offset)

    def caret(self, node: ast.expr | ast.stmt) -> Position:
        """Where the `^` of an operation is, if it is on the line of its left operand."""
        left = node.left if isinstance(node, ast.BinOp) else node
        line = self._lines[(left.end_lineno or 1) - 1]
        offset = line.find("^", len(line.encode()[: left.end_col_offset].decode(errors="ignore")))
        return self._at(left.end_lineno or 1, offset) if offset >= 0 else self.position(node)

    def text(self, statement: ast.stmt) -> str:
        """The statement as written, on one line and without comments."""
        lines = [line.encode() for line in self._lines[statement.lineno - 1 : statement.end_lineno]]
        lines[-1] = lines[-1][: statement.end_col_offset]
        lines[0] = lines[0][statement.col_offset :]
        bare = (_COMMENT_OR_STRING.sub(lambda m: "" if m[0][0] == "#" else m[0], line.decode()) for line in lines)
        return " ".join(line.strip().removesuffix("\\").strip() for line in bare)

    def _at(self, line: int, offset: int) -> Position:
        return self._formula.position(line, offset + self._indents[min(line, len(self._indents)) - 1])

    def _skip(self, line: int) -> bool:
        """If the line holds whole assignments, keeps only their names."""
        text, *later = (_COMMENT_OR_STRING.sub("", text).strip() for text in self._lines[line - 1 :])
        following = next(filter(None, later), None)
        is_whole = _TARGET.match(text) and (following is None or _TARGET.match(following))
        if not is_whole or line in self.broken_lines or len(self.broken_lines) == _MAX_BROKEN_LINES:
            return False
        self.broken_lines.add(line)
        self._lines[line - 1] = " = ".join([*_TARGET.findall(text), "0"])
        return True

    def _mend_line(self, number: int) -> list[Problem]:
        characters = list(self._lines[number])
        code = _COMMENT_OR_STRING.sub(lambda match: " " * len(match[0]), self._lines[number])
        problems = [
            Problem(
                f"'{match[1]}' is an operator of formulas", self._at(number + 1, match.start(1)), "choose another name"
            )
            for match in _TARGET.finditer(code)
            if match[1] in _OPERATOR_WORDS
        ]
        for match in _SLIP.finditer(code):
            found = match[0]
            plain = _LOOK_ALIKES.get(found) or unicodedata.normalize("NFKC", found)
            if found in _FOREIGN_OPERATORS:
                message, fix = f"'{found}' is not an operator of formulas", _FOREIGN_OPERATORS[found]
            elif found in "fF" and _DECIMAL.search(code, max(match.start() - 40, 0), match.start()):
                message, fix, plain = "a number in a formula has no suffix", f"write it without the '{found}'", " "
            elif plain.isascii() and not found.isalpha():
                message, fix = f"'{found}' (U+{ord(found):04X}) is not ASCII", f"type '{plain}' instead"
            else:
                continue
            problems.append(Problem(message, self._at(number + 1, match.start()), fix))
            # Stand-ins of the same length keep later columns right.
            stand_in = {"&&": "& ", "||": "| ", "!": "~"}.get(found, plain[0])
            characters[match.start() : match.end()] = stand_in
        self._lines[number] = "".join(characters)
        return problems


def dotted_name(node: ast.expr) -> str:
    """`np.special` for that expression, and the empty string for anything but a chain of names."""
    parts = []
    while isinstance(node, ast.Attribute):
        parts.append(node.attr)
        node = node.value
    return ".".join([node.id, *reversed(parts)]) if isinstance(node, ast.Name) else ""


def _parse(lines: list[str]) -> list[ast.stmt]:
    """Python's keywords that mean nothing in a formula, such as `class`, may name values.

    Python sees underscores in their place, and the tree gets them back from the text.
    """
    text = "\n".join(lines)
    code = _COMMENT_OR_STRING.sub(lambda match: " " * len(match[0]), text)
    keywords = _SPARE_KEYWORDS.intersection(_NAMED_WORD.findall(code))
    characters = list(text)
    for word in _WORD.finditer(code):
        if word[0] in keywords:
            characters[word.start() : word.end()] = "_" * len(word[0])
    with warnings.catch_warnings(action="ignore"):
        tree = ast.parse("".join(characters))
    encoded = [line.encode() for line in lines]
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and not node.id.strip("_"):
            node.id = encoded[node.lineno - 1][node.col_offset : node.end_col_offset].decode()
    return tree.body
