"""Options that several commands have."""

import click

from opgen.chips import Soc

SOCS = ", ".join(map(str, Soc))

layout = click.option(
    "--layout",
    type=click.Choice(["mainline", "experimental", "standalone"], case_sensitive=False),
    help="The directory's layout. Default: the project's, else the one it has, else mainline.",
)
includes = click.option(
    "--include", "includes", multiple=True, metavar="DIR", help="More headers, for a hand-written operator. Repeatable."
)
