// What operators have registered: definitions, functions and tiling classes.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "opgen_sim/call.h"
#include "register/op_def.h"
#include "register/tilingdata_base.h"

namespace opgen::host {
// The stages that get an input's values. Tiling gets all that inference does.
enum class Readers { NONE, TILING, ALL };

struct PortState {
    std::string name;
    std::optional<ops::Option> option;
    std::vector<ge::DataType> dtypes;
    std::vector<ge::Format> formats;
    bool dtypesCombine = false;  // given by DataTypeList
    bool formatsCombine = false; // given by FormatList
    std::string followedInput;
    Readers readers = Readers::NONE;
    std::optional<uint64_t> initialValue;
};

struct AttrState {
    std::string name;
    Attr::Type type = Attr::Type::ABSENT;
    Attr fallback;
    bool required = true;
};

struct ConfigState {
    std::deque<PortState> inputs; // deques, since handles refer to the entries
    std::deque<PortState> outputs;
    std::map<std::string, std::string> settings;
};

struct DefinitionState {
    std::string opType;
    ConfigState common;
    std::deque<AttrState> attrs;
    std::vector<std::pair<std::string, ConfigState>> configs; // by chip
};

struct Implementation {
    gert::OpImplRegisterV2::InferShapeKernelFunc inferShape = nullptr;
    gert::OpImplRegisterV2::InferDataTypeKernelFunc inferDtype = nullptr;
    gert::OpImplRegisterV2::TilingKernelFunc tiling = nullptr;
    gert::OpImplRegisterV2::TilingParseFunc parse = nullptr;
    void* (*createCompileInfo)() = nullptr;
    void (*destroyCompileInfo)(void*) = nullptr;
    size_t tilingCapacity = 0;
    std::map<size_t, Readers> readers; // by input
};

std::map<std::string, DefinitionState>& Definitions();
Implementation& ImplementationOf(const std::string& opType);
std::map<std::string, const optiling::TilingDef*>& TilingClasses();

// The definition as one chip sees it: its own ports merged in, and one dtype and format per combination in every port.
const ConfigState& ConfigFor(const std::string& opType, const std::string& soc);
// As the definition or the registration of a function declares them.
Readers ReadersOf(const std::string& opType, const std::string& soc, size_t input);
} // namespace opgen::host
