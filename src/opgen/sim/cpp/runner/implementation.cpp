// Registers inference and tiling functions.
#include "registry.h"

namespace opgen::host {
Implementation& ImplementationOf(const std::string& opType)
{
    static std::map<std::string, Implementation> implementations;
    return implementations[opType];
}

Readers ReadersOf(const std::string& opType, const std::string& soc, size_t input)
{
    const Readers registered = ImplementationOf(opType).readers[input];
    if (Definitions().count(opType) == 0) {
        return registered;
    }
    const auto& ports = ConfigFor(opType, soc).inputs;
    return input < ports.size() ? std::max(registered, ports[input].readers) : registered;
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
    for (const int32_t input : inputs) {
        implementation_->readers[input] = opgen::host::Readers::ALL;
    }
    return *this;
}

OpImplRegisterV2& OpImplRegisterV2::TilingInputsDataDependency(std::initializer_list<int32_t> inputs)
{
    for (const int32_t input : inputs) {
        implementation_->readers[input] = std::max(implementation_->readers[input], opgen::host::Readers::TILING);
    }
    return *this;
}
} // namespace gert
