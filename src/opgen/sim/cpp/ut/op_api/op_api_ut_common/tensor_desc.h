// A tensor's description for OP_API_UT. It has no data, since only an API's first phase is called.
#pragma once

#include <vector>

#include "aclnn/acl_meta.h"

class TensorDesc {
public:
    TensorDesc(const std::vector<int64_t>& viewDims = {1, 1, 16, 16}, aclDataType dataType = ACL_FLOAT,
               aclFormat format = ACL_FORMAT_NCHW, const std::vector<int64_t>& stride = {}, int64_t offset = 0,
               const std::vector<int64_t>& storageDims = {});

    aclTensor* ToAclTypeRawPtr() const;

    // ops-nn records these for a comparison of values that its helpers never run.
    TensorDesc& Precision(float, float, float = 0.0f) { return *this; }
    template <typename T>
    TensorDesc& ValueRange(T, T)
    {
        return *this;
    }

private:
    std::vector<int64_t> viewDims_;
    aclDataType dataType_;
    aclFormat format_;
    std::vector<int64_t> stride_;
    int64_t offset_;
    std::vector<int64_t> storageDims_;
};
