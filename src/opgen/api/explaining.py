"""`opgen explain`"""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from opgen.api.arguments import PathLike, Progress, as_dtype, as_folder, as_list, as_soc
from opgen.api.settings import find_project
from opgen.api.targets import find_targets
from opgen.api.workloads import ShapeLike, as_attrs, as_shapes, one_of_each_family, require_among
from opgen.chips import Soc
from opgen.dtypes import DType
from opgen.errors import InputError

if TYPE_CHECKING:
    from opgen.cost.explanation import Explanation
    from opgen.sim.types import AttrValue


def explain(
    spec: PathLike,
    *,
    socs: Soc | str | Iterable[Soc | str] = (),
    dtypes: DType | str | Iterable[DType | str] = (),
    shape: ShapeLike | None = None,
    input_shapes: Mapping[str, ShapeLike] | None = None,
    attrs: Mapping[str, object] | None = None,
    includes: PathLike | Iterable[PathLike] = (),
    folder: PathLike = ".",
    progress: Progress | None = None,
) -> list["Explanation"]:
    """One explanation for each chip and dtype; by default one chip of each family, and the spec's first dtype.

    `spec` may also be an operator's directory. `shape` is that of the largest inputs, and `input_shapes` sets single
    ones. Without a C++ compiler, a spec's explanations have no tiling and no cost.
    """
    # NumPy and the simulator are imported only by the commands that need them.
    from opgen.check.suite import defined_socs
    from opgen.cost.explanation import Explainer, explain_hand_written
    from opgen.cost.workload import definition_dtypes, make_workload, spec_dtypes
    from opgen.sim import open_operator

    project = find_project(Path(folder))
    wanted_socs, wanted_dtypes = [*map(as_soc, as_list(socs))], [*map(as_dtype, as_list(dtypes))]
    shapes = as_shapes(shape, input_shapes)
    headers = [as_folder(project.folder / include, "--include") for include in as_list(includes)]
    (target,) = find_targets([spec], project)
    operator = target.operator
    name = operator.spec.name if operator else target.directory.name
    offered_socs = operator.spec.socs if operator else [*defined_socs(target.directory)]
    require_among(wanted_socs or one_of_each_family(offered_socs or Soc), offered_socs, name)
    chips = dict.fromkeys(wanted_socs or one_of_each_family(offered_socs))

    def chosen(offered: Mapping[DType, dict[str, DType]]) -> Iterable[tuple[DType, dict[str, DType]]]:
        require_among(wanted_dtypes, [*offered], name)
        return {main: offered[main] for main in wanted_dtypes or [*offered][:1]}.items()

    def of_spec(soc: Soc, values: "Mapping[str, AttrValue]") -> Iterable[tuple[DType, dict[str, DType]]]:
        assert operator is not None
        offered = spec_dtypes(operator, soc.family, values)
        # A chip that was not asked for is left out if it lacks the dtypes.
        lacks = not {*wanted_dtypes} <= {*offered} or not operator.spec.takes(soc.family, values)
        return () if lacks and not wanted_socs and soc is not [*chips][-1] else chosen(offered)

    if operator:
        require_among(wanted_dtypes, operator.spec.dtypes, name)
    explainer = Explainer(operator, as_generated=target.files is not None) if operator else None
    if explainer and (reason := _why_nothing_can_run()):
        return [explainer.unrun(soc, main, inputs, reason) for soc in chips for main, inputs in of_spec(soc, {})]
    explanations = []
    with target.on_disk() as directory:
        for soc in chips:
            with open_operator(directory, soc, headers, progress) as simulated:
                values = as_attrs(simulated.definition, attrs, operator)
                for main, inputs in (
                    of_spec(soc, values) if operator else chosen(definition_dtypes(simulated.definition))
                ):
                    workload = make_workload(operator, inputs, shapes, values)
                    explanations.append(
                        explainer.run(simulated, main, inputs, workload)
                        if explainer
                        else explain_hand_written(simulated, main, workload)
                    )
    return explanations


def _why_nothing_can_run() -> str | None:
    from opgen.sim.compiler import find_compiler

    try:
        find_compiler()
    except InputError as error:
        return str(error)
    return None
