// What the device compiler accepts beyond the documented register API, and hand-written kernels rely on.
#pragma once

#include "masks.h"

using vector_bool = AscendC::Reg::MaskReg;

enum OpgenPostUpdate { POST_UPDATE };
#define OPGEN_COUNT_MASK(name, Lane) \
    inline vector_bool name(uint32_t& count, OpgenPostUpdate, OPGEN_SITE) \
    { \
        return AscendC::Reg::UpdateMask<Lane>(count, site); \
    }
OPGEN_COUNT_MASK(plt_b8, uint8_t)
OPGEN_COUNT_MASK(plt_b16, uint16_t)
OPGEN_COUNT_MASK(plt_b32, uint32_t)

inline int64_t clz(uint64_t value) { return value == 0 ? 64 : __builtin_clzll(value); }
inline int64_t bcnt1(uint64_t value) { return __builtin_popcountll(value); }
inline int64_t bcnt0(uint64_t value) { return __builtin_popcountll(~value); }

// The device compiler finds `Reduce<...>(registers)` through its arguments, as C++20 does. C++17 parses such a call only
// if some template of that name is in sight, so these are declared, and can never be called.
namespace AscendC {
#define OPGEN_IN_SIGHT(Name) template <opgen_sim::reg::Scope* never> void Name();
OPGEN_IN_SIGHT(Reduce)
OPGEN_IN_SIGHT(ReduceDataBlock)
OPGEN_IN_SIGHT(Move)
OPGEN_IN_SIGHT(Truncate)
OPGEN_IN_SIGHT(LoadAlign)
OPGEN_IN_SIGHT(StoreAlign)
OPGEN_IN_SIGHT(LoadUnAlign)
OPGEN_IN_SIGHT(StoreUnAlign)
OPGEN_IN_SIGHT(ExpSub)
OPGEN_IN_SIGHT(Pack)
OPGEN_IN_SIGHT(UnPack)
} // namespace AscendC
