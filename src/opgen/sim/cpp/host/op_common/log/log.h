// Logging. Errors are kept, since they are the reason that a call is refused; the other levels only have to compile.
#pragma once

#include "exe_graph/runtime/shape.h"
#include "graph/error_codes.h"
#include "graph/types.h"
#include "op_common/op_host/util/opbase_export.h"
#include "opgen_sim/standard.h"

namespace opgen {
namespace host {
void LogError(const char* format, ...);
inline void LogError() {} // CANN's macros accept an owner alone

// The macros for invalid parameters take a parameter's name, what it is, and what it should be or why it is wrong.
template <typename... Parts>
void LogInvalid(const char* what, const Parts&... parts)
{
    std::ostringstream text;
    (void)std::initializer_list<int>{(text << ": " << parts, 0)...};
    LogError("invalid %s%s", what, text.str().c_str());
}
} // namespace host
} // namespace opgen

namespace Ops {
namespace Base {
std::string ToString(ge::DataType dtype);
std::string ToString(ge::Format format);
std::string ToString(const gert::Shape& shape);

// They name a message's owner, which the simulator's messages leave out.
template <typename Owner>
const char* GetOpInfo(const Owner&)
{
    return "";
}
inline const char* GetSafeStr(const char* text) { return text; }
} // namespace Base
} // namespace Ops

#ifndef unlikely
#define unlikely(condition) __builtin_expect((condition), 0)
#define likely(condition) __builtin_expect((condition), 1)
#endif

#define OPGEN_SIM_LOG(enabled, owner, ...)        \
    do {                                          \
        if (enabled) {                            \
            (void)(owner);                        \
            ::opgen::host::LogError(__VA_ARGS__); \
        }                                         \
    } while (0)
#define OP_LOGE(owner, ...) OPGEN_SIM_LOG(true, owner, __VA_ARGS__)
#define OP_LOGE_WITHOUT_REPORT(owner, ...) OPGEN_SIM_LOG(true, owner, __VA_ARGS__)
#define OP_LOGW(owner, ...) OPGEN_SIM_LOG(false, owner, __VA_ARGS__)
#define OP_LOGI(owner, ...) OPGEN_SIM_LOG(false, owner, __VA_ARGS__)
#define OP_LOGD(owner, ...) OPGEN_SIM_LOG(false, owner, __VA_ARGS__)
#define D_OP_LOGE OP_LOGE
#define D_OP_LOGW OP_LOGW
#define D_OP_LOGI OP_LOGI
#define D_OP_LOGD OP_LOGD
#define REPORT_INNER_ERR_MSG(code, ...) OPGEN_SIM_LOG(false, code, __VA_ARGS__)

#define OP_CHECK_IF(condition, log, action) \
    do {                                    \
        if (condition) {                    \
            log;                            \
            action;                         \
        }                                   \
    } while (0)
#define OP_CHECK_NULL_WITH_CONTEXT(context, pointer) \
    OP_CHECK_IF((pointer) == nullptr, OP_LOGE(context, "%s is null", #pointer), return ge::GRAPH_FAILED)

#define OPGEN_SIM_INVALID(what, owner, ...) ((void)(owner), ::opgen::host::LogInvalid(what, __VA_ARGS__))
#define OP_LOGE_FOR_INVALID_ARGUMENT_WITH_REASON(...) OPGEN_SIM_INVALID("argument", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_DTYPE(...) OPGEN_SIM_INVALID("dtype", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_DTYPES_WITH_REASON(...) OPGEN_SIM_INVALID("dtypes", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_DTYPE_WITH_REASON(...) OPGEN_SIM_INVALID("dtype", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMAT(...) OPGEN_SIM_INVALID("format", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMATS_WITH_REASON(...) OPGEN_SIM_INVALID("formats", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMAT_WITH_REASON(...) OPGEN_SIM_INVALID("format", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_LISTSIZE(...) OPGEN_SIM_INVALID("list size", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_LISTSIZE_WITH_REASON(...) OPGEN_SIM_INVALID("list size", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPE(...) OPGEN_SIM_INVALID("shape", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIM(...) OPGEN_SIM_INVALID("rank", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIMS_WITH_REASON(...) OPGEN_SIM_INVALID("ranks", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIM_WITH_REASON(...) OPGEN_SIM_INVALID("rank", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZE(...) OPGEN_SIM_INVALID("element count", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZES_WITH_REASON(...) OPGEN_SIM_INVALID("element counts", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZE_WITH_REASON(...) OPGEN_SIM_INVALID("element count", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPES_WITH_REASON(...) OPGEN_SIM_INVALID("shapes", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPE_WITH_REASON(...) OPGEN_SIM_INVALID("shape", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_STRIDE(...) OPGEN_SIM_INVALID("stride", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_TENSORNUM(...) OPGEN_SIM_INVALID("tensor count", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_TENSORNUMS_WITH_REASON(...) OPGEN_SIM_INVALID("tensor counts", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUE(...) OPGEN_SIM_INVALID("value", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUES_WITH_REASON(...) OPGEN_SIM_INVALID("values", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUE_WITH_REASON(...) OPGEN_SIM_INVALID("value", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_ATTR(...) OPGEN_SIM_INVALID("attr", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_ATTR_SIZE(...) OPGEN_SIM_INVALID("attr size", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT(...) OPGEN_SIM_INVALID("input", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_DTYPE(...) OPGEN_SIM_INVALID("input dtype", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_FORMAT(...) OPGEN_SIM_INVALID("input format", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_SHAPE(...) OPGEN_SIM_INVALID("input shape", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_SHAPESIZE(...) OPGEN_SIM_INVALID("input element count", __VA_ARGS__)
