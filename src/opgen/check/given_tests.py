"""Runs unit tests that were written for another implementation of an operator, such as ops-nn's own, case by case."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from opgen.check.aclnn import api_sources
from opgen.check.precision import Precision
from opgen.check.report import Finding, Report, Status, timed
from opgen.check.suite import defined_socs
from opgen.chips import Soc
from opgen.errors import CheckError, InputError
from opgen.sim import CompileError, Program, SimulatedOperator, open_operator
from opgen.sim.aclnn import SimulatedApi
from opgen.sim.staging import stage, unstaged
from opgen.sim.unit_tests import GoogleTestMissing, build_host_tests, list_tests, run_tests
from opgen.space.operator import Operator

_OTHER_KIND = "it tests neither the aclnn API nor inference; tiling, kernels and passes differ between implementations"
_MISSING_HEADER = re.compile(r"the header '(?:[^']*/)?(aclnn_\w+\.h|\w+_proto\.h)' is neither")
_MISSING_FUNCTION = re.compile(r"(?:undeclared identifier |: )'(aclnn\w+)GetWorkspaceSize'")
_INFERENCE_HELPER = re.compile(rb"\bInfer(Shape|DataType)(ContextFaker|Test)\b|InfershapeContextPara")
_FAILURE = re.compile(r"^(?:\S*/)?([^/\n]+): Failure\n", re.MULTILINE)
_UNEQUAL = re.compile(r"Expected equality of these values:\n" + r"  (.*)\n(?:    Which is: (.*)\n)?" * 2)
_THROWN = re.compile(r'C\+\+ exception with description "(.*)" thrown in the test body\.')
_LOGGED = re.compile(r"^@logged (.*)\n", re.MULTILINE)
_STATUSES = {"161001": "ACLNN_ERR_PARAM_NULLPTR", "161002": "ACLNN_ERR_PARAM_INVALID", "4294967295": "GRAPH_FAILED"}


def find_given_tests(places: Sequence[Path]) -> list[Path]:
    """A file stands for itself, and a folder for each `test_*.cpp` below it that uses GoogleTest."""
    sources: list[Path] = []
    for place in places:
        if not place.exists():
            raise InputError(f"there is no file or folder {place}", fix="correct the path after --unit-tests")
        found = sorted(place.rglob("test_*.cpp")) if place.is_dir() else [place]
        found = [each for each in found if each.is_file() and re.search(rb"\bTEST(_[FP])?\s*\(", each.read_bytes())]
        if not any(_tests_api(each) or _tests_inference(each) for each in found):
            fix = "name a folder with files that use OP_API_UT or are called test_*_infershape.cpp"
            raise InputError(f"{place} has no unit test of an aclnn API or of inference", fix=fix)
        sources += found
    return list(dict.fromkeys(source.resolve() for source in sources))


def run_given_tests(
    directory: Path,
    operator: Operator | None,
    sources: Sequence[Path],
    socs: Sequence[Soc] = (),
    includes: Sequence[Path] = (),
    progress: Callable[[str], None] | None = None,
) -> Report:
    """One finding for each case on each chip, or for a file that does not run. Without `socs`, one chip a family."""
    report = Report(operator.spec.name if operator else directory.resolve().name)
    offered = operator.spec.socs if operator else defined_socs(directory)
    runnable = [each for each in sources if _tests_api(each) or _tests_inference(each)]
    for soc in socs or sorted({soc.family: soc for soc in reversed(offered)}.values(), key=offered.index):
        try:
            with open_operator(directory, soc, includes, progress) as simulated, np.errstate(all="ignore"):
                for source in runnable:
                    report.findings += timed(_run_file(operator, simulated, source, _label(source, sources)))
        except CheckError as error:
            report.findings.append(Finding("build", Status.FAILED, str(error), soc))
        except GoogleTestMissing as missing:
            raise InputError(str(missing)) from missing
    report.findings = [replace(one, detail=one.detail.replace(f"{directory}/", "")) for one in report.findings]
    others = (_label(each, sources) for each in sources if each not in runnable)
    report.findings += (Finding(label, Status.NOT_RUN, _OTHER_KIND) for label in others)
    return report


def _label(source: Path, sources: Sequence[Path]) -> str:
    """The file's name, with as many folders as tell it from others of that name."""
    namesakes = [each.parent for each in sources if each.name == source.name]
    return str(source.relative_to(os.path.commonpath(namesakes)))


