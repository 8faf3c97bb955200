"""`opgen derive`"""

import os
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from opgen.api.arguments import PathLike, as_list
from opgen.api.folders import specs_in
from opgen.api.origins import TAKE_OVER, find_source, source_name
from opgen.api.settings import find_project
from opgen.api.targets import find_spec
from opgen.errors import InputError
from opgen.lower import lower
from opgen.names import pascal_case, snake_case
from opgen.resources import bundled_specs
from opgen.space import analyze
from opgen.spec import load_spec, reserved
from opgen.spec.model import OpSpec, Origin
from opgen.spec.text import read_text
from opgen.tree import update as tree
from opgen.tree.writer import LooseFile


@dataclass(frozen=True)
class Derived:
    """`notes` say what was left out or renamed. `shadows` says that a bundled spec has the same name.

    `written` is false if an update found nothing to change.
    """

    path: Path
    notes: tuple[str, ...]
    shadows: bool
    written: bool = True


def derive(
    spec: PathLike,
    *,
    name: str | None = None,
    wrt: str | Iterable[str] | None = None,
    saved: str | Iterable[str] | None = None,
    update: bool = False,
    folder: PathLike = ".",
) -> Derived:
    """Writes the spec of `spec`'s backward operator, unless its name is taken or it could not be generated.

    `update` rewrites one that was derived before and not edited, with its `wrt` and `saved` unless others are given.
    """
    from opgen import derive as derivatives
    from opgen.derive.origin import with_origin

    project = find_project(Path(folder))
    source, existing = find_spec(spec, project), specs_in(project.specs)
    forward = analyze(load_spec(source, also_check=analyze))
    op, stem = _names(forward.spec, name, existing)
    path = existing.get(stem, project.specs / f"{stem}.yaml")
    if update and name is None and forward.spec.derived and not os.path.lexists(path):
        # SPEC is the derived spec itself.
        path, stem, source = source, forward.spec.name, find_source(forward.spec.derived, source)
        forward = analyze(load_spec(source, also_check=analyze))
    old = load_spec(path) if update and path.is_file() else None
    if old:
        origin = _replaceable(old, path, source)
        op = old.op if old.op == pascal_case(stem) else _names(forward.spec, stem, ())[0]
        wrt, saved = origin.wrt if wrt is None else wrt, origin.saved if saved is None else saved
    flags = _port_names(wrt), _port_names(saved)
    derivation = derivatives.derive(forward, op, stem, *flags)
    try:
        lower(derivation.operator)
    except InputError as error:
        lower(forward)  # If the fault is the forward spec's own, this says where.
        raise derivatives.unusable(forward.spec, error) from None
    text = with_origin(derivation.operator.spec.source, forward.spec, source_name(source, path), *flags)

    def unless_taken(plans: object) -> Iterator[LooseFile]:
        if old and read_text(path) != old.source:
            raise InputError(f"{path} changed while opgen was running", fix="run the command again")
        if not old and os.path.lexists(taken := specs_in(project.specs).get(stem, path)):
            fix = "remove it, choose another name with --name, or derive it again with --update"
            raise InputError(f"{taken} already exists", fix=fix)
        if not old or text != old.source:
            yield LooseFile(path.resolve() if path.is_symlink() else path, text.encode())

    written = tree.update((), loose_files=unless_taken).written
    bundled = bundled_specs().get(stem)
    return Derived(path, derivation.notes, bundled is not None and not bundled.samefile(path), written)


def _port_names(given: str | Iterable[str] | None) -> list[str]:
    names = (name for entry in as_list(given or ()) for name in entry.replace(",", " ").split())
    return list(dict.fromkeys(names))


def _replaceable(old: OpSpec, path: Path, source: Path) -> Origin:
    """Refuses unless all that the file holds can be derived again."""
    from opgen.derive.origin import is_edited

    afresh = "derive under another name with --name and compare, or remove the file"
    if old.derived is None:
        message = "this spec does not record what it was derived from, so it may hold your edits, and is left as it is"
        raise InputError(message, old.position, afresh)
    if is_edited(old):
        message = "this spec was edited after it was derived, and is left as it is"
        raise InputError(message, old.derived.position, f"{afresh}; or {TAKE_OVER}")
    try:
        recorded = find_source(old.derived, path)
    except InputError:
        return old.derived  # Its source has been moved or renamed.
    if not recorded.samefile(source):
        message = f"this spec was derived from {recorded}, not from {source}"
        raise InputError(message, old.derived.position, "name that spec, or choose another name with --name")
    return old.derived


def _names(forward: OpSpec, name: str | None, existing: Collection[str]) -> tuple[str, str]:
    """The op type and the stem. A given name also gives the op type where the usual one is taken or unusable."""
    op, usual = f"{forward.op}Grad", f"{forward.name.rstrip('_')}_grad"
    stem = usual if name is None else snake_case(name)
    if stem != usual and (usual in existing or reserved.check_op(op)):
        op = pascal_case(stem)
    if objection := reserved.check_stem(stem) or reserved.check_op(op):
        raise InputError(f"the name {stem[:80]!r} {objection[0]}", fix="choose another with --name")
    return op, stem
