// Making and combining masks. Each old name follows its new one.
#pragma once

#include "registers.h"

namespace AscendC::Reg {

template <typename T, MaskPattern mode = MaskPattern::ALL, const RegTrait& regTrait = RegTraitNumOne>
MaskReg CreateMask(OPGEN_SITE)
{
    static_assert(regTrait.REG_NUM == 1, "the simulator does not model RegTraitNumTwo");
    MaskReg mask;
    Detail::run::PatternMask(OPGEN_REG_CALL, sizeof(T), mode, mask);
    return mask;
}

template <typename T, const RegTrait& regTrait = RegTraitNumOne>
MaskReg UpdateMask(uint32_t& scalarValue, OPGEN_SITE)
{
    static_assert(regTrait.REG_NUM == 1, "the simulator does not model RegTraitNumTwo");
    MaskReg mask;
    Detail::run::CountMask(OPGEN_REG_CALL, sizeof(T), scalarValue, mask);
    return mask;
}

template <typename T = DefaultType, int16_t offset, typename U>
void MaskGenWithRegTensor(MaskReg& dst, U& src, OPGEN_SITE)
{
    OPGEN_REG_LANE(T, U, Detail::ANY);
    static_assert(sizeof(Lane) == 2 || sizeof(Lane) == 4, "the lanes have 16 or 32 bits");
    static_assert(offset >= 0 && offset < int(8 * sizeof(Lane)), "the offset is outside the register");
    Detail::run::MaskFromBits(OPGEN_REG_CALL, sizeof(Lane), offset, dst, *src.reg);
}

#define OPGEN_MASK_UNARY(Name, op) \
    inline void Name(MaskReg& dst, MaskReg& src, MaskReg& mask, OPGEN_SITE) \
    { \
        Detail::run::CombineMasks(OPGEN_REG_CALL, Detail::Op::op, dst, src, src, &mask); \
    }
OPGEN_MASK_UNARY(Not, NOT)
OPGEN_MASK_UNARY(MaskNot, NOT)
OPGEN_MASK_UNARY(Move, COPY)
OPGEN_MASK_UNARY(MaskMov, COPY)

#define OPGEN_MASK_COPY(Name) \
    inline void Name(MaskReg& dst, MaskReg& src, OPGEN_SITE) \
    { \
        Detail::run::CombineMasks(OPGEN_REG_CALL, Detail::Op::COPY, dst, src, src, nullptr); \
    }
OPGEN_MASK_COPY(Move)
OPGEN_MASK_COPY(MaskMov)

#define OPGEN_MASK_BINARY(Name, op) \
    inline void Name(MaskReg& dst, MaskReg& src0, MaskReg& src1, MaskReg& mask, OPGEN_SITE) \
    { \
        Detail::run::CombineMasks(OPGEN_REG_CALL, Detail::Op::op, dst, src0, src1, &mask); \
    }
OPGEN_MASK_BINARY(And, AND)
OPGEN_MASK_BINARY(MaskAnd, AND)
OPGEN_MASK_BINARY(Or, OR)
OPGEN_MASK_BINARY(MaskOr, OR)
OPGEN_MASK_BINARY(Xor, XOR)
OPGEN_MASK_BINARY(MaskXor, XOR)

#define OPGEN_MASK_SELECT(Name) \
    inline void Name(MaskReg& dst, MaskReg& src0, MaskReg& src1, MaskReg& mask, OPGEN_SITE) \
    { \
        Detail::run::SelectMask(OPGEN_REG_CALL, dst, src0, src1, mask); \
    }
OPGEN_MASK_SELECT(Select)
OPGEN_MASK_SELECT(MaskSel)

#define OPGEN_MASK_INTERLEAVE(Name, inverse) \
    template <typename T> \
    void Name(MaskReg& dst0, MaskReg& dst1, MaskReg& src0, MaskReg& src1, OPGEN_SITE) \
    { \
        static_assert(sizeof(T) <= 4, "the lanes have 8, 16 or 32 bits"); \
        Detail::run::InterleaveMasks(OPGEN_REG_CALL, sizeof(T), inverse, dst0, dst1, src0, src1); \
    }
OPGEN_MASK_INTERLEAVE(Interleave, false)
OPGEN_MASK_INTERLEAVE(MaskInterleave, false)
OPGEN_MASK_INTERLEAVE(DeInterleave, true)
OPGEN_MASK_INTERLEAVE(MaskDeInterleave, true)

#define OPGEN_MASK_PACK(Name, inverse) \
    template <HighLowPart part = HighLowPart::LOWEST> \
    void Name(MaskReg& dst, MaskReg& src, OPGEN_SITE) \
    { \
        Detail::run::PackMask(OPGEN_REG_CALL, part == HighLowPart::HIGHEST, inverse, dst, src); \
    }
OPGEN_MASK_PACK(Pack, false)
OPGEN_MASK_PACK(MaskPack, false)
OPGEN_MASK_PACK(UnPack, true)
OPGEN_MASK_PACK(MaskUnPack, true)

} // namespace AscendC::Reg
