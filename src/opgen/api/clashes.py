"""Refuses two specs that would share a directory or an op type."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from opgen.api.folders import specs_in
from opgen.api.project import Place, Project
from opgen.api.targets import default_specs
from opgen.errors import InputError, Problem
from opgen.spec import load_spec
from opgen.spec.model import OpSpec
from opgen.spec.text import read_text
from opgen.tree.lock import read_lock
from opgen.tree.plan import is_generated

Placed = tuple[OpSpec, Place]


def check_distinct(project: Project, placed: Sequence[Placed], *, among_themselves: bool) -> None:
    """Compares the specs with each other and, unless `among_themselves`, with the rest of the project's."""
    others = [] if among_themselves else list(_similar_specs(project, [spec for spec, _ in placed]))
    problems = []
    for index, (spec, place) in enumerate(placed):
        # What is generated already stays usable: it is the newcomer that has to give way.
        is_new = not is_generated(place.directory)
        settled = [one for one in placed[index + 1 :] if is_generated(one[1].directory)]
        for other, its_place in (*placed[:index], *others, *(settled if is_new else ())):
            # A checkout's two trees are never built together.
            is_apart = project.is_checkout and place.layout is not its_place.layout
            if is_new and spec.op == other.op and not is_apart:
                message = f"the op type '{spec.op}' is taken by {other.position.file}"
                problems.append(Problem(message, spec.position, "change `op` in one of them"))
                break
            if spec.name.lower() == other.name.lower():
                message = f"the name '{spec.name}' is taken by {other.position.file}"
                problems.append(Problem(message, spec.position, "change `op` or `name` in one of them"))
                break
    if problems:
        raise InputError(problems)


def _similar_specs(project: Project, specs: Sequence[OpSpec]) -> Iterator[Placed]:
    """The project's other specs that mention one of these names. Loading all of them would slow every run."""
    given = {Path(spec.position.file).resolve() for spec in specs}
    names = {_letters(name) for spec in specs for name in (spec.op, spec.name)}
    for path in specs_in(project.specs).values():
        with suppress(InputError):  # A spec that does not load is reported when it is generated.
            if path.resolve() not in given and any(map(_letters(read_text(path)).__contains__, names)):
                other = load_spec(path)
                place = project.place(other)
                if _is_in_use(project, path, other, place):
                    yield other, place


def _is_in_use(project: Project, path: Path, spec: OpSpec, place: Place) -> bool:
    """A spec that `generate:` leaves out claims its names only if the directory was made from it."""
    if project.generate is None or path.resolve() in {one.resolve() for one in default_specs(project)}:
        return True
    lock = read_lock(place.directory)
    return lock is not None and lock.spec.strip() == spec.source.strip()


def _letters(text: str) -> str:
    return text.lower().replace("_", "")
