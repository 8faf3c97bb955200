// TPipe and the queues and buffers that it hands out. All their state is in the runtime.
// Not modelled: the event ids that a queue of depth 0 keeps, the share of its parent's bufIDSize that a nested pool
// takes, and the mutex ids of queues on 3510. Those carry order across a Reset, which is a full barrier here.
#pragma once

#include "sync.h"
#include "system.h"

namespace opgen_sim {

constexpr Event FilledEvent(AscendC::TPosition src, AscendC::TPosition dst)
{
    if (src == AscendC::TPosition::GM) {
        return {Pipe::MTE2, Pipe::V};
    }
    // A queue from UB to UB, VECCALC included, connects the two copy pipes and leaves the vector pipe out.
    return {dst == AscendC::TPosition::GM ? Pipe::V : Pipe::MTE2, Pipe::MTE3};
}

constexpr Pipe PipeAtPosition(AscendC::TPosition position, AscendC::TPosition other)
{
    using AscendC::TPosition;
    if (position == TPosition::GM) {
        return other == TPosition::VECIN ? Pipe::MTE2 : Pipe::MTE3;
    }
    if (position == TPosition::VECCALC || other == TPosition::GM) {
        return Pipe::V;
    }
    return position == TPosition::VECIN ? Pipe::MTE2 : Pipe::MTE3;
}

// For an EnQue or DeQue that names its positions. Only 3510 tells those within UB apart.
constexpr Event NamedEvent(AscendC::TPosition from, AscendC::TPosition to)
{
    return __NPU_ARCH__ == 3510 ? Event{PipeAtPosition(from, to), PipeAtPosition(to, from)} : FilledEvent(from, to);
}

constexpr QueueKind KindOfQueue(AscendC::TPosition src, AscendC::TPosition dst, int depth)
{
    const Event filled = FilledEvent(src, dst);
    const Position position = src == AscendC::TPosition::GM ? Position::VECIN :
                              dst == AscendC::TPosition::GM ? Position::VECOUT :
                                                              Position::VECCALC;
    return {position, depth, filled, {filled.to, filled.from}};
}

class Allocator;

} // namespace opgen_sim

namespace AscendC {

using TBufHandle = uint8_t*;

template <TPosition src, TPosition dst, int32_t depth, auto mask = 0> class TQueBind {
public:
    template <typename T> LocalTensor<T> AllocTensor(OPGEN_SITE)
    {
        static_assert(depth != 0, "a queue of depth 0 takes the tensor as an argument: AllocTensor(tensor)");
        return LocalTensor<T>(opgen_sim::AllocSlot(queue_, site));
    }
    template <typename T> void AllocTensor(LocalTensor<T>& tensor, OPGEN_SITE)
    {
        static_assert(depth == 0, "AllocTensor(tensor) is for queues of depth 0");
        tensor = LocalTensor<T>(opgen_sim::AllocSlot(queue_, site));
    }
    template <typename T> bool EnQue(const LocalTensor<T>& tensor, OPGEN_SITE)
    {
        opgen_sim::EnqueueSlot(queue_, tensor.Owner(), FILLED, site);
        return true;
    }
    template <TPosition from, TPosition to, typename T> bool EnQue(const LocalTensor<T>& tensor, OPGEN_SITE)
    {
        opgen_sim::EnqueueSlot(queue_, tensor.Owner(), opgen_sim::NamedEvent(from, to), site);
        return true;
    }
    template <typename T> LocalTensor<T> DeQue(OPGEN_SITE)
    {
        static_assert(depth != 0, "a queue of depth 0 takes the tensor as an argument: DeQue(tensor)");
        return LocalTensor<T>(opgen_sim::DequeueSlot(queue_, nullptr, FILLED, site));
    }
    TBufHandle DeQue(OPGEN_SITE) { return DeQue<uint8_t>(site).Address(); }
    template <typename T> void DeQue(LocalTensor<T>& tensor, OPGEN_SITE)
    {
        static_assert(depth == 0, "DeQue(tensor) is for queues of depth 0");
        opgen_sim::DequeueSlot(queue_, tensor.Owner(), FILLED, site);
    }
    template <TPosition from, TPosition to, typename T> LocalTensor<T> DeQue(OPGEN_SITE)
    {
        static_assert(depth != 0, "a queue of depth 0 takes the tensor as an argument: DeQue(tensor)");
        return LocalTensor<T>(opgen_sim::DequeueSlot(queue_, nullptr, opgen_sim::NamedEvent(from, to), site));
    }
    template <typename T> void FreeTensor(LocalTensor<T>& tensor, OPGEN_SITE)
    {
        opgen_sim::FreeSlot(queue_, tensor.Owner(), site);
    }
    void FreeAllEvent(OPGEN_SITE) { opgen_sim::DrainFreeEvents(queue_, site); }

    int32_t GetTensorCountInQue(OPGEN_SITE) { return opgen_sim::StateOfQueue(queue_, site).waiting; }
    bool HasTensorInQue(OPGEN_SITE) { return GetTensorCountInQue(site) > 0; }
    bool VacantInQue(OPGEN_SITE) { return GetTensorCountInQue(site) < depth; }
    bool HasIdleBuffer(OPGEN_SITE) { return opgen_sim::StateOfQueue(queue_, site).idle > 0; }

private:
    friend class opgen_sim::Allocator;
    static constexpr opgen_sim::Event FILLED = opgen_sim::FilledEvent(src, dst);
    opgen_sim::Handle queue_ = 0;
};

template <TPosition pos, int32_t depth, auto mask = 0>
class TQue : public TQueBind<pos == TPosition::VECIN ? TPosition::GM : pos,
                             pos == TPosition::VECOUT ? TPosition::GM : pos, depth, mask> {};

template <TPosition pos = TPosition::LCM> class TBuf {
public:
    template <typename T> LocalTensor<T> Get(OPGEN_SITE) { return LocalTensor<T>(opgen_sim::OpenBuffer(buffer_, site)); }
    template <typename T> LocalTensor<T> Get(uint32_t count, OPGEN_SITE) { return GetWithOffset<T>(count, 0, site); }
    template <typename T> LocalTensor<T> GetWithOffset(uint32_t count, uint32_t byteOffset, OPGEN_SITE)
    {
        const opgen_sim::Extent whole = opgen_sim::OpenBuffer(buffer_, site);
        return LocalTensor<T>(opgen_sim::PartOfBuffer(whole, byteOffset, count * sizeof(T)), whole.begin);
    }

    // A TBuf accepts a queue's calls, and orders nothing.
    template <typename T> LocalTensor<T> AllocTensor(OPGEN_SITE) { return Get<T>(site); }
    template <typename T> LocalTensor<T> DeQue(OPGEN_SITE) { return Get<T>(site); }
    template <typename T> void EnQue(const LocalTensor<T>&) {}
    template <typename T> void FreeTensor(LocalTensor<T>&) {}

private:
    friend class opgen_sim::Allocator;
    opgen_sim::Handle buffer_ = 0;
};

} // namespace AscendC

