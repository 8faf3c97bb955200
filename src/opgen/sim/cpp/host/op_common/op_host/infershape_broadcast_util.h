#pragma once

#include <vector>

#include "exe_graph/runtime/infer_shape_context.h"

namespace Ops {
namespace Base {
bool BroadcastShape(const gert::Shape* first, const gert::Shape* second, gert::Shape* result);
bool BroadcastShape(const std::vector<const gert::Shape*>& shapes, gert::Shape* result);
ge::graphStatus InferShape4Broadcast(gert::InferShapeContext* context);
ge::graphStatus InferShape4Broadcast(gert::InferShapeContext* context, size_t inputCount);
} // namespace Base
} // namespace Ops
