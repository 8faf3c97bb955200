"""Writes terms as the lines of a formula, with a name for each one that is shared or long."""

import math
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import IntEnum, auto
from itertools import chain, count
from keyword import iskeyword

from opgen.derive.terms import CONDITIONS, Terms
from opgen.dtypes import DType
from opgen.language import operations, spellings
from opgen.language.axes import ALL_AXES, Axes, axes_text
from opgen.language.graph import Node, reachable
from opgen.spec.model import AttrDtype

_WIDTH = 88
_SHORT = 8


class _Binding(IntEnum):
    BRANCH = auto()
    OR = auto()
    AND = auto()
    NOT = auto()
    COMPARISON = auto()
    SUM = auto()
    PRODUCT = auto()
    SIGN = auto()
    POWER = auto()
    ATOM = auto()


_INFIX = {
    "or": ("or", _Binding.OR),
    "and": ("and", _Binding.AND),
    "add": ("+", _Binding.SUM),
    "sub": ("-", _Binding.SUM),
    "mul": ("*", _Binding.PRODUCT),
    "div": ("/", _Binding.PRODUCT),
}
_COMPARISONS = {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "==", "ne": "!="}
_OPERATORS = {"floor_divide": "//", "remainder": "%", "left_shift": "<<", "right_shift": ">>"}
_OPERATORS |= {"bitwise_and": "&", "bitwise_or": "|", "bitwise_xor": "^"}
_KEYWORDS = {"var": "correction", "std": "correction", "gelu": "approximate"}
_STEMS = {"sigmoid": "s", "exp": "e", "tanh": "th", "amax": "peak", "amin": "least", "sum": "total", "mean": "average"}
_STEMS |= {"sqrt": "root", "rsqrt": "r"} | dict.fromkeys(CONDITIONS, "mask")


@dataclass(frozen=True)
class _Text:
    text: str
    binding: _Binding = _Binding.ATOM

    def within(self, binding: int) -> str:
        return self.text if self.binding >= binding else f"({self.text})"

    @property
    def receiver(self) -> str:
        """As it has to stand before a method."""
        return f"({self.text})" if self.text[0].isdigit() else self.within(_Binding.ATOM)


def formula_lines(
    terms: Terms, outputs: Mapping[str, Node], seeds: Collection[Node], taken: Collection[str]
) -> list[str]:
    """`taken` holds the names of the ports and attrs."""
    return _Printer(terms, outputs, seeds, taken).lines()


