// What the descriptions of a tiling call and of an inference call have in common.
#pragma once

#include <string>
#include <vector>

#include "any_value.h"
#include "exe_graph/runtime/storage_shape.h"

namespace opgen::ut {
struct TensorDescription {
    TensorDescription(const gert::StorageShape& shape, ge::DataType dtype, ge::Format format, bool isConst = false,
                      void* constValue = nullptr);

    gert::StorageShape shape_;
    ge::DataType dtype_;
    ge::Format format_;
    bool isConst_;
    void* constValue_;
};

struct OpAttr {
    OpAttr(const std::string& attrName, const Ops::NN::AnyValue& attr);

    std::string attrName_;
    Ops::NN::AnyValue attr_;
};

using Tensors = std::vector<TensorDescription>;
using Attrs = std::vector<OpAttr>;
// For each port of the definition, how many of the tensors are its own. An absent optional input has 0.
using Counts = std::vector<uint32_t>;

struct ContextParameters {
    using TensorDescription = ut::TensorDescription;
    using OpAttr = ut::OpAttr;

    ContextParameters(const std::string& opName, const Tensors& inputs, const Tensors& outputs, const Attrs& attrs,
                      const Counts& inputCounts, const Counts& outputCounts);
    ContextParameters(const ContextParameters& other);
    ~ContextParameters();

    std::string opName_;
    Tensors inputTensorDesc_;
    Tensors outputTensorDesc_;
    Attrs attrs_;
    Counts inputInstanceNum_;
    Counts outputInstanceNum_;
};
} // namespace opgen::ut
