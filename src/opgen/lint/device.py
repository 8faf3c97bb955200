"""Rules of the device compiler that a CPU compiler does not have: to it, the qualifiers are empty macros."""

import re
from collections.abc import Iterator, Sequence

from opgen.errors import Problem
from opgen.lint.functions import Function
from opgen.lint.pointers import Pointers, pointer_fields
from opgen.lint.source import Directory, Source

# Any qualifier of the vendor's counts, and so does a macro that may hide one.
_DEVICE_QUALIFIER = re.compile(r"__(?:\w*aicore|sim[dt]_\w+|SIM[DT]_\w+)__|\b[A-Z_]*(?:AICORE|INLINE|DEVICE)[A-Z_]*\b")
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
_DECLARATIONS = (
    (r"\bvirtual\b", "a kernel cannot have virtual functions", "use a template"),
    (
        r"\bconstexpr\s+(?:static\s+)?(?:half|bfloat16_t)\s+\w+\s*[={]",
        "16-bit floats are classes in a CPU debug build, where they cannot be constexpr",
        "keep the constant as a float",
    ),
)


def check_device_code(directory: Directory, functions: Sequence[Function]) -> Iterator[Problem]:
    yield from _check_qualifiers(functions)
    fields = pointer_fields(directory.kernel_files)
    for function in functions:
        # SIMT functions have their own maths library and address rules.
        if _DEVICE_QUALIFIER.search(function.head) and "simt" not in function.head.lower():
            yield from _check_host_only(function)
            yield from Pointers(function, fields).check()
    for source in directory.kernel_files:
        yield from _check_file(source)


def _check_file(source: Source) -> Iterator[Problem]:
    for pattern, message, fix in _DECLARATIONS:
        yield from (source.problem(match.start(), message, fix) for match in source.find(pattern))
    for match in source.find(r"\bCAST_(?:ROUND|ODD)\b") if source.is_generated else ():
        # Where a formula is inexact, no value can show how ties are rounded.
        yield source.problem(match.start(), f"{match[0]} does not round to nearest even", "use CAST_RINT")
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
