"""Shape inference as C++: the checks on the inputs' shapes, and the shape of each output."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import combinations

from opgen.emit import cpp
from opgen.emit.host.axes import axes_text, axis_text, cut_text, list_text
from opgen.identifiers import Identifiers, stem
from opgen.language.axes import ALL_AXES, NO_AXES, RUNS, Axes
from opgen.language.graph import Node
from opgen.space.access import Access
from opgen.space.operator import Operator
from opgen.space.outputs import OutputShape
from opgen.spec.model import MAYBE_SCALAR_RULES, ROW_RULES, SHAPING_RULES, VECTOR_RULES, Axis, ShapeRule

_SYMBOLS = {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "==", "ne": "!=", "and": "&&", "or": "||"}
_VALUE = re.compile("<<(.*?)>>")
"""In a refusal's words, C++ whose text is known only in a call."""


@dataclass(frozen=True)
class ShapeFunctions:
    """The statements of ResolveCommonShape, and those that ResolveShapes adds.

    `is_copied` if the outputs have the shape of the only input, which takes neither function.
    `is_broadcast` if the outputs have the shape to which all of several inputs broadcast.
    `named` has each port and attr that a refusal names, with its member of `Names`.
    """

    common: tuple[str, ...]
    outputs: tuple[str, ...]
    is_copied: bool
    is_broadcast: bool
    named: Mapping[str, str]

    @property
    def common_reads_attrs(self) -> bool:
        return any("attrs." in line for line in self.common)

    @property
    def reads_attrs(self) -> bool:
        return any("attrs." in line for line in (*self.common, *self.outputs))


def describe_shapes(operator: Operator, takes_names: bool = False) -> ShapeFunctions:
    """If it `takes_names`, the caller says what a refusal calls each port and attr."""
    writer = _Writer(operator, takes_names)
    shapes = (shape for case in operator.cases for shape in case.outputs.values())
    is_elementwise = operator.split is None and not (operator.named_axes or operator.spec.host_inputs)
    is_elementwise &= not any(shape.like or shape.reduced != NO_AXES for shape in shapes)
    rules = [None if access.port.optional else access.rule for access in operator.inputs.values()]
    return ShapeFunctions(
        common=tuple(writer.common()),
        outputs=tuple(writer.outputs()),
        is_copied=is_elementwise and rules == [ShapeRule.SAME],
        is_broadcast=is_elementwise and len(rules) > 1 and set(rules) == {ShapeRule.BROADCAST},
        named=writer.named,
    )


def condition_text(operator: Operator, test: Node) -> str:
    return _Writer(operator, False).test(test)


def check_inputs(operator: Operator, may_be_unknown: bool) -> str:
    """The call that gives the reason why an input's shape is not valid by itself."""
    first, *others = operator.spec.inputs
    flag = f"/* mayBeUnknown */ {cpp.literal(may_be_unknown)}"
    return (
        f"CheckShapes(inputs, {flag})"
        if others or first.optional
        else f'CheckShape("{first.name}", *inputs[0], {flag})'
    )


def _pass_on(call: str) -> list[str]:
    return refuse(f"std::string reason = {call}; !reason.empty()", "reason")


def refuse(condition: str, reason: str) -> list[str]:
    return [f"if ({condition}) {{", f"return {reason};", "}"]


def _when(condition: str, lines: list[str]) -> list[str]:
    return [f"if ({condition}) {{", *lines, "}"] if condition else lines


