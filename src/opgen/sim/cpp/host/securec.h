// The bounded C functions that CANN ships.
#pragma once

#include <stddef.h>
#include <string.h>

#define EOK 0
typedef int errno_t;

extern "C" {
errno_t memset_s(void* target, size_t capacity, int value, size_t count);
errno_t memcpy_s(void* target, size_t capacity, const void* source, size_t count);
errno_t memmove_s(void* target, size_t capacity, const void* source, size_t count);
errno_t strcpy_s(char* target, size_t capacity, const char* source);
int sprintf_s(char* target, size_t capacity, const char* format, ...);
int snprintf_s(char* target, size_t capacity, size_t count, const char* format, ...);
}
