"""Steps of the generated host code whose absence shows only where CANN fails, or leaves memory as it finds it."""

from collections.abc import Iterator

from tree_sitter import Node

from opgen.errors import Problem
from opgen.lint.source import Call, Directory, Source, ancestors, named_by, part

_MAY_GIVE_NULL = (
    r"Contiguous|Cast|CREATE_EXECUTOR|AllocTensor"
    r"|GetTilingData|GetWorkspaceSizes|GetCompiled?Info|GetPlatformInfo|GetOutputShape"
)


def check_omissions(directory: Directory) -> Iterator[Problem]:
    for source in (*directory.host_files, *directory.api_files):
        if source.is_generated:
            yield from _check_results(source)
            yield from _check_tiling(directory, source)
            yield from _check_empty_path(source)


def _variable_set_by(call: Call) -> Node | None:
    """A declaration that is an `if`'s condition checks itself, and does not count."""
    user = next(each for each in ancestors(call.node) if each.type != "conditional_expression")
    return part(user, "declarator", "left") if user.type in ("init_declarator", "assignment_expression") else None


def _check_results(source: Source) -> Iterator[Problem]:
    for function in source.functions:
        comparisons = source.nodes("binary_expression", "unary_expression", "condition_clause", within=function.node)
        tested = [operand for each in comparisons for operand in each.named_children]
        tested += [argument.node for call in function.calls(r"\w*NULL\w*") for argument in call.arguments]
        for call in function.calls(_MAY_GIVE_NULL):
            if variable := _variable_set_by(call):
                name = source.spelt(variable if variable.type == "field_expression" else named_by(variable))
                if not any(
                    each.start_byte > call.start and source.spelt(each) in (name, f"{name}.get()") for each in tested
                ):
                    message = f"{call.name} gives null when it fails, and {name} is used unchecked"
                    yield source.problem(variable, message, "return an error if it is null")


def _check_tiling(directory: Directory, source: Source) -> Iterator[Problem]:
    for registration in source.calls("IMPL_OP_OPTILING"):
        files = [source, *(other for other in directory.host_files if not other.calls("IMPL_OP_OPTILING"))]
        steps = {
            "the tiling key": any(file.calls("ASCENDC_TPL_SEL_PARAM|SetTilingKey") for file in files),
            "the size of its workspace": any(map(_sets_workspace, files)),
        }
        for what in (what for what, is_taken in steps.items() if not is_taken):
            yield source.problem(registration.start, f"this tiling never sets {what}", "set it on every path")


def _sets_workspace(source: Source) -> bool:
    sizes = {source.spelt(named_by(_variable_set_by(call) or call.node)) for call in source.calls("GetWorkspaceSizes")}
    targets = (part(part(node, "left"), "argument") for node in source.nodes("assignment_expression"))
    return not sizes.isdisjoint(map(source.spelt, targets))


def _check_empty_path(source: Source) -> Iterator[Problem]:
    for creation in source.calls("CREATE_EXECUTOR") if not source.calls("IsEmpty|Numel|GetShapeSize") else ():
        message = "an empty tensor has no memory, and this API would still launch kernels on it"
        yield source.problem(creation.start, message, "return early if the outputs are empty")
