// One call as the contexts present it to the operator.
#pragma once

#include <vector>

#include "exe_graph/runtime/extended_kernel_context.h"
#include "opgen_sim/call.h"

namespace opgen::host {
struct Node {
    explicit Node(const Call& call);

    const Call& call;
    std::vector<gert::Tensor> inputs;                // only those that are present
    std::vector<gert::AnchorInstanceInfo> instances; // where each input of the definition is among them
    std::vector<gert::Tensor> outputs;
    std::vector<Tensor> inferred;              // the outputs, for inference to fill in
    std::vector<gert::ContinuousVector> lists; // one per attr
    gert::RuntimeAttrs attrs{*this};
    gert::ComputeNodeInfo info{*this};
};
} // namespace opgen::host
