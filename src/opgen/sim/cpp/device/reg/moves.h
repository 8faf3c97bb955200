// Calls that fill registers or move their lanes about. Each old name follows its new one.
#pragma once

#include "registers.h"

namespace AscendC::Reg {

template <typename T = DefaultType, typename U, typename S>
void Duplicate(S& dst, U scalarValue, OPGEN_SITE)
{
    OPGEN_REG_LANE(T, S, Detail::ANY);
    const Lane scalar = static_cast<Lane>(scalarValue);
    Detail::run::Fill(OPGEN_REG_CALL, sizeof(Lane), *dst.reg, &scalar, nullptr, false);
}

template <typename T = DefaultType, MaskMergeMode mode = MaskMergeMode::ZEROING, typename U, typename S>
void Duplicate(S& dst, U scalarValue, MaskReg& mask, OPGEN_SITE)
{
    OPGEN_REG_LANE(T, S, Detail::ANY);
    const Lane scalar = static_cast<Lane>(scalarValue);
    Detail::run::Fill(OPGEN_REG_CALL, sizeof(Lane), *dst.reg, &scalar, &mask, mode == MaskMergeMode::MERGING);
}

template <typename T = DefaultType, HighLowPart pos = HighLowPart::LOWEST, MaskMergeMode mode = MaskMergeMode::ZEROING,
          typename S>
void Duplicate(S& dst, S& src, MaskReg& mask, OPGEN_SITE)
{
    OPGEN_REG_LANE(T, S, Detail::ANY);
    Detail::run::Spread(OPGEN_REG_CALL, sizeof(Lane), pos == HighLowPart::HIGHEST, *dst.reg, *src.reg, mask,
                        mode == MaskMergeMode::MERGING);
}

#define OPGEN_REG_MOVE(Name) \
    template <typename T = DefaultType, MaskMergeMode mode = MaskMergeMode::MERGING, typename U> \
    void Name(U& dst, U& src, const MaskReg& mask, OPGEN_SITE) \
    { \
        OPGEN_REG_LANE(T, U, Detail::ANY); \
        static_assert(mode == MaskMergeMode::MERGING, "this call only keeps inactive lanes"); \
        Detail::run::Move(OPGEN_REG_CALL, sizeof(Lane), *dst.reg, *src.reg, &mask); \
    } \
    template <typename T = DefaultType, typename U> \
    void Name(U& dst, U& src, OPGEN_SITE) \
    { \
        OPGEN_REG_LANE(T, U, Detail::ANY); \
        Detail::run::Move(OPGEN_REG_CALL, sizeof(Lane), *dst.reg, *src.reg, nullptr); \
    }
OPGEN_REG_MOVE(Move)
OPGEN_REG_MOVE(Copy)

template <typename T = DefaultType, typename U>
void Select(U& dst, U& src0, U& src1, MaskReg& mask, OPGEN_SITE)
{
    OPGEN_REG_LANE(T, U, Detail::ANY);
    Detail::run::Select(OPGEN_REG_CALL, sizeof(Lane), *dst.reg, *src0.reg, *src1.reg, mask);
}

template <typename T = DefaultType, IndexOrder order = IndexOrder::INCREASE_ORDER, typename U, typename S>
void Arange(S& dst, U scalarValue, OPGEN_SITE)
{
    using namespace Detail;
    OPGEN_REG_LANE(T, S, (SIGNED | FLOATS));
    const Lane scalar = static_cast<Lane>(scalarValue);
    run::Arange(OPGEN_REG_CALL, TYPE_OF<Lane>, order == IndexOrder::DECREASE_ORDER, *dst.reg, &scalar);
}

#define OPGEN_REG_INTERLEAVE(Name, inverse) \
    template <typename T = DefaultType, typename U> \
    void Name(U& dst0, U& dst1, U& src0, U& src1, OPGEN_SITE) \
    { \
        OPGEN_REG_LANE(T, U, Detail::ANY); \
        Detail::run::Interleave(OPGEN_REG_CALL, sizeof(Lane), inverse, *dst0.reg, *dst1.reg, *src0.reg, *src1.reg); \
    }
OPGEN_REG_INTERLEAVE(Interleave, false)
OPGEN_REG_INTERLEAVE(DeInterleave, true)

template <typename T = DefaultType, typename U = DefaultType, HighLowPart part = HighLowPart::LOWEST, typename S,
          typename V>
void Pack(S& dst, V& src, OPGEN_SITE)
{
    using namespace Detail;
    OPGEN_REG_LANE(T, S, (INTEGERS & ~SIGNED));
    using From = typename V::ActualT;
    static_assert(NAMES<U, From> && IS_IN<From, INTEGERS> && sizeof(From) == 2 * sizeof(Lane),
                  "Pack takes integers of twice the width");
    run::Pack(OPGEN_REG_CALL, sizeof(Lane), part == HighLowPart::HIGHEST, *dst.reg, *src.reg);
}

template <typename T = DefaultType, typename U = DefaultType, HighLowPart part = HighLowPart::LOWEST, typename S,
          typename V>
void UnPack(S& dst, V& src, OPGEN_SITE)
{
    using namespace Detail;
    OPGEN_REG_LANE(T, S, WIDE_INTEGERS);
    using From = typename V::ActualT;
    static_assert(NAMES<U, From> && IS_IN<From, INTEGERS> && 2 * sizeof(From) == sizeof(Lane) &&
                      IS_IN<From, SIGNED> == IS_IN<Lane, SIGNED>,
                  "UnPack takes integers of half the width and the same signedness");
    run::Unpack(OPGEN_REG_CALL, TYPE_OF<From>, part == HighLowPart::HIGHEST, *dst.reg, *src.reg);
}

template <typename T = DefaultType, typename U = DefaultType, typename S, typename V>
void Gather(S& dst, S& src, V& index, OPGEN_SITE)
{
    using namespace Detail;
    OPGEN_REG_LANE(T, S, (ANY & ~LONGS));
    static_assert(IS_IN<typename V::ActualT, INTEGERS & ~SIGNED> && sizeof(typename V::ActualT) == sizeof(Lane),
                  "indices are unsigned, and as wide as the lanes");
    run::Permute(OPGEN_REG_CALL, sizeof(Lane), *dst.reg, *src.reg, *index.reg);
}

#define OPGEN_REG_SQUEEZE(Name, Inverse) \
    template <typename T = DefaultType, GatherMaskMode store = GatherMaskMode::NO_STORE_REG, typename U> \
    void Name(U& dst, U& src, MaskReg& mask, OPGEN_SITE) \
    { \
        using namespace Detail; \
        OPGEN_REG_LANE(T, U, ((INTEGERS & ~LONGS) | FLOATS)); \
        static_assert(store == GatherMaskMode::NO_STORE_REG, "the simulator does not model the AR register"); \
        run::Squeeze(OPGEN_REG_CALL, sizeof(Lane), *dst.reg, *src.reg, mask); \
    } \
    template <typename T = DefaultType, typename U> \
    void Inverse(U& dst, MaskReg& mask, OPGEN_SITE) \
    { \
        using namespace Detail; \
        OPGEN_REG_LANE(T, U, (INTEGERS & ~LONGS)); \
        run::PrefixCount(OPGEN_REG_CALL, sizeof(Lane), *dst.reg, mask); \
    }
OPGEN_REG_SQUEEZE(Squeeze, Unsqueeze)
OPGEN_REG_SQUEEZE(GatherMask, PrefixSum)

} // namespace AscendC::Reg
