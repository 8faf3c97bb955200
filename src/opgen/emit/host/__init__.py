"""The host's files: the rules for a valid call, shape and dtype inference, and tiling."""

from opgen.chips import Family
from opgen.emit.context import Context, Files
from opgen.emit.host.budgets import describe_budgets
from opgen.emit.host.rules import describe_rules
from opgen.emit.host.terms import describe_terms
from opgen.emit.kernel.model import KernelModel
from opgen.lower.plan import USABLE_UB_BYTES


def files(context: Context, model: KernelModel) -> Files:
    spec, paths = context.spec, context.paths
    terms = describe_terms(model)
    schedule = "reduce" if model.has("ROWS") else "flat" if model.has("FLAT") else "split"
    templates = {
        paths.rules: "op_host/rules.h",
        paths.infershape: "op_host/infershape.cpp",
        f"op_graph/{spec.name}_graph_infer.cpp": "op_graph/graph_infer.cpp",
        paths.host_header("buffers"): "op_host/buffers.h",
        paths.host_header("schedule"): f"op_host/schedule_{schedule}.h",
        paths.plan: "op_host/plan.h",
        paths.tiling_header: "op_host/tiling.h",
    }
    if spec.attrs:
        templates[paths.host_header("attrs")] = "op_host/attrs.h"
    if terms:
        templates[paths.host_header("scalars")] = "op_host/scalars.h"
    view = {
        "model": model,
        "rules": describe_rules(context.operator),
        "terms": terms,
        "budgets": {family: describe_budgets(model, family) for family in spec.families},
        "usable_ub_bytes": USABLE_UB_BYTES,
        "scopes": {array.scope.value for array in model.arrays},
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
