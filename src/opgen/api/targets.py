"""Finds what a SPEC or TARGET argument names."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from opgen.api.arguments import PathLike, each
from opgen.api.folders import specs_in
from opgen.api.project import Project
from opgen.emit import render_operator
from opgen.errors import InputError, Position
from opgen.language.misspellings import meant_name
from opgen.names import snake_case
from opgen.resources import bundled_specs
from opgen.space import analyze
from opgen.space.operator import Operator
from opgen.spec import load_spec, parse_spec
from opgen.spec.model import OpSpec
from opgen.tree.journal import JOURNAL_NAME
from opgen.tree.lock import LOCK_NAME, read_lock
from opgen.tree.plan import Rendered, Verdict, make_plan
from opgen.tree.writer import write_scratch


def named_spec(name: str, specs: Mapping[str, Path]) -> Path | None:
    """`HardShrink` and `hard_shrink.yaml` also name `hard_shrink`."""
    stem = name.removesuffix(".yaml").removesuffix(".yml")
    return specs.get(stem) or (specs.get(snake_case(stem)) if stem.isidentifier() else None)


def find_spec(argument: PathLike, project: Project, position: Position | None = None) -> Path:
    """A file, a name in the project's `specs/`, or a bundled spec's name, tried in that order."""
    file = project.folder / argument
    if os.path.isfile(file):
        return file
    own, bundled = specs_in(project.specs), bundled_specs()
    if found := named_spec(str(argument), own) or named_spec(str(argument), bundled):
        return found
    if os.path.isdir(file):
        raise InputError(f"'{argument}' is a folder, not a spec", position, "name a spec that `opgen list` shows")
    meant = meant_name(Path(argument).stem, own | bundled)
    fix = f"did you mean '{meant}'?" if meant else "`opgen list` shows the specs, and `opgen new NAME` starts one"
    raise InputError(f"there is no file or spec named '{argument}'", position, fix)


def default_specs(project: Project) -> list[Path]:
    """What a command covers when it is given no spec."""
    if project.generate is not None:
        at_root = project.seen_from_root()
        return each(lambda entry: find_spec(entry[0], at_root, entry[1]), project.generate)
    if specs := list(specs_in(project.specs).values()):
        return specs
    if project.has_settings:
        return []
    raise InputError(f"there are no specs in {project.specs}/", fix="name one, or start one with `opgen new NAME`")


@dataclass(frozen=True)
class Target:
    """A directory on disk, or a spec's rendered `files`. A hand-written directory has no `operator`."""

    operator: Operator | None
    directory: Path
    files: Mapping[str, str] | None = None

    @contextmanager
    def on_disk(self) -> Iterator[Path]:
        if self.files is None:
            yield self.directory
            return
        with TemporaryDirectory(prefix="opgen-") as scratch:
            write_scratch(Path(scratch) / self.directory, self.files)
            yield Path(scratch) / self.directory


def find_targets(arguments: Sequence[PathLike], project: Project) -> list[Target]:
    if not arguments:
        return each(lambda spec: _spec_target(spec, project), default_specs(project))
    return each(lambda argument: _find_target(argument, project), arguments)


def _find_target(argument: PathLike, project: Project) -> Target:
    directory = project.folder / argument
    if any(os.path.exists(directory / part) for part in (LOCK_NAME, "op_host", "op_kernel")):
        return directory_target(directory)
    try:
        spec = find_spec(argument, project)
    except InputError:
        if not os.path.isdir(directory):
            raise
        message = f"{directory} is not an operator's directory: it has no op_host/ or op_kernel/"
        raise InputError(message, fix="name the directory of one operator, or a spec") from None
    return _spec_target(spec, project)


def _spec_target(path: Path, project: Project) -> Target:
    return rendered_target(load_spec(path, also_check=analyze), project)


def rendered_target(spec: OpSpec, project: Project) -> Target:
    operator = analyze(spec)
    layout = project.place(operator.spec).layout
    return Target(operator, Path(operator.spec.name), render_operator(operator, project.style(layout)))


def directory_target(directory: Path) -> Target:
    if (directory / JOURNAL_NAME).exists():
        raise InputError(f"{directory} is half generated: a run was interrupted", fix="run `opgen gen` again")
    lock = read_lock(directory)
    operator = analyze(parse_spec(lock.spec, f"{directory / LOCK_NAME} (its spec)")) if lock else None
    return Target(operator, directory.resolve() if directory.name in ("", "..") else directory)


def edited_copy(target: Target, project: Project) -> tuple[Path, list[str]] | None:
    """The directory generated for a spec and the files in it that are the user's, if there are any."""
    if target.operator is None or target.files is None:
        return None
    spec = target.operator.spec
    place = project.place(spec)
    if read_lock(place.directory) is None:
        return None
    plan = make_plan(Rendered(place.directory.resolve(), target.files, spec.source, place.layout, spec.keep))
    edited = plan.having(Verdict.EDITED, Verdict.KEPT, Verdict.KEPT_BEHIND, Verdict.CONFLICT, Verdict.BLOCKED)
    return (place.directory, [step.path for step in edited]) if edited else None
