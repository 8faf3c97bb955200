"""Rules of the register API on ascend950: where it may be used, and which loops the hardware runs."""

import re
from collections.abc import Iterator, Sequence

from tree_sitter import Node

from opgen.errors import Problem
from opgen.lint.source import Call, Function, Source, ancestors, contains, first, named_by, part

MAX_LOOP_DEPTH = 4

_REGISTER_USE = re.compile(
    r"\b(?:Reg|MicroAPI)::(?:template\s+)?(?:Load|Store|DataCopy|UpdateMask|CreateMask|Duplicate)"
)
_WIDE = re.compile(r"\b(?:u?int64_t|s?size_t|ptrdiff_t|long)\b")
_ZERO = re.compile(r"(?:static_cast<\w+>|\(\w+\)|uint16_t)?\s*[({]?0[uU]?[)}]?")

Scope = tuple[Function, Node]
"""A stretch of code that the vector unit runs."""


def vector_scopes(functions: Sequence[Function]) -> list[Scope]:
    """Vector functions, `__VEC_SCOPE__` blocks, and the helpers that they call, directly or not."""
    scopes, others = [], []
    # VF_CALL, the older form, opens a vector scope around a plain function.
    entered = {_target(function.source, call) for function in functions for call in function.calls("VF_CALL")}
    for function in functions:
        takes_registers = any(re.search("RegTensor|MaskReg", parameter.text) for parameter in function.parameters)
        if function.has("__simd_vf__", "__simd_callee__") or takes_registers or function.name in entered:
            scopes.append((function, function.node))
        elif blocks := _vector_blocks(function):
            scopes += [(function, block) for block in blocks]
        else:
            others.append(function)
    for function, node in scopes:  # grows while it is read
        called = function.callees(node)
        scopes += [(helper, helper.node) for helper in others if helper.name in called]
        others = [helper for helper in others if helper.name not in called]
    return scopes


def _vector_blocks(function: Function) -> list[Node]:
    blocks = function.source.nodes("compound_statement", within=function.node)
    return [block for block in blocks if "__VEC_SCOPE__" in function.source.qualified(block, block.start_byte)]


def _target(source: Source, call: Call) -> str:
    starts_another = call.name in ("VF_CALL", "asc_vf_call") and call.template_arguments
    return source.spelt(named_by(call.template_arguments[0])) if starts_another else call.name


def check_registers(functions: Sequence[Function]) -> Iterator[Problem]:
    scopes = vector_scopes(functions)
    called = {name for function in functions for name in function.callees()}
    for function in (function for function in functions if function.name in called):
        own = [node for owner, node in scopes if owner is function]
        uses = (call.node for call in function.calls() if _REGISTER_USE.search(call.path))
        for use in [use for use in uses if not any(contains(node, use) for node in own)][:1]:
            fix = "put it in a __VEC_SCOPE__ block, or in a __simd_vf__ function started with asc_vf_call"
            yield function.source.problem(use, f"{function.name} uses the register API outside a vector function", fix)
    for source, _, loop in _loops(scopes):
        counter = part(loop, "initializer")
        if counter and _WIDE.search(kind := source.spelt(part(counter, "type"))):
            message = f"a loop in a vector function cannot count with 64-bit {kind}"
            yield source.problem(loop, message, f"make {source.spelt(named_by(counter))} a uint16_t")


def check_domains(functions: Sequence[Function]) -> Iterator[Problem]:
    """Scalar code starts a vector function with asc_vf_call, and a vector function calls only __simd_callee__ ones."""
    # Calls are matched by name, so a name must have one meaning.
    domains: dict[str, set[str]] = {}
    for function in functions:
        domains.setdefault(function.name, set()).add(_domain(function))
    for function in (each for each in functions if each.source.is_generated and not _vector_blocks(each)):
        for call in (
            call for call in function.calls() if call.name == "asc_vf_call" or call.path.startswith(call.name)
        ):
            wanted = "__simd_vf__" if call.name == "asc_vf_call" else "__aicore__"
            wanted = "__simd_callee__" if _domain(function).startswith("__simd") else wanted
            found = domains.get(name := _target(function.source, call), {wanted})
            if found.isdisjoint({wanted, ""}):
                message = f"{name} is {min(found)}, but this place calls only {wanted} functions"
                fix = "start it with asc_vf_call" if wanted == "__aicore__" else f"mark it {wanted}"
                yield function.source.problem(call.start, message, fix)


def _domain(function: Function) -> str:
    """Empty for a function that any code may call, or whose qualifier is not plain to see."""
    marks = [mark for mark in ("__simd_vf__", "__simd_callee__", "__aicore__") if function.has(mark)]
    return marks[0] if marks and not function.has("constexpr") else ""


def find_slow_loops(functions: Sequence[Function]) -> Iterator[Problem]:
    """Loops that compile, but as software loops."""
    for source, scope, loop in _loops(vector_scopes(functions)):
        if fix := _hardware_loop_fix(source, scope, loop):
            yield source.problem(loop, "this loop cannot be a hardware loop, so it will be slow", fix)


def _hardware_loop_fix(source: Source, scope: Node, loop: Node) -> str:
    counter, body = part(loop, "initializer"), part(loop, "body")
    if counter is None or source.spelt(part(counter, "type")) != "uint16_t":
        return "count with a uint16_t"
    name = source.spelt(named_by(counter))
    if not _ZERO.fullmatch(source.spelt(part(part(counter, "declarator"), "value"))):
        return "count from 0"
    if source.spelt(part(loop, "update")).replace(" ", "") not in (f"++{name}", f"{name}++", f"{name}+=1"):
        return "count in steps of 1"
    fixed = {name, *map(source.spelt, source.nodes("identifier", within=part(loop, "condition") or counter))}
    changes = source.nodes("assignment_expression", "update_expression", within=body)
    if any(source.spelt(first(change)) in fixed for change in changes):
        return "leave the counter and its bound alone in the body"
    branches = source.nodes("if_statement", "conditional_expression", within=body)
    if any(branch.children[1].type != "constexpr" for branch in branches):
        return "move the `if` or `?:` out of the body"
    outer = sum(each.type == "for_statement" and contains(scope, each) for each in ancestors(loop))
    return f"nest at most {MAX_LOOP_DEPTH} loops" if outer >= MAX_LOOP_DEPTH else ""


def _loops(scopes: Sequence[Scope]) -> Iterator[tuple[Source, Node, Node]]:
    """Helpers are found by name alone, so one that shows no sign of registers may be a namesake."""
    for function, scope in scopes:
        if re.search(r"__simd_|__VEC_SCOPE__|Reg|MicroAPI", function.source.qualified(function.node)):
            yield from ((function.source, scope, loop) for loop in function.source.nodes("for_statement", within=scope))
