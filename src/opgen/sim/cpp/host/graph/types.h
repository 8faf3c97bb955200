// Dtypes and formats. C++11, since definitions include it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "graph/c_types.h"

namespace ge {
using char_t = char;
using float32_t = float;
using float64_t = double;

constexpr int64_t UNKNOWN_DIM = -1;
constexpr int64_t UNKNOWN_DIM_NUM = -2;
constexpr int32_t kDataTypeSizeBitOffset = 1000;
extern const std::vector<int64_t> UNKNOWN_SHAPE;
extern const std::vector<int64_t> UNKNOWN_RANK;

// A kernel's DT_ and FORMAT_ names are macros, and a kernel's unit test includes both sides.
#ifndef DT_FLOAT
#define OPGEN_SIM_GE_DTYPE(name, value) DT_##name = value,
#define OPGEN_SIM_GE_FORMAT(name, value) FORMAT_##name = value,
enum DataType : uint32_t { OPGEN_SIM_DTYPES(OPGEN_SIM_GE_DTYPE) };
enum Format : uint32_t { OPGEN_SIM_FORMATS(OPGEN_SIM_GE_FORMAT) };
#else
enum DataType : uint32_t {};
enum Format : uint32_t {};
#endif

// Bytes per element; for a type below one byte, its bits plus kDataTypeSizeBitOffset; -1 if it has no size.
int GetSizeByDataType(DataType dtype);
int64_t GetSizeInBytes(int64_t count, DataType dtype);

inline int32_t GetPrimaryFormat(int32_t format) { return format & 0xff; }
} // namespace ge
