"""The checks that an API's first phase makes. Each message names the parameter, and the value that it refuses."""

from collections.abc import Iterator
from dataclasses import dataclass

from opgen.emit.aclnn.dtypes import DtypeChecks, DtypeLists, dtype_constant
from opgen.emit.aclnn.interface import Interface
from opgen.emit.aclnn.shapes import shape_checks
from opgen.emit.aclnn.signature import AttrParameter, ExtraParameter, Function, Parameter, Passing
from opgen.emit.aclnn.statements import FAIL, Shown, failing_with, if_present, require, used_by
from opgen.emit.cpp import attr_literal, entry_type, literal
from opgen.emit.wording import show, show_dtype
from opgen.space.operator import Operator
from opgen.spec.model import Attr, AttrType, Refusal

_MOST_IN_ONE_FUNCTION = 12
_NULL, _INVALID = "ACLNN_ERR_PARAM_NULLPTR", "ACLNN_ERR_PARAM_INVALID"
_FORMATS = {AttrType.FLOAT: "%g", AttrType.BOOL: "%d", AttrType.STRING: "'%s'"}


@dataclass(frozen=True)
class CheckFunction:
    result: str
    name: str
    parameters: list[Parameter]
    statements: list[str]


def check_functions(
    operator: Operator, api: Interface, function: Function, namespace: str, lists: DtypeLists
) -> list[CheckFunction]:
    """The last one is for the first phase to call. A few checks stand in it; many get a function for each kind."""
    layouts = (if_present(each, [_call("CheckLayout", each.name)]) for each in function.tensors)
    kinds = {
        "NotNull": (_NULL, list(map(_not_null, function.required_pointers))),
        "Dtypes": (_INVALID, DtypeChecks(api, function, lists).statements()),
        "Layouts": (_INVALID, [line for lines in layouts for line in lines]),
        "Attrs": (_INVALID, list(attr_checks(operator, function))),
        "Shapes": (_INVALID, shape_checks(operator, api, function, namespace)),
    }
    prefix = "Check" if function is api.main else "CheckInplace"
    is_short = sum(len(statements) for _, statements in kinds.values()) <= _MOST_IN_ONE_FUNCTION
    helpers, body = [], []
    for kind, (status, statements) in kinds.items():
        if is_short or len(statements) < 2:
            body += failing_with(status, statements)
        else:
            used = used_by(statements, function.parameters)
            helpers.append(
                CheckFunction("bool", prefix + kind, used, [*failing_with("false", statements), "return true;"])
            )
            body.append(f"CHECK_RET({prefix}{kind}({', '.join(each.name for each in used)}), {status});")
    whole = CheckFunction("aclnnStatus", f"{prefix}Params", used_by(body, function.parameters), body)
    body.append("return ACLNN_SUCCESS;")
    return [*helpers, whole]


def _call(helper: str, name: str, *more: str, unless: str = "") -> str:
    return f"CHECK_RET({unless}{helper}({', '.join((name, literal(name), *more))}), return {FAIL});"


def _not_null(parameter: Parameter) -> str:
    if isinstance(parameter, AttrParameter) and parameter.passing is not Passing.SCALAR:
        return require(f"{parameter.name} != nullptr", f"{parameter.name} must not be null.", code=_NULL)
    return f"OP_CHECK_NULL({parameter.name}, {FAIL});"


def attr_checks(operator: Operator, function: Function) -> Iterator[str]:
    for each in function.attrs:
        name, attr = each.name, each.attr
        size = ("%zu", f"static_cast<size_t>({name}->Size())")
        if each.passing is Passing.SCALAR:
            unless = f"{name} == nullptr || " * each.nullable
            yield _call("CheckScalar", name, dtype_constant(each.scalar_dtype), unless=unless)
        if each.passing is Passing.INDEX:
            options = " or ".join(f"{index} ({choice})" for index, choice in enumerate(attr.choices))
            test = f"{name} >= 0 && {name} < static_cast<int64_t>(std::size({each.choice_table}))"
            yield require(test, f"{name} must be {options}, but is ", ("%ld", name), ".")
        elif attr.is_sequence:
            if count := operator.entries_read(attr.name):
                yield require(
                    f"{name}->Size() >= {count}", f"{name} must have {count} or more entries, but has ", size, "."
                )
            if limits := list(_limits(attr, f"Each entry of {name}", each.local)):
                yield from (f"for (const {entry_type(attr)} {each.local} : {each.value}) {{", *limits, "}")
        else:
            if each.passing is Passing.ARRAY:
                yield require(f"{name}->Size() == 1", f"{name} must hold one axis, but holds ", size, ".")
            if limits := list(_limits(attr, name, each.value if each.value == name else each.local)):
                yield from [f"{_local_type(attr)} {each.local} = {each.value};"] * (each.value != name) + limits
    yield from (_refusal(function, refusal) for refusal in function.refusals)
    for extra in (each for each in function.extras if each.unsupported):
        yield require(f"{extra.name} == nullptr", f"{extra.name} is not supported, and must be null.")


def _local_type(attr: Attr) -> str:
    return "const char* const" if attr.type is AttrType.STRING else f"const {entry_type(attr)}"


def _shown(kind: AttrType, value: str) -> Shown:
    return _FORMATS.get(kind, "%ld"), value


def _limits(attr: Attr, subject: str, value: str) -> Iterator[str]:
    """Each is written as what must hold, so that a NaN is refused too."""
    demands = [
        (f"{value} {relation} {attr_literal(attr, bound)}", f"at {words} {show(bound)}")
        for bound, relation, words in ((attr.minimum, ">=", "least"), (attr.maximum, "<=", "most"))
        if bound is not None
    ]
    if attr.choices:
        literals, is_string = [attr_literal(attr, choice) for choice in attr.choices], attr.type is AttrType.STRING
        tests = (f"std::strcmp({value}, {each}) == 0" if is_string else f"{value} == {each}" for each in literals)
        shown = (f"'{each}'" if is_string else show(each) for each in attr.choices)
        demands = [(" || ".join(tests), " or ".join(map(show_dtype, attr.dtypes) if attr.dtypes else shown))]
    for test, demand in demands:
        yield require(test, f"{subject} must be {demand}, but is ", _shown(attr.type, value), ".")


def _refusal(function: Function, refusal: Refusal) -> str:
    values: dict[str, AttrParameter | ExtraParameter] = {each.attr.name: each for each in function.attrs}
    values |= {each.declared: each for each in function.extras}
    tests, found = [], {}
    for test in refusal.tests:
        each = values[test.name]
        kind = each.attr.type if isinstance(each, AttrParameter) else each.kind
        assert kind is not None
        operand = literal(float(test.operand) if kind is AttrType.FLOAT else test.operand)
        is_flag = kind is AttrType.BOOL
        tests.append("!" * (not test.operand) + each.value if is_flag else f"{each.value} {test.relation} {operand}")
        found[each.name] = _shown(kind, each.value)
    words = refusal.text({key: each.name for key, each in values.items()})
    shown = [part for name, value in found.items() for part in (f", {name} = ", value)]
    return require(
        f"!({' && '.join(tests)})", f"The case `{words}` is not supported. Got {next(iter(found))} = ", *shown[1:], "."
    )
