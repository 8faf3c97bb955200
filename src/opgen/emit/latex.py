"""A formula as LaTeX, for the emitted documents."""

import math
import struct
from collections import Counter
from dataclasses import dataclass
from enum import IntEnum

from opgen.dtypes import DType
from opgen.language import operations
from opgen.language.axes import ALL_AXES, Axes, listed
from opgen.language.binary_functions import BINARY_FUNCTIONS
from opgen.language.functions import FUNCTIONS
from opgen.language.graph import Graph, Node
from opgen.spec.model import AttrDtype


class _Binding(IntEnum):
    """How tightly a term holds together; an operand that binds less than its place needs gets brackets."""

    CASES = 0
    OR = 1
    AND = 2
    COMPARISON = 3
    SUM = 4
    PRODUCT = 5
    POWER = 6
    ATOM = 7


@dataclass(frozen=True)
class _Term:
    text: str
    binding: _Binding = _Binding.ATOM

    def at(self, needed: int) -> str:
        return self.text if self.binding >= needed else rf"\left({self.text}\right)"


_INFIX = {
    "or": (r"\lor", _Binding.OR),
    "and": (r"\land", _Binding.AND),
    "add": ("+", _Binding.SUM),
    "sub": ("-", _Binding.SUM),
    "mul": (r"\cdot", _Binding.PRODUCT),
}
_RELATIONS = {"lt": r"\lt", "le": r"\le", "gt": r"\gt", "ge": r"\ge", "eq": "=", "ne": r"\ne"}
_NAMES = {"min": r"\min", "max": r"\max"}


def display_formula(graph: Graph, rename: dict[str, str] | None = None) -> str:
    """One `$$` block, a line for each assignment. A name that is assigned again gets a prime."""
    writer = _Writer(rename or {})
    writer.uses.update({node.value for node in graph.nodes if node.op in ("input", "attr")})
    lines = [line for statement in graph.statements for line in writer.assign(statement.targets)]
    if len(lines) == 1:
        return "$$\n{} = {}\n$$".format(*lines[0])
    rows = " \\\\\n".join(f"{name} &= {value}" for name, value in lines)
    return f"$$\n\\begin{{aligned}}\n{rows}\n\\end{{aligned}}\n$$"


class _Writer:
    def __init__(self, rename: dict[str, str]) -> None:
        self.rename = rename
        self.terms: dict[Node, _Term] = {}
        self.uses: Counter[str] = Counter()

    def assign(self, targets: tuple[tuple[str, Node], ...]) -> list[tuple[str, str]]:
        terms = [self._write(node) for _, node in targets]
        values = [term.text if term.binding is _Binding.CASES else term.at(_Binding.SUM) for term in terms]
        symbols = []
        for name, node in targets:
            earlier = self.uses[name]
            self.uses[name] += 1
            symbols.append(self._symbol(name) + ("'" * earlier if earlier < 3 else f"^{{({earlier})}}"))
            # Equal terms are one node, so naming a 1 would rename every other 1 in the formula.
            if node.op not in operations.LEAVES or (isinstance(node.value, float) and not node.value.is_integer()):
                self.terms[node] = _Term(symbols[-1])
        return list(zip(symbols, values, strict=True))

    def _write(self, root: Node) -> _Term:
        # Iterative, since formulas can be long chains.
        pending = [root]
        while pending:
            missing = [arg for arg in pending[-1].args if arg not in self.terms]
            if missing:
                pending += missing
            elif (node := pending.pop()) not in self.terms:
                self.terms[node] = self._term(node, [self.terms[arg] for arg in node.args])
        return self.terms[root]

    def _symbol(self, name: str) -> str:
        # A value of the formula's own may be called like another's new name.
        name = self.rename.get(name, name + "_" * (name in self.rename.values()))
        return name if len(name) == 1 and name.isalpha() else rf"\mathit{{{_identifier(name)}}}"

    def _dtype(self, target: DType | AttrDtype | str) -> str:
        if isinstance(target, AttrDtype):
            return self._symbol(target.name)
        return rf"\mathrm{{dtype}}({self._symbol(target)})" if isinstance(target, str) else rf"\mathrm{{{target}}}"

    def _axes(self, axes: Axes) -> str:
        if axes.op == "others":
            return rf"\mathrm{{others}}({self._axes(axes.parts[0])})"
        if axes.op == "chosen":
            (attr, value), (first, second) = axes.value, map(self._axes, axes.parts)
            test = self._symbol(attr) + rf" = \text{{{_identifier(str(value))}}}" * (value is not True)
            return rf"({first} \text{{ if }} {test} \text{{ else }} {second})"
        if axes.value is None:
            return rf"\text{{{axes}}}"
        entries = axes.value if isinstance(axes.value, tuple) else (axes.value,)
        text = ", ".join(self._symbol(entry) if isinstance(entry, str) else str(entry) for entry in entries)
        if axes.runs:
            return rf"\mathrm{{{axes.op}}}({text})"
        spanned = rf"\mathrm{{axes}}({text})"
        return {"from": rf"\ge {text}", "spans": spanned, "last": spanned}.get(axes.op, text)

    def _term(self, node: Node, args: list[_Term]) -> _Term:
        op = node.op
        if op == "const":
            return _constant(node.value)
        if op in ("input", "attr"):
            return _Term(self._symbol(node.value))
        if op == "present":
            return _call(op, [_Term(self._symbol(node.value))])
        if op == "has_dtype":
            return _Term(f"{self._dtype(node.value[0])} = {self._dtype(node.value[1])}", _Binding.COMPARISON)
        if op == "max_of":
            return _call(op, [_Term(self._dtype(node.value))])
        if op == "round_io" and node.value:
            return _call("cast", args, subscript=f"_{{{self._dtype(node.value)}}}")
        if op == "entry":
            return _Term(f"{{{self._symbol(node.value[0])}}}_{{{node.value[1]}}}")
        if op == "expand_as":
            return args[0]
        if isinstance(node.value, Axes) and node.value.op == "repeats":
            return _call(f"{op}_to", [*args, _Term(self._symbol(node.value.value))])
        if isinstance(node.value, Axes) or op in ("concat", *operations.HALVES):
            axes = node.value if isinstance(node.value, Axes) else listed(node.value)
            return _call(op, args, subscript="" if axes == ALL_AXES else f"_{{{self._axes(axes)}}}")
        return _operation(op, args)


