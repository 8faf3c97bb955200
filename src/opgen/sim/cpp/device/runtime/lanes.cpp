// Arithmetic, comparison and reduction of dense lanes.
#include <math.h>

#include <algorithm>

#include "numbers.h"

namespace opgen_sim::rt {

bool AllDefined(const void* shadow, size_t bytes)
{
    const uint8_t* at = static_cast<const uint8_t*>(shadow);
    return bytes == 0 || (at[0] == 0 && memcmp(at, at + 1, bytes - 1) == 0);
}

void SpreadUndefined(size_t count, uint32_t dstSize, void* shadow, uint32_t srcSize, Source a, Source b, Source c)
{
    const auto defined = [&](size_t first, size_t bytes) {
        return IsDefined(a, first, bytes) && IsDefined(b, first, bytes) && IsDefined(c, first, bytes);
    };
    if (defined(0, count * srcSize)) {
        memset(shadow, 0, count * dstSize);
        return;
    }
    for (size_t i = 0; i < count; ++i) {
        memset(static_cast<uint8_t*>(shadow) + i * dstSize, defined(i * srcSize, srcSize) ? 0 : UNDEFINED, dstSize);
    }
}

namespace {

template <typename T, typename Function> void ApplyEach(size_t count, T* a, const T* b, Function function)
{
    for (size_t i = 0; i < count; ++i) {
        a[i] = function(a[i], b[i]);
    }
}

// A NaN wins, and +0 is above -0.
float LargerFloat(float a, float b) { return a != a || a > b || (a == b && !signbit(a)) ? a : b; }
float SmallerFloat(float a, float b) { return a != a || a < b || (a == b && signbit(a)) ? a : b; }
float Rectified(float a) { return a <= 0 ? 0.0F : a; }

// The manual gives no figure for 2201's reciprocal beyond missing 1e-3; this keeps 8 fraction bits and is never exact.
float Estimated(float exact)
{
    if (Arch() != 2201 || !isnormal(exact)) {
        return exact;
    }
    return __builtin_bit_cast(float, (__builtin_bit_cast(uint32_t, exact) - 1) & ~0x7FFFU);
}

void FlushSubnormals(Type type, size_t count, float* values)
{
    const float smallest = type == Type::F16 ? 0x1p-14F : 0x1p-126F;
    for (size_t i = 0; i < count; ++i) {
        values[i] = fabsf(values[i]) < smallest ? copysignf(0, values[i]) : values[i];
    }
}

void SaturateHalves(size_t count, float* values)
{
    constexpr float largest = WidenHalf(0x7BFF);
    for (size_t i = 0; i < count; ++i) {
        values[i] = isnan(values[i]) ? 0 : std::clamp(values[i], -largest, largest);
    }
}

void RoundTo(Type type, size_t count, float* values)
{
    if (type != Type::F32) {
        uint16_t narrow[PIECE];
        NarrowFloats(type, count, values, narrow);
        WidenFloats(type, count, narrow, values);
    }
}

void MultiplyAdd(Type type, size_t count, float* a, const float* b, const float* c)
{
    if (Arch() == 2201) {
        ApplyEach(count, a, b, [](float x, float y) { return x * y; });
        RoundTo(type, count, a);
        return ApplyEach(count, a, c, [](float x, float y) { return x + y; });
    }
    for (size_t i = 0; i < count; ++i) {
        if (type == Type::F32) {
            a[i] = fmaf(a[i], b[i], c[i]);
        } else {
            const double wide = double(a[i]) * b[i] + c[i];
            a[i] = type == Type::F16 ? float(half(wide)) : float(bfloat16_t(wide));
        }
    }
}

// The 16-bit floats are computed in float. Rounding that again is exact for + - * / and the root, as 24 >= 2 * 11 + 2.
void ApplyToFloats(Op op, Type type, size_t n, float* a, const float* b, const float* c)
{
    switch (op) {
        case Op::ABS: return ApplyEach(n, a, a, [](float x, float) { return fabsf(x); });
        case Op::NEG: return ApplyEach(n, a, a, [](float x, float) { return -x; });
        case Op::RELU: return ApplyEach(n, a, a, [](float x, float) { return Rectified(x); });
        case Op::EXP: return ApplyEach(n, a, a, [](float x, float) { return expf(x); });
        case Op::LN: return ApplyEach(n, a, a, [](float x, float) { return logf(x); });
        case Op::SQRT: return ApplyEach(n, a, a, [](float x, float) { return sqrtf(x); });
        case Op::RSQRT: return ApplyEach(n, a, a, [](float x, float) { return Estimated(1 / sqrtf(x)); });
        case Op::RECIPROCAL: return ApplyEach(n, a, a, [](float x, float) { return Estimated(1 / x); });
        case Op::ADD: return ApplyEach(n, a, b, [](float x, float y) { return x + y; });
        case Op::SUB: return ApplyEach(n, a, b, [](float x, float y) { return x - y; });
        case Op::MUL: return ApplyEach(n, a, b, [](float x, float y) { return x * y; });
        case Op::DIV: return ApplyEach(n, a, b, [](float x, float y) { return x / y; });
        case Op::MAX: return ApplyEach(n, a, b, [](float x, float y) { return LargerFloat(x, y); });
        case Op::MIN: return ApplyEach(n, a, b, [](float x, float y) { return SmallerFloat(x, y); });
        case Op::LEAKY_RELU: return ApplyEach(n, a, b, [](float x, float y) { return signbit(x) ? x * y : x; });
        case Op::ADD_RELU: return ApplyEach(n, a, b, [](float x, float y) { return Rectified(x + y); });
        case Op::SUB_RELU: return ApplyEach(n, a, b, [](float x, float y) { return Rectified(x - y); });
        case Op::MULTIPLY_ADD: return MultiplyAdd(type, n, a, b, c);
        default: Fail("unsupported", nullptr, "it is not defined for %s", NameOf(type));
    }
}

void ComputeFloats(Op op, Type type, size_t count, void* dst, Source a, Source b, Source c, bool keepSubnormals)
{
    const bool flushes = Arch() == 3510 && !keepSubnormals && ((op >= Op::EXP && op <= Op::RECIPROCAL) || op == Op::DIV);
    float values[3][PIECE];
    const void* sources[] = {a.data, b.data, c.data};
    for (int i = 0; i < 3 && sources[i] != nullptr; ++i) {
        WidenFloats(type, count, sources[i], values[i]);
        FlushSubnormals(type, flushes ? count : 0, values[i]);
    }
    ApplyToFloats(op, type, count, values[0], values[1], values[2]);
    if (flushes) {
        RoundTo(type, count, values[0]);
        FlushSubnormals(type, count, values[0]);
    }
    if (type == Type::F16 && (CoreRegisters().control >> 48 & 1) == 0) {
        SaturateHalves(count, values[0]);
    }
    NarrowFloats(type, count, values[0], dst);
}

// Wraps on overflow. What the chips give for a division by zero is not documented; here it is all ones.
int64_t IntegerResult(Op op, Type type, int64_t a, int64_t b, int64_t c)
{
    const uint64_t x = a;
    const uint64_t y = b;
    const bool less = type == Type::U64 ? x < y : a < b;
    switch (op) {
        case Op::ABS: return a < 0 ? 0 - x : x;
        case Op::NEG: return 0 - x;
        case Op::RELU: return std::max<int64_t>(a, 0);
        case Op::RECIPROCAL: return IntegerResult(Op::DIV, type, 1, a, 0);
        case Op::ADD: return x + y;
        case Op::SUB: return x - y;
        case Op::MUL: return x * y;
        case Op::DIV: return b == 0 ? UINT64_MAX : type == Type::U64 ? x / y : b == -1 ? 0 - x : uint64_t(a / b);
        case Op::MAX: return less ? b : a;
        case Op::MIN: return less ? a : b;
        case Op::SHIFT_LEFT: return y < 64 ? x << y : 0;
        case Op::SHIFT_RIGHT: return IsUnsigned(type) ? (y < 64 ? x >> y : 0) : uint64_t(a >> std::min<uint64_t>(y, 63));
        case Op::ADD_RELU: return std::max<int64_t>(x + y, 0);
        case Op::SUB_RELU: return std::max<int64_t>(x - y, 0);
        case Op::MULTIPLY_ADD: return x * y + c;
        default: Fail("unsupported", nullptr, "it is not defined for %s", NameOf(type));
    }
}

void ComputeIntegers(Op op, Type type, size_t count, void* dst, Source a, Source b, Source c)
{
    int64_t values[3][PIECE] = {};
    const void* sources[] = {a.data, b.data, c.data};
    for (int i = 0; i < 3 && sources[i] != nullptr; ++i) {
        WidenIntegers(type, count, sources[i], values[i]);
    }
    for (size_t i = 0; i < count; ++i) {
        values[0][i] = IntegerResult(op, type, values[0][i], values[1][i], values[2][i]);
    }
    WrapIntegers(type, count, values[0], dst);
}

// Bit by bit, so that packed masks with undefined tails can be combined: a defined 0 decides AND, a defined 1 decides OR.
void ComputeBits(Op op, size_t bytes, Lanes dst, Source a, Source b)
{
    const auto byteOf = [](const void* at, size_t i) -> uint8_t { return at ? static_cast<const uint8_t*>(at)[i] : 0; };
    for (size_t i = 0; i < bytes; ++i) {
        const uint8_t x = byteOf(a.data, i);
        const uint8_t y = byteOf(b.data, i);
        const uint8_t xUndefined = byteOf(a.shadow, i);
        const uint8_t yUndefined = byteOf(b.shadow, i);
        const uint8_t open = op == Op::AND ? (x | xUndefined) & (y | yUndefined) :
                             op == Op::OR  ? (~x | xUndefined) & (~y | yUndefined) : 0xFF;
        static_cast<uint8_t*>(dst.data)[i] = op == Op::AND ? x & y : op == Op::OR ? x | y : op == Op::XOR ? x ^ y : ~x;
        static_cast<uint8_t*>(dst.shadow)[i] = (xUndefined | yUndefined) & open;
    }
}

template <typename T> void CompareEach(AscendC::CMPMODE mode, size_t count, uint8_t* dst, const T* a, const T* b)
{
    // Whether the mode holds when a is less, equal, greater or neither. On 2201 even NE is false for a NaN.
    static const uint8_t outcomes[][4] = {{1, 0, 0, 0}, {0, 0, 1, 0}, {0, 1, 0, 0}, {1, 1, 0, 0}, {0, 1, 1, 0}, {1, 0, 1, 1}};
    uint8_t holds[4];
    memcpy(holds, outcomes[int(mode)], sizeof(holds));
    holds[3] &= Arch() != 2201;
    for (size_t i = 0; i < count; ++i) {
        dst[i] = holds[3 - 3 * (a[i] < b[i]) - 2 * (a[i] == b[i]) - (a[i] > b[i])];
    }
}

void ComparePiece(AscendC::CMPMODE mode, Type type, size_t count, uint8_t* dst, const void* a, const void* b)
{
    if (type == Type::F64) {
        CompareEach(mode, count, dst, static_cast<const double*>(a), static_cast<const double*>(b));
    } else if (type == Type::U64) {
        CompareEach(mode, count, dst, static_cast<const uint64_t*>(a), static_cast<const uint64_t*>(b));
    } else if (IsFloat(type)) {
        float values[2][PIECE];
        WidenFloats(type, count, a, values[0]);
        WidenFloats(type, count, b, values[1]);
        CompareEach(mode, count, dst, values[0], values[1]);
    } else {
        int64_t values[2][PIECE];
        WidenIntegers(type, count, a, values[0]);
        WidenIntegers(type, count, b, values[1]);
        CompareEach(mode, count, dst, values[0], values[1]);
    }
}

// Folds neighbours, level by level, into `values[0]`. An odd last value moves up a level unchanged.
template <typename T, typename Function> void FoldPairs(size_t count, T* values, Function function)
{
    for (; count > 1; count = (count + 1) / 2) {
        for (size_t i = 0; i < count; i += 2) {
            values[i / 2] = i + 1 < count ? function(values[i], values[i + 1]) : values[i];
        }
    }
}

} // namespace
} // namespace opgen_sim::rt

