#pragma once

#include <cstddef>
#include <cstring>

#include "graph/error_codes.h"
#include "securec.h"

namespace gert {
class TilingData {
public:
    TilingData(void* data, size_t capacity) : data_(data), capacity_(capacity) {}
    TilingData(const TilingData&) = delete;

    size_t GetCapacity() const { return capacity_; }
    size_t GetDataSize() const { return size_; }
    void SetDataSize(size_t size) { size_ = size; }
    void* GetData() { return data_; }
    const void* GetData() const { return data_; }
    void* Expand(size_t bytes);

    template <typename T>
    ge::graphStatus Append(const T* values, size_t count)
    {
        void* end = Expand(sizeof(T) * count);
        return memcpy_s(end, sizeof(T) * count, values, sizeof(T) * count) == EOK ? ge::GRAPH_SUCCESS :
                                                                                    ge::GRAPH_FAILED;
    }
    template <typename T>
    ge::graphStatus Append(const T& value)
    {
        return Append(&value, 1);
    }

private:
    void* data_;
    size_t capacity_;
    size_t size_ = 0;
};
} // namespace gert
