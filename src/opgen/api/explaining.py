"""`opgen explain`"""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from opgen.api.arguments import PathLike, Progress, as_dtype, as_list, as_soc
from opgen.api.settings import find_project
from opgen.api.targets import find_spec, find_targets
from opgen.api.workloads import ShapeLike, as_attrs, as_shapes, one_of_each_family, require_among
from opgen.chips import Soc
from opgen.dtypes import DType
from opgen.errors import InputError

if TYPE_CHECKING:
    from opgen.cost.explanation import Explanation


def explain(
    spec: PathLike,
    *,
    socs: Soc | str | Iterable[Soc | str] = (),
    dtypes: DType | str | Iterable[DType | str] = (),
    shape: ShapeLike | None = None,
    input_shapes: Mapping[str, ShapeLike] | None = None,
    attrs: Mapping[str, object] | None = None,
    folder: PathLike = ".",
    progress: Progress | None = None,
) -> list["Explanation"]:
    """One explanation for each chip and dtype; by default one chip of each family, and the spec's first dtype.

    `shape` is that of the largest inputs, and `input_shapes` sets single ones. Without a C++ compiler, the
    explanations have no tiling and no cost.
    """
    # NumPy and the simulator are imported only by the commands that need them.
    from opgen.cost.explanation import Explainer
    from opgen.cost.workload import make_workload, spec_dtypes
    from opgen.sim import open_operator

    project = find_project(Path(folder))
    wanted_socs, wanted_dtypes = [*map(as_soc, as_list(socs))], [*map(as_dtype, as_list(dtypes))]
    shapes = as_shapes(shape, input_shapes)
    (target,) = find_targets([find_spec(spec, project).absolute()], project)
    operator = target.operator
    assert operator is not None
    require_among(wanted_socs, operator.spec.socs, operator.spec.name)
    require_among(wanted_dtypes, operator.spec.dtypes, operator.spec.name)
    chips = dict.fromkeys(wanted_socs or one_of_each_family(operator.spec.socs))
    combinations = {main: spec_dtypes(operator)[main] for main in wanted_dtypes or operator.spec.dtypes[:1]}

    explainer = Explainer(operator)
    if reason := _why_nothing_can_run():
        return [explainer.unrun(soc, main, inputs, reason) for soc in chips for main, inputs in combinations.items()]
    explanations = []
    with target.on_disk() as directory:
        for soc in chips:
            with open_operator(directory, soc, progress=progress) as simulated:
                values = as_attrs(simulated.definition, attrs)
                for main, inputs in combinations.items():
                    explanations.append(explainer.run(simulated, main, make_workload(operator, inputs, shapes, values)))
    return explanations


def _why_nothing_can_run() -> str | None:
    from opgen.sim.compiler import find_compiler

    try:
        find_compiler()
    except InputError as error:
        return str(error)
    return None
