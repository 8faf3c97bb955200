// Checked access to global memory. What has been written is kept as intervals, so its cost does not grow with a tensor.
#pragma once

#include <map>

#include "../core/transfer.h"
#include "machine.h"

namespace opgen_sim::rt {

// Who last wrote some bytes, and what became of them.
struct Written {
    uint64_t end;
    int core;
    uint32_t epoch;
    bool defined;
    bool atomic;
    bool readBack; // an output that is read again serves as scratch, and may be written again
};

struct GlobalTensorState {
    GlobalRange range;
    std::map<uint64_t, Written> written; // by first byte; disjoint
    std::map<uint64_t, Written> scalarLines = {}; // the cache lines that scalar stores write back
    std::map<int, std::map<uint64_t, Written>> readBy = {}; // by core
};

void MapGlobalMemory(const Launch& launch);
const Fault* FindUnwrittenOutput();

// Checks the bounds and the ordering of `rows` rows of `length` bytes, `pitch` apart, and returns their tensor.
GlobalTensorState& OpenGlobal(Access access, GmPointer at, uint64_t length, uint64_t rows = 1, int64_t pitch = 0);
void ReadGlobal(GlobalTensorState& tensor, const uint8_t* src, uint64_t bytes, uint8_t* data, uint8_t* shadow);
// `shadow` may be null. On pipe MTE3 this obeys the atomic mode.
void WriteGlobal(GlobalTensorState& tensor, uint8_t* dst, uint64_t bytes, const uint8_t* data, const uint8_t* shadow);
void CheckCacheLine(GlobalTensorState& tensor, const uint8_t* dst);

} // namespace opgen_sim::rt
