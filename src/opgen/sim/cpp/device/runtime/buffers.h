// What allocation and the queues need of each other.
#pragma once

#include "machine.h"

namespace opgen_sim::rt {

// Returns its index in Core::buffers.
uint32_t AddBuffer(Handle pool, int64_t bytes, Buffer::State state, const std::string& name);
// Pools may share memory, and a pool's buffers outlast its Reset, so one takes its bytes back when it is next used.
void Reclaim(Buffer& buffer, Buffer::State state);
// Waits for the event that EnQue or FreeTensor left on the buffer, if there is one.
void AwaitBufferEvent(Buffer& buffer);

inline Extent ExtentOf(const Buffer& buffer) { return {ThisCore().ub + buffer.begin, ThisCore().ub + buffer.end}; }

} // namespace opgen_sim::rt
