"""The keys of a spec and of `opgen.yaml`, from their schemas. A description may end with `Default: ...`."""

import json
from collections.abc import Collection, Iterator

from doc_tables.markdown import code, table
from opgen.api.settings import SETTINGS_SCHEMA
from opgen.spec import SCHEMA_PATH
from opgen.spec.schema import Schema

SPEC: Schema = json.loads(SCHEMA_PATH.read_text(encoding="utf-8"))
_KEYS, _PARTS = SPEC["properties"], SPEC["$defs"]


def spec_keys() -> None:
    _keys("Key", SPEC, apart=("aclnn", "prototype"))


def port_options() -> None:
    _keys("Option of an input", _PARTS["input"])
    _keys("Option of an output", _PARTS["output"])


def shape_rules() -> None:
    shape = _PARTS["input"]["properties"]["shape"]
    table(("`shape`", "The input has"), zip(map(code, shape["enum"]), shape["enumDescriptions"], strict=True))


def attr_options() -> None:
    _keys("Option", _PARTS["attr"])


def aclnn_keys() -> None:
    _keys("Key of `aclnn`", _KEYS["aclnn"])


def prototype_keys() -> None:
    _keys("Key of `prototype`", _KEYS["prototype"])


def settings() -> None:
    _keys("Key", SETTINGS_SCHEMA)


def most_entries() -> Iterator[tuple[str, int]]:
    """Each key whose entries the schema limits."""
    for owner in (SPEC, *_PARTS.values()):
        for name, key, _ in _walk(owner):
            if most := key.get("maxItems") or key.get("maxProperties"):
                yield name, most


def _keys(title: str, owner: Schema, apart: Collection[str] = ()) -> None:
    table((title, "Meaning", "Default"), (_row(*each) for each in _walk(owner, apart)))


def _walk(owner: Schema, apart: Collection[str] = (), prefix: str = "") -> Iterator[tuple[str, Schema, bool]]:
    """Each key and whether it is required, and the keys within it unless they have a table `apart`."""
    for name, key in owner.get("properties", {}).items():
        yield prefix + name, key, name in owner.get("required", ())
        if name not in apart:
            yield from _walk(key, prefix=f"{prefix}{name}.")


def _row(name: str, key: Schema, is_required: bool) -> tuple[str, str, str]:
    meaning, _, default = key["description"].partition(" Default: ")
    if "enum" in key and "enumDescriptions" not in key:
        meaning += f" One of {code(*key['enum'])}."
    elif key.get("items") == {"$ref": "#/$defs/soc"}:
        meaning += f" Any of {code(*_PARTS['soc']['enum'])}."
    return code(name), meaning, "required" if is_required else default.removesuffix(".")
