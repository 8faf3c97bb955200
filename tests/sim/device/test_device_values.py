"""The memory API computes what NumPy does, apart from each chip's documented quirks."""

from fractions import Fraction

import ml_dtypes
import numpy as np
import pytest
from support.snippets import Snippets

CHIPS = {"ascend910b": Snippets("ascend910b"), "ascend950": Snippets("ascend950")}
A2, A5 = CHIPS.values()
on_both_chips = pytest.mark.parametrize("soc", CHIPS)

F32, F16, BF16 = np.float32, np.float16, ml_dtypes.bfloat16
V = "PipeBarrier<PIPE_V>();"
ALL = "PipeBarrier<PIPE_ALL>();"
RNG = np.random.default_rng(0)
A, B = (RNG.standard_normal((2, 256)) * 3).astype(F32)
RAMP = np.arange(256, dtype=F32)
KEPT = np.frombuffer(b"\xee" * 4, F32)[0]
"""An element of y that nothing has written."""


def on_both(code: str) -> str:
    (name,) = {snippets.add(code) for snippets in CHIPS.values()}
    return name


def viewed(dtype: str, code: str, source: str = "") -> str:
    """Gives `code` the tensors as `p`, `q` (of dtype `source`, if given) and `r`."""
    view = source or dtype
    sources = f"auto p = a.ReinterpretCast<{view}>(), q = b.ReinterpretCast<{view}>();"
    return f"{sources} auto r = y.ReinterpretCast<{dtype}>(); {code}"


def assert_same(got: np.ndarray, expected) -> None:
    expected = np.asarray(expected).astype(got.dtype)
    np.testing.assert_array_equal(got.astype(np.float64), expected.astype(np.float64))
    zeros = expected == 0
    np.testing.assert_array_equal(np.signbit(got[zeros].astype(F32)), np.signbit(expected[zeros].astype(F32)))


def then_kept(values) -> np.ndarray:
    return np.append(np.asarray(values, F32), KEPT)


ARITHMETIC = {
    "Add(r, p, q, 200);": lambda a, b: a + b,
    "Sub(r, p, q, 200);": lambda a, b: a - b,
    "Mul(r, p, q, 200);": lambda a, b: a * b,
    "Div(r, p, q, 200);": lambda a, b: a / b,
    "Max(r, p, q, 200);": np.maximum,
    "Min(r, p, q, 200);": np.minimum,
    "SubRelu(r, p, q, 200);": lambda a, b: np.maximum(a - b, 0),
    "Adds(r, p, T(1.5), 200);": lambda a, _: a + 1.5,
    "Muls(r, p, T(3), 200);": lambda a, _: a * 3,
    "Mins(r, p, T(1), 200);": lambda a, _: np.minimum(a, 1),
    "Relu(r, p, 200);": lambda a, _: np.maximum(a, 0),
    "LeakyRelu(r, p, T(0.25), 200);": lambda a, _: np.where(a > 0, a, a / 4),
    f"Abs(p, p, 200); {V} Sqrt(r, p, 200);": lambda a, _: np.sqrt(abs(a)),
    f"Adds(r, q, T(0), 200); {V} Axpy(r, p, T(2), 200);": lambda a, b: b + 2 * a,
}
ARITHMETIC_KERNELS = {
    (code, dtype): on_both(f"using T = {name}; {viewed(name, code)}")
    for code in ARITHMETIC
    for name, dtype in (("float", F32), ("half", F16))
}

