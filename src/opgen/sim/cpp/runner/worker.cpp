// The process that serves one operator on one chip. Its requests come from worker.py.
#include <unistd.h>

#include "channel.h"
#include "graph/utils/type_utils.h"
#include "launch.h"
#include "mapping.h"
#include "registry.h"

namespace opgen::host {
namespace {
void AddPorts(Message& reply, const std::deque<PortState>& ports)
{
    reply.Add(ports.size());
    for (const PortState& port : ports) {
        reply.Add(port.name).Add(port.option == ops::OPTIONAL).Add(port.option == ops::DYNAMIC).Add(port.dtypes.size());
        for (size_t column = 0; column < port.dtypes.size(); ++column) {
            reply.Add(port.dtypes[column]).Add(ge::TypeUtils::FormatToSerialString(port.formats[column]));
        }
    }
}

void AddTilingClass(Message& reply, const optiling::TilingDef& tiling)
{
    reply.Add(tiling.GetTilingClassName()).Add(tiling.Fields().size());
    for (const auto& field : tiling.Fields()) {
        reply.Add(field.type).Add(field.name).Add(field.count).Add(field.nested);
        if (field.nested) {
            AddTilingClass(reply, tiling.Nested(field));
        }
    }
}

void Describe(Message& reply)
{
    reply.Add(Definitions().size());
    for (const auto& [opType, definition] : Definitions()) {
        ConfigState config = ConfigFor(opType, DefaultPlatform().soc);
        reply.Add(opType).Add(HasShapeInference(opType)).Add(HasDtypeInference(opType));
        AddPorts(reply, config.inputs);
        for (size_t input = 0; input < config.inputs.size(); ++input) {
            reply.Add(ReadersOf(opType, DefaultPlatform().soc, input) != Readers::NONE);
        }
        AddPorts(reply, config.outputs);
        reply.Add(definition.attrs.size());
        for (const AttrState& attr : definition.attrs) {
            reply.Add(attr.name).Add(static_cast<int64_t>(attr.type)).Add(attr.required);
            reply.Add(attr.fallback.type != Attr::Type::ABSENT).Add(attr.fallback.bytes);
        }
        reply.Add(definition.configs.size());
        for (const auto& entry : definition.configs) {
            reply.Add(entry.first);
        }
        reply.Add(config.settings["opFile.value"]).Add(config.settings["opInterface.value"]);
    }
    reply.Add(TilingClasses().size());
    for (const auto& [owner, tiling] : TilingClasses()) {
        AddTilingClass(reply.Add(owner), *tiling);
    }
}

// A call as the request gives it, with its tensors mapped for as long as this exists.
class MappedCall : public Call {
public:
    explicit MappedCall(Message& request)
    {
        opType = request.Text();
        platform.cores = request.Integer();
        platform.ubBytes = request.Integer();
        platform.fromCompileInfo = request.Integer() != 0;
        for (int file : request.files) {
            const size_t bytes = request.Integer();
            memory_.emplace_back(bytes, file, request.Integer() != 0);
            close(file);
        }
        ReadTensors(request, inputs);
        ReadTensors(request, outputs);
        attrs.resize(request.Integer());
        for (Attr& attr : attrs) {
            attr.type = static_cast<Attr::Type>(request.Integer());
            attr.bytes = request.Text();
        }
    }

private:
    void ReadTensors(Message& request, std::vector<Tensor>& tensors)
    {
        tensors.resize(request.Integer());
        for (Tensor& tensor : tensors) {
            if (request.Integer() != 0) {
                ReadTensors(request, tensor.members);
                tensor = Tensor::ListOf(tensor.members);
                continue;
            }
            tensor.dtype = static_cast<ge::DataType>(request.Integer());
            for (int64_t rank = request.Integer(); rank > 0; --rank) {
                tensor.shape.AppendDim(request.Integer());
            }
            tensor.leftOut = request.Integer() != 0;
            const int64_t file = request.Integer();
            const int64_t offset = request.Integer();
            tensor.data = file < 0 ? nullptr : static_cast<char*>(memory_[file].Data()) + offset;
        }
    }

    std::deque<Mapping> memory_;
};

void Infer(Message& request, Message& reply)
{
    MappedCall call(request);
    const bool shapes = request.Integer() != 0;
    const bool dtypes = request.Integer() != 0;
    Status status = dtypes ? InferDtypes(call) : Status();
    status = shapes && status.Ok() ? InferShapes(call) : status;
    reply.Add(status.Ok()).Add(status.reason);
    for (const Tensor& port : call.outputs) {
        const std::vector<Tensor> present = port.Instances();
        reply.Add(present.size());
        for (const Tensor& output : present) {
            reply.Add(output.dtype).Add(output.shape.GetDimNum());
            for (size_t index = 0; index < output.shape.GetDimNum(); ++index) {
                reply.Add(output.shape[index]);
            }
        }
    }
}

void TileAndLaunch(Message& request, Message& reply)
{
    const MappedCall call(request);
    const bool launch = request.Integer() != 0;
    const LaunchOptions options{request.Integer(), request.Integer(), request.Integer(), request.Integer() != 0,
                                request.Integer()};
    Tiling tiling;
    const Status status = Tile(call, tiling);
    reply.Add(status.Ok()).Add(status.reason).Add(tiling.cores).Add(tiling.key).Add(tiling.data);
    reply.Add(tiling.workspace.size());
    for (size_t bytes : tiling.workspace) {
        reply.Add(bytes);
    }
    reply.Add(tiling.scheduleMode);
    reply.Add(launch && status.Ok() ? Launch(call, tiling, options) : "{}");
}
} // namespace

// The worker program's whole `main`.
void Serve(const char* hostLibrary)
{
    LoadLibrary(hostLibrary);
    for (;;) {
        Message request = Message::Receive();
        Message reply;
        reply.Add("reply");
        const std::string command = request.Text();
        if (command == "describe") {
            Describe(reply);
        } else if (command == "infer") {
            Infer(request, reply);
        } else {
            TileAndLaunch(request, reply);
        }
        std::fflush(nullptr);
        reply.Send();
    }
}
} // namespace opgen::host