namespace opgen_sim {

void Compute(Op op, Type type, size_t count, Lanes dst, Source a, Source b, Source c, bool keepSubnormals)
{
    const uint32_t size = SizeOf(type);
    if (op == Op::COPY) {
        memmove(dst.data, a.data, count * size);
        a.shadow != nullptr ? memmove(dst.shadow, a.shadow, count * size) : memset(dst.shadow, 0, count * size);
        return;
    }
    if (op == Op::NOT || op == Op::AND || op == Op::OR || op == Op::XOR) {
        return rt::ComputeBits(op, count * size, dst, a, b);
    }
    rt::SpreadUndefined(count, size, dst.shadow, size, a, b, c);
    for (size_t done = 0; done < count; done += rt::PIECE) {
        const size_t lanes = std::min(rt::PIECE, count - done);
        const size_t at = done * size;
        void* out = rt::Skip(dst, at).data;
        IsFloat(type) ? rt::ComputeFloats(op, type, lanes, out, rt::Skip(a, at), rt::Skip(b, at), rt::Skip(c, at), keepSubnormals) :
                        rt::ComputeIntegers(op, type, lanes, out, rt::Skip(a, at), rt::Skip(b, at), rt::Skip(c, at));
    }
}

void CompareLanes(AscendC::CMPMODE mode, Type type, size_t count, Lanes dst, Source a, Source b)
{
    rt::SpreadUndefined(count, 1, dst.shadow, SizeOf(type), a, b);
    for (size_t done = 0; done < count; done += rt::PIECE) {
        const size_t at = done * SizeOf(type);
        rt::ComparePiece(mode, type, std::min(rt::PIECE, count - done), static_cast<uint8_t*>(dst.data) + done,
                         rt::Skip(a, at).data, rt::Skip(b, at).data);
    }
}

size_t ReduceLanes(Op op, Type type, size_t count, Lanes dst, Source src)
{
    const uint32_t size = SizeOf(type);
    const bool defined = rt::IsDefined(src, 0, count * size);
    uint64_t result = 0;
    if (IsFloat(type)) {
        static std::vector<float> values;
        values.resize(count);
        rt::WidenFloats(type, count, src.data, values.data());
        rt::FoldPairs(count, values.data(), [&](float a, float b) {
            float folded = op == Op::ADD ? a + b : op == Op::MAX ? rt::LargerFloat(a, b) : rt::SmallerFloat(a, b);
            rt::RoundTo(type, 1, &folded);
            return folded;
        });
        rt::NarrowFloats(type, 1, values.data(), &result);
    } else {
        std::vector<int64_t> values(count);
        rt::WidenIntegers(type, count, src.data, values.data());
        rt::FoldPairs(count, values.data(), [&](int64_t a, int64_t b) { return rt::IntegerResult(op, type, a, b, 0); });
        rt::WrapIntegers(type, 1, values.data(), &result);
    }
    size_t index = 0;
    while (op != Op::ADD && index < count && memcmp(rt::Skip(src, index * size).data, &result, size) != 0) {
        ++index;
    }
    memcpy(dst.data, &result, size);
    memset(dst.shadow, defined ? 0 : rt::UNDEFINED, size);
    return index < count ? index : 0;
}

} // namespace opgen_sim