# Code on a = RAMP and b = B, with the start of y after it.
LAYOUTS = {
    "Abs(y, a, 3);": then_kept([0, 1, 2]),
    "Abs(y, a, 2, 2, {1, 1, 1, 4});": [0, 1, *[KEPT] * 6, 32, 33, KEPT],
    "Abs(y, a, 16, 1, {1, 2, 8, 8});": then_kept([*range(8), *range(16, 24)]),
    "uint64_t mask[] = {0b101, 0}; Abs(y, a, mask, 1, {});": [0, KEPT, 2, KEPT],
    "SetMaskCount(); SetVectorMask<float, MaskMode::COUNTER>(70); Abs<float, false>(y, a, MASK_PLACEHOLDER, 1, {}); "
    "SetMaskNorm(); ResetMask();": then_kept(range(70)),
    f"Brcb(fresh, a[8], 1, {{1, 8}}); {V} Mul(y, a, fresh, 64, 2, {{1, 1, 0, 8, 8, 1}});": then_kept(
        RAMP[:128] * np.repeat([8, 9], 64)
    ),
    "Copy(y, a[8], 64, 2, {1, 0, 8, 0});": then_kept(np.tile(RAMP[8:16], 16)),
    "DataCopy(y, a, 15);": then_kept(range(8)),
    "DataCopy(y, a, {2, 1, 1, 0});": then_kept([*range(8), *range(16, 24)]),
    "CreateVecIndex(y, 5.0f, 70);": then_kept(range(5, 75)),
    f"auto at = fresh.ReinterpretCast<int32_t>(); CreateVecIndex(at, 0, 70); {V} Muls(at, at, 12, 70); {V} "
    "Gather(y, a, at.ReinterpretCast<uint32_t>(), 4, 70);": then_kept(RAMP[1:210:3]),
    "uint64_t n; GatherMask(y, a, 2, false, 0, {1, 2, 8, 0}, n);": then_kept(RAMP[1:128:2]),
    f"uint64_t n; auto bits = fresh.ReinterpretCast<uint32_t>(); Duplicate(bits, 0b1001U, 8); {V} "
    f"GatherMask(y, a, bits, true, 5, {{1, 2, 1, 0}}, n); {ALL} y.SetValue(4, n);": then_kept([0, 3, 8, 11, 4]),
    "WholeReduceSum(y, a, 10, 3, 1, 1, 2);": then_kept([45, 205, 365]),
    "WholeReduceMax(y, a, 10, 2, 1, 1, 2, ReduceOrder::ORDER_ONLY_VALUE);": then_kept([9, 25]),
    "WholeReduceMax(y, a, 10, 1, 1, 1, 8);": then_kept([9, np.uint32(9).view(F32)]),
    "BlockReduceSum(y, a, 2, 64, 1, 1, 8);": then_kept(RAMP[:128].reshape(16, 8).sum(1)),
    "PairReduceSum(y, a, 1, 64, 1, 1, 8);": then_kept(RAMP[:64].reshape(32, 2).sum(1)),
    "ReduceSum(y, a, fresh, 201);": then_kept([RAMP[:201].sum()]),
    "ReduceMin(y, b, fresh, 201, true);": then_kept([B[:201].min(), np.uint32(B[:201].argmin()).view(F32)]),
}
LAYOUT_KERNELS = {code: on_both(code) for code in LAYOUTS}

MODES = ("RINT", "FLOOR", "CEIL", "ROUND", "TRUNC")
NARROWING = {
    (dtype, mode): on_both(viewed(name, f"Cast(r, p, RoundMode::CAST_{mode}, 256);", "float"))
    for name, dtype in (("half", F16), ("bfloat16_t", BF16), ("int32_t", np.int32))
    for mode in MODES
}

COMPARISONS = {"LT": np.less, "GT": np.greater, "LE": np.less_equal, "GE": np.greater_equal, "EQ": np.equal}
CHOICE = (
    "auto bits = fresh.ReinterpretCast<uint8_t>(); Compare(bits, a, b, CMPMODE::{}, 64); Duplicate(y, 1.0f, 64); "
    f"{V} Select(y, bits, y, 0.0f, SELMODE::VSEL_TENSOR_SCALAR_MODE, 64);"
)
COMPARE_KERNELS = {mode: on_both(CHOICE.format(mode)) for mode in (*COMPARISONS, "NE")}
SPECIAL = np.array([np.nan, -np.inf, -1, -0.0, 0.0, 1e-40, 1, np.inf], F32)
LEFT, RIGHT = np.repeat(SPECIAL, 8), np.tile(SPECIAL, 8)

EXP, RECIPROCAL, DIVIDE = on_both("Exp(y, a, 64);"), on_both("Reciprocal(y, a, 64);"), on_both("Div(y, a, b, 64);")
MAXIMUM, MINIMUM = on_both("Max(y, a, b, 64);"), on_both("Min(y, a, b, 64);")
MULTIPLY_ADD = on_both(f"Duplicate(y, -1.0f, 8); {V} MulAddDst(y, a, a, 8);")
WRAPPING = on_both(viewed("int32_t", "Mul(r, p, q, 2);"))
FIRST_BITS = on_both(
    "auto bits = b.ReinterpretCast<uint8_t>(); Duplicate(y, -1.0f, 128); "
    f"{V} Select(y, bits, a, y, SELMODE::VSEL_CMPMASK_SPR, 128);"
)
LEAKY = on_both("LeakyRelu(y, a, -2.0f, 4);")
SATURATED_SUM = on_both(viewed("half", "SetCtrlSpr<48, 48>(0); Add(r, p, q, 3);"))
UNSET_MASK = on_both("SetVectorMask<float>(5); Adds<float, false>(y, a, 0.0f, 9);")
MASKED_BLOCKS = on_both("BlockReduceSum(y, a, 1, 8, 1, 1, 8);")
SOFTSIGN = on_both(f"Abs(y, a, 256); {V} Adds(y, y, 1.0f, 256); {V} Div(y, a, y, 256);")

