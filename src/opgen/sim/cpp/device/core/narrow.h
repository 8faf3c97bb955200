// Conversions to and from the 16-bit and 8-bit floats.
#pragma once
#include <stdint.h>

namespace opgen_sim {

// Rounds to the nearest value, ties to even, of a 16-bit format with this many fraction bits (half 10, bfloat16 7).
constexpr uint16_t NarrowBits(double value, int fractionBits)
{
    const int bias = (1 << (14 - fractionBits)) - 1;
    const uint64_t infinity = uint64_t(2 * bias + 1) << fractionBits;
    if (value != value) {
        return 0x7FFF;
    }
    const uint64_t bits = __builtin_bit_cast(uint64_t, value);
    const uint64_t sign = bits >> 63 << 15;
    const int exponent = int(bits >> 52 & 0x7FF) - 1023 + bias;
    const int dropped = 52 - fractionBits + (exponent < 1 ? 1 - exponent : 0);
    if (dropped > 54) {
        return uint16_t(sign);
    }
    const uint64_t significand = (bits & ((1ULL << 52) - 1)) | 1ULL << 52;
    const uint64_t kept = (significand + (1ULL << (dropped - 1)) - 1 + (significand >> dropped & 1)) >> dropped;
    const uint64_t magnitude = kept + (exponent < 1 ? 0 : uint64_t(exponent - 1) << fractionBits);
    return uint16_t(sign | (magnitude < infinity ? magnitude : infinity));
}

constexpr float WidenHalf(uint16_t bits)
{
    const uint32_t sign = uint32_t(bits & 0x8000) << 16;
    const uint32_t magnitude = uint32_t(bits & 0x7FFF) << 13;
    const uint32_t scaled = __builtin_bit_cast(uint32_t, __builtin_bit_cast(float, magnitude) * 0x1p112f);
    return __builtin_bit_cast(float, sign | (magnitude >= 0x0F800000 ? magnitude | 0x7F800000 : scaled));
}

// Rounds as NarrowBits does, to fp8_e5m2_t (2 fraction bits) or fp8_e4m3fn_t (3), which overflows to NaN.
constexpr uint8_t NarrowByte(double value, int fractionBits)
{
    const int bias = (1 << (6 - fractionBits)) - 1;
    const uint32_t sign = uint32_t(__builtin_bit_cast(uint64_t, value) >> 63 << 7);
    const double size = sign != 0 ? -value : value;
    const double steps = size * double(1 << (bias - 1 + fractionBits));
    const uint32_t beyond = fractionBits == 2 ? 0x7C : 0x7F;
    if (value != value) {
        return 0x7F;
    }
    if (steps < double(1 << fractionBits)) {
        return uint8_t(sign | uint32_t(steps + 0x1p52 - 0x1p52));
    }
    const int dropped = 52 - fractionBits;
    const uint64_t bits = __builtin_bit_cast(uint64_t, size);
    const uint64_t kept = (bits + (1ULL << (dropped - 1)) - 1 + (bits >> dropped & 1)) >> dropped;
    const uint64_t magnitude = kept - (uint64_t(1023 - bias) << fractionBits);
    return uint8_t(sign | (magnitude < beyond ? magnitude : beyond));
}

constexpr float WidenE5m2(uint8_t bits) { return WidenHalf(uint16_t(bits << 8)); }

constexpr float WidenE4m3(uint8_t bits)
{
    return (bits & 0x7F) == 0x7F ? WidenHalf(0x7FFF) : WidenHalf(uint16_t((bits & 0x80) << 8 | (bits & 0x7F) << 7)) * 256;
}

constexpr float WidenBfloat16(uint16_t bits) { return __builtin_bit_cast(float, uint32_t(bits) << 16); }

} // namespace opgen_sim
