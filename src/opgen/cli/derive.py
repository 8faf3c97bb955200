"""`opgen derive`"""

import click


@click.command("derive", short_help="Write the spec of an operator's gradient.")
@click.argument("spec")
@click.option("--name", metavar="NAME", help="The new spec's whole name, in place of <name>_grad.")
@click.option("--wrt", multiple=True, metavar="INPUTS", help="Only these inputs' gradients, as in x,gamma.")
@click.option("--saved", multiple=True, metavar="OUTPUTS", help="Pass in these outputs, in place of their gradients.")
@click.option("--update", is_flag=True, help="Rewrite the spec that was derived before, unless it was edited.")
def command(spec: str, name: str | None, wrt: tuple[str, ...], saved: tuple[str, ...], update: bool) -> None:
    """Writes specs/<name>_grad.yaml, the backward operator of SPEC.

    Its inputs are d<output> for each output, SPEC's inputs, and the saved outputs; its outputs are d<input>.
    No edit of yours is overwritten.
    """
    from opgen import api

    derived = api.derive(spec, name=name, wrt=wrt or None, saved=saved or None, update=update)
    if not derived.written:
        click.echo(f"{derived.path} is up to date")
        return
    stem = derived.path.stem
    click.echo(f"wrote {derived.path}")
    if derived.shadows:
        click.echo(f"  note: in this project it shadows the bundled spec '{stem}', whose ports may differ")
    for note in derived.notes:
        click.echo(f"  note: {note}")
    click.echo(f"next: `opgen gen {stem}`")
