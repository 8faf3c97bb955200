"""`opgen list`"""

import textwrap

import click

from opgen.cli.display import aligned, page_width


@click.command("list", short_help="List the project's specs and the bundled ones.")
@click.argument("words", nargs=-1, metavar="[WORD]...")
@click.option("--category", metavar="NAME", help="Only this category, such as norm, optim or math.")
def command(words: tuple[str, ...], category: str | None) -> None:
    """Lists the project's specs, then the bundled ones: name, origin and summary. `opgen new NAME` copies a bundled
    spec into the project.

    Each WORD must be in a spec's name, op type, API name or summary, in upper or lower case.
    """
    from opgen.api.listing import find_spec_files

    entries = find_spec_files(".", category, words)
    if not entries:
        click.echo("no spec matches", err=True)
    rows = [
        [entry.name, "bundled" if entry.is_bundled else "project", _one_line(entry.heading.summary)]
        for entry in entries
    ]
    for line in aligned(rows, width=page_width()):
        click.echo(line)


def _one_line(summary: str) -> str:
    return textwrap.shorten(summary.replace("`", ""), 200)
