// Builds the descriptions of calls. Out of line, so that each test file has less to compile.
#include "infer_shape_context_faker.h"
#include "tiling_context_faker.h"

namespace Ops::NN {
using opgen::host::Attr;

template <> AnyValue AnyValue::CreateFrom(const bool& value) { return {Attr::Bool(value)}; }
template <> AnyValue AnyValue::CreateFrom(const int64_t& value) { return {Attr::Int(value)}; }
template <> AnyValue AnyValue::CreateFrom(const float& value) { return {Attr::Float(value)}; }
template <> AnyValue AnyValue::CreateFrom(const std::string& value) { return {Attr::String(value)}; }
template <> AnyValue AnyValue::CreateFrom(const std::vector<bool>& value) { return {Attr::ListBool(value)}; }
template <> AnyValue AnyValue::CreateFrom(const std::vector<int64_t>& value) { return {Attr::ListInt(value)}; }
template <> AnyValue AnyValue::CreateFrom(const std::vector<float>& value) { return {Attr::ListFloat(value)}; }
} // namespace Ops::NN

namespace opgen::ut {
TensorDescription::TensorDescription(const gert::StorageShape& shape, ge::DataType dtype, ge::Format format,
                                     bool isConst, void* constValue)
    : shape_(shape), dtype_(dtype), format_(format), isConst_(isConst), constValue_(constValue)
{}

OpAttr::OpAttr(const std::string& attrName, const Ops::NN::AnyValue& attr) : attrName_(attrName), attr_(attr) {}

ContextParameters::ContextParameters(const std::string& opName, const Tensors& inputs, const Tensors& outputs,
                                     const Attrs& attrs, const Counts& inputCounts, const Counts& outputCounts)
    : opName_(opName),
      inputTensorDesc_(inputs),
      outputTensorDesc_(outputs),
      attrs_(attrs),
      inputInstanceNum_(inputCounts),
      outputInstanceNum_(outputCounts)
{}

ContextParameters::ContextParameters(const ContextParameters&) = default;
ContextParameters::~ContextParameters() = default;
} // namespace opgen::ut

namespace gert {
TilingContextPara::TilingContextPara(const std::string& opName, const Tensors& inputs, const Tensors& outputs,
                                     const Attrs& attrs, const Counts& inputCounts, const Counts& outputCounts,
                                     void* compileInfo, uint64_t cores, uint64_t ubSize, uint64_t dataSize)
    : ContextParameters(opName, inputs, outputs, attrs, inputCounts, outputCounts),
      compileInfo_(compileInfo),
      coreNum_(cores),
      ubSize_(ubSize),
      tilingDataSize_(dataSize)
{}

TilingContextPara::TilingContextPara(const std::string& opName, const Tensors& inputs, const Tensors& outputs,
                                     const Counts& inputCounts, const Counts& outputCounts, void* compileInfo,
                                     uint64_t cores, uint64_t ubSize, uint64_t dataSize)
    : TilingContextPara(opName, inputs, outputs, Attrs(), inputCounts, outputCounts, compileInfo, cores, ubSize,
                        dataSize)
{}

TilingContextPara::TilingContextPara(const std::string& opName, const Tensors& inputs, const Tensors& outputs,
                                     const Attrs& attrs, void* compileInfo, uint64_t cores, uint64_t ubSize,
                                     uint64_t dataSize)
    : TilingContextPara(opName, inputs, outputs, attrs, Counts(), Counts(), compileInfo, cores, ubSize, dataSize)
{}

TilingContextPara::TilingContextPara(const std::string& opName, const Tensors& inputs, const Tensors& outputs,
                                     void* compileInfo, uint64_t cores, uint64_t ubSize, uint64_t dataSize)
    : TilingContextPara(opName, inputs, outputs, Attrs(), compileInfo, cores, ubSize, dataSize)
{}

InfershapeContextPara::InfershapeContextPara(const std::string& opName, const Tensors& inputs, const Tensors& outputs,
                                             const Attrs& attrs, const Counts& inputCounts, const Counts& outputCounts)
    : ContextParameters(opName, inputs, outputs, attrs, inputCounts, outputCounts)
{}

InfershapeContextPara::InfershapeContextPara(const std::string& opName, const Tensors& inputs, const Tensors& outputs,
                                             const Counts& inputCounts, const Counts& outputCounts)
    : ContextParameters(opName, inputs, outputs, Attrs(), inputCounts, outputCounts)
{}
} // namespace gert
