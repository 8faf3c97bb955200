"""Tells a function's tensors from its attrs, by the example shapes, the defaults and the annotations."""

import inspect
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import prod
from typing import Any

import torch

from opgen.check.python.function import UserFunction
from opgen.dtypes import FLOAT_DTYPES, DType, find_dtype
from opgen.errors import InputError, suggest
from opgen.space.shapes import Shape
from opgen.spec.importers.draft import AXIS_NAMES

MAX_ELEMENTS = 2**28
_REQUIRED_EXAMPLES = {"float": 0.75, "int": 2, "bool": False, "str": ""}


@dataclass(frozen=True)
class Example:
    """What `--shape` says of an input. Without `dtypes`, it has the main dtype."""

    shape: Shape
    dtypes: tuple[DType, ...] = ()


@dataclass(frozen=True)
class Input:
    """One that is not `declared` is a module's, and an input only if it is read."""

    shape: Shape
    dtypes: tuple[DType, ...]
    optional: bool = False
    declared: bool = True


@dataclass(frozen=True)
class Setting:
    """An argument that is no tensor. Unless `declared`, it is a module's, and an attr only if it is read."""

    example: Any
    has_default: bool = True
    declared: bool = True
    words: tuple[str, ...] = ()


@dataclass
class Arguments:
    mains: list[DType]
    inputs: dict[str, Input] = field(default_factory=dict)
    settings: dict[str, Setting] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @property
    def frame(self) -> str:
        def extent(name: str) -> tuple[bool, int, int]:
            each = self.inputs[name]
            return each.declared and not each.optional, len(each.shape), prod(each.shape)

        return max(self.inputs, key=extent)

    def dtype(self, name: str, main: DType) -> DType:
        return (*self.inputs[name].dtypes, main)[0]


def read_arguments(
    function: UserFunction, examples: Mapping[str | None, Example], attrs: Mapping[str, Any], mains: Sequence[DType]
) -> Arguments:
    """The example named None serves every required argument that could be a tensor and has none of its own."""
    known = [*function.parameters, *function.members]
    for flag, names in (("--shape", filter(None, examples)), ("--attr", attrs)):
        for name in (name for name in names if name not in known):
            message = f"{flag} names '{name}', which {function.name} does not take"
            raise InputError(message, function.position, suggest(name, known) if known else "give it an argument")
    found = Arguments([])
    for name, parameter in function.parameters.items():
        _read_parameter(found, function, name, parameter, examples, attrs)
    members = sorted(function.members.items(), key=lambda item: not item[1].is_parameter)
    for name, member in members:
        if not isinstance(member.value, torch.Tensor):
            found.settings[name] = Setting(
                _typed(attrs.get(name, member.value), type(member.value).__name__), True, False
            )
            continue
        own = () if member.value.is_floating_point() else tuple(filter(None, [find_dtype(str(member.value.dtype))]))
        example = examples.get(name, Example(tuple(member.value.shape)))
        found.inputs[name] = Input(example.shape, example.dtypes or own, declared=False)
    fix = "give it one as a named argument, without a default, and an example with --shape"
    if all(each.optional for each in found.inputs.values()):
        raise InputError(f"{function.name} has no required tensor", function.position, fix)
    for name, each in found.inputs.items():
        if each.declared and not 0 < prod(each.shape) <= MAX_ELEMENTS:
            message = f"the example of '{name}' has {prod(each.shape)} elements"
            raise InputError(message, fix=f"give from 1 to {MAX_ELEMENTS}; its sizes do not go into the spec")
    _settle_dtypes(found, mains)
    return found


def _read_parameter(
    found: Arguments,
    function: UserFunction,
    name: str,
    parameter: inspect.Parameter,
    examples: Mapping[str | None, Example],
    attrs: Mapping[str, Any],
) -> None:
    annotation = "" if parameter.annotation is parameter.empty else str(parameter.annotation)
    default, is_required = attrs.get(name, parameter.default), parameter.default is parameter.empty
    words = tuple(re.findall(r"""['"](.*?)['"]""", annotation)) if "Literal" in annotation else ()
    kinds = re.findall(r"\b(?:float|int|bool|str)\b", annotation) if "Tensor" not in annotation else []
    kind = "str" if words else "float" if "float" in kinds else next(iter(kinds), "")
    example = examples.get(name) or (examples.get(None) if default is parameter.empty and not kind else None)
    if example:
        found.inputs[name] = Input(example.shape, example.dtypes, optional=parameter.default is None)
    elif isinstance(default, int | float | str) or _is_numbers(default):
        found.settings[name] = Setting(_typed(default, kind), words=words)
    elif not is_required:
        flag = f"--attr {name}=VALUE" if kind else f"--shape {name}=SIZES" if "Tensor" in annotation else ""
        hint = f"; {flag or '--shape or --attr'} makes it part of the operator" if default is None else ""
        found.notes.append(f"'{name}' stays at its default, {str(default)[:40]}{hint}")
    elif kind and not re.search(r"list|sequence|tuple", annotation, re.I):
        usual = -1 if name in AXIS_NAMES and kind == "int" else (*words, _REQUIRED_EXAMPLES[kind])[0]
        found.settings[name] = Setting(usual, has_default=False, words=words)
    else:
        fix = f"add --shape {name}=SIZES" + ("" if "Tensor" in annotation else f" for a tensor, or --attr {name}=VALUE")
        raise InputError(f"nothing says what the argument '{name}' is like", function.position, fix)


def _is_numbers(value: object) -> bool:
    return isinstance(value, tuple | list) and bool(value) and all(type(each) in (int, float) for each in value)


def _typed(value: Any, kind: str) -> Any:
    if isinstance(value, tuple | list):
        has_floats = kind == "float" or float in map(type, value)
        return tuple(map(float if has_floats else int, value))
    return float(value) if kind == "float" and type(value) is int else value


def _settle_dtypes(found: Arguments, mains: Sequence[DType]) -> None:
    """The first input gives the main dtype, unless it is a mask or an index beside others that have none.

    The dtype of a float example stands for all three, as its size stands for all sizes.
    """
    first = next(iter(found.inputs.values())).dtypes
    is_float = bool(first) and all(dtype in FLOAT_DTYPES for dtype in first)
    gives_main = is_float or all(each.dtypes for each in found.inputs.values())
    found.mains = [*dict.fromkeys(mains or (first if gives_main and not is_float else FLOAT_DTYPES))]
    for name, each in found.inputs.items():
        if gives_main and each.dtypes == first:
            found.inputs[name] = Input(each.shape, (), each.optional, each.declared)
