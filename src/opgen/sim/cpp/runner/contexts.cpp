// The contexts that inference and tiling functions receive.
#include "fault.h"
#include "node.h"
#include "op_common/log/log.h"
#include "registry.h"

namespace opgen::host {
namespace {
template <typename T>
const T* At(const std::vector<T>& values, size_t index)
{
    return index < values.size() ? &values[index] : nullptr;
}
} // namespace

Tensor Tensor::ListOf(const std::vector<Tensor>& members)
{
    Tensor list;
    list.dtype = members.empty() ? ge::DT_UNDEFINED : members.front().dtype;
    list.isList = true;
    list.members = members;
    return list;
}

std::vector<Tensor> Tensor::Instances() const { return isList ? members : std::vector<Tensor>(leftOut ? 0 : 1, *this); }

Node::Node(const Call& call, bool isTiling) : call(call)
{
    for (size_t index = 0; index < call.inputs.size(); ++index) {
        const Tensor& port = call.inputs[index];
        const std::vector<Tensor> present = port.dtype == ge::DT_UNDEFINED ? std::vector<Tensor>() : port.Instances();
        instances.emplace_back(inputs.size(), present.size());
        const Readers readers = ReadersOf(call.opType, call.platform.soc, index);
        const bool readable = readers == Readers::ALL || (readers == Readers::TILING && isTiling);
        for (const Tensor& input : present) {
            inputs.emplace_back(input.shape, input.dtype, input.format, readable ? input.data : nullptr);
        }
    }
    for (const Tensor& port : call.outputs) {
        const std::vector<Tensor> present = port.Instances();
        outputInstances.emplace_back(outputs.size(), present.size());
        for (const Tensor& output : present) {
            outputs.emplace_back(output.shape, output.dtype, output.format, nullptr);
            inferred.push_back(output);
        }
    }
    for (const Attr& attr : call.attrs) {
        const size_t size = attr.type == Attr::Type::LIST_INT   ? sizeof(int64_t) :
                            attr.type == Attr::Type::LIST_FLOAT ? sizeof(float) :
                                                                  1;
        lists.emplace_back(attr.bytes.data(), attr.bytes.size() / size);
    }
}

std::vector<Tensor> Node::InferredOutputs() const
{
    std::vector<Tensor> all = call.outputs;
    for (size_t index = 0; index < all.size(); ++index) {
        const auto first = inferred.begin() + outputInstances[index].GetInstanceStart();
        if (all[index].isList) {
            all[index] = Tensor::ListOf({first, first + all[index].members.size()});
        } else if (!all[index].leftOut) {
            all[index] = *first;
        }
    }
    return all;
}
} // namespace opgen::host

namespace gert {
using opgen::host::At;

Tensor::Tensor(const Shape& shape, ge::DataType dtype, ge::Format format, const void* data)
    : CompileTimeTensorDesc(dtype, format), data_(data)
{
    shape_.MutableOriginShape() = shape;
    shape_.MutableStorageShape() = shape;
}

size_t ComputeNodeInfo::GetInputsNum() const { return node_.inputs.size(); }
size_t ComputeNodeInfo::GetIrInputsNum() const { return node_.instances.size(); }
size_t ComputeNodeInfo::GetOutputsNum() const { return node_.outputs.size(); }
const AnchorInstanceInfo* ComputeNodeInfo::GetInputInstanceInfo(size_t index) const
{
    return At(node_.instances, index);
}

size_t ComputeNodeInfo::GetIrOutputsNum() const { return node_.outputInstances.size(); }
const AnchorInstanceInfo* ComputeNodeInfo::GetOutputInstanceInfo(size_t index) const
{
    return At(node_.outputInstances, index);
}

const CompileTimeTensorDesc* ComputeNodeInfo::GetInputTdInfo(size_t index) const { return At(node_.inputs, index); }
const CompileTimeTensorDesc* ComputeNodeInfo::GetOutputTdInfo(size_t index) const { return At(node_.outputs, index); }

const ComputeNodeInfo* ExtendedKernelContext::GetComputeNodeInfo() const { return &node_.info; }
size_t ExtendedKernelContext::GetComputeNodeInputNum() const { return node_.inputs.size(); }
size_t ExtendedKernelContext::GetComputeNodeOutputNum() const { return node_.outputs.size(); }
const RuntimeAttrs* ExtendedKernelContext::GetAttrs() const { return &node_.attrs; }
const char* ExtendedKernelContext::GetNodeType() const { return node_.call.opType.c_str(); }
const Tensor* ExtendedKernelContext::Input(size_t index) const { return At(node_.inputs, index); }
const Tensor* ExtendedKernelContext::Output(size_t index) const { return At(node_.outputs, index); }

const AnchorInstanceInfo* ExtendedKernelContext::GetIrInputInstanceInfo(size_t irIndex) const
{
    return At(node_.instances, irIndex);
}

const AnchorInstanceInfo* ExtendedKernelContext::GetIrOutputInstanceInfo(size_t irIndex) const
{
    return At(node_.outputInstances, irIndex);
}

const Tensor* ExtendedKernelContext::IrInput(size_t irIndex, size_t instance) const
{
    const AnchorInstanceInfo* info = GetIrInputInstanceInfo(irIndex);
    return info == nullptr || instance >= info->GetInstanceNum() ? nullptr : Input(info->GetInstanceStart() + instance);
}

const Shape* InferShapeContext::ShapeOf(const Tensor* tensor) { return tensor ? &tensor->GetOriginShape() : nullptr; }

Shape* InferShapeContext::GetOutputShape(size_t index)
{
    return index < node_.inferred.size() ? &node_.inferred[index].shape : nullptr;
}

ge::DataType InferDataTypeContext::DtypeOf(const Tensor* tensor)
{
    return tensor ? tensor->GetDataType() : ge::DT_UNDEFINED;
}

ge::DataType InferDataTypeContext::GetOutputDataType(size_t index) const
{
    return index < node_.inferred.size() ? node_.inferred[index].dtype : ge::DT_UNDEFINED;
}

ge::graphStatus InferDataTypeContext::SetOutputDataType(size_t index, ge::DataType dtype)
{
    if (index >= node_.inferred.size()) {
        return ge::GRAPH_FAILED;
    }
    node_.inferred[index].dtype = dtype;
    return ge::GRAPH_SUCCESS;
}

const StorageShape* TilingContext::ShapeOf(const Tensor* tensor) { return tensor ? &tensor->GetShape() : nullptr; }

void* TilingContext::ReserveTilingData(size_t bytes)
{
    if (bytes > data_.GetCapacity()) {
        opgen::host::LogError("the tiling data takes %zu bytes, and there is room for %zu", bytes, data_.GetCapacity());
        return nullptr;
    }
    data_.SetDataSize(bytes);
    return data_.GetData();
}

size_t* TilingContext::GetWorkspaceSizes(size_t count)
{
    if (count > MAX_WORKSPACES) {
        return nullptr;
    }
    workspaceCount_ = count;
    return workspaces_;
}

void* TilingData::Expand(size_t bytes)
{
    if (size_ > capacity_ || bytes > capacity_ - size_) {
        return nullptr;
    }
    size_ += bytes;
    return static_cast<char*>(data_) + size_ - bytes;
}
} // namespace gert
