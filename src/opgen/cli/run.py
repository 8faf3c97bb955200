"""`opgen run`"""

import json
from pathlib import Path

import click

from opgen.cli import options
from opgen.cli.display import Status


@click.command("run", short_help="Make one simulated call with your own data.")
@click.argument("target")
@click.argument("assignments", nargs=-1, metavar="NAME=VALUE...")
@click.option("--soc", required=True, metavar="SOC", help=f"The chip: {options.SOCS}.")
@click.option(
    "--dtype",
    metavar="D",
    help="Convert the inputs that share the main dtype to D, which is how bfloat16 gets in. Values that an integer "
    "dtype cannot hold are refused.",
)
@click.option("--out", required=True, metavar="DIR", help="Write DIR/<output>.npy; bfloat16 and float8 as float32.")
@click.option(
    "--without",
    multiple=True,
    metavar="OUTPUT",
    help="Leave out an optional output, which is then not computed. Repeatable.",
)
@click.option(
    "--json",
    "as_json",
    is_flag=True,
    help="Print one JSON object with the cores, the tiling key, the simulator's counters and the modelled time.",
)
@options.includes
def command(
    target: str,
    assignments: tuple[str, ...],
    soc: str,
    dtype: str | None,
    out: str,
    without: tuple[str, ...],
    as_json: bool,
    includes: tuple[str, ...],
) -> None:
    """Runs TARGET, a spec or an operator's directory, once on the simulator. A call that it refuses exits 2.

    NAME is an input or an attr. An input's VALUE is a .npy file, or a JSON list or number; a tensor list is read
    from a .npz file, in order, and written to one. An optional input that is not named is absent. An attr's VALUE
    has the attr's type: 0.3, true, tanh or [0,2].

    \b
    opgen run hard_shrink --soc ascend950 'self=[-1,0.2,3]' lambd=0.3 --out out
    """
    from opgen import api

    values = options.read_assignments(assignments)
    with Status() as status:
        result = api.run(target, soc, values, dtype=dtype, out=out, without=without, includes=includes, progress=status)
    if as_json:
        click.echo(json.dumps({"cores": result.tiling.cores, "tiling_key": result.tiling.key, **result.counters}))
        return
    import numpy as np

    from opgen.api.tensors import is_saved_wider
    from opgen.sim.types import members, tensors_text

    for name, output in result.outputs.items():
        array, suffix = members(output)[0], "npz" if isinstance(output, list) else "npy"
        widened = ", saved as float32" if is_saved_wider(array) else ""
        click.echo(f"{Path(out) / name}.{suffix}: {tensors_text(members(output))}{widened}")
        click.echo(f"  {np.array2string(array, threshold=24, edgeitems=2, separator=', ', prefix='  ')}")
    click.echo(f"simulated on {soc}: cores {result.tiling.cores}, tiling key {result.tiling.key}")
