"""`opgen list`"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import yaml

from opgen.api.arguments import PathLike
from opgen.api.folders import SPECS_NAME, find_root, specs_in
from opgen.errors import InputError, Problem, suggest
from opgen.resources import BUNDLED_SPECS, bundled_specs
from opgen.spec import load_spec
from opgen.spec.model import OpSpec


@dataclass(frozen=True)
class Heading:
    """What a listing shows and searches. `summary` is English where the spec has that."""

    category: str
    summary: str
    searched: str


@dataclass(frozen=True)
class Entry:
    """`name` is what a command takes. A spec that does not load has `problems` in place of `spec`."""

    name: str
    path: Path
    is_bundled: bool
    spec: OpSpec | None
    problems: tuple[Problem, ...] = ()


@dataclass(frozen=True)
class SpecFile:
    """One that is loaded only when it has to be."""

    name: str
    path: Path
    is_bundled: bool

    @cached_property
    def heading(self) -> Heading:
        # Checking a spec takes thirty times as long as reading it, and the bundled ones are known to be right.
        if self.is_bundled or self.path.resolve().parent.parent == BUNDLED_SPECS:
            fields = yaml.load(self.path.read_bytes(), yaml.CBaseLoader)
            texts, api = fields["summary"], fields.get("aclnn")
            words = [fields["op"], *texts.values(), api.get("name", "") if isinstance(api, dict) else ""]
            return Heading(self.path.parent.name, texts["en"], " ".join(words))
        if spec := self.entry.spec:
            summary = spec.summary or spec.formula.text.strip().replace("\n", "; ")
            return Heading(spec.category, summary, f"{spec.op} {summary} {spec.purpose.zh} {spec.aclnn.name}")
        return Heading("", f"does not load: {self.entry.problems[0]}", "")

    @cached_property
    def entry(self) -> Entry:
        try:
            return Entry(self.name, self.path, self.is_bundled, load_spec(self.path))
        except InputError as error:
            return Entry(self.name, self.path, self.is_bundled, None, error.problems)


def list_specs(*, folder: PathLike = ".", category: str | None = None, words: str | Sequence[str] = ()) -> list[Entry]:
    """The project's specs, then the bundled ones that they do not shadow.

    Each of `words` must be in a spec's name, op type, API name or summary, in any case.
    """
    return [file.entry for file in find_spec_files(folder, category, words)]


def find_spec_files(folder: PathLike, category: str | None, words: str | Sequence[str]) -> list[SpecFile]:
    own = specs_in((find_root(Path(folder)) or Path(folder)) / SPECS_NAME)
    bundled = {name: path for name, path in bundled_specs().items() if name not in own}
    entries = [SpecFile(name, path, name in bundled) for name, path in (own | bundled).items()]
    if category is not None:
        known = sorted({entry.heading.category for entry in entries} - {""})
        if category not in known:
            raise InputError(f"no spec has the category '{category}'", fix=suggest(category, known))
        entries = [entry for entry in entries if entry.heading.category == category]
    for word in [words] if isinstance(words, str) else words:
        entries = [one for one in entries if word.casefold() in f"{one.name} {one.heading.searched}".casefold()]
    return entries
