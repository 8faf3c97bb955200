"""What the definition and the prototype declare, read from their text as the build and a reviewer read it."""

import math
import re
from dataclasses import dataclass

from opgen.float32 import to_float32
from opgen.lint.source import Call, Directory, Source

_ATTR_KINDS = "Bool|Int|Float|String|ListBool|ListInt|ListFloat|ListListInt"
_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"


@dataclass(frozen=True)
class Port:
    """`dtypes` are `DT_` names; it is empty when they are not written out in the file."""

    name: str
    offset: int
    optional: bool
    dtypes: tuple[str, ...]


@dataclass(frozen=True)
class Attr:
    """`default` is C++, and None for a required attr."""

    name: str
    offset: int
    kind: str
    default: str | None

    @property
    def optional(self) -> bool:
        return self.default is not None


@dataclass(frozen=True)
class Declaration:
    source: Source
    op_type: str
    offset: int
    inputs: tuple[Port, ...]
    outputs: tuple[Port, ...]
    attrs: tuple[Attr, ...]

    @property
    def stem(self) -> str:
        return self.source.path.name.removesuffix("_def.cpp")

    @property
    def is_spelt_out(self) -> bool:
        """False when a loop or a variable names some ports or attrs, so that the text does not show them all."""
        return all(call.argument(0).startswith('"') for call in self.source.calls("Input|Output|Attr"))

    @property
    def chips(self) -> dict[str, Call]:
        """The definition's `AddConfig` calls that name their chip."""
        calls = self.source.calls("AddConfig")
        return {call.argument(0).strip('"'): call for call in calls if call.argument(0).startswith('"')}

    def settings(self, key: str) -> dict[str, Call]:
        """The values that the definition gives a key through `ExtendCfgInfo`."""
        calls = self.source.calls("ExtendCfgInfo")
        return {call.argument(1).strip('"'): call for call in calls if call.argument(0) == f'"{key}"'}


def read_definition(directory: Directory) -> Declaration | None:
    for source in directory.files("op_host/*_def.cpp") + directory.files("op_host/*.cpp"):
        if registration := next(source.calls("OP_ADD"), None):
            inputs, outputs = (_defined_ports(source, role) for role in ("Input", "Output"))
            attrs = tuple(_defined_attr(source, call) for call in _named_calls(source, "Attr"))
            return Declaration(source, registration.argument(0), registration.start, inputs, outputs, attrs)
    return None


def _named_calls(source: Source, name: str) -> list[Call]:
    """The first call for each name: a chip's own configuration may repeat a port."""
    calls = [call for call in source.calls(name) if call.argument(0).startswith('"')]
    own = [call for call in calls if not source.bare[: call.start].rstrip().endswith(".")]
    return sorted({call.argument(0): call for call in reversed(own)}.values(), key=lambda call: call.start)


def _chained(source: Source, call: Call, name: str) -> Call | None:
    return next(source.calls(name, call.end, source.bare.find(";", call.end) + 1), None)


def _defined_ports(source: Source, role: str) -> tuple[Port, ...]:
    ports = []
    for call in _named_calls(source, role):
        kind, listed = _chained(source, call, "ParamType"), _chained(source, call, "DataType")
        dtypes = listed.argument(0) if listed else ""
        if dtypes.isidentifier() and (variable := re.search(rf"\b{dtypes}\s*=?\s*(\{{[^;]*);", source.bare)):
            dtypes = variable[1]
        optional = kind is not None and "OPTIONAL" in kind.argument(0)
        ports.append(Port(call.argument(0).strip('"'), call.start, optional, dtype_names(dtypes)))
    return tuple(ports)


def _defined_attr(source: Source, call: Call) -> Attr:
    kind, need = _chained(source, call, _ATTR_KINDS), _chained(source, call, "AttrType")
    # Giving a value makes an attr optional, unless AttrType says otherwise.
    optional = "OPTIONAL" in need.argument(0) if need else bool(kind and kind.arguments)
    is_withheld = kind is not None and bool(re.search(r'numeric_limits|^".*(?:[\\=%]| "$)|^" ', kind.argument(0)))
    default = kind.argument(0) if kind and (optional or is_withheld) else None
    return Attr(call.argument(0).strip('"'), call.start, kind.name if kind else "", default)


def read_prototypes(source: Source) -> list[Declaration]:
    found = []
    for start in source.calls("REG_OP"):
        last = next(source.calls("OP_END_FACTORY_REG", start.end), None)
        calls = list(source.calls(r"(?:[A-Z]+_)?(?:INPUT|OUTPUT|ATTR)", start.end, last.start if last else None))
        inputs, outputs = (
            tuple(
                Port(call.argument(0), call.start, call.name.startswith("OPTIONAL"), dtype_names(call.argument(1)))
                for call in calls
                if call.name.endswith(role)
            )
            for role in ("INPUT", "OUTPUT")
        )
        attrs = tuple(
            Attr(call.argument(0), call.start, call.argument(1), call.argument(2) if call.name == "ATTR" else None)
            for call in calls
            if call.name.endswith("ATTR")
        )
        found.append(Declaration(source, start.argument(0), start.start, inputs, outputs, attrs))
    return found


def dtype_names(text: str) -> tuple[str, ...]:
    """The entries of a braced list, without `ge::`."""
    listed = re.search(r"\{([^{}]*)\}", text)
    return tuple(re.findall(r"\b(\w+)\b(?!\s*::)", listed[1])) if listed else ()


def differ(first: str, second: str) -> bool:
    """Whether two literals are known to have different values. Other expressions get the benefit of the doubt."""
    values = _literal(first), _literal(second)
    return None not in values and values[0] != values[1]


def _literal(text: str) -> object:
    text = text.strip()
    if text[:1] in "{[" and text[-1:] in "}]":
        entries = [_literal(entry) for entry in text[1:-1].split(",") if entry.strip()]
        # A one-entry list stands for its entry, as an axis does in the emitted rules.
        return None if None in entries else entries[0] if len(entries) == 1 else entries
    if re.fullmatch(r'"[^"\\]*"', text):
        return text
    if text in ("true", "false"):
        return text == "true"
    if integer := re.fullmatch(r"([-+]?\d{1,20})[uUlL]*", text):
        return int(integer[1])
    if re.fullmatch(rf"{_NUMBER}[fF]?", text):
        return to_float32(float(text.rstrip("fF")))
    if infinite := re.fullmatch(r"(-?)(?:inf|INFINITY|std::numeric_limits<float>::infinity\(\))", text):
        return -math.inf if infinite[1] else math.inf
    return None
