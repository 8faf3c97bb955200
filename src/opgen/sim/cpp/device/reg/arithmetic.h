// Lane-by-lane arithmetic, comparisons and reductions on registers. Each old name follows its new one.
#pragma once

#include "../basic/reduce.h"
#include "precision.h"
#include "registers.h"

namespace AscendC::Reg {

using ReduceType = AscendC::ReduceType;

namespace Detail {
// The `mode` of Exp, Div and their like is a MaskMergeMode, or points to a struct that also picks the algorithm.
constexpr run::Variant VariantOf(MaskMergeMode mode) { return {mode != MaskMergeMode::ZEROING}; }

template <typename Specific>
constexpr run::Variant VariantOf(const Specific* mode)
{
    return {mode->mrgMode != MaskMergeMode::ZEROING, mode->algo == decltype(mode->algo)::PRECISION_1ULP_FTZ_FALSE};
}

constexpr run::Variant VariantOf(const DivSpecificMode* mode)
{
    const bool both = mode->algo == DivAlgo::PRECISION_0ULP_FTZ_FALSE;
    return {mode->mrgMode != MaskMergeMode::ZEROING, both || mode->algo == DivAlgo::PRECISION_1ULP_FTZ_FALSE,
            both || mode->precisionMode || mode->algo == DivAlgo::PRECISION_0ULP_FTZ_TRUE ||
                mode->algo == DivAlgo::DIFF_COMPENSATION};
}

constexpr run::Variant VariantOf(const SqrtSpecificMode* mode)
{
    const bool exact =
        mode->precisionMode || mode->algo == SqrtAlgo::FAST_INVERSE || mode->algo == SqrtAlgo::PRECISION_0ULP_FTZ_FALSE;
    return {mode->mrgMode != MaskMergeMode::ZEROING, exact || mode->algo == SqrtAlgo::PRECISION_1ULP_FTZ_FALSE, exact};
}

constexpr Op OpOf(ReduceType type)
{
    return type == ReduceType::SUM ? Op::ADD : type == ReduceType::MAX ? Op::MAX : Op::MIN;
}

template <Op op, uint32_t groupBytes, typename T, typename U, MaskMergeMode mode, typename S, typename V>
void Fold(const run::Call& call, S& dst, const V& src, const MaskReg& mask)
{
    OPGEN_REG_LANE(T, S, (FLOATS | (groupBytes == run::VECTOR_BYTES ? WIDE_INTEGERS : WIDE_INTEGERS & ~LONGS)));
    OPGEN_REG_ZEROING(mode);
    static_assert(groupBytes >= opgen_sim::BLOCK_BYTES || IS_IN<Lane, FLOATS>, "only half and float are summed in pairs");
    using From = typename V::ActualT;
    static_assert(NAMES<U, From>, "the type argument is not the element type of the register");
    if constexpr (op == Op::ADD && SAME<From, int16_t>) {
        static_assert(SAME<Lane, int32_t>, "a sum of int16_t is an int32_t");
    } else if constexpr (op == Op::ADD && SAME<From, uint16_t>) {
        static_assert(SAME<Lane, uint32_t>, "a sum of uint16_t is a uint32_t");
    } else {
        static_assert(SAME<Lane, From>, "this reduction keeps the dtype");
    }
    run::Reduce(call, op, TYPE_OF<Lane>, TYPE_OF<From>, groupBytes, *dst.reg, *src.reg, mask);
}
} // namespace Detail

#define OPGEN_REG_UNARY(Name, op, types) \
    template <typename T = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING, typename U> \
    void Name(U& dst, U& src, MaskReg& mask, OPGEN_SITE) \
    { \
        using namespace Detail; \
        OPGEN_REG_LANE(T, U, (types)); \
        OPGEN_REG_ZEROING(mode); \
        run::Apply(OPGEN_REG_CALL, Op::op, TYPE_OF<Lane>, *dst.reg, *src.reg, nullptr, nullptr, mask); \
    }
OPGEN_REG_UNARY(Abs, ABS, SIGNED | FLOATS)
OPGEN_REG_UNARY(Neg, NEG, SIGNED | FLOATS)
OPGEN_REG_UNARY(Relu, RELU, FLOATS | (TYPES<int32_t, int64_t>))
OPGEN_REG_UNARY(Not, NOT, INTEGERS | FLOATS)

#define OPGEN_REG_FUNCTION(Name, body) \
    template <typename T = DefaultType, auto mode = MaskMergeMode::ZEROING, typename U> \
    void Name(U& dst, U& src, MaskReg& mask, OPGEN_SITE) \
    { \
        using namespace Detail; \
        OPGEN_REG_LANE(T, U, FLOATS); \
        constexpr run::Variant variant = VariantOf(mode); \
        static_assert(!variant.merging, "this call only zeroes inactive lanes"); \
        body; \
    }
#define OPGEN_REG_INSTRUCTION(op) \
    run::Apply(OPGEN_REG_CALL, Op::op, TYPE_OF<Lane>, *dst.reg, *src.reg, nullptr, nullptr, mask, variant)
OPGEN_REG_FUNCTION(Exp, OPGEN_REG_INSTRUCTION(EXP))
OPGEN_REG_FUNCTION(Sqrt, OPGEN_REG_INSTRUCTION(SQRT))
OPGEN_REG_FUNCTION(Ln, OPGEN_REG_INSTRUCTION(LN))
OPGEN_REG_FUNCTION(Log, OPGEN_REG_INSTRUCTION(LN))
OPGEN_REG_FUNCTION(Log2, run::Logarithm(OPGEN_REG_CALL, TYPE_OF<Lane>, 2, *dst.reg, *src.reg, mask, variant))
OPGEN_REG_FUNCTION(Log10, run::Logarithm(OPGEN_REG_CALL, TYPE_OF<Lane>, 10, *dst.reg, *src.reg, mask, variant))

#define OPGEN_REG_OF_TWO(Name, types, canMerge, body) \
    template <typename T = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING, typename U> \
    void Name(U& dst, U& src0, U& src1, MaskReg& mask, OPGEN_SITE) \
    { \
        using namespace Detail; \
        OPGEN_REG_LANE(T, U, (types)); \
        static_assert(mode == MaskMergeMode::ZEROING || (canMerge && mode == MaskMergeMode::MERGING), \
                      "this call only zeroes inactive lanes"); \
        body; \
    }
#define OPGEN_REG_BINARY(Name, op, types, canMerge) \
    OPGEN_REG_OF_TWO(Name, types, canMerge, \
                     run::Apply(OPGEN_REG_CALL, Op::op, TYPE_OF<Lane>, *dst.reg, *src0.reg, src1.reg, nullptr, mask, \
                                {mode == MaskMergeMode::MERGING}))
OPGEN_REG_BINARY(Add, ADD, NUMBERS, true)
OPGEN_REG_BINARY(Sub, SUB, NUMBERS, false)
OPGEN_REG_BINARY(Mul, MUL, NUMBERS & ~BYTES, false)
OPGEN_REG_BINARY(Max, MAX, NUMBERS, true)
OPGEN_REG_BINARY(Min, MIN, NUMBERS, true)
OPGEN_REG_BINARY(And, AND, BITS, false)
OPGEN_REG_BINARY(Or, OR, BITS, false)
OPGEN_REG_BINARY(Xor, XOR, BITS, false)
OPGEN_REG_BINARY(Prelu, LEAKY_RELU, FLOATS, false)

#define OPGEN_REG_MULTIPLY_ADD(Name, types, a, b, c) \
    OPGEN_REG_OF_TWO(Name, types, false, \
                     run::Apply(OPGEN_REG_CALL, Op::MULTIPLY_ADD, TYPE_OF<Lane>, *dst.reg, *a.reg, b.reg, c.reg, mask))
OPGEN_REG_MULTIPLY_ADD(MulAddDst, NUMBERS & ~BYTES, src0, src1, dst)
OPGEN_REG_MULTIPLY_ADD(Mula, NUMBERS & ~BYTES, src0, src1, dst)
OPGEN_REG_MULTIPLY_ADD(MulDstAdd, FLOATS | BF16, dst, src0, src1)
OPGEN_REG_MULTIPLY_ADD(FusedMulDstAdd, FLOATS | BF16, dst, src0, src1)

#define OPGEN_REG_ABS_SUB(Name) \
    OPGEN_REG_OF_TWO(Name, FLOATS | TYPES<int64_t>, false, \
                     run::AbsoluteDifference(OPGEN_REG_CALL, TYPE_OF<Lane>, *dst.reg, *src0.reg, *src1.reg, mask))
OPGEN_REG_ABS_SUB(AbsSub)
OPGEN_REG_ABS_SUB(FusedAbsSub)

template <typename T = DefaultType, auto mode = MaskMergeMode::ZEROING, typename U>
void Div(U& dst, U& src0, U& src1, MaskReg& mask, OPGEN_SITE)
{
    using namespace Detail;
    OPGEN_REG_LANE(T, U, (WIDE_INTEGERS | FLOATS));
    constexpr run::Variant variant = VariantOf(mode);
    static_assert(!variant.merging, "this call only zeroes inactive lanes");
    static_assert(!variant.exact || SAME<Lane, float>, "only float has a correctly rounded Div");
    static_assert(!variant.keepSubnormals || IS_IN<T, FLOATS>, "this Div needs half or float as its type argument");
    run::Apply(OPGEN_REG_CALL, Op::DIV, TYPE_OF<Lane>, *dst.reg, *src0.reg, src1.reg, nullptr, mask, variant);
}

template <typename T = DefaultType, typename U>
void Mull(U& low, U& high, U& src0, U& src1, MaskReg& mask, OPGEN_SITE)
{
    using namespace Detail;
    OPGEN_REG_LANE(T, U, WORDS);
    run::MultiplyWide(OPGEN_REG_CALL, TYPE_OF<Lane>, *low.reg, *high.reg, *src0.reg, *src1.reg, mask);
}

#define OPGEN_REG_SHIFT(Name, op) \
    template <typename T = DefaultType, typename U = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING, \
              typename S, typename V> \
    void Name(S& dst, S& src, V& amounts, MaskReg& mask, OPGEN_SITE) \
    { \
        using namespace Detail; \
        OPGEN_REG_LANE(T, S, INTEGERS); \
        OPGEN_REG_ZEROING(mode); \
        static_assert(IS_IN<typename V::ActualT, SIGNED> && sizeof(typename V::ActualT) == sizeof(Lane), \
                      "shift amounts are signed, and as wide as the lanes"); \
        run::Apply(OPGEN_REG_CALL, Op::op, TYPE_OF<Lane>, *dst.reg, *src.reg, amounts.reg, nullptr, mask); \
    }
OPGEN_REG_SHIFT(ShiftLeft, SHIFT_LEFT)
OPGEN_REG_SHIFT(ShiftRight, SHIFT_RIGHT)

#define OPGEN_REG_SCALAR(Name, op, types, scalarTypes, addend) \
    template <typename T = DefaultType, typename U, MaskMergeMode mode = MaskMergeMode::ZEROING, typename S> \
    void Name(S& dst, S& src, U scalarValue, MaskReg& mask, OPGEN_SITE) \
    { \
        using namespace Detail; \
        OPGEN_REG_LANE(T, S, (types)); \
        OPGEN_REG_ZEROING(mode); \
        static_assert(IS_IN<U, (scalarTypes)>, "this call does not take a scalar of this type"); \
        const Lane scalar = static_cast<Lane>(scalarValue); \
        run::ApplyScalar(OPGEN_REG_CALL, Op::op, TYPE_OF<Lane>, *dst.reg, *src.reg, &scalar, addend, mask); \
    }
OPGEN_REG_SCALAR(Adds, ADD, NUMBERS, NUMBERS, nullptr)
OPGEN_REG_SCALAR(Muls, MUL, WIDE_INTEGERS | FLOATS, WIDE_INTEGERS | FLOATS, nullptr)
OPGEN_REG_SCALAR(Maxs, MAX, NUMBERS, NUMBERS, nullptr)
OPGEN_REG_SCALAR(Mins, MIN, NUMBERS, NUMBERS, nullptr)
OPGEN_REG_SCALAR(ShiftLefts, SHIFT_LEFT, INTEGERS, TYPES<int16_t>, nullptr)
OPGEN_REG_SCALAR(ShiftRights, SHIFT_RIGHT, INTEGERS, TYPES<int16_t>, nullptr)
OPGEN_REG_SCALAR(LeakyRelu, LEAKY_RELU, FLOATS, FLOATS, nullptr)
OPGEN_REG_SCALAR(Axpy, MULTIPLY_ADD, FLOATS | LONGS, FLOATS | LONGS, dst.reg)

#define OPGEN_REG_EXP_SUB(Name) \
    template <typename T = DefaultType, typename U = DefaultType, RegLayout layout = RegLayout::ZERO, \
              MaskMergeMode mode = MaskMergeMode::ZEROING, typename S, typename V> \
    void Name(S& dst, V& src0, V& src1, MaskReg& mask, OPGEN_SITE) \
    { \
        using namespace Detail; \
        OPGEN_REG_LANE(U, V, FLOATS); \
        OPGEN_REG_ZEROING(mode); \
        static_assert(SAME<typename S::ActualT, float> && NAMES<T, float>, "the result is float"); \
        static_assert(layout == RegLayout::ZERO || layout == RegLayout::ONE, "the layout is ZERO or ONE"); \
        run::ExpOfDifference(OPGEN_REG_CALL, TYPE_OF<Lane>, uint32_t(layout), *dst.reg, *src0.reg, *src1.reg, mask); \
    }
OPGEN_REG_EXP_SUB(ExpSub)
OPGEN_REG_EXP_SUB(FusedExpSub)

template <typename T = DefaultType, CMPMODE mode = CMPMODE::EQ, typename U>
void Compare(MaskReg& dst, U& src0, U& src1, MaskReg& mask, OPGEN_SITE)
{
    using namespace Detail;
    OPGEN_REG_LANE(T, U, NUMBERS);
    run::Compare(OPGEN_REG_CALL, mode, TYPE_OF<Lane>, dst, *src0.reg, src1.reg, nullptr, mask);
}

#define OPGEN_REG_COMPARE_SCALAR(Name) \
    template <typename T = DefaultType, CMPMODE mode = CMPMODE::EQ, typename U, typename S> \
    void Name(MaskReg& dst, U& src, S scalarValue, MaskReg& mask, OPGEN_SITE) \
    { \
        using namespace Detail; \
        OPGEN_REG_LANE(T, U, NUMBERS); \
        const Lane scalar = static_cast<Lane>(scalarValue); \
        run::Compare(OPGEN_REG_CALL, mode, TYPE_OF<Lane>, dst, *src.reg, nullptr, &scalar, mask); \
    }
OPGEN_REG_COMPARE_SCALAR(Compares)
OPGEN_REG_COMPARE_SCALAR(CompareScalar)

#define OPGEN_REG_REDUCE(Name, op, groupBytes, Source, ...) \
    template <__VA_ARGS__, MaskMergeMode mode = MaskMergeMode::ZEROING, typename S, typename V> \
    void Name(S& dst, const V& src, const MaskReg& mask, OPGEN_SITE) \
    { \
        Detail::Fold<op, groupBytes, T, Source, mode>(OPGEN_REG_CALL, dst, src, mask); \
    }
OPGEN_REG_REDUCE(Reduce, Detail::OpOf(type), 256, U, ReduceType type = ReduceType::SUM, typename T = DefaultType,
                 typename U = DefaultType)
OPGEN_REG_REDUCE(ReduceSum, Detail::Op::ADD, 256, U, typename T = DefaultType, typename U = DefaultType)
OPGEN_REG_REDUCE(ReduceDataBlock, Detail::OpOf(type), 32, U, ReduceType type, typename T, typename U)
OPGEN_REG_REDUCE(ReduceMax, Detail::Op::MAX, 256, DefaultType, typename T = DefaultType)
OPGEN_REG_REDUCE(ReduceMin, Detail::Op::MIN, 256, DefaultType, typename T = DefaultType)
OPGEN_REG_REDUCE(ReduceDataBlock, Detail::OpOf(type), 32, DefaultType, ReduceType type = ReduceType::SUM,
                 typename T = DefaultType)
OPGEN_REG_REDUCE(ReduceSumWithDataBlock, Detail::Op::ADD, 32, DefaultType, typename T = DefaultType)
OPGEN_REG_REDUCE(ReduceMaxWithDataBlock, Detail::Op::MAX, 32, DefaultType, typename T = DefaultType)
OPGEN_REG_REDUCE(ReduceMinWithDataBlock, Detail::Op::MIN, 32, DefaultType, typename T = DefaultType)
OPGEN_REG_REDUCE(PairReduceElem, Detail::Op::ADD, 2 * sizeof(typename V::ActualT), DefaultType,
                 PairReduce type = PairReduce::SUM, typename T = DefaultType)
OPGEN_REG_REDUCE(PairReduceSum, Detail::Op::ADD, 2 * sizeof(typename V::ActualT), DefaultType, typename T = DefaultType)

} // namespace AscendC::Reg
