"""Shape rules, sets of axes and attr values in plain words, for the README and the API's page."""

import json
import re
from collections.abc import Callable, Iterable, Mapping

from opgen.dtypes import DType
from opgen.emit.latex import decimal
from opgen.language.axes import ALL_AXES, NO_AXES, Axes, listed
from opgen.language.graph import Node
from opgen.language.operations import REDUCTIONS
from opgen.space.operator import Operator
from opgen.space.outputs import OutputShape
from opgen.spec.model import MAX_TENSORS, SHAPING_RULES, Attr, AttrType, AttrValue, OpSpec, Port, ShapeRule

Phrases = Mapping[str, tuple[str, str]]
"""Each phrase in Chinese and in English."""

_PHRASES: Phrases = {
    "list": ("、", ", "),
    "full stop": ("。", "."),
    "sentences": ("", " "),
    "one axis": ("{}轴", "axis {}"),
    "listed": ("{}轴", "axes {}"),
    "interleaved": (
        "两半是交错的：前一半取偶数位置，后一半取奇数位置，拼接时同样交错。",
        "The halves are interleaved: the first has the even positions, and the second the odd ones.",
    ),
    "interleaved if": (
        "当{}时两半是交错的：前一半取偶数位置，后一半取奇数位置，拼接时同样交错。",
        "If {}, the halves are interleaved: the first has the even positions, and the second the odd ones.",
    ),
    "attr": ("{}所列的各轴", "the axes in {}"),
    "from": ("{}轴及其后的各轴", "axis {} and all after it"),
    "spans": ("{}覆盖的各轴", "the axes that {} spans"),
    "last": ("{}对应的最后几个轴", "the last axes, whose sizes {} holds"),
    "repeats": ("{}被广播的各轴", "the axes along which {} repeats"),
    "others": ("{}以外的各轴", "all axes but {}"),
    "chosen": ("（{2}为{3}时的{0}，否则为{1}）", "({0} if {2} is {3}, else {1})"),
    "blocks": (
        "块数：每{}个元素为一块，最后一块可以不满",
        "one element for each block of {}, of which the last may be short",
    ),
    "groups": ("组数{}", "one element for each of the {} groups"),
    "in runs": ("但{}的长度为{}。", "But along {} it has {}."),
    "blocks of halves": (
        "沿被均分的轴分块时，每一半的长度须为块长的整数倍。",
        "Along the split axis, each half must be a whole number of blocks.",
    ),
    "ones left out": ("长度为1的轴可以省略。", "Axes of length 1 may be left out."),
    "or one element": ("也可以只含一个元素。", "It may also hold one element."),
    "after": ("{}轴之后的各轴", "the axes after axis {}"),
    "all axes": ("所有轴", "all axes"),
    "any": ("和", " and "),
    "both": ("{}共有的各轴", "the axes common to {}"),
    "aside": ("（{}）", "({})"),
    "common": ("公共shape", "the common shape"),
    "shape of": ("{}", "the shape of {}"),
    "half of": ("{}沿{}减半后的shape", "the shape of {} halved along {}"),
    "broadcast of": ("{}做broadcast后的shape", "the broadcast shape of {}"),
    "same": ("shape与{common}一致。", "It has {common}."),
    "even": ("{}的长度须为偶数。", "Its length along {} must be even."),
    "broadcast": ("shape须能broadcast到与{common}一致。", "It broadcasts to {common}."),
    "mutual": ("shape须与{}满足broadcast关系。", "It broadcasts with {}."),
    "scalar": ("只含一个元素。", "It holds one element."),
    "scalar_or_same": ("只含一个元素，或shape与{common}一致。", "It holds one element, or has {common}."),
    "vector": (
        "为1维，长度等于{common}在{}上的长度。",
        "It holds one value for each position along {} of {common}.",
    ),
    "scalar_or_vector": (
        "只含一个元素，或沿{common}的{}每个位置一个值：为1维，或维数相同且其余各轴的长度为1。",
        "It holds one element, or one value for each position along {} of {common}: in one dimension, or with every "
        "other axis at size 1.",
    ),
    "trailing": (
        "shape与{common}的最后一维或多维一致。",
        "Its shape is the last dimensions of {common}, one or more.",
    ),
    "reduced": (
        "每个被归约的行对应一个值：{}的长度为1，其余各轴与{common}一致。长度为1的轴可以省略。",
        "It holds one value for each row: it has {common}, with {} at length 1. Axes of length 1 may be left out.",
    ),
    "scalar_or_reduced": (
        "只含一个元素，或每个被归约的行对应一个值：{}的长度为1，其余各轴与{common}一致。长度为1的轴可以省略。",
        "It holds one element, or one value for each row: {common}, with {} at length 1. "
        "Axes of length 1 may be left out.",
    ),
    "leading list": (
        "张量列表，含1到{}个张量，各张量的shape可以不同。公式对每个位置分别计算。",
        "A list of 1 to {} tensors, which may differ in shape. The formula applies to each position.",
    ),
    "further list": ("与{}等长的张量列表，其中每个张量：", "A list as long as {}. For each tensor:"),
    "per_tensor": ("{}中的每个张量对应一个元素。", "It holds one element for each tensor of {}."),
    "dtype_for": ("{}为{}时，数据类型为{}。", "If {} is {}, it is {}."),
    "double": ("{}的长度是{common}的两倍，其余各轴与之一致。", "It has {common}, but twice as long along {}."),
    "doubled": ("其中{}按两倍长度计。", "For this, that shape counts as twice as long along {}."),
    "row": ("{}的长度为1，其余各轴与{common}一致。", "It has {common}, but length 1 along {}."),
    "dropped": ("shape与{common}去掉{}后一致。", "It has {common} without {}."),
    "droppable": ("{}为false时，去掉这些轴。", "If {} is false, those axes are dropped."),
    "total": ("为0维张量。", "It is 0-d."),
    "like": ("shape与{}一致。", "It has the shape of {}."),
    "without": ("未传入{}时：", "Without {}:"),
    "if": ("{}时：", "If {}:"),
    "else": ("否则：", "Otherwise:"),
    "dtype_of": ("数据类型与{}一致。", "It has the data type of {}."),
    "dtype_attr": ("数据类型由{}指定。", "It has the data type that {} names."),
    "only_on": ("{}仅Ascend 950PR/Ascend 950DT支持。", "Only Ascend 950PR/Ascend 950DT takes {}."),
    "dtype": ("数据类型，以ge::DataType的枚举值表示。", "A data type, as its value in ge::DataType."),
    "beside_main": ("数据类型与{}一致，或为{}。", "It has the data type of {}, or {}."),
    "main": ("主数据类型", "the call"),
    "axes": (
        "轴的下标列表，负数表示从最后一维倒数，不可重复；空列表表示所有轴。",
        "Distinct axes; a negative one counts from the end, and an empty list means all.",
    ),
    "noop axes": (
        "轴的下标列表，负数表示从最后一维倒数，不可重复；空列表表示不含任何轴。",
        "Distinct axes; a negative one counts from the end, and an empty list means none.",
    ),
    "noop if": ("但{}为true时，空列表表示不含任何轴。", "If {} is true, it means none."),
    "shape": ("{common}最后一维或多维的长度。", "The last sizes of {common}, one or more."),
    "host": ("为0维或1维，其值在Host侧读取。", "It is 0-d or 1-d, and the host reads its values."),
    "entries": ("至少含{}个元素。", "It has {} or more entries."),
    "choices": ("取值为{}。", "One of: {}."),
    "minimum": ("不小于{}。", "At least {}."),
    "maximum": ("不大于{}。", "At most {}."),
    "each minimum": ("每个元素不小于{}。", "Each entry is at least {}."),
    "each maximum": ("每个元素不大于{}。", "Each entry is at most {}."),
    "axis": ("轴的下标，负数表示从最后一维倒数。", "An axis; a negative one counts from the end."),
}
_NOTATION: Phrases = {
    "round_io": ("round_io表示将中间结果舍入到输入的数据类型。", "round_io rounds a value to the inputs' dtype."),
    "max_of": ("max_of表示该数据类型的最大有限值。", "max_of is the largest finite value of a dtype."),
    "present": ("present表示是否传入了该可选输入。", "present tells whether an optional input was given."),
    "first_half": (
        "first_half表示沿下标所示的轴均分后的前一半。",
        "first_half is that along the axis in the subscript.",
    ),
    "second_half": ("second_half表示沿该轴均分后的后一半。", "second_half is that along the axis in the subscript."),
    "concat": ("concat表示沿下标所示的轴拼接。", "concat joins along the axis in the subscript."),
    "reduction": (
        "{}沿下标所示的轴归约，没有下标时沿所有轴归约。",
        "The subscript of {} gives the axes that it reduces; without one, it reduces all.",
    ),
    "spans": ("axes(t)表示张量t所覆盖的最后几个轴。", "axes(t) are the last axes, which the tensor t spans."),
    "last": ("axes(s)表示最后几个轴，个数等于s的元素个数。", "axes(s) are the last axes, one for each size in s."),
    "others": ("others(a)表示a以外的所有轴。", "others(a) are all axes but a."),
    "blocks": (
        "blocks(a, n)表示沿a轴每n个元素为一块，最后一块可以不满。",
        "blocks(a, n) are the runs of n elements along axis a; the last may be short.",
    ),
    "groups": (
        "groups(a, n)表示将a轴及其后的各轴展平后均分为n组；若有输入只沿其中部分轴变化，a轴的长度须能被n整除。",
        "groups(a, n) are n equal runs of the axes from a on, flattened. If an input varies along only some of those, "
        "n must divide the length of axis a.",
    ),
    "repeats": (
        "sum_to(v, t)表示沿t被广播的各轴对v求和，结果的shape与t一致。",
        "sum_to(v, t) sums v to the shape of t.",
    ),
    "position": (
        "position表示每个元素沿下标所示各轴的序号，从0开始。",
        "position is each element's index along the axes in the subscript, from 0.",
    ),
    "size": ("size表示下标所示各轴的元素个数。", "size counts the elements along the axes in the subscript."),
}
_WITH_SUBSCRIPTS = {"first_half", "second_half", "concat", "reduction", "size", "position"}
_SYMBOLS = {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "==", "ne": "!=", "and": "and", "or": "or"}
_ATTR_TYPES = {AttrType.FLOAT: "FLOAT", AttrType.BOOL: "BOOL", AttrType.STRING: "STRING"}


