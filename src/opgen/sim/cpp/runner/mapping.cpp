#include "mapping.h"

#include <sys/mman.h>

#include "fault.h"

namespace opgen::host {
namespace {
constexpr size_t GUARD_SPAN = 1 << 20; // a whole number of pages on every system
} // namespace

Mapping::Mapping(size_t bytes, int file, bool writable) : span_(bytes + 2 * GUARD_SPAN)
{
    constexpr int FRESH = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
    start_ = static_cast<char*>(span_ < bytes ? MAP_FAILED : mmap(nullptr, span_, PROT_NONE, FRESH, -1, 0));
    const int access = PROT_READ | (writable ? PROT_WRITE : 0);
    const int flags = MAP_FIXED | (file < 0 ? FRESH : MAP_SHARED);
    if (start_ == MAP_FAILED || (bytes > 0 && mmap(Data(), bytes, access, flags, file, 0) == MAP_FAILED)) {
        Fail("memory", "cannot map " + std::to_string(bytes) + " bytes for a tensor or the workspace");
    }
}

Mapping::~Mapping() { munmap(start_, span_); }

void* Mapping::Data() const { return start_ + GUARD_SPAN; }
} // namespace opgen::host
