// Registers inference and tiling functions.
#include "registry.h"

namespace opgen::host {
Implementation& ImplementationOf(const std::string& opType)
{
    static std::map<std::string, Implementation> implementations;
    return implementations[opType];
}
} // namespace opgen::host

namespace gert {
OpImplRegisterV2::OpImplRegisterV2(const char* opType) : implementation_(&opgen::host::ImplementationOf(opType)) {}

OpImplRegisterV2& OpImplRegisterV2::InferShape(InferShapeKernelFunc function)
{
    implementation_->inferShape = function;
    return *this;
}

OpImplRegisterV2& OpImplRegisterV2::InferDataType(InferDataTypeKernelFunc function)
{
    implementation_->inferDtype = function;
    return *this;
}

OpImplRegisterV2& OpImplRegisterV2::InferOutDataTypeSameWithFirstInput()
{
    return InferDataType([](InferDataTypeContext* context) {
        for (size_t index = 0; index < context->GetComputeNodeOutputNum(); ++index) {
            context->SetOutputDataType(index, context->GetInputDataType(0));
        }
        return ge::GRAPH_SUCCESS;
    });
}

OpImplRegisterV2& OpImplRegisterV2::Tiling(TilingKernelFunc function, size_t capacity)
{
    implementation_->tiling = function;
    implementation_->tilingCapacity = capacity;
    return *this;
}

OpImplRegisterV2& OpImplRegisterV2::TilingParse(TilingParseFunc function, void* (*create)(), void (*destroy)(void*))
{
    implementation_->parse = function;
    implementation_->createCompileInfo = create;
    implementation_->destroyCompileInfo = destroy;
    return *this;
}

OpImplRegisterV2& OpImplRegisterV2::InputsDataDependency(std::initializer_list<int32_t> inputs)
{
    implementation_->valueDependent.insert(inputs.begin(), inputs.end());
    return *this;
}

OpImplRegisterV2& OpImplRegisterV2::TilingInputsDataDependency(std::initializer_list<int32_t> inputs)
{
    return InputsDataDependency(inputs);
}
} // namespace gert
