"""Regenerates a directory from made-up files, with no spec or template involved."""

from pathlib import Path

from opgen.emit.layout import Layout
from opgen.tree.plan import Overwrite, Rendered
from opgen.tree.update import Update, update


def rendered(directory: Path, files: dict[str, str], keep: tuple[str, ...] = ()) -> Rendered:
    return Rendered(directory, files, "op: Example\n", Layout.MAINLINE, keep)


def regenerate(
    directory: Path, files: dict[str, str], keep: tuple[str, ...] = (), overwrite: Overwrite = Overwrite.NOTHING
) -> Update:
    return update([rendered(directory, files, keep)], overwrite=overwrite)


def verdicts(result: Update) -> dict[str, str]:
    return {step.path: step.verdict for plan in result.plans for step in plan.steps}
