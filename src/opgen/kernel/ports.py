"""The ports as a kernel sees them: their C++ types and names."""

from dataclasses import dataclass

from opgen.dtypes import DType
from opgen.identifiers import Identifiers, stem
from opgen.lower.streams import Role
from opgen.names import pascal_case
from opgen.spec.model import OpSpec, Port, Signature

MAIN_TYPE = "T"


@dataclass(frozen=True)
class KernelPort:
    """`name` is the entry's parameter. `type` is how its elements are stored, and `stem` starts derived names."""

    port: Port
    role: Role
    index: int
    name: str
    stem: str
    type: str

    def dtype(self, signature: Signature) -> DType:
        return (signature.inputs if self.role is Role.INPUT else signature.outputs)[self.index]


@dataclass(frozen=True)
class TypeParameter:
    """A template parameter of the kernel, which takes the dtype of `source`."""

    name: str
    source: KernelPort

    @property
    def macro(self) -> str:
        return f"DTYPE_{self.source.name.upper()}"

    @property
    def field(self) -> str:
        """Where the tiling data has the dtype, if no macro can tell it."""
        return f"{self.source.stem}Dtype"

    def argument(self, signature: Signature) -> str:
        """The macro of an optional input may be missing, or name another of its dtypes."""
        return self.source.dtype(signature).device if self.source.port.optional else self.macro


def describe_ports(spec: OpSpec) -> tuple[list[KernelPort], list[TypeParameter]]:
    """Ports of the main dtype share one type parameter, as do those of one attr. Others with a choice have one."""
    names = Identifiers(port.name for port in (*spec.inputs, *spec.outputs))
    stems = Identifiers()
    by_name = {port.name: port for port in (*spec.outputs, *spec.inputs)}
    parameter_names = {
        port.name: _parameter_name(spec, port, names) for port in reversed(spec.inputs) if not port.dtype_of
    }
    ports: list[KernelPort] = []
    sources: dict[str, KernelPort] = {}
    for role, declared in ((Role.INPUT, spec.inputs), (Role.OUTPUT, spec.outputs)):
        for index, port in enumerate(declared):
            in_place = role is Role.OUTPUT and spec.is_in_place(port.name)
            typed = by_name[by_name[port.name].dtype_of or port.name]
            typed = spec.following(typed.dtype_attr)[0] if typed.dtype_attr else typed
            parameter = parameter_names.get(typed.name) or _parameter_name(spec, typed, names)
            name = names.name(("ref", port.name), f"{port.name.rstrip('_')}_ref") if in_place else port.name
            wanted_stem = stem(port.name) + "Out" * in_place
            view = KernelPort(
                port, role, index, name, stems.name(name, wanted_stem), _stored_type(spec, typed, parameter)
            )
            ports.append(view)
            # Only a required port has a macro to rely on.
            if parameter and (parameter not in sources or (sources[parameter].port.optional and not port.optional)):
                sources[parameter] = view
    return ports, [TypeParameter(name, source) for name, source in sources.items()]


def _parameter_name(spec: OpSpec, port: Port, names: Identifiers) -> str:
    """Empty for a port of one fixed dtype. The classes need one parameter, so the first input may stand in."""
    if not port.dtypes:
        return names.name("main", MAIN_TYPE)
    has_main = any(not each.dtypes for each in (*spec.inputs, *spec.outputs) if not spec.is_in_place(each.name))
    if len(port.dtypes) > 1 or (port is spec.inputs[0] and not has_main):
        return names.name(("type", port.name), f"T{pascal_case(stem(port.name))}")
    return ""


def _stored_type(spec: OpSpec, port: Port, parameter: str) -> str:
    dtypes = port.dtypes or spec.dtypes
    if not parameter:
        return dtypes[0].names.stored
    return f"Stored<{parameter}>" if any(each.names.stored != each.device for each in dtypes) else parameter
