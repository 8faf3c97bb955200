// Comparisons into packed bits, and selection by them.
#pragma once

#include "operands.h"

namespace AscendC {

// In the order of opgen_sim::SelectMode.
enum class SELMODE : uint8_t { VSEL_CMPMASK_SPR = 0, VSEL_TENSOR_SCALAR_MODE, VSEL_TENSOR_TENSOR_MODE };

template <typename T, typename U>
void Compare(const LocalTensor<U>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, CMPMODE mode,
             uint32_t count, OPGEN_SITE)
{
    using namespace opgen_sim;
    CompareVector({"Compare", dtypes::COMPARE, site}, mode, Counted(count), dst.Pointer(), Of(src0), Of(src1));
}
template <typename T, typename U, bool isSetMask = true>
void Compare(const LocalTensor<U>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, CMPMODE mode,
             opgen_sim::MaskArgument mask, int64_t repeats, const BinaryRepeatParams& params, OPGEN_SITE)
{
    using namespace opgen_sim;
    CompareVector({"Compare", dtypes::COMPARE, site}, mode, mask.Repeat(repeats, isSetMask), dst.Pointer(),
                  Src0(src0, params), Src1(src1, params));
}

#define OPGEN_COMPARE_SCALAR(Name)                                                                                   \
    template <typename T, typename U>                                                                                \
    void Name(const LocalTensor<U>& dst, const LocalTensor<T>& src, const opgen_sim::ScalarFor<T> scalar,            \
              CMPMODE mode, uint32_t count, OPGEN_SITE)                                                              \
    {                                                                                                                \
        using namespace opgen_sim;                                                                                   \
        CompareVector({#Name, dtypes::COMPARE, site}, mode, Counted(count), dst.Pointer(), Of(src), Scalar(scalar)); \
    }                                                                                                                \
    template <typename T, typename U, bool isSetMask = true>                                                         \
    void Name(const LocalTensor<U>& dst, const LocalTensor<T>& src, const opgen_sim::ScalarFor<T> scalar,            \
              CMPMODE mode, opgen_sim::MaskArgument mask, int64_t repeats, const UnaryRepeatParams& params,          \
              OPGEN_SITE)                                                                                            \
    {                                                                                                                \
        using namespace opgen_sim;                                                                                   \
        CompareVector({#Name, dtypes::COMPARE, site}, mode, mask.Repeat(repeats, isSetMask), dst.Pointer(),          \
                      Src(src, params), Scalar(scalar));                                                             \
    }
OPGEN_COMPARE_SCALAR(Compares)
OPGEN_COMPARE_SCALAR(CompareScalar)
#undef OPGEN_COMPARE_SCALAR

template <typename T, typename U>
void Select(const LocalTensor<T>& dst, const LocalTensor<U>& bits, const LocalTensor<T>& src0,
            const LocalTensor<T>& src1, SELMODE mode, uint32_t count, OPGEN_SITE)
{
    using namespace opgen_sim;
    SelectVector({"Select", dtypes::SELECT, site}, SelectMode(mode), Counted(count), Of(dst), bits.Pointer(), Of(src0),
                 Of(src1));
}
template <typename T, typename U>
void Select(const LocalTensor<T>& dst, const LocalTensor<U>& bits, const LocalTensor<T>& src0,
            opgen_sim::ScalarFor<T> src1, SELMODE mode, uint32_t count, OPGEN_SITE)
{
    using namespace opgen_sim;
    SelectVector({"Select", dtypes::SELECT, site}, SelectMode(mode), Counted(count), Of(dst), bits.Pointer(), Of(src0),
                 Scalar(src1));
}
template <typename T, typename U, bool isSetMask = true>
void Select(const LocalTensor<T>& dst, const LocalTensor<U>& bits, const LocalTensor<T>& src0,
            const LocalTensor<T>& src1, SELMODE mode, opgen_sim::MaskArgument mask, int64_t repeats,
            const BinaryRepeatParams& params, OPGEN_SITE)
{
    using namespace opgen_sim;
    SelectVector({"Select", dtypes::SELECT, site}, SelectMode(mode), mask.Repeat(repeats, isSetMask), Dst(dst, params),
                 bits.Pointer(), Src0(src0, params), Src1(src1, params));
}
template <typename T, typename U, bool isSetMask = true>
void Select(const LocalTensor<T>& dst, const LocalTensor<U>& bits, const LocalTensor<T>& src0,
            opgen_sim::ScalarFor<T> src1, SELMODE mode, opgen_sim::MaskArgument mask, int64_t repeats,
            const BinaryRepeatParams& params, OPGEN_SITE)
{
    using namespace opgen_sim;
    SelectVector({"Select", dtypes::SELECT, site}, SelectMode(mode), mask.Repeat(repeats, isSetMask), Dst(dst, params),
                 bits.Pointer(), Src0(src0, params), Scalar(src1));
}

#if __NPU_ARCH__ == 3510
template <typename T, typename U>
void Select(const LocalTensor<T>& dst, const LocalTensor<U>& bits, opgen_sim::ScalarFor<T> src0,
            const LocalTensor<T>& src1, SELMODE mode, uint32_t count, OPGEN_SITE)
{
    using namespace opgen_sim;
    SelectVector({"Select", dtypes::SELECT, site}, SelectMode(mode), Counted(count), Of(dst), bits.Pointer(),
                 Scalar(src0), Of(src1));
}
#endif

} // namespace AscendC
