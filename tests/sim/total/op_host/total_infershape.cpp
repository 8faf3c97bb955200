#include "register/op_impl_registry.h"

namespace ops {
static ge::graphStatus InferShape(gert::InferShapeContext* context)
{
    if (context->GetIrOutputInstanceInfo(0)->GetInstanceNum() == 1) {
        *context->GetOutputShape(0) = gert::Shape({1, 8});
    }
    *context->GetOutputShape(context->GetIrOutputInstanceInfo(1)->GetInstanceStart()) = gert::Shape({8});
    return ge::GRAPH_SUCCESS;
}

static ge::graphStatus InferDtype(gert::InferDataTypeContext* context)
{
    for (size_t index = 0; index < context->GetComputeNodeOutputNum(); ++index) {
        context->SetOutputDataType(index, ge::DT_FLOAT);
    }
    return ge::GRAPH_SUCCESS;
}

IMPL_OP_INFERSHAPE(Total).InferShape(InferShape).InferDataType(InferDtype);
} // namespace ops
