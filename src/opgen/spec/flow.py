"""Writes a value as one line of YAML that a spec reads back unchanged."""

import json
import math
import re
from collections.abc import Mapping

from opgen.spec.document import resolve_scalar
from opgen.spec.loader import PLACEHOLDER

_PLAIN = re.compile(r"[A-Za-z][A-Za-z0-9_]*")


def flow(value: object) -> str:
    match value:
        case None:
            return PLACEHOLDER
        case Mapping():
            return "{" + ", ".join(f"{key}: {flow(item)}" for key, item in value.items()) + "}"
        case list() | tuple():
            return "[" + ", ".join(map(flow, value)) + "]"
        case float() if not math.isfinite(value):
            return str(value).replace("inf", ".inf").replace("nan", ".nan")
        case bool() | int() | float():
            return json.dumps(value)
    text = str(value)
    if _PLAIN.fullmatch(text) and resolve_scalar(text) == text != PLACEHOLDER:
        return text
    return "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in json.dumps(text, ensure_ascii=False))
