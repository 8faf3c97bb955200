// Errors are kept for aclGetRecentErrMsg. Other messages are only checked against their format.
#pragma once

#include "opdev/op_errno.h"

namespace opgen::aclnn {
[[gnu::format(printf, 1, 2)]] void LogError(const char* format, ...);
[[gnu::format(printf, 1, 2)]] inline void DropMessage(const char*, ...) {}
} // namespace opgen::aclnn

#define OP_LOGE(code, ...) (static_cast<void>(static_cast<int>(code)), ::opgen::aclnn::LogError(__VA_ARGS__))
#define OP_LOGW(...) ::opgen::aclnn::DropMessage(__VA_ARGS__)
#define OP_LOGI(...) ::opgen::aclnn::DropMessage(__VA_ARGS__)
#define OP_LOGD(...) ::opgen::aclnn::DropMessage(__VA_ARGS__)

#define OP_CHECK(condition, log, otherwise) \
    do {                                    \
        if (!(condition)) {                 \
            log;                            \
            otherwise;                      \
        }                                   \
    } while (false)
#define CHECK_RET(condition, value) OP_CHECK(condition, , return value)
#define CHECK_COND(condition, code, ...) OP_CHECK(condition, OP_LOGE(code, __VA_ARGS__), return code)
