"""`opgen list`"""

from dataclasses import dataclass
from pathlib import Path

from opgen.api.arguments import PathLike
from opgen.api.settings import find_project
from opgen.api.targets import specs_in
from opgen.errors import InputError, Problem
from opgen.resources import bundled_specs
from opgen.spec import load_spec
from opgen.spec.model import OpSpec


@dataclass(frozen=True)
class Entry:
    """`name` is what a command takes. A spec that does not load has `problems` in place of `spec`."""

    name: str
    path: Path
    is_bundled: bool
    spec: OpSpec | None
    problems: tuple[Problem, ...] = ()


def list_specs(*, folder: PathLike = ".") -> list[Entry]:
    """The project's specs, then the bundled ones that they do not shadow."""
    own = specs_in(find_project(Path(folder)).specs)
    bundled = {name: path for name, path in bundled_specs().items() if name not in own}
    return [_entry(name, path, name in bundled) for name, path in (own | bundled).items()]


def _entry(name: str, path: Path, is_bundled: bool) -> Entry:
    try:
        return Entry(name, path, is_bundled, load_spec(path))
    except InputError as error:
        return Entry(name, path, is_bundled, None, error.problems)
