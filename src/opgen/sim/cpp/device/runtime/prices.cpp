#include "../core/prices.h"

namespace opgen_sim {

static double LanesIn(Type type) { return REPEAT_BYTES / SizeOf(type); }

double IssueCycles(Op op, Type type)
{
    const double slow = LanesIn(type) / (Arch() == 2201 ? 32 : 16);
    switch (op) {
        case Op::EXP:
        case Op::LN:
        case Op::SQRT: return slow;
        // The division of integers is library code without a published rate.
        case Op::DIV: return IsFloat(type) || slow > 4 ? slow : 4;
        // 3510 makes these two of Div and Sqrt.
        case Op::RECIPROCAL: return Arch() == 2201 ? 1 : IssueCycles(Op::DIV, type);
        case Op::RSQRT: return Arch() == 2201 ? 1 : 2 * slow;
        case Op::ABS:
        case Op::NEG:
        case Op::ADD:
        case Op::SUB:
        case Op::MUL:
        case Op::MULTIPLY_ADD: return Arch() == 3510 && !IsFloat(type) ? 2 : 1;
        default: return 1;
    }
}

double CastCycles(Type to, Type from)
{
    const bool betweenFloats = IsFloat(to) && IsFloat(from) && to != from && !IsFloat8(to) && !IsFloat8(from);
    return Arch() == 2201 || betweenFloats ? 1 : 2;
}

double ReduceCycles(Group group, Type to, Type from)
{
    if (Arch() == 3510) {
        return double(SizeOf(to)) / SizeOf(from);
    }
    return group == Group::PAIR || (group == Group::BLOCK && from == Type::F32) ? 1 : 7;
}

double GatherCycles(Type type) { return Arch() == 2201 ? LanesIn(type) / 5 : SCATTERED_ACCESS_CYCLES; }

double GatherMaskCycles() { return Arch() == 2201 ? 2 : SQUEEZE_CYCLES; }

} // namespace opgen_sim
