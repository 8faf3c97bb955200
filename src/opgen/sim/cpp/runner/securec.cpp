#include "securec.h"

#include <cerrno>
#include <cstdarg>
#include <cstdio>

namespace {
int PrintWithin(char* target, size_t room, const char* format, va_list arguments)
{
    const int length = std::vsnprintf(target, room, format, arguments);
    return length >= 0 && static_cast<size_t>(length) < room ? length : -1;
}
} // namespace

errno_t memset_s(void* target, size_t capacity, int value, size_t count)
{
    if (target == nullptr) {
        return EINVAL;
    }
    memset(target, value, count < capacity ? count : capacity);
    return count <= capacity ? EOK : ERANGE;
}

errno_t memmove_s(void* target, size_t capacity, const void* source, size_t count)
{
    if (target == nullptr || source == nullptr) {
        return EINVAL;
    }
    if (capacity == 0 || count > capacity) {
        return ERANGE;
    }
    memmove(target, source, count);
    return EOK;
}

errno_t memcpy_s(void* target, size_t capacity, const void* source, size_t count)
{
    return memmove_s(target, capacity, source, count);
}

errno_t strcpy_s(char* target, size_t capacity, const char* source)
{
    return source == nullptr ? EINVAL : memmove_s(target, capacity, source, strlen(source) + 1);
}

int sprintf_s(char* target, size_t capacity, const char* format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = PrintWithin(target, capacity, format, arguments);
    va_end(arguments);
    return length;
}

int snprintf_s(char* target, size_t capacity, size_t count, const char* format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = PrintWithin(target, count < capacity ? count + 1 : capacity, format, arguments);
    va_end(arguments);
    return length;
}
