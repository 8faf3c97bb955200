#include "../../op_kernel/scale_tiling.h"
#include "log/log.h"
#include "register/op_impl_registry.h"
#include "tiling/platform/platform_ascendc.h"
#include "util/math_util.h"

namespace optiling {
struct ScaleInfo {
    int64_t cores;
};

static ge::graphStatus Parse(gert::TilingParseContext* context)
{
    const platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
    context->GetCompiledInfo<ScaleInfo>()->cores = platform.GetCoreNumAiv();
    return ge::GRAPH_SUCCESS;
}

static ge::graphStatus Tile(gert::TilingContext* context)
{
    const int64_t cores = context->GetCompileInfo<ScaleInfo>()->cores;
    const int64_t total = context->GetRequiredInputShape(1)->GetStorageShape().GetShapeSize();
    const float* factor = context->GetAttrs()->GetFloat(0);
    OP_CHECK_NULL_WITH_CONTEXT(context, factor);
    OP_CHECK_IF(*factor < 0, OP_LOGE(context, "factor %g is negative", *factor), return ge::GRAPH_FAILED);
    auto* data = context->GetTilingData<ScaleData>();
    data->total = total;
    data->share = std::max<int64_t>(Ops::Base::CeilDiv(total, cores), TILE);
    data->factor = *factor;
    context->SetBlockDim(std::max<int64_t>(Ops::Base::CeilDiv(total, data->share), 1));
    const bool hasBias = context->GetOptionalInputShape(0) != nullptr;
    ASCENDC_TPL_SEL_PARAM(context, hasBias, DEPTH_TWO);
    return ge::GRAPH_SUCCESS;
}

IMPL_OP_OPTILING(Scale).Tiling(Tile).TilingParse<ScaleInfo>(Parse);
} // namespace optiling
