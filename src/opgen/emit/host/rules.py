"""What makes a call valid, as the emitted checks state it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from opgen.emit import cpp
from opgen.emit.host.shapes import describe_shapes
from opgen.space.operator import Operator
from opgen.spec.model import Attr, AttrType, Port

_GETTERS = {AttrType.FLOAT: "GetFloat", AttrType.BOOL: "GetBool", AttrType.STRING: "GetStr"}
_LIST_GETTERS = {AttrType.FLOAT: "GetListFloat", AttrType.BOOL: "GetAttrPointer<gert::TypedContinuousVector<bool>>"}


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
    getter: str


@dataclass(frozen=True)
class Rules:
    attrs: tuple[AttrRule, ...]
    inputs: tuple[InputRule, ...]
    splits: bool
    dtype_refusal: str
    standard_headers: tuple[str, ...]


def describe_rules(operator: Operator) -> Rules:
    spec = operator.spec
    inputs = tuple(_input_rule(operator, index) for index in range(len(spec.inputs)))
    attrs = tuple(_attr_rule(attr, operator.entries_read(attr.name)) for attr in spec.attrs)
    headers = {
        "algorithm": "std::all_of" in str(attrs),
        "cstring": any(attr.type is AttrType.STRING for attr in spec.attrs),
        "limits": "numeric_limits" in str((attrs, describe_shapes(operator))),
        "string": True,
        "vector": bool(operator.named_axes) or any(attr.is_sequence for attr in spec.attrs),
    }
    needed = tuple(header for header, is_needed in headers.items() if is_needed)
    return Rules(attrs, inputs, operator.split is not None, _dtype_refusal(operator), needed)


def _input_rule(operator: Operator, index: int) -> InputRule:
    inputs = operator.spec.inputs
    # A plain index counts only the inputs that are present.
    follows_optional = any(each.optional for each in inputs[:index])
    return InputRule(inputs[index], index, "Optional" if inputs[index].optional else "Required" * follows_optional)


def _dtype_refusal(operator: Operator) -> str:
    spec = operator.spec
    shared = [port.name for port in spec.inputs if not port.dtypes]
    demands = [f"{' and '.join(shared)} must {'all ' * (len(shared) > 1)}be {_either(spec.dtypes)}"] if shared else []
    for port in (port for port in spec.inputs if port.dtypes):
        if port.dtype_of:
            demands.append(f"{port.name} must have the dtype of {port.dtype_of}")
        elif port.beside_main:
            demands.append(f"{port.name} must have the main dtype, or be {_either(port.beside_main)}")
        else:
            demands.append(f"{port.name} must be {_either(port.dtypes)}")
    return cpp.string_literal("; ".join(demands))


def _either(options: Iterable[object]) -> str:
    return " or ".join(map(str, options))


def _attr_rule(attr: Attr, entries_read: int) -> AttrRule:
    empty = '""' if attr.type is AttrType.STRING else "{}"
    default = empty if attr.default is None else cpp.attr_literal(attr, attr.default)
    getter = _LIST_GETTERS.get(attr.type, "GetListInt") if attr.is_list else _GETTERS.get(attr.type, "GetInt")
    demands = _refusals(attr, entries_read)
    refusals = tuple((test, cpp.string_literal(f"{attr.name} must {demand}")) for test, demand in demands)
    return AttrRule(attr, cpp.attr_field(attr.name), cpp.attr_type(attr), default, getter, refusals)


def _refusals(attr: Attr, entries_read: int) -> Iterator[tuple[str, str]]:
    value = f"attrs.{cpp.attr_field(attr.name)}"
    is_string = attr.type is AttrType.STRING
    if is_string:
        yield f"{value} == nullptr", "not be null"
    if entries_read:
        yield f"{value}.size() < {entries_read}", f"have {entries_read} or more entries"
    # Written as what must hold, so that a NaN is refused too.
    for bound, holds, words in ((attr.minimum, ">=", "least"), (attr.maximum, "<=", "most")):
        if bound is not None and attr.is_sequence:
            test = f"[](auto entry) {{ return entry {holds} {cpp.attr_literal(attr, bound)}; }}"
            yield f"!std::all_of({value}.begin(), {value}.end(), {test})", f"have entries of at {words} {bound}"
        elif bound is not None:
            yield f"!({value} {holds} {cpp.attr_literal(attr, bound)})", f"be at {words} {bound}"
    if attr.choices:
        literals = [cpp.attr_literal(attr, choice) for choice in attr.choices]
        tests = (f"std::strcmp({value}, {each}) != 0" if is_string else f"{value} != {each}" for each in literals)
        shown = (str(choice).lower() if isinstance(choice, bool) else repr(choice) for choice in attr.choices)
        yield " && ".join(tests), f"be {_either(shown)}"
