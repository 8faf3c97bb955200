// Shapes, and the sizes and names of dtypes.
#include <algorithm>

#include "graph/utils/type_utils.h"
#include "op_common/log/log.h"

namespace gert {
Shape::Shape(const std::initializer_list<int64_t>& dims)
{
    if (dims.size() <= kMaxDimNum) {
        rank_ = dims.size();
        std::copy(dims.begin(), dims.end(), dims_);
    }
}

bool Shape::operator==(const Shape& other) const
{
    return rank_ == other.rank_ && std::equal(dims_, dims_ + rank_, other.dims_);
}

int64_t Shape::GetShapeSize() const
{
    int64_t product = 1;
    for (size_t index = 0; index < rank_; ++index) {
        if (__builtin_mul_overflow(product, dims_[index], &product)) {
            return kInvalidDimValue;
        }
    }
    return product;
}

int64_t Shape::GetDim(size_t index) const { return index < kMaxDimNum ? dims_[index] : kInvalidDimValue; }

void Shape::SetDim(size_t index, int64_t size)
{
    if (index < kMaxDimNum) {
        dims_[index] = size;
        rank_ = std::max(rank_, index);
    }
}

Shape& Shape::AppendDim(int64_t size)
{
    if (rank_ < kMaxDimNum) {
        dims_[rank_++] = size;
    }
    return *this;
}
} // namespace gert

namespace ge {
const std::vector<int64_t> UNKNOWN_SHAPE = {UNKNOWN_DIM};
const std::vector<int64_t> UNKNOWN_RANK = {UNKNOWN_DIM_NUM};

int GetSizeByDataType(DataType dtype)
{
    static const std::pair<int, std::vector<DataType>> sizes[] = {
        {1, {DT_INT8, DT_UINT8, DT_BOOL, DT_HIFLOAT8, DT_FLOAT8_E5M2, DT_FLOAT8_E4M3FN, DT_FLOAT8_E8M0}},
        {2, {DT_FLOAT16, DT_BF16, DT_INT16, DT_UINT16}},
        {4, {DT_FLOAT, DT_INT32, DT_UINT32, DT_COMPLEX32}},
        {8, {DT_DOUBLE, DT_INT64, DT_UINT64, DT_COMPLEX64}},
        {16, {DT_COMPLEX128}},
        {kDataTypeSizeBitOffset + 1, {DT_UINT1}},
        {kDataTypeSizeBitOffset + 4, {DT_INT4, DT_FLOAT4_E2M1, DT_FLOAT4_E1M2}},
    };
    for (const auto& [size, dtypes] : sizes) {
        if (std::find(dtypes.begin(), dtypes.end(), dtype) != dtypes.end()) {
            return size;
        }
    }
    return -1;
}

int64_t GetSizeInBytes(int64_t count, DataType dtype)
{
    const int size = GetSizeByDataType(dtype);
    int64_t bytes;
    if (count < 0 || size < 0 || __builtin_mul_overflow(count, size % kDataTypeSizeBitOffset, &bytes)) {
        return -1;
    }
    return size > kDataTypeSizeBitOffset ? (bytes + 7) / 8 : bytes;
}

bool TypeUtils::GetDataTypeLength(DataType dtype, uint32_t& length)
{
    const int size = GetSizeByDataType(dtype);
    length = size > 0 ? size : length;
    return size > 0;
}

std::string TypeUtils::DataTypeToSerialString(DataType dtype)
{
#define OPGEN_SIM_DTYPE_CASE(name, value) \
    case value:                           \
        return dtype == DT_BF16 ? "DT_BFLOAT16" : "DT_" #name;
    switch (static_cast<uint32_t>(dtype)) {
        OPGEN_SIM_DTYPES(OPGEN_SIM_DTYPE_CASE)
    }
    return "UNDEFINED";
}

std::string TypeUtils::FormatToSerialString(Format format)
{
#define OPGEN_SIM_FORMAT_CASE(name, value) \
    case value:                            \
        return #name;
    switch (static_cast<uint32_t>(format)) {
        OPGEN_SIM_FORMATS(OPGEN_SIM_FORMAT_CASE)
    }
    return "RESERVED";
}
} // namespace ge

namespace Ops::Base {
std::string ToString(ge::DataType dtype) { return ge::TypeUtils::DataTypeToSerialString(dtype); }
std::string ToString(ge::Format format) { return ge::TypeUtils::FormatToSerialString(format); }

std::string ToString(const gert::Shape& shape)
{
    std::string text = "[";
    for (size_t index = 0; index < shape.GetDimNum(); ++index) {
        text += (index == 0 ? "" : ", ") + std::to_string(shape.GetDim(index));
    }
    return text + "]";
}
} // namespace Ops::Base