class _Printer:
    def __init__(self, terms: Terms, outputs: Mapping[str, Node], seeds: Collection[Node], taken: Collection[str]):
        self._terms = terms
        self._outputs = outputs
        self._nodes = reachable(outputs.values())
        self._uses = Counter(chain(outputs.values(), *(node.args for node in self._nodes)))
        self._gradients = set(seeds)
        self._taken = {*taken, *spellings.CONSTANTS}
        self._texts: dict[Node, _Text] = {}
        self._named: set[Node] = set()
        self._lines: list[str] = []
        self._interleaving = [f"interleaved={_test(terms.interleaved).text}"] if terms.interleaved else []
        # The forward formula's names come first, so that no new one takes theirs.
        self._kept = {node: self._unused(terms.names[node]) for node in self._nodes if node in terms.names}

    def lines(self) -> list[str]:
        for node in self._nodes:
            if not self._gradients.isdisjoint(node.args):
                self._gradients.add(node)
        for node in sorted(self._nodes, key=lambda node: node in self._gradients):
            if node.op in operations.HALVES:
                self._split(node)
            else:
                self._visit(node)
        # An output may share its name with an input, which the other outputs still have to read.
        updated = {node.value for node in self._nodes if node.op == "input"} & self._outputs.keys()
        for node in self._outputs.values() if len(updated) > 1 else ():
            self._name(node)
        for name, node in sorted(self._outputs.items(), key=lambda output: output[0] in updated):
            self._assign(name, node)
        return self._lines

    def _visit(self, node: Node) -> None:
        if node.op == "concat" and any(len(self._texts[arg].text) > _SHORT for arg in node.args):
            for arg in (arg for arg in node.args if arg.args):
                self._name(arg)
        for arg in sorted(node.args, key=lambda arg: -len(self._texts[arg].text)):
            if len(self._spelt(node).text) > _WIDTH and len(self._texts[arg].text) > 2 * _SHORT:
                is_slope = arg not in self._terms.forward and arg.op in (*operations.WRAPPING, "div", "where")
                self._name(arg, "slope" if is_slope else "t")
        self._texts[node] = self._spelt(node)
        is_shared = self._uses[node] > 1 and not self._is_slight(node)
        is_counted = node in self._terms.hints and node.op in operations.REDUCTIONS
        if node in self._kept or is_shared or is_counted:
            self._name(node)

    def _is_slight(self, node: Node) -> bool:
        """Whether the term reads better repeated than named."""
        text = self._texts[node]
        if self._terms.is_host(node):
            return len(text.text) <= 3 * _SHORT
        is_flat = all(not arg.args or arg in self._named for arg in node.args)
        is_short = len(text.text) < _SHORT and (text.binding < _Binding.ATOM or node.op == "abs")
        return not node.args or (is_flat and (node.op == "neg" or is_short))

    def _split(self, node: Node) -> None:
        if node in self._named:
            return
        halves = [self._terms.make(half, *node.args, value=node.value) for half in operations.HALVES]
        whole = self._texts[node.args[0]].text
        prefix = f"{whole}_" if whole.isidentifier() else ""
        stems = zip(halves, (f"{prefix}a", f"{prefix}b"), strict=True)
        names = [self._name_for(half, stem) if self._uses[half] else "_" for half, stem in stems]
        self._lines.append(f"{', '.join(names)} = split({', '.join([whole, str(node.value), *self._interleaving])})")
        self._texts |= {half: _Text(name) for half, name in zip(halves, names, strict=True)}
        self._named.update(halves)

    def _name(self, node: Node, stem: str = "t") -> None:
        # A string can only stand in its comparison with an attr, however long the two are.
        is_string = node.op == "const" and isinstance(node.value, str)
        if node not in self._named and not is_string and (node.op != "attr" or node in self._kept):
            name = self._name_for(node, stem)
            self._assign(name, node)
            self._texts[node] = _Text(name)
            self._named.add(node)

    def _assign(self, name: str, node: Node) -> None:
        self._lines.append(f"{name} = {self._texts[node].text}")

    def _name_for(self, node: Node, stem: str) -> str:
        if node in self._kept:
            return self._kept[node]
        if (hint := self._terms.hints.get(node)) and hint not in self._outputs:
            return self._unused(hint)
        if node in self._gradients:
            return self._unused(stem if node.op in operations.HALVES else "g")
        return self._unused("k" if self._terms.is_host(node) else _STEMS.get(node.op, stem))

    def _unused(self, stem: str) -> str:
        joint = "_" if stem[-1].isdigit() else ""
        names = chain([stem], (f"{stem}{joint}{number}" for number in count(2)))
        name = next(name for name in names if name not in self._taken and name != "_" and not iskeyword(name))
        self._taken.add(name)
        return name

    def _spelt(self, node: Node) -> _Text:
        op, args = node.op, [self._texts[arg] for arg in node.args]
        if op in operations.LEAVES:
            return _leaf(node)
        if op == "and" and (between := self._between(node)):
            return between
        if op in _INFIX:
            symbol, binding = _INFIX[op]
            right = binding if op in operations.LOGICAL else binding + 1
            return _Text(f"{args[0].within(binding)} {symbol} {args[1].within(right)}", binding)
        if op in _COMPARISONS:
            return _Text(f" {_COMPARISONS[op]} ".join(arg.within(_Binding.SUM) for arg in args), _Binding.COMPARISON)
        if op == "not":
            return _Text(f"not {args[0].within(_Binding.NOT)}", _Binding.NOT)
        if op == "round_io" and node.value:
            method = "float()" if node.value is DType.FLOAT32 else f"to({_dtype_text(node.value)})"
            return _Text(f"{args[0].receiver}.{method}")
        if op == "neg":
            return self._negative(*node.args)
        if op in _OPERATORS:
            # In brackets wherever it is an operand of arithmetic, since few know how these bind.
            return _Text(f" {_OPERATORS[op]} ".join(arg.within(_Binding.SIGN) for arg in args), _Binding.COMPARISON)
        if op == "bitwise_not":
            return _Text(f"~{args[0].within(_Binding.POWER)}", _Binding.SIGN)
        if op == "pow":
            return _Text(f"{args[0].within(_Binding.ATOM)} ** {args[1].within(_Binding.SIGN)}", _Binding.POWER)
        if op == "where" and self._terms.is_host(node.args[0]):
            condition, chosen = (arg.within(_Binding.OR) for arg in args[:2])
            return _Text(f"{chosen} if {condition} else {args[2].text}", _Binding.BRANCH)
        if op == "min" and node.args[0].op == "max" and node.args[0] not in self._named:
            op, args = "clip", [*(self._texts[arg] for arg in node.args[0].args), args[1]]
        texts = [arg.text for arg in args]
        if op == "position" and texts:
            return _Text(f"position({axes_text(node.value)}, {texts[0]})")
        keywords = [f"{_KEYWORDS[op]}={texts.pop()}"] if op in _KEYWORDS and len(texts) > 1 else []
        keywords += self._interleaving if op == "concat" else []
        if isinstance(node.value, Axes) and node.value.op == "repeats":
            op, texts = "sum_to", [*texts, node.value.value]
        elif node.value not in (None, ALL_AXES):
            texts.append(axes_text(node.value) if isinstance(node.value, Axes) else str(node.value))
        return _Text(f"{'numel' if op == 'size' and args else op}({', '.join(texts + keywords)})")

    def _negative(self, operand: Node) -> _Text:
        """-a * b stands for -(a * b), unless a is an integer, which could wrap."""
        first, text = operand, self._texts[operand]
        while first.op in ("mul", "div") and first not in self._named:
            first = first.args[0]
        if text.binding is _Binding.PRODUCT and operand in self._terms.floats and first not in self._terms.integers:
            return _Text(text.text[1:] if text.text.startswith("-") else f"-{text.text}", _Binding.PRODUCT)
        return _Text(f"-{text.within(_Binding.POWER)}", _Binding.SIGN)

    def _between(self, node: Node) -> _Text | None:
        """low <= v <= high"""
        for lower, upper in (node.args, node.args[::-1]) if self._named.isdisjoint(node.args) else ():
            if lower.op in ("gt", "ge") and upper.op in ("lt", "le") and lower.args[0] is upper.args[0]:
                low, symbol = self._texts[lower.args[1]], "<" if lower.op == "gt" else "<="
                return _Text(f"{low.within(_Binding.SUM)} {symbol} {self._texts[upper].text}", _Binding.COMPARISON)
        return None


