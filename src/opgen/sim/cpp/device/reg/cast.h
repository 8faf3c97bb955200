// Conversions between register types, and which traits each pair of types needs.
#pragma once

#include "registers.h"

namespace AscendC::Reg {

namespace Detail {
using opgen_sim::Type;

constexpr TypeSet CastTargets(Type from)
{
    switch (from) {
        case Type::I8: return TYPES<int16_t, half, int32_t>;
        case Type::U8: return TYPES<uint16_t, half, uint32_t>;
        case Type::I16: return TYPES<uint8_t, half, int32_t, uint32_t, float>;
        case Type::U16: return TYPES<uint8_t, uint32_t>;
        case Type::F16: return TYPES<int8_t, uint8_t, int16_t, bfloat16_t, int32_t, float>;
        case Type::BF16: return TYPES<half, int32_t, float>;
        case Type::I32: return TYPES<uint8_t, int16_t, uint16_t, float, int64_t>;
        case Type::U32: return TYPES<uint8_t, int16_t, uint16_t>;
        case Type::E4M3:
        case Type::E5M2: return TYPES<float>;
        case Type::F32: return TYPES<opgen_sim::E4m3, opgen_sim::E5m2, int16_t, half, bfloat16_t, int32_t, int64_t>;
        case Type::I64: return TYPES<int32_t, float>;
        default: return 0;
    }
}

// A field of the trait that a pair does not use may hold anything, as with the vendor's compiler.
constexpr bool LayoutFits(Type to, Type from, RegLayout layout)
{
    const int a = int(SizeOf(to)), b = int(SizeOf(from));
    return a == b || (int(layout) >= 0 && int(layout) < (a > b ? a / b : b / a));
}

constexpr bool SaturationFits(Type to, Type from, SatMode mode)
{
    const bool narrowing = SizeOf(to) < SizeOf(from);
    const bool toInteger = from == Type::F16 ? to != Type::I32 : IsFloat(from) || narrowing;
    const bool toFloat = IsFloat(from) && (narrowing || to == Type::F16);
    return mode != SatMode::UNKNOWN || !(IsFloat(to) ? toFloat : toInteger);
}

constexpr bool RoundingFits(Type to, Type from, RoundMode mode)
{
    if (IsFloat(to) ? SizeOf(to) > SizeOf(from) : !IsFloat(from)) {
        return true;
    }
    if (IsFloat8(to)) {
        return mode == RoundMode::CAST_RINT;
    }
    const bool floatToHalf = from == Type::F32 && to == Type::F16;
    if (mode == RoundMode::CAST_NONE) {
        return floatToHalf || SizeOf(to) == 1 || (!IsFloat(from) && SizeOf(to) == SizeOf(from));
    }
    return mode <= RoundMode::CAST_TRUNC || (mode == RoundMode::CAST_ODD && floatToHalf);
}
} // namespace Detail

template <typename T = DefaultType, typename U = DefaultType, OPGEN_OPTIONS(CastTrait) trait = castTrait, typename S,
          typename V>
void Cast(S& dst, V& src, MaskReg& mask, OPGEN_SITE)
{
    using namespace Detail;
    constexpr Type to = TYPE_OF<typename S::ActualT>;
    constexpr Type from = TYPE_OF<typename V::ActualT>;
    static_assert(NAMES<T, typename S::ActualT> && NAMES<U, typename V::ActualT>,
                  "a type argument is not the element type of its register");
    static_assert(Contains(CastTargets(from), to), "ascend950 has no register Cast between these dtypes");
    static_assert(LayoutFits(to, from, trait.layoutMode), "this Cast does not have the trait's RegLayout");
    static_assert(SaturationFits(to, from, trait.satMode), "this Cast needs SatMode::SAT or SatMode::NO_SAT");
    static_assert(RoundingFits(to, from, trait.roundMode), "this Cast does not have the trait's RoundMode");
    static_assert(trait.mrgMode == MaskMergeMode::ZEROING ||
                      (trait.mrgMode == MaskMergeMode::MERGING && trait.layoutMode <= RegLayout::ZERO),
                  "this Cast does not have the trait's MaskMergeMode");
    run::Cast(OPGEN_REG_CALL, to, from, trait, *dst.reg, *src.reg, mask);
}

template <typename T = DefaultType, RoundMode roundMode = RoundMode::CAST_NONE,
          MaskMergeMode mode = MaskMergeMode::ZEROING, typename S>
void Truncate(S& dst, S& src, MaskReg& mask, OPGEN_SITE)
{
    using namespace Detail;
    OPGEN_REG_LANE(T, S, (FLOATS | BF16));
    OPGEN_REG_ZEROING(mode);
    static_assert(roundMode <= RoundMode::CAST_TRUNC, "Truncate does not have this RoundMode");
    const CastTrait trait = {RegLayout::UNKNOWN, SatMode::NO_SAT, mode, roundMode};
    run::Cast(OPGEN_REG_CALL, TYPE_OF<Lane>, TYPE_OF<Lane>, trait, *dst.reg, *src.reg, mask);
}

#define OPGEN_REG_MULS_CAST(Name) \
    template <typename T0 = DefaultType, typename T1 = DefaultType, typename T2, RegLayout layout = RegLayout::ZERO, \
              typename T3, typename T4> \
    void Name(T3& dst, T4& src, T2 scalarValue, MaskReg& mask, OPGEN_SITE) \
    { \
        using namespace Detail; \
        OPGEN_REG_LANE(T0, T3, TYPES<half>); \
        static_assert(SAME<typename T4::ActualT, float> && SAME<T2, float>, "the factors are float"); \
        static_assert(LayoutFits(Type::F16, Type::F32, layout), "the layout is ZERO or ONE"); \
        run::MultiplyToHalf(OPGEN_REG_CALL, layout, *dst.reg, *src.reg, scalarValue, mask); \
    }
OPGEN_REG_MULS_CAST(MulsCast)
OPGEN_REG_MULS_CAST(FusedMulsCast)

} // namespace AscendC::Reg
