// Calls an operator's inference and tiling functions, and checks what they leave behind.
#include "ascendc/host_api/tiling/template_argument.h"
#include "fault.h"
#include "node.h"
#include "platform/platform_infos_def.h"
#include "registry.h"

namespace opgen::host {
namespace {
constexpr char POISON = '\xCD';
constexpr size_t GUARD_BYTES = 4096;
constexpr uint32_t MAX_CORES = 65535;

template <typename Context>
Status RunStage(const char* stage, const Call& call, ge::graphStatus (*function)(Context*), Context& context)
{
    if (function == nullptr) {
        Fail("not-registered", call.opType + " has no " + stage + " function for " + call.platform.soc +
                                   "; check its registration, its file's name and TILING_DIR in CMakeLists.txt");
    }
    TakeLog();
    const Stage running(stage);
    const ge::graphStatus code = function(&context);
    return {code, TakeLog()};
}

void CheckTiling(const gert::TilingContext& context, const gert::TilingData& data, const std::string& buffer,
                 const std::string& log)
{
    if (data.GetDataSize() > data.GetCapacity() ||
        buffer.find_first_not_of(POISON, data.GetCapacity()) != buffer.npos) {
        Fail("tiling-data", "tiling writes past the " + std::to_string(data.GetCapacity()) + " bytes of its data");
    }
    if (context.GetBlockDim() == 0) {
        Fail("zero-cores", "tiling asks for no cores; call SetBlockDim with at least 1, also for an empty tensor");
    }
    if (context.GetBlockDim() > MAX_CORES) {
        Fail("too-many-cores",
             "tiling asks for " + std::to_string(context.GetBlockDim()) + " cores; the limit is 65535");
    }
    if (context.GetTilingKey() == INVALID_TILING_KEY) {
        Fail("tiling-key", "tiling sets an undeclared key" + (log.empty() ? "" : ": " + log));
    }
}
} // namespace

bool HasShapeInference(const std::string& opType) { return ImplementationOf(opType).inferShape != nullptr; }
bool HasDtypeInference(const std::string& opType) { return ImplementationOf(opType).inferDtype != nullptr; }

bool SupportsDtypes(const Call& call)
{
    const ConfigState& config = ConfigFor(call.opType, call.platform.soc);
    const auto matches = [](const std::vector<Tensor>& tensors, const std::deque<PortState>& ports, size_t column) {
        return std::equal(tensors.begin(), tensors.end(), ports.begin(), ports.end(), [&](auto& tensor, auto& port) {
            return tensor.dtype == ge::DT_UNDEFINED ? port.option == ops::OPTIONAL :
                                                      tensor.dtype == port.dtypes[column];
        });
    };
    const size_t columns = config.outputs.empty() ? 0 : config.outputs.front().dtypes.size();
    for (size_t column = 0; column < columns; ++column) {
        if (matches(call.inputs, config.inputs, column) && matches(call.outputs, config.outputs, column)) {
            return true;
        }
    }
    return false;
}

Status InferShapes(Call& call)
{
    Node node(call);
    gert::InferShapeContext context(node);
    const Status status = RunStage("shape inference", call, ImplementationOf(call.opType).inferShape, context);
    for (const Tensor& output : node.inferred) {
        if (output.shape.GetDimNum() > gert::Shape::kMaxDimNum) {
            Fail("inference", "shape inference gives an output a rank of " + std::to_string(output.shape.GetDimNum()));
        }
    }
    call.outputs = node.InferredOutputs();
    return status;
}

Status InferDtypes(Call& call)
{
    Node node(call);
    gert::InferDataTypeContext context(node);
    const Status status = RunStage("dtype inference", call, ImplementationOf(call.opType).inferDtype, context);
    call.outputs = node.InferredOutputs();
    return status;
}

Status Tile(const Call& call, Tiling& tiling)
{
    const Implementation& implementation = ImplementationOf(call.opType);
    Node node(call, /* isTiling */ true);
    fe::PlatFormInfos platform(call.platform);
    std::shared_ptr<void> parsed;
    if (call.compileInfo == nullptr && implementation.parse != nullptr) {
        parsed.reset(implementation.createCompileInfo(), implementation.destroyCompileInfo);
        gert::TilingParseContext context(node, &platform, parsed.get());
        if (Status status = RunStage("tiling parse", call, implementation.parse, context); !status.Ok()) {
            return status;
        }
    }

    const size_t capacity = std::max(call.tilingCapacity, implementation.tilingCapacity);
    std::string buffer(capacity + GUARD_BYTES, POISON);
    gert::TilingData data(buffer.data(), capacity);
    gert::TilingContext context(node, call.platform.fromCompileInfo ? nullptr : &platform,
                                parsed ? parsed.get() : call.compileInfo, data);
    const Status status = RunStage("tiling", call, implementation.tiling, context);
    if (status.Ok()) {
        CheckTiling(context, data, buffer, status.reason);
        const size_t count = context.GetWorkspaceNum();
        const size_t* sizes = context.GetWorkspaceSizes(count);
        tiling = {context.GetBlockDim(),
                  context.GetTilingKey(),
                  buffer.substr(0, data.GetDataSize()),
                  {sizes, sizes + count},
                  context.GetScheduleMode()};
    }
    return status;
}
} // namespace opgen::host
