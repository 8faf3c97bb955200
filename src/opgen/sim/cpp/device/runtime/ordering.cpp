// Ordering between the pipes of one core. Instructions run in program order here, so a missing event would go unseen.
// Instead each pipe has a vector clock that only events and barriers advance, and every access is checked against it.
#include <algorithm>
#include <iterator>
#include <utility>

#include "machine.h"

namespace opgen_sim::rt {

const char* PipeName(int pipe)
{
    static const char* const names[] = {"S", "V", "MTE2", "MTE3"};
    return names[pipe];
}

static void MergeClock(Clock& into, const Clock& from)
{
    for (int pipe = 0; pipe < PIPE_COUNT; ++pipe) {
        into.done[pipe] = std::max(into.done[pipe], from.done[pipe]);
        into.steps[pipe] = std::max(into.steps[pipe], from.steps[pipe]);
    }
}

Clock Drained(int pipe)
{
    Core& core = ThisCore();
    core.vectorStepIsOpen &= pipe != int(Pipe::V);
    Clock clock = core.clocks[pipe];
    clock.done[pipe] = core.serial * PIPE_COUNT + pipe;
    return clock;
}

void Await(int pipe, const Clock& clock)
{
    Core& core = ThisCore();
    MergeClock(core.clocks[pipe], clock);
    if (pipe != int(Pipe::S)) {
        return;
    }
    // The scalar pipe issues every instruction, so when it waits, so do the others. Its own stores stay unordered.
    Clock issued = clock;
    issued.done[int(Pipe::S)] = 0;
    for (Clock& other : core.clocks) {
        MergeClock(other, issued);
    }
}

bool IsOrderedAfter(Stamp earlier)
{
    Core& core = ThisCore();
    const int from = PipeOf(earlier);
    const int to = PipeOf(core.current.stamp);
    if (earlier <= core.clocks[to].done[from] || earlier == core.current.stamp) {
        return true;
    }
    const bool bothVector = from == int(Pipe::V) && to == int(Pipe::V);
    if ((from == int(Pipe::S) && to == int(Pipe::S)) || (bothVector && Arch() == 3510)) {
        return true;
    }
    if (machine.launch.autoSync && bothVector) {
        core.clocks[to].done[to] = core.current.stamp - PIPE_COUNT;
        return true;
    }
    if (machine.launch.autoSync && (from == int(Pipe::S) || to == int(Pipe::S))) {
        Await(to, Drained(from));
        return true;
    }
    return false;
}

void FailUnordered(Stamp earlier, Access earlierAccess, Access access, const std::string& buffer)
{
    const Core& core = ThisCore();
    const Instruction& other = core.recent[earlier / PIPE_COUNT % std::size(core.recent)];
    const char* from = PipeName(PipeOf(earlier));
    const char* to = PipeName(PipeOf(core.current.stamp));
    const std::string who =
        other.stamp == earlier ? Format("%s at %s", other.api, Place(other.site).c_str()) : "an earlier instruction";
    const std::string remedy = from == to ? Format("PipeBarrier<PIPE_%s>()", to) :
                                            Format("a queue, or SetFlag and WaitFlag<HardEvent::%s_%s>,", from, to);
    FailOn("unordered", buffer,
           Format("it %s bytes on pipe %s that %s may still be %s on pipe %s; put %s between them",
                  access == Access::READ ? "reads" : "writes", to, who.c_str(),
                  earlierAccess == Access::READ ? "reading" : "writing", from, remedy.c_str()));
}

namespace {

// Applies one access to the histories of its bytes, remembering the last stamps that passed: neighbours mostly agree.
class HistoryUpdate {
public:
    HistoryUpdate(Access access, uint32_t offset) : access_(access), offset_(offset), stamp_(ThisCore().current.stamp) {}

    void Apply(History& history)
    {
        // The reads come first: they follow the last write, so the event that a report names for them covers it too.
        if (access_ == Access::WRITE) {
            const Stamp vectorRead = history.vectorRead == stamp_ ? history.vectorReadBefore : history.vectorRead;
            Require(vectorRead, passed_.vectorRead, Access::READ);
            Require(history.copyRead, passed_.copyRead, Access::READ);
        }
        Require(history.write, passed_.write, Access::WRITE);
        if (access_ == Access::WRITE) {
            history = {stamp_};
        } else if (PipeOf(stamp_) == int(Pipe::V) && history.vectorRead != stamp_) {
            history.vectorReadBefore = std::exchange(history.vectorRead, stamp_);
        } else if (PipeOf(stamp_) == int(Pipe::MTE3)) {
            history.copyRead = stamp_;
        }
    }

