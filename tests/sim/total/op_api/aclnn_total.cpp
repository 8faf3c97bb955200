#include "aclnn_total.h"

#include "opdev/make_op_executor.h"

OP_TYPE_REGISTER(Total);

aclnnStatus aclnnTotalGetWorkspaceSize(const aclTensor* x, const aclIntArray* ints, const aclFloatArray* floats,
                                       const aclBoolArray* bools, bool placeholder, aclTensor* plain, aclTensor* y,
                                       uint64_t* workspaceSize, aclOpExecutor** planned)
{
    auto owner = CREATE_EXECUTOR();
    aclOpExecutor* executor = owner.get();
    if (plain == nullptr && placeholder) {
        plain = executor->AllocTensor(op::Shape({0}), ge::DT_FLOAT);
    }
    const aclnnStatus status =
        ADD_TO_LAUNCHER_LIST_AICORE(Total, OP_INPUT(x), OP_OUTPUT(plain, y), OP_ATTR(0, ints, floats, bools));
    if (status == ACLNN_SUCCESS) {
        *workspaceSize = executor->GetWorkspaceSize();
        owner.ReleaseTo(planned);
    }
    return status;
}

aclnnStatus aclnnTotal(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream)
{
    return CommonOpExecutorRun(workspace, workspaceSize, executor, stream);
}
