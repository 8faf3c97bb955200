"""`opgen test`"""

import os
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from opgen.api.arguments import PathLike, Progress, as_dtype, as_folder, as_list, as_soc
from opgen.api.bindings import with_backward_specs
from opgen.api.junit import report_file, write_junit
from opgen.api.python_sources import load_function, own_calls
from opgen.api.settings import find_project
from opgen.api.targets import Target, directory_target, edited_copy, find_targets, rendered_target
from opgen.api.workloads import ShapeLike
from opgen.check.report import Finding, Report, Status
from opgen.chips import Soc
from opgen.dtypes import DType
from opgen.errors import InputError

_Choice = TypeVar("_Choice", Soc, DType)


def test(
    targets: PathLike | Iterable[PathLike] = (),
    *,
    socs: Soc | str | Iterable[Soc | str] = (),
    dtypes: DType | str | Iterable[DType | str] = (),
    cann: PathLike | None = None,
    includes: PathLike | Iterable[PathLike] = (),
    exhaustive: bool = False,
    unit_tests: PathLike | Iterable[PathLike] = (),
    shape: ShapeLike | None = None,
    input_shapes: Mapping[str, ShapeLike] | None = None,
    attrs: Mapping[str, object] | None = None,
    reference: str | None = None,
    junit: PathLike | None = None,
    folder: PathLike = ".",
    progress: Progress | None = None,
    on_report: Callable[[Report], None] | None = None,
) -> list[Report]:
    """Tests each target on the simulator. With `socs` or `dtypes`, an operator that has none of them is left out.

    A spec's report also covers the project's copy of the operator, if that has hand edits or kept files.
    A spec with a PyTorch binding is followed by its backward operator.
    `unit_tests` names folders or files of tests in ops-nn's style, which then run in place of opgen's own checks.
    The call that `shape`, `input_shapes` and `attrs` describe runs first, and is also compared with `reference`, which
    is FILE.py:FUNCTION. `junit` is a file for the reports as JUnit XML.
    """
    project = find_project(Path(folder))
    wanted_socs = [as_soc(soc) for soc in as_list(socs)]
    wanted_dtypes = [as_dtype(dtype) for dtype in as_list(dtypes)]
    toolkit = None if cann is None else as_folder(project.folder / cann, "--cann")
    headers = [as_folder(project.folder / include, "--include") for include in as_list(includes)]
    found = find_targets(as_list(targets), project)
    if not found:
        raise InputError(f"there are no specs in {project.specs}/", fix="start one with `opgen new NAME`")
    has_own_calls = bool(shape is not None or input_shapes or attrs or reference)
    if reference and len(found) > 1:
        raise InputError("--reference is for one operator", fix="name its spec or directory")
    if has_own_calls and any(target.operator is None for target in found):
        message = "--shape, --attr and --reference need a formula, and the directory has no spec"
        raise InputError(message, fix="compare its results from `opgen run` yourself")
    function = load_function(str(reference), project.folder) if reference else None

    # NumPy and the simulator are imported only by the commands that need them.
    from opgen.check.given_tests import find_given_tests, run_given_tests
    from opgen.check.suite import test_directory

    given_tests = find_given_tests([project.folder / place for place in as_list(unit_tests)])
    if given_tests and len(found) > 1:
        raise InputError("--unit-tests is for one operator", fix="name the spec or directory that the tests are for")
    if given_tests and (wanted_dtypes or toolkit or exhaustive or has_own_calls):
        raise InputError("--unit-tests runs only those tests", fix="leave out every option but --soc and --include")

    specs = [target.operator.spec for target in found if target.operator and target.files and not given_tests]
    gradients = [rendered_target(spec, project) for spec in with_backward_specs(specs, project) if spec not in specs]
    selected = _selected([*found, *gradients], wanted_socs, wanted_dtypes)
    junit_file = None if junit is None else report_file(project.folder, junit)

    def tested(target: Target, its_socs: Sequence[Soc], its_dtypes: Sequence[DType]) -> Report:
        own = (
            own_calls(target.operator, function, shape, input_shapes, attrs)
            if has_own_calls and target.operator and target not in gradients
            else None
        )
        with target.on_disk() as directory:
            if given_tests:
                return run_given_tests(directory, target.operator, given_tests, its_socs, headers, progress)
            report = test_directory(
                directory,
                target.operator,
                its_socs,
                its_dtypes,
                cann=toolkit,
                includes=headers,
                exhaustive=exhaustive,
                progress=progress,
                own_calls=own,
            )
        if target.files is not None:  # The scratch folder is gone; what follows it names the file well enough.
            scratch = f"{directory.parent}{os.sep}"
            report.findings = [replace(one, detail=one.detail.replace(scratch, "")) for one in report.findings]
        return report

    def findings_of_copy(directory: Path, edited: Sequence[str]) -> list[Finding]:
        what = f"{directory} has hand edits or kept files ({', '.join(edited)})"
        try:
            (copy,) = _selected([directory_target(directory)], wanted_socs, wanted_dtypes)
        except InputError as error:
            return [Finding("edits", Status.NOT_RUN, f"{what}, and cannot be tested: {error}")]
        own = tested(*copy).findings
        findings = [replace(one, check=f"{directory}: {one.check}", directory=str(directory)) for one in own]
        status = Status.FAILED if any(one.failed for one in findings) else Status.PASSED
        return [*findings, Finding("edits", status, f"{what}, so it was tested too", is_notable=True)]

    reports = []
    for target, its_socs, its_dtypes in selected:
        started = time.perf_counter()
        report = tested(target, its_socs, its_dtypes)
        if copy := edited_copy(target, project):
            report.findings += findings_of_copy(*copy)
        report.seconds = time.perf_counter() - started
        reports.append(report)
        if on_report:
            on_report(report)
    if junit_file:
        write_junit(junit_file, reports)
    return reports


test.__test__ = False  # type: ignore[attr-defined]  # or pytest collects it from every module that imports it


def _selected(
    targets: Sequence[Target], socs: Sequence[Soc], dtypes: Sequence[DType]
) -> list[tuple[Target, Sequence[Soc], Sequence[DType]]]:
    selected: list[tuple[Target, Sequence[Soc], Sequence[DType]]] = []
    refusals: list[InputError] = []
    for target in targets:
        if target.operator is None:
            selected.append((target, socs, dtypes))
            continue
        spec = target.operator.spec
        try:
            selected.append((target, _among(socs, spec.socs, spec.name), _among(dtypes, spec.dtypes, spec.name)))
        except InputError as refusal:
            refusals.append(refusal)
    if not selected:
        raise InputError([problem for refusal in refusals for problem in refusal.problems])
    return selected


def _among(wanted: Sequence[_Choice], offered: Sequence[_Choice], name: str) -> list[_Choice]:
    chosen = [one for one in offered if one in wanted]
    if wanted and not chosen:
        message = f"{name} does not support {' or '.join(map(str, wanted))}"
        raise InputError(message, fix=f"it has {', '.join(map(str, offered))}")
    return chosen
