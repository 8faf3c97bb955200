"""The bundled specs, with what the comments at their tops say."""

import re
from collections import defaultdict
from pathlib import Path

import yaml

from doc_tables.markdown import code, heading, table
from opgen.resources import bundled_specs

DIFFERS, SINCE = "Differs from upstream", "Since the first release"


def catalogue(level: int = 2, specs: str = "../specs") -> None:
    """`specs` is that folder's path from the page."""
    for category, paths in _categories().items():
        heading(level, f"{category} ({len(paths)})")
        table(("Spec", "Op type", "aclnn API", "Summary", DIFFERS), (_row(path, specs) for path in paths))


def counts() -> None:
    sizes = {category: len(paths) for category, paths in _categories().items()}
    table(("Category", *sizes, "All"), [("Specs", *map(str, sizes.values()), str(sum(sizes.values())))])


def upgrades() -> None:
    names = defaultdict(list)
    for name, path in bundled_specs().items():
        if change := remark(path.read_text(encoding="utf-8"), SINCE):
            names[change].append(name)
    table(("Spec", "Change in the caller"), ((", ".join(each), change) for change, each in names.items()))


def remark(spec: str, label: str) -> str:
    """What follows `# label:`, with the next lines that are indented by two more spaces."""
    comments = re.findall(rf"^# {label}: (.*(?:\n#   .*)*)", spec, re.MULTILINE)
    return " ".join(comments).replace("\n#  ", "")


def _categories() -> dict[str, list[Path]]:
    found = defaultdict(list)
    for path in bundled_specs().values():
        found[path.parent.name].append(path)
    return dict(sorted(found.items()))


def _row(path: Path, specs: str) -> tuple[str, ...]:
    # Loading each spec with its checks would take thirty times as long.
    text = path.read_text(encoding="utf-8")
    fields = yaml.load(text, yaml.CBaseLoader)
    api, usual = fields.get("aclnn"), f"aclnn{fields['op']}"
    name = "none" if api == "false" else code(api.get("name", usual) if isinstance(api, dict) else usual)
    link = f"[{path.stem}]({specs}/{path.parent.name}/{path.name})"
    return link, fields["op"], name + ", by CANN" * (api == "auto"), fields["summary"]["en"], remark(text, DIFFERS)
