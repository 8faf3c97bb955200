"""Runs an operator's golden.py on the rows of its system tests, and compares it with the formula."""

import ast
import csv
import runpy
from collections.abc import Callable, Mapping
from math import prod
from pathlib import Path
from typing import Any

import numpy as np

from opgen.check.compare import first_mismatch
from opgen.check.report import Finding, Status, counted
from opgen.check.values import random_tensor
from opgen.chips import Soc
from opgen.emit import unit_tests as emitted
from opgen.space.operator import Operator
from opgen.space.shapes import CallShapes

_CHECK = "golden.py"
_MOST_ELEMENTS = 100_000
_COLUMNS = ("input_shapes", "input_dtypes", "output_shapes", "output_dtypes", "attributes")

GoldenFunction = Callable[..., Any]


def check_golden(operator: Operator, directory: Path, soc: Soc) -> Finding:
    """A card runs the rows themselves. Here each has to be a valid call, and each small one is computed."""
    script, folder = directory / emitted.GOLDEN, directory / emitted.SYSTEM_DIRECTORY
    tables = [path for each in (folder, folder / soc.family.directory) for path in each.glob("ttk_kernel_*.csv")]
    if not script.is_file() or not tables:
        return Finding(_CHECK, Status.NOT_RUN, "the directory has no golden.py, or no system tests for this chip", soc)
    count, case = 0, ""
    try:
        golden = load_golden(script, operator.spec.name)
        for table in sorted(tables):
            for row in csv.DictReader(table.read_text("utf-8").splitlines()):
                count, case = count + 1, row["testcase_name"]
                check = _first_list_problem if operator.spec.has_lists else _first_problem
                if problem := check(operator, golden, {key: ast.literal_eval(row[key]) for key in _COLUMNS}):
                    return Finding(_CHECK, Status.FAILED, problem, soc, case=case)
    except (Exception, SystemExit) as error:  # Both files are the user's to edit, so anything may be wrong with them.
        return Finding(_CHECK, Status.FAILED, f"{type(error).__name__}: {error}", soc, case=case)
    return Finding(_CHECK, Status.PASSED, counted(count, "system test"), soc)


def load_golden(script: Path, name: str) -> GoldenFunction:
    """The function that the file registers for the kernel `name`."""
    module = runpy.run_path(str(script))
    function: GoldenFunction = module[module["__golden__"]["kernel"][name]]
    return function


def _first_list_problem(operator: Operator, golden: GoldenFunction, row: Mapping[str, Any]) -> str | None:
    """Each position is checked as the last of two, behind tensors of zeros."""
    spec = operator.spec

    def behind_zeros(*inputs: Any, **attrs: object) -> Any:
        pairs = ([np.zeros_like(each), each] for each in inputs)
        given = (
            pair if port.is_list else np.concatenate(pair) if port.per_tensor else pair[1]
            for port, pair in zip(spec.inputs, pairs, strict=True)
        )
        return golden(*given, **attrs)[1::2]

    def at(position: int, column: str) -> list[object]:
        ports = spec.inputs if column.startswith("input") else spec.outputs
        return [
            value[position] if port.is_list else (1,) if port.per_tensor and "shapes" in column else value
            for port, value in zip(ports, row[column], strict=True)
        ]

    positions = range(len(row["input_shapes"][spec.inputs.index(spec.leading_list)]))
    rows = ({**row, **{column: at(position, column) for column in _COLUMNS[:-1]}} for position in positions)
    return next(filter(None, (_first_problem(operator, behind_zeros, each) for each in rows)), None)


def _first_problem(operator: Operator, golden: GoldenFunction, row: Mapping[str, Any]) -> str | None:
    spec, places = operator.spec, [attr.place for attr in operator.spec.host_inputs]
    input_dtypes, input_shapes = (
        [each for place, each in enumerate(row[column]) if place not in places]
        for column in ("input_dtypes", "input_shapes")
    )
    dtypes = [*input_dtypes, *row["output_dtypes"]]
    signature = next((each for each in spec.signatures if [*map(str, each.inputs + each.outputs)] == dtypes), None)
    if signature is None:
        return f"the operator does not take the dtypes {', '.join(dtypes)}"
    attrs = dict(row["attributes"])
    for attr in (attr for attr in spec.attrs if isinstance(attrs.get(attr.name), list)):
        attrs[attr.name] = tuple(attrs[attr.name]) if attr.is_sequence else attrs[attr.name][0]
    ports = zip(spec.inputs, signature.inputs, input_shapes, strict=True)
    given = {port.name: (dtype, tuple(shape)) for port, dtype, shape in ports if shape is not None}
    call = CallShapes.of(operator, {name: shape for name, (_, shape) in given.items()}, attrs)
    listed = [None if shape is None else tuple(shape) for shape in row["output_shapes"]]
    left_out = [port.name for port, shape in zip(spec.outputs, listed, strict=False) if port.optional and shape is None]
    expected = [None if name in left_out else shape for name, shape in call.outputs.items()]
    if listed != expected:
        return f"the output shapes are {list(row['output_shapes'])}, expected {expected}"
    if prod(call.common) > _MOST_ELEMENTS:
        return None
    rng = np.random.default_rng(0)
    inputs = {name: random_tensor(rng, dtype, shape) for name, (dtype, shape) in given.items()}
    copies = [inputs[port.name].copy() if port.name in inputs else None for port in spec.inputs]
    keywords = dict(row["attributes"])
    tensors = spec.with_host_inputs(copies, lambda attr: np.array(keywords.pop(attr.name), np.int64))
    results = golden(*tensors, **keywords)
    results = results if isinstance(results, tuple | list) else [results]
    outputs = {port.name: np.asarray(result) for port, result in zip(spec.outputs, results, strict=True)}
    return first_mismatch(operator, signature, inputs, attrs, outputs)
