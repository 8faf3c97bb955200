"""The API's page: prototypes and the parameter tables, in Chinese or English."""

from dataclasses import dataclass

from opgen.chips import Soc
from opgen.dtypes import DType
from opgen.emit import latex, markdown
from opgen.emit.aclnn.interface import Interface
from opgen.emit.aclnn.signature import AttrParameter, Function, Passing, TensorParameter
from opgen.emit.wording import Wording, attr_dtype, show
from opgen.space.operator import Operator
from opgen.spec.model import MAX_RANK, AttrType, ShapeRule

_PHRASES = {
    "input": ("输入", "Input"),
    "output": ("输出", "Output"),
    "in and out": ("输入/输出", "Input/output"),
    "term": ("公式中的{}。", "{} in the formula."),
    "updated": ("公式中的{}，计算结果{}写回该张量。", "{} in the formula; overwritten with the result {}."),
    "optional": ("可选，不使用时传入nullptr。", "Optional: pass nullptr to leave it out."),
    "absent": ("不传入{}", "{} is absent"),
    "unwanted": ("可选，传入nullptr时不计算该输出。", "Optional: with nullptr, it is not computed."),
    "skipped": ("不计算{}", "{} is not computed"),
    "title": ("{}（{}）", "{} ({})"),
    "promoted": ("参与数据类型推导。", "Takes part in dtype promotion."),
    "cast": ("计算结果须能转换为该数据类型。", "The result must be castable to its dtype."),
    "default": ("建议值为{}。", "The operator's default is {}."),
    "array": ("只含一个元素。", "Holds exactly one entry."),
    "float32": ("按FLOAT参与计算。", "Rounded to FLOAT."),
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
    """One API: its first phase's parameters as C, as table rows of eight HTML cells, and those that cannot be null."""

    name: str
    declarations: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    pointers: str


@dataclass(frozen=True)
class Page:
    summary: str
    formula: str
    products: tuple[Product, ...]
    sections: tuple[Section, ...]
    kernel_dtypes: str
    fixed: str


def page_view(operator: Operator, api: Interface, language: str) -> Page:
    spec, writer = operator.spec, _Writer(operator, api, language, api.main)
    return Page(
        summary=markdown.text(spec.summary),
        formula=latex.display_formula(operator.graph),
        products=tuple(Product(tag, names[writer.column], soc in spec.socs) for tag, soc, *names in _PRODUCTS),
        sections=tuple(_Writer(operator, api, language, function).section() for function in api.functions),
        kernel_dtypes=writer.dtypes(spec.dtypes),
        fixed=markdown.text(writer.fixed()),
    )


class _Writer(Wording):
    def __init__(self, operator: Operator, api: Interface, language: str, function: Function) -> None:
        names = {each.port.name: each.name for each in function.tensors}
        names |= {each.attr.name: each.name for each in function.attrs}
        super().__init__(operator, language, names, _PHRASES)
        self.operator, self.api, self.function = operator, api, function

    def dtypes(self, dtypes: tuple[DType, ...]) -> str:
        return self.listing(dtype.names.docs for dtype in dtypes)

    def fixed(self) -> str:
        """The attrs and optional ports that the API does not have."""
        complete, main = self.api.complete, self.api.main
        attrs = [each.attr for each in complete.attrs if each not in main.attrs]
        notes = [f"{attr.name} = {show(attr.default)}" for attr in attrs if attr.default is not None]
        notes += [self.say("absent", t.port.name) for t in complete.inputs if t.optional and t not in main.inputs]
        notes += [self.say("skipped", t.port.name) for t in complete.outputs if t not in main.outputs]
        return self.listing(notes)

    def section(self) -> Section:
        function = self.function
        typed = [(each.c_type, each.name) for each in function.parameters]
        typed += [("uint64_t*", "workspaceSize"), ("aclOpExecutor**", "executor")]
        width = max(len(c_type) for c_type, _ in typed)
        rows = []
        for each in function.parameters:
            cells = self.attr_cells(each) if isinstance(each, AttrParameter) else self.tensor_cells(each)
            title = self.say("title", each.name, each.c_type.removeprefix("const "))
            rows.append(tuple(map(markdown.html_text, (title, *cells))))
        pointers = self.listing(each.name for each in function.required_pointers)
        return Section(
            function.name, tuple(f"{c_type:{width}} {name}" for c_type, name in typed), tuple(rows), pointers
        )

    def tensor_cells(self, tensor: TensorParameter) -> tuple[str, ...]:
        port = tensor.port
        notes = [self.say("optional" if tensor.input else "unwanted")] if tensor.optional else []
        notes += self.input_shape(port) if tensor.input else self.output_shape(port)
        dtypes = port.dtypes or self.operator.spec.dtypes
        leader = next((each for each in self.function.inputs if not (each.port.dtypes or each.optional)), tensor)
        if self.api.promotes:
            is_promoted = tensor.input is not None and not port.dtypes
            notes += [self.say("promoted")] if is_promoted else self.dtype(port) if tensor.input else []
            notes += [self.say("cast")] * (tensor.output is not None)
            dtypes = tuple(DType) if is_promoted or tensor.input is None else dtypes
        elif port.dtypes or port.dtype_of:
            notes += self.dtype(port)
        elif leader is not tensor:
            notes.append(self.say("dtype_of", leader.name))
        if tensor.input and tensor.output:
            direction, description = self.say("in and out"), self.say("updated", port.name, tensor.output.name)
        else:
            direction, description = self.say("input" if tensor.input else "output"), self.say("term", port.name)
        usage = self.say("sentences").join(notes)
        return direction, description, usage, self.dtypes(dtypes), "ND", self.ranks(tensor), "√"

    def ranks(self, tensor: TensorParameter) -> str:
        operator, name = self.operator, tensor.port.name
        if tensor.input:
            rule: ShapeRule | None = operator.inputs[name].rule
        else:
            shapes = {case.outputs[name] for case in operator.cases}
            rule = ShapeRule.SAME if all(each.keepdims is True and not each.like for each in shapes) else None
        needs_axis = operator.split is not None or any(
            port.shape is ShapeRule.TRAILING and not port.optional for port in operator.spec.inputs
        )
        has_axis = rule is ShapeRule.TRAILING or (rule is ShapeRule.SAME and needs_axis)
        return "1" if rule is ShapeRule.VECTOR else f"{int(has_axis)}-{MAX_RANK}"

    def attr_cells(self, parameter: AttrParameter) -> tuple[str, ...]:
        attr = parameter.attr
        notes = [self.say("array")] if parameter.passing is Passing.ARRAY and not attr.is_sequence else []
        notes += [self.say("float32")] if attr.type is AttrType.FLOAT and not attr.is_list else []
        notes += self.attr_values(attr)
        notes += [] if attr.default is None else [self.say("default", show(attr.default))]
        usage = self.say("sentences").join(notes) or "-"
        return self.say("input"), self.say("term", attr.name), usage, attr_dtype(attr), "-", "-", "-"
