#include "op_api_ut_common/op_api_ut.h"

using opgen::aclnn::Argument;

TensorDesc::TensorDesc(const std::vector<int64_t>& viewDims, aclDataType dataType, aclFormat format,
                       const std::vector<int64_t>& stride, int64_t offset, const std::vector<int64_t>& storageDims)
    : viewDims_(viewDims),
      dataType_(dataType),
      format_(format),
      stride_(stride),
      offset_(offset),
      storageDims_(storageDims.empty() ? viewDims : storageDims)
{}

aclTensor* TensorDesc::ToAclTypeRawPtr() const
{
    return aclCreateTensor(viewDims_.data(), viewDims_.size(), dataType_, stride_.empty() ? nullptr : stride_.data(),
                           offset_, format_, storageDims_.data(), storageDims_.size(), nullptr);
}

OpApiUt::Given::Given(const TensorDesc& tensor) : Argument{Kind::TENSOR, tensor.ToAclTypeRawPtr()} {}
OpApiUt::Given::Given(const ScalarDesc& scalar) : Argument{Kind::SCALAR, scalar.ToAclTypeRawPtr()} {}
OpApiUt::Given::Given(const IntArrayDesc& array) : Argument{Kind::INT_ARRAY, array.ToAclTypeRawPtr()} {}
OpApiUt::Given::Given(const FloatArrayDesc& array) : Argument{Kind::FLOAT_ARRAY, array.ToAclTypeRawPtr()} {}
OpApiUt::Given::Given(const BoolArrayDesc& array) : Argument{Kind::BOOL_ARRAY, array.ToAclTypeRawPtr()} {}
OpApiUt::Given::Given(const char* text) : Argument{Kind::STRING, const_cast<char*>(text)} {}
OpApiUt::Given::Given(bool value) : Given(int64_t{value}) {}
OpApiUt::Given::Given(int32_t value) : Given(int64_t{value}) {}
OpApiUt::Given::Given(int64_t value) : Argument{Kind::NUMBER, nullptr, static_cast<double>(value), value} {}
OpApiUt::Given::Given(double value) : Argument{Kind::NUMBER, nullptr, value} {}

OpApiUt::OpApiUt(const opgen::aclnn::Entry& api, std::initializer_list<Given> inputs,
                 std::initializer_list<Given> outputs)
    : api_(api), arguments_(inputs.begin(), inputs.end())
{
    arguments_.insert(arguments_.end(), outputs.begin(), outputs.end());
}

OpApiUt::~OpApiUt()
{
    for (const Argument& argument : arguments_) {
        opgen::aclnn::Destroy(argument);
    }
}

aclnnStatus OpApiUt::TestGetWorkspaceSize(uint64_t* workspaceSize)
{
    aclOpExecutor* executor = nullptr;
    std::vector<Argument> arguments = arguments_;
    arguments.push_back({Argument::Kind::WORKSPACE_SIZE, workspaceSize});
    arguments.push_back({Argument::Kind::EXECUTOR, &executor});
    const aclnnStatus status = api_.firstPhase(arguments.data(), arguments.size());
    if (executor != nullptr) {
        aclDestroyAclOpExecutor(executor);
    }
    return status;
}
