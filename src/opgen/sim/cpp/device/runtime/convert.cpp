// Conversions between dtypes, in every rounding mode.
#include <math.h>

#include <algorithm>

#include "numbers.h"

namespace opgen_sim::rt {

using AscendC::RoundMode;

template <typename From, typename To> static void CastEach(size_t count, const void* src, void* dst)
{
    for (size_t i = 0; i < count; ++i) {
        From value;
        memcpy(&value, static_cast<const uint8_t*>(src) + i * sizeof(From), sizeof(From));
        const To result = static_cast<To>(value);
        memcpy(static_cast<uint8_t*>(dst) + i * sizeof(To), &result, sizeof(To));
    }
}

void WidenFloats(Type type, size_t count, const void* src, float* dst)
{
    switch (type) {
        case Type::F16: return CastEach<half, float>(count, src, dst);
        case Type::BF16: return CastEach<bfloat16_t, float>(count, src, dst);
        default: memcpy(dst, src, count * sizeof(float));
    }
}

void NarrowFloats(Type type, size_t count, const float* src, void* dst)
{
    switch (type) {
        case Type::F16: return CastEach<float, half>(count, src, dst);
        case Type::BF16: return CastEach<float, bfloat16_t>(count, src, dst);
        default: memcpy(dst, src, count * sizeof(float));
    }
}

void WidenIntegers(Type type, size_t count, const void* src, int64_t* dst)
{
    switch (type) {
        case Type::I8: return CastEach<int8_t, int64_t>(count, src, dst);
        case Type::BOOL:
        case Type::U8: return CastEach<uint8_t, int64_t>(count, src, dst);
        case Type::I16: return CastEach<int16_t, int64_t>(count, src, dst);
        case Type::U16: return CastEach<uint16_t, int64_t>(count, src, dst);
        case Type::I32: return CastEach<int32_t, int64_t>(count, src, dst);
        case Type::U32: return CastEach<uint32_t, int64_t>(count, src, dst);
        default: memcpy(dst, src, count * sizeof(int64_t));
    }
}

void WrapIntegers(Type type, size_t count, const int64_t* src, void* dst)
{
    switch (SizeOf(type)) {
        case 1: return CastEach<int64_t, uint8_t>(count, src, dst);
        case 2: return CastEach<int64_t, uint16_t>(count, src, dst);
        case 4: return CastEach<int64_t, uint32_t>(count, src, dst);
        default: memcpy(dst, src, count * sizeof(int64_t));
    }
}

namespace {

// Holds every value of every dtype exactly, on x86-64 and on AArch64.
using Exact = long double;

Exact LoadExact(Type type, const void* src)
{
    if (type == Type::F64) {
        return *static_cast<const double*>(src);
    }
    if (IsFloat8(type)) {
        return (type == Type::E4M3 ? WidenE4m3 : WidenE5m2)(*static_cast<const uint8_t*>(src));
    }
    if (IsFloat(type)) {
        float value;
        WidenFloats(type, 1, src, &value);
        return value;
    }
    int64_t value;
    WidenIntegers(type, 1, src, &value);
    return type == Type::U64 ? Exact(uint64_t(value)) : Exact(value);
}

bool RoundsToNearestEven(RoundMode mode)
{
    return mode == RoundMode::CAST_NONE || mode == RoundMode::CAST_RINT || mode == RoundMode::UNKNOWN;
}

double RoundToIntegral(double value, RoundMode mode)
{
    switch (mode) {
        case RoundMode::CAST_FLOOR: return floor(value);
        case RoundMode::CAST_CEIL: return ceil(value);
        case RoundMode::CAST_ROUND: return round(value);
        case RoundMode::CAST_TRUNC: return trunc(value);
        default: return rint(value);
    }
}

// Rounds to nearest, then steps to the neighbour on the other side of `value` if the mode asks for that one.
template <typename Float, typename Bits> void StoreRounded(Exact value, RoundMode mode, void* dst)
{
    const auto magnitudeOf = [](Bits bits) { return fabsl(static_cast<Exact>(__builtin_bit_cast(Float, bits))); };
    Bits bits = __builtin_bit_cast(Bits, static_cast<Float>(value));
    if (!RoundsToNearestEven(mode) && value == value && magnitudeOf(bits) != fabsl(value)) {
        const Bits inward = bits - (magnitudeOf(bits) > fabsl(value));
        const Bits outward = inward + 1;
        const bool isTie = fabsl(value) - magnitudeOf(inward) == magnitudeOf(outward) - fabsl(value);
        switch (mode) {
            case RoundMode::CAST_FLOOR: bits = value < 0 ? outward : inward; break;
            case RoundMode::CAST_CEIL: bits = value > 0 ? outward : inward; break;
            case RoundMode::CAST_TRUNC: bits = inward; break;
            case RoundMode::CAST_ODD: bits = inward | 1; break;
            default: bits = isTie ? outward : bits;
        }
    }
    memcpy(dst, &bits, sizeof(bits));
}

// Saturation keeps a NaN only if CTRL bit 50 is set.
uint8_t Float8Bits(Type type, double value, bool saturate)
{
    if (saturate) {
        const double largest = type == Type::E4M3 ? WidenE4m3(0x7E) : WidenE5m2(0x7B);
        value = value == value ? std::clamp(value, -largest, largest) : (CoreRegisters().control >> 50 & 1) != 0 ? value : 0;
    }
    return NarrowByte(value, type == Type::E4M3 ? 3 : 2);
}

void StoreFloat(Type type, Exact value, RoundMode mode, bool saturate, void* dst)
{
    if (IsFloat8(type)) {
        *static_cast<uint8_t*>(dst) = Float8Bits(type, static_cast<double>(value), saturate);
        return;
    }
    if (saturate && SizeOf(type) == 2) {
        const Exact largest = type == Type::F16 ? WidenHalf(0x7BFF) : WidenBfloat16(0x7F7F);
        value = value == value ? std::clamp(value, -largest, largest) : 0;
    }
    switch (type) {
        case Type::F16: return StoreRounded<half, uint16_t>(value, mode, dst);
        case Type::BF16: return StoreRounded<bfloat16_t, uint16_t>(value, mode, dst);
        case Type::F32: return StoreRounded<float, uint32_t>(value, mode, dst);
        default: return StoreRounded<double, uint64_t>(value, mode, dst);
    }
}

void StoreSaturated(Type type, Exact value, void* dst)
{
    const uint64_t highest = UINT64_MAX >> (64 - 8 * SizeOf(type) + !IsUnsigned(type));
    value = value == value ? std::clamp(value, IsUnsigned(type) ? Exact(0) : -Exact(highest) - 1, Exact(highest)) : 0;
    const int64_t bits = value < 0 ? int64_t(value) : int64_t(uint64_t(value));
    WrapIntegers(type, 1, &bits, dst);
}

void ConvertPiece(Type to, Type from, RoundMode mode, bool saturate, size_t count, uint8_t* dst, const uint8_t* src)
{
    constexpr TypeSet narrowFloats = TYPES<half, bfloat16_t, float>;
    if (to != from && Contains(narrowFloats, to) && Contains(narrowFloats, from) &&
        (to == Type::F32 || (RoundsToNearestEven(mode) && !saturate))) {
        float values[PIECE];
        WidenFloats(from, count, src, values);
        return NarrowFloats(to, count, values, dst);
    }
    if (!IsFloat(to) && !IsFloat(from) && !saturate) {
        int64_t values[PIECE];
        WidenIntegers(from, count, src, values);
        return WrapIntegers(to, count, values, dst);
    }
    for (size_t i = 0; i < count; ++i) {
        Exact value = LoadExact(from, src + i * SizeOf(from));
        if (IsFloat(from) && (to == from || !IsFloat(to))) {
            value = RoundToIntegral(value, mode);
            value = value == 0 && Arch() == 2201 ? 0 : value; // that chip drops the sign of a zero
        }
        IsFloat(to) ? StoreFloat(to, value, mode, saturate, dst + i * SizeOf(to)) : StoreSaturated(to, value, dst + i * SizeOf(to));
    }
}

} // namespace
} // namespace opgen_sim::rt

namespace opgen_sim {

void Convert(Type to, Type from, AscendC::RoundMode mode, bool saturate, size_t count, Lanes dst, Source src)
{
    for (size_t done = 0; done < count; done += rt::PIECE) {
        const size_t lanes = std::min(rt::PIECE, count - done);
        const Lanes out = rt::Skip(dst, done * SizeOf(to));
        const Source in = rt::Skip(src, done * SizeOf(from));
        // Through a copy, since the memory API may cast in place.
        alignas(8) uint8_t data[rt::PIECE * 8];
        uint8_t shadow[rt::PIECE * 8];
        rt::SpreadUndefined(lanes, SizeOf(to), shadow, SizeOf(from), in);
        rt::ConvertPiece(to, from, mode, saturate, lanes, data, static_cast<const uint8_t*>(in.data));
        memcpy(out.data, data, lanes * SizeOf(to));
        memcpy(out.shadow, shadow, lanes * SizeOf(to));
    }
}

} // namespace opgen_sim
