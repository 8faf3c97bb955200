"""Attr values as the runtime holds them."""

import numbers
from collections.abc import Iterator
from typing import Any, get_args

import numpy as np

from opgen.errors import InputError, suggest
from opgen.sim.types import AttrDefinition, Attrs, AttrType, AttrValue, Definition

ATTR_TYPES: tuple[AttrType, ...] = get_args(AttrType)
"""In the order of Attr::Type, whose 0 is an absent attr."""

_ELEMENTS: dict[str, type[np.generic]] = {"bool": np.bool_, "int": np.int64, "float": np.float32}


def decode_attr(attr_type: AttrType, data: bytes) -> AttrValue:
    if attr_type == "string":
        return data.decode(errors="replace")
    values: Any = np.frombuffer(data, _ELEMENTS[attr_type.removeprefix("list_")]).tolist()
    return tuple(values) if attr_type.startswith("list_") else values[0]


def encode_attrs(definition: Definition, given: Attrs) -> Iterator[int | bytes]:
    names = [attr.name for attr in definition.attrs]
    for name in given:
        if name not in names:
            raise InputError(f"{definition.op_type} has no attr '{name}'", fix=suggest(name, names) if names else "")
    yield len(names)
    for attr in definition.attrs:
        if attr.name not in given and attr.required and attr.default is None:
            raise InputError(f"the attr '{attr.name}' is required", fix=f"give {attr.name}=VALUE")
        value = given.get(attr.name, attr.default)
        yield from (0, b"") if value is None else (ATTR_TYPES.index(attr.type) + 1, _encode(attr, value))


def _encode(attr: AttrDefinition, value: AttrValue) -> bytes:
    element = attr.type.removeprefix("list_")
    is_list = element != attr.type
    items: list[Any] = list(value) if is_list and isinstance(value, list | tuple | np.ndarray) else [value]
    if not all(_fits(item, element) for item in items):
        raise InputError(f"the attr '{attr.name}' is of type {attr.type.replace('_', ' of ')}, which {value!r} is not")
    if isinstance(value, str):
        return value.encode(errors="surrogateescape")
    with np.errstate(over="ignore"):
        return np.array(items, _ELEMENTS[element]).tobytes()


def _fits(value: Any, element: str) -> bool:
    if isinstance(value, bool | np.bool_):
        return element == "bool"
    if isinstance(value, numbers.Integral):
        return element in ("int", "float") and -(2**63) <= int(value) < 2**63
    if isinstance(value, numbers.Real):
        return element == "float"
    return element == "string" and isinstance(value, str) and "\0" not in value
