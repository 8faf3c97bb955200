// This folder stands in for ops-nn's common/inc, for an operator that was copied out of that repository.
#pragma once

#include "op_common/log/log.h"
#include "op_common/op_host/tiling_base_util.h"
#include "tiling/platform/platform_ascendc.h"

namespace Ops::NN::OpTiling {
using Base::EnsureNotScalar;
using Base::IsRegbaseSocVersion;
} // namespace Ops::NN::OpTiling
