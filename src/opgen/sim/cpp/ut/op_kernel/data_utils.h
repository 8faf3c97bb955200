// ops-nn's helpers for the files that a kernel test shares with its data scripts.
#pragma once

#include <string>

// Fails for a file that is missing, empty or larger than the buffer.
bool ReadFile(const std::string& filePath, size_t& fileSize, void* buffer, size_t bufferSize);
bool WriteFile(const std::string& filePath, const void* buffer, size_t size);
