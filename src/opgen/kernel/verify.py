"""The rules that every kernel keeps. A breach is a fault of opgen's, found before any text is written."""

from collections import Counter

from opgen.kernel.instances import Instance
from opgen.kernel.model import MAX_QUEUE_BUFFERS, Kernel
from opgen.kernel.sweep import Sweep
from opgen.lower.streams import Role, Scope


def verify(kernel: Kernel) -> None:
    for sweep in kernel.sweeps:
        _verify_sweep(sweep, kernel.depth)
    for instance in kernel.instances:
        _verify_order(kernel, instance)


def _verify_sweep(sweep: Sweep, depth: int) -> None:
    assert sweep.schedules, "a sweep has no schedule"
    assert len({array.member for array in sweep.arrays}) == len(sweep.arrays), "two arrays share a name"
    assert sum(len(queue.arrays) for queue in sweep.queues.values()) == len(sweep.arrays), "an array has no queue"
    for array in sweep.arrays:
        assert array.is_input or not array.expands, f"{array.member} would be written more than once"
        assert sweep.reduces or array.scope is Scope.TILE, f"{array.member} needs rows, and the sweep has none"
        assert sweep.over.skipped <= array.layout.repeats, f"{array.member} varies along an axis that is skipped"
    for is_input in (True, False):
        queues = (queue for queue in sweep.queues.values() if queue.is_input == is_input)
        assert sum(1 if queue.scope is Scope.POSITION else depth for queue in queues) <= MAX_QUEUE_BUFFERS
    for program in sweep.programs.values():
        assert len(program.stages) == len(sweep.passes), "the programs of one class differ in their stages"
        assert sweep.reduces or not program.reductions, "a program reduces, and its sweep has no rows"


def _verify_order(kernel: Kernel, instance: Instance) -> None:
    """Each output is written once, a saved value before it is read, and an input only after its last read."""
    written: Counter[tuple[str, bool, int | None]] = Counter()
    for sweep in kernel.sweeps:
        streams = [array.streams[instance] for array in sweep.arrays if instance in array.streams and array.used]
        for stream in (stream for stream in streams if stream.role is Role.INPUT):
            is_written = (stream.name, stream.in_workspace, stream.half) in written
            assert is_written == stream.in_workspace, f"{stream.name} is read at the wrong time"
        written.update((each.name, each.in_workspace, each.half) for each in streams if each.role is Role.OUTPUT)
    assert set(written.values()) <= {1}, "an array is written by two sweeps"
    required = {port.name for port in kernel.operator.spec.outputs if not port.optional}
    assert required <= {name for name, in_workspace, _ in written if not in_workspace}, "an output is never written"
