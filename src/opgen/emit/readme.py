"""The operator's README, with the sections that ops-nn requires."""

from dataclasses import dataclass

from opgen.chips import Soc
from opgen.emit import markdown
from opgen.emit.context import Context, Files
from opgen.emit.definition import PortView, defined_ports, host_dtypes
from opgen.emit.latex import display_formula
from opgen.emit.wording import Wording, attr_dtype, show, summary
from opgen.space.operator import Operator
from opgen.spec.model import MAX_RANK, Attr, Port

_PHRASES = {
    "one entry": ("列表只含一个元素。", "The list has one entry."),
    "term": ("公式中的{}。", "The formula's {}."),
    "updated": ("原地更新同名输入。", "Updates the input of this name in place."),
}


@dataclass(frozen=True)
class Row:
    """A port or an attr. `sentences` and an attr's `default` are escaped for an HTML cell."""

    name: str
    optional: bool
    types: str
    sentences: tuple[str, ...]
    default: str = ""


def files(context: Context) -> Files:
    operator, spec = context.operator, context.spec
    words = Wording(operator, context.style.language, {}, _PHRASES)
    inputs, outputs = defined_ports(spec, (), host_dtypes(context))
    about_inputs = spec.with_host_inputs(
        (_about(words, port, operator) + words.input_shape(port) + words.dtype(port) for port in spec.inputs),
        lambda attr: _about(words, attr, operator) + words.host_input(attr),
    )
    sharing = [port.name for port in spec.inputs if not port.dtypes]
    sharing += [port.name for port in spec.outputs if not port.dtypes and not spec.is_in_place(port.name)]
    return context.render(
        f"docs/readme.{context.style.language}.md.j2",
        "README.md",
        text=markdown.text,
        ticks={soc.label: "√" if soc in spec.socs else "×" for soc in Soc},
        formula=display_formula(operator.graph),
        summary=markdown.text(summary(spec, context.style.language)),
        notation=list(map(markdown.text, words.notation())),
        needs_common_shape=words.needs_common_shape,
        inputs=[_port_row(words, view, about) for view, about in zip(inputs, about_inputs, strict=True)],
        outputs=[
            _port_row(words, view, _about(words, port, operator) + words.output_shape(port) + words.dtype(port))
            for port, view in zip(spec.outputs, outputs, strict=True)
        ],
        attrs=[_attr_row(words, attr, _about(words, attr, operator)) for attr in spec.defined_attrs],
        sharing_dtype=[markdown.text(name) for name in sharing],
        has_floats=any(dtype.is_float for port in inputs + outputs for dtype in port.dtypes),
        max_rank=MAX_RANK,
    )


def _about(words: Wording, operand: Port | Attr, operator: Operator) -> list[str]:
    if operator.spec.is_in_place(operand.name) and not any(operand is port for port in operator.spec.inputs):
        return [*words.description(operand), words.say("updated")]
    return words.description(operand) + [words.say("term", operand.name)] * words.is_in_formula(operand.name)


def _port_row(words: Wording, port: PortView, sentences: list[str]) -> Row:
    dtypes = words.listing(dtype.names.docs for dtype in port.dtypes)
    return Row(port.name, port.optional, dtypes, tuple(map(markdown.html_text, sentences)))


def _attr_row(words: Wording, attr: Attr, about: list[str]) -> Row:
    holds_one = attr.is_list and not attr.is_sequence
    sentences = about + words.attr_values(attr) + [words.say("one entry")] * holds_one
    default = "" if attr.default is None else markdown.html_text(show(attr.default))
    kind = f"LIST_{attr_dtype(attr).removesuffix('64')}" if attr.is_list else attr_dtype(attr)
    escaped = tuple(map(markdown.html_text, sentences))
    return Row(attr.name, bool(default), kind, escaped, f"[{default}]" if holds_one and default else default)