    void ApplyToBytes(History& block, uint32_t first, uint32_t end)
    {
        Core& core = ThisCore();
        if (block.perByte == 0) {
            if (core.spareSplits.empty()) {
                core.splitBlocks.emplace_back();
                core.spareSplits.push_back(core.splitBlocks.size());
            }
            core.splitBlocks[core.spareSplits.back() - 1].fill(block);
            block.perByte = core.spareSplits.back();
            core.spareSplits.pop_back();
        }
        for (uint32_t byte = first; byte < end; ++byte) {
            Apply(core.splitBlocks[block.perByte - 1][byte]);
        }
        if (access_ == Access::WRITE && end - first == BLOCK_BYTES) {
            core.spareSplits.push_back(block.perByte);
            block = {stamp_};
        }
    }

private:
    void Require(Stamp earlier, Stamp& passed, Access earlierAccess)
    {
        if (earlier != passed && !IsOrderedAfter(earlier)) {
            FailUnordered(earlier, earlierAccess, access_, FindBuffer(ThisCore().ub + offset_)->name);
        }
        passed = earlier;
    }

    Access access_;
    uint32_t offset_;
    Stamp stamp_;
    History passed_;
};

Flag& FlagOf(Event event, int id)
{
    RequireRange("the event id", id, 0, EVENT_IDS - 1);
    return ThisCore().flags[int(event.from)][int(event.to)][id];
}

MutexState& MutexOf(int id)
{
    RequireRange("the mutex id", id, 0, MUTEX_IDS - 1);
    return ThisCore().mutexes[id];
}

std::string EventName(Event event) { return Format("%s_%s", PipeName(int(event.from)), PipeName(int(event.to))); }

} // namespace

void RecordAccess(Access access, uint32_t offset, uint32_t bytes)
{
    HistoryUpdate update(access, offset);
    History* histories = ThisCore().histories;
    for (const uint32_t end = offset + bytes; offset < end;) {
        History& block = histories[offset / BLOCK_BYTES];
        const uint32_t first = offset % BLOCK_BYTES;
        const uint32_t length = std::min(BLOCK_BYTES - first, end - offset);
        if (length == BLOCK_BYTES && block.perByte == 0) {
            update.Apply(block);
        } else {
            update.ApplyToBytes(block, first, first + length);
        }
        offset += length;
    }
}

void ReleaseEveryId()
{
    for (int pair = 0; pair < PIPE_COUNT * PIPE_COUNT; ++pair) {
        for (Flag& flag : ThisCore().flags[pair / PIPE_COUNT][pair % PIPE_COUNT]) {
            flag.reserved = false;
        }
    }
    for (MutexState& mutex : ThisCore().mutexes) {
        mutex.reserved = false;
    }
}

void CheckFlagsAtExit()
{
    for (int pair = 0; pair < PIPE_COUNT * PIPE_COUNT; ++pair) {
        const Event event = {Pipe(pair / PIPE_COUNT), Pipe(pair % PIPE_COUNT)};
        for (int id = 0; id < EVENT_IDS; ++id) {
            const Flag& flag = FlagOf(event, id);
            if (flag.set) {
                At(flag.setBy.api, flag.setBy.site);
                Fail("event", nullptr, "event %s %d is never waited for, and stays set for the next kernel",
                     EventName(event).c_str(), id);
            }
        }
    }
}

} // namespace opgen_sim::rt

