// DataCopy and DataCopyPad.
#pragma once

#include "tensor.h"

namespace AscendC {

struct DataCopyParams {
    DataCopyParams() {}
    DataCopyParams(uint16_t count, uint16_t length, uint16_t srcGapIn, uint16_t dstGapIn)
        : blockCount(count), blockLen(length), srcGap(srcGapIn), dstGap(dstGapIn)
    {}
    uint16_t blockCount = 1;
    uint16_t blockLen = 0;
    union {
        uint16_t srcGap = 0;
        uint16_t srcStride;
    };
    union {
        uint16_t dstGap = 0;
        uint16_t dstStride;
    };
};

struct DataCopyExtParams {
    using Stride = std::conditional_t<__NPU_ARCH__ == 3510, int64_t, uint32_t>;
    DataCopyExtParams() {}
    DataCopyExtParams(uint16_t count, uint32_t length, Stride srcGap, Stride dstGap, uint32_t reserved)
        : blockCount(count), blockLen(length), srcStride(srcGap), dstStride(dstGap), rsv(reserved)
    {}
    uint16_t blockCount = 1;
    uint32_t blockLen = 0;
    Stride srcStride = 0;
    Stride dstStride = 0;
    uint32_t rsv = 0;
};

template <typename T> struct DataCopyPadExtParams {
    DataCopyPadExtParams() {}
    DataCopyPadExtParams(bool pad, uint8_t left, uint8_t right, T value)
        : isPad(pad), leftPadding(left), rightPadding(right), paddingValue(value)
    {}
    bool isPad = false;
    uint8_t leftPadding = 0;
    uint8_t rightPadding = 0;
    T paddingValue = 0;
};

struct DataCopyPadParams {
    DataCopyPadParams() {}
    DataCopyPadParams(bool pad, uint8_t left, uint8_t right, uint64_t value)
        : isPad(pad), leftPadding(left), rightPadding(right), paddingValue(value)
    {}
    bool isPad = false;
    uint8_t leftPadding = 0;
    uint8_t rightPadding = 0;
    uint64_t paddingValue = 0;
};

enum class PaddingMode : uint8_t { Normal = 0, Compact };

} // namespace AscendC

namespace opgen_sim {

template <typename Params> Rows RowsOf(const Params& params)
{
    return {params.blockCount, params.blockLen, params.srcStride, params.dstStride};
}
template <typename Params> Padding PaddingOf(const Params& params)
{
    return {params.isPad, params.leftPadding, params.rightPadding, BitsOf(params.paddingValue)};
}
// The device drops a last, partial block without a word.
template <typename T> Rows WholeBlocks(uint32_t count) { return {1, int64_t(count * sizeof(T) / BLOCK_BYTES), 0, 0}; }

template <AscendC::PaddingMode mode> constexpr bool IsCompact()
{
    static_assert(mode == AscendC::PaddingMode::Normal || __NPU_ARCH__ == 3510, "only ascend950 has PaddingMode::Compact");
    return mode == AscendC::PaddingMode::Compact;
}

} // namespace opgen_sim

namespace AscendC {

template <typename T> void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src, uint32_t count, OPGEN_SITE)
{
    CopyBlocksIn(dst.Pointer(), src.Pointer(), opgen_sim::WholeBlocks<T>(count), site);
}
template <typename T> void DataCopy(const GlobalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count, OPGEN_SITE)
{
    CopyBlocksOut(dst.Pointer(), src.Pointer(), opgen_sim::WholeBlocks<T>(count), site);
}
template <typename T> void DataCopy(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count, OPGEN_SITE)
{
    CopyBlocksWithin(dst.Pointer(), src.Pointer(), opgen_sim::WholeBlocks<T>(count), site);
}
template <typename T>
void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const DataCopyParams& params, OPGEN_SITE)
{
    CopyBlocksIn(dst.Pointer(), src.Pointer(), opgen_sim::RowsOf(params), site);
}
template <typename T>
void DataCopy(const GlobalTensor<T>& dst, const LocalTensor<T>& src, const DataCopyParams& params, OPGEN_SITE)
{
    CopyBlocksOut(dst.Pointer(), src.Pointer(), opgen_sim::RowsOf(params), site);
}
template <typename T>
void DataCopy(const LocalTensor<T>& dst, const LocalTensor<T>& src, const DataCopyParams& params, OPGEN_SITE)
{
    CopyBlocksWithin(dst.Pointer(), src.Pointer(), opgen_sim::RowsOf(params), site);
}

