"""One simulated call with its counts and its modelled time."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from opgen.cost.model import Estimate, TensorBytes, estimate
from opgen.sim import Attrs, Refused, Run, SimulatedOperator, TensorInfo
from opgen.sim.types import Array
from opgen.space.operator import Operator

_MOST_TRACED_COPIES = 200_000
"""A longer trace would take gigabytes."""


@dataclass(frozen=True)
class Cost:
    """What is kept of a run once its tensors and its trace are gone. `total_cycles` is for all cores together."""

    cores: int
    counters: Mapping[str, float]
    total_cycles: float
    tensors: TensorBytes
    estimate: Estimate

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
        total_cycles = sum(core.issue_cycles for core in self.core_counters)
        return Cost(self.tiling.cores, self.counters, total_cycles, self.tensors, self.estimate)


@contextmanager
def showing_refused(inputs: Mapping[str, Array | TensorInfo], attrs: Attrs) -> Iterator[None]:
    """An operator logs only the rule that a call broke. This adds the call, parts of which may be defaults."""
    try:
        yield
    except Refused as refusal:
        given = [f"{name}: {tensor.dtype} {list(tensor.shape)}" for name, tensor in inputs.items()]
        given += [f"{name}={value!r}" for name, value in attrs.items()]
        raise Refused(refusal.stage, str(refusal), f"it was given {', '.join(given)}") from None


def measure(
    simulated: SimulatedOperator,
    inputs: Mapping[str, Array],
    attrs: Attrs,
    operator: Operator | None,
    without: Collection[str] = (),
) -> Measurement:
    """`operator` is None for a hand-written directory, which may copy so often that it is first run untraced."""
    with showing_refused(inputs, attrs):
        run = simulated.run(inputs, attrs, trace=operator is not None, without=without)
    if operator is None and run.counters["copies"] <= _MOST_TRACED_COPIES:
        del run  # Its outputs may be large.
        run = simulated.run(inputs, attrs, trace=True, without=without)
    read = {node.value for node in operator.graph.nodes if node.op == "input"} if operator else set(inputs)
    tensors = TensorBytes(
        inputs=sum(array.nbytes for name, array in inputs.items() if name in read),
        outputs=sum(array.nbytes for array in run.outputs.values()),
    )
    modelled = estimate(run.core_counters, simulated.soc, tensors)
    return Measurement(run.outputs, run.tiling, run.core_counters, tensors, modelled)
