"""Turns a formula's graph into typed values, for one combination of dtypes."""

import math
from dataclasses import dataclass
from functools import partial, reduce

from opgen.dtypes import DType
from opgen.identifiers import Identifiers
from opgen.language import operations
from opgen.language.axes import NO_AXES, Axes, listed
from opgen.language.graph import Graph, Node, reachable
from opgen.language.stable import stabilize
from opgen.language.types import INTEGER_RANGES, ValueType, infer_types, value_type, whole_nodes
from opgen.lower import bits, integers, quotients, stored, wholes
from opgen.lower.integers import Integer
from opgen.lower.ir import Builder, Kind, Value, select, to_float
from opgen.lower.maths import remainders
from opgen.lower.streams import Access, Role, Stream
from opgen.lower.sweeps import Fold
from opgen.lower.wholes import Whole
from opgen.lower.words import Words
from opgen.space.operator import Operator
from opgen.space.spreads import Over, Spreads
from opgen.spec.model import Attr, AttrType, ShapeRule, Signature

Term = Value | Integer | Whole
_ATTR_KINDS = {AttrType.FLOAT: Kind.FLOAT, AttrType.BOOL: Kind.BOOL, AttrType.STRING: Kind.STRING}
_CONST_KINDS = {float: Kind.FLOAT, bool: Kind.BOOL, str: Kind.STRING}
_AROUND_POSITIONS = (-1, operations.MAX_POSITIONS)
_REDUCTIONS = {"sum": "add", "mean": "add", "amax": "max", "amin": "min", "prod": "mul"}


@dataclass(frozen=True)
class PortStates:
    """Which optional inputs are absent, which `scalar_or_` inputs hold one element, and which outputs are left out.

    `case` is the index of the outputs' shapes among the operator's cases.
    """

    absent: frozenset[str] = frozenset()
    scalar: frozenset[str] = frozenset()
    unwanted: frozenset[str] = frozenset()
    case: int = 0


def translate(
    builder: Builder, operator: Operator, signature: Signature, states: PortStates
) -> tuple[list[Value], list[str]]:
    """One `store` per output array, and the stable rewrites that were applied."""
    graph, rewrites = stabilize(operator.graph, infer_types(operator.graph.nodes, operator.spec, signature))
    return _Translation(builder, operator, signature, states).stores(graph), rewrites


def case_conditions(builder: Builder, operator: Operator, states: PortStates) -> dict[Value, bool]:
    """The outcomes of the tests on attrs that give the outputs the shapes of `states.case`."""
    return _Translation(builder, operator, operator.spec.signatures[0], states).decided


def _as_float(term: Term) -> Value:
    if isinstance(term, Integer):
        return term.as_float
    if isinstance(term, Whole):
        return term.rounded
    return select(term, 1.0, 0.0) if term.kind is Kind.BOOL else term


def _as_integer(term: Term) -> Integer:
    assert not isinstance(term, Whole)
    return term if isinstance(term, Integer) else integers.from_condition(term)


def _as_whole(term: Term) -> Whole:
    return term if isinstance(term, Whole) else wholes.from_integer(_as_integer(term))


def _as_condition(term: Term) -> Value:
    if isinstance(term, Integer):
        return integers.compare("ne", term, term.constant(0))
    if isinstance(term, Whole):
        return wholes.compare("ne", term, wholes.from_integer(term.exact.constant(0)))
    return term if term.kind is Kind.BOOL else term.compare("ne", 0.0)


def _stored_as(term: Term, source: ValueType, dtype: DType) -> Term:
    """`term` as a tensor of `dtype` holds it, but for the rounding to a narrow float."""
    if dtype.is_float:
        return _as_float(term)
    if dtype is DType.BOOL:
        return _as_condition(term)
    limits = INTEGER_RANGES[value_type(dtype)]
    if isinstance(term, Whole):
        return wholes.stored(term, limits)
    if source is ValueType.FLOAT:
        return integers.from_float(_as_float(term), limits)
    return (integers.saturated if source is ValueType.INTEGER else integers.wrapped)(_as_integer(term), limits)


def _float_term(op: str, args: list[Value]) -> Value:
    first = args[0]
    if op == "isnan":
        return first.compare("ne", first)
    if op == "isinf":
        return abs(first).compare("eq", math.inf)
    if op == "signbit":
        return first.apply(op, kind=Kind.BOOL) if first.on_host else first.apply("reinterpret", kind=Kind.INT32) < 0
    if op == "sign":
        return select(first > 0, 1.0, select(first < 0, -1.0, first))
    if op == "trunc_divide":
        return (first / args[1]).apply("trunc")
    if op == "remainder":
        return remainders.remainder(*args)
    if op == "floor_divide":
        return remainders.floor_divide(*args)
    return first.apply(op, *args[1:])


