"""Norms, long rows, splits and broadcasts against the memory floor. It exits 1 if a target is missed.

python benchmarks/floor.py [REGEX] [--each]

REGEX picks rows by their name, and --each lists every call. A figure is modelled time over the floor, for the slower of
float16 and bfloat16. In brackets is the worst of the row's other calls: other widths, and an odd number of rows.
That may be 10% over the target.

Why some rows are slow:
- LayerNorm's gradients: on ascend910b the vector unit alone, with the launch, takes about 1.8 times the floor. At the
  widest rows, the partial sums of the weights' gradients also pass through the workspace.
- Softmax of long rows: a few rows leave cores idle, and cores that share a row meet at two barriers.
- Softmax of pairs, or over an axis with a very short one after it: Gather transposes each tile there and back.
- Blocks of 32: a line fills half of a vector. Beside a short block, a tile holds the blocks of one row.
- GroupNorm, on ascend910b: a group that does not fit in UB is read three times.
- PRelu of odd rows or small images, on ascend910b: tiles hold whole rows, and so do not start on 512 bytes.
"""

import argparse
import re
import sys
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from published import CHIPS

from opgen import api
from opgen.cost.model import Part
from opgen.resources import bundled_spec

SPECS = Path(__file__).parent / "specs"
DTYPES = ("float16", "bfloat16")
WIDTHS = (1024, 4096, 5120, 7168, 8192)
OTHER_CALLS_SLACK = 1.1

Shape = tuple[int, ...]


@dataclass(frozen=True)
class Work:
    """`targets` are for CHIPS. `options` are those of `api.bench`."""

    name: str
    spec: Path
    shape: Shape
    targets: tuple[float | None, float | None]
    has_hidden_size: bool = True
    options: Mapping[str, object] = field(default_factory=dict)
    shared: Collection[str] = ()
    """Inputs that have one value along the second axis."""

    @property
    def calls(self) -> list[dict[str, object]]:
        *rows, width = self.shape
        widths = [other for other in WIDTHS if other != width and self.has_hidden_size]
        shapes = [self.shape, (rows[0] + 1 + rows[0] % 2, *self.shape[1:]), *((*rows, other) for other in widths)]
        return [{"shape": shape, "shapes": dict.fromkeys(self.shared, (shape[0], 1, *shape[2:]))} for shape in shapes]


SQUARE = (4096, 4096)
NO_TARGETS = (None, None)
LAST_AXIS = {"attrs": {"begin_norm_axis": -1}}
FIRST_AXIS, SECOND_AXIS = ({"attrs": {"axes": [axis]}} for axis in (0, 1))
BLOCKS_OF_128 = {"attrs": {"block": 128}}
GROUPS = {"attrs": {"num_groups": 32, "activate_silu": False}}
UNSMOOTHED = {"input_shapes": {"smooth_scales": "absent"}}
TABLE = (
    Work("RMSNorm", bundled_spec("rms_norm"), SQUARE, (1.35, 1.1)),
    Work("AddRmsNorm", bundled_spec("add_rms_norm"), SQUARE, (1.35, 1.1)),
    Work("LayerNorm", bundled_spec("layer_norm_v3"), SQUARE, (1.35, 1.1), options=LAST_AXIS),
    Work("RMSNorm's gradients", bundled_spec("rms_norm_grad"), SQUARE, (1.5, 1.2)),
    Work("LayerNorm's gradients", bundled_spec("layer_norm_grad_v3"), SQUARE, (1.5, 1.2)),
    Work("per-token int8", bundled_spec("dynamic_quant"), (2048, 7168), (1.5, 1.2), options=UNSMOOTHED),
    Work("RMSNorm of long rows", bundled_spec("rms_norm"), (4, 131072), (2, 2), False),
    Work("softmax of long rows", bundled_spec("softmax_v2"), (32, 50257), (1.6, 1.6), False),
    Work("sum of all elements", SPECS / "total.yaml", SQUARE, (1.35, 1.55), False),
    Work("column sums", SPECS / "column_sums.yaml", SQUARE, (1.35, 1.55)),
    Work("softmax over axis 0", bundled_spec("softmax_v2"), (200000, 2), (4, 4), False, FIRST_AXIS),
    Work("softmax of short rows", bundled_spec("softmax_v2"), (262144, 64), (1.8, 1.8), False),
    Work("SwiGLU of short rows", bundled_spec("swi_glu"), (363, 367, 14), (2.5, 2.5), False),
    Work("PRelu", bundled_spec("p_relu"), SQUARE, (1.15, 1.15)),
    Work("masked softmax", SPECS / "masked_softmax.yaml", (2, 16, 128, 4096), (1.4, 1.4), shared=["mask"]),
    Work("cross entropy", SPECS / "cross_entropy.yaml", (2048, 128256), (2, 2), False),
    Work("cross entropy with weights and log_prob", bundled_spec("cross_entropy_loss"), (2048, 128256), (2, 2), False),
    Work("softmax of pairs", bundled_spec("softmax_v2"), (1000003, 2), (None, 2), False),
    Work("softmax of odd short rows", bundled_spec("softmax_v2"), (65536, 33), NO_TARGETS, False),
    Work("softmax over axis 1", bundled_spec("softmax_v2"), (3000, 100, 7), NO_TARGETS, False, SECOND_AXIS),
    Work("softmax of many long rows", bundled_spec("softmax_v2"), (1024, 128256), NO_TARGETS, False),
    Work("PRelu of odd rows", bundled_spec("p_relu"), (16384, 1001), NO_TARGETS, False),
    Work("PRelu of small images", bundled_spec("p_relu"), (256, 512, 7, 7), NO_TARGETS, False),
    Work("rotary embedding", SPECS / "rotary.yaml", (4096, 32, 128), (1.4, 1.4), False, shared=["cos", "sin"]),
    Work("interleaved rotary", SPECS / "rotary_pairs.yaml", (4096, 32, 128), (1.4, 1.4), False, shared=["cos", "sin"]),
    Work("int8 in blocks of 32", SPECS / "block_quant.yaml", SQUARE, NO_TARGETS, False),
    Work("int8 in blocks of 128", SPECS / "block_quant.yaml", SQUARE, NO_TARGETS, False, BLOCKS_OF_128),
    Work("int8 with a short block", SPECS / "block_quant.yaml", (4096, 2880), NO_TARGETS, False, BLOCKS_OF_128),
    Work("GroupNorm", bundled_spec("group_norm_silu"), (2, 320, 64, 64), NO_TARGETS, False, GROUPS),
    Work("GroupNorm of small images", bundled_spec("group_norm_silu"), (16, 1280, 8, 8), NO_TARGETS, False, GROUPS),
    Work("GroupNorm of large images", bundled_spec("group_norm_silu"), (1, 128, 512, 512), NO_TARGETS, False, GROUPS),
)


