// High-level maths and activations on tensors in UB.
#pragma once

#include "../basic/operands.h"
#include "runtime.h"

namespace opgen_sim::highlevel {
template <typename T>
Argument Arg(const AscendC::LocalTensor<T>& tensor)
{
    return {tensor.Address(), tensor.Owner(), tensor.GetLength()};
}
template <typename T>
Argument Arg(const T& scalar)
{
    return {nullptr, nullptr, 0, &scalar};
}
} // namespace opgen_sim::highlevel

#define OPGEN_LIBRARY_CALL(types) ::opgen_sim::highlevel::Call{__func__, site, ::opgen_sim::TYPE_OF<T>, types}

namespace AscendC {

#define OPGEN_ALGORITHMS(Name, DEFAULT, plain, precise)                        \
    enum class Name##Algo{plain = 0, precise};                                 \
    struct Name##Config {                                                      \
        Name##Algo algo = Name##Algo::plain;                                   \
        constexpr bool IsPrecise() const { return algo != Name##Algo::plain; } \
    };                                                                         \
    inline constexpr Name##Config DEFAULT = {};
OPGEN_ALGORITHMS(Tanh, DEFAULT_TANH_CONFIG, INTRINSIC, SUBSECTION_COMPENSATION)
OPGEN_ALGORITHMS(Erf, defaultErfConfig, PADE_APPROXIMATION, SUBSECTION_POLYNOMIAL_APPROXIMATION)
OPGEN_ALGORITHMS(Sin, defaultSinConfig, POLYNOMIAL_APPROXIMATION, RADIAN_REDUCTION)
OPGEN_ALGORITHMS(Cos, defaultCosConfig, POLYNOMIAL_APPROXIMATION, RADIAN_REDUCTION)
OPGEN_ALGORITHMS(Power, defaultPowerConfig, INTRINSIC, DOUBLE_FLOAT_TECH)
OPGEN_ALGORITHMS(Atan, defaultAtanConfig, TAYLOR_EXPANSION, POLYNOMIAL_APPROXIMATION)

enum class FmodAlgo { NORMAL = 0, ITERATION_COMPENSATION };
struct FmodConfig {
    FmodAlgo algo = FmodAlgo::NORMAL;
    uint32_t iterationNum = 11;
};
inline constexpr FmodConfig DEFAULT_FMOD_CONFIG = {};

// Only 3510 has a choice of algorithms.
#if __NPU_ARCH__ == 3510
#define OPGEN_CONFIGURED(Name, DEFAULT) bool isReuseSource = false, OPGEN_OPTIONS(Name##Config) config = DEFAULT
#define OPGEN_IS_PRECISE config.IsPrecise()
#else
#define OPGEN_CONFIGURED(Name, DEFAULT) bool isReuseSource = false
#define OPGEN_IS_PRECISE false
#endif

#define OPGEN_EVALUATE(function, types, a, b, tmp, count, ...) \
    { \
        namespace library = ::opgen_sim::highlevel; \
        using library::Arg; \
        library::Evaluate(OPGEN_LIBRARY_CALL(types), library::Function::function, Arg(dst), a, b, tmp, count, \
                          {__VA_ARGS__}); \
    }

// With and without `tmp`, and with and without a count. The last arguments are template parameters.
#define OPGEN_UNARY_FUNCTION(Name, function, types, precise, ...) \
    template <typename T, __VA_ARGS__> \
    void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& tmp, uint32_t count, \
              OPGEN_SITE) OPGEN_EVALUATE(function, types, Arg(src), {}, Arg(tmp), count, precise) \
    template <typename T, __VA_ARGS__> \
    void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& tmp, OPGEN_SITE) \
        OPGEN_EVALUATE(function, types, Arg(src), {}, Arg(tmp), src.GetSize(), precise) \
    template <typename T, __VA_ARGS__> \
    void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count, OPGEN_SITE) \
        OPGEN_EVALUATE(function, types, Arg(src), {}, {}, count, precise) \
    template <typename T, __VA_ARGS__> \
    void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, OPGEN_SITE) \
        OPGEN_EVALUATE(function, types, Arg(src), {}, {}, src.GetSize(), precise)

#define OPGEN_FLOATS ::opgen_sim::dtypes::FLOATS
#define OPGEN_PLAIN_FUNCTION(Name, function) \
    OPGEN_UNARY_FUNCTION(Name, function, OPGEN_FLOATS, false, bool isReuseSource = false)

OPGEN_UNARY_FUNCTION(Tanh, TANH, OPGEN_FLOATS, OPGEN_IS_PRECISE, OPGEN_CONFIGURED(Tanh, DEFAULT_TANH_CONFIG))
OPGEN_UNARY_FUNCTION(Erf, ERF, OPGEN_FLOATS, OPGEN_IS_PRECISE, OPGEN_CONFIGURED(Erf, defaultErfConfig))
OPGEN_UNARY_FUNCTION(Sin, SIN, OPGEN_FLOATS, OPGEN_IS_PRECISE, OPGEN_CONFIGURED(Sin, defaultSinConfig))
OPGEN_UNARY_FUNCTION(Cos, COS, OPGEN_FLOATS, OPGEN_IS_PRECISE, OPGEN_CONFIGURED(Cos, defaultCosConfig))
#define OPGEN_GELU_OPTIONS highPrecision, 1, highPerformance
OPGEN_UNARY_FUNCTION(Gelu, GELU, OPGEN_FLOATS, OPGEN_GELU_OPTIONS, bool highPrecision = false, bool highPerformance = false)
OPGEN_UNARY_FUNCTION(FasterGelu, FASTER_GELU, OPGEN_FLOATS, OPGEN_GELU_OPTIONS, bool highPrecision = false,
                     bool highPerformance = false)
