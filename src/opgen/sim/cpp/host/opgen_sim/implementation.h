// Registers an operator's inference and tiling functions. C++11, since definitions include it.
#pragma once

#include <initializer_list>

#include "exe_graph/runtime/infer_datatype_context.h"
#include "exe_graph/runtime/infer_shape_context.h"
#include "exe_graph/runtime/infer_shape_range_context.h"
#include "exe_graph/runtime/tiling_context.h"
#include "exe_graph/runtime/tiling_parse_context.h"

namespace opgen {
namespace host {
struct Implementation;
}
} // namespace opgen

namespace gert {
class OpImplRegisterV2 {
public:
    using InferShapeKernelFunc = ge::graphStatus (*)(InferShapeContext*);
    using InferShapeRangeKernelFunc = ge::graphStatus (*)(InferShapeRangeContext*);
    using InferDataTypeKernelFunc = ge::graphStatus (*)(InferDataTypeContext*);
    using TilingKernelFunc = ge::graphStatus (*)(TilingContext*);
    using TilingParseFunc = ge::graphStatus (*)(TilingParseContext*);

    explicit OpImplRegisterV2(const char* opType);

    OpImplRegisterV2& InferShape(InferShapeKernelFunc function);
    OpImplRegisterV2& InferShapeRange(InferShapeRangeKernelFunc) { return *this; }
    OpImplRegisterV2& InferDataType(InferDataTypeKernelFunc function);
    OpImplRegisterV2& InferOutDataTypeSameWithFirstInput();
    OpImplRegisterV2& Tiling(TilingKernelFunc function, size_t capacity = 2048);
    template <typename T>
    OpImplRegisterV2& TilingParse(TilingParseFunc function)
    {
        return TilingParse(
            function, []() -> void* { return new T(); }, [](void* info) { delete static_cast<T*>(info); });
    }
    OpImplRegisterV2& InputsDataDependency(std::initializer_list<int32_t> inputs);
    OpImplRegisterV2& TilingInputsDataDependency(std::initializer_list<int32_t> inputs);

private:
    OpImplRegisterV2& TilingParse(TilingParseFunc function, void* (*create)(), void (*destroy)(void*));

    opgen::host::Implementation* implementation_;
};
} // namespace gert

#define OPGEN_SIM_JOIN_(a, b) a##b
#define OPGEN_SIM_JOIN(a, b) OPGEN_SIM_JOIN_(a, b)

#define IMPL_OP(type) \
    static gert::OpImplRegisterV2 OPGEN_SIM_JOIN(op_impl_register_##type, __COUNTER__) = gert::OpImplRegisterV2(#type)
// As in CANN these two have external linkage, so registering an operator twice does not link.
#define IMPL_OP_INFERSHAPE(type) \
    gert::OpImplRegisterV2 op_impl_register_infershape_##type = gert::OpImplRegisterV2(#type)
#define IMPL_OP_OPTILING(type) gert::OpImplRegisterV2 op_impl_register_optiling_##type = gert::OpImplRegisterV2(#type)
