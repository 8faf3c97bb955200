"""Types the attrs of `opgen new --attr` by their defaults."""

import re
from collections.abc import Callable, Mapping

from opgen.errors import InputError
from opgen.space import analyze
from opgen.spec import parse_spec
from opgen.spec.attrs import parse_value
from opgen.spec.model import AttrType

Options = dict[str, object]

_SPELLINGS = {
    AttrType.INT: r"[-+]?(\d+|0x[\da-f]+)",
    AttrType.FLOAT: r"[-+]?(\.?\d.*|\.?inf|infinity|\.?nan)",
    AttrType.BOOL: r"true|false",
    AttrType.STRING: r"[^\[(].*",
}


def typed_attrs(defaults: Mapping[str, object], spec_text: Callable[[dict[str, Options]], str]) -> dict[str, Options]:
    """Each attr's options. An integer is an axis if the formula needs one there."""
    attrs = {name: _options(name, str(default).strip()) for name, default in defaults.items()}
    for name in [name for name, options in attrs.items() if options["type"] == AttrType.INT]:
        kind = AttrType.AXES if "list" in attrs[name] else AttrType.AXIS
        with_axis = attrs | {name: {"type": kind, "default": attrs[name]["default"]}}
        attrs = min(attrs, with_axis, key=lambda choice: _mistakes_about(name, spec_text(choice)))
    return attrs


def _options(name: str, text: str) -> Options:
    if quoted := re.fullmatch(r"""(['"])(.*)\1""", text, re.S):
        return {"type": AttrType.STRING, "default": quoted[2]}
    listed = re.fullmatch(r"[\[(](.*)[\])]", text)
    entries = listed[1].replace(",", " ").split() if listed else [text]
    kinds = (kind for kind, form in _SPELLINGS.items() if all(re.fullmatch(form, one, re.I | re.S) for one in entries))
    kind = next(kinds, None)
    try:
        if kind is None or (listed and kind is AttrType.STRING):
            raise ValueError("give a number, true, false, a word, or a list of numbers in brackets")
        values = [parse_value(kind, entry) for entry in entries]
        return {"type": kind, "list": True, "default": values} if listed else {"type": kind, "default": values[0]}
    except ValueError as error:
        raise InputError(f"{text!r} cannot be the default of '{name}'", fix=str(error)) from None


def _mistakes_about(name: str, text: str) -> int:
    try:
        analyze(parse_spec(text, ""))
    except InputError as error:
        return sum(f"'{name}'" in problem.message for problem in error.problems)
    return 0
