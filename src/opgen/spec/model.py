"""A checked spec, as frozen values. No raw YAML leaves `spec/`."""

import operator
import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import product
from typing import TypeVar

from opgen.chips import Family, Soc
from opgen.dtypes import BY_CODE, UNDEFINED_CODE, DType
from opgen.errors import Position
from opgen.float32 import to_float32

AttrScalar = bool | int | float | str
AttrValue = AttrScalar | tuple[float, ...]
"""A list is a tuple of numbers or bools. An axis is an integer, also if declared a list, and so is a ge::DataType."""
Axis = int | str
"""An integer, or the name of an axis attr."""


@dataclass(frozen=True)
class AttrDtype:
    """The value of an attr of type `dtype`."""

    name: str


CastTarget = DType | AttrDtype | str | None
"""A dtype, an attr's, the name of the input whose dtype it is, or None for the call's main dtype."""

MAX_RANK = 8
"""Dimensions of a tensor."""
MAX_TENSORS = 256
"""Tensors in a list. The tiling data has room for the size of each."""
HOST_DTYPES = (DType.INT64, DType.INT32)
"""Of an input that the host reads. The API passes the first."""
_Item = TypeVar("_Item")


class ShapeRule(StrEnum):
    SAME = "same"
    BROADCAST = "broadcast"
    SCALAR = "scalar"
    SCALAR_OR_SAME = "scalar_or_same"
    VECTOR = "vector"
    SCALAR_OR_VECTOR = "scalar_or_vector"
    TRAILING = "trailing"
    REDUCED = "reduced"
    SCALAR_OR_REDUCED = "scalar_or_reduced"


VECTOR_RULES = (ShapeRule.VECTOR, ShapeRule.SCALAR_OR_VECTOR)
ROW_RULES = (ShapeRule.REDUCED, ShapeRule.SCALAR_OR_REDUCED)
MAYBE_SCALAR_RULES = (ShapeRule.SCALAR_OR_SAME, ShapeRule.SCALAR_OR_VECTOR, ShapeRule.SCALAR_OR_REDUCED)
SHAPING_RULES = (ShapeRule.SAME, ShapeRule.BROADCAST, ShapeRule.SCALAR_OR_SAME)
"""The inputs that give the common shape."""


class AttrType(StrEnum):
    FLOAT = "float"
    INT = "int"
    BOOL = "bool"
    STRING = "string"
    AXIS = "axis"
    AXES = "axes"
    SHAPE = "shape"
    DTYPE = "dtype"


@dataclass(frozen=True)
class Text:
    """Words for the documents. A text that was given in one language stands for both."""

    zh: str = ""
    en: str = ""

    def __bool__(self) -> bool:
        return bool(self.en)

    def in_language(self, language: str) -> str:
        return self.zh if language == "zh" else self.en


@dataclass(frozen=True)
class Port:
    """An input or an output. `dtypes` has all that it can take; without any, it has the call's main dtype.

    In one call it can take only `beside_main` and the main dtype, or only that of the input `dtype_of`, if it has
    either. The `axis` of a reduced input may be any set of axes, as formula text. `keepdims` may name a bool attr.

    Beside lists, `shape` is the rule at one position. A scalar that is `per_tensor` has an element for each position.
    With `dtype_for`, it has the dtypes that are paired with the main one.

    If the spec's `dtype_of` names an attr, that is in `dtype_attr`, and `dtypes` has its choices.
    """

    name: str
    position: Position
    dtypes: tuple[DType, ...] = ()
    shape: ShapeRule = ShapeRule.SAME
    axis: Axis | None = None
    optional: bool = False
    keepdims: bool | str = True
    beside_main: tuple[DType, ...] = ()
    dtype_of: str | None = None
    sets_keepdims: bool = False
    description: Text = field(default=Text(), compare=False)
    is_list: bool = False
    per_tensor: bool = False
    dtype_for: tuple[tuple[DType, DType], ...] = ()
    dtype_attr: str | None = None

    def dtypes_with(self, main: DType) -> tuple[DType, ...]:
        if self.dtype_for:
            return tuple(own for key, own in self.dtype_for if key is main)
        return tuple(dict.fromkeys((main, *self.beside_main))) if self.beside_main else self.dtypes or (main,)


