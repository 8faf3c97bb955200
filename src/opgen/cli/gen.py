"""`opgen gen`"""

import click

from opgen.cli import options
from opgen.cli.changes import print_changes
from opgen.cli.display import Status


@click.command("gen", short_help="Generate operators, keeping hand edits safe.")
@click.argument("specs", nargs=-1, metavar="[SPEC]...")
@click.option("--out", metavar="DIR", help="Write to DIR/<name>/ instead of the project's output folder.")
@options.layout
@click.option(
    "--check",
    is_flag=True,
    help="Write nothing; exit 1 if gen would write or conflict, or a derived spec is stale. A hand edit alone is "
    "reported, and exits 0.",
)
@click.option(
    "--diff",
    is_flag=True,
    help="Write nothing; show each file on disk against its generated text. Exit 1 only on a conflict, or with "
    "--check.",
)
@click.option(
    "--merge",
    is_flag=True,
    help="Merge your edits with the new text where they do not overlap, after saving a backup. With --check or "
    "--diff, say what would be merged.",
)
@click.option("--force", is_flag=True, help="Settle conflicts with the new text, after saving a backup.")
@click.option(
    "--restore",
    is_flag=True,
    help="As --force, and also undo the edits and deletions that do not conflict, unless `keep:` lists the file.",
)
def command(
    specs: tuple[str, ...],
    out: str | None,
    layout: str | None,
    check: bool,
    diff: bool,
    merge: bool,
    force: bool,
    restore: bool,
) -> None:
    """Generates each SPEC, or all of the project's specs.

    SPEC is a file, a name in the project's specs/, or a bundled spec's name. A file that you edited is a conflict if
    opgen has new text for it. One conflict or one bad spec stops the run before it writes anything.
    """
    from opgen import api

    overwrite = api.Overwrite.EDITS if restore else api.Overwrite.CONFLICTS if force else api.Overwrite.NOTHING
    with Status() as status:
        chosen = api.Layout(layout) if layout else None
        generated = api.gen(
            specs, out=out, layout=chosen, dry_run=check or diff, overwrite=overwrite, merge=merge, progress=status
        )
    if not generated.specs:
        click.echo("there is nothing to generate yet; `opgen new NAME` starts an operator")
    print_changes(generated, with_diffs=diff)
    if generated.update.has_conflicts:
        raise click.exceptions.Exit(1)
    if check and generated.update.has_changes:
        click.echo("the generated files are out of date; run `opgen gen`", err=True)
    if check and (generated.update.has_changes or generated.stale):
        raise click.exceptions.Exit(1)
