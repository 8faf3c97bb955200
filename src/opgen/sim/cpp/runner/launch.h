#pragma once

#include <string>

namespace opgen::host {
// Loads a library that was built from an operator. A function that the simulator lacks is a fault that names it.
void* LoadLibrary(const std::string& path);
} // namespace opgen::host
