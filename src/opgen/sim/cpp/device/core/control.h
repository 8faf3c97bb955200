// The runtime's side of buffers, queues, events and the core's special registers.
#pragma once

#include "core.h"

namespace opgen_sim {

// An event makes pipe `to` wait for what pipe `from` has been given so far.
struct Event {
    Pipe from;
    Pipe to;
};

void SetEvent(Event event, int id, Site site);
void WaitEvent(Event event, int id, Site site);
int FreeEventId(Event event, bool reserve, Site site);
void ReleaseEventId(Event event, int id, Site site);
// An event that is set and waited for at once.
void Synchronise(Event event);
void BarrierAll();
// A pipe that locks a mutex comes after the pipe that last unlocked it.
void LockMutex(Pipe pipe, int id, Site site);
void UnlockMutex(Pipe pipe, int id, Site site);
int ReserveMutex(Site site);
void ReleaseMutex(int id, Site site);
// SyncAll by the chip's scheduler.
void SyncCoresInHardware(bool onlyVectorCores, Site site);
// `cores` is how many take part, or 0 for all.
void SyncCores(int cores, Site site);
void SetCoresFlag(int id, Site site);
void WaitCoresFlag(int id, Site site);
// Says which range is the workspace, where the runner could not know.
void UseAsWorkspace(const void* address);

enum class Position : uint8_t { VECIN, VECOUT, VECCALC };

// Handles count from 1, so that 0 is an object that InitBuffer has not seen. Pool 0 is the TPipe itself.
using Handle = uint32_t;

void OpenPipe(void* pipe, Site site);
void AssignPipe();
void ResetPipe(Site site);
void ClosePipe(void* pipe);
void* CurrentPipe();

Handle NewPool(Handle parent, int64_t bytes, int mostBuffers, Handle sharedWith, Site site);
void ResetPool(Handle pool, Site site);
Handle NewBuffer(Handle pool, int64_t bytes, Site site);
Extent OpenBuffer(Handle buffer, Site site);
Extent PartOfBuffer(Extent buffer, uint64_t offset, uint64_t bytes);
// A tensor at a fixed address, outside the TPipe's care.
Extent StaticBuffer(uint64_t offset, uint64_t bytes, Site site);

struct QueueKind {
    Position position;
    int depth;
    Event filled; // from EnQue to DeQue
    Event freed;  // from FreeTensor to the next AllocTensor of that buffer
};
struct QueueState {
    int waiting;
    int idle;
};

Handle NewQueue(Handle pool, const QueueKind& kind, int64_t slots, int64_t bytes, Site site);
Extent AllocSlot(Handle queue, Site site);
void EnqueueSlot(Handle queue, const void* slot, Event filled, Site site);
// A queue of depth 0 keeps no order, and is told the `slot`; the others pass null.
Extent DequeueSlot(Handle queue, const void* slot, Event filled, Site site);
void FreeSlot(Handle queue, const void* slot, Site site);
void DrainFreeEvents(Handle queue, Site site);
QueueState StateOfQueue(Handle queue, Site site);

enum class Atomic : uint8_t { NONE, ADD, MAX, MIN };

// Outer loops that 3510 can put around a DataCopyPad; the strides are pitches in bytes.
struct CopyLoops {
    uint32_t size[2] = {1, 1};
    uint64_t srcStride[2] = {0, 0};
    uint64_t dstStride[2] = {0, 0};
};

struct Registers {
    uint64_t mask[2] = {~0ULL, ~0ULL}; // low lanes first; in counter mode, mask[0] is the count
    bool counterMode = false;
    // Not modelled: saturation of integer arithmetic (bit 53) and of reductions, and wrapping in the memory API's Cast
    // (bit 59).
    uint64_t control = 1ULL << 48 | 1ULL << 60; // floats do not saturate, and that overrides a cast's own choice
    Atomic atomic = Atomic::NONE;
    Type atomicType = Type::F32;
    bool hasPadValue = false;
    uint64_t padValue = 0;
    bool hasDeqScale = false;
    float deqScale = 1;
    uint64_t sum = 0; // on 2201, the bits of the latest ReduceSum of a count
    bool hasSum = false;
    CopyLoops loopsIn;
    CopyLoops loopsOut;
};
Registers& CoreRegisters();

int64_t CoreIndex();
int64_t CoreCount();
extern uint64_t tilingKey;

} // namespace opgen_sim
