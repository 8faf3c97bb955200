"""The host's files: the rules for a valid call, shape and dtype inference, and tiling."""

from opgen.chips import Family
from opgen.emit.context import Context, Files
from opgen.emit.host.axes import axes_text
from opgen.emit.host.rules import describe_rules
from opgen.emit.host.shapes import describe_shapes
from opgen.emit.host.sweeps import describe_sweeps
from opgen.emit.host.terms import describe_terms
from opgen.kernel.budgets import MEANINGS, budget_names
from opgen.lower.plan import USABLE_UB_BYTES


def files(context: Context) -> Files:
    spec, paths, kernel = context.spec, context.paths, context.kernel
    terms = describe_terms(kernel)
    budgets = [budget for table in kernel.budgets.values() for budget in table]
    templates = {
        paths.rules: "op_host/rules.h",
        paths.infershape: "op_host/infershape.cpp",
        f"op_graph/{spec.name}_graph_infer.cpp": "op_graph/graph_infer.cpp",
        paths.host_header("buffers"): "op_host/buffers.h",
        paths.host_header("schedule"): "op_host/schedule.h",
        paths.plan: "op_host/plan.h",
        paths.tiling_header: "op_host/tiling.h",
    }
    if spec.attrs:
        templates[paths.host_header("attrs")] = "op_host/attrs.h"
    if terms:
        templates[paths.host_header("scalars")] = "op_host/scalars.h"
    view = {
        "rules": describe_rules(context.operator),
        "shapes": describe_shapes(context.operator),
        "terms": terms,
        "sweeps": describe_sweeps(kernel),
        "saved": [(each, axes_text(context.operator, ~each.repeats)) for each in kernel.saved],
        "budget_members": {name: MEANINGS[name] for name in budget_names(budgets)},
        "usable_ub_bytes": USABLE_UB_BYTES,
    }
    emitted: Files = {}
    for path, template in templates.items():
        emitted |= context.render(f"{template}.j2", path, **view)
    served: dict[str, list[Family]] = {}
    for family in spec.families:
        served.setdefault(paths.tiling(family), []).append(family)
    for path, families in served.items():
        emitted |= context.render("op_host/tiling.cpp.j2", path, families=families)
    return emitted
