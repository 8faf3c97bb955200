// The memory API's arithmetic, casts, comparisons and selection.
#include <algorithm>

#include "sweep.h"

namespace opgen_sim::rt {
namespace {

using AscendC::RoundMode;

// Room for one piece of the widest dtype.
struct PieceOfLanes {
    alignas(8) uint8_t data[PIECE * 8];
    uint8_t shadow[PIECE * 8];
    operator Lanes() { return {data, shadow}; }
    operator Source() const { return {data, shadow}; }
};

// Sets of rounding modes, one bit each.
constexpr uint8_t NONE_MODE = 0x01;
constexpr uint8_t FIVE_MODES = 0x3E;
constexpr uint8_t ODD_MODE = 0x40;

struct CastRule {
    Type from;
    TypeSet to;
    uint8_t on2201;
    uint8_t on3510;
};

constexpr CastRule CAST_RULES[] = {
    {Type::I8, TYPES<half>, NONE_MODE, NONE_MODE},
    {Type::I8, TYPES<int16_t, int32_t>, 0, NONE_MODE},
    {Type::U8, TYPES<half>, NONE_MODE, NONE_MODE},
    {Type::U8, TYPES<uint16_t, uint32_t>, 0, NONE_MODE},
    {Type::I16, TYPES<half>, FIVE_MODES | NONE_MODE, FIVE_MODES},
    {Type::I16, TYPES<float>, NONE_MODE, NONE_MODE},
    {Type::I16, TYPES<uint8_t, int32_t, uint32_t>, 0, NONE_MODE},
    {Type::U16, TYPES<uint8_t, uint32_t>, 0, NONE_MODE},
    {Type::F16, TYPES<int8_t, uint8_t>, FIVE_MODES | NONE_MODE, FIVE_MODES},
    {Type::F16, TYPES<int16_t, int32_t>, FIVE_MODES, FIVE_MODES},
    {Type::F16, TYPES<bfloat16_t>, 0, FIVE_MODES},
    {Type::F16, TYPES<float>, NONE_MODE, NONE_MODE},
    {Type::BF16, TYPES<half>, 0, FIVE_MODES},
    {Type::BF16, TYPES<int32_t>, FIVE_MODES, FIVE_MODES},
    {Type::BF16, TYPES<float>, NONE_MODE, NONE_MODE},
    {Type::I32, TYPES<int16_t, int64_t>, NONE_MODE, NONE_MODE},
    {Type::I32, TYPES<uint8_t, uint16_t>, 0, NONE_MODE},
    {Type::I32, TYPES<half>, FIVE_MODES | NONE_MODE | ODD_MODE, FIVE_MODES | NONE_MODE | ODD_MODE},
    {Type::I32, TYPES<float>, FIVE_MODES | NONE_MODE, FIVE_MODES},
    {Type::U32, TYPES<uint8_t, int16_t, uint16_t>, 0, NONE_MODE},
    {Type::F32, TYPES<half>, FIVE_MODES | NONE_MODE | ODD_MODE, FIVE_MODES | NONE_MODE | ODD_MODE},
    {Type::F32, TYPES<int16_t, bfloat16_t, int32_t, float, int64_t>, FIVE_MODES, FIVE_MODES},
    {Type::I64, TYPES<int32_t>, NONE_MODE, NONE_MODE},
    {Type::I64, TYPES<float>, FIVE_MODES, FIVE_MODES},
};

void CheckCastRule(Type to, Type from, RoundMode mode)
{
    static const char* const names[] = {"NONE", "RINT", "FLOOR", "CEIL", "ROUND", "TRUNC", "ODD", "HYBRID"};
    uint8_t modes = 0;
    for (const CastRule& rule : CAST_RULES) {
        if (rule.from == from && Contains(rule.to, to)) {
            modes = Arch() == 2201 ? rule.on2201 : rule.on3510;
        }
    }
    if (modes == 0) {
        Fail("unsupported", nullptr, "%s has no cast from %s to %s", ChipName(), NameOf(from), NameOf(to));
    }
    const int index = std::min(int(mode), int(RoundMode::CAST_HYBRID));
    if ((modes >> index & 1) != 0) {
        return;
    }
    std::string allowed;
    for (int other = 0; other < 8; ++other) {
        allowed += (modes >> other & 1) != 0 ? Format(" CAST_%s", names[other]) : "";
    }
    Fail("unsupported", nullptr, "%s does not cast %s to %s with CAST_%s, only with%s", ChipName(), NameOf(from), NameOf(to),
         names[index], allowed.c_str());
}

void CastWithDeqScale(size_t count, Lanes dst, Source src)
{
    if (!ThisCore().registers.hasDeqScale) {
        Fail("unsupported", nullptr, "a cast from int32_t to half needs SetDeqScale first");
    }
    PieceOfLanes wide;
    Convert(Type::F32, Type::I32, RoundMode::CAST_RINT, false, count, wide, src);
    for (size_t i = 0; i < count; ++i) {
        reinterpret_cast<float*>(wide.data)[i] *= ThisCore().registers.deqScale;
    }
    Convert(Type::F16, Type::F32, RoundMode::CAST_RINT, false, count, dst, wide);
}

// 2201 writes the first block of indices with the scalar unit, and then makes the vector pipe wait for that.
void TouchFirstIndices(const Call& call, const Sweep& sweep, UbPointer dst)
{
    Issue(Pipe::S, call.api, call.site);
    const uint32_t size = SizeOf(dst.type);
    const uint64_t lanes = sweep.form == Sweep::MASK_BITS ? sweep.low & 1 : sweep.low;
    Touch(Access::WRITE, dst.address, std::min<uint64_t>(lanes, BLOCK_BYTES / size) * size, dst.owner);
    Synchronise({Pipe::S, Pipe::V});
}

// The bytes of a packed bit tensor that hold `count` bits from `first` on.
uint8_t* TouchBits(Access access, UbPointer bits, uint64_t first, uint64_t count)
{
    Touch(access, bits.address + first / 8, (first + count + 7) / 8 - first / 8, bits.owner);
    return bits.address;
}

template <typename Word>
void SelectWords(size_t count, Lanes dst, const uint8_t* bits, uint64_t firstBit, Source a, Source b)
{
    static const Word defined[PIECE] = {};
    const Word* const data[] = {static_cast<const Word*>(b.data), static_cast<const Word*>(a.data)};
    const Word* const shadow[] = {b.shadow != nullptr ? static_cast<const Word*>(b.shadow) : defined,
                                  a.shadow != nullptr ? static_cast<const Word*>(a.shadow) : defined};
    const uint8_t* undefinedBits = ShadowOf(bits);
    for (size_t i = 0; i < count; ++i) {
        const uint64_t bit = firstBit + i;
        const int taken = bits[bit / 8] >> bit % 8 & 1;
        const Word undecided = Word(0) - (undefinedBits[bit / 8] >> bit % 8 & 1);
        static_cast<Word*>(dst.data)[i] = data[taken][i];
        static_cast<Word*>(dst.shadow)[i] = shadow[taken][i] | undecided;
    }
}

} // namespace
} // namespace opgen_sim::rt