@dataclass(frozen=True)
class Attr:
    """An attribute; it is required when `default` is None. `is_list` holds if the definition declares a list.

    An input that the host reads is one too, with its `place` among the definition's inputs.
    An empty list of axes means all, or none if `noop_if_empty`, which may name a bool attr.
    """

    name: str
    position: Position
    type: AttrType
    default: AttrValue | None = None
    minimum: int | float | None = None
    maximum: int | float | None = None
    choices: tuple[AttrScalar, ...] = ()
    is_list: bool = False
    description: Text = field(default=Text(), compare=False)
    place: int | None = None
    noop_if_empty: bool | str = False

    @property
    def is_input(self) -> bool:
        return self.place is not None

    @property
    def is_sequence(self) -> bool:
        """Whether its value is a tuple. The list of an `axis` has one entry, which is the value."""
        return self.is_list and self.type is not AttrType.AXIS

    @property
    def dtypes(self) -> tuple[DType, ...]:
        """The choices of a dtype attr. The first is its default, or else one that most chips have."""
        choices = [BY_CODE[int(code)] for code in self.choices if self.type is AttrType.DTYPE]
        return tuple(sorted(choices, key=lambda dtype: (dtype.names.code != self.default, dtype.is_float8)))


@dataclass(frozen=True)
class Buffers:
    """`depth` is None for `auto`."""

    position: Position
    depth: int | None = None
    max_temps: int | None = None


class AclnnMode(StrEnum):
    FULL = "full"
    AUTO = "auto"
    NONE = "none"


@dataclass(frozen=True)
class Declaration:
    """A parameter in C, such as `const aclTensor*` and `out`."""

    c_type: str
    name: str


DTYPE_PARAMETER = "aclDataType"
"""The C type of the extra parameter that names a call's main dtype, as `dtype` does in PyTorch's `sum`."""
VALUE_KINDS = {"bool": AttrType.BOOL, "int64_t": AttrType.INT, "double": AttrType.FLOAT, DTYPE_PARAMETER: AttrType.INT}
"""The C types that an extra parameter may have, apart from a tensor's."""

_RELATIONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


@dataclass(frozen=True)
class ValueTest:
    """`name` is an attr's or an extra parameter's. The test of a bool is `== True` or `== False`."""

    name: str
    relation: str
    operand: bool | int | float

    def holds(self, value: AttrValue) -> bool:
        if isinstance(value, float):
            return bool(_RELATIONS[self.relation](to_float32(value), to_float32(self.operand)))
        return bool(_RELATIONS[self.relation](value, self.operand))


@dataclass(frozen=True)
class Refusal:
    """The API refuses a call in which all the tests hold."""

    tests: tuple[ValueTest, ...]
    position: Position

    def holds(self, values: Mapping[str, AttrValue]) -> bool:
        return all(test.holds(values[test.name]) for test in self.tests)

    def text(self, names: Mapping[str, str]) -> str:
        """As it is typed, with each value called as in `names`."""
        return " and ".join(
            "not " * (not test.operand) + names[test.name]
            if isinstance(test.operand, bool)
            else f"{names[test.name]} {test.relation} {test.operand}"
            for test in self.tests
        )


@dataclass(frozen=True)
class Aclnn:
    """`types` has the C types that `rename` declares, and `overwritten` the parameter that `inplace` declares.

    `extras` are the entries of `parameters` that are no port or attr. `promotable` is the list under `promote`.
    `unsupported` are the extra tensors that `refuses` names: they have to be null.
    """

    mode: AclnnMode
    name: str
    rename: Mapping[str, str] = field(default_factory=dict)
    scalars: tuple[str, ...] = ()
    inplace: bool = False
    promote: bool = False
    parameters: tuple[str, ...] = ()
    header: str = ""
    types: Mapping[str, str] = field(default_factory=dict)
    extras: tuple[Declaration, ...] = ()
    overwritten: Declaration | None = None
    optional: tuple[str, ...] = ()
    cast: bool = False
    promotable: tuple[DType, ...] = ()
    refusals: tuple[Refusal, ...] = ()
    unsupported: tuple[str, ...] = ()


@dataclass(frozen=True)
class Prototype:
    """How the graph prototype differs from the definition. Each of `attrs` replaces its namesake, or is appended."""

    rename: Mapping[str, str] = field(default_factory=dict)
    attrs: tuple[Attr, ...] = ()
    header: str = ""


