"""The host values that reach a kernel in its tiling data."""

from collections.abc import Iterable

from opgen.identifiers import Identifiers, stem
from opgen.lower.descriptions import few_words
from opgen.lower.ir import Value, walk
from opgen.lower.program import Program


def is_tiling_field(scalar: Value) -> bool:
    """A kernel has no literal for an infinity or a NaN, so those come from the host too."""
    return scalar.on_host and not (scalar.is_const and scalar.detail - scalar.detail == 0)


def name_scalars(programs: Iterable[Program]) -> dict[Value, str]:
    """A name of the spec's gets a suffix, and any other has several words: either way it meets no name of ours."""
    names = Identifiers()
    scalars = (scalar for program in programs for scalar in program.scalars)
    passed = sorted({scalar for scalar in scalars if is_tiling_field(scalar)}, key=lambda value: value.index)
    return {value: names.name(value, stem("_".join(_name_words(value)))) for value in passed}


def _name_words(value: Value) -> list[str]:
    if not (words := few_words(value)):
        named = (each for each in walk([value], into_host=True) if each in each.builder.names)
        return [next((each.builder.names[each] for each in named), "host"), "term"]
    is_distinct = len(words) > 1 and not stem("_".join(words)).endswith(("Buf", "Offset"))
    return words if is_distinct else [*words, "value"]
