"""What makes a call valid, as the emitted checks state it."""

from collections.abc import Iterator
from dataclasses import dataclass

from opgen.emit import cpp
from opgen.space.operator import Extent, Operator
from opgen.spec.model import VECTOR_RULES, Attr, AttrType, Axis, Port, ShapeRule

_GETTERS = {AttrType.FLOAT: "GetFloat", AttrType.BOOL: "GetBool", AttrType.STRING: "GetStr"}


@dataclass(frozen=True)
class AttrRule:
    """`refusals` pairs a C++ test on `attrs` with the reason as a C++ string."""

    attr: Attr
    field: str
    type: str
    default: str
    getter: str
    refusals: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class InputRule:
    """`getter` is the word that the contexts' methods have for this input: none, Optional or Required."""

    port: Port
    index: int
    rule: ShapeRule
    is_double: bool
    axis: str
    getter: str

    @property
    def shape(self) -> str:
        return f"*inputs[{self.index}]"

    @property
    def if_present(self) -> str:
        """The start of a condition on the input's shape."""
        return f"inputs[{self.index}] != nullptr && " if self.port.optional else ""


@dataclass(frozen=True)
class Rules:
    """`axis` is the reduced or split axis as C++, and empty if there is none."""

    attrs: tuple[AttrRule, ...]
    inputs: tuple[InputRule, ...]
    outputs: tuple[tuple[Port, Extent], ...]
    axis: str
    dtype_refusal: str

    def having(self, *rules: str) -> list[InputRule]:
        return [each for each in self.inputs if each.rule in rules]

    @property
    def has_anchor(self) -> bool:
        """Whether some input always has the common shape."""
        return any(not each.port.optional for each in self.having(ShapeRule.SAME))


def describe_rules(operator: Operator) -> Rules:
    spec = operator.spec
    inputs = tuple(_input_rule(operator, index) for index in range(len(spec.inputs)))
    outputs = tuple((port, operator.output_extents[port.name]) for port in spec.outputs)
    axis = "" if operator.axis is None else _axis(operator.axis)
    return Rules(tuple(map(_attr_rule, spec.attrs)), inputs, outputs, axis, _dtype_refusal(operator))


def _axis(axis: Axis) -> str:
    return f"attrs.{cpp.attr_field(axis)}" if isinstance(axis, str) else str(axis)


def _input_rule(operator: Operator, index: int) -> InputRule:
    spec = operator.spec
    port = spec.inputs[index]
    # What is updated in place has to be as large as the result.
    rule = ShapeRule.SAME if spec.is_in_place(port.name) else port.shape
    axis = operator.vector_axis(port)
    # A plain index counts only the inputs that are present.
    getter = "Optional" if port.optional else "Required" if any(each.optional for each in spec.inputs[:index]) else ""
    is_double = operator.input_extents[port.name] is Extent.DOUBLE
    return InputRule(port, index, rule, is_double, _axis(axis) if rule in VECTOR_RULES else "", getter)


def _dtype_refusal(operator: Operator) -> str:
    spec = operator.spec
    shared = [port.name for port in spec.inputs if not port.dtypes]
    demands = [(" and ".join(shared), spec.dtypes, len(shared) > 1)] if shared else []
    demands += [(port.name, port.dtypes, False) for port in spec.inputs if port.dtypes]
    texts = (f"{names} must {'all ' * several}be {' or '.join(map(str, dtypes))}" for names, dtypes, several in demands)
    return cpp.string_literal("; ".join(texts))


def _attr_rule(attr: Attr) -> AttrRule:
    empty = '""' if attr.type is AttrType.STRING else "{}"
    default = empty if attr.default is None else cpp.attr_literal(attr, attr.default)
    getter = "GetListInt" if attr.is_list else _GETTERS.get(attr.type, "GetInt")
    refusals = tuple((test, cpp.string_literal(f"{attr.name} must {demand}")) for test, demand in _refusals(attr))
    return AttrRule(attr, cpp.attr_field(attr.name), cpp.attr_type(attr), default, getter, refusals)


def _refusals(attr: Attr) -> Iterator[tuple[str, str]]:
    value = f"attrs.{cpp.attr_field(attr.name)}"
    is_string = attr.type is AttrType.STRING
    if is_string:
        yield f"{value} == nullptr", "not be null"
    # Written as what must hold, so that a NaN is refused too.
    for bound, holds, words in ((attr.minimum, ">=", "least"), (attr.maximum, "<=", "most")):
        if bound is not None:
            yield f"!({value} {holds} {cpp.attr_literal(attr, bound)})", f"be at {words} {bound}"
    if attr.choices:
        literals = [cpp.attr_literal(attr, choice) for choice in attr.choices]
        tests = (f"std::strcmp({value}, {each}) != 0" if is_string else f"{value} != {each}" for each in literals)
        shown = (str(choice).lower() if isinstance(choice, bool) else repr(choice) for choice in attr.choices)
        yield " && ".join(tests), f"be {' or '.join(shown)}"
