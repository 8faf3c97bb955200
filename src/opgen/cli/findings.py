"""Prints what `opgen test` found for one operator."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

import click

from opgen.check.report import Figures, Finding, Report, Status
from opgen.cli.display import aligned, wrapped

_Key = TypeVar("_Key", bound=Hashable)

_HEADINGS = ("chip", "dtype", "result", "cases", "tiling keys", "worst error")
_COLOURS = {Status.FAILED: "red", Status.NOT_RUN: "yellow"}


def print_report(report: Report, verbose: bool) -> None:
    """Failures go to standard error. An edited copy of the operator gets a part of its own."""
    for directory, findings in _grouped(report.findings, lambda one: one.directory).items():
        click.secho(directory or report.name, bold=True)
        _print_table(findings)
        if not verbose and (passed := _other_passes(findings)):
            click.echo(wrapped(f"  {'also ' * any(one.label for one in findings)}passed: {', '.join(passed)}"))
        for finding in findings if verbose else _worth_a_line(findings):
            line = f"  {finding}" if finding.failed else wrapped(f"  {finding}")
            click.secho(line, fg=_COLOURS.get(finding.status), err=finding.failed)
    click.secho(report.summary, fg="green" if report.passed else "red", bold=True)


def _print_table(findings: Sequence[Finding]) -> None:
    """A row for each chip and combination of dtypes that failed a check or got as far as its kernel."""
    rows, statuses = [], []
    for (soc, label), checks in _grouped(findings, lambda one: (one.soc, one.label)).items():
        deciding = [one for one in checks if one.failed] or [one for one in checks if _name(one) == "kernel"]
        if label and deciding:
            statuses.append(deciding[0].status)
            rows.append([str(soc), label, str(statuses[-1]), *_cells(deciding[0].figures)])
    columns = [column for column in zip(_HEADINGS, *rows, strict=True) if any(column[1:])]
    lines = aligned(list(zip(*columns, strict=True)), right={3, 4, 5})
    for line, status in zip(lines, [Status.PASSED, *statuses], strict=False):
        click.secho(f"  {line}", fg=_COLOURS.get(status))


def _cells(figures: Figures | None) -> tuple[str, str, str]:
    if figures is None:
        return "", "", ""
    error = "-" if figures.error is None else f"{figures.error:.1e}" if figures.error else "0"
    return str(figures.cases), f"{figures.keys_reached}/{figures.keys}", error


def _other_passes(findings: Sequence[Finding]) -> list[str]:
    """The checks that belong to no dtype, if they passed wherever they ran."""
    checks = _grouped((one for one in findings if not one.label and not one.is_notable), _name)
    statuses = {name: {one.status for one in found} - {Status.NOT_RUN} for name, found in checks.items()}
    return [name for name, found in statuses.items() if found == {Status.PASSED}]


def _worth_a_line(findings: Sequence[Finding]) -> Iterator[Finding]:
    """What did not run or is notable, once if a check says the same on every chip and dtype; then each failure."""
    for found in _grouped((one for one in findings if not one.failed), _name).values():
        told = [one for one in found if one.is_notable or one.status is Status.NOT_RUN]
        general = {replace(one, soc=None, dtype="", label="") for one in told}
        is_all = len(told) == sum(one.check == found[0].check for one in findings)
        yield from general if len(told) > len(general) == 1 and is_all else told
    yield from (one for one in findings if one.failed)


def _name(finding: Finding) -> str:
    return finding.check.removeprefix(f"{finding.directory}: ")


def _grouped(findings: Iterable[Finding], key: Callable[[Finding], _Key]) -> dict[_Key, list[Finding]]:
    groups = defaultdict(list)
    for finding in findings:
        groups[key(finding)].append(finding)
    return groups
