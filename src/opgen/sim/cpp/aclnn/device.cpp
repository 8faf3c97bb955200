// Device memory, streams and the error log.
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <string>

#include "acl/acl.h"
#include "runtime.h"

namespace opgen::aclnn {
namespace {
constexpr size_t ALLOCATION_ALIGNMENT = 512;
// Fresh memory is never zero, so that a result that was not written shows.
constexpr int FRESH_BYTE = 0xCD;

struct Device {
    bool initialized = false;
    bool selected = false;
    std::map<uintptr_t, size_t> allocations;
    std::map<aclrtStream, std::vector<Step>> streams = {{nullptr, {}}}; // null is the default stream
    uintptr_t streamsCreated = 0;
    std::string errors;
} device;

aclError Refuse(const char* function, const char* reason, aclError code = ACL_ERROR_INVALID_PARAM)
{
    LogError("%s: %s.", function, reason);
    return code;
}

aclError RefuseWithoutDevice(const char* function)
{
    return Refuse(function, "call aclrtSetDevice first", ACL_ERROR_UNINITIALIZE);
}
} // namespace

void LogError(const char* format, ...)
{
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    std::vsnprintf(line, sizeof(line), format, arguments);
    va_end(arguments);
    std::fprintf(stderr, "%s\n", line);
    device.errors += (device.errors.empty() ? "" : " ") + std::string(line);
}

bool IsDeviceMemory(const void* address, size_t bytes)
{
    const auto start = reinterpret_cast<uintptr_t>(address);
    auto allocation = device.allocations.upper_bound(start);
    if (allocation == device.allocations.begin()) {
        return false;
    }
    --allocation;
    return bytes <= allocation->second && start - allocation->first <= allocation->second - bytes;
}

aclError Enqueue(aclrtStream stream, Step step)
{
    const auto found = device.streams.find(stream);
    if (found == device.streams.end()) {
        return Refuse("launch", "no such stream");
    }
    found->second.push_back(std::move(step));
    return ACL_SUCCESS;
}

extern "C" {
const char* aclGetRecentErrMsg()
{
    static std::string reported;
    reported = std::move(device.errors);
    device.errors.clear();
    return reported.empty() ? nullptr : reported.c_str();
}

aclError aclInit(const char*)
{
    if (device.initialized) {
        return Refuse(__func__, "called twice", ACL_ERROR_REPEAT_INITIALIZE);
    }
    device.initialized = true;
    return ACL_SUCCESS;
}

aclError aclFinalize()
{
    device.initialized = false;
    return ACL_SUCCESS;
}

aclError aclrtSetDevice(int32_t deviceId)
{
    if (deviceId != 0) {
        return Refuse(__func__, "the simulator has device 0 only");
    }
    device.selected = true;
    return ACL_SUCCESS;
}

aclError aclrtResetDevice(int32_t deviceId)
{
    if (deviceId != 0 || !device.selected) {
        return RefuseWithoutDevice(__func__);
    }
    device.selected = false;
    return ACL_SUCCESS;
}

aclError aclrtCreateStream(aclrtStream* stream)
{
    if (!device.selected) {
        return RefuseWithoutDevice(__func__);
    }
    if (stream == nullptr) {
        return Refuse(__func__, "the pointer is null");
    }
    *stream = reinterpret_cast<aclrtStream>(++device.streamsCreated);
    device.streams[*stream] = {};
    return ACL_SUCCESS;
}

aclError aclrtSynchronizeStream(aclrtStream stream)
{
    const auto found = device.streams.find(stream);
    if (found == device.streams.end()) {
        return Refuse(__func__, "no such stream");
    }
    std::vector<Step> steps;
    steps.swap(found->second);
    for (const Step& step : steps) {
        if (!step()) {
            return ACL_ERROR_FAILURE;
        }
    }
    return ACL_SUCCESS;
}

aclError aclrtDestroyStream(aclrtStream stream)
{
    if (stream == nullptr) {
        return Refuse(__func__, "the default stream cannot be destroyed");
    }
    const aclError status = aclrtSynchronizeStream(stream);
    device.streams.erase(stream);
    return status;
}

aclError aclrtMalloc(void** devPtr, size_t size, aclrtMemMallocPolicy)
{
    if (!device.selected) {
        return RefuseWithoutDevice(__func__);
    }
    if (devPtr == nullptr || size == 0) {
        return Refuse(__func__, "the pointer is null or the size is 0");
    }
    if (posix_memalign(devPtr, ALLOCATION_ALIGNMENT, size) != 0) {
        return Refuse(__func__, "out of memory", ACL_ERROR_BAD_ALLOC);
    }
    std::memset(*devPtr, FRESH_BYTE, size);
    device.allocations[reinterpret_cast<uintptr_t>(*devPtr)] = size;
    return ACL_SUCCESS;
}

aclError aclrtFree(void* devPtr)
{
    if (device.allocations.erase(reinterpret_cast<uintptr_t>(devPtr)) == 0) {
        return Refuse(__func__, "the address is not from aclrtMalloc, or is already free");
    }
    std::free(devPtr);
    return ACL_SUCCESS;
}

aclError aclrtMemcpy(void* dst, size_t destMax, const void* src, size_t count, aclrtMemcpyKind kind)
{
    if (count == 0) {
        return ACL_SUCCESS;
    }
    if (dst == nullptr || src == nullptr || count > destMax) {
        return Refuse(__func__, "a pointer is null, or the count exceeds destMax");
    }
    const bool toDevice = kind == ACL_MEMCPY_HOST_TO_DEVICE || kind == ACL_MEMCPY_DEVICE_TO_DEVICE;
    const bool fromDevice = kind == ACL_MEMCPY_DEVICE_TO_HOST || kind == ACL_MEMCPY_DEVICE_TO_DEVICE;
    if ((toDevice && !IsDeviceMemory(dst, count)) || (fromDevice && !IsDeviceMemory(src, count))) {
        return Refuse(__func__, "the range is not within one device allocation");
    }
    std::memmove(dst, src, count);
    return ACL_SUCCESS;
}

aclError aclrtMemset(void* devPtr, size_t maxCount, int32_t value, size_t count)
{
    if (count > maxCount || !IsDeviceMemory(devPtr, count)) {
        return Refuse(__func__, "the range is not within one device allocation");
    }
    std::memset(devPtr, value, count);
    return ACL_SUCCESS;
}
} // extern "C"
} // namespace opgen::aclnn