def print_row(work: Work, lists_calls: bool) -> Iterator[str]:
    """Yields the misses."""
    cells = []
    for soc, target in zip(CHIPS, work.targets, strict=True):
        results = api.bench(work.spec, socs=soc, dtypes=DTYPES, shapes=work.calls, **work.options)
        own, others = results[: len(DTYPES)], results[len(DTYPES) :]
        cells += [f"{_worst(own):.2f} ({_worst(others):.2f})", f"{target:g}" if target else "-"]
        for result in results:
            call = _describe(result)
            if lists_calls:
                print(f"  {call}", file=sys.stderr)
            if target and round(result.cost.estimate.floor_ratio, 2) > target * (
                1 if result in own else OTHER_CALLS_SLACK
            ):
                yield f"{work.name}, {call}"
    print(f"| {work.name} | {list(work.shape)} |", " | ".join(cells), "|", flush=True)


def _describe(result: api.Benchmark) -> str:
    cost, estimate = result.cost, result.cost.estimate
    shape = next(iter(result.workload.inputs.values())).shape
    computing = (estimate.parts[Part.LAUNCH] + estimate.vector_us) / estimate.floor_us
    return (
        f"{result.soc} {result.dtype} {list(shape)}: {estimate.floor_ratio:.2f}; the launch and the vector unit alone "
        f"take {computing:.2f}, at {cost.counters['issue_cycles']:.1f} issue cycles per 64 elements"
    )


def _worst(results: Sequence[api.Benchmark]) -> float:
    return max(result.cost.estimate.floor_ratio for result in results)


def main() -> int:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("regex", nargs="?", default="")
    parser.add_argument("--each", action="store_true")
    arguments = parser.parse_args()
    try:
        chosen = [work for work in TABLE if re.search(arguments.regex, work.name, re.IGNORECASE)]
    except re.error as error:
        parser.error(f"'{arguments.regex}' is no regular expression: {error}")
    if not chosen:
        parser.error(f"no row matches; they are: {'; '.join(work.name for work in TABLE)}")
    print("| Work | Shape |", " | ".join(f"{soc} | Target" for soc in CHIPS), "|\n|" + "---|" * 6)
    misses = [miss for work in chosen for miss in print_row(work, arguments.each)]
    for miss in misses:
        print(f"missed: {miss}")
    return bool(misses)


if __name__ == "__main__":
    sys.exit(main())
