"""`opgen import`"""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from opgen.api.arguments import PathLike
from opgen.api.settings import find_project
from opgen.api.targets import specs_in
from opgen.errors import InputError
from opgen.space import analyze
from opgen.tree.update import update
from opgen.tree.writer import LooseFile


@dataclass(frozen=True)
class ImportedSpec:
    """`notes` say what the spec could not carry over; `todo` counts what has to be filled in or corrected."""

    path: Path
    notes: tuple[str, ...]
    todo: int


def import_specs(file: PathLike, *, name: str | None = None, folder: PathLike = ".") -> list[ImportedSpec]:
    """Writes a spec for each operator in `file`; if one of their names is taken, writes none."""
    from opgen.spec.importers import import_file

    project = find_project(Path(folder))
    imported = import_file(project.folder / file, name, also_check=analyze)
    files = [LooseFile(project.specs / f"{one.name}.yaml", one.text.encode()) for one in imported]

    def unless_taken(plans: object) -> Iterator[LooseFile]:
        taken = specs_in(project.specs)
        for new in files:
            if new.path.stem in taken or os.path.lexists(new.path):
                path = taken.get(new.path.stem, new.path)
                raise InputError(f"{path} already exists", fix="remove it, or choose another name with --name")
            yield new

    update((), loose_files=unless_taken)
    return [ImportedSpec(new.path, one.notes, one.todo) for new, one in zip(files, imported, strict=True)]
