// Global memory for a kernel's unit test, and its launch.
// That has no kernel type or schedule mode, and its workspace, the block given to GetUserWorkspace, has no system part.
#include <list>

#include "../../runner/fault.h"
#include "../../runner/mapping.h"
#include "opgen_sim/call.h"

namespace {
struct Allocation {
    explicit Allocation(size_t size) : memory(size), bytes(size) {}

    opgen::host::Mapping memory;
    size_t bytes;
};

std::list<Allocation> allocations;
} // namespace

namespace AscendC {
void* GmAlloc(size_t size) { return allocations.emplace_back(size).memory.Data(); }

void GmFree(void* address)
{
    const size_t before = allocations.size();
    allocations.remove_if([address](const Allocation& each) { return each.memory.Data() == address; });
    if (allocations.size() == before) {
        opgen::host::Fail("launch", "GmFree is given an address that GmAlloc did not return, or one freed before");
    }
}
} // namespace AscendC

namespace opgen::ut {
void RunKernel(int arch, uint32_t cores, void (*kernel)(void*), void* argument)
{
    std::vector<opgen_sim::GlobalRange> ranges;
    for (const Allocation& each : allocations) {
        ranges.push_back({"a GmAlloc block", opgen_sim::Role::IN_PLACE, each.memory.Data(), each.bytes});
    }
    opgen_sim::Launch launch;
    launch.arch = arch;
    launch.ubBytes = host::DefaultPlatform().ubBytes;
    launch.cores = cores;
    launch.chipCores = host::DefaultPlatform().cores;
    launch.ranges = ranges.data();
    launch.rangeCount = ranges.size();
    launch.kernel = kernel;
    launch.argument = argument;
    host::RunOnDevice(launch);
}
} // namespace opgen::ut
