#pragma once

#include "exe_graph/runtime/extended_kernel_context.h"

namespace gert {
class InferDataTypeContext : public ExtendedKernelContext {
public:
    using ExtendedKernelContext::ExtendedKernelContext;

    ge::DataType GetInputDataType(size_t index) const { return DtypeOf(Input(index)); }
    ge::DataType GetOptionalInputDataType(size_t irIndex) const { return DtypeOf(IrInput(irIndex)); }
    ge::DataType GetRequiredInputDataType(size_t irIndex) const { return DtypeOf(IrInput(irIndex)); }
    ge::DataType GetDynamicInputDataType(size_t irIndex, size_t n) const { return DtypeOf(IrInput(irIndex, n)); }
    ge::DataType GetOutputDataType(size_t index) const;
    ge::graphStatus SetOutputDataType(size_t index, ge::DataType dtype);

private:
    static ge::DataType DtypeOf(const Tensor* tensor);
};
} // namespace gert
