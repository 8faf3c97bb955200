// High-level broadcasts and reductions of tensors in UB.
#pragma once

#include "functions.h"

namespace AscendC {

#define OPGEN_BROADCAST(Name, tmp, ...) \
    template <typename T, int32_t dim, int32_t axis, bool isReuseSource = false> \
    void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t dstShape[dim], \
              const uint32_t srcShape[dim], __VA_ARGS__) \
    { \
        using namespace opgen_sim::dtypes; \
        using opgen_sim::highlevel::Arg; \
        static_assert((dim == 1 || dim == 2) && axis >= 0 && axis < dim, "dim is 1 or 2, and axis is below it"); \
        opgen_sim::highlevel::Broadcast(OPGEN_LIBRARY_CALL(ByChip(INT8S | FLOATS, NUMBERS & ~INT64S)), Arg(dst), \
                                        Arg(src), tmp, dim, dstShape, srcShape, axis); \
    }
OPGEN_BROADCAST(Broadcast, Arg(tmp), const LocalTensor<uint8_t>& tmp, OPGEN_SITE)
OPGEN_BROADCAST(Broadcast, {}, OPGEN_SITE)
OPGEN_BROADCAST(BroadCast, Arg(tmp), const LocalTensor<uint8_t>& tmp, OPGEN_SITE)
OPGEN_BROADCAST(BroadCast, {}, OPGEN_SITE)

#if __NPU_ARCH__ == 3510
struct BroadcastTiling {
    uint32_t oriRank;
};

template <typename T, int constRank = -1, uint32_t* constDstShape = nullptr, uint32_t* constSrcShape = nullptr>
void GetBroadcastTilingInfo(uint32_t rank, const uint32_t*, const uint32_t*, bool, BroadcastTiling& tiling)
{
    tiling = {rank};
}

template <typename T, int constRank = -1, uint32_t* constDstShape = nullptr, uint32_t* constSrcShape = nullptr,
          bool constSrcInnerPad = false>
void Broadcast(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t* dstShape, const uint32_t* srcShape,
               BroadcastTiling* tiling, OPGEN_SITE)
{
    using opgen_sim::highlevel::Arg;
    opgen_sim::highlevel::Broadcast(OPGEN_LIBRARY_CALL(opgen_sim::dtypes::NUMBERS), Arg(dst), Arg(src), {},
                                    tiling->oriRank, dstShape, srcShape);
}
#endif

// R is the axis that is reduced, and A the one that is kept.
namespace Pattern::Reduce {
struct AR {
    static constexpr bool ALONG_ROWS = true;
};
struct RA {
    static constexpr bool ALONG_ROWS = false;
};
} // namespace Pattern::Reduce

#define OPGEN_REDUCE_FORM(Name, reduction, types, tmp, ...) \
    template <typename T, typename pattern, bool isReuseSource = false> \
    void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, __VA_ARGS__, bool srcInnerPad, OPGEN_SITE) \
    { \
        using namespace opgen_sim::dtypes; \
        namespace library = opgen_sim::highlevel; \
        library::Reduce(OPGEN_LIBRARY_CALL(types), library::Reduction::reduction, pattern::ALONG_ROWS, \
                        library::Arg(dst), library::Arg(src), tmp, srcShape, srcInnerPad, isReuseSource); \
    }
#define OPGEN_REDUCE_ROWS(Name, reduction, types) \
    OPGEN_REDUCE_FORM(Name, reduction, types, library::Arg(tmp), const LocalTensor<uint8_t>& tmp, \
                      const uint32_t srcShape[]) \
    OPGEN_REDUCE_FORM(Name, reduction, types, {}, const uint32_t srcShape[])
OPGEN_REDUCE_ROWS(ReduceSum, SUM, opgen_sim::TYPES<float> | ByChip(0, INT32S | INT64S))
OPGEN_REDUCE_ROWS(ReduceMean, MEAN, opgen_sim::TYPES<float>)
OPGEN_REDUCE_ROWS(ReduceMax, MAX, ByChip(FLOATS, NUMBERS))
OPGEN_REDUCE_ROWS(ReduceMin, MIN, ByChip(FLOATS, NUMBERS))

} // namespace AscendC
