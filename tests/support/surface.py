"""Describes opgen's public interface, in a form that can be compared with a release's."""

import inspect
from enum import Enum
from pathlib import Path

import numpy as np

from opgen import api
from opgen.chips import Soc
from opgen.cli import commands
from opgen.errors import InputError, Position
from opgen.sim import open_operator


def parameters(function) -> list[str]:
    """As `name=default`, with a `*` before the names that must be given by keyword."""
    return [
        "*" * (one.kind is one.KEYWORD_ONLY) + one.name + ("" if one.default is one.empty else f"={one.default!r}")
        for one in inspect.signature(function).parameters.values()
        if one.name != "self"
    ]


def members(value) -> list[str]:
    if isinstance(value, type) and issubclass(value, Enum):
        return [member.name for member in value]
    return sorted(name for name in dir(value) if not name.startswith("_"))


def flags() -> dict[str, list[str]]:
    return {name: [flag for one in command.params for flag in one.opts] for name, command in commands.commands.items()}


def results(folder: Path) -> dict[str, object]:
    """One of each thing that the API returns, found as a user's program finds it."""
    call = {"socs": "ascend950", "dtypes": "float32", "folder": folder}
    scaffolded = api.init(folder / "other")
    created = api.new("relu6", folder=folder)
    (plan,) = created.generated.update.plans
    entry = next(one for one in api.list_specs(folder=folder) if one.name == "hard_shrink")
    run = api.run("relu6", "ascend950", {"x": np.float32([1, 7])}, folder=folder)
    (benchmark,) = api.bench("relu6", shape=2, **call)
    (report,) = api.test("relu6", **call)
    (problem,) = (error := InputError("wrong", Position("file"))).problems
    with open_operator(plan.directory, Soc.ASCEND950) as simulated:
        definition = simulated.definition
    return {
        "init": scaffolded,
        "new": created,
        "gen": created.generated,
        "gen.update": created.generated.update,
        "gen.update.plans": plan,
        "gen.update.plans.steps": plan.steps[0],
        "gen.update.plans.steps.verdict": type(plan.steps[0].verdict),
        "list_specs": entry,
        "list_specs.spec": entry.spec,
        "list_specs.spec.inputs": entry.spec.inputs[0],
        "list_specs.spec.attrs": entry.spec.attrs[0],
        "list_specs.spec.aclnn": entry.spec.aclnn,
        "run": run,
        "run.tiling": run.tiling,
        "run.estimate": run.estimate,
        "bench": benchmark,
        "bench.cost": benchmark.cost,
        "bench.workload": benchmark.workload,
        "explain": api.explain("relu6", shape=2, **call)[0],
        "test": report,
        "test.findings": report.findings[0],
        "test.findings.status": type(report.findings[0].status),
        "derive": api.derive("softsign", folder=folder),
        "import_specs": api.import_specs(Path(__file__).parents[1] / "spec/samples/msopgen.json", folder=folder)[0],
        "error": error,
        "error.problems": problem,
        "error.problems.position": problem.position,
        "open_operator.definition": definition,
    }
