#pragma once

#include "opdev/op_executor.h"

namespace l0op {
const aclTensor* Contiguous(const aclTensor* x, aclOpExecutor* executor);
// Stores the contiguous `x` in the caller's tensor `y`, which has its dtype and shape.
const aclTensor* ViewCopy(const aclTensor* x, const aclTensor* y, aclOpExecutor* executor);
} // namespace l0op
