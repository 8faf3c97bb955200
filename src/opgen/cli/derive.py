"""`opgen derive`"""

import click

from opgen.cli.display import wrapped


@click.command("derive", short_help="Write the spec of an operator's gradient.")
@click.argument("spec")
@click.option("--name", metavar="NAME", help="Write specs/NAME.yaml in place of specs/<name>_grad.yaml.")
@click.option("--wrt", multiple=True, metavar="INPUTS", help="Only these inputs' gradients, as in x,gamma. Repeatable.")
@click.option(
    "--saved",
    multiple=True,
    metavar="OUTPUTS",
    help="Pass in these forward outputs, as in mean,rstd. They then have no gradient port. Repeatable.",
)
@click.option(
    "--update",
    is_flag=True,
    help="Rewrite the spec that was derived before, unless it was edited. It keeps its --wrt and --saved unless "
    "others are given.",
)
def command(spec: str, name: str | None, wrt: tuple[str, ...], saved: tuple[str, ...], update: bool) -> None:
    """Writes specs/<name>_grad.yaml, the backward operator of SPEC. If the name is taken, it writes nothing.

    SPEC is a file, a name in the project's specs/, or a bundled spec's name. The new operator's inputs are d<output>
    for each output, SPEC's inputs, and the saved outputs; its outputs are d<input>.
    """
    from opgen import api

    derived = api.derive(spec, name=name, wrt=wrt or None, saved=saved or None, update=update)
    if not derived.written:
        click.echo(f"{derived.path} is up to date")
        return
    stem = derived.path.stem
    click.echo(f"wrote {derived.path}")
    shadows = [f"in this project it shadows the bundled spec '{stem}', whose ports may differ"] * derived.shadows
    for note in (*shadows, *derived.notes):
        click.echo(wrapped(f"  note: {note}"))
    click.echo(f"next: `opgen gen {stem}`")
