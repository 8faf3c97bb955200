"""What `opgen test` found."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from opgen.chips import Soc
from opgen.dtypes import DType


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" + ("" if count == 1 else "s")


def ports_label(main: DType, ports: Mapping[str, DType]) -> str:
    """The main dtype, and the ports that have another: `float16 (target: int64; weight, rstd: float32)`."""
    others = [dtype for dtype in dict.fromkeys(ports.values()) if dtype is not main]
    groups = (f"{', '.join(name for name in ports if ports[name] is dtype)}: {dtype}" for dtype in others)
    return f"{main} ({'; '.join(groups)})" if others else str(main)


class Status(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    NOT_RUN = "not run"


@dataclass(frozen=True)
class Figures:
    """Of a kernel that passed. `error` is the worst on ordinary values, and is relative where the result is above 1."""

    cases: int
    error: float | None
    keys_reached: int
    keys: int


@dataclass(frozen=True)
class Finding:
    """The outcome of one check, such as "kernel" or "aclnn".

    `dtype` has the inputs' dtypes, if the check is of one combination, and `label` tells that from every other.
    A pass `is_notable` if its detail is advice, a result that was asked for, or tells of something left unchecked.
    `directory` is set for the project's edited copy of the operator, and `check` then starts with it.
    """

    check: str
    status: Status
    detail: str = ""
    soc: Soc | None = None
    dtype: str = ""
    case: str = ""
    label: str = ""
    figures: Figures | None = None
    is_notable: bool = False
    directory: str = ""
    seconds: float = field(default=0.0, compare=False)

    @property
    def failed(self) -> bool:
        return self.status is Status.FAILED

    @property
    def subject(self) -> str:
        """What was checked: `kernel ascend950 float16, one tile + 1`."""
        words = " ".join(str(word) for word in (self.check, self.soc, self.label or self.dtype) if word)
        return f"{words}, {self.case}" if self.case else words

    def __str__(self) -> str:
        return f"{self.subject}: {self.status}" + (f": {self.detail}" if self.detail else "")


def timed(findings: Iterable[Finding]) -> Iterator[Finding]:
    """Gives each finding that has no time yet the time that passed while it was waited for."""
    started = time.perf_counter()
    for finding in findings:
        yield replace(finding, seconds=finding.seconds or time.perf_counter() - started)
        started = time.perf_counter()


@dataclass
class Report:
    """Every finding for one operator, in the order in which the checks ran.

    Chips are tested side by side, so `seconds` can be less than the sum of the findings' times.
    """

    name: str
    findings: list[Finding] = field(default_factory=list)
    seconds: float = field(default=0.0, compare=False)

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
