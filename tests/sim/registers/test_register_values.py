"""What register calls compute, against NumPy."""

import ml_dtypes
import numpy as np
import pytest
from support.snippets import UNTOUCHED, Snippets

kernels = Snippets("ascend950")
F32, F16, BF16 = np.float32, np.float16, ml_dtypes.bfloat16
RNG = np.random.default_rng(0)
A, B = (RNG.normal(size=(2, 64)) * 3).astype(F32)
COUNTING = np.arange(512, dtype=np.uint16)


def lanewise(statement: str, dtype: str = "float", count: int = 256) -> str:
    """Loads `p` and `q`, runs the statement under `m`, a mask of `count` lanes, and stores all of `r`."""
    return kernels.vector(f"""
        RegTensor<{dtype}> p, q, r;
        uint32_t count = {count};
        MaskReg m = UpdateMask<{dtype}>(count), all = CreateMask<{dtype}>(), c, d;
        LoadAlign(p, ({dtype}*)a); LoadAlign(q, ({dtype}*)b);
        {statement};
        StoreAlign(({dtype}*)y, r, all);""")


def fused(x, y, z):
    return (np.float64(x) * np.float64(y) + np.float64(z)).astype(F32)


FLOAT_CASES = {
    "Add(r, p, q, m)": A + B,
    "Sub(r, p, q, m)": A - B,
    "Mul(r, p, q, m)": A * B,
    "Div(r, p, q, m)": A / B,
    "Max(r, p, q, m)": np.maximum(A, B),
    "Mins(r, p, 0.5f, m)": np.minimum(A, F32(0.5)),
    "Adds(r, p, 2, m)": A + 2,
    "Neg(r, p, m)": -A,
    "Relu(r, p, m)": np.maximum(A, 0),
    "AbsSub(r, p, q, m)": abs(A - B),
    "LeakyRelu(r, p, 0.25f, m)": np.where(A > 0, A, A / 4),
    "Prelu(r, p, q, m)": np.where(A > 0, A, A * B),
    "r = q; Axpy(r, p, 0.3f, m)": fused(A, F32(0.3), B),
    "r = q; MulAddDst(r, p, p, m)": fused(A, A, B),
    "r = q; FusedMulDstAdd(r, p, p, m)": fused(B, A, A),
    "Truncate<float, RoundMode::CAST_FLOOR>(r, p, m)": np.floor(A),
    "Duplicate(r, p, m)": np.full(64, A[0]),
    "Duplicate<float, HighLowPart::HIGHEST>(r, p, m)": np.full(64, A[63]),
    "Abs(r, p, m); Sqrt(r, r, m)": np.sqrt(abs(A)),
    "ShiftLefts((RegTensor<uint32_t>&)r, (RegTensor<uint32_t>&)p, int16_t(1), m)": (A.view(np.uint32) << 1).view(F32),
}


@pytest.mark.parametrize(
    ("kernel", "expected"), [pytest.param(lanewise(s, count=41), e, id=s) for s, e in FLOAT_CASES.items()]
)
def test_arithmetic_zeroes_inactive_lanes(kernel, expected):
    np.testing.assert_array_equal(kernels.run(kernel, A, B).y(F32, 64), np.where(np.arange(64) < 41, expected, 0))


FIRST = np.arange(64) < 41
WHOLE_REGISTER_CASES = {
    "r = q; Max<float, MaskMergeMode::MERGING>(r, r, p, m)": np.where(FIRST, np.maximum(A, B), B),
    "r = q; Duplicate<float, MaskMergeMode::MERGING>(r, 1.0f, m)": np.where(FIRST, 1, B),
    "r = q; Copy(r, p, m)": np.where(FIRST, A, B),
    "Compare<float, CMPMODE::GT>(c, p, q, m); Select(r, p, q, c)": np.where(FIRST & (A > B), A, B),
    "CompareScalar<float, CMPMODE::LT>(c, p, 0, all); MaskNot(d, c, m); Select(r, p, q, d)": np.where(
        FIRST & (A >= 0), A, B
    ),
    "c = CreateMask<float, MaskPattern::M3>(); Xor(d, c, m, all); Select(r, p, q, d)": np.where(
        FIRST ^ (np.arange(64) % 3 == 0), A, B
    ),
    "Arange(r, 5)": np.arange(5, 69),
    "Arange<float, IndexOrder::DECREASE_ORDER>(r, 5)": np.arange(68, 4, -1),
    "Interleave(p, r, p, q)": np.stack([A, B], 1).ravel()[64:],
    "DeInterleave(p, r, p, q)": np.concatenate([A, B])[1::2],
    "c = CreateMask<float, MaskPattern::M4>(); Squeeze(r, p, c)": np.pad(A[::4], (0, 48)),
    "RegTensor<int32_t> i; Arange(i, 3); Gather(r, p, (RegTensor<uint32_t>&)i)": np.roll(A, -3),
    "PairReduceElem(r, p, all)": np.pad(A[::2] + A[1::2], (0, 32)),
    "ReduceDataBlock<ReduceType::MAX>(r, p, all)": np.pad(A.reshape(8, 8).max(1), (0, 56)),
    "ReduceMin(r, p, m)": np.pad([A[:41].min(), np.uint32(A[:41].argmin()).view(F32)], (0, 62)),
}


