"""Reads the attrs of `opgen run` by the types that the operator declares."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from opgen.errors import InputError
from opgen.sim.types import AttrDefinition, AttrValue, Definition

_BOOLS = {"true": True, "1": True, "false": False, "0": False}
_WANTED = {"bool": "true or false", "int": "a 64-bit integer", "float": "a number within float32's range"}


def read_attrs(definition: Definition, values: Mapping[str, object]) -> dict[str, AttrValue]:
    given = [attr for attr in definition.attrs if values.get(attr.name) is not None]
    return {attr.name: _read(attr, values[attr.name]) for attr in given}


def _read(attr: AttrDefinition, value: object) -> AttrValue:
    text = str(value.tolist() if isinstance(value, np.ndarray) else value)
    if attr.type == "string":
        return text
    element = attr.type.removeprefix("list_")
    if element not in _WANTED:
        raise InputError(f"opgen cannot pass attr '{attr.name}' of type {attr.type}", fix="leave it at its default")
    try:
        if element == attr.type:
            return _element(element, text)  # type: ignore[no-any-return]
        return [_element(element, item) for item in text.strip("[]() ").split(",") if item.strip()]
    except (KeyError, ValueError):
        fix = f"give {_WANTED[element]}" + ("" if element == attr.type else ", or a list of them in brackets")
        raise InputError(f"attr '{attr.name}' cannot be {text!r}", fix=fix) from None


def _element(kind: str, text: str) -> Any:
    if kind == "bool":
        return _BOOLS[text.strip().lower()]
    if kind == "int":
        if not -(2**63) <= int(text) < 2**63:
            raise ValueError(text)
        return int(text)
    with np.errstate(over="ignore"):
        if math.isinf(np.float32(float(text))) and "inf" not in text.lower():
            raise ValueError(text)
    return float(text)
