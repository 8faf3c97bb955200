#pragma once

#include <initializer_list>

#include "opdev/common_types.h"

namespace op {
constexpr DataType ToOpDataType(aclDataType type)
{
    return type == ACL_DT_UNDEFINED ? ge::DT_UNDEFINED : static_cast<DataType>(type);
}

bool CheckType(DataType dtype, const std::initializer_list<DataType>& validTypes);
bool IsFloatingType(DataType dtype);
bool IsComplexType(DataType dtype);
bool IsIntegralType(DataType dtype, bool includeBool = false);
// False where a whole category would be lost: complex to real, float to integer, number to bool.
bool CanCast(DataType from, DataType to);
// DT_UNDEFINED where there is no common type, and for complex and wide unsigned types, which are not modelled.
DataType PromoteType(DataType first, DataType second);
} // namespace op
