"""Misuse of the register API is reported, and its correct neighbours are not."""

import pytest
from support.snippets import Snippets

kernels = Snippets("ascend950")

SETUP = """
    RegTensor<float> r, s;
    RegTensor<uint32_t> index;
    float *in = (float*)a, *out = (float*)y, *spare = (float*)fresh;
    uint32_t eight = 8;
    MaskReg all = CreateMask<float>(), few = UpdateMask<float>(eight), m;
    UnalignReg u;
    LoadAlign(r, (float*)b);
"""
STORE_LOAD = "LocalMemBar<MemType::VEC_STORE, MemType::VEC_LOAD>();"
LOAD_STORE = "LocalMemBar<MemType::VEC_LOAD, MemType::VEC_STORE>();"
STORE_STORE = "LocalMemBar<MemType::VEC_STORE, MemType::VEC_STORE>();"
RELOAD = "StoreAlign(spare, r, all);\n{}LoadAlign(s, spare); Abs(s, s, all); StoreAlign(out, s, all);"
OVERWRITE = "LoadAlign(s, in);\n{}StoreAlign(in, r, all); StoreAlign(out, s, all);"
STORE_TWICE = "Duplicate(s, 1.0f); StoreAlign(out, r, all);\n{}StoreAlign(out, s, few);"

FAULTS = {
    "a load after a store": (RELOAD.format(""), "unordered", "VEC_STORE, MemType::VEC_LOAD"),
    "the wrong barrier": (RELOAD.format(LOAD_STORE), "unordered", "VEC_STORE, MemType::VEC_LOAD"),
    "a store after a load": (OVERWRITE.format(""), "unordered", "VEC_LOAD, MemType::VEC_STORE"),
    "a store after a store": (STORE_TWICE.format(""), "unordered", "VEC_STORE, MemType::VEC_STORE"),
    "a load past its buffer": ("LoadAlign(s, in + 200); StoreAlign(out, s, all);", "ub-bounds", "32 bytes past"),
    "a store past its buffer": ("StoreAlign(out + 200, r, all);", "ub-bounds", "StoreAlign"),
    "an offset into the next buffer": ("LoadAlign(s, in, CreateAddrReg<float>(1, 256));", "ub-bounds", "LoadAlign"),
    "a gather past its buffer": ("Duplicate(index, 256); Gather(s, in, index, few);", "ub-bounds", "Gather"),
    "a misaligned load": ("LoadAlign(s, in + 1);", "alignment", "LoadAlign"),
    "a misaligned store": ("DataCopy(out + 4, r, few);", "alignment", "DataCopy"),
    "an unwritten register": ("Add(r, r, s, few); StoreAlign(out, r, all);", "uninitialised", ""),
    "an unwritten mask": ("Select(r, r, r, m); StoreAlign(out, r, all);", "uninitialised", ""),
    "an unwritten index": ("Gather(s, in, index, few);", "uninitialised", "index"),
    "padding in a sum": (
        f"StoreAlign(spare, r, few); {STORE_LOAD} LoadAlign(s, spare); ReduceSum(s, s, all); StoreAlign(out, s, few);",
        "uninitialised",
        "",
    ),
    "a repeated scatter index": ("Duplicate(index, 3); Scatter(out, r, index, few);", "overlap", "index 3"),
    "no LoadUnAlignPre": ("LoadUnAlign(s, u, in + 1);", "register", "LoadUnAlignPre"),
    "no StoreUnAlignPost": ("StoreUnAlign(out, r, u, 3);", "register", "StoreUnAlignPost"),
    "a gap between unaligned stores": (
        "StoreUnAlign(out, r, u, 3); out += 8; StoreUnAlign(out, r, u, 3); StoreUnAlignPost(out, u, 0);",
        "register",
        "another address",
    ),
}
CORRECT = {
    "a store, a barrier and a load": RELOAD.format(STORE_LOAD),
    "a load, a barrier and a store": OVERWRITE.format(LOAD_STORE),
    "a store, a barrier and a store": STORE_TWICE.format(STORE_STORE),
    "a barrier on everything": RELOAD.format("LocalMemBar<MemType::VEC_ALL, MemType::VEC_ALL>();"),
    "a reload into the stored register": "StoreAlign(spare, r, all);\nLoadAlign(r, spare); StoreAlign(out, r, all);",
    "unused lanes past the buffer": "LoadAlign(s, in + 200); Abs(s, s, all); StoreAlign(out, s, few);",
    "work in place": "LoadAlign(r, out);\nAbs(s, r, all);\nStoreAlign(out, s, all);",
    "a second pass in place": f"""StoreAlign(out, r, all); {STORE_LOAD}
        LoadAlign(r, out); Abs(s, r, all);
        StoreAlign(out, s, all);""",
    "unused lanes that race with a store": """StoreAlign(out + 8, r, few);
        LoadAlign(s, out); Abs(s, s, few);
        StoreAlign(out + 16, r, few);
        StoreAlign(out, s, few);""",
    "a masked store at the end of its buffer": "StoreAlign(out + 248, r, few);",
    "masked padding in a sum": f"""StoreAlign(spare, r, few); {STORE_LOAD}
        LoadAlign(s, spare); ReduceSum(s, s, few); StoreAlign(out, s, all);""",
    "undefined lanes that Select drops": "Select(r, r, s, few); StoreAlign(out, r, few);",
}


