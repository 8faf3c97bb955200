"""The API's page: prototypes and the parameter tables, in Chinese or English."""

import re
from dataclasses import dataclass

from opgen.chips import Soc
from opgen.dtypes import DType
from opgen.emit import latex, markdown
from opgen.emit.aclnn.dtypes import may_promote_beyond, output_dtypes, promoted_inputs
from opgen.emit.aclnn.interface import Interface
from opgen.emit.aclnn.signature import AttrParameter, ExtraParameter, Function, Parameter, Passing, TensorParameter
from opgen.emit.wording import Wording, attr_dtype, show, summary
from opgen.space.operator import Operator
from opgen.spec.model import MAX_RANK, AttrType, ShapeRule

_PHRASES = {
    "input": ("输入", "Input"),
    "output": ("输出", "Output"),
    "in and out": ("输入/输出", "Input/output"),
    "term": ("公式中的{}。", "The formula's {}."),
    "updated": ("计算结果写回该张量。", "It is overwritten with the result."),
    "updated by": ("计算结果{}写回该张量。", "It is overwritten with the result {}."),
    "extra": ("不参与计算。", "It takes no part in the computation."),
    "main dtype": ("计算所用的数据类型。", "The dtype to compute in."),
    "cast to": ("计算前先转换为{}。", "It is first cast to {}."),
    "as named": ("数据类型为{}。", "Its dtype is {}."),
    "not null": ("不能为空指针。", "It must not be null."),
    "null": ("暂不支持，必须传入nullptr。", "Not supported: it must be null."),
    "optional": ("可选，不使用时传入nullptr。", "Optional: pass nullptr to leave it out."),
    "absent": ("不传入{}", "{} is absent"),
    "unwanted": ("可选，传入nullptr时不输出该结果。", "Optional: with nullptr, it is not stored."),
    "skipped": ("不计算{}", "{} is not computed"),
    "title": ("{}（{}）", "{} ({})"),
    "promoted": ("参与数据类型推导。", "It takes part in dtype promotion."),
    "as promoted": ("数据类型与推导结果一致。", "It has the promoted dtype."),
    "cast": ("计算结果会转换为其数据类型。", "The result is cast to its dtype."),
    "default": ("建议值为{}。", "The operator's default is {}."),
    "null default": ("传入nullptr时取{}。", "nullptr stands for {}."),
    "index": ("{}表示{}", "{} for {}"),
    "array": ("只含一个元素。", "It holds exactly one entry."),
    "float32": ("按FLOAT参与计算。", "It is rounded to FLOAT."),
    "scalar dtype": ("可转换为{}的数据类型", "Any that casts to {}"),
    "refused": ("不支持{}的组合。", "The case {} is not supported."),
    "null cause": ("{}、workspaceSize或executor是空指针。", "{}, workspaceSize or executor is null."),
    "dtype cause": (
        "{}的数据类型不在支持的范围之内，或不满足使用说明。",
        "The dtype of one of {} is not supported, or not as the table demands.",
    ),
    "layout cause": ("{}使用了私有格式，或维数大于{}。", "One of {} has a private format, or more than {} dimensions."),
    "type cause": ("{}的数据类型无法转换为表中的数据类型。", "The type of {} cannot be cast to that in the table."),
    "shape cause": ("{}的shape不满足使用说明。", "The shape of one of {} is not as the table demands."),
    "attr cause": ("{}的取值不满足使用说明。", "The value of {} is not as the table demands."),
}
_PRODUCTS = (
    ("950", Soc.ASCEND950, "Ascend 950PR/Ascend 950DT", "Ascend 950PR/Ascend 950DT"),
    ("A3", Soc.ASCEND910_93, "Atlas A3 训练系列产品/Atlas A3 推理系列产品", "Atlas A3 training and inference products"),
    ("910b", Soc.ASCEND910B, "Atlas A2 训练系列产品/Atlas A2 推理系列产品", "Atlas A2 training and inference products"),
    ("310b", None, "Atlas 200I/500 A2 推理产品", "Atlas 200I/500 A2 inference products"),
    ("310p", None, "Atlas 推理系列产品", "Atlas inference products"),
    ("910", None, "Atlas 训练系列产品", "Atlas training products"),
)


@dataclass(frozen=True)
class Product:
    tag: str
    name: str
    supported: bool


@dataclass(frozen=True)
class Section:
    """One API: its first phase's parameters as C and as rows of eight HTML cells, and why it refuses a call."""

    name: str
    declarations: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    null_cause: str
    other_causes: tuple[str, ...]


@dataclass(frozen=True)
class Page:
    """`kernel_dtypes` is empty if every promotion gives one of them. `example` is a fenced block of code."""

    summary: str
    formula: str
    notation: tuple[str, ...]
    products: tuple[Product, ...]
    sections: tuple[Section, ...]
    needs_common_shape: bool
    kernel_dtypes: str
    fixed: str
    refused: tuple[str, ...]
    example: str


