"""Runs an operator's aclnn API, its example and the API's unit test on the simulated runtime."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from opgen.check.aclnn_calls import Trial, first_problem, plan_trials
from opgen.check.aclnn_lists import ListTrial, plan_list_trials
from opgen.check.precision import Precision
from opgen.check.report import Finding, Status, counted
from opgen.check.unit_tests import report_tests
from opgen.chips import Soc
from opgen.dtypes import DType
from opgen.emit import aclnn as emitted
from opgen.emit.aclnn.interface import Interface, describe_interface
from opgen.emit.context import Context, Style
from opgen.emit.layout import Layout, Paths
from opgen.errors import CheckError
from opgen.kernel import build_kernel
from opgen.sim import SimulatedOperator, SimulatorFault, open_operator
from opgen.sim.aclnn import SimulatedApi
from opgen.sim.staging import cached_folder
from opgen.sim.unit_tests import Results, run_tests
from opgen.space.operator import Operator
from opgen.spec.model import AclnnMode

_MOST_FAILURES = 5


def check_aclnn(
    operator: Operator, directory: Path, soc: Soc, dtypes: Collection[DType] = (), includes: Sequence[Path] = ()
) -> Iterator[Finding]:
    """Tests the files as they are on disk. No `dtypes` means all of the operator's."""
    spec = operator.spec
    if spec.aclnn.mode is AclnnMode.NONE:
        return
    api = describe_interface(operator)
    with open_operator(directory, soc, includes) as simulated:
        is_auto = spec.aclnn.mode is AclnnMode.AUTO
        sources = api_sources(operator, directory)
        if sources is None:
            yield Finding("aclnn", Status.FAILED, "the API's sources, or the rules that they use, are missing", soc)
            return
        runtime = SimulatedApi(simulated, sources)
        try:
            if is_auto:
                yield Finding(
                    "aclnn", Status.NOT_RUN, "the CANN build makes this API; the example gets a stand-in", soc
                )
            elif spec.has_lists:
                yield from _check_list_calls(runtime, plan_list_trials(operator, api, dtypes), soc)
            else:
                trials = plan_trials(api, dtypes, build_kernel(operator).allows_aliasing, soc.family)
                yield from _check_calls(operator, api, simulated, runtime, trials)
        except CheckError as error:
            yield Finding("aclnn", Status.FAILED, str(error), soc)
            return
        yield _check_example(runtime, directory / emitted.example_path(spec.name), soc)
        if not is_auto and not spec.has_lists:
            yield from _check_unit_test(Precision(operator, simulated, runtime), directory, soc)


def api_sources(operator: Operator | None, directory: Path) -> Path | None:
    """The folder with the API's sources, if it has one."""
    if operator and operator.spec.aclnn.mode is AclnnMode.AUTO:
        return _stand_in(operator, describe_interface(operator), directory)
    folders = (directory / Paths(directory.name, layout).api_directory for layout in Layout)
    return next((folder for folder in folders if any(folder.glob("*.cpp"))), None)


def _stand_in(operator: Operator, api: Interface, directory: Path) -> Path | None:
    """opgen's own API under the signature that CANN gives a generated one."""
    context = Context(operator, Style())
    rules = directory / context.paths.rules
    if not rules.is_file():
        return None
    files = {path: text.encode() for path, text in emitted.api_files(context, api).items()}
    return cached_folder(files | {context.paths.rules: rules.read_bytes()}) / context.paths.api_directory


def _check_calls(
    operator: Operator, api: Interface, simulated: SimulatedOperator, runtime: SimulatedApi, trials: list[Trial]
) -> Iterator[Finding]:
    soc = simulated.soc
    try:
        outcomes = runtime.run([trial.call for trial in trials])
    except SimulatorFault as fault:
        yield Finding("aclnn", Status.FAILED, str(fault), soc, case=_first_to_fault(runtime, trials))
        return
    failures = [
        Finding("aclnn", Status.FAILED, problem, soc, case=trial.label)
        for trial, outcome in zip(trials, outcomes, strict=True)
        if (problem := first_problem(operator, api, simulated, trial, outcome))
    ]
    yield from failures[:_MOST_FAILURES] or [Finding("aclnn", Status.PASSED, counted(len(trials), "call"), soc)]


def _check_list_calls(runtime: SimulatedApi, trials: list[ListTrial], soc: Soc) -> list[Finding]:
    try:
        outcomes = runtime.run([trial.call for trial in trials])
    except SimulatorFault as fault:
        return [Finding("aclnn", Status.FAILED, str(fault), soc, case=_first_to_fault(runtime, trials))]
    problems = ((trial.label, trial.first_problem(outcome)) for trial, outcome in zip(trials, outcomes, strict=True))
    failures = [Finding("aclnn", Status.FAILED, problem, soc, case=label) for label, problem in problems if problem]
    return failures[:_MOST_FAILURES] or [Finding("aclnn", Status.PASSED, counted(len(trials), "call"), soc)]


def _first_to_fault(runtime: SimulatedApi, trials: Sequence[Trial | ListTrial]) -> str:
    """A fault ends the process that makes all the calls, so finding its call takes a bisection."""
    while len(trials) > 1:
        half = len(trials) // 2
        try:
            runtime.run([trial.call for trial in trials[:half]])
            trials = trials[half:]
        except SimulatorFault:
            trials = trials[:half]
    return trials[0].label


def _check_example(runtime: SimulatedApi, source: Path, soc: Soc) -> Finding:
    if not source.is_file():
        return Finding("example", Status.NOT_RUN, f"there is no {source.name}", soc)
    try:
        result = runtime.build_example(source).run()
    except CheckError as error:
        return Finding("example", Status.FAILED, str(error), soc)
    if result.returncode == 0:
        return Finding("example", Status.PASSED, "", soc)
    lines = [line for line in result.stdout.splitlines() if "expected" in line or "failed" in line]
    reasons = "; ".join([*result.stderr.splitlines()[-2:], *lines[:2]])
    return Finding("example", Status.FAILED, f"{source.name} exited with {result.returncode}: {reasons}", soc)


def _check_unit_test(precision: Precision, directory: Path, soc: Soc) -> list[Finding]:
    sources = sorted((directory / emitted.UNIT_TEST_DIRECTORY).glob("test_aclnn_*.cpp"))

    def run() -> Results:
        return precision.applied_to(run_tests(precision.runtime.build_unit_tests(sources), directory))

    return report_tests("aclnn unit test", soc, sources, run)
