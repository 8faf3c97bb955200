// The executor's life, its workspace, and the launch of an operator's own kernel.
#include <algorithm>
#include <cinttypes>
#include <memory>
#include <set>

#include "opdev/make_op_executor.h"
#include "opdev/tensor_view_utils.h"
#include "opgen_sim/call.h"
#include "runtime.h"

using opgen::aclnn::Access;

namespace {
constexpr uint64_t WORKSPACE_ALIGNMENT = 512;

// Lets a second phase tell a stale or made-up executor from a real one.
std::set<const aclOpExecutor*> unusedExecutors;

void SetDenseShape(const aclTensor* tensor, const op::Shape& shape)
{
    opgen::aclnn::View& view = Access::ViewOf(tensor);
    view.shape = view.storageShape = shape;
    view.strides = opgen::aclnn::DenseStrides(shape);
    const uint64_t bytes = shape.GetShapeSize() * ge::GetSizeByDataType(view.dtype);
    view.storage->bytes = (bytes + WORKSPACE_ALIGNMENT - 1) / WORKSPACE_ALIGNMENT * WORKSPACE_ALIGNMENT;
}

// Gives each of the executor's tensors its own part of `workspace`, if that is not null. Returns the bytes needed.
uint64_t LayOutWorkspace(const aclOpExecutor* executor, char* workspace)
{
    uint64_t used = 0;
    for (aclTensor& tensor : Access::PlanOf(executor).tensors) {
        opgen::aclnn::Storage& storage = Access::OwnStorage(tensor);
        if (storage.inWorkspace) {
            storage.address = workspace == nullptr ? nullptr : workspace + used;
            used += storage.bytes;
        }
    }
    return used;
}
} // namespace

aclOpExecutor::aclOpExecutor() : plan_(new opgen::aclnn::Plan()) { unusedExecutors.insert(this); }

aclOpExecutor::~aclOpExecutor()
{
    unusedExecutors.erase(this);
    delete plan_;
}

aclTensor* aclOpExecutor::AllocTensor(const op::Shape& shape, op::DataType dataType, op::Format format)
{
    CHECK_RET(shape.GetShapeSize() >= 0 && ge::GetSizeByDataType(dataType) > 0, nullptr);
    aclTensor& tensor = plan_->tensors.emplace_back();
    opgen::aclnn::View& view = Access::ViewOf(&tensor);
    view.dtype = dataType;
    view.format = format;
    view.storage = &Access::OwnStorage(tensor);
    view.storage->inWorkspace = true;
    SetDenseShape(&tensor, shape);
    return &tensor;
}

aclTensor* aclOpExecutor::AllocTensor(op::DataType dataType, op::Format storageFormat, op::Format)
{
    return AllocTensor(op::Shape(), dataType, storageFormat);
}

aclIntArray* aclOpExecutor::AllocIntArray(const int64_t* value, uint64_t size)
{
    return &plan_->intArrays.emplace_back(value, size);
}

aclFloatArray* aclOpExecutor::AllocFloatArray(const float* value, uint64_t size)
{
    return &plan_->floatArrays.emplace_back(value, size);
}

aclBoolArray* aclOpExecutor::AllocBoolArray(const bool* value, uint64_t size)
{
    return &plan_->boolArrays.emplace_back(value, size);
}

aclTensorList* aclOpExecutor::AllocTensorList(const aclTensor* const* tensors, uint64_t size)
{
    return &plan_->tensorLists.emplace_back(tensors, size);
}

const aclTensor* aclOpExecutor::ConvertValues(const void* values, op::DataType from, uint64_t size, op::DataType to)
{
    CHECK_RET(opgen::aclnn::IsConvertible(to), nullptr);
    const aclTensor* tensor = AllocTensor(op::Shape({static_cast<int64_t>(size)}), to);
    std::string& bytes = plan_->hostValues.emplace_back(size * ge::GetSizeByDataType(to), '\0');
    Access::ViewOf(tensor).storage->hostValues = bytes.data();
    for (uint64_t index = 0; index < size; ++index) {
        const char* value = static_cast<const char*>(values) + index * ge::GetSizeByDataType(from);
        opgen::aclnn::Convert(value, from, &bytes[index * ge::GetSizeByDataType(to)], to);
    }
    if (size > 0) {
        plan_->steps.push_back([=] { return bytes.copy(Access::ViewOf(tensor).storage->address, bytes.size()) > 0; });
    }
    return tensor;
}

uint64_t aclOpExecutor::GetWorkspaceSize() const { return LayOutWorkspace(this, nullptr); }

UniqueExecutor::UniqueExecutor(const char*) : executor_(new aclOpExecutor()) {}

UniqueExecutor::~UniqueExecutor() { delete executor_; }

void UniqueExecutor::ReleaseTo(aclOpExecutor** executor)
{
    *executor = executor_;
    executor_ = nullptr;
}

