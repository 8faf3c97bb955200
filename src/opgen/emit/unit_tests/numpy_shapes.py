"""A call's shapes and sets of axes as Python text. Those that need the tensors become locals of the golden function."""

from collections.abc import Collection, Mapping
from itertools import count

from opgen.emit.unit_tests.python_text import Group, Text, call, literal
from opgen.language.axes import ALL_AXES, NO_AXES, Axes
from opgen.language.graph import Node, choosing_test
from opgen.space.operator import Operator
from opgen.space.outputs import OutputShape
from opgen.spec.model import ROW_RULES, SHAPING_RULES, VECTOR_RULES, AttrType, Axis, ShapeRule

HELPERS = frozenset(
    {"spread", "along", "in_rows", "common_shape", "halved", "rank_of", "doubled", "reduced", "dropped", "shape_of"}
    | {"picked", "every", "axes_from", "spanned", "repeats", "others", "both", "either", "count", "choose"}
    | {"numbered", "blocks", "groups", "in_runs", "joined", "opened", "closed", "per_run", "in_each_run"}
    | {"count_in_group", "Cut", "namedtuple"}
)
_TESTS = {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "==", "ne": "!="}


class ShapeText:
    """`names` has the Python name of each input and attr. No local takes a name in `taken`."""

    def __init__(self, operator: Operator, names: Mapping[str, str], taken: Collection[str]) -> None:
        self.locals: dict[Text, str] = {}
        self._operator = operator
        self._names = names
        self._taken = taken

    def axis(self, axis: Axis) -> str:
        return self._names[axis] if isinstance(axis, str) else str(axis)

    def axes(self, axes: Axes) -> str:
        """One axis or a tuple of them, as NumPy takes it."""
        axes = axes.between_runs
        return self.axis(axes.single) if axes.single is not None else self._local("axes", self._set(axes))

    def shape(self, whole: bool = False, collapsed: Axes = NO_AXES) -> str:
        text: Text = "shape"
        if whole and self._operator.split is not None:
            text = call("doubled", text, self.axis(self._operator.split))
        for runs in collapsed.runs:
            text = call("in_runs", text, self.cut(runs, whole), self.axes(collapsed.within_runs))
        if collapsed.between_runs != NO_AXES:
            text = call("reduced", text, self.axes(collapsed))
        return self._local("shape", text)

    def cut(self, runs: Axes, whole: bool = False) -> str:
        return self._local("cut", call(runs.op, self.shape(whole and runs.op == "blocks"), *map(self.axis, runs.value)))

    def opened(self, tensor: Text, whole: bool = False) -> Text:
        """A value whose blocks or groups lie along axes of their own."""
        cuts = [self.cut(runs, whole) for runs in self._operator.runs]
        return call("opened", tensor, *cuts) if cuts else tensor

    def closed(self, value: Text, shape: str, whole: bool) -> Text:
        """The tensor of this shape that a value fills."""
        cuts = [self.cut(runs, whole) for runs in self._operator.runs]
        return call("closed" if cuts else "spread", value, shape, *cuts)

    def interleaving(self) -> list[Text]:
        """The last argument of a split or a concat, in a formula that may interleave."""
        test = self._operator.graph.interleaved
        return [self._test(test)] if test else []

    def common(self) -> Text:
        accesses = self._operator.inputs.values()
        for access in accesses:
            if access.port.shape is ShapeRule.SAME and not (access.port.optional or access.whole):
                return f"{self._names[access.port.name]}.shape"

        def tensors(*rules: ShapeRule) -> Group:
            return Group("[", tuple(self._half(each.port.name) for each in accesses if each.port.shape in rules), "]")

        others = tensors(ShapeRule.SCALAR_OR_SAME)
        if not others.items and all(each.port.optional or each.rule not in SHAPING_RULES for each in accesses):
            others = tensors(ShapeRule.SCALAR)
        return call("common_shape", tensors(ShapeRule.SAME, ShapeRule.BROADCAST), *[others] * bool(others.items))

    def loaded(self, name: str) -> Text:
        """The input as an operand that NumPy broadcasts along the right axes."""
        access, value = self._operator.inputs[name], call("load", self._names[name])
        if access.rule in VECTOR_RULES:
            value = call("along", value, self.axes(access.axes), "shape")
        if access.rule in ROW_RULES:
            value = call("in_rows", value, self.shape(access.whole, access.axes))
        return self.opened(value, access.whole)

    def output(self, name: str) -> tuple[str, str]:
        """Its shape with every axis, and its own."""
        kept: Text = ""
        final: Text = ""
        # A case that needs a test to fail comes after all those that need it to hold.
        for case in reversed(self._operator.cases):
            shape = case.outputs[name]
            own = (self.shape(shape.whole, shape.reduced), self._final(shape))
            tests = [self._test(test) for test, outcome in case.conditions.items() if outcome]
            test = tests[0] if len(tests) == 1 else call("all", Group("[", tuple(tests), "]"))
            kept, final = (
                new if old in ("", new) else self._local("shape", call("choose", test, new, old))
                for new, old in zip(own, (kept, final), strict=True)
            )
        return str(kept), str(final)

    def _final(self, shape: OutputShape) -> str:
        kept = self.shape(shape.whole, shape.reduced)
        if shape.like and not self._operator.inputs[shape.like].port.optional:
            return f"{self._names[shape.like]}.shape"
        if shape.keepdims is True and not shape.like:
            return kept
        wider = self.shape(shape.whole) if shape.dropped == shape.reduced and not shape.reduced.runs else kept
        text: Text = call("dropped", wider, self.axes(shape.dropped))
        if isinstance(shape.keepdims, str):
            text = call("choose", self._names[shape.keepdims], kept, text)
        return self._local("shape", call("shape_of", self._names[shape.like], text) if shape.like else text)

    def _half(self, name: str) -> Text:
        operator = self._operator
        if operator.split is None or not operator.inputs[name].whole:
            return self._names[name]
        shaping = [self._names[other] for other, access in operator.inputs.items() if access.rule in SHAPING_RULES]
        return call("halved", self._names[name], self.axis(operator.split), call("rank_of", *shaping))

    def _set(self, axes: Axes) -> Text:
        if axes in (NO_AXES, ALL_AXES):
            return "()" if axes == NO_AXES else call("every", "shape")
        if axes.op == "listed":
            return call("picked", "shape", Group("[", tuple(map(self.axis, axes.value)), "]"))
        if axes.op == "from":
            return call("axes_from", "shape", self.axis(axes.value))
        if axes.op == "repeats":
            is_all_or_none = self._operator.inputs[axes.value].rule.startswith("scalar_or")
            return call("repeats", "shape", self._names[axes.value], *["only_scalar=True"] * is_all_or_none)
        if axes.op == "last":
            return call("axes_from", "shape", f"-{self._names[axes.value]}.size")
        if axes.op == "attr" and (flag := self._operator.spec.attr(axes.value).noop_if_empty):
            name = self._names[axes.value]
            is_noop = f"{self._names[flag]} and " if isinstance(flag, str) else ""
            return call("choose", f"{is_noop}np.size({name}) == 0", "()", call("picked", "shape", name))
        if axes.op in ("attr", "spans"):
            return call("picked" if axes.op == "attr" else "spanned", "shape", self._names[axes.value])
        parts = [self._local("axes", self._set(part)) for part in axes.parts]
        if axes.op == "chosen":
            return call("choose", self._test(choosing_test(axes)), *parts)
        return (
            call("others", "shape", *parts) if axes.op == "others" else call(axes.op.replace("any", "either"), *parts)
        )

    def _test(self, node: Node) -> Text:
        if node.op in _TESTS:
            left, right = map(self._test, node.args)
            return f"{left} {_TESTS[node.op]} {right}"
        if node.args:
            return call(f"np.logical_{node.op}", *map(self._test, node.args))
        if node.op == "present":
            return f"bool({self._names[node.value]} is not None)"
        if node.op == "const":
            return call("to_float", literal(node.value)) if isinstance(node.value, float) else literal(node.value)
        name, index = node.value if node.op == "entry" else (node.value, None)
        text = self._names[name] + ("" if index is None else f"[{index}]")
        is_float = any(attr.name == name and attr.type is AttrType.FLOAT for attr in self._operator.spec.attrs)
        return call("to_float", text) if is_float else text

    def _local(self, stem: str, text: Text) -> str:
        if isinstance(text, str):
            return text
        if text not in self.locals:
            names = (f"{stem}{number}" for number in count(1))
            self.locals[text] = next(name for name in names if name not in (*self._taken, *self.locals.values()))
        return self.locals[text]
