// Facts about the chip that the toolkit installs for kernels.
#pragma once
#include "../kernel_operator.h"

namespace Ops::Base {
constexpr uint32_t GetUbBlockSize() { return opgen_sim::BLOCK_BYTES; }
constexpr uint32_t GetVRegSize() { return opgen_sim::REPEAT_BYTES; }
} // namespace Ops::Base
