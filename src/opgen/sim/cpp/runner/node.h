// One call as the contexts present it to the operator.
#pragma once

#include <vector>

#include "exe_graph/runtime/extended_kernel_context.h"
#include "opgen_sim/call.h"

namespace opgen::host {
struct Node {
    explicit Node(const Call& call, bool isTiling = false);
    // One for each output of the definition.
    std::vector<Tensor> InferredOutputs() const;

    const Call& call;
    std::vector<gert::Tensor> inputs;                // only those that are present
    std::vector<gert::AnchorInstanceInfo> instances; // where each input of the definition is among them
    std::vector<gert::Tensor> outputs;
    std::vector<gert::AnchorInstanceInfo> outputInstances;
    std::vector<Tensor> inferred;              // the outputs that are present, for inference to fill in
    std::vector<gert::ContinuousVector> lists; // one per attr
    gert::RuntimeAttrs attrs{*this};
    gert::ComputeNodeInfo info{*this};
};
} // namespace opgen::host
