"""The float functions of two values, and those that are exact."""

import numpy as np
import pytest
from support.formulas import operator_for
from support.interpreter import Primitives
from support.kernels import BACKENDS, write_operator

from opgen.emit import GRAPH_MODE
from opgen.oracle.accuracy import FLUSHED_RESULT, ulp
from opgen.oracle.bounds import allowed_outputs
from opgen.oracle.reference import Call
from opgen.sim import open_operator

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")


def pairs():
    """Special values, any bits, like sizes, and near multiples."""
    rng = np.random.default_rng(0)
    sizes = np.array([0, 1e-45, 3e-42, 2.0**-126, 0.1, 1, 2, 3, 2**24 - 1, 3.4028235e38, np.inf, np.nan], np.float32)
    special = np.reshape(np.meshgrid(*[np.concatenate([sizes, -sizes])] * 2), (2, -1))
    bits, usual = rng.integers(0, 2**32, (2, 20_000), np.uint32).view(np.float32), rng.normal(0, 5, (2, 10_000))
    multiples = [usual[1] * np.round(2 ** rng.uniform(0, 26, 10_000)), usual[1]]
    return np.concatenate([special, np.where(np.isnan(bits), 1, bits), usual, multiples], 1).astype(np.float32)


A, B = pairs()
WHOLE = np.arange(-149, 128, dtype=np.float32)
POWERS = np.ldexp(np.float32(1), WHOLE.astype(int))
# The formula, its operands, and its results.
with np.errstate(invalid="ignore"):
    REMAINDERS = [("fmod(a, b)", A, B, np.fmod(A, B)), ("a % b", A, B, A % B), ("a % k", A, B, A % np.float32(0.3))]
EXACT = [
    *REMAINDERS,
    ("copysign(a, b)", A, B, np.copysign(A, B)),
    ("2 * signbit(a) + isfinite(a)", A, B, 2 * np.signbit(A) + np.isfinite(A)),
    ("2 ** a", WHOLE, WHOLE, POWERS),
    ("exp2(a)", WHOLE, WHOLE, POWERS),
    ("log2(a)", POWERS, POWERS, WHOLE),
]


def assert_same_bits(found, expected):
    np.testing.assert_array_equal(found, expected)
    np.testing.assert_array_equal(np.signbit(found) | np.isnan(found), np.signbit(expected) | np.isnan(expected))


def check_angles(found):
    expected = np.arctan2(A.astype(np.float64), B.astype(np.float64))
    counted = np.abs(expected) >= FLUSHED_RESULT
    assert (np.abs(found - expected) <= 4 * ulp(expected))[counted].all()
    assert_same_bits(found[~counted] * 0, expected[~counted] * 0)


def check_quotients(found):
    expected = A.astype(np.float64) // B
    is_large = np.isfinite(A // B) & (np.abs(expected) >= 2**21)
    assert (np.abs(found - expected) <= 4 * ulp(expected))[is_large].all()
    assert_same_bits(found[~is_large], (A // B)[~is_large])


CHECKED = {"atan2(a, b)": check_angles, "a // b": check_quotients}


@pytest.mark.parametrize("soc", BACKENDS, ids=str)
def test_kernels(soc, tmp_path):
    texts = [*(case[0] for case in EXACT), *CHECKED]
    formula = "y = " + "".join(f"{text} if which == {index} else " for index, text in enumerate(texts)) + "a"
    attrs = {"which": {"type": "int"}, "k": {"type": "float", "default": 0.3}}
    operator = operator_for(formula, inputs=("a", "b"), attrs=attrs)
    with open_operator(write_operator(operator, tmp_path, GRAPH_MODE), soc) as simulated:

        def run(text, a, b):
            call = {"a": a, "b": b}, {"which": texts.index(text)}
            found = simulated.run(*call).outputs["y"]
            assert allowed_outputs(Call(operator, operator.spec.signatures[0], *call))["y"].admits(found).all(), text
            return found

        for text, a, b, expected in EXACT:
            assert_same_bits(run(text, a, b), expected)
        for text, check in CHECKED.items():
            check(run(text, A, B))


@pytest.mark.parametrize("fused", [False, True])
@pytest.mark.parametrize("text", ["fmod(a, b)", *CHECKED])
def test_the_bounds_hold_however_the_device_rounds(text, fused):
    check = CHECKED.get(text, lambda found: assert_same_bits(found, np.fmod(A, B)))
    for found in Primitives(operator_for(f"y = {text}", inputs=("a", "b")), fused).every_rounding({"a": A, "b": B}):
        check(found)


def test_ports_may_be_named_like_the_functions():
    operator = operator_for("log2 = tan(tan) + fmod(tan, fmod)", inputs=("tan", "fmod"), outputs=("log2",))
    inputs = {"tan": np.float32([1, 7]), "fmod": np.float32([2, 3])}
    found = Call(operator, operator.spec.signatures[0], inputs, {}).outputs()["log2"]
    np.testing.assert_allclose(found, np.tan([1, 7]) + 1, rtol=1e-6)