def _attr_range(attr: Attr) -> integers.Range:
    low, high = INTEGER_RANGES[ValueType.INTEGER]
    if attr.choices:
        return min(map(int, attr.choices)), max(map(int, attr.choices))
    return (
        low if attr.minimum is None else math.floor(max(attr.minimum, low)),
        high if attr.maximum is None else math.ceil(min(attr.maximum, high)),
    )


class _Translation:
    """Each node becomes one term, or two if it spans both halves of a split."""

    def __init__(self, builder: Builder, operator: Operator, signature: Signature, states: PortStates) -> None:
        self._builder = builder
        self._operator = operator
        self._signature = signature
        self._states = states
        self._spreads = operator.spreads
        self._wholes: set[Node] = set()
        self._terms: dict[Node, list[Term]] = {}
        self._case = operator.cases[states.case]
        self._types = infer_types(reachable(self._case.conditions), operator.spec, signature)
        self.decided: dict[Value, bool] = {}
        tests = self._case.conditions.items()
        self.decided = {_as_condition(self._translate(test)[0]): outcome for test, outcome in tests}

    def stores(self, graph: Graph) -> list[Value]:
        builder = self._builder
        self._types = infer_types(graph.nodes, self._operator.spec, self._signature)
        self._spreads = Spreads(graph, self._operator.inputs, self._operator.split)
        self._wholes = whole_nodes(graph, self._types, self._signature)
        for number, statement in enumerate(graph.statements):
            builder.statement = number
            for name, target in statement.targets:
                for term in self._translate(target):
                    value = (
                        term.value if isinstance(term, Integer) else term.rounded if isinstance(term, Whole) else term
                    )
                    if isinstance(value, Value) and not value.is_const and name not in graph.outputs:
                        # The halves of a split would both have the name of their input.
                        if value.op == "load" and value.detail.stream.half is not None and target.op != "input":
                            builder.names[value] = name
                        builder.names.setdefault(value, name)
        builder.statement = None
        stores = []
        for port, dtype in zip(self._operator.spec.outputs, self._signature.outputs, strict=True):
            node, shape = graph.outputs[port.name], self._case.outputs[port.name]
            for half in () if port.name in self._states.unwanted else (0, 1) if shape.whole else (None,):
                term = _stored_as(self._terms[node][-(half or 0)], self._types[node], dtype)
                stream = Stream(port.name, Role.OUTPUT, dtype.moved_as, half=half, repeats=shape.reduced)
                stores.append(builder.make("store", *self._lanes(term, dtype), kind=Kind.FLOAT, detail=stream))
        return stores

    @staticmethod
    def _lanes(term: Term, dtype: DType) -> tuple[Value, ...]:
        if dtype.is_float:
            return (stored.float8_lane(_as_float(term), dtype) if dtype.is_float8 else _as_float(term),)
        if dtype.moved_as is not dtype:
            return (stored.integer_lane(_as_integer(term), dtype),)
        return _as_integer(term).words if dtype.has_two_words else (_as_integer(term).low,)

    def _translate(self, target: Node) -> list[Term]:
        """No terms for a value that no output depends on."""
        pending = [target] if target in self._types else []
        while pending:
            node = pending.pop()
            if missing := [arg for arg in node.args if arg not in self._terms]:
                pending += [node, *reversed(missing)]
            elif node not in self._terms:
                self._terms[node] = self._parts(node)
        return self._terms.get(target, [])

    def _parts(self, node: Node) -> list[Term]:
        args = [self._terms[arg] for arg in node.args]
        if node.op == "input":
            halves = (0, 1) if self._operator.inputs[node.value].whole else (None,)
            return [self._input(node.value, half) for half in halves]
        if node.op in operations.HALVES:
            return [args[0][-operations.HALVES.index(node.op)]]
        if node.op == "concat" and node in self._wholes:
            return [_as_whole(parts[0]) for parts in args]
        if node.op == "concat":
            return [self._in_type(parts[0], self._types[node]) for parts in args]
        if node.op == "expand_as":
            return args[0] * (1 + (self._spreads.of[node].whole and len(args[0]) == 1))
        if node.op == "size" and node not in self._spreads.on_host:
            one = self._builder.const(1, Kind.INT32)
            return [Integer(self._fold("add", one, self._spreads.over[node]), (1, operations.MAX_POSITIONS))]
        if node.op == "size":
            return [integers.on_host(self._count(node), (0, self._largest_size(node)))]
        if node.op == "position":
            return [self._position(node)]
        if node.op in _REDUCTIONS:
            return self._reduction(node, args[0])
        count = max(map(len, args), default=1)
        return [self._term(node, node.op, [parts[-half] for parts in args]) for half in range(count)]

    def _input(self, name: str, half: int | None) -> Term:
        index, port = next((i, port) for i, port in enumerate(self._operator.spec.inputs) if port.name == name)
        dtype = self._signature.inputs[index]
        if name in self._states.absent:
            op = "absent"
        elif port.shape is ShapeRule.SCALAR or name in self._states.scalar:
            op, half = "uniform", None
        else:
            op = "load"
        stream = Stream(name, Role.INPUT, dtype.moved_as, half=half, repeats=self._operator.inputs[name].constant)
        kind = Kind.FLOAT if stream.dtype.is_float else Kind.INT32
        low, high = (self._builder.make(op, kind=kind, detail=Access(stream, word)) for word in (0, 1))
        for word, word_name in ((low, name), (high, f"{name}_high")):
            self._builder.statements.pop(word, None)
            self._builder.names.setdefault(word, word_name)
        if stream.dtype is not dtype:
            return stored.from_lane(low, dtype)
        if dtype.is_float:
            return low
        if dtype is DType.BOOL:
            return low.compare("ne", 0)
        return Integer(Words(low, high) if dtype.has_two_words else low, INTEGER_RANGES[value_type(dtype)])

    def _largest_size(self, node: Node) -> int:
        """Tiling refuses more elements along the axes of a position."""
        is_numbered = not node.args and self._spreads.over[node].axes in self._operator.numbered_axes
        return operations.MAX_POSITIONS if is_numbered else INTEGER_RANGES[ValueType.INTEGER][1]

    def _position(self, node: Node) -> Integer:
        spec, counted = self._operator.spec, self._spreads.over[node].counted
        names = Identifiers(port.name for port in (*spec.inputs, *spec.outputs))
        name = {axes: names.name(axes, "position") for axes in (*self._operator.numbered_axes, counted)}[counted]
        stream = Stream(name, Role.INPUT, DType.INT32, repeats=~counted, counts=True)
        value = self._builder.make("load", kind=Kind.INT32, detail=Access(stream))
        self._builder.statements.pop(value, None)
        self._builder.names.setdefault(value, name)
        return Integer(value, (0, operations.MAX_POSITIONS - 1))

    @staticmethod
    def _in_type(term: Term, wanted: ValueType) -> Term:
        if wanted in INTEGER_RANGES:
            return integers.saturated(_as_integer(term), INTEGER_RANGES[wanted])
        return _as_float(term) if wanted is ValueType.FLOAT else term

    def _term(self, node: Node, op: str, args: list[Term]) -> Term:
        """`op` in the type of `node`."""
        result = self._types[node]
        if op in operations.LEAVES:
            return self._leaf(node)
        if op in operations.LOGICAL:
            first, *rest = map(_as_condition, args)
            return first.apply(op, *rest)
        if op in operations.BIT_OPERATIONS and result is ValueType.BOOL:
            return _as_condition(bits.elementwise(op, [_as_integer(arg) for arg in args], (0, 1)))
        if op in operations.BIT_OPERATIONS:
            return bits.elementwise(op, [_as_integer(arg) for arg in args], INTEGER_RANGES[result])
        if op in operations.DIVISIONS and result in INTEGER_RANGES:
            return quotients.divided(op, _as_integer(args[0]), _as_integer(args[1]), INTEGER_RANGES[result])
        if op in operations.COMPARISONS:
            return self._comparison(node, args)
        if op == "signbit" and isinstance(args[0], Integer):
            return integers.compare("lt", args[0], args[0].constant(0))
        if op in ("isnan", "isinf") and isinstance(args[0], Integer):
            return self._builder.const(False, Kind.BOOL)
        if op == "round_io":
            dtype = self._operator.spec.cast_dtype(node.value, self._signature)
            cast = _stored_as(args[0], self._types[node.args[0]], dtype)
            return stored.rounded(_as_float(cast), dtype) if dtype.is_float else cast
        if op == "where":
            condition = _as_condition(args[0])
            if condition in self.decided:
                condition = self._builder.const(self.decided[condition], Kind.BOOL)
            if node in self._wholes:
                return wholes.choose(condition, _as_whole(args[1]), _as_whole(args[2]))
            chosen, other = (self._in_type(arm, result) for arm in args[1:])
            if isinstance(chosen, Value) and isinstance(other, Value):
                return select(condition, chosen, other)
            return integers.choose(condition, _as_integer(chosen), _as_integer(other))
        if result in INTEGER_RANGES:
            return integers.elementwise(op, [_as_integer(arg) for arg in args], INTEGER_RANGES[result])
        rounded = _float_term(op, [_as_float(arg) for arg in args])
        return wholes.elementwise(op, [_as_whole(arg) for arg in args], rounded) if node in self._wholes else rounded

    def _reduction(self, node: Node, halves: list[Term]) -> list[Term]:
        """The halves of a whole are reduced apart, and joined if the split axis is among the reduced ones."""
        results = [self._folded(node, half, self._spreads.over[node]) for half in halves]
        if self._spreads.of[node.args[0]].whole:
            joined = self._term(node, _REDUCTIONS[node.op], [results[0], results[-1]])
            results = [self._term(node, "where", [self._covers_split(node), joined, each]) for each in results]
        if node.op == "mean":
            over, one = self._spreads.over[node], self._builder.const(1.0, Kind.FLOAT)
            # The last block may be short, so each counts its own elements.
            count = self._fold("add", one, over) if over.axes.op == "blocks" else to_float(self._count(node))
            results = [_as_float(each) / count for each in results]
        return [results[0], results[-1]] if self._spreads.of[node].whole else results[:1]

    def _covers_split(self, node: Node) -> Value:
        over = self._spreads.over[node]
        assert self._operator.split is not None
        split, counted = listed(self._operator.split), over.counted.between_runs
        if split <= counted or split <= ~counted:
            return self._builder.const(split <= counted, Kind.BOOL)
        return self._builder.make("overlap", kind=Kind.BOOL, detail=(counted, split))

    def _count(self, node: Node) -> Value:
        over = self._spreads.over[node]
        count = self._builder.make("size", kind=Kind.INT64, detail=over.counted)
        is_whole = node.args and self._spreads.of[node.args[0]].whole
        return select(self._covers_split(node), count * 2, count) if is_whole else count

    def _fold(self, op: str, value: Value, over: Over) -> Value:
        """A sweep takes short blocks apart from the others, so what goes across blocks first folds each."""
        crossed = (each for each in self._operator.blocks if over.axes & each.within_runs & ~each != NO_AXES)
        within = over.axes & reduce(Axes.__or__, crossed, NO_AXES)
        steps = (
            [over] if within <= over.skipped else [Over(within, over.skipped), Over(over.axes, over.skipped | within)]
        )
        for step in steps:
            value = value if step.axes <= step.skipped else value.apply("reduce", detail=Fold(op, step))
        return value

    def _folded(self, node: Node, term: Term, over: Over) -> Term:
        fold = partial(self._fold, over=over)
        op, result = _REDUCTIONS[node.op], self._types[node]
        if result in INTEGER_RANGES:
            return integers.row_extreme(op, _as_integer(term), INTEGER_RANGES[result], fold)
        if op != "add" and self._types[node.args[0]] is ValueType.BOOL:
            # Of no conditions, none holds and all do.
            rounded = fold(op, _as_float(term)).apply(op, float(op == "min"))
            return _as_whole(rounded > 0) if node in self._wholes else rounded
        rounded = fold(op, _as_float(term))
        return wholes.over_row(op, _as_whole(term), rounded, fold) if node in self._wholes else rounded

    def _leaf(self, node: Node) -> Term:
        builder = self._builder
        if node.op == "present":
            return builder.const(node.value not in self._states.absent, Kind.BOOL)
        if node.op == "has_dtype":
            name, dtype = node.value
            return builder.const(self._operator.spec.cast_dtype(name, self._signature) is dtype, Kind.BOOL)
        if node.op in ("const", "max_of"):
            spec = self._operator.spec
            number = node.value if node.op == "const" else spec.cast_dtype(node.value, self._signature).values.most
            value = builder.const(number, _CONST_KINDS.get(type(number), Kind.INT64))
            return integers.on_host(value) if value.kind is Kind.INT64 else value
        name, *index = node.value if node.op == "entry" else (node.value,)
        attr = next(attr for attr in self._operator.spec.attrs if attr.name == name)
        value = builder.make(node.op, kind=_ATTR_KINDS.get(attr.type, Kind.INT64), detail=node.value)
        builder.names[value] = name + "".join(map(str, index))
        return integers.on_host(value, _attr_range(attr)) if value.kind is Kind.INT64 else value

    def _comparison(self, node: Node, args: list[Term]) -> Value:
        types = {self._types[arg] for arg in node.args if arg not in self._wholes}
        if types & {ValueType.FLOAT, ValueType.STRING}:
            return _as_float(args[0]).compare(node.op, _as_float(args[1]))
        if self._wholes.intersection(node.args):
            return wholes.compare(node.op, _as_whole(args[0]), _as_whole(args[1]))
        sides = [_as_integer(arg) for arg in args]
        if any(arg.op == "position" for arg in node.args):
            # An int64 index becomes one word for each row, and not two for each element.
            sides = [side if side.is_narrow else integers.saturated(side, _AROUND_POSITIONS) for side in sides]
        return integers.compare(node.op, *sides)
