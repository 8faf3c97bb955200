// Memory between pages that cannot be touched, so that a stray pointer crashes and does not corrupt.
#pragma once

#include <cstddef>

namespace opgen::host {
class Mapping {
public:
    // Maps the start of `file`, or fresh zeroes if it is negative. Pages cost nothing until they are touched.
    Mapping(size_t bytes, int file = -1, bool writable = true);
    Mapping(const Mapping&) = delete;
    ~Mapping();

    void* Data() const;

private:
    char* start_;
    size_t span_;
};
} // namespace opgen::host
