// Cycles that one instruction on a whole vector of 256 bytes takes on the running chip, at the single-issue rates of
// the manual's appendix. An instruction that is not priced here takes 1.
// A memory call on 3510 costs as much as the register instruction at its centre. The manual has no price for 64-bit
// lanes, which cost as 32-bit ones do, nor for ReduceSum and its like of a whole tensor: one reduction for each vector.
#pragma once

#include "lanes.h"
#include "vector.h"

namespace opgen_sim {

double IssueCycles(Op op, Type type);
// For a vector of the wider type.
double CastCycles(Type to, Type from);
double ReduceCycles(Group group, Type to, Type from);
// The memory API's Gather and GatherMask.
double GatherCycles(Type type);
double GatherMaskCycles();

// Of the register API.
constexpr double SQUEEZE_CYCLES = 5;
constexpr double UNSQUEEZE_CYCLES = 4;
constexpr double PERMUTE_CYCLES = 4;
constexpr double MASK_FROM_BITS_CYCLES = 4;
constexpr double SCATTERED_ACCESS_CYCLES = 2; // a load or store by indices or with a block stride

} // namespace opgen_sim
