// Categories of dtypes, promotion, and the conversion of single elements.
#include <cmath>
#include <cstring>
#include <limits>
#include <type_traits>

#include "core/types.h"
#include "opdev/data_type_utils.h"
#include "runtime.h"

namespace op {
bool CheckType(DataType dtype, const std::initializer_list<DataType>& validTypes)
{
    for (const DataType valid : validTypes) {
        if (valid == dtype) {
            return true;
        }
    }
    return false;
}

bool IsFloatingType(DataType dtype)
{
    return CheckType(dtype, {ge::DT_FLOAT16, ge::DT_BF16, ge::DT_FLOAT, ge::DT_DOUBLE});
}

bool IsComplexType(DataType dtype) { return CheckType(dtype, {ge::DT_COMPLEX32, ge::DT_COMPLEX64, ge::DT_COMPLEX128}); }

bool IsIntegralType(DataType dtype, bool includeBool)
{
    return CheckType(dtype, {ge::DT_INT8, ge::DT_INT16, ge::DT_INT32, ge::DT_INT64}) ||
           CheckType(dtype, {ge::DT_UINT8, ge::DT_UINT16, ge::DT_UINT32, ge::DT_UINT64}) ||
           (includeBool && dtype == ge::DT_BOOL);
}

bool CanCast(DataType from, DataType to)
{
    const bool losesImaginaryPart = IsComplexType(from) && !IsComplexType(to);
    const bool losesFraction = IsFloatingType(from) && IsIntegralType(to);
    return !losesImaginaryPart && !losesFraction && (to != ge::DT_BOOL || from == ge::DT_BOOL);
}

DataType PromoteType(DataType first, DataType second)
{
    const auto arePair = [&](DataType a, DataType b) { return (first == a && second == b) || (first == b && second == a); };
    if (first == second) {
        return first;
    }
    if (arePair(ge::DT_FLOAT16, ge::DT_BF16)) {
        return ge::DT_FLOAT;
    }
    if (arePair(ge::DT_INT8, ge::DT_UINT8)) {
        return ge::DT_INT16;
    }
    int seen = 0;
    for (const DataType dtype : {ge::DT_BOOL, ge::DT_UINT8, ge::DT_INT8, ge::DT_INT16, ge::DT_INT32, ge::DT_INT64,
                                 ge::DT_FLOAT16, ge::DT_BF16, ge::DT_FLOAT, ge::DT_DOUBLE}) {
        if ((dtype == first || dtype == second) && ++seen == 2) {
            return dtype;
        }
    }
    return ge::DT_UNDEFINED;
}
} // namespace op

namespace opgen::aclnn {
namespace {
// An element of any dtype, held without loss.
struct Number {
    bool isInteger;
    int64_t integer;
    double real;
};

// Calls `visit` with a value of the dtype's C++ type; false if it has none here.
template <typename Visit>
bool WithType(op::DataType dtype, Visit visit)
{
    switch (dtype) {
        case ge::DT_BOOL: return visit(bool());
        case ge::DT_UINT8: return visit(uint8_t());
        case ge::DT_INT8: return visit(int8_t());
        case ge::DT_INT16: return visit(int16_t());
        case ge::DT_UINT16: return visit(uint16_t());
        case ge::DT_UINT32: return visit(uint32_t());
        case ge::DT_INT32: return visit(int32_t());
        case ge::DT_INT64: return visit(int64_t());
        case ge::DT_FLOAT16: return visit(half());
        case ge::DT_BF16: return visit(bfloat16_t());
        case ge::DT_FLOAT: return visit(float());
        case ge::DT_DOUBLE: return visit(double());
        default: return false;
    }
}

// Integers wrap; a float becomes an integer by truncation, and saturates.
template <typename T>
T FromNumber(const Number& number)
{
    if constexpr (std::is_same_v<T, bool>) {
        return number.real != 0.0;
    } else if constexpr (std::is_integral_v<T>) {
        using Limits = std::numeric_limits<T>;
        if (number.isInteger || std::isnan(number.real)) {
            return static_cast<T>(number.integer);
        }
        if (number.real >= static_cast<double>(Limits::max())) {
            return Limits::max();
        }
        return number.real <= static_cast<double>(Limits::min()) ? Limits::min() : static_cast<T>(number.real);
    } else {
        return number.isInteger ? static_cast<T>(number.integer) : static_cast<T>(number.real);
    }
}
} // namespace

bool IsConvertible(op::DataType dtype)
{
    return WithType(dtype, [](auto) { return true; });
}

void Convert(const void* source, op::DataType from, void* target, op::DataType to)
{
    Number number{};
    WithType(from, [&](auto value) {
        std::memcpy(&value, source, sizeof(value));
        if constexpr (std::is_integral_v<decltype(value)>) {
            number = {true, static_cast<int64_t>(value), static_cast<double>(value)};
        } else {
            number = {false, 0, static_cast<double>(value)};
        }
        return true;
    });
    WithType(to, [&](auto value) {
        value = FromNumber<decltype(value)>(number);
        std::memcpy(target, &value, sizeof(value));
        return true;
    });
}
} // namespace opgen::aclnn

float aclFloat16ToFloat(aclFloat16 value) { return opgen_sim::WidenHalf(value); }

aclFloat16 aclFloatToFloat16(float value) { return half(value).bits; }
