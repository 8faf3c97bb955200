// The compiled side of the high-level calls, which the vendor's library builds from several instructions.
#pragma once

#include "../core/core.h"

namespace opgen_sim::highlevel {

enum class Function : uint8_t {
    TANH,
    ERF,
    ERFC,
    SIGMOID,
    SILU,
    SWISH,
    GELU,
    FASTER_GELU,
    SWI_GLU,
    POWER,
    SIN,
    COS,
    TAN,
    ASIN,
    ACOS,
    ATAN,
    SINH,
    COSH,
    ASINH,
    ACOSH,
    ATANH,
    FMOD,
    LOG,
    LOG2,
    LOG10,
    FLOOR,
    CEIL,
    TRUNC,
    ROUND,
    SIGN,
};

struct Call {
    const char* api;
    Site site;
    Type type;
    TypeSet allowed;
};

// A tensor from its first element to its end. As a source it may instead be one `scalar`, and as `tmp` it may be empty,
// which lends the call the part of UB that no buffer takes.
struct Argument {
    uint8_t* address = nullptr;
    const uint8_t* owner = nullptr;
    uint64_t bytes = 0;
    const void* scalar = nullptr;
};

struct Options {
    bool precise = false; // the call's slower algorithm; for Gelu, arithmetic in float
    float beta = 1;       // of Swish and SwiGLU
    bool hurried = false; // on 2201, the Gelus then multiply by a reciprocal
};

void Evaluate(const Call& call, Function function, Argument dst, Argument a, Argument b, Argument tmp, uint32_t count,
              Options options = {});

// Only 2201 looks at `axis`.
void Broadcast(const Call& call, Argument dst, Argument src, Argument tmp, uint32_t rank, const uint32_t* dstShape,
               const uint32_t* srcShape, uint32_t axis = 0);

enum class Reduction : uint8_t { SUM, MEAN, MAX, MIN };
// On 2201 each row starts on a block boundary, and `padded` must say so. 3510 ignores it, and its rows are dense.
void Reduce(const Call& call, Reduction reduction, bool alongRows, Argument dst, Argument src, Argument tmp,
            const uint32_t* shape, bool padded, bool reuseSource);

constexpr uint32_t TRANSPOSED_BLOCKS = 16;
struct BlockList {
    const uint64_t* addresses;
    uint32_t repeatStride;
    bool highHalf;
};
void TransposeBlocks(const Call& call, const BlockList& dst, const BlockList& src, uint32_t repeats);

void Progression(const Call& call, Argument dst, Argument first, Argument step, int32_t count);

} // namespace opgen_sim::highlevel
