#pragma once

#include "exe_graph/runtime/shape.h"

namespace Ops {
namespace Base {
void SetUnknownRank(gert::Shape& shape);
bool IsUnknownRank(const gert::Shape& shape);
void SetUnknownShape(int64_t rank, gert::Shape& shape);
bool IsUnknownShape(const gert::Shape& shape);

template <typename Rank, typename Axis>
bool CheckAxisBounds(Rank rank, Axis axis)
{
    const int64_t count = static_cast<int64_t>(rank);
    return count == 0 ? axis == 0 : -count <= static_cast<int64_t>(axis) && static_cast<int64_t>(axis) < count;
}
} // namespace Base
} // namespace Ops
