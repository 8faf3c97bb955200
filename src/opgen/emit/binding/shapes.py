"""The shapes of a call, in either half of the binding. A set of axes is an integer with a bit for each."""

from collections.abc import Callable, Iterator

from opgen.emit.binding.dialects import Choice, Dialect
from opgen.emit.binding.schema import Names, TorchOp
from opgen.emit.unit_tests.python_text import Text
from opgen.language.axes import ALL_AXES, NO_AXES, Axes
from opgen.language.graph import Node, choosing_test
from opgen.space.access import Access
from opgen.space.outputs import OutputShape
from opgen.spec.model import MAYBE_SCALAR_RULES, AttrType, Axis, Port, ShapeRule

_SYMBOLS = {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "==", "ne": "!="}


class Shapes:
    """Writes expressions. `pending` collects the statements that have to come before them."""

    def __init__(self, op: TorchOp, dialect: Dialect, names: Names) -> None:
        self._op, self._operator, self._dialect, self._names = op, op.operator, dialect, names
        self._attrs = {attr.name: attr for attr in op.operator.spec.attrs}
        self._pending: list[Choice] = []
        self._common: Text | None = None

    def take_statements(self, **options: int) -> list[str]:
        choices, self._pending = self._pending, []
        return [line for choice in choices for line in self._dialect.statements(choice, "Shape", **options)]

    def anchor(self, whole: bool) -> Port | None:
        """The input whose shape is the common one, or that with both halves."""
        same = (each for each in self._having(ShapeRule.SAME) if not each.port.optional and each.whole == whole)
        return next((each.port for each in same), None)

    def common(self, whole: bool = False) -> Text:
        if anchor := self.anchor(whole):
            return self._dialect.sizes(anchor)
        if whole:
            return self._dialect.helper("doubled", self.common(), self._split())
        if self._common is None:
            self._common = self._local("common", list(self._common_arms()))
        return self._common

    def output(self, name: str) -> Text:
        return self._by_case(name, f"{name}_shape", self._own)

    def kept(self, name: str) -> Text:
        """The output's shape with its reduced axes at size 1."""
        return self._by_case(name, f"{name}_kept", lambda shape: self.reduced(shape.whole, shape.reduced))

    def expanded(self, name: str) -> Text:
        return self._by_case(name, f"{name}_expanded", lambda shape: self.common(shape.whole))

    def reduced(self, whole: bool, axes: Axes, keeps: bool | str = True, start: Axes = NO_AXES) -> Text:
        """The common shape, with the axes of `start` at size 1 first."""
        sizes = self.common(whole) if start == NO_AXES else self.reduced(whole, start)
        for runs in axes.runs if start == NO_AXES else ():
            sizes = self._dialect.helper(
                f"in_{runs.op}", sizes, *map(self.axis, runs.value), self.axes(axes.within_runs)
            )
        if axes.between_runs == NO_AXES:
            return sizes
        flag = self.attr(keeps) if isinstance(keeps, str) else self._dialect.constant(keeps)
        return self._dialect.helper("reduced", sizes, self.axes(axes), flag)

    def axes(self, axes: Axes) -> Text:
        dialect, axes = self._dialect, axes.between_runs
        if axes in (NO_AXES, ALL_AXES):
            return dialect.words["none" if axes == NO_AXES else "all"]
        match axes.op:
            case "listed":
                return dialect.helper("listed", self.common(), dialect.listing(list(map(self.axis, axes.value))))
            case "attr":
                entries, flag = self.attr(axes.value), self._attrs[axes.value].noop_if_empty
                if not flag:
                    return dialect.helper("listed", self.common(), entries)
                is_noop = self.attr(flag) if isinstance(flag, str) else dialect.constant(flag)
                return dialect.helper("listed_or_none", self.common(), entries, is_noop)
            case "last":
                return dialect.helper("spanned", self.common(), self.attr(axes.value))
            case "from":
                return dialect.helper("axes_from", self.common(), self.axis(axes.value))
            case "spans":
                return dialect.helper("spanned", self.common(), self._sizes(axes.value))
            case "repeats" if self._operator.inputs[axes.value].rule in MAYBE_SCALAR_RULES:
                return dialect.helper("all_if_single", self._sizes(axes.value))
            case "repeats":
                return dialect.helper("repeated", self.common(), self._sizes(axes.value))
        parts = list(map(self.axes, axes.parts))
        if axes.op == "chosen":
            return dialect.helper("chosen", self._test(choosing_test(axes)), *parts)
        if axes.op == "others":
            return dialect.helper("others", *parts)
        return dialect.helper("in_all" if axes.op == "both" else "in_any", dialect.listing(parts))

    def axis(self, axis: Axis) -> Text:
        return self.attr(axis) if isinstance(axis, str) else str(axis)

    def attr(self, name: str) -> Text:
        """One that the caller cannot pass has its default."""
        attr = self._attrs[name]
        if attr in self._op.attrs:
            return self._dialect.names[name]
        assert attr.default is not None
        return self._dialect.constant(attr.default, attr)

    def _having(self, *rules: ShapeRule) -> list[Access]:
        accesses = (self._operator.inputs[port.name] for port in self._op.inputs)
        return [access for access in accesses if access.rule in rules]

    def _split(self) -> Text:
        assert self._operator.split is not None
        return self.axis(self._operator.split)

    def _passed(self, name: str) -> Port | None:
        """The API leaves an optional input out, and passes one of the same shape for a required one."""
        access = self._operator.inputs[name]
        if access.port in self._op.inputs:
            return access.port
        alike = (each.port for each in self._having(access.rule) if each.whole == access.whole)
        return None if access.port.optional else next(port for port in alike if not port.optional)

    def _sizes(self, name: str) -> Text:
        port = self._passed(name)
        return self._dialect.sizes(port) if port else self._dialect.listing([])

    def _common_arms(self) -> Iterator[tuple[str, Text]]:
        """The first input that has the common shape gives it. Without one, the others broadcast to it."""
        dialect = self._dialect
        full = self._having(ShapeRule.SAME, ShapeRule.SCALAR_OR_SAME)
        anchor = self.anchor(whole=True)
        for access in [self._operator.inputs[anchor.name]] if anchor else full:
            sizes = dialect.sizes(access.port)
            if access.rule is ShapeRule.SAME:
                condition = dialect.is_present(access.port)
            else:
                condition = f"{dialect.words['not']}{dialect.helper('is_single', sizes)}"
            yield condition, dialect.helper("halved", sizes, self._split()) if access.whole else sizes
        if anchor:
            return
        rules = (ShapeRule.BROADCAST, ShapeRule.SCALAR_OR_SAME, ShapeRule.SCALAR)
        others = next(filter(None, map(self._having, rules)), [])
        every = [dialect.sizes(access.port) for access in others]
        halves = [
            dialect.helper("halved_among", sizes, self._split(), dialect.listing(every)) if access.whole else sizes
            for access, sizes in zip(others, every, strict=True)
        ]
        yield "", dialect.helper("broadcast", dialect.listing(halves))

    def _own(self, shape: OutputShape) -> Text:
        like = self._passed(shape.like) if shape.like else None
        if like and not like.optional:
            return self._dialect.sizes(like)
        start = NO_AXES if shape.dropped == shape.reduced else shape.reduced
        reduced = self.reduced(shape.whole, shape.dropped, not shape.like and shape.keepdims, start)
        if like is None:
            return reduced
        return self._local("shape", [(self._dialect.is_present(like), self._dialect.sizes(like)), ("", reduced)])

    def _by_case(self, output: str, stem: str, describe: Callable[[OutputShape], Text]) -> Text:
        cases = self._operator.cases
        values = {shape: describe(shape) for shape in dict.fromkeys(case.outputs[output] for case in cases)}
        if len(set(values.values())) == 1:
            return next(iter(values.values()))
        arms = []
        # The cases are the leaves of a tree, so a test that has failed need not be repeated.
        for case in cases:
            tests = [test for test, outcome in case.conditions.items() if outcome]
            condition = f" {self._dialect.words['and']} ".join(self._test(test, len(tests) > 1) for test in tests)
            arms.append((condition, values[case.outputs[output]]))
        return self._local(stem, arms)

    def _local(self, stem: str, arms: list[tuple[str, Text]]) -> str:
        name = self._names.claim(stem)
        self._pending.append(Choice(name, arms))
        return name

    def _test(self, node: Node, is_operand: bool = False) -> str:
        dialect = self._dialect
        if node.op == "const":
            return str(dialect.constant(node.value))
        if node.op == "attr":
            return str(self.attr(node.value))
        if node.op == "entry":
            attr = self._attrs[node.value[0]]
            if attr in self._op.attrs:
                return dialect.entry(dialect.names[attr.name], node.value[1])
            assert isinstance(attr.default, tuple)
            return str(dialect.constant(attr.default[node.value[1]], attr))
        operands = [self._test(arg, is_operand=True) for arg in node.args]
        if operands and node.args[0].op == "attr" and (attr := self._attrs[node.args[0].value]).dtypes:
            operands[1] = str(dialect.constant(node.args[1].value, attr))
        if node.op == "present":
            port = self._passed(node.value)
            text = dialect.is_present(port) if port and port.optional else str(dialect.constant(port is not None))
        elif node.op == "not":
            text = dialect.words["not"] + operands[0]
        else:
            if node.op in _SYMBOLS and any(map(self._is_float, node.args)):
                operands = [str(dialect.helper("float32", operand)) for operand in operands]
            text = f" {_SYMBOLS.get(node.op) or dialect.words[node.op]} ".join(operands)
        return f"({text})" if is_operand else text

    def _is_float(self, node: Node) -> bool:
        if node.op in ("attr", "entry"):
            return self._attrs[node.value if node.op == "attr" else node.value[0]].type is AttrType.FLOAT
        return isinstance(node.value, float)
