"""`opgen new`"""

import click

from opgen.cli import options
from opgen.cli.changes import print_changes, warn


@click.command("new", short_help="Start a spec and generate its operator.")
@click.argument("name")
@click.option(
    "--formula",
    metavar="TEXT",
    help="Build the spec from a formula, such as 'y = x * sigmoid(x)'. Names that are only read are the inputs, the "
    "last one assigned is the output, and the dtypes are the three floats.",
)
@click.option(
    "--attr",
    "attrs",
    multiple=True,
    metavar="NAME=DEFAULT",
    help="Make a name of the formula an attr, typed by its default: 30.0, 2, true, tanh or [1,0]. Integers that "
    "serve as axes get an axis type. Repeatable.",
)
@options.layout
def command(name: str, formula: str | None, attrs: tuple[str, ...], layout: str | None) -> None:
    """Writes specs/NAME.yaml, with NAME in snake case, and generates it. If either step fails, nothing is written.

    A spec that exists is used as it is. Otherwise it is built from --formula, or copied from the bundled spec of
    that name, or else is a commented starter.
    """
    from opgen import api

    defaults = options.read_assignments(attrs)
    created = api.new(name, formula=formula, attrs=defaults, layout=api.Layout(layout) if layout else None)
    if created.existed and formula is not None:
        warn(f"{created.spec} already exists, so --formula was not used; edit the formula there")
    elif created.existed:
        click.echo(f"using {created.spec}")
    elif formula is not None:
        spec = created.generated.specs[0]
        declared = ", ".join(f"{attr.name} ({attr.type}, default {attr.default})" for attr in spec.attrs)
        click.echo(f"inputs: {', '.join(port.name for port in spec.inputs)}")
        click.echo(f"attrs: {declared or 'none; --attr NAME=DEFAULT makes a name one'}")
    print_changes(created.generated)
    if created.generated.update.has_conflicts:
        raise click.exceptions.Exit(1)
    click.echo(f"next: `opgen test {created.spec.stem}`, or edit {created.spec} and run `opgen gen`")
