// CANN's profiling macros. Nothing is profiled here, but they ask of their surroundings what CANN's do.
#pragma once

#include "opdev/op_errno.h"

namespace opgen::aclnn {
constexpr bool SameName(const char* first, const char* second)
{
    return *first == *second && (*first == '\0' || SameName(first + 1, second + 1));
}

template <typename... Arguments>
void Mention(const Arguments&...)
{}
} // namespace opgen::aclnn

#define OPGEN_SIM_REQUIRE_FUNCTION(name) \
    static_assert(::opgen::aclnn::SameName(name, __func__), "this macro belongs in the function " name)

#define DFX_IN(...) ::opgen::aclnn::Mention(__VA_ARGS__)
#define DFX_OUT(...) ::opgen::aclnn::Mention(__VA_ARGS__)

#define L2_DFX_PHASE_1(api, inputs, outputs)               \
    OPGEN_SIM_REQUIRE_FUNCTION(#api "GetWorkspaceSize");   \
    if (workspaceSize == nullptr || executor == nullptr) { \
        return ACLNN_ERR_PARAM_NULLPTR;                    \
    }                                                      \
    inputs;                                                \
    outputs

#define L2_DFX_PHASE_2(api)           \
    OPGEN_SIM_REQUIRE_FUNCTION(#api); \
    ::opgen::aclnn::Mention(executor)

#define L0_DFX(name, ...)              \
    OPGEN_SIM_REQUIRE_FUNCTION(#name); \
    ::opgen::aclnn::Mention(executor, ##__VA_ARGS__)

// The variable makes a second registration of one op type fail to link, as it does in CANN.
#define OP_TYPE_REGISTER(opType)           \
    int opType##IsRegisteredMoreThanOnce;  \
    inline const char* opType##OpTypeId() \
    {                                      \
        return #opType;                    \
    }
