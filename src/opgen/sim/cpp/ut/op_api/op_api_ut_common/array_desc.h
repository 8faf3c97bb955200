#pragma once

#include <algorithm>
#include <vector>

#include "aclnn/acl_meta.h"

namespace opgen::ut {
template <typename T, auto CREATE>
class ArrayDesc {
public:
    ArrayDesc(const std::vector<T>& values) : values_(values) {}
    ArrayDesc(int count, T value) : values_(count, value) {}

    auto* ToAclTypeRawPtr() const
    {
        // A vector of bools has no array inside.
        T* values = new T[values_.size()];
        std::copy(values_.begin(), values_.end(), values);
        auto* array = CREATE(values, values_.size());
        delete[] values;
        return array;
    }

private:
    std::vector<T> values_;
};
} // namespace opgen::ut

using IntArrayDesc = opgen::ut::ArrayDesc<int64_t, aclCreateIntArray>;
using FloatArrayDesc = opgen::ut::ArrayDesc<float, aclCreateFloatArray>;
using BoolArrayDesc = opgen::ut::ArrayDesc<bool, aclCreateBoolArray>;
