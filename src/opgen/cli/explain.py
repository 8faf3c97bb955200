"""`opgen explain`"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from math import ceil
from typing import TYPE_CHECKING

import click

from opgen.cli import options
from opgen.cli.display import MODEL_NOTICE, Status, aligned, page_width, wrapped

if TYPE_CHECKING:
    from opgen.cost.explanation import Explanation
    from opgen.cost.measurement import Cost

_INDENT = "  "
_WIDE_PAGE = 120


@click.command("explain", short_help="Show a kernel's instructions, buffers, tiling and bottleneck.")
@click.argument("spec", metavar="TARGET")
@options.chips
@click.option(
    "--dtype", "dtypes", multiple=True, metavar="D", help="A main dtype. Repeatable. Default: the spec's first."
)
@options.shapes
@options.attrs
@options.includes
def command(
    spec: str,
    socs: tuple[str, ...],
    dtypes: tuple[str, ...],
    shapes: tuple[str, ...],
    attrs: tuple[str, ...],
    includes: tuple[str, ...],
) -> None:
    """Shows what TARGET's formula becomes, and what limits it for one shape. Times are modelled, not measured.

    TARGET is a spec or an operator's directory. For a directory, the instructions and buffers are those that its
    spec gives today, and the counts and times those of the files on disk. Without a C++ compiler, it stops after the
    buffers.

    \b
    opgen explain rms_norm --soc ascend950 --dtype bfloat16 --shape 8192,1024
    """
    from opgen import api

    shape, input_shapes = options.read_shapes(shapes)
    values = options.read_assignments(attrs)
    with Status() as status:
        explanations = api.explain(
            spec,
            socs=socs,
            dtypes=dtypes,
            shape=shape,
            input_shapes=input_shapes,
            attrs=values,
            includes=includes,
            progress=status,
        )
    first = explanations[0]
    if operator := first.operator:
        click.secho(operator.spec.op, bold=True)
        _show("Formula", operator.spec.formula.text.strip().splitlines())
        _show("Rewrites, on any chip or dtype", first.rewrites or ["none"])
    else:
        click.secho(f"{spec}: hand-written, so there is no formula to show", bold=True)
    for explanation in explanations:
        _show_kernel(explanation)
    if any(explanation.cost for explanation in explanations):
        click.echo(f"\n{wrapped(MODEL_NOTICE)}")


def _show(title: str, lines: Iterable[str]) -> None:
    click.secho(f"\n{title}", bold=True)
    for line in lines:
        click.echo(wrapped(_INDENT + line))


def _table(rows: Sequence[Sequence[str]], right: Collection[int] = ()) -> list[str]:
    return aligned(rows, right, page_width() - len(_INDENT))


def _show_kernel(explanation: "Explanation") -> None:
    call = f": {explanation.workload}" if explanation.workload else ""
    click.secho(f"\n== {explanation.soc}, {explanation.dtype}{call} ==", bold=True)
    if explanation.operator:
        _show("Instructions", _instructions(explanation))
        _show("UB of one core" if explanation.tiling else "UB for one element of a tile", _buffers(explanation))
    _show("Tiling", _tiling(explanation))
    if cost := explanation.cost:
        _show("Counted on the simulator", _counts(cost))
        _show("Modelled time", _time(cost))
        for index, advice in enumerate(explanation.advice):
            _show(f"{'Also' if index else 'Bottleneck'}: {advice.part}", [advice.cause, advice.remedy])
    else:
        _show("Bottleneck: not known", [explanation.not_run])


def _instructions(explanation: "Explanation") -> Iterator[str]:
    if explanation.variant_count > 1:
        variant = explanation.tiling.variant if explanation.tiling else 0
        yield f"variant {variant}; attrs and inputs pick one of {explanation.variant_count}"
    for section in explanation.instructions:
        yield f"{section.title}:"
        yield from (f"  {line}" for line in section.lines)


def _buffers(explanation: "Explanation") -> list[str]:
    """Each array is a stretch of one bar that is as long as UB."""
    used = sum(region.count * region.bytes for region in explanation.buffers)
    whole = explanation.usable_ub_bytes if explanation.tiling else used
    rows, start = [], 0.0
    for region in explanation.buffers:
        size = region.count * region.bytes
        count = f"{region.count} x " if region.count > 1 else ""
        rows.append([region.name, _bar(start, size, whole, "#"), f"{count}{region.bytes:,.10g} B", region.purpose])
        start += size
    if explanation.tiling:
        rows.append(["free", _bar(used, whole - used, whole, "."), f"{whole - used:,.0f} B", f"of {whole:,} B"])
    return _table(rows, right={2})


def _bar(start: float, size: float, whole: float, mark: str) -> str:
    width = 48 if page_width() >= _WIDE_PAGE else 20
    first = min(round(start / whole * width), width - 1)
    end = max(round((start + size) / whole * width), first + (size > 0))
    return f"|{' ' * first + mark * (end - first):{width}}|"


def _tiling(explanation: "Explanation") -> Iterator[str]:
    tiling, cost = explanation.tiling, explanation.cost
    if tiling is None:
        yield (
            f"{cost.cores} of {explanation.soc.cores} cores, with {cost.counters['ub_bytes']:,} B of UB"
            if cost
            else "not run"
        )
        return
    for sweep, schedule in tiling.schedules.items():
        yield f"{f'{sweep}: ' * (len(tiling.schedules) > 1)}{schedule.name} (key {tiling.key}): {schedule.purpose}"
    yield f"{tiling.cores} of {explanation.soc.cores} cores"
    lists = {name: field for name, field in tiling.fields.items() if isinstance(field.value, list)}
    rows = [[name, field.text, field.meaning] for name, field in tiling.fields.items() if name not in lists]
    yield from _table(rows, right={1})
    yield from _table([[name, f"{field.text}  {field.meaning}"] for name, field in lists.items()])


def _counts(cost: "Cost") -> Iterator[str]:
    counters = cost.counters
    yield (
        f"per 64 {cost.counted_per} elements: {counters['compute_instr']:.4g} instructions, "
        f"{counters['issue_cycles']:.4g} issue cycles, "
        f"{counters['ub_loads']:.4g} UB loads, {counters['ub_stores']:.4g} UB stores"
    )
    yield f"global memory: {counters['gm_bytes']:,} B moved, for tensors of {cost.tensors.total:,} B"
    yield (
        f"copies: {counters['copies']:,}, of {ceil(counters['mean_copy_bytes']):,} B on average; "
        f"{counters['small_copies']:,} below 16 KB; {counters['unaligned_bytes']:,} B unaligned"
    )


def _time(cost: "Cost") -> Iterator[str]:
    estimate = cost.estimate
    rows, start = [], 0.0
    for part, time in estimate.parts.items():
        if round(time, 2):
            rows.append([str(part), _bar(start, time, estimate.model_us, "#"), f"{time:.2f} us"])
        start += time
    yield from _table(rows, right={2})
    yield f"{estimate.model_us:.2f} us, or {estimate.floor_ratio:.2f} x the memory floor of {estimate.floor_us:.2f} us"
    if estimate.read_floor_us > estimate.floor_us:
        ratio = estimate.read_floor_us / estimate.floor_us
        yield f"no kernel reaches that floor: reads alone take {estimate.read_floor_us:.2f} us, or {ratio:.2f} x"
    yield f"the vector unit works for {estimate.vector_us:.2f} us; what the copies hide of that is not in the bars"
    if estimate.hint_saves_us:
        yield f"the L2 hint saves {estimate.hint_saves_us:.2f} us; the floor is for kernels without it"
