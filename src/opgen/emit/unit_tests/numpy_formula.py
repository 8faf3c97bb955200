"""A formula as NumPy statements, for one combination of dtypes.

Every number that is not a literal is an array of at least one dimension and of the term's exact type. That leaves
NumPy nothing to promote, so versions 1 and 2 give the same results.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import IntEnum

from opgen.emit.expectation import stable_form
from opgen.emit.unit_tests.numpy_shapes import ShapeText
from opgen.emit.unit_tests.python_text import INDENT, WIDTH, Group, Names, Text, call, lay_out, literal, prefixed
from opgen.language import operations
from opgen.language.axes import listed
from opgen.language.binary_functions import BINARY_FUNCTIONS
from opgen.language.functions import FUNCTIONS
from opgen.language.graph import Node
from opgen.language.types import INTEGER_RANGES, ValueType, infer_types, promote, value_type, whole_nodes
from opgen.space.operator import Operator
from opgen.spec.model import AttrType, CastTarget, Signature


class _Binding(IntEnum):
    COMPARISON = 0
    OR = 1
    AND = 2
    SUM = 3
    PRODUCT = 4
    SIGN = 5
    ATOM = 6


# The symbol, how tightly it binds, and the function that stands in where long names need several lines.
_INFIX = {
    "add": ("+", _Binding.SUM, "add"),
    "sub": ("-", _Binding.SUM, "subtract"),
    "mul": ("*", _Binding.PRODUCT, "multiply"),
    "div": ("/", _Binding.PRODUCT, "divide"),
    "and": ("&", _Binding.AND, "logical_and"),
    "or": ("|", _Binding.OR, "logical_or"),
    "lt": ("<", _Binding.COMPARISON, "less"),
    "le": ("<=", _Binding.COMPARISON, "less_equal"),
    "gt": (">", _Binding.COMPARISON, "greater"),
    "ge": (">=", _Binding.COMPARISON, "greater_equal"),
    "eq": ("==", _Binding.COMPARISON, "equal"),
    "ne": ("!=", _Binding.COMPARISON, "not_equal"),
}
_MIRRORED = {"lt": "gt", "le": "ge", "gt": "lt", "ge": "le", "eq": "eq", "ne": "ne"}
_FUNCTIONS = {
    **{name: name if row.ulps else row.numpy for name, row in FUNCTIONS.items()},
    **{name: f"np.{row.reference.__name__}" for name, row in BINARY_FUNCTIONS.items()},
    "trunc_divide": "trunc_divide",
    "min": "np.minimum",
    "max": "np.maximum",
    "not": "np.logical_not",
    "neg": "np.negative",
    "pow": "power",
    "sum": "row_sum",
    "mean": "row_mean",
    "prod": "row_product",
    "amax": "row_max",
    "amin": "row_min",
}
_LONGEST_TEMPORARY = "part_999"


@dataclass(frozen=True)
class Parameters:
    """What the golden function calls each input and attr, whether an optional input is present, and each dtype."""

    values: Mapping[str, str]
    present: Mapping[str, str]
    dtypes: Mapping[CastTarget, str]
    names: Names
    shapes: ShapeText


@dataclass(frozen=True)
class _Term:
    """`constant` is the value of a literal, and None for anything else."""

    text: Text
    kind: ValueType
    binding: _Binding = _Binding.ATOM
    constant: object = None
    is_whole: bool = False
    """A float that is held in a long double, where every int64 is exact."""

    def within(self, binding: int) -> str:
        return str(self.text) if self.binding >= binding else f"({self.text})"


def formula_body(operator: Operator, signature: Signature, parameters: Parameters) -> str:
    """The statements of a function that returns the outputs. They may read `dtype` and the shapes too."""
    return _Writer(operator, signature, parameters).write()


def _dtype(kind: ValueType) -> str:
    return "np.int64" if kind is ValueType.INTEGER else f"np.{kind}"


def _constant(value: object, kind: ValueType) -> _Term:
    text = str(literal(value))
    return _Term(text, kind, _Binding.SIGN if text.startswith("-") else _Binding.ATOM, value)


def _is_exact_in(value: object, kind: ValueType) -> bool:
    """Whether NumPy takes this literal in the type `kind` when it meets an array of that type."""
    if isinstance(value, int):
        # NumPy 1 widens float32 to float64 for an integer of more than 16 bits.
        low, high = INTEGER_RANGES.get(kind, INTEGER_RANGES[ValueType.INT16])
        return low <= value <= high
    return kind is ValueType.FLOAT


def _converted(term: _Term, kind: ValueType, wraps: bool = False, may_stay_literal: bool = False) -> _Term:
    """An integer tensor wraps to another integer type. Other values saturate, unless the operation `wraps`."""
    is_literal = term.constant is not None
    if term.is_whole and kind is ValueType.FLOAT:
        return _Term(call("to_float", term.text), kind)
    if kind is ValueType.STRING or (term.kind is kind and (kind is ValueType.BOOL or not is_literal)):
        return term
    if kind is ValueType.BOOL:
        return _constant(bool(term.constant), kind) if is_literal else _Term(call("cast", term.text, "bool"), kind)
    if is_literal and may_stay_literal and _is_exact_in(term.constant, kind):
        return term
    if kind is ValueType.FLOAT:
        return _Term(call("to_float", term.text), kind)
    fits = term.kind is not ValueType.FLOAT and (wraps or term.kind is not ValueType.INTEGER or term.kind is kind)
    return _Term(call("cast" if fits else "saturate", term.text, _dtype(kind)), kind)


def _whole(term: _Term) -> _Term:
    return term if term.is_whole else _Term(call("whole", term.text), ValueType.FLOAT, is_whole=True)


def _together(terms: list[_Term], kind: ValueType, wraps: bool = False) -> list[_Term]:
    """The operands in one type, which at least one of them has to give to the literals."""
    all_literals = all(term.constant is not None for term in terms)
    return [_converted(term, kind, wraps, not (all_literals and index == 0)) for index, term in enumerate(terms)]


def _infix(op: str, left: _Term, right: _Term, kind: ValueType) -> _Term:
    if op in _MIRRORED and left.constant is not None:
        op, left, right = _MIRRORED[op], right, left
    symbol, binding, _ = _INFIX[op]
    # Python would chain two comparisons.
    least = _Binding.SUM if binding is _Binding.COMPARISON else binding
    return _Term(f"{left.within(least)} {symbol} {right.within(max(least, binding + 1))}", kind, binding)


class _Writer:
    def __init__(self, operator: Operator, signature: Signature, parameters: Parameters) -> None:
        spec = operator.spec
        self.operator, self.signature, self.parameters = operator, signature, parameters
        stable = stable_form(operator, signature)
        self.graph, self.spreads = stable.graph, stable.spreads
        self.types = infer_types(self.graph.nodes, spec, signature)
        self.wholes = whole_nodes(self.graph, self.types, signature)
        self.names = parameters.names.copy()
        self.terms: dict[Node, _Term] = {}
        self.lines: list[str] = []

    def write(self) -> str:
        named = {node: name for each in reversed(self.graph.statements) for name, node in each.targets}
        needed = set(self.graph.outputs.values())
        for node in reversed(self.graph.nodes):
            needed.update(operations.operands_of(node.op, node.args) if node in needed else ())
        uses = Counter(arg for node in needed for arg in operations.operands_of(node.op, node.args))
        for node in (node for node in self.graph.nodes if node in needed):
            if node.op in operations.LEAVES or node.op in operations.COUNTS:
                self.terms[node] = self.leaf(node)
            elif node.op == "expand_as":
                self.terms[node] = self.terms[node.args[0]]
            elif node in named or uses[node] > 1:
                name = self.names.claim(named.get(node, "part"))
                self.terms[node] = self.assign(name, self.fitted(node, name))
            else:
                self.terms[node] = self.fitted(node, _LONGEST_TEMPORARY)
        ports = zip(self.operator.spec.outputs, self.signature.outputs, strict=True)
        results = [_converted(self.terms[self.graph.outputs[port.name]], value_type(dtype)) for port, dtype in ports]
        return "\n".join([*self.lines, return_statement([term.text for term in results])])

    def assign(self, name: str, term: _Term) -> _Term:
        self.lines.append(lay_out(prefixed(f"{name} = ", term.text), 1))
        return _Term(name, term.kind, is_whole=term.is_whole)

    def leaf(self, node: Node) -> _Term:
        kind = self.types[node]
        if node.op == "const":
            return _constant(node.value, kind)
        if node.op == "present":
            return _Term(self.parameters.present[node.value], kind)
        if node.op == "has_dtype":
            return _Term(" == ".join(map(self.parameters.dtypes.__getitem__, node.value)), kind, _Binding.COMPARISON)
        if node.op == "max_of":
            return _Term(call("largest", self.parameters.dtypes[node.value]), kind)
        if node.op in operations.COUNTS:
            return _Term(self.counted(node), kind)
        if node.op == "entry":
            entry = f"{self.parameters.values[node.value[0]]}[{node.value[1]}]"
            return _Term(call("cast", entry, "np.float32" if kind is ValueType.FLOAT else _dtype(kind)), kind)
        name = self.parameters.values[node.value]
        if node.op == "input" or kind in (ValueType.BOOL, ValueType.STRING):
            return _Term(name, kind)
        array = _Term(call("to_float", name) if kind is ValueType.FLOAT else call("cast", name, _dtype(kind)), kind)
        is_axis = any(attr.name == node.value and attr.type is AttrType.AXIS for attr in self.operator.spec.attrs)
        return array if is_axis else self.assign(name, array)

    def counted(self, node: Node) -> Text:
        shapes, (shape, axes), over = self.parameters.shapes, self.covered(node), self.spreads.over[node].axes
        if not over.runs:
            return call("count", shape, axes) if node.op == "size" else shapes.opened(call("numbered", shape, axes))
        if node.op == "position":
            return shapes.opened(
                call("in_each_run", call("numbered", shape, shapes.axes(over.within_runs)), shapes.cut(over))
            )
        if over.op == "groups":
            return call("count_in_group", shape, shapes.cut(over))
        return call("cast", self.folded(node, "row_sum", "1"), "np.int64")

    def folded(self, node: Node, function: str, operand: Text, *options: Text) -> Text:
        shapes, (shape, axes), over = self.parameters.shapes, self.covered(node), self.spreads.over[node].axes
        whole = any(self.spreads.of[arg].whole for arg in node.args)
        arguments = [shapes.closed(operand, shape, whole), axes]
        if over.runs:
            return shapes.opened(call("per_run", function, *arguments, shapes.cut(over, whole), *options), whole)
        return shapes.opened(call(function, *arguments, *options), whole)

    def moved(self, node: Node, operands: list[Text]) -> Text:
        shapes, constant = self.parameters.shapes, self.spreads.of[node].constant & ~listed(node.value)
        joins = node.op == "concat"
        shape = shapes.shape(not joins, constant)
        operands = [shapes.closed(each, shape, not joins) for each in operands] if self.operator.runs else operands
        return shapes.opened(call(node.op, *operands, shapes.axis(node.value), shape, *shapes.interleaving()), joins)

    def covered(self, node: Node) -> tuple[str, str]:
        """The shape that a reduction's or a size's operand counts as having, and the axes to fold."""
        shapes, over = self.parameters.shapes, self.spreads.over[node]
        is_whole = node.op != "position" and any(self.spreads.of[arg].whole for arg in node.args)
        return shapes.shape(is_whole, over.skipped), shapes.axes(over.axes)

    def fitted(self, node: Node, name: str) -> _Term:
        """The node's term, with as many operands moved to lines of their own as its line needs."""
        args = [self.terms[arg] for arg in node.args]
        while len(f"{INDENT}{name} = {(term := self.operation(node, args)).text}") > WIDTH:
            inline = [arg for arg in args if arg.constant is None and not str(arg.text).isidentifier()]
            if not inline:
                return self.operation(node, args, as_call=True)
            longest = max(inline, key=lambda arg: len(str(arg.text)))
            args[args.index(longest)] = self.assign(self.names.claim("part"), longest)
        return term

    def operation(self, node: Node, args: list[_Term], as_call: bool = False) -> _Term:
        return replace(self.applied(node, args, as_call), is_whole=node in self.wholes)

    def applied(self, node: Node, args: list[_Term], as_call: bool) -> _Term:
        op, kind = node.op, self.types[node]
        if op == "round_io":
            if kind is ValueType.FLOAT:
                return _Term(call("round_io", args[0].text, self.parameters.dtypes[node.value]), kind)
            return _converted(args[0], kind)
        if op in operations.DIVISIONS | operations.BIT_OPERATIONS and kind in INTEGER_RANGES:
            wide = _together(args, ValueType.INTEGER)
            result = _Term(call(_FUNCTIONS.get(op, f"np.{op}"), *(arg.text for arg in wide)), ValueType.INTEGER)
            return _converted(result, kind, wraps=True)
        is_condition = args[0].kind is ValueType.BOOL
        args = self.whole_operands(node, args) or self.operands(op, kind, args)
        if op in operations.ROUNDING and kind is not ValueType.FLOAT:
            return args[0]
        if op == "div" and node.args[1].op not in operations.LEAVES:
            # As a call, so that the kernel test can try both signs of a divisor that comes out as zero.
            return _Term(call("divide", *(arg.text for arg in args)), kind)
        as_call = as_call or _looks_like_a_slip(op, args)
        if op in _INFIX and not (as_call and args[0].kind is not ValueType.STRING):
            return _infix(op, args[0], args[1], kind)
        if op == "neg" and not as_call:
            return _Term(f"-{args[0].within(_Binding.ATOM)}", kind, _Binding.SIGN)
        texts = [arg.text for arg in args]
        if op in operations.REDUCTIONS:
            options = [f"initial={int(op == 'amin')}"] * (op in ("amax", "amin") and is_condition)
            function = "exact_" * (op == "sum" and node in self.wholes) + _FUNCTIONS[op]
            return _Term(self.folded(node, function, texts[0], *options), kind)
        if op in operations.CUTS:
            return _Term(self.moved(node, texts), kind)
        if op == "where" and node.args[0] in self.spreads.on_host and len(self.operator.cases) > 1:
            # Each arm keeps its own shape.
            arms = (arm if arm.is_whole else _converted(arm, kind) for arm in args[1:])
            return _Term(call("choose", texts[0], *(arm.text for arm in arms)), kind)
        if op in operations.DIVISIONS and node in self.wholes:
            return _Term(call("exact_division", call(_FUNCTIONS[op], *texts), texts[1]), kind)
        if op == "pow" and node in self.wholes:
            return _Term(call(f"exact_{_FUNCTIONS[op]}", *texts), kind)
        return _Term(call(f"np.{_INFIX[op][2]}" if op in _INFIX else _FUNCTIONS.get(op, f"np.{op}"), *texts), kind)

    def whole_operands(self, node: Node, args: list[_Term]) -> list[_Term] | None:
        floats = [arg for arg in args if arg.kind is ValueType.FLOAT]
        is_exact_test = node.op in operations.COMPARISONS and floats and all(arg.is_whole for arg in floats)
        if not (node in self.wholes or is_exact_test):
            return None
        first = _converted(args[0], ValueType.BOOL) if node.op == "where" else _whole(args[0])
        return [first, *map(_whole, args[1:])]

    def operands(self, op: str, result: ValueType, args: list[_Term]) -> list[_Term]:
        if op in operations.FLOAT_FUNCTIONS or op == "pow":
            return args  # The golden file's functions convert their own operands.
        if op == "where":
            return [_converted(args[0], ValueType.BOOL), *_together(args[1:], result)]
        if op == "concat":
            return [_converted(arg, result) for arg in args]
        if op in operations.PREDICATES:
            return _together(args, ValueType.FLOAT)
        if op in operations.COMPARISONS:
            args = [_as_number(arg) for arg in args]
            return _together(args, ValueType.FLOAT) if promote(arg.kind for arg in args) is ValueType.FLOAT else args
        return _together(args, result, wraps=op in operations.WRAPPING)


def _looks_like_a_slip(op: str, args: list[_Term]) -> bool:
    """Linters object to `x != x`, `x == np.nan` and `-(-x)`, but not to the same as a call."""
    if op in _MIRRORED:
        return args[0] == args[1] or any(arg.text == "np.nan" for arg in args)
    return op == "neg" and args[0].binding is _Binding.SIGN


def _as_number(term: _Term) -> _Term:
    """The linter objects to `== True`."""
    return replace(term, text=str(int(term.constant))) if isinstance(term.constant, bool) else term


def return_statement(results: list[Text]) -> str:
    if len(results) == 1:
        return lay_out(prefixed("return ", results[0]), 1)
    line = f"{INDENT}return {', '.join(map(str, results))}"
    return line if len(line) <= WIDTH else lay_out(Group("return (", tuple(results)), 1)
