// Vector calls that fill, copy, spread and gather elements within UB.
#pragma once

#include "operands.h"

namespace AscendC {

struct CopyRepeatParams {
    CopyRepeatParams() {}
    CopyRepeatParams(uint16_t dstBlock, uint16_t srcBlock, uint16_t dstRepeat, uint16_t srcRepeat)
        : dstStride(dstBlock), srcStride(srcBlock), dstRepeatSize(dstRepeat), srcRepeatSize(srcRepeat)
    {}
    uint16_t dstStride = 0;
    uint16_t srcStride = 0;
    uint16_t dstRepeatSize = DEFAULT_REPEAT_STRIDE;
    uint16_t srcRepeatSize = DEFAULT_REPEAT_STRIDE;
};

struct BrcbRepeatParams {
    BrcbRepeatParams() {}
    BrcbRepeatParams(uint16_t dstBlock, uint16_t dstRepeat) : dstBlkStride(dstBlock), dstRepStride(dstRepeat) {}
    uint16_t dstBlkStride = DEFAULT_BLK_STRIDE;
    uint16_t dstRepStride = DEFAULT_REPEAT_STRIDE;
};

struct GatherMaskParams {
    GatherMaskParams() {}
    GatherMaskParams(uint8_t srcBlock, uint16_t repeats, uint16_t srcRepeat, uint8_t patternRepeat)
        : src0BlockStride(srcBlock), repeatTimes(repeats), src0RepeatStride(srcRepeat), src1RepeatStride(patternRepeat)
    {}
    uint8_t src0BlockStride = DEFAULT_BLK_STRIDE;
    uint16_t repeatTimes = 0;
    uint16_t src0RepeatStride = DEFAULT_REPEAT_STRIDE;
    uint8_t src1RepeatStride = DEFAULT_REPEAT_STRIDE;
};

template <typename T> void Duplicate(const LocalTensor<T>& dst, const T& scalar, int32_t count, OPGEN_SITE)
{
    using namespace opgen_sim;
    Elementwise({"Duplicate", dtypes::DUPLICATE, site}, Op::COPY, Counted(count), Of(dst), Scalar(scalar));
}
template <typename T, bool isSetMask = true>
void Duplicate(const LocalTensor<T>& dst, const T& scalar, opgen_sim::MaskArgument mask, int64_t repeats,
               uint16_t dstBlockStride, uint8_t dstRepeatStride, OPGEN_SITE)
{
    using namespace opgen_sim;
    Elementwise({"Duplicate", dtypes::DUPLICATE, site}, Op::COPY, mask.Repeat(repeats, isSetMask),
                Of(dst, dstBlockStride, dstRepeatStride), Scalar(scalar));
}

template <typename T, bool isSetMask = true>
void Copy(const LocalTensor<T>& dst, const LocalTensor<T>& src, opgen_sim::MaskArgument mask, int64_t repeats,
          const CopyRepeatParams& params, OPGEN_SITE)
{
    using namespace opgen_sim;
    CopyRepeats({"Copy", dtypes::MOVE, site}, mask.Repeat(repeats, isSetMask),
                Of(dst, params.dstStride, params.dstRepeatSize), Of(src, params.srcStride, params.srcRepeatSize));
}

template <typename T> void CreateVecIndex(LocalTensor<T> dst, const T& first, uint32_t count, OPGEN_SITE)
{
    using namespace opgen_sim;
    FillIndices({"CreateVecIndex", dtypes::INDICES, site}, Counted(count), Of(dst), Scalar(first));
}
template <typename T>
void CreateVecIndex(LocalTensor<T>& dst, const T& first, opgen_sim::MaskArgument mask, int64_t repeats,
                    uint16_t dstBlkStride, uint8_t dstRepStride, OPGEN_SITE)
{
    using namespace opgen_sim;
    FillIndices({"CreateVecIndex", dtypes::INDICES, site}, mask.Repeat(repeats), Of(dst, dstBlkStride, dstRepStride),
                Scalar(first));
}

template <typename T>
void Brcb(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t repeats, const BrcbRepeatParams& params, OPGEN_SITE)
{
    using namespace opgen_sim;
    SpreadToBlocks({"Brcb", dtypes::MOVE, site}, repeats, Of(dst, params.dstBlkStride, params.dstRepStride), src.Pointer());
}

// Offsets are in bytes.
template <typename T>
void Gather(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint32_t>& offsets, uint32_t base,
            uint32_t count, OPGEN_SITE)
{
    using namespace opgen_sim;
    GatherElements({"Gather", dtypes::MOVE, site}, Counted(count), Of(dst), src.Pointer(), offsets.Pointer(), base);
}
template <typename T>
void Gather(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint32_t>& offsets, uint32_t base,
            opgen_sim::MaskArgument mask, int64_t repeats, uint16_t dstRepStride, OPGEN_SITE)
{
    using namespace opgen_sim;
    GatherElements({"Gather", dtypes::MOVE, site}, mask.Repeat(repeats), Of(dst, 1, dstRepStride), src.Pointer(),
                   offsets.Pointer(), base);
}

template <typename T, typename U>
void GatherMask(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<U>& pattern, bool reduceMode,
                uint32_t mask, const GatherMaskParams& params, uint64_t& kept, OPGEN_SITE)
{
    using namespace opgen_sim;
    static_assert(sizeof(U) == sizeof(T), "GatherMask takes a pattern of unsigned integers as wide as the data");
    kept = GatherByPattern({"GatherMask", dtypes::MOVE & ~dtypes::INT64S, site}, params.repeatTimes,
                           reduceMode ? mask : REPEAT_BYTES / sizeof(T), dst.Pointer(),
                           Of(src, params.src0BlockStride, params.src0RepeatStride),
                           Of(pattern, 1, params.src1RepeatStride));
    LeaveMask(mask);
}
template <typename T>
void GatherMask(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint8_t pattern, bool reduceMode, uint32_t mask,
                const GatherMaskParams& params, uint64_t& kept, OPGEN_SITE)
{
    using namespace opgen_sim;
    kept = GatherByPattern({"GatherMask", dtypes::MOVE & ~dtypes::INT64S, site}, params.repeatTimes,
                           reduceMode ? mask : REPEAT_BYTES / sizeof(T), dst.Pointer(),
                           Of(src, params.src0BlockStride, params.src0RepeatStride), Scalar(pattern));
    LeaveMask(mask);
}

// One 16 by 16 matrix of 16-bit elements.
template <typename T> void Transpose(const LocalTensor<T>& dst, const LocalTensor<T>& src, OPGEN_SITE)
{
    using namespace opgen_sim;
    TransposeSquare({"Transpose", dtypes::INT16S | TYPES<half>, site}, dst.Pointer(), src.Pointer());
}

#if __NPU_ARCH__ == 3510
template <typename T, bool isSetMask = true>
void Copy(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count, OPGEN_SITE)
{
    using namespace opgen_sim;
    Elementwise({"Copy", dtypes::MOVE, site}, Op::COPY, Counted(count), Of(dst), Of(src));
}

template <typename T>
void Scatter(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint32_t>& offsets, uint32_t base,
             uint32_t count, OPGEN_SITE)
{
    using namespace opgen_sim;
    ScatterElements({"Scatter", dtypes::MOVE, site}, Counted(count), dst.Pointer(), Of(src), offsets.Pointer(), base);
}

template <typename T>
void Interleave(const LocalTensor<T>& dst0, const LocalTensor<T>& dst1, const LocalTensor<T>& src0,
                const LocalTensor<T>& src1, int32_t count, OPGEN_SITE)
{
    opgen_sim::Shuffle({"Interleave", opgen_sim::dtypes::MOVE, site}, true, count, {dst0.Pointer(), dst1.Pointer()},
                       {src0.Pointer(), src1.Pointer()});
}
template <typename T>
void DeInterleave(const LocalTensor<T>& dst0, const LocalTensor<T>& dst1, const LocalTensor<T>& src0,
                  const LocalTensor<T>& src1, int32_t count, OPGEN_SITE)
{
    opgen_sim::Shuffle({"DeInterleave", opgen_sim::dtypes::MOVE, site}, false, count, {dst0.Pointer(), dst1.Pointer()},
                       {src0.Pointer(), src1.Pointer()});
}
template <typename T>
void DeInterleave(const LocalTensor<T>& dst0, const LocalTensor<T>& dst1, const LocalTensor<T>& src, int32_t srcCount,
                  OPGEN_SITE)
{
    DeInterleave(dst0, dst1, src, src[srcCount / 2], srcCount / 2, site);
}
#endif

} // namespace AscendC