OPGEN_PLAIN_FUNCTION(Erfc, ERFC)
OPGEN_PLAIN_FUNCTION(Sigmoid, SIGMOID)
OPGEN_PLAIN_FUNCTION(Tan, TAN)
OPGEN_PLAIN_FUNCTION(Asin, ASIN)
OPGEN_PLAIN_FUNCTION(Acos, ACOS)
OPGEN_UNARY_FUNCTION(Atan, ATAN, OPGEN_FLOATS, OPGEN_IS_PRECISE, OPGEN_CONFIGURED(Atan, defaultAtanConfig))
OPGEN_PLAIN_FUNCTION(Sinh, SINH)
OPGEN_PLAIN_FUNCTION(Cosh, COSH)
OPGEN_PLAIN_FUNCTION(Asinh, ASINH)
OPGEN_PLAIN_FUNCTION(Acosh, ACOSH)
OPGEN_PLAIN_FUNCTION(Atanh, ATANH)
OPGEN_PLAIN_FUNCTION(Log, LOG)
OPGEN_PLAIN_FUNCTION(Log2, LOG2)
OPGEN_PLAIN_FUNCTION(Log10, LOG10)
OPGEN_PLAIN_FUNCTION(Floor, FLOOR)
OPGEN_PLAIN_FUNCTION(Ceil, CEIL)
OPGEN_PLAIN_FUNCTION(Trunc, TRUNC)
OPGEN_PLAIN_FUNCTION(Round, ROUND)
OPGEN_UNARY_FUNCTION(Sign, SIGN, OPGEN_FLOATS | opgen_sim::dtypes::ByChip(0, opgen_sim::TYPES<int64_t>), false,
                     bool isReuseSource = false)

template <typename T, bool isReuseSource = false>
void Silu(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count, OPGEN_SITE)
    OPGEN_EVALUATE(SILU, OPGEN_FLOATS, Arg(src), {}, {}, count, false)

        template <typename T, bool isReuseSource = false>
        void Swish(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count, const T beta, OPGEN_SITE)
            OPGEN_EVALUATE(SWISH, OPGEN_FLOATS, Arg(src), {}, {}, count, false, float(beta))

#define OPGEN_FMOD(tmp, count, ...)                                                                           \
    template <typename T, OPGEN_CONFIGURED(Fmod, DEFAULT_FMOD_CONFIG)>                                        \
    void Fmod(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, __VA_ARGS__) \
        OPGEN_EVALUATE(FMOD, OPGEN_FLOATS, Arg(src0), Arg(src1), tmp, count, false)
                OPGEN_FMOD(Arg(tmp), count, const LocalTensor<uint8_t>& tmp, uint32_t count, OPGEN_SITE)
                    OPGEN_FMOD(Arg(tmp), src0.GetSize(), const LocalTensor<uint8_t>& tmp, OPGEN_SITE)
                        OPGEN_FMOD({}, count, uint32_t count, OPGEN_SITE) OPGEN_FMOD({}, src0.GetSize(), OPGEN_SITE)

#define OPGEN_SWI_GLU(tmp, count, ...) \
    template <typename T, bool isReuseSource = false> \
    void SwiGLU(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, float beta, \
                __VA_ARGS__) OPGEN_EVALUATE(SWI_GLU, OPGEN_FLOATS, Arg(src0), Arg(src1), tmp, count, false, beta)
                            OPGEN_SWI_GLU(Arg(tmp), count, const LocalTensor<uint8_t>& tmp, uint32_t count, OPGEN_SITE)
                                OPGEN_SWI_GLU(Arg(tmp), src0.GetSize(), const LocalTensor<uint8_t>& tmp, OPGEN_SITE)
                                    OPGEN_SWI_GLU({}, count, uint32_t count, OPGEN_SITE)
                                        OPGEN_SWI_GLU({}, src0.GetSize(), OPGEN_SITE)

} // namespace AscendC

namespace opgen_sim::dtypes {
constexpr TypeSet Power(bool precise)
{
    return FLOATS | ByChip(opgen_sim::TYPES<int32_t>, precise ? BF16 : INT8S | INT16S | INT32S);
}
} // namespace opgen_sim::dtypes

namespace AscendC {

#define OPGEN_POWER_FORM(Base, Exponent, tmp, count, ...) \
    template <typename T, OPGEN_CONFIGURED(Power, defaultPowerConfig)> \
    void Power(const LocalTensor<T>& dst, const Base& base, const Exponent& exponent, __VA_ARGS__) \
        OPGEN_EVALUATE(POWER, opgen_sim::dtypes::Power(OPGEN_IS_PRECISE), Arg(base), Arg(exponent), tmp, count, OPGEN_IS_PRECISE)
#define OPGEN_POWER(Base, Exponent, tensor) \
    OPGEN_POWER_FORM(Base, Exponent, Arg(tmp), count, const LocalTensor<uint8_t>& tmp, uint32_t count, OPGEN_SITE) \
    OPGEN_POWER_FORM(Base, Exponent, Arg(tmp), tensor.GetSize(), const LocalTensor<uint8_t>& tmp, OPGEN_SITE) \
    OPGEN_POWER_FORM(Base, Exponent, {}, count, uint32_t count, OPGEN_SITE) \
    OPGEN_POWER_FORM(Base, Exponent, {}, tensor.GetSize(), OPGEN_SITE)
OPGEN_POWER(LocalTensor<T>, LocalTensor<T>, base)
OPGEN_POWER(LocalTensor<T>, T, base)
OPGEN_POWER(T, LocalTensor<T>, exponent)

} // namespace AscendC
