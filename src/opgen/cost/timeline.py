"""Plays one core's steps in time."""

from collections import deque
from collections.abc import Sequence

from opgen.sim.counters import Step


def finish_time(steps: Sequence[Step], durations: Sequence[float]) -> float:
    """When the last step ends.

    The pipes overlap as far as the kernel's events let them, but copies in and out take turns on one link to memory.
    """
    waiting: dict[str, deque[int]] = {}
    for index, step in enumerate(steps):
        waiting.setdefault(step.pipe, deque()).append(index)
    ends: dict[int, float] = {}
    link_is_free = 0.0

    def ready_time(index: int) -> float:
        return max((ends.get(earlier, float("inf")) for earlier in steps[index].after), default=0.0)

    for _ in steps:
        start, index = min((ready_time(pipe[0]), pipe[0]) for pipe in waiting.values() if pipe)
        waiting[steps[index].pipe].popleft()
        if steps[index].pipe == "V":
            ends[index] = start + durations[index]
        else:
            ends[index] = link_is_free = max(start, link_is_free) + durations[index]
    return max(ends.values(), default=0.0)
