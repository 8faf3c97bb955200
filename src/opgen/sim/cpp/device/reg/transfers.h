// Loads and stores between UB and registers.
#pragma once

#include "registers.h"

namespace AscendC::Reg {

namespace Detail {
constexpr TypeSet UP_TO_WORDS = ANY & ~(LONGS | TYPES<double>);

template <LoadDist dist, bool pair, typename T, typename U>
void LoadVectors(const run::Call& call, U& dst, U* odd, T* ub, int64_t offset)
{
    OPGEN_REG_LANE(T, U, ANY);
    static_assert(pair == (dist == LoadDist::DIST_DINTLV_B8 || dist == LoadDist::DIST_DINTLV_B16 ||
                           dist == LoadDist::DIST_DINTLV_B32),
                  "DIST_DINTLV loads two registers, and every other distribution one");
    run::Load(call, dist, *dst.reg, pair ? odd->reg : nullptr, ub, offset);
}

template <StoreDist dist, bool pair, typename T, typename U>
void StoreVectors(const run::Call& call, T* ub, int64_t offset, U& src, U* odd, const MaskReg& mask)
{
    OPGEN_REG_LANE(T, U, ANY);
    static_assert(pair == (dist == StoreDist::DIST_INTLV_B8 || dist == StoreDist::DIST_INTLV_B16 ||
                           dist == StoreDist::DIST_INTLV_B32),
                  "DIST_INTLV stores two registers, and every other distribution one");
    run::Store(call, dist, sizeof(T), ub, offset, *src.reg, pair ? odd->reg : nullptr, mask);
}

template <PostLiteral postMode, typename T>
void Advance(T*& ub, int64_t bytes)
{
    static_assert(postMode == PostLiteral::POST_MODE_UPDATE, "this call only has POST_MODE_UPDATE");
    ub = reinterpret_cast<T*>(reinterpret_cast<uintptr_t>(ub) + bytes);
}

// What a block copy adds to its address: before the copy in POST_MODE_NORMAL, and after it in POST_MODE_UPDATE.
template <PostLiteral postMode, PostLiteral when>
constexpr int64_t RepeatBytes(uint32_t repeatStride)
{
    return postMode == when ? int64_t(repeatStride) * 32 : 0;
}

template <typename T, typename Index>
constexpr bool INDEXES =
    sizeof(T) <= 2 ? SAME<Index, uint16_t> : SAME<Index, uint32_t> || (sizeof(T) == 8 && SAME<Index, uint64_t>);
} // namespace Detail

template <typename T = DefaultType, typename U>
void Load(U& dst, T* srcAddr, OPGEN_SITE)
{
    OPGEN_REG_LANE(T, U, Detail::ANY);
    UnalignReg carry;
    Detail::run::StartUnalignedLoad(OPGEN_REG_CALL, carry, srcAddr, 0);
    Detail::run::LoadUnaligned(OPGEN_REG_CALL, *dst.reg, carry, srcAddr, 0, 0);
}

template <typename T = DefaultType, typename U>
void Store(T* dstAddr, U& src, uint32_t count = Detail::run::VECTOR_BYTES / sizeof(T), OPGEN_SITE)
{
    OPGEN_REG_LANE(T, U, Detail::ANY);
    UnalignReg carry;
    Detail::run::StoreUnaligned(OPGEN_REG_CALL, dstAddr, count * sizeof(T), *src.reg, carry);
    Detail::run::FinishUnalignedStore(OPGEN_REG_CALL, dstAddr + count, carry);
}

#include "transfer_overloads.h"

// The same overloads under their old names.
#define LoadAlign DataCopy
#define StoreAlign DataCopy
#define LoadUnAlignPre DataCopyUnAlignPre
#define LoadUnAlign DataCopyUnAlign
#define StoreUnAlign DataCopyUnAlign
#define StoreUnAlignPost DataCopyUnAlignPost
#define Gather DataCopyGather
#define GatherB DataCopyGatherB
#define Scatter DataCopyScatter
#include "transfer_overloads.h"
#undef LoadAlign
#undef StoreAlign
#undef LoadUnAlignPre
#undef LoadUnAlign
#undef StoreUnAlign
#undef StoreUnAlignPost
#undef Gather
#undef GatherB
#undef Scatter

} // namespace AscendC::Reg
