// The extreme values of each dtype.
#pragma once
#include "rearrange.h"

namespace opgen_sim {

// The bit patterns of a type's limits. Integers have no `FRACTION_BITS`.
template <typename T>
struct LimitBits {
    static constexpr Type TYPE = TYPE_OF<T>;
    static constexpr int FRACTION_BITS = TYPE == Type::F16 ? 10 : TYPE == Type::BF16 ? 7 : TYPE == Type::F32 ? 23 : 0;
    static constexpr uint64_t TOP = 1ULL << (8 * sizeof(T) - 1);
    static constexpr uint64_t SMALLEST_NORMAL = 1ULL << FRACTION_BITS;
    static constexpr uint64_t INFINITE = TOP - SMALLEST_NORMAL;
    static constexpr uint64_t LARGEST = IsFloat(TYPE) ? INFINITE - 1 : std::is_signed_v<T> ? TOP - 1 : ~0ULL;
    static constexpr uint64_t LOWEST = IsFloat(TYPE) ? TOP | LARGEST : ~LARGEST;

    static constexpr T Value(uint64_t bits)
    {
        if constexpr (FRACTION_BITS != 0) {
            return __builtin_bit_cast(T, std::conditional_t<sizeof(T) == 2, uint16_t, uint32_t>(bits));
        } else {
            return T(bits);
        }
    }
};

} // namespace opgen_sim

#if __NPU_ARCH__ == 3510
namespace AscendC {

#define OPGEN_LIMIT(Name, exists, bits)                    \
    static constexpr T Name()                              \
    {                                                      \
        static_assert(exists, "this dtype has no " #Name); \
        return Bits::Value(bits);                          \
    }                                                      \
    static void Name(const LocalTensor<T>& dst, uint32_t count, OPGEN_SITE) { Duplicate(dst, Name(), count, site); }

template <typename T>
struct NumericLimits {
    using Bits = opgen_sim::LimitBits<T>;
    static constexpr bool IS_FLOAT = Bits::FRACTION_BITS != 0;

    OPGEN_LIMIT(Max, true, Bits::LARGEST)
    OPGEN_LIMIT(Lowest, true, Bits::LOWEST)
    OPGEN_LIMIT(Min, true, IS_FLOAT ? Bits::SMALLEST_NORMAL : Bits::LOWEST)
    OPGEN_LIMIT(Infinity, IS_FLOAT, Bits::INFINITE)
    OPGEN_LIMIT(NegativeInfinity, IS_FLOAT, Bits::TOP | Bits::INFINITE)
    OPGEN_LIMIT(QuietNaN, IS_FLOAT, Bits::INFINITE | Bits::SMALLEST_NORMAL / 2)
    OPGEN_LIMIT(DeNormMin, IS_FLOAT, 1)
};

#undef OPGEN_LIMIT

} // namespace AscendC
#endif
