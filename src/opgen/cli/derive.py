"""`opgen derive`"""

import click


@click.command("derive", short_help="Write the spec of an operator's gradient.")
@click.argument("spec")
@click.option("--name", metavar="NAME", help="The new spec's whole name, in place of <name>_grad.")
def command(spec: str, name: str | None) -> None:
    """Writes specs/<name>_grad.yaml, the backward operator of SPEC.

    Its inputs are d<output> for each output, then SPEC's inputs; its outputs are d<input>. No spec is overwritten.
    """
    from opgen import api

    derived = api.derive(spec, name=name)
    stem = derived.path.stem
    click.echo(f"wrote {derived.path}")
    if derived.shadows:
        click.echo(f"  note: in this project it shadows the bundled spec '{stem}', whose ports may differ")
    for note in derived.notes:
        click.echo(f"  note: {note}")
    click.echo(f"next: `opgen gen {stem}`")
