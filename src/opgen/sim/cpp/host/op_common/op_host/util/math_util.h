// Integer helpers. A zero divisor is no error in them: a division returns its first argument, an alignment 0.
#pragma once

#include "op_common/op_host/util/opbase_export.h"
#include "opgen_sim/standard.h"

namespace Ops {
namespace Base {
template <typename T>
using Integer = typename std::enable_if<std::is_integral<T>::value, T>::type;

template <typename T>
Integer<T> FloorDiv(T value, T divisor)
{
    return divisor == 0 ? value : value / divisor;
}

template <typename T>
Integer<T> CeilDiv(T value, T divisor)
{
    if (divisor == 0) {
        return value;
    }
    const bool roundsUp = value % divisor != 0 && (value > 0) == (divisor > 0);
    return value / divisor + (roundsUp ? 1 : 0);
}

template <typename T>
Integer<T> FloorAlign(T value, T step)
{
    return FloorDiv(value, step) * step;
}

template <typename T>
Integer<T> CeilAlign(T value, T step)
{
    T aligned;
    return __builtin_mul_overflow(CeilDiv(value, step), step, &aligned) ? std::numeric_limits<T>::max() : aligned;
}

template <typename T>
bool IsFloatEqual(T a, T b)
{
    return a == b || std::fabs(a - b) <= std::numeric_limits<T>::epsilon();
}
} // namespace Base
} // namespace Ops
