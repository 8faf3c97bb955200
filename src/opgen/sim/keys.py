"""Reads a kernel's tiling keys from its preprocessed source, as CANN's build does."""

import ast
import itertools
import operator
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from opgen.errors import Position
from opgen.sim.types import CompileError

KEY_MARK = "@KEY@"
"""What TILING_KEY_VAR stands for while the source is preprocessed."""

_LIST = re.compile(r"@\s*(DECLARE|SELECT)\s*@(.*?)@\s*END\b", re.DOTALL)
_FIELD = re.compile(r'@\s*(UINT|VALUE|TYPE|KERNEL)\s*@\s*"(\w+)"\s*@([^@]*)@([^@]*)@')
_COMPARISON = re.compile(rf"{KEY_MARK}\s*==\s*\(((?:[^()]|\([^()]*\))*)\)")
_DEFAULT_TYPE = re.compile(r"\bKERNEL_TASK_TYPE_DEFAULT\s*\([\s\w:]*?(\w+)\s*\)")
_TYPE_OF_KEY = re.compile(r"\bKERNEL_TASK_TYPE\s*\(([^,;]+),[\s\w:]*?(\w+)\s*\)")
_KERNEL_TYPES = {0: "AIV_ONLY", 1: "AIC_ONLY", 4: "MIX_AIV_1_0", 5: "MIX_AIC_1_0", 6: "MIX_AIC_1_1", 7: "MIX_AIC_1_2"}
_RANGE_FORM, _LIST_FORM = 0, 1
_INPUT_BIAS, _OUTPUT_BIAS = 100_000_000, 900_000_000
_OPERATORS: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.LShift: operator.lshift,
    ast.BitOr: operator.or_,
}
_CPP_TYPES = {
    0: "float",
    1: "half",
    2: "int8_t",
    3: "int32_t",
    4: "uint8_t",
    6: "int16_t",
    7: "uint16_t",
    8: "uint32_t",
    9: "int64_t",
    10: "uint64_t",
    11: "double",
    12: "bool",
    27: "bfloat16_t",
}


@dataclass(frozen=True)
class Keys:
    """`arguments` maps each key to the entry's template arguments, which are empty for an entry that is no template.

    An entry that is no template and never tests its key takes any.
    """

    arguments: Mapping[int, tuple[str, ...]]
    is_template: bool
    kernel_types: Mapping[int | None, str]
    """By key, and under None the default, which is empty if the kernel declares none."""

    def kernel_type(self, key: int) -> str:
        return self.kernel_types.get(key, self.kernel_types[None])

    def allows(self, key: int) -> bool:
        return key in self.arguments or not (self.arguments or self.is_template)


@dataclass(frozen=True)
class _Field:
    kind: str
    bits: int
    values: tuple[int, ...]


