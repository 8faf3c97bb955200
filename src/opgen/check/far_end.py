"""Runs the end of a huge tensor on sparse memory, where an offset that is kept in 32 bits shows."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from math import prod

from opgen.check.cases import Case, folds, has_too_many_positions, input_infos, make_inputs
from opgen.check.compare import first_mismatch
from opgen.check.host import run_trials
from opgen.check.probe import Probe
from opgen.check.report import Finding, Status
from opgen.emit import samples
from opgen.kernel.sweep import Sweep
from opgen.language.axes import listed
from opgen.language.graph import reachable
from opgen.oracle.arithmetic import Array
from opgen.sim import Platform, Tiling
from opgen.space.shapes import CallShapes
from opgen.spec.model import ShapeRule

# With this many cores, the last one's share is quick to run, and all of it lies past 2^32.
_SIZE, _CORES = 2**32 + 2**20, 50000
_FEW_CORES = 16
_ROW = 64

LayOut = Callable[[Probe, int, Platform | None], Case]
"""Gives a call of that many elements, in rows."""


def check_far_end(probe: Probe) -> Iterator[Finding]:
    if not probe.has_shape:
        return
    names = _outputs_of_last_row(probe)
    reason = "no output's last row follows from the inputs' last row alone"

    def wrong_only_when_huge(lay_out: LayOut) -> str | None:
        """A tensor that 32 bits can count shows which outputs one core cannot finish, as after a hand edit."""
        nonlocal reason
        for name in [name for name in names if _is_left_to_few_cores(probe, lay_out, name)]:
            reason = "beside a reduction, a core's share of so large a tensor is too long to simulate"
            names.remove(name)
        problems = _wrong_ends(probe, lay_out, names, _SIZE, _CORES)
        for name in _wrong_ends(probe, lay_out, list(problems), _SIZE >> 12, _CORES >> 12):
            reason = "no core computes the last row on its own"
            names.remove(name)
        return next((problems[name] for name in names if name in problems), None)

    label = f"the last core of {_SIZE} elements"
    trials = [(label, partial(wrong_only_when_huge, _in_rows))]
    for name in _repeatable_inputs(probe)[-1:]:
        trials.append((f"{label}, with one row of {name}", partial(wrong_only_when_huge, partial(_with_one_row, name))))
    findings = list(run_trials(probe, "offsets", trials))
    for finding in findings:
        yield finding if names else replace(finding, status=Status.NOT_RUN, detail=f"it does not apply: {reason}")


def _outputs_of_last_row(probe: Probe) -> list[str]:
    """The outputs that end in the results of the last row, for which nothing is reduced or counted across rows."""
    operator, case = probe.operator, _in_rows(probe, 3 * _ROW)
    call = CallShapes.of(operator, case.shapes, case.attrs)
    if has_too_many_positions(operator, _in_rows(probe, _SIZE)):
        return []
    if samples.used_axes(operator) and (call.common[0], prod(call.common[1:])) != (3, _ROW):
        return []
    across = {node for node in operator.spreads.over if 0 in call.indices(operator.spreads.over[node].axes.within_runs)}
    # Other cores take the short blocks.
    if any(cut.axis == 0 or cut.runs * cut.length > cut.size for cut in call.cuts.values()):
        return []
    if operator.split is not None and call.indices(listed(operator.split)) == (0,):
        return []
    # A value that an earlier sweep has saved may come from another core.
    waiting = _outputs_beside_saved_values(probe)
    return [
        name
        for name, root in operator.graph.outputs.items()
        if call.kept(name)[0] > 1
        and set(reachable([root])).isdisjoint(operator.spreads.over if name in waiting else across)
    ]


def _outputs_beside_saved_values(probe: Probe) -> set[str]:
    found: set[str] = set()
    for sweep in probe.kernel.sweeps:
        if any(stream.in_workspace for array in sweep.arrays if array.is_input for stream in array.streams.values()):
            found |= _written(sweep)
    return found


def _written(sweep: Sweep) -> set[str]:
    return {stream.name for array in sweep.arrays if not array.is_input for stream in array.streams.values()}


def _in_rows(probe: Probe, size: int, platform: Platform | None = None) -> Case:
    if samples.used_axes(probe.operator):
        return probe.along_axis("", size // _ROW, _ROW, 1, platform=platform)
    return probe.flat("", size // _ROW * _ROW, platform=platform)


def _repeatable_inputs(probe: Probe) -> list[str]:
    """Those that may broadcast along the rows, because an earlier input has them."""
    operator = probe.operator
    if folds(operator) or samples.used_axes(operator):
        return []
    full = [port for port in operator.spec.inputs if port.shape in (ShapeRule.SAME, ShapeRule.BROADCAST)]
    return [port.name for port in full[1:] if port.shape is ShapeRule.BROADCAST]


def _with_one_row(name: str, probe: Probe, size: int, platform: Platform | None) -> Case:
    case = probe.shaped("", (size // _ROW, _ROW), platform=platform)
    return case.with_inputs(probe.operator, {**case.shapes, name: (_ROW,)})


def _last_cores(probe: Probe, case: Case, names: Sequence[str]) -> list[int]:
    """The core that has the end of each sweep for these outputs. In another sweep, one core may have all the rows."""
    tiling = probe.tile(case)
    read = probe.read(tiling)
    sweeps = [sweep for sweep in probe.kernel.sweeps if sweep.member in read.schedules] if read else []
    cores = {read.working_cores(sweep) - 1 for sweep in sweeps if read and not _written(sweep).isdisjoint(names)}
    return sorted(core for core in cores if 0 <= core < tiling.cores) or [-1]


def _is_left_to_few_cores(probe: Probe, lay_out: LayOut, name: str) -> bool:
    """UB cannot hold a partial result from each of so many cores, so tiling may give a long row to one."""
    if not probe.operator.reduced_axes:
        return False
    case = lay_out(probe, _SIZE, Platform(_CORES, probe.soc.ub_bytes))
    return any(0 <= core < _FEW_CORES for core in _last_cores(probe, case, [name]))


def _wrong_ends(probe: Probe, lay_out: LayOut, names: Sequence[str], size: int, cores: int) -> dict[str, str]:
    """What is wrong with each of these outputs that no sweep's last core gets right."""
    if not names:
        return {}
    operator, signature = probe.operator, probe.signature
    case = lay_out(probe, size, Platform(cores, probe.soc.ub_bytes))
    last_row = lay_out(probe, _ROW, None)
    ends = make_inputs(operator, signature, last_row)
    shapes = CallShapes.of(operator, last_row.shapes, last_row.attrs).outputs

    def fill(name: str, tensor: Array, _: Tiling) -> None:
        tensor[-ends[name].size :] = ends[name].reshape(-1)

    problems = dict.fromkeys(names, "")
    for core in _last_cores(probe, case, names):
        inputs = input_infos(operator.spec, signature, case.shapes)
        run = probe.simulated.run_core(inputs, case.attrs, core, fill, case.platform)
        for name in list(problems):
            end = run.outputs[name].reshape(-1)[-prod(shapes[name]) :].reshape(shapes[name])
            if problem := first_mismatch(operator, signature, ends, case.attrs, {name: end}):
                problems[name] = f"among the last {_ROW} elements, {problem}"
            else:
                del problems[name]
    return problems