@dataclass(frozen=True)
class FormulaText:
    """The formula, and where in the file each of its lines starts.

    `jumps` holds the line, offset and place of each character that a fold or an escape has moved from its neighbour.
    """

    text: str
    line_starts: tuple[Position, ...]
    jumps: tuple[tuple[int, int, Position], ...] = ()

    def position(self, line: int, offset: int) -> Position:
        """The place in the file of character `offset` (from 0) of formula line `line` (from 1)."""
        start = self.line_starts[min(max(line, 1), len(self.line_starts)) - 1]
        passed = bisect_right(self.jumps, (line, offset), key=lambda jump: jump[:2])
        if passed and self.jumps[passed - 1][0] == line:
            _, jump_offset, start = self.jumps[passed - 1]
            offset -= jump_offset
        return Position(start.file, start.line, start.column + offset)


@dataclass(frozen=True)
class Origin:
    """What `opgen derive` made a spec from: a spec's name, or a path from this one's folder, and the flags."""

    source: str
    wrt: tuple[str, ...]
    saved: tuple[str, ...]
    source_hash: str
    text_hash: str
    position: Position


@dataclass(frozen=True)
class Backward:
    """The spec that computes the gradients: a name, a path from this one's folder, or "" for `backward: false`.

    `ports` has the forward spec's word for each of its ports and attrs that is named otherwise.
    """

    spec: str
    position: Position
    ports: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Signature:
    """One combination of dtypes that the operator accepts, in port order. `attrs` has those that give ports theirs."""

    main: DType
    inputs: tuple[DType, ...]
    outputs: tuple[DType, ...]
    attrs: tuple[tuple[str, DType], ...] = ()

    def applied_to(self, attrs: Mapping[str, AttrValue]) -> dict[str, AttrValue]:
        """The attrs of a call with these dtypes. One that is undefined, so that the call is refused, stays so."""
        picked = {name: dtype.names.code for name, dtype in self.attrs if attrs.get(name) != UNDEFINED_CODE}
        return {**attrs, **picked}

    def agrees_with(self, attrs: Mapping[str, object]) -> bool:
        """An attr that is not given agrees."""
        return all(attrs.get(name, dtype.names.code) == dtype.names.code for name, dtype in self.attrs)