def page_view(operator: Operator, api: Interface, language: str, example: str) -> Page:
    spec, writer, names = operator.spec, _Writer(operator, api, language, api.main), api.names_in(api.main)
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", example)), default=0))
    return Page(
        summary=markdown.text(summary(spec, language, names)),
        formula=latex.display_formula(operator.graph, names),
        notation=tuple(map(markdown.text, writer.notation())),
        products=tuple(Product(tag, titles[writer.column], soc in spec.socs) for tag, soc, *titles in _PRODUCTS),
        sections=tuple(_Writer(operator, api, language, function).section() for function in api.functions),
        needs_common_shape=writer.needs_common_shape,
        kernel_dtypes=writer.dtypes(spec.dtypes) if may_promote_beyond(api) or api.promoting != api.promotable else "",
        fixed=markdown.text(writer.fixed()),
        refused=tuple(map(markdown.text, writer.refused())),
        example=f"{fence}Cpp\n{example.strip()}\n{fence}",
    )


def formula_notes(operator: Operator, api: Interface) -> str:
    """What the formula's functions mean where it stands as it is in the spec, for the header."""
    return " ".join(_Writer(operator, api, "en", api.main).notation(is_typeset=False))


def parameter_notes(operator: Operator, api: Interface, function: Function) -> list[str]:
    """Each parameter in English, for the header."""
    writer = _Writer(operator, api, "en", function)
    return [" ".join(writer.about(each, is_brief=True) + writer.usage(each)) for each in function.parameters]


