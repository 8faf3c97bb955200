"""Rules of the register API on ascend950: where it may be used, and which loops the hardware runs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from opgen.errors import Problem
from opgen.lint.functions import Function
from opgen.lint.source import Call, Source

MAX_LOOP_DEPTH = 4

_REGISTER_USE = r"\b(?:Reg|MicroAPI)::(?:template\s+)?(?:Load|Store|DataCopy|UpdateMask|CreateMask|Duplicate)\w*\s*[(<]"
_COUNTER = re.compile(r"(?P<type>[\w:\s]+?)\s+(?P<name>\w+)\s*[={]\s*(?P<first>[^,}]*)")
_WIDE = re.compile(r"\b(?:u?int64_t|s?size_t|ptrdiff_t|long)\b")
_ZERO = re.compile(r"(?:static_cast<\w+>|\(\w+\)|uint16_t)?\s*\(?0[uU]?\)?")


@dataclass(frozen=True)
class Scope:
    """A stretch of code that the vector unit runs."""

    function: Function
    start: int
    end: int

    def __contains__(self, offset: int) -> bool:
        return self.start <= offset < self.end


def vector_scopes(functions: Sequence[Function]) -> list[Scope]:
    """Vector functions, `__VEC_SCOPE__` blocks, and the helpers that they call, directly or not."""
    scopes, others = [], []
    # VF_CALL, the older form, opens a vector scope around a plain function.
    entered = {match[1] for f in functions for match in f.find(r"\bVF_CALL\s*<\s*(?:\w+::)*(\w+)")}
    for function in functions:
        takes_registers = any(re.search("RegTensor|MaskReg", parameter.text) for parameter in function.parameters)
        blocks = [match.end() - 1 for match in function.find(r"\b__VEC_SCOPE__\s*\{")]
        if function.has("__simd_vf__", "__simd_callee__") or takes_registers or function.name in entered:
            scopes.append(Scope(function, function.start, function.end))
        elif blocks:
            scopes += [Scope(function, start, function.source.closing(start)) for start in blocks]
        else:
            others.append(function)
    for scope in scopes:  # grows while it is read
        called = {callee[0] for callee in scope.function.callees if callee.start() in scope}
        scopes += [Scope(helper, helper.start, helper.end) for helper in others if helper.name in called]
        others = [function for function in others if function.name not in called]
    return scopes


def check_registers(functions: Sequence[Function]) -> Iterator[Problem]:
    scopes = vector_scopes(functions)
    called = {callee[0] for function in functions for callee in function.callees}
    for function in functions:
        own = [scope for scope in scopes if scope.function is function]
        outside = [use for use in function.find(_REGISTER_USE) if not any(use.start() in scope for scope in own)]
        if outside and function.name in called:
            message = f"{function.name} uses the register API outside a vector function"
            fix = "put it in a __VEC_SCOPE__ block, or in a __simd_vf__ function started with asc_vf_call"
            yield function.source.problem(outside[0].start(), message, fix)
    for scope in scopes:
        for loop in _loops(scope):
            counter = _counter(scope, loop)
            if counter and _WIDE.search(counter["type"]):
                message = f"a loop in a vector function cannot count with 64-bit {counter['type'].strip()}"
                yield scope.function.source.problem(loop.start, message, f"make {counter['name']} a uint16_t")


def check_domains(functions: Sequence[Function]) -> Iterator[Problem]:
    """Scalar code starts a vector function with asc_vf_call, and a vector function calls only __simd_callee__ ones."""
    # Calls are matched by name, so a name must have one meaning.
    domains: dict[str, set[str]] = {}
    for function in functions:
        domains.setdefault(function.name, set()).add(_domain(function))
    for function in (function for function in functions if function.source.is_generated):
        for call in function.find(r"(?P<start>\basc_vf_call\s*<\s*)?(?<![.:>])\b(?P<name>\w+)(?=\s*[(<>])"):
            wanted = "__simd_vf__" if call["start"] else "__aicore__"
            wanted = "__simd_callee__" if _domain(function).startswith("__simd") else wanted
            found = domains.get(call["name"], {wanted})
            if found.isdisjoint({wanted, ""}) and not any(function.find(r"\b__VEC_SCOPE__\b")):
                message = f"{call['name']} is {min(found)}, but this place calls only {wanted} functions"
                fix = "start it with asc_vf_call" if wanted == "__aicore__" else f"mark it {wanted}"
                yield function.source.problem(call.start("name"), message, fix)


def _domain(function: Function) -> str:
    """Empty for a function that any code may call, or whose qualifier is not plain to see."""
    marks = [mark for mark in ("__simd_vf__", "__simd_callee__", "__aicore__") if function.has(mark)]
    return marks[0] if marks and not function.has("constexpr") else ""


def find_slow_loops(functions: Sequence[Function]) -> Iterator[Problem]:
    """Loops that compile, but as software loops."""
    for scope in vector_scopes(functions):
        source = scope.function.source
        bodies = [(loop, _body_end(source, loop)) for loop in _loops(scope)]
        for loop, end in bodies:
            depth = sum(outer.start <= loop.start < outer_end for outer, outer_end in bodies)
            if fix := _hardware_loop_fix(scope, loop, end, depth):
                yield source.problem(loop.start, "this loop cannot be a hardware loop, so it will be slow", fix)


def _hardware_loop_fix(scope: Scope, loop: Call, end: int, depth: int) -> str:
    source, counter = scope.function.source, _counter(scope, loop)
    clauses = [clause.text for clause in source.split(source.bare.index("(", loop.start) + 1, loop.end - 1, ";")]
    if counter is None or len(clauses) != 3 or counter["type"].strip() != "uint16_t":
        return "count with a uint16_t"
    name = counter["name"]
    if not _ZERO.fullmatch(counter["first"].strip()):
        return "count from 0"
    if re.sub(r"\s", "", clauses[2]) not in (f"++{name}", f"{name}++", f"{name}+=1"):
        return "count in steps of 1"
    changing = "|".join(re.findall(r"[A-Za-z_]\w*", clauses[1])) or name
    if any(source.find(rf"\b(?:{changing})\s*(?:[-+*/]?=(?!=)|\+\+|--)|(?:\+\+|--)(?:{changing})\b", loop.end, end)):
        return "leave the counter and its bound alone in the body"
    if any(source.find(r"\bif\b(?!\s*constexpr)|\?", loop.end, end)):
        return "move the `if` or `?:` out of the body"
    return f"nest at most {MAX_LOOP_DEPTH} loops" if depth > MAX_LOOP_DEPTH else ""


def _loops(scope: Scope) -> Iterator[Call]:
    """Helpers are found by name alone, so one that shows no sign of registers may be a namesake."""
    function = scope.function
    if re.search(
        r"__simd_|__VEC_SCOPE__|Reg|MicroAPI", function.head + function.source.bare[function.offset : function.end]
    ):
        yield from function.source.calls("for", scope.start, scope.end)


def _counter(scope: Scope, loop: Call) -> re.Match[str] | None:
    text = scope.function.source.bare
    return _COUNTER.match(text[text.index("(", loop.start) + 1 : loop.end].partition(";")[0].strip())


def _body_end(source: Source, loop: Call) -> int:
    position = loop.end
    while mark := next(source.find(r"[({;]", position), None):
        position = mark.end() if mark[0] == ";" else source.closing(mark.start())
        if mark[0] != "(":
            break
    return position
