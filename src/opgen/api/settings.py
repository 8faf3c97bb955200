"""Finds and reads `opgen.yaml`."""

import os
import re
from pathlib import Path

from opgen.api import checkout
from opgen.api.folders import SETTINGS_NAME, find_root
from opgen.api.project import Project
from opgen.emit.layout import Layout, Repository
from opgen.errors import InputError
from opgen.spec.document import Node
from opgen.spec.schema import Schema, load_checked
from opgen.spec.text import read_text

_PATH = {"type": "string", "minLength": 1}
SETTINGS_SCHEMA: Schema = {
    "type": "object",
    "additionalProperties": False,
    "properties": {
        "layout": {
            "description": "Where the files lie in an operator's directory. Default: the layout that the directory "
            "has, and `mainline` for a new one.",
            "title": "layout",
            "enum": [layout.value for layout in Layout],
        },
        "out": {"description": "The output folder. Default: `generated`.", **_PATH, "examples": ["generated"]},
        "license_header": {
            "description": "A file whose text heads each source file. Of a C++, Python, shell or CMake file, only the "
            "first comment is used.",
            **_PATH,
            "examples": ["LICENSE_HEADER.txt"],
        },
        "language": {
            "description": "The language of the emitted documents. Default: `zh`, as ops-nn requires.",
            "title": "language",
            "enum": ["zh", "en"],
        },
        "generate": {
            "description": "The specs that a bare `opgen gen` covers. Default: all of `specs/`.",
            "type": "array",
            "items": _PATH,
            "examples": [["relu6", "softsign"]],
        },
        "torch": {
            "description": "Gives every spec that has an API its PyTorch binding, unless it says `torch: false`. "
            "Default: `false`.",
            "type": "boolean",
            "examples": [True],
        },
        "repository": {
            "description": "Places operators by category in the checkout that `out` names, by default `.`.",
            "title": "repository",
            "enum": [repository.value for repository in Repository],
        },
    },
}
_SOURCE_SUFFIXES = (".h", ".hpp", ".c", ".cc", ".cpp", ".py", ".sh", ".cmake")
_LEADING_COMMENT = re.compile(r"/\*.*?\*/|(?://[^\n]*\n?)+|(?:#(?:[ #-][^\n]*)?(?:\n|$))+", re.S)


def find_project(folder: Path) -> Project:
    """The project whose settings are in `folder` or nearest above it. Without any, `folder` is the root."""
    root = find_root(folder)
    return _read(folder, root) if root else Project(folder, folder, folder / "generated")


def _read(folder: Path, root: Path) -> Project:
    settings = load_checked(root / SETTINGS_NAME, SETTINGS_SCHEMA, free_text=("out", "license_header"))
    repository, layout, generate = (settings.get(key) for key in ("repository", "layout", "generate"))
    out = root / settings.get_data("out", "." if repository else "generated")
    if repository and (found := checkout.repository_of(out)) != repository.data:
        reason = f"is that of {found}" if found else "lists no categories"
        message = f"{out.resolve()} is not a checkout of {repository.data}: its {checkout.CATEGORY_FILE} {reason}"
        fix = f"write `repository: {found}`" if found else "remove this key, or point `out` at the checkout"
        raise InputError(message, repository.position, fix)
    return Project(
        folder,
        root,
        out,
        has_settings=True,
        is_checkout=repository is not None,
        layout=Layout(layout.data) if layout else None,
        language=settings.get_data("language", "zh"),
        license_header=_licence(root, settings.get("license_header")),
        generate=tuple((item.text, item.position) for item in generate.items) if generate else None,
        torch=settings.get_data("torch", False),
        repository=Repository(settings.get_data("repository", Repository.NN)),
    )


def _licence(root: Path, setting: Node | None) -> str:
    """A source file lends the comment that it starts with; any other file, its whole text."""
    if setting is None:
        return ""
    path = root / setting.text
    if not os.path.isfile(path):
        raise InputError(f"there is no file {path}", setting.position, f"give its path from {SETTINGS_NAME}'s folder")
    text = read_text(path)
    is_source = path.suffix in _SOURCE_SUFFIXES or path.name == "CMakeLists.txt"
    comment = _LEADING_COMMENT.match(re.sub(r"\A#!.*", "", text).lstrip()) if is_source else None
    return comment[0] if comment else text
