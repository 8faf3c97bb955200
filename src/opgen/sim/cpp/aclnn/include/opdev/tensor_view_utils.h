#pragma once

#include "opdev/common_types.h"

namespace op {
bool IsContiguous(const aclTensor* tensor);
} // namespace op
