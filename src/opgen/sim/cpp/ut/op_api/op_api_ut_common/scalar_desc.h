#pragma once

#include "opdev/common_types.h"

class ScalarDesc {
public:
    ScalarDesc(bool value) : scalar_(&value, ge::DT_BOOL) {}
    ScalarDesc(int32_t value) : scalar_(&value, ge::DT_INT32) {}
    ScalarDesc(int64_t value) : scalar_(&value, ge::DT_INT64) {}
    ScalarDesc(float value) : scalar_(&value, ge::DT_FLOAT) {}
    ScalarDesc(double value) : scalar_(&value, ge::DT_DOUBLE) {}

    aclScalar* ToAclTypeRawPtr() const { return new aclScalar(scalar_); }

private:
    aclScalar scalar_;
};
