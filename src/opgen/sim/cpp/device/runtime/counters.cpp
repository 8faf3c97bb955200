// What each core did, counted while it ran.
#include "machine.h"

namespace opgen_sim {

void Count(const Cost& cost)
{
    Cost& total = rt::ThisCore().counters.cost;
    total.instructions += cost.instructions;
    total.cycles += cost.cycles;
    total.loads += cost.loads;
    total.stores += cost.stores;
    rt::ThisCore().clocks[int(Pipe::V)].time += cost.cycles * rt::machine.launch.timing.vectorScale;
}

static void AppendCounter(std::string& json, const char* prefix, const char* name, double value)
{
    json += rt::Format(", \"%s%s\": %.17g", prefix, name, value);
}

static void AppendCopyCounters(std::string& json, const char* prefix, const rt::CopyCounters& copies)
{
    AppendCounter(json, prefix, "bytes", copies.bytes);
    AppendCounter(json, prefix, "copies", copies.copies);
    AppendCounter(json, prefix, "bursts", copies.bursts);
    AppendCounter(json, prefix, "small_copies", copies.smallCopies);
    AppendCounter(json, prefix, "unaligned_bursts", copies.unalignedBursts);
    AppendCounter(json, prefix, "unaligned_bytes", copies.unalignedBytes);
    AppendCounter(json, prefix, "l2_bypass_bytes", copies.bypassBytes);
}

const char* CountersJson()
{
    static std::string json;
    json = "{\"cores\": [";
    for (const rt::Counters& counters : rt::machine.counters) {
        json += rt::Format("%s{\"core\": %d", json.back() == '[' ? "" : ", ", counters.core);
        AppendCopyCounters(json, "gm_read_", counters.read);
        AppendCopyCounters(json, "gm_write_", counters.written);
        AppendCounter(json, "", "ub_bytes", counters.ubBytes);
        AppendCounter(json, "", "compute_instr", counters.cost.instructions);
        AppendCounter(json, "", "issue_cycles", counters.cost.cycles);
        AppendCounter(json, "", "ub_loads", counters.cost.loads);
        AppendCounter(json, "", "ub_stores", counters.cost.stores);
        AppendCounter(json, "", "vector_calls", counters.vectorCalls);
        AppendCounter(json, "", "scalar_accesses", counters.scalarAccesses);
        AppendCounter(json, "", "barriers", counters.barriers);
        AppendCounter(json, "", "core_syncs", counters.coreSyncs);
        AppendCounter(json, "", "queue_depth", counters.queueDepth);
        AppendCounter(json, "", "timeline_cycles", counters.timeline);
        json += "}";
    }
    json += "]}";
    return json.c_str();
}

} // namespace opgen_sim
