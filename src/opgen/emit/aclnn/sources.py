"""What the templates of the API's sources and headers are given."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from opgen.emit.aclnn.checks import check_functions
from opgen.emit.aclnn.dtypes import CallDtypes, DtypeLists, dtype_category, may_promote_beyond, promotion
from opgen.emit.aclnn.interface import Interface
from opgen.emit.aclnn.page import formula_notes, parameter_notes
from opgen.emit.aclnn.shapes import call_shapes, elementwise_rule
from opgen.emit.aclnn.signature import AttrParameter, Passing, TensorParameter, value_type
from opgen.emit.aclnn.statements import failing_with
from opgen.emit.context import Context
from opgen.emit.cpp import attr_literal, braces, comment_text
from opgen.emit.wording import summary
from opgen.spec.model import MAX_RANK, Attr, ShapeRule

_NAME_IN_FORMULA = re.compile(r"""("[^"]*"|'[^']*')|(?<![\w.])(\w+)\b(?!\s*[(.])""")


def source_view(context: Context, api: Interface) -> dict[str, Any]:
    operator, spec, lists = context.operator, context.spec, DtypeLists()
    checks = {each: check_functions(operator, api, each, context.namespace, lists) for each in api.functions}
    input_may_lack, promoted_may_lack = api.promoting != api.promotable, api.falls_back and may_promote_beyond(api)
    kernel_dtypes = lists.name(spec.dtypes) if api.promoted and (input_may_lack or promoted_may_lack) else ""
    l0_shapes = call_shapes(operator, api, api.complete, context.namespace)
    l0_dtypes = CallDtypes(spec, api.complete)
    code = "\n".join(line for functions in checks.values() for each in functions for line in each.statements)
    steps = [each for each in api.main.parameters if each not in api.main.extras or each is api.main.dtype_parameter]
    l0_arguments = ", ".join(_l0_arguments(api))
    names = api.names_in(api.main)

    def host_tensor(attr: Attr) -> str:
        return api.complete.attrs[spec.attrs.index(attr)].local

    return {
        "summary": comment_text(summary(spec, "en", names)),
        "formula": [comment_text(_renamed(statement.text, names)) for statement in operator.graph.statements],
        "formula_notes": comment_text(formula_notes(operator, api)),
        "notes": {each: list(map(comment_text, parameter_notes(operator, api, each))) for each in api.functions},
        "checks": checks,
        "standard_headers": _standard_headers(code + l0_arguments, bool(lists.definitions)),
        "dtype_lists": lists.definitions,
        "choice_tables": {
            each.choice_table: braces(attr_literal(each.attr, choice) for choice in each.attr.choices)
            for each in api.main.attrs
            if each.passing is Passing.INDEX
        },
        "max_rank": MAX_RANK,
        "asks_chip": "IsAscend950()" in code,
        "asks_rules": elementwise_rule(operator, api) is None,
        "kernel_dtypes": kernel_dtypes,
        "input_may_lack": input_may_lack,
        "promoted_may_lack": promoted_may_lack,
        "promotion": promotion(api, api.main) if api.promoted else "",
        # Inputs of one shape are all 0-d or none is.
        "ranks_may_differ": any(
            t.optional or operator.inputs[t.port.name].rule is not ShapeRule.SAME for t in api.promoted
        ),
        "categories_may_differ": len(set(map(dtype_category, api.promoting))) > 1,
        "step_parameters": steps,
        "step_arguments": {
            function: [api.passed_by(function).get(each.name, each) for each in steps] for function in api.functions
        },
        "l0_arguments": l0_arguments,
        "l0_inputs": ", ".join(spec.with_host_inputs((each.name for each in api.complete.inputs), host_tensor)),
        "l0_statements": failing_with("nullptr" if len(spec.outputs) == 1 else "{}", l0_shapes.statements),
        "l0_shapes": l0_shapes.outputs,
        "l0_dtypes": {each.name: l0_dtypes.of(each.port) for each in api.complete.plain_outputs},
        "value_type": value_type,
        # Reducing an empty axis gives rows that are not empty, beside full outputs that are.
        "may_be_partly_empty": any(len(set(case.outputs.values())) > 1 for case in operator.cases),
    }


def _l0_arguments(api: Interface) -> Iterator[str]:
    passed = api.passed_by(api.main)
    for each in (passed[each.name] for each in api.complete.parameters if each not in api.complete.plain_outputs):
        yield (
            each.local
            if isinstance(each, TensorParameter)
            else each.value
            if isinstance(each, AttrParameter)
            else str(each)
        )
    for tensor in (each for each in api.complete.outputs if each.flag):
        yield f"{tensor.name} != nullptr" if tensor in api.main.outputs else "false"


def _standard_headers(code: str, has_lists: bool) -> list[str]:
    uses = {
        "cstring": "strcmp(",
        "iterator": "size(",
        "limits": "numeric_limits<",
        "string": "string ",
        "vector": "vector<",
    }
    return sorted(
        [header for header, name in uses.items() if f"std::{name}" in code] + ["initializer_list"] * has_lists
    )


def _renamed(formula: str, names: Mapping[str, str]) -> str:
    """A value of the formula's own that is called like a parameter gets an underscore."""

    def rename(found: re.Match[str]) -> str:
        return found[1] or names.get(found[2], found[2] + "_" * (found[2] in names.values()))

    return _NAME_IN_FORMULA.sub(rename, formula)
