// Element types of the device, and the tags by which the runtime knows them.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "narrow.h"

// A struct of options as a template argument. GCC 12 crashes on a reference to one that is local to a template; the
// build then tries again as C++20, where it can be a value.
#if __cplusplus >= 202002L
#define OPGEN_OPTIONS(Struct) Struct
#else
#define OPGEN_OPTIONS(Struct) const Struct&
#endif

namespace opgen_sim {

// Where the kernel made a call. Every API function ends with the parameter `OPGEN_SITE`.
struct Site {
    const char* file;
    int line;
    constexpr explicit Site(const char* callerFile = __builtin_FILE(), int callerLine = __builtin_LINE())
        : file(callerFile), line(callerLine)
    {}
};
#define OPGEN_SITE ::opgen_sim::Site site = ::opgen_sim::Site(__builtin_FILE(), __builtin_LINE())

} // namespace opgen_sim

struct half {
    uint16_t bits;
    half() = default;
    template <typename T, typename = decltype(static_cast<double>(T()))>
    constexpr half(T value) : bits(opgen_sim::NarrowBits(static_cast<double>(value), 10))
    {}
    constexpr operator float() const { return opgen_sim::WidenHalf(bits); }
};

struct bfloat16_t {
    uint16_t bits;
    bfloat16_t() = default;
    template <typename T, typename = decltype(static_cast<double>(T()))>
    constexpr bfloat16_t(T value) : bits(opgen_sim::NarrowBits(static_cast<double>(value), 7))
    {}
    constexpr operator float() const { return opgen_sim::WidenBfloat16(bits); }
};

// Only a register Cast reads and makes these.
namespace opgen_sim {
struct E4m3 {
    uint8_t bits;
};

struct E5m2 {
    uint8_t bits;
};
} // namespace opgen_sim

namespace AscendC {
enum class RoundMode : uint8_t {
    CAST_NONE = 0, CAST_RINT, CAST_FLOOR, CAST_CEIL, CAST_ROUND, CAST_TRUNC, CAST_ODD, CAST_HYBRID, UNKNOWN = 0xFF
};
enum class CMPMODE : uint8_t { LT = 0, GT, EQ, LE, GE, NE };
} // namespace AscendC

namespace opgen_sim {

enum class Type : uint8_t { BOOL, I8, E4M3, E5M2, U8, I16, U16, F16, BF16, I32, U32, F32, I64, U64, F64, OTHER };

template <typename T> inline constexpr Type TYPE_OF = Type::OTHER;
template <> inline constexpr Type TYPE_OF<bool> = Type::BOOL;
template <> inline constexpr Type TYPE_OF<int8_t> = Type::I8;
template <> inline constexpr Type TYPE_OF<E4m3> = Type::E4M3;
template <> inline constexpr Type TYPE_OF<E5m2> = Type::E5M2;
template <> inline constexpr Type TYPE_OF<uint8_t> = Type::U8;
template <> inline constexpr Type TYPE_OF<int16_t> = Type::I16;
template <> inline constexpr Type TYPE_OF<uint16_t> = Type::U16;
template <> inline constexpr Type TYPE_OF<half> = Type::F16;
template <> inline constexpr Type TYPE_OF<bfloat16_t> = Type::BF16;
template <> inline constexpr Type TYPE_OF<int32_t> = Type::I32;
template <> inline constexpr Type TYPE_OF<uint32_t> = Type::U32;
template <> inline constexpr Type TYPE_OF<float> = Type::F32;
template <> inline constexpr Type TYPE_OF<int64_t> = Type::I64;
template <> inline constexpr Type TYPE_OF<uint64_t> = Type::U64;
template <> inline constexpr Type TYPE_OF<double> = Type::F64;

constexpr uint32_t SizeOf(Type type) { return type <= Type::U8 ? 1 : type <= Type::BF16 ? 2 : type <= Type::F32 ? 4 : 8; }
constexpr bool IsFloat8(Type type) { return type == Type::E4M3 || type == Type::E5M2; }

constexpr bool IsFloat(Type type)
{
    return IsFloat8(type) || type == Type::F16 || type == Type::BF16 || type == Type::F32 || type == Type::F64;
}
const char* NameOf(Type type);

// A set of types, one bit each: `TYPES<half, float>`.
using TypeSet = uint32_t;
template <typename... T> inline constexpr TypeSet TYPES = (0U | ... | (1U << unsigned(TYPE_OF<T>)));
constexpr bool Contains(TypeSet set, Type type) { return (set >> unsigned(type) & 1) != 0; }

} // namespace opgen_sim
