// The runtime's side of the memory-based vector calls.
#pragma once

#include "lanes.h"
#include "transfer.h"

namespace opgen_sim {

// Which lanes a call works on: a count, or repeats under a mask.
struct Sweep {
    enum Form : uint8_t { COUNT, MASK_LENGTH, MASK_BITS, MASK_REGISTER };
    Form form;
    uint64_t low; // the count, the mask's length or its low 64 bits
    uint64_t high;
    int64_t repeats;
};

// A tensor with strides in blocks, or a scalar. DENSE stands for whatever repeat stride leaves no gap.
constexpr int64_t DENSE = -1;
struct Operand {
    enum Kind : uint8_t { ABSENT, TENSOR, SCALAR };
    Kind kind = ABSENT;
    UbPointer at = {};
    int64_t blockStride = 1;
    int64_t repeatStride = DENSE;
    uint64_t scalar = 0;
};

struct Call {
    const char* api;
    TypeSet types; // what the chip allows
    Site site;
};

void Elementwise(const Call& call, Op op, const Sweep& sweep, const Operand& dst, const Operand& a,
                 const Operand& b = {}, bool keepSubnormals = false);
// Unlike any other call, in counter mode it moves the mask's count of elements in each of its repeats.
void CopyRepeats(const Call& call, const Sweep& sweep, const Operand& dst, const Operand& src);
// dst += a * b, or with `scaleDst`, dst = dst * a + b.
void Accumulate(const Call& call, bool scaleDst, const Sweep& sweep, const Operand& dst, const Operand& a,
                const Operand& b);
void CastVector(const Call& call, AscendC::RoundMode mode, const Sweep& sweep, const Operand& dst, const Operand& src);
void FillIndices(const Call& call, const Sweep& sweep, const Operand& dst, const Operand& first);

void CompareVector(const Call& call, AscendC::CMPMODE mode, const Sweep& sweep, UbPointer bits, const Operand& a,
                   const Operand& b);
enum class SelectMode : uint8_t { FIRST_BITS, TENSOR_SCALAR, TENSOR_TENSOR };
void SelectVector(const Call& call, SelectMode mode, const Sweep& sweep, const Operand& dst, UbPointer bits,
                  const Operand& a, const Operand& b);

enum class Group : uint8_t { PAIR, BLOCK, REPEAT };
enum class Report : uint8_t { VALUE_INDEX, INDEX_VALUE, VALUE, INDEX };
// One result per group of lanes. `dstStride` is in units of one repeat's results.
void ReduceGroups(const Call& call, Op op, Group group, Report report, const Sweep& sweep, UbPointer dst,
                  int64_t dstStride, const Operand& src);
void ReduceAll(const Call& call, Op op, bool withIndex, const Sweep& sweep, UbPointer dst, const Operand& src,
               UbPointer scratch);

void SpreadToBlocks(const Call& call, int64_t repeats, const Operand& dst, UbPointer src);
void GatherElements(const Call& call, const Sweep& sweep, const Operand& dst, UbPointer src, UbPointer offsets,
                    uint32_t base);
void ScatterElements(const Call& call, const Sweep& sweep, UbPointer dst, const Operand& src, UbPointer offsets,
                     uint32_t base);
// `pattern` is a tensor of bits or the number of a built-in pattern. `lanes` is per repeat. Returns how many were kept.
uint64_t GatherByPattern(const Call& call, int64_t repeats, uint64_t lanes, UbPointer dst, const Operand& src,
                         const Operand& pattern);
void TransposeSquare(const Call& call, UbPointer dst, UbPointer src);
// Between two tensors of `count` elements each and two that hold their even and their odd elements.
void Shuffle(const Call& call, bool interleave, int64_t count, const UbPointer (&dst)[2], const UbPointer (&src)[2]);

} // namespace opgen_sim
