"""Runs the end of a huge tensor on sparse memory, where an offset that is kept in 32 bits shows."""

from collections.abc import Iterator
from math import prod

from opgen.check.cases import Case, input_infos, make_inputs
from opgen.check.compare import first_mismatch
from opgen.check.host import run_trials
from opgen.check.probe import Probe
from opgen.check.report import Finding
from opgen.emit import samples
from opgen.oracle.arithmetic import Array
from opgen.sim import Platform, Tiling
from opgen.space import shapes

# With this many cores, the last one's share is quick to run, and all of it lies past 2^32.
_SIZE, _CORES = 2**32 + 2**20, 50000
_ROW = 64


def check_far_end(probe: Probe) -> Iterator[Finding]:
    if probe.has_shape and _has_long_first_axis(probe):
        trial = (f"the last core of {_SIZE} elements", lambda: _wrong_only_when_huge(probe))
        yield from run_trials(probe, "offsets", [trial])


def _wrong_only_when_huge(probe: Probe) -> str | None:
    """A hand-edited tiling need not give the end to the last core. A tensor that 32 bits can count shows that too."""
    problem = _wrong_end(probe, _SIZE, _CORES)
    return None if problem and _wrong_end(probe, _SIZE >> 12, _CORES >> 12) else problem


def _has_long_first_axis(probe: Probe) -> bool:
    """Whether the last rows of a call stand for themselves, at the end of every tensor that has them."""
    case = _in_rows(probe, 3 * _ROW)
    common = shapes.common_shape(probe.operator, case.shapes, case.attrs)
    return not samples.used_axes(probe.operator) or (common[0], prod(common[1:])) == (3, _ROW)


def _in_rows(probe: Probe, size: int, platform: Platform | None = None) -> Case:
    if samples.used_axes(probe.operator):
        return probe.along_axis("", size // _ROW, _ROW, 1, platform=platform)
    return probe.flat("", size // _ROW * _ROW, platform=platform)


def _wrong_end(probe: Probe, size: int, cores: int) -> str | None:
    operator, signature = probe.operator, probe.signature
    case = _in_rows(probe, size, Platform(cores, probe.soc.ub_bytes))
    last_row = _in_rows(probe, _ROW)
    ends = make_inputs(operator, signature, last_row)

    def fill(name: str, tensor: Array, _: Tiling) -> None:
        tensor[-ends[name].size :] = ends[name].reshape(-1)

    inputs = input_infos(operator.spec, signature, case.shapes)
    run = probe.simulated.run_core(inputs, case.attrs, -1, fill, case.platform)
    common = shapes.common_shape(operator, last_row.shapes, case.attrs)
    outputs = {
        name: run.outputs[name].reshape(-1)[-prod(shape) :].reshape(shape)
        for name, shape in shapes.output_shapes(operator, common, case.attrs).items()
    }
    problem = first_mismatch(operator, signature, ends, case.attrs, outputs)
    return problem and f"among the last {_ROW} elements, {problem}"
