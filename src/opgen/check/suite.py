"""Everything that `opgen test` does to one operator directory."""

from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

import numpy as np

from opgen.check.aclnn import check_aclnn
from opgen.check.cases import port_dtypes
from opgen.check.concurrency import drain_together
from opgen.check.definition import check_definition
from opgen.check.exhaustive import check_exhaustively
from opgen.check.far_end import check_far_end
from opgen.check.host import check_host
from opgen.check.kernel import check_kernel
from opgen.check.lists import check_lists
from opgen.check.own_calls import OwnCalls, check_own_calls
from opgen.check.probe import Probe
from opgen.check.report import Finding, Report, Status, timed
from opgen.check.selection import full_cases, short_cases
from opgen.check.toolkit import NotCompiled, Toolkit, compile_with_toolkit, toolkit_from_environment
from opgen.check.unit_tests import check_unit_tests
from opgen.check.unspecified import check_without_spec
from opgen.chips import Soc
from opgen.dtypes import DType
from opgen.errors import CheckError, InputError, Problem
from opgen.lint import check_directory, slow_loops
from opgen.lint.declarations import read_definition
from opgen.lint.source import Directory
from opgen.sim import Refused, SimulatedOperator, open_operator
from opgen.space.operator import Operator
from opgen.spec.model import Signature

Progress = Callable[[str], None]


def test_directory(
    directory: Path,
    operator: Operator | None,
    socs: Sequence[Soc] = (),
    dtypes: Sequence[DType] = (),
    *,
    cann: Path | None = None,
    includes: Sequence[Path] = (),
    exhaustive: bool = False,
    progress: Progress | None = None,
    own_calls: OwnCalls | None = None,
) -> Report:
    """Tests the files as they are on disk. Without `socs` or `dtypes`, all of the operator's are tested."""
    # The exhaustive check sets mpmath's precision, which all threads share.
    suite = Suite(directory, operator, socs, dtypes, cann, includes, exhaustive, progress or _quiet, not exhaustive)
    suite = replace(suite, own_calls=own_calls)
    # The cases overflow and divide by zero on purpose.
    with np.errstate(all="ignore"):
        return Report(operator.spec.name if operator else directory.resolve().name, list(timed(suite.run())))


# Keeps pytest from collecting the function in modules that import it.
test_directory.__test__ = False  # type: ignore[attr-defined]


def _quiet(_: str) -> None:
    pass


def defined_socs(directory: Path) -> tuple[Soc, ...]:
    """The chips that the definition's text names; all of them if it names none."""
    definition = read_definition(Directory(directory))
    return tuple(soc for soc in Soc if not definition or not definition.chips or soc.label in definition.chips)


def _from_problems(check: str, problems: Sequence[Problem]) -> list[Finding]:
    findings = [
        Finding(check, Status.NOT_RUN if isinstance(problem, NotCompiled) else Status.FAILED, str(problem))
        for problem in problems
    ]
    return findings or [Finding(check, Status.PASSED)]