@pytest.mark.parametrize(
    ("kernel", "expected"), [pytest.param(lanewise(s, count=41), e, id=s) for s, e in WHOLE_REGISTER_CASES.items()]
)
def test_calls_that_merge_or_move_lanes(kernel, expected):
    np.testing.assert_array_equal(kernels.run(kernel, A, B).y(F32, 64), expected)


@pytest.mark.parametrize(
    ("kernel", "expected"),
    [
        (lanewise("Exp(r, p, m)"), np.exp(A.astype(float))),
        (lanewise("ExpSub(r, p, q, m)"), np.exp((A - B).astype(float))),
        (lanewise("Abs(r, p, m); Ln(r, r, m)"), np.log(abs(A).astype(float))),
        (lanewise("Abs(r, p, m); Log2(r, r, m)"), np.log2(abs(A).astype(float))),
    ],
)
def test_exponentials_and_logarithms(kernel, expected):
    np.testing.assert_allclose(kernels.run(kernel, A, B).y(F32, 64), expected, rtol=2.4e-7)


SUM = lanewise("Reduce<ReduceType::SUM>(r, p, m)", count=41)


def test_a_sum_is_a_pairwise_tree_of_the_active_lanes():
    level = np.where(FIRST, A, 0)
    while level.size > 1:
        level = level[::2] + level[1::2]
    np.testing.assert_array_equal(kernels.run(SUM, A, B).y(F32, 64), np.pad(level, (0, 63)))


def precise(call: str, mode: str, operands: str) -> str:
    return lanewise(f"static constexpr {call}SpecificMode mode = {{MaskMergeMode::ZEROING, {mode}}};"
                    f"{call}<float, &mode>(r, {operands}, m)")  # fmt: skip


@pytest.mark.parametrize(
    ("flushing", "keeping", "x", "expected"),
    [
        (lanewise("Exp(r, p, m)"), precise("Exp", "ExpAlgo::PRECISION_1ULP_FTZ_FALSE", "p"), -90, np.exp(-90)),
        (lanewise("Div(r, p, q, m)"), precise("Div", "true, DivAlgo::PRECISION_0ULP_FTZ_FALSE", "p, q"), 2e-38, 5e-39),
        (lanewise("Sqrt(r, p, m)"), precise("Sqrt", "false, SqrtAlgo::FAST_INVERSE", "p"), 1e-40, 1e-20),
    ],
)
def test_only_the_precise_modes_keep_subnormals(flushing, keeping, x, expected):
    operands = np.full(64, x, F32), np.full(64, 4, F32)
    plain, slow = kernels.run(flushing, *operands), kernels.run(keeping, *operands)
    assert plain.y(F32, 1) == 0
    np.testing.assert_allclose(slow.y(F32, 1), expected, rtol=1e-4)
    assert slow.counters["compute_instr"] > 5 * plain.counters["compute_instr"]


