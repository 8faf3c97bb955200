// Facts about the chip, from a tiling or tiling-parse context. Those that need the platform are 0 without it.
#pragma once

#include "exe_graph/runtime/tiling_context.h"
#include "exe_graph/runtime/tiling_parse_context.h"
#include "op_common/log/log.h"
#include "tiling/platform/platform_ascendc.h"

#define OPGEN_SIM_PLATFORM_FACT(name, value)                                          \
    template <typename Context>                                                       \
    uint32_t name(const Context* context)                                             \
    {                                                                                 \
        const platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo()); \
        return context->GetPlatformInfo() == nullptr ? 0 : (value);                   \
    }
#define OPGEN_SIM_FIXED_FACT(name, value) \
    template <typename Context>           \
    uint32_t name(const Context*)         \
    {                                     \
        return value;                     \
    }

namespace Ops {
namespace Base {
uint32_t UbBytesOf(const platform_ascendc::PlatformAscendC& platform);

OPGEN_SIM_PLATFORM_FACT(GetAivCoreNum, platform.GetCoreNumAiv())
OPGEN_SIM_PLATFORM_FACT(GetAicCoreNum, platform.GetCoreNumAic())
OPGEN_SIM_PLATFORM_FACT(GetUbSize, UbBytesOf(platform))
OPGEN_SIM_PLATFORM_FACT(GetWorkspaceSize, platform.GetLibApiWorkSpaceSize())
OPGEN_SIM_FIXED_FACT(GetUbBlockSize, 32)
OPGEN_SIM_FIXED_FACT(GetVRegSize, 256)
OPGEN_SIM_FIXED_FACT(GetCacheLineSize, 256)
OPGEN_SIM_FIXED_FACT(GetSectorCacheLineSize, 128)
OPGEN_SIM_FIXED_FACT(GetNddmaDcacheSize, 8192)
OPGEN_SIM_FIXED_FACT(GetSimtMaxThreadNum, 2048)
OPGEN_SIM_FIXED_FACT(GetSimtMaxDCacheSize, 131072)
} // namespace Base
} // namespace Ops
