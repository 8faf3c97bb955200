"""The operator's README, with the sections that ops-nn requires."""

import json
from dataclasses import dataclass

from opgen.chips import Soc
from opgen.dtypes import DType
from opgen.emit import markdown
from opgen.emit.context import Context, Files
from opgen.emit.definition import port_views
from opgen.emit.latex import decimal, display_formula
from opgen.space.operator import Extent, Operator
from opgen.spec.model import MAX_RANK, Attr, AttrType, AttrValue, Port

_ATTR_TYPES = {
    AttrType.FLOAT: "FLOAT",
    AttrType.INT: "INT64",
    AttrType.BOOL: "BOOL",
    AttrType.STRING: "STRING",
    AttrType.AXIS: "INT64",
}


@dataclass(frozen=True)
class PortRow:
    """`shape` names the port's shape rule or extent; `axis` is the axis that it speaks of."""

    name: str
    optional: bool
    dtypes: str
    shape: str
    axis: str


@dataclass(frozen=True)
class AttrRow:
    """Values are escaped for an HTML cell, and empty when the spec gives none."""

    name: str
    type: str
    is_axis: bool
    is_list: bool
    default: str
    minimum: str
    maximum: str
    choices: tuple[str, ...]


def files(context: Context) -> Files:
    operator, spec = context.operator, context.spec
    inputs = port_views(spec.inputs, [signature.inputs for signature in spec.signatures])
    outputs = port_views(spec.outputs, [signature.outputs for signature in spec.signatures])
    sharing = [port.name for port in spec.inputs if not port.dtypes]
    sharing += [port.name for port in spec.outputs if not port.dtypes and not spec.is_in_place(port.name)]
    return context.render(
        f"docs/readme.{context.style.language}.md.j2",
        "README.md",
        text=markdown.text,
        ticks={soc.label: "√" if soc in spec.socs else "×" for soc in Soc},
        formula=display_formula(operator.graph),
        functions={node.op for node in operator.graph.nodes},
        inputs=[_input_row(operator, port, view.dtypes) for port, view in zip(spec.inputs, inputs, strict=True)],
        outputs=[_output_row(operator, port, view.dtypes) for port, view in zip(spec.outputs, outputs, strict=True)],
        attrs=[_attr_row(attr) for attr in spec.attrs],
        sharing_dtype=[markdown.text(name) for name in sharing],
        has_floats=any(dtype.is_float for port in inputs + outputs for dtype in port.dtypes),
        max_rank=MAX_RANK,
    )


def _input_row(operator: Operator, port: Port, dtypes: tuple[DType, ...]) -> PortRow:
    shape = "double" if operator.input_extents[port.name] is Extent.DOUBLE else port.shape.value
    axis = next(axis for axis in (port.axis, operator.axis, -1) if axis is not None)
    return PortRow(port.name, port.optional, _dtype_names(dtypes), shape, str(axis))


def _output_row(operator: Operator, port: Port, dtypes: tuple[DType, ...]) -> PortRow:
    extent = operator.output_extents[port.name]
    shape = {Extent.ROW: "row" if port.keepdims else "dropped", Extent.DOUBLE: "double"}.get(extent, "same")
    return PortRow(port.name, False, _dtype_names(dtypes), shape, str(operator.axis))


def _dtype_names(dtypes: tuple[DType, ...]) -> str:
    return " ".join(dtype.names.docs for dtype in dtypes)


def _attr_row(attr: Attr) -> AttrRow:
    def show(value: AttrValue | None) -> str:
        if value is None:
            return ""
        written = decimal(value) if isinstance(value, float) else json.dumps(value, ensure_ascii=False)
        return markdown.html_text(written)

    default = show(attr.default)
    return AttrRow(
        name=attr.name,
        type="LIST_INT" if attr.is_list else _ATTR_TYPES[attr.type],
        is_axis=attr.type is AttrType.AXIS,
        is_list=attr.is_list,
        default=f"[{default}]" if attr.is_list and default else default,
        minimum=show(attr.minimum),
        maximum=show(attr.maximum),
        choices=tuple(map(show, attr.choices)),
    )
