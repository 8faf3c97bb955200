// The shape helpers of op_common that hand-written inference uses.
#include "op_common/log/log.h"
#include "op_common/op_host/infershape_broadcast_util.h"
#include "op_common/op_host/infershape_elewise_util.h"
#include "op_common/op_host/tiling_base_util.h"
#include "op_common/op_host/util/shape_util.h"

namespace Ops::Base {
void SetUnknownRank(gert::Shape& shape) { shape = {ge::UNKNOWN_DIM_NUM}; }
bool IsUnknownRank(const gert::Shape& shape) { return shape == gert::Shape{ge::UNKNOWN_DIM_NUM}; }

void SetUnknownShape(int64_t rank, gert::Shape& shape)
{
    shape.SetScalar();
    for (int64_t index = 0; index < rank; ++index) {
        shape.AppendDim(ge::UNKNOWN_DIM);
    }
}

bool IsUnknownShape(const gert::Shape& shape)
{
    return std::count(&shape[0], &shape[0] + shape.GetDimNum(), ge::UNKNOWN_DIM) > 0;
}

const gert::Shape& EnsureNotScalar(const gert::Shape& shape)
{
    static const gert::Shape oneElement = {1};
    return shape.IsScalar() ? oneElement : shape;
}

bool BroadcastShape(const gert::Shape* first, const gert::Shape* second, gert::Shape* result)
{
    if (IsUnknownRank(*first) || IsUnknownRank(*second)) {
        SetUnknownRank(*result);
        return true;
    }
    const bool firstIsLonger = first->GetDimNum() >= second->GetDimNum();
    gert::Shape joined = firstIsLonger ? *first : *second;
    const gert::Shape& shorter = firstIsLonger ? *second : *first;
    for (size_t index = 0; index < shorter.GetDimNum(); ++index) {
        int64_t& size = joined[joined.GetDimNum() - shorter.GetDimNum() + index];
        const int64_t other = shorter[index];
        if (size == 1 || (size == ge::UNKNOWN_DIM && other != 1)) {
            size = other;
        } else if (other != size && other != 1 && other != ge::UNKNOWN_DIM) {
            OP_LOGE("", "%s and %s do not broadcast", ToString(*first).c_str(), ToString(*second).c_str());
            return false;
        }
    }
    *result = joined;
    return true;
}

bool BroadcastShape(const std::vector<const gert::Shape*>& shapes, gert::Shape* result)
{
    gert::Shape joined;
    for (const gert::Shape* shape : shapes) {
        if (shape == nullptr || !BroadcastShape(&joined, shape, &joined)) {
            return false;
        }
    }
    *result = joined;
    return !shapes.empty();
}

ge::graphStatus InferShape4Broadcast(gert::InferShapeContext* context, size_t inputCount)
{
    std::vector<const gert::Shape*> shapes;
    for (size_t index = 0; index < inputCount; ++index) {
        shapes.push_back(context->GetInputShape(index));
    }
    return BroadcastShape(shapes, context->GetOutputShape(0)) ? ge::GRAPH_SUCCESS : ge::GRAPH_FAILED;
}

ge::graphStatus InferShape4Broadcast(gert::InferShapeContext* context) { return InferShape4Broadcast(context, 2); }

ge::graphStatus InferShape4Elewise(gert::InferShapeContext* context)
{
    const gert::Shape* shape = context->GetInputShape(0);
    OP_CHECK_NULL_WITH_CONTEXT(context, shape);
    for (size_t index = 0; index < context->GetComputeNodeOutputNum(); ++index) {
        *context->GetOutputShape(index) = *shape;
    }
    return ge::GRAPH_SUCCESS;
}
} // namespace Ops::Base
