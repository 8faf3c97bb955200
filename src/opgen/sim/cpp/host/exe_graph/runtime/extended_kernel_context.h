// What every context offers. As in CANN, a plain index counts only the tensors that are present, so an absent optional
// one shifts the later ones; the Optional, Required and Dynamic getters take the index in the definition.
#pragma once

#include "exe_graph/runtime/runtime_attrs.h"

namespace gert {
class AnchorInstanceInfo {
public:
    AnchorInstanceInfo(size_t start, size_t count) : start_(start), count_(count) {}
    size_t GetInstanceStart() const { return start_; }
    size_t GetInstanceNum() const { return count_; }

private:
    size_t start_;
    size_t count_;
};

class ComputeNodeInfo {
public:
    explicit ComputeNodeInfo(const opgen::host::Node& node) : node_(node) {}
    size_t GetInputsNum() const;
    size_t GetIrInputsNum() const;
    size_t GetOutputsNum() const;
    size_t GetIrOutputsNum() const;
    const AnchorInstanceInfo* GetInputInstanceInfo(size_t irIndex) const;
    const AnchorInstanceInfo* GetOutputInstanceInfo(size_t irIndex) const;
    const CompileTimeTensorDesc* GetInputTdInfo(size_t index) const;
    const CompileTimeTensorDesc* GetOutputTdInfo(size_t index) const;
    CompileTimeTensorDesc* MutableOutputTdInfo(size_t index) const
    {
        return const_cast<CompileTimeTensorDesc*>(GetOutputTdInfo(index));
    }

private:
    const opgen::host::Node& node_;
};

class ExtendedKernelContext {
public:
    explicit ExtendedKernelContext(opgen::host::Node& node) : node_(node) {}

    const CompileTimeTensorDesc* GetInputDesc(size_t index) const { return Input(index); }
    const CompileTimeTensorDesc* GetOptionalInputDesc(size_t irIndex) const { return IrInput(irIndex); }
    const CompileTimeTensorDesc* GetRequiredInputDesc(size_t irIndex) const { return IrInput(irIndex); }
    const CompileTimeTensorDesc* GetDynamicInputDesc(size_t irIndex, size_t n) const { return IrInput(irIndex, n); }
    const CompileTimeTensorDesc* GetOutputDesc(size_t index) const { return Output(index); }
    const AnchorInstanceInfo* GetIrInputInstanceInfo(size_t irIndex) const;
    const AnchorInstanceInfo* GetIrOutputInstanceInfo(size_t irIndex) const;
    const ComputeNodeInfo* GetComputeNodeInfo() const;
    size_t GetComputeNodeInputNum() const;
    size_t GetComputeNodeOutputNum() const;
    const RuntimeAttrs* GetAttrs() const;
    const char* GetNodeType() const;
    const char* GetNodeName() const { return GetNodeType(); }

protected:
    const Tensor* Input(size_t index) const;
    const Tensor* IrInput(size_t irIndex, size_t instance = 0) const;
    const Tensor* Output(size_t index) const;

    opgen::host::Node& node_;
};
} // namespace gert
