"""Address spaces. A pointer without a qualifier points into the core's own stack, and no cast makes it another kind."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from opgen.errors import Problem
from opgen.lint.functions import Function, parameter_name
from opgen.lint.source import Source

_SPACE = r"\b(?:__(?:gm|ubuf|local_mem|cbuf|ca|cb|cc|fbuf|tiling_data_ptr)__|GM_ADDR)\b"
_POINTER_TYPE = r"(?P<type>[A-Za-z_][\w:\s]*(?:<[\w:\s,]*>)?\s*\*(?:\s*const)?)"
_CAST = rf"\b(?:reinterpret|static|const)_cast\s*<\s*{_POINTER_TYPE}\s*>\s*(?=\()"
_OLD_CAST = rf"\(\s*{_POINTER_TYPE}\s*\)\s*"
_OPERAND = re.compile(
    r"[(\s]*(?:(?P<tensor>[\w.\[\]]+\.GetPhyAddr\b)|(?P<owner>\w+(?:\.|->))?(?P<name>\w+)\b(?![\[(.]|->))"
)
_FIELD = r"(?<=[;{])\s*(?P<type>GM_ADDR\b|[A-Za-z_][\w:\s]*\*)\s*(?P<name>\w+)\s*;"


@dataclass(frozen=True)
class Field:
    """A pointer in a struct; `space` is empty if it has none."""

    source: Source
    offset: int
    space: str


def pointer_fields(sources: Sequence[Source]) -> dict[str, Field]:
    """By name, without those that different structs declare differently."""
    found: dict[str, list[Field]] = {}
    for source in sources:
        for field in source.find(_FIELD):
            found.setdefault(field["name"], []).append(Field(source, field.start("type"), _space_in(field["type"])))
    return {name: fields[0] for name, fields in found.items() if len({field.space for field in fields}) == 1}


def _space_in(text: str) -> str:
    found = re.search(_SPACE, text)
    return found[0].replace("GM_ADDR", "__gm__") if found else ""


@dataclass(frozen=True)
class Pointers:
    """Those that one device function handles."""

    function: Function
    fields: Mapping[str, Field]

    def check(self) -> Iterator[Problem]:
        yield from self._check_casts()
        yield from self._check_variables()
        yield from self._check_parameters()
        yield from self._check_result()

    @cached_property
    def _spaces(self) -> dict[str, str]:
        spaces = {parameter_name(parameter): _space_in(parameter.text) for parameter in self.function.parameters}
        declared = self.function.find(rf"({_SPACE})[\w:\s]*?[\s*](\w+)\s*=")
        return spaces | {variable[2]: _space_in(variable[1]) for variable in declared}

    def _field_at(self, offset: int) -> Field | None:
        operand = _OPERAND.match(self.function.source.bare, offset)
        return self.fields.get(operand["name"]) if operand and operand["owner"] else None

    def _space_at(self, offset: int) -> str:
        """The address space of the expression that starts here, if it is known to have one."""
        text = self.function.source.bare
        cast = re.compile(r"\s*(?:\w+_cast\s*<|\()([\w\s]*)").match(text, offset)
        if cast and (space := _space_in(cast[1])):
            return space
        if field := self._field_at(offset):
            return field.space
        operand = _OPERAND.match(text, offset)
        if operand is None or operand["owner"]:
            return ""
        return "__ubuf__ or __gm__" if operand["tensor"] else self._spaces.get(operand["name"], "")

    def _check_casts(self) -> Iterator[Problem]:
        source = self.function.source
        for cast in (*self.function.find(_CAST), *self.function.find(_OLD_CAST)):
            wanted, given = _space_in(cast["type"]), self._space_at(cast.end())
            if given and not wanted:
                yield source.problem(
                    cast.start("type"), "this cast drops the address space", f"add {given} to the type"
                )
            elif (given, wanted) == ("__gm__", "__ubuf__"):
                yield source.problem(cast.start("type"), "no cast leads from global memory into UB", "use __gm__")
            elif wanted and (field := self._field_at(cast.end())) and not field.space:
                yield field.source.problem(field.offset, "this field has no address space", f"add {wanted} to its type")

    def _check_variables(self) -> Iterator[Problem]:
        for declared in self.function.find(rf"(?<=[;{{}}])\s*{_POINTER_TYPE}\s*(?P<name>\w+)\s*="):
            is_plain = not _space_in(declared["type"]) and "auto" not in declared["type"]
            if is_plain and (space := self._space_at(declared.end())):
                message = f"{declared['name']} is declared without its address space"
                yield self.function.source.problem(declared.start("type"), message, f"add {space} to the type")

    def _check_result(self) -> Iterator[Problem]:
        function = self.function
        if function.head.rstrip().endswith("*") and not _space_in(function.head):
            for space in filter(None, (self._space_at(each.end()) for each in function.find(r"\breturn\b"))):
                message = f"{function.name} returns a pointer without its address space"
                yield function.source.problem(function.offset, message, f"add {space} to the return type")

    def _check_parameters(self) -> Iterator[Problem]:
        for parameter in self.function.parameters:
            name = parameter_name(parameter)
            if "*" in parameter.text and not _space_in(parameter.text) and (fix := self._parameter_fix(name)):
                yield self.function.source.problem(parameter.offset, f"parameter {name} has no address space", fix)

    def _parameter_fix(self, name: str) -> str:
        function = self.function
        if function.has("__simd_vf__", "__simd_callee__"):
            return "add __ubuf__ to its type"
        if function.has("__global__") or any(function.find(rf"__gm__[^();]*(?:>\s*\(|\))[(\s]*{name}\b(?![\[.-])")):
            return "declare it as GM_ADDR, or add __gm__ to its type"
        return "add __gm__ to its type" if any(function.find(rf"\bSetGlobalBuffer\s*\(\s*{name}\b(?![\[.-])")) else ""
