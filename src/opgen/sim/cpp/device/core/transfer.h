// The runtime's side of copies and of scalar access to memory.
#pragma once

#include "core.h"

namespace opgen_sim {

// `owner` is where the tensor began before it was indexed: it decides which buffer or GM tensor bounds the access.
struct UbPointer {
    uint8_t* address;
    const uint8_t* owner;
    Type type;
};
struct GmPointer {
    uint8_t* address;
    const uint8_t* owner;
    bool bypassL2;
};

// A gap runs from the end of one row to the start of the next.
struct Rows {
    int64_t count;
    int64_t length;
    int64_t srcGap;
    int64_t dstGap;
};

struct Padding {
    bool useValue;
    uint32_t left; // elements
    uint32_t right;
    uint64_t value;
};

// DataCopy: lengths and gaps are in blocks.
void CopyBlocksIn(UbPointer dst, GmPointer src, Rows rows, Site site);
void CopyBlocksOut(GmPointer dst, UbPointer src, Rows rows, Site site);
void CopyBlocksWithin(UbPointer dst, UbPointer src, Rows rows, Site site);

// DataCopyPad: lengths and GM gaps are in bytes, UB gaps in blocks.
void CopyBytesIn(UbPointer dst, GmPointer src, Rows rows, Padding padding, bool compact, Site site);
void CopyBytesOut(GmPointer dst, UbPointer src, Rows rows, bool compact, Site site);

// NDDMA: pitches in elements, innermost loop first.
constexpr int MAX_DMA_LOOPS = 5;
struct DmaLoop {
    uint64_t srcStride = 0;
    uint32_t dstStride = 0;
    uint32_t size = 1;
    uint32_t left = 0;
    uint32_t right = 0;
};
void CopyLoopsIn(UbPointer dst, GmPointer src, const DmaLoop (&loops)[MAX_DMA_LOOPS], bool padWithNearest,
                 uint64_t padValue, Site site);

void FillGlobal(GmPointer dst, uint64_t count, uint32_t size, uint64_t value, Site site);

void LoadScalar(UbPointer src, void* value, uint32_t size, Site site);
void StoreScalar(UbPointer dst, const void* value, uint32_t size, Site site);
void LoadScalar(GmPointer src, void* value, uint32_t size, Site site);
void StoreScalar(GmPointer dst, const void* value, uint32_t size, Site site);
void LoadTiling(const void* src, void* value, uint64_t size, OPGEN_SITE);

template <typename T> uint64_t BitsOf(const T& value)
{
    static_assert(sizeof(T) <= sizeof(uint64_t), "a scalar operand has at most 64 bits");
    uint64_t bits = 0;
    __builtin_memcpy(&bits, &value, sizeof(T));
    return bits;
}

} // namespace opgen_sim
