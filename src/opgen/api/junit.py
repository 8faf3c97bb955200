"""Test reports as JUnit XML: a suite for each operator, and a case for each finding."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from opgen.api.arguments import PathLike
from opgen.check.report import Report, Status
from opgen.errors import InputError
from opgen.tree.update import replace_files
from opgen.tree.writer import LooseFile, explained_failure

# XML 1.0 cannot hold these even as references. The surrogates are bytes that did not decode.
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_TAGS = {Status.FAILED: "failure", Status.NOT_RUN: "skipped"}


def report_file(folder: Path, name: PathLike) -> Path:
    """The file to write, once it is known that this will work and will replace nothing but an earlier report."""
    given, fix = folder / name, "give --junit a file's name, such as junit.xml"
    with explained_failure("no test was run"):
        if str(name).endswith(os.sep) or (given.exists() and not given.is_file()):
            raise InputError(f"cannot write a report to '{name}', which is a folder or a device", fix=fix)
        if given.exists():
            with given.open("r+b") as earlier:
                start = earlier.read(1024)
            if start.strip() and b"<testsuite" not in start:
                raise InputError(f"{given} is not a JUnit report, so it is kept", fix=fix)
        trial = LooseFile(Path(os.path.realpath(given)), b"")
        trial.path.parent.mkdir(parents=True, exist_ok=True)
        trial.staged.touch()
        trial.staged.unlink()
    return trial.path


def write_junit(file: Path, reports: Sequence[Report]) -> None:
    root = Element("testsuites", _totals("opgen", reports))
    root.extend(map(_suite, reports))
    ElementTree.indent(root)
    text = _NOT_XML.sub(lambda found: ascii(found[0])[1:-1], ElementTree.tostring(root, encoding="unicode"))
    replace_files([LooseFile(file, f'<?xml version="1.0" encoding="utf-8"?>\n{text}\n'.encode())])


def _suite(report: Report) -> Element:
    suite = Element("testsuite", _totals(report.name, [report]))
    seen = Counter[str]()
    for finding in report.findings:
        # Viewers show only one of the cases that share a name.
        seen[finding.subject] += 1
        name = finding.subject + (f" #{number}" if (number := seen[finding.subject]) > 1 else "")
        case = SubElement(suite, "testcase", classname=report.name, name=name, time=f"{finding.seconds:.3f}")
        if tag := _TAGS.get(finding.status):
            SubElement(case, tag, message=finding.detail.partition("\n")[0]).text = finding.detail
        elif finding.detail:
            error = finding.figures.error if finding.figures else None
            SubElement(case, "system-out").text = finding.detail + (f"; worst error {error:.1e}" if error else "")
    return suite


def _totals(name: str, reports: Sequence[Report]) -> dict[str, str]:
    counts = Counter(finding.status for report in reports for finding in report.findings)
    return {
        "name": name,
        "tests": str(counts.total()),
        "failures": str(counts[Status.FAILED]),
        "errors": "0",
        "skipped": str(counts[Status.NOT_RUN]),
        "time": f"{sum(report.seconds for report in reports):.3f}",
    }
