// Hands a call's tensors, workspace and tiling data to the simulated device.
#include "launch.h"

#include <cxxabi.h>
#include <dlfcn.h>

#include "channel.h"
#include "fault.h"
#include "mapping.h"
#include "registry.h"

namespace opgen::host {
namespace {
using opgen_sim::Role;

struct Kernel {
    void (*entry)(void* addresses) = nullptr;
    int arch = 0;
    bool autoSync = false;
    bool generated = false;
    std::string type;
};

// The Python side builds the kernel, or refuses an undeclared key and ends this process.
const Kernel& KernelFor(const Call& call, uint64_t key)
{
    static std::map<std::vector<uint64_t>, Kernel> kernels;
    std::vector<uint64_t> identity = {key};
    for (const auto* side : {&call.inputs, &call.outputs}) {
        for (const Tensor& tensor : *side) {
            identity.push_back(tensor.dtype);
        }
    }
    Kernel& kernel = kernels[identity];
    if (kernel.entry == nullptr) {
        Message request;
        request.Add("kernel");
        for (uint64_t value : identity) {
            request.Add(value);
        }
        request.Send();
        Message reply = Message::Receive();
        void* library = LoadLibrary(reply.Text());
        kernel.entry = reinterpret_cast<void (*)(void*)>(dlsym(library, reply.Text().c_str()));
        kernel.arch = reply.Integer();
        kernel.autoSync = reply.Integer() != 0;
        kernel.generated = reply.Integer() != 0;
        kernel.type = reply.Text();
    }
    return kernel;
}

// The kernel's arguments, and the ranges of global memory behind them.
class Arguments {
public:
    void AddTensor(const PortState& port, const Tensor& tensor, Role role)
    {
        if (port.option == ops::DYNAMIC) {
            AddList(port, tensor.Instances(), role);
        } else {
            addresses.push_back(tensor.dtype == ge::DT_UNDEFINED ? nullptr : Place(port, port.name, tensor, role));
        }
    }

    // A list is passed as a descriptor: the offset of its addresses, each tensor's rank and sizes, and the addresses.
    // Beside each rank aclnn writes a 1, which ListTensorDesc::GetSize takes for the list's length.
    void AddList(const PortState& port, const std::vector<Tensor>& members, Role role)
    {
        std::vector<uint64_t> words = {0};
        for (const Tensor& member : members) {
            words.push_back(member.shape.GetDimNum() | uint64_t{1} << 32);
            for (size_t axis = 0; axis < member.shape.GetDimNum(); ++axis) {
                words.push_back(member.shape[axis]);
            }
        }
        words[0] = words.size() * sizeof(uint64_t);
        for (size_t index = 0; index < members.size(); ++index) {
            const std::string& name = names_.emplace_back(port.name + "[" + std::to_string(index) + "]");
            words.push_back(reinterpret_cast<uint64_t>(Place(port, name, members[index], role)));
        }
        const size_t bytes = words.size() * sizeof(uint64_t);
        Add(port.name.c_str(), Role::TILING, std::memcpy(Allocate(bytes), words.data(), bytes), bytes);
    }

    // Returns the tensor's address. `name` has to last until the launch ends.
    void* Place(const PortState& port, const std::string& name, const Tensor& tensor, Role role)
    {
        const int64_t bytes = ge::GetSizeInBytes(tensor.shape.GetShapeSize(), tensor.dtype);
        if (bytes < 0 || (bytes > 0 && tensor.data == nullptr)) {
            Fail("launch", "'" + name + "' is launched without memory or with an unknown shape");
        }
        if (role == Role::OUTPUT && port.initialValue && bytes > 0) {
            // CANN fills such an output before the launch, and the kernel then updates it.
            const int size = ge::GetSizeByDataType(tensor.dtype);
            for (int64_t offset = 0; offset < bytes; offset += size) {
                std::memcpy(static_cast<char*>(tensor.data) + offset, &*port.initialValue, std::min(size, 8));
            }
            role = Role::IN_PLACE;
        }
        // An empty tensor gets an address of its own, so that a stray access is blamed on it.
        return Open(name.c_str(), role, bytes == 0 ? Allocate(0) : tensor.data, bytes);
    }

