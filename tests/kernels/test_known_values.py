from pathlib import Path

import numpy as np
import pytest
import yaml
from support.formulas import operator_for, tensors
from support.kernels import BACKENDS, probing, write_operator

from opgen.derive import derive
from opgen.oracle.accuracy import ulp

ENTRIES = yaml.safe_load(Path(__file__).with_name("known_values.yaml").read_text())


def build_of(number, entry):
    """Floats of one dtype share a build. Integers do not, since a float arm beside them would change their type."""
    return entry.get("build") or entry["dtype"] + ("" if "float" in entry["dtype"] else f" {number}")


GROUPS = {}
for number, entry in enumerate(ENTRIES):
    GROUPS.setdefault(build_of(number, entry), []).append(entry)


def operator_of(entries):
    """Each entry's formula is a kernel variant, which the attr `entry` picks."""
    *arms, last = (entry["formula"].removeprefix("out = ") for entry in entries)
    formula = "out = " + "".join(f"({arm}) if entry == {number} else " for number, arm in enumerate(arms)) + f"({last})"
    attrs = {
        name: {"type": type(value).__name__, "default": 1}
        for entry in entries
        for name, value in entry["attrs"].items()
    }
    inputs = dict.fromkeys(name for entry in entries for name in entry["inputs"] if name != "dout")
    ports = {name: {"shape": "scalar"} if name == "scalar" else {} for name in inputs}
    operator = operator_for(formula, entries[0]["dtype"], ports, ["out"], attrs=attrs | {"entry": {"type": "int"}})
    return derive(operator, "SampleGrad", "sample_grad").operator if "gradient" in entries[0] else operator


def check(probe, number, entry):
    dtype, expected = probe.signature.main, np.array(entry["expected"], np.float64)
    unread = {
        port.name: np.zeros(np.shape(next(iter(entry["inputs"].values())))) for port in probe.operator.spec.inputs
    }
    unread["scalar"] = 0
    inputs = tensors(probe.operator, **unread | entry["inputs"])
    outputs = probe.simulated.run(inputs, entry["attrs"] | {"entry": number}).outputs
    found = outputs[entry.get("gradient", "out")].astype(np.float64)
    expected = np.broadcast_to(expected, found.shape)
    message = f"{entry['source']}: {probe.soc} gives {found}"
    finite = np.isfinite(expected)
    slack = entry["max_ulp"] * ulp(expected[finite], dtype) + entry.get("floor", 0) if dtype.is_float else 0
    np.testing.assert_array_equal(found[~finite], expected[~finite], message)
    assert (np.abs(found[finite] - expected[finite]) <= slack).all(), message
    assert np.signbit(found[(expected == 0) & np.signbit(expected)]).all(), message


@pytest.mark.parametrize("entries", GROUPS.values(), ids=GROUPS)
def test_known_values(entries, tmp_path):
    operator = operator_of(entries)
    directory = write_operator(operator, tmp_path)
    for soc in BACKENDS:
        with probing(operator, directory, soc) as probe:
            for number, entry in enumerate(entries):
                check(probe, number, entry)
