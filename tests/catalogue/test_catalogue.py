"""Every bundled operator is generated, checked statically, run on both chip families and compared with PyTorch.

Compiling is most of the cost, so each family gets one float dtype and one integer dtype, which differ from operator
to operator. OPGEN_ALL_DTYPES=1 runs them all.
"""

import os
import re
from pathlib import Path
from zlib import crc32

import pytest
from support.kernels import BACKENDS, bundled, failures, probing, write_operator

from opgen.check.selection import short_cases
from opgen.lint import check_directory, slow_loops
from opgen.resources import BUNDLED_SPECS, bundled_specs

pytest.importorskip("torch")

from catalogue.comparison import differences
from catalogue.references import CATALOGUE

NAMES = list(bundled_specs())
PAGE = Path(__file__).parents[2] / "docs" / "catalogue.md"


def chosen_dtypes(spec, soc):
    if os.environ.get("OPGEN_ALL_DTYPES"):
        return spec.dtypes
    turn = crc32(spec.name.encode()) + BACKENDS.index(soc)
    floats = [dtype for dtype in spec.dtypes if dtype.is_float]
    integers = [dtype for dtype in spec.dtypes if not dtype.is_float]
    return [kind[turn % len(kind)] for kind in (floats, integers) if kind]


@pytest.mark.parametrize("name", NAMES)
def test_operator_is_right(name, tmp_path):
    operator = bundled(name)
    assert operator.spec.name == name
    directory = write_operator(operator, tmp_path)
    problems = [str(problem) for problem in (*check_directory(directory), *slow_loops(directory))]
    for soc in BACKENDS:
        for dtype in chosen_dtypes(operator.spec, soc):
            with probing(operator, directory, soc, dtype) as probe:
                problems += failures(probe, short_cases)
                problems += [f"{soc} {dtype}: {text}" for text in differences(probe, CATALOGUE[name])]
    assert not problems, "\n".join(problems)


def test_no_two_operators_share_a_type_or_an_api():
    specs = [bundled(name).spec for name in NAMES]
    apis = [spec.aclnn.name for spec in specs if spec.aclnn.mode != "none"]
    assert len({spec.op for spec in specs}) == len(specs)
    assert len(set(apis)) == len(apis)


def test_each_spec_is_in_the_folder_of_its_category():
    expected = {BUNDLED_SPECS / bundled(name).spec.category / f"{name}.yaml" for name in NAMES}
    assert set(BUNDLED_SPECS.rglob("*.yaml")) == expected


def test_the_page_lists_each_operator_with_its_type_and_api():
    row = r"^\| \[(\w+)\]\(\.\./specs/\w+/\1\.yaml\) \| (\w+) \| (\w+)"
    rows = sorted(re.findall(row, PAGE.read_text("utf-8"), re.MULTILINE))
    specs = [bundled(name).spec for name in NAMES]
    assert rows == [(spec.name, spec.op, "none" if spec.aclnn.mode == "none" else spec.aclnn.name) for spec in specs]
