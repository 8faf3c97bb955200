"""The GoogleTest cases of the kernel. ops-nn builds it for one combination of dtypes."""

import math
from dataclasses import dataclass

from opgen.chips import Soc
from opgen.emit import samples
from opgen.emit.cpp import attr_field, attr_literal, braces
from opgen.emit.unit_tests.cases import LENGTH, ROWS, Case, form_cases
from opgen.space.operator import Operator
from opgen.spec.model import OpSpec, Signature

# The chips as CANN's CPU debug library names them.
PRODUCTS = {Soc.ASCEND910B: "ascend910B1", Soc.ASCEND910_93: "Ascend910_9391", Soc.ASCEND950: "ascend950pr_9599"}
# Each of the test's cores gets more of this than its UB holds.
_MANY_TILES = (67, 1031)


@dataclass(frozen=True)
class KernelCase:
    """`shapes` and `sizes` are C++ initializer lists. `attrs` pairs each member of `Attrs` with its value."""

    name: str
    shapes: str
    sizes: str
    attrs: list[tuple[str, str]]


def kernel_calls(operator: Operator) -> list[Case]:
    signature = samples.plain_signature(operator.spec)
    sizes = {"FewElements": (ROWS, LENGTH)} | ({"ManyTiles": _MANY_TILES} if samples.has_full_input(operator) else {})
    calls = {
        label: samples.sample_call(operator, samples.sized_shape(operator, *size)) for label, size in sizes.items()
    }
    return [*(Case(label, signature, call) for label, call in calls.items()), *form_cases(operator)]


def describe_case(spec: OpSpec, case: Case) -> KernelCase:
    call = case.call
    shapes = (call.inputs.get(port.name) for port in spec.inputs)
    outputs = (call.outputs.get(port.name) for port in spec.outputs)
    return KernelCase(
        name=case.label,
        shapes=braces("std::nullopt" if shape is None else f"gert::Shape({braces(shape)})" for shape in shapes),
        sizes=braces("LEFT_OUT" if shape is None else math.prod(shape) for shape in outputs),
        attrs=[(attr_field(attr.name), attr_literal(attr, call.attrs[attr.name])) for attr in spec.attrs],
    )


def dtype_macros(spec: OpSpec, signature: Signature) -> str:
    """What the build of a package would define for the kernel."""
    names = [port.name for port in spec.inputs]
    names += [port.name + "_ref" * spec.is_in_place(port.name) for port in spec.outputs]
    dtypes = signature.inputs + signature.outputs
    return " ".join(f"-DDTYPE_{name.upper()}={dtype.device}" for name, dtype in zip(names, dtypes, strict=True))