namespace opgen_sim {

void At(const char* api, Site site)
{
    if (rt::machine.core == nullptr) {
        Fail("launch", nullptr, "%s was called outside a kernel launch", api);
    }
    rt::Instruction& current = rt::ThisCore().current;
    current.api = api;
    // An operator cannot take a site, and is reported at the call before it.
    current.site = site.line != 0 ? site : current.site;
    rt::NoteWork(1);
}

void Issue(Pipe pipe, const char* api, Site site)
{
    At(api, site);
    rt::Core& core = rt::ThisCore();
    if (++core.serial == UINT32_MAX / rt::PIPE_COUNT) {
        Fail("too-long", nullptr, "the simulator follows at most 2^30 instructions on one core");
    }
    core.inRegisters = false;
    core.current.stamp = core.serial * rt::PIPE_COUNT + int(pipe);
    core.recent[core.serial % std::size(core.recent)] = core.current;
}

void Synchronise(Event event) { rt::Await(int(event.to), rt::Drained(int(event.from))); }

void Barrier(Pipe pipe)
{
    rt::Core& core = rt::ThisCore();
    ++core.counters.barriers;
    core.clocks[int(pipe)].done[int(pipe)] = core.serial * rt::PIPE_COUNT + int(pipe);
}

void BarrierAll()
{
    rt::Clock all;
    for (int pipe = 0; pipe < rt::PIPE_COUNT; ++pipe) {
        rt::MergeClock(all, rt::Drained(pipe));
    }
    for (rt::Clock& clock : rt::ThisCore().clocks) {
        clock = all;
    }
}

void LockMutex(Pipe pipe, int id, Site site)
{
    At("Mutex::Lock", site);
    rt::MutexState& mutex = rt::MutexOf(id);
    if (mutex.locked[int(pipe)]) {
        Fail("deadlock", nullptr, "pipe %s already holds mutex %d", rt::PipeName(int(pipe)), id);
    }
    mutex.locked[int(pipe)] = true;
    rt::Await(int(pipe), mutex.clock);
}

void UnlockMutex(Pipe pipe, int id, Site site)
{
    At("Mutex::Unlock", site);
    rt::MutexState& mutex = rt::MutexOf(id);
    if (!mutex.locked[int(pipe)]) {
        Fail("event", nullptr, "pipe %s does not hold mutex %d", rt::PipeName(int(pipe)), id);
    }
    mutex.locked[int(pipe)] = false;
    mutex.clock = rt::Drained(int(pipe));
    for (int waiting = 0; waiting < rt::PIPE_COUNT; ++waiting) {
        if (mutex.locked[waiting]) {
            rt::Await(waiting, mutex.clock);
        }
    }
}

int ReserveMutex(Site site)
{
    At("AllocMutexID", site);
    for (int id = 0; id < rt::MUTEX_IDS; ++id) {
        if (!std::exchange(rt::MutexOf(id).reserved, true)) {
            return id;
        }
    }
    Fail("queue-limit", nullptr, "all %d mutex ids are in use", rt::MUTEX_IDS);
}

void ReleaseMutex(int id, Site site)
{
    At("ReleaseMutexID", site);
    rt::MutexOf(id).reserved = false;
}

// Queues call the next four with an empty site, so that a fault names the queue's own call.
static void AtEventCall(const char* api, Site site)
{
    if (site.line != 0) {
        At(api, site);
    }
}

void SetEvent(Event event, int id, Site site)
{
    AtEventCall("SetFlag", site);
    if (event.from == event.to) {
        Barrier(event.from);
        return;
    }
    rt::Flag& flag = rt::FlagOf(event, id);
    if (flag.set) {
        Fail("event", nullptr, "event %s %d is still set from %s at %s, and setting it twice can hang the core; take the "
             "id from FetchEventID or AllocEventID", rt::EventName(event).c_str(), id, flag.setBy.api,
             rt::Place(flag.setBy.site).c_str());
    }
    flag.set = true;
    flag.clock = rt::Drained(int(event.from));
    flag.setBy = rt::ThisCore().current;
}

void WaitEvent(Event event, int id, Site site)
{
    AtEventCall("WaitFlag", site);
    if (event.from == event.to) {
        return;
    }
    rt::Flag& flag = rt::FlagOf(event, id);
    if (!flag.set) {
        Fail("deadlock", nullptr, "it waits for event %s %d, which has not been set", rt::EventName(event).c_str(), id);
    }
    flag.set = false;
    rt::Await(int(event.to), flag.clock);
}

int FreeEventId(Event event, bool reserve, Site site)
{
    AtEventCall(reserve ? "AllocEventID" : "FetchEventID", site);
    for (int id = 0; id < rt::EVENT_IDS; ++id) {
        rt::Flag& flag = rt::FlagOf(event, id);
        if (!flag.reserved) {
            flag.reserved = reserve;
            return id;
        }
    }
    Fail("queue-limit", nullptr, "all %d ids of event %s are in use", rt::EVENT_IDS, rt::EventName(event).c_str());
}

void ReleaseEventId(Event event, int id, Site site)
{
    AtEventCall("ReleaseEventID", site);
    rt::FlagOf(event, id).reserved = false;
}

} // namespace opgen_sim
