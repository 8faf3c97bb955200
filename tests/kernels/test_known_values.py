from pathlib import Path

import numpy as np
import pytest
import yaml
from support.formulas import operator_for, tensors
from support.kernels import BACKENDS, probing, write_operator

from opgen.check.accuracy import ulp

ENTRIES = yaml.safe_load(Path(__file__).with_name("known_values.yaml").read_text())


@pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: f"{entry['source']} {entry['dtype']}")
def test_known_values(entry, tmp_path):
    attrs = {name: {"type": "float", "default": value} for name, value in entry["attrs"].items()}
    operator = operator_for(entry["formula"], entry["dtype"], list(entry["inputs"]), ["out"], attrs=attrs)
    dtype, expected = operator.spec.dtypes[0], np.array(entry["expected"], np.float64)
    finite = np.isfinite(expected)
    slack = entry["max_ulp"] * ulp(expected[finite], dtype) if dtype.is_float else 0
    directory = write_operator(operator, tmp_path)
    for soc in BACKENDS:
        with probing(operator, directory, soc) as probe:
            found = probe.simulated.run(tensors(operator, **entry["inputs"]), {}).outputs["out"].astype(np.float64)
        np.testing.assert_array_equal(found[~finite], expected[~finite])
        assert (np.abs(found[finite] - expected[finite]) <= slack).all(), f"{soc} gives {found}"
