"""The operator's two declarations: the definition that the build reads, and the prototype for graph mode."""

from collections.abc import Sequence
from dataclasses import dataclass

from opgen.dtypes import DType
from opgen.emit import cpp
from opgen.emit.context import Context, Files
from opgen.emit.layout import Layout
from opgen.spec.model import AclnnMode, Attr, Port
from opgen.spec.reserved import survives_the_build


@dataclass(frozen=True)
class PortView:
    """`column` has the port's dtype in each signature: the definition lists them position by position."""

    name: str
    optional: bool
    column: tuple[DType, ...]

    @property
    def dtypes(self) -> tuple[DType, ...]:
        return tuple(dict.fromkeys(self.column))


@dataclass(frozen=True)
class AttrView:
    """`kind` is CANN's name for the type; `default` is C++, and empty for a required attr.

    `optional` is for the definition alone; the prototype has every default.
    """

    name: str
    kind: str
    default: str
    optional: bool


def files(context: Context) -> Files:
    spec = context.spec
    attrs = [_attr_view(attr) for attr in spec.attrs]
    # A standalone build writes an API for every definition, wanted or not.
    build_writes_api = spec.aclnn.mode is AclnnMode.AUTO or context.style.layout is Layout.STANDALONE
    view = {
        "guards_new_chips": build_writes_api and len(spec.families) > 1,
        "inputs": port_views(spec.inputs, [signature.inputs for signature in spec.signatures]),
        "outputs": port_views(spec.outputs, [signature.outputs for signature in spec.signatures]),
        "attrs": attrs,
        "needs_limits": any("std::numeric_limits" in attr.default for attr in attrs),
        "summary": cpp.comment_text(spec.summary),
    }
    definition = context.render("op_host/def.cpp.j2", context.paths.definition, **view)
    return definition | context.render("op_graph/proto.h.j2", f"op_graph/{spec.name}_proto.h", **view)


def port_views(ports: Sequence[Port], signatures: Sequence[tuple[DType, ...]]) -> list[PortView]:
    columns = zip(*signatures, strict=True)
    return [PortView(port.name, port.optional, column) for port, column in zip(ports, columns, strict=True)]


def _attr_view(attr: Attr) -> AttrView:
    default = "" if attr.default is None else cpp.attr_literal(attr, attr.default)
    optional = attr.default is not None and survives_the_build(attr.default)
    if default and attr.is_list and not attr.is_sequence:
        default = f"{{{default}}}"
    return AttrView(attr.name, "List" * attr.is_list + cpp.attr_kind(attr), default, optional)
