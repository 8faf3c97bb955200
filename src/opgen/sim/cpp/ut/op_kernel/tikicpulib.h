// The part of CANN's CPU debug library with which a unit test launches a kernel. The simulated device runs it.
#pragma once

#include "core/launch.h"

enum class KernelMode { MIX_MODE = 0, AIC_MODE, AIV_MODE, MIX_AIC_1_1 };

namespace AscendC {
void* GmAlloc(size_t size);
void GmFree(void* address);
inline void SetKernelMode(KernelMode) {}
} // namespace AscendC

namespace opgen::ut {
// The kernel may touch all that GmAlloc has handed out, and nothing else.
void RunKernel(int arch, uint32_t cores, void (*kernel)(void*), void* argument);

template <typename Body>
void RunKernel(uint32_t cores, Body body)
{
    RunKernel(__NPU_ARCH__, cores, [](void* argument) { (*static_cast<Body*>(argument))(); }, &body);
}
} // namespace opgen::ut

#define ICPU_SET_TILING_KEY(key) (::opgen_sim::tilingKey = (key))
#define ICPU_RUN_KF(function, cores, ...) ::opgen::ut::RunKernel(cores, [&] { function(__VA_ARGS__); })
