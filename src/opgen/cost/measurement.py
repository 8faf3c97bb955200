"""One simulated call with its counts and its modelled time."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial

from opgen.chips import Soc
from opgen.cost.model import Estimate, TensorBytes, estimate
from opgen.cost.workload import Workload
from opgen.sim import Attrs, Refused, Run, SimulatedOperator, SimulatorFault
from opgen.sim.types import Info, Values, members, tensors_text
from opgen.space.operator import Operator

TRACED_STEPS = 2048
"""Of each core between two barriers. The model takes the rest to overlap as well as these do."""


@dataclass(frozen=True)
class Cost:
    """What is kept of a run once its tensors and its trace are gone. `total_cycles` is for all cores together."""

    cores: int
    counters: Mapping[str, float]
    total_cycles: float
    tensors: TensorBytes
    estimate: Estimate
    counted_per: str = "output"
    """Whether the vector counters are for 64 elements of the largest output, or input."""
    queue_depth: int = 0
    bursts: int = 0
    calls: int = 0
    workspace_bytes: int = 0

    @property
    def model_us(self) -> float:
        return self.estimate.model_us


@dataclass(frozen=True)
class Measurement(Run):
    """A run whose `counters` also hold `model_us`."""

    tensors: TensorBytes
    estimate: Estimate

    @property
    def counters(self) -> dict[str, float]:
        return super().counters | {"model_us": round(self.estimate.model_us, 3)}

    @property
    def cost(self) -> Cost:
        cores = self.core_counters
        return Cost(
            cores=self.tiling.cores,
            counters=self.counters,
            total_cycles=sum(core.issue_cycles for core in cores),
            tensors=self.tensors,
            estimate=self.estimate,
            counted_per=self.counted_per,
            queue_depth=max((core.queue_depth for core in cores), default=0),
            bursts=sum(core.reads.bursts + core.writes.bursts for core in cores),
            calls=sum(core.vector_calls for core in cores),
            workspace_bytes=sum(core.workspace_bytes for core in cores),
        )


@contextmanager
def showing_refused(inputs: Mapping[str, Values | Info], attrs: Attrs) -> Iterator[None]:
    """An operator logs only the rule that a call broke. This adds the call, parts of which may be defaults."""
    try:
        yield
    except Refused as refusal:
        given = [f"{name}: {tensors_text(members(tensors))}" for name, tensors in inputs.items()]
        given += [f"{name}={value!r}" for name, value in attrs.items()]
        raise Refused(refusal.stage, str(refusal), f"it was given {', '.join(given)}") from None


def measure(
    simulated: SimulatedOperator,
    inputs: Mapping[str, Values],
    attrs: Attrs,
    operator: Operator | None,
    without: Collection[str] = (),
) -> Measurement:
    """Runs the call on these values. `operator` is None for a hand-written directory."""
    with showing_refused(inputs, attrs):
        run = simulated.run(inputs, attrs, trace=TRACED_STEPS, without=without)
    return _modelled(run, simulated.soc, {name: _bytes(each) for name, each in inputs.items()}, operator)


def count(simulated: SimulatedOperator, workload: Workload, operator: Operator | None, as_generated: bool) -> Cost:
    """What `measure` gives for inputs of ones, at any size and much sooner.

    Only scalars steer a kernel that is `as_generated`. Any other is also run with values on its first and its last
    core, and on all of them if those two then work differently.
    """
    workload.require_countable()
    counted = partial(simulated.count, workload.tensors, workload.attrs, TRACED_STEPS)
    with showing_refused(workload.tensors, workload.attrs):
        run = _without_values(counted, as_generated) or counted(computes=True)
    return _modelled(run, simulated.soc, workload.input_bytes, operator).cost


def _without_values(counted: Callable[..., Run], as_generated: bool) -> Run | None:
    """A fault may stem from the missing values, or the missing cores. If it is real, a whole run meets it too."""
    with suppress(SimulatorFault):
        run = counted()
        samples = () if as_generated else {0, run.tiling.cores - 1}
        if all(counted(computes=True, core=core).core_counters[0] == run.core_counters[core] for core in samples):
            return run
    return None


def _bytes(tensors: Values) -> int:
    return sum(array.nbytes for array in members(tensors))


def _modelled(run: Run, soc: Soc, input_bytes: Mapping[str, int], operator: Operator | None) -> Measurement:
    read = {node.value for node in operator.graph.nodes if node.op == "input"} if operator else set(input_bytes)
    tensors = TensorBytes(
        inputs=sum(size for name, size in input_bytes.items() if name in read),
        outputs=sum(map(_bytes, run.outputs.values())),
    )
    modelled = estimate(run.core_counters, soc, tensors)
    return Measurement(run.outputs, run.tiling, run.core_counters, tensors, modelled, input_elements=run.input_elements)
