#pragma once

#include "exe_graph/runtime/infer_shape_context.h"

namespace Ops {
namespace Base {
// Every output gets the first input's shape.
ge::graphStatus InferShape4Elewise(gert::InferShapeContext* context);
} // namespace Base
} // namespace Ops
