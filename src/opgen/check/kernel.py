"""Runs cases on the simulator and compares their outputs with the formula."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from opgen.check.cases import Case, Fill, make_inputs, period, port_dtypes
from opgen.check.compare import first_mismatch, worst_error
from opgen.check.probe import Probe, Route
from opgen.check.report import Figures, Finding, Status, counted
from opgen.sim import Refused, Run, SimulatorFault, Tiling

# One fault usually fails most cases, and the first few say all that there is to say.
MOST_FAILURES = 3


@dataclass(frozen=True)
class Outcome:
    """What went wrong, if anything; the tiling, if the kernel ran; and the worst error, if it was measured."""

    problem: str | None
    tiling: Tiling | None = None
    error: float | None = None


def run_case(probe: Probe, case: Case) -> Outcome:
    operator, signature = probe.operator, probe.signature
    inputs = make_inputs(operator, signature, case)
    launch = partial(probe.simulated.run, inputs, case.attrs, platform=case.platform, without=case.without)
    try:
        run = launch()
        results = (operator, signature, inputs, case.attrs, run.outputs, period(operator, case))
        problem = first_mismatch(*results)
        if not problem and case.reorders and run.tiling.schedule_mode and run.tiling.cores > 1:
            problem = _other_bits(run, launch(core_order="reversed"))
    except Refused as error:
        roomier = probe.with_more_room(case)
        return run_case(probe, roomier) if roomier else Outcome(f"a valid call is refused: {error}")
    except SimulatorFault as error:
        return Outcome(str(error))
    # Extreme values cancel and overflow, so their errors tell of the formula's condition rather than of the kernel.
    is_measured = not problem and case.fill is Fill.ORDINARY
    return Outcome(problem, run.tiling, worst_error(*results) if is_measured else None)


def _other_bits(run: Run, again: Run) -> str | None:
    changed = [name for name, tensor in run.outputs.items() if tensor.tobytes() != again.outputs[name].tobytes()]
    return f"{changed[0]} has other bits when the cores run in reverse order" if changed else None


def check_kernel(probe: Probe, cases: Iterable[Case]) -> Iterator[Finding]:
    finding = partial(probe.finding, "kernel")
    keys: set[int] = set()
    routes: set[Route] = set()
    errors: list[float] = []
    count = failures = 0
    try:
        for case in cases:
            count += 1
            outcome = run_case(probe, case)
            if outcome.tiling:
                keys.add(outcome.tiling.key)
                routes |= probe.routes(outcome.tiling)
            if outcome.error is not None:
                errors.append(outcome.error)
            if outcome.problem:
                failures += 1
                yield finding(Status.FAILED, outcome.problem, str(case))
            if failures == MOST_FAILURES:
                return
    except (Refused, SimulatorFault) as error:
        yield finding(Status.FAILED, f"the tiling fails on a valid call: {error}")
        return
    if not failures:
        declared = probe.simulated.tiling_keys(port_dtypes(probe.operator.spec, probe.signature))
        figures = Figures(count, max(errors, default=None), len(keys), max(len(declared), len(keys)))
        detail = f"{counted(count, 'case')}, {len(keys)} of {counted(figures.keys, 'tiling key')}"
        yield replace(finding(Status.PASSED, detail + _reach(probe, routes)), figures=figures)


def _reach(probe: Probe, routes: set[Route]) -> str:
    """Not every operator has calls for each schedule: a total, for one, has no columns."""
    sweeps = probe.kernel.sweeps
    if not routes or not (probe.kernel.reducing_sweeps or sweeps[1:]):
        return ""  # Of an elementwise kernel, the keys have said it all.
    reached = len({(route.sweep, route.schedule) for route in routes})
    offered = counted(sum(len(sweep.schedules) for sweep in sweeps), "schedule")
    shared = len({(route.sweep, route.schedule) for route in routes if route.is_shared})
    return f", {reached} of {offered} in {counted(len(sweeps), 'sweep')}, {shared} also with rows that cores share"
