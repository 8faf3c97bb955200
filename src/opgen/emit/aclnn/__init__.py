"""The aclnn API and its l0 pair, with their example, unit test and page."""

from functools import partial

from opgen.dtypes import DType
from opgen.emit.aclnn.example import example_view
from opgen.emit.aclnn.interface import Interface, describe_interface
from opgen.emit.aclnn.page import page_view
from opgen.emit.aclnn.signature import arguments, declarations, value_type
from opgen.emit.aclnn.unit_test import unit_test_cases
from opgen.emit.context import Context, Files
from opgen.emit.cpp import comment_text
from opgen.spec.model import AclnnMode

UNIT_TEST_DIRECTORY = "tests/ut/op_api"


def example_path(name: str) -> str:
    return f"examples/test_aclnn_{name}.cpp"


def unit_test_path(name: str) -> str:
    return f"{UNIT_TEST_DIRECTORY}/test_aclnn_{name}.cpp"


def files(context: Context) -> Files:
    spec, operator = context.spec, context.operator
    if spec.aclnn.mode is AclnnMode.NONE:
        return {}
    api = describe_interface(operator)
    render = partial(context.render, api=api, arguments=arguments)
    result = render("examples/test_aclnn.cpp.j2", example_path(spec.name), example=example_view(operator, api))
    language = context.style.language
    page = page_view(operator, api, language)
    result |= render(f"docs/aclnn.{language}.md.j2", f"docs/{api.main.name}.md", page=page)
    if spec.aclnn.mode is AclnnMode.FULL:
        result |= api_files(context, api)
        result |= render("tests/op_api.cpp.j2", unit_test_path(spec.name), cases=unit_test_cases(api.exposed, api))
        result |= render("tests/op_api.cmake.j2", f"{UNIT_TEST_DIRECTORY}/CMakeLists.txt")
    return result


def api_files(context: Context, api: Interface) -> Files:
    """The aclnn and l0 sources and their headers."""
    render = partial(
        context.render,
        api=api,
        main=api.complete,
        arguments=arguments,
        declarations=declarations,
        value_type=value_type,
        summary=comment_text(context.spec.summary),
        formula=[comment_text(statement.text) for statement in context.operator.graph.statements],
        castable=list(DType),
        # Reducing an empty axis gives rows that are not empty, beside full outputs that are.
        may_be_partly_empty=any(len(set(case.outputs.values())) > 1 for case in context.operator.cases),
    )
    result: Files = {}
    for layer, stem in (("aclnn", api.stem), ("l0", context.spec.name)):
        for suffix in ("h", "cpp"):
            result |= render(f"op_api/{layer}.{suffix}.j2", f"{context.paths.api_directory}/{stem}.{suffix}")
    return result
