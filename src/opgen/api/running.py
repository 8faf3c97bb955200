"""`opgen run`"""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from opgen.api.arguments import PathLike, Progress, as_dtype, as_folder, as_list, as_soc
from opgen.api.settings import find_project
from opgen.api.targets import find_targets
from opgen.chips import Soc
from opgen.dtypes import DType
from opgen.errors import InputError, suggest
from opgen.tree.update import replace_files
from opgen.tree.writer import LooseFile

if TYPE_CHECKING:
    from opgen.cost.measurement import Measurement
    from opgen.sim.types import Definition


def run(
    target: PathLike,
    soc: Soc | str,
    values: Mapping[str, object],
    *,
    dtype: DType | str | None = None,
    out: PathLike | None = None,
    without: str | Iterable[str] = (),
    includes: PathLike | Iterable[PathLike] = (),
    folder: PathLike = ".",
    progress: Progress | None = None,
) -> "Measurement":
    """One simulated call. With `out`, also saves `<out>/<output>.npy`.

    `values` holds inputs (an array, a nested list, a `.npy` file or JSON text) and attrs (a value, or its text).
    A tensor list is a list of those, or a `.npz` file, and is saved as one.
    `without` names optional outputs, which are then not computed.
    """
    # NumPy and the simulator are imported only by the commands that need them.
    from opgen.api.attr_values import read_attrs
    from opgen.api.tensors import read_inputs, saved_file
    from opgen.cost.measurement import measure
    from opgen.sim import open_operator

    project = find_project(Path(folder))
    chip, main = as_soc(soc), None if dtype is None else as_dtype(dtype)
    headers = [as_folder(project.folder / include, "--include") for include in as_list(includes)]
    destination = None if out is None else project.folder / out
    if destination and destination.exists() and not destination.is_dir():
        raise InputError(f"{destination} is not a folder", fix="--out names the folder that the outputs go into")
    (found,) = find_targets([target], project)
    spec = found.operator.spec if found.operator else None
    if spec and chip not in spec.socs:
        raise InputError(f"{spec.name} does not support {chip}", fix=f"it has {', '.join(map(str, spec.socs))}")

    with found.on_disk() as directory, open_operator(directory, chip, headers, progress) as operator:
        _check_names(operator.definition, values)
        attrs = read_attrs(operator.definition, values, spec)
        inputs = read_inputs(operator.definition, spec, {**values, **attrs}, main, project.folder)
        result = measure(operator, inputs, attrs, found.operator, as_list(without))
    if destination:
        files = (saved_file(name, data) for name, data in result.outputs.items())
        replace_files([LooseFile(destination / name, content) for name, content in files])
    return result


def _check_names(definition: "Definition", values: Mapping[str, object]) -> None:
    names = [port.name for port in definition.inputs] + [attr.name for attr in definition.attrs]
    for name in values:
        if name not in names:
            raise InputError(f"{definition.op_type} has no input or attr '{name}'", fix=suggest(name, names))
    required = [port.name for port in definition.inputs if not port.optional]
    required += [attr.name for attr in definition.attrs if attr.required and attr.default is None]
    if missing := [name for name in required if values.get(name) is None]:
        fix = f"add {' '.join(f'{name}=VALUE' for name in missing)}"
        raise InputError(f"{definition.op_type} needs a value for {', '.join(missing)}", fix=fix)
