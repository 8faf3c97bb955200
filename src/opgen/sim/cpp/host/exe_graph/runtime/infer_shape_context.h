#pragma once

#include "exe_graph/runtime/extended_kernel_context.h"

namespace gert {
class InferShapeContext : public ExtendedKernelContext {
public:
    using ExtendedKernelContext::ExtendedKernelContext;

    const Shape* GetInputShape(size_t index) const { return ShapeOf(Input(index)); }
    const Shape* GetOptionalInputShape(size_t irIndex) const { return ShapeOf(IrInput(irIndex)); }
    const Shape* GetRequiredInputShape(size_t irIndex) const { return ShapeOf(IrInput(irIndex)); }
    const Shape* GetDynamicInputShape(size_t irIndex, size_t n) const { return ShapeOf(IrInput(irIndex, n)); }
    const Tensor* GetInputTensor(size_t index) const { return Input(index); }
    const Tensor* GetOptionalInputTensor(size_t irIndex) const { return IrInput(irIndex); }
    const Tensor* GetRequiredInputTensor(size_t irIndex) const { return IrInput(irIndex); }
    const Tensor* GetDynamicInputTensor(size_t irIndex, size_t n) const { return IrInput(irIndex, n); }
    Shape* GetOutputShape(size_t index);

private:
    static const Shape* ShapeOf(const Tensor* tensor);
};
} // namespace gert
