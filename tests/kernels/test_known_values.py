from pathlib import Path

import numpy as np
import pytest
import yaml
from support.formulas import operator_for, tensors
from support.kernels import BACKENDS, probing, write_operator

from opgen.oracle.accuracy import ulp

ENTRIES = yaml.safe_load(Path(__file__).with_name("known_values.yaml").read_text())
# Floats of one dtype share a build. Integers do not, since a float arm beside them would change their type.
GROUPS = [
    *([entry for entry in ENTRIES if entry["dtype"] == dtype] for dtype in ("float16", "float32")),
    *([entry] for entry in ENTRIES if entry["dtype"] not in ("float16", "float32")),
]


def operator_of(entries):
    """Each entry's formula is a kernel variant, which the attr `entry` picks."""
    *arms, last = (entry["formula"].removeprefix("out = ") for entry in entries)
    formula = "out = " + "".join(f"({arm}) if entry == {number} else " for number, arm in enumerate(arms)) + f"({last})"
    attrs = {name: {"type": "float", "default": 1.0} for entry in entries for name in entry["attrs"]}
    inputs = dict.fromkeys(name for entry in entries for name in entry["inputs"])
    return operator_for(formula, entries[0]["dtype"], list(inputs), ["out"], attrs=attrs | {"entry": {"type": "int"}})


def check(probe, number, entry):
    dtype, expected = probe.signature.main, np.array(entry["expected"], np.float64)
    unread = {port.name: [0] * expected.size for port in probe.operator.spec.inputs}
    inputs = tensors(probe.operator, **unread | entry["inputs"])
    found = probe.simulated.run(inputs, entry["attrs"] | {"entry": number}).outputs["out"].astype(np.float64)
    message = f"{entry['source']}: {probe.soc} gives {found}"
    finite = np.isfinite(expected)
    slack = entry["max_ulp"] * ulp(expected[finite], dtype) if dtype.is_float else 0
    np.testing.assert_array_equal(found[~finite], expected[~finite], message)
    assert (np.abs(found[finite] - expected[finite]) <= slack).all(), message
    assert np.signbit(found[(expected == 0) & np.signbit(expected)]).all(), message


@pytest.mark.parametrize("entries", GROUPS, ids=lambda entries: entries[0]["dtype"])
def test_known_values(entries, tmp_path):
    operator = operator_of(entries)
    directory = write_operator(operator, tmp_path)
    for soc in BACKENDS:
        with probing(operator, directory, soc) as probe:
            for number, entry in enumerate(entries):
                check(probe, number, entry)
