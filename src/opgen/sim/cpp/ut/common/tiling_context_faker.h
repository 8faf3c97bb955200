// A tiling call, as ops-nn's unit tests describe one.
#pragma once

#include "context_parameters.h"

namespace gert {
class TilingContextPara : public opgen::ut::ContextParameters {
    using Tensors = opgen::ut::Tensors;
    using Attrs = opgen::ut::Attrs;
    using Counts = opgen::ut::Counts;

public:
    TilingContextPara(const std::string& opName, const Tensors& inputs, const Tensors& outputs, const Attrs& attrs,
                      const Counts& inputInstanceNum, const Counts& outputInstanceNum, void* compileInfo = nullptr,
                      uint64_t coreNum = 64, uint64_t ubSize = 262144, uint64_t tilingDataSize = 4096);
    TilingContextPara(const std::string& opName, const Tensors& inputs, const Tensors& outputs,
                      const Counts& inputInstanceNum, const Counts& outputInstanceNum, void* compileInfo = nullptr,
                      uint64_t coreNum = 64, uint64_t ubSize = 262144, uint64_t tilingDataSize = 4096);
    TilingContextPara(const std::string& opName, const Tensors& inputs, const Tensors& outputs, const Attrs& attrs,
                      void* compileInfo = nullptr, uint64_t coreNum = 64, uint64_t ubSize = 262144,
                      uint64_t tilingDataSize = 4096);
    TilingContextPara(const std::string& opName, const Tensors& inputs, const Tensors& outputs,
                      void* compileInfo = nullptr, uint64_t coreNum = 64, uint64_t ubSize = 262144,
                      uint64_t tilingDataSize = 4096);

    void* compileInfo_;
    uint64_t coreNum_;
    uint64_t ubSize_;
    uint64_t tilingDataSize_;
};
} // namespace gert
