// Transposes of sixteen blocks, and fills from a tensor or a progression.
#pragma once

#include "functions.h"

namespace AscendC {

constexpr int32_t NCHW_CONV_ADDR_LIST_SIZE = opgen_sim::highlevel::TRANSPOSED_BLOCKS;

struct TransDataTo5HDParams {
    constexpr TransDataTo5HDParams() = default;
    constexpr TransDataTo5HDParams(bool dstHigh, bool srcHigh, uint8_t repeats, uint16_t dstStride, uint16_t srcStride)
        : dstHighHalf(dstHigh), srcHighHalf(srcHigh), repeatTimes(repeats), dstRepStride(dstStride),
          srcRepStride(srcStride)
    {}
    bool dstHighHalf = false;
    bool srcHighHalf = false;
    uint8_t repeatTimes = 1;
    uint16_t dstRepStride = 0;
    uint16_t srcRepStride = 0;
};

template <typename T>
void TransDataTo5HD(const uint64_t* dstList, const uint64_t* srcList, const TransDataTo5HDParams& params, OPGEN_SITE)
{
    using namespace opgen_sim::dtypes;
    opgen_sim::highlevel::TransposeBlocks(OPGEN_LIBRARY_CALL(INT8S | INT16S | INT32S | FLOATS | ByChip(0, BF16)),
                                          {dstList, params.dstRepStride, params.dstHighHalf},
                                          {srcList, params.srcRepStride, params.srcHighHalf}, params.repeatTimes);
}

template <typename T>
void TransDataTo5HD(const LocalTensor<T> (&dstList)[NCHW_CONV_ADDR_LIST_SIZE],
                    const LocalTensor<T> (&srcList)[NCHW_CONV_ADDR_LIST_SIZE], const TransDataTo5HDParams& params,
                    OPGEN_SITE)
{
    uint64_t dst[NCHW_CONV_ADDR_LIST_SIZE], src[NCHW_CONV_ADDR_LIST_SIZE];
    for (int32_t block = 0; block < NCHW_CONV_ADDR_LIST_SIZE; ++block) {
        dst[block] = dstList[block].GetPhyAddr();
        src[block] = srcList[block].GetPhyAddr();
    }
    TransDataTo5HD<T>(dst, src, params, site);
}

// The library's inner function, which older kernels call with lists of pointers.
template <typename T>
void TransDataTo5HDImpl(T* const* dstList, T* const* srcList, const TransDataTo5HDParams& params, OPGEN_SITE)
{
    TransDataTo5HD<T>(reinterpret_cast<const uint64_t*>(dstList), reinterpret_cast<const uint64_t*>(srcList), params,
                      site);
}

#define OPGEN_PROGRESSION(Name) \
    template <typename T> \
    void Name(const LocalTensor<T>& dst, const T first, const T step, int32_t count, OPGEN_SITE) \
    { \
        using namespace opgen_sim::dtypes; \
        using opgen_sim::highlevel::Arg; \
        opgen_sim::highlevel::Progression(OPGEN_LIBRARY_CALL(BASIC | ByChip(0, opgen_sim::TYPES<int64_t>)), Arg(dst), \
                                          Arg(first), Arg(step), count); \
    }
OPGEN_PROGRESSION(Arange)
OPGEN_PROGRESSION(ArithProgression)

#if __NPU_ARCH__ == 3510
// Fills `dst` with the first element of `src`.
template <typename T>
void Duplicate(const LocalTensor<T>& dst, const LocalTensor<T>& src, int32_t count, OPGEN_SITE)
{
    using opgen_sim::highlevel::Arg;
    const uint32_t dstShape = count, srcShape = 1;
    opgen_sim::highlevel::Broadcast(OPGEN_LIBRARY_CALL(opgen_sim::dtypes::DUPLICATE), Arg(dst), Arg(src), {}, 1,
                                    &dstShape, &srcShape);
}
#endif

} // namespace AscendC
