"""The arguments that `explain` and `bench` share: which chips, dtypes, shapes and attrs."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from opgen.chips import Soc
from opgen.dtypes import DType
from opgen.errors import InputError, suggest
from opgen.spec.model import MAX_RANK

if TYPE_CHECKING:
    from opgen.cost.workload import Shapes
    from opgen.sim.types import AttrValue, Definition
    from opgen.space.operator import Operator

ShapeLike = str | int | Sequence[int]
"""Sizes, or their text: `1024,4096`, `1024x4096` or `[1024, 4096]`. Semicolons part the tensors of a list."""

_Choice = TypeVar("_Choice", Soc, DType)


def as_shapes(shape: ShapeLike | None, input_shapes: Mapping[str, ShapeLike] | None) -> "Shapes":
    from opgen.cost.workload import Shapes

    given = input_shapes or {}
    absent = frozenset(name for name, value in given.items() if str(value).strip().lower() == "absent")
    named = {name: as_shape(value) for name, value in given.items() if name not in absent}
    positions = [] if shape is None else [*map(as_shape, shape.split(";") if isinstance(shape, str) else [shape])]
    return Shapes(next(iter(positions), None), named, absent, tuple(positions[1:]))


def as_shape(value: ShapeLike) -> tuple[int, ...]:
    text = ",".join(map(str, value)) if isinstance(value, Iterable) and not isinstance(value, str) else str(value)
    sizes = re.split(r"\s*[,xX*×]\s*|\s+", bare) if (bare := text.strip("[]() ").removesuffix(",")) else []
    if not all(re.fullmatch(r"[0-9]{1,18}", size) for size in sizes):
        raise InputError(f"'{text}' is not a shape", fix="give whole numbers with commas between, such as 1024,4096")
    if len(sizes) > MAX_RANK:
        raise InputError(f"the shape '{text}' has {len(sizes)} axes", fix=f"give at most {MAX_RANK}")
    return tuple(map(int, sizes))


def as_attrs(
    definition: "Definition", values: Mapping[str, object] | None, operator: "Operator | None"
) -> "dict[str, AttrValue]":
    from opgen.api.attr_values import read_attrs
    from opgen.sim.types import AttrDefinition

    # Here an input that the host reads is given as an attr is.
    read = (AttrDefinition(port.name, "list_int") for port in definition.inputs if port.read_by_host)
    definition = replace(definition, attrs=(*read, *definition.attrs))
    names = [attr.name for attr in definition.attrs]
    for name in values or {}:
        if name not in names:
            fix = suggest(name, names) if names else "leave --attr out"
            raise InputError(f"{definition.op_type} has no attr '{name}'", fix=fix)
    return read_attrs(definition, values or {}, operator.spec if operator else None)


def one_of_each_family(socs: Iterable[Soc]) -> list[Soc]:
    """Chips of one family have the same kernel and the same model."""
    first = {soc.family: soc for soc in reversed(list(socs))}
    return [soc for soc in Soc if soc in first.values()]


def require_among(wanted: Sequence[_Choice], offered: Sequence[_Choice], name: str) -> None:
    if missing := [choice for choice in wanted if choice not in offered]:
        message = f"{name} does not support {' or '.join(map(str, missing))}"
        raise InputError(message, fix=f"it has {', '.join(map(str, offered))}")
