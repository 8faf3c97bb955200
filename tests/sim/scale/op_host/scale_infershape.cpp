#include "register/op_impl_registry.h"

namespace ops {
static ge::graphStatus InferShape(gert::InferShapeContext* context)
{
    *context->GetOutputShape(0) = *context->GetRequiredInputShape(1);
    return ge::GRAPH_SUCCESS;
}

static ge::graphStatus InferDtype(gert::InferDataTypeContext* context)
{
    return context->SetOutputDataType(0, context->GetRequiredInputDataType(1));
}

IMPL_OP_INFERSHAPE(Scale).InferShape(InferShape).InferDataType(InferDtype);
} // namespace ops
