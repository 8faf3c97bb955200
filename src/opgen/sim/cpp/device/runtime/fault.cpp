// Wording and raising faults.
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "machine.h"

namespace opgen_sim::rt {

static std::string FormatList(const char* format, va_list arguments)
{
    char text[1024];
    vsnprintf(text, sizeof(text), format, arguments);
    return text;
}

std::string Format(const char* format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const std::string text = FormatList(format, arguments);
    va_end(arguments);
    return text;
}

std::string Place(Site site)
{
    const char* slash = strrchr(site.file, '/');
    return Format("%s:%d", slash != nullptr ? slash + 1 : site.file, site.line);
}

const char* ChipName() { return Arch() == 2201 ? "ascend910b" : "ascend950"; }

const Fault* RecordFault(const char* kind, const std::string& buffer, const std::string& message)
{
    static std::string keptBuffer;
    static std::string keptMessage;
    static Fault fault;
    const bool inCall = machine.core != nullptr && *ThisCore().current.api != '\0';
    keptBuffer = buffer;
    keptMessage = inCall ? Format("%s: %s", ThisCore().current.api, message.c_str()) : message;
    fault = LastPlace();
    fault.kind = kind;
    fault.buffer = keptBuffer.c_str();
    fault.message = keptMessage.c_str();
    return &fault;
}

void FailOn(const char* kind, const std::string& buffer, const std::string& message)
{
    StopRun(RecordFault(kind, buffer, message));
}

void RequireRange(const char* field, int64_t value, int64_t lowest, int64_t highest)
{
    if (value < lowest || value > highest) {
        Fail("field-width", nullptr, "%s is %ld, outside the range %ld to %ld", field, value, lowest, highest);
    }
}

} // namespace opgen_sim::rt

namespace opgen_sim {

void Fail(const char* kind, const void* ub, const char* format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const std::string message = rt::FormatList(format, arguments);
    va_end(arguments);
    const rt::Buffer* buffer = rt::machine.core != nullptr ? rt::FindBuffer(ub) : nullptr;
    rt::FailOn(kind, buffer != nullptr ? buffer->name : "", message);
}

Fault LastPlace()
{
    const rt::Core* core = rt::machine.core;
    if (core == nullptr) {
        return {"", "", 0, -1, "", ""};
    }
    return {"", core->current.site.file, core->current.site.line, core->counters.core, "", core->current.api};
}

uint64_t Progress() { return rt::machine.progress; }

const char* NameOf(Type type)
{
    static const char* const names[] = {"bool", "int8_t", "fp8_e4m3fn_t", "fp8_e5m2_t", "uint8_t", "int16_t",
                                        "uint16_t", "half", "bfloat16_t", "int32_t", "uint32_t", "float",
                                        "int64_t", "uint64_t", "double", "this type"};
    return names[int(type)];
}

void RequireType(Type type, TypeSet allowed)
{
    if (Contains(allowed, type)) {
        return;
    }
    std::string names;
    for (int other = 0; other < int(Type::OTHER); ++other) {
        if (Contains(allowed, Type(other))) {
            names += rt::Format("%s%s", names.empty() ? "" : ", ", NameOf(Type(other)));
        }
    }
    Fail("unsupported", nullptr, "%s does not have it for %s, only for %s", rt::ChipName(), NameOf(type), names.c_str());
}

void RequireAligned(const void* ub, uint32_t alignment)
{
    const uint32_t excess = reinterpret_cast<uintptr_t>(ub) % alignment;
    if (excess != 0) {
        Fail("alignment", ub, "an operand starts %u bytes past a multiple of %u in UB", excess, alignment);
    }
}

} // namespace opgen_sim
