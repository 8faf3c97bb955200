#pragma once

#include <vector>

#include "aclnn/acl_meta.h"

class IntArrayDesc {
public:
    IntArrayDesc(const std::vector<int64_t>& values) : values_(values) {}

    aclIntArray* ToAclTypeRawPtr() const { return aclCreateIntArray(values_.data(), values_.size()); }

private:
    std::vector<int64_t> values_;
};
