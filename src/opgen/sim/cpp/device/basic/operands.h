// Turns the arguments of a memory-based vector call into the runtime's terms.
#pragma once

#include "../core/vector.h"
#include "tensor.h"

namespace AscendC {

struct UnaryRepeatParams {
    UnaryRepeatParams() {}
    UnaryRepeatParams(uint16_t dstBlock, uint16_t srcBlock, uint8_t dstRepeat, uint8_t srcRepeat)
        : dstBlkStride(dstBlock), srcBlkStride(srcBlock), dstRepStride(dstRepeat), srcRepStride(srcRepeat)
    {}
    uint16_t dstBlkStride = DEFAULT_BLK_STRIDE;
    uint16_t srcBlkStride = DEFAULT_BLK_STRIDE;
    uint8_t dstRepStride = DEFAULT_REPEAT_STRIDE;
    uint8_t srcRepStride = DEFAULT_REPEAT_STRIDE;
};

struct BinaryRepeatParams {
    BinaryRepeatParams() {}
    BinaryRepeatParams(uint8_t dstBlock, uint8_t src0Block, uint8_t src1Block, uint8_t dstRepeat, uint8_t src0Repeat,
                       uint8_t src1Repeat)
        : dstBlkStride(dstBlock), src0BlkStride(src0Block), src1BlkStride(src1Block), dstRepStride(dstRepeat),
          src0RepStride(src0Repeat), src1RepStride(src1Repeat)
    {}
    uint8_t dstBlkStride = DEFAULT_BLK_STRIDE;
    uint8_t src0BlkStride = DEFAULT_BLK_STRIDE;
    uint8_t src1BlkStride = DEFAULT_BLK_STRIDE;
    uint8_t dstRepStride = DEFAULT_REPEAT_STRIDE;
    uint8_t src0RepStride = DEFAULT_REPEAT_STRIDE;
    uint8_t src1RepStride = DEFAULT_REPEAT_STRIDE;
};

} // namespace AscendC

