// Tells an endless loop from a long one by counting, so that the verdict is the same on every machine.
// A kernel makes progress while it reaches places in global memory that it has not been to many times already.
#include <stdlib.h>

#include "machine.h"

namespace opgen_sim::rt {

void NoteWork(uint64_t work)
{
    machine.progress = machine.progress + 1;
    machine.idleWork += work;
    if (machine.idleWork > machine.launch.idleWorkLimit) {
        Fail("hang", nullptr, "after %lu more calls and vectors the kernel has reached nothing new in global memory, so "
             "this is probably an endless loop", machine.launch.idleWorkLimit);
    }
}

void NoteVisit(const void* address, uint64_t work)
{
    // A kernel may pass over a row once for each reduction in its formula.
    constexpr uint8_t MOST_PASSES = 64;
    constexpr uint64_t SLOTS = 1 << 20;
    auto& visits = ThisCore().visits;
    if (visits == nullptr) {
        visits.reset(static_cast<uint8_t*>(calloc(SLOTS, 1)));
    }
    uint8_t& count = visits.get()[Scramble(reinterpret_cast<uintptr_t>(address)) % SLOTS];
    if (count < MOST_PASSES) {
        ++count;
        machine.idleWork = 0;
    } else {
        NoteWork(work);
    }
}

} // namespace opgen_sim::rt
