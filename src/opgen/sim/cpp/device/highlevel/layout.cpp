// Transposes of sixteen blocks, and progressions.
#include <algorithm>

#include "values.h"

namespace opgen_sim::highlevel {
namespace {

// The part of one block that a repeat of a transpose uses: bytes fill only half a block.
Argument BlockOfList(const BlockList& list, uint32_t block, uint32_t repeat, uint32_t repeats, bool bytes)
{
    auto* first = reinterpret_cast<uint8_t*>(list.addresses[block]);
    RequireAligned(first, BLOCK_BYTES);
    // A single repeat already applies the stride once.
    const uint64_t offset = uint64_t(repeats == 1 ? 1 : repeat) * list.repeatStride * BLOCK_BYTES;
    return {first + offset + (bytes && list.highHalf ? BLOCK_BYTES / 2 : 0), first};
}

} // namespace

void TransposeBlocks(const Call& call, const BlockList& dst, const BlockList& src, uint32_t repeats)
{
    BeginCall(call);
    CountCalls(1);
    const uint32_t width = SizeOf(call.type);
    const uint32_t columns = std::min(BLOCK_BYTES / width, TRANSPOSED_BLOCKS);
    Values row(call.type, columns), transposed(call.type, TRANSPOSED_BLOCKS * columns);
    for (uint32_t repeat = 0; repeat < repeats; ++repeat) {
        for (uint32_t block = 0; block < TRANSPOSED_BLOCKS && !SkipsValues(); ++block) {
            row.Load(0, columns, BlockOfList(src, block, repeat, repeats, width == 1));
            for (uint32_t column = 0; column < columns; ++column) {
                transposed.Copy(column * TRANSPOSED_BLOCKS + block, row, column);
            }
        }
        for (uint32_t block = 0; block < TRANSPOSED_BLOCKS && !SkipsValues(); ++block) {
            transposed.Store(block * columns, columns, BlockOfList(dst, block, repeat, repeats, width == 1));
        }
        const double vectors = double(transposed.count * width) / REPEAT_BYTES;
        // The manual prices this only on 2201.
        Count({vectors, vectors, vectors, vectors});
    }
}

void Progression(const Call& call, Argument dst, Argument first, Argument step, int32_t count)
{
    BeginCall(call);
    if (count <= 0 || count > 1 << 22) {
        Fail("argument", dst.address, "the count is %d", count);
    }
    Values indices(Type::I32, count);
    for (int32_t index = 0; index < count; ++index) {
        static_cast<int32_t*>(indices.At().data)[index] = index;
    }
    const Values result = indices.As(call.type) * Values::Read(call.type, count, step) + Values::Read(call.type, count, first);
    result.Write(FirstBytes(dst, uint64_t(count) * SizeOf(call.type)));
    EndCall();
}

} // namespace opgen_sim::highlevel
