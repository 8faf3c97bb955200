"""The statements that let a sum of exponentials follow the maximum through a long row. See lower/shifts.py.

The stack of the peaks is not merged. Its last level has the maximum so far, and any other the shift that the sums one
level below were made with.
"""

from dataclasses import dataclass

from opgen.emit.kernel.writer import Writer
from opgen.kernel.instances import Instance
from opgen.lower.ir import Kind
from opgen.lower.plan import SCRATCH
from opgen.lower.streams import Stream


@dataclass(frozen=True)
class ShiftWriter:
    writer: Writer

    def follow(self, instance: Instance) -> list[str]:
        return [
            f"FollowPeak({self._at(each.peak)}, {self._at(each.shift)}, level * rowCapacity_, peakSoFar_, count);"
            for each in self.writer.program(instance).shifts
        ]

    def settle(self, instance: Instance) -> list[str]:
        lines = []
        for each in self.writer.program(instance).shifts:
            # Level 0 is about to become the whole row's, where cores share one.
            moves = [(self._at(own, "1"), self._at(own)) for _, own in each.distances]
            moves += [(self._at(each.peak, "1"), self._at(each.shift))]
            moves += [(self._at(each.peak), f"{self._at(each.peak)}[peakSoFar_]")]
            lines += [f"CopyRows({to}, {source}, count);" for to, source in moves]
        return lines

    def before_merge(self, instance: Instance) -> list[str]:
        return self._corrected(instance, "(level - 1)", "level", "(level - 1)")

    def correct(self, instance: Instance) -> list[str]:
        return self._corrected(instance, "0", "1", "1")

    def _corrected(self, instance: Instance, sums: str, old_shifts: str, weights: str) -> list[str]:
        """The arguments are levels of the stacks."""
        lines = []
        for each in self.writer.program(instance).shifts:
            shifts = f"{self._at(each.peak, old_shifts)}, {self._at(each.shift)}"
            for distance, own in each.distances:
                arguments = f"{self._at(distance, sums)}, {self._at(own, weights)}, {shifts}, {SCRATCH}_.Get<float>()"
                lines.append(f"ShiftDistances({arguments}, count);")
            lines.append(f"ShiftExponentials({self._at(each.total, sums)}, {shifts}, count);")
        return lines

    def _at(self, stack: Stream, level: str = "0") -> str:
        offset = {"0": "", "1": "[rowCapacity_]"}.get(level, f"[{level} * rowCapacity_]")
        return self.writer.tensor(stack, Kind.FLOAT) + offset
