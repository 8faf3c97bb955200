"""Rules of the device compiler that a CPU compiler does not have: to it, the qualifiers are empty macros."""

import re
from collections.abc import Iterator, Sequence

from opgen.check.static.functions import Function, parameter_name
from opgen.check.static.source import Directory
from opgen.errors import Problem

# Any qualifier of the vendor's counts, and so does a macro that may hide one.
_DEVICE_QUALIFIER = re.compile(r"__(?:\w*aicore|sim[dt]_\w+|SIM[DT]_\w+)__|\b[A-Z_]*(?:AICORE|INLINE|DEVICE)[A-Z_]*\b")
_ADDRESS_SPACE = re.compile(r"\b(?:__(?:gm|ubuf|local_mem|cbuf|ca|cb|cc|fbuf|tiling_data_ptr)__|GM_ADDR)\b")
_POINTER_TYPE = r"(?P<type>[A-Za-z_][\w:\s]*(?:<[\w:\s,]*>)?\s*\*(?:\s*const)?)"
_POINTER_CAST = rf"\b(?:reinterpret|static|const)_cast\s*<\s*{_POINTER_TYPE}\s*>\s*(?=\()"
_OLD_POINTER_CAST = rf"\(\s*{_POINTER_TYPE}\s*\)\s*"
_MATHS = (
    "exp|exp2|expm1|log|log2|log10|log1p|pow|sin|cos|tan|asin|acos|atan|atan2|sinh|cosh|tanh|asinh|acosh|atanh"
    "|erf|erfc|fabs|fmax|fmin|fmod|fma|floor|ceil|round|trunc|rint|nearbyint|copysign|cbrt|hypot|lgamma|tgamma"
)
_HOST_ONLY = (
    (
        rf"\bstd::(?:{_MATHS}|sqrt|abs|isnan|isinf|isfinite|signbit)f?(?=\s*[(<])|(?<![\w.>:])(?:{_MATHS})f(?=\s*\()",
        "compute it in the tiling, or with a vector instruction",
    ),
    (r"\bstd::(?:vector|string|map|unordered_map|set|list|function|cout|cerr)\b", "use a plain array or struct"),
    (r"\b(?:new|delete|throw|try)\b|\b(?:malloc|calloc)(?=\s*\()", "a core has no heap and no exceptions"),
    (r"\bdouble\b(?=\s*[\w(])|(?<=_cast<)double(?=>)|(?<=\()(?<!sizeof\()double(?=\))", "use float"),
)


def check_device_code(directory: Directory, functions: Sequence[Function]) -> Iterator[Problem]:
    yield from _check_qualifiers(functions)
    for function in functions:
        # SIMT functions have their own maths library and address rules.
        if _DEVICE_QUALIFIER.search(function.head) and "simt" not in function.head.lower():
            yield from _check_host_only(function)
            yield from _check_address_spaces(function)
    for source in directory.kernel_files:
        for match in source.find(r"\bvirtual\b"):
            yield source.problem(match.start(), "a kernel cannot have virtual functions", "use a template")
        for match in re.finditer(r'(?m)^[ \t]*#\s*include\s*"([^"]*\b(?:op_host|op_api|op_graph)/[^"]*)"', source.code):
            if match[1].startswith("."):
                message = f"the device build copies only op_kernel/, so it will not find {match[1]}"
                yield source.problem(match.start(1), message, "move what the kernel needs into op_kernel/")


def _check_qualifiers(functions: Sequence[Function]) -> Iterator[Problem]:
    """A function that only the host calls may share a header with the kernel, so being called is what counts."""
    on_device = [function for function in functions if _DEVICE_QUALIFIER.search(function.head)]
    called = {callee[0] for function in on_device for callee in function.callees}
    for function in functions:
        if function in on_device or function.has("constexpr"):
            continue
        is_member_by_use = function.name.startswith(("operator", "~")) or _is_constructor(function)
        shares_file = any(other.source is function.source for other in on_device)
        if function.has("__global__") or function.name in called or (is_member_by_use and shares_file):
            message = f"{function.name} runs on the device but is not marked __aicore__"
            yield function.source.problem(function.offset, message, "write __aicore__ before its return type")


def _is_constructor(function: Function) -> bool:
    return any(function.source.find(rf"\b(?:class|struct)\s+{re.escape(function.name)}\b"))


def _check_host_only(function: Function) -> Iterator[Problem]:
    source = function.source
    if function.has("constexpr"):
        return
    for pattern, fix in _HOST_ONLY:
        for match in source.find(pattern, function.offset, function.end):
            statement = source.bare[max(source.bare.rfind(mark, 0, match.start()) for mark in ";{}") : match.start()]
            if not re.search(r"\bconstexpr\b", statement):
                yield source.problem(match.start(), f"a kernel cannot use {match[0]}", fix)


def _check_address_spaces(function: Function) -> Iterator[Problem]:
    """A pointer without a qualifier points into the core's own stack, and no cast turns another kind into it."""
    source = function.source
    spaces = {parameter_name(p): found[0] for p in function.parameters if (found := _ADDRESS_SPACE.search(p.text))}
    for declared in function.find(rf"({_ADDRESS_SPACE.pattern})[\w:\s]*?[\s*](\w+)\s*="):
        spaces[declared[2]] = declared[1]

    def space_of(offset: int) -> str | None:
        operand = re.compile(r"[(\s]*(\w+(?:\[[^\]]*\])?\.GetPhyAddr\b|\w+\b(?![\[(.]|->))").match(source.bare, offset)
        if operand and operand[1].endswith(".GetPhyAddr"):
            return "__ubuf__ or __gm__"
        return spaces.get(operand[1], "").replace("GM_ADDR", "__gm__") if operand else None

    for cast in (*function.find(_POINTER_CAST), *function.find(_OLD_POINTER_CAST)):
        if not _ADDRESS_SPACE.search(cast["type"]) and (space := space_of(cast.end())):
            yield source.problem(cast.start("type"), "this cast drops the address space", f"add {space} to the type")
    for declared in function.find(rf"(?<=[;{{}}])\s*{_POINTER_TYPE}\s*(?P<name>\w+)\s*=(?P<value>[^;]*)"):
        if not _ADDRESS_SPACE.search(declared["type"]) and "auto" not in declared["type"]:
            cast_space = re.match(rf"\s*(?:\w+_cast\s*<|\()[\w\s]*?({_ADDRESS_SPACE.pattern})", declared["value"])
            if space := cast_space[1] if cast_space else space_of(declared.start("value")):
                message = f"{declared['name']} is declared without its address space"
                yield source.problem(declared.start("type"), message, f"add {space} to the type")
    yield from _check_pointer_parameters(function)


def _check_pointer_parameters(function: Function) -> Iterator[Problem]:
    for parameter in function.parameters:
        name = parameter_name(parameter)
        if "*" not in parameter.text or _ADDRESS_SPACE.search(parameter.text):
            continue
        if function.has("__simd_vf__", "__simd_callee__"):
            fix = "add __ubuf__ to its type"
        elif function.has("__global__") or any(function.find(rf"__gm__[^();]*(?:>\s*\(|\))[(\s]*{name}\b(?![\[.-])")):
            fix = "declare it as GM_ADDR, or add __gm__ to its type"
        elif any(function.find(rf"\bSetGlobalBuffer\s*\(\s*{name}\b(?![\[.-])")):
            fix = "add __gm__ to its type"
        else:
            continue
        yield function.source.problem(parameter.offset, f"parameter {name} has no address space", fix)