def attr_dtype(attr: Attr) -> str:
    """Of one entry, if it is a list."""
    return _ATTR_TYPES.get(attr.type, "INT64")


def show(value: AttrValue) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(show, value))}]"
    return decimal(value) if isinstance(value, float) else json.dumps(value, ensure_ascii=False)


def show_dtype(dtype: DType) -> str:
    """As the value of an attr."""
    return f"{dtype.names.code} ({dtype.ge})"


def with_names(text: str, names: Mapping[str, str]) -> str:
    """A port or an attr in backticks becomes what the reader calls it."""
    return re.sub(r"`(\w+)`", lambda found: names.get(found[1], found[0]), text)


def spec_names(spec: OpSpec) -> dict[str, str]:
    names = [port.name for port in spec.inputs + spec.outputs] + [attr.name for attr in spec.attrs]
    return dict(zip(names, names, strict=True))


def summary(spec: OpSpec, language: str, names: Mapping[str, str] | None = None) -> str:
    return with_names(spec.purpose.in_language(language), {**spec_names(spec), **(names or {})})


class Wording:
    """Sentences as plain text, which the caller escapes. `names` has what the reader calls a port or an attr."""

    def __init__(self, operator: Operator, language: str, names: Mapping[str, str], phrases: Phrases) -> None:
        self._operator = operator
        self._names = names
        self._phrases = {**_PHRASES, **phrases}
        self.language = language
        self.column = ("zh", "en").index(language)
        # Other shapes are told from that of an input, best of one that is not halved.
        full = [each for each in operator.inputs.values() if each.rule is ShapeRule.SAME and not each.port.optional]
        self._anchor = min(full, key=lambda access: access.whole, default=None)
        shaping = [each for each in operator.inputs.values() if each.rule in SHAPING_RULES]
        is_mutual = shaping[1:] and all(each.rule is ShapeRule.BROADCAST and not each.whole for each in shaping)
        self._mutual = [each.port.name for each in shaping] if is_mutual else []

    @property
    def needs_common_shape(self) -> bool:
        """Whether the sentences speak of a common shape, which the page then has to explain."""
        return not (self._anchor or self._mutual)

    def say(self, phrase: str, *words: object) -> str:
        text = self._phrases[phrase][self.column]
        return text.format(*words, common=self._common() if "{common}" in text else "")

    def notation(self, is_typeset: bool = True) -> list[str]:
        """What a reader needs to know of the formula's functions. As typed, they take their axes as arguments."""
        nodes = [node for node in self._operator.graph.nodes if node.op != "expand_as"]
        sets = [node for node in nodes if isinstance(node.value, Axes)]
        used = {node.op for node in nodes if node.op != "round_io" or not node.value}
        used |= {part.op for node in sets for part in (node.value, *node.value.parts)}
        reductions = dict.fromkeys(node.op for node in sets if node.op in REDUCTIONS and node.value.op != "repeats")
        used |= {"reduction"} if reductions else set()
        used -= set() if is_typeset else _WITH_SUBSCRIPTS
        notes = [text[self.column].format(self.listing(reductions)) for key, text in _NOTATION.items() if key in used]
        notes += [self.say("blocks of halves")] * bool(self._operator.blocks_of_wholes)
        if (test := self._operator.graph.interleaved) is None:
            return notes
        return [*notes, self.say("interleaved") if test.op == "const" else self.say("interleaved if", self._test(test))]

    def listing(self, items: Iterable[str]) -> str:
        return self.say("list").join(items)

    def is_in_formula(self, name: str) -> bool:
        lines = (statement.text for statement in self._operator.graph.statements)
        return any(re.search(rf"\b{name}\b(?!\s*\()", line) for line in lines)

    def description(self, operand: Port | Attr) -> list[str]:
        """As one sentence, or none."""
        names = {**spec_names(self._operator.spec), **self._names}
        text = with_names(operand.description.in_language(self.language), names)
        return [text + self.say("full stop") * (text[-1] not in ".!?。！？")] if text else []

    def input_shape(self, port: Port) -> list[str]:
        spec = self._operator.spec
        if port.per_tensor:
            return [self.say("per_tensor", self._name(spec.leading_list.name))]
        if port.is_list and port.name == spec.leading_list.name:
            return [self.say("leading list", MAX_TENSORS)]
        return self._list(port) + self._input_shape(port)

    def _list(self, port: Port) -> list[str]:
        return [self.say("further list", self._name(self._operator.spec.leading_list.name))] if port.is_list else []

    def _input_shape(self, port: Port) -> list[str]:
        access = self._operator.inputs[port.name]
        if access is self._anchor:
            return [self.say("even", self._split())] if access.whole else []
        if port.name in self._mutual:
            return [self.say("mutual", self.listing(self._name(each) for each in self._mutual if each != port.name))]
        if access.whole and access.rule is ShapeRule.SAME:
            return [self._whole()]
        if access.axes.runs:
            single = [self.say("or one element")] * (access.rule is ShapeRule.SCALAR_OR_REDUCED)
            return [*self._shape(OutputShape(access.axes, access.whole)), self.say("ones left out"), *single]
        return [self.say(access.rule.value, self.axes(access.axes)), *self._doubled(access.whole)]

    def output_shape(self, port: Port) -> list[str]:
        cases = self._operator.cases
        if len({case.outputs[port.name] for case in cases}) == 1:
            return self._list(port) + self._shape(cases[0].outputs[port.name])
        sentences = self._list(port)
        # The cases are the leaves of a tree, so a test that has failed need not be repeated.
        for case in cases:
            tests = [test for test, outcome in case.conditions.items() if outcome]
            condition = " and ".join(self._test(test, is_operand=len(tests) > 1) for test in tests)
            sentences += [self.say("if" if tests else "else", condition), *self._shape(case.outputs[port.name])]
        return sentences

    def dtype(self, port: Port, spelling: Callable[[DType], str] = lambda dtype: dtype.names.docs) -> list[str]:
        """How the port's dtype follows from another's, if the spec ties it, and which of them some chips lack."""
        return self._tied_dtype(port, spelling) + self.only_on(port, spelling)

    def only_on(self, port: Port, spelling: Callable[[DType], str] = lambda dtype: dtype.names.docs) -> list[str]:
        spec = self._operator.spec
        limited = [each for each in port.dtypes or spec.dtypes if each in spec.only_on_950 and spec.families[1:]]
        return [self.say("only_on", self.listing(map(spelling, limited)))] if limited else []

    def _tied_dtype(self, port: Port, spelling: Callable[[DType], str]) -> list[str]:
        if port.dtype_attr:
            return [self.say("dtype_attr", self._name(port.dtype_attr))]
        if port.dtype_of:
            return [self.say("dtype_of", self._name(port.dtype_of))]
        leaders = (self._name(each.name) for each in self._operator.spec.inputs if not (each.dtypes or each.optional))
        if port.dtype_for:
            leader, mains = next(leaders, self.say("main")), {spelling(key): key for key, _ in port.dtype_for}
            own = {name: self.listing(map(spelling, port.dtypes_with(key))) for name, key in mains.items()}
            groups = {text: self.listing(name for name in own if own[name] == text) for text in own.values()}
            return [self.say("dtype_for", leader, names, text) for text, names in groups.items()]
        if not port.beside_main:
            return []
        others = self.listing(map(spelling, port.beside_main))
        return [self.say("beside_main", next(leaders, self.say("main")), others)]

    def host_input(self, attr: Attr) -> list[str]:
        return [*self.attr_values(attr), self.say("host")]

    def attr_values(self, attr: Attr) -> list[str]:
        if attr.dtypes:
            return [self.say("dtype"), self.say("choices", self.listing(map(show_dtype, attr.dtypes)))]
        phrase = "noop axes" if attr.noop_if_empty is True else attr.type.value
        sentences = [self.say(phrase)] if attr.type in (AttrType.AXIS, AttrType.AXES, AttrType.SHAPE) else []
        if isinstance(attr.noop_if_empty, str):
            sentences.append(self.say("noop if", self._name(attr.noop_if_empty)))
        if entries := self._operator.entries_read(attr.name):
            sentences.append(self.say("entries", entries))
        if attr.choices:
            sentences.append(self.say("choices", self.listing(map(show, attr.choices))))
        for phrase, limit in (("minimum", attr.minimum), ("maximum", attr.maximum)):
            if limit is not None:
                sentences.append(self.say("each " * attr.is_sequence + phrase, show(limit)))
        return sentences

    def axes(self, axes: Axes, is_part: bool = False) -> str:
        if axes.op == "groups":
            return self.say("after", self._name(axes.cut_axis))
        axes = axes.between_runs
        if axes.op == "listed":
            return self.say("listed" if axes.single is None else "one axis", self.listing(map(self._name, axes.value)))
        if axes.op == "chosen":
            attr, value = axes.value
            return self.say("chosen", *map(self.axes, axes.parts), self._name(attr), show(value))
        if axes.value is not None:
            return self.say(axes.op, self._name(axes.value))
        parts = self.say("any").join(self.axes(part, is_part=True) for part in axes.parts)
        words = parts if axes.op == "any" else self.say("all axes" if axes == ALL_AXES else axes.op, parts)
        return self.say("aside", words) if is_part else words

    def _shape(self, shape: OutputShape) -> list[str]:
        like = self._operator.inputs.get(shape.like or "")
        sentences = [self.say("like", self._name(like.port.name))] if like else []
        if like and not like.port.optional:
            return sentences
        if like:
            return [*sentences, self.say("without", self._name(like.port.name)), self.say("total")]
        if shape.reduced == NO_AXES:
            return [self._whole() if shape.whole else self.say("same")]
        if shape.reduced == ALL_AXES and not shape.keepdims:
            return [self.say("total")]
        sentences = [self.say("row" if shape.keepdims else "dropped", self.axes(shape.dropped))]
        if shape.dropped.between_runs == NO_AXES:
            sentences = [self.say("same")]
        elif isinstance(shape.keepdims, str):
            sentences.append(self.say("droppable", self._name(shape.keepdims)))
        for runs in shape.reduced.runs:
            cut = self.say(runs.op, self._name(runs.value[1]))
            sentences.append(self.say("in runs", self.axes(listed(runs.cut_axis)), cut))
        return sentences + self._doubled(shape.whole)

    def _common(self) -> str:
        if self._anchor is None:
            names = self.say("any").join(map(self._name, self._mutual))
            return self.say("broadcast of", names) if names else self.say("common")
        name = self._name(self._anchor.port.name)
        return self.say("half of", name, self._split()) if self._anchor.whole else self.say("shape of", name)

    def _whole(self) -> str:
        if self._anchor and self._anchor.whole:
            return self.say("like", self._name(self._anchor.port.name))
        return self.say("double", self._split())

    def _split(self) -> str:
        assert self._operator.split is not None
        return self.axes(listed(self._operator.split))

    def _doubled(self, whole: bool) -> list[str]:
        return [self.say("doubled", self._split())] if whole else []

    def _name(self, name: int | str) -> str:
        return self._names.get(str(name), str(name))

    def _test(self, node: Node, is_operand: bool = False) -> str:
        if node.op == "const":
            return show(node.value)
        if node.op in ("attr", "present"):
            return self._name(node.value) if node.op == "attr" else f"present({self._name(node.value)})"
        if node.op == "entry":
            return f"{self._name(node.value[0])}[{node.value[1]}]"
        operands = [self._test(arg, is_operand=True) for arg in node.args]
        text = f"not {operands[0]}" if node.op == "not" else f" {_SYMBOLS[node.op]} ".join(operands)
        return f"({text})" if is_operand else text