class _Writer(Wording):
    def __init__(self, operator: Operator, api: Interface, language: str, function: Function) -> None:
        self.operator, self.api, self.function, self.names = operator, api, function, api.names_in(function)
        super().__init__(api.exposed, language, self.names, _PHRASES)

    def dtypes(self, dtypes: tuple[DType, ...]) -> str:
        return self.listing(dtype.names.docs for dtype in dtypes)

    def fixed(self) -> str:
        """The attrs and optional ports that the API does not have."""
        complete, main = self.api.complete, self.api.main
        attrs = [each.attr for each in complete.attrs if each not in main.attrs]
        attrs = [attr for attr in attrs if attr not in self.operator.spec.typing_attrs]
        notes = [f"{attr.name} = {show(attr.default)}" for attr in attrs if attr.default is not None]
        notes += [self.say("absent", t.port.name) for t in complete.inputs if t.optional and t not in main.inputs]
        notes += [self.say("skipped", t.port.name) for t in complete.outputs if t not in main.outputs]
        return self.listing(notes)

    def refused(self) -> list[str]:
        return [self.say("refused", each.text(self.names)) for each in self.function.refusals]

    def section(self) -> Section:
        function = self.function
        typed = [(each.c_type, each.name) for each in function.parameters]
        typed += [("uint64_t*", "workspaceSize"), ("aclOpExecutor**", "executor")]
        width = max(len(c_type) for c_type, _ in typed)
        tensors = self.listing(each.name for each in function.parameters if each in function.tensors)
        causes = [self.say(f"{kind} cause", tensors, MAX_RANK) for kind in ("dtype", "layout", "shape")]
        if scalars := [each.name for each in function.attrs if each.passing is Passing.SCALAR]:
            causes.append(self.say("type cause", self.listing(scalars)))
        if limited := [each.name for each in function.attrs if self.attr_values(each.attr)]:
            causes.append(self.say("attr cause", self.listing(limited)))
        return Section(
            function.name,
            tuple(f"{c_type:{width}} {name}" for c_type, name in typed),
            tuple(map(self.row, function.parameters)),
            self.say("null cause", self.listing(each.name for each in function.required_pointers)),
            tuple(map(markdown.html_text, causes + self.refused())),
        )

    def row(self, parameter: Parameter) -> tuple[str, ...]:
        direction, cells = "input", ("-", "-", "-", "-")
        if isinstance(parameter, TensorParameter):
            direction = "output" if not parameter.input else "in and out" if parameter.output else "input"
            layout = cells[1:] if parameter.is_scalars else ("ND", self.ranks(parameter), "√")
            cells = (self.dtypes(self.tensor_dtypes(parameter)), *layout)
        elif isinstance(parameter, AttrParameter):
            dtype = "INT64" if parameter.passing is Passing.INDEX else attr_dtype(parameter.attr)
            cells = (self.say("scalar dtype", dtype) if parameter.passing is Passing.SCALAR else dtype, *cells[1:])
        title = self.say("title", parameter.name, parameter.c_type.removeprefix("const "))
        about = markdown.html_text(self.say("sentences").join(self.about(parameter)))
        notes = list(map(markdown.html_text, self.usage(parameter)))
        usage = f"<ul><li>{'</li><li>'.join(notes)}</li></ul>" if notes[1:] else "".join(notes)
        return title, self.say(direction), about or "-", usage or "-", *cells

    def about(self, parameter: Parameter, is_brief: bool = False) -> list[str]:
        if isinstance(parameter, ExtraParameter):
            return [self.say("main dtype" if parameter.names_dtype else "extra")]
        operand = parameter.attr if isinstance(parameter, AttrParameter) else parameter.port
        terms = self.api.names_in(self.api.main)
        sentences = self.description(operand)
        if self.is_in_formula(operand.name) and not (is_brief and sentences):
            sentences.append(self.say("term", terms[operand.name]))
        if isinstance(parameter, TensorParameter) and parameter.input and parameter.output:
            result = terms[parameter.output.name]
            sentences.append(self.say("updated" if result == terms[operand.name] else "updated by", result))
        return sentences

    def usage(self, parameter: Parameter) -> list[str]:
        if parameter is self.function.dtype_parameter:
            return [self.say("choices", self.dtypes(self.operator.spec.dtypes))]
        if isinstance(parameter, ExtraParameter):
            return [] if parameter.kind else [self.say("null" if parameter.unsupported else "not null")]
        if isinstance(parameter, AttrParameter):
            return self.attr_usage(parameter)
        notes = [self.say("optional" if parameter.input else "unwanted")] if parameter.optional else []
        notes += self.input_shape(parameter.port) if parameter.input else self.output_shape(parameter.port)
        return notes + self.dtype_usage(parameter)

    def dtype_usage(self, tensor: TensorParameter) -> list[str]:
        port, promoted = tensor.port, promoted_inputs(self.api, self.function)
        if (named := self.function.dtype_parameter) and not (port.dtypes or (self.api.casts and not tensor.input)):
            return [self.say("cast to" if tensor in promoted else "as named", named.name)]
        if tensor in promoted:
            return [self.say("promoted")] + [self.say("cast")] * bool(tensor.output and self.api.casts)
        if self.api.casts and not tensor.input:
            return [self.say("cast")]
        if port.dtype_attr and port.dtype_attr not in self.names:
            first = self.names[self.operator.spec.following(port.dtype_attr)[0].name]
            return [self.say("dtype_of", first)] * (first != tensor.name) + self.only_on(port)
        if port.dtypes or port.dtype_of:
            return self.dtype(port)
        leader = next((each for each in self.function.inputs if not (each.port.dtypes or each.optional)), tensor)
        tied = [self.say("as promoted")] if promoted else [self.say("dtype_of", leader.name)] * (leader is not tensor)
        return tied + self.only_on(port)

    def tensor_dtypes(self, tensor: TensorParameter) -> tuple[DType, ...]:
        is_promoted = tensor in promoted_inputs(self.api, self.function)
        taken = self.api.promotable if is_promoted else tensor.port.dtypes or self.operator.spec.dtypes
        if tensor.output is None:
            return taken
        return tuple(each for each in output_dtypes(self.api, tensor.output) if each in taken or not tensor.input)

    def ranks(self, tensor: TensorParameter) -> str:
        operator, name = self.operator, tensor.port.name
        shapes = set() if tensor.input else {case.outputs[name] for case in operator.cases}
        likes = {each.like for each in shapes} or {name}
        like = operator.inputs.get(likes.pop() or "") if len(likes) == 1 else None
        if like and (tensor.input or not like.port.optional):
            rule: ShapeRule | None = like.rule
        else:
            rule = ShapeRule.SAME if all(each.keepdims is True and not each.like for each in shapes) else None
        spanning = (port.shape is ShapeRule.TRAILING and not port.optional for port in operator.spec.inputs)
        needs_axis = operator.split is not None or bool(operator.spec.shape_inputs or operator.runs) or any(spanning)
        has_axis = rule is ShapeRule.TRAILING or (rule is ShapeRule.SAME and needs_axis)
        return "1" if rule is ShapeRule.VECTOR else f"{int(has_axis)}-{MAX_RANK}"

    def attr_usage(self, parameter: AttrParameter) -> list[str]:
        attr = parameter.attr
        if parameter.passing is Passing.INDEX:
            meanings = (self.say("index", index, show(choice)) for index, choice in enumerate(attr.choices))
            return [self.say("choices", self.listing(meanings))]
        notes = [self.say("array")] if parameter.passing is Passing.ARRAY and not attr.is_sequence else []
        notes += [self.say("float32")] if attr.type is AttrType.FLOAT and not attr.is_list else []
        notes += self.attr_values(attr)
        if attr.default is not None:
            notes.append(self.say("null default" if parameter.nullable else "default", show(attr.default)))
        return notes
