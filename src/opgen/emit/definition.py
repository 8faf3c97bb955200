"""The operator's two declarations: the definition that the build reads, and the prototype for graph mode."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

from opgen.chips import Family
from opgen.dtypes import DType
from opgen.emit import cpp
from opgen.emit.context import Context, Files
from opgen.emit.layout import Layout
from opgen.emit.wording import Wording, show, spec_names, summary
from opgen.spec.model import HOST_DTYPES, AclnnMode, Attr, OpSpec, Port, Signature
from opgen.spec.reserved import survives_the_build


@dataclass(frozen=True)
class PortView:
    """`column` has the port's dtype in each signature: the definition lists them position by position."""

    name: str
    optional: bool
    column: tuple[DType, ...]
    is_list: bool
    read_by_host: bool = False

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
    attrs = [attr_view(attr) for attr in spec.defined_attrs]
    read = host_dtypes(context)
    view = {
        "guards_new_chips": _build_writes_api(context) and len(spec.families) > 1,
        "ports": defined_ports(spec, spec.shared_signatures, read),
        "ports_on_950": defined_ports(spec, (), read) if spec.shared_signatures != spec.signatures else None,
        "attrs": attrs,
        "needs_limits": any("std::numeric_limits" in attr.default for attr in attrs),
    }
    return context.render("op_host/def.cpp.j2", context.paths.definition, **view) | prototype_file(context)


def _build_writes_api(context: Context) -> bool:
    """A standalone build writes one for every definition, wanted or not."""
    return context.spec.aclnn.mode is AclnnMode.AUTO or context.style.layout is Layout.STANDALONE


def host_dtypes(context: Context) -> Sequence[DType]:
    """Those of an input that the host reads. CANN 8 writes an API only if that is int64 alone."""
    meets_cann_8 = Family.MEMORY in context.spec.families
    return (DType.INT64,) if meets_cann_8 and _build_writes_api(context) else HOST_DTYPES


def prototype_file(context: Context) -> Files:
    spec, names = context.spec, spec_names(context.spec) | dict(context.spec.prototype.rename)
    words = Wording(context.operator, "en", names, {})
    inputs, outputs = defined_ports(spec, (), host_dtypes(context))
    defined = {attr.name: attr for attr in spec.defined_attrs}
    declared = defined | {attr.name: attr for attr in spec.prototype.attrs}

    def port_entry(port: Port, view: PortView, shape: list[str]) -> tuple[PortView, str]:
        noun = "A list" if port.is_list else "An optional tensor" if port.optional else "A tensor"
        kind = f"{noun} of {', '.join(map(str, view.dtypes))}."
        updated = ["It updates the input in place."] * (spec.is_in_place(port.name) and port not in spec.inputs)
        sentences = [*words.description(port), kind, *shape, *words.dtype(port, str), *updated]
        return replace(view, name=names[port.name]), cpp.comment_text(" ".join(sentences))

    def input_entry(view: PortView) -> tuple[PortView, str]:
        if not view.read_by_host:
            port = next(port for port in spec.inputs if port.name == view.name)
            return port_entry(port, view, words.input_shape(port))
        attr = spec.attr(view.name)
        sentences = [*words.description(attr), f"A tensor of {', '.join(map(str, view.dtypes))}."]
        return replace(view, name=names[attr.name]), cpp.comment_text(" ".join(sentences + words.host_input(attr)))

    def attr_entry(attr: Attr) -> tuple[AttrView, str]:
        view, known = attr_view(attr), defined.get(attr.name)
        sentences = words.description(attr) or (words.description(known) if known else [])
        sentences.append(f"{'An optional' if view.default else 'A required'} {view.kind}.")
        sentences += words.attr_values(known) if known else ["It has no effect."]
        sentences += [] if attr.default is None else [f"Defaults to {show(attr.default)}."]
        return view, cpp.comment_text(" ".join(sentences))

    attrs = list(map(attr_entry, declared.values()))
    return context.render(
        "op_graph/proto.h.j2",
        spec.prototype_path,
        summary=cpp.comment_text(summary(spec, "en", names)),
        inputs=list(map(input_entry, inputs)),
        outputs=[port_entry(p, view, words.output_shape(p)) for p, view in zip(spec.outputs, outputs, strict=True)],
        attrs=attrs,
        needs_limits=any("std::numeric_limits" in view.default for view, _ in attrs),
    )


def defined_ports(
    spec: OpSpec, signatures: Sequence[Signature] = (), read: Sequence[DType] = HOST_DTYPES
) -> tuple[list[PortView], list[PortView]]:
    """The definition's inputs and outputs. An input that the host reads repeats the signatures for each of `read`."""
    rows = list(product(product(read, repeat=len(spec.host_inputs)), signatures or spec.signatures))

    def host_view(attr: Attr) -> PortView:
        return PortView(attr.name, False, tuple(own[spec.host_inputs.index(attr)] for own, _ in rows), False, True)

    inputs = spec.with_host_inputs(_port_views(spec.inputs, [signature.inputs for _, signature in rows]), host_view)
    return inputs, _port_views(spec.outputs, [signature.outputs for _, signature in rows])


def _port_views(ports: Sequence[Port], signatures: Sequence[tuple[DType, ...]]) -> list[PortView]:
    columns = zip(*signatures, strict=True)
    return [
        PortView(port.name, port.optional, column, port.is_list) for port, column in zip(ports, columns, strict=True)
    ]


def attr_view(attr: Attr) -> AttrView:
    default = "" if attr.default is None else cpp.attr_literal(attr, attr.default)
    optional = attr.default is not None and survives_the_build(attr.default)
    if default and attr.is_list and not attr.is_sequence:
        default = f"{{{default}}}"
    return AttrView(attr.name, "List" * attr.is_list + cpp.attr_kind(attr), default, optional)
