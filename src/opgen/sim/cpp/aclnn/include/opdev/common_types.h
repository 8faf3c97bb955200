// Tensors, scalars and arrays as an API's implementation sees them.
#pragma once

#include "aclnn/acl_meta.h"
#include "exe_graph/runtime/shape.h"
#include "graph/ascend_string.h"
#include "graph/types.h"

namespace op {
using Shape = gert::Shape;
using DataType = ge::DataType;
using Format = ge::Format;

ge::AscendString ToString(DataType dataType);
} // namespace op

namespace opgen::aclnn {
// Memory that views share. An executor's own tensors get their address when the workspace is known.
struct Storage {
    char* address = nullptr;
    bool inWorkspace = false;
    uint64_t bytes = 0; // of one in the workspace
    void* hostValues = nullptr; // of one that ConvertToTensor made; the first phase can read no other
};

struct View {
    op::Shape shape;
    op::Shape strides;
    int64_t offset = 0;
    op::Shape storageShape;
    op::DataType dtype = ge::DT_UNDEFINED;
    op::Format format = ge::FORMAT_ND;
    Storage* storage = nullptr;
};

// The runtime's way in, which keeps operator code to the members that CANN has.
struct Access;
} // namespace opgen::aclnn

struct aclTensor {
    const op::Shape& GetViewShape() const { return view_.shape; }
    const op::Shape& GetStorageShape() const { return view_.storageShape; }
    int64_t GetViewOffset() const { return view_.offset; }
    op::DataType GetDataType() const { return view_.dtype; }
    op::Format GetViewFormat() const { return view_.format; }
    op::Format GetStorageFormat() const { return view_.format; }
    int64_t Size() const { return view_.shape.GetShapeSize(); }
    bool IsEmpty() const { return Size() == 0; }

private:
    friend struct opgen::aclnn::Access;
    opgen::aclnn::View view_;
    opgen::aclnn::Storage own_;
};

struct aclScalar {
    aclScalar(const void* data, op::DataType dataType);

    op::DataType GetDataType() const { return dtype_; }
    float ToFloat() const;
    double ToDouble() const;
    int64_t ToInt64() const;
    int32_t ToInt32() const;
    bool ToBool() const;

private:
    op::DataType dtype_;
    char bytes_[16] = {};
};

namespace opgen::aclnn {
template <typename T>
class Array {
public:
    Array(const T* values, uint64_t size);
    Array(const Array&) = delete;
    ~Array();

    uint64_t Size() const { return size_; }
    const T* GetData() const { return values_; }
    const T& operator[](uint64_t index) const;

private:
    T* values_;
    uint64_t size_;
};
} // namespace opgen::aclnn

struct aclIntArray : opgen::aclnn::Array<int64_t> {
    using Array::Array;
};
struct aclFloatArray : opgen::aclnn::Array<float> {
    using Array::Array;
};
struct aclBoolArray : opgen::aclnn::Array<bool> {
    using Array::Array;
};
struct aclTensorList : opgen::aclnn::Array<const aclTensor*> {
    using Array::Array;
};
struct aclScalarList : opgen::aclnn::Array<const aclScalar*> {
    using Array::Array;
};
