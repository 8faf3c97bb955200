"""Runs cases on the simulator and compares their outputs with the formula."""

from collections.abc import Iterable, Iterator

from opgen.check.cases import Case, make_inputs, period, port_dtypes, signature_label
from opgen.check.compare import first_mismatch
from opgen.check.probe import Probe
from opgen.check.report import Finding, Status, counted
from opgen.sim import Refused, SimulatorFault

# One fault usually fails most cases, and the first few say all that there is to say.
MOST_FAILURES = 3


def run_case(probe: Probe, case: Case) -> tuple[str | None, int | None]:
    """What went wrong, if anything, and the tiling key if the kernel ran."""
    operator, signature = probe.operator, probe.signature
    inputs = make_inputs(operator, signature, case)
    try:
        run = probe.simulated.run(inputs, case.attrs, platform=case.platform)
    except Refused as error:
        return f"a valid call is refused: {error}", None
    except SimulatorFault as error:
        return str(error), None
    return first_mismatch(operator, signature, inputs, case.attrs, run.outputs, period(operator, case)), run.tiling.key


def check_kernel(probe: Probe, cases: Iterable[Case]) -> Iterator[Finding]:
    def finding(status: Status, detail: str, case: str = "") -> Finding:
        return Finding("kernel", status, detail, probe.soc, signature_label(probe.signature), case)

    keys = set()
    count = failures = 0
    try:
        for case in cases:
            count += 1
            problem, key = run_case(probe, case)
            keys.add(key)
            if problem:
                failures += 1
                yield finding(Status.FAILED, problem, str(case))
            if failures == MOST_FAILURES:
                return
    except (Refused, SimulatorFault) as error:
        yield finding(Status.FAILED, f"the tiling fails on a valid call: {error}")
        return
    if not failures:
        declared = probe.simulated.tiling_keys(port_dtypes(probe.operator.spec, probe.signature))
        all_keys = counted(max(len(declared), len(keys)), "tiling key")
        yield finding(Status.PASSED, f"{counted(count, 'case')}, {len(keys)} of {all_keys}")