X = "GlobalTensor<float> x; x.SetGlobalBuffer(memory.inputs);"
COPIES = {
    "DataCopy(y, x, 15);": then_kept(range(8)),
    "DataCopy(y, x[1], {2, 1, 1, 0});": then_kept([*range(1, 9), *range(17, 25)]),
    "DataCopyPad(y, x[1], DataCopyExtParams(2, 12, 4, 0, 0), {true, 1, 2, 9});": then_kept(
        [9, 1, 2, 3, 9, 9, 9, 9, 9, 5, 6, 7, 9, 9, 9, 9]
    ),
    "SetPadValue(7.0f); DataCopyPad(y, x, DataCopyExtParams(1, 8, 0, 0, 0), {false, 0, 1, 0});": then_kept(
        [0, 1, *[7] * 6]
    ),
}
COPY_KERNELS = {code: on_both(X + code) for code in COPIES}
FILLER = on_both(
    f"{X} DataCopyPad(fresh, x[5], DataCopyExtParams(1, 8, 0, 0, 0), {{true, 0, 0, 0}}); {ALL} "
    "y.SetValue(0, reinterpret_cast<float*>(fresh.GetPhyAddr())[7]);"
)

COPIES_950 = {
    "DataCopyPad<float, PaddingMode::Compact>(y, x, DataCopyExtParams(4, 8, 4, 0, 0), {});": [0, 1, 3, 4, 6, 7, 9, 10],
    "DataCopyPad(y, x, DataCopyExtParams(2, 32, -32, 0, 0), {});": [*range(8), *range(8)],
    "DataCopy<float, 2>(y, x, {{{0, 1}, {1, 3}, {3, 2}, {}, {}}, 0});": [0, 0, 0, 1, 1, 1],
    "DataCopy<float, 2>(y, x, {{{3, 1}, {1, 2}, {2, 3}, {}, {}}, 0});": [0, 3, 1, 4, 2, 5],
    "DataCopy<float, 1>(y, x[1], {{{1}, {1}, {2}, {1}, {2}}, 9});": [9, 1, 2, 9, 9],
    "SetLoopModePara({2, 1, 128, 32, 0, 0}, DataCopyMVType::OUT_TO_UB); "
    "DataCopyPad(y, x, DataCopyExtParams(1, 32, 0, 0, 0), {});": [*range(8), *range(32, 40)],
    "DeInterleave(y, fresh, a, 32);": range(0, 32, 2),
    "Subs(y, 1.0f, a, 3);": [1, 0, -1],
}
KERNELS_950 = {code: A5.add(X + code) for code in COPIES_950}
EXACT_EXP = A5.add("static constexpr ExpConfig keep = {ExpAlgo::PRECISION_1ULP_FTZ_FALSE}; Exp<float, keep>(y, a, 1);")
SUM_AFTER_RESET = A5.add(viewed("half", "ResetCtrlSpr<48, 48>(); Add(r, p, q, 3);"))

# Calls on ascend910b after a mask of 5 lanes, with how many lanes the mask register has after them.
OFFSETS = "fresh.ReinterpretCast<uint32_t>()"
MASKS_LEFT = {
    "Abs(b, a, 3);": 64,
    "Brcb(b, a, 1, {1, 8});": 64,
    "Compares(b.ReinterpretCast<uint8_t>(), a, 0.0f, CMPMODE::LT, 64);": 5,
    "Compares(b.ReinterpretCast<uint8_t>(), a, 0.0f, CMPMODE::LT, 64, 1, {});": 5,
    f"Duplicate({OFFSETS}, 0U, 70); {V} Gather(b, a, {OFFSETS}, 0, 70);": 6,
    "uint64_t n; GatherMask(b, a, 1, false, 0, {1, 1, 8, 0}, n);": 0,
}
MASK_KERNELS = {
    code: A2.add(f"SetVectorMask<float>(5); {code} Abs<float, false>(y, a, MASK_PLACEHOLDER, 1, {{}});")
    for code in MASKS_LEFT
}
PADDED_TWICE = A2.add(
    f"{X} DataCopyExtParams two(1, 8, 0, 0, 0); SetPadValue(7.0f); "
    "DataCopyPad(fresh, x, two, {true, 0, 1, 9}); DataCopyPad(y, x, two, {false, 0, 1, 0});"
)


