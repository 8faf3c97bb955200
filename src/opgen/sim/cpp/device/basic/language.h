// What the device compiler and the operator build provide without an include: keywords, dtype numbers, tiling macros.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include <tuple>
#include <type_traits>
#include <utility>

#include "../core/control.h"
#include "../core/transfer.h"

#define __global__
#define __aicore__
#define __host_aicore__
#define __vector__
#define __gm__
#define __ubuf__
#define __inout_pipe__(...)
#define __in_pipe__(...)
#define __out_pipe__(...)
#define __sync_alias__
#define __forceinline__ inline
#define GM_ADDR uint8_t*

#if __NPU_ARCH__ == 2201
#define __CCE_AICORE__ 220
#define __DAV_C220_VEC__ 1
#else
#define __CCE_AICORE__ 310
#define __DAV_C310__ 1
#endif

#ifndef likely
#define likely(condition) __builtin_expect(!!(condition), 1)
#define unlikely(condition) __builtin_expect(!!(condition), 0)
#endif

// Only vector cores are simulated.
#define ASCEND_IS_AIV constexpr(true)
#define ASCEND_IS_AIC constexpr(false)
#define ASCEND_IS_NOT_AIV constexpr(false)
#define ASCEND_IS_NOT_AIC constexpr(true)

// As in a release build for the device, where these two are compiled out.
#define ASSERT(...)
#define ASCENDC_ASSERT(...)
#define KERNEL_LOG(...)
#define ENABLE_PRINTF()

// As in CANN, these hide the host's enumerators of the same names from here on.
#define DT_FLOAT 0
#define DT_FLOAT16 1
#define DT_INT8 2
#define DT_INT32 3
#define DT_UINT8 4
#define DT_INT16 6
#define DT_UINT16 7
#define DT_UINT32 8
#define DT_INT64 9
#define DT_UINT64 10
#define DT_DOUBLE 11
#define DT_BOOL 12
#define DT_COMPLEX64 16
#define DT_BF16 27
#define DT_UNDEFINED 28
#define DT_INT4 29
#define DT_COMPLEX32 33
#define DT_HIFLOAT8 34
#define DT_FLOAT8_E5M2 35
#define DT_FLOAT8_E4M3FN 36
#define DT_FLOAT8_E8M0 37
#define FORMAT_NCHW 0
#define FORMAT_NHWC 1
#define FORMAT_ND 2
#define FORMAT_NC1HWC0 3
#define FORMAT_FRACTAL_NZ 29

using float16_t = half;
using float32_t = float;
#define __bf16 bfloat16_t

// A kernel may ask whether its dtype is one of these. Here it can hold and cast only the last two.
namespace AscendC {
struct int4b_t;
}
#if __NPU_ARCH__ == 3510
struct int4x2_t;
struct hifloat8_t;
struct fp8_e8m0_t;
using fp8_e4m3fn_t = opgen_sim::E4m3;
using fp8_e5m2_t = opgen_sim::E5m2;
#endif

// Built into the device compiler. With two type parameters, they give way to a kernel's own.
template <typename T, typename U, typename = std::enable_if_t<std::is_arithmetic_v<T> && std::is_arithmetic_v<U>>>
constexpr std::common_type_t<T, U> min(T a, U b)
{
    return b < a ? b : a;
}

template <typename T, typename U, typename = std::enable_if_t<std::is_arithmetic_v<T> && std::is_arithmetic_v<U>>>
constexpr std::common_type_t<T, U> max(T a, U b)
{
    return a < b ? b : a;
}

// The scalar unit's square root. As a template, it gives way to that of <cmath>.
template <typename T, typename = std::enable_if_t<std::is_same_v<T, float>>> T sqrt(T value)
{
    return __builtin_sqrtf(value);
}

enum KernelMetaType : uint8_t {
    KERNEL_TYPE_AIV_ONLY,
    KERNEL_TYPE_AIC_ONLY,
    KERNEL_TYPE_MIX_AIV_1_0,
    KERNEL_TYPE_MIX_AIC_1_0,
    KERNEL_TYPE_MIX_AIC_1_1,
    KERNEL_TYPE_MIX_AIC_1_2,
    KERNEL_TYPE_AICORE,
    KERNEL_TYPE_VECTORCORE,
    KERNEL_TYPE_MIX_AICORE,
    KERNEL_TYPE_MIX_VECTOR_CORE,
};
// The preprocessor pass keeps these two, for the build to read.
#ifndef ASCENDC_TPL_PRE
#define KERNEL_TASK_TYPE_DEFAULT(type) static_assert((type) != KERNEL_TYPE_AIC_ONLY, "cube cores are not simulated")
#define KERNEL_TASK_TYPE(key, type) KERNEL_TASK_TYPE_DEFAULT(type)
#endif

#ifndef TILING_KEY_VAR
#define TILING_KEY_VAR (::opgen_sim::tilingKey)
#endif
#define TILING_KEY_IS(key) (TILING_KEY_VAR == (key))

#define REGISTER_TILING_DEFAULT(Struct) using OpgenDefaultTiling [[maybe_unused]] = Struct
#define OPGEN_DEFAULT_TILING OpgenDefaultTiling
#define REGISTER_TILING_FOR_TILINGKEY(condition, Struct) static_assert(sizeof(Struct) > 0)
#define REGISTER_NONE_TILING static_assert(true)
#define GET_TILING_DATA_WITH_STRUCT(Struct, name, tiling) \
    Struct name;                                          \
    ::opgen_sim::LoadTiling((tiling), &name, sizeof(name))
