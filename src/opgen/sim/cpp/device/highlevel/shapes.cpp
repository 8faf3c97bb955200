// High-level broadcasts and reductions.
#include <algorithm>
#include <cstring>

#include "values.h"

namespace opgen_sim::highlevel {
namespace {

constexpr uint32_t MAX_RANK = 9;
constexpr uint64_t MAX_ELEMENTS = 1 << 24;

uint64_t RowPitch(Type type, uint32_t length, bool padded)
{
    const uint64_t lanes = padded ? BLOCK_BYTES / SizeOf(type) : 1;
    return (length + lanes - 1) / lanes * lanes;
}

uint64_t Elements(const Argument& tensor, uint64_t a, uint64_t b)
{
    if (a * b > MAX_ELEMENTS) {
        Fail("ub-bounds", tensor.address, "the shape has more elements than UB holds");
    }
    return a * b;
}

} // namespace

void Broadcast(const Call& call, Argument dst, Argument src, Argument tmp, uint32_t rank, const uint32_t* dstShape,
               const uint32_t* srcShape, bool padded)
{
    BeginCall(call);
    if (rank < 1 || rank > MAX_RANK) {
        Fail("argument", dst.address, "the rank is %u, and must be from 1 to %u", rank, MAX_RANK);
    }
    uint64_t strides[MAX_RANK];
    uint64_t srcCount = 1, dstCount = 1;
    for (uint32_t axis = rank; axis-- > 0;) {
        if (srcShape[axis] != 1 && srcShape[axis] != dstShape[axis]) {
            Fail("argument", dst.address, "axis %u cannot go from %u to %u", axis, srcShape[axis], dstShape[axis]);
        }
        strides[axis] = srcShape[axis] == 1 ? 0 : srcCount;
        srcCount = Elements(src, srcCount, RowPitch(call.type, srcShape[axis], padded && axis == rank - 1));
        dstCount = Elements(dst, dstCount, dstShape[axis]);
    }
    dst = FirstBytes(dst, dstCount * SizeOf(call.type));
    src = FirstBytes(src, srcCount * SizeOf(call.type));
    RequireApart(dst, src, "the destination and the source");
    if (dstCount == 0) {
        return;
    }
    UseScratch(tmp, rank == 2 && strides[1] == 0 && tmp.address != nullptr ? BLOCK_BYTES : 0, {dst, src});
    const Values source = Values::Read(call.type, srcCount, src);
    Values result(call.type, dstCount);
    for (uint64_t index = 0; index < dstCount; ++index) {
        uint64_t from = 0, rest = index;
        for (uint32_t axis = rank; axis-- > 0; rest /= dstShape[axis]) {
            from += rest % dstShape[axis] * strides[axis];
        }
        result.Copy(index, source, from);
    }
    result.CountInstruction(1, 0);
    result.Write(dst);
    EndCall();
}

void Reduce(const Call& call, Reduction reduction, bool alongRows, Argument dst, Argument src, Argument tmp,
            const uint32_t* shape, bool padded, bool reuseSource)
{
    BeginCall(call);
    if (shape[0] == 0 || shape[1] == 0) {
        Fail("argument", src.address, "the shape is empty");
    }
    if (Arch() == 2201 && !padded) {
        Fail("unsupported", src.address, "this chip needs srcInnerPad, with rows padded to 32 B");
    }
    const uint64_t pitch = RowPitch(call.type, shape[1], padded);
    const uint64_t srcCount = Elements(src, shape[0], pitch);
    const uint32_t kept = shape[alongRows ? 0 : 1], folded = shape[alongRows ? 1 : 0];
    dst = FirstBytes(dst, uint64_t(kept) * SizeOf(call.type));
    src = FirstBytes(src, srcCount * SizeOf(call.type));
    RequireApart(dst, src, "the destination and the source");
    UseScratch(tmp, reuseSource || tmp.address == nullptr ? 0 : BLOCK_BYTES, {dst, src});
    const Values source = Values::Read(call.type, srcCount, src);
    const Op op = reduction == Reduction::MAX ? Op::MAX : reduction == Reduction::MIN ? Op::MIN : Op::ADD;
    Values result(call.type, kept), line(call.type, folded);
    for (uint32_t index = 0; index < kept; ++index) {
        for (uint32_t step = 0; step < folded; ++step) {
            line.Copy(step, source, alongRows ? index * pitch + step : step * pitch + index);
        }
        ReduceLanes(op, call.type, folded, result.At(index), line.From());
    }
    source.CountInstruction(1, 1);
    if (reuseSource) {
        Touch(Access::WRITE, src.address, src.bytes, src.owner);
        std::memset(ShadowOf(src.address), 0xFF, src.bytes);
    }
    (reduction == Reduction::MEAN ? result * (1.0f / float(folded)) : result).Write(dst);
    EndCall();
}

} // namespace opgen_sim::highlevel
