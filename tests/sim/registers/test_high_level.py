"""The vendor's high-level calls: their values, the errors of their methods, and their rules."""

import numpy as np
import pytest
from scipy import special
from support.snippets import Snippets

CHIPS = {soc: Snippets(soc) for soc in ("ascend910b", "ascend950")}
X = np.linspace(-6, 6, 128).astype(np.float32)
Y = np.linspace(0.5, 3, 128).astype(np.float32)
TMP = "fresh.ReinterpretCast<uint8_t>()"


def on_both(cases):
    return [
        pytest.param(kernels, kernels.add(f"{code};"), expected, id=f"{soc}-{code}")
        for soc, kernels in CHIPS.items()
        for code, expected in cases.items()
    ]


def shaped(call: str) -> str:
    return f"uint32_t full[] = {{4, 16}}, row[] = {{1, 16}}, column[] = {{4, 1}}, padded[] = {{4, 13}}; {call}"


@pytest.mark.parametrize(
    ("kernels", "kernel", "expected"),
    on_both(
        {
            "Tanh(y, a, 128)": np.tanh(X),
            f"Erf(y, a, {TMP}, 128)": special.erf(X),
            "Erfc(y, a, 128)": special.erfc(X),
            "Sigmoid(y, a, 128)": special.expit(X),
            "Silu(y, a, 128)": X * special.expit(X),
            "SwiGLU(y, b, a, 2.0f, 128)": Y * X * special.expit(2 * X),
            "Gelu(y, a, 128)": X * special.expit(np.sqrt(8 / np.pi) * (X + 0.044715 * X**3)),
            "Power(y, b, a, 128)": Y**X,
            "Power(y, a, 3.0f, 128)": X**3,
            "Sin(y, a, 128)": np.sin(X),
            "Atan(y, a, 128)": np.arctan(X),
            "Cosh(y, a, 128)": np.cosh(X),
            "Asinh(y, a, 128)": np.arcsinh(X),
            "Fmod(y, a, b, 128)": np.fmod(X, Y),
            "Log10(y, b, 128)": np.log10(Y),
            "Floor(y, a, 128)": np.floor(X),
            "Sign(y, a, 128)": np.sign(X),
            shaped("Broadcast<float, 2, 0>(y, a, full, row)"): np.tile(X[:16], 4),
            shaped(f"Broadcast<float, 2, 1>(y, a, full, column, {TMP})"): X[:4].repeat(16),
            shaped("ReduceSum<float, Pattern::Reduce::AR>(y, a, padded, true)"): X[:64].reshape(4, 16)[:, :13].sum(1),
            shaped("ReduceMax<float, Pattern::Reduce::RA>(y, a, padded, true)"): X[48:61],
        }
    ),
)
def test_values(kernels, kernel, expected):
    result = kernels.run(kernel, X, Y).y(np.float32, expected.size)
    np.testing.assert_allclose(result, expected, rtol=3e-6, atol=1e-6)


REGISTERS, MEMORY = CHIPS["ascend950"], CHIPS["ascend910b"]
QUOTIENT = REGISTERS.add("Tanh(y, a, 1);")
COMPENSATED = REGISTERS.add(
    "static constexpr TanhConfig config = {TanhAlgo::SUBSECTION_COMPENSATION}; Tanh<float, false, config>(y, a, 1);"
)


LIMITS = {
    (dtype, name): REGISTERS.add(f"NumericLimits<{device}>::{name}(y.ReinterpretCast<{device}>(), 1);")
    for dtype, device in ((np.float16, "half"), (np.float32, "float"), (np.int32, "int32_t"), (np.uint8, "uint8_t"))
    for name in ("Max", "Lowest")
}


@pytest.mark.parametrize(("dtype", "name"), LIMITS)
def test_numeric_limits(dtype, name):
    limits = np.finfo(dtype) if np.issubdtype(dtype, np.floating) else np.iinfo(dtype)
    assert REGISTERS.run(LIMITS[dtype, name]).y(dtype, 1) == (limits.max if name == "Max" else limits.min)


def test_tanh_cancels_near_zero_unless_it_is_compensated():
    tiny = np.float32([1e-8])
    assert REGISTERS.run(QUOTIENT, tiny).y(np.float32, 1) == 0
    assert REGISTERS.run(COMPENSATED, tiny).y(np.float32, 1) == tiny


@pytest.mark.parametrize(
    ("kernels", "kernel", "fault"),
    [
        *on_both(
            {
                "Erf(y, y, 128)": "overlap",
                "Sigmoid(y, y, 128)": "",
                "Gelu(y, y, 128)": "",
                "Gelu(y[8], y, 128)": "overlap",
                "Tanh(y, a, 257)": "ub-bounds",
                "Tanh(y, a[1], 8)": "alignment",
                "Tanh(y, fresh, 8)": "uninitialised",
                "Tanh(y.ReinterpretCast<int32_t>(), a.ReinterpretCast<int32_t>(), 8)": "unsupported",
            }
        ),
        (MEMORY, MEMORY.add("Tanh(y, a, a.ReinterpretCast<uint8_t>(), 8);"), "overlap"),
        (MEMORY, MEMORY.add("Erf(y, a, fresh[128].ReinterpretCast<uint8_t>(), 8);"), "ub-bounds"),
        (MEMORY, MEMORY.add("Tanh(y, a, b.ReinterpretCast<uint8_t>(), 8); Abs(y, b, 8);"), "uninitialised"),
    ],
)
def test_rules(kernels, kernel, fault):
    assert kernels.run(kernel, X, Y).fault == fault


HALF_GELU = MEMORY.add("Gelu(y.ReinterpretCast<half>(), a.ReinterpretCast<half>(), 1);")
HURRIED_GELU = {kernels: kernels.add("Gelu<float, false, true>(y, a, 1);") for kernels in CHIPS.values()}


def test_gelu_of_half_keeps_its_negative_tail():
    """exp(12) is past the largest half."""
    (tail,) = MEMORY.run(HALF_GELU, np.array([-4.2], np.float16)).y(np.float16, 1)
    assert float(tail) == pytest.approx(-2.6e-5, rel=0.1)


def test_only_the_fast_gelu_of_910b_uses_the_reciprocal():
    one = np.array([1], np.float32)
    errors = {
        kernels: abs(kernels.run(name, one).y(np.float32, 1) - 0.841192) for kernels, name in HURRIED_GELU.items()
    }
    assert errors[REGISTERS] < 1e-6
    assert 1e-5 < errors[MEMORY] < 5e-3
