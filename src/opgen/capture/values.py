"""Tensors as terms of a formula, and the rules that make new ones from them."""

import ast
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from opgen.capture import rules
from opgen.capture.layout import Dims, Label, Layout, Run, labels_of
from opgen.capture.refusals import Unsayable
from opgen.capture.runs import axes_within
from opgen.derive.terms import Terms
from opgen.language import operations, spellings
from opgen.language.axes import ALL_AXES, Axes, listed
from opgen.language.graph import Node
from opgen.language.syntax import dotted_name

_OPERATORS: Mapping[type, str] = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.Div: "div",
    ast.Pow: "pow",
    ast.USub: "neg",
    ast.Lt: "lt",
    ast.LtE: "le",
    ast.Gt: "gt",
    ast.GtE: "ge",
    ast.Eq: "eq",
    ast.NotEq: "ne",
    ast.And: "and",
    ast.Or: "or",
    ast.Not: "not",
}
HALVES_FIX = "cut it with x.chunk(2, dim), or outside the operator"


@dataclass(frozen=True)
class Value:
    """The term varies along `spans`. It is repeated along the rest of the dimensions.

    `ways` has, for the cuts and joins that led to it, whether they interleave.
    """

    term: Node
    dims: Dims = ()
    spans: frozenset[Label] = frozenset()
    ways: frozenset[bool] = frozenset()


@dataclass(frozen=True)
class Along:
    """The dimensions that a step names; None for all. `spelt` says the same by an attr or an input, if it can."""

    indices: tuple[int, ...] | None
    spelt: Axes | None = None