template <typename T, PaddingMode mode = PaddingMode::Normal>
void DataCopyPad(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const DataCopyExtParams& params,
                 const DataCopyPadExtParams<T>& padding, OPGEN_SITE)
{
    CopyBytesIn(dst.Pointer(), src.Pointer(), opgen_sim::RowsOf(params), opgen_sim::PaddingOf(padding),
                opgen_sim::IsCompact<mode>(), site);
}
template <typename T, PaddingMode mode = PaddingMode::Normal>
void DataCopyPad(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const DataCopyParams& params,
                 const DataCopyPadParams& padding, OPGEN_SITE)
{
    CopyBytesIn(dst.Pointer(), src.Pointer(), opgen_sim::RowsOf(params), opgen_sim::PaddingOf(padding),
                opgen_sim::IsCompact<mode>(), site);
}
template <typename T, PaddingMode mode = PaddingMode::Normal>
void DataCopyPad(const GlobalTensor<T>& dst, const LocalTensor<T>& src, const DataCopyExtParams& params, OPGEN_SITE)
{
    CopyBytesOut(dst.Pointer(), src.Pointer(), opgen_sim::RowsOf(params), opgen_sim::IsCompact<mode>(), site);
}
template <typename T, PaddingMode mode = PaddingMode::Normal>
void DataCopyPad(const GlobalTensor<T>& dst, const LocalTensor<T>& src, const DataCopyParams& params, OPGEN_SITE)
{
    CopyBytesOut(dst.Pointer(), src.Pointer(), opgen_sim::RowsOf(params), opgen_sim::IsCompact<mode>(), site);
}

template <typename T, TPosition pos = TPosition::MAX> void SetPadValue(T value)
{
    opgen_sim::CoreRegisters().hasPadValue = true;
    opgen_sim::CoreRegisters().padValue = opgen_sim::BitsOf(value);
}

template <typename T> void Fill(GlobalTensor<T>& dst, uint64_t count, const T value, OPGEN_SITE)
{
    FillGlobal(dst.Pointer(), count, sizeof(T), opgen_sim::BitsOf(value), site);
}
template <typename T> void InitGlobalMemory(GlobalTensor<T>& dst, uint64_t count, const T value, OPGEN_SITE)
{
    Fill(dst, count, value, site);
}
template <typename T> void InitOutput(GlobalTensor<T> dst, uint32_t count, T value = 0, OPGEN_SITE)
{
    Fill(dst, count, value, site);
}

#if __NPU_ARCH__ == 3510
struct NdDmaConfig {
    static constexpr uint16_t unsetPad = 0xFFFF;
    bool isNearestValueMode = false;
    uint16_t loopLpSize = unsetPad;
    uint16_t loopRpSize = unsetPad;
    bool ascOptimize = false;
};
inline constexpr NdDmaConfig kDefaultNdDmaConfig = {};

template <uint8_t dim> struct NdDmaLoopInfo {
    static_assert(dim >= 1 && dim <= opgen_sim::MAX_DMA_LOOPS, "NDDMA has 1 to 5 loops");
    uint64_t loopSrcStride[dim] = {};
    uint32_t loopDstStride[dim] = {};
    uint32_t loopSize[dim] = {};
    uint8_t loopLpSize[dim] = {};
    uint8_t loopRpSize[dim] = {};
};
template <typename T, uint8_t dim> struct NdDmaParams {
    NdDmaLoopInfo<dim> loopInfo;
    T constantValue;
};

using MultiCopyConfig = NdDmaConfig;
inline constexpr MultiCopyConfig kDefaultMultiCopyConfig = {};
template <uint8_t dim> using MultiCopyLoopInfo = NdDmaLoopInfo<dim>;
template <typename T, uint8_t dim> using MultiCopyParams = NdDmaParams<T, dim>;

template <typename T, uint8_t dim, OPGEN_OPTIONS(NdDmaConfig) config = kDefaultNdDmaConfig>
void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src, const NdDmaParams<T, dim>& params, OPGEN_SITE)
{
    const NdDmaLoopInfo<dim>& info = params.loopInfo;
    opgen_sim::DmaLoop loops[opgen_sim::MAX_DMA_LOOPS];
    for (int i = 0; i < dim; ++i) {
        loops[i] = {info.loopSrcStride[i], info.loopDstStride[i], info.loopSize[i], info.loopLpSize[i], info.loopRpSize[i]};
        loops[i].left = config.loopLpSize == NdDmaConfig::unsetPad ? loops[i].left : config.loopLpSize;
        loops[i].right = config.loopRpSize == NdDmaConfig::unsetPad ? loops[i].right : config.loopRpSize;
    }
    CopyLoopsIn(dst.Pointer(), src.Pointer(), loops, config.isNearestValueMode, opgen_sim::BitsOf(params.constantValue),
                site);
}
// The DMA's cache is not modelled.
inline void NdDmaDci() {}

enum class DataCopyMVType : uint8_t { UB_TO_OUT = 0, OUT_TO_UB = 1 };
struct LoopModeParams {
    uint32_t loop1Size = 0;
    uint32_t loop2Size = 0;
    uint64_t loop1SrcStride = 0;
    uint64_t loop1DstStride = 0;
    uint64_t loop2SrcStride = 0;
    uint64_t loop2DstStride = 0;
};
inline void SetLoopModePara(const LoopModeParams& params, DataCopyMVType type)
{
    opgen_sim::Registers& registers = opgen_sim::CoreRegisters();
    (type == DataCopyMVType::OUT_TO_UB ? registers.loopsIn : registers.loopsOut) = {
        {params.loop1Size, params.loop2Size},
        {params.loop1SrcStride, params.loop2SrcStride},
        {params.loop1DstStride, params.loop2DstStride}};
}
inline void ResetLoopModePara(DataCopyMVType type) { SetLoopModePara({1, 1}, type); }
#endif

} // namespace AscendC
