"""`opgen import`"""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from opgen.api.arguments import PathLike, as_dtype, as_list
from opgen.api.folders import specs_in
from opgen.api.python_sources import import_python, names_python
from opgen.api.settings import find_project
from opgen.api.workloads import ShapeLike
from opgen.dtypes import DType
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


def import_specs(
    file: PathLike,
    *,
    name: str | None = None,
    shape: ShapeLike | None = None,
    input_shapes: Mapping[str, ShapeLike] | None = None,
    attrs: Mapping[str, object] | None = None,
    dtypes: DType | str | Iterable[DType | str] = (),
    torch: bool = False,
    folder: PathLike = ".",
) -> list[ImportedSpec]:
    """Writes a spec for each operator in `file`; if one of their names is taken, writes none.

    `file` may be FILE.py:NAME. Its tensors then need example shapes, such as `8,64` or `8:int64`: `shape` serves those
    that `input_shapes` does not name. `attrs` gives defaults, and `dtypes` the main dtypes.
    `torch` asks for the PyTorch binding.
    """
    from opgen.spec.importers import import_file

    project = find_project(Path(folder))
    shapes: dict[str | None, ShapeLike] = {} if shape is None else {None: shape}
    shapes |= (input_shapes or {}).items()
    mains = [as_dtype(dtype) for dtype in as_list(dtypes)]
    if names_python(str(file)):
        imported = [import_python(str(file), project.folder, name, shapes, attrs or {}, mains)]
    elif shapes or attrs or mains:
        raise InputError("--shape, --attr and --dtype are for FILE.py:NAME", fix="leave them out, and edit the spec")
    else:
        imported = import_file(project.folder / file, name, also_check=analyze)
    ending = "torch: true\n" if torch else ""
    files = [LooseFile(project.specs / f"{one.name}.yaml", (one.text + ending).encode()) for one in imported]

    def unless_taken(plans: object) -> Iterator[LooseFile]:
        taken = specs_in(project.specs)
        for new in files:
            if new.path.stem in taken or os.path.lexists(new.path):
                path = taken.get(new.path.stem, new.path)
                raise InputError(f"{path} already exists", fix="remove it, or choose another name with --name")
            yield new

    update((), loose_files=unless_taken)
    return [ImportedSpec(new.path, one.notes, one.todo) for new, one in zip(files, imported, strict=True)]
