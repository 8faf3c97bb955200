// What the parts of the simulated ACL runtime share.
#pragma once

#include <functional>
#include <list>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "opdev/op_executor.h"

namespace opgen::aclnn {
// Returns false after logging why it could not run.
using Step = std::function<bool()>;

struct Plan {
    std::list<aclTensor> tensors;
    std::list<aclIntArray> intArrays;
    std::list<aclFloatArray> floatArrays;
    std::list<aclBoolArray> boolArrays;
    std::list<aclTensorList> tensorLists;
    std::list<std::string> hostValues;
    std::list<Storage> callersStorage;
    std::vector<Step> steps;
    // CANN keeps a workspace tensor for the direct successors of its first writer only. After a second writer, any
    // step may be given its memory. Released APIs update copies in place, so that does not count here.
    std::set<const Storage*> written;
    std::map<const Storage*, size_t> lastSafeStep;
};

struct Access {
    static View& ViewOf(const aclTensor* tensor) { return const_cast<aclTensor*>(tensor)->view_; }
    static Storage& OwnStorage(aclTensor& tensor) { return tensor.own_; }
    static Plan& PlanOf(const aclOpExecutor* executor) { return *executor->plan_; }
};

bool IsDeviceMemory(const void* address, size_t bytes);
aclError Enqueue(aclrtStream stream, Step step);

// The tensor's view for a step to keep: the caller may destroy its tensors once the first phase is over.
View Capture(const aclTensor* tensor, aclOpExecutor* executor);
op::Shape DenseStrides(const op::Shape& shape);
// The view's first element; null, with the reason logged, if any element lies outside device memory.
char* DeviceAddress(const View& view, const char* user);

// False for a dtype that the simulator cannot convert.
bool IsConvertible(op::DataType dtype);
void Convert(const void* source, op::DataType from, void* target, op::DataType to);
} // namespace opgen::aclnn
