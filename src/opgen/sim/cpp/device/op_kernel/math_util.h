// Integer helpers that the toolkit installs for kernels. Unlike the host's, they do not guard against a zero divisor.
#pragma once
#include "../kernel_operator.h"

namespace Ops::Base {

template <typename T>
T FloorDiv(T value, T divisor)
{
    return value / divisor;
}

template <typename T>
T CeilDiv(T value, T divisor)
{
    return static_cast<T>((static_cast<uint64_t>(value) + divisor - 1) / divisor);
}

template <typename T>
T FloorAlign(T value, T step)
{
    return FloorDiv(value, step) * step;
}

template <typename T>
T CeilAlign(T value, T step)
{
    return CeilDiv(value, step) * step;
}

} // namespace Ops::Base
