"""`opgen test`"""

from typing import TYPE_CHECKING

import click

from opgen.cli import options
from opgen.cli.display import Status

if TYPE_CHECKING:
    from opgen.check.report import Report


@click.command("test", short_help="Test operators on the CPU simulator.")
@click.argument("targets", nargs=-1, metavar="[TARGET]...")
@click.option("--soc", "socs", multiple=True, metavar="SOC", help=f"Only this chip: {options.SOCS}. Repeatable.")
@click.option("--dtype", "dtypes", multiple=True, metavar="D", help="Only this main dtype. Repeatable.")
@click.option(
    "--cann",
    metavar="DIR",
    help="Also compile against the CANN toolkit installed in DIR. Default: $ASCEND_HOME_PATH, if it is set.",
)
@click.option(
    "--exhaustive",
    is_flag=True,
    help="Also try every 16-bit value and a dense float32 sweep, and print the errors in ulp.",
)
@click.option(
    "--unit-tests",
    multiple=True,
    metavar="PATH",
    help="Run only the API and inference tests in this folder or file, such as ops-nn's own, against one target. "
    "Repeatable.",
)
@click.option(
    "--shape",
    "shapes",
    multiple=True,
    metavar="[NAME=]SIZES",
    help="First test a call with this shape of the largest inputs, or of input NAME, as for explain. Repeatable.",
)
@click.option(
    "--attr", "attrs", multiple=True, metavar="NAME=VALUE", help="An attr's value in that call, as for run. Repeatable."
)
@click.option(
    "--reference",
    metavar="FILE.py:FUNCTION",
    help="Also compare one target with this function or module. It is called with the ports and attrs by name: with "
    "tensors if its file imports torch, else with arrays.",
)
@options.includes
@click.option("--junit", metavar="FILE", help="Also write the results to FILE as JUnit XML, whether they pass or fail.")
@click.option("-v", "--verbose", is_flag=True, help="Print a line for every check.")
def command(
    targets: tuple[str, ...],
    socs: tuple[str, ...],
    dtypes: tuple[str, ...],
    cann: str | None,
    exhaustive: bool,
    unit_tests: tuple[str, ...],
    shapes: tuple[str, ...],
    attrs: tuple[str, ...],
    reference: str | None,
    includes: tuple[str, ...],
    junit: str | None,
    verbose: bool,
) -> None:
    """Compiles an operator's own files, runs them on the simulator and compares the results with the formula.

    TARGET is a spec, which is rendered afresh, or an operator's directory, which is tested as it is on disk. Without
    one, the specs that `opgen gen` covers are tested. A spec brings along its generated directory, if that has hand
    edits or kept files, and the backward operator of its PyTorch binding. Targets that have none of the chosen chips
    or dtypes are left out.

    Each chip and dtype gets a row. Its worst error is on ordinary values, and is relative where the result is above
    1. Failures, and checks that did not run, are always printed.
    """
    from opgen import api
    from opgen.cli.findings import print_report

    def show(report: "Report") -> None:
        with status.cleared():
            print_report(report, verbose)

    shape, input_shapes = options.read_shapes(shapes)
    with Status() as status:
        reports = api.test(
            targets,
            socs=socs,
            dtypes=dtypes,
            cann=cann,
            includes=includes,
            exhaustive=exhaustive,
            unit_tests=unit_tests,
            shape=shape,
            input_shapes=input_shapes,
            attrs=options.read_assignments(attrs),
            reference=reference,
            junit=junit,
            progress=status,
            on_report=show,
        )
    failed = [report.name for report in reports if not report.passed]
    if len(reports) > 1:
        verdict = f"{len(reports) - len(failed)} of {len(reports)} operators passed"
        click.echo(verdict + (f"; failed: {', '.join(failed)}" if failed else ""))
    if failed:
        raise click.exceptions.Exit(1)