aclnnStatus aclDestroyAclOpExecutor(aclOpExecutor* executor)
{
    CHECK_COND(unusedExecutors.count(executor) == 1, ACLNN_ERR_PARAM_NULLPTR, "The executor is null or used up.");
    delete executor;
    return ACLNN_SUCCESS;
}

aclnnStatus CommonOpExecutorRun(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream)
{
    CHECK_COND(unusedExecutors.erase(executor) == 1, ACLNN_ERR_PARAM_NULLPTR, "The executor is null or used up.");
    const std::shared_ptr<aclOpExecutor> owner(executor);
    const uint64_t needed = LayOutWorkspace(executor, static_cast<char*>(workspace));
    CHECK_COND(needed == 0 || (workspaceSize >= needed && opgen::aclnn::IsDeviceMemory(workspace, needed)),
               ACLNN_ERR_PARAM_INVALID, "The workspace is not %" PRIu64 " bytes of device memory.", needed);
    for (const opgen::aclnn::Step& step : Access::PlanOf(executor).steps) {
        CHECK_RET(opgen::aclnn::Enqueue(stream, [owner, &step] { return step(); }) == ACL_SUCCESS,
                  ACLNN_ERR_RUNTIME_ERROR);
    }
    return ACLNN_SUCCESS;
}

