// A 16-bit float on the host. Arithmetic on it is done in float.
#pragma once
#include "../../../../device/core/narrow.h"

namespace Ops::Base {
struct fp16_t {
    uint16_t val = 0;

    fp16_t() = default;
    fp16_t(const uint16_t& bits) : val(bits) {}
    template <typename T>
    fp16_t(const T& value) : val(opgen_sim::NarrowBits(static_cast<double>(value), 10))
    {}
    operator float() const { return opgen_sim::WidenHalf(val); }
};
} // namespace Ops::Base
