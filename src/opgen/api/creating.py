"""`opgen new`"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from opgen.api.arguments import PathLike
from opgen.api.attr_defaults import Options, typed_attrs
from opgen.api.bindings import gradient_warnings, with_backward_specs
from opgen.api.folders import specs_in
from opgen.api.generating import Generated, generate
from opgen.api.project import Project
from opgen.api.settings import find_project
from opgen.api.targets import named_spec
from opgen.emit.layout import Layout, Repository
from opgen.emit.project import render_project_file
from opgen.errors import InputError, Position
from opgen.language.parser import free_names
from opgen.names import pascal_case, snake_case
from opgen.resources import bundled_specs
from opgen.space import analyze
from opgen.spec import load_spec, parse_spec
from opgen.spec.flow import flow
from opgen.spec.model import FormulaText, OpSpec
from opgen.tree.writer import LooseFile

_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]{0,127}")
_FORMULA_FILE = "--formula"


@dataclass(frozen=True)
class Created:
    """`existed` says that the spec was there already, and was used as it is."""

    spec: Path
    existed: bool
    generated: Generated


def new(
    name: str,
    *,
    formula: str | None = None,
    attrs: Mapping[str, object] | None = None,
    layout: Layout | None = None,
    folder: PathLike = ".",
) -> Created:
    """Writes `specs/<name>.yaml` and generates it; if either cannot be done, writes nothing.

    `attrs` gives the defaults of those names in `formula` that are attrs, not inputs.
    """
    if not _NAME.fullmatch(name):
        fix = "start with a letter and use only letters, digits and underscores, as in hard_shrink"
        raise InputError(f"{name!r} cannot name an operator", fix=fix)
    if attrs and formula is None:
        raise InputError("--attr declares a name of --formula, and there is none", fix="add --formula")
    project = find_project(Path(folder))
    if path := named_spec(name, specs_in(project.specs)):
        spec = load_spec(path, also_check=analyze)
        return Created(path, True, _generated(project, spec, layout))

    stem = name if name.islower() else snake_case(name)
    path = project.specs / f"{stem}.yaml"
    bundled = named_spec(name, bundled_specs()) if formula is None else None
    category = "math" if project.repository is Repository.MATH else ""
    text = bundled.read_text(encoding="utf-8") if bundled else _spec_text(name, stem, formula, attrs or {}, category)
    try:
        spec = parse_spec(text, str(path))
    except InputError as error:  # A reserved name; the file that it would be in is never written.
        raise InputError([replace(problem, position=None) for problem in error.problems]) from None
    if formula is not None:
        # The file is never written if the formula is wrong, so a mistake has to point into the argument.
        lines = range(1, len(spec.formula.text.split("\n")) + 1)
        spec = replace(spec, formula=FormulaText(spec.formula.text, tuple(Position(_FORMULA_FILE, n) for n in lines)))
    return Created(path, False, _generated(project, spec, layout, LooseFile(path, text.encode())))


def _generated(project: Project, spec: OpSpec, layout: Layout | None, *new_files: LooseFile) -> Generated:
    specs = with_backward_specs([spec], project)
    update = generate(project, specs, layout, new_files=new_files)
    return Generated(tuple(specs), update, doubtful_gradients=gradient_warnings(specs, project))


def _spec_text(name: str, stem: str, formula: str | None, attrs: Mapping[str, object], category: str) -> str:
    op = name if name[0].isupper() and "_" not in name else pascal_case(stem)
    names = {"op": op, "name": "" if snake_case(op) == stem else stem, "category": category}
    if formula is None:
        return render_project_file("starter.yaml", **names)
    lines = [line.strip() for line in formula.strip().splitlines()]
    if not lines:
        raise InputError("the formula is empty", Position(_FORMULA_FILE), "write one like 'y = x * sigmoid(x)'")
    read, output = free_names("\n".join(lines))
    if unread := [attr for attr in attrs if attr not in read]:
        fix = f"it reads {', '.join(read) or 'no name'}"
        raise InputError(f"--attr names '{unread[0]}', which the formula does not read", fix=fix)
    inputs = [one for one in read if one not in attrs]
    if not inputs:
        raise InputError("the formula reads no input", Position(_FORMULA_FILE), "read a name that it never assigns")

    def text(options: Mapping[str, Options]) -> str:
        declared = {attr: flow(one) for attr, one in options.items()}
        return render_project_file(
            "from_formula.yaml", **names, inputs=inputs, output=output, attrs=declared, lines=lines
        )

    return text(typed_attrs(attrs, text))