class Values:
    """If the function `reads_rank`, axes that reach the last are taken to do so at every rank."""

    def __init__(self, terms: Terms, layout: Layout, reads_rank: bool) -> None:
        self.terms, self.layout = terms, layout
        self._reads_rank = reads_rank

    def number(self, value: Any) -> Value:
        return Value(self.terms.leaf("const", value, isinstance(value, float)))

    def step(self, op: str, *operands: Value, value: Any = None) -> Value:
        """Element by element."""
        dims = self.layout.met([each.dims for each in operands])
        spans = frozenset().union(*(each.spans for each in operands))
        ways = frozenset().union(*(each.ways for each in operands))
        return Value(self.terms.as_written(op, *(each.term for each in operands), value=value), dims, spans, ways)

    def along(self, op: str, operand: Value, along: Along, *others: Value) -> Value:
        rank = len(operand.dims)
        indices = range(rank) if along.indices is None else [index % rank for index in along.indices if rank]
        covered = labels_of(operand.dims[index] for index in indices)
        axes = self._axes(operand, along)
        if axes is not None and axes.mixes_runs and op not in operations.REDUCTIONS | {"var", "std", "logsumexp"}:
            raise Unsayable(f"{op} takes blocks along one axis only", "take one axis at a time")
        if op == "numel":
            return self._count(operand, axes, covered)
        dims = tuple(() if index in indices and op in rules.REDUCING else dim for index, dim in enumerate(operand.dims))
        if axes is None or not covered:
            if op not in operations.REDUCTIONS:
                raise Unsayable(f"this {op} has only one value along the axis", "give an example with more")
            return replace(operand, dims=dims)
        term = self.varying(operand, covered)
        term = self.terms.as_written(op, term, *(each.term for each in others), value=axes)
        kept = set(map(self.layout.axis, labels_of(dims)))
        spans = frozenset(label for label in operand.spans if self.layout.axis(label) in kept)
        return Value(term, dims, spans, operand.ways)

    def halves(self, whole: Value, along: Along, interleaved: bool = False) -> list[Value]:
        index, axis = self._cut(whole, along)
        (run,) = whole.dims[index]
        if run.size % 2:
            raise Unsayable(f"this cuts {run.size} elements in two", "give an example of even size")
        dims = (*whole.dims[:index], (Run(run.label, run.size // 2),), *whole.dims[index + 1 :])
        terms = (self.terms.as_written(op, whole.term, value=axis) for op in operations.HALVES)
        return [Value(term, dims, whole.spans, whole.ways | {interleaved}) for term in terms]

    def concat(self, first: Value, second: Value, along: Along, interleaved: bool = False) -> Value:
        met = replace(first, dims=self.layout.met([first.dims, second.dims]))
        index, axis = self._cut(met, along)
        (run,) = met.dims[index]
        dims = (*met.dims[:index], (Run(run.label, run.size * 2),), *met.dims[index + 1 :])
        joined = self.step("concat", first, second, value=axis)
        return replace(joined, dims=dims, ways=joined.ways | {interleaved})

    def with_half(self, whole: Value, along: Along, interleaved: bool, side: int, half: Value) -> Value:
        """`whole` once one of its halves is overwritten. One that was filled or joined need not be cut."""
        halves = self.halves(whole, along, interleaved)
        if not whole.spans:
            halves = [replace(whole, dims=each.dims) for each in halves]
        elif whole.term.op == "concat" and whole.ways == {interleaved}:
            halves = [replace(each, term=term) for each, term in zip(halves, whole.term.args, strict=True)]
        halves[side] = half
        return self.concat(halves[0], halves[1], along, interleaved)

    def apply(self, rule: str, arguments: Mapping[str, Any]) -> Any:
        """A value or a list of them. An argument is a value, an `Along`, a string or None."""
        definition = rules.RULES[rule]
        names = {name: self._constant(default) for name, default in definition.defaults.items()}
        names |= {name: argument for name, argument in arguments.items() if argument is not None or name not in names}
        for statement in ast.parse(definition.body).body:
            assert isinstance(statement, ast.Assign)
            name = ast.unparse(statement.targets[0])
            result = names[name] = self._evaluate(statement.value, names)
            if name != "y":
                self.terms.hints.setdefault(result.term, name)
        return result

    def _axes(self, operand: Value, along: Along) -> Axes | None:
        if along.indices is None:
            return ALL_AXES
        axes = self.layout.axes(operand.dims, along.indices)
        if along.spelt and along.spelt.runs:
            if not self.layout.is_in_order(operand.dims):
                raise Unsayable("these groups are not the input's own axes", "transpose it outside the operator")
            return along.spelt
        if axes and (runs := axes_within(operand.dims, along.indices, self.layout)):
            return runs
        if axes and any(run.is_within is not None for dim in operand.dims for run in dim):
            return self.layout.whole_axes(labels_of(operand.dims[index] for index in along.indices))
        if not axes or not self.layout.is_in_order(operand.dims):
            return axes
        found = sorted(index % self.layout.rank for index in along.indices)
        if self._reads_rank and not along.spelt and found[-1] == self.layout.rank - 1 and min(along.indices) >= 0:
            return self.layout.rank_free(found) or axes if len(found) > 1 else axes if found == [1] else listed(-1)
        return along.spelt or axes

    def _count(self, operand: Value, axes: Axes | None, covered: Sequence[Label]) -> Value:
        layout = self.layout
        if axes is None or not covered:
            return self.number(1)
        full = {layout.axis(label) for label in operand.spans if layout.shapes[label[0]] == layout.shapes[layout.frame]}
        needed = range(layout.rank) if axes == ALL_AXES else map(layout.axis, covered)
        args = [] if layout.split is None and full.issuperset(needed) else [self.varying(operand, covered)]
        return Value(self.terms.as_written("size", *args, value=axes))

    def varying(self, operand: Value, labels: Sequence[Label]) -> Node:
        """A formula has one value along the axes where a term does not vary, and PyTorch may have made copies."""
        if set(map(self.layout.axis, labels)) <= set(map(self.layout.axis, operand.spans)):
            return operand.term
        return self.terms.as_written("expand_as", operand.term, self.terms.leaf("input", self.layout.frame))

    def _cut(self, operand: Value, along: Along) -> tuple[int, int | str]:
        axes = self._axes(operand, along)
        is_part = any(run.is_within is not None for index in along.indices or () for run in operand.dims[index])
        if not along.indices or axes is None or axes.single is None or is_part:
            raise Unsayable("only one axis of an input can be cut or joined", HALVES_FIX)
        index = along.indices[0] % len(operand.dims)
        return index, self.layout.cut(labels_of([operand.dims[index]])[0], axes.single)

    def _constant(self, value: object) -> Any:
        return value if value is None or isinstance(value, str) else self.number(value)

    def _evaluate(self, at: ast.expr, names: Mapping[str, Any]) -> Any:
        def each(*expressions: ast.expr) -> list[Any]:
            return [self._evaluate(expression, names) for expression in expressions]

        match at:
            case ast.Constant(value=value):
                return self._constant(value)
            case ast.Name(id=name):
                return names[name] if name in names else self.number(spellings.CONSTANTS[name])
            case ast.Tuple(elts=entries):
                return each(*entries)
            case ast.Subscript(value=pair, slice=ast.Constant(value=index)):
                return self._evaluate(pair, names)[index]
            case ast.IfExp(test=test, body=chosen, orelse=other):
                (condition,) = each(test)
                if condition.term.op == "const":
                    return self._evaluate(chosen if condition.term.value else other, names)
                return self.step("where", condition, *each(chosen, other))
            case ast.UnaryOp(op=op, operand=operand):
                return self._folded(_OPERATORS[type(op)], each(operand))
            case ast.BinOp(left=left, op=op, right=right):
                return self._folded(_OPERATORS[type(op)], each(left, right))
            case ast.BoolOp(op=op, values=operands):
                return self._folded(_OPERATORS[type(op)], each(*operands))
            case ast.Compare(left=left, ops=[ast.Is() | ast.IsNot() as op]):
                return self.number((each(left)[0] is None) == isinstance(op, ast.Is))
            case ast.Compare(left=left, ops=[op], comparators=[right]):
                return self._folded(_OPERATORS[type(op)], each(left, right))
        assert isinstance(at, ast.Call)
        return self._call(dotted_name(at.func), each(*at.args))

    def _folded(self, op: str, args: list[Any]) -> Value:
        """Leaves out what a rule's defaults make idle."""
        if all(isinstance(arg, str) for arg in args):
            return self.number(args[0] == args[1])
        if isinstance(args[-1], str):
            return self.number(False)
        fixed: list[Any] = [arg.term.value if arg.term.op == "const" and not arg.dims else None for arg in args]
        if None not in fixed and op in ("eq", "neg", "and"):
            return self.number(-fixed[0] if op == "neg" else fixed[0] == fixed[1] if op == "eq" else all(fixed))
        if op == "and" and (known := [value for value in fixed if value is not None]):
            return args[fixed.index(None)] if all(known) else self.number(False)
        if op == "mul" and fixed[0] == 1 and (type(fixed[0]) is int or args[1].term in self.terms.floats):
            return args[1]  # type: ignore[no-any-return]
        if op == "div" and fixed[1] == 1 and args[0].term in self.terms.floats:
            return args[0]  # type: ignore[no-any-return]
        return self.step(op, *args)

    def _call(self, function: str, args: list[Any]) -> Any:
        if function.startswith("torch."):
            rule = function.removeprefix("torch.")
            return self.apply(rule, dict(zip(rules.RULES[rule].parameters, args, strict=False)))
        if function == "others":
            return Along(tuple({*range(self.layout.rank)} - {args[0].term.value}), ~listed(args[0].term.value))
        if function == "axes_from":
            return Along(tuple(range(args[0].term.value, self.layout.rank)), Axes("from", args[0].term.value))
        if function == "groups":
            count = args[1].term
            if count.op not in ("const", "attr"):
                raise Unsayable("the number of groups is computed", "pass it as an argument of its own")
            return Along(tuple(range(1, self.layout.rank)), Axes("groups", (1, count.value)))
        if function == "take":
            operand, index, axis = args
            # A row's index meets all of the row, and so does a value for each position.
            met = replace(self.step("expand_as", operand, index), term=operand.term)
            args = [met, axis, index]
        if function in rules.ALONG_AXES or function == "split":
            axis = args[1] if args[1:] else None
            along = Along((axis.term.value,)) if isinstance(axis, Value) else axis or Along(None)
            return (
                self.halves(args[0], along) if function == "split" else self.along(function, args[0], along, *args[2:])
            )
        return self.step(function, *(self.number(arg) if isinstance(arg, str) else arg for arg in args))
