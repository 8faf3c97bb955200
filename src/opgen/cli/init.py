"""`opgen init`"""

import click


@click.command("init", short_help="Scaffold an operator repository, or set up a checkout.")
@click.argument("directory", metavar="DIR")
def command(directory: str) -> None:
    """Makes DIR a standalone operator repository, with its build files and a CI workflow. If DIR is a checkout of
    ops-nn or ops-math, adds only opgen.yaml.

    DIR need not exist yet. No file is overwritten.
    """
    from opgen import api

    result = api.init(directory)
    for path in result.written:
        click.echo(f"wrote {path}")
    for path in result.skipped:
        click.echo(f"left alone {path} (already exists)")
    kind = "a checkout" if result.is_checkout else "a standalone repository"
    click.echo(f"{result.root.resolve()} is {kind}\nnext: `opgen new NAME` or `opgen import FILE`, in that folder")