@dataclass(frozen=True)
class Suite:
    """The checks of one directory, with the options of `test_directory`."""

    directory: Path
    operator: Operator | None
    socs: Sequence[Soc] = ()
    dtypes: Sequence[DType] = ()
    cann: Path | None = None
    includes: Sequence[Path] = ()
    exhaustive: bool = False
    progress: Progress = _quiet
    chips_at_once: bool = False
    own_calls: OwnCalls | None = None

    def run(self) -> Generator[Finding, None, None]:
        """Without `chips_at_once`, each check runs when its findings are asked for, so a caller may stop early."""
        defined = defined_socs(self.directory)
        if not self.operator and not defined:
            raise InputError(f"{self.directory} is defined for none of the chips {', '.join(map(str, Soc))}")
        socs = self.socs or (self.operator.spec.socs if self.operator else defined)
        cann = self.cann or toolkit_from_environment()
        toolkit = Toolkit(cann, self.directory, self.includes) if cann else None

        if self.operator and self.own_calls:
            own = list(self._check_own_calls(self.operator, self.own_calls, [soc for soc in socs if soc in defined]))
            yield from own
            if any(finding.failed for finding in own):
                yield Finding("other checks", Status.NOT_RUN, "they follow once your calls pass")
                return
        spec = self.operator.spec if self.operator else None
        yield from _from_problems("files", check_directory(self.directory, spec))
        yield from (
            Finding("speed", Status.PASSED, str(advice), is_notable=True) for advice in slow_loops(self.directory)
        )
        yield from self._simulate(self.operator, socs, defined) if self.operator else self._simulate_without_spec(socs)
        if toolkit:
            problems = compile_with_toolkit(self.directory, toolkit, socs, self.dtypes, self.progress)
            yield from _from_problems("toolkit", problems)
        else:
            reason = "there is no CANN toolkit; name one with --cann or ASCEND_HOME_PATH"
            yield Finding("toolkit", Status.NOT_RUN, reason)

    def _signatures(self, operator: Operator, soc: Soc) -> list[Signature]:
        return [each for each in operator.spec.signatures_on(soc.family) if not self.dtypes or each.main in self.dtypes]

    def _check_own_calls(self, operator: Operator, own: OwnCalls, socs: Sequence[Soc]) -> Iterator[Finding]:
        """One chip after the other, since the user's function need not be safe in threads."""
        for soc in (soc for soc in socs if soc is next(other for other in socs if other.family is soc.family)):
            try:
                with open_operator(self.directory, soc, self.includes, self.progress) as simulated:
                    if (declared := check_definition(operator.spec, simulated.definition, soc))[0].failed:
                        yield from declared
                        continue
                    signatures = own.among(self._signatures(operator, soc), simulated.definition)
                    simulated.prepare(port_dtypes(operator.spec, signature) for signature in signatures)
                    for signature in signatures:
                        probe = Probe(operator, simulated, soc, signature)
                        self.progress(f"{soc} {probe.label}: your calls")
                        yield check_own_calls(probe, own)
            except (CheckError, Refused) as error:
                yield Finding("build", Status.FAILED, str(error), soc)

    def _simulate(self, operator: Operator, socs: Sequence[Soc], defined: Sequence[Soc]) -> Iterator[Finding]:
        def on_chip(soc: Soc) -> Iterator[Finding]:
            if soc not in defined:
                yield Finding("definition", Status.FAILED, "the spec has this chip, and the definition does not", soc)
                return
            # Chips of one family share a kernel, so only the first of them gets every case.
            is_first = soc is next(other for other in socs if other.family is soc.family)
            try:
                yield from self._check_chip(operator, soc, is_first)
            except (CheckError, Refused) as error:
                yield Finding("build", Status.FAILED, str(error), soc)

        chips = (timed(on_chip(soc)) for soc in socs)
        return chain.from_iterable(drain_together(chips) if self.chips_at_once else chips)

    def _check_chip(self, operator: Operator, soc: Soc, is_first: bool) -> Iterator[Finding]:
        with open_operator(self.directory, soc, self.includes, self.progress) as simulated:
            declared = check_definition(operator.spec, simulated.definition, soc)
            yield from declared
            if declared[0].failed:
                return  # calls made from the spec would not fit it
            yield from self._check_signatures(operator, simulated, soc, is_first)
        if is_first:
            self.progress(f"{soc}: the aclnn API")
            yield from check_aclnn(operator, self.directory, soc, self.dtypes, self.includes)
            self.progress(f"{soc}: the generated unit tests")
            yield from check_unit_tests(operator, self.directory, soc, self.includes)

    def _check_signatures(
        self, operator: Operator, simulated: SimulatedOperator, soc: Soc, is_first: bool
    ) -> Iterator[Finding]:
        signatures = self._signatures(operator, soc)
        simulated.prepare(port_dtypes(operator.spec, signature) for signature in signatures)
        covered: set[tuple[int, DType]] = set()
        for signature in signatures:
            probe = Probe(operator, simulated, soc, signature)
            self.progress(f"{soc} {probe.label}")
            # Of the many combinations that per-port dtypes give, those that bring a port no new dtype get few cases.
            ports = set(enumerate((signature.main, *signature.inputs, *dict(signature.attrs).values())))
            in_full = is_first and not ports <= covered
            covered |= ports
            if in_full or signature is signatures[0]:
                yield from check_host(probe)
            values = list(check_kernel(probe, full_cases(probe) if in_full else short_cases(probe)))
            yield from values
            if operator.spec.has_lists and (in_full or signature is signatures[0]):
                yield from check_lists(probe)
            if in_full and not any(finding.failed for finding in values):
                yield from check_far_end(probe)
            if self.exhaustive and is_first:
                yield from check_exhaustively(probe)

    def _simulate_without_spec(self, socs: Sequence[Soc]) -> Iterator[Finding]:
        yield Finding("values", Status.NOT_RUN, "the directory has no spec, so there is no formula to compare with")
        for soc in socs:
            self.progress(str(soc))
            try:
                with open_operator(self.directory, soc, self.includes, self.progress) as simulated:
                    yield from check_without_spec(simulated, soc, self.dtypes)
            except CheckError as error:
                yield Finding("build", Status.FAILED, str(error), soc)
