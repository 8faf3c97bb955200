"""What the kernel's files and the tiling's files have to agree on."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from opgen.chips import Family
from opgen.dtypes import DType
from opgen.emit.identifiers import Identifiers, stem
from opgen.emit.kernel import dispatch, keys
from opgen.emit.kernel.ports import KernelPort, TypeParameter, describe_ports
from opgen.lower import Lowered
from opgen.lower.ir import Value
from opgen.lower.plan import BufferPlan, plan_buffers
from opgen.lower.program import Program
from opgen.lower.streams import Role, Scope, Stream
from opgen.space.operator import Extent, Operator, Pattern
from opgen.spec.model import VECTOR_RULES, ShapeRule, Signature

DEFAULT_DEPTH = 2
_HALF_NAMES = {0: "first", 1: "second"}


@dataclass(frozen=True)
class Array:
    """A port's array in a queue slot, or that of one half. `used` is False for a half that only keeps its place."""

    port: KernelPort
    scope: Scope
    half: int | None
    member: str
    variants: tuple[int, ...]
    used: bool
    condition: str

    @property
    def is_input(self) -> bool:
        return self.port.role is Role.INPUT

    def holds(self, stream: Stream) -> bool:
        return (stream.name, stream.role, stream.half) == (self.port.port.name, self.port.role, self.half)


@dataclass(frozen=True)
class Instance:
    """One instantiation of the compute class. `label` describes it for a comment."""

    signature: Signature
    variant: int
    program: Program
    case: dispatch.Case
    label: str


class KernelModel:
    def __init__(self, operator: Operator, lowered: Lowered) -> None:
        self.operator = operator
        self.lowered = lowered
        self.ports, self.types = describe_ports(operator.spec)
        self.schedules = keys.schedules(operator)
        self.variant_count = len(lowered.variants)
        self.depth = operator.spec.buffers.depth or DEFAULT_DEPTH

    def has(self, schedule: str) -> bool:
        return any(each.name == schedule for each in self.schedules)

    def instances(self, family: Family) -> Iterator[Instance]:
        for signature in self.operator.spec.signatures:
            dtypes = {each.name: each.source.dtype(signature) for each in self.types}
            tests = [f"std::is_same_v<{name}, {dtype.device}>" for name, dtype in dtypes.items()]
            for variant in range(self.variant_count):
                program = self.lowered.programs[family, signature, variant]
                label = " with ".join(map(str, dtypes.values())) + f" in variant {variant}" * (self.variant_count > 1)
                yield Instance(signature, variant, program, (*tests, f"VARIANT == {variant}"), label)

    @cached_property
    def late_types(self) -> list[TypeParameter]:
        """The types that are chosen at run time: CANN builds one binary for all dtypes of an optional input."""
        signatures = self.operator.spec.signatures
        optional = (each for each in self.types if each.source.port.optional)
        return [each for each in optional if len(set(map(each.source.dtype, signatures))) > 1]

    @property
    def type_arguments(self) -> dict[tuple[str, ...], list[DType]]:
        """Each way that the entry instantiates the kernel, with the dtypes that `late_types` then have."""
        found = {}
        for signature in self.operator.spec.signatures:
            arguments = tuple(each.argument(signature) for each in self.types)
            found[arguments] = [each.source.dtype(signature) for each in self.late_types]
        return found

    @cached_property
    def arrays(self) -> list[Array]:
        """Inputs that no variant reads have none."""
        streams: list[set[Stream]] = [set() for _ in range(self.variant_count)]
        for (_, _, variant), program in self.lowered.programs.items():
            streams[variant].update(program.streams)
        members = Identifiers([*(port.name for port in self.ports), *(each.name for each in self.types)])
        arrays = []
        for port in self.ports:
            own = [[s for s in each if (s.name, s.role) == (port.port.name, port.role)] for each in streams]
            variants = tuple(variant for variant, found in enumerate(own) if found)
            tests = [(f"VARIANT == {variant}",) for variant in range(self.variant_count)]
            condition = dispatch.condition([tests[variant] for variant in variants], tests)
            halves = {stream.half for found in own for stream in found}
            for half in () if not variants else (0, 1) if self._is_double(port) else (None,):
                member = port.name if half is None else members.name((port, half), _half_name(port.name, half))
                arrays.append(Array(port, own[variants[0]][0].scope, half, member, variants, half in halves, condition))
        return arrays

    def array(self, stream: Stream) -> Array:
        return next(array for array in self.arrays if array.holds(stream))

    def input_port(self, name: str) -> KernelPort:
        return next(port for port in self.ports if port.port.name == name)

    @cached_property
    def broadcast_arrays(self) -> list[Array]:
        """The inputs that may be smaller than the outputs without being read as scalars."""
        if self.operator.pattern is not Pattern.BROADCAST:
            return []
        spec, rules = self.operator.spec, (ShapeRule.BROADCAST, *VECTOR_RULES)
        inputs = (array for array in self.arrays if array.is_input and not spec.is_in_place(array.port.port.name))
        return [array for array in inputs if array.port.port.shape in rules]

    @property
    def broadcast_sizes(self) -> set[int]:
        signatures = self.operator.spec.signatures
        return {array.port.dtype(signature).size for array in self.broadcast_arrays for signature in signatures}

    @cached_property
    def fields(self) -> dict[Value, str]:
        """The host values that reach the kernel in the tiling data, by their names there."""
        names = Identifiers()
        programs = self.lowered.programs.values()
        scalars = (scalar for program in programs for body in program.bodies for scalar in body.scalars)
        passed = sorted({scalar for scalar in scalars if is_tiling_field(scalar)}, key=lambda value: value.index)
        return {value: names.name(value, f"{stem(_source_name(value))}Value") for value in passed}

    def plan(self, family: Family, instance: Instance) -> BufferPlan:
        def stream(array: Array) -> Stream:
            port = array.port
            return Stream(port.port.name, port.role, port.dtype(instance.signature), array.scope, array.half)

        queued = [stream(array) for array in self.arrays if instance.variant in array.variants]
        return plan_buffers(queued, instance.program, family)

    def _is_double(self, port: KernelPort) -> bool:
        extents = self.operator.input_extents if port.role is Role.INPUT else self.operator.output_extents
        return extents[port.port.name] is Extent.DOUBLE


def is_tiling_field(scalar: Value) -> bool:
    """A kernel has no literal for an infinity or a NaN, so those come from the host too."""
    return scalar.on_host and not (scalar.is_const and scalar.detail - scalar.detail == 0)


def _half_name(name: str, half: int) -> str:
    return f"{name.rstrip('_')}_{_HALF_NAMES[half]}"


def _source_name(value: Value) -> str:
    """The spec's name for a host value, or else for the first value that it is made from."""
    while value not in value.builder.names and value.args:
        value = next((arg for arg in value.args if not arg.is_const), value.args[0])
    if value.is_const:
        return "nan" if value.detail != value.detail else "infinity"
    return value.builder.names.get(value, value.op)