namespace opgen::aclnn {
namespace {
// As in CANN, a null array is an empty list.
template <typename T>
std::vector<T> ValuesOf(const AttrArgument& attr)
{
    const auto* array = static_cast<const Array<T>*>(attr.array);
    return array == nullptr ? std::vector<T>() : std::vector<T>(array->GetData(), array->GetData() + array->Size());
}

host::Attr ToHostAttr(const AttrArgument& attr)
{
    using Type = AttrArgument::Type;
    if (attr.type == Type::STRING) {
        return attr.text == nullptr ? host::Attr() : host::Attr::String(attr.text);
    }
    if (attr.type == Type::INT_ARRAY) {
        return host::Attr::ListInt(ValuesOf<int64_t>(attr));
    }
    if (attr.type == Type::FLOAT_ARRAY) {
        return host::Attr::ListFloat(ValuesOf<float>(attr));
    }
    if (attr.type == Type::BOOL_ARRAY) {
        return host::Attr::ListBool(ValuesOf<bool>(attr));
    }
    if (attr.type == Type::FLOAT || attr.type == Type::DOUBLE) {
        return host::Attr::Float(static_cast<float>(attr.real));
    }
    return attr.type == Type::BOOL ? host::Attr::Bool(attr.integer != 0) : host::Attr::Int(attr.integer);
}

host::Tensor ToHostTensor(const aclTensor* tensor)
{
    host::Tensor described = tensor == nullptr ? host::Tensor() : host::Tensor{tensor->GetDataType(), tensor->GetViewShape()};
    described.leftOut = tensor == nullptr;
    described.data = tensor == nullptr ? nullptr : Access::ViewOf(tensor).storage->hostValues;
    return described;
}

std::vector<host::Tensor> ToHostTensors(Tensors tensors)
{
    std::vector<host::Tensor> described;
    for (const TensorArgument& each : tensors) {
        std::vector<host::Tensor> members;
        for (uint64_t index = 0; each.list != nullptr && index < each.list->Size(); ++index) {
            members.push_back(ToHostTensor((*each.list)[index]));
        }
        described.push_back(each.list != nullptr ? host::Tensor::ListOf(members) : ToHostTensor(each.tensor));
    }
    return described;
}

// Each list gives way to its tensors.
std::vector<const aclTensor*> Flattened(Tensors tensors)
{
    std::vector<const aclTensor*> flat;
    for (const TensorArgument& each : tensors) {
        const aclTensor* const* first = each.list != nullptr ? each.list->GetData() : &each.tensor;
        flat.insert(flat.end(), first, first + (each.list != nullptr ? each.list->Size() : 1));
    }
    return flat;
}

std::vector<host::Tensor*> Flattened(std::vector<host::Tensor>& tensors)
{
    std::vector<host::Tensor*> flat;
    for (host::Tensor& each : tensors) {
        for (size_t index = 0; index < (each.isList ? each.members.size() : 1); ++index) {
            flat.push_back(each.isList ? &each.members[index] : &each);
        }
    }
    return flat;
}

host::Call MakeCall(const char* opType, Tensors inputs, Tensors outputs, Attrs attrs)
{
    host::Call call{opType, ToHostTensors(inputs), ToHostTensors(outputs), {}};
    for (const AttrArgument& attr : attrs) {
        call.attrs.push_back(ToHostAttr(attr));
    }
    return call;
}

std::vector<View> CaptureAll(Tensors tensors, aclOpExecutor* executor)
{
    std::vector<View> views;
    for (const aclTensor* tensor : Flattened(tensors)) {
        views.push_back(tensor == nullptr ? View() : Capture(tensor, executor));
    }
    return views;
}

bool BindAddresses(const std::vector<View>& views, std::vector<host::Tensor>& ports, const char* opType)
{
    const std::vector<host::Tensor*> tensors = Flattened(ports);
    for (size_t index = 0; index < views.size(); ++index) {
        if (views[index].storage != nullptr && views[index].shape.GetShapeSize() != 0) {
            tensors[index]->data = DeviceAddress(views[index], opType);
            CHECK_RET(tensors[index]->data != nullptr, false);
        }
    }
    return true;
}
} // namespace

View Capture(const aclTensor* tensor, aclOpExecutor* executor)
{
    View view = Access::ViewOf(tensor);
    if (!view.storage->inWorkspace) {
        view.storage = &Access::PlanOf(executor).callersStorage.emplace_back(*view.storage);
    }
    return view;
}

aclnnStatus InferShape(const char* opType, Tensors inputs, Tensors outputs, Attrs attrs)
{
    host::Call call = MakeCall(opType, inputs, outputs, attrs);
    const host::Status status = host::InferShapes(call);
    CHECK_COND(status.Ok(), ACLNN_ERR_INNER_INFERSHAPE_ERROR, "Inference of %s: %s", opType, status.reason.c_str());
    const std::vector<const aclTensor*> given = Flattened(outputs);
    const std::vector<host::Tensor*> inferred = Flattened(call.outputs);
    for (size_t index = 0; index < given.size(); ++index) {
        const aclTensor* output = given[index];
        if (output != nullptr && Access::ViewOf(output).storage->inWorkspace) {
            SetDenseShape(output, inferred[index]->shape);
        }
    }
    return ACLNN_SUCCESS;
}

aclnnStatus AddKernel(aclOpExecutor* executor, const char* opType, Tensors inputs, Tensors outputs, Attrs attrs)
{
    // A chip would run these, and compute from the wrong elements or the wrong bytes.
    for (const Tensors& tensors : {inputs, outputs}) {
        for (const aclTensor* tensor : Flattened(tensors)) {
            CHECK_COND(tensor == nullptr || op::IsContiguous(tensor), ACLNN_ERR_INNER,
                       "The kernel of %s was given a strided tensor; use l0op::Contiguous and l0op::ViewCopy.", opType);
        }
    }
    for (const AttrArgument& attr : attrs) {
        CHECK_COND(attr.type != AttrArgument::Type::DOUBLE, ACLNN_ERR_INNER,
                   "OP_ATTR of %s was given a double; a float attr needs a float.", opType);
    }
    // CANN keeps a place among the kernel's arguments for a null input, but none for a null output.
    for (const aclTensor* output : Flattened(outputs)) {
        CHECK_COND(output != nullptr, ACLNN_ERR_INNER,
                   "OP_OUTPUT of %s holds a null tensor, which shifts the kernel's later arguments; give an empty one.",
                   opType);
    }
    host::Call call = MakeCall(opType, inputs, outputs, attrs);
    CHECK_COND(host::SupportsDtypes(call), ACLNN_ERR_INNER_FIND_KERNEL_ERROR, "%s has no kernel for these dtypes.", opType);
    bool hasWork = false;
    for (const aclTensor* output : Flattened(outputs)) {
        hasWork |= !output->IsEmpty();
    }
    if (!hasWork) {
        return ACLNN_SUCCESS;
    }
    host::Tiling tiling;
    const host::Status status = host::Tile(call, tiling);
    CHECK_COND(status.Ok(), ACLNN_ERR_INNER_TILING_ERROR, "Tiling of %s: %s", opType, status.reason.c_str());
    const std::vector<View> read = CaptureAll(inputs, executor);
    const std::vector<View> written = CaptureAll(outputs, executor);
    Plan& plan = Access::PlanOf(executor);
    for (const View& output : written) {
        const auto isOutput = [&](const View& input) { return input.storage == output.storage; };
        if (!plan.written.insert(output.storage).second && std::none_of(read.begin(), read.end(), isOutput)) {
            plan.lastSafeStep.emplace(output.storage, plan.steps.size() + 1);
        }
    }
    const int64_t workspaceBytes = tiling.workspace.empty() ? 0 : tiling.workspace.front();
    const aclTensor* workspace = executor->AllocTensor(op::Shape({workspaceBytes}), ge::DT_UINT8);
    CHECK_COND(workspace != nullptr, ACLNN_ERR_INNER_TILING_ERROR, "Tiling of %s asks for a negative workspace.", opType);
    plan.steps.push_back([=]() mutable {
        CHECK_RET(BindAddresses(read, call.inputs, opType) && BindAddresses(written, call.outputs, opType), false);
        host::LaunchOptions options;
        options.workspace = Access::ViewOf(workspace).storage->address;
        host::Launch(call, tiling, options);
        return true;
    });
    return ACLNN_SUCCESS;
}
} // namespace opgen::aclnn
