// The state of the simulated device, shared by the runtime's source files.
#pragma once

#include <stdint.h>
#include <stdlib.h>

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "../core/control.h"
#include "../core/launch.h"
#include "../core/prices.h"

namespace opgen_sim::rt {

constexpr int PIPE_COUNT = 4;
constexpr int EVENT_IDS = 8;
constexpr int MUTEX_IDS = 28;
constexpr int MAX_BUFFERS = 64;
constexpr uint32_t UB_CAPACITY = 256 * 1024;
constexpr uint32_t UB_BLOCKS = UB_CAPACITY / BLOCK_BYTES;
constexpr uint8_t UNDEFINED = 0xFF;

// Names an instruction of one core: its serial number times four, plus its pipe. 0 is none.
using Stamp = uint32_t;
inline int PipeOf(Stamp stamp) { return stamp % PIPE_COUNT; }

// A vector clock: the latest instruction of each pipe that is known to have finished.
struct Clock {
    Stamp done[PIPE_COUNT] = {};
    uint32_t steps[PIPE_COUNT] = {}; // the same in the trace: 1 + an index into Counters::steps
};

struct Instruction {
    Stamp stamp = 0;
    const char* api = "";
    Site site{"", 0};
};

// The latest accesses to some bytes of UB. Scalar reads finish at once, and MTE2 never reads UB.
struct History {
    Stamp write = 0;
    Stamp vectorRead = 0;
    Stamp vectorReadBefore = 0; // an instruction that works in place is itself the latest reader
    Stamp copyRead = 0;
    uint32_t perByte = 0; // for a block whose bytes differ: 1 + the index of their histories in Core::splitBlocks
};

struct Buffer {
    enum State : uint8_t { PLAIN, FREE, HELD, QUEUED, RELEASED };
    uint32_t begin;
    uint32_t end;
    State state;
    Handle pool;
    std::string name;
    Site changed;       // where it entered its state
    Event event = {};   // of the last EnQue or FreeTensor
    int eventId = -1;   // on 2201, while that event is pending
    Clock handedOver = {}; // on 3510, where a buffer has a mutex of its own instead
};

struct Queue {
    QueueKind kind;
    Handle pool;
    uint32_t firstBuffer;
    uint32_t slots;
    uint32_t cursor = 0;
    std::vector<uint32_t> waiting = {};
};

struct Pool {
    uint32_t begin;
    uint32_t next;
    uint64_t end;
    int mostBuffers = MAX_BUFFERS;
    bool isLive = true; // until its TPipe is reset
};

// The top of UB on 2201, which some library calls overwrite.
struct LibraryScratch {
    const char* user = nullptr;
    uint32_t end = 0;
    uint32_t firstAccessed = UINT32_MAX; // by the kernel itself
};

struct Flag {
    bool reserved = false;
    bool set = false;
    Clock clock;
    Instruction setBy;
};

// A CrossCoreSetFlag that the core has not waited for yet.
struct Arrival {
    int id;
    uint32_t epoch;
    Clock stores;
};

struct MutexState {
    bool reserved = false;
    bool locked[PIPE_COUNT] = {}; // a pipe may ask for it before the one ahead has unlocked it
    Clock clock;
};

// A recent copy to or from a GM tensor that can be written.
struct GlobalAccess {
    const uint8_t* begin;
    uint64_t length;
    uint64_t rows;
    int64_t pitch;
    Access access;
    Stamp stamp;
    bool atomic;
};

struct CopyCounters {
    uint64_t bytes = 0;
    uint64_t copies = 0;
    uint64_t bursts = 0;
    uint64_t smallCopies = 0;
    uint64_t unalignedBursts = 0;
    uint64_t unalignedBytes = 0;
    uint64_t bypassBytes = 0;
};

// One copy, or all the vector work between two events.
struct Step {
    Pipe pipe;
    uint32_t after[PIPE_COUNT];
    CopyCounters copy = {};
    double memoryCycles = 0;
    double registerCycles = 0;
};

struct Totals {
    int core = 0;
    CopyCounters read;
    CopyCounters written;
    Cost cost = {};
    uint64_t ubBytes = 0;
    uint64_t workspaceBytes = 0;
    uint64_t vectorCalls = 0;
    uint64_t scalarAccesses = 0;
    uint64_t barriers = 0;
    uint64_t coreSyncs = 0;
    uint64_t queueDepth = 0;
    double registerCycles = 0;
    uint64_t stepCount = 0;
};

struct Counters : Totals {
    std::vector<Step> steps;        // only in a traced launch
    std::vector<Totals> atBarriers; // as they stood at each SyncAll
};

struct Core {
    Core();