@on_both_chips
@pytest.mark.parametrize(("code", "dtype"), ARITHMETIC_KERNELS)
def test_arithmetic_is_correctly_rounded(soc, code, dtype):
    a, b = A.astype(dtype), B.astype(dtype)
    assert_same(CHIPS[soc].run(ARITHMETIC_KERNELS[code, dtype], a, b).y(dtype, 200), ARITHMETIC[code](a, b)[:200])


@on_both_chips
@pytest.mark.parametrize("code", LAYOUTS | COPIES)
def test_masks_strides_and_padding(soc, code):
    expected = (LAYOUTS | COPIES)[code]
    assert_same(CHIPS[soc].run((LAYOUT_KERNELS | COPY_KERNELS)[code], RAMP, B).y(F32, len(expected)), expected)


@pytest.mark.parametrize("code", COPIES_950)
def test_what_only_950_has(code):
    expected = then_kept(COPIES_950[code])
    assert_same(A5.run(KERNELS_950[code], RAMP).y(F32, len(expected)), expected)


def pick_neighbour(value: Fraction, low: Fraction, high: Fraction, low_is_even: bool, mode: str) -> Fraction:
    inward, outward = (low, high) if value > 0 else (high, low)
    if mode in ("RINT", "ROUND") and value - low != high - value:
        return low if value - low < high - value else high
    return {"RINT": low if low_is_even else high, "ROUND": outward, "FLOOR": low, "CEIL": high, "TRUNC": inward}[mode]


@on_both_chips
@pytest.mark.parametrize(("dtype", "mode"), NARROWING)
def test_every_rounding_mode(soc, dtype, mode):
    """Values a quarter, a half and three quarters of the way between neighbours, subnormals included."""
    rng = np.random.default_rng(1)
    codes = np.append(rng.integers(1, 0x7B00, 40), [1, 2]).astype(np.uint16)
    grid = (
        [codes.astype(np.int32), codes.astype(np.int32) + 1]
        if dtype is np.int32
        else [codes.view(dtype), (codes + 1).view(dtype)]
    )
    values, expected = [], []
    for code, *pair in zip(codes, *grid, strict=True):
        near, far = (Fraction(float(end)) for end in pair)
        for quarters in (1, 2, 3):
            value = near + (far - near) * quarters / 4
            values += [value, -value]
            expected.append(pick_neighbour(value, near, far, code % 2 == 0, mode))
            expected.append(pick_neighbour(-value, -far, -near, code % 2 == 1, mode))
    got = CHIPS[soc].run(NARROWING[dtype, mode], np.array(values, F32)).y(dtype, len(values))
    assert [Fraction(float(value)) for value in got] == expected


@on_both_chips
def test_casts_at_the_edges(soc):
    edges = np.array([np.nan, np.inf, -3e9, 65519, 65520, -0.0, 1e-10], F32)
    integers = CHIPS[soc].run(NARROWING[np.int32, "RINT"], edges).y(np.int32, 3)
    assert list(integers) == [0, 2**31 - 1, -(2**31)]
    assert_same(
        CHIPS[soc].run(NARROWING[F16, "RINT"], edges).y(F16, 7), [np.nan, np.inf, -np.inf, 65504, np.inf, -0.0, 0]
    )
    assert_same(CHIPS[soc].run(NARROWING[F16, "TRUNC"], edges).y(F16, 5), [np.nan, np.inf, -65504, 65504, 65504])


@on_both_chips
@pytest.mark.parametrize("mode", COMPARISONS)
def test_comparisons_are_ieee(soc, mode):
    assert_same(CHIPS[soc].run(COMPARE_KERNELS[mode], LEFT, RIGHT).y(F32, 64), COMPARISONS[mode](LEFT, RIGHT))


def test_not_equal_is_false_for_nan_only_on_910b():
    assert_same(A2.run(COMPARE_KERNELS["NE"], LEFT, RIGHT).y(F32, 64), (LEFT < RIGHT) | (LEFT > RIGHT))
    assert_same(A5.run(COMPARE_KERNELS["NE"], LEFT, RIGHT).y(F32, 64), LEFT != RIGHT)


