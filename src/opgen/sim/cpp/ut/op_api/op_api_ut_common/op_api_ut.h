// ops-nn's OP_API_UT. Its first phase runs against the simulated runtime, the operator's tiling included.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <vector>

#include "op_api_ut_common/array_desc.h"
#include "op_api_ut_common/scalar_desc.h"
#include "op_api_ut_common/tensor_desc.h"
#include "opdev/op_errno.h"
#include "opgen_sim/aclnn_entry.h"

class OpApiUt {
public:
    // Arguments are matched to the API's parameters at run time, so a test costs no template instantiation.
    struct Given : opgen::aclnn::Argument {
        Given(const TensorDesc& tensor);
        Given(const ScalarDesc& scalar);
        Given(const IntArrayDesc& array);
        Given(const FloatArrayDesc& array);
        Given(const BoolArrayDesc& array);
        Given(const char* text);
        Given(bool value);
        Given(int32_t value);
        Given(int64_t value);
        Given(double value);
        // For null pointers only.
        Given(std::nullptr_t) {}
        Given(const aclTensor*) {}
        Given(const aclScalar*) {}
        Given(const aclIntArray*) {}
        Given(const aclFloatArray*) {}
        Given(const aclBoolArray*) {}
    };

    OpApiUt(const opgen::aclnn::Entry& api, std::initializer_list<Given> inputs, std::initializer_list<Given> outputs);
    OpApiUt(const OpApiUt&) = delete;
    OpApiUt& operator=(const OpApiUt&) = delete;
    ~OpApiUt();

    aclnnStatus TestGetWorkspaceSize(uint64_t* workspaceSize);

private:
    opgen::aclnn::Entry api_;
    std::vector<opgen::aclnn::Argument> arguments_;
};

#define INPUT(...) std::initializer_list<OpApiUt::Given>{__VA_ARGS__}
#define OUTPUT(...) std::initializer_list<OpApiUt::Given>{__VA_ARGS__}
#define OP_API_UT(api, ...) OpApiUt(OPGEN_SIM_ACLNN_ENTRY(api), __VA_ARGS__)
