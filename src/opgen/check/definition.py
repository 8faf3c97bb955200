"""Compares the compiled definition with the spec. CANN picks kernels and fills in attrs from the definition alone."""

from collections.abc import Iterator, Mapping, Sequence

from opgen.check.report import Finding, Status
from opgen.chips import Soc
from opgen.dtypes import DType
from opgen.emit.definition import PortView, defined_ports
from opgen.float32 import to_float32
from opgen.sim import AttrDefinition, Definition
from opgen.sim.types import Port
from opgen.spec.model import HOST_DTYPES, Attr, AttrType, OpSpec
from opgen.spec.reserved import survives_the_build

_ATTR_TYPES = {
    AttrType.FLOAT: "float",
    AttrType.INT: "int",
    AttrType.BOOL: "bool",
    AttrType.STRING: "string",
    AttrType.AXIS: "int",
    AttrType.AXES: "int",
    AttrType.DTYPE: "int",
}


def check_definition(spec: OpSpec, definition: Definition, soc: Soc) -> list[Finding]:
    details = [*_interface_differences(spec, definition)] or [*_dtype_differences(spec, definition, soc)]
    failures = [Finding("definition", Status.FAILED, detail, soc) for detail in details]
    return failures or [Finding("definition", Status.PASSED, soc=soc)]


def _interface_differences(spec: OpSpec, definition: Definition) -> Iterator[str]:
    inputs, outputs = defined_ports(spec)
    sides = {
        "op type": ([definition.op_type], [spec.op]),
        "inputs": ([*map(_port_text, definition.inputs)], [*map(_port_text, inputs)]),
        "outputs": ([*map(_port_text, definition.outputs)], [*map(_port_text, outputs)]),
        "attrs": ([*map(_defined_attr, definition.attrs)], [*map(_specified_attr, spec.defined_attrs)]),
    }
    for what, (defined, specified) in sides.items():
        if defined != specified:
            yield f"the definition has the {what} [{', '.join(defined)}], and the spec [{', '.join(specified)}]"


def _port_text(port: Port | PortView) -> str:
    is_dynamic = port.dynamic if isinstance(port, Port) else port.is_list
    marks = {"optional": port.optional, "dynamic": is_dynamic, "read by the host": port.read_by_host}
    return port.name + "".join(f" ({mark})" for mark, holds in marks.items() if holds)


def _defined_attr(attr: AttrDefinition) -> str:
    has_default = not attr.required or not survives_the_build(attr.default)
    return _attr_text(attr.name, attr.type, attr.default if has_default else None)


def _specified_attr(attr: Attr) -> str:
    is_wrapped = attr.is_list and not attr.is_sequence and attr.default is not None
    kind = "list_" * attr.is_list + _ATTR_TYPES[attr.type]
    return _attr_text(attr.name, kind, [attr.default] if is_wrapped else attr.default)


def _attr_text(name: str, kind: str, default: object) -> str:
    if isinstance(default, tuple | list):
        default = [*map(to_float32, default)] if kind == "list_float" else list(default)
    elif kind == "float" and isinstance(default, int | float):
        default = to_float32(default)
    return f"{name}: {kind}" + ("" if default is None else f" = {default!r}")


def _rows(columns: Mapping[str, Sequence[DType | None]]) -> list[str]:
    named = ([f"{name}: {dtype or 'another dtype'}" for dtype in column] for name, column in columns.items())
    return [", ".join(row) for row in zip(*named, strict=True)]


def _dtype_differences(spec: OpSpec, definition: Definition, soc: Soc) -> Iterator[str]:
    ports = (*definition.inputs, *definition.outputs)
    if len({len(port.dtypes) for port in ports}) > 1:
        yield "the definition's ports list different numbers of dtypes"
        return
    defined = _rows({port.name: port.dtypes for port in ports})
    # Whether the host also reads int32 depends on the layout.
    reads_int32 = any(DType.INT32 in port.dtypes for port in definition.inputs if port.read_by_host)
    sides = defined_ports(spec, spec.signatures_on(soc.family), HOST_DTYPES if reads_int32 else (DType.INT64,))
    specified = _rows({port.name: port.column for side in sides for port in side})
    yield from [f"the definition lacks the dtypes ({each})" for each in specified if each not in defined][:1]
    yield from [
        f"the definition has the dtypes ({each}), unlike the spec" for each in defined if each not in specified
    ][:1]
