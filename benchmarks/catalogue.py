"""Records the values and counters of the bundled specs, and compares two records.

    python benchmarks/catalogue.py record before.jsonl [SPEC...] [--dtype float32]
    python benchmarks/catalogue.py compare before.jsonl after.jsonl

`record` adds the calls that its file lacks, so it can be stopped and run again. It uses only `opgen.api`, so another
version of opgen on PYTHONPATH can be recorded too.
"""

import hashlib
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zlib import crc32

import click
import numpy as np

from opgen import api
from opgen.errors import OpgenError

SOCS = ("ascend910b", "ascend950")
COSTS = ("issue_cycles", "gm_bytes", "model_us")
# Several tiles on every core, and a tail.
LARGE = (258, 4102)
ALONG_AN_AXIS = re.compile(r"\b(sum|mean|amax|amin|var|std|\w*softmax|logsumexp|sum_to)\(")

Row = dict[str, Any]
Key = tuple[str, str, str, str]


def cases(spec: Any) -> Iterator[tuple[str, dict[str, Any]]]:
    """A name and the arguments of `api.bench` for each schedule that the operator may have."""
    words = re.findall(r"\w+", re.sub("#.*", "", spec.formula.text))
    rules = {port.name: str(port.shape) for port in spec.inputs if port.name in words}
    axes = [attr.name for attr in spec.attrs if str(attr.type) in ("axis", "axes")]
    last, first = dict.fromkeys(axes, -1), dict.fromkeys(axes, 0)
    reduces = bool(ALONG_AN_AXIS.search(spec.formula.text))
    yield "large", {"shape": LARGE, "attrs": last}
    yield "small", {"shape": (6, 502), "attrs": last}
    if reduces or axes or "split(" in spec.formula.text or any("vector" in rule for rule in rules.values()):
        yield "short rows", {"shape": (20011, 6), "attrs": last}
    if axes:
        yield "inner axis", {"shape": (22, 9001), "attrs": first}
    if reduces:
        yield "long rows", {"shape": (2, 131074), "attrs": last}
    if reduces and axes:
        yield "long inner axis", {"shape": (4102, 70), "attrs": first}
    for name in [name for name, rule in rules.items() if rule == "broadcast"][-1:]:
        yield "broadcast row", {"shape": (258, 1030), "input_shapes": {name: (1, 1030)}, "attrs": last}
        yield "broadcast column", {"shape": (20011, 6), "input_shapes": {name: (20011, 1)}, "attrs": last}
    if scalars := {name: (1,) for name, rule in rules.items() if rule.startswith("scalar_or_")}:
        yield "scalars", {"shape": (258, 1030), "input_shapes": scalars, "attrs": last}


def seeded(name: str, info: Any) -> np.ndarray:
    """Both signs, and sizes from about 0.01 to 20."""
    chance = np.random.RandomState(crc32(name.encode()))  # NumPy keeps this generator's stream from changing.
    values = chance.standard_normal(info.shape) * chance.choice([0.1, 1, 8], info.shape)
    return np.asarray(values if info.dtype.is_float else np.rint(values).astype(np.int64)).astype(info.dtype.numpy)


def summary(array: np.ndarray) -> Row:
    """All NaNs hash alike. `magnitude` shows whether a change is a last bit or more."""
    wide = array.astype(np.float64)
    canonical = np.where(np.isnan(wide), np.nan, wide)
    return {
        "shape": list(array.shape),
        "sha256": hashlib.sha256(canonical.tobytes()).hexdigest()[:16],
        "magnitude": float(np.abs(wide[np.isfinite(wide)]).sum()),
    }


