"""The files of op_kernel/. A pattern's template moves the data; a chip family's writer computes on it."""

from opgen.chips import Family
from opgen.emit.context import Context, Files
from opgen.emit.identifiers import Identifiers
from opgen.emit.kernel.compute import describe_compute
from opgen.emit.kernel.model import KernelModel
from opgen.emit.kernel.passes import describe_passes
from opgen.lower.plan import PADDING_BYTES
from opgen.lower.streams import Scope
from opgen.space.operator import Pattern

_MOVEMENT = {Pattern.ELEMENTWISE: "flat", Pattern.BROADCAST: "flat", Pattern.SPLIT: "split", Pattern.REDUCE: "reduce"}


def files(context: Context, model: KernelModel) -> Files:
    paths, pattern = context.paths, context.operator.pattern
    computes = {family: describe_compute(model, family) for family in context.spec.families}
    helpers = {helper for compute in computes.values() for helper in compute.helpers}
    headers = _optional_headers(context, model, helpers)
    view = {
        "model": model,
        "headers": headers,
        "helpers": helpers,
        "arrays": {scope.value: [array for array in model.arrays if array.scope is scope] for scope in Scope},
        "padding_bytes": PADDING_BYTES,
    }
    passes = describe_passes(model) if pattern is Pattern.REDUCE else []
    locals_ = Identifiers(port.name for port in model.ports)
    templates = {
        paths.kernel_entry: "entry.cpp",
        paths.tiling_data: "tiling_data.h",
        paths.tiling_key: "tiling_key.h",
        paths.kernel: f"{_MOVEMENT[pattern]}.h",
        paths.kernel_header("tiles"): "tiles.h",
        **{paths.kernel_header(header): f"{header}.h" for header in headers},
    }
    emitted: Files = {}
    for path, template in templates.items():
        emitted |= context.render(f"op_kernel/{template}.j2", path, passes=passes, locals=locals_, **view)
    for family, compute in computes.items():
        template = f"op_kernel/compute_{family.name.lower()}.h.j2"
        emitted |= context.render(template, paths.compute(family), compute=compute, **view)
    return emitted


def _optional_headers(context: Context, model: KernelModel, helpers: set[str]) -> list[str]:
    """The helpers for moving data that this operator needs."""
    gathers_broadcasts = bool(model.broadcast_arrays) and Family.MEMORY in context.spec.families
    needed = {
        "offsets": gathers_broadcasts or model.has("SHORT_ROWS") or "BuildWordOffsets" in helpers,
        "broadcast": bool(model.broadcast_arrays),
        "folds": context.operator.pattern is Pattern.REDUCE,
        "block": context.operator.axis is not None,
    }
    return [header for header, is_needed in needed.items() if is_needed]
