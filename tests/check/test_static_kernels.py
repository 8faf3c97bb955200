"""The device rules, on a small hand-written kernel with one planted fault at a time."""

import pytest
from support.operators import write_files

from opgen.check.toolkit.keys import selected_keys
from opgen.lint import check_directory, slow_loops
from opgen.lint.source import Directory

DEFINITION = """
class Twice : public OpDef {
    explicit Twice(const char* name) : OpDef(name) { this->Input("x"); this->Output("y"); }
};
OP_ADD(Twice);
"""
KERNEL = """\
#include "kernel_operator.h"
// Comments may say double d = std::exp(1); for (int64_t i = 0; ; ) {
#ifdef __CCE_KT_TEST__
inline void Trace(double value) { std::cout << value; }
#else
__aicore__ inline void Trace(float) {}
#endif
inline double OnlyTheHostCallsThis(int n) { return std::sqrt(n); }
constexpr int Lanes() { return 1'024 / 16; }

__aicore__ inline void Store(__ubuf__ float* to, MicroAPI::RegTensor<float>& value, MicroAPI::MaskReg& mask)
{
    MicroAPI::StoreAlign(to, value, mask);
}

template <typename T>
__simd_vf__ inline void Sum(__ubuf__ T* data, uint16_t repeats)
{
    for (uint16_t i = 0; i < repeats; ++i) {
        if constexpr (sizeof(T) == sizeof(double)) {}
        Reg::LoadAlign(sum, data);
    }
}

class Kernel {
public:
    __aicore__ inline Kernel() : count_{0}, scale_(2) {}
    __aicore__ inline void Init(GM_ADDR x, const TilingData* tiling)
    {
        input_.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(x) + 1);
        __gm__ float* first = (__gm__ float*)x;
        const char* note = "new double std::exp(1)";
        static constexpr double THIRD = 1.0 / 3;
        float scale = tiling->scale;
    }
    __aicore__ inline void Compute()
    {
        auto* data = (__ubuf__ float*)local_.GetPhyAddr();
        for (int64_t tile = 0; tile < count_; tile += 2) { asc_vf_call<Sum<float>>(data, Lanes()); }
        __VEC_SCOPE__
        {
            for (uint16_t j = 0; j < 4; j++) { MicroAPI::LoadAlign(value, data); Store(data, value, mask); }
        }
        Trace(1);
    }
    uint32_t count_;
    struct TilingData { float scale; uint64_t sizes[2]; uint8_t flag; };
};

extern "C" __global__ __aicore__ void twice(GM_ADDR x, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling)
{
    Kernel kernel;
    kernel.Init(x, nullptr);
    kernel.Compute();
}
"""


def planted(tmp_path, old="", new=""):
    assert old == "" or KERNEL.count(old) == 1
    return write_files({"op_host/twice_def.cpp": DEFINITION, "op_kernel/twice.cpp": KERNEL.replace(old, new)}, tmp_path)


def test_a_sound_kernel_raises_no_alarm(tmp_path):
    assert check_directory(planted(tmp_path)) == []
    assert slow_loops(tmp_path) == []


@pytest.mark.parametrize(
    ("old", "new", "message", "line"),
    [
        ("__aicore__ inline void Init", "inline void Init", "Init runs on the device but is not marked", 28),
        ("__aicore__ inline Kernel", "Kernel", "Kernel runs on the device", 27),
        ("__global__ __aicore__", "__global__", "twice runs on the device", 50),
        ("__global__ __aicore__", "__aicore__", "__global__ function twice", 1),
        ("void twice", "void thrice", "__global__ function twice", 50),
        ("<__gm__ float*>", "<float*>", "drops the address space", 30),
        ("(__gm__ float*)x", "(float*)x", "drops the address space", 31),
        ("__gm__ float* first", "float* first", "first is declared without its address space", 31),
        ("Init(GM_ADDR x", "Init(uint8_t* x", "parameter x has no address space", 28),
        ("GM_ADDR y", "uint8_t* y", "parameter y has no address space", 50),
        ("(__ubuf__ float*)local_", "(float*)local_", "drops the address space", 38),
        ("__ubuf__ T* data", "T* data", "parameter data has no address space", 17),
        ("__VEC_SCOPE__", "", "Compute uses the register API outside", 42),
        ("__simd_vf__", "__aicore__", "Sum uses the register API outside", 21),
        ("float scale =", "double scale =", "cannot use double", 34),
        ("tiling->scale", "static_cast<double>(1) / 3", "cannot use double", 34),
        ("tiling->scale", "std::exp(1.0f)", "cannot use std::exp", 34),
        ("tiling->scale", "expf(1.0f)", "cannot use expf", 34),
        ("tiling->scale", "*new float", "cannot use new", 34),
        ("tiling->scale", "tiling->scale * 0.5", "cannot use double", 34),
        ("tiling->scale", "tiling->scale > 1e-3 ? 1.0f : 0.0f", "cannot use double", 34),
        ("tiling->scale", "1; scale /= 3.", "cannot use double", 34),
        ("float scale = tiling->scale", "auto scale = 0.5", "cannot use double", 34),
        ("tiling->scale", "static_cast<float>(count_)", "cannot cast unsigned to float", 34),
        ("tiling->scale", "(float)(tiling->sizes[1] / 2)", "cannot cast unsigned to float", 34),
        ("tiling->scale", "1; auto n = count_ + 1; half(n)", "cannot cast unsigned to float", 34),
        ("tiling->scale", "float(count_ > 0)", "cannot cast bool to float", 34),
        ("tiling->scale", "1; static_cast<uint8_t>(-scale * 2)", "cannot cast float to unsigned", 34),
        ("tiling->scale", "1; (bool)tiling->scale", "cannot cast float to bool", 34),
        ("uint16_t i = 0", "int64_t i = 0", "64-bit int64_t", 19),
        ("uint16_t j = 0", "size_t j = 0", "64-bit size_t", 42),
        ("GM_ADDR x, GM_ADDR y", "GM_ADDR y, GM_ADDR x", "y out of place", 50),
        ("GM_ADDR workspace, ", "", "3 arguments instead of 4", 50),
        ('"kernel_operator.h"', '"../op_host/twice_tiling.h"', "copies only op_kernel/", 1),
    ],
)
def test_a_planted_fault_is_named_at_its_line(tmp_path, old, new, message, line):
    (problem,) = check_directory(planted(tmp_path, old, new))
    assert message in problem.message
    assert problem.position.line == line