def measured(directory: Path, dtype: str, options: dict[str, Any], socs: list[str]) -> Iterator[tuple[str, Row]]:
    """`bench` only lends the call: it knows which shape each port takes."""
    inputs = None
    for soc in socs:
        try:
            if inputs is None:
                call = api.bench(directory, socs=soc, dtypes=dtype, **options)[0].workload
                inputs = {name: seeded(name, info) for name, info in call.inputs.items()}
            run = api.run(directory, soc, {**inputs, **call.attrs})
        except OpgenError as error:
            yield soc, {"error": str(error).replace(str(directory), "")}
            continue
        outputs = {name: summary(array) for name, array in run.outputs.items()}
        yield soc, {"call": f"{call} {dict(call.attrs)}", "outputs": outputs} | {c: run.counters[c] for c in COSTS}


def key(row: Row) -> Key:
    return row["spec"], row["soc"], row["dtype"], row["case"]


def read(file: Path) -> dict[Key, Row]:
    return {key(row): row for row in map(json.loads, file.read_text().splitlines())}


def differences(old: Row, new: Row, tolerance: float) -> Iterator[str]:
    if "error" in old or "error" in new:
        if "error" not in old:
            yield f"now fails: {new['error']}"
        return
    if old["call"] != new["call"]:
        yield f"the call changed from {old['call']} to {new['call']}"
        return
    for name, was in old["outputs"].items():
        now = new["outputs"].get(name, {})
        if (was["shape"], was["sha256"]) != (now.get("shape"), now.get("sha256")):
            yield f"the values of {name} changed from {was} to {now}"
    for cost in COSTS:
        if new[cost] > old[cost] * (1 + tolerance):
            yield f"{cost} rose from {old[cost]:g} to {new[cost]:g}"


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.argument("names", nargs=-1, metavar="[SPEC]...")
@click.option("--dtype", "dtypes", multiple=True, help="Repeatable. Default: float16, or else the spec's first.")
@click.option("--soc", "socs", multiple=True, default=SOCS, show_default=True, help="Repeatable.")
def record(file: Path, names: tuple[str, ...], dtypes: tuple[str, ...], socs: tuple[str, ...]) -> None:
    """Adds a line to FILE for each call that it lacks."""
    done = read(file) if file.exists() else {}
    with TemporaryDirectory() as folder, file.open("a", buffering=1) as stream:
        specs = {entry.name: entry.spec for entry in api.list_specs(folder=folder)}
        if unknown := sorted(set(names) - set(specs)):
            raise click.UsageError(f"not bundled: {', '.join(unknown)}")
        for name in names or specs:
            spec, directory = specs[name], Path(folder, "generated", name)
            own = [str(dtype) for dtype in spec.dtypes]
            usual = ["float16" if "float16" in own else own[0]]
            for dtype in [one for one in dtypes or usual if one in own]:
                for case, options in cases(spec):
                    missing = [soc for soc in socs if (name, soc, dtype, case) not in done]
                    if missing and not directory.exists():
                        api.gen(name, folder=folder)
                    for soc, result in measured(directory, dtype, options, missing):
                        row = {"spec": name, "soc": soc, "dtype": dtype, "case": case} | result
                        stream.write(json.dumps(row) + "\n")
                        click.echo(f"{' '.join(key(row))}: {result.get('error', 'recorded')}", err=True)


@main.command()
@click.argument("before", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("after", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--tolerance", default=0.0, help="The fraction by which a cost may rise.")
def compare(before: Path, after: Path, tolerance: float) -> None:
    """Lists the values that changed and the costs that rose, and exits 1 if there are any."""
    old, new = read(before), read(after)
    shared = [one for one in old if one in new]
    found = [f"{' '.join(one)}: {text}" for one in shared for text in differences(old[one], new[one], tolerance)]
    failed = sum("error" in old[one] for one in shared)
    counts = f"{len(shared) - failed} calls compared, {len(old) - len(shared)} missing from {after}"
    click.echo("\n".join([*found, f"{counts}, {failed} failed in {before}; {len(found)} differences"]))
    sys.exit(1 if found or not shared else 0)


if __name__ == "__main__":
    main()
