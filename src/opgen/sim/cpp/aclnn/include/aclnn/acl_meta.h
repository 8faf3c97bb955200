// The objects that callers pass to an aclnn API.
#pragma once

#include "acl/acl_base.h"

typedef int32_t aclnnStatus;
struct aclOpExecutor;
struct aclTensor;
struct aclScalar;
struct aclIntArray;

extern "C" {
// `stride` and `offset` count elements; a null `stride` means contiguous.
aclTensor* aclCreateTensor(const int64_t* viewDims, uint64_t viewDimsNum, aclDataType dataType, const int64_t* stride,
                           int64_t offset, aclFormat format, const int64_t* storageDims, uint64_t storageDimsNum,
                           void* tensorData);
aclScalar* aclCreateScalar(void* value, aclDataType dataType);
aclIntArray* aclCreateIntArray(const int64_t* value, uint64_t size);

aclnnStatus aclDestroyTensor(const aclTensor* tensor);
aclnnStatus aclDestroyScalar(const aclScalar* scalar);
aclnnStatus aclDestroyIntArray(const aclIntArray* array);
aclnnStatus aclDestroyAclOpExecutor(aclOpExecutor* executor);
}
