"""What the definition and the prototype declare, read from their text as the build and a reviewer read it."""

import math
import re
from dataclasses import dataclass

from opgen.float32 import to_float32
from opgen.lint.source import Call, Directory, Source, ancestors, contains, named_by, part
from opgen.spec.reserved import survives_the_build

_ATTR_KINDS = "Bool|Int|Float|String|ListBool|ListInt|ListFloat|ListListInt"
_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"


@dataclass(frozen=True)
class Port:
    """`dtypes` are `DT_` names; it is empty when they are not written out. `settings` are the calls chained on."""

    name: str
    offset: int
    optional: bool
    dtypes: tuple[str, ...]
    settings: tuple[Call, ...] = ()


@dataclass(frozen=True)
class Attr:
    """`default` is C++, and None if none is declared."""

    name: str
    offset: int
    kind: str
    default: str | None
    optional: bool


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

    def ports_on(self, chip: str) -> tuple[tuple[Port, ...], ...]:
        """The inputs and the outputs, with the dtypes that the chip's own configuration gives them."""
        config = self.chips[chip].argument(1) if chip in self.chips else ""
        found = []
        for role, ports in (("Input", self.inputs), ("Output", self.outputs)):
            calls = (call for call in self.source.calls(role) if config and call.path.startswith(f"{config}."))
            own = {port.name: port for port in _defined_ports(self.source, list(calls)) if port.dtypes}
            found.append(tuple(own.get(port.name, port) for port in ports))
        return tuple(found)

    def settings(self, key: str) -> dict[str, Call]:
        """The values that the definition gives a key through `ExtendCfgInfo`."""
        calls = self.source.calls("ExtendCfgInfo")
        return {call.argument(1).strip('"'): call for call in calls if call.argument(0) == f'"{key}"'}


def read_definition(directory: Directory) -> Declaration | None:
    for source in directory.files("op_host/*_def.cpp") + directory.files("op_host/*.cpp"):
        if registration := next(iter(source.calls("OP_ADD")), None):
            inputs, outputs = (_defined_ports(source, _named_calls(source, role)) for role in ("Input", "Output"))
            attrs = tuple(_defined_attr(source, call) for call in _named_calls(source, "Attr"))
            return Declaration(source, registration.argument(0), registration.start, inputs, outputs, attrs)
    return None


def _named_calls(source: Source, name: str) -> list[Call]:
    """The first call for each name: a chip's own configuration may repeat a port."""
    calls = [call for call in source.calls(name) if call.argument(0).startswith('"')]
    own = [call for call in calls if "." not in call.path]
    return sorted({call.argument(0): call for call in reversed(own)}.values(), key=lambda call: call.start)


def _chained(source: Source, call: Call) -> dict[str, Call]:
    """The calls on its result, by name."""
    statement = next((each for each in ancestors(call.node) if not each.type.endswith("_expression")), None)
    calls = source.calls(r"\w+", statement)
    return {each.name: each for each in calls if each.start > call.start and contains(each.node, call.node)}


def _defined_ports(source: Source, calls: list[Call]) -> tuple[Port, ...]:
    variables = {source.spelt(named_by(node)): part(node, "value") for node in source.nodes("init_declarator")}
    ports = []
    for call in calls:
        chain = _chained(source, call)
        kind, dtypes = (chain[name].argument(0) if name in chain else "" for name in ("ParamType", "DataType"))
        names = dtype_names(source.spelt(variables.get(dtypes)) or dtypes)
        ports.append(Port(call.argument(0).strip('"'), call.start, "OPTIONAL" in kind, names, tuple(chain.values())))
    return tuple(ports)


def _defined_attr(source: Source, call: Call) -> Attr:
    chain = _chained(source, call)
    kind = next((name for name in chain if re.fullmatch(_ATTR_KINDS, name)), "")
    value = chain[kind].argument(0) if kind else ""
    # Giving a value makes an attr optional, unless AttrType says otherwise.
    optional = "OPTIONAL" in chain["AttrType"].argument(0) if "AttrType" in chain else bool(value)
    default = value if optional or breaks_the_build(value) else None
    return Attr(call.argument(0).strip('"'), call.start, kind, default, optional)


def read_prototypes(source: Source) -> list[Declaration]:
    found = []
    for start in source.calls("REG_OP"):
        calls = [call for call in source.calls(r"(?:[A-Z]+_)?(?:INPUT|OUTPUT|ATTR)") if contains(call.node, start.node)]
        inputs, outputs = (
            tuple(
                Port(call.argument(0), call.start, call.name.startswith("OPTIONAL"), dtype_names(call.argument(1)))
                for call in calls
                if call.name.endswith(role)
            )
            for role in ("INPUT", "OUTPUT")
        )
        attrs = tuple(
            Attr(call.argument(0), call.start, call.argument(1), call.argument(2) or None, call.name == "ATTR")
            for call in calls
            if call.name.endswith("ATTR")
        )
        found.append(Declaration(source, start.argument(0), start.start, inputs, outputs, attrs))
    return found


def breaks_the_build(default: str) -> bool:
    """Whether this C++ literal cannot be an optional attr's default in the definition."""
    if not default.startswith('"'):
        return re.search(r"\b(?:infinity|quiet_NaN|INFINITY|NAN|HUGE_VALF?)\b", default) is not None
    text = re.sub(rb"\\([0-3][0-7]{2})", lambda escape: bytes([int(escape[1], 8)]), default[1:-1].encode())
    return not survives_the_build(text.decode(errors="replace"))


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
