"""The bundled one-input activations on every 16-bit input, however a device within 1 ulp rounds."""

import numpy as np
import pytest
from support.formulas import operator_for
from support.interpreter import Primitives
from support.kernels import bundled

from opgen.check.exhaustive import measure
from opgen.check.values import every_value

ACTIVATIONS = [
    *("bnll", "celu", "elu", "erfinv", "fast_gelu", "gelu", "gelu_v2"),
    *("log_sigmoid", "mish", "selu", "sigmoid", "softplus", "softplus_v2", "swish"),
]


@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
@pytest.mark.parametrize("name", ACTIVATIONS)
def test_an_activation_is_within_an_ulp(name, dtype):
    spec = bundled(name).spec
    attrs = {attr.name: {"type": attr.type.value, "default": attr.default} for attr in spec.attrs}
    operator = operator_for(spec.formula.text, dtype, attrs=attrs)
    signature = operator.spec.signatures[0]
    x = every_value(signature.main)
    programs = (Primitives(operator, fused) for fused in (False, True))
    with np.errstate(all="ignore"):
        results = np.array([y for program in programs for y in program.every_rounding({"x": x.astype(np.float32)})])
        for extreme in (results.min(axis=0), results.max(axis=0)):
            assert measure(operator, signature, {"x": x}, {}, {"y": extreme.astype(x.dtype)})["y"].ulps <= 1
