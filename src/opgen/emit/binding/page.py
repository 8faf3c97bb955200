"""The binding's page, with the sections that ops-nn asks for."""

from dataclasses import dataclass

from opgen.chips import Soc
from opgen.emit import markdown, samples
from opgen.emit.binding.matching import Match, Role
from opgen.emit.binding.schema import Names, Parameter, TorchOp, attr_value
from opgen.emit.binding.statements import assigning
from opgen.emit.latex import display_formula
from opgen.emit.unit_tests.python_text import Group, Text, call, lay_out, literal, prefixed
from opgen.emit.wording import Wording, show, summary
from opgen.spec.model import Attr, Port

_PHRASES = {
    "required": ("必选", "Required"),
    "optional": ("可选", "Optional"),
    "term": ("公式中的{}。", "The formula's {}."),
    "updated": ("原地更新，不作为返回值。", "It is updated in place, and not returned."),
    "default": ("默认值为{}。", "Defaults to {}."),
    "flag": ("是否计算{}；为False时返回None。", "Whether to compute {}; if not, None is returned for it."),
    "constant": ("不可微。", "It is not differentiable."),
}


@dataclass(frozen=True)
class Page:
    """Its sentences and cells are escaped. `backward` is the backward spec's name, if there is one."""

    supported: dict[str, bool]
    summary: str
    formula: str
    notation: tuple[str, ...]
    needs_common_shape: bool
    prototype: str
    parameters: tuple[tuple[str, ...], ...]
    results: tuple[tuple[str, ...], ...]
    backward: str
    example: str


def describe_page(op: TorchOp, match: Match | None, language: str) -> Page:
    words = Wording(op.operator, language, {}, _PHRASES)

    def cell(sentences: list[str]) -> str:
        return markdown.text(words.say("sentences").join(sentences)) or "-"

    def about(operand: Port | Attr) -> list[str]:
        return words.description(operand) + [words.say("term", operand.name)] * words.is_in_formula(operand.name)

    def port_cells(port: Port, shape: list[str], *notes: str) -> tuple[str, str, str]:
        source = next((each for each in op.inputs if each.name == port.name), port)
        dtypes = words.listing(f"`torch.{dtype.names.array}`" for dtype in source.dtypes or op.operator.spec.dtypes)
        return cell([*about(port), *words.dtype(port), *notes]), dtypes, cell(shape)

    def parameter_row(each: Parameter) -> tuple[str, ...]:
        source = each.source
        if isinstance(source, Attr):
            names = [str(attr_value(source, dtype.names.code)) for dtype in source.dtypes]
            values = [words.say("choices", words.listing(names))] if names else words.attr_values(source)
            default = [] if source.default is None else [words.say("default", (*names, show(source.default))[0])]
            rest = (cell([*about(source), *values, *default]), "-", "-")
        elif source in op.inputs:
            rest = port_cells(source, words.input_shape(source), *[words.say("updated")] * (source in op.updated))
        else:
            rest = (cell([words.say("flag", source.name)]), "-", "-")
        need = "required" if each.default is None and "Optional" not in each.annotation else "optional"
        return f"`{each.name}`", f"`{each.annotation}`", words.say(need), *rest

    def result_row(port: Port) -> tuple[str, ...]:
        notes = [words.say("constant")] * bool(match and not match.takes(Role.GRADIENT, port.name))
        return f"`{port.name}`", f"`{op.result_annotation}`", *port_cells(port, words.output_shape(port), *notes)

    return Page(
        supported={soc.label: soc in op.operator.spec.socs for soc in Soc},
        summary=markdown.text(summary(op.operator.spec, language)),
        formula=display_formula(op.operator.graph),
        notation=tuple(map(markdown.text, words.notation())),
        needs_common_shape=words.needs_common_shape,
        prototype=lay_out(op.signature(f"torch.ops.cann_ops_nn.{op.name}", annotated=True)),
        parameters=tuple(map(parameter_row, op.parameters)),
        results=tuple(map(result_row, op.returned)),
        backward=match.backward.operator.spec.name if match else "",
        example="\n".join(_example(op)),
    )


def _example(op: TorchOp) -> list[str]:
    spec, names = op.operator.spec, Names(["print"])
    sample, signature = samples.sample_call(op.operator), samples.plain_signature(spec)
    values: dict[str, Text] = {}
    lines = []
    for port, dtype in zip(spec.inputs, signature.inputs, strict=True):
        if port in op.inputs:
            values[port.name] = names.claim(port.name)
            maker = "torch.rand" if dtype.is_float and not dtype.is_float8 else "torch.ones"
            tensor = call(maker, literal(sample.inputs[port.name]), f"dtype=torch.{dtype.names.array}", 'device="npu"')
            tensor = Group("[", (tensor,), "]") if port.is_list else tensor
            lines.append(lay_out(prefixed(f"{values[port.name]} = ", tensor)))
    for attr in (attr for attr in op.attrs if sample.attrs[attr.name] != attr.default):
        values[attr.name] = attr_value(attr, sample.attrs[attr.name])
    results = [names.claim(port.name) for port in op.returned]
    shown = [*results, *(values[port.name] for port in op.updated)]
    return [
        *lines,
        assigning(results, op.call(f"torch.ops.cann_ops_nn.{op.name}", values), 0),
        str(call("print", *shown)),
    ]
