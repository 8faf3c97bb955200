"""`opgen derive`"""

import os
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from opgen.api.arguments import PathLike
from opgen.api.settings import find_project
from opgen.api.targets import find_spec, specs_in
from opgen.errors import InputError
from opgen.lower import lower
from opgen.names import pascal_case, snake_case
from opgen.resources import bundled_specs
from opgen.space import analyze
from opgen.spec import load_spec, reserved
from opgen.spec.model import OpSpec
from opgen.tree.update import update
from opgen.tree.writer import LooseFile


@dataclass(frozen=True)
class Derived:
    """`notes` say what was left out or renamed. `shadows` says that a bundled spec has the same name."""

    path: Path
    notes: tuple[str, ...]
    shadows: bool


def derive(spec: PathLike, *, name: str | None = None, folder: PathLike = ".") -> Derived:
    """Writes the spec of `spec`'s backward operator, unless its name is taken or it could not be generated."""
    from opgen import derive as derivatives

    project = find_project(Path(folder))
    forward = analyze(load_spec(find_spec(spec, project), also_check=analyze))
    op, stem = _names(forward.spec, name, specs_in(project.specs))
    derivation = derivatives.derive(forward, op, stem)
    try:
        lower(derivation.operator)
    except InputError as error:
        lower(forward)  # If the fault is the forward spec's own, this says where.
        raise derivatives.unusable(forward.spec, error) from None
    new = LooseFile(project.specs / f"{stem}.yaml", derivation.operator.spec.source.encode())

    def unless_taken(plans: object) -> Iterator[LooseFile]:
        path = specs_in(project.specs).get(stem, new.path)
        if os.path.lexists(path):
            raise InputError(f"{path} already exists", fix="remove it, or choose another name with --name")
        yield new

    update((), loose_files=unless_taken)
    bundled = bundled_specs().get(stem)
    return Derived(new.path, derivation.notes, shadows=bundled is not None and not bundled.samefile(new.path))


def _names(forward: OpSpec, name: str | None, existing: Collection[str]) -> tuple[str, str]:
    """The op type and the stem. A given name also gives the op type where the usual one is taken or unusable."""
    op, usual = f"{forward.op}Grad", f"{forward.name.rstrip('_')}_grad"
    stem = usual if name is None else snake_case(name)
    if stem != usual and (usual in existing or reserved.check_op(op)):
        op = pascal_case(stem)
    if objection := reserved.check_stem(stem) or reserved.check_op(op):
        raise InputError(f"the name {stem[:80]!r} {objection[0]}", fix="choose another with --name")
    return op, stem
