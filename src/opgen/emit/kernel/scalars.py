"""The scalar operands of a compute class: literals, fields of the tiling data, and one-element tensors."""

import re
from collections.abc import Iterable

from opgen.emit import cpp
from opgen.identifiers import Identifiers, stem
from opgen.kernel.model import Kernel
from opgen.kernel.ports import MAIN_TYPE
from opgen.kernel.scalars import is_tiling_field
from opgen.lower.guards import Guard
from opgen.lower.ir import Kind, Value

_OPERATORS = {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "==", "ne": "!=", "and": "&&", "or": "||"}


class Scalars:
    """Names each scalar that is not a literal. The class keeps it in a member of that name and an underscore."""

    def __init__(self, kernel: Kernel) -> None:
        self._kernel = kernel
        self._names = Identifiers(kernel.scalars.values())
        self.members: dict[str, str] = {}
        """The C++ type of each name that was given."""

    def name(self, scalar: Value) -> str | None:
        """None for a literal."""
        if scalar.on_host and not is_tiling_field(scalar):
            return None
        if scalar.on_host:
            name = self._kernel.scalars[scalar]
        else:
            stream, word = scalar.detail.stream, scalar.detail.word
            suffix = "High" if word else "Int" if scalar.kind is Kind.INT32 else "Value"
            name = self._names.name((stream.name, suffix), stem(stream.name) + suffix)
        self.members[name] = "int32_t" if scalar.kind is Kind.INT32 else "float"
        return name

    def text(self, scalar: Value, element: str, suffix: str = "") -> str:
        """The scalar as an operand of an instruction that works on the C++ type `element`."""
        name = self.name(scalar)
        if name:
            text = name + suffix
        elif scalar.kind is Kind.INT32 and element != MAIN_TYPE:
            text = cpp.integer_literal(scalar.detail)
        elif element == MAIN_TYPE and re.fullmatch(r"\d{1,4}\.0", repr(float(scalar.detail))):
            text = str(int(scalar.detail))  # T may be an integer
        else:
            text = cpp.float_literal(scalar.detail)
        return f"static_cast<{element}>({text})" if element in (Kind.HALF.value, MAIN_TYPE) else text

    def test(self, guard: Guard) -> str:
        """The guard as scalar code."""
        return " && ".join(self._term(test if holds else ~test, "and") for test, holds in guard)

    def _term(self, value: Value, within: str) -> str:
        if value.is_scalar:
            return self.text(value, value.kind.value, "_")
        first, *rest = (self._term(arg, value.op) for arg in value.args)
        if value.op == "abs":
            return f"({first} < 0 ? -{first} : {first})"
        if value.op in ("not", "neg"):
            return f"!{first}" if value.op == "not" else f"(-{first})"
        text = f"{first} {_OPERATORS[value.op]} {rest[0]}"
        return (
            text if within == value.op or (within in ("and", "or") and value.op not in ("and", "or")) else f"({text})"
        )

    def assignments(self, scalars: Iterable[Value]) -> list[str]:
        """The lines of `Init` that fill the members."""
        lines = []
        for scalar in scalars:
            if name := self.name(scalar):
                lines.append(f"{name}_ = {self._source(scalar, name)};")
        return list(dict.fromkeys(lines))

    def _source(self, scalar: Value, name: str) -> str:
        if scalar.on_host:
            return f"data.{name}"
        port = self._kernel.input_port(scalar.detail.stream.name)
        if scalar.kind is not Kind.INT32:
            return f"ReadFloat<{port.type}>(addresses.{port.name})"
        # An int64 is two int32 words, the low one first.
        stored = "int32_t" if scalar.detail.stream.dtype.has_two_words else port.type
        return f"ReadInteger<{stored}>(addresses.{port.name}, {scalar.detail.word})"
