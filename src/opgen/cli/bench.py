"""`opgen bench`"""

import json
import os
from collections.abc import Iterator, Sequence
from math import isfinite
from pathlib import Path
from statistics import geometric_mean
from typing import TYPE_CHECKING, Any

import click

from opgen.cli import options
from opgen.cli.display import MODEL_NOTICE, Status, aligned, page_width, wrapped
from opgen.errors import InputError

if TYPE_CHECKING:
    from opgen.api import Benchmark
    from opgen.cost.measurement import Cost

DEFAULT_PLOT = "roofline.png"
_COUNTS = ("issue_cycles", "ub_loads", "ub_stores")
_HEADINGS = ("cycles", "loads", "stores", "GM bytes", "model us", "floor us", "x floor")


@click.command("bench", short_help="Compare modelled times with the memory floor or another operator.")
@click.argument("targets", nargs=-1, metavar="[TARGET]...")
@options.chips
@click.option(
    "--dtype",
    "dtypes",
    multiple=True,
    metavar="D",
    help="A main dtype. Repeatable. Default: each that the operator has.",
)
@options.shapes
@options.attrs
@click.option(
    "--shapes",
    "calls",
    metavar="FILE",
    help="Make each call that FILE lists: a shape on each line, or a YAML or JSON list. --shape and --attr fill in "
    "what a call leaves open.",
)
@click.option(
    "--against",
    metavar="DIR",
    help="Make the same calls of the operator in DIR, and print the ratios. Inputs pair up by name, or else by "
    "place, and attrs by name and type. An input that only DIR has needs --shape NAME=SIZES. DIR's barriers are"
    " not checked.",
)
@options.includes
@click.option(
    "--plot",
    metavar="FILE",
    help=f"Draw the roofline plot into this .png, .svg or .pdf file. Default: {DEFAULT_PLOT}, which replaces only "
    "an earlier plot.",
)
@click.option("--no-plot", is_flag=True, help="Draw no plot.")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list in place of the table.")
def command(
    targets: tuple[str, ...],
    socs: tuple[str, ...],
    dtypes: tuple[str, ...],
    shapes: tuple[str, ...],
    attrs: tuple[str, ...],
    calls: str | None,
    against: str | None,
    includes: tuple[str, ...],
    plot: str | None,
    no_plot: bool,
    as_json: bool,
) -> None:
    """Counts what each TARGET does on the simulator, and prints its modelled time beside the memory floor. Nothing is
    timed.

    TARGET is a spec or an operator's directory. Without one, the specs that `opgen gen` covers are compared. Chips
    and dtypes that an operator lacks are left out.

    \b
    opgen bench softsign --against ops-nn/experimental/activation/softsign
    """
    from opgen import api

    shape, input_shapes = options.read_shapes(shapes)
    plot_file = _plot_file(plot, no_plot)
    with Status() as status:
        results = api.bench(
            targets,
            socs=socs,
            dtypes=dtypes,
            shape=shape,
            input_shapes=input_shapes,
            attrs=options.read_assignments(attrs),
            shapes=calls,
            against=against,
            includes=includes,
            plot=plot_file,
            progress=status,
        )
    click.echo(json.dumps([*map(_record, results)]) if as_json else "\n".join(map(wrapped, _report(results))))
    if plot_file:
        click.echo(f"wrote {plot_file}", err=as_json)


def _plot_file(plot: str | None, no_plot: bool) -> str | None:
    from opgen.api.benchmarking import is_roofline

    if no_plot and plot is not None:
        raise InputError("--plot and --no-plot contradict each other", fix="give one of them")
    if no_plot or plot is not None:
        return plot
    if os.path.lexists(DEFAULT_PLOT) and not is_roofline(Path(DEFAULT_PLOT)):
        raise InputError(f"{DEFAULT_PLOT} is not a plot of opgen's, so it is kept", fix="give --plot FILE or --no-plot")
    return DEFAULT_PLOT


