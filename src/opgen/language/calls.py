"""Matches a call as the user spelt it to a function of the language and its arguments."""

import ast
from collections.abc import Callable
from dataclasses import dataclass

from opgen.errors import InputError
from opgen.language import operations, spellings
from opgen.language.misspellings import unknown_function
from opgen.language.syntax import Source


@dataclass(frozen=True)
class Call:
    """`arguments` follow the function's parameters; one that is left out is None."""

    function: str
    arguments: tuple[ast.expr | None, ...]


def dotted_name(node: ast.expr) -> str:
    """`np.special` for that expression, and the empty string for anything but a chain of names."""
    parts = []
    while isinstance(node, ast.Attribute):
        parts.append(node.attr)
        node = node.value
    return ".".join([node.id, *reversed(parts)]) if isinstance(node, ast.Name) else ""


def resolve_call(call: ast.Call, source: Source, is_method: bool, is_axes: Callable[[ast.expr], bool]) -> Call:
    """`is_method` is for `x.exp()`, whose receiver is the first argument."""
    place = source.position(call)
    positional: list[ast.expr] = list(call.args)
    module = ""
    if isinstance(call.func, ast.Attribute):
        spelt = call.func.attr
        module = "" if is_method else dotted_name(call.func.value)
        positional = [call.func.value, *positional] if is_method else positional
    elif isinstance(call.func, ast.Name):
        spelt = call.func.id
    else:
        raise InputError("only a function can be called", place, "write '*' to multiply")
    if spelt not in spellings.FUNCTION_NAMES:
        raise unknown_function(spelt, spellings.FUNCTION_NAMES, place)
    function = spellings.FUNCTION_ALIASES.get(spelt, spelt)
    keywords = {spellings.KEYWORD_ALIASES.get(k.arg or "**", k.arg or "**"): k.value for k in call.keywords}

    # In NumPy, and with an axis in PyTorch, `max` reduces.
    is_axis = len(positional) == 2 and (is_method or module == "torch") and _is_integer(positional[1])
    is_axis |= len(positional) == 2 and is_axes(positional[1])
    is_axis |= len(positional) == 1 and (is_method or module == "torch") and keywords.keys() <= {"keepdims"}
    if spelt in ("min", "max") and ("axis" in keywords or module in ("np", "numpy") or is_axis):
        function = f"a{spelt}"
    if function in ("min", "max"):
        if len(positional) < 2 or keywords:
            raise InputError(f"{spelt} takes two or more values", place, f"to reduce, write a{function}(v, axis)")
        return Call(function, tuple(positional))
    if function == "size" and is_method:
        function = "numel"
    if function in ("var", "std") and "correction" not in keywords:
        fix = "add correction=0 to divide by the count, as NumPy does, or correction=1 as PyTorch does"
        raise InputError(f"{spelt} needs its correction", place, fix)
    if function in operations.REDUCTIONS | {"logsumexp", "var", "std"} and "keepdims" in keywords:
        keep = keywords.pop("keepdims")
        if not (isinstance(keep, ast.Constant) and keep.value is True):
            raise InputError("a reduction keeps its axis", place, "to drop it, give the output 'keepdims: false'")
    if function == "concat" and positional and isinstance(positional[0], ast.Tuple | ast.List):
        positional[:1] = positional[0].elts
    if function == "split" and len(positional) + len(keywords) == 3 and len(positional) > 1:
        parts = positional.pop(1)
        if not (isinstance(parts, ast.Constant) and parts.value == 2) or (spelt, module) == ("split", "torch"):
            raise InputError("only a split into two halves is supported", place, "write a, b = split(x, axis)")

    parameters = spellings.PARAMETERS[function]
    bound = dict(zip(parameters, positional, strict=False))
    fits = len(positional) <= len(parameters) and keywords.keys() <= set(parameters) - bound.keys()
    bound = {name: value for name, value in (bound | keywords).items() if not _is_none(value)}
    missing = set(parameters) - bound.keys()
    complete = missing <= spellings.OPTIONAL_PARAMETERS.get(function, set()) and (function != "clip" or len(bound) > 1)
    if not (fits and complete):
        raise InputError(f"wrong arguments for {spelt}", place, f"write {spelt}({', '.join(parameters)})")
    return Call(function, tuple(bound.get(name) for name in parameters))


def _is_none(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and node.value is None


def _is_integer(node: ast.expr) -> bool:
    bare = node.operand if isinstance(node, ast.UnaryOp) else node
    return isinstance(bare, ast.Constant) and type(bare.value) is int
