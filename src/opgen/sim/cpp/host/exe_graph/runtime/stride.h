// The strides of a view. Tensors that reach an operator in the simulator are contiguous, and have none.
#pragma once

#include "exe_graph/runtime/shape.h"

namespace gert {
struct Stride {
    static constexpr size_t kMaxDimNum = Shape::kMaxDimNum;

    Stride() = default;
    Stride(const std::initializer_list<int64_t>& strides) : values_(strides) {}

    bool operator==(const Stride& other) const { return values_ == other.values_; }
    bool operator!=(const Stride& other) const { return values_ != other.values_; }
    size_t GetDimNum() const { return values_.GetDimNum(); }
    void SetDimNum(size_t rank) { values_.SetDimNum(rank); }
    int64_t GetStride(size_t index) const { return values_.GetDim(index); }
    void SetStride(size_t index, int64_t stride) { values_.SetDim(index, stride); }
    Stride& AppendStride(int64_t stride)
    {
        values_.AppendDim(stride);
        return *this;
    }
    const int64_t& operator[](size_t index) const { return values_[index]; }
    int64_t& operator[](size_t index) { return values_[index]; }

private:
    Shape values_;
};
} // namespace gert
