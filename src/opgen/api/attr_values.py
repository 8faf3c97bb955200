"""Reads the attrs of `opgen run` by the types that the operator declares."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from opgen.dtypes import find_dtype
from opgen.errors import InputError
from opgen.sim.types import AttrDefinition, AttrValue, Definition
from opgen.spec.model import OpSpec

_BOOLS = {"true": True, "1": True, "false": False, "0": False}
_WANTED = {"bool": "true or false", "int": "a 64-bit integer", "float": "a number within float32's range"}


def read_attrs(definition: Definition, values: Mapping[str, object], spec: OpSpec | None) -> dict[str, AttrValue]:
    """A dtype may be given by its name. Without a spec to say which attrs are dtypes, any integer may."""
    dtypes = {attr.name: attr.dtypes for attr in (spec.attrs if spec else ()) if attr.dtypes}
    found: dict[str, AttrValue] = {}
    for attr in (attr for attr in definition.attrs if values.get(attr.name) is not None):
        value = values[attr.name]
        dtype = find_dtype(getattr(value, "__name__", str(value)))
        if attr.name in dtypes and not (dtype or str(value).strip().isdecimal()):
            fix = f"give one of {', '.join(map(str, dtypes[attr.name]))}, or its number in ge::DataType"
            raise InputError(f"attr '{attr.name}' cannot be {str(value)!r}", fix=fix)
        takes_names = attr.name in dtypes if spec else attr.type == "int"
        found[attr.name] = dtype.names.code if dtype and takes_names else _read(attr, value)
    return found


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
