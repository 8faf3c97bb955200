"""Calls a user's function or module with an operator's ports and attrs, by name."""

import dataclasses
import inspect
import re
import warnings
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from importlib import import_module
from typing import Any
from unittest.mock import patch

import numpy as np

from opgen.check.python.loading import Loaded
from opgen.check.report import counted
from opgen.dtypes import BY_CODE, DType
from opgen.errors import InputError, Position
from opgen.oracle.arithmetic import Array
from opgen.spec import reserved
from opgen.spec.limits import MAX_NAME_LENGTH
from opgen.spec.model import OpSpec

_VARIADIC = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)
_TENSOR_LIST = re.compile(r"\b(list|sequence|tuple|iterable)\[.*(tensor|ndarray)", re.I)


@dataclass(frozen=True)
class Member:
    """A module's parameter, buffer or number (its `config`'s too), and the dictionary that holds it."""

    holder: dict[str, Any]
    key: str
    is_parameter: bool

    @property
    def value(self) -> Any:
        return self.holder[self.key]


@dataclass(frozen=True)
class Results:
    """`returned` has each value in order, with its key or field name if it has one. `after` has the arguments."""

    returned: list[tuple[str | None, Any]]
    after: dict[str, Any]


def spec_name(name: str, is_attr: bool = False) -> str:
    """The name in a spec of one in Python, which may be reserved in C++ or have underscores to spare."""
    plain = re.sub("_+", "_", name).strip("_")[:MAX_NAME_LENGTH]
    plain = f"value_{plain}" if plain[:1].isdigit() else plain
    objection = reserved.check_attr(plain, ()) if is_attr else reserved.check_operand(plain)
    return {"lambda": "lambd"}.get(plain, f"{plain}_value") if objection and plain.isascii() else plain


