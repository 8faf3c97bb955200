// The classes of register/op_def.h, and the dtype combinations that a definition stands for.
#include "fault.h"
#include "registry.h"

namespace opgen::host {
namespace {
template <typename State>
State& FindOrAdd(std::deque<State>& states, const std::string& name)
{
    for (State& state : states) {
        if (state.name == name) {
            return state;
        }
    }
    states.emplace_back().name = name;
    return states.back();
}

// A definition may keep a reference to a handle, so handles last as long as the process.
template <typename Handle, typename State>
Handle& HandleOf(std::deque<State>& states, const char* name)
{
    static std::deque<Handle> handles;
    return handles.emplace_back(FindOrAdd(states, name));
}

void MergePorts(std::deque<PortState>& ports, const std::deque<PortState>& replacements)
{
    for (const PortState& replacement : replacements) {
        PortState& port = FindOrAdd(ports, replacement.name);
        port.option = replacement.option ? replacement.option : port.option;
        port.readers = std::max(port.readers, replacement.readers);
        if (!replacement.dtypes.empty()) {
            port.dtypes = replacement.dtypes;
            port.dtypesCombine = replacement.dtypesCombine;
        }
        if (!replacement.formats.empty()) {
            port.formats = replacement.formats;
            port.formatsCombine = replacement.formatsCombine;
        }
    }
}

// Rewrites every port's lists so that position i of all of them is one supported combination.
void ExpandCombinations(ConfigState& config, const std::string& opType)
{
    std::vector<PortState*> ports;
    for (auto* side : {&config.inputs, &config.outputs}) {
        for (PortState& port : *side) {
            if (port.followedInput.empty() || !port.dtypes.empty()) {
                ports.push_back(&port);
            }
        }
    }
    size_t listed = 0;
    size_t repeats = 1;
    for (const PortState* port : ports) {
        if (port->dtypes.empty()) {
            Fail("definition", opType + " gives no dtypes for '" + port->name + "'");
        }
        listed = listed == 0 && !port->dtypesCombine ? port->dtypes.size() : listed;
        repeats *= port->dtypesCombine ? port->dtypes.size() : 1;
    }
    const size_t total = std::max<size_t>(listed, 1) * repeats;
    size_t stride = std::max<size_t>(listed, 1);
    for (PortState* port : ports) {
        const bool formatsByPosition = !port->formatsCombine && !port->formats.empty();
        if (!port->dtypesCombine &&
            (port->dtypes.size() != listed || (formatsByPosition && port->formats.size() != listed))) {
            Fail("definition", opType + " lists " + std::to_string(listed) + " dtype combinations, but '" + port->name +
                                   "' has " + std::to_string(port->dtypes.size()) + " dtypes and " +
                                   std::to_string(port->formats.size()) + " formats");
        }
        std::vector<ge::DataType> dtypes;
        std::vector<ge::Format> formats;
        for (size_t column = 0; column < total; ++column) {
            dtypes.push_back(port->dtypes[column / (port->dtypesCombine ? stride : 1) % port->dtypes.size()]);
            formats.push_back(formatsByPosition ? port->formats[column % port->formats.size()] : ge::FORMAT_ND);
        }
        stride *= port->dtypesCombine ? port->dtypes.size() : 1;
        port->dtypes = dtypes;
        port->formats = formats;
    }
    for (auto* side : {&config.inputs, &config.outputs}) {
        for (PortState& port : *side) {
            for (const PortState& input : config.inputs) {
                if (port.dtypes.empty() && input.name == port.followedInput) {
                    port.dtypes = input.dtypes;
                    port.formats = input.formats;
                }
            }
            if (port.dtypes.empty()) {
                Fail("definition", "'" + port.name + "' follows '" + port.followedInput + "', which is no input");
            }
        }
    }
}
} // namespace

std::map<std::string, DefinitionState>& Definitions()
{
    static std::map<std::string, DefinitionState> definitions;
    return definitions;
}

const ConfigState& ConfigFor(const std::string& opType, const std::string& soc)
{
    static std::map<std::string, ConfigState> merged;
    const std::string key = opType + " " + soc;
    if (merged.count(key) == 0) {
        if (Definitions().count(opType) == 0) {
            Fail("not-registered", "no definition is registered for the op type '" + opType + "'");
        }
        const DefinitionState& definition = Definitions()[opType];
        ConfigState& config = merged[key] = definition.common;
        for (const auto& [name, own] : definition.configs) {
            if (name == soc) {
                MergePorts(config.inputs, own.inputs);
                MergePorts(config.outputs, own.outputs);
                config.settings = own.settings;
            }
        }
        ExpandCombinations(config, opType);
    }
    return merged[key];
}
} // namespace opgen::host

