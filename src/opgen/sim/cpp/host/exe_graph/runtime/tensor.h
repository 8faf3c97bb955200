#pragma once

#include "exe_graph/runtime/storage_shape.h"
#include "graph/error_codes.h"
#include "graph/types.h"

namespace gert {
class StorageFormat {
public:
    explicit StorageFormat(ge::Format format = ge::Format()) : format_(format) {}
    ge::Format GetOriginFormat() const { return format_; }
    ge::Format GetStorageFormat() const { return format_; }

private:
    ge::Format format_;
};

class CompileTimeTensorDesc {
public:
    CompileTimeTensorDesc(ge::DataType dtype, ge::Format format) : dtype_(dtype), format_(format) {}
    ge::DataType GetDataType() const { return dtype_; }
    void SetDataType(ge::DataType dtype) { dtype_ = dtype; }
    const StorageFormat& GetFormat() const { return format_; }
    ge::Format GetOriginFormat() const { return format_.GetOriginFormat(); }
    ge::Format GetStorageFormat() const { return format_.GetStorageFormat(); }

private:
    ge::DataType dtype_;
    StorageFormat format_;
};

class Tensor : public CompileTimeTensorDesc {
public:
    Tensor(const Shape& shape, ge::DataType dtype, ge::Format format, const void* data);

    const StorageShape& GetShape() const { return shape_; }
    const Shape& GetOriginShape() const { return shape_.GetOriginShape(); }
    const Shape& GetStorageShape() const { return shape_.GetStorageShape(); }
    int64_t GetShapeSize() const { return GetStorageShape().GetShapeSize(); }
    size_t GetSize() const { return static_cast<size_t>(ge::GetSizeInBytes(GetShapeSize(), GetDataType())); }
    // Null unless the operator declares that it depends on this input's values.
    const void* GetAddr() const { return data_; }
    template <typename T>
    const T* GetData() const
    {
        return static_cast<const T*>(data_);
    }

private:
    StorageShape shape_;
    const void* data_;
};
} // namespace gert
