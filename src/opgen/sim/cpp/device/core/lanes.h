// Arithmetic on dense arrays of lanes, with the running chip's rounding and special values. These functions know
// nothing of UB, masks or which dtypes a chip allows. A result is undefined where an operand that decides it is.
// The manual gives no accuracy for Exp, Ln, Sqrt and Div on 2201, and 1 ulp on 3510; here they are the C library's.
// That 2201 rounds a multiply-add twice is inferred from the manual's table of overflows.
#pragma once

#include "types.h"

namespace opgen_sim {

// `shadow` is as long as `data`. In a source it may be null, which means that every lane is defined.
struct Lanes {
    void* data;
    void* shadow;
};
struct Source {
    const void* data = nullptr;
    const void* shadow = nullptr;
};

enum class Op : uint8_t {
    // of a
    COPY, ABS, NEG, RELU, EXP, LN, SQRT, RSQRT, RECIPROCAL, NOT,
    // of a and b; LEAKY_RELU has its slope in b, and a shift its amount, in the type of a
    ADD, SUB, MUL, DIV, MAX, MIN, AND, OR, XOR, SHIFT_LEFT, SHIFT_RIGHT, LEAKY_RELU, ADD_RELU, SUB_RELU,
    // a * b + c, rounded once on 3510 and twice on 2201
    MULTIPLY_ADD,
};

// `dst` may be one of the sources. On 3510, EXP, LN, SQRT, RSQRT, RECIPROCAL and DIV flush subnormal operands and
// results unless `keepSubnormals`.
void Compute(Op op, Type type, size_t count, Lanes dst, Source a, Source b = {}, Source c = {},
             bool keepSubnormals = false);

// Any pair of types; float to the same float rounds to an integral value. Float to integer saturates and turns NaN into
// 0. `saturate` decides for integer narrowing (else it wraps) and for overflow of a 16-bit float (else infinity).
// `dst` and `src` must not overlap unless their types are equally wide.
void Convert(Type to, Type from, AscendC::RoundMode mode, bool saturate, size_t count, Lanes dst, Source src);

// One byte per lane in `dst`: 1 or 0, with a shadow of 0xFF or 0.
void CompareLanes(AscendC::CMPMODE mode, Type type, size_t count, Lanes dst, Source a, Source b);

// Folds `count` lanes into one by a pairwise tree of ADD, MAX or MIN. Returns the first index that holds the result of
// MAX or MIN. `count` is at least 1.
size_t ReduceLanes(Op op, Type type, size_t count, Lanes dst, Source src);

} // namespace opgen_sim