namespace opgen_sim {

// What TPipe and TBufPool share. Sizes are wider than the device's, so that the runtime sees one that would wrap.
class Allocator {
public:
    template <AscendC::TPosition src, AscendC::TPosition dst, int32_t depth, auto mask>
    bool InitBuffer(AscendC::TQueBind<src, dst, depth, mask>& queue, int64_t slots, int64_t bytes, OPGEN_SITE)
    {
        queue.queue_ = NewQueue(OwnPool(site), KindOfQueue(src, dst, depth), slots, bytes, site);
        return true;
    }
    template <AscendC::TPosition pos> bool InitBuffer(AscendC::TBuf<pos>& buffer, int64_t bytes, OPGEN_SITE)
    {
        buffer.buffer_ = NewBuffer(OwnPool(site), bytes, site);
        return true;
    }
    template <typename Pool> bool InitBufPool(Pool& pool, int64_t bytes, OPGEN_SITE)
    {
        pool.pool_ = NewPool(OwnPool(site), bytes, Pool::MOST_BUFFERS, 0, site);
        return true;
    }
    template <typename Pool> bool InitBufPool(Pool& pool, int64_t bytes, Allocator& sharedWith, OPGEN_SITE)
    {
        pool.pool_ = NewPool(OwnPool(site), bytes, Pool::MOST_BUFFERS, sharedWith.pool_, site);
        return true;
    }

protected:
    Handle OwnPool(Site site) const
    {
        if (pool_ == 0 && CurrentPipe() != nullptr && CurrentPipe() != this) {
            At("InitBuffer", site);
            Fail("pipe", nullptr, "this is neither the latest TPipe nor a pool that InitBufPool has set up");
        }
        return pool_;
    }

    Handle pool_ = 0;
};

} // namespace opgen_sim

namespace AscendC {

template <TPosition pos, uint32_t bufIDSize = 4> class TBufPool : public opgen_sim::Allocator {
public:
    static constexpr int MOST_BUFFERS = bufIDSize;

    void Reset(OPGEN_SITE) { opgen_sim::ResetPool(pool_, site); }
};

class TPipe : public opgen_sim::Allocator {
public:
    TPipe(OPGEN_SITE)
    {
        Init(site);
        InitSocState();
    }
    TPipe(const TPipe&) = delete;
    TPipe& operator=(const TPipe&)
    {
        opgen_sim::AssignPipe();
        return *this;
    }
    ~TPipe() { Destroy(); }

    void Init(OPGEN_SITE) { opgen_sim::OpenPipe(this, site); }
    void Reset(OPGEN_SITE)
    {
        opgen_sim::ResetPipe(site);
        InitSocState();
    }
    void Destroy() { opgen_sim::ClosePipe(this); }

    TEventID FetchEventID(HardEvent event, OPGEN_SITE) { return FreeEventId(opgen_sim::EventOf(event), false, site); }
    template <HardEvent event> TEventID FetchEventID(OPGEN_SITE) { return FetchEventID(event, site); }
    template <HardEvent event> TEventID AllocEventID(OPGEN_SITE)
    {
        return FreeEventId(opgen_sim::EventOf(event), true, site);
    }
    template <HardEvent event> void ReleaseEventID(TEventID id, OPGEN_SITE)
    {
        ReleaseEventId(opgen_sim::EventOf(event), id, site);
    }
};

template <typename T, TPosition pos> bool PopStackBuffer(LocalTensor<T>& tensor, OPGEN_SITE)
{
    const opgen_sim::Extent rest = opgen_sim::UnallocatedUb();
    const opgen_sim::Extent all = opgen_sim::StaticBuffer(0, 0, site);
    tensor = LocalTensor<T>(opgen_sim::StaticBuffer(rest.begin - all.begin, rest.end - rest.begin, site));
    return true;
}

} // namespace AscendC

inline AscendC::TPipe* GetTPipePtr() { return static_cast<AscendC::TPipe*>(opgen_sim::CurrentPipe()); }

namespace AscendC {
using ::GetTPipePtr;
} // namespace AscendC
