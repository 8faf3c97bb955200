"""`opgen import`"""

import click

from opgen.cli import options
from opgen.cli.display import wrapped


@click.command("import", short_help="Write a spec from PyTorch or another tool's description.")
@click.argument("file")
@click.option("--name", metavar="NAME", help="The spec's name, in place of the one in FILE.")
@click.option(
    "--shape",
    "shapes",
    multiple=True,
    metavar="[NAME=]SIZES[:DTYPE]",
    help="For a function: an example shape of its tensor NAME, or of all that are not named, as in target=8:int64. "
    "Repeatable.",
)
@click.option(
    "--attr", "attrs", multiple=True, metavar="NAME=DEFAULT", help="For a function: an argument's default. Repeatable."
)
@click.option(
    "--dtype",
    "dtypes",
    multiple=True,
    metavar="D",
    help="For a function: a main dtype. Repeatable. Default: the three floats.",
)
@click.option(
    "--torch", is_flag=True, help="Add `torch: true`, which gives the operator a PyTorch binding and its backward pass."
)
def command(
    file: str, name: str | None, shapes: tuple[str, ...], attrs: tuple[str, ...], dtypes: tuple[str, ...], torch: bool
) -> None:
    """Writes specs/<name>.yaml from a PyTorch function or module, or from another tool's description, and prints what
    it could not carry over. If the name is taken, it writes nothing.

    FILE.py:NAME is run, exported, and checked against the spec on random values. No example size goes into the spec.

    FILE may also be msopgen JSON, CANNBot spec.yaml, cann-bench proto.yaml or an <op>_def.cpp. What that lacks is
    marked TODO, and `opgen gen` refuses the spec until it is filled in.
    """
    from opgen import api

    shape, named = options.read_shapes(shapes)
    values = options.read_assignments(attrs)
    specs = api.import_specs(file, name=name, shape=shape, input_shapes=named, attrs=values, dtypes=dtypes, torch=torch)
    for spec in specs:
        click.echo(f"wrote {spec.path}")
        for note in spec.notes:
            click.echo(wrapped(f"  note: {note}"))
        first = f"fill in each TODO (it has {spec.todo}), then " if spec.todo else ""
        click.echo(f"next: {first}`opgen gen {spec.path.stem}`")
