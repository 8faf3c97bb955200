"""`opgen gen`"""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from opgen.api import checkout
from opgen.api.arguments import PathLike, Progress, as_list, each
from opgen.api.bindings import find_binding, gradient_warnings, with_backward_specs
from opgen.api.clashes import check_distinct
from opgen.api.folders import specs_in
from opgen.api.indexes import updated_indexes
from opgen.api.origins import check_origins
from opgen.api.project import Place, Project
from opgen.api.rendering import render_all
from opgen.api.settings import find_project
from opgen.api.targets import default_specs, find_spec
from opgen.emit.layout import Layout
from opgen.errors import InputError, Problem
from opgen.space import analyze
from opgen.spec import load_spec
from opgen.spec.model import OpSpec
from opgen.tree.history import rebuild
from opgen.tree.lock import LOCK_NAME
from opgen.tree.plan import Overwrite, Plan, Rendered, is_generated
from opgen.tree.update import Update, update
from opgen.tree.writer import LooseFile


@dataclass(frozen=True)
class Generated:
    """`update` has one plan for each of `specs`. `orphans` are generated directories that no spec accounts for.

    `stale` are the derived specs whose source has changed, and `untraced` those whose source cannot be read.
    `doubtful_gradients` are those whose PyTorch binding has no backward pass, or perhaps a wrong one.
    """

    specs: tuple[OpSpec, ...]
    update: Update
    orphans: tuple[Path, ...] = ()
    stale: tuple[Problem, ...] = ()
    untraced: tuple[Problem, ...] = ()
    doubtful_gradients: tuple[Problem, ...] = ()

    @cached_property
    def notes(self) -> tuple[Problem, ...]:
        """Warnings about specs that were generated all the same."""
        return (*(note for spec in self.specs for note in analyze(spec).notes), *self.doubtful_gradients)


def gen(
    specs: PathLike | Iterable[PathLike] = (),
    *,
    out: PathLike | None = None,
    layout: Layout | None = None,
    dry_run: bool = False,
    overwrite: Overwrite = Overwrite.NOTHING,
    merge: bool = False,
    folder: PathLike = ".",
    progress: Progress | None = None,
) -> Generated:
    """Generates the named specs, or the project's, and the backward specs that their PyTorch bindings call.

    If `update.has_conflicts`, nothing was written.
    `merge` merges hand edits with the new text where they do not overlap; `overwrite` then settles the rest.
    """
    if merge and overwrite is Overwrite.EDITS:
        raise InputError("--merge keeps your edits, and --restore undoes them", fix="leave one of the two out")
    project = find_project(Path(folder))
    elsewhere = out is not None and (project.folder / out).resolve() != project.out.resolve()
    if out is not None:
        project = project.writing_to(out)
    names: list[PathLike] = as_list(specs)
    paths = each(lambda name: find_spec(name, project), names) if names else default_specs(project)
    loaded = with_backward_specs(_load_all(list({path.resolve(): path for path in paths}.values())), project)
    result = generate(
        project,
        loaded,
        layout,
        dry_run=dry_run,
        overwrite=overwrite,
        merge=merge,
        elsewhere=elsewhere,
        progress=progress,
    )
    orphans = () if names else _orphans(project, loaded)
    return Generated(tuple(loaded), result, orphans, *check_origins(loaded), gradient_warnings(loaded, project))


def generate(
    project: Project,
    specs: Sequence[OpSpec],
    layout: Layout | None,
    *,
    dry_run: bool = False,
    overwrite: Overwrite = Overwrite.NOTHING,
    merge: bool = False,
    elsewhere: bool = False,
    new_files: Sequence[LooseFile] = (),
    progress: Progress | None = None,
) -> Update:
    """Renders everything before it writes anything. `new_files` are written too, unless their names are taken.

    `elsewhere` says that the output goes to a folder of its own, which the project's other specs do not share.
    """
    bindings = {spec.name: binding for spec in specs if (binding := find_binding(spec, project))}
    # A build takes one layout, so a new backward operator joins the operator that calls it.
    joined = {
        backward.name: project.place(spec).layout
        for spec in specs
        if spec.name in bindings and (backward := bindings[spec.name].backward)
        if not is_generated(project.place(backward).directory)
    }
    places = each(
        lambda spec: _checked_place(project, spec, Layout(layout) if layout else joined.get(spec.name)), specs
    )
    placed = list(zip(specs, places, strict=True))
    check_distinct(project, placed, among_themselves=elsewhere)
    jobs = [(spec, project.style(place.layout, bindings.get(spec.name))) for spec, place in placed]
    texts = render_all(jobs, progress)
    operators = [
        Rendered(
            place.directory, files, spec.source, place.layout, spec.keep, project.license_header, project.repository
        )
        for (spec, place), files in zip(placed, texts, strict=True)
    ]

    def loose_files(plans: Sequence[Plan]) -> Iterator[LooseFile]:
        for file in new_files:
            if not os.path.lexists(file.path):
                yield file
            elif not file.path.is_file() or file.path.read_bytes() != file.content:
                raise InputError(f"{file.path} appeared while opgen was running", fix="run the command again")
        if project.is_checkout:
            planned = zip(placed, plans, strict=True)
            mainline = [(spec, plan) for (spec, place), plan in planned if place.layout is Layout.MAINLINE]
            yield from updated_indexes(project.out, mainline, project.repository)

    old_texts = partial(rebuild, bindings=bindings) if merge else None
    return update(operators, overwrite=overwrite, merge=old_texts, dry_run=dry_run, loose_files=loose_files)


def _load_all(paths: Sequence[Path]) -> list[OpSpec]:
    """If one does not load, the mistakes in the others' formulas are reported along with it."""
    loaded: list[OpSpec] = []
    try:
        each(lambda path: loaded.append(load_spec(path, also_check=analyze)), paths)
    except InputError as error:
        try:
            each(analyze, loaded)
        except InputError as more:
            raise InputError([*error.problems, *more.problems]) from None
        raise
    return loaded


def _checked_place(project: Project, spec: OpSpec, layout: Layout | None) -> Place:
    place = project.place(spec, layout)
    if project.is_checkout:
        checkout.check_home(
            project.out, project.repository, spec, place.layout, layout_was_asked_for=layout is not None
        )
    return place


def _orphans(project: Project, specs: Sequence[OpSpec]) -> tuple[Path, ...]:
    known = {spec.name for spec in specs} | set(specs_in(project.specs))
    return tuple(lock.parent for lock in sorted(project.out.glob(f"*/{LOCK_NAME}")) if lock.parent.name not in known)