@on_both_chips
def test_max_and_min_propagate_nan_and_order_zeros(soc):
    a, b = np.array([[np.nan, 1, 0.0, -0.0], [1, np.nan, -0.0, 0.0]], F32)
    assert_same(CHIPS[soc].run(MAXIMUM, a, b).y(F32, 4), [np.nan, np.nan, 0.0, 0.0])
    assert_same(CHIPS[soc].run(MINIMUM, a, b).y(F32, 4), [np.nan, np.nan, -0.0, -0.0])


@on_both_chips
def test_leaky_relu_goes_by_the_sign_bit(soc):
    assert_same(CHIPS[soc].run(LEAKY, np.array([0.0, -0.0, -1, np.nan], F32)).y(F32, 4), [0.0, 0.0, 2, np.nan])


@pytest.mark.parametrize(("chip", "kernel"), [(A2, SATURATED_SUM), (A5, SATURATED_SUM), (A5, SUM_AFTER_RESET)])
def test_half_arithmetic_obeys_the_saturating_mode(chip, kernel):
    halves = np.array([60000, -np.inf, np.nan], F16)
    assert_same(chip.run(kernel, halves, halves).y(F16, 3), [65504, -65504, 0])


@pytest.mark.parametrize(("code", "lanes"), MASKS_LEFT.items())
def test_the_mask_that_a_call_leaves_on_910b(code, lanes):
    assert_same(A2.run(MASK_KERNELS[code], RAMP).y(F32, lanes + 1), then_kept(range(lanes)))


def test_only_910b_drops_the_count_of_a_call_that_sets_no_mask():
    assert_same(A2.run(UNSET_MASK, RAMP).y(F32, 6), then_kept(range(5)))
    assert_same(A5.run(UNSET_MASK, RAMP).y(F32, 10), then_kept(range(9)))


def test_a_padded_copy_replaces_the_pad_value_on_910b():
    assert_same(A2.run(PADDED_TWICE, RAMP).y(F32, 3), [0, 1, 9])


def test_only_950_flushes_subnormals():
    low, tiny = np.array([-90], F32), np.array([1e-40], F32)
    assert A2.run(EXP, low).y(F32, 1) == A5.run(EXACT_EXP, low).y(F32, 1) == F32(np.exp(-90.0))
    assert A5.run(EXP, low).y(F32, 1) == 0
    assert A2.run(DIVIDE, tiny, tiny).y(F32, 1) == 1
    assert np.isnan(A5.run(DIVIDE, tiny, tiny).y(F32, 1))


def test_the_reciprocal_of_910b_is_an_estimate():
    assert 1e-3 < abs(A2.run(RECIPROCAL, A).y(F32, 64) * A[:64] - 1).max() < 5e-3
    assert_same(A5.run(RECIPROCAL, A).y(F32, 64), 1 / A[:64])


def test_only_950_fuses_multiply_and_add():
    near_one = np.array([1 + 2**-12], F32)
    assert A2.run(MULTIPLY_ADD, near_one).y(F32, 1) == 2**-11
    assert A5.run(MULTIPLY_ADD, near_one).y(F32, 1) == 2**-11 + 2**-24


def test_a_masked_block_gets_the_identity_only_on_950():
    assert_same(A2.run(MASKED_BLOCKS, RAMP).y(F32, 2), [28, KEPT])
    assert_same(A5.run(MASKED_BLOCKS, RAMP).y(F32, 2), [28, 0])


@on_both_chips
def test_integers_wrap(soc):
    a, b = np.array([[2**31 - 1, -70000], [2, 70000]], np.int32)
    assert_same(CHIPS[soc].run(WRAPPING, a, b).y(np.int32, 2), a * b)


@on_both_chips
def test_the_first_select_mode_reuses_its_bits(soc):
    got = CHIPS[soc].run(FIRST_BITS, RAMP, b"\x02").y(F32, 128)
    assert list(got[got >= 0]) == [1, 65]


@on_both_chips
def test_the_filler_is_the_first_element_of_the_row(soc):
    assert CHIPS[soc].run(FILLER, RAMP).y(F32, 1) == 5


@pytest.mark.parametrize(("soc", "cycles"), [("ascend910b", 4), ("ascend950", 6)])
def test_softsign_costs_three_instructions(soc, cycles):
    counters = CHIPS[soc].run(SOFTSIGN, A).counters
    per_vector = [counters[name] / 4 for name in ("compute_instr", "ub_loads", "ub_stores", "issue_cycles")]
    assert per_vector == [3, 4, 3, cycles]
