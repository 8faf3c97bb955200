"""The terms without a tensor as host C++: the scalars that tiling hands to the kernel, and the choice of variant."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from opgen.emit import cpp
from opgen.emit.host.axes import axes_text, count_text
from opgen.identifiers import Identifiers, stem
from opgen.kernel.model import Kernel
from opgen.language.functions import FUNCTIONS
from opgen.lower.descriptions import describe
from opgen.lower.ir import Kind, Value, walk

_INFIX = {"add": "+", "sub": "-", "mul": "*", "div": "/", "and": "&&", "or": "||", "shift_right": ">>"}
_INFIX |= {"bitwise_and": "&", "bitwise_or": "|", "bitwise_xor": "^"}
_COMPARISONS = {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "==", "ne": "!="}
_STANDARD = {name: row.host for name, row in FUNCTIONS.items() if row.host.startswith("std::")}
_STANDARD |= {name: f"std::{name}" for name in ("pow", "fma", "fmod", "atan2")}
_WRITTEN_OUT = {name: name.capitalize() for name in FUNCTIONS if name not in _STANDARD}
_HELPERS = {"min": "Minimum", "max": "Maximum", "half_below": "Float16Below", **_WRITTEN_OUT}
PARAMETERS = {
    "dtypes": "const ge::DataType (&dtypes)[INPUT_COUNT]",
    "inputs": "const gert::Shape* const (&inputs)[INPUT_COUNT]",
    "attrs": "const Attrs& attrs",
    "wanted": "const bool (&wanted)[OUTPUT_COUNT]",
    "common": "const gert::Shape& common",
}
_MAX_INLINE_LENGTH = 100


@dataclass(frozen=True)
class HostFunction:
    """Expressions, and the local variables that they need."""

    locals: tuple[str, ...]
    results: tuple[str, ...]

    @property
    def parameters(self) -> dict[str, str]:
        """The declaration of each part of the call that they read, by its name."""
        code = re.sub(r'"(?:[^"\\]|\\.)*"', "", " ".join((*self.locals, *self.results)))
        return {name: text for name, text in PARAMETERS.items() if re.search(rf"(?<![\w.]){name}\b", code)}


@dataclass(frozen=True)
class HostTerms:
    """`variant` has the test for each variant but the last, and `scalars` the value of each field."""

    variant: HostFunction
    scalars: HostFunction
    helpers: frozenset[str]

    @property
    def functions(self) -> dict[str, str]:
        """The statements of each helper that is a function of the language."""
        return {helper: FUNCTIONS[name].host for name, helper in _WRITTEN_OUT.items() if helper in self.helpers}


def describe_terms(kernel: Kernel) -> HostTerms | None:
    """None if the kernel needs nothing of the kind."""
    conditions = [variant.conditions for variant in kernel.lowered.variants[:-1]]
    if not conditions and not kernel.scalars:
        return None
    tests = _Printer(kernel, [value for each in conditions for value, _ in each])
    values = _Printer(kernel, list(kernel.scalars))
    return HostTerms(
        tests.function(tests.conjunction(each) for each in conditions),
        values.function(map(values.text, kernel.scalars)),
        frozenset(tests.helpers | values.helpers),
    )


class _Printer:
    """A term that is used twice, or has grown long, gets a local variable."""

    def __init__(self, kernel: Kernel, roots: Sequence[Value]) -> None:
        self._operator = kernel.operator
        self._texts: dict[Value, str] = {}
        self._compound: set[Value] = set()
        self._locals: list[str] = []
        self.helpers: set[str] = set()
        values = walk(roots, into_host=True)
        uses = Counter([*roots, *(arg for value in values for arg in value.args)])
        names = Identifiers()
        for value in values:
            text = self._expression(value)
            if value.args and (uses[value] > 1 or len(text) > _MAX_INLINE_LENGTH):
                self._texts[value] = names.name(value, f"{stem(describe(value))}Term")
                self._locals.append(f"const {value.kind.value} {self._texts[value]} = {text};")
                self._compound.discard(value)
            else:
                self._texts[value] = text

    def text(self, value: Value) -> str:
        return self._texts[value]

    def conjunction(self, outcomes: Sequence[tuple[Value, bool]]) -> str:
        if len(outcomes) == 1 and outcomes[0][1]:
            return self.text(outcomes[0][0])
        return " && ".join("!" * (not outcome) + self._operand(value) for value, outcome in outcomes)

    def function(self, results: Iterable[str]) -> HostFunction:
        return HostFunction(tuple(self._locals), tuple(results))

    def _operand(self, value: Value) -> str:
        return f"({self._texts[value]})" if value in self._compound else self._texts[value]

    def _compose(self, value: Value, text: str) -> str:
        self._compound.add(value)
        return text

    def _call(self, helper: str, *args: Value, template: str = "") -> str:
        self.helpers.add(helper)
        return f"{helper}{template}({', '.join(map(self.text, args))})"

    def _expression(self, value: Value) -> str:
        if not value.args:
            return self._leaf(value)
        op, args = value.op, value.args
        operands = [self._operand(arg) for arg in args]
        if args[0].kind is Kind.STRING:
            self.helpers.add("strcmp")
            return self._compose(value, f"std::strcmp({', '.join(operands)}) {_COMPARISONS[op]} 0")
        if value.kind in (Kind.INT32, Kind.INT64) and op in ("add", "sub", "mul", "neg", "abs"):
            return self._call(f"Wrapping{op.capitalize()}", *args, template=f"<{value.kind.value}>")
        if op in _INFIX | _COMPARISONS:
            return self._compose(value, f" {(_INFIX | _COMPARISONS)[op]} ".join(operands))
        if op in ("neg", "not"):
            return self._compose(value, ("-" if op == "neg" else "!") + operands[0])
        if op == "select":
            return self._compose(value, "{} ? {} : {}".format(*operands))
        if op in _STANDARD:
            return f"{_STANDARD[op]}({', '.join(map(self.text, args))})"
        if op == "round_to":
            return self._call(f"To{value.detail.label.capitalize()}", *args)
        if op == "convert" and args[0].kind is Kind.FLOAT:
            return self._call("Saturated", *args, template=f"<{value.kind.value}>")
        if op in ("convert", "wrap"):
            return f"static_cast<{value.kind.value}>({self.text(args[0])})"
        return self._call(_HELPERS[op], *args, template=f"<{value.kind.value}>" if op in ("min", "max") else "")

    def _leaf(self, value: Value) -> str:
        if value.is_const:
            text = _literal(value)
            return self._compose(value, text) if text.startswith("-") else text
        if value.op == "attr":
            return f"attrs.{cpp.attr_field(value.detail)}"
        if value.op == "entry":
            return f"attrs.{cpp.attr_field(value.detail[0])}[{value.detail[1]}]"
        if value.op == "size":
            return count_text(self._operator, value.detail)
        if value.op == "overlap":
            sets = (axes_text(self._operator, axes, is_operand=True) for axes in value.detail)
            return self._compose(value, f"({' & '.join(sets)}) != 0")
        if value.op == "wanted":
            return f"wanted[{[port.name for port in self._operator.spec.outputs].index(value.detail)}]"
        shape = f"inputs[{list(self._operator.inputs).index(value.detail)}]"
        if value.op == "present":
            return self._compose(value, f"{shape} != nullptr")
        self.helpers.add("IsOneElement")
        return f"IsOneElement({shape})"


def _literal(value: Value) -> str:
    if value.kind is Kind.BOOL:
        return "true" if value.detail else "false"
    if value.kind is Kind.STRING:
        return cpp.string_literal(value.detail)
    if value.kind is Kind.FLOAT:
        return cpp.float_literal(value.detail)
    text = cpp.integer_literal(value.detail)
    return f"int64_t{{{text}}}" if value.kind is Kind.INT64 else text
