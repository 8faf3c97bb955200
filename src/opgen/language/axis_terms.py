"""Reads the axes that a formula's calls name."""

import ast
import re
from collections.abc import Callable, Container
from functools import reduce
from operator import or_

from opgen.errors import InputError, suggest
from opgen.language.axes import ALL_AXES, NO_AXES, RUNS, Axes, listed
from opgen.language.graph import Node
from opgen.language.syntax import Source
from opgen.spec.model import MAX_RANK, VECTOR_RULES, AttrType, Axis, OpSpec, Port, ShapeRule

_SET_FUNCTIONS = ("axes", "axes_from", "others")
_WORD = re.compile(r"\w+", re.ASCII)
_AXIS_TYPES = (AttrType.AXIS, AttrType.AXES, AttrType.SHAPE)


class AxesReader:
    """`term` builds an expression as a value; None stands for one whose mistake is already reported.

    `plain` rewrites idioms such as `self.dim`. `assigned` holds the names that the formula has given to values, which
    hide attrs of those names.
    """

    def __init__(
        self,
        spec: OpSpec,
        source: Source,
        term: Callable[[ast.expr], Node | None],
        plain: Callable[[ast.expr], ast.expr],
        assigned: Container[str],
    ) -> None:
        self._source = source
        self._term = term
        self._plain = plain
        self._assigned = assigned
        self._inputs = {port.name: port for port in spec.inputs}
        self._attrs = {attr.name: attr for attr in spec.attrs}

    def is_axes(self, at: ast.expr) -> bool:
        """Whether the expression can be nothing but axes."""
        at = self._plain(at) if isinstance(at, ast.Attribute) else at
        if isinstance(at, ast.IfExp):
            return self.is_axes(at.body) or self.is_axes(at.orelse)
        if isinstance(at, ast.Call):
            return isinstance(at.func, ast.Name) and at.func.id in (*_SET_FUNCTIONS, *RUNS)
        return isinstance(at, ast.Tuple | ast.List) or self._attr_type(at) in _AXIS_TYPES

    def axes(self, at: ast.expr | None) -> Axes:
        match at := at and self._plain(at):
            case None | ast.Constant(value=None):
                return ALL_AXES
            case ast.Tuple(elts=entries) | ast.List(elts=entries):
                cuts = [entry for entry in entries if isinstance(entry, ast.Call) and self._names_runs(entry)]
                whole = [self.axis(entry) for entry in entries if entry not in cuts]
                return reduce(or_, map(self.axes, cuts), self._list(at, whole) if whole or not cuts else NO_AXES)
            case ast.IfExp(test=test, body=chosen, orelse=other):
                return self._chosen(self._term(test), test, self.axes(chosen), self.axes(other))
            case ast.Name(id=name) if self._attr_type(at) is AttrType.AXES:
                return Axes("attr", name)
            case ast.Name(id=name) if self._attr_type(at) is AttrType.SHAPE:
                raise self._error(at, f"'{name}' holds sizes, not axes", f"write axes({name})")
            case ast.Call(func=ast.Name(id=name), args=arguments, keywords=keywords) if name in _SET_FUNCTIONS:
                if len(arguments) != 1 or keywords:
                    raise self._error(at, f"{name} takes one argument", "write axes(gamma), axes_from(1) or others(1)")
                return self._set(name, arguments[0])
            case ast.Call(func=ast.Name(id=name), args=arguments, keywords=keywords) if name in RUNS:
                if len(arguments) != 2 or keywords:
                    raise self._error(at, f"{name} takes an axis and a number", "write blocks(-1, 32) or groups(1, 8)")
                return Axes(name, (self.axis(arguments[0]), self._run_number(arguments[1])))
        return listed(self.axis(at))

    def axis(self, at: ast.expr) -> Axis:
        at = self._plain(at)
        if isinstance(at, ast.Name) and self._attr_type(at) is AttrType.AXIS:
            return at.id
        if self.is_axes(at):
            raise self._error(at, "this takes one axis, not a set", "use an attr of type axis, or an integer")
        if isinstance(at, ast.Name) and self._attr_type(at):
            raise self._error(at, f"'{at.id}' is not an axis", "declare it with 'type: axis'")
        axis = self._term(at)
        if axis is None:
            return 0
        if axis.op != "const" or type(axis.value) is not int or not -MAX_RANK <= axis.value < MAX_RANK:
            raise self._error(at, "this is not an axis", "use an attr of type axis, or an integer from -8 to 7")
        return axis.value

    def port(self, at: ast.expr, function: str) -> Port:
        at = self._plain(at)
        name = at.id if isinstance(at, ast.Name) else ""
        if name in self._attrs and self._attrs[name].is_input:
            raise self._error(at, f"the host reads '{name}', so {function} cannot take it", "pass it as the axes")
        if name not in self._inputs:
            raise self._error(at, f"{function} takes the name of an input here", suggest(name, self._inputs))
        return self._inputs[name]

    def _chosen(self, test: Node | None, at: ast.expr, first: Axes, second: Axes) -> Axes:
        if test is None or first == second:
            return first
        if first.runs or second.runs:
            raise self._error(at, "a test cannot choose blocks or groups", "reduce in each arm, and choose the result")
        if test.op == "not":
            return self._chosen(test.args[0], at, second, first)
        if test.op == "attr" and self._attrs[test.value].type is AttrType.BOOL:
            return Axes("chosen", (test.value, True), (first, second))
        sides = {arg.op: arg.value for arg in test.args}
        if test.op in ("eq", "ne") and sides.keys() == {"attr", "const"}:
            kind, value = self._attrs[sides["attr"]].type, sides["const"]
            if (kind is AttrType.INT and type(value) is int) or (kind is AttrType.STRING and _WORD.fullmatch(value)):
                parts = (first, second) if test.op == "eq" else (second, first)
                return Axes("chosen", (sides["attr"], value), parts)
        fix = "test a bool attr, or whether an attr equals a whole number or a word"
        raise self._error(at, "this test cannot choose axes", fix)

    @staticmethod
    def _names_runs(at: ast.Call) -> bool:
        return isinstance(at.func, ast.Name) and at.func.id in RUNS

    def _run_number(self, at: ast.expr) -> int | str:
        at = self._plain(at)
        if isinstance(at, ast.Name) and self._attr_type(at) is AttrType.INT and not self._attrs[at.id].is_list:
            default = self._attrs[at.id].default
            if isinstance(default, int) and default < 1:
                raise self._error(at, f"the default of '{at.id}' is {default}", "give it one of 1 or more")
            return at.id
        number = self._term(at)
        if number is None:
            return 1
        if number.op != "const" or type(number.value) is not int or number.value < 1:
            raise self._error(at, "this is not a number of elements or groups", "use an int attr, or an integer from 1")
        return number.value

    def _list(self, at: ast.expr, axes: list[Axis]) -> Axes:
        if not axes:
            raise self._error(at, "NumPy reads this as no axes, and PyTorch as all", "to reduce all axes, leave it out")
        if repeated := [axis for axis in axes if axes.count(axis) > 1]:
            raise self._error(at, f"axis {repeated[0]} is here twice", "name each axis once")
        return listed(*axes)

    def _set(self, function: str, argument: ast.expr) -> Axes:
        if function == "axes_from":
            return Axes("from", self.axis(argument))
        if function == "others":
            if (axes := self.axes(argument)).runs:
                fix = "name whole axes, as in others(1)"
                raise self._error(argument, f"no tensor has the shape that others({axes}) would leave", fix)
            return ~axes
        if isinstance(shape := self._plain(argument), ast.Name) and self._attr_type(shape) is AttrType.SHAPE:
            return Axes("last", shape.id)
        port = self.port(argument, function)
        if port.shape not in (ShapeRule.TRAILING, *VECTOR_RULES):
            fix = f"give '{port.name}' the shape trailing or vector"
            raise self._error(argument, f"the {port.shape} input '{port.name}' has no axes of its own", fix)
        if port.optional and port.shape is ShapeRule.TRAILING:
            fix = "require it, or use axes_from with an attr"
            raise self._error(argument, f"a call without the optional '{port.name}' would not say which axes", fix)
        return Axes("spans", port.name)

    def _attr_type(self, at: ast.expr) -> AttrType | None:
        is_attr = isinstance(at, ast.Name) and at.id in self._attrs and at.id not in self._assigned
        return self._attrs[at.id].type if is_attr and isinstance(at, ast.Name) else None

    def _error(self, at: ast.expr, message: str, fix: str) -> InputError:
        return InputError(message, self._source.position(at), fix)
