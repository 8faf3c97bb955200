// Several tiling classes for one operator, tried from the lowest priority number up.
#pragma once

#include "op_host/tiling_base.h"
#include "opgen_sim/implementation.h"
#include "platform/platform_infos_def.h"

namespace Ops::NN::Optiling {
class TilingRegistry {
public:
    static TilingRegistry& GetInstance()
    {
        static TilingRegistry registry;
        return registry;
    }

    template <typename Tiling>
    bool Add(const std::string& opType, int32_t priority)
    {
        const Attempt attempt = [](gert::TilingContext* context) {
            const std::unique_ptr<TilingBaseClass> tiling = std::make_unique<Tiling>(context);
            return tiling->DoTiling();
        };
        return attempts_[opType].emplace(priority, attempt).second;
    }

    ge::graphStatus DoTilingImpl(gert::TilingContext* context)
    {
        for (const auto& [priority, attempt] : attempts_[context->GetNodeType()]) {
            if (const ge::graphStatus status = attempt(context); status != ge::GRAPH_PARAM_INVALID) {
                return status;
            }
        }
        OP_LOGE(context, "none of the registered tiling classes handles this call");
        return ge::GRAPH_FAILED;
    }

private:
    using Attempt = ge::graphStatus (*)(gert::TilingContext*);
    std::map<std::string, std::map<int32_t, Attempt>> attempts_;
};
} // namespace Ops::NN::Optiling

#define REGISTER_TILING_TEMPLATE(opType, Tiling, priority)                                                    \
    static const bool OPGEN_SIM_JOIN(                                                                         \
        g_tilingTemplate, __COUNTER__) = Ops::NN::Optiling::TilingRegistry::GetInstance().Add<Tiling>(opType, \
                                                                                                      priority)
#define REGISTER_OPS_TILING_TEMPLATE(opType, Tiling, priority) REGISTER_TILING_TEMPLATE(#opType, Tiling, priority)
