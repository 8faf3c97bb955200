"""Turns other tools' descriptions of an operator into specs.

Each format has a reader that makes a `Draft`; one writer turns any draft into YAML.
"""

import re
from dataclasses import dataclass
from pathlib import Path

from opgen.errors import InputError, Position, suggest
from opgen.names import snake_case
from opgen.spec import reserved
from opgen.spec.document import read_document, refusal
from opgen.spec.importers.cann_bench import read_cann_bench
from opgen.spec.importers.cannbot import read_cannbot
from opgen.spec.importers.definition import read_definition
from opgen.spec.importers.draft import Draft
from opgen.spec.importers.host_inputs import link_flags
from opgen.spec.importers.msopgen import read_json, read_msopgen
from opgen.spec.importers.writer import spec_text
from opgen.spec.loader import PLACEHOLDER, FormulaCheck, parse_spec
from opgen.spec.text import read_text

_FORMATS = "msopgen JSON, CANNBot spec.yaml, cann-bench proto.yaml or an <op>_def.cpp"
_CPP_SUFFIXES = (".cpp", ".cc", ".cxx", ".h", ".hpp")


@dataclass(frozen=True)
class Imported:
    """`notes` say what the spec could not carry over. `todo` counts what stops it from generating."""

    name: str
    text: str
    notes: tuple[str, ...]
    todo: int


def import_file(path: Path, name: str | None = None, also_check: FormulaCheck | None = None) -> list[Imported]:
    """One spec for each operator in the file. `also_check` finds what opgen cannot do in a formula."""
    return import_text(read_text(path), str(path), name, also_check)


def import_text(
    text: str, file: str, name: str | None = None, also_check: FormulaCheck | None = None
) -> list[Imported]:
    drafts = _read(text, file)
    if name is not None:
        drafts = [_renamed(drafts, name)]
    first: dict[str, Draft] = {}
    for draft in drafts:
        if (other := first.setdefault(draft.name, draft)) is not draft:
            message = f"the operator '{draft.op}' is also described on line {other.position.line}"
            raise InputError(message, draft.position, "remove one")
    return [_finished(draft, also_check) for draft in drafts]


def _read(text: str, file: str) -> list[Draft]:
    suffix = Path(file).suffix.lower()
    is_data = suffix in (".json", ".yaml", ".yml")
    if suffix in _CPP_SUFFIXES or (not is_data and re.search(r"\bOpDef\b", text)):
        return read_definition(text, file)
    is_json = suffix == ".json" or (not is_data and text.lstrip().startswith(("[", "{")))
    document = read_json(text, file) if is_json else read_document(text, file)
    if document.problems:
        raise refusal(document.problems)
    root = document.root
    if root.get("operator"):
        return [read_cann_bench(root)]
    if (op := root.get("op")) and op.entries:
        return [read_cannbot(root)]
    if op and root.get("dtypes"):
        raise InputError("this is an opgen spec already", root.position, "copy it into specs/")
    if op or root.items:
        return read_msopgen(root)
    raise InputError("this file describes no operator", Position(file), f"name {_FORMATS}")


def _renamed(drafts: list[Draft], name: str) -> Draft:
    """Of several operators, the name also picks one."""
    stem = snake_case(name)
    if objection := reserved.check_stem(stem):
        raise InputError(f"the name {name!r} {objection[0]}", fix=objection[1])
    chosen = drafts if len(drafts) == 1 else [draft for draft in drafts if draft.name == stem]
    if not chosen:
        message = f"the file describes {len(drafts)} operators, and none is named '{stem}'"
        raise InputError(message, drafts[0].position, suggest(stem, (draft.name for draft in drafts)))
    chosen[0].name = stem
    return chosen[0]


def _finished(draft: Draft, also_check: FormulaCheck | None) -> Imported:
    """Loads the spec once, so that whatever `gen` would refuse is marked now."""
    draft.add_implied_output()
    link_flags(draft)
    problems: list[str] = []
    try:
        spec = parse_spec(spec_text(draft), draft.name, also_check)
        if also_check:
            also_check(spec)
    except InputError as error:
        problems = [f"{problem.message}; {problem.fix}" for problem in error.problems]
    draft.notes += [f"{PLACEHOLDER}: {one}" for one in problems if not one.startswith(f"this {PLACEHOLDER} ")]
    return Imported(draft.name, spec_text(draft), tuple(draft.notes), len(problems))