class KeyReader:
    """`inputs` and `outputs` are the ports' dtype numbers, for a field that follows a port."""

    def __init__(self, source: str, entry: Position, inputs: Sequence[int], outputs: Sequence[int]) -> None:
        self._source = source
        self._entry = entry
        self._port_dtypes = dict(enumerate(inputs, _INPUT_BIAS)) | dict(enumerate(outputs, _OUTPUT_BIAS))

    def read(self, function: str) -> Keys:
        types: dict[int | None, str] = {None: ["", *_DEFAULT_TYPE.findall(self._source)][-1]}
        types |= {self._integer(key): name for key, name in _TYPE_OF_KEY.findall(self._source)}
        if not re.search(rf"\btemplate\s*<[^;{{}}]*\bvoid\s+{re.escape(function)}\s*\(", self._source):
            compared = map(self._integer, _COMPARISON.findall(self._source))
            return Keys(dict.fromkeys(compared, ()), is_template=False, kernel_types=types)
        lists = [(role, self._fields(text)) for role, text in _LIST.findall(self._source)]
        declared = next((fields for role, fields in lists if role == "DECLARE"), None)
        if declared is None:
            raise self._error(f"'{function}' is a template, and no ASCENDC_TPL_ARGS_DECL lists its arguments")
        arguments: dict[int, tuple[str, ...]] = {}
        for selected in (fields for role, fields in lists if role == "SELECT"):
            type_field = next((name for name, field in selected.items() if field.kind == "KERNEL"), None)
            # Unless it is declared too, a kernel type is no part of the key.
            fixed = selected.pop(type_field).values if type_field and type_field not in declared else ()
            if selected.keys() != declared.keys():
                raise self._error(
                    f"an ASCENDC_TPL_ARGS_SEL names {list(selected)}, and not the declared {list(declared)}"
                )
            for values in itertools.product(*(selected[name].values for name in declared)):
                key = self._encode(declared, values)
                if type_field:
                    code = fixed[0] if fixed else values[list(declared).index(type_field)]
                    types[key] = f"KERNEL_TYPE_{_KERNEL_TYPES.get(code, code)}"
                arguments[key] = tuple(
                    _CPP_TYPES.get(value, "void") if field.kind == "TYPE" else str(value)
                    for field, value in zip(declared.values(), values, strict=True)
                )
        return Keys(arguments, is_template=True, kernel_types=types)

    def _encode(self, declared: Mapping[str, _Field], values: Sequence[int]) -> int:
        key = shift = 0
        for (name, field), value in zip(declared.items(), values, strict=True):
            if value not in field.values:
                raise self._error(f"the tiling key selects {name} = {value}, which is not among its declared values")
            code = field.values.index(value) if field.kind == "UINT" else value
            if code >> field.bits:
                raise self._error(f"the values of {name} do not fit the {field.bits} bits it has in the tiling key")
            key |= code << shift
            shift += field.bits
        return key

    def _fields(self, text: str) -> dict[str, _Field]:
        fields = {}
        for kind, name, bits, listed in _FIELD.findall(text):
            values = [self._integer(item) for item in map(str.strip, listed.split(",")) if not self._is_ignored(item)]
            if kind == "UINT":
                values = _expand_ranges(values)
            else:
                values = [self._port_dtypes.get(value, value) for value in values]
            fields[name] = _Field(kind, self._integer(bits), tuple(values))
        return fields

    def _is_ignored(self, item: str) -> bool:
        """CANN's build picks the numbers out of a list, and so passes over a name that is defined nowhere."""
        is_name = item.isidentifier() and item not in ("true", "false")
        return not item or (is_name and not re.search(rf"\b{item}\b", _LIST.sub("", self._source)))

    def _integer(self, text: str) -> int:
        plain = re.sub(r"\b(\d+|0[xX][\da-fA-F]+)[uUlL]+\b", r"\1", re.sub(r"\w+::|static_cast<[^>]*>", "", text))
        try:
            return self._evaluate(ast.parse(" ".join(plain.split()), mode="eval").body)
        except (SyntaxError, ValueError, RecursionError) as error:
            raise self._error(f"'{text.strip()}' in a tiling key is not an integer constant") from error

    def _evaluate(self, node: Any) -> int:
        match node:
            case ast.Constant(value=int(value)):
                return value
            case ast.Name(id="true" | "false"):
                return int(node.id == "true")
            case ast.Name(id=name) if constant := re.search(rf"\b{name}\s*=(?!=)([^;,}}]+)", self._source):
                return self._integer(constant[1])
            case ast.BinOp(left=left, op=kind, right=right) if type(kind) in _OPERATORS:
                return _OPERATORS[type(kind)](self._evaluate(left), self._evaluate(right))
        raise ValueError(node)

    def _error(self, message: str) -> CompileError:
        return CompileError(message, self._entry)


def _expand_ranges(listed: list[int]) -> list[int]:
    """A UINT's values follow their form; unless that is a list, a count of ranges and their bounds come first."""
    if len(listed) < 2 or listed[0] == _LIST_FORM:
        return listed[1:]
    form, count, *rest = listed
    bounds = zip(rest[: 2 * count : 2], rest[1 : 2 * count : 2], strict=False)
    ranged = [value for first, last in bounds for value in range(first, last + 1)]
    return ranged if form == _RANGE_FORM else ranged + rest[2 * count :]
