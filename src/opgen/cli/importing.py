"""`opgen import`"""

import click


@click.command("import", short_help="Write a spec from another tool's description.")
@click.argument("file")
@click.option("--name", metavar="NAME", help="The spec's name, in place of the one in FILE.")
def command(file: str, name: str | None) -> None:
    """Writes specs/<name>.yaml from msopgen JSON, CANNBot spec.yaml, cann-bench proto.yaml or an <op>_def.cpp.

    What FILE lacks is marked TODO, and `opgen gen` refuses the spec until it is filled in. No spec is overwritten.
    """
    from opgen import api

    for spec in api.import_specs(file, name=name):
        click.echo(f"wrote {spec.path}")
        for note in spec.notes:
            click.echo(f"  note: {note}")
        first = f"fill in the {spec.todo} marked TODO, then " if spec.todo else ""
        click.echo(f"next: {first}`opgen gen {spec.path.stem}`")
