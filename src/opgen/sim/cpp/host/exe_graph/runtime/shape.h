#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>

namespace gert {
struct Shape {
    static constexpr size_t kMaxDimNum = 25;
    static constexpr int64_t kInvalidDimValue = INT64_MIN;

    Shape() = default;
    Shape(const std::initializer_list<int64_t>& dims);

    bool operator==(const Shape& other) const;
    bool operator!=(const Shape& other) const { return !(*this == other); }

    // The product of the sizes, or kInvalidDimValue if that overflows.
    int64_t GetShapeSize() const;
    bool IsScalar() const { return rank_ == 0; }
    void SetScalar() { rank_ = 0; }
    size_t GetDimNum() const { return rank_; }
    void SetDimNum(size_t rank) { rank_ = rank; }
    int64_t GetDim(size_t index) const;
    // As in CANN, this does not make `index` part of the shape: call SetDimNum first.
    void SetDim(size_t index, int64_t size);
    Shape& AppendDim(int64_t size);
    const int64_t& operator[](size_t index) const { return dims_[index]; }
    int64_t& operator[](size_t index) { return dims_[index]; }

private:
    size_t rank_ = 0;
    int64_t dims_[kMaxDimNum] = {};
};
} // namespace gert
