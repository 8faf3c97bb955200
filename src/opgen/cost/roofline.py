"""The roofline plot: modelled throughput against work for each byte, under each chip's limits."""

import io
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle

from matplotlib import colormaps, rc_context, ticker
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from opgen.chips import Family, Soc
from opgen.cost.hardware import REGISTER_LOOP_FACTOR, hardware_of
from opgen.cost.measurement import Cost
from opgen.dtypes import DType

SIGNATURE = "opgen bench"
"""In the file's metadata, to tell an earlier plot from a file of the user's."""

_Colour = tuple[float, float, float, float]

_MARKERS = dict(zip(DType, cycle("o^sv<DP*X>hp"), strict=False))
_MOST_COLOURS = 20
_PER_SECOND = 1e-3
"""From things per microsecond to 10^9 of them per second."""


@dataclass(frozen=True)
class Point:
    name: str
    soc: Soc
    dtype: DType
    cost: Cost
    is_rival: bool

    @property
    def intensity(self) -> float:
        return self.cost.total_cycles / max(self.cost.tensors.total, 1) * 1024

    @property
    def throughput(self) -> float:
        return self.cost.tensors.total / self.cost.model_us * _PER_SECOND

    @property
    def floor_throughput(self) -> float:
        return self.cost.tensors.total / self.cost.estimate.floor_us * _PER_SECOND


def draw_roofline(points: Sequence[Point], file_format: str) -> bytes:
    """Throughput is in bytes, not instructions, so that the kernel with fewer instructions is never the lower one."""
    by_soc = defaultdict(list)
    for point in points:
        by_soc[point.soc].append(point)
    names = list(dict.fromkeys(point.name for point in points))
    palette = colormaps["tab10" if len(names) <= 10 else "tab20"]
    colours = {name: palette(index if len(names) <= _MOST_COLOURS else 0) for index, name in enumerate(names)}

    figure = Figure(figsize=(2.5 + 5 * len(by_soc), 5.2), layout="constrained")
    panels = figure.subplots(1, len(by_soc), squeeze=False, sharey=True)[0]
    for axes, (soc, its_points) in zip(panels, by_soc.items(), strict=True):
        _draw_roof(axes, soc, its_points)
        for point in its_points:
            _draw_point(axes, point, colours[point.name])
    panels[0].set_ylabel("modelled throughput (GB/s of tensors)")
    panels[0].set_ylim(bottom=0)
    figure.suptitle("Roofline from the time model; nothing was timed on a card")
    figure.legend(handles=_legend(points, colours), loc="outside right center", frameon=False)

    file = io.BytesIO()
    with rc_context({"svg.hashsalt": SIGNATURE}):
        figure.savefig(file, format=file_format, dpi=120, metadata={"Creator": SIGNATURE})
    return file.getvalue()


def _draw_point(axes: Axes, point: Point, colour: _Colour) -> None:
    """A stem leads to the floor for tensors of this size, which the launch keeps below the roof."""
    axes.plot([point.intensity] * 2, [point.throughput, point.floor_throughput], color=colour, linewidth=0.7)
    axes.plot(point.intensity, point.floor_throughput, "_", color=colour, markersize=16)
    face = "none" if point.is_rival else colour
    axes.plot(point.intensity, point.throughput, _MARKERS[point.dtype], color=colour, mfc=face, markersize=7, alpha=0.8)


def _draw_roof(axes: Axes, soc: Soc, points: Sequence[Point]) -> None:
    hardware = hardware_of(soc)
    issue_rate = soc.cores * hardware.clock / (REGISTER_LOOP_FACTOR if soc.family is Family.REGISTER else 1)
    bandwidth = hardware.fast_rate * _PER_SECOND
    ridge = issue_rate / hardware.fast_rate * 1024
    intensities = [point.intensity for point in points if point.intensity]
    left, right = min([ridge / 8, *intensities]) / 2, max([ridge * 3, *intensities]) * 2
    slope = [ridge * (right / ridge) ** (step / 40) for step in range(41)]
    axes.plot([left, *slope], [bandwidth, *(bandwidth * ridge / each for each in slope)], color="black")
    axes.annotate("memory-bound", (left, bandwidth), (4, 4), textcoords="offset points")
    axes.annotate("compute-bound", (slope[4], bandwidth * ridge / slope[4]), (6, 4), textcoords="offset points")
    # A kernel without instructions is at 0, which a plain logarithmic axis lacks.
    axes.set_xscale("symlog", linthresh=left, linscale=0.2)
    axes.set_xlim(left if len(intensities) == len(points) else -left / 2, right)
    axes.xaxis.set_major_locator(ticker.FixedLocator([0, *(2.0**power for power in range(-4, 16))]))
    axes.xaxis.set_major_formatter("{x:g}")
    axes.set(title=f"{soc} (as {hardware.part})", xlabel="issue cycles per KiB of tensors (counted)")
    axes.margins(y=0.12)
    axes.grid(alpha=0.3)


def _legend(points: Sequence[Point], colours: dict[str, _Colour]) -> list[Line2D]:
    def entry(label: str, marker: str, colour: object, is_filled: bool = True) -> Line2D:
        line = Line2D([], [], label=label.replace("$", r"\$"), marker=marker, linestyle="none")
        line.set(color=colour, markerfacecolor=colour if is_filled else "none")
        return line

    entries = [entry(name, "o", colour) for name, colour in colours.items() if len(colours) <= _MOST_COLOURS]
    entries += [entry(str(dtype), _MARKERS[dtype], "grey") for dtype in dict.fromkeys(each.dtype for each in points)]
    entries.append(entry("memory floor", "_", "grey"))
    return entries + [entry("hollow: its rival", "o", "grey", False)] * any(point.is_rival for point in points)
