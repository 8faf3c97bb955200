"""The host values that reach a kernel in its tiling data."""

from collections.abc import Iterable

from opgen.identifiers import Identifiers, stem
from opgen.lower.ir import Value
from opgen.lower.program import Program


def is_tiling_field(scalar: Value) -> bool:
    """A kernel has no literal for an infinity or a NaN, so those come from the host too."""
    return scalar.on_host and not (scalar.is_const and scalar.detail - scalar.detail == 0)


def name_scalars(programs: Iterable[Program]) -> dict[Value, str]:
    names = Identifiers()
    scalars = (scalar for program in programs for body in program.bodies for scalar in body.scalars)
    passed = sorted({scalar for scalar in scalars if is_tiling_field(scalar)}, key=lambda value: value.index)
    return {value: names.name(value, f"{stem(_source_name(value))}Value") for value in passed}


def _source_name(value: Value) -> str:
    """The spec's name for a host value, or else for the first value that it is made from."""
    while value not in value.builder.names and value.args:
        value = next((arg for arg in value.args if not arg.is_const), value.args[0])
    if value.is_const:
        return "nan" if value.detail != value.detail else "infinity"
    return value.builder.names.get(value, value.op)
