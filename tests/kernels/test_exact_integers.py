"""Powers and sums of integers, against Python's own integers."""

import numpy as np
import pytest
from support.formulas import operator_for
from support.kernels import BACKENDS, write_operator

from opgen.oracle.reference import evaluate
from opgen.sim import open_operator


def clipped(values, dtype):
    limits = np.iinfo(dtype)
    return np.clip(values, limits.min, limits.max).astype(dtype)


def check(operator, simulated, inputs, attrs, expected):
    for found in (simulated.run(inputs, attrs).outputs, evaluate(operator, operator.spec.signatures[0], inputs, attrs)):
        for name, values in expected.items():
            np.testing.assert_array_equal(found[name], values, name)


@pytest.mark.parametrize("soc", BACKENDS, ids=str)
def test_powers_are_exact_or_saturate(soc, tmp_path):
    outputs = {"cube": {}, "by_attr": {}, "by_tensor": {"dtypes": ["int64"]}, "gap": {}, "above": {"dtypes": ["bool"]}}
    formula = "cube = x ** 3; by_attr = x ** k; by_tensor = x ** n; gap = x ** 2 - n ** 2; above = x ** 2 > x ** 2 - 1"
    operator = operator_for(formula, "int32", ("x", "n"), outputs, attrs={"k": {"type": "int"}})
    bases = [0, 1, 2, 3, 7, 1290, 1291, 46340, 46341, 2097151, 2097152, 2**31 - 1]
    exponents = [*range(66), 128, 129]
    x, n = (each.astype(object) for each in np.meshgrid([*bases, *(-base for base in bases), -(2**31)], exponents))
    inputs = {"x": x.astype(np.int32), "n": n.astype(np.int32)}
    expected = {"cube": clipped(x**3, "int32"), "by_tensor": clipped(x**n, "int64"), "above": True}
    expected["gap"] = clipped(x**2 - n**2, "int32")
    close = {"x": np.array([2**30, 1, -1, 2], np.int32), "n": np.array([2**30 - 1, -5, -5, -1], np.int32)}

    with open_operator(write_operator(operator, tmp_path), soc) as simulated:
        for k in (0, 2, 19, 31, 64):
            check(operator, simulated, inputs, {"k": k}, expected | {"by_attr": clipped(x**k, "int32")})
        check(operator, simulated, close, {"k": 2**60 + 1}, {"by_attr": [2**31 - 1, 1, -1, 2**31 - 1]})
        huge = {"x": np.int32([-2, -2]), "n": np.int32([2**31 - 1, 2**31 - 2])}
        check(operator, simulated, huge, {"k": 2**60 + 1}, {"by_attr": -(2**31), "by_tensor": [-(2**63), 2**63 - 1]})
        negative = {"by_attr": [0, 1, -1, 0], "by_tensor": [2**63 - 1, 1, -1, 0], "gap": [2**31 - 1, -24, -24, 3]}
        check(operator, simulated, close, {"k": -3}, negative)


@pytest.mark.parametrize("soc", BACKENDS, ids=str)
def test_sums_are_exact_or_saturate(soc, tmp_path):
    outputs = {"total": {}, "narrow": {"dtypes": ["int32"]}, "count": {}}
    formula = "total = sum(x, a); narrow = sum(x, a) - 1; count = sum(x > 0, a)"
    operator = operator_for(formula, "int64", outputs=outputs, attrs={"a": {"type": "axis"}})
    rng = np.random.default_rng(0)

    with open_operator(write_operator(operator, tmp_path), soc) as simulated:
        for rows, half in ((300, 1), (5, 20), (5, 333), (4, 70_000)):
            # Partial sums overflow, and cancel in the end.
            terms = rng.integers(-(2**63) + 1, 2**63, (rows, half))
            last = np.resize([2**63 - 1, -(2**63), 2**24 + 2, 2**62], (rows, 1))
            x = np.concatenate([terms, last, -terms], 1)
            x[3] = 2**62
            for axis, tensor in [(1, x), (0, x.T.copy())][: 1 if half > 1000 else 2]:
                total = tensor.astype(object).sum(axis, keepdims=True)
                expected = {"total": clipped(total, "int64"), "narrow": clipped(total - 1, "int32")}
                expected["count"] = (tensor > 0).sum(axis, keepdims=True)
                check(operator, simulated, {"x": tensor}, {"a": axis}, expected)
        check(operator, simulated, {"x": x[:, :0]}, {"a": 1}, {"total": 0, "narrow": -1, "count": 0})
