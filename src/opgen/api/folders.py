"""Finds a project's root and its spec files, by their names alone."""

import os
from pathlib import Path

from opgen.errors import InputError
from opgen.resources import BUNDLED_SPECS, bundled_specs

SETTINGS_NAME = "opgen.yaml"
SPECS_NAME = "specs"
SPEC_SUFFIXES = (".yaml", ".yml")


def find_root(folder: Path) -> Path | None:
    """`folder`, or the nearest above it, that has settings."""
    start = folder.resolve()
    for levels, above in enumerate((start, *start.parents)):
        if os.path.lexists(above / SETTINGS_NAME):
            # Relative paths keep messages short.
            return folder if levels == 0 else above if folder != Path() else Path(*[".."] * levels)
    return None


def specs_in(folder: Path) -> dict[str, Path]:
    """The folder's specs by name. Hidden files are editors' and file managers', and subfolders the user's own."""
    files = sorted(folder.iterdir()) if folder.is_dir() else []
    if files and folder.samefile(BUNDLED_SPECS):  # opgen's own repository, whose specs are the catalogue
        files += bundled_specs().values()
    found: dict[str, Path] = {}
    for file in files:
        if file.suffix.lower() in SPEC_SUFFIXES and not file.name.startswith("."):
            if file.stem in found:
                raise InputError(f"{found[file.stem]} and {file} have the same name", fix="rename or remove one")
            found[file.stem] = file
    return found
