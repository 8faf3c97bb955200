#include <numeric>

#include "../op_kernel/total_tiling.h"
#include "register/op_impl_registry.h"
#include "tiling/platform/platform_ascendc.h"

namespace optiling {
template <typename T>
static float SumOfList(gert::TilingContext* context, size_t index)
{
    const auto* list = context->GetAttrs()->GetAttrPointer<gert::TypedContinuousVector<T>>(index);
    return std::accumulate(list->GetData(), list->GetData() + list->GetSize(), 0.0f);
}

static ge::graphStatus Tile(gert::TilingContext* context)
{
    const int64_t cores = context->GetInputShape(0)->GetStorageShape().GetDim(0);
    const auto flaw = static_cast<Flaw>(*context->GetAttrs()->GetInt(0));
    auto* data = context->GetTilingData<TotalData>();
    data->flaw = flaw;
    data->offset = SumOfList<int64_t>(context, 1) + SumOfList<float>(context, 2) + SumOfList<bool>(context, 3);
    data->hasPlain = context->GetIrOutputInstanceInfo(0)->GetInstanceNum() == 1 &&
                     context->GetOutputShape(0)->GetStorageShape().GetShapeSize() > 0;
    const size_t system = platform_ascendc::PlatformAscendC(context->GetPlatformInfo()).GetLibApiWorkSpaceSize();
    const size_t own = (cores + 1) * ROW * sizeof(float);
    context->GetWorkspaceSizes(1)[0] = flaw == NO_SYSTEM_PART ? own : system + own - (flaw == ONE_BYTE_SHORT);
    context->SetBlockDim(cores);
    if (flaw != NO_SCHEDULE_MODE) {
        context->SetScheduleMode(1);
    }
    ASCENDC_TPL_SEL_PARAM(context, flaw != WRONG_TYPE);
    return ge::GRAPH_SUCCESS;
}

IMPL_OP_OPTILING(Total).Tiling(Tile);
} // namespace optiling
