#pragma once

#include "exe_graph/runtime/extended_kernel_context.h"

namespace fe {
class PlatFormInfos;
}

namespace gert {
class TilingParseContext : public ExtendedKernelContext {
public:
    TilingParseContext(opgen::host::Node& node, fe::PlatFormInfos* platform, void* compileInfo)
        : ExtendedKernelContext(node), platform_(platform), compileInfo_(compileInfo)
    {}

    const char* GetCompiledJson() const { return "{}"; }
    fe::PlatFormInfos* GetPlatformInfo() const { return platform_; }
    template <typename T>
    T* GetCompiledInfo()
    {
        return static_cast<T*>(compileInfo_);
    }

private:
    fe::PlatFormInfos* platform_;
    void* compileInfo_;
};
} // namespace gert
