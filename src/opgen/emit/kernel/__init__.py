"""The files of op_kernel/. A skeleton's template moves the data; a chip family's writer computes on it."""

from collections.abc import Sequence

from opgen.chips import Family
from opgen.dtypes import DType
from opgen.emit import cpp
from opgen.emit.context import Context, Files
from opgen.emit.kernel.compute import ComputeClass, describe_compute, share_init
from opgen.emit.kernel.routes import Route, describe_routes
from opgen.identifiers import Identifiers
from opgen.kernel.model import Kernel
from opgen.lower.descriptions import FOLD_WORDS
from opgen.lower.plan import PADDING_BYTES


def files(context: Context) -> Files:
    paths, kernel = context.paths, context.kernel
    computes = {
        family: [describe_compute(kernel, sweep, family) for sweep in kernel.sweeps] for family in context.spec.families
    }
    helpers = {family: {name for each in own for name in each.helpers} for family, own in computes.items()}
    headers = _optional_headers(kernel, helpers.get(Family.MEMORY, set()))
    sweeps = zip(kernel.sweeps, zip(*computes.values(), strict=True), strict=True)
    folds = [word.upper() for op, word in FOLD_WORDS.items() if any(each.op == op for each in kernel.reductions)]
    view = {
        "headers": headers,
        "folds": folds,
        "lane_folds": [fold for fold in folds if fold != "PRODUCT"],
        "sums_integers": "WrappingFold" in helpers.get(Family.MEMORY, ()),
        "stored_otherwise": [dtype for dtype in DType if dtype.names.stored != dtype.device],
        "padding_bytes": PADDING_BYTES,
        "comment_text": cpp.comment_text,
        "init_arguments": {sweep.member: share_init(classes) for sweep, classes in sweeps},
    }
    locals_ = Identifiers(kernel.entry_parameters)
    templates = {
        paths.kernel_entry: "entry.cpp",
        paths.tiling_data: "tiling_data.h",
        paths.tiling_key: "tiling_key.h",
        paths.kernel: "kernel.h",
        **({} if kernel.has_port_queues else {paths.kernel_header("tiles"): "tiles.h"}),
        **{paths.kernel_header(header): f"{header}.h" for header in headers},
    }
    emitted: Files = {}
    for path, template in templates.items():
        emitted |= context.render(f"op_kernel/{template}.j2", path, locals=locals_, **view)
    for family, own in computes.items():
        template = f"op_kernel/compute_{family.name.lower()}.h.j2"
        parts = {"computes": own, "helpers": helpers[family], "routes": _routes(own)}
        emitted |= context.render(template, paths.compute(family), **parts, **view)
    return emitted


def _routes(computes: Sequence[ComputeClass]) -> dict[str, list[Route]]:
    """The sweeps share each helper that loads or stores."""
    moved: dict[str, set[DType]] = {}
    for compute in computes:
        for helper, dtypes in compute.moved.items():
            moved.setdefault(helper, set()).update(dtypes)
    return {helper: describe_routes(dtypes) for helper, dtypes in moved.items()}


def _optional_headers(kernel: Kernel, memory_helpers: set[str]) -> list[str]:
    """The helpers for moving data that this operator needs."""
    broadcasts = any(sweep.expanded for sweep in kernel.flat_sweeps)
    counts = any(array.tensor.counts for sweep in kernel.flat_sweeps for array in sweep.expanded)
    gathers = any(sweep.stacks for sweep in kernel.sweeps)
    gathers |= counts or (broadcasts and Family.MEMORY in kernel.operator.spec.families)
    needed = {
        "offsets": gathers or any(sweep.transposes for sweep in kernel.sweeps) or "BuildWordOffsets" in memory_helpers,
        "counter": kernel.counts,
        "broadcast": broadcasts,
        "folds": bool(kernel.reductions),
        "stack": any(sweep.stacks for sweep in kernel.sweeps),
        "block": bool(kernel.block_sweeps),
        "stripes": any(sweep.packs or sweep.pairs for sweep in kernel.sweeps),
    }
    return [header for header, is_needed in needed.items() if is_needed]