namespace ops {
using opgen::host::ConfigState;
using opgen::host::HandleOf;

OpParamDef& OpParamDef::ParamType(Option option)
{
    state_.option = option;
    return *this;
}

OpParamDef& OpParamDef::DataType(std::vector<ge::DataType> dtypes)
{
    state_.dtypes = dtypes;
    return *this;
}

OpParamDef& OpParamDef::DataTypeList(std::vector<ge::DataType> dtypes)
{
    state_.dtypesCombine = true;
    return DataType(dtypes);
}

OpParamDef& OpParamDef::Format(std::vector<ge::Format> formats)
{
    state_.formats = formats;
    return *this;
}

OpParamDef& OpParamDef::FormatList(std::vector<ge::Format> formats)
{
    state_.formatsCombine = true;
    return Format(formats);
}

OpParamDef& OpParamDef::Follow(const char* input, FollowType what)
{
    if (what == FollowType::ALL || what == FollowType::DTYPE) {
        state_.followedInput = input;
    }
    return *this;
}

OpParamDef& OpParamDef::ValueDepend(Option, DependScope scope)
{
    state_.readers = scope == DependScope::TILING ? opgen::host::Readers::TILING : opgen::host::Readers::ALL;
    return *this;
}

OpParamDef& OpParamDef::InitValue(uint64_t value)
{
    state_.initialValue = value;
    return *this;
}

OpAttrDef& OpAttrDef::AttrType(Option option)
{
    state_.required = option != OPTIONAL;
    return *this;
}

#define OPGEN_SIM_ATTR_SETTERS(method, tag, Value)          \
    OpAttrDef& OpAttrDef::method()                          \
    {                                                       \
        state_.type = opgen::host::Attr::Type::tag;         \
        return *this;                                       \
    }                                                       \
    OpAttrDef& OpAttrDef::method(Value value)               \
    {                                                       \
        state_.fallback = opgen::host::Attr::method(value); \
        return method();                                    \
    }
OPGEN_SIM_ATTR_SETTERS(Bool, BOOL, bool)
OPGEN_SIM_ATTR_SETTERS(Int, INT, int64_t)
OPGEN_SIM_ATTR_SETTERS(Float, FLOAT, float)
OPGEN_SIM_ATTR_SETTERS(String, STRING, const char*)
OPGEN_SIM_ATTR_SETTERS(ListBool, LIST_BOOL, std::vector<bool>)
OPGEN_SIM_ATTR_SETTERS(ListInt, LIST_INT, std::vector<int64_t>)
OPGEN_SIM_ATTR_SETTERS(ListFloat, LIST_FLOAT, std::vector<float>)

OpAICoreConfig::OpAICoreConfig() : state_(new ConfigState()) {}
OpAICoreConfig::OpAICoreConfig(const OpAICoreConfig& other) : state_(new ConfigState(*other.state_)) {}
OpAICoreConfig::~OpAICoreConfig() { delete state_; }
OpParamDef& OpAICoreConfig::Input(const char* name) { return HandleOf<OpParamDef>(state_->inputs, name); }
OpParamDef& OpAICoreConfig::Output(const char* name) { return HandleOf<OpParamDef>(state_->outputs, name); }

OpAICoreConfig& OpAICoreConfig::operator=(const OpAICoreConfig& other)
{
    *state_ = *other.state_;
    return *this;
}

OpAICoreConfig& OpAICoreConfig::ExtendCfgInfo(const char* key, const char* value)
{
    state_->settings[key] = value;
    return *this;
}

OpAICoreDef& OpAICoreDef::AddConfig(const char* soc)
{
    state_.configs.emplace_back(soc, ConfigState());
    return *this;
}

OpAICoreDef& OpAICoreDef::AddConfig(const char* soc, OpAICoreConfig& config)
{
    state_.configs.emplace_back(soc, *config.state_);
    return *this;
}

OpAICoreDef& OpAICoreDef::SetTiling(gert::OpImplRegisterV2::TilingKernelFunc function)
{
    gert::OpImplRegisterV2(state_.opType.c_str()).Tiling(function);
    return *this;
}

OpDef::OpDef(const char* opType) : state_(opgen::host::Definitions()[opType]), core_(state_) { state_.opType = opType; }
OpParamDef& OpDef::Input(const char* name) { return HandleOf<OpParamDef>(state_.common.inputs, name); }
OpParamDef& OpDef::Output(const char* name) { return HandleOf<OpParamDef>(state_.common.outputs, name); }
OpAttrDef& OpDef::Attr(const char* name) { return HandleOf<OpAttrDef>(state_.attrs, name); }

OpDef& OpDef::SetInferShape(gert::OpImplRegisterV2::InferShapeKernelFunc function)
{
    gert::OpImplRegisterV2(state_.opType.c_str()).InferShape(function);
    return *this;
}

OpDef& OpDef::SetInferDataType(gert::OpImplRegisterV2::InferDataTypeKernelFunc function)
{
    gert::OpImplRegisterV2(state_.opType.c_str()).InferDataType(function);
    return *this;
}
} // namespace ops
