"""Builds graph nodes from the expressions of a formula."""

import ast
from collections.abc import Sequence
from functools import reduce

from opgen.dtypes import DType
from opgen.errors import InputError, Position, Problem, suggest
from opgen.language import idioms, operations, spellings
from opgen.language.axes import Axes, listed
from opgen.language.axis_terms import AxesReader
from opgen.language.calls import Call, resolve_call
from opgen.language.casts import DTypeReader
from opgen.language.definitions import DEFINITIONS, TANH_GELU, Definition, local_name
from opgen.language.graph import Node, NodeTable, RowIndex, reachable
from opgen.language.syntax import Source, dotted_name
from opgen.language.torch_functions import REDUCTION_CHOICES, SOFT_CROSS_ENTROPY, TORCH_FUNCTIONS
from opgen.language.types import ValueType, infer_types, named_types, node_type
from opgen.spec.limits import MAX_LIST_LENGTH
from opgen.spec.model import AttrType, Axis, CastTarget, OpSpec, ShapeRule

MAX_NESTING = 100
"""Levels of nesting in a formula."""

_ARITHMETIC = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "div", ast.Pow: "pow"}
_ARITHMETIC |= {ast.FloorDiv: "floor_divide", ast.Mod: "remainder"}
_BITWISE = {ast.BitAnd: "bitwise_and", ast.BitOr: "bitwise_or", ast.BitXor: "bitwise_xor"}
_BITWISE |= {ast.LShift: "left_shift", ast.RShift: "right_shift"}
_COMPARISONS = {ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge", ast.Eq: "eq", ast.NotEq: "ne"}
_CONDITIONS = operations.COMPARISONS | operations.LOGICAL | operations.PREDICATES | {"present", "has_dtype"}
_UNKNOWN = "unknown"


class TermBuilder:
    """Holds the names assigned so far. A mistake goes to `problems` and building goes on, so that all are found."""

    def __init__(self, spec: OpSpec, source: Source) -> None:
        self.names: dict[str, Node] = {}
        self.positions: dict[Node, Position] = {}
        self.indices: list[RowIndex] = []
        self.problems: list[Problem] = []
        self.table = NodeTable()
        self.axes = AxesReader(spec, source, self._known_term, self.plain, self.names)
        self.dtypes = DTypeReader(spec, source, self._input_name, self.make)
        self.interleaved: Node | None = None
        self._is_cut = False
        self._spec = spec
        self._source = source
        self._inputs = {port.name: port for port in spec.inputs}
        self._attrs = {attr.name: attr for attr in spec.attrs}
        self._conditions: set[Node] = set()
        self._depth = 0
        self._definitions = 0
        self._floats: set[Node] = set()
        self._types: dict[Node, ValueType] = {}
        typings = [named_types(spec, signature) for signature in spec.signatures]
        # What is a float even with every name at its least floating type is a float in every call.
        self._least_types = {
            name: max((typing[name] for typing in typings), key=lambda kind: kind is not ValueType.FLOAT)
            for name in typings[0]
        }

    def plain(self, expression: ast.expr) -> ast.expr:
        return idioms.plain_form(expression, self._source, self._is_name)

    def term(self, expression: ast.expr) -> Node:
        self._depth += 1
        try:
            if self._depth > MAX_NESTING:
                raise self._error(expression, f"terms nest more than {MAX_NESTING} deep", "name some of them")
            return self._build(self.plain(expression))
        except InputError as error:
            return self.failed(error)
        finally:
            self._depth -= 1

    def terms(self, expression: ast.expr) -> list[Node]:
        """The values on the right of `a, b = ...`."""
        if isinstance(expression, ast.Tuple | ast.List):
            return [self.term(element) for element in expression.elts]
        if idioms.extreme_along_axis(expression) and self._resolve_reduces(expression):
            return [self.term(expression), self.term(idioms.indices_of(expression))]
        if isinstance(expression, ast.Call) and (call := self._resolve(expression)).function == "split":
            whole, axis = (argument for argument in call.arguments[:2] if argument)
            self._note_interleaving(expression, call.arguments[2])
            return self._halves(expression, self.term(whole), self.axes.axis(axis), call.size)
        raise self._error(expression, "this is one value", "only split(x, axis) gives two")

    def failed(self, error: InputError) -> Node:
        self.problems += error.problems
        return self.table.make(_UNKNOWN)

    def make(self, at: ast.expr | ast.stmt, op: str, *args: Node, value: object = None) -> Node:
        node = self.table.make(op, *args, value=value)
        if node not in self.positions:
            self.positions[node] = self._source.position(at)
            if self._is_condition(node):
                self._conditions.add(node)
            kinds = [self._types.get(arg, ValueType.INTEGER) for arg in args]
            self._types[node] = node_type(node, kinds, self._least_types)
            if self._types[node] is ValueType.FLOAT:
                self._floats.add(node)
        return node

    def binary(self, at: ast.expr | ast.stmt, operator: ast.operator, left: Node, right: Node) -> Node:
        if isinstance(operator, ast.BitXor) and self._is_meant_as_power(left, right):
            message = "'^' is not an operator on floats"
            self.problems.append(Problem(message, self._source.caret(at), "write a power as '**'"))
            return self.make(at, "pow", left, right)
        if type(operator) in _BITWISE:
            return self._bitwise(at, _BITWISE[type(operator)], left, right)
        if isinstance(operator, ast.FloorDiv) and left.op == "size":
            return self.make(at, "floor", self.make(at, "div", left, right))
        if type(operator) not in _ARITHMETIC:
            raise self._error(at, "this operator is not supported", "keep a matrix product outside the operator")
        return self.make(at, _ARITHMETIC[type(operator)], left, right)

    def _is_meant_as_power(self, left: Node, right: Node) -> bool:
        if self._floats.isdisjoint((left, right)):
            return left.op == _UNKNOWN and right.op == "const"
        types = infer_types(reachable([left, right]), self._spec, self._spec.signatures[0])
        return ValueType.FLOAT in (types[left], types[right])

    def _is_name(self, name: str) -> bool:
        return name in self.names or name in self._inputs or name in self._attrs

    def _input_name(self, at: ast.expr) -> str | None:
        name = dotted_name(at).removeprefix("" if self._is_name("self") else "self.")
        return name if name in self._inputs else None

    def _known_term(self, expression: ast.expr) -> Node | None:
        return node if (node := self.term(expression)).op != _UNKNOWN else None

    def _error(self, at: ast.expr | ast.stmt, message: str, fix: str) -> InputError:
        return InputError(message, self._source.position(at), fix)

    def _build(self, expression: ast.expr) -> Node:
        match expression:
            case ast.Constant() if expression.lineno in self._source.broken_lines:
                return self.table.make(_UNKNOWN)
            case ast.Constant(value=bool() | int() | float() as number):
                return self._number(expression, number)
            case ast.Constant(value=str()):
                raise self._error(expression, "a string is not a number", "compare it with a string attr, by == or !=")
            case ast.Name():
                return self._name(expression)
            case ast.Attribute(value=module, attr=name) if dotted_name(module) in spellings.MODULES:
                if name not in spellings.MODULE_CONSTANTS:
                    fix = f"write its value, or use one of: {', '.join(spellings.MODULE_CONSTANTS)}"
                    raise self._error(expression, f"unknown constant '{name}'", fix)
                return self._number(expression, spellings.MODULE_CONSTANTS[name])
            case ast.Attribute(value=ast.Call(func=function, args=[dtype])) if dotted_name(function).endswith(".finfo"):
                return self.dtypes.limit(expression, self.dtypes.dtype(dtype))
            case ast.Subscript(value=ast.Call() as pair, slice=ast.Constant(value=0 | 1 as index)):
                return self.terms(pair)[index == 1]
            case ast.Subscript(slice=ast.Tuple() | ast.Slice()):
                return self._sliced(expression)
            case ast.Subscript(value=ast.Name(id=name)) if name in self._attrs and name not in self.names:
                return self._entry(expression, name)
            case ast.UnaryOp():
                return self._unary(expression)
            case ast.BinOp():
                return self._chain(expression)
            case ast.BoolOp(op=operator, values=values):
                op = "and" if isinstance(operator, ast.And) else "or"
                return reduce(lambda left, right: self.make(expression, op, left, right), map(self.term, values))
            case ast.Compare():
                return self._comparison(expression)
            case ast.IfExp(test=condition, body=chosen, orelse=other):
                if (outcome := self._decided(condition)) is not None:
                    return self.term(chosen if outcome else other)
                arm = self.term(chosen)
                return self.make(expression, "where", self.term(condition), arm, self.term(other))
            case ast.Call(func=ast.Name(id="float"), args=[ast.Constant(value="inf" | "-inf" | "nan" as text)]):
                return self._number(expression, float(text))
            case ast.Call(func=ast.Name(id="float"), args=[value], keywords=[]):
                return self._cast(expression, self.term(value), DType.FLOAT32)
            case ast.Call() if cast := self.dtypes.cast(expression):
                return self._cast(expression, self.term(cast[0]), cast[1])
            case ast.Call():
                return self._call(expression, self._resolve(expression))
        kind = type(expression).__name__.lower()
        raise self._error(expression, f"a formula cannot hold this ({kind})", "use numbers, names, operators and calls")

    def _number(self, at: ast.expr, number: float) -> Node:
        if isinstance(number, int) and not -(2**63) <= number < 2**63:
            raise self._error(at, "this integer does not fit in 64 bits", "write it as a float, such as 1e20")
        return self.make(at, "const", value=number)

    def _name(self, at: ast.Name) -> Node:
        name = at.id
        if name in self.names:
            return self.names[name]
        if name in self._inputs:
            return self.make(at, "input", value=name)
        if name in self._attrs and name not in self.dtypes.named:
            if self._attrs[name].type is AttrType.STRING:
                raise self._error(at, f"'{name}' is a string", f"compare it, as in {name} == 'text'")
            if self._attrs[name].type is AttrType.SHAPE:
                raise self._error(at, f"'{name}' is a shape", f"name its axes, as in mean(v, axes({name}))")
            if self.axes.is_axes(at):
                raise self._error(at, f"'{name}' is an axis", "pass it to sum, mean, amax, amin, size, split or concat")
            if self._attrs[name].is_list:
                raise self._error(at, f"'{name}' is a list", f"read one entry, as in {name}[0]")
            return self.make(at, "attr", value=name)
        if name in spellings.CONSTANTS:
            return self._number(at, spellings.CONSTANTS[name])
        if any(port.name == name for port in self._spec.outputs):
            raise self._error(
                at, f"output '{name}' is read before it is assigned", "to update it, list it as an input too"
            )
        if name in self.dtypes.named:
            raise self._error(at, f"'{name}' is a dtype", f"write v.to({name}), or {name} == torch.int8")
        known = [*self.names, *self._inputs, *self._attrs, *spellings.CONSTANTS]
        raise self._error(at, f"unknown name '{name}'", suggest(name, known))

    def _cast(self, at: ast.expr, operand: Node, target: CastTarget) -> Node:
        if target is None and not self._spec.shows_main_dtype:
            message = "no required input has the main dtype, so a call does not say which one round_io rounds to"
            raise self._error(at, message, "remove one input's own 'dtypes', or list one main dtype")
        if self.dtypes.varies_in_kernel(target):
            return self.dtypes.for_each(at, target, lambda dtype: self._cast(at, operand, dtype))
        if isinstance(target, DType) and not all(map(target.is_on, self._spec.families)):
            chips = " and ".join(str(soc) for soc in self._spec.socs if not target.is_on(soc.family))
            message = f"{target} cannot be used on {chips}: only ascend950 has 8-bit floats"
            raise self._error(at, message, "write 'socs: [ascend950]'")
        if target is DType.FLOAT32:
            return operand if operand in self._floats else self.make(at, "mul", operand, self._number(at, 1.0))
        if target is DType.BOOL:
            return operand if operand in self._conditions else self.make(at, "ne", operand, self._number(at, 0))
        return self.make(at, "round_io", operand, value=target)

    def _note_interleaving(self, at: ast.expr, written: ast.expr | None) -> None:
        test = self._known_term(written) if written else None
        if written and not test:
            return
        if written and test:
            is_flag = test in self._conditions or (test.op == "const" and isinstance(test.value, bool))
            if not is_flag or any(term.op not in operations.SIMPLE_TESTS for term in reachable([test])):
                fix = "write True, a bool attr, or a comparison of an attr such as mode == 'interleaved'"
                raise self._error(written, "interleaved takes a condition on attrs", fix)
            test = None if test.op == "const" and not test.value else test
        if self._is_cut and test is not self.interleaved:
            message = "a formula splits and joins in one way, and an earlier term differs in 'interleaved'"
            raise self._error(at, message, "give each split and concat the same interleaved=")
        self._is_cut, self.interleaved = True, test

    def _halves(self, at: ast.expr, whole: Node, axis: Axis, size: ast.expr | None) -> list[Node]:
        if size:
            length = self.make(at, "size", whole, value=listed(axis))
            half = self.binary(at, ast.FloorDiv(), length, self._number(at, 2))
            if self._known_term(size) not in (half, None):
                raise self._error(at, "only a split into two halves is supported", "write a, b = x.chunk(2, dim)")
        return [self.make(at, half, whole, value=axis) for half in operations.HALVES]

    def _sliced(self, at: ast.Subscript) -> Node:
        if not (cut := idioms.sliced_axis(at.slice)):
            raise self._error(at, "a formula can slice only halves", "write a, b = x.chunk(2, dim)")
        axis, is_second, size = cut
        self._note_interleaving(at, None if size else ast.copy_location(ast.Constant(True), at))
        return self._halves(at, self.term(at.value), axis, size)[is_second]

    def _entry(self, at: ast.Subscript, name: str) -> Node:
        if self.axes.is_axes(at.value) or not self._attrs[name].is_list:
            raise self._error(at, f"'{name}' is not a list of numbers or bools", "remove the index")
        match at.slice:
            case ast.Constant(value=int() as index) if index < MAX_LIST_LENGTH:
                default = self._attrs[name].default
                if isinstance(default, tuple) and index >= len(default):
                    raise self._error(at, f"the default of '{name}' has no entry {index}", "make the default longer")
                return self.make(at, "entry", value=(name, int(index)))
        raise self._error(at.slice, "this is not an index", f"write an integer from 0 to {MAX_LIST_LENGTH - 1}")

    def _unary(self, at: ast.UnaryOp) -> Node:
        match at:
            case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int() | float() as number)):
                return self._number(at, -number)
            case ast.UnaryOp(op=ast.USub()):
                return self.make(at, "neg", self.term(at.operand))
            case ast.UnaryOp(op=ast.Not()):
                return self.make(at, "not", self.term(at.operand))
            case ast.UnaryOp(op=ast.Invert()):
                return self._bitwise(at, "bitwise_not", self.term(at.operand))
        return self.term(at.operand)

    def _chain(self, last: ast.BinOp) -> Node:
        """Walks `a + b + c + ...` in a loop, so that a long sum does not count as nesting."""
        steps = [last]
        while isinstance(steps[-1].left, ast.BinOp):
            steps.append(steps[-1].left)
        total = self.term(steps[-1].left)
        for step in reversed(steps):
            total = self.binary(step, step.op, total, self.term(step.right))
        return total

    def _bitwise(self, at: ast.expr | ast.stmt, op: str, *args: Node) -> Node:
        is_logical = all(arg in self._conditions for arg in args)
        return self.make(at, operations.ON_CONDITIONS.get(op, op) if is_logical else op, *args)

    def _is_condition(self, node: Node) -> bool:
        if node.op == "input":
            return (self._inputs[node.value].dtypes or self._spec.dtypes) == (DType.BOOL,)
        if node.op in ("attr", "entry"):
            return self._attrs[node.value if node.op == "attr" else node.value[0]].type is AttrType.BOOL
        if node.op == "where":
            return self._conditions.issuperset(node.args[1:])
        return node.op in _CONDITIONS or isinstance(node.value, bool)

    def _decided(self, test: ast.expr) -> bool | None:
        """The outcome of a test that picks one arm for good: `v is None`, or one on a definition's fixed arguments."""
        match test:
            case ast.Compare(ops=[ast.Is() | ast.IsNot()]):
                return bool(node.value) if (node := self.term(test)).op == "const" else None
            case ast.Compare(left=ast.Constant(value=str() as text), ops=[ast.Eq()]) if self._definitions:
                if text not in REDUCTION_CHOICES:
                    raise self._error(test, f"{text!r} is not a reduction", suggest(text, REDUCTION_CHOICES))
                return bool(text == ast.literal_eval(test.comparators[0]))
            case ast.Compare(left=left, ops=[ast.Eq()], comparators=[right]) if self._definitions:
                if isinstance(right, ast.Constant) and isinstance(right.value, str):
                    return None
                values = [_fixed_number(self.term(side)) for side in (left, right)]
                return None if None in values else values[0] == values[1]
        return None

    def _comparison(self, at: ast.Compare) -> Node:
        sides = [self.plain(side) for side in (at.left, *at.comparators)]
        match at.ops, sides:
            case [ast.Is() | ast.IsNot() as operator], [value, ast.Constant(value=None)]:
                return self._presence(at, value, isinstance(operator, ast.IsNot))
            case [ast.Eq() | ast.NotEq() as operator], [left, right] if self.dtypes.is_dtype(left):
                test = self.dtypes.equal(left, right)
                return test if isinstance(operator, ast.Eq) else self.make(at, "not", test)
        if any(isinstance(side, ast.Constant) and isinstance(side.value, str) for side in sides):
            return self._string_comparison(at)
        if any(type(operator) not in _COMPARISONS for operator in at.ops):
            raise self._error(at, "'in' and 'is' are not supported", "use ==, or present(name) for an optional input")
        terms = [self.term(side) for side in sides]
        tests = [
            self.make(at, _COMPARISONS[type(op)], a, b) for op, a, b in zip(at.ops, terms, terms[1:], strict=False)
        ]
        return reduce(lambda left, right: self.make(at, "and", left, right), tests)

    def _presence(self, at: ast.expr, value: ast.expr, wanted: bool) -> Node:
        if isinstance(value, ast.Constant):
            return self._number(at, (value.value is not None) == wanted)
        node = self.term(value)
        if node.op != "input" or not self._inputs[node.value].optional:
            return self._number(at, wanted)
        test = self.make(at, "present", value=node.value)
        return test if wanted else self.make(at, "not", test)

    def _string_comparison(self, at: ast.Compare) -> Node:
        match (
            at.ops,
            sorted(map(self.plain, [at.left, *at.comparators]), key=lambda side: isinstance(side, ast.Constant)),
        ):
            case [ast.Eq() | ast.NotEq() as operator], [ast.Name(id=name), ast.Constant(value=str() as text)] if (
                name in self._attrs and name not in self.names and self._attrs[name].type is AttrType.STRING
            ):
                choices = [str(choice) for choice in self._attrs[name].choices]
                if choices and text not in choices:
                    raise self._error(at, f"{text!r} is not a choice of '{name}'", suggest(text, choices))
                if "\0" in text or any("\ud800" <= character <= "\udfff" for character in text):
                    raise self._error(at, "this string holds a character that C++ cannot compare", "remove it")
                sides = self.make(at, "attr", value=name), self.make(at, "const", value=text)
                return self.make(at, _COMPARISONS[type(operator)], *sides)
        raise self._error(at, "a string can only be compared with a string attr", "write attr == 'text' or !=")

    def _resolve(self, at: ast.Call) -> Call:
        receiver = dotted_name(at.func.value) if isinstance(at.func, ast.Attribute) else None
        is_method = receiver is not None and (self._is_name(receiver) or receiver not in spellings.MODULES)
        return resolve_call(at, self._source, is_method, self.axes.is_axes)

    def _resolve_reduces(self, at: ast.expr) -> bool:
        return isinstance(at, ast.Call) and self._resolve(at).function in operations.REDUCTIONS

    def _call(self, at: ast.Call, call: Call) -> Node:
        function = call.function
        given = [argument for argument in call.arguments if argument]
        if function == "present":
            name = dotted_name(given[0])
            if name not in self._inputs or not self._inputs[name].optional:
                raise self._error(at, "present takes the name of an optional input", "give it 'optional: true'")
            return self.make(at, "present", value=name)
        if function == "max_of":
            return self.dtypes.largest(given[0])
        if function == "round_io":
            return self._cast(at, self.term(given[0]), None)
        if function == "split":
            raise self._error(at, "split gives two values", "write a, b = split(x, axis)")
        if function == "concat":
            self._note_interleaving(at, call.arguments[3])
            return self.make(at, function, *map(self.term, given[:2]), value=self.axes.axis(given[2]))
        if function in operations.REDUCTIONS | {"size", "numel"}:
            operands = [self.term(argument) for argument in call.arguments[:-1] if argument]
            op = "size" if function == "numel" else function
            axes = self.axes.axes(call.arguments[-1])
            if function == "numel" and isinstance(at.func, ast.Attribute):
                self._check_own_axis(at, operands[0], axes)
            if function == "prod" and operands[0] not in self._floats and operands[0].op != _UNKNOWN:
                raise self._error(at, "prod multiplies floats, and this may be an integer", "write prod(v.float())")
            if not axes.mixes_runs:
                return self.make(at, op, *operands, value=axes)
            # Runs have a sweep of their own. Each has equally many elements along the other axes, so means nest too.
            parts = sorted(axes.parts, key=lambda part: not part.runs)
            if op == "size":
                sizes = (self.make(at, op, *operands, value=part) for part in parts)
                return reduce(lambda left, right: self.make(at, "mul", left, right), sizes)
            return reduce(lambda value, part: self.make(at, op, value, value=part), parts, operands[0])
        if function == "position":
            axes, like = self.axes.axes(call.arguments[0]), call.arguments[1]
            if axes.mixes_runs:
                raise self._error(at, f"the elements of {axes} have no one order", "take the positions of each entry")
            # Along one axis, a value that repeats has the positions of any other.
            return self.make(at, function, *[self.term(like)] if like and axes.single is None else [], value=axes)
        if function == "sum_to":
            return self._sum_to(at, *given)
        if function == "gelu" and len(given) > 1:
            return self._gelu(at, *given)
        if call.definition:
            return self._defined(at, call.definition, call.arguments)
        args = [self.term(argument) for argument in given]
        if function in ("min", "max"):
            return reduce(lambda left, right: self.make(at, function, left, right), args)
        if function == "clip":
            bounds = [op for op, bound in zip(("max", "min"), call.arguments[1:], strict=True) if bound]
            for op in bounds:
                args[:2] = [self.make(at, op, *args[:2])]
            return args[0]
        if function in ("clamp_min", "clamp_max"):
            return self.make(at, "max" if function == "clamp_min" else "min", *args)
        if function in operations.BIT_OPERATIONS:
            return self._bitwise(at, function, *args)
        if function == "relu":
            return self.make(at, "max", args[0], self._number(at, 0))
        if function in ("zeros_like", "ones_like"):
            return self._number(at, int(function == "ones_like"))
        if function == "full_like":
            return args[1]
        if function == "square":
            return self.make(at, "mul", args[0], args[0])
        if function == "reciprocal":
            return self.make(at, "div", self._number(at, 1), args[0])
        return self.make(at, function, *args)

    def _check_own_axis(self, at: ast.Call, operand: Node, axes: Axes) -> None:
        """PyTorch's `v.size(0)` counts the axes of v, and a formula those of the common shape."""
        rule = self._inputs[operand.value].shape if operand.op == "input" else None
        if rule in (ShapeRule.TRAILING, ShapeRule.VECTOR) and isinstance(axes.single, int) and axes.single >= 0:
            message = f"'{operand.value}' lacks the first axes of the common shape"
            raise self._error(at, message, f"count its axes from the end, or write {operand.value}.numel()")

    def _sum_to(self, at: ast.Call, operand: ast.expr, target: ast.expr) -> Node:
        port = self.axes.port(target, "sum_to")
        if self._spec.shape_rule(port) is ShapeRule.SAME:
            return self.make(at, "expand_as", self.term(operand), self.make(at, "input", value=port.name))
        return self.make(at, "sum", self.term(operand), value=Axes("repeats", port.name))

    def _gelu(self, at: ast.Call, operand: ast.expr, approximate: ast.expr) -> Node:
        forms = {"none": DEFINITIONS["gelu"], "tanh": TANH_GELU}
        if not isinstance(approximate, ast.Constant):
            asks = ast.copy_location(ast.Compare(approximate, [ast.Eq()], [ast.Constant("tanh")]), approximate)
            arms = (self._defined(at, forms[name], [operand]) for name in ("tanh", "none"))
            return self.make(at, "where", self._string_comparison(asks), *arms)
        if not isinstance(approximate.value, str) or approximate.value not in forms:
            raise self._error(approximate, "this is not a form of gelu", "write 'none', 'tanh' or a string attr")
        return self._defined(at, forms[approximate.value], [operand])

    def _note_index(self, at: ast.Call, index: Node, axes: Axes) -> None:
        if index in self._floats:
            raise self._error(at, "an index is an integer, and this is a float", "give it 'dtypes: [int32, int64]'")
        self.indices.append(RowIndex(index, axes, self._source.position(at)))

    def _defined(self, at: ast.Call, definition: Definition, arguments: Sequence[ast.expr | None]) -> Node:
        written: dict[str, ast.expr | None] = {}
        local: dict[str, Node] = {}
        for name, argument in zip(definition.parameters, arguments, strict=False):
            if argument is None or name in ("axis", "reduction", "num_groups") or getattr(argument, "value", 0) is None:
                written[name] = argument
            else:
                local[local_name(name)] = self.term(idioms.as_rows(argument) if name == "index" else argument)
        if definition is DEFINITIONS["take"]:
            self._note_index(at, local[local_name("index")], self.axes.axes(written["axis"]))
        if definition is TORCH_FUNCTIONS["cross_entropy"] and local[local_name("target")] in self._floats:
            definition = SOFT_CROSS_ENTROPY
        # One definition may call another.
        outer = {name: self.names.pop(name) for name in [*self.names] if name.startswith(local_name(""))}
        self.names |= local
        self._definitions += 1
        for name, expression in definition.lines(at, written):
            result = local[name] = self.names[name] = self.term(expression)
        self._definitions -= 1
        for name in local:
            del self.names[name]
        self.names |= outer
        return result


def _fixed_number(node: Node) -> float | None:
    sign, bare = (-1, node.args[0]) if node.op == "neg" else (1, node)
    return sign * bare.value if bare.op == "const" else None