class _Writer:
    def __init__(self, operator: Operator, takes_names: bool) -> None:
        self._operator, self._takes_names = operator, takes_names
        self._members = Identifiers()
        self.named: dict[str, str] = {}
        self._split = "" if operator.split is None else axis_text(operator.split)

    def common(self) -> Iterator[str]:
        yield from _pass_on(check_inputs(self._operator, may_be_unknown=True))
        for access in self._having(ShapeRule.SCALAR):
            one = f"MayBeOneElement({self._shape(access)})"
            yield from refuse(self._unless(access, one), self._misfit(access, "have one element"))
        yield from self._gather()
        for axes in self._operator.named_axes:
            yield from _pass_on(f"CheckAxes({self._source(axes)}, {list_text(axes)}, common)")
        for attr in self._operator.spec.shape_inputs:
            yield from _pass_on(f"CheckLastSizes({_text(self._name(attr.name))}, {axis_text(attr.name)}, common)")
        if self._split:
            yield from refuse("common.IsScalar()", '"a 0-d tensor has no axis to split or join along"')
        # The rows of a reduced input may follow from a trailing one, and its runs have to be valid.
        yield from (line for access in self._having(*set(ShapeRule) - set(ROW_RULES)) for line in self._fit(access))
        yield from self._runs()
        yield from (line for access in self._having(*ROW_RULES) for line in self._fit(access))

    def _runs(self) -> Iterator[str]:
        for runs in self._operator.runs:
            number = runs.value[1]
            source = _text(self._name(number) if isinstance(number, str) else "the formula")
            arguments = [source, "common", *map(axis_text, runs.value)]
            if runs.op == "groups":
                arguments.append(f"/* mayFlatten */ {self._may_flatten(runs)}")
            yield from _pass_on(f"Check{runs.op.capitalize()}({', '.join(arguments)})")
            if runs in self._operator.blocks_of_wholes:
                yield from _pass_on(f"CheckBlocksOfHalves({', '.join(arguments)}, {self._split})")
        for first, second in combinations(self._operator.runs, 2):
            axes = (f"AxisIndex(common, {axis_text(each.cut_axis)})" for each in (first, second))
            reason = _text(f"{self._axis(first.cut_axis)} and {self._axis(second.cut_axis)} are cut into blocks")
            reason += ' + ", but are one axis of the shape " + ToString(common)'
            yield from refuse(f"!HasUnknownRank(common) && {' == '.join(axes)}", f"std::string() + {reason}")

    def _may_flatten(self, groups: Axes) -> str:
        sets = self._operator.uncut_axes
        if not sets:
            return "true"
        listing = cpp.braces(axes_text(self._operator, axes) for axes in sets)
        unknown = dict.fromkeys(test for axes in sets for test in self._unknown(axes))
        return " || ".join([*unknown, f"HaveAllOrNone(common, {axis_text(groups.cut_axis)}, {listing})"])

    def _in_runs(self, shape: str, axes: Axes) -> str:
        text = shape
        for runs in axes.runs:
            text = f"InRuns({text}, {cut_text(runs, shape)}, {axes_text(self._operator, axes.within_runs)})"
        return text

    def _gather(self) -> Iterator[str]:
        """The inputs that have the common shape give it. Without one, the others broadcast to it."""
        full = self._having(ShapeRule.SAME, ShapeRule.SCALAR_OR_SAME)
        is_anchored = any(access.rule is ShapeRule.SAME and not access.port.optional for access in full)
        if full and self._if_full(full[0]):
            yield "common = gert::Shape({UNKNOWN_RANK});"
        for access in full:
            shape, lines = self._shape(access), []
            if access.whole:
                assert self._operator.split is not None
                halves = self._misfit(access, f"have an even size along {self._axis(self._operator.split)}")
                lines += refuse(f"!CanHalve({shape}, {self._split})", halves)
                shape = f"Halved({shape}, {self._split})"
            alternative = "one element or " * (access.rule is ShapeRule.SCALAR_OR_SAME)
            merge = refuse(f"!Merge({shape}, common)", self._misfit(access, f"have {alternative}the shape", True))
            yield from _when(self._if_full(access), lines + ([f"common = {shape};"] if access is full[0] else merge))
        if not is_anchored:
            none_is_full = " && ".join(f"!({self._if_full(access)})" for access in full)
            yield from _when(none_is_full, list(self._broadcast()))

    def _broadcast(self) -> Iterator[str]:
        broadcasts, maybe_scalars = self._having(ShapeRule.BROADCAST), self._having(ShapeRule.SCALAR_OR_SAME)
        inputs = [*broadcasts, *maybe_scalars] or list(self._having(ShapeRule.SCALAR))
        starts = bool(inputs) and not inputs[0].port.optional and not inputs[0].whole
        yield f"common = {self._shape(inputs[0]) if starts else 'gert::Shape()'};"
        for access in inputs[starts:]:
            shape = self._shape(access)
            # One element leaves the shape to the others, but it may yet turn out to have more.
            counts = f"HasUnknownSize({shape}) && " if broadcasts and access in maybe_scalars else ""
            if access.whole:
                shape = f"HalvedFromEnd({shape}, {self._split}, HighestRank({self._shaping_inputs()}))"
            failed = f"{self._if_present(access)}{counts}!Broadcast({shape}, common)"
            yield from refuse(failed, self._misfit(access, "broadcast with", True, whole=False))

    def _fit(self, access: Access) -> list[str]:
        shape, whole = self._shape(access), self._common(access.whole)
        may_be_scalar = access.rule in MAYBE_SCALAR_RULES
        unless_scalar, alternative = f"!MayBeOneElement({shape}) && " * may_be_scalar, "one element or " * may_be_scalar
        if access.rule in VECTOR_RULES:
            along = axis_text(access.axes.value[0])
            test = f"{unless_scalar}!LiesAlong({shape}, {whole}, {along})"
            test += f" && !KeepsOnlyAxis({shape}, {whole}, {along})" * may_be_scalar
            form = "one element, or one for each position along" if may_be_scalar else "one dimension, as long as"
            demand = f"have {form} {self._words(access.axes)} of"
        elif access.rule is ShapeRule.TRAILING:
            test, demand = f"!IsTrailing({shape}, {whole})", "have one or more of the last dimensions of"
        elif access.rule in ROW_RULES:
            known = "".join(f"!{test} && " for test in self._unknown(access.axes))
            rows = f"{self._in_runs(whole, access.axes)}, {axes_text(self._operator, access.axes)}"
            test = f"{unless_scalar}{known}!IsReduced({shape}, {rows})"
            each = "run of" if access.axes.runs else "row that is reduced along"
            demand = f"have {alternative}one value for each {each} {self._words(access.axes)} of"
        elif access.rule is ShapeRule.BROADCAST and (access.whole or self._having(*set(SHAPING_RULES) - {access.rule})):
            test, demand = f"!BroadcastsTo({shape}, {whole})", "broadcast to"
        else:
            return []
        return refuse(self._if_present(access) + test, self._misfit(access, demand, True))

    def outputs(self) -> Iterator[str]:
        for index, port in enumerate(self._operator.spec.outputs):
            cases = self._operator.cases
            texts = [self._output(case.outputs[port.name]) for case in cases]
            if len(set(texts)) == 1:
                yield f"outputs[{index}] = {texts[0]};"
                continue
            # The cases are the leaves of a tree, so a test that has failed need not be repeated.
            for case, text in zip(cases, texts, strict=True):
                tests = [self.test(test) for test, outcome in case.conditions.items() if outcome]
                opening = f"if ({' && '.join(f'({each})' for each in tests) if tests[1:] else ''.join(tests)}) "
                yield f"{'} else ' * (case is not cases[0])}{opening * bool(tests)}{{"
                yield f"outputs[{index}] = {text};"
            yield "}"

    def _output(self, shape: OutputShape) -> str:
        like = self._operator.inputs[shape.like] if shape.like else None
        if like and not like.port.optional:
            return self._shape(like)
        keeps = shape.keepdims and not like
        text = self._common(shape.whole)
        if shape.reduced == ALL_AXES and not keeps:
            text = "gert::Shape()"
        elif shape.reduced != NO_AXES:
            flag = axis_text(shape.keepdims) if isinstance(shape.keepdims, str) else cpp.literal(keeps)
            text = self._in_runs(text, shape.reduced)
            if shape.dropped != shape.reduced:
                text = f"Reduced({text}, {axes_text(self._operator, shape.reduced)}, true)"
            text = f"Reduced({text}, {axes_text(self._operator, shape.dropped)}, {flag})"
            text = f"{' || '.join(self._unknown(shape.reduced))} ? gert::Shape({{UNKNOWN_RANK}}) : {text}"
        return f"{self._pointer(like)} != nullptr ? {self._shape(like)} : ({text})" if like else text

    def _unknown(self, axes: Axes) -> list[str]:
        """Tests that hold while graph mode does not know enough to tell which the axes are."""
        tests = ["HasUnknownRank(common)"]
        for leaf in (leaf for leaf in axes.leaves() if leaf.op in ("spans", "repeats")):
            access = self._operator.inputs[leaf.value]
            test = f"{'HasUnknownRank' if leaf.op == 'spans' else 'HasUnknownSize'}({self._shape(access)})"
            tests.append(f"({self._if_present(access)}{test})" if access.port.optional else test)
        return list(dict.fromkeys(tests))

    def test(self, node: Node, is_operand: bool = False) -> str:
        if node.op == "const":
            return cpp.literal(node.value)
        if node.op in ("attr", "entry"):
            return axis_text(node.value) if node.op == "attr" else f"{axis_text(node.value[0])}[{node.value[1]}]"
        operands = [self.test(arg, is_operand=True) for arg in node.args]
        if node.op == "not":
            return f"!{operands[0]}"
        if node.op == "present":
            text = f"{self._pointer(self._operator.inputs[node.value])} != nullptr"
        elif any(arg.op == "const" and isinstance(arg.value, str) for arg in node.args):
            text = f"std::strcmp({', '.join(operands)}) {_SYMBOLS[node.op]} 0"
        else:
            text = f" {_SYMBOLS[node.op]} ".join(operands)
        return f"({text})" if is_operand else text

    def _having(self, *rules: ShapeRule) -> list[Access]:
        return [access for access in self._operator.inputs.values() if access.rule in rules]

    def _pointer(self, access: Access) -> str:
        return f"inputs[{list(self._operator.inputs).index(access.port.name)}]"

    def _shape(self, access: Access) -> str:
        return f"*{self._pointer(access)}"

    def _shaping_inputs(self) -> str:
        return cpp.braces(map(self._pointer, self._having(ShapeRule.BROADCAST)))

    def _common(self, whole: bool) -> str:
        return f"Doubled(common, {self._split})" if whole else "common"

    def _if_present(self, access: Access) -> str:
        return f"{self._pointer(access)} != nullptr && " * access.port.optional

    def _if_full(self, access: Access) -> str:
        is_tensor = f"!MayBeOneElement({self._shape(access)})" * (access.rule is ShapeRule.SCALAR_OR_SAME)
        return (self._if_present(access) + is_tensor).removesuffix(" && ")

    def _unless(self, access: Access, test: str) -> str:
        return f"{self._if_present(access)}!{test}"

    def _misfit(self, access: Access, demand: str, shows_common: bool = False, whole: bool = True) -> str:
        other = f" <<ToString({self._common(whole and access.whole)})>>" * shows_common
        return f"ShapeError({_text(self._name(access.port.name))}, {self._shape(access)}, {_text(demand + other)})"

    def _name(self, name: str) -> str:
        self.named[name] = self._members.name(name, stem(name))
        return f"<<names.{self.named[name]}>>" if self._takes_names else name

    def _axis(self, axis: Axis) -> str:
        if isinstance(axis, str):
            return f"axis <<std::to_string({axis_text(axis)})>> ({self._name(axis)})"
        return f"axis {axis}"

    def _words(self, axes: Axes) -> str:
        if axes.op in ("spans", "last"):
            return f"{self._name(axes.value)}'s axes"
        return self._axis(axes.single) if axes.single is not None else str(self._with_names(axes))

    def _with_names(self, axes: Axes) -> Axes:
        values = [self._name(each) if isinstance(each, str) else each for each in _values(axes)]
        parts = tuple(map(self._with_names, axes.parts))
        if axes.op == "chosen":
            return replace(axes, value=(self._name(axes.value[0]), axes.value[1]), parts=parts)
        return replace(axes, value=tuple(values) if isinstance(axes.value, tuple) else values[0], parts=parts)

    def _source(self, axes: Axes) -> str:
        """What names the axes: an attr, or else the formula."""
        attrs = [self._name(each) for each in _values(axes) if isinstance(each, str)]
        first = (self._having(*SHAPING_RULES) or [*self._operator.inputs.values()])[0]
        return _text(" or ".join(attrs) or f"the formula on {self._name(first.port.name)}")


def _values(axes: Axes) -> list[Axis]:
    return list(axes.value) if axes.op in ("listed", *RUNS) else [axes.value]


def _text(words: str) -> str:
    parts = enumerate(_VALUE.split(words))
    return " + ".join(part if index % 2 else cpp.string_literal(part) for index, part in parts if part)