@pytest.mark.parametrize(
    ("kernel", "kind", "words"),
    [pytest.param(kernels.vector(SETUP + code), *fault, id=name) for name, (code, *fault) in FAULTS.items()],
)
def test_fault_is_reported(kernel, kind, words):
    run = kernels.run(kernel)
    assert run.fault == kind
    assert words in run.message


@pytest.mark.parametrize("kernel", [pytest.param(kernels.vector(SETUP + c), id=name) for name, c in CORRECT.items()])
def test_correct_code_passes(kernel):
    assert kernels.run(kernel).message == ""


FILL = "Reg::RegTensor<float> r; auto m = Reg::CreateMask<float>(); Duplicate(r, 1.0f); StoreAlign(out, r, m);"
kernels.declare(f"template <typename T> __simd_vf__ inline void SetOnes(T* out) {{ {FILL} }}")
OUT = "auto* out = (__ubuf__ float*)y.GetPhyAddr();"


@pytest.mark.parametrize(
    ("kernel", "fault"),
    [
        (kernels.add(f"{OUT} asc_vf_call<SetOnes<float>>(out); VF_CALL<SetOnes<float>>(out);"), ""),
        (kernels.add(f"{OUT} SetOnes(out); SetOnes(out);"), ""),
        (kernels.add(f"{OUT} __VEC_SCOPE__ {{ {FILL} }} __VEC_SCOPE__ {{ {FILL} }}"), ""),
        (kernels.add(f"{OUT} {FILL}"), "register"),
        (kernels.add(f"{OUT} SetOnes(out); {FILL}"), "register"),
        (
            kernels.add("Reg::RegTensor<float> r; __VEC_SCOPE__ { Duplicate(r, 1.0f); } __VEC_SCOPE__ { Move(r, r); }"),
            "register",
        ),
    ],
)
def test_registers_live_only_inside_a_vector_function(kernel, fault):
    assert kernels.run(kernel).fault == fault


def cast(to: str, source: str, layout: str, saturation: str, rounding: str) -> str:
    return f"""{{
        static constexpr CastTrait trait = {{
            RegLayout::{layout}, SatMode::{saturation}, MaskMergeMode::ZEROING, RoundMode::{rounding}}};
        RegTensor<{to}> p; RegTensor<{source}> q; Cast<{to}, {source}, trait>(p, q, all); }}"""


def test_blocks_of_64_bit_lanes_do_not_compile():
    broken = Snippets("ascend950")
    broken.vector(
        SETUP + "RegTensor<int64_t> w; LoadAlign<int64_t, DataCopyMode::DATA_BLOCK_COPY>(w, (int64_t*)a, 1, all);"
    )
    assert "for this dtype" in broken.compile_errors()


def test_what_the_chip_lacks_does_not_compile():
    refused = {
        cast("float", "float", "UNKNOWN", "SAT", "CAST_RINT"): "no register Cast between",
        cast("float", "half", "UNKNOWN", "UNKNOWN", "UNKNOWN"): "trait's RegLayout",
        cast("bfloat16_t", "float", "ZERO", "NO_SAT", "CAST_NONE"): "trait's RoundMode",
        cast("half", "float", "ZERO", "UNKNOWN", "CAST_RINT"): "needs SatMode",
        "RegTensor<bfloat16_t> h; Muls(h, h, 2.0f, all);": "for this dtype",
        "PairReduceElem(index, index, all);": "summed in pairs",
        "Adds(r, r, 1.0, all);": "scalar of this type",
        "Mul<float, MaskMergeMode::MERGING>(r, r, r, all);": "only zeroes",
        "LoadAlign(r, (half*)a);": "not the element type",
        "LocalMemBar<MemType::VEC_LOAD, MemType::VEC_LOAD>();": "pair of pipelines",
    }
    broken = Snippets("ascend950")
    broken.vector(SETUP + "\n".join(refused))
    errors = broken.compile_errors()
    assert [reason for reason in refused.values() if reason not in errors] == []