namespace opgen_sim {

void Elementwise(const Call& call, Op op, const Sweep& sweep, const Operand& dst, const Operand& a, const Operand& b,
                 bool keepSubnormals)
{
    const rt::Walk walk(call, sweep, {&dst, &a, &b});
    const Type type = dst.at.type;
    if (op == Op::SHIFT_LEFT || op == Op::SHIFT_RIGHT) {
        int64_t shift;
        rt::WidenIntegers(type, 1, &b.scalar, &shift);
        rt::RequireRange("the shift", shift, 0, Arch() == 2201 ? 8 * SizeOf(type) : INT64_MAX);
    }
    const bool folds = op == Op::ADD || op == Op::SUB || op == Op::MUL || op == Op::MAX || op == Op::MIN ||
                       op == Op::ADD_RELU || op == Op::SUB_RELU;
    walk.CheckOverlap(dst, a);
    walk.CheckOverlap(dst, b, folds && Contains(TYPES<half, float, int32_t>, type));
    const rt::Feed first(a);
    const rt::Feed second(b);
    walk.ForEach(rt::PIECE, [&](rt::Stretch stretch) {
        const Source x = first.Read(walk, stretch);
        const Source y = second.Read(walk, stretch);
        Compute(op, type, stretch.count, walk.Write(dst, stretch), x, y, {}, keepSubnormals);
    });
    const bool onlyMoves = op == Op::COPY && a.kind == Operand::TENSOR;
    walk.CountCost(onlyMoves ? 0 : 1, IssueCycles(op, type), first.Loads() + second.Loads(), 1);
}

void Accumulate(const Call& call, bool scaleDst, const Sweep& sweep, const Operand& dst, const Operand& a, const Operand& b)
{
    const rt::Walk walk(call, sweep, {&dst, &a, &b});
    const Type type = dst.at.type;
    const bool widens = a.at.type != type;
    if (widens && (scaleDst || type != Type::F32 || a.at.type != Type::F16)) {
        Fail("unsupported", nullptr, "it does not accumulate %s into %s", NameOf(a.at.type), NameOf(type));
    }
    walk.CheckOverlap(dst, a);
    walk.CheckOverlap(dst, b);
    const rt::Feed feeds[] = {rt::Feed(a), rt::Feed(b)};
    walk.ForEach(rt::PIECE, [&](rt::Stretch stretch) {
        rt::PieceOfLanes wide[2];
        Source in[] = {feeds[0].Read(walk, stretch), feeds[1].Read(walk, stretch)};
        for (int i = 0; widens && i < 2; ++i) {
            Convert(type, a.at.type, AscendC::RoundMode::CAST_NONE, false, stretch.count, wide[i], in[i]);
            in[i] = wide[i];
        }
        const Source old = walk.Read(dst, stretch);
        Compute(Op::MULTIPLY_ADD, type, stretch.count, walk.Write(dst, stretch), in[0], scaleDst ? old : in[1],
                scaleDst ? in[1] : old);
    });
    // 2201 reads two operands a cycle.
    const bool threeOperands = b.kind == Operand::TENSOR && a.at.address != b.at.address &&
                               dst.at.address != a.at.address && dst.at.address != b.at.address;
    walk.CountCost(1, Arch() == 2201 && threeOperands ? 2 : IssueCycles(Op::MULTIPLY_ADD, type), 2 + feeds[1].Loads(), 1);
}

void CastVector(const Call& call, AscendC::RoundMode mode, const Sweep& sweep, const Operand& dst, const Operand& src)
{
    const rt::Walk walk(call, sweep, {&dst, &src});
    const Type to = dst.at.type;
    const Type from = src.at.type;
    rt::CheckCastRule(to, from, mode);
    walk.CheckOverlap(dst, src);
    const bool saturate = !IsFloat(to) || (CoreRegisters().control >> 48 & 1) == 0;
    walk.ForEach(rt::PIECE, [&](rt::Stretch stretch) {
        const Source in = walk.Read(src, stretch);
        const Lanes out = walk.Write(dst, stretch);
        from == Type::I32 && to == Type::F16 ? rt::CastWithDeqScale(stretch.count, out, in) :
                                               Convert(to, from, mode, saturate, stretch.count, out, in);
    });
    walk.CountCost(1, CastCycles(to, from), 1, 1);
}

void FillIndices(const Call& call, const Sweep& sweep, const Operand& dst, const Operand& first)
{
    if (Arch() == 2201) {
        rt::TouchFirstIndices(call, sweep, dst.at);
    }
    const rt::Walk walk(call, sweep, {&dst});
    const Type type = dst.at.type;
    const rt::Feed start(first);
    walk.ForEach(rt::PIECE, [&](rt::Stretch stretch) {
        int64_t indices[rt::PIECE];
        for (size_t i = 0; i < stretch.count; ++i) {
            indices[i] = stretch.lane + i;
        }
        rt::PieceOfLanes steps;
        Convert(type, Type::I64, AscendC::RoundMode::CAST_RINT, false, stretch.count, steps, {indices});
        Compute(Op::ADD, type, stretch.count, walk.Write(dst, stretch), steps, start.Read(walk, stretch));
    });
    walk.CountCost(1, IssueCycles(Op::ADD, type), 0, 1);
}

void CompareVector(const Call& call, AscendC::CMPMODE mode, const Sweep& sweep, UbPointer bits, const Operand& a,
                   const Operand& b)
{
    const Registers before = CoreRegisters();
    rt::Walk walk(call, sweep, {&a, &b});
    const Type type = a.at.type;
    RequireAligned(bits.address, BLOCK_BYTES);
    if (Arch() == 2201 && type == Type::I32 && mode != AscendC::CMPMODE::EQ) {
        Fail("unsupported", nullptr, "%s compares int32_t only with CMPMODE::EQ", rt::ChipName());
    }
    const uint64_t lanes = walk.LanesPerRepeat();
    const bool ragged = sweep.form == Sweep::COUNT && sweep.low % lanes != 0;
    if (ragged && Arch() == 2201) {
        Fail("alignment", bits.owner, "count is %lu, but %s compares only whole vectors of %lu elements (256 bytes) and "
             "drops the rest; round the count up", sweep.low, rt::ChipName(), lanes);
    }
    if (Arch() == 2201) {
        // That chip neither reads nor sets the mask for a compare.
        walk.IgnoreMask();
        CoreRegisters() = before;
    }
    const rt::Feed first(a);
    const rt::Feed second(b);
    walk.ForEach(rt::PIECE, [&](rt::Stretch stretch) {
        rt::PieceOfLanes outcomes;
        CompareLanes(mode, type, stretch.count, outcomes, first.Read(walk, stretch), second.Read(walk, stretch));
        uint8_t* packed = rt::TouchBits(Access::WRITE, bits, stretch.lane, stretch.count);
        uint8_t* shadow = ShadowOf(packed);
        for (size_t i = 0; i < stretch.count; ++i) {
            const uint64_t byte = (stretch.lane + i) / 8;
            const int shift = (stretch.lane + i) % 8;
            packed[byte] = (packed[byte] & ~(1 << shift)) | outcomes.data[i] << shift;
            shadow[byte] = (shadow[byte] & ~(1 << shift)) | (outcomes.shadow[i] & 1) << shift;
        }
    });
    walk.CountCost(1, 1, first.Loads() + second.Loads(), 0);
}

void SelectVector(const Call& call, SelectMode mode, const Sweep& sweep, const Operand& dst, UbPointer bits,
                  const Operand& a, const Operand& b)
{
    if (Arch() == 2201) {
        Barrier(Pipe::V); // the vendor's call has one between its set-up and the selection
    }
    const rt::Walk walk(call, sweep, {&dst, &a, &b});
    RequireAligned(bits.address, BLOCK_BYTES);
    const bool hasScalar = a.kind == Operand::SCALAR || b.kind == Operand::SCALAR;
    if (hasScalar != (mode == SelectMode::TENSOR_SCALAR)) {
        Fail("unsupported", nullptr, "VSEL_TENSOR_SCALAR_MODE goes with a scalar source, and the other modes with two tensors");
    }
    if (mode != SelectMode::FIRST_BITS) {
        RequireLibraryScratch(4 * BLOCK_BYTES);
    }
    walk.CheckOverlap(dst, a);
    walk.CheckOverlap(dst, b);
    const rt::Feed first(a);
    const rt::Feed second(b);
    const uint32_t size = SizeOf(dst.at.type);
    const auto select = size == 1 ? rt::SelectWords<uint8_t> : size == 2 ? rt::SelectWords<uint16_t> :
                        size == 4 ? rt::SelectWords<uint32_t> : rt::SelectWords<uint64_t>;
    const bool reusesBits = mode == SelectMode::FIRST_BITS;
    walk.ForEach(reusesBits ? walk.LanesPerRepeat() : rt::PIECE, [&](rt::Stretch stretch) {
        const uint64_t firstBit = reusesBits ? stretch.lane % walk.LanesPerRepeat() : stretch.lane;
        const uint8_t* packed = rt::TouchBits(Access::READ, bits, firstBit, stretch.count);
        const Source x = first.Read(walk, stretch);
        const Source y = second.Read(walk, stretch);
        select(stretch.count, walk.Write(dst, stretch), packed, firstBit, x, y);
    });
    if (Arch() == 2201 && sweep.form == Sweep::COUNT && !hasScalar) {
        Barrier(Pipe::V); // this form also ends with one
    }
    walk.CountCost(1, 1, first.Loads() + second.Loads(), 1);
}

} // namespace opgen_sim