    alignas(512) uint8_t ub[UB_CAPACITY];
    uint8_t shadow[UB_CAPACITY];
    History histories[UB_BLOCKS];
    std::vector<std::array<History, BLOCK_BYTES>> splitBlocks;
    std::vector<uint32_t> spareSplits;

    uint32_t bufferOfBlock[UB_BLOCKS] = {}; // 1 + an index into `buffers`
    std::vector<Buffer> buffers;
    std::vector<Queue> queues;
    std::vector<Pool> pools;
    void* pipe = nullptr;
    LibraryScratch scratch;

    Stamp serial = 0;
    Instruction current;
    Instruction recent[1024]; // by serial number, to name the other side of a conflict
    Clock clocks[PIPE_COUNT]; // what each pipe's next instruction comes after
    Flag flags[PIPE_COUNT][PIPE_COUNT][EVENT_IDS];
    MutexState mutexes[MUTEX_IDS];
    std::vector<Arrival> arrivals;
    uint32_t awaitedEpoch = 0; // the other cores' accesses of earlier epochs have finished
    GlobalAccess globalAccesses[64] = {}; // the latest; a race with an older one goes unseen
    uint64_t globalAccessCount = 0;
    std::unique_ptr<uint8_t, void (*)(void*)> visits{nullptr, free}; // to global memory, by a hash of the address

    Registers registers;
    Counters counters;
    bool inRegisters = false; // of the current instruction
    bool vectorStepIsOpen = false;
    size_t tracedPhases = 0; // those whose trace is full, and those before them
};

struct Machine {
    Launch launch;
    Core* core = nullptr;
    uint32_t epoch = 0; // how many times the cores have met in SyncAll or CrossCoreSetFlag
    volatile uint64_t progress = 0;
    uint64_t idleWork = 0;
    std::vector<Counters> counters;
};
extern Machine machine;

inline Core& ThisCore() { return *machine.core; }
inline uint64_t RoundUp(uint64_t value, uint64_t unit) { return (value + unit - 1) / unit * unit; }
inline uint64_t Scramble(uint64_t value)
{
    for (int round = 0; round < 2; ++round) {
        value *= 0x9E3779B97F4A7C15; // 2^64 over the golden ratio
        value ^= value >> 32;
    }
    return value;
}
inline uint64_t OffsetInUb(const void* address)
{
    return reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(ThisCore().ub);
}

// fault.cpp
std::string Format(const char* format, ...) __attribute__((format(printf, 1, 2)));
std::string Place(Site site);
[[noreturn]] void FailOn(const char* kind, const std::string& buffer, const std::string& message);
void RequireRange(const char* field, int64_t value, int64_t lowest, int64_t highest);
const char* ChipName();
const Fault* RecordFault(const char* kind, const std::string& buffer, const std::string& message);

// launch.cpp
[[noreturn]] void StopRun(const Fault* fault);

// progress.cpp
void NoteWork(uint64_t work);
// An access to global memory that starts at `address`.
void NoteVisit(const void* address, uint64_t work);

// ordering.cpp
const char* PipeName(int pipe);
// What is known once everything given to `pipe` so far has finished.
Clock Drained(int pipe);
void Await(int pipe, const Clock& clock);
void ReleaseEveryId();
// Whether the current instruction comes after `earlier`, counting what auto-sync would put between them.
bool IsOrderedAfter(Stamp earlier);
[[noreturn]] void FailUnordered(Stamp earlier, Access earlierAccess, Access access, const std::string& buffer);
void RecordAccess(Access access, uint32_t offset, uint32_t bytes);
void CheckFlagsAtExit();

// counters.cpp
void CountCopy(Access access, const CopyCounters& copy);

// buffers.cpp
Buffer* FindBuffer(const void* ub);
// `Touch` without the ordering.
void CheckBounds(Access access, const void* ub, uint64_t bytes, const void* owner);
void CheckLeaks(Handle pool, bool everyPool);

// lanes.cpp
bool AllDefined(const void* shadow, size_t bytes);

} // namespace opgen_sim::rt