@dataclass(frozen=True)
class OpSpec:
    """`source` is the decoded YAML that the spec was read from, and `purpose` its `summary` in both languages.

    The combinations that have one of `only_on_950` are left out on the other chips.
    """

    op: str
    name: str
    position: Position
    source: str
    purpose: Text
    category: str
    socs: tuple[Soc, ...]
    dtypes: tuple[DType, ...]
    inputs: tuple[Port, ...]
    outputs: tuple[Port, ...]
    attrs: tuple[Attr, ...]
    formula: FormulaText
    buffers: Buffers
    aclnn: Aclnn
    keep: tuple[str, ...] = ()
    derived: Origin | None = None
    prototype: Prototype = field(default_factory=Prototype)
    backward: Backward | None = None
    torch: bool | None = None
    only_on_950: tuple[DType, ...] = ()

    @property
    def summary(self) -> str:
        return self.purpose.en

    @property
    def has_lists(self) -> bool:
        return any(port.is_list for port in self.inputs + self.outputs)

    @property
    def host_inputs(self) -> tuple[Attr, ...]:
        return tuple(attr for attr in self.attrs if attr.is_input)

    @property
    def defined_attrs(self) -> tuple[Attr, ...]:
        """Those that the definition declares as attrs."""
        return tuple(attr for attr in self.attrs if not attr.is_input)

    @property
    def shape_inputs(self) -> tuple[Attr, ...]:
        """Each holds the last sizes of the common shape."""
        return tuple(attr for attr in self.attrs if attr.type is AttrType.SHAPE)

    def attr(self, name: str) -> Attr:
        return next(attr for attr in self.attrs if attr.name == name)

    def with_host_inputs(self, for_inputs: Iterable[_Item], for_host_input: Callable[[Attr], _Item]) -> list[_Item]:
        """An item for each input of the definition. `for_inputs` starts with one for each of `inputs`."""
        items = list(for_inputs)
        for attr in self.host_inputs:
            items.insert(attr.place or 0, for_host_input(attr))
        return items

    @property
    def leading_list(self) -> Port:
        """The input whose tensors give the length and the shapes of the other lists."""
        return next(port for port in self.inputs if port.is_list and port.shape is ShapeRule.SAME)

    @property
    def is_backward(self) -> bool:
        return bool(self.derived or re.search(r"(Grad|Backward|Backprop)(?![a-z])", f"{self.op} {self.aclnn.name}"))

    @property
    def prototype_path(self) -> str:
        return f"op_graph/{self.prototype.header or f'{self.name}_proto.h'}"

    @property
    def families(self) -> tuple[Family, ...]:
        return tuple(family for family in Family if any(soc.family is family for soc in self.socs))

    @property
    def signatures(self) -> tuple[Signature, ...]:
        """Every main dtype with every choice of a dtype attr, and with every entry of each input's own list.

        An in-place output has its input's dtype.
        """
        found: dict[tuple[DType, ...], Signature] = {}
        free = [port for port in self.inputs if not (port.dtype_of or port.dtype_attr)]
        choices = ([(attr.name, dtype) for dtype in attr.dtypes] for attr in self.typing_attrs)
        for main, picked in product(self.dtypes, product(*choices)):
            following = {port.name: dtype for name, dtype in picked for port in self.following(name)}
            for chosen in product(*(port.dtypes_with(main) for port in free)):
                by_name = following | {port.name: dtype for port, dtype in zip(free, chosen, strict=True)}
                by_name |= {port.name: by_name[port.dtype_of] for port in self.inputs if port.dtype_of}
                inputs = tuple(by_name[port.name] for port in self.inputs)
                outputs = tuple(
                    by_name.get(port.dtype_of or port.name, port.dtypes_with(main)[0]) for port in self.outputs
                )
                found.setdefault(inputs + outputs, Signature(main, inputs, outputs, picked))
        return tuple(found.values())

    def is_on(self, family: Family, signature: Signature) -> bool:
        return family is Family.REGISTER or {*signature.inputs, *signature.outputs}.isdisjoint(self.only_on_950)

    def signatures_on(self, family: Family) -> tuple[Signature, ...]:
        return tuple(each for each in self.signatures if self.is_on(family, each))

    def takes(self, family: Family, attrs: Mapping[str, object]) -> bool:
        """Whether these chips have the dtypes that the attrs name."""
        return any(signature.agrees_with(attrs) for signature in self.signatures_on(family))

    @property
    def shared_signatures(self) -> tuple[Signature, ...]:
        """Those that all of its chips take."""
        return self.signatures_on(self.families[0])

    @property
    def port_dtypes(self) -> tuple[DType, ...]:
        """Each that some port can have."""
        return tuple(dict.fromkeys(each for port in self.inputs + self.outputs for each in port.dtypes or self.dtypes))

    @property
    def typing_attrs(self) -> tuple[Attr, ...]:
        """The dtype attrs that some port follows. Any other is a number on which the formula may branch."""
        return tuple(attr for attr in self.attrs if attr.dtypes and self.following(attr.name))

    def following(self, attr: str) -> list[Port]:
        """The ports that have this attr's dtype, the required ones first."""
        return sorted(
            (port for port in self.inputs + self.outputs if port.dtype_attr == attr), key=lambda p: p.optional
        )

    @property
    def shows_main_dtype(self) -> bool:
        """Whether the inputs of every call tell which of the main dtypes it has."""
        return len(self.dtypes) <= 1 or any(not port.dtypes and not port.optional for port in self.inputs)

    def cast_dtype(self, target: CastTarget, signature: Signature) -> DType:
        if isinstance(target, AttrDtype):
            return dict(signature.attrs)[target.name]
        if isinstance(target, str):
            return signature.inputs[[port.name for port in self.inputs].index(target)]
        return target or signature.main

    def shape_rule(self, port: Port) -> ShapeRule:
        """What is updated in place cannot be widened by the other inputs."""
        return ShapeRule.SAME if port.shape in SHAPING_RULES and self.is_in_place(port.name) else port.shape

    @property
    def overwriting_output(self) -> str | None:
        """The output that the in-place API writes over an input."""
        listed = (port.name for port in self.outputs if port.name in (self.aclnn.parameters or (port.name,)))
        return next((name for name in listed if self.aclnn.inplace and not self.is_in_place(name)), None)

    def is_in_place(self, name: str) -> bool:
        """Whether `name` is both an input and an output."""
        return any(port.name == name for port in self.inputs) and any(port.name == name for port in self.outputs)
