// The l0 operators that move a tensor between views and dtypes.
#include <cstring>

#include "aclnn_kernels/cast.h"
#include "aclnn_kernels/common/op_error_check.h"
#include "aclnn_kernels/contiguous.h"
#include "opdev/tensor_view_utils.h"
#include "runtime.h"

using namespace opgen::aclnn;

namespace {
// In elements from the view's first, of the one at row-major `index`.
int64_t Distance(const View& view, int64_t index)
{
    int64_t distance = 0;
    for (size_t axis = view.shape.GetDimNum(); axis-- > 0; index /= view.shape[axis]) {
        distance += index % view.shape[axis] * view.strides[axis];
    }
    return distance;
}

bool CopyElements(const View& from, const View& to, const char* user)
{
    const char* source = DeviceAddress(from, user);
    char* target = DeviceAddress(to, user);
    CHECK_RET(source != nullptr && target != nullptr, false);
    const int64_t fromSize = ge::GetSizeByDataType(from.dtype);
    const int64_t toSize = ge::GetSizeByDataType(to.dtype);
    for (int64_t index = 0, count = from.shape.GetShapeSize(); index < count; ++index) {
        const char* element = source + Distance(from, index) * fromSize;
        char* place = target + Distance(to, index) * toSize;
        if (from.dtype == to.dtype) {
            std::memmove(place, element, toSize);
        } else {
            Convert(element, from.dtype, place, to.dtype);
        }
    }
    return true;
}

const aclTensor* AddCopy(const aclTensor* source, const aclTensor* target, aclOpExecutor* executor, const char* user)
{
    if (target != nullptr && !target->IsEmpty()) {
        const View from = Capture(source, executor);
        const View to = Capture(target, executor);
        Plan& plan = Access::PlanOf(executor);
        const auto limit = plan.lastSafeStep.find(from.storage);
        OP_CHECK(limit == plan.lastSafeStep.end() || plan.steps.size() <= limit->second,
                 LogError("%s reads a tensor that two steps wrote, which CANN has freed; give OP_OUTPUT a new one.", user),
                 return nullptr);
        plan.written.insert(to.storage);
        plan.steps.push_back([=] { return CopyElements(from, to, user); });
    }
    return target;
}
} // namespace

namespace l0op {
const aclTensor* Contiguous(const aclTensor* x, aclOpExecutor* executor)
{
    OP_CHECK(x != nullptr, LogError("l0op::Contiguous was given a null tensor."), return nullptr);
    if (op::IsContiguous(x)) {
        return x;
    }
    const aclTensor* dense = executor->AllocTensor(x->GetViewShape(), x->GetDataType(), x->GetViewFormat());
    return AddCopy(x, dense, executor, "l0op::Contiguous");
}

const aclTensor* Cast(const aclTensor* self, op::DataType dstDtype, aclOpExecutor* executor)
{
    OP_CHECK(self != nullptr, LogError("l0op::Cast was given a null tensor."), return nullptr);
    if (self->GetDataType() == dstDtype) {
        return self;
    }
    OP_CHECK(op::IsContiguous(self), LogError("l0op::Cast was given a strided tensor."), return nullptr);
    OP_CHECK(IsConvertible(self->GetDataType()) && IsConvertible(dstDtype),
             LogError("The simulator cannot cast %s to %s.", op::ToString(self->GetDataType()).GetString(),
                      op::ToString(dstDtype).GetString()),
             return nullptr);
    return AddCopy(self, executor->AllocTensor(self->GetViewShape(), dstDtype), executor, "l0op::Cast");
}

const aclTensor* ViewCopy(const aclTensor* x, const aclTensor* y, aclOpExecutor* executor)
{
    OP_CHECK(x != nullptr && y != nullptr, LogError("l0op::ViewCopy was given a null tensor."), return nullptr);
    const View& target = Access::ViewOf(y);
    OP_CHECK(!target.storage->inWorkspace, LogError("l0op::ViewCopy stores to a caller's tensor only."), return nullptr);
    const char* name = "The result given to l0op::ViewCopy";
    CHECK_RET(HasDtype(x, name, {target.dtype}), nullptr);
    CHECK_RET((x->Size() == 1 && y->Size() == 1) || HasShape(x, name, target.shape), nullptr);

    // As in CANN, a result bound for a contiguous tensor is computed there directly. So when the caller's output
    // is also an input, the kernel reads and writes the same memory.
    Storage& source = *Access::ViewOf(x).storage;
    if (source.inWorkspace && op::IsContiguous(y)) {
        char* base = target.storage->address;
        source = Storage{base == nullptr ? nullptr : base + target.offset * ge::GetSizeByDataType(target.dtype)};
        return y;
    }
    return AddCopy(x, y, executor, "l0op::ViewCopy");
}
} // namespace l0op