@pytest.mark.parametrize(
    "value",
    [
        "0.5",
        "tiling->scale * 0.5f + 0x1E",
        "tiling->scale * static_cast<float>(1.0 / 3)",
        "count_ > 0 ? 0.5 : 1.5",
        "static_cast<float>(static_cast<int32_t>(count_))",
        "static_cast<float>(tiling->flag + 1)",
        "static_cast<float>(sizeof(int) * 2u)",
        "1; constexpr uint32_t LANES = 64; (float)LANES",
        "1; { int32_t count_ = 2; (float)count_; }",
        "tiling->scale / count_",
        "static_cast<float>(declaredOnTheHost.count_)",
        "static_cast<Kernel*>(this)->Scale(1)",
    ],
)
def test_arithmetic_that_the_device_compiler_takes_raises_no_alarm(tmp_path, value):
    assert check_directory(planted(tmp_path, "tiling->scale", value)) == []


@pytest.mark.parametrize(
    ("old", "new", "fix"),
    [
        ("uint16_t i = 0", "uint32_t i = 0", "count with a uint16_t"),
        ("uint16_t i = 0", "uint16_t i = 1", "count from 0"),
        ("++i", "i += 2", "count in steps of 1"),
        ("if constexpr", "if", "move the `if`"),
        ("Reg::LoadAlign(sum, data);", "repeats -= 1;", "leave the counter and its bound alone"),
        (
            "Reg::LoadAlign(sum, data);",
            "".join(f"for (uint16_t {k} = 0; {k} < 2; ++{k}) " for k in "abcd") + "{}",
            "nest at most 4",
        ),
    ],
)
def test_a_software_loop_is_advice_and_no_fault(tmp_path, old, new, fix):
    (advice,) = slow_loops(planted(tmp_path, old, new))
    assert fix in advice.fix
    assert check_directory(tmp_path) == []


def test_a_file_cut_off_anywhere_is_read_without_a_crash(tmp_path):
    for length in range(0, KERNEL.index("__global__"), 7):
        write_files({"op_host/twice_def.cpp": DEFINITION, "op_kernel/twice.cpp": KERNEL[:length]}, tmp_path)
        assert any("__global__ function twice" in problem.message for problem in check_directory(tmp_path))
        assert len(slow_loops(tmp_path)) <= 1


def test_keys_come_in_declared_order(tmp_path):
    header = """
    #define LAST 3
    ASCENDC_TPL_ARGS_DECL(Twice, ASCENDC_TPL_UINT_DECL(MODE, 8, ASCENDC_TPL_UI_RANGE, 1, 0, 9),
        ASCENDC_TPL_BOOL_DECL(TAIL, 0, 1));
    ASCENDC_TPL_SEL(
        ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_BOOL_SEL(TAIL, 0),
            ASCENDC_TPL_UINT_SEL(MODE, ASCENDC_TPL_UI_MIX, 1, 2, LAST, 7)),
        ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_UINT_SEL(MODE, ASCENDC_TPL_UI_LIST, 0), ASCENDC_TPL_BOOL_SEL(TAIL, 0, 1)));
    """
    keys = selected_keys(Directory(write_files({"op_kernel/key.h": header}, tmp_path)))
    assert keys == [("2", "0"), ("3", "0"), ("7", "0"), ("0", "0"), ("0", "1")]
