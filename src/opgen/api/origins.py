"""Traces a derived spec back to its source."""

import os
import shlex
from collections.abc import Sequence
from pathlib import Path

from opgen.api.folders import specs_in
from opgen.errors import InputError, Problem
from opgen.resources import bundled_specs
from opgen.spec import load_spec
from opgen.spec.model import OpSpec, Origin

TAKE_OVER = "remove the 'derived' key to take the spec over"


def source_name(source: Path, derived: Path) -> str:
    """What `derived` records, so that it finds `source` on any machine."""
    named = _named(source.stem, derived)
    if named and named.samefile(source):
        return source.stem
    path = Path(os.path.relpath(source.resolve(), derived.parent.resolve())).as_posix()
    return path if "/" in path else f"./{path}"


def find_source(origin: Origin, derived: Path) -> Path:
    found = derived.parent / origin.source if "/" in origin.source else _named(origin.source, derived)
    if found is None or not os.path.isfile(found):
        message = f"this spec was derived from '{origin.source[:200]}', which cannot be found"
        raise InputError(message, origin.position, f"correct 'from', or {TAKE_OVER}")
    return found


def check_origins(specs: Sequence[OpSpec]) -> tuple[tuple[Problem, ...], tuple[Problem, ...]]:
    """The derived specs whose source has changed, and those whose source cannot be read."""
    stale, untraced = [], []
    for spec in specs:
        try:
            if spec.derived and (problem := _staleness(spec, spec.derived)):
                stale.append(problem)
        except InputError as error:
            untraced.append(error.problems[0])
    return tuple(stale), tuple(untraced)


def _staleness(spec: OpSpec, origin: Origin) -> Problem | None:
    from opgen.derive.origin import is_edited, is_stale

    source = find_source(origin, Path(spec.position.file))
    if not is_stale(origin, load_spec(source)):
        return None
    fix = f"run `opgen derive {shlex.quote(spec.position.file)} --update`"
    if is_edited(spec):
        fix = f"you have edited it, so carry the change over and {TAKE_OVER}"
    return Problem(f"this spec is stale: {source} has changed since it was derived", origin.position, fix)


def _named(name: str, derived: Path) -> Path | None:
    """A spec beside the derived one, or else a bundled one."""
    beside = specs_in(derived.parent).get(name) if name != derived.stem else None
    return beside or bundled_specs().get(name)
