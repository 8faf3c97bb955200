#pragma once

#include "opdev/op_executor.h"

namespace l0op {
// `self` must be contiguous. Returns it unchanged if it already has the dtype.
const aclTensor* Cast(const aclTensor* self, op::DataType dstDtype, aclOpExecutor* executor);
} // namespace l0op
