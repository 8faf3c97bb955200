"""The type of every term of a formula, for one combination of dtypes."""

from collections.abc import Iterable, Mapping
from enum import StrEnum

from opgen.dtypes import DType, Integers
from opgen.language import operations
from opgen.language.function_row import Result
from opgen.language.functions import giving
from opgen.language.graph import Graph, Node, reachable
from opgen.spec.model import AttrDtype, AttrType, CastTarget, OpSpec, Signature


class ValueType(StrEnum):
    """FLOAT is float32. INTEGER is an int64 made of literals, attrs and conditions: it takes a tensor's type.

    Beside a tensor, an INTEGER wraps to that type in `+ - *`, saturates to it in `min`, `max` and `where`,
    and is compared exactly.
    """

    FLOAT = "float"
    BOOL = "bool"
    STRING = "string"
    INTEGER = "integer"
    INT8 = "int8"
    UINT8 = "uint8"
    INT16 = "int16"
    INT32 = "int32"
    INT64 = "int64"
    UINT16 = "uint16"
    UINT32 = "uint32"


_NARROW_TO_WIDE = sorted((dtype for dtype in DType if dtype is not DType.BOOL), key=lambda dtype: dtype.size)
INTEGER_RANGES: dict[ValueType, tuple[int, int]] = {
    ValueType(dtype.label): dtype.values for dtype in _NARROW_TO_WIDE if isinstance(dtype.values, Integers)
}
INTEGER_RANGES[ValueType.INTEGER] = INTEGER_RANGES[ValueType.INT64]
_KEEP_WHOLE = (
    operations.WRAPPING
    | operations.ROUNDING
    | operations.DIVISIONS
    | {"pow", "sum", "amax", "amin", "min", "max", "sign", "where", "concat", "expand_as", *operations.HALVES}
)
_CONSTANT_TYPES = {bool: ValueType.BOOL, int: ValueType.INTEGER, float: ValueType.FLOAT, str: ValueType.STRING}
_ATTR_TYPES = {AttrType.FLOAT: ValueType.FLOAT, AttrType.BOOL: ValueType.BOOL, AttrType.STRING: ValueType.STRING}


def value_type(dtype: DType) -> ValueType:
    return ValueType.FLOAT if dtype.is_float else ValueType(dtype.label)


def promote(types: Iterable[ValueType]) -> ValueType:
    """The type in which operands meet: float if any is, else the narrowest integer that holds every tensor's type."""
    strong = set(types) - {ValueType.INTEGER, ValueType.BOOL}
    if not strong:
        return ValueType.INTEGER
    if not strong <= INTEGER_RANGES.keys():
        return ValueType.STRING if ValueType.STRING in strong else ValueType.FLOAT
    low = min(INTEGER_RANGES[kind][0] for kind in strong)
    high = max(INTEGER_RANGES[kind][1] for kind in strong)
    return next(kind for kind, limits in INTEGER_RANGES.items() if limits[0] <= low and high <= limits[1])


def infer_types(nodes: Iterable[Node], spec: OpSpec, signature: Signature) -> dict[Node, ValueType]:
    """`nodes` come arguments first. A number used as a condition is true unless it is 0."""
    named = named_types(spec, signature)
    types: dict[Node, ValueType] = {}
    for node in nodes:
        types[node] = node_type(node, [types[arg] for arg in node.args], named)
    return types


def named_types(spec: OpSpec, signature: Signature) -> dict[CastTarget, ValueType]:
    """The type of each attr, each input, and whatever else a cast may name."""
    named: dict[CastTarget, ValueType] = {dtype: value_type(dtype) for dtype in DType}
    named |= {attr.name: _ATTR_TYPES.get(attr.type, ValueType.INTEGER) for attr in spec.attrs}
    named |= {port.name: value_type(dtype) for port, dtype in zip(spec.inputs, signature.inputs, strict=True)}
    named |= {AttrDtype(name): value_type(dtype) for name, dtype in signature.attrs}
    return named | {None: value_type(signature.main)}


def whole_nodes(graph: Graph, types: Mapping[Node, ValueType], signature: Signature) -> set[Node]:
    """The float terms that are also known exactly, where every step fits int64 and no exponent is negative.

    They are the powers and sums of integers on the way to an output that is no float, and what keeps those whole.
    That output, a comparison with another integer, and the test for 0 take the exact value.
    """
    outputs = zip(graph.outputs.values(), signature.outputs, strict=True)
    found: set[Node] = set()
    for node in reachable(node for node, dtype in outputs if not dtype.is_float):
        operands = {"where": node.args[1:], "expand_as": node.args[:1]}.get(node.op, node.args)
        is_whole = all(arg in found or types[arg] is not ValueType.FLOAT for arg in operands)
        if is_whole and node.op in _KEEP_WHOLE and types[node] is ValueType.FLOAT:
            found.add(node)
    return found


def node_type(node: Node, args: list[ValueType], named: Mapping[CastTarget, ValueType]) -> ValueType:
    op = node.op
    if op == "const":
        return _CONSTANT_TYPES[type(node.value)]
    if op in ("input", "attr", "round_io"):
        return named[node.value]
    if op == "max_of":
        return ValueType.FLOAT if named[node.value] is ValueType.FLOAT else ValueType.INTEGER
    if op == "entry":
        return named[node.value[0]]
    if op == "position":
        return ValueType.INT64
    if op in ("size", "expand_as"):
        return ValueType.INTEGER if op == "size" else args[0]
    if op in ("present", "has_dtype") or op in operations.COMPARISONS | operations.LOGICAL | operations.PREDICATES:
        return ValueType.BOOL
    if op in ("where", "concat", *operations.HALVES):
        arms = args[1:] if op == "where" else args
        return ValueType.BOOL if set(arms) == {ValueType.BOOL} else promote(arms)
    if op in ("amax", "amin") and args[0] in INTEGER_RANGES and args[0] is not ValueType.INTEGER:
        return args[0]
    if op in operations.ON_CONDITIONS and set(args) == {ValueType.BOOL}:
        return ValueType.BOOL
    if op in operations.DIVISIONS | operations.BIT_OPERATIONS:
        return promote(args)
    if op in operations.WRAPPING | operations.ROUNDING | giving(Result.SIGN) | {"min", "max"}:
        return promote(args)
    return ValueType.FLOAT