def _test(node: Node) -> _Text:
    """A test on attrs, without names for its parts."""
    if not node.args:
        return _leaf(node)
    operands = [_test(arg).within(_Binding.SUM) for arg in node.args]
    symbol = _COMPARISONS.get(node.op, node.op)
    return _Text(f"not {operands[0]}" if node.op == "not" else f" {symbol} ".join(operands), _Binding.OR)


def _dtype_text(target: DType | AttrDtype | str) -> str:
    if isinstance(target, AttrDtype):
        return target.name
    return f"{target}.dtype" if isinstance(target, str) else f"torch.{target.names.array}"


def _leaf(node: Node) -> _Text:
    if node.op == "has_dtype":
        return _Text(" == ".join(map(_dtype_text, node.value)), _Binding.COMPARISON)
    if node.op == "max_of":
        return _Text(f"max_of({_dtype_text(node.value).removesuffix('.dtype')})")
    if node.op == "entry":
        return _Text("{}[{}]".format(*node.value))
    if node.op != "const":
        return _Text(f"present({node.value})" if node.op == "present" else node.value)
    if isinstance(node.value, str):
        plain = (c if c.isprintable() and c not in "'\"\\" else f"\\U{ord(c):08x}" for c in node.value)
        return _Text(f"'{''.join(plain)}'")
    text = "pi" if node.value == math.pi else repr(node.value)
    return _Text(text, _Binding.SIGN if text.startswith("-") else _Binding.ATOM)