def _tests_api(source: Path) -> bool:
    return source.name.startswith("test_aclnn_") or b"OP_API_UT" in source.read_bytes()


def _tests_inference(source: Path) -> bool:
    return "infershape" in source.name.lower() or bool(_INFERENCE_HELPER.search(source.read_bytes()))


def _run_file(operator: Operator | None, simulated: SimulatedOperator, source: Path, label: str) -> Iterator[Finding]:
    """Each case has a process to itself, so that a fault ends no other."""
    try:
        program, precision = _build(operator, simulated, source)
        names = list_tests(program)
    except CheckError as error:
        yield Finding(label, Status.FAILED, _build_failure(error), simulated.soc)
        return
    if not names:
        yield Finding(label, Status.NOT_RUN, "it has no test case", simulated.soc)
    for name in names:
        status, detail = _run_case(program, precision, simulated.directory, name)
        yield Finding(label, status, unstaged(detail), simulated.soc, case=name)


def _build(operator: Operator | None, simulated: SimulatedOperator, source: Path) -> tuple[Program, Precision | None]:
    directory = simulated.directory
    if not _tests_api(source):
        return build_host_tests(simulated, [stage(source, directory.glob("op_graph/*.h"))]), None
    folder = api_sources(operator, directory)
    if folder is None:
        raise CheckError("the operator has no aclnn API")
    runtime = SimulatedApi(simulated, folder)
    staged = stage(source, folder.glob("aclnn_*.h"))
    return runtime.build_unit_tests([staged]), Precision(operator, simulated, runtime)


def _build_failure(error: CheckError) -> str:
    if isinstance(error, CompileError) and (missing := _MISSING_HEADER.search(str(error))):
        return f"it includes {missing[1]}, which the operator does not have"
    if isinstance(error, CompileError) and (missing := _MISSING_FUNCTION.search(str(error))):
        return f"it calls {missing[1]}, which the operator does not have"
    return unstaged(str(error))


def _run_case(program: Program, precision: Precision | None, directory: Path, name: str) -> tuple[Status, str]:
    if re.search(r"(^|[./])DISABLED_", name):
        return Status.NOT_RUN, "it is disabled"
    try:
        results = run_tests(program, directory, only=name)
    except CheckError as error:
        return Status.FAILED, str(error)
    if name in results.failures:
        return Status.FAILED, _first_failure(results.printed[name])
    if name in results.skipped:
        return Status.NOT_RUN, "it skips itself"
    return precision.judge(results.printed[name]) if precision else (Status.PASSED, "")


def _first_failure(printed: str) -> str:
    """`test_x.cpp:40: aclRet is 161002 (ACLNN_ERR_PARAM_INVALID), expected 0; logged: ...`"""
    before, *failures = _FAILURE.split(re.sub(r"(?m)^@precision .*\n", "", printed))
    if not failures:
        return " ".join(before.split())
    place, message = failures[:2]
    # An API's log comes just before the failure, and inference's when its context goes.
    logged = _LOGGED.findall(before)[-1:] or _LOGGED.findall("".join(failures))[:1]
    if unequal := _UNEQUAL.match(message):
        actual, expected = (_named(unequal[index + 1] or unequal[index]) for index in (1, 3))
        message = f"{unequal[1]} is {actual}, expected {expected}" if unequal[2] else f"{actual} is not {expected}"
    message = _THROWN.sub(r"\1", message)
    parts = [" ".join(_LOGGED.sub("", message).split()), *(f"logged: {text}" for text in logged if text)]
    parts += [f"{len(failures) // 2} assertions failed"] if failures[2:] else []
    return ("" if place == "unknown file" else f"{place}: ") + "; ".join(parts)


def _named(value: str) -> str:
    return f"{value} ({_STATUSES[value]})" if value in _STATUSES else value
