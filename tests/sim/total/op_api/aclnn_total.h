#pragma once

#include "aclnn/aclnn_base.h"

// Without `plain`, the kernel gets an empty tensor if `placeholder` is set.
aclnnStatus aclnnTotalGetWorkspaceSize(const aclTensor* x, const aclIntArray* ints, const aclFloatArray* floats,
                                       const aclBoolArray* bools, bool placeholder, aclTensor* plain, aclTensor* y,
                                       uint64_t* workspaceSize, aclOpExecutor** executor);
aclnnStatus aclnnTotal(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);
