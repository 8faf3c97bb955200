"""Options that several commands have."""

from collections.abc import Iterable, Sequence

import click

from opgen.chips import Soc
from opgen.errors import InputError

SOCS = ", ".join(map(str, Soc))

layout = click.option(
    "--layout",
    type=click.Choice(["mainline", "experimental", "standalone"], case_sensitive=False),
    metavar="LAYOUT",
    help="Where the files lie: mainline, experimental or standalone. Default: the project's layout, else the one "
    "that the directory has, else mainline.",
)
chips = click.option(
    "--soc", "socs", multiple=True, metavar="SOC", help=f"A chip: {SOCS}. Repeatable. Default: one of each family."
)
includes = click.option(
    "--include",
    "includes",
    multiple=True,
    metavar="DIR",
    help="A folder of headers that a hand-written operator needs. Repeatable.",
)
shapes = click.option(
    "--shape",
    "shapes",
    multiple=True,
    metavar="[NAME=]SIZES",
    help="The shape of the largest inputs, from which the others follow, or of input NAME. NAME=absent leaves out an"
    " optional input, and '8,8;64' gives tensor lists two tensors. Repeatable. Default: 1024,4096.",
)
attrs = click.option(
    "--attr",
    "attrs",
    multiple=True,
    metavar="NAME=VALUE",
    help="An attr's value, as for run. Repeatable. Default: the attr's own, or else one that it accepts.",
)


def read_shapes(given: Sequence[str]) -> tuple[str | None, dict[str, str]]:
    """The shape without a name, and those with one."""
    unnamed = [text for text in given if "=" not in text]
    if len(unnamed) > 1:
        raise InputError("--shape is given twice without a name", fix="write NAME=SIZES for the inputs that differ")
    return next(iter(unnamed), None), read_assignments(text for text in given if "=" in text)


def read_assignments(assignments: Iterable[str]) -> dict[str, str]:
    values: dict[str, str] = {}
    for assignment in assignments:
        name, equals, value = assignment.partition("=")
        if not equals:
            raise InputError(f"'{assignment}' is not NAME=VALUE", fix="put quotes around a list that has spaces")
        if name in values:
            raise InputError(f"'{name}' is given twice", fix="remove one")
        values[name] = value
    return values
