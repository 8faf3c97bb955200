"""The comparison with PyTorch refuses wrong kernels, also where an operator cancels. The oracle plays the kernel."""

from types import SimpleNamespace

import numpy as np
import pytest
from support.kernels import bundled

from opgen.check.probe import Probe
from opgen.chips import Soc
from opgen.dtypes import DType
from opgen.emit.expectation import stable_form
from opgen.oracle.reference import evaluate

pytest.importorskip("torch")

from catalogue.comparison import differences
from catalogue.references import CATALOGUE

# Each is wrong only for small results, which an absolute allowance would let through.
FAULTS = {
    "zeros": lambda y: np.where(np.abs(y) < 1e-6, 0, y),
    "slightly off": lambda y: np.where(np.abs(y) < 1e-6, y * 1.02, y),
}


def first_difference(name, dtype, fault=lambda y: y):
    operator = bundled(name)
    signature = next(each for each in operator.spec.signatures if each.main is dtype)

    def run(inputs, attrs):
        outputs = evaluate(stable_form(operator, signature), signature, inputs, attrs)
        with np.errstate(all="ignore"):
            faulty = {port: fault(y.astype(np.float32)).astype(y.dtype) for port, y in outputs.items()}
        return SimpleNamespace(outputs=faulty)

    probe = Probe(operator, SimpleNamespace(run=run), Soc.ASCEND950, signature)
    return next(differences(probe, CATALOGUE[name]), None)


@pytest.mark.parametrize("dtype", [DType.FLOAT32, DType.BFLOAT16], ids=str)
@pytest.mark.parametrize("name", ["silu_grad", "gelu_v2", "softmax_grad"])
def test_a_kernel_that_is_wrong_in_the_tails_is_refused(name, dtype):
    assert first_difference(name, dtype) is None
    assert first_difference(name, dtype, np.zeros_like)
    assert {fault: bool(first_difference(name, dtype, FAULTS[fault])) for fault in FAULTS} == dict.fromkeys(
        FAULTS, True
    )


def test_a_float32_kernel_that_is_off_in_the_sixth_digit_is_refused():
    assert first_difference("silu_grad", DType.FLOAT32, lambda y: y * np.float32(1.000005))
