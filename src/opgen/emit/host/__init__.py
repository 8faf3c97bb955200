"""The host's files: the rules for a valid call, shape and dtype inference, and tiling."""

from functools import partial

from opgen.emit.context import Context, Files
from opgen.emit.host.axes import axes_text, cut_shape_text, walked_text, with_named_axes
from opgen.emit.host.dtypes import describe_dtypes
from opgen.emit.host.planning import describe_planning
from opgen.emit.host.rules import describe_rules
from opgen.emit.host.shapes import ShapeFunctions, check_inputs, describe_shapes
from opgen.emit.host.sweeps import describe_sweeps
from opgen.emit.host.terms import describe_terms
from opgen.emit.layout import Layout
from opgen.language.operations import MAX_POSITIONS
from opgen.lower.plan import BYTES_BELOW_SCRATCH
from opgen.spec.model import MAX_TENSORS


def files(context: Context, takes_names: bool) -> Files:
    """If it `takes_names`, a caller of the shape rules can say what a refusal calls each port and attr."""
    spec, paths, kernel = context.spec, context.paths, context.kernel
    terms, shapes = describe_terms(kernel), describe_shapes(context.operator, takes_names)
    templates = {
        paths.rules: "op_host/rules.h",
        paths.infershape: "op_host/infershape.cpp",
        f"op_graph/{spec.name}_graph_infer.cpp": "op_graph/graph_infer.cpp",
        paths.plan: "op_host/plan.h",
        paths.tiling_header: "op_host/tiling.h",
    }
    if spec.attrs:
        templates[paths.host_header("attrs")] = "op_host/attrs.h"
    if terms:
        templates[paths.host_header("scalars")] = "op_host/scalars.h"
    if kernel.shares_schedulers:
        templates[paths.host_header("schedule")] = "op_host/schedule.h"
    view = {
        "rules": describe_rules(context.operator),
        "dtypes": describe_dtypes(spec),
        "shapes": shapes,
        "takes_names": takes_names,
        "max_tensors": MAX_TENSORS,
        "check_known": check_inputs(context.operator, may_be_unknown=False),
        "library_inference": _library_inference(context, shapes),
        "terms": terms,
        "with_named_axes": partial(with_named_axes, context.operator),
        "planning": describe_planning(context),
        "sweeps": describe_sweeps(kernel),
        "saved": [(each, walked_text(context.operator, ~each.repeats)) for each in kernel.saved],
        "numbered_axes": [axes_text(context.operator, axes.within_runs) for axes in context.operator.numbered_axes],
        "cut_shape": cut_shape_text(context.operator) if context.operator.runs else "",
        "max_positions": MAX_POSITIONS,
        "usable_ub_bytes": {family: kernel.usable_ub_bytes(family) for family in spec.families},
        "bytes_below_scratch": BYTES_BELOW_SCRATCH,
    }
    emitted: Files = {}
    for path, template in templates.items():
        emitted |= context.render(f"{template}.j2", path, **view)
    for family in spec.families:
        emitted |= context.render("op_host/tiling.cpp.j2", paths.tiling(family), family=family, **view)
    return emitted


def _library_inference(context: Context, shapes: ShapeFunctions) -> str:
    """Which of opbase's InferShape4 functions does the job. They set one output, and only ops-nn links them."""
    output, *others = context.spec.outputs
    if others or output.optional or context.spec.has_lists or context.style.layout is Layout.STANDALONE:
        return ""
    return "Elewise" if shapes.is_copied else "Broadcast" if shapes.is_broadcast else ""