class UserFunction:
    """`parameters` and `members` go by their names in a spec. `lists` are the tensor lists among those."""

    def __init__(self, loaded: Loaded) -> None:
        self.file, self.name, self.target, self.uses_torch = loaded.file, loaded.name, loaded.target, loaded.uses_torch
        is_module = hasattr(self.target, "named_modules")
        self.body = inspect.unwrap(self.target.forward if is_module else self.target)
        code = getattr(self.body, "__code__", None)
        is_here = code is not None and code.co_filename == self.file.name
        self.position = Position(self.file.name, code.co_firstlineno if code and is_here else loaded.line)
        try:
            declared = inspect.signature(self.body).parameters.values()
        except ValueError:
            message = f"'{self.name}' does not say what its arguments are"
            raise InputError(message, self.position, "wrap it in a function of your own") from None
        self._takes_any = any(each.kind is each.VAR_KEYWORD for each in declared)
        self.parameters = {
            spec_name(each.name, _is_plain(each.default)): each for each in declared if each.kind not in _VARIADIC
        }
        self.lists = [name for name, each in self.parameters.items() if _TENSOR_LIST.search(str(each.annotation))]
        owner = self.target if is_module else getattr(self.target, "__self__", None)
        self.members = dict(self._members(owner)) if hasattr(owner, "named_modules") else {}

    @property
    def namespaces(self) -> list[dict[str, Any]]:
        """The globals of the user's code."""
        return [getattr(self.body, "__globals__", {}), *map(vars, self.file.modules.values())]

    def failure(self, error: BaseException, when: str, fix: str) -> InputError:
        return self.file.failure(error, f"{when}, {self.name}", fix, self.position.line)

    def takes(self, name: str) -> bool:
        return name in self.parameters or name in self.members or self._takes_any

    def call(self, values: Mapping[str, Any]) -> Results:
        """The module is as it was afterwards. What the function does not take is left out.

        A lone tensor for a list is its only entry.
        """
        wrapped = {name: [values[name]] for name in self.lists if not isinstance(values.get(name), list | None)}
        values = {**values, **wrapped}
        args, kwargs = [], {name: values[name] for name in values if self._takes_any and name not in self.members}
        for name, parameter in self.parameters.items():
            kwargs.pop(name, None)
            if parameter.kind is parameter.POSITIONAL_ONLY:
                args.append(values.get(name, parameter.default))
            elif name in values:
                kwargs[parameter.name] = values[name]
        with ExitStack() as stack:
            stack.enter_context(warnings.catch_warnings(action="ignore"))
            stack.enter_context(self.file.importable())
            swapped = {name: member for name, member in self.members.items() if name in values}
            for name, member in swapped.items():
                stack.enter_context(patch.dict(member.holder, {member.key: values[name]}))
            try:
                returned = list(_flattened(self.target(*args, **kwargs), None))
            except SystemExit as error:
                raise self.failure(error, "when it is called", "return the results") from None
            after = {name: each[0] for name, each in wrapped.items()}
            return Results(returned, {**values, **after, **{name: each.value for name, each in swapped.items()}})

    def on_lists(self, positions: Sequence[Mapping[str, Array]], attrs: Mapping[str, Any]) -> list[Array]:
        """All that it returns for lists with these entries, and then all that those hold."""
        given: dict[str, Any] = {name: self._given(each) for name, each in positions[0].items()}
        lists = {name: [self._given(each[name]) for each in positions] for name in self.lists if name in given}
        returned = self.call(given | lists | dict(attrs)).returned
        values = [*(value for _, value in returned), *(each for own in lists.values() for each in own)]
        return [_as_array(value) for value in values if value is not None]

    def outputs(self, spec: OpSpec, inputs: Mapping[str, Array], attrs: Mapping[str, Any]) -> dict[str, Array]:
        """Those of the spec's outputs that the function gives. An absent input is passed as None."""
        given = {port.name: None for port in spec.inputs} | {name: self._given(each) for name, each in inputs.items()}
        named = {attr.name: BY_CODE[attrs[attr.name]] for attr in spec.attrs if attr.dtypes and attr.name in attrs}
        results = self.call(given | dict(attrs) | {name: self._dtype(dtype) for name, dtype in named.items()})
        names = [port.name for port in spec.outputs]
        updated = {name: results.after[name] for name in names if spec.is_in_place(name)}
        returned = [each for each in results.returned if not any(each[1] is old for old in updated.values())]
        if returned and all(key in names for key, _ in returned):
            names = [str(key) for key, _ in returned]
        elif len(returned) < len(names):
            names = [name for name in names if name not in updated]
        if len(returned) > len(names):
            message = (
                f"{self.name} returns {len(returned)} values, and the operator has {counted(len(names), 'output')}"
            )
            raise InputError(message, self.position, f"return {', '.join(names)}")
        found = updated | {name: value for name, (_, value) in zip(names, returned, strict=False)}
        try:
            return {name: _as_array(value) for name, value in found.items() if value is not None}
        except (TypeError, ValueError):
            raise InputError(f"{self.name} returns no numbers", self.position, f"return {', '.join(names)}") from None

    def _given(self, array: Array) -> Any:
        if not self.uses_torch:
            return array.copy()
        import torch

        if array.dtype.type.__module__ == "ml_dtypes":
            return torch.from_numpy(array.view(f"i{array.itemsize}").copy()).view(getattr(torch, array.dtype.name))
        return torch.from_numpy(array.copy())

    def _dtype(self, dtype: DType) -> Any:
        return getattr(import_module("torch"), dtype.names.array) if self.uses_torch else dtype.numpy

    def _members(self, module: Any) -> Iterator[tuple[str, Member]]:
        """A tensor is named by its path, and so is a number whose own name is not the only one."""
        found: dict[str, Member] = {}
        for prefix, part in module.named_modules():
            config = getattr(vars(part).get("config"), "__dict__", {})
            for holder in (part._parameters, part._buffers, config, vars(part)):
                found |= {
                    f"{prefix}.{key}": Member(holder, key, holder is part._parameters)
                    for key, value in holder.items()
                    if type(value) in (int, float) or hasattr(value, "data_ptr")
                }
        keys = Counter(member.key for member in found.values())
        for path, member in found.items():
            is_number = _is_plain(member.value)
            # The places in a Sequential go last, since a name starts with a letter.
            parts = sorted(path.split("."), key=str.isdigit)
            is_enough = keys[member.key] == 1 and (is_number or parts[0] == member.key)
            name = spec_name(member.key if is_enough else "_".join(parts), is_number)
            yield f"self_{name}" if name in self.parameters else name, member


def _is_plain(value: object) -> bool:
    return isinstance(value, int | float | str | tuple | list)


def _flattened(value: Any, key: str | None) -> Iterator[tuple[str | None, Any]]:
    if dataclasses.is_dataclass(value) and not isinstance(value, Mapping):
        value = vars(value)
    elif hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, Mapping):
        for name, item in value.items():
            yield from _flattened(item, spec_name(str(name)))
    elif isinstance(value, tuple | list):
        for item in value:
            yield from _flattened(item, None)
    elif value is not None or key is not None:
        yield key, value


def _as_array(value: Any) -> Array:
    if hasattr(value, "detach"):
        value = (value.double() if value.is_floating_point() else value).detach().cpu().numpy()
    array = np.asarray(value)
    return array if array.dtype.kind in "biu" else array.astype(np.float64)
