// Events and barriers.
#pragma once

#include "tensor.h"

// In the order of opgen_sim::Pipe.
enum pipe_t { PIPE_S, PIPE_V, PIPE_MTE2, PIPE_MTE3, PIPE_ALL };
enum event_t : int32_t { EVENT_ID0, EVENT_ID1, EVENT_ID2, EVENT_ID3, EVENT_ID4, EVENT_ID5, EVENT_ID6, EVENT_ID7 };

namespace AscendC {

using TEventID = int8_t;

// The hexadecimal digits are the two pipes.
enum class HardEvent : uint8_t {
    S_V = 0x01,
    S_MTE2 = 0x02,
    S_MTE3 = 0x03,
    V_S = 0x10,
    V_V = 0x11,
    V_MTE2 = 0x12,
    V_MTE3 = 0x13,
    MTE2_S = 0x20,
    MTE2_V = 0x21,
    MTE2_MTE3 = 0x23,
    MTE3_S = 0x30,
    MTE3_V = 0x31,
    MTE3_MTE2 = 0x32,
};

} // namespace AscendC

namespace opgen_sim {
constexpr Event EventOf(AscendC::HardEvent event) { return {Pipe(uint8_t(event) >> 4), Pipe(uint8_t(event) & 15)}; }
} // namespace opgen_sim

// The compiler's own spellings, which older kernels use.
inline void pipe_barrier(pipe_t pipe)
{
    pipe == PIPE_ALL ? opgen_sim::BarrierAll() : opgen_sim::Barrier(opgen_sim::Pipe(pipe));
}
inline void set_flag(pipe_t from, pipe_t to, int32_t id, OPGEN_SITE)
{
    opgen_sim::SetEvent({opgen_sim::Pipe(from), opgen_sim::Pipe(to)}, id, site);
}
inline void wait_flag(pipe_t from, pipe_t to, int32_t id, OPGEN_SITE)
{
    opgen_sim::WaitEvent({opgen_sim::Pipe(from), opgen_sim::Pipe(to)}, id, site);
}

namespace AscendC {

template <HardEvent event> void SetFlag(int32_t id, OPGEN_SITE) { opgen_sim::SetEvent(opgen_sim::EventOf(event), id, site); }
template <HardEvent event> void WaitFlag(int32_t id, OPGEN_SITE)
{
    opgen_sim::WaitEvent(opgen_sim::EventOf(event), id, site);
}

template <pipe_t pipe> void PipeBarrier()
{
    static_assert(pipe != PIPE_S, "PipeBarrier<PIPE_S> is a hardware error: the scalar pipe is always in order");
    pipe_barrier(pipe);
}

template <pipe_t from, pipe_t to> class TQueSync {
public:
    void SetFlag(TEventID id, OPGEN_SITE) { set_flag(from, to, id, site); }
    void WaitFlag(TEventID id, OPGEN_SITE) { wait_flag(from, to, id, site); }
};

#if __NPU_ARCH__ == 3510
using MutexID = uint8_t;

struct Mutex {
    template <pipe_t pipe>
    static void Lock(MutexID id, OPGEN_SITE)
    {
        opgen_sim::LockMutex(opgen_sim::Pipe(pipe), id, site);
    }
    template <pipe_t pipe>
    static void Unlock(MutexID id, OPGEN_SITE)
    {
        opgen_sim::UnlockMutex(opgen_sim::Pipe(pipe), id, site);
    }
};

inline MutexID AllocMutexID(OPGEN_SITE) { return opgen_sim::ReserveMutex(site); }
inline void ReleaseMutexID(MutexID id, OPGEN_SITE) { opgen_sim::ReleaseMutex(id, site); }
#endif

enum class MemDsbT { ALL = 0, DDR, UB, SEQ };
template <MemDsbT scope> void DataSyncBarrier() { opgen_sim::BarrierAll(); }

// A barrier in two halves: what `pipe` did before any core's set comes before what follows each core's wait.
// Unlike SyncAll, it starts no phase of the time model.
template <uint8_t modeId, pipe_t pipe> void CrossCoreSetFlag(uint16_t flagId, OPGEN_SITE)
{
    static_assert(modeId == 0 && pipe == PIPE_MTE3, "the simulator has only mode 0, after the stores of PIPE_MTE3");
    opgen_sim::SetCoresFlag(flagId, site);
}
template <uint8_t modeId = 0, pipe_t pipe = PIPE_S> void CrossCoreWaitFlag(uint16_t flagId, OPGEN_SITE)
{
    static_assert(modeId == 0 && pipe == PIPE_S, "the simulator has only mode 0, in which the whole core waits");
    opgen_sim::WaitCoresFlag(flagId, site);
}

template <bool isAIVOnly = true> void SyncAll(OPGEN_SITE) { opgen_sim::SyncCoresInHardware(isAIVOnly, site); }
// The software form. On a chip its workspace has to be zeroed, which is not checked.
template <bool isAIVOnly = true>
void SyncAll(const GlobalTensor<int32_t>&, const LocalTensor<int32_t>&, int32_t usedCores = 0, OPGEN_SITE)
{
    opgen_sim::SyncCores(usedCores, site);
}

} // namespace AscendC
