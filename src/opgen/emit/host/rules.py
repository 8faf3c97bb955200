"""What makes a call valid, as the emitted checks state it."""

from collections.abc import Iterator
from dataclasses import dataclass

from opgen.emit import cpp
from opgen.emit.host.shapes import refuse
from opgen.emit.wording import show_dtype
from opgen.identifiers import Identifiers, stem
from opgen.space.operator import Operator
from opgen.spec.model import MAX_RANK, Attr, AttrType, OpSpec, Port

_GETTERS = {AttrType.FLOAT: "GetFloat", AttrType.BOOL: "GetBool", AttrType.STRING: "GetStr"}
_LIST_GETTERS = {AttrType.FLOAT: "GetListFloat", AttrType.BOOL: "GetAttrPointer<gert::TypedContinuousVector<bool>>"}
_TEXTS = {
    AttrType.FLOAT: "FloatText({})",
    AttrType.BOOL: 'std::string({} ? "true" : "false")',
    AttrType.STRING: "std::string({})",
}


@dataclass(frozen=True)
class AttrRule:
    """`checks` are the statements that refuse a wrong value."""

    attr: Attr
    field: str
    type: str
    default: str
    getter: str
    checks: tuple[str, ...]


@dataclass(frozen=True)
class InputRule:
    """`getter` is the word that the contexts' methods have for this input: none, Optional or Required."""

    port: Port
    index: int
    stem: str
    getter: str


@dataclass(frozen=True)
class HostInputRule:
    """It holds `least` to `most` values. `field` is its member of `Attrs`, and `possible` lists what it may hold."""

    attr: Attr
    getter: str
    field: str
    least: int
    most: int
    possible: str

    @property
    def variable(self) -> str:
        return f"{self.field.rstrip('_')}Input"

    def value(self, values: str) -> str:
        return values if self.attr.is_sequence else f"{values}.front()"


@dataclass(frozen=True)
class Rules:
    """`members` are those of `Attrs`, and `attrs` those of them that the definition declares as attrs."""

    members: tuple[AttrRule, ...]
    inputs: tuple[InputRule, ...]
    host_inputs: tuple[HostInputRule, ...]
    splits: bool

    @property
    def attrs(self) -> list[AttrRule]:
        return [each for each in self.members if not each.attr.is_input]

    @property
    def refuses_attrs(self) -> bool:
        attrs = [each.attr for each in self.attrs]
        is_one_axis = any(attr.is_list and not attr.is_sequence for attr in attrs)
        return is_one_axis or any(attr.default is None for attr in attrs) or any(each.checks for each in self.attrs)


def describe_rules(operator: Operator) -> Rules:
    spec, stems = operator.spec, Identifiers()
    inputs = tuple(_input_rule(operator, index, stems) for index in range(len(spec.inputs)))
    attrs = tuple(_attr_rule(attr, operator.entries_read(attr.name)) for attr in spec.attrs)
    host_inputs = tuple(_host_input_rule(spec, attr) for attr in spec.host_inputs)
    return Rules(attrs, inputs, host_inputs, operator.split is not None)


def _input_rule(operator: Operator, index: int, stems: Identifiers) -> InputRule:
    spec, port = operator.spec, operator.spec.inputs[index]
    place = spec.with_host_inputs((each.name for each in spec.inputs), lambda attr: attr.name).index(port.name)
    return InputRule(port, place, stems.name(index, stem(port.name)), _getter(spec, place))


def _host_input_rule(spec: OpSpec, attr: Attr) -> HostInputRule:
    least, most = int(attr.type is not AttrType.AXES), MAX_RANK if attr.is_sequence else 1
    possible = "PossibleSizes" if attr.type is AttrType.SHAPE else "PossibleAxes"
    return HostInputRule(attr, _getter(spec, attr.place or 0), cpp.attr_field(attr.name), least, most, possible)


def _getter(spec: OpSpec, place: int) -> str:
    optional = spec.with_host_inputs((port.optional for port in spec.inputs), lambda _: False)
    # A plain index counts only the inputs that are present.
    return "Optional" if optional[place] else "Required" * any(optional[:place])


def _attr_rule(attr: Attr, entries_read: int) -> AttrRule:
    empty = '""' if attr.type is AttrType.STRING else "{}"
    default = empty if attr.default is None else cpp.attr_literal(attr, attr.default)
    getter = _LIST_GETTERS.get(attr.type, "GetListInt") if attr.is_list else _GETTERS.get(attr.type, "GetInt")
    checks = tuple(_checks(attr, entries_read))
    return AttrRule(attr, cpp.attr_field(attr.name), cpp.attr_type(attr), default, getter, checks)


def _checks(attr: Attr, entries_read: int) -> Iterator[str]:
    value = f"attrs.{cpp.attr_field(attr.name)}"
    if entries_read:
        reason = cpp.string_literal(f"{attr.name} must have {entries_read} or more entries, but has ")
        yield from refuse(f"{value}.size() < {entries_read}", f"{reason} + std::to_string({value}.size())")
    if not attr.is_sequence:
        yield from _value_checks(attr, value, attr.name)
    elif lines := list(_value_checks(attr, "entry", f"each entry of {attr.name}")):
        yield from (f"for (const {cpp.entry_type(attr)} entry : {value}) {{", *lines, "}")


def _value_checks(attr: Attr, value: str, subject: str) -> Iterator[str]:
    shown = _TEXTS.get(attr.type, "std::to_string({})").format(value)
    for test, demand in _demands(attr, value):
        yield from refuse(test, f"{cpp.string_literal(f'{subject} must be {demand}, but is ')} + {shown}")


def _demands(attr: Attr, value: str) -> Iterator[tuple[str, str]]:
    """Each test for a wrong value, and what the value must be."""
    # Written as what must hold, so that a NaN is refused too.
    for bound, holds, words in ((attr.minimum, ">=", "least"), (attr.maximum, "<=", "most")):
        if bound is not None:
            yield f"!({value} {holds} {cpp.attr_literal(attr, bound)})", f"at {words} {bound}"
    if attr.choices:
        literals = [cpp.attr_literal(attr, choice) for choice in attr.choices]
        is_string = attr.type is AttrType.STRING
        tests = (f"std::strcmp({value}, {each}) != 0" if is_string else f"{value} != {each}" for each in literals)
        shown = (str(choice).lower() if isinstance(choice, bool) else repr(choice) for choice in attr.choices)
        yield " && ".join(tests), " or ".join(map(show_dtype, attr.dtypes) if attr.dtypes else shown)