def _report(results: Sequence["Benchmark"]) -> Iterator[str]:
    calls = dict.fromkeys(map(_call, results))
    numbers = {call: str(number) for number, call in enumerate(calls, 1)}
    has_numbers = len(calls) > len({result.name for result in results})
    rows = [["operator", "call", "chip", "dtype", *_HEADINGS, "bottleneck"]]
    for result in results:
        rows.append([result.name, numbers[_call(result)], str(result.soc), str(result.dtype), *_cells(result.cost)])
        if result.rival:
            rows.append(["  against", "", "", "", *_cells(result.rival)])
            ratios = (_ratio(*pair) for pair in zip(_figures(result.cost), _figures(result.rival), strict=True))
            rows.append(["  ratio", "", "", "", *ratios, "", "", ""])
    rows = rows if has_numbers else [[name, *rest] for name, _, *rest in rows]
    yield from _tables(rows, labels=3 + has_numbers)
    yield ""
    yield from (f"{number}. " * has_numbers + call for call, number in numbers.items())
    if len(times := [each.cost.model_us / each.rival.model_us for each in results if each.rival]) > 1:
        yield f"Ratio of modelled times: a geometric mean of {geometric_mean(times):.2f}, at most {max(times):.2f}."
    reduced = dict.fromkeys(result.name for result in results if result.cost.counted_per == "input")
    but = f", but per 64 input elements where all outputs are reduced ({', '.join(reduced)})" * bool(reduced)
    yield f"Issue cycles and UB loads and stores are per 64 output elements{but}."
    if (least := max(each.cost.estimate.read_floor_us / each.cost.estimate.floor_us for each in results)) > 1:
        yield f"Reads alone are slower than the floor, which counts on writes: they take up to {least:.2f} x floor."
    if any(result.cost.estimate.floor_ratio < 1 for result in results):
        yield "The floor is for kernels without the L2 hint, which takes large tensors below it."
    yield MODEL_NOTICE


def _tables(rows: Sequence[Sequence[str]], labels: int) -> list[str]:
    """One table, or the counts above the times if the terminal is too narrow for it."""
    whole = aligned(rows, right=range(labels, len(rows[0]) - 1))
    if max(map(len, whole)) <= page_width():
        return whole
    cut = labels + _HEADINGS.index("model us")
    counts, times = [row[:cut] for row in rows], [[*row[:labels], *row[cut:]] for row in rows]
    return [*aligned(counts, range(labels, cut)), "", *aligned(times, range(labels, len(times[0]) - 1))]


def _call(result: "Benchmark") -> str:
    attrs = "".join(f", {name}={value}" for name, value in result.workload.attrs.items())
    return f"{result.name}: {result.workload}{attrs}"


def _figures(cost: "Cost") -> list[float]:
    return [cost.counters[name] for name in (*_COUNTS, "gm_bytes", "model_us")]


def _cells(cost: "Cost") -> list[str]:
    estimate = cost.estimate
    return [
        *(f"{cost.counters[name]:.2f}" for name in _COUNTS),
        f"{cost.counters['gm_bytes']:,}",
        *(f"{value:.2f}" for value in (estimate.model_us, estimate.floor_us, estimate.floor_ratio)),
        str(estimate.bottleneck),
    ]


def _ratio(own: float, other: float) -> str:
    return f"{own / other:.2f}" if other else "-"


def _record(result: "Benchmark") -> dict[str, Any]:
    def figures(cost: "Cost") -> dict[str, Any]:
        estimate = cost.estimate
        floors = {"floor_us": round(estimate.floor_us, 3), "read_floor_us": round(estimate.read_floor_us, 3)}
        return {
            "cores": cost.cores,
            **cost.counters,
            "counted_per": cost.counted_per,
            **floors,
            "bottleneck": estimate.bottleneck,
        }

    return {
        "operator": result.name,
        "soc": str(result.soc),
        "dtype": str(result.dtype),
        "shapes": {name: info.shape for name, info in result.workload.inputs.items()},
        "attrs": {name: _plain(value) for name, value in result.workload.attrs.items()},
        **figures(result.cost),
        **({"against": figures(result.rival)} if result.rival else {}),
    }


def _plain(value: object) -> object:
    """JSON has no infinity and no NaN."""
    if isinstance(value, list | tuple):
        return [*map(_plain, value)]
    return str(value) if isinstance(value, float) and not isfinite(value) else value