@pytest.mark.parametrize(
    ("kernel", "dtype", "expected"),
    [
        (lanewise("Mul(r, p, q, m)", "half"), F16, np.multiply),
        (lanewise("Sub(r, p, q, m)", "bfloat16_t"), BF16, np.subtract),
        (lanewise("Add(r, p, q, m)", "int8_t"), np.int8, np.add),
        (lanewise("Mul(r, p, q, m)", "int64_t"), np.int64, np.multiply),
        (lanewise("Xor(r, p, q, m)", "uint16_t"), np.uint16, np.bitwise_xor),
        (lanewise("Mull(q, r, p, q, m)", "int32_t"), np.int32, lambda p, q: p.astype(np.int64) * q >> 32),
    ],
)
def test_other_dtypes_fill_the_register(kernel, dtype, expected):
    p, q = np.random.default_rng(1).integers(-120, 120, (2, 256 // np.dtype(dtype).itemsize)).astype(dtype)
    np.testing.assert_array_equal(kernels.run(kernel, p, q).y(dtype, p.size), expected(p, q))


def cast(to: str, source: str, trait: str, mask: str = "uint8_t", before: str = "") -> str:
    layout, saturation, rounding = trait.split()
    return kernels.vector(
        f"""
        static constexpr CastTrait trait = {{
            RegLayout::{layout}, SatMode::{saturation}, MaskMergeMode::ZEROING, RoundMode::{rounding}}};
        RegTensor<{source}> p;
        RegTensor<{to}> r;
        MaskReg m = CreateMask<{mask}>(), all = CreateMask<uint8_t>();
        LoadAlign(p, ({source}*)a);
        Cast<{to}, {source}, trait>(r, p, m);
        StoreAlign(({to}*)y, r, all);""",
        before,
    )


def in_slot(values, slot: int, slots: int):
    return np.eye(slots, dtype=values.dtype)[slot][None].repeat(len(values), 0).ravel() * values.repeat(slots)


HALVES = np.concatenate([A, B]).astype(F16)
TRAIT_DECIDES = "SetCtrlSpr<60, 60>(0)"
LARGE = np.resize(F32([40000.5, -70000, np.inf, np.nan]), 64)


@pytest.mark.parametrize(
    ("kernel", "source", "expected"),
    [
        (cast("float", "half", "ZERO UNKNOWN UNKNOWN"), HALVES, HALVES[::2].astype(F32)),
        (cast("float", "half", "ONE UNKNOWN UNKNOWN", "half"), HALVES, HALVES[1::2].astype(F32)),
        (cast("float", "half", "ONE UNKNOWN UNKNOWN", "float"), HALVES, np.zeros(64, F32)),
        (cast("half", "float", "ONE NO_SAT CAST_RINT"), A, in_slot(A.astype(F16), 1, 2)),
        (cast("bfloat16_t", "float", "ZERO NO_SAT CAST_RINT"), A, in_slot(A.astype(BF16), 0, 2)),
        (cast("int32_t", "float", "UNKNOWN SAT CAST_CEIL"), A, np.ceil(A).astype(np.int32)),
        (cast("int64_t", "float", "ONE SAT CAST_TRUNC"), A, A[1::2].astype(np.int64)),
        (
            cast("uint8_t", "int32_t", "TWO SAT UNKNOWN"),
            np.int32([300, -1] * 32),
            in_slot(np.uint8([255, 0] * 32), 2, 4),
        ),
        (cast("int16_t", "float", "ZERO NO_SAT CAST_FLOOR"), LARGE, np.int16([32767, 0, -32768, 0, 32767, 0, 0, 0])),
        (
            cast("int16_t", "float", "ZERO NO_SAT CAST_FLOOR", before=TRAIT_DECIDES),
            LARGE,
            np.int16([40000 - 65536, 0, 65536 - 70000, 0, 32767, 0, 0, 0]),
        ),
        (cast("half", "float", "ZERO SAT CAST_RINT"), LARGE, F16([40000, 0, -np.inf, 0])),
        (cast("half", "float", "ZERO SAT CAST_RINT", before=TRAIT_DECIDES), LARGE, F16([40000, 0, -65504, 0])),
    ],
)
def test_cast_follows_its_trait_and_the_control_register(kernel, source, expected):
    result = kernels.run(kernel, source).y(expected.dtype, expected.size)
    np.testing.assert_array_equal(result.astype(float), expected.astype(float))


def transfer(statements: str) -> str:
    return kernels.vector(f"""
        RegTensor<uint16_t> r, s, index;
        uint16_t *in = (uint16_t*)a, *out = (uint16_t*)y;
        uint32_t five = 5;
        MaskReg all = CreateMask<uint8_t>(), words = UpdateMask<float>(five), m;
        UnalignReg u;
        Arange((RegTensor<int16_t>&)index, 0);
        {statements};""")


LOADS = {
    "DIST_NORM": COUNTING[16:144],
    "DIST_BRC_B16": np.full(128, 16),
    "DIST_BRC_B32": np.tile([16, 17], 64),
    "DIST_US_B16": COUNTING[16:80].repeat(2),
    "DIST_DS_B16": COUNTING[16:272:2],
    "DIST_BLK": np.tile(COUNTING[16:32], 8),
    "DIST_E2B_B16": COUNTING[16:24].repeat(16),
    "DIST_UNPACK_B8": COUNTING[16:80].view(np.uint8),
    "DIST_UNPACK_B16": in_slot(COUNTING[16:80], 0, 2),
    "DIST_UNPACK4_B8": COUNTING[16:48].view(np.uint8).astype(np.uint32).view(np.uint16),
}
STORE = "StoreAlign(out, r, all)"
TRANSFERS = {
    **{f"LoadAlign<uint16_t, LoadDist::{dist}>(r, in + 16); {STORE}": lanes for dist, lanes in LOADS.items()},
    f"DataCopy<uint16_t, LoadDist::DIST_DINTLV_B16>(s, r, in); {STORE}": COUNTING[1:256:2],
    "StoreAlign<uint16_t, StoreDist::DIST_PACK_B32>(out, index, words)": [0, 2, 4, 6, 8],
    "StoreAlign<uint16_t, StoreDist::DIST_NORM_B32>(out, index, words)": range(10),
    "m = CreateMask<float, MaskPattern::VL2>(); StoreAlign<uint16_t, StoreDist::DIST_PACK4_B32>(out, index, m)": [512],
    "StoreAlign<uint16_t, StoreDist::DIST_FIRST_ELEMENT_B32>(out, index, all)": [0, 1],
    "StoreAlign<uint16_t, StoreDist::DIST_INTLV_B16>(out, index, index, words)": COUNTING[:128].repeat(2),
    """for (uint16_t i = 0; i < 2; ++i) {
        LoadAlign<uint16_t, PostLiteral::POST_MODE_UPDATE>(r, in, 128);
        DataCopy<uint16_t, PostLiteral::POST_MODE_UPDATE>(out, r, 128, all);
    }""": COUNTING[:256],
    f"LoadAlign(r, in, CreateAddrReg<uint16_t>(2, 16, 1, 32)); {STORE}": COUNTING[64:192],
    f"LoadAlign<uint16_t, DataCopyMode::DATA_BLOCK_COPY>(r, in, 2, all); {STORE}": COUNTING.reshape(-1, 16)[:16:2],
    """in += 3; LoadUnAlignPre(u, in); UnalignReg w;
    for (uint16_t i = 0; i < 3; ++i) { LoadUnAlign(r, u, in, 7); StoreUnAlign(out, r, w, 5); }
    StoreUnAlignPost(out, w, 0)""": COUNTING[3:24].reshape(3, 7)[:, :5],
    "Load(r, in + 1); Store(out, r, 3)": [1, 2, 3],
    f"Muls(index, index, 3, all); Gather(r, in, index, all); {STORE}": COUNTING[:384:3],
    "Arange<int16_t, IndexOrder::DECREASE_ORDER>((RegTensor<int16_t>&)s, 0); Scatter(out, index, s, all)": range(
        127, -1, -1
    ),
    f"Pack(r, (RegTensor<uint32_t>&)index); {STORE}": np.pad(COUNTING[:128:2], (0, 64)),
    f"UnPack<uint32_t, uint16_t, HighLowPart::HIGHEST>((RegTensor<uint32_t>&)r, index); {STORE}": in_slot(
        COUNTING[64:128], 0, 2
    ),
    "Pack(m, words); StoreAlign(out, index, m)": range(5),
    "LoadAlign(m, in); StoreAlign(out, m)": range(16),
}


@pytest.mark.parametrize(("kernel", "expected"), [(transfer(s), np.ravel(e)) for s, e in TRANSFERS.items()])
def test_loads_and_stores_write_exactly_these_elements(kernel, expected):
    result = kernels.run(kernel, COUNTING).y(np.uint16, 512)
    np.testing.assert_array_equal(result[: expected.size], expected)
    assert (result[expected.size :].view(np.uint8) == UNTOUCHED).all()


SIGMOID = kernels.vector("""
    static constexpr CastTrait widen = {RegLayout::ZERO, SatMode::UNKNOWN, MaskMergeMode::ZEROING, RoundMode::UNKNOWN};
    static constexpr CastTrait back = {RegLayout::ZERO, SatMode::NO_SAT, MaskMergeMode::ZEROING, RoundMode::CAST_RINT};
    RegTensor<half> h;
    RegTensor<float> x, one;
    Duplicate(one, 1.0f);
    uint32_t count = 512;
    for (uint16_t i = 0; i < 8; ++i) {
        MaskReg m = UpdateMask<float>(count);
        LoadAlign<half, LoadDist::DIST_UNPACK_B16>(h, (half*)a + 64 * i);
        Cast<float, half, widen>(x, h, m);
        Muls(x, x, -1.0f, m); Exp(x, x, m); Adds(x, x, 1.0f, m); Div(x, one, x, m);
        Cast<half, float, back>(h, x, m);
        StoreAlign<half, StoreDist::DIST_PACK_B32>((half*)y + 64 * i, h, m);
    }""")


def test_a_float16_sigmoid_costs_six_instructions_and_twelve_cycles_a_vector():
    x = np.linspace(-8, 8, 512).astype(F16)
    run = kernels.run(SIGMOID, x)
    np.testing.assert_allclose(run.y(F16, 512), 1 / (1 + np.exp(-x.astype(float))), rtol=5e-4)
    counted = [run.counters[name] for name in ("compute_instr", "issue_cycles", "ub_loads", "ub_stores")]
    assert counted == [8 * 6 + 1, 8 * 12 + 1, 8, 8]