namespace opgen_sim {

// The `mask` argument of a repeat form: a number of leading lanes, or two words of bits. The repeat count beside it is
// taken wider than the device's 8 bits, so that the runtime sees one that would wrap.
struct MaskArgument {
    template <typename T, typename = std::enable_if_t<std::is_integral_v<T> || std::is_enum_v<T>>>
    MaskArgument(T length) : sweep{Sweep::MASK_LENGTH, uint64_t(length), 0, 0}
    {}
    MaskArgument(const uint64_t* bits) : sweep{Sweep::MASK_BITS, bits[0], bits[1], 0} {}
    Sweep Repeat(int64_t repeats, bool isSetMask = true) const
    {
        return {isSetMask ? sweep.form : Sweep::MASK_REGISTER, sweep.low, sweep.high, repeats};
    }
    Sweep sweep;
};

inline Sweep Counted(int64_t count) { return {Sweep::COUNT, uint64_t(count), 0, 0}; }

// Without `isSetMask`, 2201 drops the count and issues one repeat under the mask register. 3510 ignores the flag.
template <bool isSetMask> Sweep CountedIf(int64_t count)
{
    return isSetMask || __NPU_ARCH__ == 3510 ? Counted(count) : Sweep{Sweep::MASK_REGISTER, 0, 0, 1};
}

// On 2201, GatherMask writes its `mask` argument to the mask register, even if that is the usual 0.
inline void LeaveMask(uint32_t mask)
{
    if (__NPU_ARCH__ == 2201) {
        CoreRegisters().mask[0] = mask;
        CoreRegisters().mask[1] = 0;
    }
}

template <typename T> Operand Of(const AscendC::LocalTensor<T>& tensor, int64_t block = 1, int64_t repeat = DENSE)
{
    return {Operand::TENSOR, tensor.Pointer(), block, repeat, 0};
}
template <typename T> Operand Scalar(const T& value)
{
    return {Operand::SCALAR, {nullptr, nullptr, TYPE_OF<T>}, 0, 0, BitsOf(value)};
}

template <typename T> Operand Dst(const AscendC::LocalTensor<T>& tensor, const AscendC::UnaryRepeatParams& params)
{
    return Of(tensor, params.dstBlkStride, params.dstRepStride);
}
template <typename T> Operand Src(const AscendC::LocalTensor<T>& tensor, const AscendC::UnaryRepeatParams& params)
{
    return Of(tensor, params.srcBlkStride, params.srcRepStride);
}
template <typename T> Operand Dst(const AscendC::LocalTensor<T>& tensor, const AscendC::BinaryRepeatParams& params)
{
    return Of(tensor, params.dstBlkStride, params.dstRepStride);
}
template <typename T> Operand Src0(const AscendC::LocalTensor<T>& tensor, const AscendC::BinaryRepeatParams& params)
{
    return Of(tensor, params.src0BlkStride, params.src0RepStride);
}
template <typename T> Operand Src1(const AscendC::LocalTensor<T>& tensor, const AscendC::BinaryRepeatParams& params)
{
    return Of(tensor, params.src1BlkStride, params.src1RepStride);
}

// A scalar operand has the tensor's own type on 2201; 3510 converts one of any type.
#if __NPU_ARCH__ == 3510
template <typename T> using ScalarFor = typename std::enable_if<true, T>::type;
#else
template <typename T> using ScalarFor = T;
#endif

// The dtypes of each call, as the vendor's manual lists them.
namespace dtypes {
constexpr TypeSet ByChip(TypeSet on2201, TypeSet on3510) { return __NPU_ARCH__ == 2201 ? on2201 : on3510; }

constexpr TypeSet FLOATS = TYPES<half, float>;
constexpr TypeSet BF16 = TYPES<bfloat16_t>;
constexpr TypeSet INT8S = TYPES<int8_t, uint8_t>;
constexpr TypeSet INT16S = TYPES<int16_t, uint16_t>;
constexpr TypeSet INT32S = TYPES<int32_t, uint32_t>;
constexpr TypeSet INT64S = TYPES<int64_t, uint64_t>;
constexpr TypeSet INTEGERS = INT8S | INT16S | INT32S | INT64S;
constexpr TypeSet NUMBERS = INTEGERS | FLOATS | BF16;
constexpr TypeSet BASIC = FLOATS | TYPES<int16_t, int32_t>;

constexpr TypeSet ADD = ByChip(BASIC, NUMBERS);
constexpr TypeSet MUL = ByChip(BASIC, NUMBERS & ~INT8S);
constexpr TypeSet DIV = ByChip(FLOATS, NUMBERS & ~(INT8S | BF16));
constexpr TypeSet ADDS = ByChip(BASIC, BASIC | BF16 | INT8S | INT64S);
constexpr TypeSet MULS = ByChip(BASIC, BASIC | BF16 | INT64S);
constexpr TypeSet ABS = ByChip(FLOATS, BASIC | TYPES<int8_t, int64_t>);
constexpr TypeSet RELU = FLOATS | ByChip(TYPES<int32_t>, TYPES<int32_t, int64_t>);
constexpr TypeSet ADD_RELU = FLOATS | ByChip(TYPES<int16_t>, TYPES<int16_t> | INT64S);
constexpr TypeSet DIVS = FLOATS | ByChip(0, INT64S);
constexpr TypeSet AXPY = FLOATS | ByChip(0, BF16 | INT64S);
constexpr TypeSet LOGIC = ByChip(INT16S, INTEGERS);
constexpr TypeSet NOT = ByChip(INT16S, INTEGERS | FLOATS);
constexpr TypeSet SHIFT = ByChip(INT16S | INT32S, INTEGERS);
constexpr TypeSet COMPARE = ByChip(FLOATS | TYPES<int32_t>, NUMBERS | TYPES<double>);
constexpr TypeSet SELECT = ByChip(FLOATS, NUMBERS);
constexpr TypeSet MOVE = ByChip(INT16S | INT32S | FLOATS | BF16, NUMBERS);
constexpr TypeSet DUPLICATE = MOVE | ByChip(0, TYPES<bool>);
constexpr TypeSet INDICES = BASIC | ByChip(0, TYPES<int8_t, int64_t>);
constexpr TypeSet REDUCE_REPEAT = FLOATS | ByChip(0, INT16S | INT32S);
constexpr TypeSet REDUCE_SUM = FLOATS | ByChip(0, INT64S);
constexpr TypeSet REDUCE_MAX = FLOATS | ByChip(0, INT16S | INT32S | INT64S);
} // namespace dtypes

} // namespace opgen_sim
