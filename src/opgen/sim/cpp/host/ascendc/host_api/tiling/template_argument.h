// Tiling keys made of template arguments. One header serves three readers:
//   the host encodes a key: the first argument in the lowest bits, a UINT as its index in the declared list;
//   the preprocessor pass (ASCENDC_TPL_PRE) leaves marks, from which the build learns what to instantiate;
//   the kernel sees nothing.
#pragma once

#include <stdint.h>

#include "graph/c_types.h"

#define ASCENDC_TPL_1_BW 1
#define ASCENDC_TPL_2_BW 2
#define ASCENDC_TPL_4_BW 4
#define ASCENDC_TPL_8_BW 8

#define ASCENDC_TPL_UI_RANGE 0
#define ASCENDC_TPL_UI_LIST 1
#define ASCENDC_TPL_UI_MIX 2

#define ASCENDC_TPL_AIV_ONLY 0
#define ASCENDC_TPL_AIC_ONLY 1
#define ASCENDC_TPL_MIX_AIV_1_0 4
#define ASCENDC_TPL_MIX_AIC_1_0 5
#define ASCENDC_TPL_MIX_AIC_1_1 6
#define ASCENDC_TPL_MIX_AIC_1_2 7

#define ASCENDC_TPL_INPUT(index) (100000000 + (index))
#define ASCENDC_TPL_OUTPUT(index) (900000000 + (index))

constexpr uint64_t INVALID_TILING_KEY = ~uint64_t{0};

#if defined(ASCENDC_TPL_PRE)
#define OPGEN_SIM_KEY_FIELD(kind, name, bits, ...) @kind @name @bits @__VA_ARGS__ @
#define ASCENDC_TPL_ARGS_DECL(op, ...) @DECLARE @__VA_ARGS__ @END
#define ASCENDC_TPL_ARGS_SEL(...) @SELECT @__VA_ARGS__ @END
#define ASCENDC_TPL_SEL(...) __VA_ARGS__
#define ASCENDC_TPL_UINT_SEL(name, ...) OPGEN_SIM_KEY_FIELD(UINT, #name, 0, __VA_ARGS__)
#define ASCENDC_TPL_BOOL_SEL(name, ...) OPGEN_SIM_KEY_FIELD(VALUE, #name, 0, __VA_ARGS__)
#define ASCENDC_TPL_DTYPE_SEL(name, ...) OPGEN_SIM_KEY_FIELD(VALUE, #name, 0, __VA_ARGS__)
#define ASCENDC_TPL_FORMAT_SEL(name, ...) OPGEN_SIM_KEY_FIELD(VALUE, #name, 0, __VA_ARGS__)
#define ASCENDC_TPL_SHARED_KERNEL_TYPE_SEL(name, ...) OPGEN_SIM_KEY_FIELD(KERNEL, #name, 0, __VA_ARGS__)
#define ASCENDC_TPL_DATATYPE_SEL(name, ...) OPGEN_SIM_KEY_FIELD(TYPE, #name, 0, __VA_ARGS__)
#define ASCENDC_TPL_KERNEL_TYPE_SEL(...) OPGEN_SIM_KEY_FIELD(KERNEL, "kernel_type", 0, __VA_ARGS__)
#define ASCENDC_TPL_DETERMINISTIC_SEL(...)
#define ASCENDC_TPL_TILING_STRUCT_SEL(...)

#elif defined(ASCENDC_TPL_KERNEL)
#define ASCENDC_TPL_ARGS_DECL(...)
#define ASCENDC_TPL_SEL(...)

#else
#include <initializer_list>
#include <vector>

namespace opgen {
namespace host {
struct KeyField {
    enum Kind { UINT, VALUE, TYPE };
    KeyField(Kind kind, const char* name, uint32_t bits, std::initializer_list<uint64_t> values);
    KeyField(const KeyField& other);
    ~KeyField();

    Kind kind;
    const char* name;
    uint32_t bits;
    std::vector<uint64_t> values;
};

// INVALID_TILING_KEY, with a logged reason, if a UINT argument is not among its declared values.
uint64_t EncodeTilingKey(std::initializer_list<KeyField> fields, std::initializer_list<uint64_t> arguments);
} // namespace host
} // namespace opgen

#define OPGEN_SIM_KEY_FIELD(kind, name, bits, ...) \
    ::opgen::host::KeyField(::opgen::host::KeyField::kind, name, bits, {__VA_ARGS__})
#define ASCENDC_TPL_ARGS_DECL(op, ...) \
    static const std::initializer_list<::opgen::host::KeyField> g_tilingDeclareParams = {__VA_ARGS__}
#define ASCENDC_TPL_SEL(...)
#define GET_TPL_TILING_KEY(...) ::opgen::host::EncodeTilingKey(g_tilingDeclareParams, {__VA_ARGS__})
#define ASCENDC_TPL_SEL_PARAM(context, ...)                         \
    do {                                                            \
        (context)->SetTilingKey(GET_TPL_TILING_KEY(__VA_ARGS__));   \
    } while (0)
#endif

#define ASCENDC_TPL_UINT_DECL(name, bits, ...) OPGEN_SIM_KEY_FIELD(UINT, #name, bits, __VA_ARGS__)
#define ASCENDC_TPL_BOOL_DECL(name, ...) OPGEN_SIM_KEY_FIELD(VALUE, #name, 1, __VA_ARGS__)
#define ASCENDC_TPL_DTYPE_DECL(name, ...) OPGEN_SIM_KEY_FIELD(VALUE, #name, 8, __VA_ARGS__)
#define ASCENDC_TPL_FORMAT_DECL(name, ...) OPGEN_SIM_KEY_FIELD(VALUE, #name, 8, __VA_ARGS__)
#define ASCENDC_TPL_KERNEL_TYPE_DECL(name, ...) OPGEN_SIM_KEY_FIELD(VALUE, #name, 8, __VA_ARGS__)
#define ASCENDC_TPL_DATATYPE_DECL(name, ...) OPGEN_SIM_KEY_FIELD(TYPE, #name, 8, __VA_ARGS__)
