"""The arguments of `import` and `test` that name Python: FILE.py:NAME, example shapes and attrs."""

import ast
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from opgen.api.arguments import as_dtype
from opgen.api.workloads import ShapeLike, as_attrs, as_shape, as_shapes
from opgen.chips import Family
from opgen.dtypes import DType
from opgen.errors import InputError
from opgen.names import snake_case
from opgen.space.operator import Operator
from opgen.spec import reserved

if TYPE_CHECKING:
    from opgen.check.own_calls import OwnCalls
    from opgen.check.python.function import UserFunction
    from opgen.sim import Definition
    from opgen.space.shapes import Attrs, Shape
    from opgen.spec.importers import Imported

_USUAL_ROWS, _USUAL_LENGTH = 24, 200


def names_python(text: str) -> bool:
    return text.lower().endswith(".py") or ".py:" in text.lower()


def load_function(text: str, folder: Path, uses_torch: bool = False) -> "UserFunction":
    from opgen.check.python.function import UserFunction
    from opgen.check.python.loading import load

    return UserFunction(load(text, folder, uses_torch))


def import_python(
    text: str,
    folder: Path,
    name: str | None,
    shapes: Mapping[str | None, ShapeLike],
    attrs: Mapping[str, object],
    dtypes: Sequence[DType],
) -> "Imported":
    from opgen.check.python.loading import TORCH_FIX

    if find_spec("torch") is None:
        raise InputError("importing from Python needs PyTorch, which is not installed", fix=TORCH_FIX)
    given = {port: _example(value) for port, value in shapes.items()}
    function = load_function(text, folder, uses_torch=True)
    stem = snake_case(name or function.name.strip("_"))
    if objection := reserved.check_stem(stem):
        raise InputError(f"the name {name or function.name!r} {objection[0]}", fix="choose another with --name")

    from opgen.capture import Example, capture

    examples = {port: Example(*each) for port, each in given.items()}
    return capture(function, stem, examples, {attr: _literal(value) for attr, value in attrs.items()}, dtypes)


def own_calls(
    operator: Operator,
    function: "UserFunction | None",
    shape: ShapeLike | None,
    input_shapes: Mapping[str, ShapeLike] | None,
    attrs: Mapping[str, object] | None,
) -> "OwnCalls":
    """Without a shape, the largest named one is the full shape, and else rows as long as a module's parameters."""
    from opgen.check.own_calls import OwnCalls
    from opgen.cost.workload import Shapes, make_workload, spec_dtypes
    from opgen.emit import samples
    from opgen.spec.model import SHAPING_RULES

    shapes = as_shapes(shape, {name: str(each).partition(":")[0] for name, each in (input_shapes or {}).items()})
    if shapes.further:
        raise InputError("--shape has several shapes", fix="give one: your call is one position of the lists")
    members = {name: member.value for name, member in (function.members if function else {}).items()}
    named = {name: tuple(members[name].shape) for name in operator.inputs if hasattr(members.get(name), "shape")}
    named = {**(named if shape is None and not input_shapes else {}), **shapes.named}
    full = [
        each for name, each in named.items() if name in operator.inputs and operator.inputs[name].rule in SHAPING_RULES
    ]
    length = next((each[-1] for each in named.values() if each), _USUAL_LENGTH)
    usual = max(full, key=lambda each: (len(each), each), default=samples.sized_shape(operator, _USUAL_ROWS, length))

    call = Shapes(usual if shapes.full is None else shapes.full, named, shapes.absent)

    def given(definition: "Definition") -> "tuple[dict[str, Shape], Attrs]":
        values = as_attrs(definition, attrs, operator)
        dtypes = next(iter(spec_dtypes(operator, Family.REGISTER, values).values()))
        workload = make_workload(operator, dtypes, call, values)
        lists = {attr.name for attr in operator.spec.attrs if attr.is_sequence}
        sizes = {attr.name: workload.attrs[attr.name] for attr in operator.spec.shape_inputs}
        read: dict[str, Any] = {
            name: (tuple(each) if name in lists else each[0]) if isinstance(each, list) and each else each
            for name, each in (sizes | values).items()
        }
        return {name: info.shape for name, info in workload.inputs.items()}, read

    return OwnCalls(given, function)


def _example(value: ShapeLike) -> "tuple[Shape, tuple[DType, ...]]":
    """`8,64` or `8,64:int8,uint8`"""
    sizes, colon, dtypes = value.partition(":") if isinstance(value, str) else (value, "", "")
    return as_shape(sizes), tuple(dict.fromkeys(as_dtype(each.strip()) for each in dtypes.split(",") if colon))


def _literal(value: object) -> object:
    if not isinstance(value, str):
        return value
    words = {"true": True, "false": False, "inf": float("inf"), "-inf": -float("inf")}
    try:
        return words[value.strip().lower()] if value.strip().lower() in words else ast.literal_eval(value.strip())
    except (SyntaxError, ValueError):
        return value