def _operation(op: str, args: list[_Term]) -> _Term:
    if op in _INFIX:
        sign, binding = _INFIX[op]
        return _Term(f"{args[0].at(binding)} {sign} {args[1].at(binding + 1)}", binding)
    if op in _RELATIONS:
        return _Term(f"{args[0].at(_Binding.SUM)} {_RELATIONS[op]} {args[1].at(_Binding.SUM)}", _Binding.COMPARISON)
    if op in FUNCTIONS:
        text = FUNCTIONS[op].latex.replace("#", args[0].text)
        return _Term(text, _Binding.POWER if text.startswith(r"\frac") else _Binding.ATOM)
    if op in BINARY_FUNCTIONS and (between := BINARY_FUNCTIONS[op].latex):
        return _Term(f" {between} ".join(arg.at(_Binding.POWER) for arg in args), _Binding.COMPARISON)
    if op == "floor_divide":
        return _Term(FUNCTIONS["floor"].latex.replace("#", _operation("div", args).text))
    if op == "neg":
        return _Term(f"-{args[0].at(_Binding.PRODUCT)}", _Binding.SUM)
    if op == "not":
        return _Term(rf"\lnot {args[0].at(_Binding.ATOM)}", _Binding.PRODUCT)
    if op == "div":
        return _Term(rf"\frac{{{args[0].text}}}{{{args[1].text}}}", _Binding.POWER)
    if op == "pow":
        return _Term(f"{{{args[0].at(_Binding.ATOM)}}}^{{{args[1].text}}}", _Binding.POWER)
    if op == "where":
        return _cases(*args)
    return _call(op, args)


def _cases(condition: _Term, chosen: _Term, other: _Term) -> _Term:
    opening, closing = r"\begin{cases} ", r" \end{cases}"
    if other.binding is _Binding.CASES:
        rest = other.text.removeprefix(opening).removesuffix(closing)
    else:
        rest = rf"{other.text}, & \text{{otherwise}}"
    first = rf"{chosen.at(_Binding.OR)}, & \text{{if }} {condition.at(_Binding.OR)}"
    return _Term(rf"{opening}{first} \\ {rest}{closing}", _Binding.CASES)


def _call(op: str, args: list[_Term], subscript: str = "") -> _Term:
    name = _NAMES.get(op, rf"\mathrm{{{_identifier(op)}}}")
    return _Term(rf"{name}{subscript}\left({', '.join(arg.text for arg in args)}\right)")


def _identifier(name: str) -> str:
    return name.replace("_", r"\_")


def _constant(value: bool | int | float | str) -> _Term:
    if isinstance(value, str):
        plain = "".join(char if char.isalnum() or char in " _-.,:+" else "?" for char in value)
        return _Term(rf'\text{{"{_identifier(plain)}"}}')
    if isinstance(value, bool):
        return _Term(rf"\mathrm{{{str(value).lower()}}}")
    digits = str(value) if isinstance(value, int) else decimal(value)
    magnitude = digits.removeprefix("-")
    mantissa, _, exponent = magnitude.partition("e")
    named = {"inf": r"\infty", "nan": r"\mathrm{NaN}", decimal(math.pi): r"\pi"}
    term = _Term(named.get(magnitude, magnitude.removesuffix(".0")))
    if exponent:
        term = _Term(rf"{mantissa} \times 10^{{{int(exponent)}}}", _Binding.PRODUCT)
    return term if magnitude == digits else _Term(f"-{term.text}", _Binding.SUM)


def decimal(value: float) -> str:
    """The shortest decimal that gives the same float32."""
    try:
        bits = struct.pack("<f", value)
        rounded = (float(f"{value:.{digits}g}") for digits in range(1, 18))
        return repr(
            next(number for number in rounded if abs(number) < 3.4028235e38 and struct.pack("<f", number) == bits)
        )
    except (OverflowError, StopIteration):
        return repr(value)
