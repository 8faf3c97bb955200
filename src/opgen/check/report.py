"""What `opgen test` found."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum

from opgen.chips import Soc


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" + ("" if count == 1 else "s")


class Status(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    NOT_RUN = "not run"


@dataclass(frozen=True)
class Finding:
    """The outcome of one check, such as "kernel" or "aclnn". `dtype` labels the call's dtypes, if it has any."""

    check: str
    status: Status
    detail: str = ""
    soc: Soc | None = None
    dtype: str = ""
    case: str = ""

    @property
    def failed(self) -> bool:
        return self.status is Status.FAILED

    @property
    def subject(self) -> str:
        """What was checked: `kernel ascend950 float16, one tile + 1`."""
        words = " ".join(str(word) for word in (self.check, self.soc, self.dtype) if word)
        return f"{words}, {self.case}" if self.case else words

    def __str__(self) -> str:
        return f"{self.subject}: {self.status}" + (f": {self.detail}" if self.detail else "")


@dataclass
class Report:
    """Every finding for one operator, in the order in which the checks ran."""

    name: str
    findings: list[Finding] = field(default_factory=list)

    @property
    def failures(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.failed]

    @property
    def passed(self) -> bool:
        return not self.failures

    @property
    def summary(self) -> str:
        """`relu6: 14 passed, 1 not run`"""
        counts = Counter(finding.status for finding in self.findings)
        return f"{self.name}: " + ", ".join(f"{counts[status]} {status}" for status in Status if counts[status])

    def __str__(self) -> str:
        return "\n".join([*map(str, self.findings), self.summary])