    // The kernel gets what follows the system's part. Memory of the whole size keeps other tensors at a distance.
    void AddWorkspace(void* given, uint64_t bytes)
    {
        using opgen_sim::SYSTEM_WORKSPACE_BYTES;
        const uint64_t own = bytes - std::min(bytes, SYSTEM_WORKSPACE_BYTES);
        void* start = given != nullptr && own > 0 ? static_cast<char*>(given) + SYSTEM_WORKSPACE_BYTES : Allocate(bytes);
        Add("workspace", Role::WORKSPACE, start, own);
    }

    void Add(const char* name, Role role, void* data, uint64_t bytes) { addresses.push_back(Open(name, role, data, bytes)); }

    void* Open(const char* name, Role role, void* data, uint64_t bytes)
    {
        for (opgen_sim::GlobalRange& range : ranges) {
            if (range.data == data) {
                range.role = range.role == role ? role : Role::IN_PLACE;
                range.bytes = std::max(range.bytes, bytes);
                return data;
            }
        }
        ranges.push_back({name, role, data, bytes});
        return data;
    }

    void* Allocate(size_t bytes) { return owned_.emplace_back(bytes).Data(); }

    std::vector<void*> addresses;
    std::vector<opgen_sim::GlobalRange> ranges;

private:
    std::deque<Mapping> owned_;
    std::deque<std::string> names_;
};
} // namespace

void* LoadLibrary(const std::string& path)
{
    const Stage running("start-up");
    if (void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL)) {
        return library;
    }
    const std::string error = dlerror();
    const std::string marker = "undefined symbol: ";
    if (const size_t found = error.find(marker); found != error.npos) {
        const std::string symbol = error.substr(found + marker.size());
        const char* readable = abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr);
        Fail("undefined-symbol", (readable ? readable : symbol) + " is used, but neither the simulator nor a file " +
                                     "that the operator's CMakeLists.txt picks up defines it");
    }
    Fail("load", error);
}

std::string Launch(const Call& call, const Tiling& tiling, const LaunchOptions& options)
{
    const ConfigState& config = ConfigFor(call.opType, call.platform.soc);
    if (call.inputs.size() != config.inputs.size() || call.outputs.size() != config.outputs.size()) {
        Fail("launch", call.opType + " is launched with other numbers of inputs and outputs than its definition has");
    }
    const Kernel& kernel = KernelFor(call, tiling.key);

    Arguments arguments;
    for (size_t index = 0; index < call.inputs.size(); ++index) {
        arguments.AddTensor(config.inputs[index], call.inputs[index], Role::INPUT);
    }
    for (size_t index = 0; index < call.outputs.size(); ++index) {
        arguments.AddTensor(config.outputs[index], call.outputs[index], Role::OUTPUT);
    }
    arguments.AddWorkspace(options.workspace, tiling.workspace.empty() ? 0 : tiling.workspace.front());
    const size_t tilingBytes = (tiling.data.size() + 7) / 8 * 8;
    void* tilingData = arguments.Allocate(tilingBytes);
    tiling.data.copy(static_cast<char*>(tilingData), tiling.data.size());
    arguments.Add("tiling", Role::TILING, tilingData, tilingBytes);

    opgen_sim::Launch launch;
    launch.arch = kernel.arch;
    launch.ubBytes = call.platform.ubBytes;
    launch.cores = tiling.cores;
    launch.onlyCore = options.onlyCore;
    launch.tracedSteps = options.tracedSteps;
    launch.skipsValues = options.skipsValues;
    launch.window = options.window;
    launch.coreOrder = options.coreOrder;
    launch.chipCores = call.platform.cores;
    launch.kernelType = kernel.type.c_str();
    launch.scheduleMode = tiling.scheduleMode;
    launch.autoSync = kernel.autoSync;
    launch.lenient = !kernel.generated;
    launch.ranges = arguments.ranges.data();
    launch.rangeCount = arguments.ranges.size();
    launch.kernel = kernel.entry;
    launch.argument = arguments.addresses.data();
    opgen_sim::tilingKey = tiling.key;

    RunOnDevice(launch);
    return opgen_sim::CountersJson();
}
} // namespace opgen::host
