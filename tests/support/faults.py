"""Plants a fault in a generated operator, and runs `opgen test` on it up to the first failure."""

import re
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pytest
from support.operators import write_files

from opgen.check.report import Finding
from opgen.check.suite import Suite
from opgen.chips import Soc
from opgen.dtypes import DType
from opgen.emit import render_operator
from opgen.emit.context import Files, Style
from opgen.space import analyze
from opgen.space.operator import Operator
from opgen.spec import parse_spec


@cache
def generated(spec: str) -> tuple[Operator, Files]:
    operator = analyze(parse_spec(spec, "spec.yaml"))
    return operator, render_operator(operator, Style())


@dataclass(frozen=True)
class Subject:
    """An operator, and the chip and dtype that it is tested for."""

    spec: str
    soc: Soc = Soc.ASCEND910B
    dtype: DType = DType.FLOAT32

    def edited(self, file: str, pattern: str, replacement: str) -> Files:
        """The operator's files, with every match replaced in the one whose path ends with `file`."""
        files = generated(self.spec)[1]
        (path,) = (path for path in files if re.search(rf"(?:{file})$", path))
        text = re.sub(pattern, replacement, files[path])
        assert text != files[path], f"{path} no longer has {pattern}"
        return files | {path: text}

    def first_failure(self, files: Files, folder: Path) -> Finding | None:
        operator = generated(self.spec)[0]
        directory = write_files(files, folder / operator.spec.name)
        with closing(Suite(directory, operator, [self.soc], [self.dtype]).run()) as findings:
            return next((finding for finding in findings if finding.failed), None)


@dataclass(frozen=True)
class Fault:
    """An edit, and the first failure that it must cause: its check, and a pattern for its place and message."""

    name: str
    subject: Subject
    file: str
    pattern: str
    replacement: str
    check: str
    report: str

    def assert_caught(self, folder: Path) -> None:
        failure = self.subject.first_failure(self.subject.edited(self.file, self.pattern, self.replacement), folder)
        assert failure is not None, "opgen test passes"
        assert failure.check == self.check, str(failure)
        assert re.search(self.report, f"{failure.case}: {failure.detail}"), str(failure)


def each_fault(*faults: Fault) -> pytest.MarkDecorator:
    return pytest.mark.parametrize("fault", faults, ids=[fault.name for fault in faults])
