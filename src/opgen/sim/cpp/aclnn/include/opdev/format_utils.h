#pragma once

#include "opdev/common_types.h"

namespace op {
bool IsPrivateFormat(Format format);
} // namespace op
