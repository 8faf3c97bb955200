#pragma once

#include "opdev/common_types.h"

namespace op {
ge::AscendString ToString(const Shape& shape);
} // namespace op
