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
    return f"uint32_t full[] = {{4, 16}}, row[] = {{1, 16}}, column[] = {{4, 1}}, ragged[] = {{4, 13}}; {call}"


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
            "uint32_t to[] = {3, 5}, one[] = {1, 1}; Broadcast<float, 2, 0>(y, a, to, one)": X[:1].repeat(15),
            shaped("ReduceMax<float, Pattern::Reduce::RA>(y, a, full, true)"): X[48:64],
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

SUM_WITH_B_AS_TMP = shaped("ReduceSum<float, Pattern::Reduce::RA>(y, a, b.ReinterpretCast<uint8_t>(), full, true)")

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
        (MEMORY, MEMORY.add(shaped("Broadcast<float, 2, 1>(y, a, full, row);")), "argument"),
        (
            MEMORY,
            MEMORY.add(shaped("ReduceMax<float, Pattern::Reduce::AR>(y, a, full, true); Abs(y, y, 4);")),
            "unordered",
        ),
        (MEMORY, MEMORY.add(shaped("ReduceSum<float, Pattern::Reduce::AR>(y, a, full, true); Abs(y, y, 4);")), ""),
        *on_both({f"{SUM_WITH_B_AS_TMP}; Abs(y, b, 8)": "uninitialised"}),
    ],
)
def test_rules(kernels, kernel, fault):
    assert kernels.run(kernel, X, Y).fault == fault


RAGGED_SUM = shaped("ReduceSum<float, Pattern::Reduce::AR>(y, a, ragged, true);")


@pytest.mark.parametrize(
    ("kernels", "kernel", "pitch"), [(MEMORY, MEMORY.add(RAGGED_SUM), 16), (REGISTERS, REGISTERS.add(RAGGED_SUM), 13)]
)
def test_rows_are_padded_on_910b_and_dense_on_950(kernels, kernel, pitch):
    expected = X[: 4 * pitch].reshape(4, pitch)[:, :13].sum(1)
    np.testing.assert_allclose(kernels.run(kernel, X).y(np.float32, 4), expected, rtol=3e-6)


HALVES = "y.ReinterpretCast<half>(), a.ReinterpretCast<half>(), b.ReinterpretCast<half>()"
BYTES = "y.ReinterpretCast<int8_t>(), a.ReinterpretCast<int8_t>()"
PRECISE = "static constexpr PowerConfig precise = {PowerAlgo::DOUBLE_FLOAT_TECH};"
LEAST_SCRATCH = {
    (MEMORY, "Power(y, b, a, tmp, 8)"): 1280,
    (MEMORY, "Power(y, b, 2.0f, tmp, 8)"): 1536,
    (MEMORY, f"Power({HALVES}, tmp, 8)"): 2048,
    (MEMORY, f"SwiGLU({HALVES}, 1.0f, tmp, 8)"): 1536,
    (MEMORY, shaped("Broadcast<float, 2, 1>(y, a, full, column, tmp)")): 256,
    (MEMORY, shaped("Broadcast<float, 2, 1>(y, a, ragged, column, tmp)")): 768,
    (MEMORY, shaped(f"Broadcast<int8_t, 2, 1>({BYTES}, full, column, tmp)")): 672,
    (MEMORY, shaped("ReduceSum<float, Pattern::Reduce::RA>(y, a, tmp, ragged, true)")): 128,
    (MEMORY, shaped("ReduceMax<float, Pattern::Reduce::AR>(y, a, tmp, ragged, true)")): 128,
    (MEMORY, "uint32_t wide[] = {2, 100}; ReduceSum<float, Pattern::Reduce::AR>(y, a, tmp, wide, true)"): 512,
    (REGISTERS, f"{PRECISE} Power<float, false, precise>(y, b, a, tmp, 8)"): 384,
}


def with_scratch(kernels: Snippets, call: str, size: int) -> str:
    return kernels.add(f"TBuf<> own; GetTPipePtr()->InitBuffer(own, {size}); auto tmp = own.Get<uint8_t>(); {call};")


@pytest.mark.parametrize(
    ("kernels", "enough", "short"),
    [
        pytest.param(kernels, with_scratch(kernels, call, size), with_scratch(kernels, call, size - 32), id=call)
        for (kernels, call), size in LEAST_SCRATCH.items()
    ],
)
def test_least_scratch(kernels, enough, short):
    assert (kernels.run(enough, X, Y).fault, kernels.run(short, X, Y).fault) == ("", "ub-bounds")


SQUARE_ROOT = {kernels: kernels.add("Power(y, a, 0.5f, 1);") for kernels in CHIPS.values()}


def test_power_flushes_a_subnormal_base_on_950():
    roots = {kernels: kernels.run(name, np.float32([1e-40])).y(np.float32, 1) for kernels, name in SQUARE_ROOT.items()}
    assert (roots[MEMORY], roots[REGISTERS]) == (pytest.approx(1e-20, rel=1e-4, abs=0), 0)


HALF_ERF = {
    kernels: kernels.add("Erf(y.ReinterpretCast<half>(), a.ReinterpretCast<half>(), 1);") for kernels in CHIPS.values()
}


def test_erf_of_half_rounds_a_tie_away_from_zero_on_910b():
    tie = np.float16([0.0013408660888671875])
    results = {kernels: kernels.run(name, tie).y(np.uint16, 1) for kernels, name in HALF_ERF.items()}
    assert results[MEMORY] == results[REGISTERS] + 1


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
