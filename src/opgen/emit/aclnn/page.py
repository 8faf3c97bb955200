"""The API's page: prototypes and the parameter tables, in Chinese or English."""

from dataclasses import dataclass

from opgen.chips import Soc
from opgen.dtypes import DType
from opgen.emit import latex, markdown
from opgen.emit.aclnn.interface import Interface
from opgen.emit.aclnn.signature import AttrParameter, Function, Passing, TensorParameter
from opgen.emit.samples import used_axes
from opgen.space.operator import Extent, Operator
from opgen.spec.model import MAX_RANK, VECTOR_RULES, AttrType, AttrValue, Axis

_PHRASES = {
    "list": ("、", ", "),
    "sentences": ("", " "),
    "input": ("输入", "Input"),
    "output": ("输出", "Output"),
    "both": ("输入/输出", "Input/output"),
    "term": ("公式中的{}。", "{} in the formula."),
    "updated": ("公式中的{}，计算结果{}写回该张量。", "{} in the formula; overwritten with the result {}."),
    "optional": ("可选，不使用时传入nullptr。", "Optional: pass nullptr to leave it out."),
    "absent": ("不传入{}", "{} is absent"),
    "same": ("shape为公共shape。", "Has the common shape."),
    "broadcast": ("shape按broadcast规则扩展到公共shape。", "Broadcasts to the common shape."),
    "scalar": ("只含一个元素。", "Has one element."),
    "scalar_or_same": ("只含一个元素，或shape为公共shape。", "Has one element, or the common shape."),
    "vector": ("沿轴{}每个位置一个值。", "Has one value per position along axis {}."),
    "scalar_or_vector": (
        "只含一个元素，或沿轴{}每个位置一个值。",
        "Has one element, or one per position along axis {}.",
    ),
    "double": ("轴{}的长度是公共shape的两倍。", "Has the common shape with axis {} doubled."),
    "row": ("shape为公共shape，轴{}的长度为1。", "Has the common shape with axis {} reduced to 1."),
    "dropped": ("shape为公共shape去掉轴{}。", "Has the common shape without axis {}."),
    "main": ("数据类型与{}一致。", "Has the dtype of {}."),
    "promoted": ("参与数据类型推导。", "Takes part in dtype promotion."),
    "cast": ("计算结果须能转换为该数据类型。", "The result must be castable to its dtype."),
    "default": ("建议值为{}。", "The operator's default is {}."),
    "minimum": ("不小于{}。", "At least {}."),
    "maximum": ("不大于{}。", "At most {}."),
    "choices": ("取值为{}之一。", "One of {}."),
    "axis": ("取值范围为[-维数, 维数-1]。", "In [-rank, rank - 1]."),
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
_ATTR_DTYPES = {AttrType.FLOAT: "FLOAT", AttrType.BOOL: "BOOL", AttrType.STRING: "STRING"}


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
    spec, writer = operator.spec, _Writer(operator, api, language)
    return Page(
        summary=markdown.text(spec.summary),
        formula=latex.display_formula(operator.graph),
        products=tuple(Product(tag, names[writer.column], soc in spec.socs) for tag, soc, *names in _PRODUCTS),
        sections=tuple(map(writer.section, api.functions)),
        kernel_dtypes=writer.dtypes(spec.dtypes),
        fixed=markdown.text(writer.fixed()),
    )


class _Writer:
    def __init__(self, operator: Operator, api: Interface, language: str) -> None:
        self.operator, self.api = operator, api
        self.column = ("zh", "en").index(language)

    def say(self, phrase: str, *words: object) -> str:
        return _PHRASES[phrase][self.column].format(*words)

    def dtypes(self, dtypes: tuple[DType, ...]) -> str:
        return self.say("list").join(dtype.names.docs for dtype in dtypes)

    def axis(self, axis: Axis | None) -> str:
        return next((each.name for each in self.api.main.attrs if each.attr.name == axis), str(axis))

    def fixed(self) -> str:
        """The attrs and optional inputs that the API does not have."""
        complete, main = self.api.complete, self.api.main
        attrs = [each.attr for each in complete.attrs if each not in main.attrs]
        notes = [f"{attr.name} = {_show(attr.default)}" for attr in attrs if attr.default is not None]
        notes += [self.say("absent", t.port.name) for t in complete.inputs if t.optional and t not in main.inputs]
        return self.say("list").join(notes)

    def section(self, function: Function) -> Section:
        typed = [(each.c_type, each.name) for each in function.parameters]
        typed += [("uint64_t*", "workspaceSize"), ("aclOpExecutor**", "executor")]
        width = max(len(c_type) for c_type, _ in typed)
        rows = []
        for each in function.parameters:
            cells = self.attr_cells(each) if isinstance(each, AttrParameter) else self.tensor_cells(function, each)
            title = ("{}（{}）", "{} ({})")[self.column].format(each.name, each.c_type.removeprefix("const "))
            rows.append(tuple(map(markdown.html_text, (title, *cells))))
        pointers = self.say("list").join(each.name for each in function.required_pointers)
        return Section(
            function.name, tuple(f"{c_type:{width}} {name}" for c_type, name in typed), tuple(rows), pointers
        )

    def tensor_cells(self, function: Function, tensor: TensorParameter) -> tuple[str, ...]:
        port = tensor.port
        notes = [self.say("optional")] if tensor.optional else []
        notes.append(self.shape_note(tensor))
        dtypes = port.dtypes or self.operator.spec.dtypes
        leader = next((each for each in function.inputs if not (each.port.dtypes or each.optional)), tensor)
        if self.api.promotes:
            is_promoted = tensor.input is not None and not port.dtypes
            notes += [self.say("promoted")] * is_promoted + [self.say("cast")] * (tensor.output is not None)
            dtypes = tuple(DType) if is_promoted or tensor.input is None else dtypes
        elif not port.dtypes and leader is not tensor:
            notes.append(self.say("main", leader.name))
        if tensor.input and tensor.output:
            direction, description = self.say("both"), self.say("updated", port.name, tensor.output.name)
        else:
            direction, description = self.say("input" if tensor.input else "output"), self.say("term", port.name)
        has_axis = bool(used_axes(self.operator)) and port.keepdims and port.shape.value in ("same", "vector")
        ranks = f"{int(has_axis)}-{MAX_RANK}"
        return direction, description, self.say("sentences").join(notes), self.dtypes(dtypes), "ND", ranks, "√"

    def shape_note(self, tensor: TensorParameter) -> str:
        operator, port = self.operator, tensor.port
        extent = (operator.input_extents if tensor.input else operator.output_extents)[port.name]
        if extent in (Extent.ROW, Extent.DOUBLE):
            return self.say(extent.value if port.keepdims else "dropped", self.axis(operator.axis))
        axis = operator.vector_axis(port) if port.shape in VECTOR_RULES else None
        return self.say(port.shape.value, self.axis(axis))

    def attr_cells(self, parameter: AttrParameter) -> tuple[str, ...]:
        attr = parameter.attr
        notes = [self.say("array")] if parameter.passing is Passing.ARRAY else []
        notes += [self.say("float32")] if attr.type is AttrType.FLOAT else []
        notes += [self.say("axis")] if attr.name in used_axes(self.operator) else []
        notes += [self.say("choices", self.say("list").join(map(_show, attr.choices)))] if attr.choices else []
        limits = (("minimum", attr.minimum), ("maximum", attr.maximum), ("default", attr.default))
        notes += [self.say(phrase, _show(value)) for phrase, value in limits if value is not None]
        usage, dtype = self.say("sentences").join(notes) or "-", _ATTR_DTYPES.get(attr.type, "INT64")
        return self.say("input"), self.say("term", attr.name), usage, dtype, "-", "-", "-"


def _show(value: AttrValue) -> str:
    return f'"{value}"' if isinstance(value, str) else str(value).lower()
