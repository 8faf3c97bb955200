// Helpers that run on the scalar unit.
#pragma once

#include "../core/lanes.h"
#include "language.h"

namespace AscendC {

constexpr uint32_t DivCeil(uint32_t a, uint32_t b) { return (a + b - 1) / b; }
constexpr uint32_t ConstCeil(uint32_t a, uint32_t b) { return DivCeil(a, b); }
constexpr uint32_t Ceil(uint32_t a, uint32_t b) { return DivCeil(a, b); }
constexpr uint32_t AlignUp(uint32_t a, uint32_t b) { return DivCeil(a, b) * b; }
constexpr int32_t CeilDivision(int32_t a, int32_t b) { return b == 0 ? 0 : (a + b - 1) / b; }

template <typename T> constexpr float ToFloat(const T& value)
{
    static_assert(std::is_same_v<T, bfloat16_t>, "ToFloat takes a bfloat16_t; use static_cast for other types");
    return value;
}
inline bfloat16_t ToBfloat16(const float& value) { return value; }
inline float Cast(const bfloat16_t& value) { return value; }
inline bfloat16_t Cast(const float& value) { return value; }

template <typename From, typename To, RoundMode mode> To Cast(From value)
{
    To result;
    To shadow;
    opgen_sim::Convert(opgen_sim::TYPE_OF<To>, opgen_sim::TYPE_OF<From>, mode, false, 1, {&result, &shadow}, {&value});
    return result;
}
template <typename From, typename To, RoundMode mode> To ScalarCast(From value) { return Cast<From, To, mode>(value); }

template <int bit> int64_t GetBitCount(uint64_t value) { return __builtin_popcountll(bit != 0 ? value : ~value); }
template <int bit> int64_t GetSFFValue(uint64_t value) { return __builtin_ffsll(bit != 0 ? value : ~value) - 1; }
inline int64_t CountLeadingZero(uint64_t value) { return value == 0 ? 64 : __builtin_clzll(value); }
template <int bit> int64_t ScalarGetCountOfValue(uint64_t value) { return GetBitCount<bit>(value); }
template <int bit> int64_t ScalarGetSFFValue(uint64_t value) { return GetSFFValue<bit>(value); }
inline int64_t ScalarCountLeadingZero(uint64_t value) { return CountLeadingZero(value); }

template <typename T, typename Bits> T GetScalarBitcodeValue(Bits bits) { return __builtin_bit_cast(T, bits); }

} // namespace AscendC
