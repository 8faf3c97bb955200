"""Inputs that the host reads. Each is a tensor in the operator's definition, and an attr to the rest of opgen."""

from collections.abc import Iterator
from dataclasses import replace

from opgen.errors import Problem, suggest
from opgen.spec.document import Node
from opgen.spec.limits import MAX_HOST_INPUTS
from opgen.spec.model import Attr, AttrType, OpSpec
from opgen.spec.words import read_words

_OPTIONS = ("type", "description", "noop_if_empty")
_FIXES = {"dtypes": "remove it: both int32 and int64 are taken", "optional": "require it, or make it an attr"}


def is_host_input(options: Node) -> bool:
    return "type" in options.entries


def read_host_inputs(inputs: Node | None) -> Iterator[Attr]:
    for place, (name, options) in enumerate(inputs.entries.items() if inputs else ()):
        if options.get("type"):
            kind = AttrType(options.get_data("type"))
            attr = Attr(name, options.key_position, kind, is_list=kind is not AttrType.AXIS, place=place)
            noop_if_empty = options.get_data("noop_if_empty", False)
            yield replace(attr, description=read_words(options, "description"), noop_if_empty=noop_if_empty)


def check_host_inputs(spec: OpSpec, root: Node) -> Iterator[Problem]:
    inputs = root.get("inputs")
    for name, options in inputs.entries.items() if inputs else ():
        for key, option in options.entries.items():
            if is_host_input(options) and key not in _OPTIONS:
                message = f"the host reads '{name}', so it has no '{key}'"
                yield Problem(message, option.key_position, _FIXES.get(key, "remove it"))
            elif key == "noop_if_empty" and not is_host_input(options):
                yield Problem(
                    f"'{name}' is not a list of axes", option.key_position, "add 'type: axes', or remove this"
                )
    if spec.host_inputs and not spec.inputs:
        yield Problem("the host reads every input", spec.host_inputs[0].position, "add one for the kernel")
    for attr in spec.host_inputs[MAX_HOST_INPUTS:][:1]:
        message = f"the host reads at most {MAX_HOST_INPUTS} inputs"
        yield Problem(message, attr.position, f"make '{attr.name}' an attr")
    yield from _check_noop_flags(spec)


def _check_noop_flags(spec: OpSpec) -> Iterator[Problem]:
    flags = [attr.name for attr in spec.attrs if attr.type is AttrType.BOOL and not attr.is_list]
    for attr in (attr for attr in spec.attrs if attr.noop_if_empty):
        flag = attr.noop_if_empty
        if attr.type is not AttrType.AXES:
            yield Problem(f"'{attr.name}' is not a list of axes", attr.position, "remove 'noop_if_empty'")
        elif isinstance(flag, str) and flag not in flags:
            fix = suggest(flag[:80], flags) if flags else "write true or false, or declare a bool attr"
            yield Problem(f"'noop_if_empty' of '{attr.name}' is '{flag[:80]}', not a bool attr", attr.position, fix)
