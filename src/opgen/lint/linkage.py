"""What an operator exports. ops-nn links every operator into the same few libraries, with hidden visibility."""

from collections.abc import Iterator

from opgen.errors import Problem
from opgen.lint.declarations import Declaration
from opgen.lint.source import Directory, Function, Source, ancestors, part

_PHASE_ONE = "GetWorkspaceSize"


def check_linkage(directory: Directory, definition: Declaration) -> Iterator[Problem]:
    """Only generated files are held to this: hand-written ones share helpers on purpose."""
    headers = directory.files("op_api/aclnn_*.h", "op_host/op_api/aclnn_*.h")
    for source in (*directory.host_files, *directory.api_files):
        for function in source.functions if source.is_generated else ():
            if function.name.startswith("aclnn"):
                yield from _check_declared(function, headers)
                yield from _check_tracing(function)
            elif _may_clash(function, definition.op_type):
                message = (
                    f"{function.name} is visible to every other operator in the library, and may clash with theirs"
                )
                yield source.problem(function.offset, message, "make it static, or move it to an unnamed namespace")


def _may_clash(function: Function, op_type: str) -> bool:
    if function.has("static", "inline", "constexpr", "template") or function.head.rstrip().endswith("::"):
        return False
    for scope in ancestors(function.node):
        name = function.source.spelt(part(scope, "name"))
        if scope.type == "field_declaration_list" or (
            scope.type == "namespace_definition" and (not name or op_type in name)
        ):
            return False
    return op_type not in function.name


def _check_declared(function: Function, headers: list[Source]) -> Iterator[Problem]:
    found = [(header, call) for header in headers for call in header.calls(function.name)]
    if not found:
        message = f"no aclnn_*.h declares {function.name}, so the package will not offer it"
        yield function.source.problem(function.offset, message, "declare it in the API's header")
    for header, call in found:
        if "ACLNN_API" not in header.qualified(call.node.parent or call.node):
            yield header.problem(call.start, f"{function.name} is hidden from callers", "declare it with ACLNN_API")
        if 'extern "C"' not in header.code[: call.start]:
            yield header.problem(call.start, f"{function.name} gets a C++ name", 'declare it inside extern "C"')
        if len(call.arguments) != len(function.parameters):
            message = f"{function.name} has {len(call.arguments)} parameters here but {len(function.parameters)}"
            yield header.problem(call.start, f"{message} where it is defined", "make the two agree")
        elif _moved([each.name for each in call.arguments], [each.name for each in function.parameters]):
            message = f"{function.name} has its parameters in another order where it is defined"
            yield header.problem(call.start, message, "make the two agree")


def _moved(declared: list[str], defined: list[str]) -> bool:
    return any(name != other and name in defined for name, other in zip(declared, defined, strict=True))


def _check_tracing(function: Function) -> Iterator[Problem]:
    """The runtime finds a cached executor by the name and the arguments that the first phase reports."""
    source, api = function.source, function.name.removesuffix(_PHASE_ONE)
    is_first = api != function.name
    macro = "L2_DFX_PHASE_1" if is_first else "L2_DFX_PHASE_2"
    call = next(iter(function.calls(rf"{macro}\w*")), None)
    if call is None or call.argument(0) != api:
        offset = call.start if call else function.offset
        yield source.problem(offset, f"{function.name} does not report itself as {api}", f"call {macro}({api} ...)")
    elif is_first:
        reported = set(map(source.spelt, source.nodes("identifier", within=call.node)))
        for name in (each.name for each in function.parameters[:-2] if each.name not in reported):
            message = f"{name} is left out, so a call that differs only in it would reuse a cached executor"
            yield source.problem(call.start, message, "list it in DFX_IN or DFX_OUT")
