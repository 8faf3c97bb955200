// A call of shape inference, as ops-nn's unit tests describe one.
#pragma once

#include "context_parameters.h"

namespace gert {
class InfershapeContextPara : public opgen::ut::ContextParameters {
    using Tensors = opgen::ut::Tensors;
    using Attrs = opgen::ut::Attrs;
    using Counts = opgen::ut::Counts;

public:
    InfershapeContextPara(const std::string& opName, const Tensors& inputs, const Tensors& outputs, const Attrs& attrs,
                          const Counts& inputInstanceNum = {}, const Counts& outputInstanceNum = {});
    InfershapeContextPara(const std::string& opName, const Tensors& inputs, const Tensors& outputs,
                          const Counts& inputInstanceNum = {}, const Counts& outputInstanceNum = {});
};
} // namespace gert