#define GET_TILING_DATA(name, tiling) GET_TILING_DATA_WITH_STRUCT(OPGEN_DEFAULT_TILING, name, tiling)
#define GET_TILING_DATA_MEMBER(Struct, member, name, tiling) \
    decltype(Struct::member) name;                           \
    ::opgen_sim::LoadTiling((tiling) + offsetof(Struct, member), &name, sizeof(name))
#define GET_TILING_DATA_PTR_WITH_STRUCT(Struct, name, tiling) \
    GET_TILING_DATA_WITH_STRUCT(Struct, name##Copy, tiling);  \
    Struct* name = &name##Copy
#define __tiling_data_ptr__

namespace AscendC {

constexpr int32_t AIC = 1;
constexpr int32_t AIV = 2;
constexpr int32_t g_coreType = AIV;

constexpr int32_t DEFAULT_BLK_NUM = 8;
constexpr int32_t DEFAULT_BLK_STRIDE = 1;
constexpr uint8_t DEFAULT_REPEAT_STRIDE = 8;
constexpr uint8_t HALF_DEFAULT_REPEAT_STRIDE = 4;
constexpr uint8_t ONE_FOURTH_DEFAULT_REPEAT_STRIDE = 2;
constexpr int32_t DEFAULT_BLOCK_SIZE = 256;
constexpr int32_t DEFAULT_C0_SIZE = 32;
constexpr int32_t MAX_REPEAT_TIMES = 255;
constexpr int32_t ONE_BYTE_BIT_SIZE = 8;
constexpr uint16_t ONE_BLK_SIZE = 32;
constexpr uint16_t TWO_BLK_SIZE = 64;
constexpr uint16_t ONE_BLK_HALF_NUM = 16;
constexpr uint16_t ONE_BLK_FLOAT_NUM = 8;
constexpr int32_t BLOCK_CUBE = 16;
constexpr uint32_t BRCB_BROADCAST_NUMBER = 8;
constexpr uint8_t DEFAULT_DATA_COPY_NBURST = 1;
constexpr uint8_t DEFAULT_DATA_COPY_STRIDE = 0;
constexpr int32_t ONE_REPEAT_BYTE_SIZE = 256;
constexpr uint8_t B16_BYTE_SIZE = 2;
constexpr uint8_t B32_BYTE_SIZE = 4;
constexpr uint8_t B16_DATA_NUM_PER_BLOCK = 16;
constexpr uint8_t B32_DATA_NUM_PER_BLOCK = 8;
constexpr int32_t B16_DATA_NUM_PER_REPEAT = 128;
constexpr int32_t B32_DATA_NUM_PER_REPEAT = 64;
constexpr uint64_t FULL_MASK = ~0ULL;
constexpr uint64_t MASK_PLACEHOLDER = 0;
constexpr uint64_t MASK_PLACEHOLDER_LIST[2] = {0, 0};
constexpr uint32_t F32_INF = 0x7F800000;
constexpr uint32_t F32_NEG_INF = 0xFF800000;
constexpr uint32_t F32_NAN = 0x7FC00000;
constexpr uint32_t TMP_UB_SIZE = 8 * 1024;
constexpr int32_t TOTAL_VEC_LOCAL_SIZE = (__NPU_ARCH__ == 2201 ? 184 : 248) * 1024;
constexpr uint32_t TOTAL_UB_SIZE = (__NPU_ARCH__ == 2201 ? 192 : 248) * 1024;
#if __NPU_ARCH__ == 3510
constexpr uint32_t VECTOR_REG_WIDTH = 256;
constexpr uint32_t ONE_BLOCK_SIZE = 32;
#endif

namespace Std {
using std::bool_constant, std::false_type, std::integral_constant, std::true_type;
using std::conditional, std::conditional_t, std::enable_if, std::enable_if_t;
using std::get, std::make_tuple, std::tie, std::tuple, std::tuple_element, std::tuple_size, std::tuple_size_v;
using std::index_sequence, std::make_index_sequence;
using std::is_base_of, std::is_base_of_v, std::is_convertible, std::is_convertible_v;
using std::is_const, std::is_const_v, std::is_pointer, std::is_pointer_v, std::is_void, std::is_void_v;
using std::is_integral, std::is_integral_v, std::is_same, std::is_same_v;
using std::remove_const, std::remove_const_t, std::remove_cv, std::remove_cv_t;
using std::remove_pointer, std::remove_pointer_t, std::remove_reference, std::remove_reference_t;

template <typename T>
inline constexpr bool is_floating_point_v = opgen_sim::IsFloat(opgen_sim::TYPE_OF<remove_cv_t<T>>);
template <typename T> struct is_floating_point : bool_constant<is_floating_point_v<T>> {};
template <typename T, typename... Others> inline constexpr bool is_one_of_v = (is_same_v<T, Others> || ...);

template <typename T, typename U> constexpr T min(const T a, const U b)
{
    static_assert(is_same_v<T, U>, "Std::min takes two values of one type");
    return a < b ? a : b;
}
template <typename T, typename U> constexpr T max(const T a, const U b)
{
    static_assert(is_same_v<T, U>, "Std::max takes two values of one type");
    return a > b ? a : b;
}
} // namespace Std

template <typename T, typename U> struct IsSameType : std::is_same<T, U> {};
template <bool condition, typename T, typename U> struct Conditional : std::conditional<condition, T, U> {};
template <typename T> using PrimT = T;
template <typename T, typename... Others> constexpr bool SupportType() { return Std::is_one_of_v<T, Others...>; }

} // namespace AscendC

using AscendC::g_coreType;
