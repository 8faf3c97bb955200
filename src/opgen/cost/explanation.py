"""All that `opgen explain` shows of one kernel."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from opgen.check.cases import input_dtypes
from opgen.check.tiling_data import ReadTiling, read_unedited
from opgen.chips import Soc
from opgen.cost.advice import Advice, advise
from opgen.cost.buffer_map import Region, map_buffers
from opgen.cost.listing import Section, list_instructions
from opgen.cost.measurement import Cost, count, showing_refused
from opgen.cost.workload import MOST_BYTES, Workload
from opgen.dtypes import DType
from opgen.kernel import build_kernel
from opgen.sim import SimulatedOperator
from opgen.space.operator import Operator


@dataclass(frozen=True)
class Explanation:
    """`not_run` says why there is no cost. Without a tiling, `buffers` is for one element, of variant 0.

    A hand-written directory has no `operator`, and so only a cost and advice.
    """

    operator: Operator | None
    soc: Soc
    dtype: DType
    variant_count: int = 1
    rewrites: tuple[str, ...] = ()
    instructions: tuple[Section, ...] = ()
    buffers: tuple[Region, ...] = ()
    usable_ub_bytes: int = 0
    workload: Workload | None = None
    tiling: ReadTiling | None = None
    cost: Cost | None = None
    not_run: str = ""
    advice: tuple[Advice, ...] = ()
    """The bottleneck first."""


def explain_hand_written(simulated: SimulatedOperator, main: DType, workload: Workload) -> Explanation:
    cost = count(simulated, workload, None, as_generated=False)
    advice = advise(cost, simulated.soc, None)
    return Explanation(
        None, simulated.soc, main, usable_ub_bytes=simulated.soc.ub_bytes, workload=workload, cost=cost, advice=advice
    )


class Explainer:
    """Unless the files are `as_generated`, the instructions and buffers are still those that the spec gives today."""

    def __init__(self, operator: Operator, as_generated: bool = True) -> None:
        self._kernel = build_kernel(operator)
        self._as_generated = as_generated

    def unrun(self, soc: Soc, main: DType, inputs: Mapping[str, DType], reason: str) -> Explanation:
        return replace(self._explain(soc, main, inputs, {}, None, None), not_run=reason)

    def run(
        self, simulated: SimulatedOperator, main: DType, inputs: Mapping[str, DType], workload: Workload
    ) -> Explanation:
        """`inputs` has the dtypes of absent inputs too."""
        operator, soc = self._kernel.operator, simulated.soc
        with showing_refused(workload.tensors, workload.attrs):
            tiling = read_unedited(simulated.tile(workload.tensors, workload.attrs), self._kernel)
        if not workload.fits_simulator:
            reason = f"inputs of more than {MOST_BYTES >> 30} GiB are not simulated"
            return replace(
                self._explain(soc, main, inputs, workload.attrs, tiling, None), workload=workload, not_run=reason
            )
        cost = count(simulated, workload, operator, self._as_generated)
        advice = advise(cost, soc, operator.spec, len(tiling.schedules) if tiling else 1)
        return replace(self._explain(soc, main, inputs, workload.attrs, tiling, cost), workload=workload, advice=advice)

    def _explain(
        self,
        soc: Soc,
        main: DType,
        inputs: Mapping[str, DType],
        attrs: Mapping[str, object],
        tiling: ReadTiling | None,
        cost: Cost | None,
    ) -> Explanation:
        kernel, spec = self._kernel, self._kernel.operator.spec
        instance = next(
            each
            for each in kernel.instances
            if input_dtypes(spec, each.signature) == inputs and each.variant == (tiling.variant if tiling else 0)
            if each.signature.agrees_with(attrs)
        )
        plans = [(each, each.plan(soc.family, instance)) for each in kernel.sweeps if instance in each.instances]
        allocated = int(cost.counters["ub_bytes"]) if cost and tiling else None
        return Explanation(
            operator=kernel.operator,
            soc=soc,
            dtype=main,
            variant_count=kernel.variant_count,
            rewrites=kernel.lowered.rewrites,
            instructions=list_instructions(kernel, soc.family, instance),
            buffers=map_buffers(plans, kernel.depth, tiling, allocated or None),
            usable_ub_bytes=kernel.usable_ub_bytes(soc.family),
            tiling=tiling,
            cost=cost,
        )
