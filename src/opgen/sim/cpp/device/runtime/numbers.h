// Moves lanes of any dtype to and from the few wide types that the arithmetic is written for.
#pragma once

#include <string.h>

#include "../core/lanes.h"
#include "machine.h"

namespace opgen_sim::rt {

// Lanes are worked on in pieces of this many, which fit on the stack and in the cache.
constexpr size_t PIECE = 256;

void WidenFloats(Type type, size_t count, const void* src, float* dst);
void NarrowFloats(Type type, size_t count, const float* src, void* dst);
// An unsigned 64-bit value keeps its bits.
void WidenIntegers(Type type, size_t count, const void* src, int64_t* dst);
void WrapIntegers(Type type, size_t count, const int64_t* src, void* dst);

inline bool IsUnsigned(Type type) { return Contains(TYPES<bool, uint8_t, uint16_t, uint32_t, uint64_t>, type); }

inline Source Skip(Source source, size_t bytes)
{
    const auto skip = [&](const void* at) { return at != nullptr ? static_cast<const uint8_t*>(at) + bytes : nullptr; };
    return {skip(source.data), skip(source.shadow)};
}
inline Lanes Skip(Lanes lanes, size_t bytes)
{
    return {static_cast<uint8_t*>(lanes.data) + bytes, static_cast<uint8_t*>(lanes.shadow) + bytes};
}
inline bool IsDefined(Source source, size_t first, size_t bytes)
{
    return source.shadow == nullptr || AllDefined(static_cast<const uint8_t*>(source.shadow) + first, bytes);
}

// Makes each lane of `shadow` undefined where that lane of any source is.
void SpreadUndefined(size_t count, uint32_t dstSize, void* shadow, uint32_t srcSize, Source a, Source b = {}, Source c = {});

} // namespace opgen_sim::rt
