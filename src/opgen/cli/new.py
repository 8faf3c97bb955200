"""`opgen new`"""

import click

from opgen.cli import options
from opgen.cli.changes import print_changes, warn


@click.command("new", short_help="Start a spec and generate its operator.")
@click.argument("name")
@click.option("--formula", metavar="TEXT", help="Build the spec from a formula, such as 'y = x * sigmoid(x)'.")
@options.layout
def command(name: str, formula: str | None, layout: str | None) -> None:
    """Writes specs/NAME.yaml and generates it.

    The spec is built from --formula, or is the bundled one of that name, or else a commented starter. An existing
    spec is used as it is.
    """
    from opgen import api

    created = api.new(name, formula=formula, layout=api.Layout(layout) if layout else None)
    if created.existed and formula is not None:
        warn(f"{created.spec} already exists, so --formula was not used; edit the formula there")
    elif created.existed:
        click.echo(f"using {created.spec}")
    print_changes(created.generated)
    if created.generated.update.has_conflicts:
        raise click.exceptions.Exit(1)
    click.echo(f"next: `opgen test {created.spec.stem}`, or edit {created.spec} and run `opgen gen`")
