"""`opgen bench`"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from opgen.api.arguments import PathLike, Progress, as_dtype, as_folder, as_list, as_soc
from opgen.api.calls import Call, CallsLike, placed, read_calls
from opgen.api.settings import find_project
from opgen.api.targets import Target, find_targets
from opgen.api.workloads import ShapeLike, as_attrs, as_shapes, one_of_each_family
from opgen.chips import Family, Soc
from opgen.dtypes import DType
from opgen.errors import InputError, Problem
from opgen.tree.update import replace_files
from opgen.tree.writer import LooseFile

if TYPE_CHECKING:
    from opgen.cost.measurement import Cost
    from opgen.cost.workload import Workload
    from opgen.sim import SimulatedOperator

_PLOT_FORMATS = (".png", ".svg", ".pdf")


@dataclass(frozen=True)
class Benchmark:
    """One operator on one chip with one main dtype. `rival` is the cost of the same call of `against`."""

    name: str
    soc: Soc
    dtype: DType
    workload: "Workload"
    cost: "Cost"
    rival: "Cost | None" = None


def bench(
    targets: PathLike | Iterable[PathLike] = (),
    *,
    socs: Soc | str | Iterable[Soc | str] = (),
    dtypes: DType | str | Iterable[DType | str] = (),
    shape: ShapeLike | None = None,
    input_shapes: Mapping[str, ShapeLike] | None = None,
    attrs: Mapping[str, object] | None = None,
    shapes: CallsLike | None = None,
    against: PathLike | None = None,
    includes: PathLike | Iterable[PathLike] = (),
    plot: PathLike | None = None,
    folder: PathLike = ".",
    progress: Progress | None = None,
    on_result: Callable[[Benchmark], None] | None = None,
) -> list[Benchmark]:
    """Counts each target's work and models its time; by default on one chip of each family, with every main dtype.

    `shapes` is a list of calls, or a file with one; `shape`, `input_shapes` and `attrs` fill in what a call lacks.
    What a target or `against` does not support is left out. `plot` is a file for the roofline plot.
    """
    project = find_project(Path(folder))
    found = find_targets(as_list(targets), project)
    if not found:
        raise InputError(f"there are no specs in {project.specs}/", fix="start one with `opgen new NAME`")
    if against is not None and len(found) > 1:
        raise InputError(f"--against compares one operator, not {len(found)}", fix="name one TARGET")
    plot_file = None if plot is None else _plot_file(project.folder / plot)
    as_shapes(shape, input_shapes)
    given = Call(shape, input_shapes or {}, attrs or {})
    session = _Session(
        socs=[*dict.fromkeys(map(as_soc, as_list(socs)))],
        dtypes=[*map(as_dtype, as_list(dtypes))],
        calls=[given] if shapes is None else [call.over(given) for call in read_calls(shapes, project.folder)],
        rival=None if against is None else find_targets([against], project)[0],
        headers=[as_folder(project.folder / include, "--include") for include in as_list(includes)],
        progress=progress,
        left_out=[],
    )
    results = []
    unmade = [call for call in session.calls if not (call.dtypes and session.dtypes)]
    for target in found:
        for call, result in session.run(target):
            results.append(result)
            unmade = [each for each in unmade if each is not call]
            if on_result:
                on_result(result)
    if not results:
        raise InputError(dict.fromkeys(session.left_out))
    if unmade:
        message = f"no operator here takes {' or '.join(map(str, unmade[0].dtypes))}"
        raise InputError(message, unmade[0].position, "change this call's dtype, or remove the call")
    if plot_file:
        replace_files([LooseFile(plot_file, _roofline(results, plot_file))])
    return results


def is_roofline(file: Path) -> bool:
    """Whether `file` is a plot that `bench` drew."""
    from opgen.cost.roofline import SIGNATURE

    return file.is_file() and SIGNATURE.encode() in file.read_bytes()


@dataclass(frozen=True)
class _Session:
    socs: Sequence[Soc]
    dtypes: Sequence[DType]
    calls: Sequence[Call]
    rival: Target | None
    headers: Sequence[Path]
    progress: Progress | None
    left_out: list[Problem]

    def run(self, target: Target) -> Iterator[tuple[Call, Benchmark]]:
        covered: list[Soc] = []
        for soc in self.socs or Soc:
            if not self.socs and soc not in one_of_each_family([*covered, soc]):
                continue
            with ExitStack() as stack:
                own = stack.enter_context(self._opened(target, soc))
                other = stack.enter_context(self._opened(self.rival, soc)) if own and self.rival else None
                if own and (other or not self.rival):
                    covered.append(soc)
                    for call in self.calls:
                        with placed(call.position):
                            yield from ((call, each) for each in self._on_chip(target, call, own, other))

    def _on_chip(
        self, target: Target, call: Call, own: "SimulatedOperator", other: "SimulatedOperator | None"
    ) -> Iterator[Benchmark]:
        from opgen.cost.workload import definition_dtypes, make_workload, spec_dtypes

        name = target.operator.spec.name if target.operator else target.directory.name
        operator = target.operator
        shapes, attrs = as_shapes(call.shape, call.input_shapes), as_attrs(own.definition, call.attrs, operator)
        families = [each for each in Family if operator and operator.spec.takes(each, attrs)]
        if families and own.soc.family not in families and not self.socs:
            return  # The call is for another chip.
        offered = spec_dtypes(operator, own.soc.family, attrs) if operator else definition_dtypes(own.definition)
        chosen = [main for main in offered if all(main in only for only in (self.dtypes, call.dtypes) if only)]
        if not chosen:
            self._leave_out(name, call.dtypes or self.dtypes, offered)
        for main in chosen:
            if other and main not in (its_dtypes := definition_dtypes(other.definition)):
                self._leave_out(other.directory.name, [main], its_dtypes)
                continue
            its_own = {port.name for port in other.definition.inputs} - offered[main].keys() if other else set()
            extra = {name: shape for name, shape in shapes.named.items() if name in its_own}
            workload = make_workload(target.operator, offered[main], shapes.without(extra), attrs)
            its_workload = workload.renamed(own.definition, other.definition, extra) if other else workload
            result = Benchmark(name, own.soc, main, workload, self._cost(own, workload, target))
            yield replace(result, rival=self._cost(other, its_workload, self.rival)) if other and self.rival else result

    def _cost(self, simulated: "SimulatedOperator", workload: "Workload", target: Target) -> "Cost":
        from opgen.cost.measurement import count

        if self.progress:
            self.progress(f"simulating {simulated.directory.name} on {simulated.soc}")
        return count(simulated, workload, target.operator, as_generated=target.files is not None)

    @contextmanager
    def _opened(self, target: Target, soc: Soc) -> Iterator["SimulatedOperator | None"]:
        """None if the operator is not for this chip."""
        from opgen.check.suite import defined_socs
        from opgen.sim import open_operator

        offered = target.operator.spec.socs if target.operator else defined_socs(target.directory)
        if soc not in offered:
            self._leave_out(target.directory.name, [soc], offered)
            yield None
            return
        # A rival is measured and not judged, and several of ops-nn's lack a barrier that the manual asks for.
        opened = partial(open_operator, includes=self.headers, progress=self.progress, auto_sync=target is self.rival)
        with target.on_disk() as directory, opened(directory, soc) as simulated:
            yield simulated

    def _leave_out(self, name: str, wanted: Iterable[Soc | DType], offered: Iterable[Soc | DType]) -> None:
        message = f"{name} does not support {' or '.join(map(str, wanted))}"
        self.left_out.append(Problem(message, fix=f"it has {', '.join(map(str, offered)) or 'none that opgen knows'}"))


def _plot_file(file: Path) -> Path:
    if file.suffix.lower() not in _PLOT_FORMATS or file.is_dir():
        raise InputError(f"cannot draw a plot into {file}", fix=f"name a file that ends in {', '.join(_PLOT_FORMATS)}")
    return file


def _roofline(results: Sequence[Benchmark], file: Path) -> bytes:
    from opgen.cost.roofline import Point, draw_roofline

    points = [
        Point(each.name, each.soc, each.dtype, cost, is_rival=cost is each.rival)
        for each in results
        for cost in (each.cost, each.rival)
        if cost
    ]
    return draw_roofline(points, file.suffix.lower().removeprefix("."))
