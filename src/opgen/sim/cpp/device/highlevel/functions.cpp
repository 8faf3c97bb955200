// High-level maths. Where the manual gives the method, its steps are followed, so that its errors show. The other
// functions are correctly rounded, and counted as one instruction.
#include <cmath>
#include <cstring>

#include "values.h"

namespace opgen_sim::highlevel {
namespace {

using AscendC::RoundMode;

template <typename Exact>
Values Rounded(const Values& x, const Values& y, Exact exact)
{
    Values result(x.type, x.count);
    Compute(Op::ADD, x.type, x.count, result.At(), x.From(), y.From()); // for its shadow
    auto* out = static_cast<float*>(result.At().data);
    for (size_t index = 0; index < x.count; ++index) {
        out[index] = float(exact(static_cast<const float*>(x.From().data)[index],
                                 static_cast<const float*>(y.From().data)[index]));
    }
    x.CountInstruction(1, 1);
    return result;
}

Values Rounded(const Values& x, double (*exact)(double))
{
    return Rounded(x, x, [exact](float value, float) { return exact(value); });
}

Values Clamped(const Values& x, float bound) { return x.Apply(Op::MIN, bound).Apply(Op::MAX, -bound); }
Values OnePlusExp(const Values& x) { return x.Apply(Op::EXP) + 1; }

Values GeluQuotient(const Values& x, const Values& divisor, Options options)
{
    return options.hurried && Arch() == 2201 ? x * divisor.Apply(Op::RECIPROCAL) : x / divisor;
}

// No exponent is positive, so the negative tail does not overflow to 0.
Values CubicGelu(const Values& x, Options options)
{
    const Values y = (x * x * x * 0.044715f + x) * 1.5957691216057308f;
    return GeluQuotient(x, OnePlusExp(y.Apply(Op::ABS) * -1), options) * y.Apply(Op::MIN, 0).Apply(Op::EXP);
}

Values QuotientTanh(const Values& x)
{
    const Values power = (Clamped(x, 8.8f) * 2).Apply(Op::EXP);
    return (power + -1) / (power + 1);
}

Values RationalErf(const Values& unbounded)
{
    const Values x = Clamped(unbounded, 3.92f);
    const Values square = x * x;
    Values numerator = square * 0.053443748819f + 7.5517016694f;
    for (const float coefficient : {101.62808918f, 1393.8061484f, 5063.7915060f, 29639.384698f}) {
        numerator = numerator * square + coefficient;
    }
    Values denominator = square + 31.212858877f;
    for (const float coefficient : {398.56963806f, 3023.1248150f, 13243.365831f, 26267.224157f}) {
        denominator = denominator * square + coefficient;
    }
    return numerator * x / denominator;
}

// exp(y ln |x|) by the chip's instructions, with the signs and special values of pow.
Values PowerByLogarithm(const Values& x, const Values& y)
{
    Values size(x.type, x.count);
    Compute(Op::ABS, x.type, x.count, size.At(), x.From());
    Compute(Op::LN, x.type, x.count, size.At(), size.From());
    Compute(Op::MUL, x.type, x.count, size.At(), size.From(), y.From());
    Compute(Op::EXP, x.type, x.count, size.At(), size.From());
    const auto* nextSize = static_cast<const float*>(size.From().data);
    return Rounded(x, y, [&nextSize](float base, float exponent) {
        const double exact = std::pow(double(base), double(exponent));
        const double computed = std::copysign(double(*nextSize++), exact);
        const bool isSpecial = !std::isfinite(base) || !std::isfinite(exponent) || base == 0 || exponent == 0;
        return isSpecial || std::isnan(exact) ? exact : computed;
    });
}

Values ExactPower(const Values& x, const Values& y)
{
    return Rounded(x, y, [](float base, float exponent) { return std::pow(double(base), double(exponent)); });
}

// Integers: Power by squaring, which wraps, and Sign.
Values OfIntegers(Function function, const Values& a, const Values& b)
{
    Values x(Type::I64, a.count), y(Type::I64, a.count), result(a.type, a.count);
    Convert(Type::I64, a.type, RoundMode::CAST_NONE, false, a.count, x.At(), a.From());
    Convert(Type::I64, a.type, RoundMode::CAST_NONE, false, a.count, y.At(), b.From());
    for (size_t index = 0; index < a.count; ++index) {
        int64_t& value = static_cast<int64_t*>(x.At().data)[index];
        const int64_t exponent = static_cast<int64_t*>(y.At().data)[index];
        uint64_t& shadow = static_cast<uint64_t*>(x.At().shadow)[index];
        shadow = (shadow | static_cast<uint64_t*>(y.At().shadow)[index]) != 0 ? ~0ULL : 0;
        if (function == Function::SIGN) {
            value = (value > 0) - (value < 0);
        } else if (exponent < 0) {
            value = value == 1 || value == -1 ? (exponent % 2 != 0 ? value : 1) : 0;
        } else {
            uint64_t product = 1;
            for (uint64_t factor = uint64_t(value), rest = uint64_t(exponent); rest != 0; rest >>= 1, factor *= factor) {
                product *= rest & 1 ? factor : 1;
            }
            value = int64_t(product);
        }
    }
    Convert(a.type, Type::I64, RoundMode::CAST_NONE, false, a.count, result.At(), x.From());
    a.CountInstruction(1, 1);
    return result;
}

Values OfFloats(Function function, const Values& x, const Values& y, Options options)
{
    switch (function) {
        case Function::TANH: return options.precise ? Rounded(x, std::tanh) : QuotientTanh(x);
        case Function::ERF: return options.precise ? Rounded(x, std::erf) : RationalErf(x);
        case Function::ERFC: return Rounded(x, std::erfc);
        case Function::SIGMOID: x.CountInstruction(1, 0); return x.Filled(1) / OnePlusExp(x * -1);
        case Function::SILU:
        case Function::SWISH: return x / OnePlusExp(x * -options.beta);
        case Function::GELU: return CubicGelu(x, options);
        case Function::FASTER_GELU: return GeluQuotient(x, OnePlusExp(x * -1.702f), options);
        case Function::SWI_GLU: return x * (y / OnePlusExp(y * -options.beta));
        case Function::POWER: return options.precise ? ExactPower(x, y) : PowerByLogarithm(x, y);
        case Function::SIN: return Rounded(x, std::sin);
        case Function::COS: return Rounded(x, std::cos);
        case Function::TAN:
            return Rounded(x, std::tan);
        case Function::ASIN:
            return Rounded(x, std::asin);
        case Function::ACOS:
            return Rounded(x, std::acos);
        case Function::ATAN:
            return Rounded(x, std::atan);
        case Function::SINH:
            return Rounded(x, std::sinh);
        case Function::COSH:
            return Rounded(x, std::cosh);
        case Function::ASINH:
            return Rounded(x, std::asinh);
        case Function::ACOSH:
            return Rounded(x, std::acosh);
        case Function::ATANH:
            return Rounded(x, std::atanh);
        case Function::FMOD:
            return Rounded(x, y, [](float dividend, float divisor) { return std::fmod(dividend, divisor); });
        case Function::LOG:
            return x.Apply(Op::LN);
        case Function::LOG2: return x.Apply(Op::LN) * 1.4426950408889634f;
        case Function::LOG10: return x.Apply(Op::LN) * 0.4342944819032518f;
        case Function::FLOOR: return Rounded(x, std::floor);
        case Function::CEIL: return Rounded(x, std::ceil);
        case Function::TRUNC: return Rounded(x, std::trunc);
        case Function::ROUND: return Rounded(x, std::nearbyint);
        default: return Rounded(x, [](double value) { return double((value > 0) - (value < 0)); });
    }
}

bool StaysInHalf(Function function, Options options)
{
    switch (function) {
        case Function::SIGMOID: return Arch() == 2201;
        case Function::GELU:
        case Function::FASTER_GELU: return !options.precise;
        default: return function == Function::SILU || function == Function::SWISH || function == Function::LOG;
    }
}

// The manual promises this only for Gelu. The library's code for the others reads its source before it writes, and
// released operators rely on that.
bool WorksInPlace(Function function)
{
    return function == Function::GELU || function == Function::FASTER_GELU || function == Function::TANH ||
           function == Function::SIGMOID || function == Function::LOG;
}

// The least scratch on 2201, in repeats of 256 B.
uint32_t ScratchRepeats(Function function, Type type, bool hasScalar)
{
    const bool isHalf = type == Type::F16;
    switch (function) {
        case Function::TANH: return isHalf ? 4 : 1;
        case Function::ERF:
        case Function::SIN:
        case Function::COS: return isHalf ? 8 : 3;
        case Function::POWER: return isHalf ? 8 : (type == Type::F32 ? 5 : 6) + hasScalar;
        case Function::SWI_GLU: return isHalf ? 6 : 0;
        case Function::SIGN: return 3;
        case Function::SIGMOID:
        case Function::GELU:
        case Function::FASTER_GELU:
        case Function::ERFC: return 1;
        case Function::SILU:
        case Function::SWISH:
        case Function::LOG:
        case Function::LOG10: return 0;
        default: return isHalf ? 1 : 0;
    }
}

// On 3510 the library works in registers, but the precise Power keeps three floats for each of 32 elements or more.
uint32_t ScratchBytes(Function function, Type type, bool hasScalar, Options options)
{
    if (Arch() == 2201) {
        return ScratchRepeats(function, type, hasScalar) * REPEAT_BYTES;
    }
    return function == Function::POWER && options.precise ? 3 * 32 * sizeof(float) : 0;
}

} // namespace

void Evaluate(const Call& call, Function function, Argument dst, Argument a, Argument b, Argument tmp, uint32_t count,
              Options options)
{
    BeginCall(call);
    const bool binary = function == Function::POWER || function == Function::SWI_GLU || function == Function::FMOD;
    const uint64_t bytes = uint64_t(count) * SizeOf(call.type);
    dst = FirstBytes(dst, bytes);
    a = FirstBytes(a, bytes);
    b = binary ? FirstBytes(b, bytes) : a;
    if (!WorksInPlace(function) || dst.address != a.address) {
        RequireApart(dst, a, "the destination and a source");
        RequireApart(dst, b, "the destination and a source");
    }
    if (function == Function::POWER || function == Function::SIGN) {
        RequireLibraryScratch(4 * BLOCK_BYTES); // for the Select inside
    }
    if (count == 0) {
        return;
    }
    if (bytes > 1 << 24) {
        Fail("ub-bounds", dst.address, "%u elements are more than UB holds", count);
    }
    const bool hasScalar = a.scalar != nullptr || b.scalar != nullptr;
    UseScratch(tmp, ScratchBytes(function, call.type, hasScalar, options), {dst, a, b});
    const bool widen = IsFloat(call.type) && !StaysInHalf(function, options);
    const Type working = widen ? Type::F32 : call.type;
    const Values x = Values::Read(call.type, count, a).As(working);
    const Values y = binary ? Values::Read(call.type, count, b).As(working) : x;
    const Values result = IsFloat(call.type) ? OfFloats(function, x, y, options) : OfIntegers(function, x, y);
    const bool tiesAway = function == Function::ERF && Arch() == 2201;
    result.As(call.type, tiesAway ? RoundMode::CAST_ROUND : RoundMode::CAST_RINT).Write(dst);
    EndCall();
}

} // namespace opgen_sim::highlevel
