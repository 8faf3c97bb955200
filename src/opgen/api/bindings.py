"""Decides which specs get a PyTorch binding, and finds their backward specs."""

import os
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from opgen.api.arguments import each
from opgen.api.folders import SPEC_SUFFIXES, specs_in
from opgen.api.origins import find_source
from opgen.api.project import Project
from opgen.api.targets import named_spec
from opgen.emit.context import Binding
from opgen.emit.layout import Repository
from opgen.errors import InputError, Problem
from opgen.language.misspellings import meant_name
from opgen.language.parser import parse_formula
from opgen.lower import lower
from opgen.names import snake_case
from opgen.resources import BUNDLED_SPECS, bundled_specs
from opgen.space import analyze
from opgen.spec import load_spec, parse_spec
from opgen.spec.limits import MAX_NAME_LENGTH
from opgen.spec.model import AclnnMode, Backward, OpSpec


def is_bound(spec: OpSpec, project: Project) -> bool:
    """The project's setting passes over a spec that has no API to call."""
    return project.torch and spec.aclnn.mode is not AclnnMode.NONE if spec.torch is None else spec.torch


def find_binding(spec: OpSpec, project: Project) -> Binding | None:
    """Unless it names one, a gradient gets no backward operator of its own."""
    if not is_bound(spec, project):
        return None
    if project.repository is Repository.MATH:
        message = "the PyTorch binding is written for ops-nn's torch_extension, and ops-math cannot build it"
        raise InputError(message, spec.position, "set `torch: false`")
    found = find_backward(spec, project) if spec.backward or _wants_gradient(spec) else None
    return Binding(found if isinstance(found, OpSpec) else None)


def find_backward(spec: OpSpec, project: Project) -> OpSpec | str:
    """The spec that `backward` names, else the one that `opgen derive` wrote, else one derived now; or why not."""
    if spec.backward:
        if not spec.backward.spec:
            return "its spec says 'backward: false'"
        return load_spec(_named(spec, spec.backward, project), also_check=analyze)
    usual, nearby = f"{spec.name.rstrip('_')}_grad", _nearby(spec, project)
    if usual in nearby and (written := _written_for(spec, nearby[usual])):
        return written
    return derived_backward(spec, has_namesake=usual in nearby or usual in bundled_specs())


def derived_backward(spec: OpSpec, has_namesake: bool = False) -> OpSpec | str:
    """A spec that is in no file, and so is never stale; or why there is none."""
    return _derived_from(spec.source, spec.position.file, "DerivedGrad" if has_namesake else "Grad")


def with_backward_specs(specs: Sequence[OpSpec], project: Project) -> list[OpSpec]:
    """Adds the specs whose APIs the bindings call."""
    found = {_file(spec): spec for spec in specs}
    added = list(specs)
    while added:
        bindings = each(lambda spec: find_binding(spec, project), added)
        needed = {_file(one.backward): one.backward for one in bindings if one and one.backward}
        added = [spec for file, spec in needed.items() if file not in found]
        found = found | {_file(spec): spec for spec in added}
    return list(found.values())


def gradient_warnings(specs: Sequence[OpSpec], project: Project) -> tuple[Problem, ...]:
    """For bindings whose backward pass cannot be derived, or may be that of another formula."""
    warnings = []
    for spec in (spec for spec in specs if is_bound(spec, project) and (spec.backward or _wants_gradient(spec))):
        found = find_backward(spec, project)
        if isinstance(found, OpSpec):
            warnings += outgrown_gradient(spec, found)
        elif not spec.backward:
            fix = "set `backward:` to a spec, or to false"
            warnings.append(Problem(f"the PyTorch binding has no backward pass ({found})", spec.position, fix))
    return tuple(warnings)


def outgrown_gradient(spec: OpSpec, backward: OpSpec) -> list[Problem]:
    """`opgen new` copies a bundled spec with its `backward` key, which stays when the formula is edited."""
    if not (spec.backward and _is_bundled(backward) and spec.name in bundled_specs()):
        return []
    ours, theirs = (
        [statement.text for statement in parse_formula(one).statements]
        for one in (spec, load_spec(bundled_specs()[spec.name]))
    )
    message = f"{backward.name} is the gradient of the bundled {spec.name}, whose formula differs from this one"
    fix = f"remove `backward:` for a derived gradient, or copy that spec with `opgen new {backward.name}` and check it"
    return [] if ours == theirs else [Problem(message, spec.backward.position, fix)]


def _wants_gradient(spec: OpSpec) -> bool:
    has_floats = all(
        any(dtype.is_float for port in side for dtype in port.dtypes or spec.dtypes)
        for side in (spec.inputs, spec.outputs)
    )
    return has_floats and not spec.is_backward


@lru_cache(maxsize=256)
def _derived_from(source: str, file: str, suffix: str) -> OpSpec | str:
    from opgen.derive import derive

    spec, ending = parse_spec(source, file), f"_{snake_case(suffix)}"
    room = MAX_NAME_LENGTH - len(ending)
    try:
        derived = derive(analyze(spec), spec.op[:room] + suffix, spec.name[:room].rstrip("_") + ending).operator
        lower(derived)
    except InputError as error:
        return error.problems[0].message
    return parse_spec(derived.spec.source, f"{file} (its derived gradient)")


def _file(spec: OpSpec) -> Path:
    return Path(spec.position.file).resolve()


def _is_bundled(spec: OpSpec) -> bool:
    return _file(spec).is_relative_to(BUNDLED_SPECS.resolve())


def _nearby(spec: OpSpec, project: Project) -> dict[str, Path]:
    """The project's specs shadow bundled ones, and those beside a spec of the user's shadow both."""
    return specs_in(project.specs) | ({} if _is_bundled(spec) else specs_in(Path(spec.position.file).parent))


def _named(spec: OpSpec, backward: Backward, project: Project) -> Path:
    name, path = backward.spec, Path(spec.position.file).parent / backward.spec
    if "/" in name or name.lower().endswith(SPEC_SUFFIXES):
        if os.path.isfile(path):
            return path
        raise InputError(f"there is no file {str(path)[:200]}", backward.position, "give its path from this folder")
    own = _nearby(spec, project)
    if found := named_spec(name, own) or named_spec(name, bundled_specs()):
        return found
    meant = meant_name(name[:80], own | bundled_specs())
    fix = f"did you mean '{meant}'?" if meant else f"write one, as `opgen derive {spec.name}` does"
    raise InputError(f"there is no spec named '{name[:80]}'", backward.position, fix)


def _written_for(spec: OpSpec, path: Path) -> OpSpec | None:
    candidate = load_spec(path, also_check=analyze)
    with suppress(InputError):
        if candidate.derived and find_source(candidate.derived, path).resolve() == _file(spec):
            return candidate
    return None
